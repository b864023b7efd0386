"""The notes worth scoring for a query: those that its words, its dates or its meaning lead to."""

import sqlite3
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from itertools import accumulate, islice

from secondbrain.index.database import NOT_NOTES, OUTDATED, ROW_BITS
from secondbrain.index.vocabulary import Term
from secondbrain.language.periods import Period

# Common words cost the most to look up and tell the least. Past this many rows they only rescore what rarer ones found.
MOST_ROWS = 20_000
# A query of common words alone looks up this many of them together, and ranks this many rows.
MOST_COMMON, COMMON_ROWS = 3, 5_000


class Candidates:
    """`allowed` is None when no filter applies, and `hides` when no path is kept from the reader."""

    def __init__(
        self,
        db: sqlite3.Connection,
        allowed: set[int] | None,
        hides: Callable[[str], bool] | None,
        with_documents: bool,
    ) -> None:
        self._left_out = {note for (note,) in db.execute(OUTDATED if with_documents else NOT_NOTES)}
        self._db = db
        self._allowed = allowed
        self._hides = hides

    def allows(self, note: int) -> bool:
        is_allowed = note not in self._left_out and (self._allowed is None or note in self._allowed)
        return is_allowed and not self._is_hidden(note)

    def is_secret(self, term: Term) -> bool:
        """Whether only hidden notes hold it."""
        return bool(self._hides) and not self.matching(term.match, 1)

    def _is_hidden(self, note: int) -> bool:
        if self._hides is None:
            return False
        return self._hides(self._db.execute("select path from notes where note = ?", (note,)).fetchone()[0])

    def named(self, name: str) -> set[int]:
        return {
            note for (note,) in self._db.execute("select note from names where name = ?", (name,)) if self.allows(note)
        }

    def by_terms(self, terms: list[Term], wanted: int) -> set[int]:
        known = sorted((term for term in terms if term.count), key=lambda term: term.count)
        rare = [
            term
            for term, rows in zip(known, accumulate(term.count for term in known), strict=True)
            if rows <= MOST_ROWS
        ]
        if rare:
            notes = self.matching(_any_of(rare), wanted)
            if rare == known:
                return notes
            # The best note for common words may be middling for each alone.
            notes |= self.matching(_all_of(known[: len(rare) + 1]), wanted // 2)
        elif known:  # not every row gets ranked, and a note named for these words must not be missed
            together = _all_of(known[:MOST_COMMON])
            notes = self._first(self._ranked(together, COMMON_ROWS), wanted)
            notes |= self._first(self._ranked(together, COMMON_ROWS, names_only=True), wanted // 4)
        else:
            return set()
        return notes if len(notes) >= wanted else notes | self.matching(_any_of(known), wanted)

    def matching(self, expression: str, wanted: int) -> set[int]:
        return self._first(self._ranked(expression, MOST_ROWS), wanted)

    def _first(self, ranked: Generator[int, None, None], wanted: int) -> set[int]:
        notes: set[int] = set()
        with closing(ranked):
            for note in ranked:
                if self.allows(note):
                    notes.add(note)
                    if len(notes) == wanted:
                        break
        return notes

    def _ranked(self, expression: str, size: int, names_only: bool = False) -> Generator[int, None, None]:
        """Each matching row's note, the best first among the `size` last indexed; then, if asked for, among more."""
        only = f"and rowid % {1 << ROW_BITS} = 0" if names_only else ""
        query = (
            f"select rowid from (select rowid, bm25(passages) as score from passages where passages match ? {only}"
            " and rowid < ? order by rowid desc limit ?) order by score, rowid"
        )
        below = 1 << 62
        while True:
            seen = []
            with closing(self._db.execute(query, (expression, below, size))) as rows:
                for (row,) in rows:
                    seen.append(row)
                    yield row >> ROW_BITS
            if len(seen) < size:
                return
            below, size = min(seen), 4 * size

    def by_date(self, period: Period | None, wanted: int) -> list[tuple[int, str]]:
        """The newest first."""
        within = "where date between ? and ?" if period else ""
        days = (str(period.first), str(period.last)) if period else ()
        rows = self._db.execute(f"select note, coalesce(date, '') from notes {within} order by date desc, path", days)
        return [row for row in rows if self.allows(row[0])][:wanted]

    def among(self, paths: Iterable[str], wanted: int) -> set[int]:
        notes = (row[0] for path in paths for row in self._db.execute("select note from files where path = ?", (path,)))
        return set(islice(filter(self.allows, notes), wanted))


def _any_of(terms: list[Term]) -> str:
    return " OR ".join(term.match for term in terms)


def _all_of(terms: list[Term]) -> str:
    return " AND ".join(f"({term.match})" for term in terms)
