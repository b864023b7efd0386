"""The text in a downloaded or uploaded file."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass

from secondbrain.encoding import NotTextError
from secondbrain.errors import ServiceError
from secondbrain.formats import html, reader
from secondbrain.formats.pdf import is_pdf
from secondbrain.formats.text import Text
from secondbrain.formats.worker import read_apart
from secondbrain.sources.context import Context


@dataclass(frozen=True)
class Contents:
    text: str
    title: str = ""
    date: datetime.date | None = None
    places: tuple[tuple[int, str], ...] = ()  # the line on which each page or time begins, and its label


def file_contents(data: bytes, name: str, context: Context) -> Contents:
    return _contents(lambda: read_apart(data, name), name, context)


def read_contents(data: bytes, name: str, context: Context, is_html: bool, charset: str | None = None) -> Contents:
    """`name` is an address, and `is_html` and `charset` are what its server said."""
    is_page = (is_html or html.is_html(data[:1024])) and not is_pdf(data)
    return _contents(lambda: reader.read(data, "" if is_page else name, charset, is_web_page=is_page), name, context)


def _contents(read: Callable[[], Text], name: str, context: Context) -> Contents:
    try:
        text = read()
    except NotTextError as error:
        raise ServiceError(f"Cannot read {name}: {error}.") from None
    for notice in text.notices:
        context.leave_out(f"{name}: {notice}")
    return Contents(text.plain, text.title, text.date, text.places)
