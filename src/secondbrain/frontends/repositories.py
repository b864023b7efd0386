"""The git repository that a question about commits means, at a door that is opened from a folder."""

from contextlib import suppress
from pathlib import Path

from secondbrain.config.sources import GIT_REPOSITORY
from secondbrain.paths import repository


def own_repository() -> dict[str, object]:
    """As a setting to override. The bot and the page go without, since where a server was started means nothing."""
    with suppress(OSError):  # the folder has been deleted
        here = Path.cwd()
        root = repository(here)
        # A repository of dotfiles lies around every folder of the user's.
        if root and (root == here or root != Path.home().resolve()):
            return {GIT_REPOSITORY.key: str(here)}
    return {}
