"""Notes and attachments, for a front end whose caller may be anywhere.

Only what the index lists can be reached: nothing outside the vault, hidden, excluded or behind a symbolic link.
"""

import datetime
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from secondbrain.errors import NotFoundError, ServiceError, UsageError
from secondbrain.index import completion
from secondbrain.vault.files import MAX_NOTE_BYTES
from secondbrain.vault.note import Note
from secondbrain.workspace import Workspace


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
    if not path or path not in listing.notes:
        raise NotFoundError(f"There is no note {name!r}.")
    file = workspace.vault.locate(path)
    if file.is_file() and file.stat().st_size > MAX_NOTE_BYTES:
        raise UsageError(f"{path} is larger than {MAX_NOTE_BYTES >> 20} MB.")
    return workspace.note(path)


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
    """The text of an uploaded text, HTML or PDF file."""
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
