"""Memory entries, and the dreams that make them from chat logs."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from secondbrain.brain.area import Area, Late

if TYPE_CHECKING:
    import secondbrain as core
    import secondbrain.garden.viewer
    import secondbrain.language.periods
    import secondbrain.memory.access
    import secondbrain.memory.context
    import secondbrain.memory.deletion
    import secondbrain.memory.dream.pipeline
    import secondbrain.memory.dream.scanner
    import secondbrain.memory.edits
    import secondbrain.memory.entry
    import secondbrain.memory.exports
    import secondbrain.memory.imports
    import secondbrain.memory.recall
    import secondbrain.memory.upkeep
    import secondbrain.vault.setup  # noqa: F401  (reached through `core`)
else:
    core = Late("secondbrain")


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
    ) -> core.memory.edits.Written:
        """`source` says who wrote it, such as `cli`, `http` or `mcp`."""
        core.vault.setup.ensure_vault(self._workspace)
        entry = core.memory.entry.Entry(kind, title, content, list(tags), created=at, source=source, project=project)
        return core.memory.edits.write_entry(self._workspace, entry, supersedes)

    @property
    def project(self) -> str:
        """The project that this process runs in, or an empty string. Search and answers put its memory first."""
        return self._workspace.project

    def leave_project(self) -> None:
        """For a server, whose users are not in the folder that it happened to be started in."""
        self._workspace.project = ""

    def show(self, name: str, touch: bool = True) -> core.memory.entry.Entry:
        return core.garden.viewer.entry(self._workspace, name, touch)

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
    ) -> core.memory.edits.Written:
        return core.memory.edits.edit(
            self._workspace,
            name,
            kind=kind,
            title=title,
            content=content,
            tags=tags,
            project=project,
            supersedes=supersedes,
        )

    def forget(self, name: str, purge: bool = False) -> core.memory.deletion.Forgotten:
        return core.memory.deletion.forget(self._workspace, name, purge)

    def export(self, folder: Path | None = None) -> core.memory.exports.Export:
        return (
            core.memory.exports.to_folder(self._workspace, folder)
            if folder
            else core.memory.exports.as_data(self._workspace)
        )

    def export_text(self) -> str:
        return core.memory.exports.as_stream(self._workspace)

    def import_entries(self, source: Path | str) -> core.memory.imports.Imported:
        """`source` is a file or folder, or the text of an export."""
        incoming = core.memory.imports.read_export(self._workspace, source)
        core.vault.setup.ensure_vault(self._workspace)
        return core.memory.imports.import_entries(self._workspace, incoming)

    def context(
        self, recent: int = 10, budget: int | None = None, project: str = "", as_of: str | None = None
    ) -> core.memory.context.Context:
        """Without private notes, since it is meant for an agent."""
        workspace, day = self._workspace, self._day(as_of)
        return core.memory.context.context(
            workspace, budget, recent, allowed=workspace.gate.admits, project=project, as_of=day
        )

    def recall(
        self, query: str = "", depth: str = "normal", limit: int = 10, as_of: str | None = None
    ) -> core.memory.recall.Recall:
        return core.memory.recall.recall(self._workspace, query, depth, limit, self._day(as_of))

    def opened(self, path: str) -> None:
        """For a front end that has just shown a note. It never fails."""
        core.memory.access.touch(self._workspace, [path])

    def touch(self, names: Sequence[str]) -> core.memory.upkeep.Tended:
        return core.memory.upkeep.touch(self._workspace, names)

    def pin(self, names: Sequence[str], pinned: bool = True) -> core.memory.upkeep.Tended:
        return core.memory.upkeep.pin(self._workspace, names, pinned)

    def stats(self) -> core.memory.upkeep.Stats:
        return core.memory.upkeep.stats(self._workspace)

    def decay(self, write: bool = False) -> core.memory.upkeep.Decayed:
        return core.memory.upkeep.decay(self._workspace, write)

    def _day(self, words: str | None) -> date | None:
        today = self._workspace.now().date()  # the forgetting curve goes by the calendar
        return min(core.language.periods.read_period(words, today).last, today) if words else None


class Dream(Area):
    """`day` is a date or plain words. `command` is a distiller to use in place of the configured model."""

    def scan(self, add: Sequence[Path] = (), drop: Sequence[Path] = ()) -> core.memory.dream.scanner.Status:
        core.memory.dream.scanner.choose_folders(self._workspace, add, drop)
        return self.status()

    def status(self) -> core.memory.dream.scanner.Status:
        return core.memory.dream.scanner.scan(self._workspace)

    def due(self, day: str | None = None, limit: int | None = None) -> core.memory.dream.scanner.Due:
        return core.memory.dream.scanner.due_on(self._workspace, day, limit)

    def run(self, day: str | None = None, command: str | None = None) -> core.memory.dream.pipeline.Dreamt:
        """What was said on `day`, or else since yesterday began."""
        due = core.memory.dream.scanner.due_since_yesterday(self._workspace) if day is None else self.due(day)
        return self._distil(due, command)

    def catchup(self, command: str | None = None, limit: int | None = None) -> core.memory.dream.pipeline.Dreamt:
        return self._distil(self.due(limit=limit), command)

    def _distil(self, due: core.memory.dream.scanner.Due, command: str | None) -> core.memory.dream.pipeline.Dreamt:
        return core.memory.dream.pipeline.distil(self._workspace, due, command)
