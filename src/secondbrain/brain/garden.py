from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from secondbrain.brain.area import Area
from secondbrain.workspace import Workspace

if TYPE_CHECKING:
    from secondbrain.garden.backlinks import Citation
    from secondbrain.garden.brief import Brief
    from secondbrain.garden.graph import Neighbourhood, Overview, Step
    from secondbrain.garden.health import Health
    from secondbrain.garden.maps import Mapped
    from secondbrain.garden.mover import Moved
    from secondbrain.garden.proposals import Proposed


class Garden(Area):
    """A `note` is a path, or a name as in a link. Nothing is written without `apply`.

    `ids` choose among the proposals; without any, the sure ones are chosen. `within` is a folder or a note.
    """

    def health(self) -> Health:
        from secondbrain.garden.health import health

        return health(self._workspace)

    def repair(self, ids: Collection[str] = (), apply: bool = False) -> Proposed:
        from secondbrain.garden.repair import repair

        return repair(self._before_change(apply), ids, apply)

    def suggest_links(self, within: str = "", ids: Collection[str] = (), apply: bool = False) -> Proposed:
        from secondbrain.garden.link_suggestions import suggest_links

        return suggest_links(self._before_change(apply), within, ids, apply)

    def suggest_descriptions(self, within: str = "", ids: Collection[str] = (), apply: bool = False) -> Proposed:
        from secondbrain.garden.descriptions import suggest_descriptions

        return suggest_descriptions(self._before_change(apply), within, ids, apply)

    def move(self, note: str, destination: str, apply: bool = False) -> Moved:
        from secondbrain.workflows.moving import move

        return move(self._before_change(apply), note, destination, apply)

    def maps(
        self, folders: Collection[str] = (), tags: Collection[str] = (), hubs: Collection[str] = (), apply: bool = False
    ) -> Mapped:
        from secondbrain.garden.maps import make_maps

        return make_maps(self._before_change(apply), folders, tags, hubs, apply)

    def backlinks(self, note: str) -> list[Citation]:
        from secondbrain.garden.backlinks import backlinks

        return backlinks(self._workspace, note)

    def neighbourhood(self, note: str, depth: int = 1, limit: int = 50) -> Neighbourhood:
        from secondbrain.garden.graph import neighbourhood

        return neighbourhood(self._workspace, note, depth, limit)

    def path(self, first: str, second: str) -> list[Step] | None:
        from secondbrain.garden.graph import path_between

        return path_between(self._workspace, first, second)

    def overview(self, limit: int = 10) -> Overview:
        from secondbrain.garden.graph import overview

        return overview(self._workspace, limit)

    def export_json(self) -> dict[str, Any]:
        from secondbrain.garden.graph import as_json

        return as_json(self._workspace)

    def export_graphml(self) -> str:
        from secondbrain.garden.graph import as_graphml

        return as_graphml(self._workspace)

    def brief(self, name: str, limit: int = 20) -> Brief:
        from secondbrain.garden.brief import brief

        return brief(self._workspace, name, limit)

    def _before_change(self, apply: bool) -> Workspace:
        """These plan without the lock, and must not plan on half a run."""
        if apply and self._workspace.root.exists():
            self._workspace.writer.recover()
        return self._workspace
