"""When something is to be done, from words that are known to say only that.

Any abbreviation will do here, but every word must be accounted for: half of a date may be another day.
"""

import re
import unicodedata
from collections.abc import Iterator
from datetime import datetime

from secondbrain.language import lexicon
from secondbrain.language.due_moment import Moment, is_one_day, resolve
from secondbrain.language.due_pieces import DAY_SLOTS, Piece, Slots, joined, languages_of, pieces_in
from secondbrain.language.misspelt import mended_names
from secondbrain.language.time_zones import zone_after
from secondbrain.language.wordings import having, plain, wordings

MOST_WORDS = 16
_GAP = re.compile(r"[\s,.;:!?()~@\"«»“”¿¡–—-]*")
_WORD_ENDS = r"(?:(?<=')|(?![\w']))"
_FILLERS = ("{filler}", "{lead_in}", "{glue}", "{the}", "{range_from}")
_TIME_OR_DATE = r"(?:1?\d|2[0-3])\.(?:05|10)"


def read_whole(text: str, now: datetime, date_order: str, known: Slots | None = None) -> Moment | None:
    slots = whole_slots(text)
    if not slots:
        return None
    moment = resolve((known or {}) | slots, now, date_order)
    if moment is None or (moment.day < now.date() and "year" not in slots):
        return None
    if "may_be_hour" in slots and "hour" not in slots and (moment.day - now.date()).days > 31:
        return None
    if slots.keys() & {"named", "first", "holiday"} and not slots.keys() & {"length", "bound", "beside", "zone"}:
        day = moment.day
        if (slots.get("weekday", day.weekday()), slots.get("day", day.day)) != (day.weekday(), day.day):
            return None  # "tomorrow, Friday" on a Monday
    is_open = slots.get("named") == 0 and not slots.keys() & {"half", "part", "padded", "around_the_clock", "zone"}
    if is_open and moment.time and moment.time.hour < 12 and moment.time < now.time():
        return moment._replace(time=moment.time.replace(hour=moment.time.hour + 12))  # "today at 8", said at noon
    return moment


def whole_slots(text: str) -> Slots | None:
    """Empty for words that are all fillers, and None if any is not understood."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if len(re.findall(r"\w+", text)) > MOST_WORDS or re.fullmatch(_TIME_OR_DATE, text):
        return None
    slots = _in_any_language(text)
    if slots is None and (mended := mended_names(lexicon.lowered(text))) != lexicon.lowered(text):
        return _in_any_language(mended)
    return slots


def language_choices(said: str) -> Iterator[tuple[str, ...]]:
    """The likely languages one by one and mixed, then the others that have the letters."""
    likely = languages_of(said)
    yield from ((code,) for code in likely)
    if len(mixed := tuple(dict.fromkeys((*likely, lexicon.USUAL)))) > 1:
        yield mixed
    for code in having("due"):
        letters = lexicon.data(code, "words").get("letters", r"\w")
        if code not in likely and re.fullmatch(rf"[{letters}\W\dß]*", said):
            yield (code,)


def _in_any_language(text: str) -> Slots | None:
    readings = (slots for languages in language_choices(plain(text)) for slots in _Reader(text, languages).readings())
    return next(readings, None)


class _Reader:
    def __init__(self, text: str, languages: tuple[str, ...]) -> None:
        self._text, self._said, self._languages = text, plain(text), languages
        self._words = wordings("due", languages, True)
        found = [piece for code in languages for piece in pieces_in(self._said, code, True)]
        # "For twenty fourth" is one day, and not the fourth at twenty.
        days = [piece for piece in found if piece.slots.keys() == {"day"}]
        cuts = [
            one
            for one in found
            if "hour" in one.slots and any(one.start <= day.start < one.end < day.end for day in days)
        ]
        self._pieces = sorted((piece for piece in found if piece not in cuts), key=lambda piece: -piece.end)
        self._seen: set[tuple[int, str, str]] = set()

    def readings(self, position: int = 0, slots: Slots | None = None, relation: str = "") -> Iterator[Slots]:
        """Each way to account for the words from `position` on, the one with the longest pieces first."""
        slots = slots or {}
        zone = zone_after(self._text, position, self._languages) if "hour" in slots else None
        gap = _GAP.match(self._said, position)
        position = gap.end() if gap else position
        if (state := (position, repr(slots), relation)) in self._seen:
            return
        self._seen.add(state)
        if position == len(self._said):
            if not relation and _is_complete(slots):  # "the Sunday after" is after something that we are not told
                yield slots
            return
        for piece in [zone] if zone else self._starting(position):
            if (both := joined(slots, piece.slots, relation)) is not None:
                yield from self.readings(piece.end, both)
        if word := self._word("{once_past}", position):
            yield from self.readings(word.end(), slots, "after")
        elif word := self._word("{relation.before}", position):
            yield from self.readings(word.end(), slots, "before")
        if slots.keys() & DAY_SLOTS and (word := self._word("{range_through}|{and}", position)):
            yield from self._range(slots, word.end())
        elif slots.keys() & DAY_SLOTS and re.search("[-–] ?$", self._said[:position]):
            yield from self._range(slots, position)
        for filler in _FILLERS:
            if (word := self._word(filler, position)) and not self._word("{once_past}|{relation.before}", position):
                yield from self.readings(word.end(), slots, relation)

    def _starting(self, position: int) -> list[Piece]:
        return [piece for piece in self._pieces if piece.start == position]

    def _word(self, template: str, position: int) -> re.Match[str] | None:
        return self._words.compiled(f"(?:{template}){_WORD_ENDS}").match(self._said, position)

    def _range(self, first: Slots, position: int) -> Iterator[Slots]:
        """ "Monday to Friday" is its start, unless only its end tells the week or the month."""
        for last in _Reader(self._text[position:], self._languages).readings():
            tells_more = (last.keys() - first.keys()) & {"month", "period", "year"} - (
                {"month"} if "first" in first else set()
            )
            if last.keys() & DAY_SLOTS and not tells_more and _is_complete(first):
                yield first


def _is_complete(slots: Slots) -> bool:
    if "lone" in slots:  # a number with no word of its own is an hour only in "tomorrow 3" or "evening 8"
        return bool(slots.keys() & {"named", "part"}) and "day" not in slots and is_one_day(slots)
    if {"named", "first"} <= slots.keys():
        return False  # the figures of "tomorrow 4.10" are a time
    is_a_time = bool(slots.keys() & (DAY_SLOTS | {"minute", "offset", "last_hour"}))
    return is_one_day(slots) and ("weak" not in slots or is_a_time)
