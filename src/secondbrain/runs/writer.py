"""One writer at a time, across processes and threads."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import PurePosixPath

from secondbrain.errors import BrainError, NotFoundError, ReadOnlyError, VaultError
from secondbrain.runs import disk
from secondbrain.runs.changes import Change, ChangeSet
from secondbrain.runs.disk import Mount
from secondbrain.runs.journal import Journal
from secondbrain.runs.outside import OWN_EXCHANGE, Outside, Synced
from secondbrain.runs.replay import Applying, UnfinishedError
from secondbrain.runs.slips import Slips
from secondbrain.runs.state import State
from secondbrain.runs.vault_version import check_vault_version
from secondbrain.vault.files import Vault

LOCK_WAIT_SECONDS = 120


class Writer:
    def __init__(
        self,
        vault: Vault,
        state: State,
        read_only: bool,
        now: Callable[[], datetime],
        notify: Callable[[str], None],
        outside: Outside | None = None,
    ) -> None:
        from filelock import FileLock

        self.journal = Journal(state)
        self.vault = vault
        self.state = state
        self._read_only = read_only
        self.now = now
        self._notify = notify
        self._outside = outside
        self._slips = Slips(vault, state.folder, notify)
        self._lock = FileLock(state.folder / "write.lock", timeout=LOCK_WAIT_SECONDS)

    def draft(self) -> ChangeSet:
        """A change set that is only looked at, for dry runs and previews."""
        return ChangeSet(self.vault)

    @contextmanager
    def run(self, kind: str) -> Iterator[ChangeSet]:
        """Gather changes under the lock, and make them as one run when the block ends.

        Ask models and services before the block, never in it: captures wait for the lock.
        """
        if kind not in OWN_EXCHANGE:
            self.prepare()
        with self.locked():
            mount = self.recover(may_be_empty=kind == "init")
            changes = ChangeSet(self.vault)
            yield changes
            self.commit(kind, changes, self._missing_folders(changes), mount)
        if kind not in OWN_EXCHANGE and changes.run:
            for kept in self.follow(changes.changes).kept:
                self._notify(kept)

    def prepare(self) -> None:
        """Before a run: bring in what other machines have changed."""
        if self._outside and not self._lock.is_locked:
            self._outside.before(self)

    def follow(self, changes: list[Change]) -> Synced:
        """After a run: pass it on to the task service and the backup. Under the lock that is left to the next sync."""
        return self._outside.after(self, changes) if self._outside and not self._lock.is_locked else Synced()

    @contextmanager
    def capture(self) -> Iterator[ChangeSet]:
        """Like `run`, but written first and logged afterwards, so that trouble with the log costs no capture."""
        with self.locked():
            mount = self.mount()
            try:
                self.recover()
            except BrainError as error:
                mount.check()
                if isinstance(error, VaultError):  # trouble with the log is told below
                    self._notify(str(error))
            changes = ChangeSet(self.vault)
            yield changes
            if not changes.changes:
                return
            folders = self._missing_folders(changes)
            for change in changes.changes:
                self._write_now(change, mount)
            try:
                changes.run = self.journal.get(self.journal.record("capture", self.now(), changes, folders, "done"))
            except BrainError as error:
                self._notify(f"The capture is saved, but is not in the log. {error}")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the write lock. The thread that has it may take it again."""
        if self._read_only:
            raise ReadOnlyError("The vault is read-only (the read_only setting), so nothing was written.")
        check_vault_version(self.vault)
        try:
            self.state.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._lock.acquire()
        except TimeoutError as error:
            raise VaultError(f"Another brain process has been writing for {LOCK_WAIT_SECONDS} seconds.") from error
        except OSError as error:
            raise VaultError(f"Cannot take the lock in {self.state.folder}: {error.strerror}") from error
        try:
            yield
        finally:
            self._lock.release()

    def mount(self, may_be_empty: bool = False) -> Mount:
        """Raises if the vault's disk is not there."""
        mount = Mount(self.vault)
        if not may_be_empty:
            self.vault.check_mounted()
        mount.check()
        return mount

    def recover(self, may_be_empty: bool = False) -> Mount:
        """Finish whatever was cut off. Raises while that is not possible, since a new run might double its work."""
        with self.locked():
            mount = self.mount(may_be_empty)
            self._from_slip(self._slips.finish_capture, mount)
            for run in self.journal.unfinished():
                changes, is_undo = self.journal.changes(run.id), run.undoes is not None
                try:
                    self._applying(mount, run.id, changes, run.folders, is_undo).finish(run.status == "staged")
                except UnfinishedError:
                    raise
                except VaultError as error:
                    self._notify(f"Could not finish the interrupted run {run.id} ({run.kind}). {error}")
                else:
                    self.journal.set_status(run.id, "done")
                    self._notify(f"Finished run {run.id} ({run.kind}), which had been interrupted.")
            self._from_slip(self._slips.finish_run, mount)
        return mount

    def commit(
        self, kind: str, changes: ChangeSet, folders: list[str], mount: Mount, undoes: int | None = None
    ) -> None:
        """Record and make `changes`, planned since `recover` gave `mount`. The caller holds the lock."""
        mount.check()
        if not (changes.changes or folders or undoes is not None):
            return
        run = self.journal.record(kind, self.now(), changes, folders, "planned", undoes)
        self._applying(mount, run, changes.changes, folders, undoes is not None).finish()
        try:
            self.journal.set_status(run, "done")
            changes.run = self.journal.get(run)
        except BrainError as error:
            cause = f"{self.state.path} was deleted or damaged." if isinstance(error, NotFoundError) else str(error)
            raise BrainError(f"The changes were made, but the log may not show it. {cause}") from error

    def _applying(self, mount: Mount, run: int, changes: list[Change], folders: list[str], is_undo: bool) -> Applying:
        return Applying(self.vault, mount, self.journal, self._slips, run, changes, folders, is_undo)

    def _from_slip(self, finish: Callable[[], None], mount: Mount) -> None:
        try:
            finish()
        except OSError as error:
            mount.check()
            raise VaultError(f"Cannot finish a write that was interrupted: {error.strerror}.") from error

    def _missing_folders(self, changes: ChangeSet) -> list[str]:
        wanted = {PurePosixPath(folder) for folder in changes.folders}
        wanted |= {PurePosixPath(change.path).parent for change in changes.changes}
        every = {str(folder) for deepest in wanted for folder in (deepest, *deepest.parents)}
        return sorted(folder for folder in every if not self.vault.locate(folder).exists())

    def _write_now(self, change: Change, mount: Mount) -> None:
        assert change.after is not None
        file, before = self.vault.locate(change.path), change.before or b""
        staged = disk.staged_name(file, "capture")  # a run that waits may have one staged for this file too
        added = change.after[len(before) :] if before and change.after.startswith(before) and file.exists() else b""
        try:
            with self._slips.capturing(change.path, len(before), added):
                mount.make_folder(file.parent)
                if added:
                    disk.append(file, added)
                    return
                disk.stage(staged, change.after, file)
                mount.check()
                if self.vault.read_bytes(change.path) != change.before:
                    raise VaultError(f"{change.path} is being edited. Nothing was saved; try again.")
                disk.replace(staged, file)
        except OSError as error:
            mount.check()
            raise VaultError(f"Cannot write {change.path}: {error.strerror}. Nothing was saved.") from error
        finally:
            disk.discard(staged)
            mount.remove_folders()
