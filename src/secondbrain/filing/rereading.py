"""Entries that were filed while the local models were wanted and not there. They are read again once they are."""

from contextlib import suppress
from datetime import timedelta

from secondbrain.errors import BrainError
from secondbrain.inbox.amendments import find_entry
from secondbrain.runs.state import Schema
from secondbrain.understanding.interpreter import Interpreter, Reading
from secondbrain.understanding.statements import sentences_in
from secondbrain.vault.entries import make_id
from secondbrain.workspace import Workspace

DAYS_KEPT = 30  # a to-do that is older has been dealt with some other way
SCHEMA = Schema(
    "rereading",
    ["create table unread (entry text primary key, path text not null, day text not null, sentences text not null)"],
)


def remember(workspace: Workspace, readings: list[Reading]) -> None:
    """Only the digests of the sentences that nothing came of, so that no word is kept twice."""
    rows = [
        (each.entry.id, each.entry.path, str(workspace.today()), _digests(each))
        for each in readings
        if each.lacked_models and each.is_to_be_filed and each.left
    ]
    if rows:
        with suppress(BrainError), workspace.state.transaction(SCHEMA) as db:
            db.executemany("replace into unread values (?, ?, ?, ?)", rows)


def read_again(interpreter: Interpreter) -> list[Reading]:
    """Oldest first. They stay remembered until they are filed, and `forget` is called."""
    workspace, found = interpreter.context.workspace, []
    if not workspace.state.path.exists():
        return []
    with workspace.state.transaction(SCHEMA) as db:
        db.execute("delete from unread where day < ?", (str(workspace.today() - timedelta(days=DAYS_KEPT)),))
        rows = db.execute("select * from unread").fetchall()
    for row in rows if rows and interpreter.local.state == "ready" else ():
        with suppress(BrainError):  # it has been deleted since
            entry = find_entry(workspace, row["path"], row["entry"])
            if entry.filed:
                found.append(
                    (entry, [each for each in sentences_in(entry.text) if make_id(each) in row["sentences"].split()])
                )
    return [interpreter.again(entry, left) for entry, left in sorted(found, key=lambda pair: pair[0].at)]


def forget(workspace: Workspace, readings: list[Reading]) -> None:
    if read := [(each.entry.id,) for each in readings if each.is_reread]:
        with suppress(BrainError), workspace.state.transaction(SCHEMA) as db:
            db.executemany("delete from unread where entry = ?", read)


def _digests(reading: Reading) -> str:
    left = reading.left
    return " ".join(make_id(each) for each in sentences_in(reading.entry.text) if each in left)
