"""Paths as people type them, as sync services change them, and the project that one lies in."""

import os
import re
from pathlib import Path

# As Syncthing, Dropbox, Nextcloud, ownCloud, Obsidian Sync, Seafile, Synology Drive and Google Drive name a conflict.
_CONFLICT = (
    r"\.sync-conflict-\d{8}-\d{6}(?:-\w+)?| ?\([^()]*[Cc]onflicted copy[^()]*\)|_conflict-\d{8}-\d{6}"
    r"| \(SFConflict [^()]*\)|_[^_/]+_\w{3}-\d+-\d{6}-\d{4}_\w*Conflict| ?\[Conflict(?: \d+)?\]"
)
# As iCloud, OneDrive, file managers and our own backup name a second copy. A note of the user's may be called so too.
_COPY = r" \d{1,2}| ?\((?:\d+|conflict [^()/]*)\)|(?: -)? [Cc]opy|-[A-Z][\w’'-]*+"


def without_conflict(path: str) -> str:
    """The note that this one is, by its name, surely a copy of. Otherwise `path` itself."""
    return re.sub(rf"(?:{_CONFLICT})+(?=\.md$)", "", path)


def without_copy_marks(path: str) -> str:
    """What the note and its folders were called, if they are copies."""
    return re.sub(rf"(?<=[^/])(?:{_CONFLICT}|{_COPY}){{1,4}}(?=\.md$|/|$)", "", path)


def expanded(typed: str | Path) -> Path:
    """With `~` as the home folder. `~Inbox`, where no user is called so, is a name: `Path.expanduser` would raise."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def is_file(path: Path) -> bool:
    """False also where `Path.is_file` raises: for too long a name, or in a folder that cannot be entered."""
    return os.path.isfile(path)  # noqa: PTH113


def repository(folder: Path) -> Path | None:
    """The working tree around `folder`. For a linked worktree, the main one."""
    for place in (folder, *folder.parents):
        try:
            if (place / ".git").is_dir():
                return place
            link = (place / ".git").read_bytes().removeprefix(b"gitdir:").strip()
        except (OSError, ValueError):
            continue
        linked = (place / os.fsdecode(link)).resolve()
        return linked.parents[2] if linked.match(".git/worktrees/*") else place
    return None


def project_at(folder: Path, vault: Path) -> str:
    """The name of the repository around `folder`. The vault's own, and one of dotfiles, are no project."""
    root = repository(folder)
    return "" if root is None or root.resolve() in (vault, Path.home().resolve()) else root.name
