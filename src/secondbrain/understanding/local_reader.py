"""The local models as a reader. Every word that it gives is the user's own, so it needs no `grounds`.

What the rules find said in so many words stands: a plain order, a labelled list, an announced note.
All else is read here.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial

from secondbrain.local_models import files, supply
from secondbrain.local_models.clauses import Clause, Mention, Span, words_at
from secondbrain.local_models.worker import Worker, WorkerError, worker_for
from secondbrain.understanding import drafts, statements
from secondbrain.understanding.affair_intents import AffairReader
from secondbrain.understanding.clause_changes import CHANGES
from secondbrain.understanding.clause_intents import LIST, TO_DO, ClauseReader, compared, looks_back, overlaps
from secondbrain.understanding.context import Context
from secondbrain.understanding.hearing import Hearing
from secondbrain.understanding.intents import Intent
from secondbrain.understanding.meanings import Meanings
from secondbrain.understanding.news import read_news
from secondbrain.understanding.pointers import points_back
from secondbrain.understanding.validator import Validator
from secondbrain.vault.entries import Entry

LONGEST_DICTATED = 12  # words of a title after "remind me to"; more is likely several things
BEYOND_DOUBT = 0.9


class LocalReader:
    """Nothing is fetched or loaded until there is something to read. With `may_wait`, it waits for the download."""

    def __init__(self, context: Context, may_wait: bool) -> None:
        self._context, self._may_wait = context, may_wait

    @property
    def state(self) -> str:
        return self._supply.state

    def prepare(self, entries: list[Entry]) -> None:
        with self._unless_it_stops():
            if self._worker and (new := self._hearing.prepare(entries)):
                self._worker.expect([each for text in new for one in new[text] for each in compared(text, one)])

    def read(self, entry: Entry, by_rules: list[Intent]) -> list[Intent] | None:
        """None without the models. The tasks count as they stand, so validate each entry before the next is read."""
        with self._unless_it_stops():
            if self._worker:
                clauses = self._hearing.clauses(entry)
                affairs = AffairReader(self._context, self._hearing, entry)
                return affairs.with_own(partial(self._merged, entry), clauses, by_rules) if clauses else by_rules
        return None

    def news(self, entry: Entry, found: list[Intent]) -> list[Intent] | None:
        """Of people and goals. `found` is what else the entry holds."""
        with self._unless_it_stops():
            if self._worker and self._hearing.clauses(entry):
                return read_news(entry, found, self._context, self._hearing)
        return None

    @cached_property
    def _supply(self) -> supply.Supply:
        return self._context.workspace.supply_of(files.LANGUAGE, self._may_wait)

    @property
    def _worker(self) -> Worker | None:
        return worker_for(self._supply.folder) if self._supply.folder else None

    @cached_property
    def _hearing(self) -> Hearing:
        assert self._worker
        self._context.hearing = Hearing(self._worker)
        return self._context.hearing

    @cached_property
    def _meanings(self) -> Meanings:
        assert self._worker
        return Meanings(self._worker, self._context)

    @contextmanager
    def _unless_it_stops(self) -> Iterator[None]:
        try:
            yield
        except WorkerError as error:
            self._supply = supply.Supply.of(files.LANGUAGE, "broken")
            self._context.workspace.notify(f"The local model stopped, so the rules read in its place. {error}")

    def _merged(self, entry: Entry, clauses: list[Clause], by_rules: list[Intent]) -> list[Intent]:
        reader, standing, hints = ClauseReader(self._context, self._meanings, entry, self._hearing.names(entry)), [], []
        for intent in by_rules:
            span = _words_of(intent, entry.text, reader.sentences)
            within = [clause for clause in clauses if overlaps(clause, span) and clause.chance >= 0.5]
            if kept := self._kept(intent, within, reader, entry):
                standing.append((span, kept))
            elif not any(clause.label == "still" for clause in within):
                hints.append(intent)
        for clause in clauses:
            claims = [intent for span, intent in standing if overlaps(clause, span)]
            # "It turns out that the ink fades, so I need to reorder" is a note and a task.
            if all(clause.to_do >= BEYOND_DOUBT and one.effect == "note" and not one.is_order for one in claims):
                reader.read(clause)
        for hint in hints:
            for announced in (one for one in (hint, *hint.otherwise) if one.effect == "task" and one.title):
                span = _words_of(announced, entry.text, reader.sentences)
                reader.confirm_task(announced, [clause for clause in clauses if overlaps(clause, span)])
            is_passing = hint.kind in CHANGES.values() and not hint.is_order
            if is_passing and (task := Validator(self._context, entry).surely_about(hint)):
                reader.confirm(hint, task)
        return sorted([*(intent for _, intent in standing), *reader.found], key=lambda intent: intent.start)

    def _kept(self, intent: Intent, within: list[Clause], reader: ClauseReader, entry: Entry) -> Intent | None:
        """What becomes of one that the rules found. `within` are the clauses of its sentences."""
        labels, to_dos = {clause.label for clause in within}, [one for one in within if one.to_do >= TO_DO]
        is_read = bool(to_dos) or any(label.rstrip("!") in CHANGES for label in labels)
        if intent.kind in ("question", "unclear"):
            is_order = any(label.endswith("!") for label in labels)
            is_more_than_a_question = is_read and intent.tentative and not labels & {"ask", "event"}
            is_list = any(one.chance_of("list") >= LIST for one in within) and not looks_back(
                intent.quote, entry.at.date()
            )
            return None if is_list or is_order or is_more_than_a_question else intent
        if intent.effect == "list" or intent.kind == "same_person":
            return intent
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
        return reader.changes.matched(intent, Mention(f"{label}!", intent.quote, intent.target)) or intent


def _with_day(task: Intent, when: str, reader: ClauseReader) -> Intent:
    """The rules take only what can be nothing but a date. The models also know "sat" and "el 28"."""
    rest, found = re.subn(rf"(?i)(?<!\w){re.escape(when)}(?!\w)", " ", task.title, count=1)
    if not (when and found and rest.strip()):
        return task
    if not (timing := reader.changes.timing(when, task.due)):
        return replace(task, unread_date="" if task.due else when)
    return replace(task, title=drafts.as_title(rest), due=timing.due, time=timing.time or task.time)


def _words_of(intent: Intent, text: str, said: list[statements.Sentence]) -> Span:
    """Where one of the rules' intents stands. An order may begin within the sentence that it quotes."""
    start = text.rfind(intent.quote, 0, intent.start + len(intent.quote))
    start = start if start >= 0 else text.find(intent.quote)
    if start < 0 or not intent.quote:  # the conversation has put it in other words
        return 0, len(text)
    end = start + len(intent.quote)
    if intent.kind == "question":
        return start, end
    first, last = statements.around(said, start, end) or (start, end)
    return (max(first, intent.start) if intent.lead else first), last
