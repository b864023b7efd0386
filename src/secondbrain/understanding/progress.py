"""What has been noted towards each goal."""

import datetime
import re
from typing import NamedTuple

from secondbrain.tasks.lines import without_source
from secondbrain.vault import markdown
from secondbrain.vault.goals import Goal
from secondbrain.vault.layout import Layout
from secondbrain.vault.note import read_date
from secondbrain.workspace import Workspace

REACHED = "✅"  # opens a line which says that the whole goal is
_DATED = re.compile(r"(\d[\d./-]{6,8}\d|(?:[\w.]+,? ){2}\d{4})(?!\d)[ :,—–-]*(.*)")


class Progress(NamedTuple):
    goal: str
    day: datetime.date
    text: str
    path: str
    line: int


def read_progress(workspace: Workspace) -> list[Progress]:
    """Lines that the user has typed there count too, and so do those that were filed in a private folder."""
    named = [path for path in workspace.index.listing().notes if path.endswith("/goals/progress.md")]
    paths = dict.fromkeys([progress_note(workspace.layout), *filter(workspace.is_private, named)])
    return [line for path in paths for line in _progress_in(workspace, path)]


def is_reached(goal: Goal, progress: list[Progress]) -> bool:
    own = (each for each in progress if each.goal == goal.title and each.day >= (goal.since or datetime.date.min))
    return any(each.text.startswith(REACHED) for each in own)


def progress_note(layout: Layout) -> str:
    return layout.own_note("goals/progress.md", "progress")


def _progress_in(workspace: Workspace, path: str) -> list[Progress]:
    found, goal = [], ""
    for number, line in enumerate((workspace.writer.draft().read(path) or "").split("\n"), 1):
        text = without_source(line)
        if line.startswith("## "):
            goal = text
        elif markdown.LIST_MARKER.match(line) and (dated := _DATED.match(text)):
            if day := read_date(dated[1]):
                found.append(Progress(goal, day, dated[2], path, number))
            elif dated[1][0].isdigit() and " " not in dated[1]:
                workspace.notify(f"{path}:{number} is not counted: write {dated[1]} as year-month-day.")
    return found
