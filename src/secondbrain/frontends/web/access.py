"""Who may ask: the names that the server answers to, its owner's account, and proof of the token."""

import hmac
import secrets
from collections.abc import Callable
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from secondbrain.config import Settings, web
from secondbrain.frontends.web import peers
from secondbrain.frontends.web.sessions import Sessions

COOKIE = "brain_session"
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


class Access:
    def __init__(self, settings: Settings, host: str) -> None:
        self.needs_token = bool(settings[web.WEB_TOKEN])
        # With none set, one is made for this run: the owner's way in where their account cannot be told.
        self._token = settings[web.WEB_TOKEN] or secrets.token_hex(24)
        self.offer_token: Callable[[str], None] | None = None  # is given that token at the first refusal
        self.sessions = Sessions(settings.data_dir / "web-sessions", self._token)
        self._public = {name.lower().rpartition("://")[2].rstrip("/") for name in settings[web.WEB_HOSTS]}
        self._names = {*_LOOPBACK, host.lower(), *map(_host_name, self._public)} - {""}

    def foreign(self, request: Request) -> str | None:
        """Why the request seems to come from another site, or through a name that is not ours."""
        headers = request.headers
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        reached_at = (request.scope.get("server") or [None])[0]
        if _host_name(host) not in {*self._names, reached_at}:
            return f"This server does not answer to the name {host!r}. If it should, add that to web_hosts."
        if not self.needs_token and any(name in headers for name in _PROXY_HEADERS):
            return "A request through a proxy needs web_token to be set on the server."
        if origin is not None and origin.lower().partition("://")[2] not in {host, *self._public}:
            return f"Requests from the site {origin!r} are refused."
        is_a_visit = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
        if headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_a_visit:
            return "Requests from other sites are refused."
        return None

    async def admits(self, request: Request) -> bool:
        """Ask `foreign` first: a proxy's headers replace the client's address."""
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if self.is_token(given) if scheme.lower() == "bearer" else self.is_signed_in(request):
            return True
        if self.needs_token:
            return False
        if await run_in_threadpool(peers.is_owner, request.scope.get("client"), request.scope.get("server")):
            return True
        if offer := self.offer_token:
            self.offer_token = None
            offer(self._token)
        return False

    def is_token(self, given: str) -> bool:
        return hmac.compare_digest(given.strip().encode(errors="replace"), self._token.encode())

    def is_signed_in(self, request: Request) -> bool:
        return self.sessions.holds(request.cookies.get(COOKIE, ""))


def _host_name(address: str) -> str:
    try:
        return "" if "@" in address else urlsplit(f"//{address}").hostname or ""
    except ValueError:
        return ""
