"""Notes and attachments, for a front end whose caller may be anywhere.

Only what the index lists can be reached: nothing outside the vault, hidden, excluded or behind a symbolic link.
"""

import datetime
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from secondbrain.errors import NotFoundError, ServiceError, UsageError
from secondbrain.formats.text import unescaped
from secondbrain.index import completion
from secondbrain.vault.files import DOCUMENTS, MAX_NOTE_BYTES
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
    if not path or path not in listing.notes:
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


def text_of(note: Note) -> NoteText:
    return NoteText(note.path, note.title, note.date, note.kind, note.tags, note.text)


def attachment(workspace: Workspace, path: str) -> Path:
    if path not in workspace.index.listing().attachments or not (file := workspace.vault.locate(path)).is_file():
        raise NotFoundError(f"There is no attachment {path!r}.")
    return file


def kinds(workspace: Workspace) -> list[str]:
    return [kind for kind, _ in Counter(note.kind for note in workspace.index.notes() if note.kind).most_common()]


def completed(workspace: Workspace, typed: str) -> str:
    workspace.index.listing()  # brings the index up to date
    return completion.completed(workspace.cache_dir / "index.db", typed)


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
