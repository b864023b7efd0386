"""From a clause that the local models have labelled to an intent: when to act, when to ask, and when to let it be."""

import re
from dataclasses import replace
from datetime import date
from itertools import islice

from secondbrain.local_models.clauses import RELATIONS, Clause, Mention, Span, title_of, words_at
from secondbrain.tasks.matcher import phrase
from secondbrain.understanding import statements, titles
from secondbrain.understanding.clause_titles import FEW_WORDS, points_elsewhere, says_little, title_in, with_subject
from secondbrain.understanding.context import FRESH, Context, shown_task
from secondbrain.understanding.dates import Timing, read_marked, read_timing
from secondbrain.understanding.intents import Intent
from secondbrain.understanding.lessons import NOTHING
from secondbrain.understanding.meanings import TAUGHT, Meanings
from secondbrain.understanding.pointers import points_back
from secondbrain.vault.entries import Entry

# The chances from which we act, and from which we ask. They were chosen on weeks of captures that no score comes from.
TO_DO, MAY_BE_TO_DO = 0.6, 0.45
AMONG_OTHERS = 0.2  # added to both: beside a to-do, its reason or an aside looks like one too
ABOUT, MAY_BE_ABOUT = 0.7, 0.5
MAY_BE_A_CHANGE = 0.08  # "the patch is holding" is plain diary, unless "Patch the waders" is open
SAME_TASK = 0.9
PLAIN = 0.7  # of a label that is not worth a question
MOST_CHOICES = 3
LEAD_LENGTH = 200

CHANGES = {"done": "task_done", "off": "task_cancelled", "move": "task_moved"}
_ORDERS = tuple(f"{label}!" for label in CHANGES)
_KINDS = {"idea": "idea", "lesson": "learning", "decision": "decision", "fact": "fact", "wait": "awaited"}
_KINDS |= {"ask": "question", "list": "list_tasks", "order": "unclear"}


class ClauseReader:
    """For one entry, whose clauses it is given in order."""

    def __init__(self, context: Context, meanings: Meanings, entry: Entry) -> None:
        self._context, self._meanings, self._entry = context, meanings, entry
        self._text, self._at = entry.text, context.workspace.zoned(entry.at)
        self._shared: tuple[int, Timing] | None = None  # where a to-do ended whose day came first, and that day
        self._before: Clause | None = None  # the last clause, if nothing came of it
        self.found: list[Intent] = []

    def read(self, clause: Clause) -> None:
        around = [each for each in statements.sentences_of(self._text) if overlaps(clause, (each.start, each.end))]
        clause = self._with_whole_date(clause)
        # Whole sentences are quoted, so that a quote cannot leave out a "not".
        words = Intent(kind="", quote=self._text[around[0].start : around[-1].end], start=clause.start)
        is_request = clause.label in ("ask", "list") and self._context.is_live
        change = self._change(words, clause) if _may_be_a_change(clause) and not is_request else None
        intent = change or self._statement(words, clause)
        if not (intent and intent.sure and intent.effect != "mention") and self._gives_a_day(clause, words):
            return
        if intent and intent.task and intent.sure:  # an earlier doubt about that task is settled
            self.found = [one for one in self.found if one.sure or one.task != intent.task]
        is_dealt_with = intent and intent.task and any(one.task == intent.task for one in self.found)
        if intent and not is_dealt_with and not any(replace(intent, start=one.start) == one for one in self.found):
            self.found.append(intent)
        if len(self._said(clause).split()) > 1:
            self._before = None if intent and intent.sure and intent.effect != "mention" else clause

    def matched(self, change: Intent, mention: Mention, clause: Clause | None = None) -> Intent | None:
        """With its task, or those to ask about. With a `clause`, the task has a say in what kind of change it is."""
        ranked = self._meanings.tasks(mention, change.quote)[:MOST_CHOICES]
        likely = [(bearing, task) for bearing, task in ranked if bearing.chance >= MAY_BE_ABOUT / 2]
        if not likely:
            return None
        (chance, relations), task = likely[0]
        kind, is_so = change.kind, 1.0
        if clause and chance == TAUGHT and clause.label == "still":  # "haven't painted it" is much like "painted it"
            return None
        if clause and relations:
            label, is_so = _relation(clause, relations)
            if label not in CHANGES:
                return None
            kind = CHANGES[label]
        if sum(bearing.chance for bearing, _ in likely) * is_so < MAY_BE_ABOUT:
            return None
        change = replace(change, kind=kind, tentative=False)
        if chance < ABOUT and len(likely) > 1:
            return replace(change, sure=False, choices=tuple(shown_task(each) for _, each in likely))
        # What is said of an appointment before its day is mostly its booking.
        is_early = kind == "task_done" and task.time and task.due and task.due > self._at.date()
        is_in_vain = clause and clause.chance_of("still") >= MAY_BE_TO_DO
        if clause and clause.chance_of(*CHANGES, *_ORDERS) < MAY_BE_TO_DO and chance != TAUGHT:  # it reads as diary
            if not phrase(task.title).stems & phrase(mention.clause).stems:
                return None
        is_safe = change.is_order or (self._context.is_tended(task) and not (is_early or is_in_vain))
        is_sure = chance == TAUGHT or (chance * is_so >= ABOUT and change.sure and is_safe)
        return replace(change, task=task.id, sure=is_sure)

    def confirm_task(self, by_rules: Intent) -> None:
        """A to-do that is announced in so many words needs no question."""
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

    def timing(self, when: str, current: date | None = None) -> Timing | None:
        return read_marked(when, self._at, self._context.date_order, current) if when else None

    def _gives_a_day(self, clause: Clause, words: Intent) -> bool:
        """To the to-do just before it, of which it is half taken to be a part: "…, they need them by the 20th"."""
        last = self.found[-1] if self.found and self._before is None else None
        if (
            not last
            or last.effect != "task"
            or last.due
            or words.quote not in last.quote
            or clause.to_do < MAY_BE_A_CHANGE
        ):
            return False
        timing = self.timing(words_at(self._text, clause.when))
        if timing:
            self.found[-1] = replace(last, due=timing.due, time=timing.time, repeat=timing.repeat)
        return bool(timing)

    def _with_whole_date(self, clause: Clause) -> Clause:
        """Marked as "on Monday", "on Monday the 26th" would give a wrong day."""
        if not clause.when:
            return clause
        *earlier, (start, end) = clause.when
        leading = re.search(r"(?:\w{1,5} ){1,2}$", self._text[clause.start : start])
        if leading and not earlier and not phrase(leading[0]).stems and self.timing(leading[0] + self._text[start:end]):
            start -= len(leading[0])  # "for the" would be left hanging in the title
            core = tuple((a, min(b, start) if a < end else b) for a, b in clause.core if not start <= a < end)
            clause = clause._replace(core=core, when=((start, end),))
        limit = min([clause.end, *(first for first, _ in clause.core + clause.about if first >= end)])
        following = re.compile(r"[^\s.,;!?]+(?:[.:]\d+)?").finditer(self._text, end, limit)
        for word in reversed(list(islice(following, FEW_WORDS))):
            longer = (*earlier, (start, word.end()))
            if self.timing(words_at(self._text, longer)) not in (None, self.timing(words_at(self._text, clause.when))):
                return clause._replace(when=longer)
        return clause

    def _statement(self, words: Intent, clause: Clause) -> Intent | None:
        said = self._said(clause)
        kind = _KINDS.get(clause.label) if clause.chance >= (TO_DO if clause.label == "list" else PLAIN) else None
        to_do = clause.to_do - AMONG_OTHERS * (len(self._text.split()) > len(said.split()) + 1)
        if kind is None and to_do >= MAY_BE_TO_DO:
            kind = "event" if clause.label == "event" else "task"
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
            return replace(intent, when=when if self.timing(when) else "")
        return replace(intent, title=said, is_order=kind == "unclear")

    def _task(self, words: Intent, clause: Clause) -> Intent | None:
        title, lead = title_in(self._text, clause), self._subject(clause)
        if not any(len(stem) > 1 and not stem.isdigit() for stem in phrase(title).stems):
            return None
        timing, unread = self._dated(title, clause)
        is_short = len(phrase(title).stems) <= FEW_WORDS and not clause.about
        if points_elsewhere(title):
            timing = replace(timing, rest=with_subject(timing.rest, lead or self._lead(clause) or self._entry_before()))
        elif says_little(title) and len(self._said(clause).split()) > FEW_WORDS:
            timing = replace(timing, rest=with_subject(timing.rest, lead))
        elif self._before and self._before.to_do >= MAY_BE_TO_DO / 2 and is_short:  # "Knives are blunt. Get them done"
            timing = replace(timing, rest=with_subject(timing.rest, self._said(self._before)))
            self.found = [one for one in self.found if one.start != self._before.start]
        task = statements.as_task(words, timing, self._said(clause))
        task = replace(task, kind=words.kind if task.due else "task", unread_date=unread)
        return self._said_again(task, clause) or task

    def _dated(self, title: str, clause: Clause) -> tuple[Timing, str]:
        """Also gives the words for its day, if they cannot be read. They then stay in the title."""
        when, shared = words_at(self._text, clause.when), self._shared
        marked, self._shared = self.timing(when), None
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
        near = [fit.task for fit in self._context.open.fits(new.title) if fit.has_head or len(fit.shared) > 1]
        ranked = self._meanings.tasks(Mention(clause.label, self._said(clause), new.title), "") if near else []
        if not ranked or ranked[0][0].chance < SAME_TASK:
            return None
        if (same := ranked[0][1]) not in near or not self._context.is_tended(same):
            return None
        is_another_time = new.due and same.due and new.due != same.due and (new.time and same.time)
        if same.repeat or new.repeat or is_another_time:
            return None
        if new.kind == "event" and clause.chance_of("done") >= MAY_BE_A_CHANGE and not same.time:
            self.found.append(Intent(kind="task_done", quote=new.quote, start=new.start, task=same.id))
            return None  # "Got an MOT slot for Friday" ends "Book the MOT", and is an appointment
        kind = "task_moved" if new.due else "task_mentioned"
        return replace(new, kind=kind, task=same.id, title="", priority=None, sure=True)

    def _change(self, words: Intent, clause: Clause) -> Intent | None:
        label, said = max((*CHANGES, *_ORDERS), key=clause.chance_of), self._said(clause)
        is_order = clause.label in _ORDERS
        change = replace(words, kind=CHANGES[label.rstrip("!")], is_order=is_order)
        is_plain = clause.chance_of(label.rstrip("!"), f"{label.rstrip('!')}!") >= PLAIN
        name, when = words_at(self._text, clause.about + clause.core), words_at(self._text, clause.when)
        if points_back(name.strip(" .,!")) and (name or is_plain):
            lead, follows_a_task = self._lead(clause), any(one.effect in ("task", "change") for one in self.found)
            if (follows_a_task or len(lead.split()) < FEW_WORDS) and (is_order or len(said.split()) <= 2 * FEW_WORDS):
                pointing = replace(change, target=name, tentative=not is_order)
                return self._moved(pointing, when) if is_plain else None
            name, said = lead, f"{lead} {said}".strip()
        if found := self.matched(change, Mention(label, said, name), clause):
            return self._moved(found, when)
        if is_order and is_plain:  # the validator says that no task matches
            return self._moved(replace(change, target=name, sure=False), when)
        if label == "move" and is_plain and clause.core and (timing := self.timing(when)):  # it was never listed
            return replace(statements.as_task(words, replace(timing, rest=title_in(self._text, clause))), sure=False)
        return None

    def _moved(self, change: Intent, when: str) -> Intent | None:
        """A move gets its day. One that cannot be read is left to the validator, which says so."""
        if change.kind != "task_moved":
            return change
        task = self._context.tasks.get(change.task or "")
        timing = self.timing(when, task.due if task else None) or read_timing(when, self._at, self._context.date_order)
        if timing.due:
            return replace(change, due=timing.due, time=timing.time, repeat=timing.repeat)
        return replace(change, when=when or change.quote) if when or change.is_order else None

    def _said(self, clause: Clause) -> str:
        return self._text[clause.start : clause.end]

    def _subject(self, clause: Clause) -> str:
        """What was said just before its title, and is no task's yet."""
        own = self._text[clause.start : clause.core[0][0]] if clause.core else ""
        return own if len(phrase(own).stems) > 1 else self._said(self._before) if self._before else ""

    def _lead(self, clause: Clause) -> str:
        return titles.own_words(self._text[: clause.start]).strip()[-LEAD_LENGTH:]

    def _entry_before(self) -> str:
        """If that was just now. A private one lends no words to a task that is not."""
        is_private = self._context.workspace.is_private
        before = [each for each in self._context.entries_before(self._entry)[-1:] if self._entry.at - each.at <= FRESH]
        return next((titles.own_words(each.text) for each in before if not is_private(each.path)), "")


def overlaps(clause: Clause, span: Span) -> bool:
    return clause.start < span[1] and span[0] < clause.end


def compared(text: str, clause: Clause) -> list[str]:
    """The words of it that are likely to be held against others."""
    if _may_be_a_change(clause):
        return list(filter(None, [text[clause.start : clause.end], words_at(text, clause.about + clause.core)]))
    return [titles.capitalised(title_in(text, clause))] if clause.to_do >= TO_DO else []


def _may_be_a_change(clause: Clause) -> bool:
    return clause.chance_of(*CHANGES, *_ORDERS) >= MAY_BE_A_CHANGE and clause.to_do < TO_DO


def _relation(clause: Clause, by_task: tuple[float, ...]) -> tuple[str, float]:
    """What the clause says of a task that it is about, and the chance of that.

    By itself "I'm keeping the boots" is diary. Beside "Return the boots" it calls that off.
    """
    undecided = clause.chance_of("", "fact") / len(RELATIONS) + 0.02
    own = [clause.to_do, *(clause.chance_of(each, f"{each}!") for each in CHANGES), clause.chance_of("still", "wait")]
    joint = [(first + undecided) * (second + 0.02) ** 0.5 for first, second in zip(own, by_task, strict=True)]
    return RELATIONS[joint.index(max(joint))], max(joint) / sum(joint)
