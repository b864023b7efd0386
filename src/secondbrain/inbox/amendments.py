"""Change an entry that is already in its note."""

from collections.abc import Callable
from dataclasses import replace

from secondbrain.encoding import decode
from secondbrain.errors import NotFoundError
from secondbrain.inbox.capture import part_of, storable
from secondbrain.language.sentences import shorten
from secondbrain.runs.changes import ChangeSet
from secondbrain.vault import entries
from secondbrain.vault.entries import Entry
from secondbrain.vault.escapes import FILED_MARK
from secondbrain.vault.note import Note
from secondbrain.workspace import Workspace

Rewrite = Callable[[str], str]  # from an entry's text to its new text


def find_entry(workspace: Workspace, path: str, entry_id: str) -> Entry:
    return _entry(workspace, path, workspace.vault.read(path), entry_id)


def amend(workspace: Workspace, path: str, entry_id: str, rewrite: Rewrite, refile: bool = False) -> int | None:
    """Gives the run, or None when nothing changed. With `refile`, a changed entry waits to be filed again."""
    with workspace.writer.capture() as changes:
        replace_words(workspace, changes, path, entry_id, rewrite, refile)
        changes.details = part_of(workspace, _entry(workspace, path, changes.read(path) or "", entry_id))
    return changes.run_id


def complete(workspace: Workspace, path: str, entry_id: str, rewrite: Rewrite, run: int | None) -> None:
    """Like `amend`, but as part of `run`, the entry's capture, so that one undo takes out all of it."""
    writer = workspace.writer
    with writer.locked():
        amended = amend(workspace, path, entry_id, rewrite)
        if amended is None or run is None:
            return
        [change] = writer.journal.changes(run)
        captured = decode(change.after or b"")
        whole = _rewritten(workspace, path, captured.text, entry_id, rewrite, refile=False)
        writer.journal.amend(run, 0, replace(change, after=captured.encode(whole)))
        writer.journal.annotate(run, writer.journal.details(amended))
        writer.journal.stop(amended, 0)


def replace_words(
    workspace: Workspace, changes: ChangeSet, path: str, entry_id: str, rewrite: Rewrite, refile: bool = False
) -> None:
    text = _rewritten(workspace, path, changes.read(path) or "", entry_id, rewrite, refile)
    changes.write(path, text)
    changes.summary = f"Amended: {shorten(_entry(workspace, path, text, entry_id).text.splitlines()[-1], 60)}"


def unmark(workspace: Workspace, changes: ChangeSet, path: str, entry_id: str) -> None:
    """Take away the mark that says that it is filed."""
    text = changes.read(path) or ""
    end, lines = _entry(workspace, path, text, entry_id).end_line, text.split("\n")
    if lines[end : end + 2] == ["", FILED_MARK]:
        changes.write(path, "\n".join(lines[:end] + lines[end + 2 :]))


def remove_entry(workspace: Workspace, changes: ChangeSet, path: str, entry_id: str) -> None:
    text = changes.read(path) or ""
    entry, lines = _entry(workspace, path, text, entry_id), text.split("\n")
    end = entry.end_line + 2 * (lines[entry.end_line : entry.end_line + 2] == ["", FILED_MARK])
    start = entry.line - 1 - (entry.line > 1 and not entry.is_bullet and not lines[entry.line - 2].strip())
    changes.write(path, "\n".join(lines[:start] + lines[end:]))


def _rewritten(workspace: Workspace, path: str, text: str, entry_id: str, rewrite: Rewrite, refile: bool) -> str:
    entry, lines = _entry(workspace, path, text, entry_id), text.split("\n")
    new = storable(workspace, rewrite(entry.text))
    if new in ("", entry.text):
        return text
    entries.reword(lines, entry, new, refile)
    return "\n".join(lines)


def _entry(workspace: Workspace, path: str, text: str, entry_id: str) -> Entry:
    for entry in Note(path, text, workspace.layout.daily_format).entries:
        if entry.id == entry_id:
            return entry
    raise NotFoundError(f"That entry is no longer in {path}.")
