"""Move the vault on to a later commit, with each file either as it was or whole.

git writes a file in place. Cut off there, it would leave half a note, which the next backup would take for an edit
and push. So git writes aside, we rename, and git is left with links, submodules and what is outside the vault.
"""

import os
import shutil
from contextlib import suppress
from datetime import date
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from secondbrain.backup import indexes
from secondbrain.backup.indexes import FILE_MODES, Blob
from secondbrain.backup.merge_commits import Conflict, Merge
from secondbrain.backup.repository import Repository
from secondbrain.backup.survey import stamp_of
from secondbrain.backup.trouble import BlockedError
from secondbrain.errors import ServiceError
from secondbrain.git import Git
from secondbrain.vault.links import name_key

_ASIDE = ".brain-pull.tmp"


class _Change(NamedTuple):
    old: Blob | None
    new: Blob | None


def take_in(repository: Repository, ours: str | None, theirs: str, today: date) -> list[Conflict]:
    """Files that are in place after a kill are the same on both sides, so the next merge has nothing to settle."""
    top = repository.git.folder
    changes = _changes(repository, ours, theirs)
    inside = {path: change for path, change in changes.items() if path.startswith(repository.prefix)}
    _leave_to_git(repository, theirs, {path: changes[path] for path in changes.keys() - inside.keys()})
    for path in inside:
        if not os.access(_folder_of(top / path), os.R_OK | os.X_OK) and _folder_of(top / path).is_dir():
            raise BlockedError(f"the other machine changed {path}, whose folder cannot be read. Check its permissions")
    stamps = {path: stamp_of(top / path) for path in inside}
    wanted, conflicts = theirs, list[Conflict]()
    if here := _with_uncommitted(repository, ours, inside):
        # Held-back files get the other machine's changes on the disk alone. No branch leads to these two commits.
        merge = Merge(repository, here, theirs, today, is_held_back=True)
        wanted, conflicts = merge.commit(), merge.conflicts
    on_disk = _changes(repository, here, wanted) if here else inside
    renamed = _renamed_by_case(top, on_disk)
    plain = {
        path: change
        for path, change in on_disk.items()
        if path.startswith(repository.prefix) and (path in renamed.values() or _is_plain(top / path, change))
    }
    try:
        _put_in_place(repository, wanted, {path: plain[path].new for path in plain.keys() - renamed.keys()}, stamps)
    finally:
        clear_aside(repository)
    rest = {path: change for path, change in inside.items() if path in on_disk and path not in plain}
    ignored = inside.keys() & _ignored(repository.git) if here else set()
    indexes.record(repository, {path: change.new for path, change in inside.items() if path not in rest})
    # An ignore rule does not hold for a file that the other machine has committed, but this mark does.
    indexes.update(repository.git, "--skip-worktree", paths=ignored - rest.keys())
    _leave_to_git(repository, theirs, rest)
    repository.git("update-ref", "-m", "secondbrain", f"refs/heads/{repository.branch}", theirs, ours or "")
    return conflicts


def clear_aside(repository: Repository) -> None:
    shutil.rmtree(repository.git.folder / _ASIDE, ignore_errors=True)


def _changes(repository: Repository, old: str | None, new: str) -> dict[str, _Change]:
    start = old or repository.git("hash-object", "-t", "tree", "--stdin")
    fields = repository.git.fields("diff-tree", "-r", "-z", "--no-renames", start, new)
    found = {}
    for facts, path in zip(fields[::2], fields[1::2], strict=True):
        words = facts[1:].split()
        found[path] = _Change(*(Blob(*words[side:4:2]) if int(words[side]) else None for side in (0, 1)))
    return found


def _with_uncommitted(repository: Repository, ours: str | None, changes: dict[str, _Change]) -> str | None:
    """A commit of the files as they are on the disk, if a change would write over words that no commit has."""
    top, renamed = repository.git.folder, _renamed_by_case(repository.git.folder, changes).values()
    with indexes.watching_index(repository, ours) as index:
        edited = set(index.fields("ls-files", "-mz", "--", repository.prefix or "."))
        files = [path for path, change in changes.items() if path in edited or not (change.old or path in renamed)]
        files = [path for path in files if (top / path).is_file() and (top / path).resolve() == top / path]
        for path in files:
            if not os.access(top / path, os.R_OK):
                raise BlockedError(f"the other machine changed {path}, which cannot be read. Check its permissions")
        if not files:
            return None
        indexes.update(repository.filtering(index, "clean"), "--add", "--replace", paths=files)
        return repository.commit(index("write-tree"), [ours] if ours else [], "Held back")


def _renamed_by_case(top: Path, changes: dict[str, _Change]) -> dict[str, str]:
    """The new name for each old one, where this disk takes both for one file."""
    new = {name_key(path): path for path, change in changes.items() if change.old is None}
    found = {}
    for path, change in changes.items():
        with suppress(OSError):
            if change.new is None and (twin := new.get(name_key(path))) and (top / path).samefile(top / twin):
                found[path] = twin
    return found


def _is_plain(file: Path, change: _Change) -> bool:
    if any(blob and blob.mode not in FILE_MODES for blob in change) or (change.old is None) == os.path.lexists(file):
        return False
    folder = _folder_of(file)
    return folder.is_dir() and folder.resolve() == folder and not (file.is_dir() or file.is_symlink())


def _folder_of(file: Path) -> Path:
    return next(parent for parent in file.parents if os.path.lexists(parent))


def _put_in_place(
    repository: Repository, commit: str, blobs: dict[str, Blob | None], stamps: dict[str, int | None]
) -> None:
    top = repository.git.folder
    written = sorted(path for path, blob in blobs.items() if blob)
    with indexes.index_of(repository, commit) as index:
        git = repository.filtering(index, "smudge")
        git("checkout-index", "-f", f"--prefix={_ASIDE}/", "-z", "--stdin", stdin=indexes.as_input(written))

    def check(path: str) -> None:
        if stamp_of(top / path) != stamps.get(path):
            raise ServiceError(f"{path.removeprefix(repository.prefix)} was edited meanwhile")

    for path in blobs:
        check(path)
    for path in written:
        file, new = top / path, top / _ASIDE / path
        if not file.parent.is_dir() and new.exists():  # on a disk that has gone, no folder is made
            file.parent.mkdir(parents=True)
        if stamps.get(path) is not None:
            check(path)
        new.replace(file)
    for path in sorted(blobs.keys() - written):  # last, since a note that was moved is deleted here
        check(path)
        (top / path).unlink()
        with suppress(OSError):
            os.removedirs((top / path).parent)


def _ignored(git: Git) -> list[str]:
    return git.fields("ls-files", "-zoi", "--exclude-standard")


def _folders(path: str) -> set[str]:
    return set(map(str, PurePosixPath(path).parents))


def _leave_to_git(repository: Repository, theirs: str, changes: dict[str, _Change]) -> None:
    """git refuses, and changes nothing, if a file that it would replace has been edited. It spares no ignored one."""
    if not changes:
        return
    git, folders = repository.git, {folder for path in changes for folder in _folders(path)}
    for ignored in _ignored(repository.with_global_ignore(git)):
        if ignored in changes or _folders(ignored) & changes.keys() or ignored in folders:
            raise BlockedError(f"{ignored} is ignored here, and in the way of the other machine's file. Move it away")
    with indexes.index_of(repository, theirs) as index:
        indexes.put(index, {path: change.old for path, change in changes.items()})
        before = index("write-tree")
    indexes.refresh(repository)
    repository.filtering(git, "smudge")("read-tree", "-m", "-u", "--no-recurse-submodules", before, theirs)
