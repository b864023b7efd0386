"""Obsidian's Markdown as HTML, with one stretch of it marked. The caller says what links and embeds become."""

import re
from collections import Counter
from collections.abc import Iterator
from html import escape, unescape
from typing import Any, NamedTuple, Protocol
from urllib.parse import quote, unquote

import pyromark
from pyromark import Options

from secondbrain.frontends.web.addresses import search_url
from secondbrain.frontends.web.sanitiser import PLAIN_TAGS, WEB_ADDRESS
from secondbrain.language.styled import variant

MAX_DEPTH = 100  # deeper structure is flattened, since parsing HTML takes time by the square of its depth
_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_WIKILINKS
    | Options.ENABLE_MATH
)
_ELEMENTS = {
    "Paragraph": "p",
    "BlockQuote": "blockquote",
    "Item": "li",
    "Emphasis": "em",
    "Strong": "strong",
    "Strikethrough": "del",
    "TableRow": "tr",
    "HtmlBlock": "div",
}
_NEED_NO_CLOSING = "br hr li p td th tr".split()
_CALLOUT = re.compile(r">[ \t]*\[!([\w-]+)\]([+-]?)")
_CALLOUT_MARK = re.compile(r"\[!([\w-]+)\][+-]?\s*")
_WARNINGS = "attention bug caution danger error fail failure missing warning".split()
_IN_TEXT = re.compile(r"""(?P<url>https?://[^\s<>]*[^\s<>.,;:!?'")\]])|(?<!\S)#(?P<tag>[\d/-]*+[^\W\d][\w/-]*)|==""")
_HIGHLIGHTED = re.compile(rb"==[^\s=].{0,1000}?(?<=\S)==")
_RAW = re.compile(r"<!--(?s:.*?)(?:-->|\Z)|<(/?)([a-zA-Z][\w-]*+)([^<>]*+)>|<")
_RAW_ATTRIBUTE = re.compile(r"""(?<!\S)(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")


class Links(Protocol):
    def link(self, target: str) -> str:
        """The opening `<a>`."""

    def embed(self, target: str, label: str) -> str: ...


class _Event(NamedTuple):
    kind: str
    value: Any
    start: int  # in bytes
    end: int


def to_html(text: str, links: Links, marked: tuple[int, int] = (0, 0)) -> str:
    """`marked` is a range of characters. The result is not yet sanitised."""
    first, last = (len(text[:offset].encode()) for offset in marked)
    return _Writer(text, links, first, last).write()


def _events(text: str) -> Iterator[_Event]:
    """With text that the parser gives in pieces joined again."""
    held: list[_Event] = []
    for raw, span in pyromark.events_with_range(text, options=_OPTIONS):
        event = _Event(*variant(raw), span["start"], span["end"])
        if held and (event.kind, event.start) != (held[0].kind, held[-1].end):
            yield held[0]._replace(value="".join(piece.value for piece in held), end=held[-1].end)
            held = []
        if event.kind in ("Text", "Html"):
            held.append(event)
        else:
            yield event


class _Writer:
    def __init__(self, text: str, links: Links, first: int, last: int) -> None:
        self._source, self._links, self._first, self._last = text.encode(), links, first, last
        self._events = _events(text)
        self._open: list[tuple[str, str]] = []  # each element that has begun, with what will close it
        self._columns: tuple[str, ...] = ()
        self._column = 0
        self._unclosed = Counter[str]()  # of the note's own HTML
        self._is_callout_title = self._is_highlighted = False

    def write(self) -> str:
        return "".join(map(self._html, self._events))

    def _html(self, event: _Event) -> str:
        match event.kind:
            case "Start":
                return self._start(*variant(event.value), event)
            case "End":
                return self._open.pop()[1]
            case "Text":
                return self._text(event)
            case "InlineMath" if self._source[event.end : event.end + 1].isdigit():  # "$5-$10" is two prices
                return self._text(event._replace(value=f"${event.value}$"))
            case "Code" | "InlineMath" | "DisplayMath":
                if event.kind != "Code":  # it is not typeset, so its signs stay
                    event = event._replace(value=self._source[event.start : event.end].decode())
                code = f"<code>{escape(event.value)}</code>"
                return _cited(code) if event.start < self._last and self._first < event.end else code
            case "Html" | "InlineHtml":
                html = _RAW.sub(self._raw, event.value)
                is_cited = event.kind == "Html" and event.start < self._last and self._first < event.end
                return _cited(html) if is_cited else html
            case "SoftBreak" | "HardBreak":
                if self._open[-1][1] != "</summary>":
                    return "<br>"
                self._open[-1] = ("Paragraph", "</p>")
                return "</summary><p>"
            case "TaskListMarker":
                return f'<span class="box{" ticked" * event.value}">{"☑" if event.value else "☐"}</span> '
            case "FootnoteReference":
                return f'<sup><a href="#note-{quote(event.value)}">{escape(event.value)}</a></sup>'
        return "<hr>"

    def _start(self, name: str, details: Any, event: _Event) -> str:
        if name == "Image":
            return self._links.embed(_target(details), self._label())
        opening, closing = self._tags(name, details, event) if len(self._open) < MAX_DEPTH else ("", "")
        self._open.append((name, closing))
        return opening

    def _tags(self, name: str, details: Any, event: _Event) -> tuple[str, str]:
        match name:
            case "Link":
                return self._links.link(_target(details)), "</a>"
            case "Heading":  # the page's own title is the only h1
                level = min(int(details["level"][1]) + 1, 6)
                return f"<h{level}>", f"</h{level}>"
            case "List":
                return ("<ul>", "</ul>") if details is None else (f'<ol start="{details}">', "</ol>")
            case "CodeBlock":
                return "<pre><code>", "</code></pre>"
            case "Table":
                self._columns, self._column = details, 0
                return '<div class="scrolls"><table>', "</table></div>"
            case "TableHead":
                return "<thead><tr>", "</tr></thead>"
            case "TableCell":
                cell = "th" if self._open[-1][0] == "TableHead" else "td"
                side = self._columns[self._column % len(self._columns)].lower()
                self._column += 1
                return f'<{cell} class="align-{side}">', f"</{cell}>"
            case "FootnoteDefinition":
                return f'<div class="footnote" id="{quote(details)}"><sup>{escape(details)}</sup>', "</div>"
            case "BlockQuote" if callout := _CALLOUT.match(self._opening_words(event)):
                self._is_callout_title = True
                tone = " warning" * (callout[1].lower() in _WARNINGS)
                return f'<details class="callout{tone}"{" open" * (callout[2] != "-")}>', "</details>"
            case "Paragraph" if self._is_callout_title:
                return "<summary>", "</summary>"
        return f"<{_ELEMENTS[name]}>", f"</{_ELEMENTS[name]}>"

    def _opening_words(self, event: _Event) -> str:
        return self._source[event.start : event.start + 60].decode(errors="ignore")

    def _label(self) -> str:
        """Takes the events up to the image's end."""
        depth, words = 1, []
        while depth:
            event = next(self._events)
            depth += (event.kind == "Start") - (event.kind == "End")
            words += [event.value] * (event.kind in ("Text", "Code"))
        return "".join(words)

    def _text(self, event: _Event) -> str:
        if self._is_callout_title:
            self._is_callout_title = False
            if mark := _CALLOUT_MARK.match(event.value):
                is_untitled = mark[0] == event.value and self._source[event.end : event.end + 1] in (b"", b"\n")
                title = mark[1].title() if is_untitled else event.value[mark.end() :]
                event = event._replace(value=title, start=event.end - len(title.encode()))
        data = event.value.encode()
        first, last = (min(max(offset - event.start, 0), len(data)) for offset in (self._first, self._last))
        before, cited, after = (
            self._decorated(piece.decode(errors="ignore"), event)
            for piece in (data[:first], data[first:last], data[last:])
        )
        return before + (_cited(cited) if cited else "") + after

    def _decorated(self, text: str, event: _Event) -> str:
        """With bare addresses, #tags and ==highlights==."""
        if not text or any(name in ("Link", "CodeBlock") for name, _ in self._open[-MAX_DEPTH:]):
            return escape(text)
        pieces, done, offset = [], 0, event.start
        for match in _IN_TEXT.finditer(text):
            pieces.append(escape(text[done : match.start()]))
            done, offset = match.end(), offset + len(text[done : match.end()].encode())
            if match["url"]:
                pieces.append(f"{self._links.link(match[0])}{escape(match[0])}</a>")
            elif match["tag"]:
                pieces.append(f'<a class="tag" href="{search_url("tag:" + match["tag"])}">{match[0]}</a>')
            elif self._is_highlighted or _HIGHLIGHTED.match(self._source, offset - 2):
                self._is_highlighted = not self._is_highlighted
                pieces.append("<mark>" if self._is_highlighted else "</mark>")
            else:
                pieces.append(match[0])
        return "".join(pieces) + escape(text[done:])

    def _raw(self, match: re.Match[str]) -> str:
        """A note's own HTML keeps plain tags. Any other, such as `<script>` or `List<T>`, is shown as text."""
        closes, name = match[1], (match[2] or "").lower()
        given = {key.lower(): unescape("".join(value)) for key, *value in _RAW_ATTRIBUTE.findall(match[3] or "")}
        if name == "img":
            return self._links.embed(given.get("src", ""), f"{given.get('alt', '')}|{given.get('width', '')}")
        if name == "a":
            return "</a>" if closes else self._links.link(given.get("href", ""))
        if name in PLAIN_TAGS and (closes or self._unclosed[name] < MAX_DEPTH):
            self._unclosed[name] = (
                0 if name in _NEED_NO_CLOSING else max(self._unclosed[name] + (-1 if closes else 1), 0)
            )
            spans = "".join(f' {key}="{escape(given[key])}"' for key in ("colspan", "rowspan") if key in given)
            return f"<{closes}{name}{spans}>"
        return "" if match[0].startswith("<!--") else escape(match[0])


def _target(link: Any) -> str:
    address: str = link["dest_url"]
    if isinstance(link["link_type"], dict):  # a wiki-link; in a table its pipe is written `\|`
        return address.removesuffix("\\")
    if link["link_type"] == "Email":
        return f"mailto:{address}"
    return address if WEB_ADDRESS.match(address) else unquote(address)


def _cited(html: str) -> str:
    return f'<mark class="cited">{html}</mark>'
