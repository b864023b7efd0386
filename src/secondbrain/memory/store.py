"""The vault's entries within one run: find one, add one, and link one to the note that it replaces."""

import unicodedata
from collections import defaultdict
from dataclasses import replace
from datetime import date
from itertools import count

from secondbrain.config import memory as settings
from secondbrain.errors import NotFoundError, UsageError
from secondbrain.memory import entry as entries
from secondbrain.memory.entry import Entry
from secondbrain.runs.changes import ChangeSet
from secondbrain.vault import frontmatter
from secondbrain.vault.entries import make_id
from secondbrain.vault.links import name_key, name_of, slug
from secondbrain.vault.note import Note
from secondbrain.workspace import Workspace


def locate(workspace: Workspace, name: str) -> str:
    """The path of the note that a user means by an entry's id or title, or by any note's path or name."""
    with workspace.index.steady():
        notes = [note for note in workspace.index.notes() if entries.is_entry(note.properties)]
        found = [note.path for note in notes if name.strip() and note.properties.text("id") == name.strip()]
        if not found:
            try:
                return workspace.find_note(name)
            except NotFoundError:
                titled = [note for note in notes if comparable(note.title) == comparable(name)]
                if not titled:
                    raise
                current = [note for note in titled if not note.properties.values.get("superseded_by")]
                found = [note.path for note in current or titled]
    if len(found) > 1:
        raise UsageError(f"{name!r} could be {' or '.join(found)}. Give the path.")
    return found[0]


def comparable(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


class Store:
    def __init__(self, workspace: Workspace, changes: ChangeSet, source: str = "") -> None:
        """`source` is the file of the vault that new entries come from. If it is private, so are they."""
        self._changes = changes
        chosen = workspace.settings[settings.MEMORY_FOLDER].replace("\\", "/").strip("/")
        if source and workspace.is_private(source) and not (chosen and workspace.is_private(chosen)):
            chosen = workspace.layout_for(source).path("memory")
        self._folder = chosen or workspace.layout.path("memory")
        self._by_id: dict[str, str] = {}
        self._by_title: dict[str, list[str]] = defaultdict(list)
        with workspace.index.steady():
            self._resolver = workspace.index.resolver()
            notes = workspace.index.notes()
        self._added: dict[str, str] = {}  # by name, since the resolver knows only what is on disk
        self._superseding = [note.path for note in notes if note.properties.values.get("superseded_by")]
        for note in notes:
            if entries.is_entry(note.properties):
                self._remember(note.path, note.properties.text("id"), note.title)

    def read(self, path: str) -> Entry:
        return entries.read(self.note(path))

    def note(self, path: str) -> Note:
        if (text := self._changes.read(path)) is None:
            raise NotFoundError(f"There is no note {path}")
        return Note(path, text)

    def with_id(self, entry_id: str) -> Entry | None:
        return self.read(self._by_id[entry_id]) if entry_id and entry_id in self._by_id else None

    def twins(self, entry: Entry) -> list[Entry]:
        """Entries that say the same in the same project, the current ones first."""

        def essence(entry: Entry) -> list[str]:
            return [comparable(part) for part in (entry.kind, entry.content, entry.project)]

        named = map(self.read, self._by_title[comparable(entry.title)])
        return sorted((e for e in named if essence(e) == essence(entry)), key=lambda e: bool(e.superseded_by))

    def add(self, entry: Entry, name: str = "", text: str = "") -> Entry:
        """`text` is the whole note, where that is to be kept as it is."""
        if not entry.id:
            ids = (make_id(entry.kind, entry.title, entry.content, entry.project, number) for number in count())
            entry = replace(entry, id=next(free for free in ids if free not in self._by_id))
        name = name or f"{entry.created:%Y-%m-%d}-{slug(entry.title)}"
        path = self._changes.create(f"{self._folder}/{name}.md", entries.render(entry, text))
        self._remember(path, entry.id, entry.title)
        self._added[name_key(name_of(path))] = path
        return replace(entry, path=path)

    def save(self, entry: Entry) -> None:
        self._changes.write(entry.path, entries.render(entry, self.note(entry.path).text))

    def update(self, path: str, **properties: frontmatter.Value | None) -> None:
        self._changes.write(path, frontmatter.update(self.note(path).text, properties))

    def follow(self, link: str, source: str) -> str | None:
        target = entries.link_target(link)
        return (self._resolver.resolve(target, source) or self._added.get(name_key(target))) if target else None

    def link(self, path: str) -> str:
        return self._resolver.wikilink(path)

    def replaced_by(self, path: str) -> list[str]:
        """The notes that name this one as their successor."""
        return [old for old in self._superseding if self.follow(self.read(old).superseded_by, old) == path]

    def supersede(self, old: str, new: str, day: date) -> None:
        successor = self.follow(self.read(old).superseded_by, old)
        if successor == new:
            return
        if successor:
            raise UsageError(f"{old} is already superseded by {successor}. Supersede that one.")
        later: list[str | None] = [new]
        while later[-1] and later[-1] not in later[:-1]:
            later.append(self.follow(self.read(later[-1]).superseded_by, later[-1]))
        if old in later:
            raise UsageError(f"{new} cannot supersede {'itself' if old == new else 'a note that has replaced it'}.")
        if not self.read(new).supersedes:  # when it replaces several, each of them still links to it
            self.update(new, supersedes=self.link(old))
        self.update(old, superseded_by=self.link(new), superseded_on=day.isoformat())

    def _remember(self, path: str, entry_id: str, title: str) -> None:
        self._by_id.setdefault(entry_id, path)
        self._by_title[comparable(title)].append(path)
