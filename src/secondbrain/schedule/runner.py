"""Do whatever is due.

A job is due when the latest time on its timetable is not the one that it last ran for. Times are those
of the user's wall clock, so an hour that a clock change skips still comes, and one that it repeats comes once.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from secondbrain import atomic
from secondbrain.errors import NotFoundError, UsageError, described
from secondbrain.filing import sync
from secondbrain.language.styled import literal
from secondbrain.language.timetable import Timetable, read_timetable
from secondbrain.reports import delivery
from secondbrain.reports.delivery import Delivery
from secondbrain.retries import backoff
from secondbrain.runs.locks import turn
from secondbrain.runs.state import Schema
from secondbrain.schedule.jobs import Job, Occasion, all_jobs
from secondbrain.workspace import Workspace

FIRST_RETRY = timedelta(minutes=5)
LONGEST_RETRY = timedelta(hours=2)
LONGEST_FREQUENT_RETRY = timedelta(minutes=15)  # a laptop that is back online should not wait hours for its backup
ZONE_SPREAD = timedelta(hours=26)  # no change of zone sets a clock further back; a longer step corrects a wrong clock
FAILURES_UNTOLD = 2  # a failure that a retry cures is not worth a message
TICK_SECONDS = 30
LONGEST_SILENCE = timedelta(minutes=12)  # a timer ticks every five
_LAST_TICK = "schedule.tick"
UNFINISHED = "It has not finished."

SCHEMA = Schema(
    "schedule",
    [
        """
        create table jobs (
            name text primary key, done_for text, last_success text, failed_at text, failures integer not null,
            error text)
        """
    ],
)


@dataclass(frozen=True)
class Planned:
    name: str
    when: str
    next: datetime | None  # in the past when it is due; None when it is off, or runs on another machine
    last_success: datetime | None
    error: str | None  # of the last attempt


@dataclass(frozen=True)
class Plan:
    jobs: list[Planned]
    filed_elsewhere: str | None
    undelivered: list[Delivery]


@dataclass(frozen=True)
class Outcome:
    name: str
    summary: str
    error: str | None


@dataclass(frozen=True)
class Tick:
    jobs: list[Outcome]
    deliveries: list[Delivery]
    busy: bool = False  # another process was running the jobs


@dataclass(frozen=True)
class _Record:
    done_for: datetime | None = None
    last_success: datetime | None = None
    failed_at: datetime | None = None
    failures: int = 0
    error: str | None = None


def run(workspace: Workspace, name: str | None = None, standby: bool = False) -> Tick:
    """Run the jobs that are due, or the one named whether it is due or not. One's failure stops no other.

    On `standby` nothing is done while a bot or a timer keeps the schedule, since that may have other settings.
    """
    workspace.require_writable("no job was run")
    workspace.require_vault()
    if standby and _is_kept_by_another(workspace):
        return Tick([], [], busy=True)
    if not standby and name is None:
        with suppress(OSError):
            atomic.write(workspace.state.folder / _LAST_TICK, workspace.now().isoformat().encode(), durable=False)
    outcomes, deliveries = [], []
    with turn(workspace.state, "schedule") as ours:
        for outcome in _run_jobs(workspace, name) if ours else ():
            outcomes.append(outcome)
            deliveries += delivery.send(workspace)  # a report does not wait for a slow job after it
    return Tick(outcomes, deliveries if outcomes else delivery.send(workspace), busy=not ours)


def keep_time(workspace: Workspace, stop: threading.Event, standby: bool = False) -> None:
    """Run the schedule until `stop` is set. What it does, and what goes wrong, is told once."""
    told: list[str] = []
    while not stop.is_set():
        try:
            tick = run(workspace, standby=standby)
            lines = [f"{job.name}: {job.error or job.summary}" for job in tick.jobs if job.error or job.summary]
            lines += [problem for tried in tick.deliveries if (problem := tried.problem)]
        except Exception as error:  # the next tick may go better, and captures go on meanwhile
            lines = [workspace.gate.text(f"The schedule did not run. {error}")]
        for line in lines:
            if line not in told and not stop.is_set():
                workspace.notify(line)
        told = lines
        stop.wait(TICK_SECONDS - time.time() % TICK_SECONDS)


def _is_kept_by_another(workspace: Workspace) -> bool:
    with suppress(OSError, ValueError):
        last = datetime.fromisoformat((workspace.state.folder / _LAST_TICK).read_text())
        return abs(workspace.now() - last) < LONGEST_SILENCE
    return False


def plan(workspace: Workspace) -> Plan:
    jobs, problems = all_jobs(workspace)
    now, elsewhere = workspace.now(), sync.filed_elsewhere(workspace)
    planned = [Planned(name, "", None, None, problem) for name, problem in problems.items()]
    for job in jobs:
        record, coming = _load(workspace, job.name), None
        try:
            if (timetable := read_timetable(job.when)) and (job.everywhere or not elsewhere):
                coming = _owed(workspace, timetable, record, now) or timetable.next(now)
        except UsageError as error:
            record = replace(record, error=str(error))
        planned.append(Planned(job.name, job.when, coming, record.last_success, record.error))
    return Plan(planned, elsewhere, delivery.waiting(workspace))


def _run_jobs(workspace: Workspace, name: str | None) -> Iterator[Outcome]:
    jobs, problems = all_jobs(workspace)
    if name is not None:
        chosen = next((job for job in jobs if job.name == name), None)
        if chosen is None:
            raise NotFoundError(problems.get(name) or f"There is no job {name!r}. `brain schedule` lists them.")
        yield _attempt(workspace, chosen, _load(workspace, name), workspace.now(), on_request=True)
        return
    yield from (Outcome(module, "", problem) for module, problem in problems.items())
    for job in jobs:
        try:
            timetable = read_timetable(job.when)
        except UsageError as error:
            _tell(workspace, job, str(error))  # or the reports would just stop coming
            yield Outcome(job.name, "", str(error))
            continue
        if timetable is None:
            continue
        record, now = _load(workspace, job.name), workspace.now()
        due = _owed(workspace, timetable, record, now)
        if due is None:
            if record.done_for is None:
                _save(workspace, job.name, replace(record, done_for=timetable.latest(now)))
        elif not job.everywhere and sync.filed_elsewhere(workspace):
            _save(workspace, job.name, replace(record, done_for=due))
        elif not _is_resting(record, now, _is_frequent(timetable, due)):
            yield _attempt(workspace, job, record, due)


def _owed(workspace: Workspace, timetable: Timetable, record: _Record, now: datetime) -> datetime | None:
    latest = timetable.latest(now)
    if record.done_for is None:  # a new job owes nothing from before today
        return latest if workspace.spoken(latest).date() == workspace.spoken(now).date() else None
    # What recurs within the hour goes on through an hour that the clock repeats.
    spread = timedelta() if _is_frequent(timetable, latest) else ZONE_SPREAD
    return latest if latest > record.done_for or record.done_for > now + spread else None


def _is_frequent(timetable: Timetable, at: datetime) -> bool:
    return timetable.next(at) - at < timedelta(hours=1)


def _is_resting(record: _Record, now: datetime, is_frequent: bool) -> bool:
    if record.failed_at is None:
        return False
    wait = backoff(record.failures - 1, FIRST_RETRY, LONGEST_FREQUENT_RETRY if is_frequent else LONGEST_RETRY)
    return record.failed_at <= now < record.failed_at + wait


def _attempt(workspace: Workspace, job: Job, record: _Record, due: datetime, on_request: bool = False) -> Outcome:
    """The attempt counts as failed until it ends, so a job that kills its process waits like any that fails."""
    began = workspace.now()
    done_for = record.done_for if on_request else record.done_for or due - timedelta(seconds=1)
    failed = _Record(done_for, record.last_success, began, record.failures + 1, UNFINISHED)
    _save(workspace, job.name, replace(failed, failed_at=began if record.failures else None))
    try:
        summary = job.run(Occasion(due, record.last_success, f"{job.name}:{due.isoformat(timespec='seconds')}"))
    except Exception as error:  # a fault in one job must not stop the filing or the backup
        message = workspace.gate.text(described(error))
        _save(workspace, job.name, replace(failed, error=message))
        if failed.failures > FAILURES_UNTOLD and not on_request:
            _tell(workspace, job, message)
        return Outcome(job.name, "", message)
    _save(workspace, job.name, _Record(done_for if on_request else due, began))
    return Outcome(job.name, summary, None)


def _tell(workspace: Workspace, job: Job, message: str) -> None:
    text = f"**{literal(job.name)}** keeps failing, and will be tried again. {literal(message)}"
    delivery.warn(workspace, f"failure:{job.name}:{workspace.now():%Y-%m-%d}", text)


def _load(workspace: Workspace, name: str) -> _Record:
    with workspace.state.transaction(SCHEMA) as db:
        row = db.execute("select * from jobs where name = ?", (name,)).fetchone()
    if row is None:
        return _Record()
    done_for, success, failed_at = (row[n] and datetime.fromisoformat(row[n]) for n in (1, 2, 3))
    return _Record(done_for, success, failed_at, row["failures"], row["error"])


def _save(workspace: Workspace, name: str, record: _Record) -> None:
    moments = (moment and moment.isoformat() for moment in (record.done_for, record.last_success, record.failed_at))
    with workspace.state.transaction(SCHEMA) as db:
        db.execute("replace into jobs values (?, ?, ?, ?, ?, ?)", (name, *moments, record.failures, record.error))
