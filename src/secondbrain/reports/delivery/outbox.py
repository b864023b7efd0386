"""The queue of messages. One is forgotten only when it has arrived or expired; its key is kept."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from secondbrain.encoding import clean
from secondbrain.errors import BrainError, BusyError, RefusedError, ServiceError, UsageError, described
from secondbrain.reports.delivery.destinations import Rows, check, shown, steps, usual
from secondbrain.retries import backoff
from secondbrain.runs.locks import turn
from secondbrain.runs.state import Schema
from secondbrain.workspace import Workspace

LIFETIME = timedelta(days=7)
FIRST_WAIT = timedelta(minutes=1)
LONGEST_WAIT = timedelta(hours=1)

SCHEMA = Schema(
    "delivery",
    [
        """
        create table deliveries (
            id integer primary key, key text not null, destination text not null, markdown text not null,
            buttons text not null, expires text not null, status text not null default 'waiting',
            steps_done integer not null default 0, attempts integer not null default 0, retry_at text, error text,
            unique (key, destination));
        create index deliveries_by_status on deliveries (status)
        """
    ],
)


@dataclass(frozen=True)
class Delivery:
    key: str
    to: str
    status: str  # sent, waiting or expired
    error: str | None  # why the last attempt failed

    @property
    def problem(self) -> str | None:
        if self.status == "expired":
            return f"Gave up on delivering {self.key} to {self.to}. {self.error or 'It was too late.'}"
        return self.error and f"Not delivered to {self.to} yet; it will be tried again. {self.error}"


def queue(
    workspace: Workspace,
    key: str,
    markdown: str,
    to: Sequence[str] | None = None,
    buttons: Rows = (),
    expires: datetime | None = None,
) -> bool:
    """Returns whether anything was queued: a `key` goes to each place once. `to` defaults to `usual`."""
    if not all(0 < len(data.encode()) <= 64 for row in buttons for _, data in row):
        raise UsageError("A button's data holds 1 to 64 bytes.")
    places = usual(workspace) if to is None else [check(place) for place in to]
    if not places or not markdown.strip():
        return False
    text, last = workspace.gate.message(clean(markdown)), (expires or workspace.now() + LIFETIME).isoformat()
    buttons = [[(workspace.gate.message(label), data) for label, data in row] for row in buttons]
    with workspace.state.transaction(SCHEMA) as db:
        added = db.executemany(
            "insert or ignore into deliveries (key, destination, markdown, buttons, expires) values (?, ?, ?, ?, ?)",
            [(key, place, text, json.dumps(buttons), last) for place in places],
        )
        return added.rowcount > 0


def warn(workspace: Workspace, key: str, markdown: str) -> None:
    """Queue word of some trouble. If that fails too, it is a notice, and the work at hand goes on."""
    try:
        queue(workspace, key, f"⚠ {markdown}")
    except BrainError as error:
        workspace.notify(str(error))


def waiting(workspace: Workspace) -> list[Delivery]:
    return [Delivery(row["key"], shown(row["destination"]), "waiting", row["error"]) for row in _rows(workspace)]


def send(workspace: Workspace, at_once: bool = False) -> list[Delivery]:
    """Try the messages whose time has come, or all `at_once`, and say how each went. A failure is not raised."""
    tried, unreachable = [], set()
    with turn(workspace.state, "delivery") as ours:
        for row in _rows(workspace) if ours else ():
            now, place = workspace.now(), row["destination"]
            if now > datetime.fromisoformat(row["expires"]):
                _update(workspace, row, status="expired", markdown="")
                tried.append(Delivery(row["key"], shown(place), "expired", row["error"]))
            elif place not in unreachable and (at_once or _is_due(row, now)):
                error = _attempt(workspace, row)
                # A refusal may be of this message alone, which must not hold up the rest.
                if isinstance(error, ServiceError) and not isinstance(error, RefusedError):
                    unreachable.add(place)
                cause = None if error is None else str(error)
                tried.append(Delivery(row["key"], shown(place), "waiting" if error else "sent", cause))
    return tried


def _is_due(row: sqlite3.Row, now: datetime) -> bool:
    """A wait longer than any that we set means that the clock has gone back."""
    return not row["retry_at"] or not now < datetime.fromisoformat(row["retry_at"]) <= now + LONGEST_WAIT


def _attempt(workspace: Workspace, row: sqlite3.Row) -> BrainError | None:
    try:
        every = steps(workspace, row["destination"], row["key"], row["markdown"], json.loads(row["buttons"]))
        for number in range(row["steps_done"], len(every)):
            every[number]()
            _update(workspace, row, steps_done=number + 1)
    except Exception as cause:  # one message that cannot be sent must not stop the queue, or the bot that runs it
        error = cause if isinstance(cause, BrainError) else BrainError(workspace.gate.text(described(cause)))
        asked = timedelta(
            seconds=min(error.wait_seconds if isinstance(error, BusyError) else 0, LONGEST_WAIT.total_seconds())
        )
        retry_at = workspace.now() + max(asked, backoff(row["attempts"], FIRST_WAIT, LONGEST_WAIT))
        _update(workspace, row, attempts=row["attempts"] + 1, retry_at=retry_at.isoformat(), error=str(error))
        return error
    _update(workspace, row, status="sent", markdown="", error=None)
    return None


def _rows(workspace: Workspace) -> list[sqlite3.Row]:
    with workspace.state.transaction(SCHEMA) as db:
        return db.execute("select * from deliveries where status = 'waiting' order by id").fetchall()


def _update(workspace: Workspace, row: sqlite3.Row, **values: object) -> None:
    with workspace.state.transaction(SCHEMA) as db:
        columns = ", ".join(f"{name} = ?" for name in values)
        db.execute(f"update deliveries set {columns} where id = ?", (*values.values(), row["id"]))
