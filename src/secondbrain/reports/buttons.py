"""The buttons under a Telegram message. Their data says all that a press needs, so they work after a restart."""

from collections.abc import Sequence
from datetime import datetime

from secondbrain.language.messages import Messages
from secondbrain.language.sentences import shorten
from secondbrain.reports.items import Filed, Question, Report, Unclear
from secondbrain.tasks.task import Task
from secondbrain.workspace import Workspace

Buttons = list[list[tuple[str, str]]]  # rows of a label and the data that a press sends back: 1 to 64 bytes

BOT_FOLDER = "bot"  # in the state folder
MOST_ITEMS = 48  # Telegram shows 100 buttons, 8 to a row
ON_A_REMINDER = ("done", "in an hour", "tomorrow")
ON_A_CHANGE = ("today", "tomorrow", "p1", "done")
MOST_DOUBTS, LABEL_LENGTH = 6, 48
_TAKING_BACK = {"task_done": "not done", "task_moved": "not moved", "task_cancelled": "not cancelled"}
MOST_RUNS = 5  # within 64 bytes


def menu(say: Messages) -> Buttons:
    rows = (("/status", "/process", "/weekly"), ("/do", "/help"))
    return [[(say(f"{command} button"), command) for command in row] for row in rows]


def for_transcript(say: Messages, key: str) -> Buttons:
    """A reply comes with the buttons of the message that it answers, so this also names the recording."""
    return [[(say("correct"), f"heard:{key}")]]


def for_task(say: Messages, task: Task, choices: Sequence[str]) -> Buttons:
    """A press says the choice's words about the task. A reply to the message is about that task too."""
    return [[(say(f"as {choice}"), f"task:{task.id}:{task.due}:{choice}") for choice in choices]]


def for_question(say: Messages, message: int, at: datetime, key: str) -> Buttons:
    """A question gets no entry, but "Why do we not sell gift cards?" may be an idea."""
    return [[(say("keep"), f"keep:{message}:{at.timestamp():.0f}:{key}")]]


def has_bot(workspace: Workspace) -> bool:
    """Whether a bot has ever run for this vault. A timer can send to Telegram without one."""
    return (workspace.state.folder / BOT_FOLDER).exists()


def for_delivery(workspace: Workspace, rows: Buttons) -> Buttons:
    """For what the schedule sends. Without a bot, nothing would answer a press."""
    return rows if has_bot(workspace) else []


def for_undo(workspace: Workspace, say: Messages, runs: Sequence[int | None], label: str = "undo") -> Buttons:
    numbers = [run for run in runs if run]
    if not 0 < len(numbers) <= MOST_RUNS:
        return []
    return [[(say(label), f"undo:{stamp(workspace, numbers[0])}:{','.join(map(str, numbers))}")]]


def stamp(workspace: Workspace, run: int) -> str:
    """Tells a run from one that got the same number after the log was lost."""
    return f"{workspace.writer.journal.get(run).at:%y%m%d%H%M%S}"


def for_report(workspace: Workspace, say: Messages, report: Report) -> Buttons:
    asked = {question.item for question in report.questions}
    items = [item for item in report.numbered if item.id not in asked]
    doubts, undo = for_doubts(say, report.questions), for_undo(workspace, say, [report.run], "undo filing")
    if len(items) == 1:
        return doubts + for_item(say, items[0]) + undo
    numbers = [(f"✏️ {item.number}", f"item:{item.id}") for item in items[:MOST_ITEMS]]
    return doubts + [numbers[first : first + 6] for first in range(0, len(numbers), 6)] + undo


def for_doubts(say: Messages, questions: Sequence[Question]) -> Buttons:
    """Where there are several, each yes names what it is to."""
    rows = []
    for question in questions[:MOST_DOUBTS]:
        yes = say("yes") if len(questions) == 1 else f"✓ {shorten(question.text, LABEL_LENGTH)}"
        choices = [
            (shorten(name, LABEL_LENGTH), f"answer:{question.id}:{n}") for n, name in enumerate(question.choices, 1)
        ]
        no = (say("none of these" if choices else "no"), f"answer:{question.id}:no")
        rows += (
            [[choice] for choice in [*choices[:MOST_DOUBTS], no]]
            if choices
            else [[(yes, f"answer:{question.id}:yes"), no]]
        )
    return rows


def for_item(say: Messages, item: Filed | Unclear) -> Buttons:
    """Each holds words that `filing.corrections` reads."""
    rows: list[tuple[str, ...]]
    if not isinstance(item, Filed):
        rows = [("task", "idea", "decision")]
    elif item.kind in _TAKING_BACK:
        rows = [(_TAKING_BACK[item.kind],)]
    elif item.effect == "entry":
        rows = []
    elif item.task:
        rows = [("today", "tomorrow", "monday", "no date"), ("p1", "idea", "remove")]
    else:
        rows = [tuple(kind for kind in ("task", "idea", "learning", "remove") if kind != item.kind)]
    return [[(say(f"as {words}"), f"fix:{item.id}:{words}") for words in row] for row in rows]
