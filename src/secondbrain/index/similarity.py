"""Notes that are about the same things as a text."""

import json
import math
import sqlite3
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING

from secondbrain.index.database import NOT_NOTES
from secondbrain.index.postings import Postings
from secondbrain.index.vocabulary import Term, Vocabulary
from secondbrain.language import words
from secondbrain.vault.note import Note

if TYPE_CHECKING:
    from secondbrain.index.vectors import Probe

MOST_CHARACTERS = 20_000  # of a longer text, the opening speaks for it
WORDS_WEIGHED = 150
KEYWORDS = 20
CANDIDATE_NOTES = 400
CANDIDATES_BY_MEANING = 200
_NOT_PROSE = frozenset("http https www com org html md png jpg".split())


@dataclass(frozen=True)
class Related:
    path: str
    title: str
    score: float  # from 0 to 1; below 0.2 the likeness is faint
    words: list[str]  # the telling words that both use


def keywords(text: str, vocabulary: Vocabulary) -> dict[Term, float]:
    """The words that tell this text from others, with their shares."""
    folded = words.fold(text[:MOST_CHARACTERS])
    found = words.split(folded)
    language = words.detect(found)
    telling = [word for word in found if len(word) > 2 and word[0].isalpha() and word not in _NOT_PROSE]
    telling = [word for word in telling if not words.is_stop_word(word, language)]
    telling += [pair for pair in words.joined(folded) if words.is_unspaced(pair)]
    spelling = {words.stem(word, language): word for word in reversed(telling)}
    counts = Counter(words.stem(word, language) for word in telling).most_common(WORDS_WEIGHED)
    terms = [(vocabulary.term(spelling[stem]), count) for stem, count in counts]
    # A word that hardly occurs elsewhere can link little, but it is still part of what the text is about.
    weights = {term: term.weight * (1 + math.log(count)) * (1 if term.count > count else 0.3) for term, count in terms}
    best = sorted(weights, key=weights.__getitem__, reverse=True)[:KEYWORDS]
    total = sum(weights[term] for term in best)
    return {term: weights[term] / total for term in best}


def related(db: sqlite3.Connection, postings: Postings, path: str, probe: "Probe | None") -> list[Related]:
    row = db.execute("select text from files join bodies using (note) where path = ?", (path,)).fetchone()
    note = Note(path, row[0] if row else "")
    names = [note.title, note.title, *note.aliases, note.description, *note.tags]
    text = "\n".join([*names, *note.lines[note.properties.lines :]])
    if probe is None:
        return similar(db, postings, text, [path])
    found = similar(db, postings, text, [path], list(islice(probe.nearest(), CANDIDATES_BY_MEANING)))
    closeness = probe.notes(db, [other.path for other in found])
    # Squared, because any two notes of one vault are somewhat close.
    fused = [
        replace(other, score=round((other.score + closeness[other.path] ** 2) / 2, 3))
        if other.path in closeness
        else other
        for other in found
    ]
    return sorted((other for other in fused if other.words or other.score >= 0.1), key=_closest_first)


def similar(
    db: sqlite3.Connection, postings: Postings, text: str, exclude: Collection[str], also: Collection[str] = ()
) -> list[Related]:
    """The closest first. The notes in `also` are scored even if no word leads to them."""
    vocabulary = Vocabulary(db, postings)
    shares = keywords(text, vocabulary)
    left_out = {note for (note,) in db.execute(NOT_NOTES)}
    sharing = (note for note in postings.by_words(term.forms for term in shares) if note not in left_out)
    rows = db.execute(
        "select path, title, terms, length from notes join bodies using (note) where note in ("
        " select value from json_each(?)"
        " union select note from files where form = 'note' and path in (select value from json_each(?)))",
        (json.dumps(list(islice(sharing, CANDIDATE_NOTES))), json.dumps(list(also))),
    )
    usual_length = vocabulary.length / max(vocabulary.notes, 1)
    found = []
    for path, title, stored, length in rows:
        if path in exclude:
            continue
        # A long note holds many words by chance, so there a word must recur to count.
        damping = 0.25 + 0.35 * length / usual_length
        names = stored[: stored.index("\t")]
        counts = {
            term: sum(stored.count(f" {form} ") + names.count(f" {form} ") for form in term.forms) for term in shares
        }
        score = sum(shares[term] * count / (count + damping) for term, count in counts.items())
        found.append(Related(path, title, round(score, 3), [term.word for term in shares if counts[term]][:5]))
    return sorted(found, key=_closest_first)


def _closest_first(related: Related) -> tuple[float, str]:
    return -related.score, related.path
