"""Tell that some words give a task another date: "The dentist moved to Friday". When in doubt they do not."""

import re
from collections.abc import Callable
from dataclasses import replace

from secondbrain.language import words
from secondbrain.language.lexicon import lowered
from secondbrain.understanding import speech, things, titles, verbs
from secondbrain.understanding.dates import TIME_ALONE, Timing
from secondbrain.understanding.todos import cues

MAX_WORDS = 16
_MOVED = "(?:moved|rescheduled|postponed|pushed|put off|shifted|bumped|brought forward)(?: back)?"
_RUSSIAN_MOVED = "(?:перен[ео]с(?:ла|ли|лась|лся|ен[аоы]?|ится|ятся)?|сдвинул[аи]?|отложил[аи]?)"
_MOVES = (
    re.compile(rf"(?:(?:i|we|they)(?:'ve)? )?{_MOVED} (?P<what>.+?)(?: back)? (?:to|till|until|for) (?P<when>.+)"),
    re.compile(rf"(?P<what>.+?)(?:'s| is| was| has| got)?(?: been| now)? {_MOVED} (?:to|till|until|for) (?P<when>.+)"),
    re.compile(rf"(?:я |мы )?{_RUSSIAN_MOVED} (?P<what>.+?) (?:на|до) (?P<when>.+)"),
    re.compile(rf"(?P<what>.+?) {_RUSSIAN_MOVED} (?:на|до) (?P<when>.+)"),
)
_EMPTY = frozenset("the a an my our appointment appt with to at for свой свою мой мою запись прием к с у".split())


def read_move(sentence: str, timing: Callable[[str], Timing]) -> Timing | None:
    """What is moved, as `rest`, and its new date. `due` is None where only a time is said."""
    said = lowered(speech.without_fillers(titles.plain(sentence))).rstrip(" .!")
    if len(said.split()) > MAX_WORDS or not (
        move := next(filter(None, (each.fullmatch(said) for each in _MOVES)), None)
    ):
        return None
    when = timing(f"{'at' if move['when'].isdigit() else 'on'} {move['when']}")
    if not when.due or when.repeat or when.rest.removeprefix("on").strip() not in ("", "instead"):
        return None
    return replace(when, rest=move["what"], due=None if when.time and TIME_ALONE.fullmatch(move["when"]) else when.due)


def is_named(title: str, what: str) -> bool:
    """By all its words, or an appointment by its first. So "Anna moved to May 5" does not move "Call Anna"."""
    said = lowered(re.sub(r" \(.*\)$", "", title))
    named, wanted = _stems(what), _stems(said)
    first = next((word for word in said.split() if word not in _EMPTY), "")
    is_event = cues.APPOINTMENT.fullmatch(first) or things.names(first, things.EVENTS)
    is_deed = verbs.is_order(said, dated=True) and not said.startswith(f"{first} with ")
    return bool(named) and (named == wanted or (bool(is_event) and not is_deed and _stems(first) <= named <= wanted))


def _stems(text: str) -> set[str]:
    return {words.stem(word) for word in words.split(words.fold(text)) if word not in _EMPTY}
