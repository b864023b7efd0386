"""A page or a time: as a heading of a document's text, and in the title that a hit or a citation has."""

import re

_PLACE = r"(?:page (\d{1,6})|at ((?:\d+:)?\d\d:\d\d))"


def clock(seconds: int) -> str:
    minutes = f"{seconds // 60 % 60:02}:{seconds % 60:02}"
    return f"{seconds // 3600}:{minutes}" if seconds >= 3600 else minutes


def is_place(heading: str) -> bool:
    return heading[:1].isupper() and bool(re.fullmatch(_PLACE, heading.lower()))


def titled(title: str, heading: str) -> str:
    """Such as `lease.pdf, page 3`."""
    return f"{title}, {heading.lower()}" if is_place(heading) else title


def place_in(title: str) -> tuple[int | None, str | None]:
    """The page and the time that `titled` has added."""
    match = re.search(f", {_PLACE}$", title)
    return (int(match[1]) if match[1] else None, match[2]) if match else (None, None)
