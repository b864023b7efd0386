"""Notes as the page shows them: links resolved, attachments and other notes embedded, and a place marked."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from secondbrain.brain.reading import Reading
from secondbrain.errors import BrainError
from secondbrain.frontends.web.addresses import file_url, note_url
from secondbrain.frontends.web.html_writer import to_html
from secondbrain.frontends.web.sanitiser import WEB_ADDRESS, sanitise

if TYPE_CHECKING:
    from secondbrain.vault.links import Resolver
    from secondbrain.vault.note import Note

MAX_CHARACTERS = 200_000  # of one note on one page
MAX_EMBEDS = 20
MAX_EMBED_CHARACTERS = 20_000
# What a browser may show in place. Any other attachment is a download.
MEDIA_TYPES = {
    **{ending: f"image/{ending}" for ending in ("avif", "bmp", "gif", "jpeg", "png", "webp")},
    **{ending: f"audio/{ending}" for ending in ("aac", "flac", "ogg", "wav")},
    "jpg": "image/jpeg",
    "svg": "image/svg+xml",
    "mp4": "video/mp4",
    "webm": "video/webm",
    "mov": "video/quicktime",
    "mp3": "audio/mpeg",
    "m4a": "audio/mp4",
    "oga": "audio/ogg",
    "opus": "audio/ogg",
    "weba": "audio/webm",
}


class Place(NamedTuple):
    """Lines of a note, and the words among them that were quoted."""

    line: int = 0
    to: int = 0
    quote: str = ""


@dataclass(frozen=True)
class Rendered:
    html: Markup
    shown: tuple[int, int] | None  # the lines, when the note is too long to show whole
    has_changed: bool  # the quote is no longer in it


def media_type(path: str) -> str:
    return MEDIA_TYPES.get(path.rpartition(".")[2].lower(), "")


class Renderer:
    """For one page. `remote_images` counts those that it met, which are loaded only with `load_remote`."""

    def __init__(self, reading: Reading, load_remote: bool = False) -> None:
        self.reading = reading
        self.load_remote = load_remote
        self.remote_images = 0
        self.embeds_left = MAX_EMBEDS

    @cached_property
    def resolver(self) -> Resolver:
        return self.reading.resolver()

    def text(self, markdown: str, path: str) -> Markup:
        """A part of the note at `path`."""
        return sanitise(to_html(markdown[:MAX_CHARACTERS], _Links(self, path)), self.load_remote)

    def note(self, note: Note, place: Place) -> Rendered:
        lines = self.reading.visible_lines(note)
        top = next(iter(note.headings), None)
        if top and top.level == 1 and top.line != place.line and self.reading.plain(top.text) == note.title:
            underlined = not lines[top.line - 1].lstrip().startswith("#")
            lines[top.line - 1 : top.line + underlined] = [""] * (1 + underlined)  # the page has the title already
        text = "\n".join(lines)
        first, last = _offsets(lines, text, place)
        start = 0 if last < MAX_CHARACTERS else max(text.rfind("\n", 0, first), first - 1000, 0)
        end = start + MAX_CHARACTERS
        html = to_html(text[start:end], _Links(self, note.path), (first - start, last - start))
        shown = (text.count("\n", 0, start) + 1, text.count("\n", 0, end) + 1) if len(text) > MAX_CHARACTERS else None
        return Rendered(sanitise(html, self.load_remote), shown, place.quote not in note.text)


def _offsets(lines: list[str], text: str, place: Place) -> tuple[int, int]:
    """A quote is followed to where an edit has moved it."""
    if not place.line:
        return 0, 0
    start = min(sum(len(line) + 1 for line in lines[: place.line - 1]), len(text))
    if place.quote and ((found := text.find(place.quote, start)) >= 0 or (found := text.find(place.quote)) >= 0):
        return found, found + len(place.quote)
    to = max(place.to, place.line + place.quote.count("\n"))
    return start, start + sum(len(line) + 1 for line in lines[place.line - 1 : to])


class _Links:
    def __init__(self, renderer: Renderer, source: str, is_embedded: bool = False) -> None:
        self._renderer, self._source, self._is_embedded = renderer, source, is_embedded

    def link(self, target: str) -> str:
        if WEB_ADDRESS.match(target):
            return f'<a class="outside" href="{escape(target)}">'
        path, anchor = self._resolve(target)
        if path is None:
            return '<a class="missing">'
        return f'<a href="{escape(note_url(path, at=anchor) if is_a_note(path) else file_url(path))}">'

    def embed(self, target: str, label: str) -> str:
        size = re.search(r"(?:^|\|)\s*(\d{1,4})(?:x\d+)?\s*$|\|$", label)
        width, label = (f' width="{size[1]}"' if size and size[1] else ""), label[: size.start() if size else None]
        if WEB_ADDRESS.match(target):
            self._renderer.remote_images += 1
            if self._renderer.load_remote:
                return f'<img src="{escape(target)}" alt="{escape(label)}"{width}>'
            site = re.sub(r"^\w+://|[/?#].*", "", target)
            return (
                f'<a class="remote" href="{escape(target)}">{escape(f"{label} · " if label else "")}{escape(site)}</a>'
            )
        path, anchor = self._resolve(target)
        link = f"{self.link(target)}{escape(label or target.rpartition('/')[2][:200])}</a>"
        if path is None or is_a_note(path):
            return (path and self._embedded_note(path, anchor, link)) or link
        match media_type(path).partition("/")[0]:
            case "image":
                return f'<img src="{file_url(path)}" alt="{escape(label)}" loading="lazy"{width}>'
            case "audio" | "video" as tag:
                return f'<{tag} src="{file_url(path)}" controls preload="metadata"></{tag}>'
        return link

    def _embedded_note(self, path: str, anchor: str, link: str) -> str | None:
        """One level deep, so that notes may embed each other. None leaves it a link."""
        renderer = self._renderer
        if self._is_embedded or not renderer.embeds_left:
            return None
        renderer.embeds_left -= 1
        try:
            note = renderer.reading.note(path)
        except BrainError:
            return None
        lines = renderer.reading.lines_at(note, anchor) if anchor else (1, len(note.lines))
        text = "\n".join(renderer.reading.visible_lines(note)[lines[0] - 1 : lines[1]]) if lines else ""
        if not 0 < len(text) <= MAX_EMBED_CHARACTERS:
            return None
        html = to_html(text, _Links(renderer, path, is_embedded=True))
        return f'<div class="embed"><div class="embed-title">{link}</div>{html}</div>'

    def _resolve(self, target: str) -> tuple[str | None, str]:
        name, _, anchor = target.partition("#")
        return self._renderer.resolver.resolve(name.strip(), self._source), anchor.strip()


def is_a_note(path: str) -> bool:
    return path.lower().endswith(".md")
