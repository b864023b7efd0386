"""The languages as data: a folder for each under `lexicons/`, with a TOML file for each subject.

People mix languages, so a subject's wordings are those of all languages together. A value is a pattern or a list of
them, for text in the form that `lowered` gives. `{name}` in one stands for another value of the same file, and
`{subject:name}` for one of another subject, in any language. Code keeps the shapes that languages share, as
templates for `Lexicon.compiled`. docs/architecture.md says how to add a language.

Pointers, fillers and the words of `tasks.toml` are tried on every text, so another language's must not be English
words. In the patterns of dates, `{calendar:weekday}` means the same language only, and so does an `[own]` table.
"""

import os
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).with_name("lexicons")
USUAL = "en"
NAME = r"\{(?:([a-z_]+):)?([a-z_][a-z_.\d]*)\}"


def lowered(text: str) -> str:
    """The form that the patterns match, with every offset unchanged."""
    return text.replace("İ", "I").lower().replace("ё", "е").replace("’", "'").replace("\u00a0", " ")


@cache
def known() -> tuple[str, ...]:
    """The codes of all that have a folder, the usual one first. Of some we only know a few words."""
    found = (folder.name for folder in os.scandir(FOLDER) if folder.is_dir())
    return tuple(sorted(found, key=lambda code: (code != USUAL, code)))


@cache
def languages() -> tuple[str, ...]:
    """Those that we can reply in, which takes a gettext catalogue."""
    return tuple(code for code in known() if any(file.suffix == ".po" for file in (FOLDER / code).iterdir()))


@cache
def data(language: str, subject: str) -> dict[str, Any]:
    """Empty where a language has nothing to say on the subject."""
    import tomllib  # slow to import, and some commands read no wording

    try:
        return tomllib.loads(FOLDER.joinpath(language, f"{subject}.toml").read_text(encoding="utf-8"))
    except FileNotFoundError:
        return {}


@cache
def letters() -> str:
    """The small letters of all languages, to stand inside `[]`."""
    return "".join(dict.fromkeys(data(code, "words").get("letters", "") for code in known()))


@lru_cache(maxsize=4096)
def spelt_in(word: str) -> str | None:
    """The first language that has every letter of a lowered word."""
    alphabets = ((code, data(code, "words").get("letters")) for code in known())
    return next((code for code, own in alphabets if own and re.fullmatch(rf"[{own}\W\d_]*", word)), None)


def nearest(tag: str) -> str:
    """The language that we have for a tag such as `ru-RU`."""
    code = tag.partition("-")[0].lower()
    return code if code in languages() else USUAL


class Lexicon:
    """One subject in every language. Nothing is read or compiled before it is asked for."""

    def __init__(self, subject: str) -> None:
        self._subject = subject
        self._compiled: dict[str, list[re.Pattern[str]]] = {}
        self._words: dict[str, frozenset[str]] = {}
        self._filled: dict[str, str] = {}
        self._templates: dict[tuple[str, int], re.Pattern[str]] = {}

    def values(self, name: str, language: str) -> list[Any]:
        """`table.key` is a value within a table, and a table's own name gives all that it holds."""
        value: Any = data(language, self._subject)
        for key in name.split("."):
            value = value.get(key, {})
        if isinstance(value, dict):
            return [each for key in value for each in self.values(f"{name}.{key}", language)]
        return value if isinstance(value, list) else [value]

    def keys(self, table: str) -> list[str]:
        return list(dict.fromkeys(key for code in known() for key in data(code, self._subject).get(table, ())))

    def key_of(self, table: str, said: str) -> str | None:
        """Under which key of a table `said` stands."""
        return next((key for key in self.keys(table) if self.fullmatch(f"{table}.{key}", said)), None)

    def words(self, name: str) -> frozenset[str]:
        """Of a value that lists words, with spaces between them."""
        if name not in self._words:
            self._words[name] = frozenset(" ".join(self.spelt(name)).split())
        return self._words[name]

    def holds_for(self, name: str, word: str) -> bool:
        """Of a value that is true or false, in the language whose letters `word` is spelt in."""
        language = spelt_in(word)
        return language is not None and any(self.values(name, language))

    def any(self, name: str) -> str:
        """A pattern for any of the wordings, to be built into another."""
        return _any_of(self.spelt(name))

    def fill(self, template: str) -> str:
        """For a shape that all languages share: each `{name}` in it stands for the wordings of them all."""
        if template not in self._filled:
            self._filled[template] = re.sub(
                NAME, lambda named: (Lexicon(named[1]) if named[1] else self).any(named[2]), template
            )
        return self._filled[template]

    def compiled(self, template: str, flags: int = 0) -> re.Pattern[str]:
        if (template, flags) not in self._templates:
            self._templates[template, flags] = re.compile(self.fill(template), flags)
        return self._templates[template, flags]

    def spelt_out(self, pattern: str, language: str) -> str:
        def meant(named: re.Match[str]) -> str:
            if named[1]:
                return Lexicon(named[1]).any(named[2])
            return _any_of([self.spelt_out(each, language) for each in self.values(named[2], language)])

        return re.sub(NAME, meant, pattern)

    def patterns(self, name: str) -> list[re.Pattern[str]]:
        """One for each wording, so that several may use a group of the same name."""
        if name not in self._compiled:
            self._compiled[name] = [re.compile(each, re.DOTALL) for each in self.spelt(name)]
        return self._compiled[name]

    def fullmatch(self, name: str, said: str) -> re.Match[str] | None:
        return next(filter(None, (pattern.fullmatch(said) for pattern in self.patterns(name))), None)

    def match(self, name: str, said: str) -> re.Match[str] | None:
        return next(filter(None, (pattern.match(said) for pattern in self.patterns(name))), None)

    def search(self, name: str, said: str) -> re.Match[str] | None:
        """The match that begins first."""
        found = filter(None, (pattern.search(said) for pattern in self.patterns(name)))
        return min(found, key=re.Match.start, default=None)

    def removed(self, name: str, text: str) -> str:
        """`text`, as it was typed, without the first match."""
        found = self.search(name, lowered(text))
        return text[: found.start()] + text[found.end() :] if found else text

    def spelt(self, name: str) -> list[str]:
        """The wordings of all languages, one by one."""
        return [self.spelt_out(each, code) for code in known() for each in self.values(name, code)]


def _any_of(patterns: list[str]) -> str:
    return f"(?:{'|'.join(patterns) or '(?!)'})"
