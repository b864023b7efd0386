"""What a user does to a task by naming it. Each change is one run."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from secondbrain.config import core
from secondbrain.config import tasks as config
from secondbrain.errors import NotFoundError, UsageError
from secondbrain.language.due import find_due, read_day
from secondbrain.tasks.lists import task_list
from secondbrain.tasks.task import Edit, NewTask, Task
from secondbrain.vault.entries import make_id
from secondbrain.vault.setup import ensure_vault
from secondbrain.workspace import Workspace

NONE = "none"  # in place of a day, time or repeat, takes it away
MAX_TITLE_CHARACTERS = 2000


@dataclass(frozen=True)
class TaskChanged:
    run: int | None  # None when it was so already
    task: Task


def listed(workspace: Workspace, due_by: str | None, closed_too: bool, hidden: bool = False) -> list[Task]:
    """With `hidden`, the private ones that an outward workspace leaves out."""
    last = None if due_by is None else _day(workspace, due_by)
    today, tasks = workspace.today(), task_list(workspace).all()
    tasks = [task for task in tasks if closed_too or (task.status == "open" and not task.has_passed(today))]
    tasks = [task for task in tasks if workspace.hides(task.path) == hidden]
    return [task for task in tasks if last is None or (task.due and task.due <= last)]


def add(
    workspace: Workspace,
    title: str,
    day: str | None = None,
    time: str | None = None,
    priority: int = 4,
    repeat: str | None = None,
    labels: Sequence[str] = (),
    project: str | None = None,
    parent: str | None = None,
) -> TaskChanged:
    ensure_vault(workspace)
    edit = read_edit(workspace, title, day, time, priority, repeat)
    new = NewTask(
        make_id(secrets.token_hex()),
        labels=tuple(labels),
        project=project,
        parent=parent and task_list(workspace).find(parent).id,
        title=edit["title"],
        due=edit.get("due"),
        time=edit.get("time"),
        priority=priority,
        repeat=edit.get("repeat"),
    )
    with workspace.writer.run("task") as changes:
        tasks = task_list(workspace)
        task = next((task for task in tasks.in_note(changes, tasks.add(changes, new)) if task.block == new.id), None)
        if task is None:
            raise UsageError("The task list ends inside a code block or a comment, where a task would not count.")
        changes.summary = f"Added “{task.title}”"
    return TaskChanged(changes.run_id, task)


def change(workspace: Workspace, reference: str, edit: Edit) -> TaskChanged:
    if not edit:
        raise UsageError("Say what to change: the title, day, time, priority or repeat.")
    found = task_list(workspace).find(reference)
    with workspace.writer.run("task") as changes:
        task = task_list(workspace).change(changes, found, **edit)
        moved = edit.keys() <= {"due", "time"}
        when = " ".join(map(str, filter(None, (task.due, task.time)))) or "no date"
        changes.summary = f"Moved “{task.title}” to {when}" if moved else f"Changed “{task.title}”"
    return TaskChanged(changes.run_id, task)


def complete(workspace: Workspace, reference: str) -> TaskChanged:
    found = task_list(workspace).find(reference)
    with workspace.writer.run("task") as changes:
        task = task_list(workspace).complete(changes, found, workspace.today())
        changes.summary = f"Completed “{task.title}”"
    return TaskChanged(changes.run_id, task)


def cancel(workspace: Workspace, reference: str) -> TaskChanged:
    found = task_list(workspace).find(reference)
    with workspace.writer.run("task") as changes:
        task = task_list(workspace).cancel(changes, found, workspace.today())
        changes.summary = f"Cancelled “{task.title}”"
    return TaskChanged(changes.run_id, task)


def reopen(workspace: Workspace, reference: str) -> TaskChanged:
    found = task_list(workspace).find(reference, closed=True)
    with workspace.writer.run("task") as changes:
        task = task_list(workspace).reopen(changes, found)
        changes.summary = f"Reopened “{task.title}”"
    return TaskChanged(changes.run_id, task)


def to_column(workspace: Workspace, reference: str, column: str) -> TaskChanged:
    try:
        found = task_list(workspace).find(reference)
    except NotFoundError as error:
        try:
            found = task_list(workspace).find(reference, closed=True)
        except NotFoundError:
            raise error from None
    with workspace.writer.run("task") as changes:
        task = task_list(workspace).to_column(changes, found, column, workspace.today())
        changes.summary = f"Moved “{task.title}” to {task.column}"
    return TaskChanged(changes.run_id, task)


def send(workspace: Workspace, reference: str) -> TaskChanged:
    """The sync that follows the run takes it to the service."""
    if config.list_name(workspace.settings) == "markdown":
        raise UsageError("There is no task service to send it to. Set one up: brain config set todoist_token TOKEN")
    found = task_list(workspace).find(reference)
    if found.status != "open":
        raise UsageError(f"“{found.title}” is already {found.status}.")
    if not workspace.gate.admits(found.path):
        raise UsageError(f"{found.path} is private, so its tasks stay here.")
    with workspace.writer.run("task") as changes:
        task = task_list(workspace).adopt(changes, found)
        changes.summary = f"Marked “{task.title}” to be sent"
    return TaskChanged(changes.run_id, task)


def reschedule(workspace: Workspace, reference: str, day: str | None) -> TaskChanged:
    """A `day` of None takes the date away."""
    return change(workspace, reference, read_edit(workspace, day=NONE if day is None else day))


def read_edit(
    workspace: Workspace,
    title: str | None = None,
    day: str | None = None,
    time: str | None = None,
    priority: int | None = None,
    repeat: str | None = None,
) -> Edit:
    """An edit from what a person typed. `day` may hold a time too: `friday at 3pm`."""
    edit = Edit()
    if title is not None:
        if len(title) > MAX_TITLE_CHARACTERS:
            raise UsageError(f"A task's title holds at most {MAX_TITLE_CHARACTERS:,} characters.")
        edit["title"] = workspace.redact(title)
    if day is not None:
        edit["due"] = None if day.strip().lower() == NONE else _day(workspace, day)
        said = find_due(f"on {day}", workspace.zoned(workspace.spoken()), workspace.settings[core.DATE_ORDER])
        if said and said.time:
            edit["time"] = f"{said.time:%H:%M}"
    if time is not None:
        edit["time"] = None if time.strip().lower() == NONE else _time(workspace, time)
    if priority is not None:
        edit["priority"] = priority
    if repeat is not None:
        edit["repeat"] = None if repeat.strip().lower() == NONE else " ".join(repeat.split())
    return edit


def _day(workspace: Workspace, words: str) -> date:
    return read_day(words, workspace.spoken(), workspace.settings[core.DATE_ORDER])


def _time(workspace: Workspace, words: str) -> str:
    if re.fullmatch(r"\d\d?:\d\d", words.strip()):
        return words.strip().zfill(5)
    said = find_due(f"today at {words}", workspace.zoned(workspace.now()))
    if said is None or said.time is None or said.rest:
        raise UsageError(f"Cannot read {words!r} as a time. Try 09:30 or 3pm.")
    return f"{said.time:%H:%M}"
