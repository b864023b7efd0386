"""Find the speaker's own tasks in a sentence. When in doubt it is not a task.

A task is announced ("I need to", "надо"), or is a bare order ("Call Sam"), or is an appointment. The words before
the announcement show whose task it is, and whether it is meant.
"""

import re
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from secondbrain.language.lexicon import lowered
from secondbrain.language.sentences import shorten
from secondbrain.understanding import speech, things, verbs
from secondbrain.understanding.dates import Timing
from secondbrain.understanding.pronouns import standing_alone
from secondbrain.understanding.todos import cues, free_order, shorthand
from secondbrain.understanding.todos.cues import CUES, rewritten, usual

MAX_ORDER_WORDS = 25
MAX_TERSE_WORDS = 14
MAX_APPOINTMENT_WORDS = 6
MAX_CORRECTION_WORDS = 4
CONTEXT_LENGTH = 60
ORDER_OPENING = 120  # characters, enough to tell whether an order begins
LEAD_UP = 300  # characters before a cue that bear on it, so that a sentence of many cues is not read again for each
_CLAUSE_BREAK = r"[,;:()]|\s[-—–]\s|\b{clause_joint}\b(?!-)"
_LOOSE_END = r"(?i)(?<![\s,;:])(?:[\s,;:]++{loose_end}\b){0,9}+[\s,;:]*+$"
_ORDER_BREAK = r"(?:[,;:!]|\s[-—–])\s(?:{therefore} )?| {bare_therefore} "


def find_tasks(
    sentence: str, timing: Callable[[str], Timing], orders: bool = True, before: Sequence[str] = ()
) -> list[Timing]:
    """Each task's `rest` is its title.

    Without `orders`, as in an article, a bare order counts only with a date. `before` are the sentences before
    this one, which say what "it" is in "need to fix it".
    """
    finder = _Finder(timing, orders, before)
    (first, _), *corrections = speech.corrections(shorthand.spelt_out(speech.without_hesitations(sentence)))
    tasks = finder.read(first)
    for correction, takes_back in corrections:
        tasks[-1:] = finder.corrected(tasks[-1], correction, takes_back) if tasks else finder.read(correction)
    return tasks


def listed_tasks(words: str, timing: Callable[[str], Timing], before: Sequence[str] = ()) -> list[Timing]:
    """Of words that are known to name things to do, as after "remind me to"."""
    return find_tasks(usual("own_label") + words, timing, before=before)


def is_announced(sentence: str) -> bool:
    return bool(CUES.compiled(cues.CUE).search(lowered(sentence))) or is_labelled(sentence)


def is_labelled(sentence: str) -> bool:
    return bool(CUES.compiled(cues.LABEL).match(lowered(sentence)))


def is_urgent(text: str) -> bool:
    return any(not found[1] for found in CUES.compiled(r"({speech:not} )?\b{urgent}\b").finditer(lowered(text)))


def is_done(text: str) -> bool:
    return bool(CUES.compiled(cues.DONE).search(lowered(text)))


def _is_left_to_me(earlier: str, action: str) -> bool:
    """Whether a "will" with no subject is the speaker's."""
    if not earlier or CUES.match("surely_mine", action):
        return True
    return bool(CUES.search("leaves_it_to_me", earlier)) and not CUES.search("another_spoke", earlier)


def _with_subject(task: Timing, *before: str) -> Timing:
    """In a title such as "pay it", what is meant takes the pronoun's place, or else follows in brackets."""
    title = lowered(task.rest)
    if (
        title.endswith(")")
        or CUES.fullmatch("needs_no_object", title)
        or not (CUES.fullmatch("no_object", title) or CUES.match("about_it", title))
    ):
        return task
    told = [words.strip(" .!,") for words in before if words]
    if CUES.search("to_someone", title):  # "They want a discount" does not say who "them" is
        told = [words for words in told if not CUES.match("by_someone", lowered(words))] or told
    earlier = told[-1] if told else ""
    undone = CUES.search("left_undone", lowered(earlier)) if CUES.fullmatch("do_it", title) else None
    if undone and verbs.is_action(undone["action"]):
        return replace(task, rest=earlier[undone.start("action") :])
    if not CUES.fullmatch("do_it", title) and (whole := standing_alone(task.rest, told)):
        return replace(task, rest=whole)
    starts = [0, *(match.end() for match in CUES.compiled(_CLAUSE_BREAK).finditer(lowered(earlier)))]
    start = next((start for start in starts if len(earlier) - start <= CONTEXT_LENGTH), starts[-1])
    about = shorten(speech.without_fillers(earlier[start:].strip()).strip(" .!"), CONTEXT_LENGTH)
    return replace(task, rest=f"{task.rest} ({about})") if about else task


@dataclass(frozen=True)
class _Finder:
    timing: Callable[[str], Timing]
    orders: bool
    before: Sequence[str]

    def read(self, sentence: str) -> list[Timing]:
        text = speech.without_fillers(sentence).rstrip(" .!…")
        # What stands in quotation marks announces nothing.
        said = re.sub(r'"[^"]*"|“[^”]*”|«[^»]*»', lambda match: "_" * len(match[0]), lowered(text))
        if is_done(said) or CUES.search("ends_as_a_quote", said):
            return []
        if label := CUES.compiled(cues.LABEL).match(said):
            return [task for task in self._actions(text[label.end() :], "") if task.rest]
        if label := CUES.match("soft_label", said):
            tasks = replace(self, orders=True).read(text[label.end() :])
            name = lowered(text[label.end() :])  # "Note to self: backups"
            is_name = len(name.split()) <= MAX_APPOINTMENT_WORDS and not verbs.has_finite_verb(name)
            is_reminder = CUES.search("label_reminds", label[0]) and is_name and things.is_known(name)
            return tasks or ([self.timing(text[label.end() :])] if is_reminder else [])
        if said.endswith("?") and not CUES.search("asks_to_remind", said):
            return []
        found = list(CUES.compiled(cues.CUE).finditer(said))
        breaks = [0, *(match.end() for match in CUES.compiled(_CLAUSE_BREAK).finditer(said))]
        starts = [breaks[bisect(breaks, cue.start()) - 1] for cue in found]
        is_someday = bool(CUES.search("someday", said))
        announced = [
            task
            for cue, start, end in zip(found, starts, [*starts[1:], len(text)], strict=False)
            for task in self._announced(text, cue, start, max(end, cue.end()), is_someday)
        ]
        opening = CUES.compiled(_LOOSE_END).sub("", text[: starts[0]]) if announced else text
        tasks = self._unannounced(opening, exclaimed=sentence.endswith("!")) + announced
        return tasks or (
            [] if sentence.endswith("!") or (found and len(breaks) < 2) else self._after_lead_up(text, said)
        )

    def corrected(self, task: Timing, correction: str, takes_back: bool) -> list[Timing]:
        if again := self.read(correction):
            return [again[0] if again[0].due else replace(task, rest=again[0].rest), *again[1:]]
        when = self.timing(correction)
        if not when.due:  # "at 3, sorry, 4"
            when = self.timing(usual("before_an_hour") + correction) if task.time else when
        if when.due and self._says_only_when(when):
            keeps_day = task.due and self._is_time_alone(when)
            return [replace(task, due=task.due if keeps_day else when.due, time=when.time or task.time)]
        if takes_back or not correction:
            return []
        if not 0 < len(when.rest.split()) <= MAX_CORRECTION_WORDS or verbs.has_finite_verb(lowered(correction)):
            return [task]
        return [replace(when if when.due else task, rest=speech.mend(task.rest, when.rest))]

    def _announced(self, text: str, cue: re.Match[str], start: int, end: int, is_someday: bool) -> list[Timing]:
        said = cue.string
        lead_up = CUES.compiled("{ends_a_lead_up}").split(said[max(0, cue.start() - LEAD_UP) : cue.start()])[-1]
        is_passed_on = CUES.match("own_cue", cue[0]) and re.search(r"\w $", lead_up)  # "he says I have to"
        is_unmeant = (
            is_someday or CUES.search("unmeant", lead_up) or (CUES.search("reported", lead_up) and not is_passed_on)
        )
        if is_unmeant and not cue["reminder"]:
            return []
        earlier = CUES.compiled(_LOOSE_END).sub("", text[max(0, start - LEAD_UP) : start])
        lead = speech.without_fillers(text[max(start, cue.start() - LEAD_UP) : cue.start()].strip())
        if start < ORDER_OPENING and self._says_only_when(self.timing(earlier)):  # "Tomorrow, I need to"
            earlier, lead = "", f"{earlier} {lead}".strip()
        if cue["dropped"] and not _is_left_to_me(lowered(earlier), said[cue.end() :]):
            return []
        subject = speech.without_fillers(self.timing(lead).rest)
        action = CUES.compiled(_LOOSE_END).sub("", text[cue.end() : end]).strip(" ,?")
        if subject and CUES.search("follows_its_object", cue[0]):  # "куртку отнести бы не забыть", "зонт не забыть"
            whole = f"{verbs.without_softener(subject)} {action}".strip()
            action = free_order.fronted_order(whole, dated=True) or (whole if things.is_known(whole) else action)
        elif cue["impersonal"] or cue["owing"]:
            action = free_order.own_action(subject, action, bool(cue["owing"]), bool(self.timing(lead).due))
        elif subject and not (cue["asked"] or CUES.match("names_the_doer", cue[0])):
            return []  # "they need to", "no need to"
        tasks = list(self._actions(CUES.compiled("(?i)^{before_the_action}").sub("", action), lead))
        if not CUES.compiled(cues.DAY).search(lowered(f"{lead} {action}")):
            tasks[0] = self._on_the_day_just_named(tasks[0])
        title = lowered(tasks[0].rest)
        if not title or cue["reminder"]:
            return tasks if title else []
        if CUES.match("no_action", title) or CUES.search("to_a_listener", title):
            return []
        is_definite = things.is_known(title) or CUES.search("definite_end", title)
        is_plain_errand = verbs.is_errand(title) and is_definite and len(said.split()) <= MAX_TERSE_WORDS
        is_future = cue["future"] or cue["dropped"]
        is_intended = tasks[0].due or (is_plain_errand and not CUES.search("only_a_wish", cue[0]))
        if (is_future or CUES.search("reported", lead_up)) and not is_intended:
            return []
        if (cue["weak"] or cue["asked"] or is_future) and not verbs.is_action(title):
            return []
        # "The fine is unpaid, need to pay it" is a task. "Gotta go" and "I should try that" are talk.
        if CUES.fullmatch("no_object", title) and not (
            verbs.is_errand(title) or tasks[0].due or things.is_known(earlier if free_order.holds_for(title) else title)
        ):
            return tasks[1:]
        promise = text[cue.start() : cue.end()] if CUES.match("promised_to", cue[0]) else ""
        about = lead if subject and not cue["impersonal"] else CUES.compiled("(?i){promise_end}").sub("", promise)
        return [_with_subject(tasks[0], *self.before, earlier, about), *tasks[1:]]

    def _on_the_day_just_named(self, task: Timing) -> Timing:
        """In "Friday will be hard. Need to get up at 6", the time belongs to the day of the sentence before."""
        day = CUES.compiled(cues.DAY).match(lowered(self.before[-1])) if task.time and self.before else None
        return replace(task, due=self.timing(day[0]).due or task.due) if day else task

    def _after_lead_up(self, text: str, said: str) -> list[Timing]:
        """An order that follows its reason or its occasion: "Out of tea, buy some", "After lunch call Sam"."""
        if not self.orders or len(said.split()) > MAX_ORDER_WORDS or CUES.search("to_a_listener", said):
            return []
        is_about_a_thing = len(said.split()) <= MAX_TERSE_WORDS and bool(things.is_known(said) or self.timing(text).due)
        is_occasion = bool(CUES.match("occasion", said))
        for joint in CUES.compiled(",? " if is_occasion else _ORDER_BREAK).finditer(said):
            lead, order = said[: joint.start()], speech.without_fillers(text[joint.end() :])
            is_next_in_a_row = verbs.ends_open(lead) and not CUES.match("verb_and_it", order)
            if CUES.search("no_lead_up", lead) or CUES.search("unmeant", lead) or is_next_in_a_row:
                break
            when = self.timing(order)
            title = lowered(when.rest)
            if is_occasion and "," not in joint[0]:
                is_order = len(lead.split()) > 1 and self._opens_another(order) and not verbs.may_be_noun(lead, title)
            else:
                when = replace(when, rest=verbs.without_softener(when.rest)) if is_about_a_thing else when
                is_order = verbs.is_surely_order(when.rest, bool(when.due) or is_occasion, is_about_a_thing)
                if (
                    (when.due or is_about_a_thing)
                    and CUES.match("promise", title)
                    and not CUES.search("another_spoke", lead)
                ):
                    return [_with_subject(when, text[: joint.start()])]
                if not is_order and (fronted := free_order.fronted_order(when.rest, bool(when.due))):
                    return [replace(when, rest=fronted)]
            if is_order and not CUES.match("no_action", title) and not CUES.search("someday", said):
                first, *others = self._actions(order, "")
                if is_occasion:
                    return [replace(first, rest=f"{first.rest} {text[0].lower()}{text[1 : joint.start()]}"), *others]
                return [_with_subject(first, text[: joint.start()]), *others]
        return []

    def _unannounced(self, text: str, exclaimed: bool) -> list[Timing]:
        when = self.timing(text)
        rest = speech.without_fillers(when.rest)
        said = lowered(rest)
        if when.due and self.before and verbs.is_bare_errand(said):  # "Visa form! Submit by Monday"
            return [_with_subject(replace(when, rest=rest), *self.before)]
        if not said or len(said.split()) > MAX_ORDER_WORDS or not (self.orders or when.due):
            return []
        if CUES.search("someday", said) or CUES.search("to_a_listener", said):
            return []
        # "Read it today" may be over; "read it tomorrow" cannot be.
        ahead = bool(when.due) and not CUES.search("today", lowered(text))
        if verbs.is_order(said, ahead) and not CUES.match("no_action", said):
            # "Pay the rent!" is a task. "Chase those dreams!" and "Try it" are not.
            is_cheer = not when.due and ((exclaimed and not verbs.is_errand(said)) or CUES.fullmatch("no_object", said))
            first, *others = self._actions(text, "")
            first = _with_subject(replace(first, rest=speech.without_fillers(first.rest)), *self.before)
            return [] if is_cheer else [first, *others]
        if order := free_order.fronted_order(rest, bool(when.due)):
            return [task if task.due else replace(when, rest=task.rest) for task in self._actions(order, "")]
        if when.due and CUES.search("says_due", lowered(text)) and CUES.match("deadline", said):
            return [replace(when, rest=rewritten(CUES, "deadline_title", rest))]
        if having := CUES.compiled("(?i){having}").match(rest):
            rest, said = rest[having.end() :], said[having.end() :]
        tells = verbs.has_finite_verb(said) or verbs.tells_of_the_past(said) or CUES.search("no_appointment", said)
        is_appointment = when.time and CUES.search("appointment", said) and len(said.split()) <= MAX_APPOINTMENT_WORDS
        tells = tells or CUES.search("anothers_event", said)
        is_soon = CUES.search("soon", f" {said}")
        is_planned = (ahead or when.repeat or is_soon) and (
            (is_appointment and not tells) or CUES.match("own_future", said)
        )
        need = CUES.match("needs_doing", said)
        is_needed = need and (things.is_known(said) or things.may_be_bought(need["subject"]))
        return [replace(when, rest=rest)] if is_planned or is_needed or CUES.match("owed", said) else []

    def _actions(self, text: str, lead: str) -> Iterator[Timing]:
        """One for each of "wash the car and call Sam". A date before them all, as in `lead`, is that of each."""
        if aside := CUES.compiled(";|{aside}").search(lowered(text)):
            text = text[: aside.start()] or text
        starts, ends = [0], []
        for joint in CUES.compiled("(?:,? {next_action}|,)(?: {and_then})? ").finditer(lowered(text)):
            earlier = text[starts[-1] : joint.start()]
            opening = text[joint.end() : joint.end() + ORDER_OPENING]
            is_order = self._opens_another(opening, joint[0], earlier) or free_order.opens_with_fronted_order(opening)
            if is_order and " " in self.timing(earlier).rest:
                ends.append(joint.start())
                starts.append(joint.end())
        shared, previous = self.timing(lead), ""
        for start, end in zip(starts, [*ends, len(text)], strict=True):
            own = self.timing(text[start:end])
            if start == 0 and own.due and not text.startswith(own.rest[:4]):
                shared = own
            if shared.due and (not own.due or self._is_time_alone(own)):
                own = replace(shared, rest=own.rest, time=own.time or shared.time)
            title = CUES.compiled("(?i)(?<![, ])[, ]++{title_end}$").sub("", own.rest.strip(" .!,;:"))
            yield _with_subject(replace(own, rest=title), previous)
            previous = title

    def _opens_another(self, text: str, joint: str = "", earlier: str = "") -> bool:
        """Not so in "find the form and sign it", or in "buy milk and water filters"."""
        rest = self.timing(text).rest if CUES.compiled("(?i){may_open_a_date}").match(text) else text
        said = lowered(rest)
        has_object = CUES.compiled("{verb_and_object}").match(rest) or verbs.has_a_named_object(rest)
        is_same_thing = CUES.match("same_thing", said)
        is_verb = has_object or verbs.shows_in_its_form(said.partition(" ")[0]) or CUES.match("surely_a_verb", said)
        if not verbs.is_order(said, dated=True):
            return False
        if is_same_thing:  # unless each step has its own day
            return bool(self.timing(earlier).due and self.timing(text).due)
        return bool(is_verb or CUES.search("surely_next", joint))

    def _says_only_when(self, when: Timing) -> bool:
        return not CUES.removed("instead", speech.without_fillers(when.rest).strip(" .!,"))

    def _is_time_alone(self, when: Timing) -> bool:
        return bool(when.time) and when.due == self.timing(when.time or "").due
