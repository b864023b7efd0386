from collections.abc import Sequence
from datetime import date, datetime
from pathlib import Path

from secondbrain.brain.area import Area
from secondbrain.language.periods import read_period
from secondbrain.memory import access, deletion, edits, exports, git, imports, recall, upkeep
from secondbrain.memory.context import DEFAULT_RECENT, Context, context
from secondbrain.memory.entry import Entry
from secondbrain.vault.setup import ensure_vault


class Memory(Area):
    """`name` is an entry's id or title, or a note's path or name. `as_of` is a date or plain words."""

    def write_entry(
        self,
        kind: str,
        title: str,
        content: str,
        tags: Sequence[str] = (),
        *,
        source: str = "",
        project: str = "",
        supersedes: str | None = None,
        at: datetime | None = None,
    ) -> edits.Written:
        """`source` says who wrote it, such as `cli`, `http` or `mcp`."""
        ensure_vault(self._workspace)
        entry = Entry(kind, title, content, list(tags), created=at, source=source, project=project)
        return edits.write_entry(self._workspace, entry, supersedes)

    def project_at(self, folder: Path) -> str:
        """The project that work in this folder belongs to, or an empty string."""
        return git.project_at(folder, self._workspace.root)

    def show(self, name: str, touch: bool = True) -> Entry:
        return edits.show(self._workspace, name, touch)

    def edit(
        self,
        name: str,
        *,
        kind: str | None = None,
        title: str | None = None,
        content: str | None = None,
        tags: Sequence[str] | None = None,
        project: str | None = None,
        supersedes: str | None = None,
    ) -> edits.Written:
        return edits.edit(
            self._workspace,
            name,
            kind=kind,
            title=title,
            content=content,
            tags=tags,
            project=project,
            supersedes=supersedes,
        )

    def forget(self, name: str, purge: bool = False) -> deletion.Forgotten:
        return deletion.forget(self._workspace, name, purge)

    def export(self, folder: Path | None = None) -> exports.Export:
        return exports.to_folder(self._workspace, folder) if folder else exports.as_data(self._workspace)

    def export_text(self) -> str:
        return exports.as_stream(self._workspace)

    def import_entries(self, source: Path | str) -> imports.Imported:
        """`source` is a file or folder, or the text of an export."""
        incoming = imports.read_export(self._workspace, source)
        ensure_vault(self._workspace)
        return imports.import_entries(self._workspace, incoming)

    def context(
        self, recent: int = DEFAULT_RECENT, budget: int | None = None, project: str = "", as_of: str | None = None
    ) -> Context:
        """Without private notes, since it is meant for an agent."""
        workspace, day = self._workspace, self._day(as_of)
        return context(
            workspace, budget, recent, allowed=lambda path: not workspace.is_private(path), project=project, as_of=day
        )

    def recall(
        self, query: str = "", depth: str = "normal", limit: int = 10, as_of: str | None = None
    ) -> recall.Recall:
        return recall.recall(self._workspace, query, depth, limit, self._day(as_of))

    def opened(self, path: str) -> None:
        """For a front end that has just shown a note. It never fails."""
        access.touch(self._workspace, [path])

    def touch(self, names: Sequence[str]) -> upkeep.Tended:
        return upkeep.touch(self._workspace, names)

    def pin(self, names: Sequence[str], pinned: bool = True) -> upkeep.Tended:
        return upkeep.pin(self._workspace, names, pinned)

    def stats(self) -> upkeep.Stats:
        return upkeep.stats(self._workspace)

    def decay(self, write: bool = False) -> upkeep.Decayed:
        return upkeep.decay(self._workspace, write)

    def _day(self, words: str | None) -> date | None:
        today = self._workspace.now().date()
        return min(read_period(words, today).last, today) if words else None
