"""The links in captures, and the pages behind them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from secondbrain.brain.area import Area, Late

if TYPE_CHECKING:
    import secondbrain as core
    import secondbrain.inbox.links
    import secondbrain.inbox.pages  # noqa: F401  (reached through `core`)
else:
    core = Late("secondbrain")


class Links(Area):
    def recent(self) -> list[core.inbox.links.Link]:
        """The latest first."""
        core.inbox.links.take_in(self._workspace)
        return core.inbox.links.listed(self._workspace)

    def fetch(self, retry: bool = False) -> list[core.inbox.links.Link]:
        """Gives those that were tried. With `retry`, those that failed are among them."""
        return core.inbox.pages.fetch_all(self._workspace, retry)
