"""What every entry goes through before it is stored, whoever wrote it."""

import re
from dataclasses import replace

from secondbrain.encoding import clean
from secondbrain.errors import UsageError
from secondbrain.memory.entry import Entry
from secondbrain.workspace import Workspace

MAX_CONTENT = 1_000_000
MAX_TITLE = 300
MAX_WORD = 100  # a kind, tag, project or id
MAX_TAGS = 100


def checked(workspace: Workspace, entry: Entry) -> Entry:
    """Tidy, within the limits, and without credentials."""

    def text(value: str, name: str, most: int) -> str:
        if len(value) > most:
            raise UsageError(f"An entry's {name} holds at most {most:,} characters, not {len(value):,}.")
        return workspace.redact(re.sub(r"[\x00-\x08\x0b-\x1f\x7f\ufeff]", "", clean(value))).rstrip().lstrip("\n")

    def line(value: str, name: str, most: int = MAX_WORD) -> str:
        return " ".join(text(value, name, most).split())

    def word(value: str, name: str) -> str:
        return "-".join(re.findall(r"[^\s,#\[\]\"']+", line(value, name)))

    tags = [word(tag, "tag") for listed in entry.tags for tag in listed.split(",")]
    entry = replace(
        entry,
        kind=word(entry.kind, "kind").lower(),
        title=line(entry.title, "title", MAX_TITLE),
        content=text(entry.content, "content", MAX_CONTENT),
        tags=merged_tags(tags),
        id=word(entry.id, "id"),
        project=line(entry.project, "project"),
        source=line(entry.source, "source", MAX_CONTENT),
        source_snippet=text(entry.source_snippet, "snippet", MAX_CONTENT),
        properties={
            key: text(value, key, MAX_CONTENT) if isinstance(value, str) else [line(v, key, MAX_CONTENT) for v in value]
            for key, value in entry.properties.items()
        },
    )
    for name in ("kind", "title", "content"):
        if not getattr(entry, name):
            raise UsageError(f"An entry's {name} cannot be empty.")
    if bad := [key for key in entry.properties if not re.fullmatch(r"\w[^:#\x00-\x1f\x85\u2028\u2029]*", key)]:
        raise UsageError(f"{bad[0]!r} cannot name a property.")
    if len(entry.tags) > MAX_TAGS:
        raise UsageError(f"An entry has at most {MAX_TAGS} tags.")
    if entry.created and not 1900 <= entry.created.year < 2100:
        raise UsageError(f"{entry.created:%Y-%m-%d} cannot be the day of an entry.")
    return entry


def merged_tags(tags: list[str]) -> list[str]:
    """Each once, in its first spelling."""
    spellings: dict[str, str] = {}
    for tag in filter(None, tags):
        spellings.setdefault(tag.casefold(), tag)
    return list(spellings.values())
