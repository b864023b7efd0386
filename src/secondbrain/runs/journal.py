"""The log of runs, with each file's bytes before and after."""

import json
import sqlite3
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from secondbrain.errors import BrainError, NotFoundError
from secondbrain.runs import blobs, retention
from secondbrain.runs.changes import Change, ChangeSet
from secondbrain.runs.state import Schema, State

# planned: nothing in the vault has changed. staged: every new file waits beside its target.
# stopped: only the changes listed were made.
Status = Literal["planned", "staged", "done", "stopped"]
# Why a run's bytes are no longer kept: it fell past the bound on the log, or it changed only a purged entry.
Gone = Literal["expired", "purged"]

SCHEMA = Schema(
    "runs",
    [
        """
        create table runs (
            id integer primary key autoincrement, kind text not null, summary text not null, at text not null,
            status text not null, undoes integer, folders text not null, details text not null);
        create index runs_by_status on runs (status);
        create index runs_by_undoes on runs (undoes);
        create table blobs (hash text primary key, data blob not null);
        create table changes (
            run integer not null references runs on delete cascade, position integer not null, path text not null,
            before text, after text, blank text, primary key (run, position));
        create table subjects (
            run integer not null references runs on delete cascade, subject text not null, primary key (subject, run))
        """,
        """
        create table chunks (id integer primary key, hash blob not null unique, data blob not null);
        alter table blobs add column is_chunked integer not null default 0;
        create index whole_blobs on blobs (is_chunked) where not is_chunked;
        alter table runs add column gone text
        """,
    ],
)


@dataclass(frozen=True)
class ChangedFile:
    path: str
    action: str  # created, changed or deleted


@dataclass(frozen=True)
class Run:
    id: int
    kind: str
    summary: str
    at: datetime
    status: Status
    files: list[ChangedFile]
    folders: list[str]  # those that it made; for an undo, those that it removed
    undoes: int | None
    undone_by: int | None
    gone: Gone | None = None  # then it has no files or changes, and cannot be undone
    has_details: bool = field(default=False, metadata={"json": False})  # age or a purge may have taken them

    @property
    def why_gone(self) -> str:
        if self.gone == "purged":
            return "What it changed was erased by `brain forget --purge`."
        bound = f"{retention.MOST_BYTES // 1_000_000} MB"
        return f"The undo history passed {bound}, so its oldest runs lost their files' bytes." if self.gone else ""


@dataclass(frozen=True)
class RunDetails:
    run: Run
    diff: str
    details: dict[str, Any]  # for a filing, what each phase handed on


class Journal:
    def __init__(self, state: State) -> None:
        self._state = state

    def record(
        self, kind: str, at: datetime, changes: ChangeSet, folders: list[str], status: Status, undoes: int | None = None
    ) -> int:
        details = json.dumps(changes.details, ensure_ascii=False, default=str)
        with self._state.transaction(SCHEMA) as db:
            run = db.execute(
                "insert into runs (kind, summary, at, status, undoes, folders, details) values (?, ?, ?, ?, ?, ?, ?)",
                (kind, changes.summary, at.isoformat(timespec="seconds"), status, undoes, json.dumps(folders), details),
            ).lastrowid
            assert run is not None
            for position, change in enumerate(changes.changes):
                _store(db, run, position, change)
            db.executemany("insert into subjects values (?, ?)", [(run, subject) for subject in changes.subjects])
            is_due = status == "done" and retention.is_due(db, at)
        if is_due:
            self._make_room(at)
        return run

    def set_status(self, run: int, status: Status) -> None:
        with self._state.transaction(SCHEMA) as db:
            db.execute("update runs set status = ? where id = ?", (status, run))
            row = db.execute("select at from runs where id = ?", (run,)).fetchone()
            is_due = status == "done" and row and retention.is_due(db, datetime.fromisoformat(row[0]))
        if is_due:
            self._make_room(datetime.fromisoformat(row[0]))

    def amend(self, run: int, position: int, change: Change) -> None:
        with self._state.transaction(SCHEMA) as db:
            _store(db, run, position, change)

    def stop(self, run: int, position: int) -> None:
        """Forget the changes from `position` on, and the run itself if that leaves none."""
        with self._state.transaction(SCHEMA) as db:
            db.execute("delete from changes where run = ? and position >= ?", (run, position))
            db.execute("update runs set status = 'stopped' where id = ?", (run,))
            if position == 0:
                db.execute("delete from runs where id = ?", (run,))

    def get(self, run: int) -> Run:
        found = self._select("id = ?", (run,)) if 0 < run < 2**63 else []
        if not found:
            raise NotFoundError(f"There is no run {run}. `brain log` lists them.")
        return found[0]

    def recent(self, limit: int, kind: str | None = None) -> list[Run]:
        """The newest first."""
        return self._select("kind = coalesce(?, kind) order by id desc limit ?", (kind, limit))

    def ids_after(self, run: int) -> list[int]:
        """Without captures, which only ever add."""
        with self._state.transaction(SCHEMA) as db:
            return [row[0] for row in db.execute("select id from runs where id > ? and kind != 'capture'", (run,))]

    def unfinished(self) -> list[Run]:
        return self._select("status in ('planned', 'staged') order by id", ())

    def left_files(self) -> bool:
        """Whether the runs so far have left any file in the vault that is not hidden, or a cut one has found any."""
        with self._state.transaction(SCHEMA) as db:
            latest = db.execute(
                "select after, max(run) from changes join runs on id = run"
                " where status in ('done', 'stopped') and path not like '.%' group by path"
            )
            found = db.execute(
                "select 1 from changes join runs on id = run"
                " where status in ('planned', 'staged') and before is not null and path not like '.%'"
            ).fetchone()
            return bool(found) or any(after is not None for after, _ in latest)

    def last_undoable(self) -> Run | None:
        """Captures, undos and what happens in the background are undone only by name."""
        with self._state.transaction(SCHEMA) as db:
            rows = db.execute(
                "select id from runs where kind not in ('capture', 'undo', 'sync', 'deliver', 'backup')"
                " order by id desc"
            ).fetchall()
            run = next((row[0] for row in rows if _undone_by(db, row[0]) is None), None)
        return None if run is None else self.get(run)

    def changes(self, run: int) -> list[Change]:
        """A run that is `gone` has none."""
        with self._state.transaction(SCHEMA) as db:
            return [Change(row["path"], *(_load(db, row[side]) for side in blobs.SIDES)) for row in _rows(db, run)]

    def details(self, run: int) -> dict[str, Any]:
        with self._state.transaction(SCHEMA) as db:
            row = db.execute("select details from runs where id = ?", (run,)).fetchone()
        return dict(json.loads(row[0])) if row else {}

    def annotate(self, run: int, details: dict[str, Any]) -> None:
        with self._state.transaction(SCHEMA) as db:
            db.execute("update runs set details = json_patch(details, ?) where id = ?", (json.dumps(details), run))

    def about_entries(
        self, since: datetime = datetime.min, entry: str | None = None
    ) -> list[tuple[int, dict[str, Any]]]:
        """The runs that made, added to or edited a capture, with their details, the oldest first. Not undone ones."""
        with self._state.transaction(SCHEMA) as db:
            rows = db.execute(
                "select id, details from runs where kind in ('capture', 'attachment', 'revision') and at >= ?"
                " and json_extract(details, '$.entry') = coalesce(?, json_extract(details, '$.entry')) order by id",
                (since.isoformat(), entry),
            ).fetchall()
            return [(run, json.loads(details)) for run, details in rows if _undone_by(db, run) is None]

    def mentioning(self, ids: Collection[str], since: datetime = datetime.min) -> list[Run]:
        """The runs whose details hold any of `ids`, the oldest first. Not the captures themselves."""
        return self._select(
            "kind != 'capture' and at >= ? and exists (select 1 from json_each(?) where instr(details, value))"
            " order by id",
            (since.isoformat(), json.dumps(list(ids))),
        )

    def has_built_on(self, run: int) -> bool:
        """Whether any later run still stands, other than an undo."""
        with self._state.transaction(SCHEMA) as db:
            later = db.execute("select id from runs where id > ? and kind != 'undo'", (run,)).fetchall()
            return any(_undone_by(db, other) is None for (other,) in later)

    def changing(self, path: str, since: int) -> list[int]:
        """The runs from `since` on that changed a file, the newest first."""
        with self._state.transaction(SCHEMA) as db:
            query = "select run from changes where run >= ? and path = ? order by run desc"
            return [run for (run,) in db.execute(query, (since, path))]

    def undone_subjects(self) -> set[str]:
        """Subjects whose latest run was undone. The user said no to those, so they are not taken up again."""
        with self._state.transaction(SCHEMA) as db:
            rows = db.execute(
                "select subject, max(run) as run from subjects group by subject"
                " having max(run) in (select undoes from runs)"
            ).fetchall()
            return {row["subject"] for row in rows if _undone_by(db, row["run"]) is not None}

    def _make_room(self, now: datetime) -> None:
        """The run is over by now, and must not fail for this."""
        try:
            with self._state.transaction(SCHEMA) as db:
                retention.make_room(db, now)
                is_mostly_empty = retention.is_mostly_empty(db)
            if is_mostly_empty:
                self._state.compact()
        except BrainError as error:
            self._state.notify(f"The undo history could not be made smaller. {error}")

    def _select(self, condition: str, values: tuple[object, ...]) -> list[Run]:
        with self._state.transaction(SCHEMA) as db:
            return [_run(db, row) for row in db.execute(f"select * from runs where {condition}", values).fetchall()]


def _rows(db: sqlite3.Connection, run: int) -> list[sqlite3.Row]:
    query = "select path, before, after, blank from changes join runs on id = run where run = ? and gone is null"
    return db.execute(f"{query} order by position", (run,)).fetchall()


def _run(db: sqlite3.Connection, row: sqlite3.Row) -> Run:
    files = [
        ChangedFile(path, "created" if before is None else "deleted" if after is None else "changed")
        for path, before, after, _ in _rows(db, row["id"])
    ]
    return Run(
        row["id"],
        row["kind"],
        row["summary"],
        datetime.fromisoformat(row["at"]),
        row["status"],
        files,
        json.loads(row["folders"]),
        row["undoes"],
        _undone_by(db, row["id"]),
        row["gone"],
        row["details"] != "{}",
    )


def _undone_by(db: sqlite3.Connection, run: int) -> int | None:
    """An undo that stopped halfway, or was itself undone, does not count."""
    undos = db.execute("select id from runs where undoes = ? and status != 'stopped'", (run,)).fetchall()
    return next((undo for (undo,) in undos if _undone_by(db, undo) is None), None)


def _store(db: sqlite3.Connection, run: int, position: int, change: Change) -> None:
    hashes = [None if data is None else blobs.store(db, data) for data in (change.before, change.after, change.blank)]
    db.execute("replace into changes values (?, ?, ?, ?, ?, ?)", (run, position, change.path, *hashes))


def _load(db: sqlite3.Connection, digest: str | None) -> bytes | None:
    return None if digest is None else blobs.load(db, digest)
