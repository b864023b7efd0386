"""The tasks that "what is due this week?" asks for."""

import re
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING

from secondbrain.config import core
from secondbrain.errors import UsageError
from secondbrain.language import calendar_words
from secondbrain.language.calendar_words import MONTH, NUMBER, UNIT
from secondbrain.language.lexicon import lowered
from secondbrain.language.messages import Messages
from secondbrain.tasks import actions
from secondbrain.tasks.task import Task
from secondbrain.understanding.details import read_when
from secondbrain.understanding.intents import Intent
from secondbrain.workspace import Workspace

if TYPE_CHECKING:
    from secondbrain.reports.items import Filed

MOST_TASKS = 20  # at a time


def wanted_tasks(workspace: Workspace, asked: Intent, at: datetime, say: Messages) -> tuple[list[Task], str]:
    """The tasks, and what to say if there are none."""
    last = _last_day(workspace, asked, at, say)
    tasks = actions.listed(workspace, str(last) if last else None, False)
    if asked.priority:  # asked for the important ones, nobody wants the urgent ones left out
        ranks = (1, 2) if asked.priority <= 2 else (asked.priority,)
        return [task for task in tasks if task.priority in ranks], say("none ranked")
    return tasks, say("none due", say.dated(last)) if last else say("no tasks")


def left_out(workspace: Workspace, asked: Intent, at: datetime, say: Messages) -> list[str]:
    """A notice of the private tasks that were asked for too, so that "nothing is due" misleads nobody."""
    last = _last_day(workspace, asked, at, say)
    held = actions.listed(workspace, str(last) if last else None, False, hidden=True) if workspace.is_outward else []
    return [Messages("reports", say.language)("private", count=len(held))] if held else []


def task_text(say: Messages, task: "Task | Filed", quoted: bool = True) -> str:
    parts = [say("task", task.title) if quoted else task.title]
    if task.due:
        day = say.dated(task.due)
        parts.append(say("due", say("day and time", day, task.time) if task.time else day))
    if task.repeat:
        parts.append(f"🔁 {task.repeat}")
    if task.priority and task.priority < 4:
        parts.append(say(f"priority {task.priority}"))
    return ", ".join(parts)


def _last_day(workspace: Workspace, asked: Intent, at: datetime, say: Messages) -> date | None:
    said = lowered(asked.when)
    if not said:
        return at.date() - timedelta(days=1) if asked.title == "overdue" else None
    if month := re.fullmatch(rf"\w+ ({MONTH})", said):  # the next of that name
        ahead = (calendar_words.month_number(month[1]) - at.month) % 12
        return calendar_words.bounds(calendar_words.shift(at.date(), ahead, "months"), "months")[1]
    timing = read_when(said, at, workspace.settings[core.DATE_ORDER])
    if timing is None or timing.due is None:
        raise UsageError(say("bad date", asked.when))
    # As a deadline "next week" is its Monday; as a span it lasts until Sunday.
    span = None if re.search(rf"\b{NUMBER}\b", said) else re.search(rf"\b({UNIT})$", said)
    unit = calendar_words.unit_name(span[1]) if span else ""
    return calendar_words.bounds(timing.due, unit)[1] if unit in ("weeks", "months", "years") else timing.due
