"""Which machine files. The vault names it, so that all clones agree; each clone's own name is in its git config."""

from pathlib import Path

from secondbrain.encoding import NotTextError, decode
from secondbrain.errors import ServiceError

FILER_FILE = ".secondbrain-filer"
MACHINE_KEY = "secondbrain.machine"


def filer(root: Path) -> str | None:
    try:
        return next(iter(decode((root / FILER_FILE).read_bytes()).text.split()), None)
    except (OSError, NotTextError):
        return None


def filed_elsewhere(root: Path) -> str | None:
    """The machine that files this vault, unless it is this one. A copy that is in no repository files for itself."""
    if (named := filer(root)) is None:
        return None
    from secondbrain.git import Git

    git = Git(root)
    try:
        is_ours = git.maybe("config", "--local", MACHINE_KEY) == named or not git.maybe("rev-parse", "--git-dir")
    except ServiceError:
        return None
    return None if is_ours else named
