"""A page or a time: as a heading of a document's text, and in the title that a hit or a citation has."""

import re

from secondbrain.language.lexicon import USUAL, Lexicon

_PAGE, _TIME = r"\d{1,6}", r"(?:\d+:)?\d\d:\d\d"
_WORDS = Lexicon("vault")


def clock(seconds: int) -> str:
    minutes = f"{seconds // 60 % 60:02}:{seconds % 60:02}"
    return f"{seconds // 3600}:{minutes}" if seconds >= 3600 else minutes


def is_place(heading: str) -> bool:
    """Headings are stored, so they are the same in every language."""
    return heading[:1].isupper() and bool(re.fullmatch(f"page {_PAGE}|at {_TIME}", heading.lower()))


def titled(title: str, heading: str, language: str = USUAL) -> str:
    """Such as `lease.pdf, page 3`."""
    return worded(f"{title}, {heading.lower()}", language) if is_place(heading) else title


def worded(title: str, language: str) -> str:
    """With its place, if it ends in one, in that language."""
    if not (match := _place(title)):
        return title
    [word] = _WORDS.values("page" if match[1] else "at", language)
    return f"{title[: match.start()]}, {word} {match[1] or match[2]}"


def place_in(title: str) -> tuple[int | None, str | None]:
    """The page and the time that `titled` has added."""
    match = _place(title)
    return (int(match[1]) if match[1] else None, match[2]) if match else (None, None)


def _place(title: str) -> re.Match[str] | None:
    return _WORDS.compiled(f", (?:{{page}} ({_PAGE})|{{at}} ({_TIME}))$").search(title)
