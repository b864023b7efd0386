"""Fit a new task in among the open ones."""

import re
from collections import Counter
from datetime import date, timedelta

from secondbrain.config import filing as config
from secondbrain.language import words
from secondbrain.reports.items import Item
from secondbrain.tasks.task import Task
from secondbrain.vault.instructions import is_from_agent_second_brain
from secondbrain.workspace import Workspace

DAYS_AHEAD = 3
FULL_DAY = 3  # tasks
_EMPTY_WORDS = frozenset("the a an my our some to for about please свой свою свои мой мою".split())


class Workload:
    def __init__(self, workspace: Workspace, tasks: list[Task]) -> None:
        choice = workspace.settings[config.AUTO_DATES]
        self._auto = is_from_agent_second_brain(workspace.vault) if choice == "auto" else choice == "on"
        self._today = workspace.now().date()
        self._load = Counter[date | None]()
        self._open: dict[frozenset[str], list[tuple[Task, str]]] = {}
        for task in tasks:
            if task.status == "open" and not task.parent:
                self.add(task)

    def add(self, task: Task, entry: str = "") -> None:
        self._load[task.due] += 1
        self._open.setdefault(_key(task.title), []).append((task, entry))

    def discard(self, task: Task) -> None:
        key = _key(task.title)
        self._open[key] = [each for each in self._open.get(key, ()) if each[0].id != task.id]

    def same_as(self, item: Item) -> Task | None:
        """The open task that `item` repeats. Two appointments, or two days named in one breath, are two tasks."""
        for task, entry in self._open.get(_key(item.title), ()):
            differs = task.due and item.due and (task.due, task.time) != (item.due, item.time)
            if not (differs and (entry == item.entry or (task.time and item.time))):
                return task
        return None

    def free_day(self, said_on: date) -> date | None:
        """None unless automatic dates are on."""
        day = max(said_on + timedelta(days=DAYS_AHEAD), self._today)
        while self._load[day] >= FULL_DAY:
            day += timedelta(days=1)
        return day if self._auto else None


def _key(title: str) -> frozenset[str]:
    said = words.split(words.fold(re.sub(r"(?<!\S)#[^\W\d]\S*|['’]s\b", "", title)))
    return frozenset(words.stem(word) for word in said if word not in _EMPTY_WORDS) or frozenset([title])
