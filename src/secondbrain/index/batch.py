"""Write changed files into the index's tables, a batch to a transaction."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import Any

from secondbrain.index import database, records
from secondbrain.index.cores import on_all_cores
from secondbrain.index.database import meta, transaction
from secondbrain.index.records import File, Record
from secondbrain.index.terms import Analyser
from secondbrain.vault.note import Note

NOTES_PER_COMMIT = 200  # an interrupted first index resumes from the last commit
FEWEST_PER_COMMIT = 20  # a small vault is cut up too, so that its reading can be shared


def update(
    db: sqlite3.Connection,
    root: str,
    stamps: dict[str, int],
    known: dict[str, int | None],
    daily_format: str,
    progress: Callable[[int, int], None],
) -> None:
    """Bring the index from the stamps that are `known` to those on the disk."""
    changed = sorted((path, stamp) for path, stamp in stamps.items() if known.get(path) != stamp)
    gone = list(known.keys() - stamps.keys())
    query = "select path, hash from files where path in (select value from json_each(?)) and hash is not null"
    digests = dict(db.execute(query, (json.dumps([path for path, _ in changed]),)))
    analyser = Analyser()

    def read(some: list[tuple[str, int]]) -> tuple[list[Any], list[str]]:
        found = []
        for path, stamp in some:
            file, text = records.read(root, path, stamp)
            is_new = text is not None and file.digest != digests.get(path)
            record = tuple(records.record(Note(path, text or "", daily_format), analyser)) if is_new else None
            found.append((tuple(file), text, record))
        return found, analyser.new_words()

    size = min(max(len(changed) // 16, FEWEST_PER_COMMIT), NOTES_PER_COMMIT)
    shares, done = [changed[first : first + size] for first in range(0, len(changed) or 1, size)], 0
    with closing(on_all_cores(read, shares)) as results:
        for found, new_words in results:
            with transaction(db):
                batch = Batch(db, daily_format)
                while gone:
                    batch.forget(gone.pop())
                for file, text, record in found:
                    batch.keep(File._make(file), text, record and Record._make(record))
                    progress(done := done + 1, len(changed))
                batch.finish(new_words)
                if done == len(changed) and database.stamps(db) == stamps:  # not while a note is unsettled
                    db.execute("replace into meta values ('fingerprint', ?)", (database.fingerprint(stamps),))


class Batch:
    def __init__(self, db: sqlite3.Connection, daily_format: str = "") -> None:
        self._db = db
        self._daily_format = daily_format
        self._analyser = Analyser()
        self._has_restamped = False
        self._added: list[tuple[int, Record]] = []
        self._totals = Counter[str](json.loads(meta(db, "totals") or "{}"))

    def forget(self, path: str) -> None:
        query = "delete from files where path = ? returning note, form"
        for note, form in self._db.execute(query, (path,)).fetchall():
            self._has_restamped |= form != "document"
            self._remove(note)

    def keep(self, file: File, text: str | None, record: Record | None = None) -> None:
        """`record` is that of `text`, if it has been worked out already."""
        old = self._db.execute("select note, hash from files where path = ?", (file.path,)).fetchone()
        note = self._db.execute("replace into files values (?, ?, ?, ?, ?, ?, ?)", (old and old[0], *file)).lastrowid
        assert note is not None
        self._has_restamped |= file.form != "document"
        if old and file.digest and old[1] == file.digest:
            return
        if old:
            self._remove(note)
        if text is not None:
            record = record or records.record(Note(file.path, text, self._daily_format), self._analyser)
            self._added.append((note, record))
            self._totals.update(record.totals)

    def finish(self, new_words: Iterable[str] = ()) -> None:
        added, write = sorted(self._added), self._db.executemany
        write(f"insert into notes values (?{', ?' * 16})", [(note, *each.note) for note, each in added])
        write("insert into names values (?, ?)", [(name, note) for note, each in added for name in each.names])
        write("insert into outlines values (?, ?, ?, ?)", [(note, *each.outline) for note, each in added])
        write("insert into bodies values (?, ?, ?, ?)", [(note, *each.body) for note, each in added])
        spellings = json.dumps(sorted([*new_words, *self._analyser.new_words()]), ensure_ascii=False)
        self._db.execute("insert or ignore into words select value from json_each(?)", (spellings,))
        self._db.execute("replace into meta values ('totals', ?)", (json.dumps(self._totals),))
        if self._has_restamped:
            self._db.execute("delete from meta where key = 'fingerprint'")
        write("insert or ignore into unposted values (?)", [(note,) for note, _ in added])

    def _remove(self, note: int) -> None:
        if old := self._db.execute("select passages, length, languages from notes where note = ?", (note,)).fetchone():
            self._totals.subtract(records.totals(*old))
            self._db.execute("insert or ignore into unposted values (?)", (note,))
            for table in ("notes", "names", "outlines", "bodies"):
                self._db.execute(f"delete from {table} where note = ?", (note,))
