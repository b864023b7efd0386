"""HTTP to one configured service: its credentials go nowhere else, replies are bounded, and waits are honoured."""

import ssl
import time
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any

import httpx

from secondbrain.errors import ConfigError, ServiceError
from secondbrain.proxies import Proxied, proxy_for
from secondbrain.retries import retried

MAX_REPLY_BYTES = 32 * 1024 * 1024
MAX_REDIRECTS = 5


class Service:
    """`name` is for messages. A `direct` one passes over the environment's proxy. Safe to share between threads."""

    def __init__(
        self,
        name: str,
        root: str,
        headers: Mapping[str, str] | None = None,
        timeout: float = 30,
        attempts: int = 4,
        sleep: Callable[[float], None] = time.sleep,
        direct: bool = False,
    ) -> None:
        self.name = name
        self._root = checked_root(name, root, headers or {})
        self._client = client_for(self._root, direct, headers=headers, timeout=timeout)
        self._timeout = timeout
        self._attempts = attempts
        self._sleep = sleep

    def close(self) -> None:
        self._client.close()

    def request(self, method: str, path: str, **options: Any) -> httpx.Response:
        """The reply, whatever its status, once retries are spent. So the request must be safe to repeat.

        `path` lies under the root, or is a whole address on the same host, such as a next-page link.
        """
        url = path if "://" in path.partition("?")[0] else f"{self._root}{path.lstrip('/')}"
        try:
            return retried(
                lambda: self._follow(self._client.build_request(method, url, **options)),
                self.wait_asked,
                self._attempts,
                errors=(httpx.TransportError,),
                sleep=self._sleep,
            )
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            cause = "it took too long" if isinstance(error, httpx.TimeoutException) else type(error).__name__
            cause = str(error) if isinstance(error, httpx.ProxyError) else cause
            # Not chained, and without the path: some services put the key in it.
            raise ServiceError(f"Cannot reach {self.name} at {self._root.host}: {cause}.") from None

    def wait_asked(self, response: httpx.Response) -> float | None:
        """Seconds that a refusal says to wait. A service with its own way to say so overrides this."""
        return retry_after(response.headers) if response.is_error else None

    def _follow(self, request: httpx.Request) -> httpx.Response:
        for _ in range(MAX_REDIRECTS):
            if (request.url.scheme, request.url.netloc) != (self._root.scheme, self._root.netloc):
                raise ServiceError(f"{self.name} pointed to another host, {request.url.host}, which was not asked.")
            response = self._client.send(request, stream=True)
            if response.next_request is None:
                return read_bounded(response, self.name, 4 * self._timeout)
            response.close()
            request = response.next_request
        raise ServiceError(f"{self.name} redirects without end.")


def client_for(url: httpx.URL, direct: bool = False, **options: Any) -> httpx.Client:
    """For the host of `url` alone. Unless it is `direct`, it goes through the environment's proxy."""
    proxy = None if direct else proxy_for(url)
    transport = Proxied(proxy, _certificates()) if proxy else httpx.HTTPTransport(_certificates())
    return httpx.Client(transport=transport, **options)


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def checked_root(name: str, root: str, headers: Mapping[str, str]) -> httpx.URL:
    """With a closing slash. An address or a key that could not be sent is refused, without being repeated."""
    try:
        url = httpx.URL(root.rstrip("/") + "/")
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise ConfigError(f"The address of {name} must start with http:// or https://")
    if not all(value.isascii() and value.isprintable() for value in headers.values()):
        raise ConfigError(f"The key for {name} holds characters that no key has. Paste it again.")
    return url


def json_object(response: httpx.Response) -> dict[str, Any]:
    """Empty where the body is anything else, such as a proxy's error page."""
    try:
        data = response.json()
    except ValueError:
        return {}
    return data if isinstance(data, dict) else {}


def json_body(response: httpx.Response, name: str) -> Any:
    """The reply's JSON. A refusal that has none gives an empty object."""
    try:
        data = response.json()
    except ValueError:
        data = None
    if response.is_success and not isinstance(data, dict | list):
        raise ServiceError(f"{name} did not answer in JSON. Check its address in the settings.")
    return data if response.is_success or isinstance(data, dict) else {}


def read_bounded(response: httpx.Response, name: str, seconds: float, most: int = MAX_REPLY_BYTES) -> httpx.Response:
    """Read a streamed reply whole, unless it is too large or trickles for too long."""
    body, deadline = bytearray(), time.monotonic() + seconds
    try:
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > most:
                raise ServiceError(f"The reply from {name} is larger than {most >> 20} MB.")
            if time.monotonic() > deadline:
                raise ServiceError(f"The reply from {name} took more than {seconds:.0f} seconds.")
    finally:
        response.close()
    headers = [pair for pair in response.headers.multi_items() if pair[0] not in ("content-encoding", "content-length")]
    return httpx.Response(response.status_code, headers=headers, content=bytes(body), request=response.request)


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The `Retry-After` header, given in seconds or as a date."""
    value = headers.get("retry-after", "").strip()
    try:
        if value.replace(".", "", 1).isdecimal():
            return float(value)
        return max(0.0, (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds())
    except (TypeError, ValueError):
        return None
