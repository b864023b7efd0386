"""Set up the Git backup, and say how it stands."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from secondbrain.backup.commits import rehearse
from secondbrain.backup.exchange import BackedUp, back_up, exchange, first_few
from secondbrain.backup.filer import FILER_FILE, MACHINE_KEY, filed_elsewhere, filer
from secondbrain.backup.keys import check_history
from secondbrain.backup.merge_commits import CONFLICT_FILE
from secondbrain.backup.repository import SPARE, Repository
from secondbrain.backup.trouble import BlockedError, in_plain_words
from secondbrain.config import Settings, core
from secondbrain.config import backup as config
from secondbrain.errors import BrainError, ConfigError, UsageError
from secondbrain.git import without_password
from secondbrain.language.plural import count
from secondbrain.runs.replay import remove_empty
from secondbrain.runs.vault_version import check_vault_version
from secondbrain.vault.setup import ensure_vault

if TYPE_CHECKING:
    from secondbrain.workspace import Workspace

PLUGIN_FILES_NAMED = 5


@dataclass(frozen=True)
class Lacking:
    """What the branch does not have of the vault."""

    stopped: str | None = None  # why it cannot go on
    uncommitted: int = 0  # files that the next backup saves
    held_back: list[str] = field(default_factory=list)  # a sentence for each file that it will not save
    left_out: list[str] = field(default_factory=list)  # and for each that the user's own arrangements keep out
    plugin_data: list[str] = field(default_factory=list)  # files that stay out since they may hold keys

    @property
    def problems(self) -> list[str]:
        return [*first_few(self.held_back), *([self.stopped] if self.stopped else [])]

    @property
    def remarks(self) -> list[str]:
        return first_few(self.left_out)

    @property
    def plugins(self) -> str:
        if not self.plugin_data:
            return ""
        more = len(self.plugin_data) - PLUGIN_FILES_NAMED
        names = ", ".join(self.plugin_data[:PLUGIN_FILES_NAMED]) + (
            f" and {count(more, 'other file')}" if more > 0 else ""
        )
        return f"What plugins store may hold keys, and is not backed up unless backup_allow names it: {names}."


@dataclass(frozen=True)
class BackupStatus:
    on: bool
    remote: str | None
    machine: str | None
    filed_elsewhere: str | None
    unpushed: int  # commits
    conflicts: list[str]  # files that hold the other text of a conflict, until the user deletes them
    exchange: BackedUp | None = None  # if the command made one
    lacking: Lacking = field(default_factory=Lacking)


@in_plain_words()
def status(workspace: Workspace, done: BackedUp | None = None) -> BackupStatus:
    conflicts, repository = waiting_conflicts(workspace), Repository.find(workspace.root)
    if repository is None:
        return BackupStatus(False, None, None, None, 0, conflicts, done)
    address = repository.setting(f"remote.{repository.remote}.url")
    head, theirs = repository.branch and repository.resolve("HEAD"), repository.resolve(repository.tracking_ref)
    return BackupStatus(
        workspace.settings[config.BACKUP],
        address and without_password(address),
        repository.setting(MACHINE_KEY),
        filed_elsewhere(workspace.root),
        repository.count(head, theirs) if head and address else 0,
        conflicts,
        done,
        _lacking(repository, workspace.settings) if workspace.settings[config.BACKUP] else Lacking(),
    )


def _lacking(repository: Repository, settings: Settings) -> Lacking:
    survey, uncommitted = rehearse(repository, settings)
    stopped = None
    try:
        repository.check_ready()
        if repository.remote and survey.base:
            check_history(repository, settings, survey.base)
    except BlockedError as error:
        stopped = f"The backup is stopped: {error}."
    return Lacking(stopped, uncommitted, survey.held_back(), survey.left_out(), survey.plugin_data)


def waiting_conflicts(workspace: Workspace) -> list[str]:
    listing = workspace.vault.scan()
    return sorted(filter(CONFLICT_FILE.search, [*listing.notes, *listing.attachments]))


@in_plain_words()
def turn_on(workspace: Workspace, remote: str | None) -> BackupStatus:
    """The first machine to turn it on is the one that files. In an empty folder, this restores the vault."""
    workspace.require_writable("the backup was not set up")
    if remote is not None and (not remote.strip() or remote.startswith("-")):
        raise UsageError(f"{remote!r} is not the address of a Git repository.")
    check_vault_version(workspace.vault)
    workspace.vault.root.mkdir(parents=True, exist_ok=True)
    repository = _set_remote(workspace, remote) if remote else _find_or_create(workspace.root)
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
    try:
        exchange(workspace.writer, workspace.settings, repository, done, pull=False)
    except BlockedError as error:  # it is set up all the same, and the spare branch is kept up to date
        done.fail(error)
    _switch(workspace, on=True)
    return status(workspace, done)


def turn_off(workspace: Workspace) -> BackupStatus:
    _switch(workspace, on=False)
    return status(workspace)


@in_plain_words()
def run(workspace: Workspace) -> BackupStatus:
    _check_on(workspace)
    return status(workspace, back_up(workspace.writer, workspace.settings))


@in_plain_words()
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


def _set_remote(workspace: Workspace, remote: str) -> Repository:
    """A wrong address changes nothing."""
    root = workspace.root
    address = str(Path(remote).resolve()) if Path(remote).exists() else remote
    heads = Repository(root, "").online("ls-remote", "--symref", "--", address, "HEAD", "refs/heads/*")
    repository = _find_or_create(root)
    repository.check_ready()
    name = repository.remote or "origin"
    if repository.setting(f"remote.{name}.url") != address:  # what the old one had says nothing of the new
        known = repository.git("for-each-ref", "--format=delete %(refname)", f"refs/remotes/{name}/")
        repository.git("update-ref", "--no-deref", "--stdin", stdin=os.fsencode(known and known + "\n"))
    is_new = repository.resolve("HEAD") is None
    repository.set(f"remote.{name}.url", address)
    if not repository.setting(f"remote.{name}.fetch"):
        repository.set(f"remote.{name}.fetch", f"+refs/heads/*:refs/remotes/{name}/*")
    # The remote's own branch, whatever ours is called: two machines on two branches would never meet.
    theirs = re.findall(r"refs/heads/(\S+)", heads)
    for spare in dict.fromkeys(branch for branch in theirs if branch.startswith(SPARE)):
        workspace.notify(
            f"The remote's branch {spare} has the vault as a machine saved it while its backup was stopped."
            f" It is not brought in. `git clone -b {spare} {without_password(address)}` fetches it."
        )
    theirs = [branch for branch in theirs if not branch.startswith(SPARE)]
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
