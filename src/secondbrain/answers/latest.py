"""The latest word wins: "they put it up to 950" replaces the rent that was said before, with no command."""

import re
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

from secondbrain.answers import reading
from secondbrain.answers.evidence import Passage, Pick, joined, passages, repeats, terms_in
from secondbrain.errors import BrainError
from secondbrain.index.query import Query
from secondbrain.index.search import Hit, Results, is_of_another
from secondbrain.local_models.worker import Worker
from secondbrain.workspace import Workspace

ON_THE_QUESTION, ON_THE_ANSWER = 2, 3  # later passages that are read for being like each
MOST_CHANGES = 3  # that are followed, one to the next
JUST_AFTER = timedelta(minutes=30)
# Log odds, added to the ranker's. They were chosen on questions that no score comes from.
PER_COSINE, EVEN_COSINE, AFTERTHOUGHT, HOPELESS = 30, 0.93, 3.0, -4.5
_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")


class Succession:
    """For one question. Without the `ranker`, only a change of number is noticed."""

    def __init__(
        self, workspace: Workspace, ranker: Worker | None, question: str, query: Query, results: Results
    ) -> None:
        self._workspace, self._ranker, self._question = workspace, ranker, question
        self._query, self._results = query, results

    def current_first(self, picks: list[Pick]) -> list[Pick]:
        """What replaced the best of them comes first, and what it replaced is marked."""
        if not picks or not picks[0].hit.date or picks[0].hit.speaker:  # in a dialogue, each speaks for themselves
            return picks
        chain = picks[:1]
        while len(chain) <= MOST_CHANGES and (later := self._replacement(chain[-1])):
            chain.append(later)
        others = [pick for pick in picks if all(pick.place != each.place for each in chain)]
        older = [pick for pick in others[:2] if pick.hit.date and self._order(pick.hit) < self._order(chain[0].hit)]
        older = [pick for pick in older if pick.hit.path != chain[0].hit.path or pick.hit.kind == "daily"]
        first = Passage(chain[0].hit, (chain[0].quote,))
        replaced = [pick for pick, by in zip(older, self._judged([(old, first) for old in older]), strict=True) if by]
        earlier = [replace(pick, is_earlier=True) for pick in [*reversed(chain[:-1]), *replaced]]
        return [chain[-1], *earlier, *(pick for pick in others if not earlier)]

    def _replacement(self, pick: Pick) -> Pick | None:
        alike = Query(pick.quote.text, since=pick.hit.date, as_of=self._query.as_of, by_meaning=True, is_question=True)
        found = [
            *self._later(pick, self._results.hits)[:ON_THE_QUESTION],
            *self._later(pick, self._workspace.index.search(alike, 20).hits)[:ON_THE_ANSWER],
            *self._afterthought(pick.hit),
        ]
        distinct = {(each.hit.path, each.hit.start_line): each for each in found}.values()
        windows = [reading.windows_of(each, self._results.terms)[0] for each in distinct]
        changes = [new for new in self._judged([(pick, window) for window in windows]) if new]
        return max(changes, key=lambda new: new.score, default=None)

    def _judged(self, pairs: list[tuple[Pick, Passage]]) -> list[Pick | None]:
        """For each, the words of the later passage that replace the pick."""
        language = self._workspace.local_model("language") if self._ranker and pairs else None
        if not (self._ranker and language):
            return [self._by_numbers(*pair) for pair in pairs]
        shown = [(reading.pieces(Passage(old.hit, (old.quote,))), reading.pieces(later)) for old, later in pairs]
        language.expect([" ".join(pieces) for pair in shown for pieces in pair])
        odds = [
            PER_COSINE * (language.cosines(" ".join(before), [" ".join(after)])[0] - EVEN_COSINE)
            + AFTERTHOUGHT * any(each.hit == later.hit for each in self._afterthought(old.hit))
            for (before, after), (old, later) in zip(shown, pairs, strict=True)
        ]
        hopeful = [number for number, each in enumerate(odds) if each > HOPELESS]
        findings = self._ranker.replacements(self._question, [shown[number] for number in hopeful])
        found: list[Pick | None] = [None] * len(pairs)
        for number, finding in zip(hopeful, findings, strict=True):
            old, later = pairs[number]
            new = replace(reading.picked(later, finding, self._results.terms), score=odds[number] + finding.odds)
            found[number] = new if new.score > 0 and not repeats(new, old) else None
        return found

    def _by_numbers(self, old: Pick, later: Passage) -> Pick | None:
        """Another number is given, beside the old one or with all that the old sentence had of the question."""
        whole, terms = joined(later.hit, list(later.quotes)), self._results.terms
        before, after = (set(_NUMBER.findall(each.text)) for each in (old.quote, whole))
        is_a_correction = any(len(number) > 2 for number in before & after)
        is_the_same_matter = set() < terms_in(terms, old.quote.text) <= terms_in(terms, whole.text)
        is_alike = {len(number) for number in before} & {len(number) for number in after - before}
        is_brief = len(whole.text) <= reading.SHOWN_WHOLE
        return Pick(later.hit, whole) if is_alike and is_brief and (is_a_correction or is_the_same_matter) else None

    def _later(self, pick: Pick, hits: list[Hit]) -> list[Passage]:
        own = (hit for hit in hits if hit.date and not hit.speaker and not is_of_another(hit.project, self._query))
        own = (hit for hit in own if hit.kind not in ("document", "attachment"))  # someone else's word replaces none
        later = [hit for hit in own if self._order(hit) > self._order(pick.hit)]
        # Further down a recipe is no later word. Only a day's note is written in the order of time.
        later = [hit for hit in later if hit.path != pick.hit.path or hit.kind == "daily"]
        return reading.by_turns(passages(later, self._question))

    def _afterthought(self, hit: Hit) -> list[Passage]:
        """The entry just after it. "Sorry, make that Thursday" shares no word with anything."""
        try:
            entries = self._workspace.note(hit.path).entries
        except BrainError:  # changed since the search
            return []
        for own, after in pairwise(entries):
            if (
                own.text_line <= hit.start_line <= own.end_line
                and after.at - own.at <= JUST_AFTER
                and not after.speaker
            ):
                following = replace(hit, start_line=after.text_line, end_line=after.end_line, text=after.text)
                return passages([following], self._question)
        return []

    def _order(self, hit: Hit) -> tuple[date, int, int]:
        """Two notes of one day are told apart by when they were saved."""
        try:
            saved = (self._workspace.root / hit.path).stat().st_mtime_ns
        except OSError:
            saved = 0
        return hit.date or date.min, saved, hit.start_line
