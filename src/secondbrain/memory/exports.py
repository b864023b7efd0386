"""Entries out of the vault: as data, as a folder of pages, or as one stream of pages."""

import re
from dataclasses import dataclass
from pathlib import Path

from secondbrain.errors import UsageError
from secondbrain.memory import entry as entries
from secondbrain.memory.entry import Entry
from secondbrain.vault import frontmatter
from secondbrain.vault.layout import OWNER_PROPERTY, numbered
from secondbrain.vault.links import Resolver, name_key
from secondbrain.vault.note import Note
from secondbrain.workspace import Workspace

VERSION = 1
PAGE_BREAK = "<!-- secondbrain page: "
STREAM_OPENING = "<!-- secondbrain export: "
CONTENTS_PAGE, CONTENTS_ROLE = "index.md", "export"


@dataclass(frozen=True)
class Export:
    version: int
    entries: list[Entry]


def as_data(workspace: Workspace) -> Export:
    return Export(VERSION, [entries.read(note) for note in _notes(workspace)])


def as_stream(workspace: Workspace) -> str:
    """Each page is the entry's note as it stands, after a comment that names it."""
    escaped = re.compile(rf"(?m)^(?=\\*{PAGE_BREAK})")
    pages = "".join(
        "{}{}.md -->\n{}\n".format(PAGE_BREAK, note.name, escaped.sub(r"\\", note.text)) for note in _notes(workspace)
    )
    return pages and f"{STREAM_OPENING}{VERSION} -->\n{pages}"


def to_folder(workspace: Workspace, folder: Path) -> Export:
    """One page for each entry, and a page of contents by kind."""
    if folder.resolve().is_relative_to(workspace.root):
        raise UsageError(f"{folder} is inside the vault, which would then hold each entry twice.")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(f"{folder} is not an empty folder. An export replaces nothing.")
    notes = _notes(workspace)
    folder.mkdir(parents=True, exist_ok=True)
    taken, listed = {CONTENTS_PAGE}, dict[str, list[str]]()
    for note in notes:
        name = next(name for name in numbered(f"{note.name}.md") if name_key(name) not in taken)
        taken.add(name_key(name))
        (folder / name).write_text(note.text, encoding="utf-8")
        label = " (superseded)" if note.properties.text("superseded_by") else ""
        listed.setdefault(note.kind, []).append(f"- {Resolver([]).wikilink(name, label=note.title)}{label}\n")
    contents = "# Memory\n" + "".join(f"\n## {kind}\n\n{''.join(lines)}" for kind, lines in sorted(listed.items()))
    contents = frontmatter.update(contents, {OWNER_PROPERTY: CONTENTS_ROLE, "version": VERSION})
    (folder / CONTENTS_PAGE).write_text(contents, encoding="utf-8")
    return Export(VERSION, [entries.read(note) for note in notes])


def _notes(workspace: Workspace) -> list[Note]:
    return [workspace.note(note.path) for note in workspace.index.notes() if entries.is_entry(note.properties)]
