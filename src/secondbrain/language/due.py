"""When something is to be done, from a text that may or may not say so.

The text is scanned for pieces. Pieces that stand together make a phrase, and the words around a phrase tell whether
it sets a date: "by Friday" does, and "Friday's notes" does not.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import islice

from secondbrain.errors import UsageError
from secondbrain.language import lexicon
from secondbrain.language.due_moment import is_one_day, resolve
from secondbrain.language.due_pieces import DAY_SLOTS, Piece, Slots, joined, languages_of, pieces_in
from secondbrain.language.due_shapes import SPACE, THE
from secondbrain.language.due_whole import read_whole
from secondbrain.language.misspelt import misspelt_names
from secondbrain.language.time_zones import UNCLEAR, zone_after
from secondbrain.language.wordings import plain, wordings

_GLUE = r"(?:[\s,()-]|\b(?:{glue}|{once_past})(?:\b|(?<=')))*"
_LEAD_IN = r"(?:\b(?:{lead_in}|{once_past})" + SPACE + ")*$"
_NAMES_A_THING = r"\b{names_a_thing}" + SPACE + THE + "$"
_WAKING = r"\b{waking}(?: \w+)? $"
_ENDS_CLAUSE = r"\s*(?:[,.;!]|$)"
_MOST_SLIPS = 2  # each costs another reading of the text
_REACH = 40  # characters before a phrase that can belong to it


@dataclass(frozen=True)
class Due:
    day: date
    time: time | None
    rest: str  # the text without the words that gave the date
    crosses_midnight: bool = False  # on its way from another time zone


@dataclass(frozen=True)
class _Phrase(Piece):
    pieces: int = 1


def find_due(text: str, now: datetime, date_order: str = "unknown") -> Due | None:
    """The date that `text` sets, counted from `now`. `date_order` is `dmy`, `mdy` or `unknown`."""
    return find_due_given({}, text, now, date_order)


def find_due_given(known: Slots, text: str, now: datetime, date_order: str) -> Due | None:
    """`known` is what other words have told already, as "every evening" does of "at nine"."""
    for start, end, name in islice(misspelt_names(lexicon.lowered(text)), _MOST_SLIPS):
        mended = text[:start] + name + text[end:]
        due = _Text(mended).due(known, now, date_order)
        if due and lexicon.lowered(due.rest).count(name) < lexicon.lowered(mended).count(name):
            return due
    return _Text(text).due(known, now, date_order)


def read_day(text: str, now: datetime, date_order: str = "unknown") -> date:
    """A day typed on its own, such as `friday` or `2026-03-04`."""
    moment = read_whole(text, now, date_order)
    if moment is None:
        raise UsageError(f"Cannot read {text!r} as a day. Try `friday`, `in 3 days` or {now:%Y-%m-%d}.")
    return moment.day


class _Text:
    def __init__(self, text: str) -> None:
        self._text = text
        # Dates inside links and addresses are parts of names.
        self._said = re.sub(r"\[\[[^\[\]]*\]\]|\w{2,9}://\S+|`[^`]*`", lambda match: "_" * len(match[0]), plain(text))
        self._languages = languages_of(self._said)
        # The usual language's prepositions are put before the dates of any other.
        self._words = wordings("due", tuple(dict.fromkeys((lexicon.USUAL, *self._languages))))

    def due(self, known: Slots, now: datetime, date_order: str) -> Due | None:
        phrases = [phrase for phrase in self._phrases() if self._sets_a_date(phrase)]
        if date_order == "unknown" and self._words.search("day_first", self._said):
            date_order = "dmy"
        days = [phrase for phrase in phrases if phrase.names_a_day]
        times = [phrase for phrase in phrases if not phrase.names_a_day]
        days.sort(key=lambda phrase: bool(self._words.fullmatch("now", self._said[phrase.start : phrase.end])))
        # Of "book the Friday flight by Tuesday", the deadline is the one that is introduced as one.
        days.sort(key=lambda phrase: not self._follows(r"\b{deadline} " + THE + "$", phrase.start))
        for phrase in days or times:
            used = [phrase, *times[:1]] if days and "hour" not in phrase.slots else [phrase]
            slots = known | used[-1].slots | phrase.slots
            if "hour" in slots and "part" not in slots and self._follows(_WAKING, used[-1].start):
                slots["part"] = "morning"
            if relation := self._relation(self._lead_in(phrase), phrase.start):
                slots["bound"] = relation
            if moment := resolve(slots, now, date_order):
                return Due(moment.day, moment.time, self._without(used), moment.crosses_midnight)
        return None

    def _without(self, phrases: list[_Phrase]) -> str:
        text = self._text
        for phrase in sorted(phrases, key=lambda phrase: -phrase.start):
            text = text[: self._lead_in(phrase)] + text[phrase.end :]
        return re.sub(r"\s+([,.!?;])", r"\1", " ".join(text.split())).strip(" ,;:-—")

    def _pieces(self) -> Iterator[Piece]:
        """Of those that overlap, the first and longest."""
        found = [piece for code in self._languages for piece in pieces_in(self._said, code)]
        day_ends = {piece.start: piece.end for piece in sorted(found, key=lambda one: one.end) if piece.names_a_day}
        end = 0
        for piece in sorted(found, key=lambda piece: (piece.start, -piece.end)):
            is_unsure = piece.slots.keys() & {"bare", "weak"}
            # In "at 5 May" the number is no hour.
            if piece.start < end or (
                is_unsure and any(day_ends.get(start, 0) > piece.end for start in range(piece.start, piece.end))
            ):
                continue
            end = piece.end
            yield piece

    def _phrases(self) -> Iterator[_Phrase]:
        phrase = None
        for piece in self._pieces():
            if phrase and piece.start < phrase.end:
                continue
            if phrase and (slots := self._joined(phrase, piece)):
                phrase = _Phrase(phrase.start, piece.end, slots, phrase.pieces + 1)
            else:
                if phrase:
                    yield phrase
                phrase = _Phrase(piece.start, piece.end, piece.slots)
                if "weak" in piece.slots and not self._leads_a_day(piece):
                    phrase = None
            if phrase and "hour" in phrase.slots and (zone := zone_after(self._text, phrase.end, self._languages)):
                phrase = _Phrase(phrase.start, zone.end, phrase.slots | zone.slots, phrase.pieces + 1)
        if phrase:
            yield phrase

    def _leads_a_day(self, weak: Piece) -> bool:
        """ "From 2 to 3 on Friday" is a time, but "pay 10.50 tomorrow" and "print 2-3 tomorrow" are amounts."""
        return not self._said[weak.start].isdecimal()

    def _joined(self, phrase: _Phrase, piece: Piece) -> Slots | None:
        is_short = phrase.slots.keys() == {"weekday"} and phrase.end - phrase.start <= 4  # as "Tues." is
        end = phrase.end + (is_short and self._said.startswith(".", phrase.end))
        if not self._words.compiled(_GLUE).fullmatch(self._said, end, piece.start):
            return None
        # Not "tomorrow 10.50 euros" or "Tuesday first thing".
        is_spelt_out = piece.slots.keys() == {"day"} and self._said[piece.start : piece.end].isalpha()
        is_unsure = is_spelt_out or ("weak" in piece.slots and "last_hour" not in piece.slots)
        if is_unsure and not (self._ends_clause(piece, "goes_on") or self._precedes(r" {glue}\b| \d", piece)):
            return None
        is_word = any(self._is_also_a_word(one) for one in (phrase, piece))
        if is_word and "named" in phrase.slots | piece.slots:
            return None  # "we sat today"
        if any(self._words.fullmatch("now", self._said[one.start : one.end]) for one in (phrase, piece)):
            return None  # "it's now Thursday"
        return joined(phrase.slots, piece.slots, self._relation(phrase.end, piece.start))

    def _relation(self, start: int, end: int) -> str:
        between = self._said[start:end]
        if self._words.compiled(r"\b{once_past}\b").search(between):
            return "after"
        return "before" if self._words.compiled(r"\b{relation.before}\b").search(between) else ""

    def _is_also_a_word(self, piece: Piece) -> bool:
        return bool(self._words.fullmatch("also_a_word", self._said[piece.start : piece.end]))

    def _follows(self, template: str, position: int) -> re.Match[str] | None:
        return self._words.compiled(template).search(self._said, max(0, position - _REACH), position)

    def _precedes(self, template: str, piece: Piece) -> bool:
        return bool(self._words.compiled(template).match(self._said, piece.end))

    def _ends_clause(self, piece: Piece, or_before: str = "") -> bool:
        after = self._said[piece.end : piece.end + _REACH]
        return bool(re.match(_ENDS_CLAUSE, after) or (or_before and self._words.match(or_before, after)))

    def _lead_in(self, phrase: Piece) -> int:
        match = self._follows(_LEAD_IN, phrase.start)
        is_particle = match and match.start() and self._words.fullmatch("particle", match[0][:-1])
        if is_particle and self._words.match("takes_no_preposition", self._said[phrase.start :]):
            return phrase.start  # "turn the heating on tomorrow"
        return match.start() if match else phrase.start

    def _sets_a_date(self, phrase: _Phrase) -> bool:
        slots, start, words = phrase.slots, self._lead_in(phrase), self._words
        said, is_led = self._said[phrase.start : phrase.end], start < phrase.start
        if self._follows(_NAMES_A_THING, start) or words.match("possessive", self._said[phrase.end :]):
            return False
        if not is_one_day(slots) or slots.get("zone") == UNCLEAR or ("weak" in slots and not phrase.names_a_day):
            return False
        if phrase.pieces > 1:
            return phrase.names_a_day or "hour" in slots
        if slots.keys() == {"day"}:  # "on the 5th", but not "on the 5th floor"
            is_marked = is_led or bool(words.fullmatch("lone_day", said))
            return bool(words.search("day_of_month_begins", said)) or (
                is_marked and self._ends_clause(phrase, "goes_on")
            )
        if slots.keys() == {"part"}:
            return bool(words.search("lone_part_of_day", said))
        if "bare" in slots and "half" not in slots:
            is_plain = words.compiled(r"{plainly_a_time}|^{at} \d+\.\d").search(said)
            return bool(is_plain) or self._ends_clause(phrase, "goes_on")
        if "holiday" in slots:  # not "Christmas presents"
            return self._ends_clause(phrase) or bool(self._follows(r"\b{before_holiday} $", phrase.start))
        if words.fullmatch("now", said):
            return self._ends_clause(phrase)
        if self._is_also_a_word(phrase):  # "on Sat", but not "the sat nav" or "on sun cream"
            has_article = self._follows(r"\b{no_day_after} $", phrase.start)
            return is_led and not has_article and self._ends_clause(phrase, "after_short_day")
        return is_led or not (slots.keys() & DAY_SLOTS and words.fullmatch("needs_support", said))
