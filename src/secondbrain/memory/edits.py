"""Write, show and edit one entry. Each change is a run."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from secondbrain.errors import UsageError
from secondbrain.language.sentences import shorten
from secondbrain.memory import access
from secondbrain.memory import entry as entries
from secondbrain.memory.checks import checked, merged_tags
from secondbrain.memory.clashes import Clash, clashes
from secondbrain.memory.entry import Entry
from secondbrain.memory.store import Store, locate
from secondbrain.workspace import Workspace


@dataclass(frozen=True)
class Written:
    id: str
    path: str
    new: bool  # False when the vault already had it
    run: int | None  # None when nothing changed
    clashes: list[Clash] = field(default_factory=list)  # current entries that a new one may contradict


def write_entry(workspace: Workspace, entry: Entry, supersedes: str | None = None) -> Written:
    """An entry that is already there is kept once, and gains any new tags."""
    entry = checked(workspace, replace(entry, created=workspace.local(entry.created or workspace.now())))
    assert entry.created
    workspace.index.refresh()  # the first one is slow, so not under the lock
    old = None if supersedes is None else locate(workspace, supersedes)
    clashing = clashes(workspace, entry, old)
    with workspace.writer.run("entry") as changes:
        store = Store(workspace, changes)
        twin = next(iter(store.twins(entry)), None)
        # A fact can come back: it then follows what replaced it, as an entry of its own.
        if twin and twin.superseded_by and old and old not in store.replaced_by(twin.path):
            twin = None
        if twin:
            store.save(replace(twin, tags=merged_tags(twin.tags + entry.tags)))
            if twin.superseded_by:
                workspace.notify(f"It is superseded by {twin.superseded_by}. If it holds again, supersede that one.")
        stored = twin or store.add(entry)
        if old:
            store.supersede(old, stored.path, entry.created.date())
        changes.summary = f"Wrote the {entry.kind} “{shorten(entry.title, 60)}”"
    return Written(stored.id, stored.path, twin is None, changes.run_id, [] if twin else clashing)


def show(workspace: Workspace, name: str, touch: bool = True) -> Entry:
    entry = entries.read(workspace.note(locate(workspace, name)))
    access.touch(workspace, [entry.path] if touch else [])
    return entry


def edit(
    workspace: Workspace,
    name: str,
    *,
    kind: str | None = None,
    title: str | None = None,
    content: str | None = None,
    tags: Sequence[str] | None = None,
    project: str | None = None,
    supersedes: str | None = None,
) -> Written:
    """What is given as None stays. The file keeps its name, so that no link breaks."""
    path = locate(workspace, name)
    old = None if supersedes is None else locate(workspace, supersedes)
    with workspace.writer.run("entry") as changes:
        store = Store(workspace, changes)
        before = only_entry(store, path)
        edited = replace(
            before,
            kind=before.kind if kind is None else kind,
            title=before.title if title is None else title,
            content=before.content if content is None else content,
            tags=before.tags if tags is None else list(tags),
            project=before.project if project is None else project,
        )
        if (edited := checked(workspace, edited)) != before:
            store.save(replace(edited, updated=workspace.now()))
        if old:
            store.supersede(old, path, (before.created or workspace.now()).date())
        changes.summary = f"Edited the {edited.kind} “{shorten(edited.title, 60)}”"
    return Written(edited.id, path, False, changes.run_id)


def only_entry(store: Store, path: str) -> Entry:
    if not entries.is_entry(store.note(path).properties):
        raise UsageError(f"{path} is a note of your own, not a memory entry. Change it in your editor.")
    return store.read(path)
