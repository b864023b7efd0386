"""A note as the pieces that are merged whole: properties, entries, code blocks and single lines."""

import re
from dataclasses import dataclass
from datetime import date

from secondbrain.vault import entries
from secondbrain.vault.checkboxes import our_lines
from secondbrain.vault.escapes import FILED_MARK

_FRONTMATTER = re.compile(r"---[ \t]*\n(.*?\n)??---[ \t]*(?:\n|\Z)", re.DOTALL)
_FENCE = re.compile(r"[ \t]*(`{3,}|~{3,})[^`]*")


@dataclass(frozen=True)
class Piece:
    text: str  # without its last line end
    gap: str = ""  # the blank lines above it
    name: str | None = None  # what it is known by however it is edited: a block id, or a property's key
    time: str | None = None  # an entry's, to sort by: 25:30 in the night after the note's day
    is_typed: bool = False  # a bullet without an id, whose name is made from its words

    @property
    def is_known_by_its_words(self) -> bool:
        return not self.name or self.is_typed

    @property
    def key(self) -> str:
        return f"\0{self.name}" if self.name else self.text


def split(text: str, day: date) -> tuple[list[Piece], list[Piece]]:
    """The properties and the body."""
    match = _FRONTMATTER.match(text)
    blocks = re.split(r"\n(?=[^\s#-])", (match[1] or "").rstrip("\n")) if match else []
    properties = [Piece(block, name=block.partition(":")[0]) for block in blocks if block]
    return properties, _body(text[match.end() if match else 0 :].split("\n"), day)


def join(properties: list[Piece], body: list[Piece]) -> str:
    head = "".join(f"{piece.text}\n" for piece in properties)
    return (head and f"---\n{head}---\n") + "".join(f"{piece.gap}{piece.text}\n" for piece in body)


def _body(lines: list[str], day: date) -> list[Piece]:
    starts = {entry.line - 1: entry for entry in entries.parse("", lines, day)}
    pieces, gap, at = [], "", 0
    while at < len(lines):
        end, name, time = at + 1, None, None
        if not lines[at].strip():
            gap, at = f"{gap}{lines[at]}\n", end
            continue
        if entry := starts.get(at):
            end, name, time = entry.end_line, entry.id, f"{entry.at.hour + 24 * entry.is_late:02}:{entry.at:%M}"
            mark = next((n for n in range(end, len(lines)) if lines[n].strip()), end)
            end = mark + 1 if lines[mark : mark + 1] == [FILED_MARK] else end
        elif fence := _FENCE.fullmatch(lines[at]):
            closings = (n + 1 for n in range(end, len(lines)) if n in starts or lines[n].strip().startswith(fence[1]))
            closing = next(closings, end)
            end = end if closing - 1 in starts else closing
        else:
            name = next(iter(our_lines(lines[at])), None)
        pieces.append(Piece("\n".join(lines[at:end]), gap, name, time, bool(entry and entry.is_typed_bullet)))
        gap, at = "", end
    return pieces
