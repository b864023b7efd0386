"""A day's captures, each with what has become of it."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from secondbrain.filing import backlog
from secondbrain.inbox import held
from secondbrain.reports import daybook, questions
from secondbrain.reports.items import Filed, Question, Unclear
from secondbrain.tasks.task import Task
from secondbrain.vault.entries import Entry
from secondbrain.workspace import Workspace

EARLIER_SHOWN = 20


@dataclass(frozen=True)
class Result:
    item: Filed | Unclear
    task: Task | None  # as it stands now. None for an item that is no task, or whose task has gone


@dataclass(frozen=True)
class Capture:
    entry: Entry
    results: list[Result]
    is_undone: bool  # its filing was undone, so the evening's passes it over


@dataclass(frozen=True)
class Day:
    day: date
    captures: list[Capture]  # the latest first
    earlier: list[Capture]  # today only: the latest of other days that are not filed
    waiting: int  # entries of any day that the next filing takes
    questions: list[Question]
    before: date | None  # the nearest days that have a note
    after: date | None


def day(workspace: Workspace, shown: date, tasks: list[Task]) -> Day:
    """`tasks` are all of them. Use it within `index.steady()`."""
    journal, today, notes = workspace.writer.journal, workspace.today(), workspace.index.notes()
    own = sorted((note.path for note in notes if note.date == shown), key=len, reverse=True)  # a copy gives way
    entries = list({entry.id: entry for path in own for entry in workspace.note(path).entries}.values())
    undone, earlier, waiting, asked = journal.undone_subjects(), [], 0, []
    if shown == today:
        found = backlog.waiting(workspace, again=True)
        questions.offer_back(workspace, found.missing)
        earlier = [entry for entry in found.entries if entry.at.date() != today and not entry.is_loose]
        waiting = sum(entry.id not in undone for entry in found.entries) + held.count(workspace.settings)
        asked = questions.waiting(workspace, tasks)
    filed = [entry.id for entry in entries if entry.filed]
    items = daybook.about(journal, filed, datetime.combine(max(shown, date(1900, 1, 2)) - timedelta(days=1), time()))
    by_id = {task.id: task for task in tasks}

    def capture(entry: Entry) -> Capture:
        own = (item for _, item in items if item.entry == entry.id)
        results = [Result(item, by_id.get(item.task or "") if isinstance(item, Filed) else None) for item in own]
        return Capture(entry, results, not entry.filed and entry.id in undone)

    days = {today, *(note.date for note in notes if note.kind == "daily" and note.date)}
    return Day(
        shown,
        [capture(entry) for entry in sorted(entries, key=lambda entry: (entry.at, entry.line), reverse=True)],
        [capture(entry) for entry in earlier[::-1][:EARLIER_SHOWN]],
        waiting,
        asked,
        max((each for each in days if each < shown), default=None),
        min((each for each in days if shown < each <= today), default=None),
    )
