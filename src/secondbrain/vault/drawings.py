"""Canvases and Excalidraw's drawings, which are mostly data around a few of the user's words."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from secondbrain.encoding import NotTextError
from secondbrain.vault.files import is_canvas

_SECTION = re.compile(r"(?:(?<!#)# (Excalidraw Data)|^##? (Text Elements|Element Links|Embedded [Ff]iles|Drawing))\s*$")
_BANNER = re.compile(r"==⚠.*⚠==.*|%%\s*|#|# Markdown Images")
_IN_A_TEXT = re.compile(r"(?:^|\s)\^[\w!-]{8}\s*$|%%\*\*\*>>>.*?<<<\*\*\*%%")  # its id, and an older form of link
_ELEMENT = re.compile(r"^[\w-]+: *(?:\$\$.*|markdown-image.*)?| *\{[^{}]*\}\s*$")  # its id, and its colours
_STRING = re.compile(r'(?:"(text|file|background)"\s*:\s*)?("(?:[^"\\]++|\\.)*+")')
_CHARACTER = re.compile(r"(?is)\\ud[89ab]..\\ud[c-f]..|\\(?-i:u)....|\\.|.")


class Field(NamedTuple):
    """A card's text, or the path of a file that a canvas shows."""

    name: str
    value: str
    places: list[int]  # in the canvas's own text, of each character and of the end


def without_data(lines: list[str], first: int) -> list[str]:
    """An Excalidraw note's lines, each in its place, with all that the plugin wrote for itself blanked."""
    marks = [(n, match) for n in range(first, len(lines)) if (match := _SECTION.search(lines[n][-200:]))]
    # The user's own note comes first, and may have such headings too. So may a text in the drawing.
    start = next((n for n, match in marks if match[1]), None) or next(
        (n for n, match in marks if match[2] == "Text Elements"), marks[-1][0] if marks else len(lines)
    )
    scene = max((n for n, match in marks if match[2] == "Drawing" and n >= start), default=len(lines))
    headings = {n: match for n, match in marks if n >= start}
    kept, section = lines[:first], ""
    for number, line in enumerate(lines[first:scene], first):
        if match := headings.get(number):
            section, line = match[1] or match[2], line[: match.start()]
        elif section == "Text Elements":
            line = _IN_A_TEXT.sub("", line)
        elif section:
            line = _ELEMENT.sub("", line)
        kept.append("" if _BANNER.fullmatch(line) else line)
    return [*kept, *[""] * (len(lines) - scene)]


def as_note(path: str, text: str) -> str:
    """The words of a `.canvas` or a bare `.excalidraw` file as Markdown, from the top down."""
    try:
        data = json.loads(text.strip() or "{}")
        blocks = list(_cards(data) if is_canvas(path) else _texts(data))
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise NotTextError(f"it is damaged ({error})") from error
    body = "\n\n".join(block for block in map(str.strip, blocks) if block)
    return f"---\ntype: {'canvas' if is_canvas(path) else 'drawing'}\n---\n{body}\n"


def fields(canvas: str) -> Iterator[Field]:
    """For changing a link in place, whatever program laid the file out."""
    for match in _STRING.finditer(canvas):
        if match[1]:
            try:
                value = json.loads(match[2])
            except ValueError:
                continue
            places = [each.start() for each in _CHARACTER.finditer(canvas, match.start(2) + 1, match.end(2))]
            yield Field(match[1], value, places)


def _cards(canvas: dict[str, Any]) -> Iterator[str]:
    """Those outside any group first, and then each group's under its label."""
    nodes = sorted(canvas.get("nodes") or [], key=_top_down)
    groups = [node for node in nodes if node.get("type") == "group" and node.get("label")]
    within: dict[int, list[str]] = {number: [] for number in range(-1, len(groups))}
    for node in nodes:
        around = [n for n, group in enumerate(groups) if _holds(group, node)]
        file = f"[[{str(node['file']).removesuffix('.md')}{node.get('subpath') or ''}]]" if node.get("file") else ""
        within[max(around, default=-1)].append(str(node.get("text") or node.get("url") or file))
    yield from (str(edge.get("label") or "") for edge in canvas.get("edges") or [])
    yield from within[-1]
    for number, group in enumerate(groups):
        yield f"## {' '.join(str(group['label']).split())}"
        yield from within[number]


def _texts(drawing: dict[str, Any]) -> Iterator[str]:
    for element in sorted(drawing.get("elements") or [], key=_top_down):
        if not element.get("isDeleted"):  # `text` is wrapped to fit its box
            yield str(element.get("originalText") or element.get("text") or element.get("name") or "")


def _top_down(node: dict[str, Any]) -> tuple[float, float]:
    return float(node.get("y") or 0), float(node.get("x") or 0)


def _holds(group: dict[str, Any], node: dict[str, Any]) -> bool:
    sizes = (float(group.get(side) or 0) for side in ("height", "width"))
    return all(0 <= own - edge < size for own, edge, size in zip(_top_down(node), _top_down(group), sizes, strict=True))
