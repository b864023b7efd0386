"""The notes worth scoring for a query: those that its words, its dates or its meaning lead to."""

import sqlite3
from collections.abc import Callable, Iterable
from itertools import islice

from secondbrain.index.database import NOT_NOTES, OUTDATED
from secondbrain.index.postings import Postings, Wordings
from secondbrain.index.vocabulary import Term
from secondbrain.language.periods import Period


class Candidates:
    """`allowed` is None when no filter applies, and `hides` when no path is kept from the reader."""

    def __init__(
        self,
        db: sqlite3.Connection,
        postings: Postings,
        allowed: set[int] | None,
        hides: Callable[[str], bool] | None,
        with_documents: bool,
    ) -> None:
        self._left_out = {note for (note,) in db.execute(OUTDATED if with_documents else NOT_NOTES)}
        self._db = db
        self._postings = postings
        self._allowed = allowed
        self._hides = hides

    def allows(self, note: int) -> bool:
        is_allowed = note not in self._left_out and (self._allowed is None or note in self._allowed)
        return is_allowed and not self._is_hidden(note)

    def is_secret(self, term: Term) -> bool:
        """Whether only hidden notes hold it."""
        return bool(self._hides) and not self._first(self._postings.by_words([term.forms]), 1)

    def _is_hidden(self, note: int) -> bool:
        if self._hides is None:
            return False
        return self._hides(self._db.execute("select path from notes where note = ?", (note,)).fetchone()[0])

    def named(self, name: str) -> set[int]:
        return {
            note for (note,) in self._db.execute("select note from names where name = ?", (name,)) if self.allows(note)
        }

    def by_terms(self, terms: list[Term], wanted: int) -> set[int]:
        words = [term.forms for term in terms if term.forms]
        notes = self._first(self._postings.by_words(words), wanted)
        # Among so many, the best note may have none of the best rows: it is named for the words, or has all of them
        # in a long passage.
        if len(notes) == wanted:
            notes |= self._first(self._postings.by_words(words, "names"), wanted // 4)
            notes |= self._first(self._postings.by_all_words(words), wanted // 2) if words[1:] else set()
        return notes

    def by_phrases(self, phrases: list[Wordings], wanted: int) -> set[int]:
        return self._first(self._postings.by_phrases(phrases), wanted)

    def by_date(self, period: Period | None, wanted: int) -> list[tuple[int, str]]:
        """The newest first."""
        within = "where date between ? and ?" if period else ""
        days = (str(period.first), str(period.last)) if period else ()
        rows = self._db.execute(f"select note, coalesce(date, '') from notes {within} order by date desc, path", days)
        return [row for row in rows if self.allows(row[0])][:wanted]

    def among(self, paths: Iterable[str], wanted: int) -> set[int]:
        notes = (row[0] for path in paths for row in self._db.execute("select note from files where path = ?", (path,)))
        return self._first(notes, wanted)

    def _first(self, notes: Iterable[int], wanted: int) -> set[int]:
        return set(islice(filter(self.allows, notes), wanted))
