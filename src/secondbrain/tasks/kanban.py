"""A board of the Kanban plugin: each heading is a column, and each checkbox beneath it a card."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from secondbrain.errors import NotFoundError
from secondbrain.language.lexicon import Lexicon
from secondbrain.vault import markdown
from secondbrain.vault.checkboxes import is_checkbox
from secondbrain.vault.links import name_key
from secondbrain.vault.note import Note

_PROPERTY = "kanban-plugin"
_SETTINGS = re.compile(r"^%% kanban:settings\s+```\w*\s+(.*?)```", re.MULTILINE | re.DOTALL)
_WORDS = Lexicon("vault")


@dataclass(frozen=True)
class Column:
    title: str
    line: int  # of its heading
    end: int  # the line after which a new card goes
    is_done: bool  # its cards are, whether or not they are ticked
    is_archive: bool


@dataclass(frozen=True)
class Board:
    path: str
    settings: dict[str, Any]  # those that it has of its own
    columns: list[Column]

    def column_at(self, line: int) -> Column | None:
        return next((column for column in reversed(self.columns) if column.line < line), None)

    @property
    def first_open(self) -> Column | None:
        return next((column for column in self.columns if not column.is_done), None)

    def named(self, words: str) -> Column:
        wanted = name_key(words.strip())
        exact = [column for column in self.columns if name_key(column.title) == wanted]
        found = exact[:1] or [column for column in self.columns if wanted in name_key(column.title)]
        if len(found) != 1:
            titles = ", ".join(column.title for column in self.columns)
            raise NotFoundError(f"{words!r} does not name one column of {self.path}. It has: {titles}")
        return found[0]


def board_in(path: str, text: str) -> Board | None:
    if _PROPERTY not in text or _PROPERTY not in (note := Note(path, text)).properties.values:
        return None
    settings, last = dict(note.properties.values), len(note.lines)  # older versions kept them in the properties
    if block := _SETTINGS.search(text):
        last = text.count("\n", 0, block.start())
        with suppress(ValueError, TypeError, RecursionError):  # the plugin will not open such a board either
            settings |= json.loads(block[1])
    starts = [heading.line for heading in note.headings]
    limits = [*(start - 1 for start in starts[1:]), last]
    return Board(path, settings, [_column(note, *pair) for pair in zip(note.headings, limits, strict=False)])


def _column(note: Note, heading: markdown.Heading, limit: int) -> Column:
    """The plugin words `**Complete**` and `Archive` in the user's language, so they are known by their place."""
    lines = [(n, note.lines[n - 1].strip()) for n in range(heading.line + 1, limit + 1) if note.lines[n - 1].strip()]
    above = next((line.strip() for line in reversed(note.lines[: heading.line - 1]) if line.strip()), "")
    title = re.sub(r"\s*\(\d+\)$", "", markdown.plain(heading.text.replace("<br>", " ")))  # its limit of cards
    is_archive = above == "***"
    completes = bool(lines and re.fullmatch(r"\*\*[^*]+\*\*", lines[0][1]))
    is_called_done = re.sub(r"^\W+|\W+$", "", name_key(title)) in _WORDS.words("done_columns")
    has_gap = heading.line < limit and not note.lines[heading.line].strip()
    end = max((number for number, line in lines if line != "***"), default=heading.line + has_gap)
    return Column(title, heading.line, end, is_archive or completes or is_called_done, is_archive)


def is_card(line: str) -> bool:
    """A checkbox within a card is not."""
    return is_checkbox(line) and not line[0].isspace()
