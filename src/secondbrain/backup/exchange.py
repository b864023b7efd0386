"""Commit, pull and push. Only what is local holds the write lock, and nothing is ever forced."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from secondbrain.backup.checkout import clear_aside, take_in
from secondbrain.backup.commits import commit
from secondbrain.backup.filer import FILER_FILE, MACHINE_KEY
from secondbrain.backup.keys import check_history
from secondbrain.backup.merge_commits import Conflict, Merge, twins
from secondbrain.backup.repository import Repository
from secondbrain.backup.survey import is_content, is_hidden
from secondbrain.backup.trouble import BlockedError, in_plain_words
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
_FEWEST_OF_A_PROJECT = 2  # files that are no notes: a new repository may start with a licence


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
        return [*clashes, *first_few(self.held_back), *([self.error] if self.error else [])]

    def fail(self, error: BrainError) -> None:
        self.error = f"The backup is behind: {str(error).rstrip('.')}.".replace("?.", "?")


def first_few(sentences: list[str]) -> list[str]:
    """Of those about files that are not backed up."""
    more = len(sentences) - HELD_BACK_NAMED
    rest = (
        [f"And {more} more: `brain backup status --json` names every file that is not backed up."] if more > 0 else []
    )
    return sentences[:HELD_BACK_NAMED] + rest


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
        done.fail(error)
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
            with in_plain_words():
                steps.commit()
                if repository.remote and pull:
                    steps.pull()
                if repository.remote and push:
                    steps.push()
        except BlockedError as error:
            raise BlockedError(f"{error}{steps.save_to_spare(online=pull or push)}") from error
        except OSError as error:
            raise ServiceError(f"{error.filename or 'a file'} cannot be used: {error.strerror or error}") from error
        finally:
            mount.check()  # git takes a disk that has gone for any number of things


@dataclass
class _Exchange:
    writer: "Writer"
    settings: Settings
    repository: Repository
    done: BackedUp

    def commit(self, to_spare: bool = False) -> None:
        with self.writer.locked():
            self.writer.recover()
            if self.writer.vault.is_empty() and self.repository.resolve("HEAD"):
                tracked = self.repository.git.fields("ls-files", "-z", "--", self.repository.prefix or ".")
                if sum(path.lower().endswith(".md") for path in tracked) > 1:
                    raise ServiceError("every note is gone, which is not committed. `git restore .` brings them back")
            clear_aside(self.repository)
            if not to_spare:
                self.repository.check_ready()
            branch = self.repository.spare_branch if to_spare else self.repository.branch
            committed = commit(self.repository, self.settings, branch)
        self.done.committed += committed.files
        self.done.held_back = committed.held_back

    def save_to_spare(self, online: bool) -> str:
        """Gives a sentence to add. The branch has a history of its own, so it carries none of the user's commits."""
        repository, said = self.repository, ""
        with suppress(BrainError, OSError):  # what blocked the backup is the thing to tell
            branch = repository.spare_branch
            self.commit(to_spare=True)
            if saved := repository.resolve(f"refs/heads/{branch}"):
                said = f". Meanwhile the vault is saved in the branch {branch}, on this disk only"
                is_there = saved == repository.resolve(f"refs/remotes/{repository.remote}/{branch}")
                if repository.remote and online and not is_there:
                    repository.push(saved, branch)
                if is_there or (repository.remote and online):
                    said = f". Meanwhile the vault is saved in the remote's branch {branch}"
        return said

    def pull(self) -> bool:
        """Returns whether there was anything new."""
        repository = self.repository
        assert repository.remote
        refspec = f"+refs/heads/{repository.remote_branch}:{repository.tracking_ref}"  # `+` is for our copy of theirs
        try:
            repository.online("fetch", "-q", "--no-tags", "--no-recurse-submodules", "--", repository.remote, refspec)
        except GitError as error:
            if "couldn't find remote ref" not in error.said:
                raise
            repository.git("update-ref", "-d", repository.tracking_ref)
            return False
        theirs = repository.resolve(repository.tracking_ref)
        if theirs is None or not (new := repository.count(theirs, repository.resolve("HEAD"))):
            return False
        paths, today = repository.git.fields("ls-tree", "-rz", "--name-only", theirs), self.writer.now().date()
        if _is_another_project(paths) and not repository.git.maybe("merge-base", "HEAD", theirs):
            advice = "Give `brain backup on` the address of an empty repository"
            raise ServiceError(f"the remote holds something other than a vault, so nothing was exchanged. {advice}")
        with self.writer.locked():
            self.commit()  # what was captured during the fetch
            ours, conflicts = repository.resolve("HEAD"), []
            has_diverged = ours and repository.count(ours, theirs)
            if has_diverged or twins(repository, paths):
                merge = Merge(repository, ours or theirs, theirs, today)
                merge.start_from(self._starters())
                theirs, conflicts = merge.commit(), merge.conflicts
            conflicts += take_in(repository, ours, theirs, today)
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
            check_history(repository, self.settings, ours)
            try:
                repository.push(ours, repository.remote_branch)
            except GitError as error:
                if attempt == PUSH_ATTEMPTS or "rejected]" not in error.said or not self.pull():
                    raise
            else:
                self.done.pushed += new
                return


def _is_another_project(paths: list[str]) -> bool:
    """A mistyped address must not mix the notes into somebody's code, which may be public."""
    if any(path.endswith(FILER_FILE) or "/.obsidian/" in f"/{path}" for path in paths):
        return False
    shown = [path for path in paths if not is_hidden(path)]
    content = sum(map(is_content, shown))
    return len(shown) - content >= max(content, _FEWEST_OF_A_PROJECT)
