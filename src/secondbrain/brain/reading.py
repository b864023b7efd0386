"""The vault as a remote reader sees it."""

from __future__ import annotations

from contextlib import AbstractContextManager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from secondbrain.brain.area import Area, Late

if TYPE_CHECKING:
    import secondbrain as core
    import secondbrain.garden.backlinks
    import secondbrain.garden.editing
    import secondbrain.garden.viewer
    import secondbrain.index.catalog
    import secondbrain.vault.display
    import secondbrain.vault.links
    import secondbrain.vault.note  # noqa: F401  (reached through `core`)
else:
    core = Late("secondbrain")


class Reading(Area):
    """Safe for a remote caller: a `name` is a path in the vault or a name as in a link, never a file on disk."""

    def note(self, name: str) -> core.vault.note.Note:
        return core.garden.viewer.find(self._workspace, name)

    def text(self, name: str) -> core.garden.viewer.NoteText:
        return core.garden.viewer.text_of(self.note(name))

    def visible_lines(self, note: core.vault.note.Note) -> list[str]:
        return core.vault.display.visible_lines(note)

    def lines_at(self, note: core.vault.note.Note, anchor: str) -> tuple[int, int] | None:
        return core.vault.display.lines_at(note, anchor)

    @staticmethod
    def plain(text: str) -> str:
        return core.vault.display.one_line(text)

    def attachment(self, path: str) -> Path:
        return core.garden.viewer.attachment(self._workspace, path)

    def resolver(self) -> core.vault.links.Resolver:
        return core.garden.viewer.resolver(self._workspace)

    def steady(self) -> AbstractContextManager[None]:
        """Compare with the disk once for all that this thread asks meanwhile."""
        return self._workspace.index.steady()

    def root(self) -> Path:
        return self._workspace.vault.root

    def count(self) -> int:
        return self._workspace.index.refresh().notes

    def kinds(self) -> list[str]:
        """The commonest first."""
        return core.garden.viewer.kinds(self._workspace)

    def completed(self, typed: str) -> str:
        """A search that is still being typed, with its last word finished."""
        return core.garden.viewer.completed(self._workspace, typed)

    def document_text(self, name: str, data: bytes) -> str:
        return core.garden.viewer.document_text(self._workspace, name, data)

    def shelf(self, folder: str = "", tag: str = "") -> core.garden.viewer.Shelf:
        return core.garden.viewer.shelf(self._workspace, folder, tag)

    def tags(self) -> list[tuple[str, int]]:
        return core.garden.viewer.tags(self._workspace)

    def recent(self, limit: int) -> list[tuple[core.index.catalog.NoteInfo, datetime]]:
        return core.garden.viewer.recent(self._workspace, limit)

    def version(self) -> str:
        return core.garden.viewer.version(self._workspace)

    def as_shown(self, links: list[core.garden.backlinks.Citation]) -> list[core.garden.backlinks.Citation]:
        return core.garden.viewer.backlinks_shown(self._workspace, links)

    def is_listed(self, path: str) -> bool:
        return core.garden.viewer.is_listed(self._workspace, path)

    def is_editable(self, note: core.vault.note.Note) -> bool:
        return core.garden.editing.is_editable(self._workspace, note)

    def save(self, path: str, base: str, text: str) -> core.garden.editing.Saved:
        """`base` is the text that the edit began from."""
        return core.garden.editing.save(self._workspace, path, base, text)
