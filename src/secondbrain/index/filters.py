"""Which notes a query's filters let through."""

import json
import sqlite3

from secondbrain.index.query import Condition, Query
from secondbrain.index.vocabulary import Vocabulary
from secondbrain.language.words import fold

_COLUMNS = {"tag": "tags", "path": "path", "file": "path", "kind": "kind"}


def allowed_notes(db: sqlite3.Connection, query: Query, vocabulary: Vocabulary) -> set[int] | None:
    """None when the query has no filter."""
    excluded = [wordings for text in query.without if (wordings := vocabulary.phrase(text))]
    if not (query.conditions or query.since or query.until or query.as_of or excluded):
        return None
    read = [_COLUMNS.get(condition.field, "properties") for condition in query.conditions]
    columns = list(dict.fromkeys(["note", *read]))
    tests = list(zip(query.conditions, map(columns.index, read), strict=True))
    first, last = str(query.since or "0"), str(min(filter(None, (query.until, query.as_of)), default="a"))
    undated = "" if query.since or query.until else "date is null or"
    rows = db.execute(f"select {', '.join(columns)} from notes where {undated} date between ? and ?", (first, last))
    allowed = {row[0] for row in rows if _all_hold(tests, row)}
    return allowed.difference(*map(vocabulary.postings.holding, excluded))


def _all_hold(tests: list[tuple[Condition, int]], row: tuple[str, ...]) -> bool:
    """Each condition comes with the place of its column in the row."""
    holds = True
    for condition, column in tests:
        if condition.is_alternative:
            holds = holds or _holds(condition, row[column])
        elif holds:
            holds = _holds(condition, row[column])
        else:
            break
    return holds


def _holds(condition: Condition, stored: str) -> bool:
    wanted, stored = fold(condition.value), fold(stored) if condition.field in _COLUMNS else stored
    if condition.field == "tag":  # a tag takes in those nested under it
        tag = wanted.lstrip("#")
        found = f'"{tag}"' in stored or f'"{tag}/' in stored
    elif condition.field == "kind":
        found = stored in (wanted, wanted.removesuffix("s"))
    elif condition.field in ("path", "file"):
        found = wanted in (stored if condition.field == "path" else stored.rpartition("/")[2])
    else:
        value = json.loads(stored).get(condition.field[1:-1]) if len(stored) > 2 else None
        items = [] if value is None else value if isinstance(value, list) else [value]
        found = any(_has_words(fold(str(item)), wanted) for item in items)
    return found != condition.negated


def _has_words(value: str, wanted: str) -> bool:
    """Whole words, so that `[status:active]` passes over `inactive` and `[rating:1]` over `10`."""
    before, found, after = value.partition(wanted) if wanted else ("", "*", "")
    return bool(found) and not before[-1:].isalnum() and not after[:1].isalnum()
