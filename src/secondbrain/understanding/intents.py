"""What a reader finds in a text, and the table of its kinds."""

import datetime
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from secondbrain.people.cards import Details, News
from secondbrain.vault.entries import Entry

NO_DATE = "none"  # as `when`, takes a task's date away

# What the executor does with an intent: adds a task, changes one, writes a note, adds to a card, sets a goal or notes
# progress, changes a list or what is awaited, only names it in the report, or edits an earlier entry. The last two
# are for the conversation, and write nothing.
Effect = Literal[
    "task", "change", "note", "card", "goal", "progress", "list", "wait", "mention", "entry", "request", "talk"
]


class Kind(NamedTuple):
    effect: Effect
    meaning: str = ""  # as a chat model is told. A kind with none comes only from the rules.


KINDS = {
    "task": Kind("task", "something that the writer has yet to do, has promised, or is asked to do"),
    "event": Kind("task", "an appointment or meeting, on a day to come, that the writer is to attend"),
    "list_item": Kind("list", "an order to add to a named list. title: the list; subtasks: the things"),
    "list_ticked": Kind("list", "things on a named list are got, or are to come off it. With no subtasks, all are"),
    "subtask": Kind("change", "an order to add steps to a task. subtasks: the steps"),
    "task_done": Kind("change", "a listed task is done, or its appointment took place"),
    "task_cancelled": Kind("change", "a listed task is off, no longer needed, or left to someone else"),
    "task_moved": Kind("change", "a listed task has a new day or time, or gets its first"),
    "task_changed": Kind("change", "a listed task gets a new title, priority or repetition"),
    "task_reopened": Kind("change", "a task listed as done or cancelled is to be done after all"),
    "task_mentioned": Kind("change", "a listed task is named again, or was tried in vain, and stays as it is"),
    "idea": Kind("note", "something that the writer might make or try, and has not committed to"),
    "learning": Kind("note", "a lesson or insight worth keeping"),
    "reflection": Kind("note", "a thought about the writer's own life or habits"),
    "decision": Kind("note", "a choice or a rule that is meant to last"),
    "project": Kind("note", "a larger undertaking that begins"),
    "note": Kind("note"),
    "crm_update": Kind("card", "all that an entry tells of one named person or firm, listed or not. title: the name"),
    "person": Kind("card", "a person or firm is named, as in a task, with no news of them. title: the name"),
    "same_person": Kind("card"),
    "goal": Kind("goal", "a goal that the writer sets. level: weekly, monthly or yearly"),
    "goal_progress": Kind("progress", "something that has happened and advances a listed goal"),
    "goal_reached": Kind("progress", "the whole of a listed goal is reached"),
    "awaited": Kind("wait", 'someone else is to do, send or pay something for the writer. title: "Who: what"'),
    "arrived": Kind("wait", "something listed as awaited has come, or is off. title: as it is listed"),
    "fact": Kind("mention", "a price, code, address, date or the like, worth looking up later"),
    "entry_removed": Kind("entry"),
    "entry_amended": Kind("entry"),
    "question": Kind("request", "a question to the writer's notes, or a request to see something. title: the question"),
    "list_tasks": Kind("request", "the writer asks to see their tasks, or what is on. when: for which days"),
    "list_goals": Kind("request"),
    "free": Kind("request"),
    "brief": Kind("request"),
    "review": Kind("request"),
    "list_done": Kind("request"),
    "list_ideas": Kind("request"),
    "about": Kind("request"),
    "list_deals": Kind("request"),
    "list_promised": Kind("request"),
    "list_awaited": Kind("request"),
    "show_list": Kind("request"),
    "search": Kind("request"),
    "read": Kind("request"),
    "more": Kind("request"),
    "brainstorm": Kind("request"),
    "follow_up": Kind("request"),
    "recap": Kind("request"),
    "greet": Kind("request"),
    "thank": Kind("request"),
    "help": Kind("request"),
    "undo": Kind("talk", "a plain order to undo the last change, and nothing else"),
    "redo": Kind("talk"),
    "correction": Kind("talk"),
    "keep": Kind("talk"),
    "choice": Kind("talk"),
    "yes": Kind("talk"),
    "no": Kind("talk"),
    "unclear": Kind("talk"),
}
NOTE_KINDS = tuple(name for name, kind in KINDS.items() if kind.effect == "note" and kind.meaning)


@dataclass(frozen=True)
class Shown:
    """Something that later words can point at."""

    # An idea or a point is from the notes, a suggestion from a model. A thought is the user's own message.
    kind: Literal["idea", "point", "suggestion", "task", "note", "thought", "reply", "material"]
    text: str
    path: str = ""
    line: int = 0
    id: str = ""  # of the task, or of the entry that holds it
    drawn_from: str = field(default="", metadata={"json": False})  # a private note whose words it may hold


@dataclass(frozen=True, kw_only=True)
class Intent:
    kind: str
    quote: str  # the words that it comes from
    title: str = ""  # of what is made, a task's new one, or what is asked
    due: datetime.date | None = None
    time: str | None = None
    repeat: str | None = None
    priority: int | None = None  # 1 is the highest
    subtasks: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()  # of a task, or the tags of a note
    goal: str | None = None  # the title of the goal that it serves
    client: str | None = None  # the path of a card
    deal_status: str | None = None
    details: Details = ()  # of a person or firm
    level: str = ""  # of a goal that is set
    description: str = ""
    text: str = ""  # of a note, where that is not the quote
    task: str | None = None  # the id of the task that it concerns
    sure: bool = True  # otherwise it is a question for the user
    unread_date: str = ""  # words that say when, and stay in the title because we cannot tell which day they mean

    # What a reader leaves for the validator to work out:
    start: int = 0  # where in the text
    is_order: bool = False  # said to us, and not in passing
    is_labelled: bool = False  # as a task, by "To do:" or a list's heading
    target: str = ""  # "it", "the second idea", "the dentist"
    when: str = ""  # "Monday at 9", "by two days", or NO_DATE
    deed: str = ""  # a clause that tells of something done
    lead: str = ""  # the words before it, in which "it" may be named
    tentative: bool = False  # the wording is also ordinary speech: it holds only if its target exists
    otherwise: tuple["Intent", ...] = ()  # what the words are if it does not
    is_firm: bool = False  # the name in its title is a firm's
    is_declined: bool = False  # that name is not in its dictionary form
    removes: bool = False  # "delete that", which may also be said of an entry

    # What the validator adds:
    id: str = ""
    origin: Shown | None = None  # what it is made of, or the entry that it edits
    choices: tuple[Shown, ...] = ()  # what an unsure intent may be about
    then: tuple["Intent", ...] = ()  # orders that wait for the same answer
    earlier: tuple[News, ...] = ()  # what was said of someone before they had a card
    problem: str = ""  # why it cannot be carried out

    @property
    def effect(self) -> Effect:
        return KINDS[self.kind].effect

    def sources(self, entry_path: str) -> tuple[str, ...]:
        """The notes that its words come from. If one is private, so is what it makes."""
        return (entry_path, self.origin.path, self.origin.drawn_from) if self.origin else (entry_path,)

    @property
    def writes(self) -> bool:
        return self.effect not in ("request", "talk")


@dataclass
class Proposed:
    """What a reader that knows meaning made of some entries. One that it leaves out is for the next reader."""

    shown: str = ""  # what it saw beside them
    intents: dict[Entry, list[Intent]] = field(default_factory=dict)
    dropped: list[str] = field(default_factory=list)
