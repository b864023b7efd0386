"""The day's report, and corrections to it."""

from dataclasses import asdict, dataclass, replace
from datetime import date, timedelta

from secondbrain.config import filing as config
from secondbrain.errors import ConfigError, NotFoundError
from secondbrain.filing import sync
from secondbrain.filing.connecting import Background
from secondbrain.filing.corrections import Correction
from secondbrain.language.lexicon import language_of
from secondbrain.language.messages import Messages
from secondbrain.memory.reminder import resurface
from secondbrain.reports import daybook
from secondbrain.reports.daily import item_line
from secondbrain.reports.goals import standings
from secondbrain.reports.items import Filed, IdleGoal, Reminder, Report, Unclear
from secondbrain.tasks.lists import task_list
from secondbrain.workspace import Workspace

DAYS_CORRECTABLE = 30  # days with a filing


@dataclass(frozen=True)
class Corrected:
    run: int | None  # None when it was so already
    item: Filed | Unclear
    text: str  # the item's new line in the report
    problems: list[str]


def last_report(workspace: Workspace) -> Report | None:
    """Everything filed on the latest day of filing, as corrected since."""
    days = daybook.days(workspace.writer.journal)
    return with_outlook(workspace, daybook.day_report(workspace.writer.journal, days[0])) if days else None


def with_outlook(workspace: Workspace, report: Report, ahead: bool = True) -> Report:
    """Add the language, and with `ahead`, the tasks and goals as they stand now."""
    today, said = workspace.now().date(), "\n".join(words.quote for words in report.numbered)
    if not ahead:
        return replace(report, language=language(workspace, said))
    with workspace.index.steady():
        tasks = task_list(workspace).all()
        goals = standings(workspace, tasks, today)
        try:
            old = resurface(workspace, said) if report.run else None
        except ConfigError as error:  # of the forgetting curve; the filing is done, and must still be reported
            old, report = None, replace(report, problems=list(dict.fromkeys([*report.problems, str(error)])))
        spoken = language(workspace, said)
    dated = [(task.due, task) for task in tasks if task.status == "open" and task.due]
    return replace(
        report,
        language=spoken,
        big_thing=next((goal.title for goal in goals if goal.level == "weekly"), None),
        overdue=[task for due, task in dated if due < today],
        due=[task for due, task in dated if today <= due <= today + timedelta(days=1)],
        idle_goals=[IdleGoal(goal.title, goal.idle_days) for goal in goals if goal.idle],
        resurfaced=Reminder(old.path, old.title, old.excerpt) if old else None,
    )


def language(workspace: Workspace, said: str) -> str:
    """The one that is set, else that of `said`, else that of the latest day's entries."""
    if (chosen := workspace.settings[config.REPORT_LANGUAGE]) != "auto":
        return chosen
    if not said:
        days = [note for note in workspace.index.notes() if note.kind == "daily" and note.date]
        latest = sorted(days, key=lambda note: note.date or date.min)[-3:]
        said = " ".join(entry.text for note in latest for entry in workspace.note(note.path).entries)
    return language_of(said)


def correct(workspace: Workspace, reference: str, words: str) -> Corrected:
    """`reference` is an item's number in the last report, or its id, which also reaches earlier reports."""
    with workspace.writer.run("correction") as changes, workspace.index.steady():
        day, old = _find(workspace, reference.strip())
        item = Correction(Background.read(workspace), changes, old).make(words)
        changes.summary = f"Corrected item {item.number} of {day}: {' '.join(words.split())}"
        changes.details = {"day": str(day), "item": asdict(item)}
    line = item_line(item, Messages("reports", language(workspace, item.quote)), workspace.now().date())
    text = f"{item.number}. {line.painted()}"
    return Corrected(changes.run_id, item, text, sync.after(workspace).problems if changes.run else [])


def _find(workspace: Workspace, reference: str) -> tuple[date, Filed | Unclear]:
    journal = workspace.writer.journal
    days = daybook.days(journal)
    if not days:
        raise NotFoundError("Nothing has been filed yet, so there is nothing to correct.")
    for day in days[: 1 if reference.isdigit() else DAYS_CORRECTABLE]:
        numbered = daybook.day_report(journal, day).numbered
        if found := [item for item in numbered if reference in (str(item.number), item.id)]:
            return day, found[0]
    raise NotFoundError(f"The report of {days[0]} has no item {reference}. `brain report` shows it.")
