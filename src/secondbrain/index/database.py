"""The index's tables, and opening it so that a missing, damaged or outdated file starts afresh."""

import sqlite3
import time
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from secondbrain.language import stemmers

# Raise this whenever the tables, or what is put in them, change.
FORMAT = 10
PATIENCE_SECONDS = 120  # with another process that writes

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
    create table unposted (note integer primary key)
"""


# Stored terms must be what this stemmer and this Unicode would make again.
_VERSION = zlib.crc32(f"{FORMAT} {stemmers.VERSION} {unicodedata.unidata_version}".encode()) >> 1


def connect(path: Path, tables: str = _TABLES, version: int = _VERSION) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    db = sqlite3.connect(path, timeout=PATIENCE_SECONDS, isolation_level=None)
    try:
        db.execute("pragma synchronous = normal")
        db.execute("pragma secure_delete = fast")
        db.execute("pragma wal_autocheckpoint = 8000")  # pages; each checkpoint waits for the disk
        db.execute("pragma journal_size_limit = 4000000")  # bytes, which the log shrinks to afterwards
        if db.execute("pragma user_version").fetchone()[0] != version:
            _create(db, tables, version)
    except BaseException:
        db.close()
        raise
    return db


def is_damage(error: Exception) -> bool:
    """Anything but a busy, full, read-only or unreachable file, which a rebuild would not cure."""
    curable = (
        sqlite3.SQLITE_OK,
        sqlite3.SQLITE_ERROR,
        sqlite3.SQLITE_CORRUPT,
        sqlite3.SQLITE_NOTADB,
        sqlite3.SQLITE_CONSTRAINT,
    )
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_OK) & 0xFF in curable


def discard(path: Path) -> None:
    for suffix in ("", "-wal", "-shm"):
        path.with_name(path.name + suffix).unlink(missing_ok=True)


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("begin immediate")
    with db:
        yield


def _create(db: sqlite3.Connection, tables: str, version: int) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            db.execute("pragma journal_mode = wal")
            break
        except sqlite3.OperationalError as error:  # this does not wait for a process that is doing the same
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    with transaction(db):
        if db.execute("pragma user_version").fetchone()[0] == version:
            return
        old = db.execute("select name from sqlite_master where type = 'table' order by rootpage").fetchall()
        for (name,) in old:
            db.execute(f'drop table if exists "{name}"')
        for statement in tables.split(";"):
            db.execute(statement)
        db.execute(f"pragma user_version = {version}")


def stamps(db: sqlite3.Connection) -> dict[str, int | None]:
    """Of the notes and drawings, as they were when they were read."""
    return dict(db.execute("select path, stamp from files where form != 'document'"))


def fingerprint(stamps: dict[str, int]) -> str:
    """Stored while the index agrees with these stamps, so that a search need not read its own back."""
    return f"{hash(tuple(stamps.values()))} {zlib.crc32('/'.join(stamps).encode())}"


def meta(db: sqlite3.Connection, key: str) -> str | None:
    row = db.execute("select value from meta where key = ?", (key,)).fetchone()
    return row[0] if row else None
