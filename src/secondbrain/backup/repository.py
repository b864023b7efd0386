"""The repository that holds the vault: at its root, or in a folder above it."""

import os
import re
import secrets
import shutil
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from secondbrain.backup.filer import MACHINE_KEY
from secondbrain.errors import ServiceError
from secondbrain.git import Git

_SSH = "ssh -o BatchMode=yes -o ConnectTimeout=10 -o ServerAliveInterval=15"
_UNFINISHED = ("MERGE_HEAD", "rebase-merge", "rebase-apply", "CHERRY_PICK_HEAD", "REVERT_HEAD")


class Repository:
    """Paths are relative to the repository's top, where `prefix` leads to the vault."""

    def __init__(self, top: Path, prefix: str) -> None:
        self.git = Git(top)
        self.prefix = prefix

    @classmethod
    def find(cls, root: Path) -> "Repository | None":
        """A repository above the vault that tracks nothing in it, such as one of dotfiles, is not the vault's."""
        git = Git(root)
        if not any((folder / ".git").exists() for folder in (root, *root.parents)):
            return None
        top, _, prefix = git("rev-parse", "--show-toplevel", "--show-prefix").partition("\n")
        return cls(Path(top), prefix) if not prefix or git("ls-files", "--", ".") else None

    @classmethod
    def create(cls, root: Path) -> "Repository":
        git = Git(root)
        git("init", "-q")
        git("symbolic-ref", "HEAD", "refs/heads/main")
        return cls(root, "")

    def setting(self, key: str) -> str | None:
        return self._config.get(key)

    def set(self, key: str, value: str) -> None:
        self.git("config", "--local", "--", key, value)
        self._config[key] = value

    @cached_property
    def _config(self) -> dict[str, str]:
        return dict(entry.partition("\n")[::2] for entry in self.git.fields("config", "-z", "--list"))

    @property
    def machine(self) -> str:
        """Kept once it is made: a container's host name changes, and two machines may share one."""
        if not self.setting(MACHINE_KEY):
            host = re.sub(r"[^\w-]", "", socket.gethostname().partition(".")[0])[:30]
            self.set(MACHINE_KEY, f"{host or 'machine'}-{secrets.token_hex(2)}")
        return self._config[MACHINE_KEY]

    @cached_property
    def branch(self) -> str:
        folder = Path(self.git("rev-parse", "--absolute-git-dir"))
        ref = self.git.maybe("symbolic-ref", "-q", "HEAD")
        if ref is None or any((folder / name).exists() for name in _UNFINISHED):
            raise ServiceError("the repository is on no branch, or in the middle of a merge or rebase of your own")
        return ref.removeprefix("refs/heads/")

    @property
    def remote(self) -> str | None:
        names = [match[1] for key in self._config if (match := re.fullmatch(r"remote\.(.+)\.url", key))]
        wanted = (self.setting(f"branch.{self.branch}.remote"), "origin", *names)
        return next((name for name in wanted if name in names), None)

    @property
    def remote_branch(self) -> str:
        return (self.setting(f"branch.{self.branch}.merge") or self.branch).removeprefix("refs/heads/")

    @property
    def tracking_ref(self) -> str:
        return f"refs/remotes/{self.remote}/{self.remote_branch}"

    @property
    def online(self) -> Git:
        """For commands that reach the remote. The user's own way to run ssh wins."""
        has_own = self.setting("core.sshcommand") or {"GIT_SSH", "GIT_SSH_COMMAND"} & os.environ.keys()
        return self.git if has_own else self.git.with_env(GIT_SSH_COMMAND=_SSH)

    def resolve(self, ref: str) -> str | None:
        return self.git.maybe("rev-parse", "-q", "--verify", f"{ref}^{{commit}}")

    def count(self, ref: str, without: str | None) -> int:
        return int(self.git("rev-list", "--count", ref, *([f"^{without}"] if without else []), "--"))

    @contextmanager
    def index_of(self, commit: str | None) -> Iterator[Git]:
        """An index of our own, so that what the user has staged stays out of our commits."""
        folder = tempfile.mkdtemp()
        try:
            git = self.git.with_env(GIT_INDEX_FILE=str(Path(folder) / "index"))
            git("read-tree", commit or "--empty")
            yield git
        finally:
            shutil.rmtree(folder, ignore_errors=True)  # `TemporaryDirectory` may recurse for ever when it is refused

    def commit(self, tree: str, parents: list[str], message: str) -> str:
        git = self.git
        if not (self.setting("user.name") and self.setting("user.email")):  # as on a fresh server
            identity = {"NAME": "secondbrain", "EMAIL": f"secondbrain@{self.machine}"}
            names = {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in identity.items()}
            git = git.with_env(**{name: os.environ.get(name, value) for name, value in names.items()})
        return git("commit-tree", tree, *(f"-p{parent}" for parent in parents), stdin=os.fsencode(message + "\n"))
