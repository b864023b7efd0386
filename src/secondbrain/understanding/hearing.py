"""What the two taggers find in an entry. They read it in passages, and each passage once."""

import re
from collections.abc import Iterator

from secondbrain.local_models.clauses import NAMES, Affairs, Clause, Span, Tagged
from secondbrain.local_models.worker import Worker
from secondbrain.understanding import statements
from secondbrain.vault.entries import Entry

LONGEST_PASSAGE = 400  # characters; sentences are read together up to this, each as the others' context
PLAIN_NAME = 0.8  # a chance
_UNBROKEN = re.compile(r"!?\[\[.*?\]\]|\[[^\]]*\](?:\(\S*\))?|`[^`]+`|\S*(?:://|\w[@_.=+&$%#/\\]+\w)\S*|[#@$€£]\w+")


class Hearing:
    def __init__(self, worker: Worker) -> None:
        self.worker = worker
        self._clauses: dict[str, list[Clause]] = {}
        self._affairs: dict[str, Affairs] = {}

    def prepare(self, entries: list[Entry]) -> dict[str, list[Clause]]:
        """Many passages at once take half the time. Gives those that were new."""
        texts = (entry.text[start:end] for entry in entries for start, end in _passages(entry))
        new = [text for text in dict.fromkeys(texts) if text not in self._clauses]
        self._affairs |= zip(new, self.worker.affairs(new), strict=True)
        self._clauses |= zip(new, self.worker.clauses(new), strict=True)
        return {text: self._clauses[text] for text in new}

    def clauses(self, entry: Entry) -> list[Clause]:
        self.prepare([entry])
        passages = ((start, self._clauses[entry.text[start:end]]) for start, end in _passages(entry))
        return [_placed(clause, start, entry.text) for start, found in passages for clause in found]

    def names(self, entry: Entry) -> list[Tagged]:
        return [each for each in self.affairs(entry).tagged if each.tag in NAMES and each.chance >= PLAIN_NAME]

    def affairs(self, entry: Entry) -> Affairs:
        self.prepare([entry])
        found = Affairs([], [])
        for offset, end in _passages(entry):
            clauses, tagged = self._affairs[entry.text[offset:end]]
            found.tagged.extend(each._replace(start=each.start + offset, end=each.end + offset) for each in tagged)
            for each in clauses:
                core, when, about = (tuple((a + offset, b + offset) for a, b in spans) for spans in each[-3:])
                start, stop = each.start + offset, each.end + offset
                found.clauses.append(each._replace(start=start, end=stop, core=core, when=when, about=about))
        return found


def _passages(entry: Entry) -> Iterator[Span]:
    """Of the user's own speech. An article's advice, or someone else's message, is no task list."""
    if entry.speaker is not None or not statements.is_spoken(entry):
        return
    passage: Span | None = None
    for start, end, _ in statements.sentences_of(entry.text):
        if passage and end - passage[0] <= LONGEST_PASSAGE and "\n" not in entry.text[passage[1] : start]:
            passage = (passage[0], end)
            continue
        if passage:
            yield passage
        passage = (start, end) if end - start <= statements.MAX_SENTENCE_LENGTH else None
    if passage:
        yield passage


def _placed(clause: Clause, offset: int, text: str) -> Clause:
    """In the whole entry. A title takes all of a link, a tag or an address, or none of it."""
    start, end = clause.start + offset, clause.end + offset
    wholes = [found.span() for found in _UNBROKEN.finditer(text, offset, end + LONGEST_PASSAGE)]

    def moved(spans: tuple[Span, ...], unbroken: list[Span]) -> tuple[Span, ...]:
        found: list[Span] = []
        for first, last in ((first + offset, last + offset) for first, last in spans):
            for a, b in unbroken:
                first, last = (min(first, a), max(last, b)) if a < last and first < b else (first, last)
            found.append((found.pop()[0] if found and first <= found[-1][1] else first, last))
        return tuple(found)

    parts = moved(clause.core, wholes), moved(clause.when, []), moved(clause.about, wholes)
    return Clause(
        clause.label, start, end, *parts, clause.chances, moved(clause.subject, wholes), clause.subject_chance
    )
