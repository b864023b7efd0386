"""Find the speaker's own tasks in a sentence, in English or Russian. When in doubt it is not a task.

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
from secondbrain.understanding.todos import cues, russian, shorthand

MAX_ORDER_WORDS = 25
MAX_TERSE_WORDS = 14
MAX_APPOINTMENT_WORDS = 6
MAX_CORRECTION_WORDS = 4
CONTEXT_LENGTH = 60
ORDER_OPENING = 120  # characters, enough to tell whether an order begins
LEAD_UP = 300  # characters before a cue that bear on it, so that a sentence of many cues is not read again for each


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
    return find_tasks(f"todo: {words}", timing, before=before)


def is_announced(sentence: str) -> bool:
    return bool(cues.CUE.search(lowered(sentence)) or cues.LABEL.match(lowered(sentence)))


def is_urgent(text: str) -> bool:
    return bool(cues.URGENT.search(lowered(text)))


def is_done(text: str) -> bool:
    return bool(cues.DONE.search(lowered(text)))


def _is_left_to_me(earlier: str, action: str) -> bool:
    """Whether a "will" with no subject is the speaker's."""
    if not earlier or action.startswith(" do "):
        return True
    return bool(cues.LEAVES_IT_TO_ME.search(earlier)) and not cues.ANOTHER_SPOKE.search(earlier)


def _with_subject(task: Timing, *before: str) -> Timing:
    """In a title such as "pay it", what is meant takes the pronoun's place, or else follows in brackets."""
    title = lowered(task.rest)
    if (
        title.endswith(")")
        or title in ("get up", "wake up", "pack")
        or not (cues.NO_OBJECT.fullmatch(title) or cues.ABOUT_IT.match(title))
    ):
        return task
    told = [words.strip(" .!,") for words in before if words]
    if cues.TO_SOMEONE.search(title):  # "They want a discount" does not say who "them" is
        told = [words for words in told if not cues.BY_SOMEONE.match(lowered(words))] or told
    earlier = told[-1] if told else ""
    undone = cues.LEFT_UNDONE.search(lowered(earlier)) if cues.DO_IT.fullmatch(title) else None
    if undone and verbs.is_action(undone["action"]):
        return replace(task, rest=earlier[undone.start("action") :])
    if not cues.DO_IT.fullmatch(title) and (whole := standing_alone(task.rest, told)):
        return replace(task, rest=whole)
    starts = [0, *(match.end() for match in cues.CLAUSE_BREAK.finditer(lowered(earlier)))]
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
        if is_done(said) or cues.ENDS_AS_A_QUOTE.search(said):
            return []
        if label := cues.LABEL.match(said):
            return [task for task in self._actions(text[label.end() :], "") if task.rest]
        if label := cues.SOFT_LABEL.match(said):
            tasks = replace(self, orders=True).read(text[label.end() :])
            name = lowered(text[label.end() :])  # "Note to self: backups"
            is_name = len(name.split()) <= MAX_APPOINTMENT_WORDS and not verbs.has_finite_verb(name)
            is_reminder = re.search("self|remind|to-?do", label[0]) and is_name and things.is_known(name)
            return tasks or ([self.timing(text[label.end() :])] if is_reminder else [])
        if said.endswith("?") and "you remind me" not in said:
            return []
        found = list(cues.CUE.finditer(said))
        breaks = [0, *(match.end() for match in cues.CLAUSE_BREAK.finditer(said))]
        starts = [breaks[bisect(breaks, cue.start()) - 1] for cue in found]
        is_someday = bool(cues.SOMEDAY.search(said))
        announced = [
            task
            for cue, start, end in zip(found, starts, [*starts[1:], len(text)], strict=False)
            for task in self._announced(text, cue, start, max(end, cue.end()), is_someday)
        ]
        opening = cues.LOOSE_END.sub("", text[: starts[0]]) if announced else text
        tasks = self._unannounced(opening, exclaimed=sentence.endswith("!")) + announced
        return tasks or (
            [] if sentence.endswith("!") or (found and len(breaks) < 2) else self._after_lead_up(text, said)
        )

    def corrected(self, task: Timing, correction: str, takes_back: bool) -> list[Timing]:
        if again := self.read(correction):
            return [again[0] if again[0].due else replace(task, rest=again[0].rest), *again[1:]]
        when = self.timing(correction)
        if not when.due:  # "at 3, sorry, 4"
            when = self.timing(f"at {correction}") if task.time else when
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
        lead_up = re.split(r" (?:but|so|но|так что) ", said[max(0, cue.start() - LEAD_UP) : cue.start()])[-1]
        is_passed_on = re.match(r"i (?:need|have) to", cue[0]) and re.search(r"\w $", lead_up)  # "he says I have to"
        is_unmeant = is_someday or cues.UNMEANT.search(lead_up) or (cues.REPORTED.search(lead_up) and not is_passed_on)
        if is_unmeant and not cue["reminder"]:
            return []
        earlier = cues.LOOSE_END.sub("", text[max(0, start - LEAD_UP) : start])
        lead = speech.without_fillers(text[max(start, cue.start() - LEAD_UP) : cue.start()].strip())
        if start < ORDER_OPENING and self._says_only_when(self.timing(earlier)):  # "Tomorrow, I need to"
            earlier, lead = "", f"{earlier} {lead}".strip()
        if cue["dropped"] and not _is_left_to_me(lowered(earlier), said[cue.end() :]):
            return []
        subject = speech.without_fillers(self.timing(lead).rest)
        action = cues.LOOSE_END.sub("", text[cue.end() : end]).strip(" ,?")
        if subject and re.search("не заб(?:ыть|удь)", cue[0]):  # "куртку отнести бы не забыть", "зонт не забыть"
            whole = f"{subject.removesuffix(' бы')} {action}".strip()
            action = russian.fronted_order(whole, dated=True) or (whole if things.is_known(whole) else action)
        elif cue["russian"] or cue["owing"]:
            action = russian.own_action(subject, action, bool(cue["owing"]), bool(self.timing(lead).due))
        elif subject and not (cue["asked"] or re.match(r"(?:i|we)\b|напомни", cue[0])):
            return []  # "they need to", "no need to"
        tasks = list(self._actions(re.sub(f"(?i)^{cues.SURELY}(?:(?:sit down|hurry up|go) and )?", "", action), lead))
        if not cues.NAMES_A_DAY.search(lowered(f"{lead} {action}")):
            tasks[0] = self._on_the_day_just_named(tasks[0])
        title = lowered(tasks[0].rest)
        if not title or cue["reminder"]:
            return tasks if title else []
        if cues.NO_ACTION.match(title) or cues.TO_A_LISTENER.search(title):
            return []
        is_definite = things.is_known(title) or re.search(r" (?:back|later|after \w+)$", title)
        is_plain_errand = verbs.is_errand(title) and is_definite and len(said.split()) <= MAX_TERSE_WORDS
        is_intended = tasks[0].due or (is_plain_errand and not re.search("want|plan|собира", cue[0]))
        if (cue["future"] or cues.REPORTED.search(lead_up)) and not is_intended:
            return []
        if (cue["weak"] or cue["asked"] or cue["future"]) and not verbs.is_action(title):
            return []
        # "The fine is unpaid, need to pay it" is a task. "Gotta go" and "I should try that" are talk.
        if cues.NO_OBJECT.fullmatch(title) and not (
            verbs.is_errand(title) or tasks[0].due or things.is_known(title if title.isascii() else earlier)
        ):
            return tasks[1:]
        promise = text[cue.start() : cue.end()] if re.match(r"(?:i )?(?:told|promised) ", cue[0]) else ""
        about = lead if subject and not cue["russian"] else re.sub(r"(?i)(?: that)? (?:to|i'd|i would)$", "", promise)
        return [_with_subject(tasks[0], *self.before, earlier, about), *tasks[1:]]

    def _on_the_day_just_named(self, task: Timing) -> Timing:
        """In "Friday will be hard. Need to get up at 6", the time belongs to the day of the sentence before."""
        day = cues.NAMES_A_DAY.match(lowered(self.before[-1])) if task.time and self.before else None
        return replace(task, due=self.timing(day[0]).due or task.due) if day else task

    def _after_lead_up(self, text: str, said: str) -> list[Timing]:
        """An order that follows its reason or its occasion: "Out of tea, buy some", "After lunch call Sam"."""
        if not self.orders or len(said.split()) > MAX_ORDER_WORDS or cues.TO_A_LISTENER.search(said):
            return []
        is_about_a_thing = len(said.split()) <= MAX_TERSE_WORDS and bool(things.is_known(said) or self.timing(text).due)
        is_occasion = bool(cues.OCCASION.match(said))
        for joint in (re.compile(",? ") if is_occasion else cues.ORDER_BREAK).finditer(said):
            lead, order = said[: joint.start()], speech.without_fillers(text[joint.end() :])
            is_next_in_a_row = verbs.ends_open(lead) and not re.match(r"\w+ (?:it|them)\b", order)
            if cues.NO_LEAD_UP.search(lead) or cues.UNMEANT.search(lead) or is_next_in_a_row:
                break
            when = self.timing(order)
            title = lowered(when.rest)
            if is_occasion and "," not in joint[0]:
                is_order = len(lead.split()) > 1 and self._opens_another(order) and not verbs.may_be_noun(lead, title)
            else:
                when = replace(when, rest=when.rest.removesuffix(" бы")) if is_about_a_thing else when
                is_order = verbs.is_surely_order(when.rest, bool(when.due) or is_occasion, is_about_a_thing)
                if (
                    (when.due or is_about_a_thing)
                    and cues.RUSSIAN_PROMISE.match(title)
                    and not cues.ANOTHER_SPOKE.search(lead)
                ):
                    return [_with_subject(when, text[: joint.start()])]
                if not is_order and (fronted := russian.fronted_order(when.rest, bool(when.due))):
                    return [replace(when, rest=fronted)]
            if is_order and not cues.NO_ACTION.match(title) and not cues.SOMEDAY.search(said):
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
        if cues.SOMEDAY.search(said) or cues.TO_A_LISTENER.search(said):
            return []
        # "Read it today" may be over; "read it tomorrow" cannot be.
        ahead = bool(when.due) and not re.search(r"\b(?:today|this morning|this afternoon|сегодня)\b", lowered(text))
        if verbs.is_order(said, ahead) and not cues.NO_ACTION.match(said):
            # "Pay the rent!" is a task. "Chase those dreams!" and "Try it" are not.
            is_cheer = not when.due and ((exclaimed and not verbs.is_errand(said)) or cues.NO_OBJECT.fullmatch(said))
            first, *others = self._actions(text, "")
            first = _with_subject(replace(first, rest=speech.without_fillers(first.rest)), *self.before)
            return [] if is_cheer else [first, *others]
        if order := russian.fronted_order(rest, bool(when.due)):
            return [task if task.due else replace(when, rest=task.rest) for task in self._actions(order, "")]
        if when.due and " due " in lowered(text) and cues.DEADLINE.match(said):
            return [replace(when, rest=re.sub(r" (?:is|are)(?: due)?$", " due", rest))]
        if having := cues.HAVING.match(rest):
            rest, said = rest[having.end() :], said[having.end() :]
        tells = (
            verbs.has_finite_verb(said) or verbs.tells_of_the_past(said) or re.search(r"\b(?:not?|не|был\w?)\b", said)
        )
        is_appointment = when.time and cues.APPOINTMENT.search(said) and len(said.split()) <= MAX_APPOINTMENT_WORDS
        tells = tells or cues.ANOTHERS_EVENT.search(said)
        is_soon = re.search(
            r" (?:в обед|к (?:вечеру|обеду|утру)|позже|попозже|после \w+|по (?:пути|дороге)|на днях)\b", f" {said}"
        )
        is_planned = (ahead or when.repeat or is_soon) and (
            (is_appointment and not tells) or cues.RUSSIAN_FUTURE.match(said)
        )
        return (
            [replace(when, rest=rest)]
            if is_planned
            or (
                cues.NEEDS_DOING.match(said)
                and (things.is_known(said) or things.may_be_bought(said.partition(" need")[0]))
            )
            or cues.OWED.match(said)
            else []
        )

    def _actions(self, text: str, lead: str) -> Iterator[Timing]:
        """One for each of "wash the car and call Sam". A date before them all, as in `lead`, is that of each."""
        if aside := cues.ASIDE.search(lowered(text)):
            text = text[: aside.start()] or text
        starts, ends = [0], []
        for joint in cues.NEXT_ACTION.finditer(lowered(text)):
            earlier = text[starts[-1] : joint.start()]
            opening = text[joint.end() : joint.end() + ORDER_OPENING]
            is_order = self._opens_another(opening, joint[0], earlier) or russian.opens_with_fronted_order(opening)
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
            title = re.sub(
                r"(?i)(?<![, ])[, ]++(?:asap|urgently|срочно|please|too|as well)$", "", own.rest.strip(" .!,;:")
            )
            yield _with_subject(replace(own, rest=title), previous)
            previous = title

    def _opens_another(self, text: str, joint: str = "", earlier: str = "") -> bool:
        """Not so in "find the form and sign it", or in "buy milk and water filters"."""
        rest = self.timing(text).rest if re.match(r"(?i)(?:to|on|next|в|во|на|\w*завтра|сегодня)", text) else text
        said = lowered(rest)
        has_object = re.match(r"\S+ (?:(?:the|an?|my|our|up|to|out|some) |[A-Z])", rest)
        is_same_thing = re.match(r"\S+ (?:it|them|him|her|его|ее|их|ему|ей)\b", said)
        is_verb = has_object or re.match(r"[а-я]|(?:call|buy|pay|send|ask|tell|renew|cancel|fix) ", said)
        if not verbs.is_order(said, dated=True):
            return False
        if is_same_thing:  # unless each step has its own day
            return bool(self.timing(earlier).due and self.timing(text).due)
        return bool(is_verb) or joint.endswith(("then ", "also "))

    def _says_only_when(self, when: Timing) -> bool:
        return not speech.without_fillers(when.rest).strip(" .!,").removesuffix("instead")

    def _is_time_alone(self, when: Timing) -> bool:
        return bool(when.time) and when.due == self.timing(when.time or "").due
