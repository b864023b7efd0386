"""A SOCKS5 proxy that takes every connection to one stand-in, whatever was asked for."""

import select
import socket
import socketserver
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Socks(socketserver.ThreadingTCPServer):
    """`fault` is "hang up", "not socks" or "silent". `ports` holds the port of each connection that was asked for."""

    daemon_threads = True

    def __init__(self, target, fault=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.port, self.fault, self.ports = urlsplit(target.url).port, fault, []
        self.address = f"127.0.0.1:{self.server_address[1]}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(socketserver.BaseRequestHandler):
    def handle(self):
        client, fault = self.request, self.server.fault
        client.recv(512)
        if fault == "not socks":
            client.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        if fault == "silent":
            client.recv(1)
        if fault:
            return
        client.sendall(b"\x05\x00")
        self.server.ports.append(int.from_bytes(client.recv(512)[-2:]))
        with socket.create_connection(("127.0.0.1", self.server.port)) as target, suppress(ConnectionError):
            client.sendall(b"\x05\x00\x00\x01" + bytes(6))
            other = {client: target, target: client}
            while data := (source := select.select(other, [], [])[0][0]).recv(65536):
                other[source].sendall(data)
