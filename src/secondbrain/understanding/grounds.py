"""The first part of validation, for a reader that can invent: what it proposes must stand in the user's words."""

import re
from collections import Counter
from dataclasses import replace
from datetime import date

from secondbrain.language import sentences, words
from secondbrain.language.calendar_words import MONTH, ORDINAL, WEEKDAY
from secondbrain.language.lexicon import lowered
from secondbrain.people import names
from secondbrain.tasks.matcher import PREFIX, WORDS, phrase
from secondbrain.tasks.recurrence import next_day
from secondbrain.tasks.task import Task
from secondbrain.understanding import deeds, titles, verbs
from secondbrain.understanding.context import Context
from secondbrain.understanding.dates import Timing, read_timing
from secondbrain.understanding.details import is_time_alone, read_when
from secondbrain.understanding.drafts import as_title
from secondbrain.understanding.intents import NO_DATE, Intent
from secondbrain.understanding.statements import around, sentences_of
from secondbrain.understanding.thoughts import read_note
from secondbrain.vault.entries import Entry

LONGEST_UNDO, LONGEST_NAME = 4, 5  # words
DAYS_BACK, DAYS_AHEAD = 31, 3660  # a day that we cannot read ourselves must lie within these


class UngroundedError(Exception):
    """The entry does not say what was proposed."""


def locate(quote: str, text: str) -> tuple[int, int] | None:
    """Where the same words stand in `text`. Case, spacing and punctuation may differ."""
    spans = words.spans(text)
    said = [words.fold(text[start:end]) for start, end in spans]
    wanted = [words.fold(quote[start:end]) for start, end in words.spans(quote)]
    starts = (n for n, word in enumerate(said) if wanted and word == wanted[0] and said[n : n + len(wanted)] == wanted)
    return next(((spans[n][0], spans[n + len(wanted) - 1][1]) for n in starts), None)


class Grounds:
    """For one entry. `shown` is all that the reader saw beside it, from which a title may take a name."""

    def __init__(self, context: Context, entry: Entry, shown: str) -> None:
        self._context, self._entry = context, entry
        self._known = f"{entry.text}\n{shown}"
        self._by_meaning = Counter[str]()  # for each clause, changes to tasks that share no word with the entry
        self.dropped: list[str] = []  # a sentence for each proposal, or part of one, that did not hold

    def held(self, proposals: list[Intent]) -> list[Intent]:
        found = []
        for proposal in proposals:
            try:
                found.append(self._checked(proposal))
            except UngroundedError as error:
                self._drop(proposal, str(error))
        return list(dict.fromkeys(found))

    def _drop(self, proposal: Intent, reason: str) -> None:
        self.dropped.append(f"{proposal.kind} “{sentences.shorten(proposal.title or proposal.quote, 60)}”: {reason}")

    def _checked(self, proposal: Intent) -> Intent:
        text = self._entry.text
        place = locate(proposal.quote, text)
        whole = place and around(list(sentences_of(text)), *place)
        if proposal.problem or not place or not whole:
            raise UngroundedError(proposal.problem or "its quote is not among the entry's own words")
        # Whole sentences are kept, so that a quote cannot leave out a "not".
        first, quote = whole[0], text[slice(*whole)]
        clauses = _clauses_at(quote, place[0] - first, place[1] - first)
        intent = replace(proposal, quote=quote, start=place[0], subtasks=self._steps(proposal))
        if intent.effect == "task":
            return self._new_task(intent, clauses, text[slice(*place)])
        if intent.effect == "change":
            return self._change(intent, clauses)
        if intent.kind == "undo" and len(text.split()) > LONGEST_UNDO:
            raise UngroundedError("only a plain undo undoes")
        if intent.effect == "progress" and intent.goal is None:
            raise UngroundedError("it names none of the goals")
        if intent.effect == "card":
            return self._news(intent)
        if intent.effect in ("list", "wait", "goal"):
            if not self._adds_nothing(intent.title) and intent.effect != "list":
                raise UngroundedError("its title says something that the entry does not")
            if intent.effect == "list" and proposal.subtasks and not intent.subtasks:
                raise UngroundedError("the entry names none of its things")
            return self._dated(intent, None) if intent.kind == "awaited" else replace(intent, when="", due=None)
        if intent.effect == "request" and intent.kind != "question":
            asked = Intent(kind=intent.kind, quote=quote, start=intent.start, title=intent.title)
            return replace(asked, when=intent.when * bool(locate(intent.when, text)))
        note = read_note(quote)
        title = intent.title if self._adds_nothing(intent.title) else note.content if note else quote
        described = intent.description if self._adds_nothing(intent.description) else ""
        title = title if intent.kind == "question" else titles.title(title) or titles.title(quote)
        plain = Intent(kind=intent.kind, quote=quote, start=intent.start, title=title, description=described)
        return replace(plain, labels=intent.labels, goal=intent.goal)

    def _news(self, intent: Intent) -> Intent:
        """The name is one that was said, in whatever case, and each detail is the entry's own words."""
        said, name = set(map(names.key, re.findall(r"\w+", self._entry.text))), intent.title
        # A reader may give a headline, such as "Acme said yes", in place of the name.
        is_a_name = all(word[0].isupper() for word in name.split()[-1:]) and len(name.split()) <= LONGEST_NAME
        is_said = is_a_name and said & set(names.keys(name)) and self._adds_nothing(f"{intent.quote.split()[0]} {name}")
        details = tuple(each for each in intent.details if locate(each[1], self._entry.text))
        news = Intent(
            kind=intent.kind, quote=intent.quote, start=intent.start, title=name * bool(is_said), details=details
        )
        return replace(news, client=intent.client, deal_status=intent.deal_status, is_firm=intent.is_firm)

    def _new_task(self, intent: Intent, clauses: list[str], quoted: str) -> Intent:
        if clauses and all(WORDS.search("unwanted", lowered(clause)) for clause in clauses):
            raise UngroundedError("its words say that it is not needed")
        if not self._adds_nothing(intent.title):
            self._drop(intent, "its title says something that the entry does not")
            # "2" for "dos" is a fault of the title alone, and must not cost the task.
            stands = _starts(intent.title) & _starts(quoted) and not verbs.tells_of_the_past(lowered(quoted))
            intent = replace(intent, title=titles.plain(quoted), sure=intent.sure and bool(stands))
        return self._dated(replace(intent, title=as_title(intent.title)), None)

    def _change(self, intent: Intent, clauses: list[str]) -> Intent:
        task = self._context.tasks.get(intent.task or "")
        about = task.title if task else intent.target
        if intent.kind != "task_changed" or not intent.title:
            intent = replace(intent, title="", priority=intent.priority if intent.kind == "task_changed" else None)
        elif not self._adds_nothing(intent.title, about):
            raise UngroundedError("its title says something that the entry does not")
        naming = [clause for clause in clauses if _starts(clause) & _starts(about)]
        if intent.kind == "task_done" and naming and all(WORDS.search("denied", lowered(each)) for each in naming):
            intent = replace(intent, sure=False)
        if intent.kind != "task_mentioned" and not _starts(about) & _starts(self._entry.text):
            # Meaning needs no word in common. But a reader that slips picks a task beside the right one.
            said = " ".join(clauses)
            self._by_meaning[said] += 1
            is_another = not self._was_shown(task) and any(fit.has_head for fit in self._context.open.fits(said))
            intent = replace(intent, sure=intent.sure and self._by_meaning[said] == 1 and not is_another)
        if intent.kind in ("task_done", "task_cancelled", "task_mentioned"):
            return replace(intent, when="", due=None, time=None, repeat=None)
        dated = self._dated(intent, task.due if task else None)
        if intent.kind == "task_moved" and not dated.due and dated.when != NO_DATE:
            raise UngroundedError("it gives no day that the entry names")
        return dated

    def _was_shown(self, task: Task | None) -> bool:
        return task is not None and any(thing.id == task.id for thing in self._context.conversation.fresh)

    def _dated(self, intent: Intent, current: date | None) -> Intent:
        """Our own reading of the quoted words stands, unless they leave room for the reader's."""
        at, order = self._context.workspace.zoned(self._entry.at), self._context.date_order
        if intent.when == NO_DATE or not (intent.when or intent.due or intent.time):
            return replace(intent, due=None, time=None, repeat=None)
        ours = theirs = None
        if locate(intent.when, self._known):
            ours = read_when(intent.when, at, order, current)
            is_near = not intent.due or -DAYS_BACK <= (intent.due - at.date()).days <= DAYS_AHEAD
            repeat = intent.repeat if next_day(intent.repeat or "", at.date()) else None
            theirs = Timing("", intent.due, intent.time, repeat) if is_near else None
            if not ours and not (theirs and theirs.due):
                ours = read_timing(intent.when, at, order)
        timing = _agreed(intent.when, ours or Timing(""), theirs or Timing(""))
        due = timing.due or ((current or at.date()) if timing.time or timing.repeat else None)
        if due is None:
            self._drop(intent, f"its day ({intent.when or intent.due}) cannot be told from the entry")
        return replace(intent, when="", due=due, time=timing.time, repeat=timing.repeat)

    def _steps(self, proposal: Intent) -> tuple[str, ...]:
        for step in proposal.subtasks:
            if not locate(step, self._entry.text):
                self._drop(proposal, f"the entry lists no step “{sentences.shorten(step, 40)}”")
        return tuple(as_title(step) for step in proposal.subtasks if locate(step, self._entry.text))

    def _adds_nothing(self, text: str, about: str = "") -> bool:
        """Any wording will do, in any language, if it is about what was said and has no new name, number or link."""
        known = f"{self._known}\n{about}"
        spelt = [text[start:end] for start, end in words.spans(text)]
        said = words.split(words.fold(known))
        names = (words.fold(word) for word in spelt[1:] if word[0].isupper())
        # A name's ending changes with its case.
        has_new_name = any(
            not any(word.startswith(name[: min(PREFIX, max(len(name) - 1, 2))]) for word in said) for name in names
        )
        literal = re.findall(r"\S+://\S+|\[\[|<\w|\d+", text)
        return bool(_starts(text) & _starts(known)) and not has_new_name and all(each in known for each in literal)


def _clauses_at(text: str, start: int, end: int) -> list[str]:
    spans = ((at + a, at + b) for at, to in sentences.spans(text) for a, b in deeds.clauses(text[at:to]))
    return [text[a:b] for a, b in spans if a < end and b > start]


def _starts(text: str) -> set[str]:
    return {stem[:PREFIX] for stem in phrase(text).stems}


def _agreed(when: str, ours: Timing, theirs: Timing) -> Timing:
    """ "Thursday" may be either of two, "the 5th" of any month, and "5:40" in the morning or the evening."""
    said, due = lowered(when), ours.due or theirs.due
    if ours.due and theirs.due and not re.search(rf"\b{MONTH}\b", said):
        gap = (theirs.due - ours.due).days
        is_weekday = re.search(rf"\b{WEEKDAY}\b", said) and gap in (-7, 7, 14)
        is_day_of_month = re.search(rf"\b{ORDINAL}\b", said) and theirs.due.day == ours.due.day
        due = theirs.due if is_weekday or is_day_of_month or is_time_alone(said, ours) else due
    hours = [int(time[:2]) % 12 for time in (ours.time, theirs.time) if time]
    return Timing(
        "", due, theirs.time if theirs.time and len(set(hours)) == 1 else ours.time, ours.repeat or theirs.repeat
    )
