"""A task as a checkbox line: `- [ ] Title [[source|↗]] #label #project/Name ⏰ 09:00 ⏫ 📅 2026-03-13 ^sb-…`."""

import datetime
import re
from collections import Counter
from datetime import date

from secondbrain.errors import UsageError
from secondbrain.tasks.kanban import Board, board_in
from secondbrain.tasks.recurrence import next_day
from secondbrain.tasks.stamps import Stamp, Stamps, rewritten
from secondbrain.tasks.task import Edit, NewTask, Task, task_id
from secondbrain.vault import checkboxes, markdown
from secondbrain.vault.checkboxes import Checkbox
from secondbrain.vault.note import Note
from secondbrain.vault.obsidian import TASKS, Obsidian, text_in
from secondbrain.vault.source_links import ENTRY_LINK, SOURCE_LINK

_PROJECT_TAG = "project/"
_STATUSES = {"DONE": "done", "CANCELLED": "cancelled", "NON_TASK": None}  # the plugin's other types are open


class Lines:
    """Reads and writes tasks in the style that the vault's plugins are set to."""

    def __init__(self, obsidian: Obsidian, board: Board | None = None) -> None:
        self._obsidian, self.board = obsidian, board
        self._plugin = plugin = obsidian.saved(TASKS)
        # With a global filter set, the plugin counts only the checkboxes that hold it.
        self._filter = text_in(plugin, "globalFilter")
        self.dataview = plugin.get("taskFormat") == "dataview"
        self.repeats_below = plugin.get("recurrenceOnNextLine") is True
        self._statuses = {mark: _STATUSES.get(kind, "open") for mark, kind in obsidian.task_statuses.items()}
        self._stamps = Stamps(obsidian, board)

    def of(self, path: str, text: str) -> "Lines":
        """For this note, which may be a board with formats of its own."""
        board = board_in(path, text)
        return Lines(self._obsidian, board) if board else self

    def read(self, note: Note) -> list[tuple[Task, Checkbox]]:
        found, seen = [], Counter[str]()
        above: list[tuple[int, str]] = []  # the last line and the id of each task that this one may be under
        for box in checkboxes.find(note):
            stamps = self._stamps.find(box.text)
            bare, status = _without(box, stamps), self._statuses.get(box.mark, box.status)
            if self._filter not in box.text or status is None:
                continue
            block = box.block_id if (box.block_id or "").startswith("sb-") else None
            words = self._split(bare)[0]
            title = markdown.plain(" " + (words.replace("<br>", " ") if self.board else words))
            # Without a block id, a task is known by its note and words, so that its id outlasts edits around it.
            key = block or f"{note.path}\0{title}"
            seen[key] += 1
            above = [(end, parent) for end, parent in above if end >= box.line]
            tags = [tag for tag in markdown.tags(bare.description) if f"#{tag}" != self._filter]
            projects = [tag for tag in tags if tag.lower().startswith(_PROJECT_TAG)]
            column, day = self.board and self.board.column_at(box.line), _day(bare, stamps)
            time = bare.field("time") or next(
                (f"{each.clock:%H:%M}" for each in _clocks(stamps, day) if each.clock), None
            )
            task = Task(
                task_id(key, seen[key]),
                title,
                "done" if status == "open" and column and column.is_done else status,
                day,
                time and time[-5:].strip().zfill(5),
                box.priority,
                bare.field("repeat"),
                note.path,
                box.line,
                tuple(re.sub("^client/", "client:", tag) for tag in dict.fromkeys(tags) if tag not in projects),
                projects[0][len(_PROJECT_TAG) :] if projects else None,
                above[-1][1] if above else None,
                block,
                column.title if column else None,
                next((self._stamps.rings_at(each) for each in stamps if each.kind == "alarm"), None),
            )
            above.append((checkboxes.last_line(note.lines, box), task.id))
            found.append((task, box))
        return found

    def new(self, task: NewTask, indent: str = "") -> Checkbox:
        title = _title(task.title)
        names = [*task.labels, *([_PROJECT_TAG + task.project] if task.project else [])]
        tags = [f"#{tag}" for name in names if (tag := tag_name(name))]
        words = [self._filter if self._filter not in title else "", title, task.source, *tags, f"^{task.id}"]
        box = Checkbox(f"{indent}- [ ] " + " ".join(filter(None, words)))
        return self.edited(box, Edit(time=task.time, priority=task.priority, repeat=task.repeat, due=task.due))

    def edited(self, box: Checkbox, edit: Edit) -> Checkbox:
        _check(edit)
        if "title" in edit:
            title, stamps = _title(edit["title"]), self._stamps.find(box.text)
            kept, bare = [box.text[slice(*each.span)].strip() for each in stamps], _without(box, stamps)
            words = [self._filter if self._filter not in title else "", title, self._split(bare)[1], *kept]
            box = bare.with_description(" ".join(filter(None, words)))
        for name in ("priority", "repeat"):
            if name in edit:
                value = edit.get(name)
                box = box.with_field(name, None if (name, value) == ("priority", 4) else value, self.dataview)
        box = self._with_day(box, edit["due"]) if "due" in edit else box
        return self._with_time(box, edit["time"]) if "time" in edit else box

    def marked(self, box: Checkbox, status: str, day: date) -> Checkbox:
        """With the usual mark, unless the user has given that another meaning."""
        usual = {"done": "x", "cancelled": "-"}.get(status, " ")
        marks = (mark for mark in (usual, *self._statuses) if self._statuses.get(mark, status) == status)
        box = box.with_mark(next(marks, usual))
        for name in ("done", "cancelled"):
            box = box.with_field(name, day if name == status else None, self.dataview)
        return box

    def next_occurrence(self, box: Checkbox, rule: str, today: date) -> Checkbox:
        """All its days and alarms move on together."""
        stamps = self._stamps.find(box.text)
        bare = _without(box, stamps)
        days = {name: day for name in ("due", "scheduled", "start") if (day := bare.day(name))}
        reference = _day(bare, stamps) or days.get("start") or today
        following = next_day(rule, today if rule.lower().endswith("when done") else reference)
        if following is None:
            raise UsageError(
                f"Cannot work out the next date of “{rule}”. Tick this task in Obsidian, so that it repeats."
            )
        step = following - reference
        box = rewritten(box, {each: each.written(each.day + step, each.clock) for each in stamps if each.day})
        box = self.marked(box.with_block_id(None), "open", today).with_field("id", None).with_field("depends", None)
        drops_scheduled = self._plugin.get("removeScheduledDateOnRecurrence") is True and len(days) > 1
        for name, day in days.items():
            box = box.with_field(name, None if name == "scheduled" and drops_scheduled else day + step)
        return box.with_field("created", today) if box.field("created") else box

    def _with_day(self, box: Checkbox, day: date | None) -> Checkbox:
        """An alarm keeps its distance from the day."""
        stamps = self._stamps.find(box.text)
        bare = _without(box, stamps)
        old, dated = _day(bare, stamps), [each for each in stamps if each.day]

        def moved(stamp: Stamp) -> date | None:
            return stamp.day + (day - old) if stamp.kind == "alarm" and stamp.day and day and old else day

        box = rewritten(box, {each: each.written(moved(each), each.clock) for each in dated})
        # A task with only a scheduled date shows that as its day, so that is the one to move.
        field = next((name for name in ("due", "scheduled") if bare.field(name)), None)
        if field or not (dated or self.board):
            return box.with_field(field or "due", day, self.dataview)
        return box if dated else box.with_words(self._stamps.new("day").written(day, None))

    def _with_time(self, box: Checkbox, time: str | None) -> Checkbox:
        stamps = self._stamps.find(box.text)
        bare, clock = _without(box, stamps), datetime.time.fromisoformat(time) if time else None
        day = _day(bare, stamps)
        # A line has room for one ⏰, so a time brings an alarm of another day to the task's own.
        timed = _clocks(stamps, day) or [each for each in stamps if clock and each.around[0].startswith("⏰")]
        if timed:
            needs_alarm = clock is not None or _day(bare, [each for each in stamps if each.kind != "alarm"]) is None
            days = {each: day if each.kind != "alarm" or needs_alarm else None for each in timed}
            return rewritten(box, {each: each.written(days[each], clock) for each in timed})
        if self.board and not bare.field("time"):
            return box.with_words(self._stamps.new("clock").written(day, clock))
        return box.with_field("time", time, self.dataview) if time or bare.field("time") else box

    def _split(self, box: Checkbox) -> tuple[str, str]:
        """The title, and the source link and labels that we put after it."""
        words = box.description.replace(self._filter, "", 1).strip()
        if source := SOURCE_LINK.search(words):
            after = words[source.end() :].split()
            typed, tags = [word for word in after if word[0] != "#"], [word for word in after if word[0] == "#"]
            return " ".join([words[: source.start()], *typed]), " ".join([source[0], *tags])
        parts = words.split()
        end = len(parts)
        while (box.block_id or "").startswith("sb-") and end > 1 and markdown.tags(parts[end - 1]):
            end -= 1
        return " ".join(parts[:end]), " ".join(parts[end:])


def tag_name(name: str) -> str:
    """A label or project as Obsidian allows it in a tag. `client:acme` is `client/acme`."""
    return re.sub(r"[^\w/-]+", "-", name.replace(":", "/")).strip("-/")


def _without(box: Checkbox, stamps: list[Stamp]) -> Checkbox:
    """A task that is nothing but its stamps has them for a title."""
    bare = rewritten(box, dict.fromkeys(stamps, "")) if stamps else box
    return bare if not stamps or checkboxes.is_checkbox(bare.text) else box


def _day(bare: Checkbox, stamps: list[Stamp]) -> date | None:
    """An alarm's only if there is no other."""
    stated = (each.day for each in stamps if each.kind != "alarm")
    return next(filter(None, (bare.day("due"), *stated, bare.day("scheduled"), *(each.day for each in stamps))), None)


def _clocks(stamps: list[Stamp], day: date | None) -> list[Stamp]:
    """Those that say at what time the task is. An alarm on another day does not."""
    found = [each for each in stamps if each.kind == "clock" or (each.kind != "day" and each.day == day)]
    return sorted(found, key=lambda each: each.kind == "alarm")


def _title(text: str) -> str:
    if not (title := markdown.inline(checkboxes.without_signs(text))):
        raise UsageError("A task needs a title.")
    return title


def _check(edit: Edit) -> None:
    if edit.get("priority", 4) not in (1, 2, 3, 4):
        raise UsageError(f"A priority is 1 (the highest) to 4, not {edit['priority']}.")
    if (time := edit.get("time")) and not re.fullmatch(r"([01]\d|2[0-3]):[0-5]\d", time):
        raise UsageError(f"Cannot read {time!r} as a time. Try 09:30.")
    if (rule := edit.get("repeat")) and not (re.fullmatch(r"[a-zA-Z0-9, ]+", rule) and next_day(rule, date.today())):
        raise UsageError(f"Cannot read {rule!r} as a repeat. Try `every day` or `every 2 weeks on Monday`.")


def is_ours(line: str) -> bool:
    """Whether it has our link to where it came from."""
    return bool(SOURCE_LINK.search(line))


def without_source(line: str) -> str:
    """As a reader sees it."""
    return markdown.plain(SOURCE_LINK.sub("", line))


def made_from(line: str) -> tuple[str, str] | None:
    """The name of the note and the id of the entry that a line of ours links to."""
    found = ENTRY_LINK.search(line)
    return (found[1], found[2]) if found else None
