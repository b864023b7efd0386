"""How each goal stands: what was done towards it, and how long ago."""

import datetime
from dataclasses import dataclass

from secondbrain.reports import daybook
from secondbrain.tasks.task import Task
from secondbrain.understanding.goals import goal_served
from secondbrain.understanding.progress import is_reached, read_progress
from secondbrain.vault.checkboxes import Checkbox, is_checkbox
from secondbrain.vault.goals import Goal, read_goals
from secondbrain.vault.note import read_date
from secondbrain.workspace import Workspace

IDLE_DAYS = 7


@dataclass(frozen=True)
class Evidence:
    date: datetime.date
    kind: str  # progress or task
    text: str
    path: str
    line: int


@dataclass(frozen=True)
class GoalStanding:
    level: str
    title: str
    path: str
    line: int
    evidence: list[Evidence]  # the newest first
    open_tasks: list[Task]
    idle_days: int  # since the newest evidence; with none, since the goal's note was last changed
    idle: bool
    reached: bool = False


def standings(workspace: Workspace, tasks: list[Task], day: datetime.date) -> list[GoalStanding]:
    """As they were on `day`."""
    goals = [goal for goal in read_goals(workspace.vault, workspace.layout, day) if goal.is_of_week(day)]
    if not goals:
        return []
    titles, chosen = {goal.title for goal in goals}, _chosen_goals(workspace)

    def serves(goal: Goal, text: str, filed_under: str | None, strictly: bool = False) -> bool:
        """Words may serve the week's goal and the year's at once."""
        if filed_under in titles and filed_under != goal.title:
            return goal_served(filed_under or "", [goal]) is not None
        return filed_under == goal.title or goal_served(text, [goal], strictly) is not None

    def task_serves(goal: Goal, task: Task) -> bool:
        """Among years of undated checkboxes, one word in common is chance."""
        return serves(goal, task.title, chosen.get(task.block), strictly=not (task.block or task.due))

    progress, done = read_progress(workspace), done_tasks(workspace, tasks)
    found = []
    for goal in goals:
        evidence = [
            Evidence(line.day, "progress", line.text, line.path, line.line)
            for line in progress
            if serves(goal, line.text, line.goal)
        ] + [Evidence(when, "task", task.title, task.path, task.line) for when, task in done if task_serves(goal, task)]
        evidence = sorted((each for each in evidence if each.date <= day), key=lambda each: each.date)[::-1]
        waiting = [task for task in tasks if task.status == "open" and task_serves(goal, task)]
        days = max(0, (day - (evidence[0].date if evidence else _last_changed(workspace, goal))).days)
        reached = is_reached(goal, [line for line in progress if line.day <= day])
        idle = days >= IDLE_DAYS and not reached
        found.append(GoalStanding(goal.level, goal.title, goal.path, goal.line, evidence, waiting, days, idle, reached))
    return found


def done_tasks(workspace: Workspace, tasks: list[Task]) -> list[tuple[datetime.date, Task]]:
    """With the day that each was done. A task ticked without a date counts on its due day, if it has one."""
    done = [task for task in tasks if task.status == "done"]
    notes = {path: workspace.vault.read(path).split("\n") for path in {task.path for task in done}}
    found = []
    for task in done:
        line = "".join(notes[task.path][task.line - 1 : task.line])
        if day := (is_checkbox(line) and Checkbox(line).day("done")) or task.due:
            found.append((day, task))
    return sorted(found, key=lambda pair: pair[0])


def _chosen_goals(workspace: Workspace) -> dict[str | None, str]:
    """The goal that each task was filed under, which a model may have seen where words do not show it."""
    journal = workspace.writer.journal
    runs = daybook.filings(journal)
    items = (item for run in runs for item in journal.details(run.id)["reflect"]["items"])
    return {item["id"]: item["goal"] for item in items if item.get("goal")}


def _last_changed(workspace: Workspace, goal: Goal) -> datetime.date:
    stated = goal.since or read_date(workspace.note(goal.path).properties.text("updated"))
    changed = workspace.vault.locate(goal.path).stat().st_mtime
    return stated or datetime.datetime.fromtimestamp(changed, workspace.zone).date()
