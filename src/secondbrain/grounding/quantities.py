"""Numbers that the source gives in another way: "24 hours" for "a day", "about 300" for 297, "two" for "both"."""

import re
from collections.abc import Iterator
from decimal import Decimal

from secondbrain.grounding import lexicon
from secondbrain.grounding.alignment import Place, Sentence, occurrences
from secondbrain.grounding.tokens import Kind, Token

COUNTABLE = 12  # a writer may count up to this many things that the source only lists
ROUNDING = Decimal("0.1")
# Each unit as a multiple of the smallest that it converts to exactly.
_SIZES = {
    "seconds": (1, "seconds"),
    "minute": (60, "seconds"),
    "hour": (3600, "seconds"),
    "day": (86_400, "seconds"),
    "week": (604_800, "seconds"),
    "month": (1, "month"),
    "year": (12, "month"),
    "g": (1, "g"),
    "kg": (1000, "g"),
    "cm": (1, "cm"),
    "metre": (100, "cm"),
    "km": (100_000, "cm"),
}


def forgive_equal(said: list[Token], known: list[Sentence]) -> None:
    """Leave out of the comparison an amount that the source has in another unit."""
    measures = {_measure(token) for sentence in known for token in sentence.content} - {None}
    for place in _lacking(said, known):
        if _measure(place.token) in measures:
            place.token.kind = Kind.FUNCTION


def forgive_inferred(said: list[Token], known: list[Sentence]) -> None:
    """Leave to the judge a number that is rounded, is a share in words, or is counted where the source gives none."""
    spare = [t for sentence in known for t in sentence.content if t.kind is Kind.NUMBER and _is_spare(t, said)]
    has_two = any(token.word in lexicon.TWOS for sentence in known for token in sentence.tokens)
    for place in _lacking(said, known):
        token, value = place.token, _value(place.token)
        if value is None:
            continue
        rivals = [_value(other) for other in spare if other.unit == token.unit]
        is_counted = token.word.isalpha() and value <= COUNTABLE and (not rivals or (value == 2 and has_two))
        is_round = value % 10 == 0 and any(before.word in lexicon.APPROXIMATIONS for before in _before(place))
        is_year = not token.unit and re.fullmatch(r"(1\d|20)\d\d", token.text)
        is_near = not is_year and any(other and abs(other - value) <= ROUNDING * value for other in rivals)
        is_a_share = token.unit == "%" and any(abs(share - value) < 1 for share in _shares(known))
        if is_counted or is_a_share or (is_round and is_near):
            token.kind = Kind.COMMON


def _shares(known: list[Sentence]) -> Iterator[Decimal]:
    """As percentages: "half", "a fifth", "three quarters", "six in ten"."""
    for sentence in known:
        for place in sentence.places:
            counts = (_value(token) for token in _before(place) if not token.unit)
            count = next(filter(None, counts), Decimal(1))
            if whole := lexicon.WORDS.key_of("share", place.token.word):
                yield 100 * count / int(whole)
            elif (of := _value(place.token)) and [t.word in lexicon.OUT_OF for t in _before(place)] == [False, True]:
                yield 100 * count / of


def _lacking(said: list[Token], known: list[Sentence]) -> list[Place]:
    return [
        place
        for place in Sentence(said).places
        if place.token.kind is Kind.NUMBER
        and not any(
            other.token.unit in ("", place.token.unit) or not place.token.unit for other in occurrences(place, known)
        )
    ]


def _before(place: Place) -> list[Token]:
    return place.sentence.tokens[max(0, place.position - 2) : place.position]


def _is_spare(token: Token, said: list[Token]) -> bool:
    return not any(token.answers_to(ours.key) for ours in said)


def _value(token: Token) -> Decimal | None:
    return Decimal(token.key) if re.fullmatch(r"\d{1,15}(\.\d+)?", token.key) else None


def _measure(token: Token) -> tuple[Decimal, str] | None:
    """A unit with no number, as in "a year", is one of it."""
    value, unit = (_value(token), token.unit) if token.unit else (Decimal(1), lexicon.UNITS.get(token.word, ""))
    if value is None or unit not in _SIZES or (not token.unit and token.word.endswith("s")):
        return None
    return value * _SIZES[unit][0], _SIZES[unit][1]
