"""From a clause that the local models have labelled to an intent: when to act, when to ask, and when to let it be."""

import re
from dataclasses import replace
from datetime import date

from secondbrain.local_models.clauses import Clause, Mention, Span, title_of, words_at
from secondbrain.understanding import speech, statements, titles
from secondbrain.understanding.context import Context, shown_task
from secondbrain.understanding.dates import Timing, read_marked, read_timing
from secondbrain.understanding.intents import Intent
from secondbrain.understanding.lessons import NOTHING
from secondbrain.understanding.meanings import TAUGHT, Meanings
from secondbrain.understanding.pointers import points_back
from secondbrain.vault.entries import Entry

# The chances from which we act, and from which we ask. They were chosen on the corpus's held-out blocks.
TO_DO, MAY_BE_TO_DO = 0.5, 0.3
ABOUT, MAY_BE_ABOUT = 0.7, 0.35
SAME_TASK = 0.9
PLAIN = 0.7  # of a label that is not worth a question
MOST_CHOICES = 3
FEW_WORDS = 3
LEAD_LENGTH = 200

CHANGES = {"done": "task_done", "off": "task_cancelled", "move": "task_moved"}
_KINDS = {"idea": "idea", "lesson": "learning", "decision": "decision", "fact": "fact", "wait": "awaited"}
_KINDS |= {"ask": "question", "list": "list_tasks", "order": "unclear"}


class ClauseReader:
    """For one entry, whose clauses it is given in order."""

    def __init__(self, context: Context, meanings: Meanings, entry: Entry) -> None:
        self._context, self._meanings, self._entry = context, meanings, entry
        self._text, self._at = entry.text, context.workspace.zoned(entry.at)
        self._shared: tuple[int, Timing] | None = None  # where a to-do ended whose day came first, and that day
        self.found: list[Intent] = []

    def read(self, clause: Clause) -> None:
        around = [each for each in statements.sentences_of(self._text) if overlaps(clause, (each.start, each.end))]
        # Whole sentences are quoted, so that a quote cannot leave out a "not".
        words = Intent(kind="", quote=self._text[around[0].start : around[-1].end], start=clause.start)
        kind = CHANGES.get(clause.label.rstrip("!"))
        intent = (kind and self._change(replace(words, kind=kind), clause)) or self._statement(words, clause)
        if intent and not any(replace(intent, start=other.start) == other for other in self.found):
            self.found.append(intent)

    def matched(self, change: Intent, mention: Mention) -> Intent | None:
        """With its task, or with those to ask about."""
        ranked = self._meanings.tasks(mention, change.quote)[:MOST_CHOICES]
        likely = [(chance, task) for chance, task in ranked if chance >= MAY_BE_ABOUT / 2]
        if sum(chance for chance, _ in likely) < MAY_BE_ABOUT:
            return None
        chance, task = likely[0]
        if chance < ABOUT and len(likely) > 1:
            return replace(change, sure=False, tentative=False, choices=tuple(shown_task(each) for _, each in likely))
        # What is said of an appointment before its day is mostly its booking.
        is_early = change.kind == "task_done" and task.time and task.due and task.due > self._at.date()
        is_safe = change.is_order or (self._context.is_tended(task) and not is_early)
        is_sure = chance == TAUGHT or (chance >= ABOUT and change.sure and is_safe)
        return replace(change, task=task.id, sure=is_sure, tentative=False)

    def timing(self, when: str, current: date | None = None) -> Timing | None:
        return read_marked(when, self._at, self._context.date_order, current) if when else None

    def _statement(self, words: Intent, clause: Clause) -> Intent | None:
        said = self._said(clause)
        kind = _KINDS.get(clause.label) if clause.chance >= (TO_DO if clause.label == "list" else PLAIN) else None
        if kind is None and clause.to_do >= MAY_BE_TO_DO:
            kind = "event" if clause.label == "event" else "task"
        is_told = clause.label.rstrip("!") in CHANGES or kind in ("question", "list_tasks")
        if not is_told and (taught := self._meanings.taught(kind, said, title_of(self._text, clause))):
            kind = None if taught == NOTHING else kind if (kind, taught) == ("event", "task") else taught
            clause = clause._replace(to_do=1.0)
        if kind is None:
            return None
        intent = replace(words, kind=kind)
        if intent.effect == "task":
            return self._task(intent, clause)
        if intent.writes:
            core = words_at(self._text, clause.core) if intent.effect == "note" else ""
            return replace(intent, title=title) if (title := titles.title(core or said)) else None
        if not self._context.is_live:
            return None
        if kind == "list_tasks":
            when = words_at(self._text, clause.when)
            return replace(intent, when=when if self.timing(when) else "")
        return replace(intent, title=said, is_order=kind == "unclear")

    def _task(self, words: Intent, clause: Clause) -> Intent | None:
        rest = _without((clause.start, clause.end), clause.when)
        is_bare = len(words_at(self._text, clause.core).split()) == 1 and not clause.about
        if not clause.core or (is_bare and len(words_at(self._text, rest).split()) <= FEW_WORDS):  # "Out of tea"
            clause = clause._replace(core=rest, about=())
        title = speech.without_fillers(speech.without_hesitations(title_of(self._text, clause)))
        if not re.search(r"[^\W\d]", title):
            return None
        timing, unread = self._dated(title, clause)
        task = statements.as_task(words, timing, self._said(clause))
        task = replace(task, kind=words.kind if task.due else "task", sure=clause.to_do >= TO_DO, unread_date=unread)
        return self._said_again(task, clause) or task

    def _dated(self, title: str, clause: Clause) -> tuple[Timing, str]:
        """Also gives the words for its day, if they cannot be read. They then stay in the title."""
        when, shared = words_at(self._text, clause.when), self._shared
        marked, self._shared = self.timing(when), None
        if marked:
            self._shared = (clause.end, marked) if clause.when[0] < clause.core[0] else None
            return replace(marked, rest=title), ""
        own = read_timing(f"{title} {when}".strip(), self._at, self._context.date_order)
        if own.due and own.rest and not set(when.lower().split()) & set(own.rest.lower().split()[-2:]):
            return own, ""
        if when:
            return Timing(f"{title} {when}"), when
        between = self._text[shared[0] - 1 : clause.start] if shared else ""
        if shared and len(between.split()) <= 2 and not re.search(r"[.!?\n]", between):
            self._shared = (clause.end, shared[1])  # "Tomorrow I must ring Ann and pay the rent"
            return replace(shared[1], rest=title), ""
        return Timing(title), ""

    def _said_again(self, new: Intent, clause: Clause) -> Intent | None:
        """In other words. The validator knows the very same ones by itself."""
        is_near = self._context.open.likely(new.title)
        ranked = self._meanings.tasks(Mention(clause.label, self._said(clause), new.title), "") if is_near else []
        if not ranked or ranked[0][0] < SAME_TASK or not self._context.is_tended(same := ranked[0][1]):
            return None
        if same.repeat or new.repeat or (new.due and same.due and new.due != same.due):  # it may be another time
            return None
        kind = "task_moved" if new.due else "task_mentioned"
        return replace(new, kind=kind, task=same.id, title="", priority=None, sure=True)

    def _change(self, words: Intent, clause: Clause) -> Intent | None:
        is_order, said = clause.label.endswith("!"), self._said(clause)
        change = replace(words, is_order=is_order, sure=clause.chance >= PLAIN)
        name, when = words_at(self._text, clause.about + clause.core), words_at(self._text, clause.when)
        timing = self.timing(when) if change.kind == "task_moved" else None
        if change.kind == "task_moved" and not timing:
            if not (when or is_order):
                return None
            change = replace(change, when=when or said)  # the validator says that it cannot be read
        if points_back(name.strip(" .,!")):
            lead = self._text[: clause.start].strip()[-LEAD_LENGTH:]
            follows_a_task = any(one.effect in ("task", "change") for one in self.found)
            if (follows_a_task or len(lead.split()) < FEW_WORDS) and (is_order or len(said.split()) <= 2 * FEW_WORDS):
                return self._moved(replace(change, target=name, tentative=not is_order), when)
            name, said = lead, f"{lead} {said}"
        if found := self.matched(change, Mention(clause.label, said, name)):
            return self._moved(found, when)
        if is_order and change.sure:
            return self._moved(replace(change, target=name, sure=False), when)
        if timing and clause.core and change.sure:  # an appointment that was never listed
            return replace(statements.as_task(words, replace(timing, rest=title_of(self._text, clause))), sure=False)
        return None

    def _moved(self, change: Intent, when: str) -> Intent:
        task = self._context.tasks.get(change.task or "")
        timing = self.timing(when, task.due if task else None) if change.kind == "task_moved" else None
        return replace(change, due=timing.due, time=timing.time, repeat=timing.repeat) if timing else change

    def _said(self, clause: Clause) -> str:
        return self._text[clause.start : clause.end]


def overlaps(clause: Clause, span: Span) -> bool:
    return clause.start < span[1] and span[0] < clause.end


def _without(whole: Span, holes: tuple[Span, ...]) -> tuple[Span, ...]:
    edges = [whole[0], *(edge for hole in holes for edge in hole), whole[1]]
    return tuple(zip(edges[::2], edges[1::2], strict=True))
