"""Carry out one intent in the vault, or take back what one did."""

import re
from collections import Counter
from dataclasses import fields, replace
from datetime import date, timedelta
from functools import cached_property

from secondbrain.config import filing as config
from secondbrain.errors import NotFoundError, UsageError
from secondbrain.filing import records
from secondbrain.filing.backlog import NOTE_TEXT
from secondbrain.filing.card_changes import CardChanges
from secondbrain.filing.notes import Notes
from secondbrain.inbox.amendments import remove_entry, replace_words
from secondbrain.language.sentences import shorten
from secondbrain.reports import daybook
from secondbrain.reports.items import Filed, Words
from secondbrain.runs.changes import ChangeSet
from secondbrain.tasks import checklists
from secondbrain.tasks.lists import task_list
from secondbrain.tasks.task import Edit, NewTask, Task, task_id
from secondbrain.understanding import titles
from secondbrain.understanding.context import Context
from secondbrain.understanding.intents import NO_DATE, Intent, Shown
from secondbrain.vault import frontmatter
from secondbrain.vault.entries import make_id
from secondbrain.vault.goals import goals_note
from secondbrain.vault.instructions import is_from_agent_second_brain
from secondbrain.vault.layout import Layout
from secondbrain.vault.line_edits import taken_back
from secondbrain.vault.links import slug
from secondbrain.vault.source_links import SOURCE_LABEL

DAYS_AHEAD = 3  # of a date that we choose
FULL_DAY = 3  # tasks
_SHARED = [field.name for field in fields(Filed) if field.name in Intent.__dataclass_fields__]


class Executor:
    """Use it within `index.steady()`."""

    def __init__(self, context: Context, changes: ChangeSet) -> None:
        self._workspace = workspace = context.workspace
        self._context, self._changes = context, changes
        self._layout = workspace.layout
        self._resolver = workspace.index.resolver()
        self._notes = Notes(context, changes)
        self._cards = CardChanges(context, changes)
        self._tasks = task_list(workspace)
        # Where each block id stands: an item is recognised in the vault, with no help from the state database.
        self._places = {block: path for path, found in workspace.index.outlines().items() for block in found.block_ids}

    def execute(self, intent: Intent, words: Words) -> Filed:
        """`words` say where it was said. Raises `NotFoundError` if what it is about has gone since it was read."""
        item = Filed(**{name: getattr(intent, name) for name in _SHARED} | vars(words))
        if item.id in self._places and intent.effect != "change":
            return replace(item, destination=self._places[item.id], new=False)
        goal = self._context.goal(item.goal) if intent.effect == "progress" else None
        sources = (*intent.sources(item.path), goal.path if goal else "")
        private = next((path for path in sources if path and self._workspace.is_private(path)), "")
        layout = self._workspace.layout_for(private) if private else self._layout
        if intent.effect == "task":
            return self._add_task(item, self._source(item, intent.origin), layout.tasks_file)
        if intent.effect == "change":
            return self._change_task(item, intent)
        if intent.effect == "note":
            path = f"{layout.notes_folder(item.kind)}/{item.at.date()}-{slug(item.title)}.md"
            content = self._workspace.redact(intent.text) or item.quote
            text = self._notes.text(item, path, self._source(item, intent.origin, ""), content)
            item = replace(item, destination=self._changes.create(path, text))
            if item.kind == "decision":
                records.add_decision(self._changes, layout, item, f"[[{item.destination[:-3]}|{SOURCE_LABEL}]]")
            return item
        if intent.effect == "progress":
            return replace(item, destination=records.add_progress(self._changes, layout, item, self._source(item)))
        if intent.kind == "same_person":
            return self._cards.merge(item, intent)
        if intent.effect == "card" and private and not self._workspace.is_private(item.client or ""):
            card = self._resolver.wikilink(item.client or "")
            return replace(item, destination=records.add_news(self._changes, layout, item, card, self._source(item)))
        if intent.effect == "card":
            return self._cards.add_news(item, intent, self._source(item))
        if intent.effect == "goal":
            path = goals_note(self._workspace.vault, layout, intent.level, item.at.date())
            return records.add_goal(self._changes, path, item, intent.level, self._source(item))
        if intent.effect in ("list", "wait"):
            return records.change_checklist(self._changes, self._checklist(intent, layout), item, self._source(item))
        if intent.effect == "entry" and intent.origin:
            return self._edit_entry(item, intent, intent.origin)
        return replace(item, destination=item.path)  # it stays where it was said

    def take_back(self, item: Filed) -> None:
        """What the user has edited since is not deleted."""
        if item.effect == "entry" or item.kind == "same_person":
            raise UsageError("Such a change is taken back by undoing its run, which `brain log` shows.")
        if item.effect == "change":
            return self._restore(item) if item.new else None
        if item.edits and item.effect != "card" and (text := self._changes.read(item.destination)) is not None:
            if (restored := taken_back(text, item.edits)) == text:
                raise UsageError(f"Its line in {item.destination} has changed since it was filed, so it stays.")
            return self._changes.write(item.destination, restored)
        if (path := self._places.pop(item.id, None)) is None:
            return None
        untouched = self._changes.read_bytes(path) == daybook.as_written(self._workspace.writer.journal, item)
        if item.effect == "task":
            if task := self._find(item.task, path):
                self._tasks.remove(self._changes, task)
        elif item.effect == "note":
            if not untouched:
                raise UsageError(f"{path} has been edited since it was filed, so it stays. Move or delete it yourself.")
            self._changes.write_bytes(path, None)
            records.remove_decision(self._changes, self._workspace.layout_for(path), path)
        else:
            self._changes.write(path, taken_back(self._changes.read(path) or "", item.edits))
            if not item.edits:
                records.remove_line(self._changes, path, item.id)
            if " ^sb-" not in (text := self._changes.read(path) or "") and untouched:
                return self._changes.write_bytes(path, None)
            if item.replaced_status is not None and frontmatter.read(text).text("deal_status") == item.deal_status:
                text = frontmatter.update(text, {"deal_status": item.replaced_status or None})
            if item.alias in (aliases := frontmatter.read(text).list("aliases")):
                text = frontmatter.update(text, {"aliases": [each for each in aliases if each != item.alias] or None})
            self._changes.write(path, text)
        return None

    def finish(self, day: date | None = None) -> None:
        """Events from before `day` have taken place. Cards then show what is open."""
        passed = [task for task in self._context.tasks.values() if day and task.block and task.has_passed(day)]
        for known in (task for task in passed if task.status == "open"):
            while day and (task := self._find(known.id, known.path)) and task.status == "open" and task.has_passed(day):
                self._tasks.complete(self._changes, task, task.due or day)
        if cards := self._cards.kept():
            changed = {task.path for task in self._context.tasks.values()} & set(self._changes.paths)
            tasks = [task for task in self._context.tasks.values() if task.path not in changed]
            tasks += [task for path in sorted(changed) for task in self._tasks.in_note(self._changes, path)]
            self._cards.show_open(cards, sorted(tasks, key=lambda task: (task.due or date.max, task.path, task.line)))

    def _checklist(self, intent: Intent, layout: Layout) -> str:
        if intent.effect == "list":
            return intent.target
        listed = (item.path for item in checklists.awaited(self._workspace) if item.title == intent.title)
        return next(listed, None) or checklists.waiting_note(layout)

    def _add_task(self, item: Filed, source: str, path: str) -> Filed:
        if item.due is None and (day := self._free_day(item.at.date())):
            item = replace(item, due=day, auto_due=True)
        new = NewTask(item.id, item.title, item.due, item.time, item.priority or 4, source, item.repeat, item.labels)
        path = self._places[item.id] = self._tasks.add(self._changes, replace(new, path=path))
        self._add_steps(item, item.id)
        if "_load" in self.__dict__:
            self._load[item.due] += 1
        return replace(item, destination=path)

    def _add_steps(self, item: Filed, parent: str) -> None:
        for number, title in enumerate(item.subtasks):
            if make_id(item.id, number) not in self._places:
                self._tasks.add(self._changes, NewTask(make_id(item.id, number), title, parent=parent))

    def _change_task(self, item: Filed, intent: Intent) -> Filed:
        changes, day = self._changes, item.at.date()
        old = task = self._find(intent.task, self._context.tasks[intent.task or ""].path)
        if old is None or task is None:
            raise NotFoundError(f"“{self._context.tasks[intent.task or ''].title}” is no longer in the vault.")
        if intent.kind == "subtask":
            self._add_steps(item, task.id)
        elif intent.kind in ("task_done", "task_cancelled") and task.status == "open":
            task = (self._tasks.complete if intent.kind == "task_done" else self._tasks.cancel)(changes, task, day)
        elif intent.kind in ("task_moved", "task_changed", "task_reopened"):
            task = (
                self._tasks.reopen(changes, task) if intent.kind == "task_reopened" and task.status != "open" else task
            )
            task = self._tasks.change(changes, task, **_edit(intent))
            self._context.tasks[task.id] = task  # a checkbox of the user's own is known by its words
        is_new = intent.kind == "subtask" or replace(task, line=old.line) != old
        return replace(
            _with_values(item, task),
            kind="task" if intent.kind == "task_mentioned" and old.status == "open" else intent.kind,
            new=is_new,
            same_as=old.id if intent.kind == "task_done" else task.id,
            kept_due=task.due if intent.kind == "task_mentioned" and intent.due not in (None, task.due) else None,
            replaced_status=old.status,
            replaced_due=old.due,
            replaced_time=old.time,
            replaced_title=old.title,
            replaced_priority=old.priority,
            replaced_repeat=old.repeat,
        )

    def _restore(self, item: Filed) -> None:
        changes, known = self._changes, self._context.tasks.get(item.same_as or "")
        path = known.path if known else item.destination
        for number in range(len(item.subtasks) if item.kind == "subtask" else 0):
            if step := self._find(task_id(make_id(item.id, number)), path):
                self._tasks.remove(changes, step)
        if (task := self._find(item.same_as, path)) is None:
            return
        if item.kind == "task_done" and item.repeat:
            rounds = (each for each in self._tasks.in_note(changes, path) if each.status == "done")
            task = next((each for each in rounds if (each.title, each.due) == (item.title, item.due)), task)
        if item.kind in ("task_done", "task_cancelled") and task.status != "open":
            self._tasks.reopen(changes, task)
        elif item.kind in ("task_moved", "task_changed", "task_reopened") and (task.due, task.time) == (
            item.due,
            item.time,
        ):
            edit = Edit(due=item.replaced_due, time=item.replaced_time)
            if item.kind == "task_changed":
                edit |= Edit(title=item.replaced_title, priority=item.replaced_priority, repeat=item.replaced_repeat)
            task = self._tasks.change(changes, task, **edit)
            if item.replaced_status in ("done", "cancelled") and task.status == "open":
                close = self._tasks.complete if item.replaced_status == "done" else self._tasks.cancel
                close(changes, task, item.at.date())

    def _edit_entry(self, item: Filed, intent: Intent, entry: Shown) -> Filed:
        """What was filed from the entry follows it."""
        journal = self._workspace.writer.journal
        reports = (daybook.day_report(journal, day) for day in daybook.days(journal)[:2])
        made = [
            each for report in reports for each in report.items if each.entry == entry.id and each.effect != "entry"
        ]
        if intent.kind == "entry_removed":
            # A task that has been closed since is a record of what happened.
            closed = {task.id for task in self._context.tasks.values() if task.status != "open"}
            made = [each for each in made if each.new and not (each.effect == "task" and each.task in closed)]
            for each in reversed(made):
                self.take_back(each)
            remove_entry(self._workspace, self._changes, entry.path, entry.id)
            gone = ", ".join(f"“{each.title}”" for each in made if each.effect != "mention")
            return replace(item, title=shorten(entry.text, 70), destination=entry.path, description=gone)

        def mended(text: str) -> str:
            return re.sub(rf"(?i)(?<!\w){re.escape(intent.target)}(?!\w)", lambda _: intent.title, text)

        replace_words(self._workspace, self._changes, entry.path, entry.id, mended)
        for task in filter(None, (self._find(each.task, each.destination) for each in made if each.effect == "task")):
            self._tasks.change(self._changes, task, title=titles.capitalised(mended(task.title)))
        return replace(item, title=shorten(mended(entry.text), 70), destination=entry.path)

    def _find(self, key: str | None, path: str) -> Task | None:
        return (
            next((task for task in self._tasks.in_note(self._changes, path) if task.id == key), None) if key else None
        )

    def _free_day(self, said_on: date) -> date | None:
        """None unless automatic dates are on."""
        choice = self._workspace.settings[config.AUTO_DATES]
        if not (is_from_agent_second_brain(self._workspace.vault) if choice == "auto" else choice == "on"):
            return None
        day = max(said_on + timedelta(days=DAYS_AHEAD), self._workspace.today())
        while self._load[day] >= FULL_DAY:
            day += timedelta(days=1)
        return day

    @cached_property
    def _load(self) -> Counter[date | None]:
        path = self._layout.tasks_file
        tasks = [task for task in self._tasks.all() if task.path != path] + self._tasks.in_note(self._changes, path)
        return Counter(task.due for task in tasks if task.status == "open" and not task.parent)

    def _source(self, item: Filed, origin: Shown | None = None, label: str = SOURCE_LABEL) -> str:
        """A link to the words that it came from. An order about something shown has no entry of its own."""
        path, anchor = item.path, "" if item.via == NOTE_TEXT else f"^{item.entry}"
        if origin and origin.path and self._changes.read_bytes(origin.path) is not None:
            held = (
                each for each in self._workspace.note(origin.path).entries if each.line <= origin.line <= each.end_line
            )
            path, anchor = origin.path, next((f"^{each.id}" for each in held if each.ours), "")
        elif not item.line:
            return ""
        return self._resolver.wikilink(path, anchor, label, self._layout.is_second_diary(path))


def _edit(intent: Intent) -> Edit:
    edit = Edit(due=None, repeat=None) if intent.when == NO_DATE else Edit()
    if intent.due:
        edit |= Edit(due=intent.due, time=intent.time)
    if intent.title:
        edit["title"] = intent.title
    if intent.priority:
        edit["priority"] = intent.priority
    if intent.repeat:
        edit["repeat"] = intent.repeat
    return edit


def _with_values(item: Filed, task: Task) -> Filed:
    return replace(
        item,
        title=task.title,
        due=task.due,
        time=task.time,
        priority=task.priority,
        repeat=task.repeat,
        destination=task.path,
    )
