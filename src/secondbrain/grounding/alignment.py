"""Which word of a source stands in the place of which word of a claim, told by the words on either side."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from secondbrain.grounding.tokens import Token

REACH = 3  # neighbours compared on each side


@dataclass(frozen=True)
class Freedom:
    """How far a claim strays from its source's wording. The further, the less the order of its words proves."""

    is_retold: bool = False  # it has ordinary words of its own, and a judge has read it
    is_free: bool = False  # it has many
    is_trusted: bool = False  # it is no mere copy of one sentence, and the judge is sure of it

    @property
    def is_recast(self) -> bool:
        """Then "sold" may stand for "bought", and "kept" for "did not lose", which only the judge can see."""
        return self.is_free and self.is_trusted


COPIED = Freedom()


class Sentence:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.positions = [position for position, token in enumerate(tokens) if token.is_content]
        self.content = [tokens[position] for position in self.positions]
        self.keys = {token.key for token in self.content}

    @cached_property
    def places(self) -> list["Place"]:
        return [Place(self, index) for index in range(len(self.content))]


@dataclass(frozen=True)
class Place:
    """One content word of a sentence."""

    sentence: Sentence
    index: int

    @property
    def token(self) -> Token:
        return self.sentence.content[self.index]

    @property
    def position(self) -> int:
        """Among all the sentence's tokens."""
        return self.sentence.positions[self.index]

    @property
    def lead_in(self) -> list[Token]:
        """The function words and negations just before it."""
        return self.sentence.tokens[self.sentence.positions[self.index - 1] + 1 if self.index else 0 : self.position]

    @property
    def clause(self) -> list[Token]:
        return [token for token in self.sentence.tokens if token.clause == self.token.clause]


def sides(one: Place, other: Place) -> tuple[int, int]:
    """How many neighbours agree, to the left and to the right. The edge of a sentence counts as a neighbour."""
    return sum(_agreeing(one, other, -1)), sum(_agreeing(one, other, 1))


def fit(one: Place, other: Place) -> int:
    same_unit = one.token.unit != "" and one.token.unit == other.token.unit
    return sum(sides(one, other)) + same_unit


def occurrences(place: Place, sentences: list[Sentence]) -> list[Place]:
    return [other for sentence in sentences for other in sentence.places if other.token.answers_to(place.token.key)]


def counterparts(place: Place, sentences: list[Sentence]) -> list[Place]:
    """Of the places that hold the same word, those whose surroundings are the most alike."""
    fits = [(fit(place, other), other) for other in occurrences(place, sentences)]
    best = max((value for value, _ in fits), default=0)
    return [other for value, other in fits if value == best]


def _agreeing(one: Place, other: Place, step: int) -> Iterator[bool]:
    for distance in range(step, step * (REACH + 1), step):
        ours, theirs = _key_at(one, distance), _key_at(other, distance)
        yield ours == theirs
        if ours != theirs or ours is None:
            return


def _key_at(place: Place, distance: int) -> str | None:
    index = place.index + distance
    return place.sentence.content[index].key if 0 <= index < len(place.sentence.content) else None
