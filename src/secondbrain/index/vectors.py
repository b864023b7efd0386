"""Passages as vectors. They take long to make, so they have their own file, which outlives an outdated index."""

import hashlib
import json
import sqlite3
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import closing
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from secondbrain.index import database, dialogues
from secondbrain.index.contrast import FEWEST_PASSAGES, Contrast, Matrix, unit
from secondbrain.index.encoders import Encoder
from secondbrain.index.prose import MOST_CHARACTERS, labelled, prose_of
from secondbrain.index.ranking import Meant

LONGEST_DOCUMENT = 5000  # words. A shelf of books would take hours, so longer ones are found by their words alone.
TEXTS_PER_COMMIT = 64  # an interrupted build resumes from the last commit
SAMPLED, SAMPLED_OF_A_NOTE = 640, 40  # passages
USUAL_SPREAD = 0.2  # of closeness, in a vault too small to tell
_KEY_BYTES = 8
# Models differ in how close they put texts that have nothing in common. These show it.
_UNRELATED = (
    "The invoice is due at the end of the month.",
    "Otters hold hands while they sleep.",
    "How do I rebase a branch?",
    "Simmer the onions until they are soft.",
    "She played the cello in Vienna.",
    "Glaciers carve deep valleys.",
)
_TABLES = """
    create table model (name text not null, unrelated real not null);
    create table sketches (path text primary key, hash blob not null, signs blob not null);
    create table vectors (path text primary key, hash blob not null, keys blob not null, matrix blob not null)
"""
# Made when it is missed, since another version of the file would cost every vector.
_DIALOGUES = "create table if not exists dialogues (path text primary key, parts text not null)"

Stale = list[tuple[int, str]]  # note and path
_Texts = tuple[list[str], list[dialogues.Part]]  # the passages, then the sentences of a dialogue; and what those are


class Vectors:
    """`may_send` says whether a note may be shown to a hosted encoder."""

    def __init__(self, path: Path, encoder: Encoder, may_send: Callable[[str], bool]) -> None:
        self.path = path
        self.encoder = encoder
        self._may_send = may_send
        self._sketch: tuple[object, list[str], NDArray[np.intp], NDArray[np.uint64]] | None = None
        self._contrast: tuple[object, Contrast | None] | None = None
        self._loading = threading.Lock()

    def stale(self, index: sqlite3.Connection) -> Stale:
        """The notes whose vectors are missing or old, the newest first. Those of deleted notes are dropped."""
        notes = index.execute(
            "select note, files.path, hash from files join notes using (note)"
            " where form != 'document' or (files.problem is null and length <= ?)"
            " order by form = 'document', date desc",
            (LONGEST_DOCUMENT,),
        )
        wanted = {path: (note, _edition(hash_)) for note, path, hash_ in notes if self._is_allowed(path)}
        with closing(self._connect()) as db:
            made = dict(db.execute("select path, hash from sketches")) if self._unrelated(db) is not None else {}
            if gone := [(path,) for path in made.keys() - wanted.keys()]:
                with database.transaction(db):
                    for table in ("sketches", "vectors", "dialogues"):
                        db.executemany(f"delete from {table} where path = ?", gone)
        return [(note, path) for path, (note, edition) in wanted.items() if made.get(path) != edition]

    def build(self, index: sqlite3.Connection, stale: Stale) -> Iterator[int]:
        """Embed them, and after each commit yield how many are done. Unchanged passages keep their vectors."""
        with closing(self._connect()) as db:
            if stale and self._unrelated(db) is None:
                self._start(db)
            batch: dict[tuple[str, bytes], _Texts] = {}
            for done, (note, _) in enumerate(stale, 1):
                for path, hash_, *stored in index.execute(
                    "select files.path, hash, title, text, spans from files join notes using (note)"
                    " join bodies using (note) where note = ?",
                    (note,),
                ).fetchall():
                    if self._is_allowed(path):
                        batch[path, _edition(hash_)] = _texts(*stored)
                if done == len(stale) or sum(len(texts) for texts, _ in batch.values()) >= TEXTS_PER_COMMIT:
                    self._store(db, batch)
                    batch = {}
                    yield done

    def probe(self, text: str) -> "Probe | None":
        """None while there is nothing to compare with, so that no search waits for a model's download."""
        with closing(self._connect()) as db:
            unrelated = self._unrelated(db)
        if unrelated is None:
            return None
        return Probe(self, self.encoder.encode([text[:MOST_CHARACTERS]], is_query=True)[0], unrelated)

    def probe_like(self, index: sqlite3.Connection, path: str) -> "Probe | None":
        """The middle of a note's passages."""
        with closing(self._connect()) as db:
            unrelated = self._unrelated(db)
        matrices = self.matrices(index, [path])
        return None if unrelated is None or not matrices else Probe(self, middle(matrices[path]), unrelated)

    def matrices(self, index: sqlite3.Connection, paths: Collection[str]) -> dict[str, Matrix]:
        """A row for each passage, for those of the notes whose vectors are up to date."""
        return {path: rows[: len(rows) - len(parts)] for path, rows, parts in self.stored(index, paths)}

    def stored(
        self, index: sqlite3.Connection, paths: Collection[str]
    ) -> list[tuple[str, Matrix, list[dialogues.Part]]]:
        """The same, with a dialogue's sentences after its passages."""
        among = "path in (select value from json_each(?))", (json.dumps(list(paths)),)
        hashes = dict(index.execute(f"select path, hash from files where hash is not null and {among[0]}", among[1]))
        with closing(self._connect()) as db:
            query = "select path, hash, keys, matrix, parts from vectors left join dialogues using (path)"
            rows = db.execute(f"{query} where {among[0]}", among[1])
            return [
                (path, _rows(keys, matrix), json.loads(parts) if parts else [])
                for path, edition, keys, matrix, parts in rows
                if path in hashes and edition == _edition(hashes[path])
            ]

    def nearest(self, vector: Matrix) -> Iterator[str]:
        """Every note, roughly by its closest passage. Only each number's sign is compared, which is small and fast."""
        paths, starts, signs = self._signs(len(vector))
        if paths:
            distances = np.zeros(signs.shape[1], np.uint16)
            for of_all, wanted in zip(signs, _pack(vector[None]).view(np.uint64)[0], strict=True):
                distances += np.bitwise_count(of_all ^ wanted)
            yield from map(paths.__getitem__, np.argsort(np.minimum.reduceat(distances, starts), kind="stable"))

    def contrast(self) -> Contrast | None:
        """From a sample of the notes, which their digests choose."""
        with self._loading, closing(self._connect()) as db:
            state = _state(db)
            if self._contrast is None or self._contrast[0] != state:
                sample: list[Matrix] = []
                for (path,) in db.execute("select path from sketches order by hash limit ?", (SAMPLED,)).fetchall():
                    for stored in db.execute("select keys, matrix from vectors where path = ?", (path,)):
                        sample.extend(_rows(*stored)[:SAMPLED_OF_A_NOTE])
                    if len(sample) >= SAMPLED:
                        break
                self._contrast = state, Contrast(np.stack(sample)) if len(sample) >= FEWEST_PASSAGES else None
            return self._contrast[1]

    def _signs(self, width: int) -> tuple[list[str], NDArray[np.intp], NDArray[np.uint64]]:
        """The paths, each one's first passage, and the passages as columns, since numpy is slow along short rows."""
        size = -(-width // 64) * 8
        with self._loading, closing(self._connect()) as db:
            state = _state(db)
            if self._sketch is None or self._sketch[0] != state:
                self._sketch, paths, starts, packed = None, [], [], bytearray()
                for path, signs in db.execute("select path, signs from sketches"):
                    paths.append(path)
                    starts.append(len(packed) // size)
                    packed += signs
                columns = np.frombuffer(packed, np.uint64).reshape(-1, size // 8).T.copy()
                self._sketch = state, paths, np.array(starts, np.intp), columns
            return self._sketch[1:]

    def _is_allowed(self, path: str) -> bool:
        return not self.encoder.is_hosted or self._may_send(path)

    def _connect(self) -> sqlite3.Connection:
        db = database.connect(self.path, _TABLES, version=1)
        db.execute(_DIALOGUES)
        return db

    def _unrelated(self, db: sqlite3.Connection) -> float | None:
        """None until the file is this encoder's."""
        row = db.execute("select unrelated from model where name = ?", (self.encoder.name,)).fetchone()
        return row[0] if row else None

    def _start(self, db: sqlite3.Connection) -> None:
        cosines = self.encoder.encode(_UNRELATED, is_query=True) @ self.encoder.encode(_UNRELATED).T
        unrelated = float(cosines[~np.eye(len(_UNRELATED), dtype=bool)].mean())
        with database.transaction(db):
            for table in ("model", "sketches", "vectors", "dialogues"):
                db.execute(f"delete from {table}")
            db.execute("insert into model values (?, ?)", (self.encoder.name, min(unrelated, 0.95)))

    def _store(self, db: sqlite3.Connection, batch: dict[tuple[str, bytes], _Texts]) -> None:
        known: dict[bytes, NDArray[np.int8]] = {}
        for path, _ in batch:
            for keys, matrix in db.execute("select keys, matrix from vectors where path = ?", (path,)).fetchall():
                split = [keys[n : n + _KEY_BYTES] for n in range(0, len(keys), _KEY_BYTES)]
                known.update(zip(split, np.frombuffer(matrix, np.int8).reshape(len(split), -1), strict=True))
        if new := {_key(text): text for texts, _ in batch.values() for text in texts if _key(text) not in known}:
            rows = self.encoder.encode(list(new.values()))
            scaled = rows * 127 / np.maximum(np.abs(rows).max(axis=1, keepdims=True), 1e-9)
            known.update(zip(new, np.round(scaled).astype(np.int8), strict=True))
        with database.transaction(db):
            if self._unrelated(db) is None:  # another process has changed the model meanwhile
                return
            for (path, edition), (texts, parts) in batch.items():
                split = [_key(text) for text in texts]
                matrix = np.stack([known[key] for key in split])
                db.execute("replace into vectors values (?, ?, ?, ?)", (path, edition, b"".join(split), matrix.data))
                db.execute("delete from dialogues where path = ?", (path,))
                if parts:
                    db.execute("insert into dialogues values (?, ?)", (path, json.dumps(parts)))
                db.execute("replace into sketches values (?, ?, ?)", (path, edition, _pack(matrix).data))


class Probe:
    """One meaning to compare passages with. A closeness is 0 for unrelated text and 1 for the same."""

    def __init__(self, vectors: Vectors, vector: Matrix, unrelated: float) -> None:
        self._vectors = vectors
        self._vector = vector
        self._unrelated = unrelated

    def nearest(self) -> Iterator[str]:
        return self._vectors.nearest(self._vector)

    def passages(self, index: sqlite3.Connection, paths: Collection[str]) -> dict[str, Meant]:
        contrast, found = self._vectors.contrast(), {}
        standing = contrast.to(self._vector) if contrast else None
        for path, matrix, parts in self._vectors.stored(index, paths):
            near, count = self._closeness(matrix), len(matrix) - len(parts)
            stands = standing(matrix) if standing else np.array(near, np.float32) / USUAL_SPREAD
            as_turns = dialogues.of_turns(stands, parts) if parts else []
            found[path] = Meant(near[:count], stands[:count].tolist(), as_turns)
        return found

    def notes(self, index: sqlite3.Connection, paths: Collection[str]) -> dict[str, float]:
        matrices = self._vectors.matrices(index, paths)
        return {path: self._closeness(middle(matrix)[None])[0] for path, matrix in matrices.items()}

    def _closeness(self, matrix: Matrix) -> list[float]:
        return list(np.maximum((matrix @ self._vector - self._unrelated) / (1 - self._unrelated), 0).tolist())


def middle(matrix: Matrix) -> Matrix:
    mean: Matrix = unit(matrix.mean(axis=0, keepdims=True))[0]
    return mean


def _rows(keys: bytes, matrix: bytes) -> Matrix:
    return unit(np.frombuffer(matrix, np.int8).reshape(len(keys) // _KEY_BYTES, -1).astype(np.float32))


def _state(db: sqlite3.Connection) -> object:
    """A replaced row gets a new id, so this changes whenever the table does."""
    return db.execute("select count(*), max(rowid) from sketches").fetchone()


def _pack(matrix: NDArray[np.int8] | Matrix) -> NDArray[np.uint8]:
    """One bit a number, in whole 64-bit words."""
    return np.packbits(np.pad(matrix > 0, ((0, 0), (0, -matrix.shape[1] % 64))), axis=1)


def _edition(file_hash: bytes) -> bytes:
    """Another index format may cut the same file into other passages."""
    return file_hash + bytes([database.FORMAT])


def _key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=_KEY_BYTES).digest()


def _texts(title: str, text: str, spans: str) -> _Texts:
    lines, texts, turns = text.split("\n"), [], []
    for start, end, heading, speaker in json.loads(spans):
        prose = prose_of(lines, start, end)
        texts.append(labelled(title, heading, speaker, prose))
        turns.append((speaker, prose[:MOST_CHARACTERS]))
    parts = list(dialogues.parts(turns))
    return texts + [sentence for _, sentence in parts], [part for part, _ in parts]
