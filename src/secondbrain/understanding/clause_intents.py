"""From a clause that the local models have labelled to an intent: when to act, when to ask, and when to let it be."""

import re
from dataclasses import replace
from datetime import date
from itertools import islice

from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.language.periods import find_period
from secondbrain.local_models.clauses import Clause, Mention, Span, Tagged, name_of, title_of, words_at
from secondbrain.tasks.matcher import phrase
from secondbrain.understanding import statements, titles, todos, verbs
from secondbrain.understanding.clause_changes import CHANGES, PLAIN, POSSIBLE, ChangeReader, may_be_a_change
from secondbrain.understanding.clause_titles import (
    FEW_WORDS,
    lead_of,
    points_elsewhere,
    says_little,
    title_in,
    with_likely_subject,
    with_person,
    without,
)
from secondbrain.understanding.context import FRESH, Context
from secondbrain.understanding.dates import Timing, read_timing
from secondbrain.understanding.intents import Intent
from secondbrain.understanding.lessons import NOTHING
from secondbrain.understanding.meanings import Meanings
from secondbrain.vault.entries import Entry

# The chances from which we act, and from which we ask. They were chosen on weeks of captures that no score comes from.
TO_DO, MAY_BE_TO_DO = 0.72, 0.5
AMONG_OTHERS = 0.13  # added to both: beside a to-do, its reason or an aside looks like one too
WITH_A_DAY = 0.2
SAME_TASK, LIST = 0.9, 0.8
EVENT = 0.9  # of a to-do's chance. An event passes by itself, which a task must not.

_DUE = Lexicon("due")
_KINDS = {"idea": "idea", "lesson": "learning", "decision": "decision", "fact": "fact"}
_KINDS |= {"ask": "question", "list": "list_tasks", "order": "unclear"}


class ClauseReader:
    """For one entry, whose clauses it is given in order."""

    def __init__(self, context: Context, meanings: Meanings, entry: Entry, named: list[Tagged]) -> None:
        self._context, self._meanings, self._entry = context, meanings, entry
        self._named = named
        self._text, self._at = entry.text, context.workspace.zoned(entry.at)
        self._shared: tuple[int, Timing] | None = None  # where a to-do ended whose day came first, and that day
        self._before: Clause | None = None  # the last clause, if nothing came of it
        self._deed = ""  # the last that was told of. What is to do often follows from it: "Cake ordered. Pick up Sat"
        self.sentences = list(statements.sentences_of(entry.text))
        self.changes = ChangeReader(context, meanings, entry, named)
        self.found: list[Intent] = []

    def read(self, clause: Clause) -> None:
        whole = statements.around(self.sentences, clause.start, clause.end)
        assert whole  # clauses are cut from sentences
        clause = self._with_whole_date(clause)
        # Whole sentences are quoted, so that a quote cannot leave out a "not".
        words = Intent(kind="", quote=self._text[slice(*whole)], start=clause.start)
        is_request = clause.label in ("ask", "list") and self._context.is_live
        follows_a_task = any(one.effect in ("task", "change") for one in self.found)
        change = (
            self.changes.read(words, clause, follows_a_task) if may_be_a_change(clause) and not is_request else None
        )
        intent = change or self._statement(words, clause)
        is_settled = intent and intent.sure and intent.effect != "mention"
        if not (is_settled and (change or self._names_a_job(clause))) and self._gives_a_day(clause, words):
            return
        if intent and intent.task and intent.sure:  # an earlier doubt about that task is settled
            self.found = [one for one in self.found if one.sure or one.task != intent.task]
        is_dealt_with = intent and intent.task and any(one.task == intent.task for one in self.found)
        if intent and not is_dealt_with and not any(replace(intent, start=one.start) == one for one in self.found):
            self.found.append(intent)
        if clause.label == "done" or clause.to_do >= TO_DO:
            self._deed = name_of(self._text, clause) if clause.label == "done" and clause.chance >= PLAIN else ""
        if len(self._said(clause).split()) > 1:
            self._before = None if is_settled else clause

    def confirm_task(self, by_rules: Intent, within: list[Clause]) -> None:
        """A to-do that is announced in so many words needs no question, and only a hint from the models."""
        is_read = any(by_rules.quote in one.quote and one.effect != "mention" for one in self.found)
        is_plain = todos.is_announced(by_rules.quote) and not (
            says_little(by_rules.title) or todos.is_announced(by_rules.title)
        )
        if is_plain and not is_read and any(one.to_do >= POSSIBLE for one in within):
            self.found.append(by_rules)
        for place, one in enumerate(self.found):
            if one.effect == "task" and not one.sure and phrase(one.title).stems & phrase(by_rules.title).stems:
                self.found[place] = replace(one, sure=True)

    def confirm(self, by_rules: Intent, task: str) -> None:
        """A change whose words are the task's own settles a doubt, unless the models read it otherwise."""
        own = [one for one in self.found if task in (one.task, *(choice.id for choice in one.choices))]
        is_agreed = all(one.kind == by_rules.kind and not one.sure for one in own)
        is_new = any(one.effect == "task" and one.quote == by_rules.quote for one in self.found)
        if is_agreed and not (is_new or self._meanings.denies(by_rules.quote, self._context.tasks[task].title)):
            self.found = [*(one for one in self.found if one not in own), replace(by_rules, otherwise=())]

    def _names_a_job(self, clause: Clause) -> bool:
        """ "The 9th at the latest" does not."""
        return clause.label not in ("todo", "event") or bool(phrase(words_at(self._text, clause.core)).stems)

    def _gives_a_day(self, clause: Clause, words: Intent) -> bool:
        """To the to-do just before it, of which it is half taken to be a part: "…, they need them by the 20th"."""
        last = self.found[-1] if self.found and self._before is None else None
        if not last or last.effect != "task" or last.due or clause.to_do < POSSIBLE:
            return False
        if words.quote not in last.quote and self._names_a_job(clause) and clause.to_do < MAY_BE_TO_DO:
            return False
        timing = self.changes.timing(words_at(self._text, clause.when))
        if timing:
            self.found[-1] = replace(last, due=timing.due, time=timing.time, repeat=timing.repeat)
        return bool(timing)

    def _with_whole_date(self, clause: Clause) -> Clause:
        """Marked as "on Monday", "on Monday the 26th" would give a wrong day."""
        if not clause.when:
            return clause
        *earlier, (start, end) = clause.when
        before = (re.search(rf"\b(?:\w{{1,5}} ){{{count}}}$", self._text[clause.start : start]) for count in (2, 1))
        is_whole = earlier or _DUE.match("preposition_first", lowered(self._text[start:end]))
        small = (each[0] for each in before if each and not is_whole and not phrase(each[0]).stems)
        if leading := next((each for each in small if self.changes.timing(each + self._text[start:end])), ""):
            start -= len(leading)  # "for the" would be left hanging in the title
            core = tuple((a, min(b, start) if a < end else b) for a, b in clause.core if not start <= a < end)
            clause = clause._replace(core=core, when=((start, end),))
        worded = tuple(span for span in clause.core if span[0] < end or not self._text[slice(*span)].isdigit())
        limit = min([clause.end, *(first for first, _ in worded + clause.about if first >= end)])
        following = re.compile(r"[^\s.,;!?]+(?:[.:]\d+)?").finditer(self._text, end, limit)
        marked = self.changes.timing(words_at(self._text, clause.when))
        for word in reversed(list(islice(following, FEW_WORDS))):
            longer = (*earlier, (start, word.end()))
            if self.changes.timing(words_at(self._text, longer)) not in (None, marked):
                return clause._replace(
                    when=longer, core=tuple(one for one in clause.core if not end <= one[0] < word.end())
                )
        return clause

    def _statement(self, words: Intent, clause: Clause) -> Intent | None:
        said = self._said(clause)
        kind = _KINDS.get(clause.label) if clause.chance >= (LIST if clause.label == "list" else PLAIN) else None
        kind = "question" if kind == "list_tasks" and looks_back(said, self._at.date()) else kind
        to_do = clause.to_do - AMONG_OTHERS * (len(self._text.split()) > len(said.split()) + 1)
        if clause.label in ("todo", "event", "move") and self.changes.timing(words_at(self._text, clause.when)):
            # An idea with a day is a plan. So is a move of what was never listed, if it says what that is.
            is_vague = clause.label == "move" and says_little(title_of(self._text, clause))
            to_do += min(clause.chance, MAY_BE_TO_DO) if is_vague else clause.chance_of("idea", "move") + WITH_A_DAY
        is_asked = clause.label == "event" and "?" in self._text[clause.end - 1 : clause.end + 1]  # "Is it on 3 July?"
        if kind is None and to_do >= MAY_BE_TO_DO and not is_asked:
            kind = "event" if clause.label == "event" and clause.chance_of("event") >= EVENT * clause.to_do else "task"
        is_told = clause.label.rstrip("!") in CHANGES or kind in ("question", "list_tasks")
        is_sure = to_do >= TO_DO
        if not is_told and (taught := self._meanings.taught(kind, said, title_of(self._text, clause))):
            kind = None if taught == NOTHING else kind if (kind, taught) == ("event", "task") else taught
            is_sure = True
        if kind is None:
            return None
        intent = replace(words, kind=kind)
        if intent.effect == "task":
            return self._task(replace(intent, sure=is_sure), clause)
        if intent.writes:
            core = words_at(self._text, clause.core) if intent.effect == "note" else ""
            return replace(intent, title=title) if (title := titles.title(core or said)) else None
        if not self._context.is_live:
            return None
        if kind == "list_tasks":
            when = words_at(self._text, clause.when)
            return replace(intent, when=when if self.changes.timing(when) else "")
        return replace(intent, title=said, is_order=kind == "unclear")

    def _task(self, words: Intent, clause: Clause) -> Intent | None:
        clause = with_likely_subject(self._text, clause)
        title, lead = title_in(self._text, clause), self._subject(clause)
        if not any(len(stem) > 1 and not stem.isdigit() for stem in phrase(title).stems):
            return None
        if says_little(title) and todos.is_announced(f"{title} go"):  # "I need to, um,"
            return None
        timing, unread = self._dated(title, clause)
        is_short = len(phrase(title).stems) <= FEW_WORDS and not clause.about
        if points_elsewhere(title):
            timing = replace(
                timing,
                rest=titles.with_subject(timing.rest, lead or lead_of(self._text, clause) or self._entry_before()),
            )
        elif says_little(title) and (len(self._said(clause).split()) > FEW_WORDS or verbs.is_infinitive(title)):
            timing = replace(timing, rest=titles.with_subject(timing.rest, lead))
        elif self._before and self._before.to_do >= MAY_BE_TO_DO / 2 and is_short:  # "Knives are blunt. Get them done"
            timing = replace(timing, rest=titles.with_subject(timing.rest, self._said(self._before)))
            self.found = [one for one in self.found if one.start != self._before.start]
        timing = replace(timing, rest=with_person(timing.rest, self._text, clause, self._named))
        task = statements.as_task(words, timing, self._said(clause))
        task = replace(task, kind=words.kind if task.due else "task", unread_date=unread)
        return self._said_again(task, clause) or task

    def _dated(self, title: str, clause: Clause) -> tuple[Timing, str]:
        """Also gives the words for its day, if they cannot be read. They then stay in the title."""
        when, shared = words_at(self._text, clause.when), self._shared
        marked, self._shared = self.changes.timing(when), None
        if marked:
            self._shared = (clause.end, marked) if clause.core and clause.when[0] < clause.core[0] else None
            return replace(marked, rest=title), ""
        own = read_timing(f"{title} {when}".strip(), self._at, self._context.date_order)
        if own.due and own.rest:  # "by Friday before it doubles"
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
        people = phrase(" ".join(self._text[each.start : each.end] for each in self._named)).stems
        fits = (fit for fit in self._context.open.fits(new.title) if any(len(one) > 1 for one in fit.shared - people))
        near = [fit.task for fit in fits if fit.has_head or len(fit.shared) > 1]
        ranked = self._meanings.tasks(Mention(clause.label, self._said(clause), new.title), "") if near else []
        if not ranked or ranked[0][0].chance < SAME_TASK:
            return None
        if (same := ranked[0][1]) not in near or not self._context.is_tended(same):
            return None
        is_another_time = new.due and same.due and new.due != same.due and (new.time and same.time)
        if same.repeat or new.repeat or is_another_time:
            return None
        if clause.label == "event" and not same.time and (new.time or clause.chance_of("done") >= POSSIBLE):
            self.found.append(Intent(kind="task_done", quote=new.quote, start=new.start, task=same.id))
            return None  # "Got an MOT slot for Friday" ends "Book the MOT", and is an appointment
        kind = "task_moved" if new.due else "task_mentioned"
        return replace(new, kind=kind, task=same.id, title="", priority=None, sure=True)

    def _said(self, clause: Clause) -> str:
        return self._text[clause.start : clause.end]

    def _subject(self, clause: Clause) -> str:
        """What was said just before its title, and is no task's yet."""
        before = without((clause.start, clause.core[0][0]), clause.when) if clause.core else ()
        own = words_at(self._text, before)
        return own if len(phrase(own).stems) > 1 else self._deed or (self._said(self._before) if self._before else "")

    def _entry_before(self) -> str:
        """If that was just now. A private one lends no words to a task that is not."""
        is_private = self._context.workspace.is_private
        before = [each for each in self._context.entries_before(self._entry)[-1:] if self._entry.at - each.at <= FRESH]
        return next((titles.own_words(each.text) for each in before if not is_private(each.path)), "")


def looks_back(asked: str, today: date) -> bool:
    """What was done on some day is a question for the notes, however like "what is due today?" it sounds."""
    period = find_period(asked, today)
    return period is not None and (period.last < today or verbs.tells_of_the_past(lowered(asked)))


def overlaps(clause: Clause, span: Span) -> bool:
    return clause.start < span[1] and span[0] < clause.end


def compared(text: str, clause: Clause) -> list[str]:
    """The words of it that are likely to be held against others."""
    if may_be_a_change(clause):
        return list(filter(None, [text[clause.start : clause.end], name_of(text, clause)]))
    return [titles.capitalised(title_in(text, clause))] if clause.to_do >= TO_DO else []
