"""A conversation saved as Markdown or text, with speakers named as `User:`, `**User:**` or `## User`."""

import re
from collections.abc import Iterator
from datetime import datetime, time

from secondbrain.language.lexicon import Lexicon
from secondbrain.memory.context import CLOSING, OPENING
from secondbrain.memory.entry import is_entry
from secondbrain.memory.logs.streams import Stream
from secondbrain.memory.logs.turns import ROLES, Role, Tally, Turn, spoken, time_of
from secondbrain.vault import frontmatter
from secondbrain.vault.note import read_date

LONGEST_TURN = 1_000_000  # characters; a longer one goes on as a new turn
_WORDS = Lexicon("notes")
_SPEAKERS: dict[str, Role | None] = {**ROLES, **dict.fromkeys(("system", "tool", "tool output", "tool result"))}
_SPEAKERS |= dict.fromkeys(sorted(_WORDS.words("speaker.user")), "user")
_SPEAKERS |= dict.fromkeys(
    ("claude", "chatgpt", "codex", "hermes", *sorted(_WORDS.words("speaker.assistant"))), "assistant"
)
_TIME = r"[\[(]?(\d{4}-\d\d-\d\d(?:[T ][\d:.+Z-]{5,21})?)[\])]?"
_SPEAKER = re.compile(
    rf"(#{{1,6}} +)?(?:{_TIME} +)?[*_]{{0,2}}({'|'.join(_SPEAKERS)})(?: {_WORDS.any('speaker.said')})?"
    rf"[*_]{{0,2}}(?: ++(?:[-—] )?{_TIME})?"
    r"[*_]{0,2} *+(?::[*_]{0,2}(?:\s+|$)|(?(1)\s*$|(?<=[*_])\s*$))",
    re.IGNORECASE,
)


def read(stream: Stream, tally: Tally) -> Iterator[Turn]:
    """Until a speaker is named, each paragraph is taken as the user's."""
    properties = frontmatter.read(stream.head)
    if is_entry(properties):
        return
    opening = re.match(r"\s*# .*", frontmatter.body(stream.head))
    day = read_date(properties.text("date") or properties.text("created") or (opening[0] if opening else ""))
    at = datetime.combine(day, time()) if day else None
    role: Role | None = "user"
    lines: list[str] = []
    size, named, in_code, in_memory = 0, False, False, False
    for number, line in enumerate(stream.lines(tally)):
        if number < properties.lines:
            continue
        speaker = None if in_code or in_memory else _SPEAKER.match(line)
        if speaker or size > LONGEST_TURN or (line.isspace() and not (named or in_code or in_memory)):
            yield from _turn(role, lines, at)
            lines, size = [], 0
        if speaker:
            named, role = True, _SPEAKERS.get(speaker[3].lower())
            at, line = time_of(speaker[2], speaker[4]) or at, line[speaker.end() :]
        in_code ^= line.count("```") == 1 and line.lstrip().startswith("```")
        in_memory = (in_memory or OPENING in line) and CLOSING not in line
        if named or not line.startswith("# "):  # a title is nobody's words
            lines.append(line)
            size += len(line)
    yield from _turn(role, lines, at)


def _turn(role: Role | None, lines: list[str], at: datetime | None) -> Iterator[Turn]:
    if role and (text := spoken("".join(lines)).removesuffix("---").strip()):
        yield Turn("file", "", role, text, at)
