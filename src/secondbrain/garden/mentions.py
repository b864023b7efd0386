"""Places where a note's name stands in prose without being a link."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from secondbrain.encoding import NotTextError, decode
from secondbrain.language import words
from secondbrain.vault.markdown import CODE
from secondbrain.vault.note import Note
from secondbrain.workspace import Workspace

_NOT_PROSE = re.compile(
    r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)|\$\$.*?\$\$|\$[^\s$][^$\n]{0,200}\$|<[^<>\n]{1,500}>"
    r"|\[\[[^\n]{0,1000}?\]\]|\[[^\[\]\n]{2,1000}\](?:\([^\s()]*\))?|\]\([^\s()]*\)"
    r"|(?<!\S)(?:[#^@][^\s#]\S*|\S*?(?:://|\w@\w|www\.)\S*)",
    re.DOTALL,
)


def prose(note: Note) -> str:
    """The note's text with all else blanked out, every offset and line in its place."""
    head = sum(len(line) + 1 for line in note.lines[: note.properties.lines])
    return _blank(note.text[:head]) + _NOT_PROSE.sub(lambda match: _blank(match[0]), note.masked[head:])


def read_texts(workspace: Workspace, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The path and text of notes that the index has listed. One that went away since is passed over, with a notice."""
    listed = list(paths)
    for done, path in enumerate(listed, 1):
        try:
            # The scan has ruled out links that leave the vault; `Vault.read` would check each path again.
            yield path, decode((workspace.root / path).read_bytes()).text
        except (OSError, NotTextError) as error:
            workspace.notify(f"Passed over {path}: {error}")
        workspace.progress("Reading", done, len(listed))


def _blank(text: str) -> str:
    return "\n".join(CODE * len(line) for line in text.split("\n"))


_WORD = re.compile(r"[^\W_]+(?:\+\+|#)?")
_BETWEEN_WORDS = re.compile(r"[ '’-]|[.,] |\.| [&-] ")
_GLUED = re.compile(r"[/_=\\]|[-.]\w")  # part of a path, an identifier or a longer compound
MAX_WORDS = 12


class Mention(NamedTuple):
    name: tuple[str, ...]
    line: int
    start: int
    end: int


def name_words(name: str) -> tuple[str, ...]:
    return tuple(words.fold(word) for word in _WORD.findall(name))


class Mentions:
    """`names` are from `name_words`. Where two overlap in a text, the longer wins."""

    def __init__(self, names: Mapping[tuple[str, ...], object]) -> None:
        self._names = names
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for name in names:
            if 0 < len(name) <= MAX_WORDS:
                self._lengths[name[0]].add(len(name))
        # Chinese and Japanese put no spaces around a name.
        unspaced = sorted((name[0] for name in names if len(name) == 1 and words.is_unspaced(name[0])), key=len)
        self._tokens = re.compile("|".join([*map(re.escape, reversed(unspaced)), _token(bool(unspaced))]))

    def find(self, note: Note) -> Iterator[Mention]:
        for number, (offset, line) in enumerate(_lines(prose(note)), 1):
            found = list(self._tokens.finditer(line))
            folded = [words.fold(match[0]) for match in found]
            taken = 0
            for at, word in enumerate(folded):
                for length in (
                    sorted(self._lengths[word], reverse=True) if at >= taken and word in self._lengths else ()
                ):
                    name, run = tuple(folded[at : at + length]), found[at : at + length]
                    if name in self._names and _stands_alone(line, run):
                        yield Mention(name, number, offset + run[0].start(), offset + run[-1].end())
                        taken = at + length
                        break


def _token(by_character: bool) -> str:
    return r"(?:(?![\u3040-\u9fff])[^\W_])+(?:\+\+|#)?|[^\W_]" if by_character else _WORD.pattern


def _lines(text: str) -> Iterator[tuple[int, str]]:
    offset = 0
    for line in text.split("\n"):
        yield offset, line
        offset += len(line) + 1


def _stands_alone(line: str, run: list[re.Match[str]]) -> bool:
    start, end = run[0].start(), run[-1].end()
    gaps = (line[run[n].end() : run[n + 1].start()] for n in range(len(run) - 1))
    glued = _GLUED.match(line, end) or _GLUED.match(line[max(0, start - 2) : start][::-1])
    return not glued and all(map(_BETWEEN_WORDS.fullmatch, gaps))
