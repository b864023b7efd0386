"""Notes that a later one has replaced, as their `superseded_by` and `superseded_on` properties say."""

import sqlite3
from datetime import date

from secondbrain.language import words
from secondbrain.vault.links import Resolver


def current(db: sqlite3.Connection, note: int, as_of: date | None) -> int:
    """The note at the end of the chain of replacements, as things stood on a day."""
    seen = [note]
    while (successor := _successor(db, seen[-1], as_of)) is not None:
        if successor in seen:
            return note
        seen.append(successor)
    return seen[-1]


def _successor(db: sqlite3.Connection, note: int, as_of: date | None) -> int | None:
    path, target, day = db.execute("select path, successor, ended from notes where note = ?", (note,)).fetchone()
    if target is None:
        return None
    name = words.bare(target.rpartition("/")[2].removesuffix(".md"))
    rows = db.execute("select path, note, date from names join notes using (note) where name = ?", (name,))
    named = {row[0]: row[1:] for row in rows}
    found = Resolver(list(named)).resolve(target, path)
    if found is None or (as_of and (day or named[found][1] or "") > str(as_of)):
        return None
    return int(named[found][0])
