"""One streamed request to a model's server, with a deadline and retries. The HTTP providers share it."""

import json
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

import httpx

from secondbrain.errors import ConfigError, ServiceError
from secondbrain.models.provider import End, ModelError, Reply, TooLongError
from secondbrain.network import MAX_REPLY_BYTES, checked_root, client_for, read_bounded, retry_after
from secondbrain.privacy import is_own_network
from secondbrain.retries import NEVER, retried

ATTEMPTS = 3
CONNECT_SECONDS = 10
_BROKEN = (httpx.RemoteProtocolError, httpx.ReadError, httpx.WriteError)
_TOO_LONG = re.compile(
    r"(?i)exceeds?.{0,40}(?:context|number of tokens)|maximum context|(?:prompt|input).{0,9} too long"
)
_RETRY_DELAY = re.compile(r'"retryDelay":\s*"(\d+(?:\.\d+)?)s"')  # Google's way to ask for a wait


class RefusedError(ModelError):
    """The server finds fault with the request itself."""


@dataclass(frozen=True)
class Server:
    name: str
    root: str
    advice: Mapping[int | None, str]  # what to do about a status, or under None, about no connection
    headers: Mapping[str, str] = field(default_factory=dict)

    def stream(
        self, path: str, body: dict[str, Any], timeout: float, read: Callable[[Iterator[Any]], Iterator[str | End]]
    ) -> Reply:
        """What `read` makes of the reply's JSON records, which come a line each or as server-sent events."""
        url, deadline = self._url(path), time.monotonic() + timeout
        try:
            # A proxy from the environment would carry private notes out of the user's network.
            with (
                client_for(url, is_own_network(self.root), headers=self.headers) as client,
                closing(self._open(client, url, body, deadline)) as response,
            ):
                yield from read(self._records(response, deadline))
        except ConfigError as error:
            raise ModelError(str(error)) from None
        except httpx.ProxyError as error:
            raise ModelError(f"Cannot reach {self.name}: {error}.") from None
        except (httpx.ConnectError, httpx.ConnectTimeout):
            address = f"{url.scheme}://{url.netloc.decode()}"
            raise ModelError(f"Cannot reach {self.name} at {address}. {self.advice[None]}") from None
        except (httpx.TimeoutException, TimeoutError):
            raise ModelError(
                f"{self.name} did not finish within {timeout:g} seconds. Raise model_timeout, or use a smaller model."
            ) from None
        except httpx.HTTPError as error:
            raise ModelError(f"The connection to {self.name} broke ({type(error).__name__}). Try again.") from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise ModelError(
                f"The server at {url.host} does not reply as {self.name} does. Check its address."
            ) from None

    def _url(self, path: str) -> httpx.URL:
        try:
            return httpx.URL(f"{checked_root(self.name, self.root, self.headers)}{path}")
        except (ConfigError, httpx.InvalidURL) as error:  # after a ModelError, callers go on without the model
            raise ModelError(str(error)) from None

    def _open(self, client: httpx.Client, url: httpx.URL, body: dict[str, Any], deadline: float) -> httpx.Response:
        def send() -> httpx.Response:
            left = max(deadline - time.monotonic(), 0.001)
            timeout = httpx.Timeout(left, connect=min(left, CONNECT_SECONDS))
            response = client.send(client.build_request("POST", url, json=body, timeout=timeout), stream=True)
            try:
                return response if response.is_success else read_bounded(response, self.name, left)
            except ServiceError as error:
                raise ModelError(str(error)) from None

        response = retried(send, _wait_asked, ATTEMPTS, _BROKEN, within=deadline - time.monotonic())
        if not response.is_success:
            raise self._failure(response.status_code, response.text, _wait_asked(response))
        return response

    def _records(self, response: httpx.Response, deadline: float) -> Iterator[Any]:
        if response.headers.get("content-type", "").startswith("text/html"):
            raise ValueError
        for line in _lines(response, deadline):
            data = line.removeprefix(b"data:").strip()
            if data and data != b"[DONE]" and not line.startswith((b":", b"event:", b"id:", b"retry:")):
                record = json.loads(data)
                if record.get("error"):
                    raise self._failure(200, data.decode(), None)
                yield record

    def _failure(self, status: int, text: str, wait: float | None) -> ModelError:
        for key in (value.split()[-1] for value in self.headers.values() if len(value.strip()) >= 8):
            text = text.replace(key, "[key]")  # before the text is shortened, which could leave half of it
        said = _message_in(text)
        if _TOO_LONG.search(said) or status == 413:
            return TooLongError(f"The prompt is too long for {self.name}. Check the model_context setting. ({said})")
        advice = self.advice.get(status, f"Try again in {wait:.0f} seconds." if wait else "")
        what = "failed" if status == 200 else f"replied {status}"
        kind = RefusedError if status in (400, 422) else ModelError
        return kind(f"{self.name} {what}{f': {said}' if said else ''}. {advice}".strip())


def _wait_asked(response: httpx.Response) -> float | None:
    if response.is_success:
        return None
    if _TOO_LONG.search(_message_in(response.text)):  # some servers say so with a 500
        return NEVER
    return float(found[1]) if (found := _RETRY_DELAY.search(response.text)) else retry_after(response.headers)


def _lines(response: httpx.Response, deadline: float) -> Iterator[bytes]:
    """Split as bytes: Unicode's other line separators may stand inside a JSON string."""
    rest = b""
    for chunk in response.iter_bytes():
        if time.monotonic() > deadline:
            raise TimeoutError
        *lines, rest = (rest + chunk).split(b"\n")
        if len(rest) > MAX_REPLY_BYTES:
            raise ValueError
        yield from lines
    yield rest


def _message_in(text: str) -> str:
    """The words of an error, which Ollama may wrap twice."""
    try:
        found = json.loads(text)
        found = found.get("error") or found
        return _message_in(found if isinstance(found, str) else found["message"])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return "" if str(text).lstrip().startswith("<") else " ".join(str(text).split())[:240].rstrip(".")
