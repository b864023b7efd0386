"""Every version of an entry that the log holds, under every name that it has had."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from secondbrain.encoding import decode
from secondbrain.memory import entry as entries
from secondbrain.memory.entry import Entry
from secondbrain.memory.store import comparable
from secondbrain.runs import erasure
from secondbrain.runs.erasure import Stored
from secondbrain.runs.state import State
from secondbrain.vault.layout import OWNER_PROPERTY
from secondbrain.vault.links import name_of
from secondbrain.vault.note import Note

_MAY_BE_ENTRY = re.compile(rf"{OWNER_PROPERTY}\W+{entries.ROLE}", re.IGNORECASE)


@dataclass(frozen=True)
class Version:
    entry: Entry
    stored: Stored


@dataclass
class Lineage:
    ids: set[str] = field(default_factory=set)
    paths: set[str] = field(default_factory=set)
    versions: list[Version] = field(default_factory=list)

    @property
    def entries(self) -> list[Entry]:
        return [version.entry for version in self.versions]

    @property
    def stored(self) -> list[Stored]:
        return [version.stored for version in self.versions]


def logged(state: State) -> list[Version]:
    """Of all entries, the oldest first."""
    found = []
    for stored in erasure.notes_with(state, lambda text: _MAY_BE_ENTRY.search(text) is not None):
        note = Note(stored.path, decode(stored.data).text)
        if entries.is_entry(note.properties):
            found.append(Version(entries.read(note), stored))
    return found


def called(versions: list[Version], name: str) -> list[Entry]:
    """The latest version of each entry that has had this id, path, file name or title."""
    wanted = comparable(name.removeprefix("[[").removesuffix("]]"))
    every = [version.entry for version in versions]
    latest = {entry.id or entry.path: entry for entry in every}
    named = (e for e in every if wanted in map(comparable, (e.id, e.path, e.path[:-3], name_of(e.path), e.title)))
    return [latest[key] for key in dict.fromkeys(entry.id or entry.path for entry in named)] if wanted else []


def follow(versions: list[Version], ids: Collection[str], paths: Collection[str], others: Mapping[str, str]) -> Lineage:
    """An id outlasts a rename in an editor, the bytes tell a move, and the path tells an edit.

    `others` are the paths of the entries that stay, by their ids. One may have had the same path before, or be a copy
    with the same id.
    """
    found, digests = Lineage({*ids} - {""}, {*paths}), set[str]()

    def stays(entry: Entry) -> bool:
        return entry.id in others and (entry.id not in ids or entry.path == others[entry.id])

    def belongs(version: Version) -> bool:
        return version.entry.id in found.ids or version.entry.path in found.paths or version.stored.digest in digests

    left = [version for version in versions if not stays(version.entry)]
    while more := list(filter(belongs, left)):
        left = [version for version in left if not belongs(version)]
        found.versions += more
        found.ids |= {version.entry.id for version in more} - {""}
        found.paths |= {version.entry.path for version in more}
        digests |= {version.stored.digest for version in more}
    return found
