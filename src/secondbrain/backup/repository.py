"""The repository that holds the vault: at its root, or in a folder above it."""

import os
import re
import secrets
import socket
from functools import cached_property
from pathlib import Path

from secondbrain.backup.filer import MACHINE_KEY
from secondbrain.backup.trouble import BlockedError, in_plain_words
from secondbrain.git import Git

_SSH = "ssh -o BatchMode=yes -o ConnectTimeout=10 -o ServerAliveInterval=15"
SPARE = "brain-spare/"  # and the machine's name: the branch that takes the vault while the user's own cannot
_UNFINISHED = {
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}
# Settings made for code must not hide a note, change its bytes, or wait for somebody to answer.
_OUR_WAY = {
    "core.attributesFile": "",
    "core.autocrlf": "false",
    "core.safecrlf": "false",
    "core.ignoreStat": "false",
    "core.fsmonitor": "",
    "core.untrackedCache": "false",
    "core.longpaths": "true",
    "core.hooksPath": ".git/no-hooks",  # not the null device, since Git LFS makes the folder
    "core.askPass": "",
    "i18n.commitEncoding": "UTF-8",
    "push.pushOption": "",
}


class Repository:
    """Paths are relative to the repository's top, where `prefix` leads to the vault."""

    def __init__(self, top: Path, prefix: str) -> None:
        self._as_set = Git(top)  # with the user's settings as they are
        self.prefix = prefix

    @cached_property
    def git(self) -> Git:
        config = _OUR_WAY | dict.fromkeys(self._filters("clean"), "false")  # a failure must not stop a mere look
        config["core.excludesFile"] = self._own_setting("core.excludesfile") or ""
        config["core.ignoreCase"] = str(self.ignores_case)  # a vault that was copied brings the other disk's answer
        return self._as_set.with_env(GIT_ATTR_NOSYSTEM="1").with_config(config)

    def with_global_ignore(self, git: Git) -> Git:
        usual = Path(os.environ.get("XDG_CONFIG_HOME") or "~/.config", "git", "ignore").as_posix()
        return git.with_config({"core.excludesFile": self.setting("core.excludesfile") or usual})

    def filtering(self, git: Git, way: str) -> Git:
        """A filter may encrypt, so where it fails no file is saved ("clean") or written ("smudge") without it."""
        return git.with_config(dict.fromkeys(self._filters(way), "true"))

    def _filters(self, way: str) -> list[str]:
        names = (re.fullmatch(rf"(filter\.[^=]+)\.(?:{way}|process)", key) for key in self._config)
        return [f"{name[1]}.required" for name in names if name]

    @cached_property
    def ignores_case(self) -> bool:
        return (self._as_set.folder / ".GIT").exists()

    @cached_property
    def folder(self) -> Path:
        """That of git's own files."""
        return Path(self.git("rev-parse", "--absolute-git-dir"))

    @classmethod
    def find(cls, root: Path) -> "Repository | None":
        """A repository above the vault that tracks nothing in it, such as one of dotfiles, is not the vault's."""
        git = Git(root)
        if not any((folder / ".git").exists() for folder in (root, *root.parents)):
            return None
        with in_plain_words():
            top, _, prefix = git("rev-parse", "--show-toplevel", "--show-prefix").partition("\n")
            return cls(Path(top), prefix) if not prefix or git("ls-files", "--", ".") else None

    @classmethod
    def create(cls, root: Path) -> "Repository":
        git = Git(root)
        git("init", "-q", "--template=")  # the user's template may bring ignore rules and hooks
        for name in ("hooks", "info"):
            (root / ".git" / name).mkdir(exist_ok=True)
        git("symbolic-ref", "HEAD", "refs/heads/main")
        return cls(root, "")

    def setting(self, key: str) -> str | None:
        return self._config.get(key)

    def _own_setting(self, key: str) -> str | None:
        """One that was made for this repository, and not for all of the user's."""
        return self.setting(key) and self._as_set.maybe("config", "--local", "--includes", key)

    def set(self, key: str, value: str) -> None:
        self.git("config", "--local", "--", key, value)
        self._config[key] = value

    @cached_property
    def _config(self) -> dict[str, str]:
        return dict(entry.partition("\n")[::2] for entry in self._as_set.fields("config", "-z", "--list"))

    @property
    def machine(self) -> str:
        """Kept once it is made: a container's host name changes, and two machines may share one."""
        if not self.setting(MACHINE_KEY):
            host = re.sub(r"[^\w-]", "", socket.gethostname().partition(".")[0])[:30]
            self.set(MACHINE_KEY, f"{host or 'machine'}-{secrets.token_hex(2)}")
        return self._config[MACHINE_KEY]

    @cached_property
    def branch(self) -> str:
        """Empty on a detached HEAD."""
        return (self.git.maybe("symbolic-ref", "-q", "HEAD") or "").removeprefix("refs/heads/")

    @property
    def spare_branch(self) -> str:
        return SPARE + self.machine

    def check_ready(self) -> None:
        """Whether the branch can take a commit of ours."""
        for name, work in _UNFINISHED.items():
            if (self.folder / name).exists():
                advice = f"Finish it, or run `git {work} --abort`"
                raise BlockedError(f"the repository is in the middle of a {work} of your own. {advice}")
        if not self.branch:
            raise BlockedError("the repository is on no branch. Run `git switch` with your branch's name")
        if unsettled := self.git.fields("ls-files", "-uz"):
            path = unsettled[0].partition("\t")[2]
            raise BlockedError(f"git has left a conflict in {path}. Put it right, then `git add` it")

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
        git = self.git.with_env(SSH_ASKPASS_REQUIRE="never")
        return git if has_own else git.with_env(GIT_SSH_COMMAND=_SSH)

    def push(self, commit: str, branch: str) -> None:
        """Only the repository's own pre-push hook runs. Git LFS, which counts on a hook, is called by name."""
        shared = self.git.folder / self.git("rev-parse", "--git-common-dir")
        if any(shared.glob("lfs/objects/*/*/*")):
            self.online("lfs", "push", str(self.remote), commit)
        hooks = self._own_setting("core.hookspath") or str(shared / "hooks")
        git = self.online.with_config({"core.hooksPath": hooks, f"remote.{self.remote}.mirror": "false"})
        options = ("-q", "--no-follow-tags", "--no-signed", "--recurse-submodules=no")
        git("push", *options, "--", str(self.remote), f"{commit}:refs/heads/{branch}")
        self.git("update-ref", f"refs/remotes/{self.remote}/{branch}", commit)

    def resolve(self, ref: str) -> str | None:
        return self.git.maybe("rev-parse", "-q", "--verify", f"{ref}^{{commit}}")

    def count(self, ref: str, without: str | None) -> int:
        return int(self.git("rev-list", "--count", ref, *([f"^{without}"] if without else []), "--"))

    def commit(self, tree: str, parents: list[str], message: str) -> str:
        git = self.git
        if not (self.setting("user.name") and self.setting("user.email")):  # as on a fresh server
            identity = {"NAME": "secondbrain", "EMAIL": f"secondbrain@{self.machine}"}
            names = {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in identity.items()}
            git = git.with_env(**{name: os.environ.get(name, value) for name, value in names.items()})
        after = (f"-p{parent}" for parent in dict.fromkeys(parents))
        return git("commit-tree", "--no-gpg-sign", tree, *after, stdin=os.fsencode(message + "\n"))
