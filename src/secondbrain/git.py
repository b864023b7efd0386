"""Running git, with nobody there to answer a prompt."""

import os
import re
import subprocess
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from secondbrain.errors import ServiceError

TIMEOUT_SECONDS = 600  # a first push may be large; a connection that has stalled is given up much sooner
_ELSEWHERE = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR")
_QUIET = {"GIT_TERMINAL_PROMPT": "0", "GCM_INTERACTIVE": "never", "GIT_LITERAL_PATHSPECS": "1", "LC_ALL": "C"}
_OPTIONS = ("-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=30", "-c", "core.quotePath=false")
LOCKED = re.compile(r"(?:Unable to create '|could not lock config file )(.+?)(?:\.lock')?: File exists")
_BUSY_SECONDS = 2  # an editor's git takes a lock for a moment
STALE_LOCK_SECONDS = 6 * 3600  # `git commit -a` holds one for as long as its editor is open
_PASSWORD = re.compile(r"(?<=://)[^/@\s]+@")


class GitError(ServiceError):
    """git ran, and refused."""

    def __init__(self, verb: str, said: str) -> None:
        self.said = without_password(said)
        lines = (line.strip() for line in self.said.splitlines())
        gist = " ".join(re.sub("^(fatal|error): ", "", line) for line in lines if line and line[:5] != "hint:")
        super().__init__(f"git {verb}: {gist[:400].rstrip('.')}")


class Git:
    def __init__(self, folder: Path, env: dict[str, str] | None = None, config: dict[str, str] | None = None) -> None:
        self.folder = folder
        self._env = env or {}
        self._config = config or {}

    def with_env(self, **more: str) -> "Git":
        return Git(self.folder, self._env | more, self._config)

    def with_config(self, more: Mapping[str, str]) -> "Git":
        """These win over every settings file of git's."""
        return Git(self.folder, self._env, {**self._config, **more})

    def __call__(self, *arguments: str, stdin: bytes = b"") -> str:
        return os.fsdecode(self.raw(*arguments, stdin=stdin)).removesuffix("\n")

    def maybe(self, *arguments: str) -> str | None:
        """None when git says no."""
        try:
            return self(*arguments)
        except GitError:
            return None

    def read(self, *arguments: str) -> str | None:
        """For what we can do without: None also when there is no git. Names that are not UTF-8 come out marred."""
        try:
            return self.raw(*arguments).decode(errors="replace")
        except ServiceError:
            return None

    def fields(self, *arguments: str) -> list[str]:
        """The output of a command that was given `-z`."""
        return os.fsdecode(self.raw(*arguments)).split("\0")[:-1]

    def raw(self, *arguments: str, stdin: bytes = b"") -> bytes:
        config = (word for key, value in self._config.items() for word in ("-c", f"{key}={value}"))
        try:
            done = subprocess.run(
                ["git", *_OPTIONS, *config, *arguments],
                cwd=self.folder,
                env=environment() | self._env,
                input=stdin,
                capture_output=True,
                timeout=TIMEOUT_SECONDS,
                start_new_session=True,  # no terminal for ssh to ask at, and Ctrl-C leaves no lock file behind
            )
        except subprocess.TimeoutExpired:
            raise ServiceError(f"git {arguments[0]} took more than {TIMEOUT_SECONDS} seconds") from None
        except OSError as error:
            raise ServiceError(f"Cannot run git ({error.strerror}). Is it installed?") from error
        if done.returncode and _is_worth_retrying(self.folder, os.fsdecode(done.stderr)):
            return self.raw(*arguments, stdin=stdin)
        if done.returncode:
            raise GitError(arguments[0], done.stderr.decode(errors="replace"))
        return done.stdout


def _is_worth_retrying(repository: Path, said: str) -> bool:
    """A fresh lock is waited for. A stale one, of a git that was killed, would stop every later backup."""
    if locked := LOCKED.search(said):
        lock = (repository / f"{locked[1]}.lock").resolve()
        with suppress(OSError):
            age = time.time() - lock.stat().st_mtime
            if lock.is_relative_to(repository / ".git") and age > STALE_LOCK_SECONDS:
                lock.unlink()
                return True
            if 0 <= age < _BUSY_SECONDS:
                time.sleep(_BUSY_SECONDS / 10)
                return True
    return False


def environment() -> dict[str, str]:
    """Ours, without what would point git at another repository, as it does within a hook."""
    return {name: value for name, value in os.environ.items() if name not in _ELSEWHERE} | _QUIET


def without_password(text: str) -> str:
    return _PASSWORD.sub("", text)
