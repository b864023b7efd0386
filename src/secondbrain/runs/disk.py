"""Writes that are on the disk when they return. Every change to a vault's files goes through here."""

import errno
import hashlib
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from secondbrain.atomic import sync_folder
from secondbrain.vault.files import Vault


def append(file: Path, data: bytes) -> None:
    with file.open("ab", buffering=0) as handle:
        size = handle.tell()
        try:
            rest = memoryview(data)
            while rest:
                rest = rest[handle.write(rest) :]
            os.fsync(handle.fileno())
        except BaseException:
            handle.truncate(size)  # a full disk or Ctrl-C must not leave half an entry
            raise


def staged_name(file: Path, purpose: str = "") -> Path:
    """Hidden, so that Obsidian passes over it, and short, so that it fits wherever `file` does."""
    return file.with_name(f".brain-{hashlib.sha256(os.fsencode(purpose + file.name)).hexdigest()[:12]}.tmp")


def stage(temporary: Path, data: bytes, like: Path) -> None:
    """Write the file that will take the place of `like`, with its mode and owner."""
    exists = like.exists()
    if exists and not os.access(like, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    with temporary.open("wb") as handle:
        if exists:
            shutil.copymode(like, temporary)
            if sys.platform != "win32":
                with suppress(OSError):  # only root may
                    os.chown(temporary, like.stat().st_uid, like.stat().st_gid)
        handle.write(data)
        handle.flush()
        os.fsync(handle.fileno())
    sync_folder(temporary.parent)


def replace(temporary: Path, file: Path) -> None:
    temporary.replace(file)
    sync_folder(file.parent)


def discard(temporary: Path) -> None:
    with suppress(OSError):
        temporary.unlink()


def check_removable(file: Path) -> None:
    if file.exists() and not os.access(file.parent, os.W_OK):
        raise PermissionError(errno.EACCES, "its folder is read-only")


def remove(file: Path) -> None:
    file.unlink()
    sync_folder(file.parent)


class Mount:
    """The vault's folder as it is now, to notice its disk going away in the middle of a write.

    A bare mount point has the same path, but another device and inode.
    """

    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._identity = self._identify()
        self._made: list[Path] = []

    @property
    def is_gone(self) -> bool:
        return self._identity is None or self._identify() != self._identity

    def check(self) -> None:
        if self.is_gone:
            raise self._vault.gone()

    def make_folder(self, folder: Path) -> None:
        """With its parents, but never the vault's own."""
        self.check()
        if folder != self._vault.root and not folder.is_dir():
            self.make_folder(folder.parent)
            folder.mkdir(exist_ok=True)
            self._made.append(folder)
            self.check()

    def remove_folders(self) -> None:
        """Those that were made here and are still empty."""
        while self._made:
            with suppress(OSError):
                self._made.pop().rmdir()

    def _identify(self) -> tuple[int, int] | None:
        try:
            stat = self._vault.root.stat()
        except OSError:
            return None
        return stat.st_dev, stat.st_ino
