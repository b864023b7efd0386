"""Markdown as messages in Telegram's HTML, each valid by itself and within the Bot API's limits.

Put users' words into the Markdown through `styled.literal`. Whatever it holds, none of it becomes a tag.
"""

import html
import re
from itertools import groupby

from secondbrain.language.styled import Span, spans

MAX_UNITS = 4096  # UTF-16 units, once the tags are parsed
MAX_BYTES = 32_768  # with the tags
MAX_ENTITIES = 100  # Telegram drops the styles of any more
_TAGS = {"strong": "b", "italic": "i", "strike": "s"}


class _Message:
    def __init__(self) -> None:
        self.spans: list[Span] = []
        self._room = (MAX_UNITS, MAX_BYTES, MAX_ENTITIES)

    def take(self, more: list[Span]) -> bool:
        """Add `more` if all of it fits."""
        rendered = _render(more)
        units, entities = sum(len(span.text.encode("utf-16-le")) for span in more) // 2, rendered.count("</")
        if self.spans and more and self.spans[-1][1:] == more[0][1:]:  # it goes on inside the tags that are open
            entities -= _render(more[:1]).count("</")
        room = (self._room[0] - units, self._room[1] - len(rendered.encode()), self._room[2] - entities)
        if fits := min(room) >= 0:
            self.spans += more
            self._room = room
        return fits


def messages(markdown: str) -> list[str]:
    """Split between lines where it can be, else between words. Empty when there is nothing to show."""
    found = [_Message()]
    for line in _lines(spans(markdown)):
        for part in [line] if _Message().take(line) else _pieces(line):
            if not found[-1].take(part):
                found.append(_Message())
                found[-1].take(part)
    return [_render(trimmed) for message in found if (trimmed := _trim(message.spans))]


def _lines(whole: list[Span]) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    for span in whole:
        *ended, rest = span.text.split("\n")
        for text in ended:
            lines[-1].append(span._replace(text=text + "\n"))
            lines.append([])
        if rest:
            lines[-1].append(span._replace(text=rest))
    return lines


def _pieces(line: list[Span]) -> list[list[Span]]:
    """Each is short enough to fit in a message by itself, even one of emoji with the longest link."""
    return [
        [span._replace(text=text)] for span in line for text in re.findall(r"(?s).{1,500}(?: |\Z)|.{500}", span.text)
    ]


def _trim(message: list[Span]) -> list[Span]:
    shown = [number for number, span in enumerate(message) if span.text.strip()]
    if not shown:
        return []
    *rest, last = message[shown[0] : shown[-1] + 1]
    return [*rest, last._replace(text=last.text.rstrip())]


def _render(message: list[Span]) -> str:
    pieces = []
    for quoted, run in groupby(message, lambda span: "quote" in span.styles):
        alike = groupby(run, lambda span: (span.styles, span.link))
        inner = "".join(_tagged("".join(span.text for span in same), *look) for look, same in alike)
        pieces.append(f"<blockquote>{inner}</blockquote>" if quoted else inner)
    return "".join(pieces)


def _tagged(text: str, styles: frozenset[str], link: str) -> str:
    text = html.escape(text, quote=False)
    if "block" in styles:
        return f"<pre>{text}</pre>"
    if "code" in styles and not link:  # code can be combined with no other entity
        return f"<code>{text}</code>"
    for style, tag in _TAGS.items():
        text = f"<{tag}>{text}</{tag}>" if style in styles else text
    return f'<a href="{html.escape(link)}">{text}</a>' if link else text
