"""Doubts that wait for the user. One that is not answered lapses, and changes nothing."""

from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cache

from pydantic import TypeAdapter

from secondbrain.errors import BrainError, NotFoundError
from secondbrain.language.messages import Messages
from secondbrain.language.recognition import language_of
from secondbrain.language.sentences import shorten
from secondbrain.reports.items import Question
from secondbrain.runs.state import Schema
from secondbrain.tasks.lists import task_list
from secondbrain.tasks.task import Task
from secondbrain.understanding.intents import Intent, Shown
from secondbrain.vault.entries import Entry, make_id
from secondbrain.workspace import Workspace

MOST_A_DAY = 5  # an order that has to be asked about is not counted: the user is waiting for it
DAYS_OPEN = 3  # with the day on which it was asked
QUOTE_LENGTH = 80
SPEAKER = "choice"  # the kind of a doubt about which of a transcript's speakers the user is
TRANSCRIPT = "transcript"  # the type of a turn that may be anyone's
SCHEMA = Schema(
    "questions",
    [
        """
        create table questions (
            id integer primary key autoincrement, item text not null unique, day text not null,
            is_counted integer not null, is_open integer not null, run integer, doubt text not null)
        """
    ],
)


@dataclass(frozen=True)
class Doubt:
    entry: Entry
    intent: Intent  # with its `choices`
    language: str = ""
    missing: tuple[Entry, ...] = ()  # captures that have gone from `entry`'s note, and can be put back


def ask(workspace: Workspace, doubts: list[Doubt], run: int | None) -> list[Question]:
    """Gives those that are asked. `run` filed their entries, and they go with it if that is undone."""
    today, asked = workspace.today(), []
    try:
        with workspace.state.transaction(SCHEMA) as db:
            db.execute("delete from questions where day <= ?", (str(today - timedelta(days=DAYS_OPEN)),))
            for doubt in doubts:
                intent = doubt.intent
                db.execute("delete from questions where item = ?", (intent.id,))  # its entry is filed again
                [(count,)] = db.execute("select count(*) from questions where day = ? and is_counted", (str(today),))
                if intent.is_order or count < MOST_A_DAY:
                    row = (
                        intent.id,
                        str(today),
                        not intent.is_order,
                        run,
                        _codec().dump_json(doubt, exclude_defaults=True).decode(),
                    )
                    [(number,)] = db.execute("insert into questions values (null, ?, ?, ?, 1, ?, ?) returning id", row)
                    asked.append(_question(workspace, number, doubt))
    except BrainError as error:
        workspace.notify(f"What was unsure is left as it is, with no question. {error}")
        return []
    return asked


def offer_back(workspace: Workspace, missing: list[Entry]) -> list[Question]:
    """One question for each note. It is asked anew when it has lapsed, or when other captures are missing."""
    by_note: dict[str, list[Entry]] = {}
    for entry in missing:
        by_note.setdefault(entry.path, []).append(entry)
    wanted = {make_id(*(entry.id for entry in lost)): lost for lost in by_note.values()}
    kept = []
    for number, doubt in _stored(workspace).items():
        if doubt.intent.id in wanted:
            del wanted[doubt.intent.id]
            kept.append(_question(workspace, number, doubt))
        elif doubt.missing:
            withdraw(workspace, number)
    if not wanted:
        return kept
    with workspace.state.transaction(SCHEMA) as db:
        declined = {item for (item,) in db.execute("select item from questions where not is_open")}
    doubts = []
    for key, lost in ((key, lost) for key, lost in wanted.items() if key not in declined):
        quote = " · ".join(shorten(entry.text, QUOTE_LENGTH // min(len(lost), 3)) for entry in lost)
        doubts.append(Doubt(lost[0], Intent(kind="keep", quote=quote, id=key, is_order=True), missing=tuple(lost)))
    return kept + ask(workspace, doubts, None)


def waiting(workspace: Workspace, tasks: list[Task] | None = None) -> list[Question]:
    return [_question(workspace, number, doubt) for number, doubt in _open(workspace, tasks).items()]


def find(workspace: Workspace, number: int) -> Doubt:
    if doubt := _open(workspace, None).get(number):
        return doubt
    raise NotFoundError(f"Question {number} is not open: it has been answered, or has lapsed.")


def close(workspace: Workspace, number: int) -> None:
    with workspace.state.transaction(SCHEMA) as db:
        db.execute("update questions set is_open = 0 where id = ?", (number,))


def withdraw(workspace: Workspace, number: int) -> None:
    """Unlike one that is closed, it may be asked again."""
    with workspace.state.transaction(SCHEMA) as db:
        db.execute("delete from questions where id = ?", (number,))


def withdraw_about(workspace: Workspace, items: list[str]) -> None:
    """Those that were raised by words that are no longer there."""
    with workspace.state.transaction(SCHEMA) as db:
        db.executemany("delete from questions where item = ?", [(item,) for item in items])


def _stored(workspace: Workspace) -> dict[int, Doubt]:
    first = workspace.today() - timedelta(days=DAYS_OPEN - 1)
    if not workspace.state.path.exists():
        return {}
    with workspace.state.transaction(SCHEMA) as db:
        rows = db.execute("select id, run, doubt from questions where is_open and day >= ?", (str(first),)).fetchall()
    journal = workspace.writer.journal
    return {
        row["id"]: _codec().validate_json(row["doubt"])
        for row in rows
        if not (row["run"] and journal.get(row["run"]).undone_by)
    }


def _open(workspace: Workspace, tasks: list[Task] | None) -> dict[int, Doubt]:
    doubts = _stored(workspace)
    statuses = {
        task.id: task.status for task in (task_list(workspace).all() if tasks is None and doubts else tasks or ())
    }

    def still_applies(intent: Intent, choice: Shown) -> bool:
        wanted = ("done", "cancelled") if intent.kind == "task_reopened" else ("open",)
        return choice.kind != "task" or statuses.get(choice.id) in wanted

    # Once one of its tasks has been dealt with some other way, the question is no longer the same.
    return {
        n: doubt
        for n, doubt in doubts.items()
        if all(still_applies(doubt.intent, each) for each in doubt.intent.choices)
    }


def _question(workspace: Workspace, number: int, doubt: Doubt) -> Question:
    paths = (doubt.entry.path, *(choice.path or choice.drawn_from for choice in doubt.intent.choices))
    question = replace(_worded(number, doubt), is_private=any(workspace.is_private(path) for path in paths if path))
    # The user may have deleted a capture for the very reason that it should go nowhere.
    return replace(question, quote="") if doubt.missing and workspace.is_outward else question


def _worded(number: int, doubt: Doubt) -> Question:
    intent, say = doubt.intent, Messages("reports", doubt.language or language_of(doubt.entry.text))
    if doubt.missing:
        key = "ask put back" if len(doubt.missing) == 1 else "ask put them back"
        return Question(
            number,
            say(key, count=len(doubt.missing), note=doubt.entry.path, time=f"{doubt.entry.at:%H:%M}"),
            intent.quote,
            [],
            intent.id,
        )
    names = [choice.text for choice in intent.choices]
    if intent.kind == SPEAKER:
        return Question(number, say("ask speaker", title=intent.title), "", names, intent.id)
    if doubt.entry.type == TRANSCRIPT:
        return Question(number, say("ask whose", title=intent.title), intent.quote, [], intent.id)
    if len(names) > 1:
        text = say(
            "ask which"
            if intent.is_order
            else "ask which finished"
            if intent.kind == "task_done"
            else "ask which meant"
        )
        return Question(number, text, intent.quote, names, intent.id)
    when = say.day(intent.due, doubt.entry.at.date(), intent.time) if intent.due else intent.when
    key = intent.kind if intent.kind in ("task_done", "task_cancelled", "task_reopened") else intent.effect
    key = "task_moved" if key == "change" and when and not intent.title else key
    return Question(
        number, say(f"ask {key}", title=next(iter(names), intent.title), when=when), intent.quote, [], intent.id
    )


@cache
def _codec() -> TypeAdapter[Doubt]:
    return TypeAdapter(Doubt)
