"""Keep tantivy's files in step with the index's tables, from which they can always be made again.

A commit to the tables lists its notes in `unposted`. Whoever next needs the postings takes the database's write lock,
posts those notes, and stores a seal of the files as they then stand. Files that do not fit the seal are never searched,
so a kill, a lost file and a database from another time all come to the same: the postings are written anew.
"""

import os
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from tantivy import Index

from secondbrain.index.database import meta, transaction
from secondbrain.index.postings import SCHEMA, Postings, rows_of

T = TypeVar("T")

ANEW_FROM = 0.25  # of the notes; when so many have changed, their old rows are not worth keeping
THREAD_BYTES = 32_000_000
ATTEMPTS = 3  # on Windows a virus scanner may hold a new file for a moment


class PostingsFolder:
    """Safe to share between threads and processes."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._opened: tuple[str, Postings] | None = None

    def ask(self, db: sqlite3.Connection, question: Callable[[Postings], T]) -> T:
        """The tables and the postings show the same moment, whatever other processes commit meanwhile."""
        try:
            return self._ask(db, question)
        except BaseException as error:
            if not _is_tantivys(error):
                raise
            db.execute("delete from meta where key = 'seal'")
            return self._ask(db, question)

    def _ask(self, db: sqlite3.Connection, question: Callable[[Postings], T]) -> T:
        while True:
            db.execute("begin")
            with db:
                if postings := self._current(db):
                    return question(postings)
            self.catch_up(db)

    def _current(self, db: sqlite3.Connection) -> Postings | None:
        if not (seal := self._seal_if_current(db)):
            return None
        if (opened := self._opened) and opened[0] == seal:
            return opened[1]
        postings = None
        try:
            postings = Postings(str(self._folder / seal.split()[0]))
        except ValueError:
            if self._fits(seal):
                raise
        if not (postings and self._fits(seal)):  # another process has begun to write
            return None
        self._opened = seal, postings
        return postings

    def catch_up(self, db: sqlite3.Connection) -> None:
        if self._seal_if_current(db):
            return
        with transaction(db):
            if self._seal_if_current(db):
                return
            seal, name = meta(db, "seal"), None
            changed, notes = db.execute("select count(*), (select count(*) from files) from unposted").fetchone()
            if seal and changed < ANEW_FROM * notes and self._fits(seal):
                name = seal.split()[0]
            for attempt in range(1, ATTEMPTS + 1):
                try:
                    db.execute("replace into meta values ('seal', ?)", (self._seal(self._write(db, name)),))
                    break
                except BaseException as error:
                    if not _is_tantivys(error):
                        raise
                    if attempt == ATTEMPTS:
                        raise OSError(str(error)) from error
                    name = None
            db.execute("delete from unposted")

    def _write(self, db: sqlite3.Connection, name: str | None) -> str:
        """Adds to the postings of that name, or with None writes all anew. Gives their name."""
        changed = [note for (note,) in db.execute("select note from unposted")] if name else []
        notes = db.execute("select note, terms from bodies" + " where note in unposted" * bool(name))
        if name is None:  # under a new name, since Windows deletes no file that another process has open
            import shutil  # which a search would wait for

            self._opened, name = None, os.urandom(8).hex()
            shutil.rmtree(self._folder, ignore_errors=True)
            (self._folder / name).mkdir(parents=True)
        index = Index(SCHEMA, str(self._folder / name))
        index.config_reader("manual")
        threads = 1 if changed else 2  # each leaves its own files, which a few rows are not worth
        writer = index.writer(threads * THREAD_BYTES, threads)
        for note in changed:
            writer.delete_documents_by_term("note", note)
        for note, stored in notes:
            for row in rows_of(note, stored):
                writer.add_document(row)
        writer.commit()
        writer.wait_merging_threads()
        return name

    def _seal_if_current(self, db: sqlite3.Connection) -> str | None:
        seal = meta(db, "seal")
        return seal if seal and not db.execute("select 1 from unposted").fetchone() and self._fits(seal) else None

    def _fits(self, seal: str) -> bool:
        with suppress(FileNotFoundError, NotADirectoryError):
            return self._seal(seal.split()[0]) == seal
        return False

    def _seal(self, name: str) -> str:
        """Tantivy checks no file as it reads, and one that was cut short under it would end the process."""
        files = ((file.name, file.stat()) for file in (self._folder / name).iterdir() if file.suffix != ".lock")
        stamps = sorted((file, status.st_size, status.st_mtime_ns) for file, status in files)
        return f"{name} {zlib.crc32(str(stamps).encode())}"


def _is_tantivys(error: BaseException) -> bool:
    """It reports every failure as a `ValueError`, or as a panic, whose class cannot be imported."""
    return type(error) is ValueError or type(error).__name__ == "PanicException"
