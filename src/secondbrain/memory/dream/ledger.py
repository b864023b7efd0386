"""Which logs there are, and which of their turns are distilled. It holds counts and hashes, never their text."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date

from secondbrain.language.plural import count
from secondbrain.runs.state import Schema, State

SCHEMA = Schema(
    "dream",
    [
        """
        create table dream_folders (path text primary key, wanted integer not null);
        create table dream_files (
            path text primary key, stamp text not null, damaged integer not null, unknown integer not null,
            problem text);
        create table dream_logs (
            path text not null references dream_files on delete cascade, conversation text not null,
            agent text not null, turns integer not null, waiting text not null, entries integer not null default 0,
            failures integer not null default 0, error text, primary key (path, conversation));
        create table dream_turns (key integer primary key)
        """,
        # Files with damaged records are read again, to find their lines.
        """
        alter table dream_files add column lines text not null default '[]';
        update dream_files set stamp = '' where damaged
        """,
        # All are read again, for slash commands, answers and Claude.ai's export. Turns that are distilled stay so.
        "update dream_files set stamp = ''",
    ],
)
USUAL = ""  # among the folders: the agents' own


@dataclass
class Log:
    """One conversation. A file may hold many."""

    path: str
    conversation: str
    agent: str
    turns: int = 0
    waiting: dict[str, int] = field(default_factory=dict)  # turns that are not yet distilled, by ISO day
    entries: int = 0
    failures: int = 0  # replies in a row that were refused; an outage is no fault of the log
    error: str | None = None  # why the last attempt wrote nothing


@dataclass(frozen=True)
class File:
    path: str
    stamp: str = field(metadata={"json": False})
    damaged: int
    unknown: int
    problem: str | None
    lines: list[int]  # of the first damaged records

    @property
    def flaw(self) -> str:
        """Why it, or a part of it, was not read. Empty if all was."""
        more = " and more" if self.damaged > len(self.lines) else ""
        where = f" (line{'s' * (len(self.lines) > 1)} {', '.join(map(str, self.lines))}{more})" if self.lines else ""
        parts = [count(self.damaged, "damaged record") + where] if self.damaged else []
        parts += [count(self.unknown, "unknown record")] if self.unknown else []
        return self.problem or (f"skipped {' and '.join(parts)}" if parts else "")


class Ledger:
    def __init__(self, state: State) -> None:
        self._state = state

    def folders(self) -> dict[str, bool]:
        """False for one that the user has dropped."""
        with self._state.transaction(SCHEMA) as db:
            return {path: bool(wanted) for path, wanted in db.execute("select * from dream_folders order by path")}

    def set_folders(self, folders: dict[str, bool]) -> None:
        with self._state.transaction(SCHEMA) as db:
            db.executemany("replace into dream_folders values (?, ?)", folders.items())

    def files(self) -> dict[str, File]:
        with self._state.transaction(SCHEMA) as db:
            rows = db.execute("select * from dream_files order by path").fetchall()
        return {row["path"]: File(**dict(row) | {"lines": json.loads(row["lines"])}) for row in rows}

    def logs(self) -> list[Log]:
        with self._state.transaction(SCHEMA) as db:
            rows = db.execute("select * from dream_logs order by path, rowid").fetchall()
        return [Log(**dict(row) | {"waiting": json.loads(row["waiting"])}) for row in rows]

    def record(self, scanned: Sequence[tuple[File, list[Log]]]) -> None:
        with self._state.transaction(SCHEMA) as db:
            for file, logs in scanned:
                db.execute(
                    "insert into dream_files values (?1, ?2, ?3, ?4, ?5, ?6)"
                    " on conflict do update set stamp = ?2, damaged = ?3, unknown = ?4, problem = ?5, lines = ?6",
                    (file.path, file.stamp, file.damaged, file.unknown, file.problem, json.dumps(file.lines)),
                )
                db.execute(
                    "delete from dream_logs where path = ? and conversation not in (select value from json_each(?))",
                    (file.path, json.dumps([log.conversation for log in logs])),
                )
                db.executemany(
                    "insert into dream_logs (path, conversation, agent, turns, waiting) values (?1, ?2, ?3, ?4, ?5)"
                    " on conflict do update set turns = ?4, waiting = ?5, error = iif(?5 = '{}', null, error)",
                    [(log.path, log.conversation, log.agent, log.turns, json.dumps(log.waiting)) for log in logs],
                )

    def drop(self, paths: Iterable[str]) -> None:
        """Their turns stay known, so a log that was only moved or compressed is not distilled again."""
        with self._state.transaction(SCHEMA) as db:
            db.executemany("delete from dream_files where path = ?", [(path,) for path in paths])

    def distilled(self, keys: Sequence[int]) -> set[int]:
        with self._state.transaction(SCHEMA) as db:
            query = "select key from dream_turns where key in (select value from json_each(?))"
            return {key for (key,) in db.execute(query, (json.dumps(keys),))}

    def mark(self, keys: Iterable[int]) -> None:
        with self._state.transaction(SCHEMA) as db:
            db.executemany("insert or ignore into dream_turns values (?)", ((key,) for key in keys))

    def succeeded(self, log: Log, days: tuple[date, date], entries: int) -> None:
        left = {day: turns for day, turns in log.waiting.items() if not str(days[0]) <= day <= str(days[1])}
        with self._state.transaction(SCHEMA) as db:
            db.execute(
                "update dream_logs set waiting = ?, entries = entries + ?, failures = 0, error = null"
                " where path = ? and conversation = ?",
                (json.dumps(left), entries, log.path, log.conversation),
            )

    def failed(self, logs: Iterable[Log], reason: str, counts: bool = False) -> None:
        with self._state.transaction(SCHEMA) as db:
            db.executemany(
                "update dream_logs set failures = failures + ?, error = ? where path = ? and conversation = ?",
                [(counts, reason, log.path, log.conversation) for log in logs],
            )
