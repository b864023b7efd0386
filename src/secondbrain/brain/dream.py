from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from secondbrain.brain.area import Area
from secondbrain.memory.dream import scanner

if TYPE_CHECKING:
    from secondbrain.memory.dream.pipeline import Dreamt


class Dream(Area):
    """`day` is a date or plain words. `command` is a distiller to use in place of the configured model."""

    def scan(self, add: Sequence[Path] = (), drop: Sequence[Path] = ()) -> scanner.Status:
        scanner.choose_folders(self._workspace, add, drop)
        return self.status()

    def status(self) -> scanner.Status:
        return scanner.scan(self._workspace)

    def due(self, day: str | None = None, limit: int | None = None) -> scanner.Due:
        return scanner.due_on(self._workspace, day, limit)

    def run(self, day: str | None = None, command: str | None = None) -> Dreamt:
        """What was said on `day`, or else since yesterday began."""
        due = scanner.due_since_yesterday(self._workspace) if day is None else self.due(day)
        return self._distil(due, command)

    def catchup(self, command: str | None = None, limit: int | None = None) -> Dreamt:
        return self._distil(self.due(limit=limit), command)

    def _distil(self, due: scanner.Due, command: str | None) -> Dreamt:
        from secondbrain.memory.dream.pipeline import distil

        return distil(self._workspace, due, command)
