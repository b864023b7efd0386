"""The words that a claim has and its quotes lack, and how many of those it may have."""

from typing import NamedTuple

from secondbrain.grounding import lexicon
from secondbrain.grounding.alignment import Sentence
from secondbrain.grounding.evidence import weights
from secondbrain.grounding.tokens import FACTS, Kind, Token, keys

# With no judge, a claim may add words: a share of its weight beyond a core, and at least two everyday ones.
OWN_SHARE = 0.3
CORE_WEIGHT = 3.5
LEAST_OWN = 0.8
BY_CHANCE = 2  # words that a sentence may share with a claim and not be about it
_NAMED_WORDS = 4
# The judge's log odds. What a model makes up is mostly in new words, so the more a claim has, the surer it must be.
DENIED = -2.5  # below these not even a claim with no word of its own passes
DOUBTED = -0.5  # below these none passes that has one
SURE = 2.5  # from these any does, and one changed word in a copied sentence is a synonym
ALL_NEW = 0.55  # the share of its own words from which a claim needs a judge that is sure


class Addition(NamedTuple):
    words: dict[str, float]  # as written, with their weights
    ordinary: float  # the weight of those that are no name, number or date
    total: float  # that of the whole claim

    @classmethod
    def of(cls, said: list[Token], quotes: list[Sentence], context: list[Sentence]) -> "Addition":
        own = _own_words(said, quotes, context)
        ordinary = sum(own.get(t.text, 0) for t in said if t.kind not in FACTS and not t.may_be_name)
        return cls(own, ordinary, sum(weights(said).values()))

    @property
    def amount(self) -> float:
        return round(sum(self.words.values()), 1)

    @property
    def share(self) -> float:
        return self.amount / (self.total or 1)

    @property
    def reason(self) -> str:
        weightiest = sorted(self.words, key=lambda word: -self.words[word])[:_NAMED_WORDS]
        named = ", ".join(f"“{word}”" for word in weightiest)
        return f"The source does not have {named}." if named else "The source has its words, but does not say this."

    def is_allowed(self, odds: float | None, is_a_reply: bool) -> bool:
        is_slight = self.amount <= max(LEAST_OWN, OWN_SHARE * (self.total - CORE_WEIGHT))
        if odds is None:
            return is_slight
        if is_a_reply:  # the judge holds the question's words against it, and it has yet to pass as an answer too
            return odds >= (DENIED if is_slight else 0)
        return odds >= (DOUBTED + (SURE - DOUBTED) * min(self.share / ALL_NEW, 1) if self.words else DENIED)


def _own_words(said: list[Token], quotes: list[Sentence], context: list[Sentence]) -> dict[str, float]:
    known, weight = keys([token for sentence in quotes + context for token in sentence.tokens]), weights(said)
    new = {token.key: token.text for token in said if token.is_content and token.key not in known}
    own = {text: weight[key] for key, text in new.items()}
    speakers = [(t, place) for place in Sentence(said).places for t in place.lead_in if t.word in lexicon.SPEAKER]
    if not any(_has_speaker(quote, place.token) for quote in quotes for _, place in speakers):
        own |= {speaker.text: 1.0 for speaker, _ in speakers}
    return own


def stray_weight(said: list[Token], quotes: list[Sentence]) -> float:
    """Of the ordinary words that only some unrelated sentence happens to have."""
    weight = weights(said)
    ordinary = {t.key for t in said if t.kind in (Kind.WORD, Kind.COMMON) and not t.opens} - quotes[0].keys
    related = {key for quote in quotes if len(quote.keys & weight.keys()) > BY_CHANCE for key in quote.keys}
    return sum(weight[key] for key in ordinary - related if any(key in quote.keys for quote in quotes))


def is_copied(said: list[Token], quote: Sentence) -> bool:
    """Whether it adds only facts to the quote, and none of them could be what a pronoun stood for."""
    plain = {token.key for token in said if token.kind not in FACTS and not token.may_be_name}
    pronouns = {token.key for token in quote.tokens if token.word in lexicon.SUBJECTS}
    return plain <= keys(quote.tokens) and pronouns <= plain


def _has_speaker(quote: Sentence, following: Token) -> bool:
    """Whether a claim's "I" is in the quote, or is left out as a diary leaves it out: "Bought milk"."""
    opens_with_it = any(token.key == following.key for token in quote.content[:1])
    return opens_with_it or any(token.word in lexicon.FIRST_PERSON for token in quote.tokens)
