"""What follows a run outside the vault: the backup, and a task list's service. Never under the write lock."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from secondbrain.encoding import NotTextError, decode
from secondbrain.errors import BrainError
from secondbrain.runs.changes import Change

if TYPE_CHECKING:
    from secondbrain.runs.writer import Writer

BackUp = Callable[["Writer", bool, bool], tuple[bool, list[str]]]  # pulls, pushes; gives success, and what to tell
# These are parts of an exchange with the outside, or arrange their own and report on it.
OWN_EXCHANGE = ("process", "sync", "deliver", "backup")


@dataclass
class Synced:
    service: str | None = None  # None for a list that lives only in the vault
    run: int | None = None  # the run that brought the service's changes into the vault
    sent: list[str] = field(default_factory=list)  # a sentence for each change made there
    received: list[str] = field(default_factory=list)  # and for each made here
    kept: list[str] = field(default_factory=list)  # and for each task left as the user had changed it there
    refused: list[str] = field(default_factory=list)  # and for each change that the service would not make
    problem: str | None = None  # why the sync stopped
    private: int = 0  # open tasks that are not sent


class Outside:
    """Trouble here is a notice: the run itself has succeeded, and the next exchange catches up."""

    def __init__(self, back_up: BackUp, sync_tasks: Callable[[], Synced], notify: Callable[[str], None]) -> None:
        self._exchange = back_up
        self._sync_tasks = sync_tasks
        self._notify = notify
        self._told: list[str] = []
        self._pull_failed = False  # then a push would only make the user wait for the same failure

    def before(self, writer: "Writer") -> None:
        self._told = []
        self._pull_failed = not self._back_up(writer, pull=True, push=False)

    def after(self, writer: "Writer", changes: list[Change]) -> Synced:
        before, after = task_lines(changes)
        try:
            synced = self._sync_tasks() if before != after else Synced()
        except BrainError as error:
            synced = Synced(problem=str(error))
        self._tell([*synced.refused, *([synced.problem] if synced.problem else [])])
        self._back_up(writer, pull=False, push=not self._pull_failed)
        return synced

    def _back_up(self, writer: "Writer", pull: bool, push: bool) -> bool:
        has_worked, problems = self._exchange(writer, pull, push)
        self._tell(problems)
        return has_worked

    def _tell(self, problems: list[str]) -> None:
        for problem in problems:
            if problem not in self._told:
                self._told.append(problem)
                self._notify(problem)


def task_lines(changes: list[Change]) -> tuple[dict[str, str], dict[str, str]]:
    """The lines of the tasks that we made, by block id, before the changes and after."""
    from secondbrain.vault.checkboxes import our_lines

    before: dict[str, str] = {}
    after: dict[str, str] = {}
    for change in changes:
        try:
            if change.path.lower().endswith(".md"):
                before |= our_lines(decode(change.before or b"").text)
                after |= our_lines(decode(change.after or b"").text)
        except NotTextError:
            continue
    return before, after
