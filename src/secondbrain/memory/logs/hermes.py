"""Hermes Agent's history, a SQLite database that we only read."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from secondbrain.memory.logs import plain
from secondbrain.memory.logs.turns import Record, Tally, Turn

BATCH = 200


def read(path: Path, tally: Tally) -> Iterator[Turn]:
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, timeout=10)) as db:
        db.row_factory = sqlite3.Row
        db.text_factory = lambda data: data.decode(errors="replace")
        for (name,) in db.execute("select id from sessions order by started_at").fetchall():
            for facts in db.execute("select * from sessions where id = ?", (name,)).fetchall():
                yield from plain.session(dict(facts), _messages(db, name), tally, "hermes")


def _messages(db: sqlite3.Connection, session: str) -> Iterator[Record]:
    """In batches, so that Hermes is not kept waiting while we ask a model."""
    query = (
        "select * from messages where session_id = ? and id > ?"
        " and (role != 'tool' or instr(content, '\"user_response\"')) order by id limit ?"
    )
    last = -1
    while rows := db.execute(query, (session, last, BATCH)).fetchall():
        yield from map(dict, rows)
        last = rows[-1]["id"]
