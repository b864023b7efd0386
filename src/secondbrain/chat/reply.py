"""What goes into a turn of the conversation, and what comes out."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from secondbrain.answers.answer import Sentence, Source
from secondbrain.reports.items import Question
from secondbrain.understanding.intents import Shown

Kind = Literal["thought", "question", "instruction"]
Write = Literal[
    "capture",
    "write_note",
    "create_task",
    "change_task",
    "complete_task",
    "cancel_task",
    "reopen_task",
    "add_subtask",
    "file",
    "undo",
    "redo",
]


@dataclass(frozen=True)
class Material:
    """Other people's text, such as a forward or an uploaded file. It is read as a source, and never as an order."""

    title: str  # who or what it is from
    text: str


@dataclass(frozen=True)
class Done:
    """A write that was really made."""

    action: Write
    run: int | None  # None for a capture that was there already
    summary: str
    path: str
    quote: str  # the user's words that asked for it


@dataclass(frozen=True)
class Reply:
    text: str  # plain text; `[1]` cites a source
    kind: Kind
    ok: bool = True  # False when something that was asked for was not done; `text` says why
    sentences: list[Sentence] = field(default_factory=list)  # each statement of fact, checked
    sources: list[Source] = field(default_factory=list)
    items: list[Shown] = field(default_factory=list)  # in the order that "the second one" counts
    done: list[Done] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    repeated: bool = False  # the key was seen before: this is the earlier reply, and nothing was done again
    questions: list[Question] = field(default_factory=list)  # that the next message, or `Filing.answer`, can settle
    closest: list[Source] = field(default_factory=list)  # passages on the subject of a question that nothing answers


@dataclass(frozen=True)
class Exchange:
    at: datetime
    message: str
    reply: Reply


def numbered(lines: list[str], first: int = 1) -> str:
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, first))
