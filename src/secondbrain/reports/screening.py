"""A report or a digest as it may leave: what comes from a private note is only counted."""

from dataclasses import replace

from secondbrain.reports.items import Filed, Report, Unclear
from secondbrain.vault.goals import read_goals
from secondbrain.workspace import Workspace


def is_hidden(workspace: Workspace, item: Filed | Unclear) -> bool:
    places = (item.destination,) if isinstance(item, Filed) else item.candidates
    return any(workspace.hides(path) for path in (item.path, *places) if path)


def screened(workspace: Workspace, report: Report) -> Report:
    """As it is, unless `workspace` is outward."""
    if not workspace.is_outward:
        return report
    goals = {
        goal.title for goal in read_goals(workspace.vault, workspace.layout, report.date) if workspace.hides(goal.path)
    }
    items = [item for item in report.items if not is_hidden(workspace, item)]
    shown = replace(
        report,
        items=[replace(item, goal=None) if item.goal in goals else item for item in items],
        unclear=[item for item in report.unclear if not is_hidden(workspace, item)],
        overdue=[task for task in report.overdue if not workspace.hides(task.path)],
        due=[task for task in report.due if not workspace.hides(task.path)],
        idle_goals=[goal for goal in report.idle_goals if goal.title not in goals],
        big_thing=None if report.big_thing in goals else report.big_thing,
        questions=[question for question in report.questions if not question.is_private],
    )
    held = len(_things(report) - _things(shown))
    # What a local model got wrong is quoted without its place.
    return replace(shown, private=held, dropped=[] if held else report.dropped)


def _things(report: Report) -> set[str]:
    """A task that was filed today and is due tomorrow counts once."""
    return {
        *(item.task or item.id for item in report.items),
        *(item.id for item in report.unclear),
        *(task.id for task in report.overdue + report.due),
        *(question.item for question in report.questions),
    }
