"""Paths as people type them, and as sync services change them."""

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
