"""A query's words as the index knows them: their forms, their rarity, and the word meant by a typo."""

import json
import math
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass

from secondbrain.index.database import meta
from secondbrain.index.postings import Postings, Wordings, rarity
from secondbrain.index.terms import forms, term
from secondbrain.language import words

MAX_TERMS = 64  # of a longer query, the rarest are used


@dataclass(frozen=True)
class Term:
    word: str
    forms: tuple[str, ...]  # those that occur in the index
    count: int  # rows that hold it
    weight: float  # higher for rarer words
    note_weight: float  # the same, by the notes that hold it

    def is_among(self, folded_words: Iterable[str]) -> bool:
        near = [word for word in folded_words if word[0] == self.word[0]]
        return any(term(word, language) in self.forms for word in near for language in words.LATIN_LANGUAGES)


class Vocabulary:
    def __init__(self, db: sqlite3.Connection, postings: Postings) -> None:
        self._db = db
        self.postings = postings
        totals = json.loads(meta(db, "totals") or "{}")
        self.notes, self.passages = totals.get("notes", 0), totals.get("passages", 0)
        self.length: int = totals.get("length", 0)
        self.languages = [language for language in words.LATIN_LANGUAGES if totals.get(language)]

    def terms(self, text: str) -> list[Term]:
        """Function words are left out, unless the text has no others."""
        folded = words.fold(text)
        found = words.split(folded)
        language = words.detect(found)
        # In capitals, "IT", "US" and "WHO" are names.
        names = {word.lower() for word in text.split() if len(word) > 1 and word.isupper() and not text.isupper()}
        meaningful = [word for word in found if word in names or not words.is_stop_word(word, language)] or found
        distinct = {words.stem(word, language): word for word in [*meaningful, *words.joined(folded)]}
        terms = [self.term(word) for word in distinct.values()]
        # A camelCase name that no note has may be written there in words.
        unknown = {term.word for term in terms if not term.count}
        for start, end in words.spans(text) if unknown else ():
            name, parts = words.fold(text[start:end]), list(map(self.term, words.inner(text[start:end])))
            if name in unknown and len(parts) > 1 and all(part.count for part in parts):
                terms = list(dict.fromkeys([*(term for term in terms if term.word != name), *parts]))
        rarest = sorted(terms, key=lambda term: term.count or math.inf)[:MAX_TERMS]
        return [term for term in terms if term in rarest]

    def term(self, word: str) -> Term:
        counts = {form: self.postings.spread(form) for form in forms(word, self.languages)}
        rows, notes = map(sum, zip((0, 0), *counts.values(), strict=True))
        found = tuple(form for form, count in counts.items() if count[0])
        return Term(word, found, rows, rarity(rows, self.passages), rarity(notes, self.notes))

    def phrase(self, text: str) -> Wordings:
        """These words in this order, in each of the vault's languages. Empty if there are no words."""
        found = words.split(words.fold(text))
        wordings = (tuple(term(word, language) for word in found) for language in self.languages)
        return list(dict.fromkeys(wordings)) if found else []

    def correct(self, word: str) -> Term | None:
        """The vault's commonest word within one slip of `word`, or two if it is long."""
        if not (3 < len(word) < 30 and word.isalpha()):
            return None
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        slips = 1 if len(word) < 9 else 2
        spellings = self._db.execute(
            "select word from words where length(word) between ? and ?", (len(word) - slips, len(word) + slips)
        )
        near = process.extract(word, [row[0] for row in spellings], scorer=OSA.distance, score_cutoff=slips, limit=20)
        # Short words are one slip from many others, so there the first letter must be right.
        known = [(distance, self.term(other)) for other, distance, _ in near if len(word) > 5 or other[0] == word[0]]
        ranked = sorted((pair for pair in known if pair[1].count), key=lambda pair: (pair[0], -pair[1].count))
        return ranked[0][1] if ranked else None
