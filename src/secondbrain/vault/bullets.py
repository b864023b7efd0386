"""Entries as time-stamped bullets, which Thino and QuickAdd write and many people type:

- 09:12 What was said.
- 09:30 [voice] What was said, in the form that we write.
  Further lines are indented. <!-- processed --> ^sb-4f9a1c2e7b

The "filed" mark stands before the id, since Obsidian knows an id only at the end of its line.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import time

from secondbrain.vault import markdown
from secondbrain.vault.escapes import FILED_MARK, OUR_ID

CHECKBOX = re.compile(r"[ \t>]*(?:[-*+]|\d+[.)])\s+\[.\]\s")
USUAL_TYPE = r"(?i:text|voice|photo|file|video|audio|document|forward from:[^\[\]]*)"
MARKED = re.compile(rf" ?{FILED_MARK}(?= \^sb-[0-9a-f]{{10}}[ \t]*$)")
_STAMP = re.compile(
    r"[-*+]\s+(?P<bold>\*\*)?(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?::[0-5]\d)?(?:\s?(?P<half>[AaPp])[Mm])?"
    r"(?(bold):?\*\*):?(?P<late> \(\+1\))?(?:\s+|$)"
    # A span of time, as Day Planner writes it, is a plan and no thought.
    r"(?!\s*(?:[-–—~]|to)\s*\d\d?:\d\d)"
    rf"(?:[-–—|]\s+)?(?:\\?\[(?:(?P<usual>{USUAL_TYPE})|type: (?P<type>[^\[\]]+?))\\?\](?:\s+|$))?"
)
_OPENS_A_BLOCK = re.compile(r"\s|[|>]|```|~~~|(?:[-*+]|\d+[.)])\s")
_PROPERTIES = re.compile(r"(?ms)\A---[ \t]*$.*?^---[ \t]*$")


@dataclass(frozen=True)
class Bullet:
    start: int  # the indexes of its first and last line
    end: int
    clock: time
    is_late: bool
    type: str
    body: str  # as it is written, without the indent, the mark and the id
    id: str | None
    filed: bool


def find(lines: list[str]) -> Iterator[Bullet]:
    """Those at the margin only. One in code, in a comment or in the properties counts only if we wrote it."""
    stamps = [(start, stamp) for start, line in enumerate(lines) if ":" in line[:9] and (stamp := _STAMP.match(line))]
    visible = _visible(lines) if stamps else []
    for start, stamp in stamps:
        end, entry_id = _end(lines, start)
        own = lines[start : end + 1]
        filed = bool(entry_id and MARKED.search(own[-1]))
        own[0], own[1:] = own[0][stamp.end() :], _dedented(own[1:])
        if entry_id:
            own[-1] = OUR_ID.sub("", MARKED.sub("", own[-1]))
        if (body := "\n".join(own).strip()) and (entry_id or visible[start][:1] == lines[start][0]):
            hour = int(stamp["hour"]) % 12 + 12 * (stamp["half"] in "Pp") if stamp["half"] else int(stamp["hour"])
            type = (stamp["usual"] or stamp["type"] or "text").rstrip(" \\")
            yield Bullet(start, end, time(hour, int(stamp["minute"])), bool(stamp["late"]), type, body, entry_id, filed)


def stamp_of(line: str) -> str:
    """All of a bullet's first line up to its words."""
    stamp = _STAMP.match(line)
    assert stamp
    return stamp[0].rstrip()


def stamp_for(clock: str, label: str) -> str:
    written = label if re.fullmatch(USUAL_TYPE, label) else f"type: {label}"
    return f"- {clock}" if label == "text" else f"- {clock} [{written}]"


def render(stamp: str, body: str) -> list[str]:
    """Words that would be read as part of the stamp, or that open a list or the like, start on the next line."""
    first, *rest = body.split("\n")
    read = _STAMP.match(f"{stamp} {first}")
    fits = read and read[0] == f"{stamp} " and not _OPENS_A_BLOCK.match(first)
    return [f"{stamp} {first}" if fits else stamp, *indented(rest if fits else [first, *rest])]


def indented(lines: list[str]) -> list[str]:
    return [f"\t{line}" if line else "" for line in lines]


def marked(line: str) -> str:
    """`line` ends in the entry's id."""
    return re.sub(r"(?=\^sb-\w+[ \t]*$)", f"{FILED_MARK} ", line)


def _end(lines: list[str], start: int) -> tuple[int, str | None]:
    """What is indented beneath a bullet belongs to it, up to our id. The id of a task among that is not the entry's."""
    end = start
    for number in range(start, len(lines)):
        line = lines[number]
        if number > start and line[:1].strip():
            break
        end = number if line.strip() else end
        if (found := OUR_ID.search(line.strip())) and not CHECKBOX.match(line):
            return number, found[1]
    return end, None


def _dedented(lines: list[str]) -> list[str]:
    spaces = min((len(line) - len(line.lstrip(" ")) for line in lines if line.strip() and line[0] == " "), default=0)
    return [line[1:] if line.startswith("\t") else line[spaces:] for line in lines]


def _visible(lines: list[str]) -> list[str]:
    body = _PROPERTIES.sub(lambda found: "\n" * found[0].count("\n"), markdown.mask_code("\n".join(lines)))
    return markdown.mask_comments(body).split("\n")
