"""A report as lines of styled text, and its forms: plain text, Markdown and HTML."""

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from secondbrain.language.styled import Span, literal
from secondbrain.vault import markdown

_TAGS = {"strong": "b", "warning": "b", "faint": "i", "place": "code"}


class Line(NamedTuple):
    spans: list[Span]
    number: int = 0  # of an item that can be corrected

    def painted(self, paint: Callable[[Span], str] = lambda span: span.text) -> str:
        """Without its number."""
        return " ".join(paint(span._replace(text=" ".join(span.text.split()))) for span in self.spans if span.text)

    def markdown(self) -> str:
        return (f"**{self.number}.** " if self.number else "") + self.painted(_markdown)


@dataclass
class Page:
    title: str
    sections: list[tuple[str, list[Line]]] = field(default_factory=list)  # a section with no heading is prose

    def add(self, heading: str, lines: list[Line]) -> None:
        if lines:
            self.sections.append((heading, lines))

    def text(self, paint: Callable[[Span], str] = lambda span: span.text) -> str:
        """`paint` gives each span its look, such as a terminal's colours."""
        blocks = [paint(Span(self.title, "strong"))]
        for heading, lines in self._lines(paint):
            marked = [f"{f'{number}.' if number else '•' if heading else ''} {text}".lstrip() for number, text in lines]
            blocks.append("\n".join([paint(Span(heading, "strong")), *marked] if heading else marked))
        return "\n\n".join(blocks)

    def html(self) -> str:
        """A fragment for a page."""
        parts = [f"<h2>{html.escape(self.title)}</h2>"]
        for heading, lines in self._lines(_html):
            if heading:
                tag = "ol" if lines[0][0] else "ul"
                items = (
                    f'<li value="{number}">{text}</li>' if number else f"<li>{text}</li>" for number, text in lines
                )
                parts += [f"<h3>{html.escape(heading)}</h3>", f"<{tag}>", *items, f"</{tag}>"]
            else:
                parts += [f"<p>{text}</p>" for _, text in lines]
        return "\n".join(parts)

    def markdown(self) -> str:
        blocks = [f"# {self.title}"]
        for heading, lines in self.sections:
            # A Markdown list would renumber the items.
            items = "\n".join(f"- {line.markdown()}" for line in lines)
            blocks += [f"## {heading}", items] if heading else [line.markdown() for line in lines]
        return "\n\n".join(blocks) + "\n"

    def _lines(self, paint: Callable[[Span], str]) -> Iterator[tuple[str, list[tuple[int, str]]]]:
        for heading, lines in self.sections:
            yield heading, [(line.number, line.painted(paint)) for line in lines]


def _html(span: Span) -> str:
    tag, text = _TAGS.get(span.style), html.escape(span.text, quote=False)
    return f"<{tag}>{text}</{tag}>" if tag else text


def _markdown(span: Span) -> str:
    if span.note and not re.search(r"[#^|\[\]]", span.note):
        label = markdown.inline(re.sub(r"[\[\]|<]", " ", span.label or span.text))
        return f"[[{span.note.removesuffix('.md')}|{label}]]"
    text = markdown.inline(literal(span.text))
    return f"**{text}**" if span.style in ("strong", "warning") else text
