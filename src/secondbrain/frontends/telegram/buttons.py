"""The buttons under a reply. Their data says all that a press needs, so they work after a restart."""

from collections.abc import Sequence

from secondbrain.frontends.telegram.message import Buttons, Message
from secondbrain.frontends.telegram.store import has_bot
from secondbrain.language.messages import Messages
from secondbrain.reports.delivery import Button
from secondbrain.reports.items import Filed, Report, Unclear
from secondbrain.tasks.task import Task
from secondbrain.workspace import Workspace

MOST_ITEMS = 48  # Telegram shows 100 buttons, 8 to a row
ON_A_REMINDER = ("done", "in an hour", "tomorrow")
ON_A_CHANGE = ("today", "tomorrow", "p1", "done")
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


def for_question(say: Messages, message: Message) -> Buttons:
    """A question gets no entry, but "Why do we not sell gift cards?" may be an idea."""
    return [[(say("keep"), f"keep:{message.id}:{message.at.timestamp():.0f}:{message.key}")]]


def for_delivery(workspace: Workspace, rows: Buttons) -> list[list[Button]]:
    """For what the schedule sends. Without a bot, nothing would answer a press."""
    return [[Button(*button) for button in row] for row in rows] if has_bot(workspace) else []


def for_undo(workspace: Workspace, say: Messages, runs: Sequence[int | None], label: str = "undo") -> Buttons:
    numbers = [run for run in runs if run]
    if not 0 < len(numbers) <= MOST_RUNS:
        return []
    return [[(say(label), f"undo:{stamp(workspace, numbers[0])}:{','.join(map(str, numbers))}")]]


def stamp(workspace: Workspace, run: int) -> str:
    """Tells a run from one that got the same number after the log was lost."""
    return f"{workspace.writer.journal.get(run).at:%y%m%d%H%M%S}"


def for_report(workspace: Workspace, say: Messages, report: Report) -> Buttons:
    items, undo = report.numbered, for_undo(workspace, say, [report.run], "undo filing")
    if len(items) == 1:
        return for_item(say, items[0]) + undo
    numbers = [(f"✏️ {item.number}", f"item:{item.id}") for item in items[:MOST_ITEMS]]
    return [numbers[first : first + 6] for first in range(0, len(numbers), 6)] + undo


def for_item(say: Messages, item: Filed | Unclear) -> Buttons:
    """Each holds words that `filing.correcting` reads."""
    rows: list[tuple[str, ...]]
    if not isinstance(item, Filed):
        rows = [("task", "idea", "decision")]
    elif item.kind == "task_done":
        rows = [("not done",)]
    elif item.kind == "task_moved":
        rows = [("not moved",)]
    elif item.kind == "task":
        rows = [("today", "tomorrow", "monday", "no date"), ("p1", "idea", "remove")]
    else:
        rows = [tuple(kind for kind in ("task", "idea", "learning", "remove") if kind != item.kind)]
    return [[(say(f"as {words}"), f"fix:{item.id}:{words}") for words in row] for row in rows]
