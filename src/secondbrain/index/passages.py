"""Cut a note into passages: whole lines that belong together, short enough to read as a hit."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from secondbrain.language.lexicon import Lexicon
from secondbrain.vault.files import is_note
from secondbrain.vault.markdown import LIST_MARKER
from secondbrain.vault.note import SAVED_PAGE, Note

ENOUGH_CHARACTERS = 200  # from here a new list item, table row or speaker starts a new passage
MOST_CHARACTERS = 1200  # from here any new line does

_NOTHING_TO_READ = re.compile(r"<!--.*-->|\^[\w-]+|[-*_= ]*|processed: *\d.*")
_SPEAKER = re.compile(r"(?:\[?[\d:/., -]{4,22}\]? ?)?\**([^\W\d_][\w.'-]*(?: [\w.'-]+){0,2})\**:\**\s+\S")
_WORDS = Lexicon("vault")


class Passage(NamedTuple):
    start_line: int
    end_line: int
    heading: str  # the headings above it, outermost first, without the note's title
    speaker: str  # who says it, in a forwarded entry or a transcript


def cut(note: Note) -> list[Passage]:
    """Every note has at least one passage, so that an empty one can be found by its name."""
    found = [Passage(2, note.properties.lines - 1, "", "")] if note.properties.lines > 2 and is_note(note.path) else []
    entries = {entry.line: entry for entry in note.entries}
    headings = {heading.line: heading for heading in note.headings}
    marks = sorted(entries.keys() | headings.keys())
    trail: dict[int, str] = {}
    site = note.properties.text("site") if note.kind == SAVED_PAGE else ""  # a saved page is someone else's words
    speakers = _speakers(note.lines[note.properties.lines :])
    for mark, following in zip([note.properties.lines, *marks], [*marks, len(note.lines) + 1], strict=True):
        heading, entry = None if mark in entries else headings.get(mark), entries.get(mark)
        if level := (0 if entry.is_bullet else 2) if entry else heading.level if heading else 0:
            trail = {depth: text for depth, text in trail.items() if depth < level}
        if heading and heading.text != note.title:
            trail[level] = heading.text
        context = " > ".join(trail.values())
        blocks = list(_blocks(note.lines, entry.text_line if entry else mark + 1, following, speakers))
        has_text = blocks or (following in entries and entries[following].is_bullet)
        if heading and level in trail and not has_text and headings.get(following, heading).level <= level:
            blocks = [(mark, mark)]  # no passage below will carry this heading
        for start, end in blocks:
            forwarded = entry.speaker if entry and start <= entry.end_line else None
            found.append(Passage(start, end, context, forwarded or site or speakers.get(note.lines[start - 1], "")))
    empty = 1 if is_note(note.path) else len(note.lines)  # a document's properties are ours
    return found or [Passage(empty, empty, "", "")]


def _blocks(lines: list[str], first: int, limit: int, speakers: dict[str, str]) -> Iterator[tuple[int, int]]:
    start = size = 0
    for number in range(first, limit):
        line = lines[number - 1]
        empty = not line or _NOTHING_TO_READ.fullmatch(line.strip())
        if start and (empty or _starts_anew(line, size) or (line in speakers and lines[start - 1] in speakers)):
            yield start, number - 1
            start = size = 0
        if not empty:
            start, size = start or number, size + len(line)
    if start:
        yield start, limit - 1


def _starts_anew(line: str, size: int) -> bool:
    if size + len(line) > ENOUGH_CHARACTERS and (size > MOST_CHARACTERS or line[0] == "|" or LIST_MARKER.match(line)):
        return size > ENOUGH_CHARACTERS / 4
    # Lines this long are paragraphs, not wrapped text.
    return len(line) > ENOUGH_CHARACTERS and size > ENOUGH_CHARACTERS


def _speakers(lines: list[str]) -> dict[str, str]:
    """Who says each line, if the note is a transcript. One `Idea:` or `Source:` is a label, so turns must recur."""
    labelled = [line for line in lines if ":" in line[:60]]
    matches = map(_SPEAKER.match, labelled if len(labelled) > 2 else ())
    turns = [(match.string, match[1]) for match in matches if match and match[1][0].isupper()]
    names = {name for _, name in turns}
    return dict(turns) if 1 < len(names) < len(turns) and not names <= _WORDS.words("labels") else {}
