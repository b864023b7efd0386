"""The index as its users see it. Every question to it first compares it with the disk."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from secondbrain.errors import BrainError
from secondbrain.index import database, documents
from secondbrain.vault.files import Listing, Vault, is_drawing
from secondbrain.vault.links import Resolver

if TYPE_CHECKING:
    from secondbrain.index import catalog
    from secondbrain.index.indexed import Indexed
    from secondbrain.index.meaning import Meaning
    from secondbrain.index.postings import Postings
    from secondbrain.index.postings_folder import PostingsFolder
    from secondbrain.index.query import Query
    from secondbrain.index.ranking import Signals
    from secondbrain.index.reranking import Reader
    from secondbrain.index.search import Results
    from secondbrain.index.similarity import Related
    from secondbrain.index.watcher import Watcher

T = TypeVar("T")

VECTORS_FILE = "vectors.db"
WATCH_SECONDS = 1.0
RETRY_SECONDS = 60.0


class _ThreadState(threading.local):
    db: sqlite3.Connection | None = None
    file: int | None = None  # which file `db` has open: another process may have replaced it
    listing: Listing | None = None  # set while the thread is within `Index.steady`
    compared: tuple[Listing, int] | None = None  # what the index last agreed with, and its version then


class Index:
    """Safe to share between threads and processes.

    `meaning` is told whether vectors are wanted, and whether a download may be waited for.
    `hides` keeps notes out of searches, by their paths, and `found` is told of those that a search finds.
    `start_reader` starts a process that calls `read_documents`.
    """

    def __init__(
        self,
        vault: Vault,
        path: Path,
        daily_format: Callable[[], str],
        today: Callable[[], date],
        progress: Callable[[str, int, int], None],
        notify: Callable[[str], None],
        meaning: Callable[[bool, bool], Meaning | None],
        hides: Callable[[str], bool] | None,
        found: Callable[[list[str]], None],
        start_reader: Callable[[], None],
    ) -> None:
        self._documents = documents.Documents(vault, path.parent, start_reader, progress, notify, hides)
        self._vault = vault
        self._path = path
        self._daily_format = daily_format
        self._today = today
        self._progress = progress
        self._notify = notify
        self._meaning = meaning
        self._hides = hides
        self._found = found
        self._thread = _ThreadState()
        self._watcher: Watcher | None = None
        self._vectors_may_lag = True

    @cached_property
    def signals(self) -> Signals:
        from secondbrain.index.ranking import Signals

        return Signals()

    @cached_property
    def _postings(self) -> PostingsFolder:
        from secondbrain.index.postings_folder import PostingsFolder

        return PostingsFolder(self._path.with_name("postings"))

    def refresh(self) -> Indexed:
        from secondbrain.index.indexed import of_notes

        return self._read(of_notes)

    def read_documents(self, stop: threading.Event | None = None) -> Indexed:
        """Read those that wait, and report on all that the vault holds. With `stop`, no other reader is waited for."""
        from secondbrain.index.indexed import of_all

        tried: set[str] = set()  # one that never stops changing must not keep this going

        def is_stopped() -> bool:
            return bool(stop and stop.is_set())

        def read_some(db: sqlite3.Connection, _: Listing) -> bool:
            self._thread.compared = None  # one's own commits leave the version as it is
            # Another file in its place means that the index is being rebuilt.
            return self._documents.read_waiting(db, tried, lambda: is_stopped() or self._thread.file != self._file())

        if indexed := self._read(lambda db, listing: None if self._documents.waiting else of_all(db, listing)):
            return indexed
        with self._documents.turn(wait=stop is None) as is_ours:
            while is_ours and self._read(read_some, one_view=False) and not is_stopped():
                pass
        return self._read(of_all)

    def open_document(self, path: str) -> str:
        """Read it now if it waits. Gives the path that its text is under: its own, or that of its text note."""

        def run(db: sqlite3.Connection, listing: Listing) -> str:
            self._vectors_may_lag |= path in self._documents.waiting
            return self._documents.open(db, listing, path)

        return self._read(run, one_view=False)

    def text_notes(self) -> dict[str, str]:
        return self._read(documents.text_notes)

    def stored_text(self, path: str) -> str | None:
        """As it was last read. The disk is not looked at, so the gate may ask this in the middle of a search."""
        query = "select text from files join bodies using (note) where path = ?"
        with suppress(sqlite3.Error):
            return next((text for (text,) in (self._thread.db or self._connection()).execute(query, (path,))), None)
        return None

    def rebuild(self) -> Indexed:
        self._discard()
        return self.refresh()

    def post(self) -> None:
        """Bring the postings up to date now, so that the next search need not."""
        self._read(lambda db, _: self._postings.catch_up(db), one_view=False)

    def embed(self, stop: threading.Event | None = None) -> None:
        """Make the vectors that are missing, if they are on."""
        if meaning := self._meaning(True, stop is None):
            progress = partial(self._progress, "Embedding")
            self._read(lambda db, _: meaning.build(db, progress, stop), one_view=False)

    def search(self, query: Query, limit: int, reader: Reader | None = None) -> Results:
        """A `reader` reranks the hits, if the search is by meaning and is worded as a question."""
        with self.steady():
            if query.with_documents and self._documents.waiting:
                catch_up = partial(self._documents.catch_up, has_reader=self.is_watching)
                if self._read(catch_up, one_view=False):
                    self._vectors_may_lag = True
            return self._search(query, limit, reader)

    def _search(self, query: Query, limit: int, reader: Reader | None) -> Results:
        from secondbrain.index.search import Results, Search

        meaning = self._meaning_so_far(query.by_meaning)

        def run(db: sqlite3.Connection, postings: Postings) -> Results:
            probe = meaning.probe(query.text) if meaning else None
            search = Search(db, postings, query, self._today(), self.signals, probe, self._hides)
            hits = search.hits(limit, reader)
            self._found([hit.path for hit in hits])
            return Results(query.text, hits, search.corrections, search.terms, meaning is not None)

        return self._look_up(run)

    def similar(self, text: str, limit: int = 10, exclude: Collection[str] = ()) -> list[Related]:
        """Notes that share telling words with `text`, the closest first."""
        from secondbrain.index.similarity import similar

        return self._look_up(lambda db, postings: similar(db, postings, text, exclude))[:limit]

    def related(self, path: str, limit: int = 10) -> list[Related]:
        """Notes like this one, by their meaning too where there are vectors."""
        from secondbrain.index.similarity import related

        meaning = self._meaning_so_far(self.is_watching)

        def run(db: sqlite3.Connection, postings: Postings) -> list[Related]:
            return related(db, postings, path, meaning.vectors.probe_like(db, path) if meaning else None)

        return self._look_up(run)[:limit]

    def completed(self, typed: str) -> str:
        """With its last word finished, if that only begins a word of the vault."""
        from secondbrain.index.completion import completed

        return self._look_up(partial(completed, typed=typed))

    def notes(self, having: catalog.Having | None = None) -> list[catalog.NoteInfo]:
        from secondbrain.index import catalog

        if isinstance(having, catalog.Holding):
            return self._look_up(partial(catalog.notes_holding, holding=having))
        return self._read(lambda db, _: catalog.notes(db, having))

    def outlines(self) -> dict[str, catalog.Outline]:
        """Each note's links, and the headings and blocks that can be linked to."""
        from secondbrain.index import catalog

        return self._read(lambda db, _: catalog.outlines(db))

    def listing(self) -> Listing:
        return self._read(lambda _, listing: listing)

    def resolver(self) -> Resolver:
        listing = self.listing()
        return Resolver([*listing.notes, *listing.attachments])

    @contextmanager
    def steady(self) -> Iterator[None]:
        """Compare with the disk once for all the questions of one operation."""
        outer = self._thread.listing
        self._thread.listing = self.listing()
        try:
            yield
        finally:
            self._thread.listing = outer

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Meanwhile, index and embed changes as they happen, so that no question has to look for them."""
        from secondbrain.index.watcher import Watcher

        try:
            watcher = self._watcher = Watcher(self._vault)
        except (OSError, RuntimeError):  # no vault yet, or too many folders: each question scans, as it would anyway
            watcher = None
        if watcher is None:
            yield
            return
        stop = threading.Event()
        thread = threading.Thread(target=self._keep_up, args=(watcher, stop), name="index", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join(WATCH_SECONDS)  # work that is cut short is taken up again from its last commit
            self._watcher = None
            watcher.close()

    def _keep_up(self, watcher: Watcher, stop: threading.Event) -> None:
        seen, embedded_by, pause = None, None, WATCH_SECONDS
        while not stop.wait(pause):
            try:
                listing, meaning = watcher.listing(idle=True), self._meaning(True, False)
                # The model may have arrived meanwhile, or another reader have left documents unread.
                if listing is not seen or meaning is not embedded_by or self._documents.waiting:
                    self.post()
                    self.embed(stop)
                    if self._documents.waiting:
                        self.read_documents(stop)
                        self.post()
                        self.embed(stop)
                    seen, embedded_by = listing, meaning
                pause = WATCH_SECONDS
            except BrainError as error:
                if pause != RETRY_SECONDS:
                    self._notify(str(error))
                pause = RETRY_SECONDS

    @property
    def is_watching(self) -> bool:
        return self._watcher is not None

    @property
    def has_vectors(self) -> bool:
        return self._path.with_name(VECTORS_FILE).exists()

    def _meaning_so_far(self, is_wanted: bool) -> Meaning | None:
        def catch_up(db: sqlite3.Connection, _: Listing) -> None:
            if meaning and self._vectors_may_lag:
                self._vectors_may_lag = False
                meaning.catch_up(db)

        if (meaning := self._meaning(is_wanted, False)) and not self._watcher:
            self._read(catch_up, one_view=False)
        return meaning

    def _look_up(self, question: Callable[[sqlite3.Connection, Postings], T]) -> T:
        return self._read(lambda db, _: self._postings.ask(db, partial(question, db)), one_view=False)

    def _read(self, question: Callable[[sqlite3.Connection, Listing], T], one_view: bool = True) -> T:
        try:
            try:
                return self._answer(question, self._thread.listing, one_view)
            except (sqlite3.DatabaseError, ValueError) as error:
                if not database.is_damage(error):
                    raise
                self._notify("The search index was damaged, and is being rebuilt.")
                self._discard()
                return self._answer(question, None, one_view)
        except (sqlite3.Error, OSError) as error:
            raise BrainError(f"Cannot use the search index {self._path}: {error}") from error

    def _answer(
        self, question: Callable[[sqlite3.Connection, Listing], T], listing: Listing | None, one_view: bool
    ) -> T:
        db = self._thread.db
        if listing is None or db is None:
            db, watcher = self._connection(), self._watcher
            listing = watcher.listing() if watcher else self._vault.scan()
            version, last = db.execute("pragma data_version").fetchone()[0], self._thread.compared
            if last is None or last[0] is not listing or last[1] != version:
                progress = partial(self._progress, "Indexing")
                drawings = {path: stamp for path, stamp in listing.documents.items() if is_drawing(path)}
                stamps = listing.notes | drawings if drawings else listing.notes
                self._vectors_may_lag |= _update(db, self._vault, stamps, self._daily_format(), progress)
                self._documents.compare(db, listing)
                self._thread.compared = (listing, version) if watcher else None
        if one_view:  # whatever other processes commit meanwhile
            db.execute("begin")
        with db:
            return question(db, listing)

    def _connection(self) -> sqlite3.Connection:
        thread = self._thread
        if thread.db is None or thread.file != self._file():
            self.close()
            thread.db = database.connect(self._path)
            thread.file = self._file()
        return thread.db

    def _file(self) -> int | None:
        with suppress(FileNotFoundError):
            return self._path.stat().st_ino
        return None

    def close(self) -> None:
        """This thread's connection. The next question opens another."""
        if self._thread.db:
            self._thread.db.close()
        self._thread.db = self._thread.compared = None
        self.__dict__.pop("_postings", None)  # on Windows, files that are open cannot be deleted

    def _discard(self) -> None:
        self.close()
        database.discard(self._path)
        database.discard(self._path.with_name(VECTORS_FILE))


def _update(
    db: sqlite3.Connection,
    vault: Vault,
    stamps: dict[str, int],
    daily_format: str,
    progress: Callable[[int, int], None],
) -> bool:
    """Says whether anything differed."""
    if database.meta(db, "daily_format") != daily_format:
        with database.transaction(db):  # dates come from names, so every note is read again
            db.execute("update files set stamp = null, hash = null where form = 'note'")
            db.execute("replace into meta values ('daily_format', ?)", (daily_format,))
            db.execute("delete from meta where key = 'fingerprint'")
    if database.meta(db, "fingerprint") == database.fingerprint(stamps):
        return False
    known = database.stamps(db)
    if known == stamps and database.meta(db, "totals"):
        return False

    from secondbrain.index import batch  # with the reader of notes, which most searches do not need

    batch.update(db, str(vault.root), stamps, known, daily_format, progress)
    return True
