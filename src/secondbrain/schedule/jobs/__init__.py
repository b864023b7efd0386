"""Work that the schedule does. Each module here is found by itself, and has one function:

    def jobs(workspace: Workspace) -> list[Job]

It is called at every tick, so it must be quick: import what does the work inside `Job.run`.
"""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from secondbrain.errors import BrainError
from secondbrain.workspace import Workspace


@dataclass(frozen=True)
class Occasion:
    """One time that a job is due. After downtime there is one, for the latest time that was missed."""

    due: datetime  # on the user's clock, and the same when the occasion is tried again
    last_success: datetime | None  # when the last occasion that succeeded began
    key: str  # names the job and `due`; use it as the key of a delivery


@dataclass(frozen=True)
class Job:
    name: str  # unique and lasting, such as `filing` or `report:standup`
    when: str  # a timetable (see `language.timetable`), or `off`
    run: Callable[[Occasion], str]  # says in a line what it did, or nothing. If it raises, it is tried again later.
    order: int = 50  # of the jobs that are due, the lowest goes first. Sync is 10, and filing should be 20.
    everywhere: bool = False  # otherwise it runs only on the machine that files


def all_jobs(workspace: Workspace) -> tuple[list[Job], dict[str, str]]:
    """The jobs in the order that they run, and by module, why any could not be listed."""
    found: list[Job] = []
    problems = {}
    for module in pkgutil.iter_modules(__path__):
        try:
            found += importlib.import_module(f"{__name__}.{module.name}").jobs(workspace)
        except BrainError as error:
            problems[module.name] = str(error)
    return sorted(found, key=lambda job: (job.order, job.name)), problems
