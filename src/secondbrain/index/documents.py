"""The vault's documents. They are slow to read, so each is read once, and no search waits for more than a few."""

import hashlib
import json
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from secondbrain.errors import BrainError, UsageError
from secondbrain.index import database
from secondbrain.vault.files import Listing, Skipped, Vault, is_drawing
from secondbrain.vault.links import Resolver

if TYPE_CHECKING:
    from secondbrain.formats.worker import Reader

MAX_BYTES = 100 * 1024 * 1024
AT_ONCE, BYTES_AT_ONCE, SECONDS_AT_ONCE = 20, 4 * 1024 * 1024, 5.0  # what a search reads before it answers
NOTHING_READ = "---\ntype: document\n---\n"  # it can still be found by its name


class Read(NamedTuple):
    digest: bytes | None
    text: str = NOTHING_READ
    problem: str | None = None  # why none of it was read
    notices: str | None = None  # what of it was not


def text_notes(db: sqlite3.Connection, listing: Listing) -> dict[str, str]:
    """For each document that was sent to us, the note that holds its text, wherever either has been moved since."""
    rows = db.execute("select path, links from notes join outlines using (note) where kind = 'attachment'").fetchall()
    resolver = Resolver(listing.documents if rows else ())
    shown = ((resolver.resolve(link[1], path), path) for path, links in rows for link in json.loads(links))
    return {document: path for document, path in shown if document in listing.documents}


def _compare(db: sqlite3.Connection, listing: Listing) -> dict[str, int]:
    """Gives the documents that wait to be read, with their stamps. What has changed or gone is no longer found."""
    known = dict(db.execute("select path, stamp from files where form = 'document'"))
    if not (known or listing.documents):
        return {}
    sent = text_notes(db, listing)
    wanted = {path: stamp for path, stamp in listing.documents.items() if path not in sent and not is_drawing(path)}
    waiting = {path: stamp for path, stamp in wanted.items() if known.get(path) != stamp}
    if outdated := [(path,) for path, stamp in known.items() if stamp is not None and wanted.get(path) != stamp]:
        with database.transaction(db):
            db.executemany("update files set stamp = null where path = ?", outdated)
    # Until all are read, one that has gone may turn out to have been moved.
    if not waiting and (gone := known.keys() - wanted.keys()):
        from secondbrain.index.batch import Batch

        with database.transaction(db):
            batch = Batch(db)
            for path in gone:
                batch.forget(path)
            batch.finish()
    return waiting


def troubles(db: sqlite3.Connection) -> tuple[list[Skipped], list[Skipped]]:
    """The documents that could not be read, and those of which a part was not."""
    query = (
        "select path, {0} from files where form = 'document' and stamp is not null and {0} is not null order by path"
    )
    unread, partly = ([Skipped(*row) for row in db.execute(query.format(column))] for column in ("problem", "notices"))
    return unread, partly


class _ThreadState(threading.local):
    def __init__(self) -> None:
        self.waiting: dict[str, int] = {}


class Documents:
    """`start_reader` starts a process that reads all that wait, and outlives this one."""

    def __init__(
        self,
        vault: Vault,
        folder: Path,
        start_reader: Callable[[], None],
        progress: Callable[[str, int, int], None],
        notify: Callable[[str], None],
        hides: Callable[[str], bool] | None,
    ) -> None:
        self._vault = vault
        self._lock_file = folder / "documents.reading"
        self._start_reader = start_reader
        self._progress = progress
        self._notify = notify
        self._hides = hides
        self._thread = _ThreadState()
        self._handed_over: dict[str, int] = {}
        self._told_waiting = 0

    @property
    def waiting(self) -> dict[str, int]:
        """Those that were not read at this thread's last comparison, with their stamps."""
        return self._thread.waiting

    def compare(self, db: sqlite3.Connection, listing: Listing) -> None:
        self._thread.waiting = _compare(db, listing)

    def read_waiting(self, db: sqlite3.Connection, tried: set[str], is_over: Callable[[], bool]) -> bool:
        """Those that have not been `tried`, which gains them. Says whether there were any."""
        due = {path: stamp for path, stamp in self.waiting.items() if path not in tried}
        for done, path in enumerate(self._read_each(db, due) if due else (), 1):
            self._progress("Reading documents", done, len(due))
            tried.add(path)
            if is_over():
                break
        return bool(due)

    def open(self, db: sqlite3.Connection, listing: Listing, path: str) -> str:
        """Read it now if it waits. Gives the path that its text is under: its own, or that of its text note."""
        if path in self.waiting:
            list(self._read_each(db, {path: self.waiting[path]}))
            self.compare(db, listing)
        for (problem,) in db.execute("select problem from files where path = ? and problem is not null", (path,)):
            raise UsageError(f"Cannot read {path}: {problem}.")
        return text_notes(db, listing).get(path, path)

    def catch_up(self, db: sqlite3.Connection, listing: Listing, has_reader: bool) -> bool:
        """Before a search, whose user is told what it cannot see. Says whether any were read."""
        if done := self._read_a_few(db, self.waiting, has_reader):
            self.compare(db, listing)
            for unread in troubles(db)[0]:
                if unread.path in done and not (self._hides and self._hides(unread.path)):
                    self._notify(f"{unread.path} is found by its name only: {unread.reason}.")
        if (waiting := len(self.waiting)) and waiting != self._told_waiting:
            self._notify(f"Documents that are still being read, and were not searched: {waiting:,}.")
        self._told_waiting = waiting
        return bool(done)

    def _read_a_few(self, db: sqlite3.Connection, waiting: dict[str, int], has_reader: bool) -> list[str]:
        """A few small ones are read at once, and named. More are left to a reader in the background."""
        if waiting.items() <= self._handed_over.items():
            return []
        done: list[str] = []
        with self.turn(wait=False) as is_ours:
            if is_ours and len(waiting) <= AT_ONCE and sum(map(self._size, waiting)) <= BYTES_AT_ONCE:
                done = list(self._read_each(db, waiting, time.monotonic() + SECONDS_AT_ONCE))
        if is_ours and len(done) < len(waiting):
            self._handed_over = waiting
            if not has_reader:
                self._start_reader()
        return done

    def _read_each(
        self, db: sqlite3.Connection, stamps: dict[str, int], deadline: float | None = None
    ) -> Iterator[str]:
        """The smallest first. Each is committed, and then named."""
        from secondbrain.formats.worker import Reader
        from secondbrain.index.batch import Batch
        from secondbrain.index.records import File

        with Reader() as reader:
            for path in sorted(stamps, key=self._size):
                try:
                    read = self._read(db, reader, path, deadline)
                except FileNotFoundError:  # nothing is stored, since it may come back with the same stamp
                    self._vault.check_mounted()
                    yield path
                    continue
                if read is None:
                    return
                with database.transaction(db):
                    batch = Batch(db)
                    batch.keep(File(path, stamps[path], read.digest, read.problem, "document", read.notices), read.text)
                    batch.finish()
                yield path

    def _read(self, db: sqlite3.Connection, reader: "Reader", path: str, deadline: float | None) -> Read | None:
        """None if the deadline came first."""
        from secondbrain.encoding import NotTextError
        from secondbrain.formats.worker import TooSlowError
        from secondbrain.vault import frontmatter

        if self._size(path) > MAX_BYTES:
            return Read(None, problem=f"it is larger than {MAX_BYTES >> 20} MB")
        try:
            data = self._vault.read_bytes(path)
        except BrainError as error:
            return Read(None, problem=str(error).removeprefix(f"Cannot read {path}: "))
        if data is None:
            raise FileNotFoundError(path)
        digest = hashlib.sha1(path.rpartition(".")[2].lower().encode() + data, usedforsecurity=False).digest()
        twin = db.execute(
            "select text, problem, notices from files join bodies using (note) where form = 'document' and hash = ?",
            (digest,),
        ).fetchone()
        if twin:  # it was moved, copied or only touched
            return Read(digest, *twin)
        try:
            text = reader.read(data, path, deadline and max(deadline - time.monotonic(), 0.01))
        except NotTextError as error:
            return None if deadline and isinstance(error, TooSlowError) else Read(digest, problem=str(error))
        # What a PDF says of itself is often a template's name, and the day of a download.
        is_trusted = text.kind in ("mail", "html")
        properties = {
            "title" if is_trusted else "description": text.title[:300] or None,
            "date": str(text.date) if text.date and is_trusted else None,
        }
        note = frontmatter.update(NOTHING_READ, {key: value for key, value in properties.items() if value})
        return Read(digest, note + text.markdown, None, " ".join(text.notices) or None)

    def _size(self, path: str) -> int:
        with suppress(OSError):
            return (self._vault.root / path).stat().st_size
        return 0

    @contextmanager
    def turn(self, wait: bool) -> Iterator[bool]:
        """Whether this is now the vault's one reader."""
        from filelock import FileLock, Timeout

        lock = FileLock(self._lock_file, timeout=-1 if wait else 0)
        with suppress(Timeout):
            lock.acquire()
        try:
            yield lock.is_locked
        finally:
            lock.release()
