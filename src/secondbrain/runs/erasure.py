"""Find text in the log, and take it out for good. The database overwrites what is deleted from it."""

import sqlite3
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass

from secondbrain.encoding import NotTextError, decode
from secondbrain.runs import blobs
from secondbrain.runs.journal import SCHEMA
from secondbrain.runs.state import State


@dataclass(frozen=True)
class Stored:
    """One version of a file."""

    path: str
    digest: str
    data: bytes
    runs: list[int]


@dataclass(frozen=True)
class Erasing:
    versions: Collection[Stored]  # these go whole
    is_in: Callable[[str], bool]  # whether other text gives them away
    is_in_json: Callable[[str], bool]
    mask: Callable[[str], str]
    summary: str  # for a run that was about them
    exists: Callable[[str], bool]  # whether the vault has a file, whose name must then stay


def notes_with(state: State, is_in: Callable[[str], bool]) -> list[Stored]:
    """The versions of notes with such a line, by their last run."""
    with state.transaction(SCHEMA) as db:
        found = dict(_with(db, is_in))
        runs: dict[tuple[str, str], list[int]] = {}
        for run, path, *digests in db.execute("select run, path, before, after from changes order by run, position"):
            for digest in filter(found.__contains__, digests) if path.lower().endswith(".md") else ():
                runs[path, digest] = [*runs.pop((path, digest), []), run]
    return [Stored(path, digest, found[digest], numbers) for (path, digest), numbers in runs.items()]


def expired_removals(state: State, kind: str) -> dict[str, str]:
    """The paths that such runs took away before they lost their bytes, with the summaries, the oldest first."""
    with state.transaction(SCHEMA) as db:
        query = "select path, summary from changes join runs on id = run where gone = 'expired' and after is null"
        return dict(db.execute(f"{query} and kind = ? order by run", (kind,)).fetchall())


def erase(state: State, erasing: Erasing) -> list[int]:
    """Gives the runs whose other files were masked. The caller holds the write lock, and no run is unfinished.

    Those files are not dropped, since undoing half of a move would delete a note.
    """
    with state.transaction(SCHEMA) as db:
        _drop(db, erasing)
        masked = _mask_files(db, erasing) | _mask_paths(db, erasing)
        for run, summary, details in db.execute("select id, summary, details from runs").fetchall():
            kept = erasing.mask(summary), "{}" if erasing.is_in_json(details) else details
            if kept != (summary, details):
                db.execute("update runs set summary = ?, details = ? where id = ?", (*kept, run))
        blobs.sweep(db)
        return [run for (run,) in db.execute("select id from runs where gone is null order by id") if run in masked]


def _drop(db: sqlite3.Connection, erasing: Erasing) -> None:
    digests = {version.digest for version in erasing.versions}
    rows = db.execute("select run, position, before, after from changes").fetchall()
    doomed = [row for row in rows if row["before"] in digests or row["after"] in digests]
    db.executemany("delete from changes where run = ? and position = ?", [row[:2] for row in doomed])
    changing, deleting = {row["run"] for row in doomed}, {row["run"] for row in doomed if row["after"] is None}
    about, dropped = set[int](), set[int]()
    for run, kind, undoes in db.execute("select id, kind, undoes from runs order by id").fetchall():
        # Undoing the rest of these would only lead other notes' links to an entry that is not there.
        if (run in deleting and kind in ("forget", "move")) or undoes in dropped:
            dropped.add(run)
            db.execute("delete from changes where run = ?", (run,))
        if run in dropped or (run in changing and kind == "entry") or undoes in about:
            about.add(run)
            db.execute("update runs set summary = ? where id = ?", (erasing.summary, run))
        if run in changing or run in about:
            db.execute("update runs set gone = 'purged' where id = ?1 and ?1 not in (select run from changes)", (run,))


def _mask_files(db: sqlite3.Connection, erasing: Erasing) -> set[int]:
    blobs.sweep(db)
    new: dict[str, str] = {}
    for digest, data in _with(db, erasing.is_in):
        file = decode(data)
        text = erasing.mask(file.text)
        try:
            new[digest] = blobs.store(db, file.encode(text))
        except UnicodeEncodeError:  # it has bytes that its own encoding cannot write again
            new[digest] = blobs.store(db, text.encode())
    masked = set()
    for run, position, *sides in db.execute("select run, position, before, after, blank from changes").fetchall():
        if not new.keys().isdisjoint(sides):
            masked.add(run)
            update = "update changes set before = ?, after = ?, blank = ? where run = ? and position = ?"
            db.execute(update, (*(new.get(side, side) for side in sides), run, position))
    return masked


def _mask_paths(db: sqlite3.Connection, erasing: Erasing) -> set[int]:
    masked = set()
    for (path,) in db.execute("select distinct path from changes").fetchall():
        if erasing.is_in(path) and not erasing.exists(path):
            moved = db.execute("update changes set path = ? where path = ? returning run", (erasing.mask(path), path))
            masked |= {run for (run,) in moved.fetchall()}
    return masked


def _with(db: sqlite3.Connection, is_in: Callable[[str], bool]) -> Iterator[tuple[str, bytes]]:
    """The blobs with such a line. A chunk that is not UTF-8 can be read only with the rest of its file."""

    def may_be_in(chunk: bytes) -> bool:
        try:
            return b"\0" in chunk or is_in(chunk.decode().replace("\r", "\n"))
        except UnicodeDecodeError:
            return True

    for digest in blobs.having(db, may_be_in):
        data = blobs.load(db, digest)
        with suppress(NotTextError):
            if is_in(decode(data).text):
                yield digest, data
