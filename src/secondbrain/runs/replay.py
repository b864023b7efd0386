"""Make a recorded run's changes, from wherever an earlier attempt was cut off.

Every new file is first written beside its target, and only then is the run marked `staged`. From there
on, a staged file that still exists is a change not yet made, and one that is gone has been renamed into
place. So a kill at any point leaves no doubt about what remains, even if the user edits before we return.
"""

import errno
from contextlib import suppress
from dataclasses import dataclass, replace

from secondbrain.errors import BrainError, VaultError
from secondbrain.runs import disk
from secondbrain.runs.changes import Change
from secondbrain.runs.disk import Mount
from secondbrain.runs.journal import Journal
from secondbrain.runs.merge import merge
from secondbrain.runs.slips import Slips
from secondbrain.vault.files import Vault

_PASSING = (errno.ENOSPC, errno.EDQUOT, errno.EACCES, errno.EPERM, errno.EROFS, errno.EIO, errno.EBUSY)


class UnfinishedError(VaultError):
    """The run stays in the log, and the next one finishes it first."""


@dataclass
class Applying:
    vault: Vault
    mount: Mount
    journal: Journal
    slips: Slips
    run: int
    changes: list[Change]
    folders: list[str]
    is_undo: bool  # then `folders` are to be removed, and otherwise to be made

    def finish(self, is_staged: bool = False) -> None:
        """The caller marks the run as done."""
        made, path = 0, ""
        try:
            if not is_staged:
                self.slips.staging(self.changes)
                for path in () if self.is_undo else self.folders:
                    self.mount.make_folder(self.vault.locate(path))
                for change in self.changes:
                    path = change.path
                    self._stage(path, change.after)
                self.journal.set_status(self.run, "staged")
                is_staged = True
            self.slips.staged()
            for change in self.changes:
                path = change.path
                self._apply(made, change)
                self.mount.check()  # or else what it saw was not the vault
                made += 1
        except (OSError, BrainError) as error:
            raise self._failure(error, path, made, is_staged) from error
        if self.is_undo:
            remove_empty(self.vault, self.folders)
            if self.mount.is_gone:
                raise self._unfinished(str(self.vault.gone()))
        self.slips.end_run()

    def _failure(self, error: OSError | BrainError, path: str, made: int, is_staged: bool) -> VaultError:
        if self.mount.is_gone:
            self._discard(0)  # from the bare mount point; those on the disk are out of reach
            self.mount.remove_folders()
            return self._unfinished(str(self.vault.gone()))
        cause = f"Cannot write {path}: {error.strerror}" if isinstance(error, OSError) else str(error)
        # Half a run that is tried again may double what it made. So it waits, unless waiting cannot help.
        if is_staged and (error.errno in _PASSING if isinstance(error, OSError) else type(error) is BrainError):
            return self._unfinished(cause)
        try:
            self.journal.stop(self.run, made)
        except BrainError:
            return self._unfinished(cause)
        self._discard(made)
        remove_empty(self.vault, self.folders)
        self.slips.end_run()
        outcome = f"Run {self.run} stopped after {made} of {len(self.changes)} files" if made else "Nothing was changed"
        return VaultError(f"{cause.rstrip('.')}. {outcome}; it is safe to try again.")

    def _unfinished(self, cause: str) -> UnfinishedError:
        cause += "" if cause.endswith((".", "?")) else "."
        return UnfinishedError(f"{cause} Run {self.run} waits, and the next command that can write finishes it.")

    def _stage(self, path: str, data: bytes | None) -> None:
        file = self.vault.locate(path)
        if data is None:
            disk.check_removable(file)
        else:
            self.mount.make_folder(file.parent)
            disk.stage(disk.staged_name(file), data, file)
        self.mount.check()

    def _apply(self, position: int, change: Change) -> None:
        file = self.vault.locate(change.path)
        staged = disk.staged_name(file)
        # An editor's save between this read and the rename is lost: no file system offers compare-and-swap.
        current = self.vault.read_bytes(change.path)
        if change.after is None:
            if current == change.before:
                disk.remove(file)
            elif current is not None:
                raise VaultError(f"{change.path} was edited meanwhile")
            return
        if not staged.exists() and current != change.before:
            return
        after = change.after
        if current != change.before:
            base = change.blank if change.before is None else change.before
            merged = None if base is None or current is None else merge(base, after, current)
            if merged is None or not merged.complete:
                raise VaultError(f"{change.path} was edited meanwhile")
            after = merged.data
            self.journal.amend(self.run, position, replace(change, before=current, after=after, blank=None))
        if not staged.exists() or staged.read_bytes() != after:
            self._stage(change.path, after)
        if self.vault.read_bytes(change.path) != current:
            raise VaultError(f"{change.path} is being edited")
        disk.replace(staged, file)

    def _discard(self, first: int) -> None:
        """The last first, so that a kill here leaves no gap that would pass for a change made."""
        for change in reversed(self.changes[first:]):
            disk.discard(disk.staged_name(self.vault.locate(change.path)))


def remove_empty(vault: Vault, folders: list[str]) -> None:
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            vault.locate(folder).rmdir()
