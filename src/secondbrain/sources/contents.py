"""The text in a downloaded or uploaded file."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from secondbrain.encoding import NotTextError
from secondbrain.errors import ServiceError
from secondbrain.formats import html, reader
from secondbrain.formats.pdf import is_pdf
from secondbrain.formats.text import Text
from secondbrain.formats.worker import read_apart
from secondbrain.sources.context import Context

if TYPE_CHECKING:
    import httpx


@dataclass(frozen=True)
class Contents:
    text: str
    title: str = ""
    date: datetime.date | None = None
    places: tuple[tuple[int, str], ...] = ()  # the line on which each page or time begins, and its label


def file_contents(data: bytes, name: str, context: Context, charset: str | None = None) -> Contents:
    return _contents(lambda: read_apart(data, name, charset), name, context)


def downloaded_contents(response: "httpx.Response", name: str, context: Context) -> Contents:
    """Of a web page, its article. Anything else is a file like any other."""
    data, charset = response.content, response.charset_encoding
    if not is_page(response):
        return file_contents(data, name, context, charset)
    return _contents(lambda: reader.read(data, "", charset, is_web_page=True), name, context)


def is_page(response: "httpx.Response") -> bool:
    """Some servers call all that they send HTML, a PDF or a Word file too."""
    data = response.content
    seems_so = "html" in response.headers.get("content-type", "") or html.is_html(data[:1024])
    return seems_so and not (is_pdf(data) or data.startswith(reader.ZIP))


def _contents(read: Callable[[], Text], name: str, context: Context) -> Contents:
    try:
        text = read()
    except NotTextError as error:
        raise ServiceError(f"Cannot read {name}: {error}.") from None
    for notice in text.notices:
        context.leave_out(f"{name}: {notice}")
    return Contents(text.plain, text.title, text.date, text.places)
