"""Commit, pull and push. Only what is local holds the write lock, and nothing is ever forced."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from secondbrain.backup.checkout import clear_aside, take_in
from secondbrain.backup.commits import commit
from secondbrain.backup.filer import MACHINE_KEY
from secondbrain.backup.merge_commits import Conflict, Merge
from secondbrain.backup.repository import Repository
from secondbrain.config import Settings, backup, core
from secondbrain.errors import BrainError, ServiceError
from secondbrain.git import GitError
from secondbrain.language.plural import count
from secondbrain.runs.locks import turn

if TYPE_CHECKING:
    from secondbrain.runs.writer import Writer

WAIT_SECONDS = 60
HELD_BACK_NAMED = 10
PUSH_ATTEMPTS = 3  # another machine may push between our pull and our push


@dataclass
class BackedUp:
    committed: int = 0  # files
    pulled: int = 0  # commits
    pushed: int = 0
    conflicts: list[Conflict] = field(default_factory=list)
    held_back: list[str] = field(default_factory=list)
    error: str | None = None

    @property
    def lines(self) -> list[str]:
        done = (
            ("Committed", self.committed, "file"),
            ("Pulled", self.pulled, "commit"),
            ("Pushed", self.pushed, "commit"),
        )
        return [f"{verb} {count(number, noun)}." for verb, number, noun in done if number]

    @property
    def problems(self) -> list[str]:
        clashes = [
            f"Two machines changed the same part of {conflict.path}. The other text is in {conflict.kept_in}."
            for conflict in self.conflicts
        ]
        held = self.held_back[:HELD_BACK_NAMED]
        if more := len(self.held_back) - len(held):
            held.append(f"And {more} more: `brain backup --json` names every file that is not backed up.")
        return [*clashes, *held, *([self.error] if self.error else [])]


def back_up(writer: "Writer", settings: Settings, pull: bool = True, push: bool = True) -> BackedUp:
    """Does nothing while the backup is off. A failure is returned, not raised."""
    done = BackedUp()
    if not settings[backup.BACKUP] or settings[core.READ_ONLY]:
        return done
    try:
        writer.vault.check_mounted()
        if not writer.vault.root.is_dir():  # the default one, before its first note
            return done
        repository = Repository.find(writer.vault.root)
        # The setting is the machine's, so a vault that is only visited is backed up only if it was set up too.
        if settings.origin(core.VAULT) == "the command line" and not (repository and repository.setting(MACHINE_KEY)):
            return done
        if repository is None:
            raise ServiceError("the vault is in no Git repository. Run `brain backup on`")
        exchange(writer, settings, repository, done, pull, push)
    except BrainError as error:
        done.error = f"The backup is behind: {str(error).rstrip('.')}.".replace("?.", "?")
    return done


def exchange(
    writer: "Writer", settings: Settings, repository: Repository, done: BackedUp, pull: bool = True, push: bool = True
) -> None:
    with turn(writer.state, "backup", WAIT_SECONDS) as ours:
        if not ours:
            raise ServiceError("another brain process is still backing up")
        steps = _Exchange(writer, settings, repository, done)
        mount = writer.mount()
        try:
            steps.commit()
            if repository.remote and pull:
                steps.pull()
            if repository.remote and push:
                steps.push()
        except OSError as error:
            raise ServiceError(str(error)) from error
        finally:
            mount.check()  # git takes a disk that has gone for any number of things


@dataclass
class _Exchange:
    writer: "Writer"
    settings: Settings
    repository: Repository
    done: BackedUp

    def commit(self) -> None:
        with self.writer.locked():
            self.writer.recover()
            if self.writer.vault.is_empty() and self.repository.resolve("HEAD"):
                tracked = self.repository.git.fields("ls-files", "-z", "--", self.repository.prefix or ".")
                if sum(path.lower().endswith(".md") for path in tracked) > 1:
                    raise ServiceError("every note is gone, which is not committed. `git restore .` brings them back")
            clear_aside(self.repository)
            committed = commit(self.repository, self.settings)
        self.done.committed += committed.files
        self.done.held_back = committed.held_back

    def pull(self) -> bool:
        """Returns whether there was anything new."""
        repository = self.repository
        assert repository.remote
        refspec = f"+refs/heads/{repository.remote_branch}:{repository.tracking_ref}"  # `+` is for our copy of theirs
        try:
            repository.online("fetch", "-q", "--no-tags", "--", repository.remote, refspec)
        except GitError as error:
            if "couldn't find remote ref" not in str(error):
                raise
            repository.git("update-ref", "-d", repository.tracking_ref)
            return False
        theirs = repository.resolve(repository.tracking_ref)
        if theirs is None or not (new := repository.count(theirs, repository.resolve("HEAD"))):
            return False
        with self.writer.locked():
            self.commit()  # what was captured during the fetch
            ours, conflicts = repository.resolve("HEAD"), []
            if ours and repository.count(ours, theirs):
                merge = Merge(repository, ours, theirs, self.writer.now().date())
                merge.start_from(self._starters())
                theirs, conflicts = merge.commit(), merge.conflicts
            take_in(repository, ours, theirs)
        self.done.pulled += new
        self.done.conflicts += conflicts
        return True

    def _starters(self) -> dict[str, bytes]:
        journal = self.writer.journal
        return {
            file.path: file.after for run in journal.recent(1, "init") for file in journal.changes(run.id) if file.after
        }

    def push(self) -> None:
        repository = self.repository
        assert repository.remote
        for attempt in range(1, PUSH_ATTEMPTS + 1):
            ours = repository.resolve("HEAD")
            if ours is None or not (new := repository.count(ours, repository.resolve(repository.tracking_ref))):
                return
            try:
                repository.online(
                    "push", "-q", "--", repository.remote, f"{ours}:refs/heads/{repository.remote_branch}"
                )
            except GitError as error:
                if attempt == PUSH_ATTEMPTS or "rejected]" not in str(error) or not self.pull():
                    raise
            else:
                repository.git("update-ref", repository.tracking_ref, ours)
                self.done.pushed += new
                return
