"""What a filing reports. Each run keeps these as JSON."""

import datetime
from dataclasses import dataclass, field, fields
from typing import Any

from secondbrain.tasks.checklists import Item
from secondbrain.tasks.task import Task, task_id
from secondbrain.understanding.intents import KINDS, Effect
from secondbrain.vault.entries import Entry
from secondbrain.vault.line_edits import LineEdit

_INTERNAL = {"json": False}


@dataclass(frozen=True, kw_only=True)
class Words:
    """A part of an entry."""

    number: int = 0  # in the day's report
    id: str = ""
    quote: str  # word for word from the entry
    path: str
    line: int  # of the entry's heading
    entry: str  # its id
    at: datetime.datetime = field(metadata=_INTERNAL)
    via: str = field(metadata=_INTERNAL)  # the entry's type

    @property
    def is_forwarded(self) -> bool:
        return self.via.lower().startswith("forward")


@dataclass(frozen=True, kw_only=True)
class Filed(Words):
    """An intent that was carried out. One that changed a task has that task's values, as they became."""

    kind: str
    title: str
    due: datetime.date | None = None
    time: str | None = None
    priority: int | None = None  # of a task; 1 is the highest
    repeat: str | None = None
    subtasks: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()  # of a task, or the tags of a note
    goal: str | None = None  # the title of the goal that it serves
    client: str | None = None  # the path of a card
    deal_status: str | None = None
    description: str = field(default="", metadata=_INTERNAL)
    destination: str = ""
    new: bool = True  # False when it was there already
    unread_date: str = ""  # words that say when, which we could not read
    auto_due: bool = False  # the date is ours, not the user's
    same_as: str | None = None  # the id of the task that it repeats or changes
    kept_due: datetime.date | None = None  # that task's date, where it differs
    gathered: int | None = None  # how many earlier mentions went on the card, if that was made for it
    # What stood there before, so that a correction can put it back:
    edits: tuple[LineEdit, ...] = field(default=(), metadata=_INTERNAL)
    alias: str = field(default="", metadata=_INTERNAL)  # that the card got
    replaced_status: str | None = field(default=None, metadata=_INTERNAL)  # of the card's deal, or of the task
    replaced_due: datetime.date | None = field(default=None, metadata=_INTERNAL)
    replaced_time: str | None = field(default=None, metadata=_INTERNAL)
    replaced_title: str = field(default="", metadata=_INTERNAL)
    replaced_priority: int = field(default=4, metadata=_INTERNAL)
    replaced_repeat: str | None = field(default=None, metadata=_INTERNAL)

    @property
    def effect(self) -> Effect:
        return "change" if self.same_as and not self.new else KINDS[self.kind].effect

    @property
    def task(self) -> str | None:
        """The id of the task that stands for it."""
        return self.same_as or (task_id(self.id) if self.effect == "task" else None)


@dataclass(frozen=True, kw_only=True)
class Unclear(Words):
    """Words that stay in the daily note alone."""

    # Or: forwarded; client (it is not sure which is meant); corrected; unsure; refused (an order not carried out).
    reason: str = "unclear"
    problem: str = ""  # why it was refused
    name: str = field(default="", metadata=_INTERNAL)  # as it was said, where it is not sure whose it is
    candidates: tuple[str, ...] = ()  # the cards that may be meant


@dataclass(frozen=True)
class Question:
    """A doubt that the user can settle."""

    id: int
    text: str  # such as: Did this finish “Renew the domain”?
    quote: str  # the user's words that raised it
    choices: list[str]  # none for a yes or a no
    item: str = field(default="", metadata=_INTERNAL)  # the id of the words in a report
    is_private: bool = field(default=False, metadata=_INTERNAL)


@dataclass(frozen=True)
class IdleGoal:
    title: str
    idle_days: int


@dataclass(frozen=True)
class Reminder:
    """A forgotten note that bears on the day."""

    path: str
    title: str
    excerpt: str


@dataclass(frozen=True)
class Report:
    run: int | None  # None for a dry run, or when nothing changed
    date: datetime.date
    dry_run: bool = False
    entries: int = 0
    items: list[Filed] = field(default_factory=list)
    unclear: list[Unclear] = field(default_factory=list)
    older: int = 0  # entries by other tools from before the days that were filed
    undone: int = 0  # entries left alone because their filing was undone
    model: str | None = None
    dropped: list[str] = field(default_factory=list)  # the model's ungrounded proposals
    model_error: str | None = None  # why the rules filed in its place
    problems: list[str] = field(default_factory=list)  # of the task list's service, of the backup, and of links
    filed_elsewhere: str | None = None  # the machine that files this vault, if it is another
    language: str = "en"
    big_thing: str | None = None
    overdue: list[Task] = field(default_factory=list)
    due: list[Task] = field(default_factory=list)  # today and tomorrow
    late: list[Item] = field(default_factory=list)  # what others had promised by now
    idle_goals: list[IdleGoal] = field(default_factory=list)
    resurfaced: Reminder | None = None
    questions: list[Question] = field(default_factory=list)
    private: int = field(default=0, metadata=_INTERNAL)  # things left out of a report that leaves this machine

    @property
    def numbered(self) -> list[Filed | Unclear]:
        """All that can be corrected."""
        return [*self.items, *self.unclear]


def words_in(entry: Entry, intent_id: str, quote: str) -> Words:
    return Words(
        id=intent_id, quote=quote, path=entry.path, line=entry.line, entry=entry.id, at=entry.at, via=entry.type
    )


def words_of(source: Words) -> dict[str, Any]:
    return {each.name: getattr(source, each.name) for each in fields(Words)}
