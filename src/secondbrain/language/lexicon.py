"""The languages as data: a folder for each under `lexicons/`, with a TOML file for each subject.

People mix languages, so a subject's wordings are those of all languages together. A value is a pattern or a list of
them, for text in the form that `lowered` gives. `{name}` in one stands for another value, and `{subject.name}` for
one of another subject. docs/languages.md says how to add a language.
"""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).with_name("lexicons")
USUAL = "en"
_NAME = re.compile(r"\{(?:([a-z_]+)\.)?([a-z_]+)\}")


def lowered(text: str) -> str:
    """The form that the patterns match, with every offset unchanged."""
    return text.replace("İ", "I").lower().replace("ё", "е").replace("’", "'").replace("\u00a0", " ")


@cache
def languages() -> tuple[str, ...]:
    """Their codes, the usual one first."""
    found = (folder.name for folder in FOLDER.iterdir() if folder.is_dir())
    return tuple(sorted(found, key=lambda code: (code != USUAL, code)))


@cache
def data(language: str, subject: str) -> dict[str, Any]:
    """Empty where a language has nothing to say on the subject."""
    file = FOLDER / language / f"{subject}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.exists() else {}


def nearest(tag: str) -> str:
    """The language that we have for a tag such as `ru-RU`."""
    code = tag.partition("-")[0].lower()
    return code if code in languages() else USUAL


def language_of(text: str) -> str:
    """By its letters, and among languages that share those, by its function words."""
    said = text.lower()
    words = re.findall(r"\w+", said)

    def likeness(language: str) -> tuple[int, int]:
        own = data(language, "words")
        letters = len(re.findall(f"[{own['letters']}]", said))
        # Names and terms come in Latin letters in any language, so other letters count double.
        weight = 1 if re.match(f"[{own['letters']}]", "a") else 2
        return letters * weight, sum(map(set(own.get("common", "").split()).__contains__, words))

    return max(languages(), key=likeness)


class Lexicon:
    """One subject in every language. Nothing is read or compiled before it is asked for."""

    def __init__(self, subject: str) -> None:
        self._subject = subject
        self._compiled: dict[str, list[re.Pattern[str]]] = {}
        self._words: dict[str, frozenset[str]] = {}

    def values(self, name: str) -> list[Any]:
        """Each language's value, with lists joined. `table.key` is a value within a table."""
        found = []
        for language in languages():
            value: Any = data(language, self._subject)
            for key in name.split("."):
                value = value.get(key, {})
            found += value if isinstance(value, list) else [value] if value else []
        return found

    def words(self, name: str) -> frozenset[str]:
        """Of a value that lists words, with spaces between them."""
        if name not in self._words:
            self._words[name] = frozenset(" ".join(self.values(name)).split())
        return self._words[name]

    def any(self, name: str) -> str:
        """A pattern for any of the wordings, to be built into another."""
        return f"(?:{'|'.join(map(self.spelt_out, self.values(name))) or '(?!)'})"

    def spelt_out(self, pattern: str) -> str:
        return _NAME.sub(lambda named: (Lexicon(named[1]) if named[1] else self).any(named[2]), pattern)

    def patterns(self, name: str) -> list[re.Pattern[str]]:
        """One for each wording, so that several may use a group of the same name."""
        if name not in self._compiled:
            self._compiled[name] = [re.compile(self.spelt_out(each), re.DOTALL) for each in self.values(name)]
        return self._compiled[name]

    def fullmatch(self, name: str, said: str) -> re.Match[str] | None:
        return next(filter(None, (pattern.fullmatch(said) for pattern in self.patterns(name))), None)

    def match(self, name: str, said: str) -> re.Match[str] | None:
        return next(filter(None, (pattern.match(said) for pattern in self.patterns(name))), None)

    def search(self, name: str, said: str) -> re.Match[str] | None:
        """The match that begins first."""
        found = filter(None, (pattern.search(said) for pattern in self.patterns(name)))
        return min(found, key=re.Match.start, default=None)
