"""The sentences of a passage, each with the line that it starts on."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from secondbrain.language import sentences
from secondbrain.vault import markdown
from secondbrain.vault.display import one_line
from secondbrain.vault.source_links import SOURCE_LABEL

_OWN_LINE = re.compile(r"\s*(?:[|>#]|```|[\w ]{1,30}:(?:\s|$))")
WRAPPED_LINE_LENGTH = 50  # a shorter line was ended on purpose


class Quote(NamedTuple):
    line: int
    verbatim: str
    text: str  # as a reader sees it


def quotes(text: str, first_line: int = 1) -> Iterator[Quote]:
    for line, block in _blocks(text, first_line):
        marker = markdown.LIST_MARKER.match(block)
        block = markdown.BLOCK_ID.sub("", block[marker.end() if marker else 0 :])
        for start, end in sentences.spans(block):
            verbatim = block[start:end]
            plain = one_line(verbatim).replace(f" {SOURCE_LABEL}", "")
            if re.search(r"\w", plain):
                yield Quote(line + block.count("\n", 0, start), verbatim, plain)


def _blocks(text: str, first_line: int) -> list[tuple[int, str]]:
    """Lines, with those of a hard-wrapped paragraph joined, and a bare `key:` joined to its values."""
    blocks: list[tuple[int, str]] = []
    previous = ""
    for number, line in enumerate(text.split("\n"), first_line):
        is_item = markdown.LIST_MARKER.match(line)
        wrapped = len(previous) > WRAPPED_LINE_LENGTH and line.strip() and not is_item and not _OWN_LINE.match(line)
        listed = is_item and blocks and re.match(r"[\w-]+:\s*(?:\n|$)", blocks[-1][1]) and line[0] == " "
        if wrapped or listed:
            blocks[-1] = (blocks[-1][0], f"{blocks[-1][1]}\n{line}")
        else:
            blocks.append((number, line))
        previous = line
    return blocks
