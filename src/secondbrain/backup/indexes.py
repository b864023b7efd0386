"""Git's index: the user's, which we keep in step, and throwaway ones, in which we work."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from secondbrain.backup.repository import Repository
from secondbrain.git import Git

FILE_MODES = ("100644", "100755")
LINK, SUBMODULE = "120000", "160000"
_WHOLE = {"core.sparseCheckout": "false", "index.sparse": "false", "core.splitIndex": "false"}


class Blob(NamedTuple):
    mode: str
    id: str


class Listed(NamedTuple):
    blobs: dict[str, Blob]
    marks: dict[str, list[str]]  # the files that git was told not to look at, by the mark that says so


def listed(index: Git, folder: str = "") -> Listed:
    found = Listed({}, {"assume-unchanged": [], "skip-worktree": []})
    for facts, _, path in (row.partition("\t") for row in index.fields("ls-files", "-svz", "--", folder or ".")):
        tag, mode, name, _ = facts.split()
        found.blobs[path] = Blob(mode, name)
        if tag.islower():
            found.marks["assume-unchanged"].append(path)
        if tag in "Ss":
            found.marks["skip-worktree"].append(path)
    return found


@contextmanager
def index_of(repository: Repository, commit: str | None) -> Iterator[Git]:
    """So that what the user has staged stays out of our commits."""
    with _throwaway(repository) as (index, _):
        index("read-tree", commit or "--empty")
        yield index


@contextmanager
def watching_index(repository: Repository, commit: str | None) -> Iterator[Git]:
    """One that sees every change on the disk. It starts from the user's, whose times spare reading each file."""
    with _throwaway(repository) as (index, file):
        with suppress(FileNotFoundError):
            shutil.copy2(repository.folder / "index", file)
        index("read-tree", *(("--reset", commit) if commit else ("--empty",)))
        for mark, paths in listed(index, repository.prefix).marks.items():
            update(index, f"--no-{mark}", paths=paths)
        yield index


@contextmanager
def _throwaway(repository: Repository) -> Iterator[tuple[Git, Path]]:
    file = Path(tempfile.mkdtemp()) / "index"
    try:
        yield repository.git.with_env(GIT_INDEX_FILE=str(file)).with_config(_WHOLE), file
    finally:
        shutil.rmtree(file.parent, ignore_errors=True)  # `TemporaryDirectory` may recurse for ever when it is refused


def update(index: Git, *options: str, paths: Iterable[str]) -> None:
    if names := as_input(paths):
        index("update-index", *options, "-z", "--stdin", stdin=names)


def put(index: Git, blobs: Mapping[str, Blob | None]) -> None:
    """None removes a file. Removals go first, since a folder may take a file's place."""
    rows = [f"{blob.mode} {blob.id}\t{path}" for path, blob in blobs.items() if blob]
    update(index, "--force-remove", paths=[path for path, blob in blobs.items() if blob is None])
    if rows:
        index("update-index", "-z", "--index-info", stdin=as_input(rows))


def record(repository: Repository, blobs: Mapping[str, Blob | None]) -> None:
    """In the user's index, where their marks stay."""
    marks = listed(repository.git, repository.prefix).marks
    put(repository.git, blobs)
    for mark, paths in marks.items():
        update(repository.git, f"--{mark}", paths=filter(blobs.get, paths))


def refresh(repository: Repository) -> None:
    """Note the times of the files that are as the user's index has them."""
    repository.git.maybe("update-index", "-q", "--ignore-submodules", "--refresh")


def as_input(paths: Iterable[str]) -> bytes:
    return b"".join(os.fsencode(path) + b"\0" for path in paths)
