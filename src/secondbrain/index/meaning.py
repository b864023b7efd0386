"""When vectors are made and used. A search takes those that exist, and waits for no more than a few."""

import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress

from filelock import FileLock, Timeout

from secondbrain.errors import BrainError
from secondbrain.index.encoders.built_in import BuiltInEncoder
from secondbrain.index.vectors import Probe, Stale, Vectors
from secondbrain.language import words

WORTH_A_NOTICE = 50  # notes that wait; fewer are done in a moment
AT_ONCE = 8000  # characters, which take the built-in model about a second


class Meaning:
    """`start_builder` starts a process that calls `build`, and outlives this one."""

    def __init__(self, vectors: Vectors, start_builder: Callable[[], None], notify: Callable[[str], None]) -> None:
        self.vectors = vectors
        self._start_builder = start_builder
        self._notify = notify
        self._failure = vectors.path.with_suffix(".error")  # how a builder in the background reports
        self._lock_file = vectors.path.with_suffix(".building")

    def probe(self, text: str) -> Probe | None:
        if not text.strip() or (self.vectors.encoder.english_only and not words.is_english(text)):
            return None
        try:
            return self.vectors.probe(text)
        except BrainError as error:
            self._notify(f"Searching by words only. {error}")
            return None

    def build(
        self, index: sqlite3.Connection, progress: Callable[[int, int], None], stop: threading.Event | None = None
    ) -> None:
        """Returns when every note has its vectors. With `stop`, also when that is set or another builder is at work."""
        with suppress(Timeout), FileLock(self._lock_file, timeout=0 if stop else -1):
            stale = self.vectors.stale(index)
            try:
                for done in self.vectors.build(index, stale):
                    progress(done, len(stale))
                    if stop and stop.is_set():
                        break
            except BrainError as error:
                self._failure.write_text(str(error), encoding="utf-8")
                raise
            self._failure.unlink(missing_ok=True)
        if self.vectors.encoder.english_only and _is_often_foreign(index) and not stop:
            self._notify(f"{self.vectors.encoder.name} reads only English. docs/ask.md names models that read more.")

    def catch_up(self, index: sqlite3.Connection) -> None:
        """A few notes, such as today's, are done at once. More are left to another process."""
        stale = self.vectors.stale(index)
        if not (waiting := len(stale)):
            return
        if isinstance(self.vectors.encoder, BuiltInEncoder) and _is_little(index, stale):
            with suppress(BrainError):  # the search will say so
                self.build(index, lambda *_: None, threading.Event())
            return
        with suppress(FileNotFoundError):
            self._notify(f"Vectors could not be made last time. {self._failure.read_text(encoding='utf-8')}")
        if waiting >= WORTH_A_NOTICE:
            self._notify(f"{waiting:,} notes are found by their words only, until their vectors are made.")
        with suppress(Timeout):
            with FileLock(self._lock_file, timeout=0):
                pass
            self._start_builder()


def _is_little(index: sqlite3.Connection, stale: Stale) -> bool:
    sizes = (index.execute("select length(text) from bodies where note = ?", (note,)).fetchone() for note, _ in stale)
    return len(stale) < WORTH_A_NOTICE and sum(size for (size,) in sizes) <= AT_ONCE


def _is_often_foreign(index: sqlite3.Connection) -> bool:
    openings = index.execute("select substr(text, 1, 500) from bodies order by note desc limit 200").fetchall()
    return 4 * sum(not words.is_english(text) for (text,) in openings) > len(openings)
