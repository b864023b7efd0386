"""A search: tantivy picks the notes worth a look, and `ranking` scores their passages."""

import datetime
import json
import math
import re
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from secondbrain.formats.places import is_place, place_in, titled
from secondbrain.index import succession
from secondbrain.index.candidates import Candidates
from secondbrain.index.filters import allowed_notes
from secondbrain.index.postings import Postings
from secondbrain.index.query import Query
from secondbrain.index.ranking import Meant, Scorer, Signals
from secondbrain.index.vocabulary import Term, Vocabulary
from secondbrain.language import words
from secondbrain.language.periods import find_period
from secondbrain.language.recognition import language_of
from secondbrain.vault.escapes import text_of

CANDIDATE_NOTES = 100
CROWDING = 0.05  # each further passage of one note gives way to other notes
OTHER_PROJECT = 0.5
SHORTEST_SLIP = 7  # letters; "diary" and "dairy" are both words
_PROJECT = (
    "case when json_type(properties, '$.project') = 'text' then json_extract(properties, '$.project') else '' end"
)

if TYPE_CHECKING:
    from secondbrain.index.reranking import Reader
    from secondbrain.index.vectors import Probe


@dataclass(frozen=True)
class Hit:
    path: str
    title: str
    date: datetime.date | None
    start_line: int
    end_line: int
    text: str
    heading: str
    speaker: str
    kind: str
    score: float = field(metadata={"json": False})  # comparable only within one search
    superseded_by: str | None = None  # the path of the note that now holds in its place
    closeness: float = field(default=0, metadata={"json": False})  # of its meaning to the query's, with vectors
    project: str = ""  # of a memory entry
    page: int | None = None  # of a PDF
    time: str | None = None  # in a transcript, such as 12:30


@dataclass(frozen=True)
class Results:
    query: str
    hits: list[Hit]
    corrections: dict[str, str]  # a word that the vault lacks: the word searched for in its place
    terms: list[Term] = field(default_factory=list, metadata={"json": False})
    by_meaning: bool = field(default=False, metadata={"json": False})

    def matches(self, text: str) -> list[tuple[int, int]]:
        """Where the query's words stand in `text`, in any form, for highlighting."""
        said = ((span, text[span[0] : span[1]]) for span in words.spans(text))
        found = ((span, words.split(words.fold(word)) + words.inner(word)) for span, word in said)
        return [span for span, folded in found if any(term.is_among(folded) for term in self.terms)]


class _Found(NamedTuple):
    score: float
    day: str  # of two equal scores the later note wins
    note: int
    passage: int
    closeness: float = 0
    current: int | None = None  # the note that has replaced this one


class Search:
    def __init__(
        self,
        db: sqlite3.Connection,
        postings: Postings,
        query: Query,
        today: datetime.date,
        signals: Signals,
        probe: "Probe | None",
        hides: Callable[[str], bool] | None,
    ) -> None:
        self._db = db
        self._query = query
        self._vocabulary = Vocabulary(db, postings)
        allowed = allowed_notes(db, query, self._vocabulary)
        self._is_filtered = allowed is not None
        self._probe = probe if signals.meaning else None
        self._period = find_period(query.text, today) if signals.date else None
        self.terms = self._vocabulary.terms(query.text)
        # "What did I write last week?" has no subject, and a mail of that week is not the user's writing.
        self._candidates = Candidates(
            db, postings, allowed, hides, query.with_documents and bool(self.terms or not query.is_question)
        )
        self.corrections: dict[str, str] = {}
        self._correct_typos()
        self._scorer = Scorer(self.terms, self._vocabulary, self._period, signals, query.is_question)

    def hits(self, limit: int, reader: "Reader | None" = None) -> list[Hit]:
        phrases = [phrase for phrase in self._query.phrases if self._vocabulary.phrase(phrase)]
        ranked = self._find(phrases, limit)
        # Within a longer question, quotation marks often just set off a name, which the notes may inflect.
        if phrases and not ranked and len(self.terms) >= len(self._vocabulary.terms(" ".join(phrases))) + 2:
            self.corrections |= {f'"{phrase}"': phrase for phrase in phrases}
            ranked = self._find([], limit)
        ranked.sort(key=lambda found: (found.score, found.day, -found.passage), reverse=True)
        if reader and self._probe and self.terms:
            ranked = self._reranked(ranked, reader)
        return self._load(self._current_first(ranked, limit))

    def _reranked(self, ranked: list[_Found], reader: "Reader") -> list[_Found]:
        from secondbrain.index.reranking import gains

        found = gains(self._db, self._query.text, ((each.note, each.passage) for each in ranked), reader)
        unit = self._scorer.full_score
        read = [each._replace(score=each.score + unit * gain) for each, gain in zip(ranked, found, strict=False)]
        return sorted(read, key=lambda each: -each.score) + ranked[len(read) :]

    def _current_first(self, ranked: list[_Found], limit: int) -> list[_Found]:
        """A replaced note brings its successor in just above it, whether or not that has the query's words."""
        ordered: dict[tuple[int, int], _Found] = {}
        current: dict[int, int] = {}
        for found in ranked[:limit]:
            if found.note not in current:
                current[found.note] = succession.current(self._db, found.note, self._query.as_of)
            note = current[found.note]
            if note != found.note:
                if all(shown != note for shown, _ in ordered) and self._candidates.allows(note):
                    (day,) = self._db.execute("select coalesce(date, '') from notes where note = ?", (note,)).fetchone()
                    passage = next((other.passage for other in ranked if other.note == note), -1)
                    ordered[note, passage] = _Found(found.score, day, note, passage)
                found = found._replace(current=note)
            ordered.setdefault((found.note, found.passage), found)
        return list(ordered.values())[:limit]

    def _correct_typos(self) -> None:
        exact = set(words.split(words.fold(" ".join(self._query.phrases))))
        if self._period:
            exact.update(words.split(words.fold(self._query.text[self._period.start : self._period.end])))
        missing = [n for n, term in enumerate(self.terms) if not term.count and term.word not in exact]
        for number in missing[:3]:
            meant = self._vocabulary.correct(self.terms[number].word)
            if meant and self._query.is_question and not _is_a_slip(self.terms[number].word, meant.word):
                continue
            if meant and not self._candidates.is_secret(meant):
                self.corrections[self.terms[number].word] = meant.word
                self.terms[number] = meant

    def _find(self, phrases: list[str], limit: int) -> list[_Found]:
        if not self.terms:  # filters alone list the newest notes
            listed = self._candidates.by_date(None, limit) if self._is_filtered else []
            return [_Found(0, day, note, -1) for note, day in listed]
        named = self._candidates.named(words.bare(self._query.text))
        rows = self._db.execute(
            f"select note, path, terms, length, date, {_PROJECT} from notes join bodies using (note)"
            " where note in (select value from json_each(?)) order by path",
            (json.dumps([*named, *self._gather(phrases, max(CANDIDATE_NOTES, limit))]),),
        ).fetchall()
        closeness = self._probe.passages(self._db, [row[1] for row in rows]) if self._probe else None
        found = []
        for note, path, stored, length, day, project in rows:
            near = None if closeness is None else closeness.get(path, Meant([], []))
            scores = self._scorer.passages(stored, length, day, near)
            if phrases and scores:
                scores = self._with_phrases(note, scores, phrases)
            for place, passage in enumerate(sorted(scores, key=lambda n: (-scores[n], n))[:limit]):
                score = scores[passage] / (1 + CROWDING * math.log1p(place))
                score *= OTHER_PROJECT if is_of_another(project, self._query) else 1
                score += 20 * self._scorer.full_score * (note in named and place == 0)
                close = near.closeness[passage] if near and near.closeness and passage >= 0 else 0
                found.append(_Found(score, day or "", note, passage, close))
        return found

    def _gather(self, phrases: list[str], wanted: int) -> set[int]:
        candidates = self._candidates
        if phrases:  # stems let through more than the exact wording will
            return candidates.by_phrases(list(map(self._vocabulary.phrase, phrases)), 5 * wanted)
        notes = candidates.by_terms(self.terms, wanted)
        if self._period:
            notes |= {note for note, _ in candidates.by_date(self._period, wanted)}
        return notes | candidates.among(self._probe.nearest(), wanted) if self._probe else notes

    def _with_phrases(self, note: int, scores: dict[int, float], phrases: list[str]) -> dict[int, float]:
        title, text, spans = self._db.execute(
            "select title || ' ' || path, text, spans from notes join bodies using (note) where note = ?", (note,)
        ).fetchone()
        lines, spans = text.split("\n"), json.loads(spans)
        wordings = [_wording(phrase) for phrase in phrases]
        best = max(scores.values())

        def holds(text: str) -> bool:
            return all(map(_wording(text).__contains__, wordings))

        kept = {
            n: scores.get(n, best) for n, span in enumerate(spans) if holds(f"{span[2]} {text_of(lines, *span[:2])}")
        }
        return kept or ({-1: best} if holds(title) else {})

    def _load(self, ranked: list[_Found]) -> list[Hit]:
        notes = {}
        for note in {note for found in ranked for note in (found.note, found.current) if note is not None}:
            *facts, text, spans = self._db.execute(
                f"select path, title, kind, {_PROJECT}, text, spans from notes join bodies using (note) where note = ?",
                (note,),
            ).fetchone()
            notes[note] = (*facts, text.split("\n"), json.loads(spans))
        hits = []
        for found in ranked:
            path, title, kind, project, lines, spans = notes[found.note]
            # A note found by its name is shown by its opening, which comes after the properties.
            opening = int(len(spans) > 1 and bool(re.fullmatch(r"---\s*", lines[0])) and spans[0][0] == 2)
            start, end, heading, speaker = spans[opening if found.passage < 0 else found.passage]
            day = datetime.date.fromisoformat(found.day) if found.day else None
            text = text_of(lines, start, end)
            newer = None if found.current is None else notes[found.current][0]
            score = round(found.score, 3)
            page = time = None
            if kind in ("document", "attachment") and is_place(heading):
                title, heading = titled(title, heading, language_of(self._query.text)), ""
                page, time = place_in(title)
            facts = (heading, speaker, kind, score, newer, found.closeness, project, page, time)
            hits.append(Hit(path, title, day, start, end, text, *facts))
        return hits


def is_of_another(project: str, query: Query) -> bool:
    """Whether a note belongs to a project that the query is neither asked in nor names."""
    if not (project and query.project) or _wording(project) == _wording(query.project):
        return False
    return _wording(project) not in _wording(query.text)


def _is_a_slip(typed: str, meant: str) -> bool:
    """Swapped or doubled letters seldom make another word, as a changed one does: "painter" and "printer"."""
    first, second = (sorted(re.sub(r"(.)\1", r"\1", word)) for word in (typed, meant))
    return len(meant) >= SHORTEST_SLIP and first == second


def _wording(text: str) -> str:
    return f" {words.bare(text)} "
