"""The text of a map: its notes in groups, each with its description."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import quote, unquote

from secondbrain.index.catalog import NoteInfo
from secondbrain.language.sentences import shorten
from secondbrain.vault import markdown
from secondbrain.vault.links import Resolver, name_key, name_of
from secondbrain.vault.note import Note

SIGN = "secondbrain:map"
END = f"<!-- /{SIGN} -->"
_START = re.compile(rf"""\s*<!--\s*{SIGN}\s+(folder|tag)\s*=\s*["“](.*)["”]\s*-->\s*""", re.IGNORECASE)
_END = re.compile(rf"\s*<!--\s*/{SIGN}\s*-->\s*", re.IGNORECASE)


class Subject(NamedTuple):
    by: str  # folder or tag
    name: str

    @property
    def mark(self) -> str:
        name = re.sub(r'[%"<>\n]', lambda char: quote(char[0]), self.name)
        return f'<!-- {SIGN} {self.by}="{name}" -->'


class Region(NamedTuple):
    subject: Subject
    first: int  # the lines of its two marks
    last: int


class DamagedRegionError(ValueError):
    """Without both marks there is no telling where the user's text begins."""


def regions(note: Note) -> list[Region]:
    found: list[Region] = []
    opened: tuple[Subject, int] | None = None
    for number, line in enumerate(note.masked_lines if SIGN in note.text else (), 1):
        if start := _START.fullmatch(line):
            if opened:
                break
            opened = Subject(start[1].lower(), unquote(start[2])), number
        elif _END.fullmatch(line):
            if not opened:
                raise DamagedRegionError(f"the map that ends at line {number} has no start mark")
            found.append(Region(*opened, number))
            opened = None
    if opened:
        raise DamagedRegionError(f"the map that starts at line {opened[1]} has no end mark, {END}")
    return found


def outside_regions(note: Note, line: int) -> bool:
    try:
        return not any(region.first <= line <= region.last for region in regions(note))
    except DamagedRegionError:
        return False


DESCRIPTION_LENGTH = 160
UNGROUPED_UP_TO = 3
BY_LETTER_FROM = 40
REST = "Other"


def map_lines(subject: Subject, notes: list[NoteInfo], resolver: Resolver) -> list[str]:
    lines = []
    for heading, members in _groups(subject, notes):
        lines += ["", f"## {_harmless(heading)}"] if heading else []
        dated = all(note.date for note in members)
        members.sort(key=lambda note: (-note.date.toordinal() if dated and note.date else 0, name_key(note.title)))
        lines += ["", *(_line(note, resolver) for note in members)]
    return [*lines, ""] if lines else []


def _line(note: NoteInfo, resolver: Resolver) -> str:
    title = shorten(_harmless(note.title), DESCRIPTION_LENGTH)
    named = name_key(title) == name_key(resolver.shortest(note.path))
    link = resolver.wikilink(note.path, label="" if named else title.replace("\\", "") or name_of(note.path))
    description = shorten(_harmless(note.description), DESCRIPTION_LENGTH)
    repeats = description.rstrip(".").casefold() == title.casefold()
    return f"- {link} — {description}" if description and not repeats else f"- {link}"


def _harmless(text: str) -> str:
    """Words from another note must bring no links, tags, code or comments into the map."""
    text = re.sub(r"\[\[|\]\]|`", "", markdown.plain(text))
    return markdown.inline(re.sub(r"(?<![^\s*~=])#(?=\S)|<(?=[A-Za-z/])", r"\\\g<0>", text))


def _groups(subject: Subject, notes: list[NoteInfo]) -> list[tuple[str, list[NoteInfo]]]:
    """By the first of these that parts the notes well: folder, status, kind, tag, month, year, first letter."""
    depth = subject.name.count("/") + bool(subject.name) if subject.by == "folder" else 0
    tags = Counter(tag for note in notes for tag in note.tags)

    def folder(note: NoteInfo) -> str:
        return "".join(note.path.split("/")[:-1][depth : depth + 1])

    def tag(note: NoteInfo) -> str:
        shared = (tag for tag in sorted(note.tags) if 1 < tags[tag] < len(notes))
        return max(shared, key=tags.__getitem__, default="")

    def letter(note: NoteInfo) -> str:
        return note.title[0].upper() if note.title[0].isalpha() and len(notes) >= BY_LETTER_FROM else ""

    ways: list[tuple[Callable[[NoteInfo], str], bool]] = [
        (folder, False),
        (lambda note: markdown.plain(note.properties.text("status")).lower(), False),
        (lambda note: note.kind, False),
        (tag, False),
        (lambda note: f"{note.date:%Y-%m}" if note.date else "", True),
        (lambda note: f"{note.date:%Y}" if note.date else "", True),
        (letter, False),
    ]
    for way, newest_first in ways:
        groups = defaultdict(list)
        for note in notes:
            groups[way(note)].append(note)
        rest = groups.pop("", [])
        parted = len(groups) + bool(rest) > 1
        well = len(notes) > UNGROUPED_UP_TO and len(rest) <= len(notes) / 2 and len(groups) <= len(notes) / 2
        if parted and (well or way is folder):
            names = sorted(groups, key=name_key, reverse=newest_first)
            return [(name[0].upper() + name[1:], groups[name]) for name in names] + [(REST, rest)] * bool(rest)
    return [("", list(notes))] if notes else []
