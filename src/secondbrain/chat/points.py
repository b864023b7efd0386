"""The separate points behind an answer, so that "the second idea" has something to count.

An answer may quote one line of a list, or only the line that introduces it. Here the whole list comes back.
"""

import re
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from secondbrain.answers.answer import Source
from secondbrain.answers.quotes import Quote, quotes
from secondbrain.errors import NotFoundError, VaultError
from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.language.words import content_stems
from secondbrain.understanding.drafts import uncounted
from secondbrain.understanding.intents import Shown
from secondbrain.understanding.thoughts import read_note
from secondbrain.vault import markdown
from secondbrain.vault.files import DOCUMENTS
from secondbrain.vault.note import Note
from secondbrain.workspace import Workspace

LONGEST_LIST = 12  # a longer one is an index or a log, whose lines have little to do with each other
_WORDS = Lexicon("chat")
_IDEA = _WORDS.compiled(r"\b{points.heading}\b")


class Point(NamedTuple):
    item: Shown
    source: Source  # not numbered yet


def points(workspace: Workspace, cited: list[Source]) -> list[Point]:
    """In the order in which they were written."""
    found: dict[frozenset[str], Point] = {}
    for source in cited:
        path, line = place(source)
        try:
            note = workspace.note(path) if path else None
        except (NotFoundError, VaultError):
            continue
        for quote, is_idea in _around(note, line, source.quote) if note and line <= len(note.lines) else ():
            item = Shown("idea" if is_idea else "point", quote.text, path, quote.line)
            located = Source(0, source.title, f"{path}:{quote.line}", quote.verbatim, source.date)
            # A filed note says again what its entry said.
            found.setdefault(frozenset(content_stems(uncounted(quote.text))), Point(item, located))
    return sorted(found.values(), key=lambda point: (point.source.date or date.max, point.item.path, point.item.line))


def place(source: Source) -> tuple[str, int]:
    """The path and line of a source in the vault, or no path."""
    match = re.fullmatch(r"(?!/|\w+://)(.+):(\d+)", source.location)
    return (match[1], int(match[2])) if match and match[1].lower().endswith((".md", *DOCUMENTS)) else ("", 0)


def _around(note: Note, line: int, cited: str) -> list[tuple[Quote, bool]]:
    entry = next((entry for entry in note.entries if entry.line <= line <= entry.end_line), None)
    heading = next((heading.text for heading in reversed(note.headings) if heading.line <= line), "")
    if listed := _list_at(note, line):
        above = next((text for text in reversed(note.lines[: listed[0] - 1]) if text.strip()), "")
        are_ideas = bool(_IDEA.search(lowered(f"{above} {heading} {note.title}")))
        return [(_whole_line(note, n), are_ideas or _is_idea(markdown.plain(note.lines[n - 1]))) for n in listed]
    first, last = (entry.text_line, entry.end_line) if entry else (line, line + cited.count("\n"))
    found = []
    for quote in quotes("\n".join(note.lines[first - 1 : last]), first):
        is_cited = quote.verbatim in cited or cited in quote.verbatim
        if parts := _inline_list(quote):
            found += [(part, True) for part in parts]
        elif is_cited or _is_idea(quote.text):
            found.append((quote, _is_idea(quote.text) or note.kind == "idea"))
    return found if entry else found + [(_whole_line(note, n), True) for n in _ideas_below(note, line)]


def _ideas_below(note: Note, line: int) -> list[int]:
    """The lists under headings such as "Ideas" within the section that holds `line`."""
    level = next((heading.level for heading in reversed(note.headings) if heading.line <= line), 0)
    below = takewhile(lambda heading: heading.level > level, (one for one in note.headings if one.line > line))
    if note.is_daily and not level:  # a day's sections have nothing to do with its opening
        return []
    return [n for heading in below if _IDEA.search(lowered(heading.text)) for n in _list_at(note, heading.line)]


def _is_idea(text: str) -> bool:
    reading = read_note(text)
    return reading.kind == "idea" if reading else uncounted(text) != text


def _inline_list(quote: Quote) -> list[Quote]:
    """ "Ideas for the launch: a podcast, a poster and a party"."""
    lead = _WORDS.compiled(r"[^:]*\b{points.before_colon}\b[^:]*: ").match(lowered(quote.text))
    if not lead:
        return []
    rest = quote.text[lead.end() :].rstrip(".")
    separators = (
        r"(?:^|[,;]? (?:{points.and} )?)\(?\d[.)] ",
        r"; (?:{points.and} )?",
        r", (?:{points.and} |{points.or} )?|(?<=\S) {points.and} (?=[^,]*$)",
    )
    splits = (list(filter(None, _WORDS.compiled(gap).split(rest))) for gap in separators)
    parts = next((parts for parts in splits if len(parts) > 1), [])
    return [Quote(quote.line, part if part in quote.verbatim else quote.verbatim, part) for part in parts]


def _list_at(note: Note, line: int) -> list[int]:
    """The lines of the top-level items of the list that holds `line`, or that follows it at once."""

    def is_item(number: int) -> bool:
        return bool(markdown.LIST_MARKER.match(note.masked_lines[number - 1]))

    def reach(start: int, step: int) -> list[int]:
        found = []
        for number in range(start, len(note.lines) + 1 if step > 0 else note.properties.lines, step):
            if is_item(number):
                found.append(number)
            elif note.lines[number - 1][:1].strip():
                break
        return found

    if line <= note.properties.lines:
        return []
    listed = reach(line - 1, -1)[::-1] + reach(line, 1) if is_item(line) else reach(line + 1, 1)
    indents = {number: len(note.lines[number - 1]) - len(note.lines[number - 1].lstrip()) for number in listed}
    top = [number for number in listed if indents[number] == min(indents.values())]
    if not is_item(line):
        return top if len(top) <= LONGEST_LIST else []
    # The bullets of a day's log are about different things. Those under a lead-in or a heading of their own are not.
    above = next((text.strip() for text in reversed(note.lines[: listed[0] - 1]) if text.strip()), "")
    belongs = above.endswith(":") or _IDEA.search(lowered(above)) or not note.is_daily
    is_checklist = any("[" in (markdown.LIST_MARKER.match(note.lines[n - 1]) or [""])[0] for n in top)
    return top if belongs and not is_checklist and line in top and len(top) <= LONGEST_LIST else []


def _whole_line(note: Note, number: int) -> Quote:
    line = markdown.BLOCK_ID.sub("", note.lines[number - 1])
    return Quote(number, markdown.LIST_MARKER.sub("", line, count=1), markdown.plain(line))
