"""The language that a text is read in. Only those in Latin letters need telling apart."""

from collections.abc import Iterable
from functools import lru_cache

from secondbrain.grounding import lexicon
from secondbrain.language import words
from secondbrain.language.lexicon import USUAL

_SAMPLE = 1000  # characters


def of_claim(claim: str, sources: Iterable[str]) -> str:
    """A claim too short to tell is in the language of its sources."""
    return of_text(claim, of_text(" ".join(source[:_SAMPLE] for source in sources), USUAL), lead=1)


@lru_cache(maxsize=256)
def of_text(text: str, usual: str, lead: int = 2) -> str:
    """By its function words, of which another language must have `lead` more. Those within names do not count."""
    written = [text[start:end] for start, end in words.spans(text)]
    said = {words.fold(word) for at, word in enumerate(written) if word.islower() or (not at and word.istitle())}
    counts = {code: len(said & _signs(code)) for code in lexicon.LATIN}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] >= counts[usual] + lead else usual


@lru_cache
def _signs(language: str) -> frozenset[str]:
    return lexicon.function_words(language) | lexicon.listed("negations", language)
