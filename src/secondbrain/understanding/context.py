"""What a good assistant would have in mind: the tasks, people and goals, and what was last said and shown."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from functools import cache, cached_property
from itertools import chain, zip_longest

from secondbrain.config import core
from secondbrain.errors import BrainError
from secondbrain.index.catalog import Holding
from secondbrain.people.cards import Directory, read_cards
from secondbrain.tasks import checklists
from secondbrain.tasks.lines import made_from
from secondbrain.tasks.lists import task_list
from secondbrain.tasks.matcher import Matcher
from secondbrain.tasks.task import Task, task_id
from secondbrain.understanding.hearing import Hearing
from secondbrain.understanding.intents import Intent, Shown
from secondbrain.understanding.progress import is_reached, read_progress
from secondbrain.vault.entries import Entry, make_id
from secondbrain.vault.goals import Goal, goals_note, read_goals
from secondbrain.vault.note import read_date
from secondbrain.workspace import Workspace

FRESH = timedelta(minutes=30)  # for this long, a bare "done" or "Tuesday" continues what was last said
DAYS_RECALLED, DAYS_SEARCHED = 7, 60
RUNS_SEARCHED = 500


@dataclass
class Conversation:
    """What has been shown. Each list of lists has the latest first."""

    lists: list[list[Shown]] = field(default_factory=list)  # what "the second one" counts among
    subjects: list[list[Shown]] = field(default_factory=list)  # what "it" has meant
    fresh: list[Shown] = field(default_factory=list)  # what it means after the last message, if that was just now
    made: dict[Shown, str] = field(default_factory=dict)  # the id of the task that was made of something shown
    entry: str = ""  # the id of the entry that the last message made, if that was just now
    just_changed: bool = False  # the last message changed a task, so "cancel that" may mean the change
    just_refused: bool = False  # it was an order that came to nothing, so its words are no thought to act on
    language: str = ""  # of our replies
    is_correction: bool = False  # the words correct one item of a report


class Context:
    """Each part is read when first used, and then follows what the intents do, so that none has to be written first."""

    def __init__(self, workspace: Workspace, conversation: Conversation | None = None) -> None:
        """Without a `conversation`, nobody is there to be answered."""
        self.workspace = workspace
        self.is_live = conversation is not None
        self.conversation = conversation or Conversation()
        self.date_order = workspace.settings[core.DATE_ORDER]
        self.new_tasks: dict[str, str] = {}  # by the id of each that these entries have made, that of its entry
        self._last: datetime | None = None
        self.latest: list[Shown] = []  # the tasks that the last intent was about
        self._ids = Counter[str]()
        self._told: dict[str, list[tuple[str, str]]] = {}
        self._origins: dict[str, str] = {}
        self._notes = cache(workspace.note)

    @cached_property
    def goals(self) -> list[Goal]:
        return read_goals(self.workspace.vault, self.workspace.layout, self.workspace.today())

    @cached_property
    def reached(self) -> set[str]:
        """The titles of goals."""
        progress = read_progress(self.workspace) if self.goals else []
        return {goal.title for goal in self.goals if is_reached(goal, progress)}

    @property
    def unreached(self) -> list[Goal]:
        return [goal for goal in self.goals if goal.title not in self.reached]

    @cached_property
    def cards(self) -> Directory:
        return read_cards(self.workspace)

    @cached_property
    def awaited(self) -> list[str]:
        """The titles of what others have yet to do."""
        return [item.title for item in checklists.awaited(self.workspace)]

    @cached_property
    def lists(self) -> dict[checklists.Checklist, list[str]]:
        """With the things on each that are not ticked."""
        found = checklists.lists(self.workspace)
        return {each: [item.title for item in checklists.open_items(self._notes(each.path))] for each in found}

    @cached_property
    def hearing(self) -> Hearing | None:
        worker = self.workspace.local_model("language")
        return Hearing(worker) if worker else None

    def is_client(self, name: str) -> bool:
        return any(card.is_client for card in self.cards.find(name).sure)

    def told_of(self, card: str) -> list[tuple[str, str]]:
        """The details that these entries have given, which are not written yet."""
        return self._told.setdefault(card, [])

    def entries_with(self, having: Holding) -> list[Entry]:
        """The user's own in the latest days' notes that have some words, but for private ones. The latest last."""
        days = [note for note in self.workspace.index.notes(having) if note.kind == "daily" and note.date]
        found: list[Entry] = []
        for note in sorted(days, key=lambda note: note.date or date.min)[-DAYS_SEARCHED:]:
            with suppress(BrainError):  # the backlog names it as unreadable
                found += [] if self.workspace.is_private(note.path) else self._notes(note.path).entries
        return [entry for entry in found if entry.speaker is None]

    @cached_property
    def tasks(self) -> dict[str, Task]:
        return {task.id: task for task in task_list(self.workspace).all()}

    @cached_property
    def open(self) -> Matcher:
        return Matcher(task for task in self.tasks.values() if task.status == "open")

    @cached_property
    def closed(self) -> Matcher:
        return Matcher(task for task in self.tasks.values() if task.status != "open")

    def item_id(self, intent: Intent, entry: Entry) -> str:
        """The same for the same words, which is why a second filing doubles nothing."""
        key = make_id(entry.id, intent.kind, intent.quote)
        self._ids[key] += 1  # one sentence may hold several tasks
        return key if self._ids[key] == 1 else make_id(key, self._ids[key])

    def goal(self, title: str | None) -> Goal | None:
        return next((goal for goal in self.goals if goal.title == title), None)

    def is_tended(self, task: Task) -> bool:
        """Among years of stray checkboxes, words in common are chance."""
        return bool(task.block or task.due) or task.path == self.workspace.layout.tasks_file

    def candidates(self, said: str) -> list[Task]:
        """Open tasks: those just spoken of, then by turns those that share words, the newest and the next due."""
        spoken_of = [self.tasks[thing.id] for thing in self.conversation.fresh if thing.id in self.open.tasks]
        tended = [task for task in self.open.tasks.values() if self.is_tended(task)]
        newest = sorted(tended, key=lambda task: (not task.block, -(task.line or float("inf"))))
        due = sorted((task for task in tended if task.due), key=lambda task: task.due or date.max)
        likely = self.open.likely(said)
        by_turns = chain.from_iterable(zip_longest(likely[::2], likely[1::2], newest, due))
        return list(dict.fromkeys(filter(None, chain(spoken_of, by_turns))))

    def origin_of(self, task: Task) -> str:
        """The entry that it was made of, if that is still in its day's note."""
        if task.id not in self._origins:
            self._origins[task.id] = ""
            with suppress(BrainError, IndexError):  # it has no line yet, or a note is gone
                name, block = made_from(self._notes(task.path).lines[task.line - 1] * bool(task.line)) or ("", "")
                if day := read_date(name):
                    entries = self._notes(self.workspace.layout.daily_note(datetime.combine(day, time()))).entries
                    self._origins[task.id] = next((each.text for each in entries if each.id == block), "")
        return self._origins[task.id]

    def entries_before(self, entry: Entry) -> list[Entry]:
        """The user's own, of the last few days, the latest last."""
        layout, found = self.workspace.layout, []
        for path in dict.fromkeys(layout.daily_note(entry.at - timedelta(days=ago)) for ago in range(DAYS_RECALLED)):
            try:
                found += self.workspace.note(path).entries
            except BrainError:  # a day with no note, or one that the backlog names as unreadable
                continue
        place = (entry.at.replace(second=0, microsecond=0), entry.line or float("inf"))
        earlier = [each for each in found if each.speaker is None and each.text and (each.at, each.line) < place]
        return sorted(earlier, key=lambda each: (each.at, each.line))

    def was_added_after(self, task: Task, entry: Entry) -> bool:
        """ "Called mum" in the morning does not finish the "Call mum" that was added at noon."""
        if self.is_live or task.id in self.new_tasks or not task.block:
            return False
        journal = self.workspace.writer.journal
        for run in journal.recent(RUNS_SEARCHED):
            if run.at.replace(tzinfo=None) < entry.at.replace(tzinfo=None):
                break
            for change in journal.changes(run.id) if run.kind in ("capture", "task", "chat", "correction") else ():
                for block in (entry.id, task.block):
                    mark = f"^{block}".encode()
                    if mark in (change.after or b"") and mark not in (change.before or b""):
                        return block == task.block
        return False

    def begin(self, entry: Entry) -> None:
        """Outside a conversation, "it" reaches only the entry just before."""
        if not self.is_live:
            fresh = self.latest if self._last and entry.at - self._last <= FRESH else []
            self.conversation, self._last = Conversation(subjects=[fresh] if fresh else [], fresh=fresh), entry.at
            self.latest = []

    def follow(self, intent: Intent, entry: Entry) -> Task | None:
        """Take a sure intent as carried out. Gives its task, as that then stands."""
        if intent.task:
            task = self.tasks[intent.task]
            status = {"task_done": "done", "task_cancelled": "cancelled", "task_reopened": "open"}
            task = replace(task, status=status.get(intent.kind, task.status))
            if intent.kind in ("task_moved", "task_changed", "task_reopened"):
                task = replace(task, title=intent.title or task.title, due=intent.due or task.due)
            elif intent.kind == "task_done" and task.repeat:
                task = replace(task, status="open", due=None)  # its next round
        elif intent.effect == "task":
            path, key = self.workspace.layout_for(*intent.sources(entry.path)).tasks_file, task_id(intent.id)
            task = Task(
                key, intent.title, "open", intent.due, intent.time, intent.priority or 4, intent.repeat, path, 0
            )
            task = self.tasks.get(key) or replace(task, block=intent.id, labels=intent.labels)
            self.new_tasks[key] = entry.id
        else:
            self._follow_affair(intent, entry)
            return None
        self.tasks[task.id] = task
        for name in ("open", "closed"):
            if matcher := self.__dict__.get(name):  # one that is not built yet will read `tasks`
                matcher.discard(task.id)
                if (task.status == "open") == (name == "open"):
                    matcher.add(task)
        return task

    def _follow_affair(self, intent: Intent, entry: Entry) -> None:
        if intent.effect == "wait":
            others = [title for title in self.awaited if title != intent.title]
            self.awaited = others + [intent.title] * (intent.kind == "awaited")
        elif intent.effect == "list":
            own = checklists.Checklist(intent.target, intent.title)
            others = [title for title in self.lists.get(own, ()) if title not in intent.subtasks]
            self.lists[own] = others + list(intent.subtasks) * (intent.kind == "list_item")
        elif intent.kind == "goal_reached" and intent.goal:
            self.reached.add(intent.goal)
        elif intent.effect == "goal":
            path = goals_note(self.workspace.vault, self.workspace.layout_for(entry.path), intent.level, entry.at)
            others_stay = [goal for goal in self.goals if not goal.level == intent.level == "weekly"]
            self.goals = [Goal(intent.level, intent.title, path, 0), *others_stay]


def shown_task(task: Task) -> Shown:
    return Shown("task", task.title, task.path, task.line, task.id)
