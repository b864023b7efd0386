"""A question about the task list, in the words of each language's `agenda.toml`."""

from dataclasses import dataclass
from datetime import date

from secondbrain.language import words
from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.language.periods import Period, find_period
from secondbrain.understanding.details import is_date

_WORDS = Lexicon("agenda")
_BEFORE_A_DAY = 2  # words that may belong to it though they are filler, as in "на следующей неделе"


@dataclass(frozen=True)
class TaskQuestion:
    subject: str  # open, overdue, done, cancelled or goals
    counts: bool = False
    period: Period | None = None  # in which tasks were closed
    when: str = ""  # the words for the days on which open ones are due


def read_question(text: str, today: date) -> TaskQuestion | None:
    """None if any word is left over: "did I finish the book?" does not ask for all that was finished."""
    said = lowered(text).strip(" ¿?.!")
    cues, rest = set(), said
    for cue in _WORDS.keys("cue"):
        rest, found = _WORDS.compiled(rf"\b{{cue.{cue}}}\b").subn(lambda match: " " * len(match[0]), rest)
        cues |= {cue} if found else set()
    counts, subjects = "count" in cues, cues - {"count", "tasks"}
    if subjects in ({"done"}, {"cancelled"}):
        period = find_period(rest, today)
        rest = rest[: period.start] + rest[period.end :] if period else rest
        return None if _left_over(rest, "past") else TaskQuestion(subjects.pop(), counts, period)
    left = _left_over(rest, "present")
    if subjects == {"goals"}:
        return None if left else TaskQuestion("goals")
    if not subjects <= {"open", "overdue", "ahead"}:
        return None
    if not left:
        return TaskQuestion("overdue" if "overdue" in cues else "open", counts) if "tasks" in cues else None
    if not cues & {"tasks", "ahead"}:  # "what is open on Sunday?" may be about shops
        return None
    starts = [start for start, _ in words.spans(rest) if start <= left[0][0]][-1 - _BEFORE_A_DAY :]
    when = next(filter(is_date, (rest[start : left[-1][1]] for start in starts)), None)
    return TaskQuestion("open", counts, when=when) if when else None


def read_deed(text: str, today: date) -> tuple[str, Period | None]:
    """Of "did I pay the rent last week?". The words are empty for any other question."""
    found = _WORDS.fullmatch("whether", lowered(text).strip(" ¿?.!"))
    deed = found["deed"] if found else ""
    period = find_period(deed, today)
    return deed[: period.start] + deed[period.end :] if period else deed, period


def _left_over(text: str, tense: str) -> list[tuple[int, int]]:
    known = _WORDS.words("filler") | _WORDS.words(tense)
    return [(start, end) for start, end in words.spans(text) if words.fold(text[start:end]) not in known]
