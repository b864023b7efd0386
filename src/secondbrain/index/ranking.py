"""Score the passages of one note against a query. docs/figures.md gives each signal's measured effect."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from secondbrain.index.terms import PROPERTIES, QUESTION
from secondbrain.index.vocabulary import Term, Vocabulary
from secondbrain.language.periods import Period

PASSAGE_SATURATION, NOTE_SATURATION = 1.2, 2.0  # BM25's k1
LENGTH_EFFECT = 0.75  # BM25's b
TITLE_REPEATS = 2  # a word of the title counts as if the note said it that many more times
SENTENCE_CHARACTERS = 120  # of terms, which are shorter than words
NEIGHBOURS = 2  # on each side
# From here a passage is a hit by its meaning alone. For a question it need only stand out, since a model reads it next.
CLOSE_ENOUGH, STANDS_OUT = 0.3, 1.5
USUAL_STANDING = 3.0  # of a passage that has all of a query's words
OF_THE_NOTE = 0.3  # the share of its best passage's standing
ANOTHER_SPEAKER = 0.3  # what is left of a turn's standing when the query names someone else
_Wanted = list[tuple[Term, list[str]]]  # each with its forms as they stand in a row


@dataclass(frozen=True)
class Signals:
    """How much each signal counts beside the passage's own words. Zero turns one off."""

    neighbours: float = 0.55  # words that it lacks, and the passages around it have
    note: float = 1.8  # with its tags, description and folder
    title: float = 0.3  # with aliases
    heading: float = 0.5
    speaker: float = 1.5
    reply: float = 0.5  # a question passes its score on to what follows it
    date: float = 0.9
    adjacency: float = 0.5  # two of the query's words side by side
    proximity: float = 0.6  # the query's words within one sentence
    meaning: float = 0.35  # with vectors


class Meant(NamedTuple):
    """For each passage of a note. All are empty until the note has its vectors."""

    closeness: list[float]  # 0 for unrelated text, and 1 for the same
    standing: list[float]  # see `Contrast`
    as_turns: Sequence[float] = ()  # in a dialogue, the standing with that of its sentences and neighbours


class Scorer:
    def __init__(
        self, terms: list[Term], vocabulary: Vocabulary, period: Period | None, signals: Signals, is_question: bool
    ) -> None:
        self._terms = [(term, [f" {form} " for form in term.forms]) for term in terms if term.forms]
        self._pairs = [
            (min(first.weight, second.weight), [f" {a} {b} " for a in first.forms for b in second.forms])
            for first, second in pairwise(terms)
        ]
        self._period, self._is_question = period, is_question
        self._signals = signals
        self._passage_length = vocabulary.length / max(vocabulary.passages, 1)
        self._note_length = vocabulary.length / max(vocabulary.notes, 1)
        self.full_score = sum(term.weight for term, _ in self._terms) or 1.0

    def passages(self, stored: str, length: int, day: str | None, meant: Meant | None) -> dict[int, float]:
        """Scores by passage number, for those that match; -1 stands for the note as a whole.

        `stored` is the note's rows of terms. `meant` is None without vectors.
        """
        present = [(term, found) for term, forms in self._terms if (found := [f for f in forms if f in stored])]
        head, *rows = stored.split("\n")
        nearness = self._period.nearness(date.fromisoformat(day)) if self._period and day else 0
        shared = self._whole(stored, head, length, present) + self._signals.date * self.full_score * nearness
        scores = self._by_words(stored, rows, present)
        if meant and meant.closeness:
            weight, least = self._signals.meaning * self.full_score, 0.8 * max(meant.closeness)
            close = [
                n
                for n, (value, standing) in enumerate(zip(meant.closeness, meant.standing, strict=True))
                if value >= max(CLOSE_ENOUGH, least)
                or (standing >= STANDS_OUT and (self._is_question or value >= CLOSE_ENOUGH))
            ]
            if not (present or close or nearness):
                return {}
            turns = _turns(meant.as_turns, rows, present)
            scores = {n: scores.get(n, 0) + weight * turns.get(n, meant.standing[n]) for n in (*scores, *close)}
            shared += OF_THE_NOTE * weight * max(meant.standing)
        elif meant is not None:  # guessed from its words, so that a new note is not ranked below all others
            weight = self._signals.meaning * sum(term.weight for term, _ in present)
            shared += (1 + OF_THE_NOTE) * USUAL_STANDING * weight
        if len(scores) > 1 and 0 in scores and rows[0].endswith(PROPERTIES):
            _put_text_first(scores, rows, present)
        return {number: shared + score for number, score in scores.items()} or {-1: shared}

    def _whole(self, stored: str, head: str, length: int, present: _Wanted) -> float:
        names = head.partition("\t")[0]
        signals, score = self._signals, 0.0
        for term, forms in present:
            is_named = any(form in names for form in forms)
            count = sum(map(stored.count, forms)) + TITLE_REPEATS * (is_named and signals.title > 0)
            strength = _bm25(count, length / self._note_length, NOTE_SATURATION)
            score += signals.note * term.note_weight * strength + term.weight * signals.title * is_named
        for weight, forms in self._pairs:
            score += signals.adjacency * weight * any(form in names for form in forms)
        return score

    def _by_words(self, stored: str, rows: list[str], present: _Wanted) -> dict[int, float]:
        signals = self._signals
        own: dict[int, float] = defaultdict(float)
        around: dict[int, float] = defaultdict(float)
        spoken: dict[int, float] = {}
        for term, forms in present:
            holding = {n: row.split("\t") for form in forms for n, row in enumerate(rows) if form in row}
            speaking = [n for n, parts in holding.items() if any(form in parts[2] for form in forms)]
            spoken |= dict.fromkeys(speaking, signals.speaker * max(term.weight, self.full_score / 5))
            # Where someone speaks, the others mostly use the name to address them.
            share = 0.1 if speaking and signals.speaker else 1
            for number, (body, heading, _) in holding.items():
                count = sum(body.count(form) + signals.heading * (form in heading) for form in forms)
                relative_length = (body.count(" ") - 1) / self._passage_length
                strength = _bm25(count, relative_length, PASSAGE_SATURATION)
                own[number] += share * term.weight * strength
            for number in {n + step for n in holding for step in range(-NEIGHBOURS, NEIGHBOURS + 1)} - holding.keys():
                around[number] += share * signals.neighbours * term.weight
        for weight, forms in self._pairs:
            if found := [form for form in forms if form in stored]:
                for number in own:
                    own[number] += signals.adjacency * weight * any(form in rows[number] for form in found)
        for number in own:
            own[number] += signals.proximity * _closest_together(rows[number], present)
        scores = dict(own)
        for number, score in own.items():
            if rows[number].endswith(QUESTION) and number + 1 < len(rows) and signals.reply:
                scores[number] -= signals.reply * min(score, self.full_score) / 3
                scores[number + 1] = scores.get(number + 1, 0) + signals.reply * score
        return {number: score + around[number] + spoken.get(number, 0) for number, score in scores.items()}


def _bm25(count: float, relative_length: float, saturation: float) -> float:
    return count * (saturation + 1) / (count + saturation * (1 - LENGTH_EFFECT + LENGTH_EFFECT * relative_length))


def _turns(standing: Sequence[float], rows: list[str], present: _Wanted) -> dict[int, float]:
    """The standing of each passage that someone says. It tells less if another than the one asked about says it."""
    if not standing:
        return {}
    speakers = [row.rpartition("\t")[2].rstrip(f"{QUESTION}{PROPERTIES}") for row in rows]
    named = {each for each in set(speakers) if any(form in each for _, forms in present for form in forms)}
    return {
        number: standing[number] * (ANOTHER_SPEAKER if named and speaker not in named else 1)
        for number, speaker in enumerate(speakers)
        if speaker.strip()
    }


def _closest_together(body: str, present: _Wanted) -> float:
    """The most weight that stands within the length of a sentence."""
    places = []
    for number, (_, forms) in enumerate(present):
        for form in forms:
            place = body.find(form)
            while 0 <= place < 100 * SENTENCE_CHARACTERS:
                places.append((place, number))
                place = body.find(form, place + 1)
    last_seen, best = {}, 0.0
    for place, number in sorted(places):
        last_seen[number] = place
        best = max(
            best, sum(present[n][0].weight for n, seen in last_seen.items() if place - seen < SENTENCE_CHARACTERS)
        )
    return best


def _put_text_first(scores: dict[int, float], rows: list[str], present: _Wanted) -> None:
    """Properties often repeat the text. They lead only when most of the match is theirs alone."""
    text = "".join(rows[1:])
    in_text = sum(term.weight for term, forms in present if any(form in text for form in forms))
    only_theirs = [
        term for term, forms in present if all(f not in text for f in forms) and any(f in rows[0] for f in forms)
    ]
    own = scores.pop(0)
    best = max(scores, key=scores.__getitem__)
    if sum(term.weight for term in only_theirs) > in_text:
        scores[0] = own
    elif only_theirs:
        scores[0], scores[best] = sorted((own, scores[best]))
