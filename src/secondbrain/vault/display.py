"""A note as Obsidian's reading view shows it, with every line still in its place."""

import re

from secondbrain.vault import markdown, sections
from secondbrain.vault.note import Note

_HIDDEN = re.compile(rf"(?<!\\)%%(?s:.*?)%%|{markdown.BLOCK_ID.pattern}", re.MULTILINE)
_LINK_AS_A_VALUE = re.compile(r'(?m)(?<=[-:] )"(\[\[[^\]]*\]\])"$')  # a property must have it in quotes


def visible_lines(note: Note) -> list[str]:
    """Without properties, `%%comments%%` and block ids."""
    done = sum(len(line) + 1 for line in note.lines[: note.properties.lines])
    pieces = ["\n" * note.properties.lines]
    for match in _HIDDEN.finditer(note.masked, done):
        pieces += [note.text[done : match.start()], "\n" * match[0].count("\n")]
        done = match.end()
    return "".join([*pieces, note.text[done:]]).split("\n")


def lines_at(note: Note, anchor: str) -> tuple[int, int] | None:
    """The first and last line of the section or block that a link's `Heading#Sub` or `^id` names."""
    if not anchor.startswith("^"):
        wanted = _loose(anchor.rpartition("#")[2])
        heading = next((heading for heading in note.headings if _loose(heading.text) == wanted), None)
        return (heading.line, sections.section_end(note, heading)) if heading else None
    if entry := next((entry for entry in note.entries if entry.id == anchor[1:]), None):
        return min(entry.text_line, entry.end_line), entry.end_line
    for last, line in enumerate(note.masked_lines, 1):
        if (match := markdown.BLOCK_ID.search(line)) and match[1].lower() == anchor[1:].lower():
            if markdown.LIST_MARKER.match(line):
                return last, last
            first = last - 2 if line.strip() == match[0].strip() and last > 2 else last  # it follows its block
            while first > note.properties.lines + 1 and note.lines[first - 2].strip()[:2] not in ("", "# ", "##"):
                first -= 1
            return first, last
    return None


def one_line(text: str) -> str:
    """Markdown as a reader sees it, with a dot between the items of a list."""
    shown: list[str] = []
    for line in _LINK_AS_A_VALUE.sub(r"\1", text).split("\n"):
        if plain := markdown.plain(line):
            is_apart = shown and markdown.LIST_MARKER.match(line) and not shown[-1].endswith(":")
            shown.append(f"· {plain}" if is_apart else plain)
    return " ".join(shown)


def _loose(heading: str) -> str:
    """Links leave out a heading's punctuation, or write it as a slug."""
    return re.sub(r"[\W_]+", "", markdown.plain(heading)).casefold()
