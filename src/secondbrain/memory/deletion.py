"""Delete an entry, and tell where copies of it remain."""

import shutil
from dataclasses import dataclass

from secondbrain.errors import NotFoundError
from secondbrain.memory import access, git
from secondbrain.memory.edits import only_entry
from secondbrain.memory.store import Store, locate
from secondbrain.runs import journal
from secondbrain.workspace import Workspace


@dataclass(frozen=True)
class Forgotten:
    path: str
    run: int | None  # None when it was gone already, and is only purged
    purged: bool
    in_runs: list[int]  # runs whose undo history holds its text
    in_commits: int  # git commits that changed it. We never rewrite those.
    linked_from: list[str]  # notes that still link to it, and so hold its name


def forget(workspace: Workspace, name: str, purge: bool = False) -> Forgotten:
    """With `purge`, `name` may be the path of an entry that was forgotten before."""
    try:
        path = locate(workspace, name)
    except NotFoundError:
        if not (purge and journal.runs_holding(workspace.state, name)):
            raise
        path, linking, run = name, list[str](), None
    else:
        linking, run = _delete(workspace, path)
    if purge:
        with workspace.writer.locked():
            workspace.writer.recover()
            journal.purge(workspace.state, path, summaries_of=["entry"])
        access.erase(workspace, path)
        shutil.rmtree(workspace.results_dir, ignore_errors=True)  # what a model condensed may quote it
        workspace.index.rebuild()  # a full-text index keeps deleted words until it is written anew
    in_runs = journal.runs_holding(workspace.state, path)
    return Forgotten(path, run, purge, in_runs, git.commits_of(workspace.root, path), linking)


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
