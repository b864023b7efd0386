from contextlib import AbstractContextManager
from pathlib import Path

from secondbrain.brain.area import Area
from secondbrain.garden import viewer
from secondbrain.vault import display
from secondbrain.vault.links import Resolver
from secondbrain.vault.note import Note

__all__ = ["Note", "Reading", "Resolver"]


class Reading(Area):
    """Safe for a remote caller: a `name` is a path in the vault or a name as in a link, never a file on disk."""

    def note(self, name: str) -> Note:
        return viewer.find(self._workspace, name)

    def text(self, name: str) -> viewer.NoteText:
        return viewer.text_of(self.note(name))

    def visible_lines(self, note: Note) -> list[str]:
        return display.visible_lines(note)

    def lines_at(self, note: Note, anchor: str) -> tuple[int, int] | None:
        return display.lines_at(note, anchor)

    def plain(self, text: str) -> str:
        return display.one_line(text)

    def attachment(self, path: str) -> Path:
        return viewer.attachment(self._workspace, path)

    def resolver(self) -> Resolver:
        return self._workspace.index.resolver()

    def steady(self) -> AbstractContextManager[None]:
        """Compare with the disk once for all that this thread asks meanwhile."""
        return self._workspace.index.steady()

    def root(self) -> Path:
        return self._workspace.vault.root

    def count(self) -> int:
        return self._workspace.index.refresh().notes

    def kinds(self) -> list[str]:
        """The commonest first."""
        return viewer.kinds(self._workspace)

    def completed(self, typed: str) -> str:
        """A search that is still being typed, with its last word finished."""
        return viewer.completed(self._workspace, typed)

    def document_text(self, name: str, data: bytes) -> str:
        return viewer.document_text(self._workspace, name, data)
