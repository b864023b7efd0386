"""The parts of a question that are not about where to look: its style, its periods and its topic."""

import re
from collections.abc import Sequence
from datetime import date

from secondbrain.language import calendar_words, lexicon, words
from secondbrain.language.periods import find_period
from secondbrain.sources.prompt import EMAIL, QUOTED, URL

Values = dict[str, object]

_WORDS = lexicon.Lexicon("requests")
_STYLE = (
    r"(?i)\b{style_sentence}(?:[^.;!?\n]|[.!?](?=\S))*"
    r"|\b{style_phrase}(?: {article})?(?: (?!(?:{after_style}|https?)\b)[^\W\d][\w'’-]*){1,6}"
    r"|\b{style_length}"
)
_NAMES = rf"{URL}|{EMAIL}|#[\w-]+|\S*[^\W\d]\S*/\S*"
_LENGTH = (
    r"\b(?:{before_length} )?(?<![\d.])(?P<count>\d{1,5}(?:\.\d)?|{calendar:number})[ -](?P<unit>{calendar:unit})\b"
    r"(?! {periods:ago})|\b{before_lone_unit} (?P<one>{lone_unit})\b(?! {periods:of})"
)
_JOINT = r"\b{joint}\b|[,;]"
_DAYS = {"weeks": 7, "fortnights": 14, "days": 1}


def without_style(question: str) -> str:
    """So that "as a Slack message" or "in 2000 words" is taken for no source or date."""
    return " ".join(_WORDS.compiled(_STYLE).sub(" ", question).split())


def period_near(text: str, today: date, names: Sequence[str] = ()) -> Values:
    """The arguments for the period that is named, or of several the one in the same clause as one of `names`."""
    places = [place for name in names if name and (place := text.lower().find(name.lower())) >= 0] or [0]

    def distance(found: tuple[int, int, Values]) -> tuple[int, int, int]:
        gaps = (text[min(found[1], place) : max(found[0], place)] for place in places)
        return min((len(_WORDS.compiled(_JOINT).findall(gap)), rank, len(gap)) for rank, gap in enumerate(gaps))

    found = sorted(_periods(text, today), key=distance)
    chosen = found[0][2] if found else {}
    for _, _, other in found[1:2]:  # "after March 1 but before March 9"
        if sorted([*chosen, *other]) == ["since", "until"] or ("until" not in chosen and [*other] == ["until"]):
            return chosen | other
    return chosen


def without_periods(text: str, today: date) -> str:
    for start, end, _ in _periods(text, today):
        text = text[:start] + " " * (end - start) + text[end:]
    return " ".join(text.split())


def topic(question: str, today: date) -> str:
    """What is asked about. A request for a summary has a topic only after "about"."""
    text = re.sub(_NAMES, " ", without_periods(without_style(question), today))
    about = _WORDS.compiled(r"\b{about} (.+?)(?= {after_topic} |[,;?]|$)").search(text)
    if not about and _WORDS.compiled(r"(?i)\b{summary}").search(text):
        return ""
    rest = _WORDS.compiled(r"{mentions:notes}|\b{request}\b|\S+\.\w+").sub(" ", (about[1] if about else text).lower())
    return " ".join(word for word in words.split(rest) if not words.is_stop_word(word))


def _periods(text: str, today: date) -> list[tuple[int, int, Values]]:
    def blank(match: re.Match[str]) -> str:
        return "_" * len(match[0])

    # A name such as `report-2024` or "March" is no date, but a date may stand in quotation marks.
    masked = re.sub(_NAMES, blank, lexicon.lowered(text))
    masked = _WORDS.compiled("(?!{before_quoted_date})" + QUOTED).sub(blank, masked)
    masked = re.sub(r"[\"“”'](?=\w)|(?<=\w)[\"“”']", " ", masked)
    found: list[tuple[int, int, Values]] = []
    for match in _WORDS.compiled(_LENGTH).finditer(masked):
        count = match["count"] or "1"
        number = float(count) if count[0].isdigit() else calendar_words.number_value(count)
        unit = calendar_words.unit_name(match["unit"] or match["one"])
        if unit in ("hours", "minutes"):
            found.append((*match.span(), {"hours": number if unit == "hours" else number / 60}))
        else:
            days = number * _DAYS[unit] if unit in _DAYS else (today - _back(today, int(number), unit)).days
            found.append((*match.span(), {"days": days}))
    masked = _WORDS.compiled(_LENGTH).sub(blank, masked)
    masked = _WORDS.compiled(r"\b\d+ {counted}\b").sub(blank, masked)
    masked = _WORDS.compiled(r"\b{up_to}\b").sub(lambda said: "until".rjust(len(said[0])), masked)  # the offsets hold
    # One space between words, as the reader of periods expects, with a map back to our offsets.
    kept = [n for n, char in enumerate(masked) if char != " " or masked[n - 1 : n] != " "]
    masked = "".join(masked[n] for n in kept)
    while len(found) < 8 and (period := find_period(masked, today)):
        values: Values = {"since": str(period.first)} if period.first > date.min else {}
        values |= {"until": str(period.last)} if period.last < today else {}
        found.append((kept[period.start], kept[period.end - 1] + 1, values))
        masked = masked[: period.start] + "_" * (period.end - period.start) + masked[period.end :]
    return found


def _back(today: date, count: int, unit: str) -> date:
    return calendar_words.shift(today, -min(count, 50 if unit == "years" else 600), unit)
