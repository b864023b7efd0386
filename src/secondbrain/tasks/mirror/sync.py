"""A whole sync: look at the service, compare under the write lock, send, and look again until both agree."""

import re
import uuid
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache

from secondbrain.config import tasks as config
from secondbrain.errors import UsageError
from secondbrain.language.plural import count
from secondbrain.runs.changes import ChangeSet
from secondbrain.runs.outside import Synced, task_lines
from secondbrain.tasks.markdown_list import MarkdownTasks
from secondbrain.tasks.mirror.compare import SHARED, Comparison, settle, to_send, values_of
from secondbrain.tasks.mirror.imports import bring_in
from secondbrain.tasks.mirror.ledger import Ledger, Link, Sent
from secondbrain.tasks.mirror.remote import IMPORTED, Command, Remote, RemoteTask, Values
from secondbrain.tasks.task import Task, task_id
from secondbrain.workspace import Workspace

MAX_ROUNDS = 10  # a subtask goes in the round after its parent
BATCH = 100
_SYNCED_BY_A_PLUGIN = re.compile(r"\b(?:todoist_id|tid)::")  # Obsidian's Todoist plugins use the same tag
_DONE = {
    "add": "Added “{}” to {}.",
    "update": "Changed “{}” in {}.",
    "move": "Moved “{}” to another project in {}.",
    "close": "Completed “{}” in {}.",
    "reopen": "Reopened “{}” in {}.",
    "delete": "Removed “{}” from {}.",
}


class Sync:
    """The caller makes sure that only one runs at a time."""

    def __init__(self, workspace: Workspace, tasks: MarkdownTasks, remote: Remote, synced: Synced) -> None:
        self._workspace = workspace
        self._tasks = tasks
        self._remote = remote
        self._synced = synced
        self._ledger = Ledger(workspace.state, remote.name)
        self._today = workspace.today()
        self._tag = config.sending_tag(workspace.settings)
        self._tried: set[str] = set()
        self._annotated: set[str] = set()  # ids of tasks that hold more than the service's lists show

    def run(self) -> None:
        ledger = self._ledger
        if ledger.account != (account := self._remote.account()):  # its tasks are not the ones that we knew
            ledger.account, ledger.synced_at, ledger.links = account, None, {}
        self._workspace.writer.recover()
        self._adopt_tagged()
        for _ in range(MAX_ROUNDS):
            began = datetime.now(UTC)
            fetched, everything = self._fetch()
            with self._workspace.writer.run("sync") as changes:
                heard = len(self._synced.received)
                commands = self._compare(changes, fetched, everything)
                news = self._synced.received[heard:]
                changes.summary = news[0] if len(news) == 1 else f"Brought tasks in step with {self._remote.name}"
            self._synced.run = changes.run_id or self._synced.run
            ledger.synced_at = began.isoformat()
            if self._would_destroy(commands, [*everything, *filter(None, fetched.values())]):
                ledger.save()
                continue  # and compare again, knowing that
            commands = self._put_in_outbox(commands)
            ledger.save()
            if not commands:
                break
            for start in range(0, len(commands), BATCH):
                self._send(commands[start : start + BATCH])
        for link in ledger.links.values():
            self._synced.refused += [sent.error for sent in link.outbox.values() if sent.error]

    def _adopt_tagged(self) -> None:
        tasks = self._tasks.all() if self._tag else []
        # Ticked in an editor, one of ours leaves its id behind. Its next round is given that id, not a new one.
        ticked = [task for task in tasks if task.block and task.repeat and task.status == "done"]
        tagged = [
            task
            for task in tasks
            if task.status == "open" and not task.block and self._tag in map(str.lower, task.labels)
            if self._workspace.gate.admits(task.path) and not _SYNCED_BY_A_PLUGIN.search(task.title)
            if not any(done.path == task.path and task.is_round_of(done) for done in ticked)
        ]
        if not tagged:
            return
        with self._workspace.writer.run("sync") as changes:
            # From the bottom up: of two with the same words, the second is known by the first's being there.
            for task in sorted(tagged, key=lambda task: -task.line):
                try:
                    self._tasks.adopt(changes, task)
                except UsageError as error:
                    self._synced.refused.append(f"{error} It is not sent.")
            changes.summary = f"Marked the tasks with #{self._tag} to be sent to {self._remote.name}"

    def _ours(self) -> dict[str, Task]:
        """By block id. Private ones stay here, unless they came from the service."""
        admits = cache(self._workspace.gate.admits)
        ours = {task.block: task for task in self._tasks.all() if task.block and task.id == task_id(task.block)}
        shared = {block: task for block, task in ours.items() if block.startswith(IMPORTED) or admits(task.path)}
        self._synced.private = sum(task.status == "open" for block, task in ours.items() if block not in shared)
        home = self._workspace.layout.tasks_file
        return dict(sorted(shared.items(), key=lambda pair: (pair[1].path != home, pair[1].path, pair[1].line)))

    def _fetch(self) -> tuple[dict[str, RemoteTask | None], list[RemoteTask]]:
        """What the service holds for each block id that was looked for, and all its open tasks."""
        ledger, ours = self._ledger, self._ours()
        everything = self._remote.open_tasks()
        found: dict[str, RemoteTask | None] = {}

        def match(remotes: list[RemoteTask]) -> None:
            by_id, by_block = {task.id: task for task in remotes}, {task.block: task for task in reversed(remotes)}
            for block in (ours.keys() | ledger.links.keys()) - found.keys():
                known = ledger.links[block].remote if block in ledger.links else None
                if task := by_id.get(known) if known else by_block.get(block):
                    found[block] = task

        match(everything)
        for block, link in ledger.links.items():
            if link.remote and link.there["closed"] and not link.outbox:
                found.setdefault(block, RemoteTask(link.remote, block, dict(link.there)))
        sought = {*ledger.links, *(block for block, task in ours.items() if task.status == "open")}
        if sought - found.keys():
            match(self._remote.closed_tasks(datetime.fromisoformat(ledger.synced_at) if ledger.synced_at else None))
        for block in sought - found.keys():
            known = ledger.links[block].remote if block in ledger.links else None
            found[block] = self._remote.get(known) if known else None
        return {block: task and self._as_known(task) for block, task in found.items()}, [
            *map(self._as_known, everything)
        ]

    def _as_known(self, task: RemoteTask) -> RemoteTask:
        return replace(task, annotated=True) if task.id in self._annotated else task

    def _would_destroy(self, commands: list[Command], known: list[RemoteTask]) -> bool:
        """Look closely at each task that is about to be deleted, and at the subtasks that would go with it."""
        before = len(self._annotated)
        for doomed in (command.target for command in commands if command.action == "delete" and command.target):
            family = [doomed.id]
            for member in family:
                family += {task.id for task in known if task.parent == member} - set(family)
                if (whole := self._remote.get(member)) and whole.annotated:
                    self._annotated |= {doomed.id, member, whole.parent or member}
        return len(self._annotated) > before

    def _compare(
        self, changes: ChangeSet, fetched: dict[str, RemoteTask | None], everything: list[RemoteTask]
    ) -> list[Command]:
        links, ours = self._ledger.links, self._ours()
        comparison = Comparison(self._tasks, changes, self._today, self._synced, self._workspace)
        notes: dict[str, list[Task]] = {}
        commands = []
        for block, task in ours.items():
            if block not in fetched:
                continue
            link, remote = links.get(block), fetched[block]
            if task.repeat and task.status == "done" and link and not link.here["closed"]:
                task = self._tasks.carry_on(changes, task, self._today)
                notes.pop(task.path, None)
            if task.repeat and task.path not in notes:
                notes[task.path] = self._tasks.in_note(changes, task.path)
            here = values_of(task, notes.get(task.path, []), self._workspace)
            if remote is None:
                commands += self._absent(changes, task, here, ours, fetched)
                continue
            if link is None:  # the ledger was lost: what either side has closed is closed, and else the service wins
                link = links[block] = Link(None, here | {"closed": False}, here | {"closed": False})
            link.remote, link.withdrawn = remote.id, False
            here = comparison.take_in(task, here, link, remote, settle(link, remote))
            commands += to_send(task, here, link, remote)
        linked = {link.remote for link in links.values()}
        commands += self._withdraw([block for block in links if block not in ours], fetched, everything)
        self._import(changes, [task for task in everything if task.block not in ours and task.id not in linked])
        return commands

    def _import(self, changes: ChangeSet, unknown: list[RemoteTask]) -> None:
        """A shared project holds other people's tasks and words, so it stays out."""
        new = [task for task in unknown if task.block.startswith(IMPORTED) and not self._remote.is_shared(task.project)]
        service = self._remote.name
        if (
            new
            and self._workspace.settings[config.IMPORT]
            and (links := bring_in(self._workspace, changes, service, new))
        ):
            self._ledger.links |= links
            self._synced.received.append(f"Copied {count(len(links), 'task')} from {service}.")

    def _absent(
        self,
        changes: ChangeSet,
        task: Task,
        here: Values,
        ours: dict[str, Task],
        fetched: dict[str, RemoteTask | None],
    ) -> list[Command]:
        """The service does not have it: it is new, or has been deleted there."""
        assert task.block
        links = self._ledger.links
        link = links.get(task.block)
        deleted = task.block.startswith(IMPORTED)  # a copy is never sent back as a new task
        if link and (link.remote or here["closed"] or any(sent.accepted for sent in link.outbox.values())):
            del links[task.block]
            deleted |= not (link.withdrawn or link.here["closed"] or "delete" in link.outbox)
        if here["closed"]:
            return []
        if deleted:
            self._tasks.set_status(changes, task, "cancelled", self._today)
            self._synced.received.append(f"“{task.title}” was deleted in {self._remote.name}, and is cancelled.")
            return []
        parent = next((found for found in ours.values() if found.id == task.parent and found.status == "open"), None)
        target = fetched.get(parent.block or "") if parent else None
        if parent and target is None:
            return []
        links.setdefault(task.block, Link(None, dict(here), dict(here)))
        return [Command(task.block, "add", here, task.title, target)]

    def _withdraw(
        self, missing: list[str], fetched: dict[str, RemoteTask | None], everything: list[RemoteTask]
    ) -> list[Command]:
        """Delete what a run of ours took out of the vault. A line that the user deleted is only let go of."""
        ledger, journal = self._ledger, self._workspace.writer.journal
        for run in journal.ids_after(ledger.last_run) if missing else ():
            before, after = task_lines(journal.changes(run))
            for block in (before.keys() - after.keys()) & set(missing):
                ledger.links[block].withdrawn = True
        ledger.last_run = next((run.id for run in journal.recent(1)), 0)
        doomed: dict[str, RemoteTask] = {}
        for block in missing:
            if (remote := fetched.get(block)) and ledger.links[block].withdrawn:
                ledger.links[block].remote = remote.id
                settle(ledger.links[block], remote)
                doomed[block] = remote
            else:
                del ledger.links[block]
        # Deleting a task deletes its subtasks, so one that stays keeps its parents too.
        while kept := [
            block for block, remote in doomed.items() if self._is_changed(block, remote, doomed, everything)
        ]:
            for block in kept:
                title, verb = doomed.pop(block).values["title"], "made" if block.startswith(IMPORTED) else "changed"
                self._synced.kept.append(f"“{title}” stays in {self._remote.name}, where you have {verb} it.")
                del ledger.links[block]
        ids = {remote.id for remote in doomed.values()}
        return [
            Command(block, "delete", {}, remote.values["title"], remote)
            for block, remote in doomed.items()
            if remote.parent not in ids
        ]

    def _is_changed(
        self, block: str, remote: RemoteTask, doomed: dict[str, RemoteTask], everything: list[RemoteTask]
    ) -> bool:
        agreed = self._ledger.links[block].there
        return (
            remote.annotated
            or any(remote.values[name] != agreed[name] for name in (*SHARED, "closed"))
            or any(other.parent == remote.id and other not in doomed.values() for other in everything)
            or (
                not agreed["closed"]
                and (
                    set(remote.labels) != set(agreed["labels"])
                    or bool(remote.repeat) != bool(agreed["repeat"])
                    or (not remote.parent and remote.project != self._remote.project_id(agreed["project"]))
                )
            )
        )

    def _put_in_outbox(self, commands: list[Command]) -> list[Command]:
        """A command that is wanted again keeps its uuid. One that was refused is tried anew the next day."""
        earlier = {block: link.outbox for block, link in self._ledger.links.items()}
        for link in self._ledger.links.values():
            link.outbox = {}
        due = []
        for command in commands:
            sent = earlier[command.block].get(command.action)
            if sent and command.action == "add" and not sent.refused_on:
                sent.values = command.values  # the first may yet arrive, and must not be joined by a second
            if not sent or sent.values != command.values or sent.refused_on not in (None, f"{self._today}"):
                sent = Sent(str(uuid.uuid4()), command.values)
            self._ledger.links[command.block].outbox[command.action] = sent
            command.uuid = sent.uuid
            if not sent.refused_on and sent.uuid not in self._tried:
                due.append(command)
        return due

    def _send(self, commands: list[Command]) -> None:
        self._tried.update(command.uuid for command in commands)
        results = self._remote.send(commands)
        for command in commands:
            link, result = self._ledger.links[command.block], results[command.uuid]
            sent = link.outbox[command.action]
            if result.error is None:
                sent.accepted, sent.error, link.remote = True, None, link.remote or result.created
                self._synced.sent.append(_DONE[command.action].format(command.title, self._remote.name))
            else:
                sent.error = f"{self._remote.name} would not {command.action} “{command.title}”: {result.error}."
                sent.refused_on = f"{self._today}" if result.final else None
        self._ledger.save()
