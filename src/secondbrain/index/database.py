"""The index's tables, and opening it so that a missing, damaged or outdated file starts afresh."""

import sqlite3
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from secondbrain.language import stemmers

# Raise this whenever the tables, or what is put in them, change.
FORMAT = 8
# A row of `passages` has the id `note << ROW_BITS | n`. Row 0 holds the note's names; its passages follow.
ROW_BITS = 20

# A file's form is note, drawing or document. A document without a stamp has changed or gone since it was read.
NOT_NOTES = "select note from files where form in ('drawing', 'document')"
OUTDATED = "select note from files where form = 'document' and stamp is null"

_TABLES = """
    create table meta (key text primary key, value) without rowid;
    create table files (
        note integer primary key, path text not null unique, stamp integer, hash blob, problem text,
        form text not null, notices text);
    create index files_by_form on files (form);
    create table notes (
        note integer primary key, path text not null, title text not null, date text, kind text not null,
        description text not null, aliases text not null, tags text not null, properties text not null,
        problem text, has_checkboxes integer not null, has_waiting integer not null,
        passages integer not null, length integer not null, languages text not null, successor text, ended text);
    create index notes_by_date on notes (date);
    create index text_notes on notes (kind) where kind = 'attachment';
    create table names (name text not null, note integer not null, primary key (name, note)) without rowid;
    create index names_by_note on names (note);
    create table outlines (note integer primary key, links text not null, headings text not null, blocks text not null);
    create table bodies (note integer primary key, terms text not null, spans text not null, text text not null);
    create table words (word text primary key) without rowid;
    create virtual table passages using fts5 (body, context, content='', tokenize="ascii tokenchars '+#.-_@:'")
"""


# Stored terms must be what this stemmer and this Unicode would make again.
_VERSION = zlib.crc32(f"{FORMAT} {stemmers.VERSION} {unicodedata.unidata_version}".encode()) >> 1


def connect(path: Path, tables: str = _TABLES, version: int = _VERSION) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    db = sqlite3.connect(path, timeout=120, isolation_level=None)
    try:
        db.execute("pragma synchronous = normal")
        db.execute("pragma secure_delete = fast")
        if db.execute("pragma user_version").fetchone()[0] != version:
            _create(db, path, tables, version)
    except BaseException:
        db.close()
        raise
    return db


def discard(path: Path) -> None:
    for suffix in ("", "-wal", "-shm"):
        path.with_name(path.name + suffix).unlink(missing_ok=True)


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("begin immediate")
    with db:
        yield


def _create(db: sqlite3.Connection, path: Path, tables: str, version: int) -> None:
    from filelock import FileLock

    # Turning on WAL fails at once, without waiting, when two processes try it together.
    with FileLock(path.with_suffix(".lock")):
        if db.execute("pragma user_version").fetchone()[0] == version:
            return
        db.execute("pragma journal_mode = wal")
        db.execute("begin immediate")
        old = db.execute("select name from sqlite_master where type = 'table' order by rootpage").fetchall()
        for (name,) in old:
            db.execute(f'drop table if exists "{name}"')
        for statement in tables.split(";"):
            db.execute(statement)
        db.execute(f"pragma user_version = {version}")
        db.execute("commit")


def meta(db: sqlite3.Connection, key: str) -> str | None:
    row = db.execute("select value from meta where key = ?", (key,)).fetchone()
    return row[0] if row else None
