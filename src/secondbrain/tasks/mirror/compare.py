"""One task on both sides: take in what changed at the service, and say what to send to it."""

from datetime import date

from secondbrain.config.tasks import sending_tag
from secondbrain.language.sentences import shorten
from secondbrain.runs.changes import ChangeSet
from secondbrain.runs.outside import Synced
from secondbrain.tasks.markdown_list import MarkdownTasks
from secondbrain.tasks.mirror.ledger import Link
from secondbrain.tasks.mirror.remote import Command, RemoteTask, Values
from secondbrain.tasks.recurrence import next_day
from secondbrain.tasks.task import Edit, Task
from secondbrain.vault.checkboxes import without_signs
from secondbrain.workspace import Workspace

TITLE_CHARACTERS = 480
SHARED = ("title", "when", "priority")
_NAMES = {"title": "title", "when": "date", "priority": "priority"}


def values_of(task: Task, neighbours: list[Task], workspace: Workspace) -> Values:
    """All that is ever sent of a task. The tag that had it sent is no part of that."""
    tag = sending_tag(workspace.settings)
    title = " ".join(word for word in task.title.split() if not tag or word.lower() != f"#{tag}") or task.title
    finished = (other for other in neighbours if other.status == "done" and other.repeat == task.repeat)
    return {
        "title": shorten(workspace.gate.text(title), TITLE_CHARACTERS),
        "when": task.due and "T".join(filter(None, (task.due.isoformat(), task.time))),
        "priority": task.priority,
        "closed": task.status != "open",
        "repeat": task.repeat,
        "labels": [label for label in task.labels if label.lower() != tag],
        "project": task.project,
        "rounds": sum(other.title.startswith(task.title) for other in finished) if task.repeat else 0,
    }


def settle(link: Link, remote: RemoteTask) -> bool:
    """Count the commands that took effect as agreed, whether or not their replies arrived.

    Returns whether one of them moved a repeating task on.
    """
    moved_on = False
    for action, sent in list(link.outbox.items()):
        seen = {name: remote.values[name] == value for name, value in sent.values.items() if name in remote.values}
        if action == "close" and remote.repeat:
            took_effect = moved_on = sent.accepted or remote.values["when"] != link.there["when"]
        else:
            took_effect = sent.accepted or action == "add" or (bool(seen) and all(seen.values()))
        if took_effect:
            # Without a reply, what only the vault sets may not have arrived, and is sent again.
            sure = sent.accepted or action != "update"
            agreed = {name: value for name, value in sent.values.items() if sure or name in seen}
            if action == "close" and "when" in agreed:
                # Each side works out the next date in its own way, and the later one wins.
                agreed["when"] = min(agreed["when"] or "", remote.values["when"] or "") or None
            link.here |= agreed
            link.there |= agreed
            del link.outbox[action]
    return moved_on


class Comparison:
    def __init__(
        self, tasks: MarkdownTasks, changes: ChangeSet, today: date, synced: Synced, workspace: Workspace
    ) -> None:
        self._tasks = tasks
        self._changes = changes
        self._today = today
        self._synced = synced
        self._workspace = workspace

    def take_in(self, task: Task, here: Values, link: Link, remote: RemoteTask, moved_on: bool) -> Values:
        """Where both sides changed a value, the service's stands. Returns the task's values afterwards."""
        service, there, before = self._synced.service, remote.values, here
        changed = [name for name in (*SHARED, "closed") if there[name] != link.there[name]]
        wanted = [name for name in changed if there[name] != here[name]]
        if here["rounds"] > link.here["rounds"] and "when" in changed:  # this round was ticked on both sides
            moved_on = True
            link.here["rounds"] = here["rounds"]
        for name in wanted:
            if name in _NAMES and here[name] != link.here[name] and not moved_on:
                self._synced.kept.append(f"“{task.title}” keeps the {_NAMES[name]} that you gave it in {service}.")
        if "when" in wanted and not moved_on and self._came_round(task, remote):
            done = self._tasks.complete(self._changes, task, self._today)
            task = next(found for found in self._tasks.in_note(self._changes, done.path) if found.id == task.id)
            self._synced.received.append(f"“{task.title}” was completed in {service}, and comes round again.")
        elif moved_on and "closed" in wanted:  # it repeats there alone
            self._synced.received.append(f"“{task.title}” comes round again in {service}.")
        elif names := [_NAMES[name] for name in wanted if name in _NAMES]:
            self._synced.received.append(f"“{task.title}” has a new {' and '.join(names)} from {service}.")
        if edit := _edit({name: there[name] for name in wanted}):
            if "title" in edit:
                edit["title"] = self._workspace.redact(edit["title"])
            task = self._tasks.change(self._changes, task, **edit)
        if "closed" in wanted:
            status = "done" if there["closed"] else "open"
            task = self._tasks.set_status(self._changes, task, status, remote.closed_on or self._today)
            verb = "completed" if there["closed"] else "reopened"
            if not moved_on:
                self._synced.received.append(f"“{task.title}” was {verb} in {service}.")
        if wanted:
            here = values_of(
                task, self._tasks.in_note(self._changes, task.path) if task.repeat else [], self._workspace
            )
        for name in changed:
            link.here[name], link.there[name] = here[name], there[name]
        if here["rounds"] != before["rounds"] or here["rounds"] < link.here["rounds"]:
            link.here["rounds"] = here["rounds"]
        return here

    def _came_round(self, task: Task, remote: RemoteTask) -> bool:
        """A service moves a repeating task's date on when it is completed, and leaves no other sign."""
        if not (task.repeat and task.due and task.status == "open" and remote.repeat and remote.values["when"]):
            return False
        day, following = date.fromisoformat(remote.values["when"][:10]), next_day(task.repeat, task.due)
        if following and task.repeat.endswith("when done"):
            return day > task.due
        while following and following < day and following <= self._today:  # rounds that were missed are skipped
            following = next_day(task.repeat, following)
        return day == following


def to_send(task: Task, here: Values, link: Link, remote: RemoteTask) -> list[Command]:
    assert task.block
    changed = {name: value for name, value in here.items() if value != link.here[name]}
    if here["closed"] and "closed" in changed and remote.repeat and task.status == "cancelled" and not remote.annotated:
        return [Command(task.block, "delete", {}, task.title, remote)]  # closing it would only move it on
    if "closed" in changed and not here["closed"]:
        return [Command(task.block, "reopen", {"closed": False}, task.title, remote)]
    if "rounds" in changed and "when" in changed and not remote.values["closed"]:
        return [Command(task.block, "close", {"rounds": here["rounds"], "when": here["when"]}, task.title, remote)]
    link.here["rounds"] = here["rounds"]
    if remote.values["closed"]:
        return []
    commands = []
    if update := {name: changed[name] for name in (*SHARED, "repeat", "labels") if name in changed}:
        if "repeat" in update:
            update["when"] = here["when"]
        if "labels" in update:
            update["dropped_labels"] = [label for label in link.here["labels"] if label not in here["labels"]]
        commands.append(Command(task.block, "update", update, task.title, remote, repeat=task.repeat))
    if "project" in changed and not remote.parent:
        commands.append(Command(task.block, "move", {"project": here["project"]}, task.title, remote))
    if "closed" in changed and not commands:  # by itself, so that a moved date can only mean that it took effect
        commands.append(Command(task.block, "close", {"closed": True}, task.title, remote))
    return commands


def _edit(values: Values) -> Edit:
    edit = Edit()
    if without_signs(values.get("title", "")):
        edit["title"] = values["title"]
    if "priority" in values:
        edit["priority"] = values["priority"]
    if "when" in values:
        day, _, time = (values["when"] or "").partition("T")
        edit["due"], edit["time"] = date.fromisoformat(day) if day else None, time or None
    return edit
