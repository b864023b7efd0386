"""An entry's traces in our files other than the databases of state."""

import mmap
import shutil
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from pathlib import Path

from secondbrain.memory.purge.traces import Traces

MOST_READ = 16 * 1024 * 1024  # bytes of a file that is searched as text


def empty_cache(folder: Path) -> None:
    """Whatever release made its files. A full-text index keeps deleted words until it is written anew."""
    for file in folder.glob("*"):
        if file.is_dir() and not file.is_symlink():
            shutil.rmtree(file)
        elif file.suffix != ".lock":  # another process may hold it
            file.unlink(missing_ok=True)


def delete_damaged(folder: Path) -> list[str]:
    """Databases that were set aside cannot be searched or mended."""
    files = sorted(folder.rglob("state.damaged-*"))
    for file in files:
        file.unlink()
    return list(map(str, files))


def mask_logs(folder: Path, traces: Traces) -> None:
    for file in folder.glob("*.log"):
        text = file.read_bytes().decode(errors="replace")
        if traces.is_in(text):
            file.write_bytes(traces.mask(text).encode())  # in place, since a timer may have it open


def holding(folder: Path, is_in: Callable[[str], bool], vault: Path) -> Iterator[str]:
    """Text files that hold a trace and are the user's words, such as a saved report or a capture that waits."""
    for file in sorted(folder.rglob("*")):
        with suppress(OSError, UnicodeDecodeError):
            is_searched = file.is_file() and file.suffix != ".db" and not file.resolve().is_relative_to(vault)
            if is_searched and file.stat().st_size < MOST_READ and is_in(file.read_bytes().decode()):
                yield str(file)


def mentions(folder: Path, ids: Collection[str]) -> bool:
    """Whether the bytes of a database there have one of the ids."""
    for file in folder.glob("*.db*"):
        with (
            suppress(OSError, ValueError),  # an empty file cannot be mapped
            file.open("rb") as handle,
            mmap.mmap(handle.fileno(), 0, access=mmap.ACCESS_READ) as data,
        ):
            if any(data.find(id_.encode()) >= 0 for id_ in ids):
                return True
    return False
