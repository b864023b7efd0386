"""All that is to be done, in groups: the tasks, what others owe, and the lists."""

import hashlib
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from weakref import WeakKeyDictionary

from secondbrain.agenda.deeds import with_lines
from secondbrain.language.words import fold
from secondbrain.people import cards
from secondbrain.tasks import checklists
from secondbrain.tasks.checklists import Item
from secondbrain.tasks.lists import task_list
from secondbrain.tasks.task import Task
from secondbrain.vault.links import name_of
from secondbrain.workspace import Workspace

_read: WeakKeyDictionary[Workspace, tuple[object, list[Task]]] = WeakKeyDictionary()
_reading = threading.Lock()


@dataclass(frozen=True)
class Row:
    """A task, or a checkbox of a list or of what is awaited."""

    key: str  # a task's id; for the others `path:line`
    title: str
    path: str
    line: int
    status: str = "open"
    due: date | None = None
    task: Task | None = None
    place: str = ""  # its project, or the note of the user's own that it stands in
    parent: str = ""  # the title of the task that it is a step of

    @property
    def stamp(self) -> str:
        """Tells whether it is still as it was shown. A task that repeats keeps its id from round to round."""
        details = self.task and (self.task.time, self.task.priority, self.task.repeat)
        return hashlib.sha256(repr((self.title, self.status, self.due, details)).encode()).hexdigest()[:10]


@dataclass(frozen=True)
class Group:
    kind: str  # overdue, today, day, later, undated, waiting, closed, project, person or list
    rows: list[Row]
    name: str = ""  # of a project, a person or a list
    day: date | None = None
    path: str = ""  # of the list, the card, or the note that stands for a project

    @property
    def key(self) -> str:
        return hashlib.sha256(repr((self.kind, self.name, self.day, self.path)).encode()).hexdigest()[:8]


class Board:
    """Use it within `index.steady()`. With `words`, only the rows that have each of them are listed."""

    DAYS_APART = 14  # later days are one group

    def __init__(self, workspace: Workspace, words: str = "") -> None:
        self._workspace, self._today, self._words = workspace, workspace.today(), fold(words).split()

    @cached_property
    def tasks(self) -> list[Task]:
        """Closed ones too. Thousands are slow to read, so they are kept for a minute, or until a note changes."""
        workspace = self._workspace
        state = hash(frozenset(workspace.index.listing().notes.items())), f"{workspace.now():%F %R}"
        with _reading:
            if _read.get(workspace, (None,))[0] != state:
                _read[workspace] = (
                    state,
                    [task for task in task_list(workspace).all() if not workspace.hides(task.path)],
                )
            return _read[workspace][1]

    def by_day(self, with_events: bool = True) -> list[Group]:
        groups: dict[tuple[str, date | None], list[Row]] = defaultdict(list)
        for row in self._open:
            if with_events or not (row.task and row.task.is_event):
                groups[self._when(row.due)].append(row)
        for kind, _ in groups:
            if kind == "overdue":  # what was due years ago must not bury yesterday's
                groups[kind, None].sort(key=lambda row: row.due or date.min, reverse=True)
        return [Group(kind, rows, day=day) for (kind, day), rows in groups.items()]

    def waiting(self) -> list[Group]:
        rows = self._matching(map(row_of, self._awaited))
        return [Group("waiting", rows)] if rows else []

    def by_project(self) -> list[Group]:
        groups: dict[tuple[str, str], list[Row]] = defaultdict(list)
        for row in self._open:
            groups[row.place, row.path if row.place and row.task and not row.task.project else ""].append(row)
        ordered = sorted(groups, key=lambda key: (not key[0], bool(key[1]), key[0].casefold()))
        return [Group("project", groups[name, path], name, path=path) for name, path in ordered]

    def by_person(self, only: str = "") -> list[Group]:
        """`only` is a card's path."""
        known = cards.Directory(cards.read_cards(self._workspace))
        rows = {row.task: row for row in self._open if row.task}
        theirs, own = cards.with_cards(known, rows, self._awaited)
        chosen = sorted((card for card in known if only in ("", card.path)), key=lambda card: card.names[0].casefold())
        found = (
            Group("person", [*map(rows.__getitem__, own[card.path]), *awaited], card.names[0], path=card.path)
            for card in chosen
            for awaited in [self._matching(map(row_of, theirs[card.path]))]
        )
        return [group for group in found if group.rows]

    def lists(self) -> list[Group]:
        return [
            Group("list", self._matching(map(row_of, items)), each.title, path=each.path)
            for each in checklists.lists(self._workspace)
            for items in [checklists.open_items(self._workspace.note(each.path))]
        ]

    def closed(self) -> list[Group]:
        """By the day of closing, the latest first. A box that was ticked by hand may not say."""
        rows = {row.task: row for row in self._rows(lambda task: task.status != "open") if row.task}
        groups: dict[date | None, list[Row]] = defaultdict(list)
        for task, _, day in with_lines(self._workspace, list(rows)):
            groups[day].append(rows[task])
        days = sorted(groups, key=lambda day: day or date.min, reverse=True)
        return [Group("closed", groups[day], day=day) for day in days]

    def find(self, key: str) -> Row | None:
        path = key.rpartition(":")[0]
        if not path:
            return next(iter(self._rows(lambda task: task.id == key)), None)
        items = (row for group in (*self.waiting(), *self.lists()) for row in group.rows)
        return next((row for row in items if row.key == key), None)

    @cached_property
    def _open(self) -> list[Row]:
        return self._rows(lambda task: task.status == "open" and not task.has_passed(self._today))

    @cached_property
    def _awaited(self) -> list[Item]:
        return checklists.awaited(self._workspace)

    def _rows(self, is_wanted: Callable[[Task], bool]) -> list[Row]:
        titles, home = {task.id: task.title for task in self.tasks}, self._workspace.layout.tasks_file
        return self._matching(
            replace(
                row_of(task),
                place=task.project or ("" if task.block or task.path == home else name_of(task.path)),
                parent=titles.get(task.parent or "", ""),
            )
            for task in filter(is_wanted, self.tasks)
        )

    def _matching(self, rows: Iterable[Row]) -> list[Row]:
        def has_words(row: Row) -> bool:
            text = fold(" ".join([row.title, row.place, *(row.task.labels if row.task else ())]))
            return all(word.lstrip("#") in text for word in self._words)

        return list(filter(has_words, rows) if self._words else rows)

    def _when(self, due: date | None) -> tuple[str, date | None]:
        if due is None:
            return "undated", None
        if due <= self._today:
            return "overdue" if due < self._today else "today", None
        return ("day", due) if (due - self._today).days <= self.DAYS_APART else ("later", None)


def row_of(thing: Task | Item) -> Row:
    if isinstance(thing, Task):
        return Row(thing.id, thing.title, thing.path, thing.line, thing.status, thing.due, thing)
    return Row(f"{thing.path}:{thing.line}", thing.title, thing.path, thing.line, due=thing.due)
