"""A Telegram message shortly before each task or event that has a time, and before each alarm."""

from collections.abc import Iterator
from copy import copy
from datetime import datetime, timedelta
from hashlib import sha256
from typing import TYPE_CHECKING

from secondbrain.config import schedule as config
from secondbrain.config import telegram
from secondbrain.schedule.jobs import Job
from secondbrain.workspace import Workspace

if TYPE_CHECKING:
    from secondbrain.reports.delivery.destinations import Rows

BEGUN = timedelta(minutes=15)  # an event that began longer ago needs no reminder
TOO_LATE = timedelta(hours=2)  # after that, the evening's report names the task as due


def jobs(workspace: Workspace) -> list[Job]:
    if not (workspace.settings[config.REMINDERS] and telegram.is_set_up(workspace.settings)):
        return []
    return [Job("reminders", "every minute", lambda _: _remind(workspace), order=30)]


def _remind(workspace: Workspace) -> str:
    now, ahead = workspace.now(), timedelta(minutes=min(max(workspace.settings[config.REMINDER_MINUTES], 0), 10_000))
    titles = [*_of_tasks(workspace, now - TOO_LATE, now + ahead), *_of_events(workspace, now, now + ahead)]
    return "Reminded of " + ", ".join(f"“{title}”" for title in titles) if titles else ""


def _of_tasks(workspace: Workspace, since: datetime, until: datetime) -> Iterator[str]:
    from secondbrain.agenda.events import moment
    from secondbrain.language.messages import Messages
    from secondbrain.reports import buttons
    from secondbrain.reports.outlook import language
    from secondbrain.tasks.lists import task_list

    for task in task_list(workspace).all():
        at = moment(task, task.due) if task.due and not task.is_event else None
        moments = {each for each in (at, task.alarm) if isinstance(each, datetime) and task.status == "open"}
        for at in sorted(each for each in moments if since <= each <= until):
            say = Messages("bot", language(workspace, task.title))
            title = task.title if workspace.gate.admits(task.path) else say("private task")
            rows = buttons.for_delivery(workspace, buttons.for_task(say, task, buttons.ON_A_REMINDER))
            if _queue(workspace, task.id, at, title, at + TOO_LATE, rows):
                yield task.title


def _of_events(workspace: Workspace, now: datetime, until: datetime) -> Iterator[str]:
    """They get no buttons: an event passes by itself, and one in a calendar is not ours to move."""
    from secondbrain.agenda.days import agenda
    from secondbrain.language.messages import Messages
    from secondbrain.reports.outlook import language

    of_calendars = workspace.settings[config.CALENDAR_REMINDERS]
    view = copy(workspace.outward)
    view.notify = workspace.notify_once  # or a calendar that is down would fill the log, minute by minute
    days = agenda(view, (now - BEGUN).date(), until.date(), of_calendars)
    for event in (*days.events, *days.hidden):
        is_wanted = event.task.status == "open" if event.task else event.busy
        if event.time and now - BEGUN <= event.begins <= until and is_wanted:
            say = Messages("agenda", language(workspace, event.title))
            title = event.title or say("private event" if event in days.hidden else "untitled")
            name = event.task.id if event.task else sha256(f"{event.title}{event.uid}".encode()).hexdigest()[:12]
            text = ", ".join(filter(None, (title, event.place)))
            if _queue(workspace, name, event.begins, text, event.begins + 2 * BEGUN):
                yield title


def _queue(workspace: Workspace, name: str, at: datetime, text: str, expires: datetime, rows: "Rows" = ()) -> bool:
    from secondbrain.language.styled import literal
    from secondbrain.reports import delivery

    key = f"reminder:{name}:{at:%Y-%m-%dT%H:%M}"
    return delivery.queue(workspace, key, f"⏰ **{at:%H:%M}** {literal(text)}", ["telegram"], rows, expires)
