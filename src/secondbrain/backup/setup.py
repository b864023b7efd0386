"""Set up the Git backup, and say how it stands."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from secondbrain.backup.exchange import BackedUp, back_up, exchange
from secondbrain.backup.filer import FILER_FILE, MACHINE_KEY, filed_elsewhere, filer
from secondbrain.backup.merge_commits import CONFLICT_FILE
from secondbrain.backup.repository import Repository
from secondbrain.config import backup as config
from secondbrain.config import core
from secondbrain.errors import BrainError, ConfigError, UsageError
from secondbrain.git import without_password
from secondbrain.runs.replay import remove_empty
from secondbrain.runs.vault_version import check_vault_version
from secondbrain.vault.setup import ensure_vault

if TYPE_CHECKING:
    from secondbrain.workspace import Workspace


@dataclass(frozen=True)
class BackupStatus:
    on: bool
    remote: str | None
    machine: str | None
    filed_elsewhere: str | None
    unpushed: int  # commits
    conflicts: list[str]  # files that hold the other text of a conflict, until the user deletes them
    exchange: BackedUp | None = None  # if the command made one


def status(workspace: Workspace, done: BackedUp | None = None) -> BackupStatus:
    conflicts, repository = waiting_conflicts(workspace), Repository.find(workspace.root)
    if repository is None:
        return BackupStatus(False, None, None, None, 0, conflicts, done)
    address = repository.setting(f"remote.{repository.remote}.url")
    head, theirs = repository.resolve("HEAD"), repository.resolve(repository.tracking_ref)
    return BackupStatus(
        workspace.settings[config.BACKUP],
        address and without_password(address),
        repository.setting(MACHINE_KEY),
        filed_elsewhere(workspace.root),
        repository.count(head, theirs) if head and address else 0,
        conflicts,
        done,
    )


def waiting_conflicts(workspace: Workspace) -> list[str]:
    listing = workspace.vault.scan()
    return sorted(filter(CONFLICT_FILE.search, [*listing.notes, *listing.attachments]))


def turn_on(workspace: Workspace, remote: str | None) -> BackupStatus:
    """The first machine to turn it on is the one that files. In an empty folder, this restores the vault."""
    workspace.require_writable("the backup was not set up")
    if remote is not None and (not remote.strip() or remote.startswith("-")):
        raise UsageError(f"{remote!r} is not the address of a Git repository.")
    check_vault_version(workspace.vault)
    workspace.vault.root.mkdir(parents=True, exist_ok=True)
    repository = _set_remote(workspace.root, remote) if remote else _find_or_create(workspace.root)
    done, is_joining = BackedUp(), filer(workspace.root) is None
    # Only what the remote holds can say whether another machine files, so it must be reached first.
    exchange(workspace.writer, workspace.settings, repository, done, push=False)
    ensure_vault(workspace)
    if filer(workspace.root) is None:
        _name_filer(workspace, repository)
    elif is_joining:  # the empty folders of `init` would have this machine take the vault for another layout
        for started in workspace.writer.journal.recent(1, "init"):
            remove_empty(workspace.vault, started.folders)
    repository.set(MACHINE_KEY, repository.machine)
    exchange(workspace.writer, workspace.settings, repository, done, pull=False)
    _switch(workspace, on=True)
    return status(workspace, done)


def turn_off(workspace: Workspace) -> BackupStatus:
    _switch(workspace, on=False)
    return status(workspace)


def run(workspace: Workspace) -> BackupStatus:
    _check_on(workspace)
    return status(workspace, back_up(workspace.writer, workspace.settings))


def claim(workspace: Workspace) -> BackupStatus:
    """Make this the machine that files. It needs no word from the other, which may be gone for good."""
    repository, done = Repository.find(workspace.root), BackedUp()
    if repository is None:
        raise UsageError("The vault is in no Git repository, so this machine files it already.")
    if workspace.settings[config.BACKUP]:
        exchange(workspace.writer, workspace.settings, repository, done, push=False)
    _name_filer(workspace, repository)
    if workspace.settings[config.BACKUP]:
        exchange(workspace.writer, workspace.settings, repository, done, pull=False)
    return status(workspace, done)


def _check_on(workspace: Workspace) -> None:
    found = workspace.settings[config.BACKUP] and Repository.find(workspace.vault.root)
    if not found or (workspace.settings.origin(core.VAULT) == "the command line" and not found.setting(MACHINE_KEY)):
        raise BrainError("The backup of this vault is off. `brain backup on [REMOTE]` turns it on.")


def _find_or_create(root: Path) -> Repository:
    return Repository.find(root) or Repository.create(root)


def _set_remote(root: Path, remote: str) -> Repository:
    """A wrong address changes nothing."""
    address = str(Path(remote).resolve()) if Path(remote).exists() else remote
    heads = Repository(root, "").online("ls-remote", "--symref", "--", address, "HEAD", "refs/heads/*")
    repository = _find_or_create(root)
    name = repository.remote or "origin"
    is_new = repository.resolve("HEAD") is None
    repository.set(f"remote.{name}.url", address)
    if not repository.setting(f"remote.{name}.fetch"):
        repository.set(f"remote.{name}.fetch", f"+refs/heads/*:refs/remotes/{name}/*")
    # The remote's own branch, whatever ours is called: two machines on two branches would never meet.
    theirs = re.findall(r"refs/heads/(\S+)", heads)
    branch = repository.remote_branch if repository.remote_branch in theirs or not theirs else theirs[0]
    if is_new:
        repository.git("symbolic-ref", "HEAD", f"refs/heads/{branch}")
        repository.branch = branch
    repository.set(f"branch.{repository.branch}.remote", name)
    repository.set(f"branch.{repository.branch}.merge", f"refs/heads/{branch}")
    return repository


def _name_filer(workspace: Workspace, repository: Repository) -> None:
    with workspace.writer.run("backup") as changes:
        changes.write(FILER_FILE, f"{repository.machine}\n")
        changes.summary = f"Made {repository.machine} the machine that files"


def _switch(workspace: Workspace, on: bool) -> None:
    settings = workspace.settings
    settings.save(config.BACKUP.key, str(on))
    if settings[config.BACKUP] != on:
        raise ConfigError(f"{settings.origin(config.BACKUP)} keeps the backup {'off' if on else 'on'}. Remove it.")
