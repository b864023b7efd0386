"""Machines that share a vault through a real Git remote on disk."""

import subprocess
from contextlib import contextmanager

from tests.support import Home

KEY = "ghp_" + "a1B2" * 9


def git(folder, *arguments):
    command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", *arguments]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def pushed(remote, branch="main"):
    """The files there, besides those that the `server` fixture starts with."""
    return set(git(remote, "ls-tree", "-rz", "--name-only", branch).split("\0")) - {"", ".secondbrain-filer", "plan.md"}


def script(file, body):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"#!/bin/sh\n{body}\n")
    file.chmod(0o755)


class Machine(Home):
    def sync(self):
        return self.brain().backup.sync()

    def edit(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new, 1))

    def files(self):
        return {path: data for path, data in self.snapshot().items() if data is not None and path[:5] != ".git/"}

    def open_titles(self):
        return sorted(task.title for task in self.brain().tasks.list())


def meet(first, second):
    """`second` makes the merge. Returns its problems."""
    first.sync()
    problems = second.sync().problems
    first.sync()
    assert first.files() == second.files()
    return problems


@contextmanager
def unreachable(remote):
    away = remote.rename(remote.with_suffix(".away"))
    try:
        yield
    finally:
        away.rename(remote)
