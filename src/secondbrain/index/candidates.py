"""The notes worth scoring for a query: those that its words, its dates or its meaning lead to."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import closing
from itertools import accumulate, islice

from secondbrain.index import dilution
from secondbrain.index.database import NOT_NOTES, OUTDATED, ROW_BITS
from secondbrain.index.terms import mark_of
from secondbrain.index.vocabulary import Term, Vocabulary
from secondbrain.language.periods import Period

# Common words cost the most to look up and tell the least. Past this many rows they only rescore what rarer ones found.
MOST_ROWS = 20_000
MOST_COMMON = 3  # a query of common words alone looks up this many of them together
SELDOM = 0.1  # of the rows that hold a word
# These change how long a search takes, and never what it finds.
PROMISING = 50  # about so many rows are scored at first for each note that is wanted,
SAMPLED_SHARE = 16  # going by one in so many of the notes

Forms = dict[str, int]  # of one word, with the rows that hold each
Scored = tuple[float, int]  # a row's score and its id
_SCORED = "select -bm25(passages) as score, rowid from passages where passages match ?"
_NUMBER = (1 << ROW_BITS) - (1 << dilution.BITS)  # the bits of an id that are 0 for a row of names


class Candidates:
    """`allowed` is None when no filter applies, and `hides` when no path is kept from the reader."""

    def __init__(
        self,
        db: sqlite3.Connection,
        vocabulary: Vocabulary,
        allowed: set[int] | None,
        hides: Callable[[str], bool] | None,
        with_documents: bool,
    ) -> None:
        self._left_out = {note for (note,) in db.execute(OUTDATED if with_documents else NOT_NOTES)}
        self._db = db
        self._vocabulary = vocabulary
        self._allowed = allowed
        self._hides = hides

    def allows(self, note: int) -> bool:
        is_allowed = note not in self._left_out and (self._allowed is None or note in self._allowed)
        return is_allowed and not self._is_hidden(note)

    def is_secret(self, term: Term) -> bool:
        """Whether only hidden notes hold it."""
        holding = f"select rowid >> {ROW_BITS} from passages where passages match ?"
        return bool(self._hides) and not any(self.allows(note) for (note,) in self._db.execute(holding, (term.match,)))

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
        elif known:
            notes = self.by_common(known[:MOST_COMMON], "AND", wanted)
        else:
            return set()
        is_enough = len(notes) >= wanted or len(known) == 1
        return notes if is_enough else notes | self.by_common(known[len(rare) :], "OR", wanted)

    def matching(self, expression: str, wanted: int) -> set[int]:
        with closing(self._db.execute(f"{_SCORED} order by score desc, rowid", (expression,))) as rows:
            return set(self._first(rows, wanted))

    def by_common(self, terms: list[Term], joiner: str, wanted: int) -> set[int]:
        """FTS5 takes a word's form in a seldom used language for a rare word, whose rows would fill every place. So
        such forms are ranked apart.
        """
        usual: list[Forms] = []
        seldom: dict[str, dict[int, Forms]] = defaultdict(dict)  # by language, then by the word's place
        for place, term in enumerate(terms):
            usual.append({})
            for form, count in zip(term.forms, term.form_counts, strict=True):
                is_usual = count >= SELDOM * term.count
                (usual[place] if is_usual else seldom[mark_of(form)].setdefault(place, {}))[form] = count
        # Among so many, a note that is named for all the words may not have one of the best rows.
        best = self._best_rows(usual, joiner, wanted, with_names=joiner == "AND")
        named = (row for row in best if not row[1] & _NUMBER)
        notes = {*self._first(best, wanted), *self._first(named, wanted // 4)}
        for own in seldom.values():
            words = [own.get(place, forms) for place, forms in enumerate(usual) if place in own or joiner == "AND"]
            notes.update(self._first(self._best_rows(words, joiner, few := max(wanted // 8, 1)), few))
        return notes

    def _best_rows(self, words: list[Forms], joiner: str, wanted: int, with_names: bool = False) -> list[Scored]:
        """The best row of each of the `wanted` best notes is among them, just as if every row had been scored.
        They are sorted, and a tie goes to the later note.

        The rows with the highest ceilings are scored first. They show what the others would have to beat.
        """
        expression = f" {joiner} ".join(f"({' OR '.join(map(_quoted, forms))})" for forms in words)
        vocabulary, counts = self._vocabulary, {form: count for forms in words for form, count in forms.items()}
        ceiling = dilution.ceiling(counts, vocabulary.passages + vocabulary.notes, vocabulary.indexed_terms)
        (sampled,) = self._db.execute(f"select max(note) / {SAMPLED_SHARE} << {ROW_BITS} from notes").fetchone()
        query = f"select {ceiling} from passages where passages match ? and rowid < ? order by 1 desc limit 1 offset ?"
        (high,) = self._db.execute(query, (expression, sampled, wanted * PROMISING // SAMPLED_SHARE)).fetchone() or (0,)
        query = f"{_SCORED} and ({ceiling} >= ? {f'or not rowid & {_NUMBER}' * with_names})"
        rows = sorted(self._db.execute(query, (expression, high)), reverse=True)
        best = self._first(rows, wanted)
        if (to_beat := min(best.values()) if len(best) == wanted else 0) < high:
            query = f"{_SCORED} and {ceiling} between ?2 and ?3 and score >= ?2"
            rows = sorted([*rows, *self._db.execute(query, (expression, to_beat, high))], reverse=True)
        return rows

    def _first(self, rows: Iterable[Scored], wanted: int) -> dict[int, float]:
        """The first notes that are allowed, each with the score of its first row."""
        notes: dict[int, float] = {}
        for score, row in rows:
            if (note := row >> ROW_BITS) not in notes and self.allows(note):
                notes[note] = score
                if len(notes) >= wanted:
                    break
        return notes

    def by_date(self, period: Period | None, wanted: int) -> list[tuple[int, str]]:
        """The newest first."""
        within = "where date between ? and ?" if period else ""
        days = (str(period.first), str(period.last)) if period else ()
        rows = self._db.execute(f"select note, coalesce(date, '') from notes {within} order by date desc, path", days)
        return [row for row in rows if self.allows(row[0])][:wanted]

    def among(self, paths: Iterable[str], wanted: int) -> set[int]:
        notes = (row[0] for path in paths for row in self._db.execute("select note from files where path = ?", (path,)))
        return set(islice(filter(self.allows, notes), wanted))


def _quoted(form: str) -> str:
    return f'"{form}"'


def _any_of(terms: list[Term]) -> str:
    return " OR ".join(term.match for term in terms)


def _all_of(terms: list[Term]) -> str:
    return " AND ".join(f"({term.match})" for term in terms)
