"""An entry's traces in the other features' tables.

They are reached by name, since most of those features lie above this one, and a table may be of an older version.
One that is not listed here is still searched, and is named if it holds a trace.
"""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from secondbrain.memory.purge.traces import Traces
from secondbrain.runs.state import Schema, State

# Rows that go if they hold a trace: the table, its column, and which rows. The last two are the bot's.
_DROPPED = (
    ("turns", "turn", "true"),
    ("questions", "doubt", "true"),
    ("lessons", "words", "true"),
    ("lessons", "task", "true"),
    ("kept", "body", "true"),
    ("jobs", "body", "lane in ('send', 'signal')"),  # a message from the user is a capture, and is never dropped
)
_MASKED = (
    ("deliveries", "markdown"),
    ("deliveries", "error"),
    ("jobs", "error"),
    ("dream_logs", "error"),
    ("dream_files", "problem"),
)
_BY_PATH = (
    ("accesses", "path"),
    ("resurfaced", "path"),
    ("rewritten", "path"),
    ("seen_notes", "path"),
    ("seen_moves", "old"),
    ("seen_moves", "new"),
)
_LOG = ("runs", "changes", "blobs", "chunks", "subjects")  # `runs.erasure` has been through these
_OUR_WORDS = frozenset("kind type action language status via reason author at date day due time".split())  # JSON keys


@dataclass
class Erased:
    turns: int = 0  # of chats
    sent_to: set[str] = field(default_factory=set)  # services and files that were, or may have been, sent its words


def is_in_json(traces: Traces, text: str) -> bool:
    """By its values, since escapes would hide a word and keys are ours."""

    def texts(value: object) -> Iterator[str]:
        if isinstance(value, dict):
            value = [inner for key, inner in value.items() if key not in _OUR_WORDS]
        if isinstance(value, list):
            yield from (text for inner in value for text in texts(inner))
        elif isinstance(value, str):
            yield value

    try:
        return any(map(traces.is_in, texts(json.loads(text) if text.startswith(("{", "[")) else text)))
    except ValueError:
        return traces.is_in(text)


def renames(state: State, places: Mapping[bytes, str], living: Collection[str]) -> dict[str, str]:
    """Where health has seen notes go, or would at its next look. `places` are paths by their content's digest."""
    with _opened(state) as db:
        moves = {row["old"]: row["new"] for row in _rows(db, "seen_moves", "new")}
        seen = db.execute("select path, digest from seen_notes").fetchall() if _has(db, "seen_notes", "path") else []
    moves |= {path: places[digest] for path, digest in seen if digest in places}
    fates = {}
    for old in moves:
        path, passed = old, set()
        while path in moves and path not in living and path not in passed:
            passed.add(path)
            path = moves[path]
        fates[old] = path
    return fates


def digest(data: bytes) -> bytes:
    """As health has it."""
    return hashlib.sha1(data, usedforsecurity=False).digest()


def erase(state: State, traces: Traces, paths: Collection[str], may_be_its: Callable[[str], bool]) -> Erased:
    """`may_be_its` tells the paths that go besides `paths`, the entry's own."""
    erased = Erased()
    with _opened(state) as db:
        for table, column, which in _DROPPED:
            for row in _rows(db, table, column, which):
                if is_in_json(traces, row[column]):
                    db.execute(f"delete from {table} where rowid = ?", (row["row"],))
                    erased.turns += table == "turns"
                    if table == "kept" or (table == "turns" and row["conversation"].startswith("telegram:")):
                        erased.sent_to.add("Telegram")
        for table, column in _MASKED:
            for row in _rows(db, table, column):
                if traces.is_in(row[column]):
                    db.execute(f"update {table} set {column} = ? where rowid = ?", (traces.mask(row[column]), row[0]))
        for row in _rows(db, "deliveries", "buttons"):
            if is_in_json(traces, row["buttons"]):
                db.execute("update deliveries set buttons = '[]' where rowid = ?", (row["row"],))
        # A report's text is not kept once it is sent. These are the signs that one brought the entry back or cited it.
        if any(row["path"] in paths for table in ("resurfaced", "accesses") for row in _rows(db, table, "path")):
            sent = _rows(db, "deliveries", "destination", "(status = 'sent' or steps_done)")
            for kind, _, target in (row["destination"].partition(":") for row in sent):
                if kind != "note":  # the notes are searched
                    erased.sent_to.add(target if kind == "file" else kind.title())  # Slack's address is a secret
        for table, column in _BY_PATH:
            known = db.execute(f"select distinct {column} from {table}").fetchall() if _has(db, table, column) else []
            for (path,) in known:
                if path and (path in paths or may_be_its(path)):
                    db.execute(f"delete from {table} where {column} = ?", (path,))
    return erased


def holding(state: State, traces: Traces) -> list[str]:
    """The tables that still hold a trace. A value of one plain word is a name or a status of ours."""
    with _opened(state) as db:
        names = [name for (name,) in db.execute("select name from sqlite_master where type = 'table' order by name")]
        return [
            name
            for name in names
            if name not in (*_LOG, *dict(_BY_PATH))
            and any(
                isinstance(value, str) and not value.isidentifier() and is_in_json(traces, value)
                for row in db.execute(f'select * from "{name}"').fetchall()
                for value in row
            )
        ]


def _opened(state: State) -> AbstractContextManager[sqlite3.Connection]:
    return state.transaction(Schema("none", []))


def _has(db: sqlite3.Connection, table: str, column: str) -> bool:
    return db.execute("select 1 from pragma_table_info(?) where name = ?", (table, column)).fetchone() is not None


def _rows(db: sqlite3.Connection, table: str, column: str, which: str = "true") -> list[sqlite3.Row]:
    query = f'select rowid as "row", * from {table} where {column} not null and {which}'
    return db.execute(query).fetchall() if _has(db, table, column) else []
