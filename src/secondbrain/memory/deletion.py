"""Delete an entry, and tell where copies of it remain."""

from dataclasses import dataclass

from secondbrain.errors import NotFoundError, UsageError
from secondbrain.memory import entry as entries
from secondbrain.memory import git
from secondbrain.memory.edits import only_entry
from secondbrain.memory.purge import lineage, pipeline
from secondbrain.memory.purge.traces import is_our_id
from secondbrain.memory.store import Store, locate
from secondbrain.runs import erasure
from secondbrain.workspace import Workspace


@dataclass(frozen=True)
class Forgotten:
    path: str
    run: int | None  # None when it was gone already, and is only purged
    purged: bool
    in_runs: list[int]  # runs whose undo history holds its text
    in_commits: int  # git commits that changed it. We never rewrite those.
    linked_from: list[str]  # notes that still link to it, and so hold its name
    remotes: list[str]  # those that may have the commits
    purge: pipeline.Purged | None  # what a purge did, and what it could not reach


def forget(workspace: Workspace, name: str, purge: bool = False) -> Forgotten:
    """With `purge`, `name` may be that of an entry that was forgotten before, or deleted by hand."""
    try:
        path = locate(workspace, name)
    except NotFoundError:
        if not (purge and (former := _former_path(workspace, name))):
            raise
        path, linking, run = former, list[str](), None
    else:
        linking, run = _delete(workspace, path)
    logged, others = lineage.logged(workspace.state), _living(workspace)
    own_ids = [each.entry.id for each in logged if run in each.stored.runs and each.entry.path == path]
    its = lineage.follow(logged, own_ids, [path], others)
    purged = pipeline.purge(workspace, its, logged) if purge else None
    in_runs = [] if purge else sorted({run for stored in its.stored for run in stored.runs})
    commits = git.commits_of(workspace.root, its.paths, list(filter(is_our_id, its.ids)))
    return Forgotten(
        path, run, purge, in_runs, commits, linking, git.remotes(workspace.root) if commits else [], purged
    )


def _living(workspace: Workspace) -> dict[str, str]:
    """The paths of the vault's entries, by their ids."""
    notes = [note for note in workspace.index.notes() if entries.is_entry(note.properties)]
    return {id_: note.path for note in notes if (id_ := note.properties.text("id"))}


def _former_path(workspace: Workspace, name: str) -> str | None:
    found, living = lineage.called(lineage.logged(workspace.state), name), _living(workspace)
    gone = sorted({entry.path for entry in found if entry.id not in living})
    if not found and name in erasure.expired_removals(workspace.state, "forget"):
        workspace.notify("Its text has already left the undo history, so only its name can be looked for elsewhere.")
        return name
    if len(gone) > 1 and name not in gone:
        raise UsageError(f"{name!r} could be {' or '.join(gone)}. Give the path.")
    if found and not gone:
        raise UsageError(f"{name!r} is now {living[found[0].id]}. Give that path.")
    return name if name in gone else next(iter(gone), None)


def _delete(workspace: Workspace, path: str) -> tuple[list[str], int | None]:
    """The chain of replacements closes over the gap. What only this entry replaced is current again."""
    with workspace.writer.run("forget") as changes, workspace.index.steady():
        store = Store(workspace, changes)
        entry = only_entry(store, path)
        newer, older = store.follow(entry.superseded_by, path), store.replaced_by(path)
        for old in older:
            if newer:
                store.update(old, superseded_by=store.link(newer))
            else:
                store.update(old, superseded_by=None, superseded_on=None)
                workspace.notify(f"{old} is current again.")
        if newer and store.follow(store.read(newer).supersedes, newer) == path:
            store.update(newer, supersedes=store.link(older[0]) if older else None)
        linking = [
            source
            for source, outline in workspace.index.outlines().items()
            if source not in (path, newer, *older)
            and any(target and store.follow(target, source) == path for _, target, _ in outline.links)
        ]
        changes.write_bytes(path, None)
        changes.summary = f"Forgot the entry {entry.id}"
    return linking, changes.run_id
