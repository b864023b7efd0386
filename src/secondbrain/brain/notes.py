"""The vault's notes: searching them and tending their links."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from secondbrain.brain.area import Area, Late
from secondbrain.workspace import Workspace

if TYPE_CHECKING:
    import secondbrain as core
    import secondbrain.garden.backlinks
    import secondbrain.garden.brief
    import secondbrain.garden.descriptions
    import secondbrain.garden.graph
    import secondbrain.garden.health
    import secondbrain.garden.link_suggestions
    import secondbrain.garden.maps
    import secondbrain.garden.mover
    import secondbrain.garden.proposals
    import secondbrain.garden.repair
    import secondbrain.garden.viewer
    import secondbrain.index.index
    import secondbrain.index.query
    import secondbrain.index.search
    import secondbrain.index.similarity
    import secondbrain.language.periods
    import secondbrain.local_models.worker  # noqa: F401  (reached through `core`)
else:
    core = Late("secondbrain")


class Notes(Area):
    def index(self, rebuild: bool = False, documents_only: bool = False) -> core.index.indexed.Indexed:
        """`documents_only` makes no vectors and fetches no model."""
        index = self._workspace.index
        if rebuild:
            index.rebuild()
        indexed = index.read_documents()
        index.post()
        if documents_only:
            return indexed
        index.embed()
        for job in ("answering", "prose"):
            self._workspace.local_model(job, may_wait=True)
        return indexed

    def private_patterns_unused(self) -> list[str]:
        return self._workspace.private_patterns_unused()

    @contextmanager
    def looking_ahead(self) -> Iterator[None]:
        """For a new process that searches at once: the disk is looked at while the search's modules are imported."""
        with self._workspace.vault.scanning_ahead():
            _ = self._workspace.index, core.index.search
            yield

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
    ) -> core.index.search.Results:
        """`since`, `until` and `as_of` are dates or plain words."""
        parsed, today = core.index.query.parse(query), self._workspace.today()
        parsed.conditions += core.garden.viewer.of_kind(self._workspace, kind) if kind else []
        parsed.since = core.language.periods.read_period(since, today).first if since else None
        parsed.until = core.language.periods.read_period(until, today).last if until else None
        parsed.as_of = core.language.periods.read_period(as_of, today).last if as_of else None
        index = self._workspace.index
        parsed.project, parsed.by_meaning = self._workspace.project, index.is_watching
        found = index.search(parsed, limit, self._relevance)
        # Loading a model takes several times as long as a search, so a single command does so only if words fail.
        if index.has_vectors and not (parsed.by_meaning or found.by_meaning or all(term.count for term in found.terms)):
            found = index.search(replace(parsed, by_meaning=True), limit, self._relevance)
        return replace(found, query=query)

    def _relevance(self, question: str, passages: list[str]) -> list[float]:
        try:
            ranker = self._workspace.local_model("answering")
            return ranker.relevance(question, passages) if ranker else []
        except core.local_models.worker.WorkerError as error:
            self._workspace.notify_once(f"The local model stopped, so the hits are not reranked. {error}")
            return []

    def text(self, note: str) -> tuple[str, str]:
        """The path and the text of a note or a document, which is given by its path or name."""
        path = self._workspace.find_note(note, or_document=True)
        return path, self._workspace.note(path).readable.text

    def related(self, note: str, limit: int = 10) -> list[core.index.similarity.Related]:
        with self._workspace.index.steady():
            return self._workspace.index.related(self._workspace.find_note(note), limit)


class Garden(Area):
    """A `note` is a path, or a name as in a link. Nothing is written without `apply`.

    `ids` choose among the proposals; without any, the sure ones are chosen. `within` is a folder or a note.
    """

    def health(self) -> core.garden.health.Health:
        return core.garden.health.health(self._workspace)

    def repair(self, ids: Collection[str] = (), apply: bool = False) -> core.garden.proposals.Proposed:
        return core.garden.repair.repair(self._before_change(apply), ids, apply)

    def suggest_links(
        self, within: str = "", ids: Collection[str] = (), apply: bool = False
    ) -> core.garden.proposals.Proposed:
        return core.garden.link_suggestions.suggest_links(self._before_change(apply), within, ids, apply)

    def suggest_descriptions(
        self, within: str = "", ids: Collection[str] = (), apply: bool = False
    ) -> core.garden.proposals.Proposed:
        return core.garden.descriptions.suggest_descriptions(self._before_change(apply), within, ids, apply)

    def move(self, note: str, destination: str, apply: bool = False) -> core.garden.mover.Moved:
        return core.garden.mover.move(self._before_change(apply), note, destination, apply)

    def maps(
        self, folders: Collection[str] = (), tags: Collection[str] = (), hubs: Collection[str] = (), apply: bool = False
    ) -> core.garden.maps.Mapped:
        return core.garden.maps.make_maps(self._before_change(apply), folders, tags, hubs, apply)

    def backlinks(self, note: str) -> list[core.garden.backlinks.Citation]:
        return core.garden.backlinks.backlinks(self._workspace, note)

    def neighbourhood(self, note: str, depth: int = 1, limit: int = 50) -> core.garden.graph.Neighbourhood:
        return core.garden.graph.neighbourhood(self._workspace, note, depth, limit)

    def path(self, first: str, second: str) -> list[core.garden.graph.Step] | None:
        return core.garden.graph.path_between(self._workspace, first, second)

    def overview(self, limit: int = 10) -> core.garden.graph.Overview:
        return core.garden.graph.overview(self._workspace, limit)

    def export_json(self) -> dict[str, Any]:
        return core.garden.graph.as_json(self._workspace)

    def export_graphml(self) -> str:
        return core.garden.graph.as_graphml(self._workspace)

    def brief(self, name: str, limit: int = 20) -> core.garden.brief.Brief:
        return core.garden.brief.brief(self._workspace, name, limit)

    def _before_change(self, apply: bool) -> Workspace:
        """These plan without the lock, and must not plan on half a run."""
        if apply and self._workspace.root.exists():
            self._workspace.writer.recover()
        return self._workspace
