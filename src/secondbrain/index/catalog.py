"""What the index knows about each note, for features that look across the whole vault."""

import datetime
import json
import sqlite3
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from secondbrain.index.database import NOT_NOTES, meta
from secondbrain.index.terms import forms
from secondbrain.language.words import LATIN_LANGUAGES, USUAL
from secondbrain.vault.frontmatter import Properties

if TYPE_CHECKING:
    from secondbrain.index.postings import Postings


class Named(NamedTuple):
    """Notes with one of these titles, names or aliases, each as its folded words with spaces between them."""

    names: Sequence[str]


class Holding(NamedTuple):
    """Notes that have, anywhere, a form of some folded word of each group."""

    groups: Sequence[Collection[str]]


Having = Literal["checkboxes", "waiting"] | Named | Holding  # waiting: entries that are not filed


@dataclass(unsafe_hash=True)  # never changed, but freezing doubles the cost of listing a vault
class NoteInfo:
    path: str
    title: str
    date: datetime.date | None
    kind: str
    description: str
    _aliases: str  # JSON, decoded when asked for
    _tags: str
    _properties: str
    _problem: str | None

    @property
    def aliases(self) -> list[str]:
        return [] if self._aliases == "[]" else list(json.loads(self._aliases))

    @property
    def tags(self) -> list[str]:
        return list(json.loads(self._tags))

    @property
    def problem(self) -> str | None:
        """Why the properties cannot all be read."""
        return self._problem

    @cached_property
    def properties(self) -> Properties:
        return Properties(json.loads(self._properties), problem=self._problem)


class Outline(NamedTuple):
    links: list[tuple[int, str, str]]  # line, target and anchor, as in `markdown.Link`
    headings: list[str]
    block_ids: list[str]
    digest: bytes = b""  # of the file's bytes, by which a note is known again under another name


def notes(db: sqlite3.Connection, having: Literal["checkboxes", "waiting"] | Named | None) -> list[NoteInfo]:
    if isinstance(having, Named):
        named = "note in (select note from names where name in (select value from json_each(?)))"
        return _notes(db, named, json.dumps(having.names))
    return _notes(db, f"has_{having}" if having else "1")


def notes_holding(db: sqlite3.Connection, postings: "Postings", holding: Holding) -> list[NoteInfo]:
    totals = json.loads(meta(db, "totals") or "{}")
    languages = [language for language in LATIN_LANGUAGES if totals.get(language)] or [USUAL]
    groups = ({(form,) for word in group for form in forms(word, languages)} for group in holding.groups)
    found = set.intersection(*(postings.holding(list(group)) for group in groups))
    return _notes(db, "note in (select value from json_each(?))", json.dumps(list(found)))


def _notes(db: sqlite3.Connection, condition: str, *values: str) -> list[NoteInfo]:
    rows = db.execute(
        "select path, title, date, kind, description, aliases, tags, properties, problem from notes"
        f" where {condition} and note not in ({NOT_NOTES}) order by path",
        values,
    )
    return [NoteInfo(path, title, day and datetime.date.fromisoformat(day), *rest) for path, title, day, *rest in rows]


def outlines(db: sqlite3.Connection) -> dict[str, Outline]:
    rows = db.execute(
        "select path, hash, '[' || links || ',' || headings || ',' || blocks || ']'"
        " from files join outlines using (note) where form = 'note'"
    ).fetchall()
    parsed = json.loads(f"[{','.join(row[2] for row in rows)}]")  # one call is far cheaper than one a note
    return {row[0]: Outline._make((*outline, row[1])) for row, outline in zip(rows, parsed, strict=True)}
