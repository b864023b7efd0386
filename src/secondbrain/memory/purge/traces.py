"""What gives an entry away in other text: its names, quotations from it, and words that only it uses."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from urllib.parse import quote

from secondbrain.language import words
from secondbrain.memory.entry import Entry
from secondbrain.vault.links import name_key, name_of

MASK = "(purged)"
QUOTE_WORDS = 5  # in a row; a shorter line is quoted whole
TELLING_WORDS = 3  # fewer may stand together by chance
ROOT_LETTERS = 6  # a stem this long is also found with an ending that the stemmer leaves on
LONGEST_ENDING = 3
Phrase = tuple[str, ...]  # of stems, so that case, accents, endings and Markdown make no difference


class Traces:
    def __init__(self, names: Collection[str], phrases: Collection[Phrase]) -> None:
        """`names` are patterns."""
        self._patterns = names
        self._names = re.compile("|".join(names) or "(?!)", re.IGNORECASE)
        self._phrases = set(phrases)
        self._lengths = {len(phrase) for phrase in phrases}
        self._firsts = {phrase[0] for phrase in phrases}
        self._is_in_line = lru_cache(100_000)(self._look)  # the versions of a file share most lines

    def __or__(self, other: "Traces") -> "Traces":
        return Traces([*self._patterns, *other._patterns], self._phrases | other._phrases)

    def is_in(self, text: str) -> bool:
        return any(map(self._is_in_line, text.split("\n")))

    def phrases_in(self, line: str) -> set[Phrase]:
        return {phrase for _, phrase in self._places(_stems(line))}

    def mask(self, text: str) -> str:
        return "\n".join(self._masked(line) if self._is_in_line(line) else line for line in text.split("\n"))

    def _look(self, line: str) -> bool:
        return bool(self._names.search(line)) or any(self._places(_stems(line)))

    def _places(self, stems: Phrase) -> Iterator[tuple[int, Phrase]]:
        for start, stem in enumerate(stems):
            found = [stems[start : start + length] for length in self._lengths] if stem in self._firsts else []
            if len(stem) > ROOT_LETTERS:
                found += [(stem[:end],) for end in range(max(ROOT_LETTERS, len(stem) - LONGEST_ENDING), len(stem))]
            for phrase in found:
                if phrase in self._phrases:
                    yield start, phrase

    def _masked(self, line: str) -> str:
        line = self._names.sub(MASK, line)
        spans = words.spans(line)
        stems = tuple(words.stem(words.fold(line[start:end])) for start, end in spans)
        hidden = {place for start, phrase in self._places(stems) for place in range(start, start + len(phrase))}
        pieces, shown_from = [], 0
        for place in sorted(hidden):
            if place - 1 not in hidden:
                pieces += [line[shown_from : spans[place][0]], MASK]
            shown_from = spans[place][1]
        line = "".join([*pieces, line[shown_from:]])
        return MASK if self._look(line) else line  # as where an invisible character parts a word


def sure_traces(versions: Collection[Entry], paths: Collection[str], living: Collection[str]) -> Traces:
    """Those that mean the entry wherever they stand. `living` are the paths of the vault's notes."""
    taken = {name_key(name_of(path)) for path in living}
    names = [rf"(?<![\w-]){re.escape(id_)}(?!\w)" for id_ in {entry.id for entry in versions} if is_our_id(id_)]
    for path in paths:
        names += _name_patterns(path, is_shared=name_key(name_of(path)) in taken)
    quotes = set()
    for line in _lines(versions):
        found = words.split(words.fold(line))
        language, size = words.detect(found), min(len(found), QUOTE_WORDS)
        telling = [word.isalpha() and not words.is_stop_word(word, language) for word in found]
        for start in range(len(found) - size + 1) if size >= TELLING_WORDS else ():
            if sum(telling[start : start + size]) >= 2:
                quotes.add(tuple(map(words.stem, found[start : start + size])))
    return Traces(names, quotes)


def titles(versions: Collection[Entry]) -> set[Phrase]:
    return {_stems(entry.title) for entry in versions if _is_telling(entry.title)}


def possible_traces(versions: Collection[Entry], paths: Collection[str]) -> set[Phrase]:
    """Its words, titles and short lines. They mean the entry only if no other note uses them."""
    found = titles(versions)
    for line in (*_lines(versions), *map(name_of, paths)):
        said = words.split(words.fold(line))
        language = words.detect(said)
        found |= {_stems(line)} if len(said) <= QUOTE_WORDS and _is_telling(line) else set()
        found |= {
            (words.stem(word),)
            for word in said
            if len(word) > 2 and not words.is_stop_word(word, language) and not re.fullmatch(r"(19|20)\d\d", word)
        }
    return found - {_stems(MASK)}


def _lines(versions: Iterable[Entry]) -> set[str]:
    texts = []
    for entry in versions:
        texts += [entry.title, entry.content, entry.source_snippet, *entry.tags]
        texts += [value if isinstance(value, str) else "\n".join(value) for value in entry.properties.values()]
    return {line for text in texts for line in text.split("\n")}


def _name_patterns(path: str, is_shared: bool) -> list[str]:
    def spelled(text: str) -> str:  # also as a Markdown link has it
        return f"(?:{'|'.join(map(re.escape, {text, text.replace(' ', '%20'), quote(text)}))})"

    name = spelled(name_of(path))
    if is_shared:  # with a note in another folder
        return [rf"(?<![\w/-]){spelled(path[:-3])}(?=\.md{'|[]|#]' * ('/' in path)})"]
    is_dated = re.match(r"\d{4}-\d\d-\d\d-.", name_of(path))  # else it may be an ordinary word, such as Health
    return [
        rf"(?<=\[\[)(?:[^\[\]|#\n]*/)?{name}(?:\.md)?(?:[|#][^\[\]\n]*)?(?=\]\])",
        rf"(?<![\w-]){name}(?!-?\w)" if is_dated else rf"(?<![\w-])(?<!\w ){name}(?=\.md)",
    ]


def is_our_id(entry_id: str) -> bool:
    """One that was typed by hand, such as `1`, could be anything."""
    return re.fullmatch(r"sb-[0-9a-f]{10}", entry_id) is not None


def _is_telling(text: str) -> bool:
    return any(not word.isdigit() and not words.is_stop_word(word) for word in words.split(words.fold(text)))


def _stems(text: str) -> Phrase:
    return tuple(map(words.stem, words.split(words.fold(text))))
