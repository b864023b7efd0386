"""What a report adds to the day's filing: the tasks, goals and questions as they stand now."""

from dataclasses import replace
from datetime import date, timedelta

from secondbrain.config import filing as config
from secondbrain.errors import ConfigError
from secondbrain.inbox.spoken import spoken_in
from secondbrain.memory.reminder import resurface
from secondbrain.reports import daybook, questions
from secondbrain.reports.goals import standings
from secondbrain.reports.items import IdleGoal, Reminder, Report
from secondbrain.reports.screening import screened
from secondbrain.tasks import checklists
from secondbrain.tasks.lists import task_list
from secondbrain.workspace import Workspace


def last_report(workspace: Workspace) -> Report | None:
    """Everything filed on the latest day of filing, as corrected since."""
    days = daybook.days(workspace.writer.journal)
    return whole_day(workspace, days[0]) if days else None


def whole_day(workspace: Workspace, day: date) -> Report:
    """To be shown with its numbers, which a correction then goes by."""
    daybook.note_shown(workspace, day)
    return with_outlook(workspace, daybook.day_report(workspace.writer.journal, day))


def with_outlook(workspace: Workspace, report: Report, ahead: bool = True) -> Report:
    """Add the language, and with `ahead`, the tasks and goals as they stand now."""
    today, said = workspace.today(), "\n".join(words.quote for words in report.numbered)
    if not ahead:
        return screened(workspace, replace(report, language=language(workspace, said)))
    with workspace.index.steady():
        tasks = task_list(workspace).all()
        goals, awaited = standings(workspace, tasks, today), checklists.awaited(workspace)
        try:
            old = resurface(workspace, said) if report.run else None
        except ConfigError as error:  # of the forgetting curve; the filing is done, and must still be reported
            old, report = None, replace(report, problems=list(dict.fromkeys([*report.problems, str(error)])))
        spoken = language(workspace, said)
    dated = [(task.due, task) for task in tasks if task.status == "open" and task.due and not task.has_passed(today)]
    whole = replace(
        report,
        language=spoken,
        questions=questions.waiting(workspace, tasks),
        big_thing=next((goal.title for goal in goals if goal.level == "weekly" and not goal.reached), None),
        overdue=[task for due, task in dated if due < today],
        due=[task for due, task in dated if today <= due <= today + timedelta(days=1)],
        late=[item for item in awaited if item.due and item.due < today],
        idle_goals=[IdleGoal(goal.title, goal.idle_days) for goal in goals if goal.idle],
        resurfaced=Reminder(old.path, old.title, old.excerpt) if old else None,
    )
    return screened(workspace, whole)


def language(workspace: Workspace, said: str) -> str:
    """The one that is set, else that of `said`, else that of the latest day's entries."""
    if (chosen := workspace.settings[config.REPORT_LANGUAGE]) != "auto":
        return chosen
    if not said:
        days = [note for note in workspace.index.notes() if note.kind == "daily" and note.date]
        latest = sorted(days, key=lambda note: note.date or date.min)[-3:]
        said = " ".join(entry.text for note in latest for entry in workspace.note(note.path).entries)
    return spoken_in(workspace, said)
