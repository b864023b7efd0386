"""Captured text is escaped so that it cannot forge a heading, an entry, an entry's end or a "filed" mark.

Each rule adds one backslash to those already in its place, so `unescape` gives back the exact text.
"""

import re
from collections.abc import Iterator

FILED_MARK = "<!-- processed -->"
OUR_ID = re.compile(r"(?:^| )\^(sb-[0-9a-f]{10})[ \t]*$")

# A marker that only dashes follow is part of a rule. Dashes are taken by the run, so that this is asked once of each.
_CONTAINERS = r"(?:[ \t>]|(?:[-*+]|\d{1,9}[.)])[ \t](?![ \t-]*+$)(?:[ \t]|-[ \t])*+)*+"
_BLOCK_OPENERS = r"#{1,6}(?:[ \t]|$)|(?:=++|-[- \t]*+)[ \t]*$|```|~~~|\$\$|<(?:[?!]|/?[A-Za-z][\w-]*(?:[\s>/]|$))"
# Each place is (what comes before the backslash, what comes after it).
_PROSE_PLACES = (
    (f"^{_CONTAINERS}", _BLOCK_OPENERS),
    ("<", "!--"),
    ("%", "%"),
    (r"(?:^|[ \t])", r"\^[A-Za-z0-9-]+[ \t]*$"),
)
# In a closed code block a backslash would show, so only what our own reader acts on is escaped.
_CODE_PLACES = (
    ("^", r"#{2,6}[ \t]+\d\d?:\d\d|#[ \t]+\d\d?:\d\d[^\[]{0,9}\[|processed:"),
    ("<", r"!--\s*(?:✓|processed)"),
    (r"(?:^|[ \t])", r"\^sb-"),
)
_FENCE = re.compile(r"(`{3,})[^`]*|(~{3,}+).*")


def escape(text: str) -> str:
    return _rewrite(text, r"({before})(?=\\*+(?:{after}))", r"\1\\", 1)


def unescape(text: str) -> str:
    return _rewrite(text, r"({before})\\(?=\\*+(?:{after}))", r"\1", -1) if "\\" in text else text


def text_of(lines: list[str], start_line: int, end_line: int) -> str:
    """A passage as its writer typed it, without our ids and escapes."""
    text = "\n".join(lines[start_line - 1 : end_line])
    return unescape(OUR_ID.sub("", text).replace(FILED_MARK, "").rstrip() if "^sb-" in text else text)


def _rewrite(text: str, pattern: str, replacement: str, order: int) -> str:
    """One rule's backslash can hide another rule's place, so they are taken out in the opposite order."""
    lines = []
    for line, places in _with_places(text.split("\n")):
        for before, after in places[::order]:
            line = re.sub(pattern.format(before=before, after=after), replacement, line)
        lines.append(line)
    return "\n".join(lines)


def _with_places(lines: list[str]) -> Iterator[tuple[str, tuple[tuple[str, str], ...]]]:
    code_until, unclosed = -1, False
    for number, line in enumerate(lines):
        if number > code_until and not unclosed and (fence := _FENCE.fullmatch(line)):
            mark = fence[1] or fence[2]
            closing = re.compile(rf" {{0,3}}{mark}{mark[0]}*[ \t]*")
            code_until = next((n for n in range(number + 1, len(lines)) if closing.fullmatch(lines[n])), -1)
            unclosed = code_until < 0
        yield line, _CODE_PLACES if number <= code_until else _PROSE_PLACES
