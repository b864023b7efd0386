"""The vault's own task list: every checkbox in it, and one note that new ones are added to."""

import secrets
from dataclasses import replace
from datetime import date, timedelta
from typing import Unpack

from secondbrain.errors import NotFoundError, UsageError, VaultError
from secondbrain.runs.changes import ChangeSet
from secondbrain.runs.outside import Synced
from secondbrain.tasks.checklists import LIST, WAITING
from secondbrain.tasks.kanban import Column, is_card
from secondbrain.tasks.lines import Lines
from secondbrain.tasks.lists import TaskList
from secondbrain.tasks.matcher import Matcher
from secondbrain.tasks.recurrence import first_day, next_day
from secondbrain.tasks.task import Edit, NewTask, Task, task_id
from secondbrain.vault import checkboxes, sections
from secondbrain.vault.checkboxes import Checkbox
from secondbrain.vault.entries import make_id
from secondbrain.vault.layout import OWNER_PROPERTY
from secondbrain.vault.note import Note
from secondbrain.workspace import Workspace

EMPTY_LIST = f"---\n{OWNER_PROPERTY}: tasks\n---\n# Tasks\n"
_PUT_AWAY = {"keep/archived", "keep/deleted"}  # as Obsidian's importer tags such notes of Google Keep


def open_list(workspace: Workspace) -> TaskList:
    return MarkdownTasks(workspace)


class MarkdownTasks:
    """See `TaskList` for what each method promises."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._layout = workspace.layout
        self._lines = Lines(self._layout.obsidian)

    def all(self) -> list[Task]:
        vault = self._workspace.vault
        holding = self._workspace.index.notes("checkboxes")
        paths = (note.path for note in holding if note.properties.text(OWNER_PROPERTY) not in (WAITING, LIST))
        notes = (Note(path, vault.read(path)) for path in paths)
        tasks = [
            task
            for note in notes
            if not _PUT_AWAY & {tag.lower() for tag in note.properties.list("tags")}
            for task, _ in self._lines.of(note.path, note.text).read(note)
        ]
        if len({task.id for task in tasks}) < len(tasks):  # a line of ours in a copy of its note is the same task
            home = self._layout.tasks_file
            by_rank = sorted(tasks, key=lambda task: (task.path == home, -len(task.path)))
            places = {task.id: task for task in by_rank if task.block}
            tasks = [task for task in tasks if not task.block or places[task.id] is task]
        return sorted(tasks, key=lambda task: (task.due or date.max, task.priority, task.time or "24", not task.block))

    def find(self, reference: str, closed: bool = False) -> Task:
        tasks = self.all()
        if exact := [task for task in tasks if reference in (task.id, task.block, f"{task.path}:{task.line}")]:
            return exact[0]
        matcher = Matcher(task for task in tasks if (task.status != "open") == closed)
        found = [fit.task for fit in matcher.named(reference)]
        which, listing = ("closed", "brain tasks --all") if closed else ("open", "brain tasks")
        if not found:
            raise NotFoundError(f"No {which} task matches {reference!r}. `{listing}` lists them.")
        if len(found) > 1:
            choices = "".join(f"\n  {task.id}  {task.title}" for task in found[:10])
            raise UsageError(f"{len(found)} {which} tasks match {reference!r}. Name one by its id:{choices}")
        return found[0]

    def in_note(self, changes: ChangeSet, path: str) -> list[Task]:
        return [task for task, _ in self._read(changes, path)]

    def add(self, changes: ChangeSet, task: NewTask) -> str:
        if not task.due and (task.time or task.repeat):
            task = replace(task, due=self._first_day(task.time, task.repeat))
        if task.parent:
            return self._add_under(changes, task.parent, task)
        path = task.path or self._layout.tasks_file
        text, lines = changes.read(path), self._style(changes, path)
        if column := lines.board and lines.board.first_open:
            self._splice(changes, path, column.end, column.end, [lines.new(task)])
            return path
        added = sections.append(EMPTY_LIST if text is None else text, self._lines.new(task).text + "\n")
        changes.write(path, added, blank=EMPTY_LIST)
        return path

    def change(self, changes: ChangeSet, task: Task, **edit: Unpack[Edit]) -> Task:
        task, box = self._locate(changes, task)
        if "due" in edit and edit["due"] is None:
            edit.setdefault("time", None)
        elif not task.due and "due" not in edit and (edit.get("time") or edit.get("repeat")):
            edit["due"] = self._first_day(edit.get("time"), edit.get("repeat"))
        return self._rewrite(changes, task, box, self._style(changes, task.path).edited(box, edit))

    def complete(self, changes: ChangeSet, task: Task, today: date) -> Task:
        """A task that repeats gets its next occurrence on the line above or below, as the plugin does it.

        Our block id moves with it, so that the task keeps its id from round to round.
        """
        task, box = self._locate(changes, task)
        if task.status != "open":
            raise UsageError(f"“{task.title}” is already {task.status}.")
        if task.repeat:
            following = self._style(changes, task.path).next_occurrence(box, task.repeat, today)
            if task.block:
                following, box = following.with_block_id(task.block), box.with_block_id(None)
            done = self._lines.marked(box, "done", today)
            if not self._lines.repeats_below:
                return self._replace(changes, task.path, box, [following, done])
            self._splice(changes, task.path, box.line, box.line, [following])
            return self._replace(changes, task.path, box, [done])
        for child in self.in_note(changes, task.path):
            if child.parent == task.id and child.block and child.status == "open" and not child.repeat:
                self.complete(changes, child, today)
        return self.set_status(changes, task, "done", today)

    def cancel(self, changes: ChangeSet, task: Task, today: date) -> Task:
        task, _ = self._locate(changes, task)
        if task.status != "open":
            raise UsageError(f"“{task.title}” is already {task.status}.")
        for child in self.in_note(changes, task.path):
            if child.parent == task.id and child.block and child.status == "open":
                self.cancel(changes, child, today)
        return self.set_status(changes, task, "cancelled", today)

    def reopen(self, changes: ChangeSet, task: Task) -> Task:
        task, box = self._locate(changes, task)
        if task.status == "open":
            raise UsageError(f"“{task.title}” is open already.")
        listed = self._read(changes, task.path)
        for other, _ in listed if task.repeat and task.status == "done" else ():
            if other.status == "open" and other.is_round_of(task):  # its next round goes back a round
                place = self.change(changes, other, due=task.due, time=task.time).line
                self._splice(changes, task.path, box.line - 1, box.line, [])  # last, since that may change its id
                return next(one for one in self.in_note(changes, task.path) if one.line == place - (box.line < place))
        for child, line in listed:
            closed_with_it = child.status == task.status and line.day(task.status) == box.day(task.status)
            if child.parent == task.id and closed_with_it:
                self.reopen(changes, child)
        return self.set_status(changes, task, "open", date.min)

    def carry_on(self, changes: ChangeSet, done: Task, today: date) -> Task:
        """The next round of a repeating task of ours that was ticked in an editor, which leaves the id behind."""
        done, box = self._locate(changes, done)
        for task, following in self._read(changes, done.path):
            if task.status == "open" and not following.block_id and task.is_round_of(done):
                self._replace(changes, done.path, box, [box.with_block_id(None)])
                return self._replace(changes, done.path, following, [following.with_block_id(done.block)])
        if not done.repeat or not next_day(done.repeat, today):
            return done
        self.complete(changes, self.set_status(changes, done, "open", today), box.day("done") or today)
        return self._locate(changes, done)[0]

    def set_status(self, changes: ChangeSet, task: Task, status: str, day: date) -> Task:
        """Only the mark and its date: nothing repeats, and subtasks stay as they are."""
        task, box = self._locate(changes, task)
        task = self._rewrite(changes, task, box, self._lines.marked(box, status, day))
        board = self._style(changes, task.path).board
        if status == "open" and task.status != "open" and board and board.first_open and is_card(box.text):
            return self._move(changes, task, board.first_open)  # its column would keep it done
        return task

    def to_column(self, changes: ChangeSet, task: Task, name: str, today: date) -> Task:
        task, box = self._locate(changes, task)
        board = self._style(changes, task.path).board
        if board is None or not is_card(box.text):
            raise UsageError(f"“{task.title}” is no card of a Kanban board.")
        column = board.named(name)
        if column == board.column_at(task.line):
            return task
        if column.is_done and task.status == "open":
            task = self.complete(changes, task, today)
        elif not column.is_done and task.status != "open":
            task = self._rewrite(changes, task, box, self._lines.marked(box, "open", today))
        board = self._style(changes, task.path).board
        assert board
        return self._move(changes, task, board.named(name))

    def adopt(self, changes: ChangeSet, task: Task) -> Task:
        task, box = self._locate(changes, task)
        if task.block:
            return task
        if box.block_id:
            raise UsageError(f"“{task.title}” has a block id of yours, ^{box.block_id}, and a line has room for one.")
        return self._replace(changes, task.path, box, [box.with_block_id(make_id(secrets.token_hex()))])

    def remove(self, changes: ChangeSet, task: Task) -> None:
        for child in self.in_note(changes, task.path):
            if child.parent == task.id and child.block:
                self.remove(changes, child)
        _, box = self._locate(changes, task)
        self._splice(changes, task.path, box.line - 1, box.line, [])

    def sync(self) -> Synced:
        return Synced()

    def _add_under(self, changes: ChangeSet, parent: str, task: NewTask) -> str:
        ids = (parent, task_id(parent))
        # The index knows nothing yet of a parent that this change set has added.
        pending = (found for path in changes.paths if path.endswith(".md") for found in self.in_note(changes, path))
        owner = next((found for found in pending if found.id in ids), None) or self.find(parent)
        _, box = self._locate(changes, owner)
        lines = (changes.read(owner.path) or "").split("\n")
        end = checkboxes.last_line(lines, box)
        siblings = [child.indent for found, child in self._read(changes, owner.path) if found.parent == owner.id]
        indent = siblings[0] if siblings else box.indent + ("\t" if "\t" in box.indent else "    ")
        self._splice(changes, owner.path, end, end, [self._lines.new(task, indent)])
        return owner.path

    def _first_day(self, time: str | None, repeat: str | None) -> date | None:
        """A time or a repeat needs a day: the first on which it still lies ahead."""
        now = self._workspace.now() if time else self._workspace.spoken()
        return first_day(repeat or "every day", now.date() + timedelta(days=(time or "24") < f"{now:%H:%M}"))

    def _move(self, changes: ChangeSet, card: Task, column: Column) -> Task:
        """To the end of the column, with all that is nested in it."""
        lines = (changes.read(card.path) or "").split("\n")
        start, end = card.line - 1, checkboxes.last_line(lines, Checkbox(lines[card.line - 1], card.line))
        place = column.end - (end - start) * (column.end >= end)
        moved, lines[start:end] = lines[start:end], []
        changes.write(card.path, "\n".join([*lines[:place], *moved, *lines[place:]]))
        return next(task for task in self.in_note(changes, card.path) if task.line == place + 1)

    def _style(self, changes: ChangeSet, path: str) -> Lines:
        return self._lines.of(path, changes.read(path) or "")

    def _read(self, changes: ChangeSet, path: str) -> list[tuple[Task, Checkbox]]:
        return self._style(changes, path).read(Note(path, changes.read(path) or ""))

    def _locate(self, changes: ChangeSet, task: Task) -> tuple[Task, Checkbox]:
        """A sync may change hundreds of tasks in a long note, so one that is still on its line is read alone."""
        for line in (changes.read(task.path) or "").split("\n")[task.line - 1 : task.line]:
            if found_there := self._read_alone(task, Checkbox(line, task.line)):
                return found_there, Checkbox(line, task.line)
        for found, box in self._read(changes, task.path):
            if found.id == task.id:
                return found, box
        raise VaultError(f"“{task.title}” is no longer in {task.path}.")

    def _read_alone(self, task: Task, box: Checkbox) -> Task | None:
        """What `box` says of `task`, if it has the task's block id. A card cannot be read without its board."""
        is_enough = task.block and task.column is None
        found = self._lines.read(Note(task.path, box.text.removeprefix(box.indent))) if is_enough else []
        if not found or found[0][0].block != task.block:
            return None
        return replace(found[0][0], id=task.id, line=box.line, parent=task.parent)

    def _rewrite(self, changes: ChangeSet, task: Task, old: Checkbox, new: Checkbox) -> Task:
        if changed := self._read_alone(task, replace(new, line=old.line)):
            self._splice(changes, task.path, old.line - 1, old.line, [new])
        return changed or self._replace(changes, task.path, old, [new])

    def _replace(self, changes: ChangeSet, path: str, old: Checkbox, new: list[Checkbox]) -> Task:
        self._splice(changes, path, old.line - 1, old.line, new)
        return next(task for task in self.in_note(changes, path) if task.line == old.line + len(new) - 1)

    def _splice(self, changes: ChangeSet, path: str, start: int, end: int, new: list[Checkbox]) -> None:
        lines = (changes.read(path) or "").split("\n")
        lines[start:end] = [box.text for box in new]
        changes.write(path, "\n".join(lines))
