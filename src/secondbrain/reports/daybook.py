"""A day's filing as it stands now: its runs put together, less those undone, with the corrections made since.

Items are numbered through the day, so that a number means the same in each of the day's reports.
"""

from collections.abc import Collection
from dataclasses import replace
from datetime import date, datetime
from functools import cache
from typing import Any, TypeVar

from secondbrain.config.core import LATEST_DAY_END
from secondbrain.reports.items import Filed, Report, Unclear
from secondbrain.runs.journal import Journal, Run
from secondbrain.runs.state import Schema
from secondbrain.workspace import Workspace

RUNS_SEARCHED = 500
EVENING, AT_ONCE = "process", "chat"  # the kinds of run that file
REVISION = "revision"  # edits or deletes an entry. Its details, like an undo's, may name items as `withdrawn`
SCHEMA = Schema("reports", ["create table shown_report (day text not null)"])
T = TypeVar("T")


def filings(journal: Journal) -> list[Run]:
    """The latest first."""
    return sorted(_standing(journal, EVENING) + _standing(journal, AT_ONCE), key=lambda run: -run.id)


def last_shown(workspace: Workspace) -> date | None:
    """The day whose numbers the user has last seen. What a chat has filed since does not give `2` a new meaning."""
    journal = workspace.writer.journal
    with workspace.state.transaction(SCHEMA) as db:
        shown = [date.fromisoformat(row[0]) for row in db.execute("select day from shown_report")]
    seen = {*shown, *(_day_of(journal, run) for run in _standing(journal, EVENING))}
    filed = days(journal)
    return next((day for day in filed if day in seen), next(iter(filed), None))


def note_shown(workspace: Workspace, day: date) -> None:
    with workspace.state.transaction(SCHEMA) as db:
        db.execute("delete from shown_report")
        db.execute("insert into shown_report values (?)", (str(day),))


def report_of(journal: Journal, run: int) -> Report:
    return replace(_load(Report, journal.details(run)["reflect"]), run=run)


def days(journal: Journal) -> list[date]:
    """Those on which something was filed, the latest first."""
    return list(dict.fromkeys(_day_of(journal, run) for run in filings(journal)))


def last_number(journal: Journal, day: date) -> int:
    reports = (journal.details(run.id)["reflect"] for run in _runs_on(journal, day))
    return max((item["number"] for found in reports for item in found["items"] + found["unclear"]), default=0)


def day_report(journal: Journal, day: date) -> Report:
    report, runs = Report(None, day), _runs_on(journal, day)
    withdrawn = {
        item: run.id
        for run in (journal.mentioning(["withdrawn"], runs[0].at) if runs else ())
        if _stands(run)
        for item in journal.details(run.id).get("withdrawn", ())
    }
    for run in runs:
        part = report_of(journal, run.id)
        report = replace(
            part,
            entries=report.entries + part.entries,
            items=report.items + [item for item in part.items if withdrawn.get(item.id, 0) < run.id],
            unclear=report.unclear + [item for item in part.unclear if withdrawn.get(item.id, 0) < run.id],
            dropped=report.dropped + part.dropped,
            model_error=part.model_error or report.model_error,
        )
    current = {item.number: item for item in report.numbered}
    for run in reversed(_standing(journal, "correction")):
        details = journal.details(run.id)
        item = _item(details["item"])
        if details["day"] == str(day) and item.number in current and current[item.number].id == item.id:
            current[item.number] = item
    settled = {item.id for item in current.values() if isinstance(item, Filed)}  # by the answer to a question
    ordered = [item for _, item in sorted(current.items()) if isinstance(item, Filed) or item.id not in settled]
    return replace(
        report,
        items=[item for item in ordered if isinstance(item, Filed)],
        unclear=[item for item in ordered if isinstance(item, Unclear)],
    )


def about(journal: Journal, ids: Collection[str], since: datetime = datetime.min) -> list[tuple[date, Filed | Unclear]]:
    """The items that have one of `ids`, or come from such an entry, however old. Each has the day of its report."""
    found: dict[str, tuple[date, Filed | Unclear]] = {}
    runs = {run.id: run for run in (*journal.mentioning(ids, since), *journal.mentioning(["withdrawn"], since))}
    for run in filter(_stands, (runs[number] for number in sorted(runs))):
        details = journal.details(run.id)
        if run.kind in (EVENING, AT_ONCE):
            stored = (*details["reflect"]["items"], *details["reflect"]["unclear"])
            own = (_item(each) for each in stored if each["id"] in ids or each["entry"] in ids)
            found |= {item.id: (_day_of(journal, run), item) for item in own}
        known = found.get(details["item"]["id"]) if run.kind == "correction" else None
        if known and (str(known[0]), known[1].number) == (details["day"], details["item"]["number"]):
            found[known[1].id] = known[0], _item(details["item"])
        for item in details.get("withdrawn", ()):
            found.pop(item, None)
    return list(found.values())


def as_written(journal: Journal, item: Filed) -> bytes | None:
    """The file that was made for `item`, as it was made."""
    for run in filter(_stands, reversed(journal.mentioning([item.id]))):
        if any(file.path == item.destination and file.action == "created" for file in run.files):
            return next(change.after for change in journal.changes(run.id) if change.path == item.destination)
    return None


def _runs_on(journal: Journal, day: date) -> list[Run]:
    return [run for run in reversed(filings(journal)) if _day_of(journal, run) == day]


def _day_of(journal: Journal, run: Run) -> date:
    """In the small hours its report knows, so a change of `day_ends` moves no item to another day's numbers."""
    if f"{run.at:%H:%M}" >= LATEST_DAY_END:
        return run.at.date()
    return date.fromisoformat(journal.details(run.id)["reflect"]["date"])


def _standing(journal: Journal, kind: str) -> list[Run]:
    return list(filter(_stands, journal.recent(RUNS_SEARCHED, kind)))


def _stands(run: Run) -> bool:
    return run.undone_by is None and run.status != "stopped" and run.has_details


def _item(data: dict[str, Any]) -> Filed | Unclear:
    return _load(Filed, data) if "kind" in data else _load(Unclear, data)


def _load(shape: type[T], data: Any) -> T:
    loaded: T = _codec(shape.__name__).validate_python(data)
    return loaded


@cache
def _codec(shape: str) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter({each.__name__: each for each in (Report, Filed, Unclear)}[shape])
