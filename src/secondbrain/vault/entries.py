"""Timed entries in a daily note:

## 09:30 [text]
What was said. ^sb-4f9a1c2e7b

<!-- processed -->

`## 01:30 (+1) [text]` was said in the night after the note's day. An entry may also be one of `bullets`.
"""

import datetime
import hashlib
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from secondbrain.days import LateNight, late_night
from secondbrain.vault import bullets, markdown
from secondbrain.vault.escapes import FILED_MARK, OUR_ID, escape, unescape

# A formatter may change the level, and escape the brackets.
HEADING = re.compile(
    r"(#{1,6})[ \t]+(\d\d?):(\d\d)(?::\d\d)?(?:\s?([AaPp])[Mm]| \(\+1\))?\s+\\?\[(?!\[)(.+?)\\?\]\s*(✓.*)?"
)
_NEXT_MORNING = " (+1)"
# With no id of ours beneath it, any other label is the user's own, as in `## 10:00 [WIP]`.
_USUAL_TYPE = re.compile(rf"\s*(?:{bullets.USUAL_TYPE}|(?i:forward from:).*)\s*")
_TIMED = re.compile(r"#{1,6}[ \t]+\d\d?:\d\d")
_FILED = re.compile(r"<!--\s*(?:✓\s*processed|processed\s*-->)")
_FORWARD = "forward from:"
# Agent Second Brain logs its own work as entries.
_TOOL_LOGS = ("d-brain processing", "Обработка ежедневных записей", "Session summary:")


@dataclass(frozen=True)
class Entry:
    path: str
    line: int  # of the heading, or of a bullet's first line
    end_line: int  # of the last line of text
    at: datetime.datetime
    type: str  # text, voice, photo, "forward from: NAME"
    text: str
    id: str  # its block id, or the one that it will be given when it is filed
    ours: bool  # whether `id` stands in the note
    filed: bool
    is_late: bool = field(default=False, metadata={"json": False})  # said after midnight, and of the day before
    is_bullet: bool = field(default=False, metadata={"json": False})

    def __post_init__(self) -> None:
        """`at.date()` is the entry's day. JSON keeps only the moment, so `is_late` brings the day back."""
        if self.is_late or isinstance(self.at, LateNight):
            object.__setattr__(self, "at", late_night(self.at))
            object.__setattr__(self, "is_late", True)

    @property
    def text_line(self) -> int:
        """Where its words begin."""
        return self.line + (not self.is_bullet)

    @property
    def is_typed_bullet(self) -> bool:
        """A vault may hold years of them that nobody meant to have filed."""
        return self.is_bullet and not self.ours

    @property
    def is_loose(self) -> bool:
        """Its words are in the note, at `line`, but no longer under a heading of their own."""
        return self.end_line < self.line

    @property
    def link(self) -> str:
        return f"[[{self.path[:-3]}#^{self.id}]]"

    def properties_of(self, kind: str) -> dict[str, str]:
        """For a note that holds what came with the entry: a transcript, a file's text or a page."""
        return {"date": str(self.at.date()), "type": kind, "source": self.link}

    @property
    def speaker(self) -> str | None:
        """Whose words a forwarded entry holds."""
        return self.type[len(_FORWARD) :].strip() if self.type.lower().startswith(_FORWARD) else None


def make_id(*parts: object) -> str:
    """A block id that is always the same for the same parts."""
    return "sb-" + hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:10]


def render(entry: Entry, level: int = 2) -> str:
    label = markdown.inline(re.sub(r"[\[\]]", " ", entry.type))
    mark = f"\n{FILED_MARK}\n" if entry.filed else ""
    clock = f"{entry.at:%H:%M}{_NEXT_MORNING * entry.is_late}"
    if entry.is_bullet:
        return "\n".join([*_as_bullet(bullets.stamp_for(clock, label), entry.text, entry.id, entry.filed), ""])
    return f"{'#' * level} {clock} [{label}]\n{with_id(escape(entry.text), entry.id)}\n{mark}"


def mark_filed(lines: list[str], entry: Entry) -> None:
    """Add the mark, and the id that links lead to. Lines below the entry move down."""
    last = lines[entry.end_line - 1]
    if entry.is_bullet:
        first, *rest = (last if entry.ours else with_id(last, entry.id)).split("\n")
        *above, last = [first, *bullets.indented(rest)]
        lines[entry.end_line - 1 : entry.end_line] = [*above, bullets.marked(last)]
        return
    if not entry.ours:
        last = f"{last}\n^{entry.id}" if entry.end_line == entry.line else with_id(last, entry.id)
    follows_at_once = entry.end_line < len(lines) and lines[entry.end_line].strip()
    lines[entry.end_line - 1 : entry.end_line] = [*last.split("\n"), "", FILED_MARK, *([""] if follows_at_once else [])]


def reword(lines: list[str], entry: Entry, text: str, refile: bool) -> None:
    """With `refile`, it loses its mark."""
    if entry.is_bullet:
        stamp = bullets.stamp_of(lines[entry.line - 1])
        lines[entry.line - 1 : entry.end_line] = _as_bullet(stamp, text, entry.id, entry.filed and not refile)
    else:
        marked = lines[entry.end_line : entry.end_line + 2] == ["", FILED_MARK]
        lines[entry.line : entry.end_line + 2 * (refile and marked)] = with_id(escape(text), entry.id).split("\n")


def _as_bullet(stamp: str, text: str, entry_id: str, filed: bool) -> list[str]:
    *above, last = bullets.render(stamp, with_id(escape(text), entry_id))
    return [*above, bullets.marked(last) if filed else last]


def with_id(text: str, entry_id: str) -> str:
    # Obsidian wants the id of a table, quote or code block on a line of its own. A checkbox is left free to be edited.
    last = text.rpartition("\n")[2]
    apart = (
        re.match(r"\s*(\||>|```|~~~|<|[-*+] \[.\])", last)
        or bullets.CHECKBOX.match(last)
        or markdown.BLOCK_ID.search(last)
    )
    return f"{text}\n\n^{entry_id}" if apart else f"{text} ^{entry_id}"


def parse(path: str, lines: list[str], day: datetime.date, is_daily: bool = True) -> list[Entry]:
    """Outside a daily note, a bullet with a time is more likely an agenda's or a video's, so only ours count."""
    headed = _under_headings(path, lines, day)
    taken = {number for entry in headed for number in range(entry.line, entry.end_line)}
    found, seen = [], Counter[str]()
    for bullet in bullets.find(lines) if is_daily or any("^sb-" in line for line in lines) else ():
        if bullet.start in taken or not (is_daily or bullet.id):
            continue
        at = _moment(bullet.clock, bullet.is_late, day)
        # Thino writes a line break as `<br>`.
        text = unescape(bullet.body) if bullet.id else bullet.body.replace("<br>", "\n").strip()
        key, type = _key(bullet.id, at, text, seen), _type(bullet.type)
        place = path, bullet.start + 1, bullet.end + 1
        found.append(Entry(*place, at, type, text, key, bool(bullet.id), bullet.filed, is_bullet=True))
    return sorted(headed + found, key=lambda entry: entry.line)


def _under_headings(path: str, lines: list[str], day: datetime.date) -> list[Entry]:
    starts = [
        (number, match)
        for number, line in enumerate(lines)
        if line.startswith("#") and (match := HEADING.fullmatch(line)) and int(match[2]) < 24 and int(match[3]) < 60
    ]
    closings = _closing_blocks(lines) if starts else set()
    last_closing = max(closings, default=-1)
    entries, seen = [], Counter[str]()
    for index, (start, heading) in enumerate(starts):
        limit = starts[index + 1][0] if index + 1 < len(starts) else len(lines)
        hour = int(heading[2]) % 12 + 12 * (heading[4] in "Pp") if heading[4] else int(heading[2])
        is_late = _NEXT_MORNING in heading.string[: heading.start(5)]
        at, type = _moment(datetime.time(hour, int(heading[3])), is_late, day), _type(heading[5])
        end, entry_id = _find_end(lines, start, limit, len(heading[1]), closings)
        if not (entry_id or _USUAL_TYPE.fullmatch(heading[5])):
            continue
        body = "\n".join(lines[start + 1 : end + 1])
        text = (unescape(OUR_ID.sub("", body.removesuffix(f"^{entry_id}").rstrip())) if entry_id else body).strip()
        filed = (
            bool(heading[6])
            or any(_FILED.search(line) and not bullets.MARKED.search(line) for line in lines[start + 1 : limit])
            or (not entry_id and last_closing > start)
            or (not entry_id and type == "text" and text.lstrip("*# ").startswith(_TOOL_LOGS))
        )
        key = _key(entry_id, at, text, seen)
        entries.append(Entry(path, start + 1, end + 1, at, type, text, key, bool(entry_id), filed))
    return entries


def _key(entry_id: str | None, at: datetime.datetime, text: str, seen: Counter[str]) -> str:
    key = entry_id or make_id(at, text)
    seen[key] += 1
    return make_id(key, seen[key]) if not entry_id and seen[key] > 1 else key


def _type(label: str) -> str:
    return label.strip() if ":" in label else label.strip().lower()  # a sender's name keeps its capitals


def _moment(clock: datetime.time, is_late: bool, day: datetime.date) -> datetime.datetime:
    at = datetime.datetime.combine(day, clock)
    return late_night(at + datetime.timedelta(days=1)) if is_late and day < datetime.date.max else at


def _find_end(lines: list[str], start: int, limit: int, level: int, closings: set[int]) -> tuple[int, str | None]:
    """The index of an entry's last line, and our id if that is what ends it."""
    for number in range(start + 1, limit):
        # The id of a task that was moved here is not an entry's.
        if (
            "^sb-" in lines[number]
            and (match := OUR_ID.search(lines[number]))
            and not bullets.CHECKBOX.match(lines[number])
        ):
            return number, match[1]
    # Old bodies may hold `## ` lines, so only a heading above the entry's own level, or one with a time, ends it.
    higher = re.compile(rf"#{{1,{max(level - 1, 1)}}} ")
    end = start
    for number in range(start + 1, limit):
        line = lines[number]
        if number in closings or _FILED.match(line) or _TIMED.match(line) or (level > 2 and higher.match(line)):
            break
        if line.strip():
            end = number
    return end, None


def _closing_blocks(lines: list[str]) -> set[int]:
    """Where `---`, `processed: DATETIME`, `---` blocks begin. Each marks the entries above it as filed."""
    rules = [number for number, line in enumerate(lines) if line.strip() == "---"]
    return {
        first
        for first, last in pairwise(rules)
        if any(re.match(r"processed:\s*[\"']?\d", line) for line in lines[first:last])
        and not any(HEADING.fullmatch(line) for line in lines[first:last])
    }
