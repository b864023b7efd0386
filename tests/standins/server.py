"""What every stand-in for a hosted service shares: an HTTP server on loopback."""

import json
import threading
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: Message
    body: bytes
    query_string: str = ""  # for a name that is given more than once

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def form(self):
        return dict(parse_qsl(self.body.decode(), keep_blank_values=True))


@dataclass
class Reply:
    body: object = b""  # bytes or text as they are, a generator of bytes as a stream, anything else as JSON
    status: int = 200
    headers: dict = field(default_factory=dict)


class StandIn:
    """Subclasses write `handle`, which gives a `Reply`, or None to drop the connection. Use it in a `with`."""

    def __init__(self):
        self.requests = []

    def handle(self, request):
        return Reply({"error": "not found"}, 404)

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.stand_in = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def _serve(self):
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, url.path, dict(parse_qsl(url.query)), self.headers, body, url.query)
        self.server.stand_in.requests.append(request)
        if (reply := self.server.stand_in.handle(request)) is not None:
            try:
                self._send(reply)
            except ConnectionError:  # the client gave up, or was killed
                self.close_connection = True

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = _serve

    def _send(self, reply):
        body, headers = reply.body, {}
        if isinstance(body, dict | list | bool):
            body, headers = json.dumps(body), {"Content-Type": "application/json"}
        if isinstance(body, str | bytes):
            body = [body.encode() if isinstance(body, str) else body]
            headers["Content-Length"] = len(body[0])
        self.send_response(reply.status)
        for name, value in (headers | reply.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        for chunk in body:
            self.wfile.write(chunk)

    def log_message(self, *_):
        pass
