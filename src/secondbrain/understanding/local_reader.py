"""The local models as a reader. Every word that it gives is the user's own, so it needs no `grounds`.

What the rules find said in so many words stands: a plain order, a labelled list, an announced note.
All else is read here.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from secondbrain.local_models.clauses import Clause, Mention, Span, words_at
from secondbrain.local_models.worker import Worker
from secondbrain.understanding import drafts, statements
from secondbrain.understanding.clause_intents import CHANGES, TO_DO, ClauseReader, compared, overlaps
from secondbrain.understanding.context import Context
from secondbrain.understanding.intents import Intent
from secondbrain.understanding.meanings import Meanings
from secondbrain.understanding.pointers import points_back
from secondbrain.understanding.validator import Validator
from secondbrain.vault.entries import Entry

LONGEST_PASSAGE = 400  # characters; sentences are read together up to this, each as the others' context
LONGEST_DICTATED = 12  # words of a title after "remind me to"; more is likely several things
BEYOND_DOUBT = 0.9
_UNBROKEN = re.compile(r"!?\[\[.*?\]\]|\[[^\]]*\](?:\(\S*\))?|`[^`]+`|\S*(?:://|\w[@_.=+&$%#/\\]+\w)\S*|[#@$€£]\w+")


class LocalReader:
    def __init__(self, worker: Worker, context: Context) -> None:
        self._worker, self._context = worker, context
        self._meanings = Meanings(worker, context)
        self._clauses: dict[str, list[Clause]] = {}

    def prepare(self, entries: list[Entry]) -> None:
        """Many passages at once take half the time."""
        texts = (entry.text[start:end] for entry in entries for start, end in _passages(entry))
        new = [text for text in dict.fromkeys(texts) if text not in self._clauses]
        self._clauses |= zip(new, self._worker.clauses(new), strict=True)
        if len(entries) > 1:
            self._worker.expect([words for text in new for one in self._clauses[text] for words in compared(text, one)])

    def read(self, entry: Entry, by_rules: list[Intent]) -> list[Intent]:
        """Against the tasks as they stand, so each entry is to be validated before the next is read."""
        self.prepare([entry])
        passages = ((start, self._clauses[entry.text[start:end]]) for start, end in _passages(entry))
        clauses = [_placed(clause, start, entry.text) for start, found in passages for clause in found]
        if not clauses:
            return by_rules
        reader, standing = ClauseReader(self._context, self._meanings, entry), []
        for intent in by_rules:
            span = _sentences_of(intent, entry.text)
            within = [clause for clause in clauses if overlaps(clause, span) and clause.chance >= 0.5]
            if kept := self._kept(intent, within, reader, entry):
                standing.append((span, kept))
        for clause in clauses:
            claims = [intent for span, intent in standing if overlaps(clause, span)]
            # "It turns out that the ink fades, so I need to reorder" is a note and a task.
            if all(clause.to_do >= BEYOND_DOUBT and one.effect == "note" and not one.is_order for one in claims):
                reader.read(clause)
        return sorted([*(intent for _, intent in standing), *reader.found], key=lambda intent: intent.start)

    def _kept(self, intent: Intent, within: list[Clause], reader: ClauseReader, entry: Entry) -> Intent | None:
        """What becomes of one that the rules found. `within` are the clauses of its sentences."""
        labels, to_dos = {clause.label for clause in within}, [one for one in within if one.to_do >= TO_DO]
        is_read = bool(to_dos) or any(label.rstrip("!") in CHANGES for label in labels)
        if intent.kind in ("question", "unclear"):
            is_order = any(label.endswith("!") for label in labels)
            is_more_than_a_question = is_read and intent.tentative and "ask" not in labels
            return None if "list" in labels or is_order or is_more_than_a_question else intent
        if intent.effect == "task" and intent.title:
            is_long = len(intent.title.split()) > LONGEST_DICTATED and not intent.subtasks
            if not (intent.is_order or intent.is_labelled) or (is_long and to_dos):
                return None
            return _with_day(intent, words_at(entry.text, to_dos[0].when), reader) if len(to_dos) == 1 else intent
        if intent.effect != "change":
            is_a_guess = intent.tentative and (not intent.writes or intent.lead)
            return None if is_a_guess and is_read else intent
        if not intent.is_order:  # only a new priority or the like, of which the models know nothing
            is_known = is_read or intent.kind in CHANGES.values()
            return intent if not is_known and Validator(self._context, entry).resolves(intent) else None
        if Validator(self._context, entry).resolves(intent):
            return intent
        if intent.tentative and (to_dos or (is_read and not intent.otherwise)):  # "Cancel the gym membership"
            return None
        if points_back(intent.target) or intent.kind == "task_reopened":
            return intent
        label = next((label for label, kind in CHANGES.items() if kind == intent.kind), "move")
        return reader.matched(intent, Mention(f"{label}!", intent.quote, intent.target)) or intent


def _with_day(task: Intent, when: str, reader: ClauseReader) -> Intent:
    """The rules take only what can be nothing but a date. The models also know "sat" and "el 28"."""
    rest, found = re.subn(rf"(?i)(?<!\w){re.escape(when)}(?!\w)", " ", task.title, count=1)
    if not (when and found and rest.strip()):
        return task
    if not (timing := reader.timing(when, task.due)):
        return replace(task, unread_date="" if task.due else when)
    return replace(task, title=drafts.as_title(rest), due=timing.due, time=timing.time or task.time)


def _sentences_of(intent: Intent, text: str) -> Span:
    start = text.rfind(intent.quote, 0, intent.start + len(intent.quote))
    start = start if start >= 0 else max(text.find(intent.quote), intent.start)
    end = start + max(len(intent.quote), 1)
    around = [each for each in statements.sentences_of(text) if each.start < end and start < each.end]
    return (around[0].start, around[-1].end) if around else (0, len(text))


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
    return Clause(clause.label, start, end, *parts, clause.chances)
