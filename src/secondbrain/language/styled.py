"""Runs of styled text, and Markdown read into them as a chat shows it: headings are bold, and lists are typed out."""

import re
from typing import Any, NamedTuple

_STYLES = {
    "Strong": "strong",
    "Heading": "strong",
    "TableHead": "strong",
    "Emphasis": "italic",
    "Strikethrough": "strike",
    "BlockQuote": "quote",
    "CodeBlock": "block",
}
_BLOCKS = ("Paragraph", "Heading", "BlockQuote", "CodeBlock", "HtmlBlock", "List", "Table", "Rule")
_ADDRESS = re.compile(r"https?://[^\s/<>|][^\s<>|]{0,2000}", re.IGNORECASE)


class Span(NamedTuple):
    """A report gives one style: strong, faint, date, warning or place.

    Markdown gives any of strong, italic, strike, code, block (of code) and quote.
    """

    text: str
    style: str = "plain"  # names with spaces between them, as in HTML's `class`
    note: str = ""  # the path that it links to in Markdown
    label: str = ""  # of that link, where `text` is too long for a phone
    link: str = ""  # only ever a web address

    @property
    def styles(self) -> frozenset[str]:
        return frozenset(self.style.split()) - {"plain"}


def literal(text: str) -> str:
    """Someone's words as Markdown that shows exactly them."""
    text = re.sub(r"([\\`*_\[\]<>&~|#])", r"\\\1", text)
    return re.sub(r"(?m)^[ \t]*(\d*)([-+=.)])", r"\1\\\2", text)


def spans(markdown: str) -> list[Span]:
    """HTML in the Markdown is kept as text, and a wiki-link as its label."""
    import pyromark

    options = pyromark.Options
    wanted = options.ENABLE_TABLES | options.ENABLE_STRIKETHROUGH | options.ENABLE_TASKLISTS | options.ENABLE_WIKILINKS
    reader = _Reader()
    for event in pyromark.events(markdown, options=wanted):
        reader.take(*variant(event))
    return reader.spans


def _style(styles: frozenset[str]) -> str:
    return " ".join(sorted(styles)) or "plain"


def variant(value: Any) -> tuple[str, Any]:
    """An event or a tag of pyromark's, as its name and what it holds."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


class _Reader:
    def __init__(self) -> None:
        self.spans: list[Span] = []
        self._open: list[str] = []
        self._links: list[str] = []
        self._numbers: list[int | None] = []  # of each open list's next item
        self._breaks = 0  # line ends owed before the next text
        self._lead = ""  # a list marker or cell divider owed before it

    def take(self, event: str, value: Any) -> None:
        if event == "Start":
            self._start(*variant(value))
        elif event == "End":
            self._end(variant(value)[0])
        elif event in ("SoftBreak", "HardBreak"):
            self._breaks = 1
        elif event == "TaskListMarker":
            self._lead = self._lead.removesuffix("• ") + ("☑ " if value else "☐ ")
        elif event == "Rule":
            self._breaks = 2
        elif event in ("Text", "Code", "Html", "InlineHtml"):
            self._write(value.removesuffix("\n"), {"code"} if event == "Code" else set())
            self._breaks = int(value.endswith("\n"))

    def _start(self, tag: str, value: Any) -> None:
        if tag in _BLOCKS:
            self._break()
        if tag == "List":
            self._numbers.append(value)
        elif tag == "Item":
            number = self._numbers[-1]
            self._numbers[-1] = None if number is None else number + 1
            self._lead = "    " * (len(self._numbers) - 1) + ("• " if number is None else f"{number}. ")
        elif tag in ("Link", "Image"):
            self._links.append(value["dest_url"] if _ADDRESS.fullmatch(value["dest_url"]) else "")
        self._open.append(tag)

    def _end(self, tag: str) -> None:
        self._open.pop()
        if tag == "List":
            self._numbers.pop()
        elif tag in ("Link", "Image"):
            self._links.pop()
        elif tag == "TableCell":
            self._lead = " · "
        elif tag in ("Item", "TableHead", "TableRow"):
            self._breaks, self._lead = max(self._breaks, 1), ""
        if tag in _BLOCKS:
            self._break()

    def _break(self) -> None:
        self._breaks = max(self._breaks, 1 if self._numbers else 2)

    def _write(self, text: str, more: set[str]) -> None:
        styles = frozenset({_STYLES[tag] for tag in self._open if tag in _STYLES} | more)
        if "strong" in styles and re.fullmatch(r"\d+\.", text):  # a report's own number stands for the bullet
            self._lead = self._lead.removesuffix("• ")
        if self._breaks and self.spans:
            self._add(Span("\n" * self._breaks, _style(styles & self.spans[-1].styles & {"quote", "block"})))
        self._add(Span(self._lead, _style(styles & {"quote"})))
        self._add(Span(text, _style(styles), link=next(filter(None, self._links), "")))
        self._breaks, self._lead = 0, ""

    def _add(self, span: Span) -> None:
        if self.spans and self.spans[-1][1:] == span[1:]:
            self.spans[-1] = span._replace(text=self.spans[-1].text + span.text)
        elif span.text:
            self.spans.append(span)
