"""What every request passes before it reaches a route, and the headers that every reply leaves with."""

from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from secondbrain.frontends.web import replies
from secondbrain.frontends.web.access import Access

MAX_BODY_BYTES = 4 * 1024 * 1024
MAX_UPLOAD_BODY_BYTES = 48 * 1024 * 1024  # a file of 32 MB in base64
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; connect-src 'self';"
    " manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
SIGN_IN = "/app/sign-in"
FEED = "/calendar/"  # its route checks a secret of its own
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_STATIC = "/app/static/"
_WORKER = f"{_STATIC}worker.js"
_TAKE_FILES = ("/ask", "/chat", "/captures", "/app/chat", "/app/captures")
_WRITE_NOTHING = (("POST", "/ask"), ("POST", "/app/chat"), ("POST", SIGN_IN), ("DELETE", SIGN_IN))
_ASK_FOR_TOKEN = "Send the server's web_token as `Authorization: Bearer TOKEN`, or sign in."
_OWNER_ONLY = "This server admits only the account that started it. If that is you, see what `brain serve` has printed."


class Guard:
    def __init__(self, app: ASGIApp, access: Access, read_only: bool) -> None:
        self._app = app
        self._access = access
        self._read_only = read_only

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                headers.setdefault("Cache-Control", "no-cache" if scope["path"].startswith(_STATIC) else "no-store")
                if scope["path"] == _WORKER:
                    headers["Service-Worker-Allowed"] = "/"
            await send(message)

        request = Request(scope)
        if refusal := await self._refusal(request):
            return await refusal(scope, receive, send_with_headers)
        # Every body is JSON, whatever `curl -d` calls it. Forms on other sites were refused by their origin.
        MutableHeaders(scope=scope)["content-type"] = "application/json"
        with replies.collecting_notices():
            await self._app(scope, _bounded(request, receive), send_with_headers)

    async def _refusal(self, request: Request) -> Response | None:
        path, is_a_read = request.scope["path"], request.method in ("GET", "HEAD")
        if reason := self._access.foreign(request):
            return replies.failure(403, reason)
        is_open = path == SIGN_IN or path.startswith(_STATIC) or (is_a_read and path.startswith(FEED))
        if not (is_open or await self._access.admits(request)):
            if replies.wants_a_page(request):
                wanted = f"{quote(path)}?{request.scope['query_string'].decode('latin-1')}".rstrip("?")
                return RedirectResponse(f"{SIGN_IN}?then={quote(wanted, safe='')}", 303)
            message = _ASK_FOR_TOKEN if self._access.needs_token else _OWNER_ONLY
            return replies.failure(401, message, {"WWW-Authenticate": "Bearer"})
        if self._read_only and not is_a_read and (request.method, path) not in _WRITE_NOTHING:
            return replies.failure(403, "This server is read-only, so nothing was written.")
        return None


def _bounded(request: Request, receive: Receive) -> Receive:
    """Counts what arrives, since a chunked body declares no length."""
    limit = MAX_UPLOAD_BODY_BYTES if request.scope["path"] in _TAKE_FILES else MAX_BODY_BYTES
    declared, arrived = int(request.headers.get("content-length", 0)), 0

    async def bounded() -> Message:
        nonlocal arrived
        if declared <= limit:
            message = await receive()
            arrived += len(message.get("body", b""))
            if arrived <= limit:
                return message
        raise HTTPException(413, f"The request is larger than {limit >> 20} MB.")

    return bounded
