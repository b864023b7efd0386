"""A task as a checkbox line: `- [ ] Title [[source|↗]] #label #project/Name ⏰ 09:00 ⏫ 📅 2026-03-13 ^sb-…`."""

import re
from collections import Counter
from datetime import date

from secondbrain.errors import UsageError
from secondbrain.tasks.recurrence import next_day
from secondbrain.tasks.task import Edit, NewTask, Task, task_id
from secondbrain.vault import checkboxes, markdown
from secondbrain.vault.checkboxes import Checkbox
from secondbrain.vault.files import Vault
from secondbrain.vault.note import Note
from secondbrain.vault.obsidian import TASKS

SOURCE_LABEL = "↗"
_MADE_FROM = re.compile(rf"\[\[([^\]#|]*)#\^([\w-]+)\\?\|{SOURCE_LABEL}\]\]")
_SOURCE = re.compile(rf"\[\[[^\]]*\|{SOURCE_LABEL}\]\]")
_PROJECT_TAG = "project/"


class Lines:
    """Reads and writes tasks in the style that the vault's Tasks plugin is set to."""

    def __init__(self, vault: Vault) -> None:
        plugin = vault.obsidian.saved(TASKS)
        # With a global filter set, the plugin counts only the checkboxes that hold it.
        self._filter = str(plugin.get("globalFilter") or "")
        self.dataview = plugin.get("taskFormat") == "dataview"

    def read(self, note: Note) -> list[tuple[Task, Checkbox]]:
        found, seen = [], Counter[str]()
        above: list[tuple[int, str]] = []  # the last line and the id of each task that this one may be under
        for box in checkboxes.find(note):
            if self._filter not in box.text:
                continue
            block = box.block_id if (box.block_id or "").startswith("sb-") else None
            title = markdown.plain(" " + self._split(box)[0])
            # Without a block id, a task is known by its note and words, so that its id outlasts edits around it.
            key = block or f"{note.path}\0{title}"
            seen[key] += 1
            above = [(end, parent) for end, parent in above if end >= box.line]
            tags = [tag for tag in markdown.tags(box.description) if f"#{tag}" != self._filter]
            projects = [tag for tag in tags if tag.lower().startswith(_PROJECT_TAG)]
            time = box.field("time")
            task = Task(
                task_id(key, seen[key]),
                title,
                box.status,
                box.day("due") or box.day("scheduled"),
                time and time[-5:].strip().zfill(5),
                box.priority,
                box.field("repeat"),
                note.path,
                box.line,
                tuple(re.sub("^client/", "client:", tag) for tag in dict.fromkeys(tags) if tag not in projects),
                projects[0][len(_PROJECT_TAG) :] if projects else None,
                above[-1][1] if above else None,
                block,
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
            title = _title(edit["title"])
            words = [self._filter if self._filter not in title else "", title, self._split(box)[1]]
            box = box.with_description(" ".join(filter(None, words)))
        for name in ("time", "priority", "repeat", "due"):
            if name in edit:
                value = edit.get(name)
                # A task with only a scheduled date shows that as its day, so that is the one to move.
                field = "scheduled" if name == "due" and box.field("scheduled") and not box.field("due") else name
                box = box.with_field(field, None if (name, value) == ("priority", 4) else value, self.dataview)
        return box

    def _split(self, box: Checkbox) -> tuple[str, str]:
        """The title, and the source link and labels that we put after it."""
        words = box.description.replace(self._filter, "", 1).strip()
        if source := _SOURCE.search(words):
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


def next_occurrence(box: Checkbox, rule: str, today: date) -> Checkbox:
    days = {name: day for name in ("due", "scheduled", "start") if (day := box.day(name))}
    reference = next(iter(days.values()), today)
    following = next_day(rule, today if rule.endswith("when done") else reference)
    if following is None:
        raise UsageError(f"Cannot work out the next date of “{rule}”. Tick this task in Obsidian, so that it repeats.")
    box = box.with_block_id(None).with_mark(" ").with_field("id", None)
    for name, day in days.items():
        box = box.with_field(name, day + (following - reference))
    return box.with_field("created", today) if box.field("created") else box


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
    return bool(_SOURCE.search(line))


def without_source(line: str) -> str:
    """As a reader sees it."""
    return markdown.plain(_SOURCE.sub("", line))


def made_from(line: str) -> tuple[str, str] | None:
    """The name of the note and the id of the entry that a line of ours links to."""
    found = _MADE_FROM.search(line)
    return (found[1], found[2]) if found else None
