"""Cut an entry into pieces of news: for each name, the sentences about it, with its deal and its details."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.local_models.clauses import NAMES, Affairs, Clause, Span, Tagged
from secondbrain.people import cards, names
from secondbrain.understanding.statements import MAX_SENTENCE_LENGTH, sentences_of

_WORDS = Lexicon("news")
NAME, DETAIL, NEW_DEAL, NEXT_STAGE = 0.5, 0.75, 0.7, 0.5  # the chances from which they count
LONGEST_UNCUT = 240  # characters; speech with no full stop is cut between its clauses
# In their order of precedence: "they said yes, but knocked the price down" is won.
_STAGES = {
    "lost": "lost",
    "won": "won",
    "hold": "on hold",
    "haggle": "negotiation",
    "offer": "proposal",
    "lead": "lead",
}
_DETAILS = {"role": "role", "addr": "address", "phone": "phone", "mail": "email", "price": "price"}
_DETAILS |= {"allergy": "allergy", "born": "birthday"}


class Heard(NamedTuple):
    """What is known of an entry's words. The rules know only the names that have cards."""

    affairs: Affairs
    clauses: list[Clause] | None = None
    is_client: Callable[[str], bool] = lambda _: False


@dataclass
class Piece:
    name: str  # as it was said
    tag: str
    start: int
    end: int
    stages: set[str] = field(default_factory=set)
    details: dict[tuple[str, str], None] = field(default_factory=dict)

    @property
    def is_firm(self) -> bool:
        return self.tag in ("firm", "at")

    @property
    def deal_status(self) -> str | None:
        return next((stage for stage in _STAGES.values() if stage in self.stages), None)


def pieces_of(text: str, heard: Heard, passed_over: Sequence[Span] = (), apart: Sequence[Span] = ()) -> list[Piece]:
    """A piece goes on for as long as its name comes again, or nobody is named and the next words follow from it.

    The units that stand `apart`, such as to-dos, continue none.
    """
    found, current = list[Piece](), list[Piece]()
    tagged = [each for each in heard.affairs.tagged if each.chance >= (NAME if each.tag in NAMES else DETAIL)]
    for start, end in units(text, heard.clauses or []):
        if any(first < end and start < last for first, last in passed_over):
            current = []
            continue
        current = [] if (start, end) in apart else current
        own = [each for each in tagged if start <= each.start < end]
        named = [each for each in own if each.tag in NAMES and _is_a_name(text[each.start : each.end])]
        by_place: dict[int, Piece] = {}
        for each in named:
            said = names.without_possessive(text[each.start : each.end], each.tag == "whom")
            piece = next((one for one in (*by_place.values(), *current) if _is_same(one.name, said)), None)
            found += [] if piece else [Piece(said, each.tag, start, end)]
            by_place[each.start] = piece or found[-1]
        parties = [piece.name for piece in by_place.values() or current]
        is_a_client = any(map(heard.is_client, parties))
        stages = _stages(text, heard, start, end, is_a_client)
        if named or not (stages or own or _goes_on(text, heard, current, start, end)):
            current = list({id(piece): piece for piece in by_place.values()}.values())
        for piece in current:
            piece.end = end
        likeliest = [*_named_in_a_stage(heard, by_place)[::-1], *(one for one in current if one.stages), *current]
        if party := max(likeliest, key=lambda piece: (heard.is_client(piece.name), piece.is_firm), default=None):
            party.stages |= stages
            is_of_them = bool(_WORDS.search("same_subject", lowered(text[start:end])))
            _share_out(text, heard, own, by_place, current, party, is_of_them)
    return found


def units(text: str, clauses: list[Clause]) -> list[Span]:
    """Sentences, or of a long one its clauses."""
    found: list[Span] = []
    for start, end, _ in sentences_of(text):
        cuts = [each.start for each in clauses if start < each.start < end and end - start > LONGEST_UNCUT]
        first = start
        for cut in (cut for cut in cuts if end - cut > LONGEST_UNCUT // 8):
            if cut - first > LONGEST_UNCUT // 4:
                found.append((first, len(text[:cut].rstrip(" ,"))))
                first = cut
        found += [(first, end)] * (end - start <= MAX_SENTENCE_LENGTH)
    return found


def _is_a_name(said: str) -> bool:
    return 1 < len(said) <= 60 and said[0].isalnum() and bool(names.keys(said))


def _is_same(one: str, other: str) -> bool:
    return names.is_alike(names.keys(one), names.keys(other))


def _stages(text: str, heard: Heard, start: int, end: int, is_a_client: bool) -> set[str]:
    """Anyone may say no, or haggle. That is a deal only with a client."""
    if heard.clauses is None:
        return set(filter(None, [cards.deal_status(text[start:end])]))
    told = [each for each in heard.affairs.clauses if each.start < end and start < each.end and each.label in _STAGES]
    if not is_a_client:
        told = [each for each in told if each.chance >= NEW_DEAL and each.label in ("lead", "offer", "won")]
    return {_STAGES[each.label] for each in told if each.chance >= NEXT_STAGE}


def _named_in_a_stage(heard: Heard, by_place: dict[int, Piece]) -> list[Piece]:
    """The last of them is the customer: in "Marta called, Halden said yes", Marta only brings the news."""
    told = [each for each in heard.affairs.clauses if each.label in _STAGES]
    return [piece for place, piece in by_place.items() if any(each.start <= place < each.end for each in told)]


def _goes_on(text: str, heard: Heard, current: list[Piece], start: int, end: int) -> bool:
    said = lowered(text[start:end])
    is_a_term = _WORDS.compiled(r"(?:{before_a_term} )?(?:[$€£]?\d[\d ,.]*{thousands}?[.!]*$|{term}\b)").match(said)
    is_theirs = any(each.label == "wait" and each.start < end and start < each.end for each in heard.affairs.clauses)
    labels = {each.label for each in heard.clauses or () if each.start < end and start < each.end}
    is_of_the_deal = labels & {"event", "fact"} and any(piece.stages for piece in current)
    return bool(_WORDS.search("same_subject", said) or is_a_term or is_theirs or is_of_the_deal)


def _share_out(
    text: str,
    heard: Heard,
    tagged: list[Tagged],
    by_place: dict[int, Piece],
    current: list[Piece],
    party: Piece,
    is_of_them: bool,
) -> None:
    """A detail is of the name before it, and a role of the nearest."""
    people = {place: piece for place, piece in by_place.items() if not piece.is_firm}
    for each in tagged:
        value = text[each.start : each.end].strip(" ,.")
        if each.tag == "at" and people and each.start in by_place:
            person = people[min(people, key=lambda place: abs(place - each.start))]
            person.details["firm", names.as_written(value)] = None
            by_place[each.start].details["contact", names.as_written(person.name, person.tag == "whom")] = None
        is_owed = any(
            one.label in ("wait", "came") and one.start <= each.start < one.end for one in heard.affairs.clauses
        )
        if each.tag not in _DETAILS or (each.tag == "price" and is_owed):
            continue
        among = people if people and each.tag in ("role", "allergy", "born") else by_place
        before = [place for place in among if place < each.start]
        is_a_fact = any(one.label == "fact" and one.start <= each.start < one.end for one in heard.clauses or ())
        if each.tag == "price" and party.stages:
            owner = party
        elif each.tag == "price" and not (is_a_fact and before and re.search(r"[^\d\s.,]", value)):
            continue  # most sums beside a name are no price of theirs
        elif each.tag == "role" and among:
            owner = among[
                min(among, key=lambda place: max(place - each.end, each.start - place - len(among[place].name)))
            ]
        elif among:
            owner = among[max(before) if before else min(among)]
        elif len(current) == 1 and (each.tag not in ("role", "allergy", "born") or is_of_them):
            owner = party
        else:
            continue
        owner.details[_DETAILS[each.tag], value] = None
