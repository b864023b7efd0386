"""A value that a later sentence replaces is no rival of the new one."""

from itertools import permutations

from secondbrain.grounding import lexicon
from secondbrain.grounding.evidence import Quote, are_neighbours
from secondbrain.grounding.tokens import FACTS, Kind, Token, keys
from secondbrain.grounding.verdict import Source

_VALUES = (Kind.NUMBER, Kind.MONTH, Kind.WEEKDAY)


def update(claim: list[Token], quotes: list[Quote], sources: list[Source], language: str) -> None:
    """Leave a quote's old values out of the comparison, where the claim has the ones that came after them."""
    said = keys(claim)
    for old, new in permutations(quotes, 2):
        fresh = {t.kind for t in new.tokens if t.kind in _VALUES and keys([t]) & said - keys(old.tokens)}
        if fresh and _replaces(new, old, claim, sources, language):
            for token in old.tokens:
                if token.kind in fresh and not keys([token]) & said:
                    token.kind = Kind.FUNCTION


def _replaces(new: Quote, old: Quote, claim: list[Token], sources: list[Source], language: str) -> bool:
    then, now = (sources[quote.evidence.source].date for quote in (old, new))
    is_same_source = new.evidence.source == old.evidence.source
    is_dated_later = bool(then and now and then < now)
    if (then and now and now < then) or (is_same_source and new.evidence.start < old.evidence.start):
        return False
    subject = [t.key for t in claim if t.is_content and t.kind not in _VALUES and t.key in keys(old.tokens)]
    known = keys(claim) | keys(old.tokens)
    own = [t for t in new.tokens if t.is_content and t.key not in known and t.word not in lexicon.CORRECTIONS]
    if any(token.may_be_name and token.kind in FACTS for token in own) and not set(subject) <= keys(new.tokens):
        return False  # it is about someone else
    is_correction = any(token.word in lexicon.CORRECTIONS for token in new.tokens)
    if keys(new.tokens).intersection(subject[:1]):
        return is_dated_later or (is_correction and (not is_same_source or are_neighbours(new, old, sources, language)))
    # "Sorry, it's 0143 at the end" names no subject, and so has that of the sentence before.
    is_bare = all(token.kind in (Kind.COMMON, *_VALUES) for token in own)
    return is_correction and is_bare and are_neighbours(new, old, sources, language)
