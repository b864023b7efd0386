"""A Telegram message shortly before each task that has a time."""

from datetime import datetime, time, timedelta

from secondbrain.config import schedule as config
from secondbrain.config import telegram
from secondbrain.schedule.jobs import Job
from secondbrain.workspace import Workspace

TOO_LATE = timedelta(hours=2)  # after that, the evening's report names the task as due


def jobs(workspace: Workspace) -> list[Job]:
    if not (workspace.settings[config.REMINDERS] and telegram.is_set_up(workspace.settings)):
        return []
    return [Job("reminders", "every minute", lambda _: _remind(workspace), order=30)]


def _remind(workspace: Workspace) -> str:
    from secondbrain.language.messages import Messages
    from secondbrain.language.styled import literal
    from secondbrain.reports import buttons, delivery
    from secondbrain.reports.outlook import language
    from secondbrain.tasks.lists import task_list

    now, ahead = workspace.now(), timedelta(minutes=min(max(workspace.settings[config.REMINDER_MINUTES], 0), 10_000))
    titles = []
    for task in task_list(workspace).all():
        if task.status != "open" or not task.due or not task.time or task.time > "23:59" or task.time[3] > "5":
            continue
        at = datetime.combine(task.due, time.fromisoformat(task.time))
        if now - TOO_LATE <= at <= now + ahead:
            say = Messages("bot", language(workspace, task.title))
            title = task.title if workspace.gate.admits(task.path) else say("private task")
            key, text = f"reminder:{task.id}:{at:%Y-%m-%dT%H:%M}", f"⏰ **{task.time}** {literal(title)}"
            rows = buttons.for_task(say, task, buttons.ON_A_REMINDER)
            if delivery.queue(workspace, key, text, ["telegram"], buttons.for_delivery(workspace, rows), at + TOO_LATE):
                titles.append(f"“{task.title}”")
    return f"Reminded of {', '.join(titles)}" if titles else ""
