"""From the words of an action to the task, or the edit, that they describe."""

import re
from dataclasses import replace
from datetime import datetime, time

from secondbrain.chat.actions import NO_DATE, Action
from secondbrain.chat.details import read_when
from secondbrain.chat.points import bare
from secondbrain.chat.references import find_items
from secondbrain.chat.reply import Item
from secondbrain.chat.turns import Scene
from secondbrain.chat.wording import words
from secondbrain.config import core
from secondbrain.errors import UsageError
from secondbrain.language import sentences
from secondbrain.tasks import actions
from secondbrain.tasks.lines import SOURCE_LABEL
from secondbrain.tasks.task import Edit, NewTask, Task
from secondbrain.understanding.dates import Timing, read_timing
from secondbrain.understanding.pointers import pointer_within
from secondbrain.understanding.thoughts import read_note
from secondbrain.understanding.todos import finder
from secondbrain.vault import entries, markdown

TITLE_LENGTH = 200
NAME_LENGTH = 80


class Drafts:
    def __init__(self, scene: Scene, action: Action, step: str) -> None:
        self._workspace, self._turn, self._action, self._step = scene.workspace, scene.turn, action, step
        self._scene = scene
        self._date_order = scene.workspace.settings[core.DATE_ORDER]

    def new_task(self, item: Item, number: int) -> NewTask:
        """Only the user's own words give a date or a priority, never those of a note or a model."""
        action, text = self._action, item.text
        timing, priority = self._timing(), action.priority
        if item.kind == "thought":
            own = read_timing(text, self._turn.at, self._date_order)
            timing, text = timing if timing.due else own, own.rest or text
            priority = priority or (1 if finder.is_urgent(text) else None)
        if item.path or item.kind != "thought":
            text = _unannounced(bare(text))
        title = as_title(action.text if action.do == "change_task" and action.text else text, TITLE_LENGTH, item)
        if item.kind == "thought" and not item.path:
            title, item = self._spelled_out(title, item)
        return NewTask(
            entries.make_id(self._step, number),
            self._workspace.redact(title),
            timing.due,
            timing.time,
            priority or 4,
            self.link(item, SOURCE_LABEL),
            repeat=timing.repeat,
        )

    def edit(self, task: Task) -> Edit:
        action, timing = self._action, self._timing(task)
        edit = actions.read_edit(self._workspace, action.text or None, priority=action.priority)
        if timing.due or action.when == NO_DATE:
            edit["due"] = timing.due
        if timing.time:
            edit["time"] = timing.time
        if timing.repeat:
            edit["repeat"] = timing.repeat
        return edit

    def link(self, item: Item, label: str = "") -> str:
        if not item.path or self._workspace.vault.read_bytes(item.path) is None:
            return ""
        note = self._workspace.note(item.path)
        holders = (entry.id for entry in note.entries if entry.ours and entry.line <= item.line <= entry.end_line)
        anchor = next((f"^{entry}" for entry in holders), "")
        whole_path = self._workspace.layout.is_second_diary(item.path)
        return self._workspace.index.resolver().wikilink(item.path, anchor, label, whole_path)

    def _spelled_out(self, title: str, own: Item) -> tuple[str, Item]:
        """In the task list nobody knows what "the first one" was. Gives the title, and what the task links to."""
        place = pointer_within(title)
        if not place or not self._scene.fresh:
            return title, own
        try:
            meant = find_items(self._scene, title[slice(*place)])[0]
        except UsageError:
            return title, own
        if meant.kind in ("reply", "material"):
            return title, own
        name = bare(meant.text)
        if meant.kind == "point" and self.link(meant) and (note := self._workspace.note(meant.path)).kind != "daily":
            name = note.title
        return f"{title[: place[0]]}“{as_title(name, NAME_LENGTH)}”{title[place[1] :]}", meant

    def _timing(self, task: Task | None = None) -> Timing:
        when, now, current = self._action.when, self._turn.at, task.due if task else None
        timing = Timing("")
        if when not in ("", NO_DATE):
            due = read_when(when, now, self._date_order, current)
            if due is None:
                raise UsageError(words(self._turn.russian, "bad date", when))
            timing = Timing("", due.day, f"{due.time:%H:%M}" if due.time else None)
        if not self._action.repeat:
            return timing
        # It first falls due on or after the day that it has, or was just given.
        start = timing.due or current
        since = datetime.combine(start, time.min) if start and start > now.date() else now
        repeated = read_timing(self._action.repeat, since, self._date_order)
        return replace(repeated, time=repeated.time or timing.time)


def as_title(text: str, length: int, item: Item | None = None) -> str:
    """The user's own title is kept whole. One taken from elsewhere is cut, and links back for the rest."""
    title = re.sub(r'^["“«]([^"“«]+)["”»]$', r"\1", " ".join(text.split()).strip(" .!,;"))
    if item is None or item.kind != "thought" or item.path:
        title = sentences.shorten(markdown.plain(title), length)
    first = title.partition(" ")[0]
    return title[0].upper() + title[1:] if first.isalpha() and first.islower() else title


def _unannounced(text: str) -> str:
    """Without "I need to", "Idea:" and their like. Date words stay as words."""
    if len(tasks := finder.find_tasks(text, Timing, orders=False)) == 1:
        return tasks[0].rest
    reading = read_note(text)
    return reading.content if reading and reading.content else text
