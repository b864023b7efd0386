"""Checkboxes in the syntax of the Obsidian Tasks plugin, with emoji or Dataview fields."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cache

from secondbrain.vault.markdown import BLOCK_ID, mask_comments
from secondbrain.vault.note import Note

_PRIORITIES = {"🔺": 1, "highest": 1, "⏫": 2, "high": 2, "🔼": 3, "medium": 3}  # 4, the usual, has no sign
_DAY = r"\d{4}-\d\d-\d\d"
# name: its emoji (we write the first), its Dataview key, and its value
_FIELDS = {
    "priority": ("", "priority", r"[🔺⏫🔼🔽⏬]|(?:(?<=y::)|(?<=y:: ))(?:highest|high|medium|lowest|low|none)"),
    "time": ("⏰", "time", rf"(?:{_DAY} )?\d\d?:\d\d"),
    "repeat": ("🔁", "repeat", r"[a-zA-Z0-9, !]*[a-zA-Z0-9]"),
    "created": ("➕", "created", _DAY),
    "start": ("🛫", "start", _DAY),
    "scheduled": ("⏳⌛", "scheduled", _DAY),
    "due": ("📅📆🗓", "due", _DAY),
    "cancelled": ("❌", "cancelled", _DAY),
    "done": ("✅", "completion", _DAY),
    "id": ("🆔", "id", r"[\w-]+"),
    "depends": ("⛔", "dependsOn", r"[\w-]+(?: *, *[\w-]+)*"),
    "finish": ("🏁", "onCompletion", r"[a-zA-Z]+"),
}
# Any space counts: a Mac types a no-break one while Option is still held from the bracket.
_LINE = re.compile(r"([ \t>]*(?:[-*+]|\d{1,9}[.)])[^\S\n]+\[)([^\]\[])(\][^\S\n]+)(\S.*)")


@cache
def _pattern(name: str) -> re.Pattern[str]:
    signs, key, value = _FIELDS[name]
    sign = f"[{signs}]\ufe0f?\\s*" if signs else ""
    return re.compile(rf" ?(?:[\[(]{key}::\s*(?P<dataview>{value})\s*[\])]|{sign}(?P<emoji>{value})\ufe0f?)")


@dataclass(frozen=True)
class Checkbox:
    """One line. Its methods return the line changed, with all else as it was typed."""

    text: str
    line: int = 0

    @property
    def _parts(self) -> re.Match[str]:
        match = _LINE.fullmatch(self.text)
        assert match is not None
        return match

    @property
    def indent(self) -> str:
        return self.text[: len(self.text) - len(self.text.lstrip(" \t>"))]

    @property
    def mark(self) -> str:
        return self._parts[2]

    @property
    def status(self) -> str:
        """As in the plugin, a mark that it does not know leaves the task open."""
        return {"x": "done", "X": "done", "-": "cancelled"}.get(self.mark, "open")

    @property
    def block_id(self) -> str | None:
        return match[1] if (match := BLOCK_ID.search(self.text)) else None

    @property
    def description(self) -> str:
        text = BLOCK_ID.sub("", self._parts[4])
        if not text.isascii() or "::" in text:
            for name in _FIELDS:
                text = _pattern(name).sub("", text)
        return text.strip(" ,")

    @property
    def priority(self) -> int:
        return _PRIORITIES.get(self.field("priority") or "", 4)

    def field(self, name: str) -> str | None:
        match = _pattern(name).search(self.text)
        return match and (match["emoji"] or match["dataview"])

    def day(self, name: str) -> date | None:
        try:
            return date.fromisoformat(self.field(name) or "")
        except ValueError:
            return None

    def with_mark(self, mark: str) -> "Checkbox":
        return Checkbox(self._parts.expand(rf"\g<1>{mark}\3\4"), self.line)

    def with_block_id(self, block_id: str | None) -> "Checkbox":
        text = BLOCK_ID.sub("", self.text)
        return Checkbox(f"{text.rstrip()} ^{block_id}" if block_id else text, self.line)

    def with_description(self, words: str) -> "Checkbox":
        fields = sorted((found.start(), found[0]) for name in _FIELDS if (found := _pattern(name).search(self.text)))
        ending = [text.strip() for _, text in fields] + ([f"^{self.block_id}"] if self.block_id else [])
        return Checkbox(self.text[: self._parts.start(4)] + " ".join([words, *ending]), self.line)

    def with_words(self, words: str) -> "Checkbox":
        """Put after the description, where they hide no field from the plugin."""
        ends = [
            found.start() for pattern in (BLOCK_ID, *map(_pattern, _FIELDS)) if (found := pattern.search(self.text))
        ]
        end = max(min([*ends, len(self.text.rstrip())]), self._parts.start(4) - 1)
        return Checkbox(self.text[:end] + words + self.text[end:], self.line)

    def with_field(self, name: str, value: object, dataview: bool = False) -> "Checkbox":
        """Set a field, or remove it with None. The style of the line's other fields wins over `dataview`."""
        signs, key, _ = _FIELDS[name]
        if others := [found for other in _FIELDS if (found := _pattern(other).search(self.text))]:
            dataview = bool(others[0]["dataview"])
        if name == "priority" and value is not None:
            value = next(sign for sign, n in _PRIORITIES.items() if n == value and sign.isascii() == dataview)
        written = "" if value is None else f" [{key}:: {value}]" if dataview else " " + f"{signs[:1]} {value}".strip()
        if old := _pattern(name).search(self.text):
            start, end = old.span()
        elif name == "time" and others:
            # The plugin reads fields from the end of the line, and stops at the first that it does not know.
            start = end = min(found.start() for found in others)
        else:
            block_id = BLOCK_ID.search(self.text)
            start = end = block_id.start() if block_id else len(self.text.rstrip())
        return Checkbox(self.text[:start] + written + self.text[end:], self.line)


def is_checkbox(line: str) -> bool:
    return bool(_LINE.fullmatch(line))


def our_lines(text: str) -> dict[str, str]:
    """The lines of the tasks that we made, by block id."""
    boxes = (Checkbox(line) for line in text.split("\n") if "^sb-" in line and is_checkbox(line))
    return {box.block_id: box.text for box in boxes if box.block_id and box.block_id.startswith("sb-")}


def last_line(lines: list[str], box: Checkbox) -> int:
    """The number of the last line that is nested under `box`, or its own."""

    def depth(line: str) -> int:
        return len(line[: len(line) - len(line.lstrip(" \t>"))].expandtabs(4))

    end, least = box.line, depth(box.text) + 2
    for number in range(box.line, len(lines)):
        if lines[number].strip(" \t>"):
            if depth(lines[number]) < least:
                break
            end = number + 1
    return end


def without_signs(text: str) -> str:
    """Words that go into a task's title must not be read back as its fields."""
    signs = "".join(signs for signs, _, _ in _FIELDS.values()) + "🔺⏫🔼🔽⏬"
    return " ".join(re.sub(f"[{signs}]\ufe0f?", " ", text).replace("::", ":").split())


def find(note: Note) -> list[Checkbox]:
    """Those in code or in a comment are not tasks."""
    if not re.search(r"\[[^\]\[]\][^\S\n]", note.text):
        return []
    return [
        Checkbox(note.lines[index], index + 1)
        for index, line in enumerate(mask_comments(note.masked).split("\n"))
        if index >= note.properties.lines and is_checkbox(line)
    ]
