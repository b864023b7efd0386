"""Results as JSON, the same from every front end."""

import dataclasses
import datetime
import json
from functools import cache
from typing import Any

from secondbrain.encoding import clean


def plain_data(value: object) -> Any:
    """As lists, dictionaries, text and numbers."""
    return json.loads(to_json(value))


def to_json(value: object) -> str:
    """On one line, also for readers that break lines at Unicode's separators."""
    text = clean(json.dumps(value, ensure_ascii=False, default=_simpler))
    return text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")


def _simpler(value: Any) -> object:
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return {name: _timed(getattr(value, name), timespec) for name, timespec in _shown(value.__class__)}


def _timed(value: object, timespec: str | None) -> object:
    return value.isoformat(timespec=timespec) if timespec and isinstance(value, datetime.datetime) else value


@cache
def _shown(kind: type) -> list[tuple[str, str | None]]:
    """A dataclass becomes an object, without the fields whose metadata says `json: False`."""
    fields = dataclasses.fields(kind)
    return [(field.name, field.metadata.get("timespec")) for field in fields if field.metadata.get("json", True)]
