"""Put one item in its place in the vault, or take it out again."""

from dataclasses import replace
from functools import cached_property

from secondbrain.errors import UsageError
from secondbrain.filing import finishing, records
from secondbrain.filing.backlog import NOTE_TEXT
from secondbrain.filing.connecting import Background
from secondbrain.filing.notes import Notes
from secondbrain.filing.planning import Workload
from secondbrain.reports.items import NOTE_KINDS, Filed, Item
from secondbrain.runs.changes import ChangeSet
from secondbrain.tasks.lines import SOURCE_LABEL
from secondbrain.tasks.lists import task_list
from secondbrain.tasks.markdown_list import MarkdownTasks
from secondbrain.tasks.task import NewTask, Task, task_id
from secondbrain.vault import frontmatter
from secondbrain.vault.entries import make_id
from secondbrain.vault.links import slug


class Filer:
    """Use it within `index.steady()`."""

    def __init__(self, known: Background, changes: ChangeSet) -> None:
        self._workspace = workspace = known.workspace
        self._known, self._changes = known, changes
        self._layout = workspace.layout
        self._resolver = workspace.index.resolver()
        self._notes = Notes(known, changes)
        self.tasks = task_list(workspace)
        # Where each block id stands: an item is recognised in the vault, with no help from the state database.
        self.places = {block: path for path, found in workspace.index.outlines().items() for block in found.block_ids}

    def file(self, item: Item, even_if_open: bool = False) -> Filed:
        filed = Filed(**vars(item))
        if item.id in self.places:
            return replace(filed, destination=self.places[item.id], new=False)
        if item.kind == "task":
            same = None if even_if_open else self._workload.same_as(item)
            return self._repeat(filed, same) if same else self._add_task(filed)
        if item.kind == "task_done":
            return self._finish(filed)
        if item.kind == "task_moved":
            return self._move(filed)
        if item.kind in NOTE_KINDS:
            path = f"{self._layout.notes_folder(item.kind)}/{item.at:%Y-%m-%d}-{slug(item.title)}.md"
            path = self._changes.create(path, self._notes.text(item, self._source(item, "")))
            if item.kind == "decision":
                records.add_decision(self._changes, self._layout, item, f"[[{path[:-3]}|{SOURCE_LABEL}]]")
            return replace(filed, destination=path)
        if item.kind == "goal_progress":
            return replace(
                filed, destination=records.add_progress(self._changes, self._layout, item, self._source(item))
            )
        replaced = records.add_history(self._changes, item, self._source(item))
        return replace(filed, destination=item.client or "", replaced_status=replaced)

    def task(self, item: Filed) -> Task | None:
        """The task that stands for `item` now."""
        tasks = self.tasks.in_note(self._changes, self.places.get(item.id, item.destination))
        return next((task for task in tasks if task.block == item.id or task.id == item.same_as), None)

    def remove(self, item: Filed, as_written: bytes | None) -> None:
        """`as_written` is the file as filing left it, if filing made it. What the user has edited is not deleted."""
        if item.kind == "task_done":
            if item.new and (task := self.task(item)) and task.status == "done":
                MarkdownTasks(self._workspace).set_status(self._changes, task, "open", item.at.date())
            return
        if item.kind == "task_moved":
            if item.new and (task := self.task(item)) and (task.due, task.time) == (item.due, item.time):
                self.tasks.change(self._changes, task, due=item.replaced_due, time=item.replaced_time)
            return
        path = self.places.pop(item.id, None)
        if path is None:
            return
        untouched = self._changes.read_bytes(path) == as_written
        if item.kind == "task":
            if task := self.task(replace(item, destination=path)):
                self.tasks.remove(self._changes, task)
        elif item.kind in NOTE_KINDS:
            if not untouched:
                raise UsageError(f"{path} has been edited since it was filed, so it stays. Move or delete it yourself.")
            self._changes.write_bytes(path, None)
            records.remove_decision(self._changes, self._layout, path)
        elif untouched and (self._changes.read(path) or "").count(" ^sb-") == 1:
            self._changes.write_bytes(path, None)
        else:
            records.remove_line(self._changes, path, item.id)
            text = self._changes.read(path) or ""
            if item.replaced_status is not None and frontmatter.read(text).text("deal_status") == item.deal_status:
                self._changes.write(path, frontmatter.update(text, {"deal_status": item.replaced_status or None}))

    @cached_property
    def _workload(self) -> Workload:
        return Workload(self._workspace, self.tasks.all())

    def _add_task(self, item: Filed) -> Filed:
        if item.due is None and (day := self._workload.free_day(item.at.date())):
            item = replace(item, due=day, auto_due=True)
        priority = item.priority or 4
        new = NewTask(item.id, item.title, item.due, item.time, priority, self._source(item), item.repeat, item.labels)
        path = self.tasks.add(self._changes, new)
        for number, title in enumerate(item.subtasks):
            self.tasks.add(self._changes, NewTask(make_id(item.id, number), title, parent=item.id))
        added = Task(
            task_id(item.id), item.title, "open", item.due, item.time, priority, item.repeat, path, 0, block=item.id
        )
        self._workload.add(added, item.entry)
        return replace(item, destination=path)

    def _named_task(self, item: Filed) -> Task | None:
        """It may be one that this run has added. None if it was ticked since the entry was read."""
        paths = dict.fromkeys([self._layout.tasks_file, *(task.path for task in self._known.finishable)])
        tasks = [task for path in paths for task in self.tasks.in_note(self._changes, path)]
        return next((task for task in finishing.finishable(tasks) if task.title == item.title), None)

    def _move(self, item: Filed) -> Filed:
        """The task keeps its day or its time, where only the other was said."""
        task = self._named_task(item)
        if task is None:
            return replace(item, destination=self._layout.tasks_file, new=False)
        due, time = item.due or task.due or item.at.date(), item.time or task.time
        moved = self.tasks.change(self._changes, task, due=due, time=time)
        self._workload.discard(task)
        self._workload.add(moved)
        item = replace(item, destination=task.path, same_as=task.id, due=due, time=time)
        return replace(item, replaced_due=task.due, replaced_time=task.time)

    def _finish(self, item: Filed) -> Filed:
        task = self._named_task(item)
        if task is None:
            return replace(item, destination=self._layout.tasks_file, new=False)
        self.tasks.complete(self._changes, task, item.at.date())
        self._workload.discard(task)
        return replace(item, destination=task.path, same_as=task.id)

    def _repeat(self, item: Filed, same: Task) -> Filed:
        """One of our tasks that has no date, or an overdue one, takes the date that was said."""
        item = replace(item, destination=same.path, new=False, same_as=same.id)
        if item.due is None or item.due == same.due:
            return item
        if same.block and not same.repeat and (same.due is None or same.due < item.at.date()):
            self.tasks.change(self._changes, same, due=item.due, time=item.time)
            return item
        return replace(item, kept_due=same.due)

    def _source(self, item: Item, label: str = SOURCE_LABEL) -> str:
        anchor = "" if item.via == NOTE_TEXT else f"^{item.entry}"
        return self._resolver.wikilink(item.path, anchor, label, self._layout.is_second_diary(item.path))
