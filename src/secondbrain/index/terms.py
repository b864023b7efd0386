"""The terms that text is indexed under, and those that a query's word may be found under."""

from collections.abc import Iterable
from functools import lru_cache

from secondbrain.language import words

# What may end a stored row, to say what sort of passage it is.
QUESTION, PROPERTIES = "?", "="
MOST_REMEMBERED = 100_000  # words


def term(word: str, language: str) -> str:
    """Other Latin languages' stems carry a prefix, so that French `rate` does not find an English `rat`."""
    stem = words.stem(word, language)
    return f"{language[0]}:{stem}" if language != "english" and word.isascii() and word.isalpha() else stem


def forms(word: str, languages: Iterable[str]) -> tuple[str, ...]:
    """A query is too short to tell its language, so each word is looked up in all that the vault has."""
    return tuple(dict.fromkeys(term(word, language) for language in languages))


class _Terms(dict[str, str]):
    """One language's term for each word that has been met. A plain look-up is far quicker than `term`."""

    def __init__(self, language: str, met: list[str]) -> None:
        self._language, self._met = language, met

    def __missing__(self, word: str) -> str:
        self._met.append(word)
        found = self[word] = term(word, self._language)
        return found


class Analyser:
    """Turns pieces of text into terms. What it remembers belongs to one update of one index."""

    def __init__(self) -> None:
        self._met: list[str] = []
        self._terms = {language: _Terms(language, self._met) for language in words.LATIN_LANGUAGES}
        # Templates repeat their headings and their small print in every note.
        self.terms = lru_cache(maxsize=2000)(self._analysed)

    def new_words(self) -> list[str]:
        """Those that a typo could be corrected to, and that have not been asked for yet."""
        found = [word for word in self._met if 3 < len(word) < 30 and word.isalpha()]
        self._met.clear()
        for known in self._terms.values():
            if len(known) > MOST_REMEMBERED:
                known.clear()
        return found

    def _analysed(self, text: str, usual: str) -> tuple[str, str]:
        """With its language. In the text's own order, so that phrases can be matched; the parts of names and whole
        compounds come last.
        """
        folded = words.fold(text)
        found = words.split(folded)
        language = words.detect(found, usual)
        found += words.inner(text)
        return " ".join([*map(self._terms[language].__getitem__, found), *words.joined(folded)]), language
