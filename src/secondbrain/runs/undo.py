"""Reverse a run. The reversal is a run too, so it can be undone in turn."""

from collections.abc import Callable
from dataclasses import dataclass

from secondbrain.errors import NotFoundError, UsageError
from secondbrain.runs.changes import Change, ChangeSet
from secondbrain.runs.disk import Mount
from secondbrain.runs.journal import ChangedFile, Run
from secondbrain.runs.merge import merge
from secondbrain.runs.parts import Parts
from secondbrain.runs.writer import Writer

EDITED = "it has been edited since, so it stays"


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


# Plans what else goes with a run, before the run itself is reversed, and gives what has to stay.
Also = Callable[[Run, Parts, ChangeSet], list[Kept]]


def undo(writer: Writer, run_id: int | None = None, also: Also = lambda *_: []) -> Undone:
    # Whoever saw an undo fail and asks again means that one, and not the run before it as well.
    cut_off = [run.id for run in writer.journal.unfinished() if run.undoes and run_id in (None, run.undoes)]
    writer.prepare()
    with writer.locked():
        mount = writer.recover()
        finished = [run for run in writer.journal.recent(1, "undo") if run.id in cut_off and run.status == "done"]
        run, kept = (finished[0], []) if finished else _take_back(writer, run_id, mount, also)
        assert run.undoes is not None
        undid, changes = writer.journal.get(run.undoes), writer.journal.changes(run.id)
    synced = writer.follow(changes)
    kept += [Kept(synced.service or "", reason.rstrip(".")) for reason in synced.kept]
    return Undone(run.id, undid, run.files, kept, synced.sent)


def _take_back(writer: Writer, run_id: int | None, mount: Mount, also: Also) -> tuple[Run, list[Kept]]:
    run = writer.journal.last_undoable() if run_id is None else writer.journal.get(run_id)
    if run is None:
        raise NotFoundError("Nothing to undo. A capture is undone only by its number, which `brain log` shows.")
    if run.gone:
        raise NotFoundError(f"Run {run.id} can no longer be undone. {run.why_gone}")
    if run.undone_by is not None:
        raise UsageError(f"Run {run.id} is already undone. `brain undo {run.undone_by}` brings it back.")
    if run.kind == "init" and writer.journal.has_built_on(run.id):
        raise UsageError("The vault has been used since it was laid out, so its layout stays.")
    changes, whole = writer.draft(), Parts(writer, run)
    kept = also(run, whole, changes)
    changes.summary = f"Undid run {run.id}: {run.summary}"
    for change in reversed(whole.changes):
        if reason := _reverse(change, changes):
            kept.append(Kept(change.path, reason))
    kept += [Kept(path, EDITED) for path in whole.remove_files(changes)]
    writer.commit("undo", changes, run.folders, mount, undoes=run.id)
    assert changes.run is not None
    return changes.run, kept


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
        return EDITED
    merged = merge(change.after, wanted, current)
    changes.write_bytes(change.path, merged.data)
    return None if merged.complete else "lines that have been edited since stay as they are"
