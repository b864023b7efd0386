"""A source cut into the sentences that can be quoted, and which of them hold which word."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from secondbrain.grounding import lexicon
from secondbrain.grounding.tokens import keys, tokens
from secondbrain.language import sentences
from secondbrain.language.lexicon import USUAL
from secondbrain.vault import markdown

MAX_SENTENCE_LENGTH = 1000  # an unpunctuated transcript is read in pieces of this size
_AFTER_ORDINAL = lexicon.WORDS.any("pattern.after_ordinal_dot")
_WRAPPED_LINE_LENGTH = 50  # a shorter line was ended on purpose
_DAY_DOT = re.compile(rf"(?:(?<=\b\d)|(?<=\b\d\d))\.(?= (?:{_AFTER_ORDINAL})\b)", re.IGNORECASE)  # "am 3. März"
_LINE = re.compile(r"[^\r\n]+")
_HEADING = re.compile(r"^#{1,6} ([^\r\n]{1,300})", re.MULTILINE)
_TABLE = re.compile(r"^(\|.{1,1000})\n\|[-:| ]+\r?\n((?:\|.*\n?)+)", re.MULTILINE)
_MARKER = re.compile(rf"{markdown.LIST_MARKER.pattern}|[ \t]*(?:#{{1,6}} |(?:> ?)+)")


@dataclass(frozen=True)
class Reading:
    spans: list[tuple[int, int]]
    places: dict[str, list[int]]  # a key: the sentences that hold it
    headings: list[tuple[int, str]]  # each with its offset
    tables: list[tuple[int, int, str]]  # where the rows start and end, and their header
    lines: list[int]  # where each starts

    def line_of(self, offset: int) -> int:
        return bisect_right(self.lines, offset)

    def heading_above(self, offset: int) -> str:
        position = bisect_right(self.headings, offset, key=lambda heading: heading[0])
        return self.headings[position - 1][1] if position else ""

    def table_header(self, offset: int) -> str:
        return next((header for start, end, header in self.tables if start <= offset < end), "")


@lru_cache(maxsize=128)
def read(text: str, language: str = USUAL) -> Reading:
    """Kept, because every sentence of an answer is checked against the same sources."""
    found = list(spans(text))
    places = defaultdict(list)
    for number, (start, end) in enumerate(found):
        for key in keys(tokens(text[start:end], language)):
            places[key].append(number)
    headings = [(match.start(), match[1]) for match in _HEADING.finditer(text)]
    tables = [(*match.span(2), match[1]) for match in _TABLE.finditer(text)]
    lines = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", text))]
    return Reading(found, dict(places), headings, tables, lines)


def spans(text: str) -> Iterator[tuple[int, int]]:
    """The sentences of Markdown or plain text, without list markers and block ids."""
    for first, last in _blocks(text):
        block = text[first:last]
        if block_id := markdown.BLOCK_ID.search(block, max(0, len(block) - 100)):
            block = block[: block_id.start()]
        for start, end in sentences.spans(_DAY_DOT.sub(" ", block)):
            while end - start > MAX_SENTENCE_LENGTH:
                limit = start + MAX_SENTENCE_LENGTH
                cut = block.rfind(" ", limit - 100, limit) + 1 or limit
                yield first + start, first + cut
                start = cut
            yield first + start, first + end


def _blocks(text: str) -> list[tuple[int, int]]:
    """Lines, with those of a hard-wrapped paragraph joined."""
    blocks: list[tuple[int, int]] = []
    is_open = False
    for line in _LINE.finditer(text):
        marker = _MARKER.match(line[0])
        follows = is_open and text[blocks[-1][1] : line.start()] in ("\n", "\r\n", "\r")
        if follows and not marker and not re.match(r"\s*(?:[|`]|[\w ]{1,30}:\s)", line[0]):
            blocks[-1] = (blocks[-1][0], line.end())
        else:
            blocks.append((line.start() + (marker.end() if marker else 0), line.end()))
        is_open = len(line[0]) > _WRAPPED_LINE_LENGTH and not line[0].startswith(("#", "|"))
    return blocks
