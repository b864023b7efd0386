"""Whether a claim affirms what its source denies, doubts or says the opposite of."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from secondbrain.grounding import lexicon
from secondbrain.grounding.alignment import REACH, Freedom, Place, Sentence, counterparts, occurrences
from secondbrain.grounding.tokens import NULL, Kind, Token, key_of, keys, tokens

_NEGATIVE_WORD = lexicon.WORDS.compiled("{pattern.negative_word}")
_QUESTION = re.compile(r"[?？][\s!*_]*$")
_BEFORE_QUESTION = re.compile(r"[,;:—–，]| - ")
_VERB_ENDING = lexicon.WORDS.compiled("{pattern.verb_ending}$")
_PAST_ENDING = lexicon.WORDS.compiled("{pattern.past_ending}$")
_PRESENT_ENDING = lexicon.WORDS.compiled("{pattern.present_ending}$")


def negation(claim: Sentence, quotes: list[Sentence], freedom: Freedom) -> str | None:
    """A retelling can deny in words that no list has, so there only a clause that is otherwise the same counts."""
    if word := _unmatched(claim, quotes, freedom):
        return f"The claim denies “{word}”, and the source does not."
    for quote in quotes:
        if word := _unmatched(quote, [claim], freedom, quotes):
            return f"The source denies “{word}”, and the claim does not."
    return None


def refused(claim: Sentence, quotes: list[Sentence]) -> str | None:
    """Catches "Ann signed" for "Ann refused to sign", and the reverse."""
    for word, scope in _governed(quotes[0], lexicon.REFUSALS) if quotes and not _withholds(claim) else ():
        ours = occurrences(scope[0], [claim])
        is_stated = not any(before.word == "to" for place in ours for before in place.lead_in)
        if is_stated and all(_is_only_match(place, claim, quotes) for place in scope):
            return f"The source says “{word.text}”, and the claim does not."
    if not any(map(_withholds, quotes)):
        for word, scope in _governed(claim, lexicon.REFUSALS | lexicon.FAILURES):
            if all(occurrences(place, quotes) for place in scope):
                return f"The claim says “{word.text}”, and the source does not."
    return None


def attempted(claim: Sentence, quotes: list[Sentence]) -> str | None:
    """Catches "You paid" for "Forgot to pay", and for "Promised to pay"."""
    if _withholds(claim) or any(token.word in lexicon.TENTATIVE | lexicon.ATTEMPTS for token in claim.tokens):
        return None
    for word, (verb, *rest) in _governed(quotes[0], lexicon.FAILURES | lexicon.ATTEMPTS):
        if not rest and _is_only_match(verb, claim, quotes) and _is_past(verb, claim):
            return f"The source says “{word.text}”, and the claim states it as done."
    return None


def overstated(claim: Sentence, quotes: list[Sentence]) -> str | None:
    """Catches "You sent it" for "Need to send it"."""
    if any(token.word in lexicon.TENTATIVE for token in claim.tokens):
        return None
    closest = quotes[0]
    for position, (token, after) in enumerate(pairwise(closest.tokens)):
        is_hedge = token.word in lexicon.HEDGES or (token.word in lexicon.WISHES and after.word in lexicon.TO)
        governed = next((place for place in closest.places if place.position > position), None)
        if is_hedge and token.kind is not Kind.MONTH and governed and _is_only_match(governed, claim, quotes):
            leads = [before.word for ours in occurrences(governed, [claim]) for before in ours.lead_in]
            if lexicon.TO.isdisjoint(leads):
                return f"The source says “{token.text}”, and the claim states it as a fact."
    return None


def supposed(claim: Sentence, quotes: list[Sentence]) -> str | None:
    """Catches "Ann signed" for "If Ann signed, we can start", and for "Ann almost signed"."""
    if any(token.word in lexicon.TENTATIVE | lexicon.CONDITIONS | lexicon.NEAR_MISSES for token in claim.tokens):
        return None
    closest = quotes[0]
    shared = [theirs for ours in claim.places for theirs in counterparts(ours, quotes)]
    for position, (token, after) in enumerate(pairwise(closest.tokens)):
        following = [place for place in closest.places if place.position > position]
        if token.word in lexicon.CONDITIONS:
            holds = bool(shared) and all(place in following and place.token.clause == after.clause for place in shared)
        else:
            is_a_deed = token.word in lexicon.NEAR_MISSES and after.is_content and bool(_PAST_ENDING.search(after.word))
            holds = is_a_deed and _is_only_match(following[0], claim, quotes)
        if holds:
            return f"The source says “{token.text}”, and the claim states it as a fact."
    return None


def done(claim: Sentence, task: Sentence) -> str | None:
    """Catches "You sent it" for the unticked task "Send it"."""
    if any(token.word in lexicon.TENTATIVE or token.kind is Kind.NEGATION for token in claim.tokens):
        return None
    return "The source is a task that is not done." if task.places and _is_past(task.places[0], claim) else None


def questioned(claim: str, quote: str) -> str | None:
    """Catches "Ann signed it" for "Has Ann signed it?", and the reverse."""
    if _QUESTION.search(claim):
        return None if _QUESTION.search(quote) else "It is a question, which the source does not ask."
    is_reported = any(token.word in lexicon.ASKING | lexicon.TENTATIVE for token in tokens(claim))
    # A question may follow a statement in one sentence: "I paid Ann, did you?"
    asked = _QUESTION.search(quote) and not _BEFORE_QUESTION.search(quote)
    return "The source only asks this." if asked and not is_reported and not re.search("[?？]", claim) else None


def opposite(claim: Sentence, quotes: list[Sentence], language: str) -> str | None:
    ours, theirs = keys(claim.tokens), set[str]().union(*(keys(quote.tokens) for quote in quotes))
    for position, token in enumerate(claim.tokens):
        if token.key in theirs:
            continue
        for quote in quotes:
            for place, other in enumerate(quote.tokens):
                if other.key not in ours and _are_opposite(token, other, language):
                    is_near = _near(claim, position) & _near(quote, place)
                    if is_near and _is_denied(claim, position) == _is_denied(quote, place):
                        return f"The source has “{other.text}”, not “{token.text}”."
    return None


def _is_past(verb: Place, claim: Sentence) -> bool:
    """Whether the claim has the plain `verb` in a form that reports it as done."""
    forms = (ours.token.word for ours in occurrences(verb, [claim]))
    return any(form != verb.token.word and not _PRESENT_ENDING.search(form) for form in forms)


def _governed(sentence: Sentence, governors: frozenset[str]) -> Iterator[tuple[Token, list[Place]]]:
    """Each of `governors` that is not itself denied, with the verb after it, or the start of its "that" clause."""
    for position, (token, after) in enumerate(pairwise(sentence.tokens)):
        if token.word not in governors or _is_denied(sentence, position):
            continue
        following = [place for place in sentence.places if place.position > position]
        if not following:
            continue
        verb = following[0]
        is_infinitive = after.word in lexicon.TO and verb.position == position + 2
        if after.word in lexicon.THAT:
            yield token, following[:2]
        elif verb.token.kind in (Kind.WORD, Kind.COMMON) and (is_infinitive or _VERB_ENDING.search(after.word)):
            yield token, [verb]


def _withholds(sentence: Sentence) -> bool:
    denying = lexicon.IMPLIED_NEGATIONS | lexicon.REFUSALS | lexicon.FAILURES
    return any(token.kind is Kind.NEGATION or token.word in denying for token in sentence.tokens)


def _unmatched(
    sentence: Sentence, others: list[Sentence], freedom: Freedom, peers: list[Sentence] | None = None
) -> str | None:
    """The word after a negation of `sentence` that has none to answer it in `others`."""
    used = Counter[tuple[Sentence, int]]()
    for position in _negations(sentence.tokens, [token for other in others for token in other.tokens]):
        scope = _scope(sentence, position)
        if _is_left_open(sentence, position, others):
            continue
        place = next((place for place in scope if occurrences(place, others)), None)
        if (freedom.is_retold or freedom.is_trusted) and not (place and _is_plain_clash(scope, place, others, freedom)):
            continue
        if place is None:
            if scope and not peers and not any(_denials(other.tokens, sentence) for other in others):
                return scope[0].token.text
            continue
        if peers and not _is_only_match(place, others[0], peers):
            continue
        clauses = {(other.sentence, other.token.clause): other.clause for other in counterparts(place, others)}
        free = [clause for clause, found in clauses.items() if _denials(found, sentence) > used[clause]]
        if free and sentence.tokens[position].key != NULL:
            used[free[0]] += 1
        elif not any(_is_elliptical(other, sentence) for ours in scope for other in counterparts(ours, others)):
            return place.token.text
    return None


def _is_left_open(sentence: Sentence, position: int, others: list[Sentence]) -> bool:
    """Whether one side has "wifi: null", and the other says that it is not known."""
    negation, theirs = sentence.tokens[position], [token for other in others for token in other.tokens]
    if negation.key == NULL:
        return any(token.word in lexicon.UNKNOWNS for token in theirs)
    says_so = any(token.word in lexicon.UNKNOWNS and token.clause == negation.clause for token in sentence.tokens)
    return says_so and any(token.key == NULL for token in theirs)


def _is_plain_clash(scope: list[Place], place: Place, others: list[Sentence], freedom: Freedom) -> bool:
    """Whether the other side has what is denied, beside the same words, and no word that could stand for the denial."""
    ours = place.sentence
    is_field = any(token.is_field for token in place.clause)
    for other in counterparts(place, others):
        theirs = other.sentence
        if _denials(other.clause, ours) or any(
            t.word in lexicon.LIMITS and t.key not in keys(ours.tokens) for t in other.clause
        ):
            return False
        clause = {token.key for token in place.clause if token.is_content}
        shared = clause & theirs.keys
        added = sum(token.is_content and token.key not in ours.keys for token in other.clause)
        if shared == clause and (is_field or (len(clause) == 1 and added <= 1)):
            return not _denials_in_prose(theirs, ours)
        if freedom.is_recast and not _says_the_same(place, other):
            continue
        # The first word that is denied may be reworded too, if no other is.
        if len(shared) >= 2 and (2 * len(shared) >= len(clause) if place == scope[0] else len(clause - shared) == 1):
            return True
    return False


def _says_the_same(denied: Place, other: Place) -> bool:
    """Whether the other clause lacks a word of it at most, and nothing in that sentence could be the denial."""
    ours, theirs = ({token.key for token in each.clause if token.is_content} for each in (denied, other))
    return len(ours - theirs) <= 1 and not _denials_in_prose(other.sentence, denied.sentence)


def _is_elliptical(place: Place, compared: Sentence) -> bool:
    """Whether it is denied in a clause that borrows its verb: "deployed to staging, but not to production"."""
    return sum(token.is_content for token in place.clause) == 1 and _denials(place.clause, compared) > 0


def _is_only_match(place: Place, claim: Sentence, quotes: list[Sentence]) -> bool:
    """Whether the claim's word comes from this place, and could not as well come from another."""
    return any(counterparts(ours, quotes) == [place] for ours in occurrences(place, [claim]))


def _scope(sentence: Sentence, position: int) -> list[Place]:
    """The words that a negation bears on: the next in its clause, or the last if it ends the clause."""
    clause = [place for place in sentence.places if place.token.clause == sentence.tokens[position].clause]
    return [place for place in clause if place.position > position][:REACH] or clause[-1:]


def _negations(found: list[Token], compared: list[Token]) -> list[int]:
    """Their positions. "Not only" denies nothing, unless the text that it is compared with says "only"."""
    idle = lexicon.AFTER_IDLE_NEGATION - {token.word for token in compared}
    return [
        position
        for position, token in enumerate(found)
        if token.kind is Kind.NEGATION and not any(after.word in idle for after in found[position + 1 : position + 2])
    ]


def _denials(found: list[Token], compared: Sentence) -> int:
    """The negations, and the words such as "refused" or "unsafe" that may have been written for one."""
    implied = (t.word for t in found if t.is_content and t.key not in compared.keys)
    stated = sum(found[position].key != NULL for position in _negations(found, compared.tokens))
    return stated + sum(word in lexicon.IMPLIED_NEGATIONS or bool(_NEGATIVE_WORD.match(word)) for word in implied)


def _denials_in_prose(sentence: Sentence, compared: Sentence) -> int:
    """A field's "false" denies only that field."""
    return _denials([token for token in sentence.tokens if not token.is_field], compared)


def _is_denied(sentence: Sentence, position: int) -> bool:
    return any(token.kind is Kind.NEGATION for token in sentence.tokens[max(0, position - REACH) : position])


def _near(sentence: Sentence, position: int) -> set[str]:
    before = [place.token.key for place in sentence.places if place.position < position]
    after = [place.token.key for place in sentence.places if place.position > position]
    return {*before[-2:], *after[:2]}


def _are_opposite(one: Token, other: Token, language: str) -> bool:
    short, long = sorted((one.word, other.word), key=len)
    is_prefixed = len(short) > 3 and long.endswith(short) and long.removesuffix(short) in lexicon.NEGATIVE_PREFIXES
    return is_prefixed or frozenset((one.key, other.key)) in _opposites(language)


@lru_cache
def _opposites(language: str) -> set[frozenset[str]]:
    pairs = lexicon.usable("opposites", language)
    return {frozenset(key_of(word, language) for word in pair.split("/")) for pair in pairs}
