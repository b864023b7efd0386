"""A passage as a model should see it."""

from secondbrain.vault import markdown
from secondbrain.vault.escapes import text_of

MOST_CHARACTERS = 2000  # small models read no further


def prose_of(lines: list[str], start: int, end: int) -> str:
    return " ".join(map(markdown.plain, text_of(lines, start, end)[: 2 * MOST_CHARACTERS].split("\n")))


def labelled(title: str, heading: str, speaker: str, prose: str) -> str:
    """A title without letters is a date, and says nothing."""
    said_by = speaker if speaker not in prose[: len(speaker) + 25] else ""
    labels = filter(None, (title if any(map(str.isalpha, title)) else "", heading, said_by))
    return ": ".join([*labels, prose])[:MOST_CHARACTERS] or title
