"""When notes were used. It is kept in the state database, so that reading a note does not rewrite it."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from secondbrain.errors import BrainError
from secondbrain.runs.state import Schema
from secondbrain.workspace import Workspace

SCHEMA = Schema(
    "memory",
    [
        """
        create table accesses (path text not null, day text not null, count integer not null, primary key (path, day));
        create table resurfaced (path text primary key, day text not null);
        create table rewritten (path text primary key, mtime_ns integer not null, modified text not null)
        """
    ],
)


class Use(NamedTuple):
    last: date
    times: int


def touch(workspace: Workspace, paths: Iterable[str]) -> None:
    """Note that these were opened or cited. Trouble with the database is a notice: it must not cost the answer."""
    try:
        record(workspace, paths)
    except BrainError as error:
        workspace.notify(f"The use of a note was not recorded. {error}")


def record(workspace: Workspace, paths: Iterable[str]) -> None:
    today = workspace.now().date().isoformat()
    if rows := [(path, today) for path in set(paths)]:
        with workspace.state.transaction(SCHEMA) as db:
            db.executemany("insert into accesses values (?, ?, 1) on conflict do update set count = count + 1", rows)


def uses(workspace: Workspace, until: date) -> dict[str, Use]:
    with workspace.state.transaction(SCHEMA) as db:
        rows = db.execute("select path, max(day), sum(count) from accesses where day <= ? group by path", (str(until),))
        return {path: Use(date.fromisoformat(day), times) for path, day, times in rows}


def carry_over(workspace: Workspace, old: str, new: str) -> None:
    """For a note that was moved. The old path keeps its uses too, since the move may be undone."""
    with workspace.state.transaction(SCHEMA) as db:
        db.execute("replace into accesses select ?, day, count from accesses where path = ?", (new, old))
