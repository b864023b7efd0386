"""A web page, or a PDF or text at a web address."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from email.utils import parsedate_to_datetime

import httpx
from pydantic import Field

from secondbrain.errors import RefusedError, ServiceError, UsageError
from secondbrain.network import MAX_REDIRECTS, client_for, read_bounded, retry_after
from secondbrain.retries import retried
from secondbrain.sources.addresses import public_addresses
from secondbrain.sources.contents import downloaded_contents
from secondbrain.sources.context import Context
from secondbrain.sources.document import MAX_FILE_BYTES, Document
from secondbrain.sources.prompt import URL, Prompt
from secondbrain.sources.source import BaseArguments, Values

TIMEOUT_SECONDS = 30
ATTEMPTS = 3
_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; secondbrain)", "Accept": "text/html,application/pdf,*/*;q=0.8"}


class Arguments(BaseArguments):
    url: str = Field(pattern=r"(?i)^https?://\S+$")


def recognise(prompt: Prompt, context: Context) -> list[Values]:
    # "Who sent me https://…?" is about the link, not about the page.
    if prompt.has(r"\b{me}\b") and not prompt.asks_to_read:
        return []
    return [{"url": url} for url in dict.fromkeys(match[0] for match in prompt.take(URL))]


def fetch(arguments: Arguments, context: Context) -> Iterator[Document]:
    response, url = download(arguments.url, context)
    contents = downloaded_contents(response, url, context)
    day = contents.date
    with suppress(ValueError):
        day = day or context.local(parsedate_to_datetime(response.headers.get("last-modified", ""))).date()
    title = contents.title or url
    yield Document(title, url, contents.text, day or context.now().date(), "web", title, places=contents.places)


def download(
    address: str,
    context: Context,
    name: str = "",
    check: Callable[[str], None] = lambda _: None,
    attempts: int = ATTEMPTS,
    seconds: float = TIMEOUT_SECONDS,
) -> tuple[httpx.Response, str]:
    """The reply, and the address that it came from. No token is sent.

    Only a host that the user typed may be private: one that a redirect names was not typed. Errors say `name` in
    place of an address that is secret. `check` may refuse each address that a redirect names, before it is opened.
    `RefusedError` means that another try would go no better.
    """
    try:
        first = url = httpx.URL(address)
        for _ in range(MAX_REDIRECTS + 1):
            if url.scheme not in ("http", "https") or not url.host:
                raise RefusedError(f"{name or address} leads to {url.scheme}:, which is not a web address.")
            is_typed = url.host == first.host and url.port in (
                first.port,
                None if url.scheme == "https" else first.port,
            )
            response = _patiently(url, not (context.trusted and is_typed), attempts, seconds)
            if not response.has_redirect_location:
                break
            url = url.join(response.headers["location"])
            check(str(url))
        else:
            raise RefusedError(f"{name or address} redirects without end.")
    except (httpx.InvalidURL, UnicodeError):
        raise UsageError(f"{name or address} is not a web address that can be read.") from None
    except httpx.HTTPError as error:
        cause = "it took too long" if isinstance(error, httpx.TimeoutException) else str(error) or type(error).__name__
        raise ServiceError(f"Cannot reach {url.host}: {cause}.") from None
    shown = str(url.copy_with(userinfo=b""))
    if not response.is_success:
        failure = ServiceError if response.is_server_error or response.status_code in (408, 429) else RefusedError
        if name:  # the reason is the server's own text, and may repeat the address
            raise failure(f"{name} answered {response.status_code}.")
        advice = " It may need a sign-in: save the page, and ask with --file." * (response.status_code in (401, 403))
        raise failure(f"{shown} answered {response.status_code} {response.reason_phrase}.{advice}")
    return response, shown


def _patiently(url: httpx.URL, is_guarded: bool, attempts: int, seconds: float) -> httpx.Response:
    return retried(
        lambda: _pinned(url, seconds) if is_guarded else _get(client_for(url), url, url, seconds),
        lambda response: retry_after(response.headers) if response.is_error else None,
        attempts,
        longest=seconds,
    )


def _pinned(url: httpx.URL, seconds: float) -> httpx.Response:
    """Connects to the very address that was checked, and through no proxy, which would look it up again."""

    def through(address: str) -> httpx.Response:
        return _get(client_for(url, direct=True), url, url.copy_with(host=address), seconds)

    *others, last = public_addresses(url.raw_host.decode())[:4]
    for address in others:
        with suppress(httpx.ConnectError, httpx.ConnectTimeout):
            return through(address)
    return through(last)


def _get(client: httpx.Client, url: httpx.URL, target: httpx.URL, seconds: float) -> httpx.Response:
    headers, name = _HEADERS | {"Host": url.netloc.decode()}, {"sni_hostname": url.raw_host.decode()}
    with client, client.stream("GET", target, headers=headers, extensions=name, timeout=seconds) as response:
        return read_bounded(response, url.host, 2 * seconds, MAX_FILE_BYTES)
