from __future__ import annotations

from contextlib import AbstractContextManager
from dataclasses import replace
from typing import TYPE_CHECKING

from secondbrain.brain.area import Area
from secondbrain.index.index import Indexed
from secondbrain.index.query import Condition, parse
from secondbrain.index.search import Results
from secondbrain.language.periods import read_period

if TYPE_CHECKING:
    from secondbrain.index.similarity import Related


class Notes(Area):
    def index(self, rebuild: bool = False) -> Indexed:
        index = self._workspace.index
        indexed = index.rebuild() if rebuild else index.refresh()
        index.embed()
        return indexed

    def watching(self) -> AbstractContextManager[None]:
        """For a process that runs for long: keeps the index fresh meanwhile."""
        return self._workspace.index.watching()

    def search(
        self,
        query: str,
        limit: int = 10,
        kind: str | None = None,
        since: str | None = None,
        until: str | None = None,
        as_of: str | None = None,
    ) -> Results:
        """`since`, `until` and `as_of` are dates or plain words."""
        parsed, today = parse(query), self._workspace.now().date()
        parsed.conditions += [Condition("kind", kind)] if kind else []
        parsed.since = read_period(since, today).first if since else None
        parsed.until = read_period(until, today).last if until else None
        parsed.as_of = read_period(as_of, today).last if as_of else None
        return replace(self._workspace.index.search(parsed, limit), query=query)

    def text(self, note: str) -> tuple[str, str]:
        """The path and the text of a note, which is given by its path or name."""
        path = self._workspace.find_note(note)
        return path, self._workspace.vault.read(path)

    def related(self, note: str, limit: int = 10) -> list[Related]:
        with self._workspace.index.steady():
            return self._workspace.index.related(self._workspace.find_note(note), limit)
