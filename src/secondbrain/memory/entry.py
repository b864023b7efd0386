"""A memory entry, and the note that holds it."""

import re
from dataclasses import dataclass, field
from datetime import datetime, time

from secondbrain.memory.tiers import is_pinned
from secondbrain.vault import frontmatter, markdown
from secondbrain.vault.frontmatter import Properties
from secondbrain.vault.layout import OWNER_PROPERTY
from secondbrain.vault.note import Note, read_date

ROLE = "entry"
# In a dated note such a heading would be read as a capture that waits to be filed.
_CAPTURE_HEADING = r"(?=\\*#{2,6}[ \t]+\d\d?:\d\d)"


@dataclass(frozen=True)
class Entry:
    kind: str
    title: str
    content: str
    tags: list[str] = field(default_factory=list)
    id: str = ""
    path: str = ""
    created: datetime | None = None
    updated: datetime | None = None
    source: str = ""  # who wrote it, or the conversation that it was distilled from
    source_snippet: str = ""
    project: str = ""
    pinned: bool = False
    supersedes: str = ""  # this and the next are links
    superseded_by: str = ""
    superseded_on: str = ""
    properties: dict[str, str | list[str]] = field(default_factory=dict)  # any others that the user added


def is_entry(properties: Properties) -> bool:
    return properties.text(OWNER_PROPERTY).lower() == ROLE


def moment(properties: Properties, key: str) -> datetime | None:
    try:
        return datetime.fromisoformat(properties.text(key)).replace(tzinfo=None)
    except ValueError:
        day = read_date(properties.text(key))
        return datetime.combine(day, time()) if day else None


def link_target(link: str) -> str:
    return re.split(r"[|#]", link.strip("[] "))[0]


def read(note: Note) -> Entry:
    """Any note can be read as an entry."""
    properties, lines = note.properties, note.lines[note.properties.lines :]
    opening = next((number for number, line in enumerate(lines) if line.strip()), None)
    if opening is not None and lines[opening].startswith("# "):
        lines = lines[opening + 1 :]
    content = re.sub(rf"(?m)^\\{_CAPTURE_HEADING}", "", "\n".join(lines))
    return Entry(
        note.kind or "note",
        note.title,
        content.strip("\n").rstrip(),
        [tag.lstrip("#") for tag in properties.list("tags")],
        properties.text("id"),
        note.path,
        moment(properties, "created") or (datetime.combine(note.date, time()) if note.date else None),
        moment(properties, "updated"),
        properties.text("source"),
        properties.text("source_snippet"),
        properties.text("project"),
        is_pinned(properties),
        properties.text("supersedes"),
        properties.text("superseded_by"),
        properties.text("superseded_on"),
        {
            key: value if isinstance(value, str) else properties.list(key)
            for key, value in properties.values.items()
            if key not in _OWN_KEYS and (key != "tier" or not is_pinned(properties))
        },
    )


def render(entry: Entry, onto: str = "") -> str:
    """`onto` is the note as it stands. Only the properties that differ are changed in it."""
    old = Note(entry.path, onto)
    before = _properties(read(old)) if onto else {}
    changed = {key: value for key, value in _properties(entry).items() if value != before.get(key)}
    if not onto or (read(old).title, read(old).content) != (entry.title, entry.content):
        content = re.sub(f"(?m)^{_CAPTURE_HEADING}", r"\\", entry.content)
        body = f"# {markdown.inline(entry.title)}\n\n{content}\n"
        # A title that Markdown would change, such as `__init__`, is kept exactly in a property.
        exact = Note("", body).title == entry.title and not old.properties.text("title")
        changed["title"] = None if exact else entry.title
        onto = "\n".join([*old.lines[: old.properties.lines], body])
    return frontmatter.update(onto, changed)


def _properties(entry: Entry) -> dict[str, frontmatter.Value | None]:
    values: dict[str, frontmatter.Value | None] = {
        OWNER_PROPERTY: ROLE,
        "id": entry.id,
        "type": entry.kind,
        "tags": entry.tags,
        "project": entry.project,
        "created": entry.created.isoformat(timespec="seconds") if entry.created else None,
        "updated": entry.updated.isoformat(timespec="seconds") if entry.updated else None,
        "source": entry.source,
        "source_snippet": entry.source_snippet,
        "tier": "core" if entry.pinned else None,
        "supersedes": entry.supersedes,
        "superseded_by": entry.superseded_by,
        "superseded_on": entry.superseded_on,
    }
    return {key: value or None for key, value in values.items()} | {
        key: value for key, value in entry.properties.items() if not values.get(key)
    }


_OWN_KEYS = {"title", *_properties(Entry("", "", ""))} - {"tier"}
