"""Finish the word that is being typed, so that `feedb` finds feedback, and is not taken for a slip of `feed`."""

import re
import sqlite3

from secondbrain.index.postings import Postings
from secondbrain.index.vocabulary import Vocabulary
from secondbrain.language import words

MOST_CANDIDATES = 100  # the shortest, which are as a rule the commonest
_LAST_WORD = re.compile(r"(?<!\S)[^\W\d_]{2,30}\Z")


def completed(db: sqlite3.Connection, postings: Postings, typed: str) -> str:
    """`typed` as it is, if its last word is a whole word of the vault or begins none."""
    if last := _LAST_WORD.search(typed):
        before = typed[: last.start()]
        if word := _likeliest(db, postings, words.fold(last[0]), " ".join(before.split()[-1:])):
            return before + word
    return typed


def _likeliest(db: sqlite3.Connection, postings: Postings, start: str, previous: str) -> str | None:
    """The one that most often follows `previous`, or else the commonest."""
    query = "select word from words where word >= ? and word < ? order by length(word) limit ?"
    candidates: list[str] = [row[0] for row in db.execute(query, (start, start + "\U0010ffff", MOST_CANDIDATES))]
    vocabulary = Vocabulary(db, postings)
    # The table of words lacks the short ones, and "cat" is whole in a vault that only has "cats".
    if not candidates or vocabulary.term(start).count:
        return None

    def count(text: str) -> int:
        return postings.count(vocabulary.phrase(text))

    return max(candidates, key=lambda word: (count(f"{previous} {word}"), count(word)))
