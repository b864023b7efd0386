"""Move the vault on to a later commit, with each file either as it was or whole.

git writes a file in place. Cut off there, it would leave half a note, which the next backup would take for an edit
and push. So git writes aside, we rename, and git is left with the links, submodules and its own records.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from secondbrain.backup.commits import stamp_of
from secondbrain.backup.merge_commits import FILE_MODES
from secondbrain.backup.repository import Repository
from secondbrain.errors import ServiceError

_ASIDE = ".brain-pull.tmp"
_NO_FILE = "000000"


def take_in(repository: Repository, ours: str | None, theirs: str) -> None:
    """Files that are in place after a kill are the same on both sides, so the next merge has nothing to settle."""
    git = repository.git
    start = ours or git("hash-object", "-t", "tree", "--stdin")
    fields = git.fields("diff-tree", "-r", "-z", "--no-renames", start, theirs)
    modes = {path: facts[1:].split()[:2] for facts, path in zip(fields[::2], fields[1::2], strict=True)}
    stamps = {path: stamp_of(git.folder / path) for path in modes}
    status = git.fields("status", "--porcelain", "-z", "--untracked-files=no", "--no-renames", "--ignore-submodules")
    if not any(line[3:] in modes for line in status):
        inside = [path for path in modes if path.startswith(repository.prefix)]  # only these would be committed
        plain = {path: modes[path][1] for path in inside if _is_plain(git.folder / path, *modes[path])}
        try:
            _put_in_place(repository, theirs, plain, stamps)
        finally:
            clear_aside(repository)
    # git refuses, and changes nothing, if a file that it would replace has been edited meanwhile.
    git("merge", "-q", "--ff-only", "--no-autostash", "--no-overwrite-ignore", theirs)


def clear_aside(repository: Repository) -> None:
    shutil.rmtree(repository.git.folder / _ASIDE, ignore_errors=True)


def _is_plain(file: Path, old: str, new: str) -> bool:
    if not {old, new} <= {*FILE_MODES, _NO_FILE} or (old == _NO_FILE) == os.path.lexists(file):
        return False
    folder = next(parent for parent in file.parents if os.path.lexists(parent))
    return folder.is_dir() and folder.resolve() == folder


def _put_in_place(repository: Repository, commit: str, modes: dict[str, str], stamps: dict[str, int | None]) -> None:
    top = repository.git.folder
    written = [path for path, mode in modes.items() if mode != _NO_FILE]
    with repository.index_of(commit) as index:
        index("checkout-index", "-f", f"--prefix={_ASIDE}/", "-z", "--stdin", stdin=_listed(written))

    def check(path: str) -> None:
        if stamp_of(top / path) != stamps[path]:
            raise ServiceError(f"{path.removeprefix(repository.prefix)} was edited meanwhile")

    for path in modes:
        check(path)
    for path in written:
        file, new = top / path, top / _ASIDE / path
        if not file.parent.is_dir() and new.exists():  # on a disk that has gone, no folder is made
            file.parent.mkdir(parents=True)
        if stamps[path] is not None:
            check(path)
        new.replace(file)
    for path in sorted(modes.keys() - written):  # last, since a note that was moved is deleted here
        check(path)
        (top / path).unlink()
        with suppress(OSError):
            os.removedirs((top / path).parent)
    repository.git("update-index", "--add", "--remove", "-z", "--stdin", stdin=_listed(list(modes)))


def _listed(paths: list[str]) -> bytes:
    return b"".join(os.fsencode(path) + b"\0" for path in paths)
