"""The terms that text is indexed under, and those that a query's word may be found under."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import repeat

from secondbrain.language import words

# What may end a stored row, to say what sort of passage it is. FTS5 reads neither as a word.
QUESTION, PROPERTIES = "?", "="


@lru_cache(maxsize=100_000)
def term(word: str, language: str) -> str:
    """Other Latin languages' stems carry a prefix, so that French `rate` does not find an English `rat`."""
    stem = words.stem(word, language)
    return f"{language[0]}:{stem}" if language != "english" and word.isascii() and word.isalpha() else stem


def forms(word: str, languages: Iterable[str]) -> tuple[str, ...]:
    """A query is too short to tell its language, so each word is looked up in all that the vault has."""
    return tuple(dict.fromkeys(term(word, language) for language in languages))


class Analyser:
    """Turns one note's pieces of text into terms, and notes the words and languages that it meets."""

    def __init__(self, text: str) -> None:
        self.words: set[str] = set()
        self._usual = words.detect(words.split(words.fold(text[:2000])))
        self.languages = {self._usual}

    def terms(self, text: str) -> str:
        """In the text's own order, so that phrases can be matched; the parts of names and whole compounds come last."""
        if not text:
            return ""
        folded = words.fold(text)
        found = words.split(folded)
        language = words.detect(found, self._usual)
        found += words.inner(text)
        self.words.update(found)
        self.languages.add(language)
        return " ".join([*map(term, found, repeat(language)), *words.joined(folded)])
