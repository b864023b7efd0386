"""Read changed notes into the index's tables, within one transaction."""

import hashlib
import json
import os
import sqlite3
import time
from collections.abc import Sized

from secondbrain.encoding import NotTextError, clean, decode
from secondbrain.formats.places import is_place
from secondbrain.index import passages
from secondbrain.index.database import ROW_BITS, meta
from secondbrain.index.terms import PROPERTIES, QUESTION, Analyser
from secondbrain.language import words
from secondbrain.vault import checkboxes, drawings
from secondbrain.vault.escapes import text_of
from secondbrain.vault.files import MAX_NOTE_BYTES, TOO_LARGE, Vault, is_note
from secondbrain.vault.note import Note, read_date

# A second save within one tick of the file system's clock keeps the stamp, so a note this fresh is looked at again.
UNSETTLED_SECONDS = 2
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def _json(value: Sized) -> str:
    """Most notes have no tags, aliases or properties, and the encoder is slow to start."""
    return _encode(value) if value else "{}" if isinstance(value, dict) else "[]"


class Batch:
    def __init__(self, db: sqlite3.Connection, vault: Vault, daily_format: str) -> None:
        self._db = db
        self._root = str(vault.root)
        self._daily_format = daily_format
        self._words: set[str] = set()
        self._rows: list[tuple[int, str, str]] = []
        # Running sums of notes, passages, terms and notes in each language, which ranking needs.
        self._totals: dict[str, int] = json.loads(meta(db, "totals") or "{}")

    def forget(self, path: str) -> None:
        for (note,) in self._db.execute("delete from files where path = ? returning note", (path,)).fetchall():
            self._remove(note)

    def read(self, path: str, stamp: int | None) -> None:
        text = digest = problem = None
        form = "note" if is_note(path) else "drawing"
        try:
            # Not through `Path`, which for a short note costs more than the reading.
            with open(f"{self._root}/{path}", "rb", buffering=0) as file:  # noqa: PTH123
                status = os.fstat(file.fileno())
                data = file.read() if status.st_size <= MAX_NOTE_BYTES else None
            if abs(time.time() - status.st_ctime) < UNSETTLED_SECONDS:
                stamp = None
            if data is None:
                problem = TOO_LARGE
            else:
                digest, text = hashlib.sha1(data, usedforsecurity=False).digest(), decode(data).text
                text = text if form == "note" else clean(drawings.as_note(path, text))
        except NotTextError as error:
            text, digest, problem = None, None, str(error)
        except OSError as error:
            stamp, problem = None, error.strerror
        self.keep(path, stamp, form, digest, text, problem)

    def keep(
        self,
        path: str,
        stamp: int | None,
        form: str,
        digest: bytes | None,
        text: str | None,
        problem: str | None,
        notices: str | None = None,
    ) -> None:
        old = self._db.execute("select note, hash from files where path = ?", (path,)).fetchone()
        note = self._db.execute(
            "replace into files values (?, ?, ?, ?, ?, ?, ?)",
            (old and old[0], path, stamp, digest, problem, form, notices),
        ).lastrowid
        assert note is not None
        if old and digest and old[1] == digest:
            return
        if old:
            self._remove(note)
        if text is not None:
            self._add(note, Note(path, text, self._daily_format))

    def finish(self) -> None:
        # Together and in order: FTS5 writes out a new segment whenever another statement or a lower id intervenes.
        self._db.executemany("insert into passages (rowid, body, context) values (?, ?, ?)", sorted(self._rows))
        spellable = sorted((word,) for word in self._words if 3 < len(word) < 30 and word.isalpha())
        self._db.executemany("insert or ignore into words values (?)", spellable)
        self._db.execute("replace into meta values ('totals', ?)", (_json(self._totals),))

    def _add(self, note_id: int, whole: Note) -> None:
        note = whole.readable
        analyser = Analyser(note.text)
        spans = passages.cut(note)[: (1 << ROW_BITS) - 1]
        aliases, description = note.aliases, note.description
        names = list(dict.fromkeys([note.title, note.name, *aliases, *_without_ending(note)]))
        about = " ".join([*note.tags, description, note.path.rpartition("/")[0]]).strip()
        # Each row is three lists of terms: its own, its headings' and its speaker's.
        rows = [(analyser.terms(" ".join(names)), analyser.terms(about), "", "")]
        contexts = {text: analyser.terms(text) for text in {text for span in spans for text in span[2:]}}
        kind = note.kind
        if kind in ("document", "attachment"):  # "Page 3" says nothing of what stands there
            contexts |= {text: "" for text in contexts if is_place(text)}
        for start, end, heading, speaker in spans:
            text = text_of(note.lines, start, end)
            sort = PROPERTIES if end < note.properties.lines else QUESTION * text.rstrip(" *_").endswith(("?", "？"))
            rows.append((analyser.terms(text), contexts[heading], contexts[speaker], sort))
        terms = "\n".join(f" {body} \t {heading} \t {speaker} {sort}" for body, heading, speaker, sort in rows)
        length = sum(row[0].count(" ") + 1 for row in rows)
        languages = " ".join(sorted(analyser.languages))
        self._rows += _fts_rows(note_id, terms)
        self._words |= analyser.words
        self._count(1, len(spans), length, languages)
        self._db.execute(
            "insert into notes values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                note_id,
                note.path,
                note.title,
                note.date and note.date.isoformat(),
                kind,
                description,
                _json(aliases),
                _json(note.tags),
                _json(note.properties.values),
                note.properties.problem,
                bool(checkboxes.find(note)),
                note.has_waiting,
                len(spans),
                length,
                languages,
                *_successor(note),
            ),
        )
        keys = {" ".join(words.split(words.fold(name))) for name in names}
        self._db.executemany("insert into names values (?, ?)", [(key, note_id) for key in keys if key])
        outline: tuple[Sized, ...] = (
            [link[:3] for link in whole.links],
            [heading.text for heading in whole.headings],
            whole.block_ids,
        )
        self._db.execute("insert into outlines values (?, ?, ?, ?)", (note_id, *map(_json, outline)))
        self._db.execute("insert into bodies values (?, ?, ?, ?)", (note_id, terms, _json(spans), note.text))

    def _remove(self, note_id: int) -> None:
        old = self._db.execute(
            "select terms, passages, length, languages from bodies join notes using (note) where note = ?", (note_id,)
        ).fetchone()
        if old:
            self._count(-1, *old[1:])
            self._db.executemany(
                "insert into passages (passages, rowid, body, context) values ('delete', ?, ?, ?)",
                _fts_rows(note_id, old[0]),
            )
            for table in ("notes", "names", "outlines", "bodies"):
                self._db.execute(f"delete from {table} where note = ?", (note_id,))

    def _count(self, sign: int, passages: int, length: int, languages: str) -> None:
        for key, value in {
            "notes": 1,
            "passages": passages,
            "length": length,
            **dict.fromkeys(languages.split(), 1),
        }.items():
            self._totals[key] = self._totals.get(key, 0) + sign * value


def _without_ending(note: Note) -> list[str]:
    """`Lease.pdf` and `Garden.excalidraw.md` are asked for without it."""
    return [note.name.rpartition(".")[0]] if not is_note(note.path) or note.name.endswith(".excalidraw") else []


def _fts_rows(note_id: int, terms: str) -> list[tuple[int, str, str]]:
    rows = (row.partition("\t") for row in terms.split("\n"))
    return [(note_id << ROW_BITS | n, body, context) for n, (body, _, context) in enumerate(rows)]


def _successor(note: Note) -> tuple[str | None, str | None]:
    """The target of `superseded_by`, and `superseded_on` as an ISO day."""
    links = note.properties.list("superseded_by")
    target = links[0].strip("[]").partition("|")[0].partition("#")[0].strip() if links else ""
    day = read_date(note.properties.text("superseded_on")) if target else None
    return target or None, day.isoformat() if day else None
