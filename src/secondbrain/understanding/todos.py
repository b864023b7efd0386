"""The speaker's own tasks, where the wording leaves no doubt. Looser speech is the local models' to read.

A task is labelled ("Todo:"), announced ("I need to", "надо"), a bare order ("Call Sam") or a dated appointment.
"""

import re
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from secondbrain.language.lexicon import USUAL, Lexicon, lowered
from secondbrain.understanding import speech, titles, verbs
from secondbrain.understanding.dates import Timing

_WORDS = Lexicon("todos")
MAX_ORDER_WORDS = 25
FEW_WORDS = 4  # of a correction, or of a thing's name
REACH = 300  # characters around a cue or a joint that bear on it, so that a long sentence is not read again for each
_CUE = r"\b(?:(?P<reminder>{cue.reminder})|{cue.plain}|(?P<weak>{cue.weak})|(?P<future>{cue.future}))(?:(?= |$)|(?<='))"
_LABEL = r"{label}\s*(?::|[-—–]\s)\s*"
_DONE = r"(?:[-—–:,(]\s*{done_after}\)?|[✓✔✅])[.!\s]*$|^(?:\[x\]|[✓✔✅]|{done_label}(?: \w+)?:)"
_CLAUSE_BREAK = r"[,;:()]|\s[-—–]\s|\b{clause_joint}\b(?!-)"
_LOOSE_END = r"(?i)(?<![\s,;:])(?:[\s,;:]++{clause_joint}\b){0,9}+[\s,;:]*+$"


def find_tasks(
    sentence: str, timing: Callable[[str], Timing], orders: bool = True, before: Sequence[str] = ()
) -> list[Timing]:
    """Each task's `rest` is its title.

    Without `orders`, as in an article, a bare order counts only with a date. `before` are the sentences before
    this one, which say what "it" is in "need to fix it".
    """
    return _Finder(timing, orders, before).find(sentence, is_listed=False)


def listed_tasks(words: str, timing: Callable[[str], Timing], before: Sequence[str] = ()) -> list[Timing]:
    """Of words that are known to name things to do, as after "remind me to"."""
    return _Finder(timing, True, before).find(words, is_listed=True)


def is_announced(sentence: str) -> bool:
    return bool(_WORDS.compiled(_CUE).search(lowered(sentence))) or is_labelled(sentence)


def is_labelled(sentence: str) -> bool:
    return bool(_WORDS.compiled(_LABEL).match(lowered(sentence)))


def is_urgent(text: str) -> bool:
    return any(not found[1] for found in _WORDS.compiled(r"({speech:not} )?\b{urgent}\b").finditer(lowered(text)))


def is_done(text: str) -> bool:
    return bool(_WORDS.compiled(_DONE).search(lowered(text)))


def has_pronoun(title: str) -> bool:
    return bool(_WORDS.search("pronoun", lowered(title)))


def _with_subject(task: Timing, *before: str) -> Timing:
    """Of a sentence that runs on, the last clauses say what "it" is."""
    title, earlier = lowered(task.rest), next(filter(None, reversed(before)), "").strip(" .!,")
    if title.endswith(")") or not (_WORDS.fullmatch("no_object", title) or _WORDS.match("about_it", title)):
        return task
    starts = [0, *(match.end() for match in _WORDS.compiled(_CLAUSE_BREAK).finditer(lowered(earlier)))]
    start = next((start for start in starts if len(earlier) - start <= titles.SUBJECT_LENGTH), starts[-1])
    return replace(task, rest=titles.with_subject(task.rest, earlier[start:].strip()))


def _is_talk(title: str) -> bool:
    return bool(_WORDS.match("no_action", title) or _WORDS.search("to_a_listener", title))


def _is_a_name(words: str) -> bool:
    return 0 < len(words.split()) <= FEW_WORDS and not verbs.has_finite_verb(lowered(words))


@dataclass(frozen=True)
class _Finder:
    timing: Callable[[str], Timing]
    orders: bool
    before: Sequence[str]

    def find(self, sentence: str, is_listed: bool) -> list[Timing]:
        (first, _), *corrections = speech.corrections(speech.without_hesitations(sentence))
        tasks = self._read(first, is_listed)
        for correction, takes_back in corrections:
            tasks[-1:] = self._corrected(tasks[-1], correction, takes_back) if tasks else self._read(correction)
        return tasks

    def _read(self, sentence: str, is_listed: bool = False) -> list[Timing]:
        text = (sentence if is_listed else speech.without_fillers(sentence)).rstrip(" .!…")
        # What stands in quotation marks announces nothing.
        said = re.sub(r'"[^"]*"|“[^”]*”|«[^»]*»', lambda match: "_" * len(match[0]), lowered(text))
        if is_done(said):
            return []
        if (label := _WORDS.compiled(_LABEL).match(said)) or is_listed:
            return [task for task in self._actions(text[label.end() if label else 0 :]) if task.rest]
        if label := _WORDS.match("soft_label", said):
            thing = self.timing(words := text[label.end() :])
            is_thing = _is_a_name(thing.rest) and not _is_talk(lowered(thing.rest))
            return replace(self, orders=True)._read(words) or ([thing] if is_thing else [])
        cues = list(_WORDS.compiled(_CUE).finditer(said))
        if _WORDS.search("not_meant", said) and not any(cue["reminder"] for cue in cues):
            return []
        breaks = [0, *(match.end() for match in _WORDS.compiled(_CLAUSE_BREAK).finditer(said))]
        starts = [breaks[bisect(breaks, cue.start()) - 1] for cue in cues]
        clauses = zip(cues, starts, [*starts[1:], len(text)], strict=False)
        tasks = [task for cue, start, end in clauses for task in self._announced(text, cue, start, end)]
        opening = _WORDS.compiled(_LOOSE_END).sub("", text[: starts[0]]) if tasks else text
        return self._unannounced(opening) + tasks

    def _corrected(self, task: Timing, correction: str, takes_back: bool) -> list[Timing]:
        if again := self._read(correction):
            return [again[0] if again[0].due else replace(task, rest=again[0].rest), *again[1:]]
        when = self.timing(correction)
        if task.time and not when.due:  # "at 3, sorry, 4"
            when = self.timing(_WORDS.values("before_an_hour", USUAL)[0] + correction)
        if when.due and self._says_only_when(when):
            keeps_day = task.due and self._is_time_alone(when)
            return [replace(task, due=task.due if keeps_day else when.due, time=when.time or task.time)]
        if takes_back or not correction:
            return []
        when = self.timing(correction)
        mended = speech.mend(task.rest, when.rest) if _is_a_name(when.rest) else ""
        return [replace(when if when.due else task, rest=mended) if mended else task]

    def _announced(self, text: str, cue: re.Match[str], start: int, end: int) -> list[Timing]:
        """The words before the cue show whose task it is, and whether it is meant. Its clause begins at `start`."""
        reach = max(0, cue.start() - REACH)
        lead_up = _WORDS.compiled("{ends_a_lead_up}").split(cue.string[reach : cue.start()])[-1]
        earlier, lead = _WORDS.compiled(_LOOSE_END).sub("", text[reach:start]), text[max(start, reach) : cue.start()]
        if not reach and self._says_only_when(self.timing(earlier)):  # "Tomorrow, I need to"
            earlier, lead = "", f"{earlier} {lead}"
        lead = speech.without_fillers(lead.strip())
        named = speech.without_fillers(self.timing(lead).rest).split()
        subject = " ".join(word for word in named if lowered(word) not in _WORDS.words("own"))
        action = _WORDS.compiled(_LOOSE_END).sub("", text[cue.end() : end]).strip(" ,?")
        verb, _, rest = action.partition(" ")
        if verbs.is_infinitive(lowered(verb)) and _WORDS.fullmatch("object_first", lowered(subject)):
            action, subject = f"{verb} {subject[0].lower()}{subject[1:]} {rest}", ""
        is_anothers = subject and not _WORDS.match("names_the_doer", cue[0])  # "they need to", "no need to"
        if is_anothers or (_WORDS.search("unmeant", lead_up) and not cue["reminder"]):
            return []
        first, *others = self._actions(action, lead)
        title = lowered(first.rest)
        if not title or cue["reminder"]:
            return [first, *others] if title else []
        has_verb = verbs.is_action(title) or any(map(verbs.is_infinitive, title.split()[:FEW_WORDS]))
        has_verb = has_verb or bool(first.due and _WORDS.fullmatch("destination", title))
        if _is_talk(title) or ((cue["weak"] or cue["future"]) and not has_verb) or (cue["future"] and not first.due):
            return []
        # "The fine is unpaid, need to pay it" is a task. "Gotta go" and "I must try that" are talk.
        if _WORDS.fullmatch("no_object", title) and not (verbs.is_errand(title) or first.due):
            return others
        return [_with_subject(first, *self.before, earlier, lead if subject else ""), *others]

    def _unannounced(self, text: str) -> list[Timing]:
        when = self.timing(text := _WORDS.removed("stress", text))
        rest = speech.without_fillers(when.rest)
        said = lowered(rest)
        if len(said.split()) > MAX_ORDER_WORDS or not (self.orders or when.due) or _is_talk(said):
            return []
        # "Read it today" may be over; "read it tomorrow" cannot be.
        is_ahead = bool(when.due) and not _WORDS.search("today", lowered(text))
        if verbs.is_order(said, is_ahead) and verbs.may_hold_an_order(text):
            if _WORDS.fullmatch("no_object", said) and not when.due:  # "Try it"
                return []
            first, *others = self._actions(text)
            return [_with_subject(replace(first, rest=speech.without_fillers(first.rest)), *self.before), *others]
        event = _WORDS.fullmatch("appointment", said) if is_ahead else None
        if not event or verbs.has_finite_verb(event["event"]):
            return []
        return [replace(when, rest=rest[event.start("event") :])]

    def _actions(self, text: str, lead: str = "") -> Iterator[Timing]:
        """One for each of "wash the car and call Sam". A date before them all, as in `lead`, is that of each."""
        if aside := _WORDS.compiled(";|{aside}").search(lowered(text)):
            text = text[: aside.start()] or text
        starts, ends = [0], []
        for joint in _WORDS.compiled("(?:,? {next_action}|,)(?: {next_action})? ").finditer(lowered(text)):
            if self._is_another(text[joint.end() : joint.end() + REACH], text[starts[-1] : joint.start()], joint[0]):
                ends.append(joint.start())
                starts.append(joint.end())
        shared, previous = self.timing(lead), ""
        for start, end in zip(starts, [*ends, len(text)], strict=True):
            own = self.timing(text[start:end])
            if start == 0 and own.due and not text.startswith(own.rest[:4]):
                shared = own
            if shared.due and (not own.due or self._is_time_alone(own)):
                own = replace(shared, rest=own.rest, time=own.time or shared.time)
            title = _WORDS.compiled("(?i)(?<![, ])[, ]++{title_end}$").sub("", own.rest.strip(" .!,;:"))
            yield _with_subject(replace(own, rest=title), previous)
            previous = title

    def _is_another(self, text: str, earlier: str, joint: str) -> bool:
        """Not so in "find the form and sign it", unless each step has its day, or in "buy milk and water filters"."""
        rest = self.timing(text).rest if _WORDS.match("may_open_a_date", lowered(text)) else text
        said, is_named = lowered(rest), rest.partition(" ")[2][:1].isupper()
        is_verb = is_named or verbs.shows_a_verb(said) or _WORDS.search("surely_next", joint)
        if not (is_verb and verbs.is_order(said, dated=True)):
            return False
        first = self.timing(earlier)
        return " " in first.rest and (not _WORDS.match("same_thing", said) or bool(first.due and self.timing(text).due))

    def _says_only_when(self, when: Timing) -> bool:
        return not _WORDS.removed("instead", speech.without_fillers(when.rest).strip(" .!,"))

    def _is_time_alone(self, when: Timing) -> bool:
        return bool(when.time) and when.due == self.timing(when.time or "").due
