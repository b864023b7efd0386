"""The proxy that the environment names for an address, and a transport through it.

httpx reads those variables too, but ends in a traceback on common values, such as `socks://` or `NO_PROXY=::1/128`.
"""

import socket
import ssl
import threading
import urllib.request
from contextlib import suppress
from typing import Any

import httpx

from secondbrain.errors import ConfigError

GREETING_SECONDS = 30


def proxy_for(url: httpx.URL) -> httpx.URL | None:
    """One that cannot be used is an error: going round it might show what the user means to hide."""
    proxies = urllib.request.getproxies()
    kind = url.scheme if proxies.get(url.scheme) else "all"
    host = f"{url.host}:{url.port}" if url.port and ":" not in url.host else url.host
    if not (given := proxies.get(kind, "").strip()) or urllib.request.proxy_bypass(host):
        return None
    with suppress(httpx.InvalidURL):
        proxy = httpx.URL(given if "://" in given else f"http://{given}")
        if proxy.scheme in ("socks", "socks5"):  # the proxy looks up names, whichever library asks
            proxy = proxy.copy_with(scheme="socks5h")
        if proxy.scheme in ("http", "https", "socks5h") and proxy.host and 0 <= (proxy.port or 0) < 2**16:
            return proxy
    # Without the value, which may hold a password.
    raise ConfigError(
        f"The proxy in {kind.upper()}_PROXY cannot be used. Write it as http://HOST:PORT or socks5://HOST:PORT."
    )


class Proxied(httpx.HTTPTransport):
    """Every failure to get through is a `ProxyError` that names the proxy."""

    def __init__(self, proxy: httpx.URL, certificates: ssl.SSLContext) -> None:
        super().__init__(certificates, proxy=proxy)
        self._address = proxy.netloc.decode()

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        from socksio import SOCKSError

        timers: list[threading.Timer] = []

        def limit_greeting(event: str, details: dict[str, Any]) -> None:
            """httpx would wait for ever for a SOCKS proxy that accepts and then says nothing."""
            if event == "socks.setup_socks5_connection.started":
                seconds = request.extensions.get("timeout", {}).get("connect") or GREETING_SECONDS
                timers.append(threading.Timer(seconds, _hang_up, [details["stream"].get_extra_info("socket")]))
                timers[-1].daemon = True
                timers[-1].start()
            elif timers:
                timers.pop().cancel()

        request.extensions["trace"] = limit_greeting
        try:
            return super().handle_request(request)
        except (SOCKSError, httpx.ProxyError, httpx.ConnectError, httpx.ConnectTimeout) as error:
            cause = str(error).rstrip(".") or type(error).__name__
            raise httpx.ProxyError(f"no connection through the proxy at {self._address} ({cause})") from None


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
