"""Dated lines that filing adds to lasting notes: a card's history, progress on goals, and key decisions."""

import re

from secondbrain.language.lexicon import Lexicon
from secondbrain.language.sentences import shorten
from secondbrain.reports.goals import progress_note
from secondbrain.reports.items import Filed
from secondbrain.runs.changes import ChangeSet
from secondbrain.tasks.lines import SOURCE_LABEL
from secondbrain.understanding import titles
from secondbrain.vault import frontmatter, markdown, sections
from secondbrain.vault.layout import OWNER_PROPERTY, Layout
from secondbrain.vault.note import Note, read_date

LINE_LENGTH = 300
DECISIONS_KEPT = 15
_EMPTY_PROGRESS = f"---\n{OWNER_PROPERTY}: progress\ndescription: What was done towards each goal\n---\n# Progress\n"
_EMPTY_NEWS = f"---\n{OWNER_PROPERTY}: news\ndescription: Private news of people and firms\n---\n# News\n"
_EMPTY_MEMORY = "---\ndescription: What should always be known about me and my work\n---\n# Memory\n"
_DECISIONS_HEAD = "| Date | Decision | Context |\n|---|---|---|\n"


def add_history(changes: ChangeSet, item: Filed, source: str) -> str | None:
    """Gives the deal status that was replaced, which is empty if there was none."""
    assert item.client
    day, text = f"{item.at:%Y-%m-%d}", changes.read(item.client)
    if text is None:
        properties = {"type": "crm", "description": _words(item, titles.DESCRIPTION_LENGTH), "status": "active"}
        text = f"# {markdown.inline(item.title)}\n\n## Overview\n\n## Active Deals\n\n## History\n\n## Notes\n"
        text = frontmatter.update(text, properties | {"created": day})
    note = Note(item.client, text)
    heading = _heading(note, "history")
    edit = {"updated": max(day, str(read_date(note.properties.text("updated")) or ""))}
    before = note.properties.text("deal_status")
    if item.deal_status and item.deal_status != before.lower():
        edit["deal_status"] = item.deal_status
    changes.write(item.client, frontmatter.update(sections.append_under(note, heading, _line(item, source)), edit))
    return before if "deal_status" in edit else None


def add_progress(changes: ChangeSet, layout: Layout, item: Filed, source: str) -> str:
    return _add_under(changes, progress_note(layout), _EMPTY_PROGRESS, item.goal or "", _line(item, source))


def add_news(changes: ChangeSet, layout: Layout, item: Filed, card_link: str, source: str) -> str:
    """Private news of someone whose card is not private. The card gets only a backlink."""
    return _add_under(changes, layout.own_note("News.md", "news"), _EMPTY_NEWS, card_link, _line(item, source))


def _add_under(changes: ChangeSet, path: str, blank: str, heading: str, line: str) -> str:
    note = Note(path, changes.read(path) or blank)
    changes.write(path, sections.append_under(note, f"## {markdown.inline(heading)}", line), blank=blank)
    return path


def remove_line(changes: ChangeSet, path: str, item_id: str) -> None:
    lines = (changes.read(path) or "").split("\n")
    if len(kept := [line for line in lines if not line.rstrip().endswith(f" ^{item_id}")]) < len(lines):
        changes.write(path, "\n".join(kept))


def add_decision(changes: ChangeSet, layout: Layout, item: Filed, note_link: str) -> None:
    """Only our own oldest rows make way, and each of those lives on as its note."""
    path = layout.path("MEMORY.md")
    note = Note(path, changes.read(path) or _EMPTY_MEMORY)
    cells = (f"{item.at:%Y-%m-%d}", item.title, f"{titles.beyond(item.title, item.quote)} {note_link}")
    row = "| " + " | ".join(re.sub(r"(?<!\\)\\*\|", r"\\|", markdown.inline(cell)) for cell in cells) + " |"
    name = _heading(note, "decisions")
    heading = sections.find_heading(note, name)
    section = range(heading.line, sections.section_end(note, heading)) if heading else ()
    if rows := [index for index in section if note.lines[index].lstrip().startswith("|")]:
        ours = [index for index in rows if _is_our_row(changes, note.lines[index])]
        old = ours[: max(0, len(ours) + 1 - DECISIONS_KEPT)]
        lines = [*note.lines[: rows[-1] + 1], row, *note.lines[rows[-1] + 1 :]]
        text = "\n".join(line for index, line in enumerate(lines) if index not in old)
    else:
        text = sections.append_under(note, name, f"{_DECISIONS_HEAD}{row}\n")
    changes.write(path, text, blank=_EMPTY_MEMORY)


def remove_decision(changes: ChangeSet, layout: Layout, note_path: str) -> None:
    path, link = layout.path("MEMORY.md"), f"[[{note_path.removesuffix('.md')}\\|{SOURCE_LABEL}]]"
    lines = (changes.read(path) or "").split("\n")
    if len(kept := [line for line in lines if not (line.startswith("|") and link in line)]) < len(lines):
        changes.write(path, "\n".join(kept))


def _is_our_row(changes: ChangeSet, row: str) -> bool:
    """A row is ours while its note holds all of its words: one that the user has added to is theirs."""
    link = re.search(rf"\[\[(?![./])([^\[\]|]+)\\\|{SOURCE_LABEL}\]\] *\|\s*$", row)
    note = changes.read(link[1] + ".md") if link and ".." not in link[1] else None
    if not link or note is None:
        return False
    return set(re.findall(r"\w+", row[: link.start()].lower())) <= set(re.findall(r"\w+", note.lower()))


def _line(item: Filed, source: str) -> str:
    said = _words(item, LINE_LENGTH)
    if item.is_forwarded:
        said = f"{item.via.partition(':')[2].strip()}: “{said}”"
    return f"- {item.at:%Y-%m-%d}: {markdown.inline(said)} {source} ^{item.id}\n"


def _words(item: Filed, length: int) -> str:
    return shorten(titles.plain(item.quote), length)


def _heading(note: Note, key: str) -> str:
    """In the language that the note has it in, or else in the usual one."""
    usual, *others = Lexicon("notes").spelt(f"heading.{key}")
    return next((name for name in others if sections.find_heading(note, name)), usual)
