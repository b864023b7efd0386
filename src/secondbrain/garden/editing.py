"""Save a note that was edited away from the disk, where someone else may have changed it meanwhile."""

from dataclasses import dataclass

from secondbrain.encoding import clean
from secondbrain.errors import NotFoundError
from secondbrain.garden.viewer import is_listed
from secondbrain.runs.merge import merge
from secondbrain.vault.links import name_of
from secondbrain.vault.note import Note
from secondbrain.workspace import Workspace

MAX_BYTES = 1_000_000


@dataclass(frozen=True)
class Saved:
    run: int | None  # None when nothing had changed
    path: str  # where the text is now: in the note, or in a copy beside it
    merged: bool = False  # with changes that were made to other lines


def is_editable(workspace: Workspace, note: Note) -> bool:
    """Not a document, nor a drawing, of which only the words are shown."""
    return (
        is_listed(workspace, note.path)
        and len(note.text.encode()) <= MAX_BYTES
        and workspace.vault.read(note.path) == note.text
    )


def save(workspace: Workspace, path: str, base: str, text: str) -> Saved:
    """`base` is the text that the edit began from. Where both changed the same lines, the edit becomes a copy."""
    base, text = (clean(each).replace("\r\n", "\n") for each in (base, text))
    if not is_listed(workspace, path):
        raise NotFoundError(f"{path} has been moved or deleted meanwhile, so nothing was saved.")
    with workspace.writer.run("edit") as changes:
        current, saved_in = changes.read(path) or "", path
        has_moved_on = current not in (base, text)
        merged = merge(base.encode(), text.encode(), current.encode()) if has_moved_on else None
        if merged and not merged.complete:
            saved_in = changes.create(f"{path[:-3]} (conflicted copy {workspace.now():%Y-%m-%d %H%M%S}).md", text)
        else:
            changes.write(path, merged.data.decode() if merged else text)
        changes.summary = f"Edited “{name_of(path)}”"
    return Saved(changes.run_id, saved_in, has_moved_on and saved_in == path)
