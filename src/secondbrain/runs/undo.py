"""Reverse a run. The reversal is a run too, so it can be undone in turn."""

import re
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import unquote

from secondbrain.errors import NotFoundError, UsageError, VaultError
from secondbrain.runs.changes import Change, ChangeSet
from secondbrain.runs.disk import Mount
from secondbrain.runs.journal import ChangedFile, Run
from secondbrain.runs.merge import merge
from secondbrain.runs.writer import Writer


@dataclass(frozen=True)
class Kept:
    path: str  # or the name of the task service
    reason: str


@dataclass(frozen=True)
class Undone:
    run: int
    undid: Run
    files: list[ChangedFile]
    kept: list[Kept]  # what could not be put back without losing an edit
    outside: list[str]  # a sentence for each change made in the task service


def undo(writer: Writer, run_id: int | None = None) -> Undone:
    # Whoever saw an undo fail and asks again means that one, and not the run before it as well.
    cut_off = [run.id for run in writer.journal.unfinished() if run.undoes and run_id in (None, run.undoes)]
    writer.prepare()
    with writer.locked():
        mount = writer.recover()
        finished = [run for run in writer.journal.recent(1, "undo") if run.id in cut_off and run.status == "done"]
        run, kept = (finished[0], []) if finished else _take_back(writer, run_id, mount)
        assert run.undoes is not None
        undid, changes = writer.journal.get(run.undoes), writer.journal.changes(run.id)
    synced = writer.follow(changes)
    kept += [Kept(synced.service or "", reason.rstrip(".")) for reason in synced.kept]
    return Undone(run.id, undid, run.files, kept, synced.sent)


def _take_back(writer: Writer, run_id: int | None, mount: Mount) -> tuple[Run, list[Kept]]:
    run = writer.journal.last_undoable() if run_id is None else writer.journal.get(run_id)
    if run is None:
        raise NotFoundError("Nothing to undo. A capture is undone only by its number, which `brain log` shows.")
    if run.gone:
        raise NotFoundError(f"Run {run.id} can no longer be undone. {run.why_gone}")
    if run.undone_by is not None:
        raise UsageError(f"Run {run.id} is already undone. `brain undo {run.undone_by}` brings it back.")
    changes, kept = writer.draft(), []
    changes.summary = f"Undid run {run.id}: {run.summary}"
    details = writer.journal.details(run.id) if run.kind == "capture" else {}
    # A transcript, a file's text and the rest of an album come after their capture, and go with it.
    parts = writer.journal.about_entries(entry=details["entry"]) if "at" in details else [(run.id, details)]
    for part, _ in reversed(parts):
        for change in reversed(writer.journal.changes(part)):
            if reason := _reverse(change, changes):
                kept.append(Kept(change.path, reason))
    _remove_unused(writer, changes, {file for _, details in parts for file in details.get("files", ())})
    writer.commit("undo", changes, run.folders, mount, undoes=run.id)
    assert changes.run is not None
    return changes.run, kept


def _remove_unused(writer: Writer, changes: ChangeSet, files: set[str]) -> None:
    """A file that any note still names stays."""
    for path in writer.vault.scan().notes if files else ():
        with suppress(VaultError, NotFoundError):
            text = (changes.read(path) or "") if path in changes.paths else writer.vault.read(path)
            files = {file for file in files if not _is_named(file, text)}
    for file in sorted(files):
        changes.write_bytes(file, None)


def _is_named(file: str, text: str) -> bool:
    """By its name alone, as Obsidian shortens it, or in its own folder."""
    folder, _, name = file.rpartition("/")
    folders = re.findall(rf"([^\[(<\"\n]{{0,200}}/)?{re.escape(name)}", unquote(text)) if name in unquote(text) else []
    return any(f"{folder}/".endswith(said.lstrip("./")) for said in folders)


def _reverse(change: Change, changes: ChangeSet) -> str | None:
    """Plan one file's way back, and give the reason if it cannot go all the way."""
    current = changes.read_bytes(change.path)
    if current in (change.after, change.before):
        changes.write_bytes(change.path, change.before)
        return None
    if current is None:
        return "it has been moved or deleted since"
    if change.after is None:
        return "another file has taken its name"
    wanted = change.blank if change.before is None else change.before
    if wanted is None:
        return "it has been edited since, so it stays"
    merged = merge(change.after, wanted, current)
    changes.write_bytes(change.path, merged.data)
    return None if merged.complete else "lines that have been edited since stay as they are"
