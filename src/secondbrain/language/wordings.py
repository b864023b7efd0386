"""The words for dates, narrowed to the languages that a text could be in.

Held together, "mar", "so" and "hier" would be dates in every language, and each text would pay for compiling them all.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from secondbrain.language import lexicon

_ACCENTS = str.maketrans("áàâäéèêëíìîïóòôöúùûüñç", "aaaaeeeeiiiioooouuuunc")


def plain(text: str) -> str:
    """The form that these patterns match: lowered, without accents, and with every offset unchanged."""
    return lexicon.lowered(text).translate(_ACCENTS)


class Wordings(lexicon.Lexicon):
    """Each file's table `own` adds the words that mean something else in other languages.

    Its table `marked` adds those that are a date only where the words are known to be one.
    """

    def __init__(self, subject: str, languages: tuple[str, ...], is_marked: bool) -> None:
        super().__init__(subject)
        self.languages, self.is_marked = languages, is_marked

    def of(self, subject: str) -> "Wordings":
        return wordings(subject, self.languages, self.is_marked)

    def values(self, name: str, language: str) -> list[Any]:
        return [each for found in self._found(name, language) for each in _flat(found)]

    def keys(self, table: str) -> list[str]:
        return list(dict.fromkeys(key for code in self.languages for one in self._found(table, code) for key in one))

    def spelt(self, name: str) -> list[str]:
        return [self.spelt_out(each, code) for code in self.languages for each in self.values(name, code)]

    def spelt_out(self, pattern: str, language: str) -> str:
        return wordings(self._subject, (language,), self.is_marked).fill(pattern)

    def fill(self, template: str) -> str:
        if template not in self._filled:
            filled = re.sub(lexicon.NAME, lambda named: self.of(named[1] or self._subject).any(named[2]), template)
            self._filled[template] = filled.translate(_ACCENTS)
        return self._filled[template]

    def _found(self, name: str, language: str) -> list[Any]:
        file = lexicon.data(language, self._subject)
        found = [file.get("own", {}), file, file.get("marked", {}) if self.is_marked else {}]
        for key in name.split("."):
            found = [table[key] for table in found if key in table]
        return found


def _flat(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [each for inner in value.values() for each in _flat(inner)]
    return value if isinstance(value, list) else [value]


@cache
def wordings(subject: str, languages: tuple[str, ...], is_marked: bool = False) -> Wordings:
    return Wordings(subject, languages, is_marked)


@cache
def having(subject: str) -> tuple[str, ...]:
    return tuple(code for code in lexicon.known() if lexicon.data(code, subject))


def likely_languages(subject: str, said: str, shows: Callable[[Wordings, str], object]) -> tuple[str, ...]:
    """Those whose `hint` is shown in `said`, and those whose `weak_hint` is if the function words agree."""
    each = {code: wordings(subject, (code,)) for code in having(subject)}
    sure = [code for code, own in each.items() if not own.values("hint", code) or shows(own, "hint")]
    weak = [code for code, own in each.items() if code not in sure and shows(own, "weak_hint")]
    if weak and (sure or weak != [lexicon.USUAL]):
        counts = _function_words(said)
        needed = max(*counts.values(), *(counts[code] + 1 for code in sure if each[code].values("hint", code)))
        weak = [code for code in weak if counts[code] >= needed]
    return tuple(code for code in each if code in sure or code in weak)


@lru_cache(maxsize=64)
def _function_words(said: str) -> dict[str, int]:
    words = re.findall(r"\w+", said)
    return {code: sum(map(wordings("words", (code,)).words("common").__contains__, words)) for code in lexicon.known()}
