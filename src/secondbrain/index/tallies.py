"""How many rows hold each very common term. FTS5 would walk through all of them for every search."""

import sqlite3
from collections import Counter

from secondbrain.index.database import meta

COMMON = 10_000  # rows
WORTH_KEEPING = 100_000  # passages
GROWTH = 1.25  # of the vault, after which other terms may have become common


def tally(db: sqlite3.Connection, term: str) -> int | None:
    row = db.execute("select rows from tallies where term = ?", (term,)).fetchone()
    return row[0] if row else None


def count_in(db: sqlite3.Connection, rows: list[tuple[int, str, str]], sign: int) -> None:
    """For rows that are added to `passages`, or with -1 taken from it."""
    if common := {term for (term,) in db.execute("select term from tallies")}:
        counts = Counter(term for _, body, context in rows for term in common.intersection(f"{body} {context}".split()))
        db.executemany("update tallies set rows = rows + ? where term = ?", [(sign * n, t) for t, n in counts.items()])


def renew(db: sqlite3.Connection, passages: int) -> None:
    if passages >= max(WORTH_KEEPING, GROWTH * int(meta(db, "tallied") or 0)):
        db.execute("create virtual table if not exists temp.terms using fts5vocab (main, passages, row)")
        db.execute("replace into tallies select term, doc from temp.terms where doc >= ?", (COMMON,))
        db.execute("replace into meta values ('tallied', ?)", (passages,))
