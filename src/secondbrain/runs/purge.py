"""Take a deleted note's text out of the log of runs, for good."""

from collections.abc import Iterable

from secondbrain.runs.journal import SCHEMA
from secondbrain.runs.state import State


def runs_holding(state: State, path: str) -> list[int]:
    with state.transaction(SCHEMA) as db:
        return [run for (run,) in db.execute("select distinct run from changes where path = ? order by run", (path,))]


def purge(state: State, path: str, summaries_of: Iterable[str]) -> None:
    """The runs stay in the log, and can still be undone for their other files. The caller holds the write lock.

    Runs of the kinds in `summaries_of`, and undos, may name the note in their summary, and lose it.
    """
    kinds = {*summaries_of, "undo"}
    with state.transaction(SCHEMA) as db:
        rows = db.execute("select id, kind from runs where id in (select run from changes where path = ?)", (path,))
        named = [(run,) for run, kind in rows.fetchall() if kind in kinds]
        db.executemany("update runs set summary = '(purged)', details = '{}' where id = ?", named)
        db.execute("delete from changes where path = ?", (path,))
        # The database overwrites what is deleted from it.
        db.execute(
            "delete from blobs where hash not in (select before from changes where before is not null"
            " union select after from changes where after is not null"
            " union select blank from changes where blank is not null)"
        )
