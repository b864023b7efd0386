"""Names, numbers and dates: each must be in the source, and in the same place."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise, takewhile

from secondbrain.grounding import lexicon
from secondbrain.grounding.alignment import Freedom, Place, Sentence, counterparts, fit, occurrences, sides
from secondbrain.grounding.tokens import FACTS, Kind, Token, keys
from secondbrain.language import words

_ORDINARY_ENDING = lexicon.WORDS.compiled("{pattern.ordinary_ending}$")


def forgive_abbreviations(said: list[Token], known: list[Sentence]) -> None:
    """Where one side has "UN" and the other "United Nations", leave the name out of the comparison."""
    forgiven = [p for p in Sentence(said).places if not occurrences(p, known) and _is_abbreviated(p, known)]
    for place in forgiven:
        place.token.kind = Kind.FUNCTION


def forgive_capitals(said: list[Token], known: list[Sentence]) -> None:
    """A word that opens a sentence is no name if it is a verb, or also stands in lower case."""
    every = [*said, *(token for sentence in known for token in sentence.tokens)]
    ordinary = {token.key for token in every if token.text.islower()}
    for token, following in pairwise(every):
        has_an_object = following.word in lexicon.DEFINITE_ARTICLES and following.clause == token.clause
        token.opens &= not (token.key in ordinary or token.word in lexicon.ACTIONS or has_an_object)


def forgive_contractions(said: list[Token], known: list[Sentence]) -> None:
    """Leave to the judge a name that the source may have as a code: "Tennessee" for "TN"."""
    used = keys(said)
    codes = [t.word for each in known for t in each.content if re.fullmatch("[A-Z]{2}", t.text) and t.key not in used]
    for place in Sentence(said).places:
        word = place.token.word
        is_spelt_out = any(word[0] == code[0] and code[-1] in word[1:] for code in codes)
        if place.token.kind is Kind.NAME and len(word) > 3 and is_spelt_out and not occurrences(place, known):
            place.token.kind = Kind.COMMON


def missing(claim: Sentence, known: list[Sentence]) -> str | None:
    """The first fact that is nowhere in `known`, or is there with another unit."""
    for place in claim.places:
        token = place.token
        if token.kind not in FACTS:
            continue
        found = [other.token for other in occurrences(place, known)]
        if not found:
            return f"The source does not have “{token.text}”."
        if token.unit and all(other.unit not in ("", token.unit) for other in found):
            return f"The source has “{_shown(found[0])}”, not “{_shown(token)}”."
    return None


def displaced(claim: Sentence, quotes: list[Sentence], context: list[Sentence], freedom: Freedom) -> str | None:
    """The first fact in whose place a quote has another, which fits the claim's wording better.

    In a free retelling the words around a fact say little, so it is enough that its sentence bears on the claim.
    """
    for place in claim.places:
        if _sort(place.token) is None:
            continue
        own = occurrences(place, quotes + context)
        if rival := _amount_beside(place, own):
            return f"The source has “{_shown(rival.token)}” in the place of “{_shown(place.token)}”."
        own_fit = max((fit(place, other) for other in own), default=0)
        own_shared = max((_shared(place, other) for other in own), default=0)
        if freedom.is_free and (own_shared > 1 or not (own or place.token.kind in FACTS)):
            continue  # a mere capital at the start is left to `renamed`
        if freedom.is_trusted and own and place.token.may_be_name:
            continue  # the source has the name, and the judge has seen in which role
        for rival in (other for quote in quotes for other in quote.places if _is_rival(place, other)):
            if freedom.is_trusted and own and place.token.unit != rival.token.unit:
                continue  # "five crews" is no rival for "six hours"
            # The rival may have a place of its own in the claim, and a less related sentence needs more proof.
            taken = max((fit(ours, rival) for ours in occurrences(rival, [claim])), default=0)
            least = 2 if _shared(place, rival) >= own_shared else 4
            fits = fit(place, rival) >= max(own_fit + 1, taken + 1, least)
            # An amount whose sentence has nothing else of the claim belongs to something else, as in a price list.
            if place.token.unit and place.token.unit == rival.token.unit and own and not own_shared:
                fits |= rival.token.key not in claim.keys and _shared(place, rival) > 0
            if fits and not _is_reordering(place, rival) and not _is_left_out(place, rival):
                return f"The source has “{_shown(rival.token)}” in the place of “{_shown(place.token)}”."
    return None


def _amount_beside(place: Place, own: list[Place]) -> Place | None:
    """Catches "five hours" for "five crews worked for six hours", however freely it is retold."""
    unit = place.token.unit
    if not unit or len(own) != 1 or own[0].token.unit:
        return None
    clause = own[0].token.clause
    amounts = [each for each in own[0].sentence.places if (each.token.unit, each.token.clause) == (unit, clause)]
    if any(abs(each.index - own[0].index) == 1 for each in amounts):  # "3 to 5 days"
        return None
    return next((each for each in amounts if not occurrences(each, [place.sentence])), None)


def renamed(claim: Sentence, quotes: list[Sentence], context: list[Sentence]) -> str | None:
    """Where a capital proves no name, as in German or at the start: a possible one, put for another in its role."""
    spare = [other for other in quotes[0].places if _may_be_proper(other) and other.token.key not in claim.keys]
    for place in claim.places:
        if place.token.opens and _may_be_proper(place) and not occurrences(place, quotes + context):
            for rival in spare:
                # Any word has a capital at the start, so there it takes a rival that opens its sentence too.
                is_comparable = _role(place) == _role(rival) and (place.position > 0 or rival.position == 0)
                if is_comparable and _shared(place, rival) >= (
                    1 if _role(place) else max(1, (len(claim.keys) - 1) / 2)
                ):
                    return f"The source has “{rival.token.text}” in the place of “{place.token.text}”."
    return None


def _may_be_proper(place: Place) -> bool:
    return place.token.may_be_name and not _ORDINARY_ENDING.search(place.token.word)


def _role(place: Place) -> set[str]:
    """The preposition before it; a subject has none."""
    return {token.word for token in place.lead_in[-1:]} & lexicon.PREPOSITIONS


def wrong_subject(claim: Sentence, quotes: list[Sentence], context: list[Sentence]) -> str | None:
    """Catches "Ann bought a car" for "Met Ann. Bought a car": nothing in the sentence points to her."""
    subject = list(takewhile(lambda place: place.token.may_be_name, claim.places))
    verb = next(iter(claim.places[len(subject) :]), None)
    if not subject or not verb or subject[0].lead_in or verb.token.clause != subject[0].token.clause:
        return None
    done = counterparts(verb, quotes)
    for other in done:
        is_named = any(occurrences(place, [other.sentence, *context]) for place in subject)
        before = other.sentence.tokens[: other.position]
        if is_named or any(token.word in lexicon.REFERRING - lexicon.FIRST_PERSON for token in before):
            return None
    if any(sides(verb, other)[1] for other in done) and any(occurrences(place, quotes) for place in subject):
        return f"The source does not say this of “{' '.join(place.token.text for place in subject)}”."
    return None


def reversed_roles(claim: Sentence, quotes: list[Sentence]) -> str | None:
    """Catches "the buyer owes the bank" for "the bank owes the buyer", and "was paid by" for "paid"."""
    for actor, verb, target in zip(claim.places, claim.places[1:], claim.places[2:], strict=False):
        is_dated = not {actor.token.kind, target.token.kind}.isdisjoint((Kind.MONTH, Kind.WEEKDAY))
        if verb.token.kind not in (Kind.WORD, Kind.COMMON) or verb.token.word in lexicon.MUTUAL or is_dated:
            continue
        found = [
            _is_reversed((actor, verb, target), other.sentence.places[other.index - 1 : other.index + 2])
            for other in counterparts(verb, quotes)
        ]
        if found and all(found):
            return f"The source has “{actor.token.text}” and “{target.token.text}” the other way round."
    return None


def swapped(claim: Sentence, quote: Sentence) -> str | None:
    """A copied sentence with one thing changed. This finds the names that no capital marks, as in Chinese."""
    matcher = SequenceMatcher(None, [t.key for t in claim.content], [t.key for t in quote.content], autojunk=False)
    changes = [change for change in matcher.get_opcodes() if change[0] != "equal"]
    new = [change for change in changes if change[0] != "insert"]
    if len(new) != 1 or new[0][0] != "replace":
        return None
    _, start, end, first, last = new[0]
    ours, theirs = claim.content[start:end], quote.content[first:last]
    longest = 4 if words.is_unspaced(ours[0].word) else 1
    is_small = max(len(ours), len(theirs)) <= longest and len(ours) * 2 < len(claim.content)
    is_moved = all(token.key in quote.keys for token in ours)
    if is_small and not is_moved and any(token.kind is not Kind.COMMON for token in ours + theirs):
        said, written = ("".join(token.text for token in side) for side in (ours, theirs))
        return f"The source has “{written}” in the place of “{said}”."
    return None


def _is_reversed(ours: Sequence[Place], theirs: Sequence[Place]) -> bool:
    if len(theirs) < 3 or any(side[0].token.clause != side[2].token.clause for side in (ours, theirs)):
        return False
    said, written = ([place.token.key for place in side] for side in (ours, theirs))
    links = [_lead_in(side[2]) - lexicon.ARTICLES for side in (ours, theirs)]
    if said == written:
        one_is_passive = any(links in ([{by}, set()], [set(), {by}]) for by in lexicon.BY)
        return ours[0].token.may_be_name and ours[2].token.may_be_name and one_is_passive
    is_listed = (_lead_in(ours[1]) | _lead_in(ours[2])) & lexicon.JOINERS
    return (
        said == written[::-1]
        and links[0] == links[1]
        and _lead_in(ours[1]) == _lead_in(theirs[1])
        and not is_listed
        and lexicon.WORDS.holds_for("fixed_order", ours[1].token.word)
    )


def _is_rival(place: Place, other: Place) -> bool:
    ours, theirs = place.token, other.token
    if theirs.answers_to(ours.key) or _sort(ours) != _sort(theirs):
        return False
    both_ordinary = all(token.opens and _ORDINARY_ENDING.search(token.word) for token in (ours, theirs))
    return not ours.may_be_name or not (both_ordinary or _is_one_name(place, other))


def _shared(place: Place, other: Place) -> int:
    """How many of the claim's other words the sentence of `other` holds."""
    return len(place.sentence.keys & other.sentence.keys - {place.token.key})


def _sort(token: Token) -> str | None:
    """Only one of the same sort can take a fact's place."""
    if token.kind is Kind.NUMBER:
        return "year" if re.fullmatch(r"(1\d|20)\d\d", token.key) else "number"
    return "name" if token.may_be_name else token.kind.name if token.kind in FACTS else None


def _is_one_name(place: Place, rival: Place) -> bool:
    """Whether the two are parts of one phrase in the source: "Ann Smith", "Ann from Acme"."""
    return any(
        other.token.clause == rival.token.clause
        and all(token.may_be_name or token.word in lexicon.NAME_LINKS for token in _between(other, rival))
        for other in occurrences(place, [rival.sentence])
    )


def _is_left_out(place: Place, rival: Place) -> bool:
    return _is_aside(place, rival) or _is_listed_with(place, rival)


def _is_listed_with(place: Place, rival: Place) -> bool:
    """Whether both are in one list of names, which a claim may shorten: "visited Oslo, Riga and Porto"."""

    def only_names(found: list[Token]) -> bool:
        return all(
            token.kind is Kind.NAME or token.word in lexicon.JOINERS | lexicon.DEFINITE_ARTICLES for token in found
        )

    return any(
        other.index > rival.index and only_names(_between(other, rival) + other.clause)
        for other in occurrences(place, [rival.sentence])
    )


def _is_aside(place: Place, rival: Place) -> bool:
    """Whether the rival only ends a clause that the claim leaves out: "Ann, who works with Bob, fixed it"."""
    following = rival.sentence.content[rival.index + 1 : rival.index + 2]
    return (
        any(token.clause != rival.token.clause for token in following)
        and any(other.index < rival.index for other in occurrences(place, [rival.sentence]))
        and sides(place, rival)[0] == 0
    )


def _is_reordering(place: Place, rival: Place) -> bool:
    """Whether both sentences have both words, in an order that changes nothing."""
    twins = occurrences(place, [rival.sentence])
    if not twins or not occurrences(rival, [place.sentence]):
        return False
    if place.token.kind is Kind.NUMBER:
        return False
    if _is_passive(place.sentence) != _is_passive(rival.sentence):
        return True
    for twin in twins:
        between = _between(twin, rival)
        is_list = all(token.is_content or token.word in lexicon.JOINERS for token in between) and (
            twin.token.clause != rival.token.clause or any(token.word in lexicon.JOINERS for token in between)
        )
        is_short = all(sum(t.clause == token.clause and t.is_content for t in between) <= 2 for token in between)
        # Some languages tell who did what by endings, not by order.
        same_case = twin.token.word == place.token.word and lexicon.WORDS.holds_for("case_endings", place.token.word)
        if (is_list and is_short) or same_case or any(token.word in lexicon.MUTUAL for token in between):
            return True
    return False


def _between(one: Place, other: Place) -> list[Token]:
    first, last = sorted((one.position, other.position))
    return one.sentence.tokens[first + 1 : last]


def _is_passive(sentence: Sentence) -> bool:
    return any(token.word in lexicon.BY for token in sentence.tokens)


def _lead_in(place: Place) -> set[str]:
    return {token.word for token in place.lead_in}


def _is_abbreviated(place: Place, known: list[Sentence]) -> bool:
    if place.token.kind is not Kind.NAME:
        return False
    if place.token.text.isupper() and len(place.token.word) > 1:
        return any(place.token.word in _initials(sentence) for sentence in known)
    short = {t.word for sentence in known for t in sentence.content if t.text.isupper() and len(t.word) > 1}
    initials = _initials(place.sentence)
    return any(initials.find(word, max(0, place.index - len(word) + 1), place.index + len(word)) >= 0 for word in short)


def _initials(sentence: Sentence) -> str:
    return "".join(token.word[0] if token.text[:1].isupper() else " " for token in sentence.content)


def _shown(token: Token) -> str:
    if len(token.unit) > 1 or token.text[-1].isalpha() or token.unit in token.text:
        return token.text
    return token.text + "%" if token.unit == "%" else token.unit + token.text
