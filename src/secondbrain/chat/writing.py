"""Carry out an action that writes. Each is one run, which records the turn and the words that asked for it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import cast

from pydantic import TypeAdapter

from secondbrain.chat.actions import Action, Write
from secondbrain.chat.drafting import Drafts, as_title
from secondbrain.chat.references import AmbiguousError, find_items, find_tasks, task_item
from secondbrain.chat.reply import Done, Item
from secondbrain.chat.turns import Outcome, Scene
from secondbrain.chat.wording import task_text, words
from secondbrain.errors import UsageError
from secondbrain.inbox.capture import capture
from secondbrain.language import sentences
from secondbrain.runs.changes import ChangeSet
from secondbrain.runs.undo import undo
from secondbrain.tasks import actions
from secondbrain.tasks.task import Edit, NewTask, Task
from secondbrain.vault import entries, frontmatter, markdown
from secondbrain.vault.escapes import escape
from secondbrain.vault.links import slug
from secondbrain.vault.setup import ensure_vault

NOTE_TITLE_LENGTH = 80
RUNS_SEARCHED = 500  # for one that a killed turn had made


class Writing:
    """One action's write."""

    def __init__(self, scene: Scene, action: Action) -> None:
        self._scene, self._action = scene, action
        self._workspace, self._turn = scene.workspace, scene.turn
        self._step = entries.make_id(scene.turn.conversation, scene.turn.key, len(scene.turn.outcomes))
        self._drafts = Drafts(scene, action, self._step)
        self._outcome = Outcome("")

    def capture(self) -> Outcome:
        action = self._action
        ensure_vault(self._workspace)
        saved = capture(self._workspace, action.text, self._turn.at, self._turn.type, self._step)
        text = self._words("not understood" if action.do == "unclear" else "captured")
        done = Done("capture", saved.run, text, saved.path, action.quote)
        return Outcome(text, done=[done], subjects=[Item("thought", action.text, saved.path, saved.line, saved.id)])

    def create_task(self) -> Outcome:
        action = self._action
        own = [Item("thought", title) for title in action.text.split("\n")]
        items = find_items(self._scene, action.target) if action.target else own
        if items[0].kind == "reply" and len(listed := self._scene.items) > 1:
            raise AmbiguousError(listed)
        if all(item.kind == "task" for item in items) and (action.when or action.priority or action.repeat):
            return self.change_task()
        new = [self._drafts.new_task(item, number) for number, item in enumerate(items)]
        with self._run("task") as changes:
            tasks = [self._add(changes, task, item) for task, item in zip(new, items, strict=True)]
            self._report_tasks(changes, tasks, [self._describe("added", task) for task in tasks], items)
        return self._outcome

    def change_task(self) -> Outcome:
        found = find_tasks(self._scene, self._action.target)
        plans = [
            self._drafts.edit(one) if isinstance(one, Task) else self._drafts.new_task(one, number)
            for number, one in enumerate(found)
        ]
        with self._run("task") as changes:
            tasks, lines = [], []
            for one, plan in zip(found, plans, strict=True):
                if isinstance(one, Task):
                    tasks.append(actions.plan_change(self._workspace, changes, one, cast(Edit, plan)))
                    lines.append(self._describe("unchanged" if tasks[-1] == one else "changed", tasks[-1]))
                else:
                    tasks.append(self._add(changes, cast(NewTask, plan), one))
                    lines.append(self._describe("added", tasks[-1]))
            self._report_tasks(changes, tasks, lines, [one for one in found if isinstance(one, Item)])
        return self._outcome

    def complete_task(self) -> Outcome:
        found = find_tasks(self._scene, self._action.target)
        open_tasks = [one for one in found if isinstance(one, Task)]
        if len(open_tasks) < len(found):
            raise UsageError(self._words("which task"))
        with self._run("task") as changes:
            # Subtasks first, since completing a task completes those that are still open.
            open_tasks.sort(key=lambda task: task.parent is None)
            tasks = [actions.plan_complete(self._workspace, changes, task) for task in open_tasks]
            self._report_tasks(changes, tasks, [self._words("completed", task.title) for task in tasks])
        return self._outcome

    def add_subtask(self) -> Outcome:
        found, titles = find_tasks(self._scene, self._action.target), self._action.text.split("\n")
        if len(found) > 1:
            raise AmbiguousError([task_item(one) if isinstance(one, Task) else one for one in found])
        [owner] = found
        new = [self._drafts.new_task(Item("thought", title), number) for number, title in enumerate(titles, 1)]
        planned = owner if isinstance(owner, Task) else self._drafts.new_task(owner, 0)
        with self._run("task") as changes:
            parent = planned if isinstance(planned, Task) else self._add(changes, planned, cast(Item, owner))
            lines = [] if parent is owner else [self._describe("added", parent)]
            for task in new:
                added = actions.plan_add(self._workspace, changes, replace(task, parent=parent.id))
                lines.append(self._words("added under", task_text(self._turn.russian, added), parent.title))
            self._report_tasks(changes, [parent], lines)  # "it" stays the parent, for the next subtask
        return self._outcome

    def write_note(self) -> Outcome:
        action, workspace = self._action, self._workspace
        if action.target:
            items = find_items(self._scene, action.target)
            if items[0].kind == "thought" and not (items[0].id or re.search("note|заметк", action.quote.lower())):
                return Writing(self._scene, replace(action, text=items[0].text)).capture()
            title = action.text or (items[0].id if items[0].kind in ("reply", "material") else "")
            body = "\n".join(f"- {item.text}" for item in items) if len(items) > 1 else items[0].text
        else:
            title, _, body = action.text.partition("\n")
            items = []
        title = as_title(title or sentences.split(body)[0], NOTE_TITLE_LENGTH)
        if any(item.kind == "material" for item in items):  # as a quotation, which filing leaves alone
            body = re.sub(r"(?m)^", "> ", body)
        # A checkbox in a note would be a task that nobody asked for.
        body = re.sub(r"(?m)^([ \t>]*(?:[-*+]|\d+[.)])[ \t]+)\[", r"\1\\[", body) if items else body
        kind = "idea" if items and items[0].kind in ("idea", "suggestion") else "note"
        properties: dict[str, frontmatter.Value | None] = {"date": f"{self._turn.at:%Y-%m-%d}", "type": kind}
        if source := items and self._drafts.link(items[0]):
            properties["source"] = source
        text = frontmatter.update(f"# {markdown.inline(title)}\n\n{escape(workspace.redact(body))}\n", properties)
        with self._run("note") as changes:
            name = f"{workspace.layout.notes_folder(kind)}/{self._turn.at:%Y-%m-%d}-{slug(title)}.md"
            path = changes.create(name, text)
            changes.summary = f"Wrote the note “{title}”"
            self._report(changes, self._words("noted", path), path, [Item("note", title, path, 1)])
        return self._outcome

    def undo(self, resumed: bool) -> Outcome:
        """The action's `target` is the number of a run by now."""
        journal, action = self._workspace.writer.journal, self._action
        run = journal.get(int(action.target))
        kept = []
        if not (resumed and run.undone_by):
            undone = undo(self._workspace.writer, run.id)
            run, kept = undone.undid, undone.kept
        original = journal.get(run.undoes) if run.undoes else run
        told = (done.summary for outcome in self._scene.outcomes for done in outcome.done if done.run == original.id)
        summary = f"“{original.summary}”" if original.kind == "capture" else next(told, original.summary)
        text = self._words("redone" if run.undoes else "undone", summary.replace("\n", " "))
        done = Done(cast(Write, action.do), run.undone_by, text, run.files[0].path if run.files else "", action.quote)
        lines = [text, *(self._words("kept", part.path, part.reason) for part in kept)]
        return Outcome("\n".join(lines), ok=not kept, done=[done])

    def made_before(self) -> Outcome | None:
        """The outcome of this step, if a process that was killed had made its run."""
        writer = self._workspace.writer
        writer.recover()
        for run in writer.journal.recent(RUNS_SEARCHED):
            details = writer.journal.details(run.id) if run.kind in ("task", "note") else {}
            if details.get("step") == self._step and run.status == "done":
                return _with_run(TypeAdapter(Outcome).validate_python(details["outcome"]), run.id)
        return None

    @contextmanager
    def _run(self, kind: str) -> Iterator[ChangeSet]:
        ensure_vault(self._workspace)
        with self._workspace.writer.run(kind) as changes:
            yield changes
        self._outcome = _with_run(self._outcome, changes.run_id)

    def _report(
        self, changes: ChangeSet, text: str, path: str, subjects: list[Item], origins: list[Item] | None = None
    ) -> None:
        done = Done(cast(Write, self._action.do), None, text, path, self._action.quote)
        self._outcome = Outcome(text, done=[done], subjects=subjects, origins=origins or [])
        changes.details |= {"step": self._step, "outcome": TypeAdapter(Outcome).dump_python(self._outcome)}

    def _report_tasks(
        self, changes: ChangeSet, tasks: list[Task], lines: list[str], origins: list[Item] | None = None
    ) -> None:
        if len(lines) > 1:
            changes.summary += f" and {len(lines) - 1} more"
        self._report(changes, "\n".join(lines), tasks[0].path, list(map(task_item, tasks)), origins)

    def _add(self, changes: ChangeSet, new: NewTask, item: Item) -> Task:
        task = actions.plan_add(self._workspace, changes, new)
        if item.kind == "thought" and item.path and len(sentences.split(item.text)) == 1:
            # The user has said what the thought is, so the evening's filing must not make it a task again.
            note = self._workspace.note(item.path)
            lines = (changes.read(item.path) or "").split("\n")
            for entry in entries.parse(item.path, lines, note.date) if note.date else ():
                if entry.id == item.id and not entry.filed:
                    entries.mark_filed(lines, entry)
                    changes.write(item.path, "\n".join(lines))
        return task

    def _describe(self, key: str, task: Task) -> str:
        return self._words(key, task_text(self._turn.russian, task))

    def _words(self, key: str, *values: object) -> str:
        return words(self._turn.russian, key, *values)


def _with_run(outcome: Outcome, run: int | None) -> Outcome:
    return replace(outcome, done=[replace(done, run=run) for done in outcome.done if run])
