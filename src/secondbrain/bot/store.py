"""The messages under way, and for a month, what became of each.

They have a database of their own, so that storing a message never waits for a run that is being logged.
"""

import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal

from pydantic import TypeAdapter

from secondbrain.bot.message import Message, Outgoing
from secondbrain.reports.buttons import BOT_FOLDER
from secondbrain.runs.state import Schema, State
from secondbrain.workspace import Workspace

REMEMBERED_SECONDS = 30 * 86_400
Lane = Literal["sort", "fetch", "listen", "look", "talk", "file", "status", "days", "signal", "send"]

SCHEMA = Schema(
    "assistant",
    [
        """
        create table jobs (
            id integer primary key autoincrement, lane text not null, body text not null,
            starts integer not null default 0);
        create table seen (key text primary key, at real not null);
        create index seen_by_age on seen (at);
        create table kept (key text primary key, entry text not null, body text not null, at real not null);
        create index kept_by_age on kept (at);
        create table choices (name text primary key, value text not null)
        """,
        "select 1",  # a message may say that it is saved
        # What each message last held. It is never forgotten, since a message of any age can get a reaction.
        "create table contents (key text primary key, digest text not null, file text not null) without rowid",
    ],
)


@dataclass
class Job:
    id: int  # a message keeps it from lane to lane, so it gives the order of arrival
    lane: Lane
    body: Message | Outgoing
    starts: int = 0  # of this step, that never ended
    failures: int = 0
    since: float = field(default_factory=time.monotonic)
    rests_until: float = 0


@dataclass(frozen=True)
class Kept:
    """What became of a message."""

    key: str
    text: str = ""  # as typed
    transcript: str = ""
    path: str = ""
    entry: str = ""
    written: str = ""  # the entry's words, where they are not simply `text` or `transcript`
    attachment: str = ""
    runs: list[int] | None = None  # those of a question or an instruction; None for a plain capture


@dataclass(frozen=True)
class Post:
    outgoing: Outgoing
    once: str = ""  # with a key, it is sent at most once a month


_MESSAGE, _OUTGOING, _KEPT = TypeAdapter(Message), TypeAdapter(Outgoing), TypeAdapter(Kept)


class Store:
    def __init__(self, workspace: Workspace) -> None:
        damaged = "The bot's queue was damaged and starts afresh. Send again any message that was not acknowledged."
        self._state = State(workspace.state.folder / BOT_FOLDER, lambda _: workspace.notify(damaged))
        self._workspace = workspace
        self._lock = threading.Lock()  # SQLite's own waiting sleeps for far longer than a write takes

    def jobs(self) -> list[Job]:
        with self._transaction() as db:
            rows = db.execute("select id, lane, body, starts from jobs order by id").fetchall()
        return [
            Job(id, lane, (_OUTGOING if lane in ("signal", "send") else _MESSAGE).validate_json(body), starts)
            for id, lane, body, starts in rows
        ]

    def add(self, messages: Sequence[Message]) -> list[Job]:
        """Those that have not been seen before, without the edits that change nothing."""
        with self._transaction() as db:
            for table in ("seen", "kept"):
                db.execute(f"delete from {table} where at < ?", (time.time() - REMEMBERED_SECONDS,))
            news = (self._news_in(db, message) for message in messages if _is_new(db, message.version))
            return [_insert(db, "sort", message) for message in news if message]

    def _news_in(self, db: sqlite3.Connection, message: Message) -> Message | None:
        """Telegram also announces an edit for a first reaction, and for a link's preview."""
        if message.pressed:
            return message
        key, file = message.key, message.file.unique_id if message.file else ""
        before = db.execute("select digest, file from contents where key = ?", (key,)).fetchone()
        db.execute("replace into contents values (?, ?, ?)", (key, message.digest, file))
        if not message.edit:
            return message
        if before and file and file != before["file"]:  # another file is another capture
            return replace(message, key=f"{key}:{file}", edit="", album="")
        if before:
            return message if message.digest != before["digest"] else None
        kept = db.execute("select body from kept where key = ?", (key,)).fetchone()
        if kept and _KEPT.validate_json(kept[0]).runs is None:  # a capture, whose text it is compared with later
            return message
        # There is nothing to compare it with, so it counts only if the message itself is known never to have come.
        age = self._workspace.now() - self._workspace.local(message.at)
        return message if age.total_seconds() < REMEMBERED_SECONDS and _is_new(db, key) else None

    def start(self, job: Job) -> None:
        with self._transaction() as db:
            db.execute("update jobs set starts = starts + 1 where id = ?", (job.id,))

    def forgive(self, job: Job) -> None:
        """The step ended, though it failed."""
        with self._transaction() as db:
            db.execute("update jobs set starts = 0 where id = ?", (job.id,))

    def finish(
        self,
        job: Job | None,
        posts: Sequence[Post] = (),
        kept: Kept | None = None,
        then: tuple[Lane, Message] | None = None,
    ) -> list[Job]:
        """Everything that a step leaves, in one transaction. Gives the jobs that follow from it."""
        with self._transaction() as db:
            following = []
            if job and then:
                lane, body = then[0], _MESSAGE.dump_json(then[1], exclude_defaults=True).decode()
                db.execute("update jobs set lane = ?, body = ?, starts = 0 where id = ?", (lane, body, job.id))
                following.append(Job(job.id, *then))
            elif job:
                db.execute("delete from jobs where id = ?", (job.id,))
            if kept:
                row = (kept.key, kept.entry, _KEPT.dump_json(kept).decode(), time.time())
                db.execute("replace into kept values (?, ?, ?, ?)", row)
            for post in posts:
                if not post.once or _is_new(db, post.once):
                    is_text = post.outgoing.html and not post.outgoing.reaction
                    following.append(_insert(db, "send" if is_text else "signal", post.outgoing))
            return following

    def recall(self, key: str = "", entry: str | None = None) -> Kept | None:
        """By the message's key, or by the id of its entry."""
        with self._transaction() as db:
            column, value = ("key", key) if entry is None else ("entry", entry)
            row = db.execute(f"select body from kept where {column} = ?", (value,)).fetchone()
        return row and _KEPT.validate_json(row[0])

    def choice(self, name: str) -> str:
        with self._transaction() as db:
            row = db.execute("select value from choices where name = ?", (name,)).fetchone()
        return str(row[0]) if row else ""

    def choose(self, name: str, value: str) -> None:
        with self._transaction() as db:
            db.execute("replace into choices values (?, ?)", (name, value))

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._state.transaction(SCHEMA) as db:
            yield db


def _is_new(db: sqlite3.Connection, key: str) -> bool:
    return db.execute("insert or ignore into seen values (?, ?)", (key, time.time())).rowcount > 0


def _insert(db: sqlite3.Connection, lane: Lane, body: Message | Outgoing) -> Job:
    if isinstance(body, Message):
        data = _MESSAGE.dump_json(body, exclude_defaults=True)
    else:
        data = _OUTGOING.dump_json(body, exclude_defaults=True)
    number = db.execute("insert into jobs (lane, body) values (?, ?)", (lane, data.decode())).lastrowid
    assert number is not None
    return Job(number, lane, body)
