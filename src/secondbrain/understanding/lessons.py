"""What the user has taught by correcting an item or answering a question.

It is kept as their own words, not as vectors, so that it outlives any change of model.
"""

import datetime
from dataclasses import dataclass

from secondbrain.errors import BrainError, NotFoundError
from secondbrain.language.sentences import shorten
from secondbrain.runs.state import Schema
from secondbrain.understanding.intents import KINDS
from secondbrain.workspace import Workspace

MOST = 200  # the oldest go
LONGEST = 300  # characters
NOTHING = "diary"
SCHEMA = Schema(
    "lessons",
    [
        """
        create table lessons (
            id integer primary key autoincrement, day text not null, words text not null, was text not null,
            wanted text not null, task text not null, run integer)
        """
    ],
)


@dataclass(frozen=True)
class Lesson:
    id: int
    date: datetime.date
    words: str
    was: str  # the kind of item that they were taken for, or NOTHING
    wanted: str
    task: str  # the title of the task that they are, or are not, about


def taught_kind(kind: str | None) -> str:
    """A lesson does not tell an event from a task, nor a fact from diary."""
    effect = KINDS[kind].effect if kind else None
    return "task" if effect == "task" else kind if kind and effect in ("note", "change") else NOTHING


def learn(workspace: Workspace, words: str, was: str | None, wanted: str | None, task: str, run: int | None) -> None:
    """It is unlearned if `run` is undone."""
    kinds = taught_kind(was), taught_kind(wanted)
    if kinds[0] == kinds[1] or not words:
        return
    row = (str(workspace.today()), shorten(words, LONGEST), *kinds, task, run)
    try:
        with workspace.state.transaction(SCHEMA) as db:
            db.execute("insert into lessons values (null, ?, ?, ?, ?, ?, ?)", row)
            db.execute("delete from lessons where id not in (select id from lessons order by id desc limit ?)", (MOST,))
    except BrainError as error:
        workspace.notify(f"This will not be remembered for next time. {error}")


def learned(workspace: Workspace) -> list[Lesson]:
    """The latest first."""
    if not workspace.state.path.exists():
        return []
    with workspace.state.transaction(SCHEMA) as db:
        rows = db.execute("select * from lessons order by id desc").fetchall()
    return [
        Lesson(row["id"], datetime.date.fromisoformat(row["day"]), row["words"], row["was"], row["wanted"], row["task"])
        for row in rows
        if not (row["run"] and _is_undone(workspace, row["run"]))
    ]


def forget(workspace: Workspace, number: int | None = None) -> int:
    """One lesson, or all. Gives how many went."""
    standing = [lesson.id for lesson in learned(workspace) if number in (None, lesson.id)]
    if number is not None and not standing:
        raise NotFoundError(f"There is no lesson {number}. `brain learned` lists them.")
    with workspace.state.transaction(SCHEMA) as db:
        db.execute("delete from lessons where id = coalesce(?, id)", (number,))
    return len(standing)


def _is_undone(workspace: Workspace, run: int) -> bool:
    try:
        return workspace.writer.journal.get(run).undone_by is not None
    except NotFoundError:  # it has aged out of the history
        return False
