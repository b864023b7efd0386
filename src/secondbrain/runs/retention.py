"""The bound on the log. Past it, the oldest runs lose their files' bytes, and keep only their line in the log."""

import sqlite3
from datetime import datetime, timedelta

from secondbrain.runs import blobs

MOST_BYTES = 250_000_000  # of the whole database
DAYS_KEPT = 90  # whatever their size, so that a few large attachments cannot push out last week
SHARE_LEFT = 0.9  # of the bound, so that the next run need not make room again
REPACKED_AT_A_TIME = 8_000_000  # bytes; about a tenth of a second


def is_due(db: sqlite3.Connection, now: datetime) -> bool:
    return blobs.any_whole(db) or (_used(db) > MOST_BYTES and bool(_old_runs(db, now)))


def make_room(db: sqlite3.Connection, now: datetime) -> None:
    """An older release's history is made small first, since it may then fit whole."""
    if blobs.any_whole(db):
        blobs.repack(db, REPACKED_AT_A_TIME)
        return
    old = _old_runs(db, now)
    step = len(old) // 20 + 1  # runs share chunks, so what one frees shows only afterwards
    while old and _used(db) > SHARE_LEFT * MOST_BYTES:
        db.executemany("update runs set gone = 'expired', details = '{}' where id = ?", zip(old[:step]))
        del old[:step]
        # Each file's last change stays, without its bytes: it tells an empty vault from a disk that is not mounted.
        db.execute(
            "delete from changes where run in (select id from runs where gone is not null) and (path, run) not in"
            " (select path, max(run) from changes join runs on id = run where status in ('done', 'stopped')"
            " group by path)"
        )
        blobs.sweep(db)


def is_mostly_empty(db: sqlite3.Connection) -> bool:
    """Free pages are used again, so the file is worth writing anew only when they outweigh the rest."""
    return not blobs.any_whole(db) and _pragma(db, "freelist_count") * 2 > _pragma(db, "page_count")


def _old_runs(db: sqlite3.Connection, now: datetime) -> list[int]:
    first_day = (now - timedelta(days=DAYS_KEPT)).date().isoformat()
    query = "select id from runs where gone is null and status in ('done', 'stopped') and at < ? order by id"
    return [run for (run,) in db.execute(query, (first_day,))]


def _used(db: sqlite3.Connection) -> int:
    return (_pragma(db, "page_count") - _pragma(db, "freelist_count")) * _pragma(db, "page_size")


def _pragma(db: sqlite3.Connection, name: str) -> int:
    return int(db.execute(f"pragma {name}").fetchone()[0])
