"""Files' bytes in the log, known by their checksum. Versions of a file share the chunks that did not change.

A blob lists its chunks. One from release 0.1.0 holds the file whole, until `repack` comes to it.
"""

import hashlib
import sqlite3
import zlib
from collections.abc import Callable, Iterator

from secondbrain.runs.state import DamageError

CHUNK_BYTES = 1024  # on average; more in a file that would otherwise have over 256 chunks
SIDES = ("before", "after", "blank")  # the columns of `changes` that name a blob


def store(db: sqlite3.Connection, data: bytes) -> str:
    digest = hashlib.sha256(data).hexdigest()
    if not db.execute("select 1 from blobs where hash = ?", (digest,)).fetchone():
        db.execute("insert into blobs values (?, ?, 1)", (digest, _store_chunks(db, data)))
    return digest


def load(db: sqlite3.Connection, digest: str) -> bytes:
    for packed, is_chunked in db.execute("select data, is_chunked from blobs where hash = ?", (digest,)).fetchall():
        data = b"".join(_chunk(db, chunk) for chunk in _listed(packed)) if is_chunked else _unpacked(packed)
        if hashlib.sha256(data).hexdigest() == digest:
            return data
    raise DamageError("a file's bytes are not those that were stored")


def any_whole(db: sqlite3.Connection) -> bool:
    return db.execute("select 1 from blobs where not is_chunked").fetchone() is not None


def repack(db: sqlite3.Connection, most_bytes: int) -> None:
    """Cut whole blobs into chunks, until about `most_bytes` are done."""
    while most_bytes > 0 and (row := db.execute("select hash, data from blobs where not is_chunked").fetchone()):
        data = _unpacked(row[1])
        db.execute("update blobs set data = ?, is_chunked = 1 where hash = ?", (_store_chunks(db, data), row[0]))
        most_bytes -= len(data) + CHUNK_BYTES


def having(db: sqlite3.Connection, is_wanted: Callable[[bytes], bool]) -> list[str]:
    """The blobs with such a chunk. Each chunk is looked at once, however many versions share it."""
    wanted = {chunk for chunk, packed in db.execute("select id, data from chunks") if is_wanted(_unpacked(packed))}
    return [
        digest
        for digest, packed, is_chunked in db.execute("select hash, data, is_chunked from blobs")
        if (not wanted.isdisjoint(_listed(packed)) if is_chunked else is_wanted(_unpacked(packed)))
    ]


def sweep(db: sqlite3.Connection) -> None:
    """Delete what no run needs any more."""
    sides = (f"select {side} from changes join runs on id = run where gone is null" for side in SIDES)
    db.execute(f"delete from blobs where hash not in ({' union '.join(sides)} except select null)")
    unused = {chunk for (chunk,) in db.execute("select id from chunks")}
    for (packed,) in db.execute("select data from blobs where is_chunked"):
        unused.difference_update(_listed(packed))
    db.executemany("delete from chunks where id = ?", zip(sorted(unused)))


def _cut(data: bytes) -> Iterator[bytes]:
    """A line's own bytes decide whether a chunk ends after it, so an edit moves no cut elsewhere in the file."""
    size = max(CHUNK_BYTES, 1 << max(len(data).bit_length() - 8, 0))
    start = end = 0
    for line in data.splitlines(keepends=True):
        end += len(line)
        # The least length is for runs of one line, which would each end a chunk.
        if zlib.crc32(line) % size < len(line) and end - start >= size // 4:
            yield data[start:end]
            start = end
    if start < end:
        yield data[start:]


def _store_chunks(db: sqlite3.Connection, data: bytes) -> bytes:
    """Gives their list, as it is stored."""
    listed = []
    for chunk in _cut(data):
        digest = hashlib.sha256(chunk).digest()[:16]
        row = db.execute("select id, data from chunks where hash = ?", (digest,)).fetchone()
        if row is None or _unpacked(row[1]) != chunk:  # a new run must not build on a damaged chunk
            put = "insert into chunks values (null, ?1, ?2) on conflict do update set data = ?2 returning id"
            [row] = db.execute(put, (digest, zlib.compress(chunk))).fetchall()
        listed.append(row[0])
    return zlib.compress(" ".join(map(str, listed)).encode())


def _chunk(db: sqlite3.Connection, chunk: int) -> bytes:
    row = db.execute("select data from chunks where id = ?", (chunk,)).fetchone()
    return _unpacked(row[0]) if row else b""


def _listed(packed: bytes) -> list[int]:
    try:
        return list(map(int, _unpacked(packed).split()))
    except ValueError:
        return []


def _unpacked(packed: bytes) -> bytes:
    """What is damaged comes out empty, and fails the checksum when its run is read. Upkeep goes on past it."""
    try:
        return zlib.decompress(packed)
    except (TypeError, zlib.error):
        return b""
