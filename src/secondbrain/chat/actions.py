"""All that a conversation can do."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["thought", "question", "instruction"]
Write = Literal["capture", "write_note", "create_task", "change_task", "complete_task", "add_subtask", "undo", "redo"]
Read = Literal["ask", "search", "read", "list_tasks", "list_goals", "brainstorm", "recap", "greet", "thank", "help"]
# These become other actions once the earlier turns, or a model, have been consulted.
Provisional = Literal["choose", "follow_up", "meant_thought", "meant_question", "unclear"]

NO_DATE = "none"
SUBTASK = "subtask"  # as the target of an undo, leaves the rest of the last message's work


@dataclass(frozen=True)
class Action:
    """Every string holds the user's own words. What they point at, and which day they mean, is worked out later."""

    do: Write | Read | Provisional
    quote: str  # the part of the message that asks for this
    target: str = ""  # "it", "the second idea", "the dentist task"
    text: str = ""  # a title, a note's words or a question
    when: str = ""  # "Monday at 9", "by two days", or NO_DATE
    priority: int | None = None
    # The wording is also that of a plain thought ("move the sofa to Friday"). It is one, unless the target exists.
    tentative: bool = False
    repeat: str = ""  # "every Monday at 9"
