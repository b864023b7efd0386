"""Notes and attachments, for a front end whose caller may be anywhere.

Nothing can be reached that is outside the vault, hidden, named by `exclude` or behind a symbolic link.
"""

import datetime
import heapq
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from secondbrain.errors import NotFoundError, ServiceError, UsageError
from secondbrain.formats.text import unescaped
from secondbrain.garden.backlinks import QUOTE_LENGTH, Citation
from secondbrain.index.catalog import NoteInfo
from secondbrain.index.query import Condition
from secondbrain.language.sentences import shorten
from secondbrain.vault import display
from secondbrain.vault.exclusions import EXCLUDED
from secondbrain.vault.files import DOCUMENTS, MAX_NOTE_BYTES
from secondbrain.vault.links import Resolver, name_key
from secondbrain.vault.note import Note
from secondbrain.workspace import Workspace

if TYPE_CHECKING:
    from secondbrain.memory.entry import Entry


@dataclass(frozen=True)
class NoteText:
    path: str
    title: str
    date: datetime.date | None
    kind: str
    tags: list[str]
    text: str  # the whole file, so that line numbers hold


def find(workspace: Workspace, name: str) -> Note:
    """`name` is a path, or a name as in a link."""
    listing = workspace.index.listing()
    path = name if name in listing.notes else workspace.index.resolver().resolve(name)
    if path and path in listing.documents:
        return workspace.note(workspace.index.open_document(path))
    if not workspace.is_outward and any(each.path == name and each.is_conflict_copy for each in listing.skipped):
        path = name  # no search finds it, but it may hold words that its note lacks
    elif not path or path not in listing.notes:
        raise NotFoundError(f"There is no note {name!r}.")
    file = workspace.vault.locate(path)
    if file.is_file() and file.stat().st_size > MAX_NOTE_BYTES:
        raise UsageError(f"{path} is larger than {MAX_NOTE_BYTES >> 20} MB.")
    return workspace.note(path).readable


def entry(workspace: Workspace, name: str, touch: bool) -> "Entry":
    """A memory entry, any other note or a document, for the user at this machine."""
    from secondbrain.memory import edits
    from secondbrain.memory.entry import read

    path = None
    if name.lower().removesuffix("]]").endswith(DOCUMENTS):
        with suppress(NotFoundError):  # it may be an entry's title
            path = workspace.find_note(name, or_document=True)
    found = read(workspace.note(path or edits.show(workspace, name, touch).path).readable)
    return replace(found, content=unescaped(found.content)) if found.kind in ("document", "attachment") else found


def is_listed(workspace: Workspace, path: str) -> bool:
    """Whether it is one of the notes, and neither a document nor a conflicting copy."""
    return path in workspace.index.listing().notes


def text_of(note: Note) -> NoteText:
    return NoteText(note.path, note.title, note.date, note.kind, note.tags, note.text)


def resolver(workspace: Workspace) -> Resolver:
    return Resolver([*workspace.index.listing().notes, *_attachments(workspace)])


def _attachments(workspace: Workspace) -> list[str]:
    """People exclude their attachment folder in Obsidian to keep it out of search, and it still shows their embeds."""
    listing = workspace.index.listing()
    has_excluded = any(each.reason == EXCLUDED for each in listing.skipped)
    return (workspace.vault.scan(with_excluded=True) if has_excluded else listing).attachments


def attachment(workspace: Workspace, path: str) -> Path:
    is_listed = path in workspace.index.listing().attachments or path in _attachments(workspace)
    if not is_listed or not (file := workspace.vault.locate(path)).is_file():
        raise NotFoundError(f"There is no attachment {path!r}.")
    return file


def kinds(workspace: Workspace) -> list[str]:
    counts = Counter(kind for note in workspace.index.notes() for kind in _each_of(note.kind))
    return [kind for kind, _ in counts.most_common()]


def of_kind(workspace: Workspace, kind: str) -> list[Condition]:
    """For a search. A note may be of several kinds, and one that states none is a `note`."""
    stated = sorted({note.kind for note in workspace.index.notes() if kind.lower() in _each_of(note.kind)} - {kind})
    return [Condition("kind", each, is_alternative=number > 0) for number, each in enumerate([kind, *stated])]


def _each_of(kind: str) -> list[str]:
    return [each.strip() for each in kind.split(",") if each.strip()] or ["note"]


@dataclass(frozen=True)
class Shelf:
    """What a folder holds, or the notes that have a tag."""

    folders: list[tuple[str, int]]  # paths, each with the number of notes in and below it
    notes: list[NoteInfo]  # days from the latest back, and then the others by title
    files: list[str]


def shelf(workspace: Workspace, folder: str = "", tag: str = "") -> Shelf:
    notes, start = workspace.index.notes(), f"{folder}/".lstrip("/")
    if tag:
        tagged = (note for note in notes if any(f"{each}/".startswith(f"{name_key(tag)}/") for each in note.tags))
        return Shelf([], sorted(tagged, key=_shelf_order), [])
    within = [note for note in notes if note.path.startswith(start)]
    files = [path for path in workspace.index.listing().attachments if path.startswith(start)]
    if folder and not (within or files):
        raise NotFoundError(f"There is no folder {folder!r}, or it is empty.")

    def below(path: str) -> str:
        name, is_deeper, _ = path[len(start) :].partition("/")
        return start + name if is_deeper else ""

    counts = Counter(below(note.path) for note in within)
    folders = sorted({*counts, *map(below, files)} - {""}, key=str.casefold)
    own = sorted((note for note in within if not below(note.path)), key=_shelf_order)
    return Shelf([(path, counts[path]) for path in folders], own, sorted(path for path in files if not below(path)))


def _shelf_order(note: NoteInfo) -> tuple[int, str]:
    return -note.date.toordinal() if note.kind == "daily" and note.date else 0, note.title.casefold()


def tags(workspace: Workspace) -> list[tuple[str, int]]:
    """With the number of notes that have each, the commonest first."""
    counts = Counter(tag for note in workspace.index.notes() for tag in note.tags)
    return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))


def recent(workspace: Workspace, limit: int) -> list[tuple[NoteInfo, datetime.datetime]]:
    """The notes that were changed last, each with when."""
    changed = []
    for note in workspace.index.notes():
        with suppress(OSError):
            changed.append((int((workspace.root / note.path).stat().st_mtime), note))
    latest = heapq.nlargest(limit, changed, key=lambda pair: (pair[0], pair[1].date or datetime.date.min))
    return [(note, workspace.spoken(datetime.datetime.fromtimestamp(at, datetime.UTC))) for at, note in latest]


def version(workspace: Workspace) -> str:
    """Changes whenever a note does, a run is made, or the day ends."""
    notes = hash(frozenset(workspace.index.listing().notes.items()))
    return f"{workspace.today()}.{notes:x}.{sum(run.id for run in workspace.writer.journal.recent(1))}"


def backlinks_shown(workspace: Workspace, links: list[Citation]) -> list[Citation]:
    """As a reader sees their lines. A link that stands within a comment is left out."""
    shown, read = [], cache(workspace.note)
    for link in links:
        note = read(link.path)
        if "%%" in note.text and note.properties.lines < link.line <= len(note.lines):
            line = display.visible_lines(note)[link.line - 1]
            if not Note("", line.strip()).links:
                continue
            link = link if line == note.lines[link.line - 1] else replace(link, text=shorten(line, QUOTE_LENGTH))
        shown.append(replace(link, text=display.one_line(link.text)))
    return shown


def completed(workspace: Workspace, typed: str) -> str:
    return workspace.index.completed(typed)


def document_text(workspace: Workspace, name: str, data: bytes) -> str:
    """The text of an uploaded document."""
    from secondbrain.sources.contents import file_contents
    from secondbrain.sources.context import Context

    context = Context(workspace)
    try:
        contents = file_contents(data, name, context)
    except ServiceError as error:  # the fault is in what was sent
        raise UsageError(str(error)) from None
    for notice in context.notices:
        workspace.notify(notice)
    return contents.text
