"""The tasks that "what is due this week?" asks for."""

import re
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING

from secondbrain.agenda.calendars import calendars, sent
from secondbrain.agenda.days import Agenda, agenda
from secondbrain.agenda.spans import days_asked
from secondbrain.agenda.wording import agenda_text
from secondbrain.language.calendar_words import NUMBER, UNIT
from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.language.messages import Messages
from secondbrain.tasks import actions
from secondbrain.tasks.task import Task
from secondbrain.understanding.intents import Intent
from secondbrain.workspace import Workspace

if TYPE_CHECKING:
    from secondbrain.reports.items import Filed

MOST_TASKS = 20  # at a time
_WORDS = Lexicon("agenda")


def wanted_tasks(workspace: Workspace, asked: Intent, at: datetime, say: Messages) -> tuple[list[Task], str]:
    """The tasks, and what to say if there are none."""
    first, last = _days(workspace, asked, at, say)
    tasks = _from(first, actions.listed(workspace, str(last) if last else None, False))
    if asked.priority:  # asked for the important ones, nobody wants the urgent ones left out
        ranks = (1, 2) if asked.priority <= 2 else (asked.priority,)
        return [task for task in tasks if task.priority in ranks], say("none ranked")
    if first and last:
        return tasks, say("none due then", " – ".join(map(say.dated, sorted({first, last}))))
    return tasks, say("none due", say.dated(last)) if last else say("no tasks")


def left_out(workspace: Workspace, asked: Intent, at: datetime, say: Messages) -> list[str]:
    """Notices of the tasks that are due sooner and of the private ones, so that "nothing is due" misleads nobody."""
    first, last = _days(workspace, asked, at, say)
    sooner = actions.listed(workspace, str(first - timedelta(days=1)), False) if first else []
    held = actions.listed(workspace, str(last) if last else None, False, hidden=True) if workspace.is_outward else []
    notices = [say("due earlier", len(sooner))] if sooner else []
    if count := len(_from(first, held)):
        notices.append(Messages("reports", say.language)("private", count=count))
    return notices


def in_calendars(workspace: Workspace, asked: Intent, at: datetime, say: Messages, notices: list[str]) -> list[str]:
    """A paragraph of their events in those days, if there are any. Spoken events are among the tasks."""
    if not (asked.when and (calendars(workspace) or sent(workspace))):
        return []
    days = agenda(workspace, *days_asked(workspace, asked.when, at, say))
    notices += [Messages("agenda", say.language)("unread", name) for name in days.unread]
    theirs = Agenda(days.first, days.last, [event for event in days.events if not event.task], [])
    return [agenda_text(theirs, say)] if theirs.events else []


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


def _from(first: date | None, tasks: list[Task]) -> list[Task]:
    return [task for task in tasks if first is None or (task.due and task.due >= first)]


def _days(workspace: Workspace, asked: Intent, at: datetime, say: Messages) -> tuple[date | None, date | None]:
    """The first and the last. Days that have begun take in all that is due sooner."""
    said = lowered(asked.when)
    if not said:
        return None, at.date() - timedelta(days=1) if asked.title == "overdue" else None
    first, last = days_asked(workspace, asked.when, at, say)
    if re.search(rf"\b{UNIT}\b", said) and re.search(rf"\b{NUMBER}\b", said):  # "in three days"
        return None, last
    is_deadline = _WORDS.compiled(r"\b{by}\b").search(lowered(asked.quote) or said)
    return None if first <= at.date() or is_deadline else first, last
