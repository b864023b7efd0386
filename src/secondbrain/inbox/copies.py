"""Second copies of a note, as sync services leave them after a conflict.

The vault leaves out one whose name says what it is. iCloud's `NAME 2.md` and OneDrive's `NAME-LAPTOP.md` could be
anyone's notes, and are known by holding our ids a second time.
"""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from secondbrain.errors import BrainError
from secondbrain.paths import without_conflict, without_copy_marks
from secondbrain.vault.entries import Entry
from secondbrain.vault.note import Note
from secondbrain.workspace import Workspace

_ADVICE = "Copy what you want from it, then delete it."


class Copies:
    """Use it within `index.steady()`."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._listing = workspace.index.listing()
        self._known_ids: dict[str, set[str]] = {}
        self._named = {
            each.path: without_conflict(each.path) for each in self._listing.skipped if each.is_conflict_copy
        }

    def repeats(self, entry: Entry) -> bool:
        """Whether the entry also stands in the note that its own is a copy of."""
        original = self._unnamed.get(entry.path)
        return bool(original) and entry.id in self._ids(original or "")

    def only_there(self, known: list[Entry]) -> list[Entry]:
        """Captures that only a left-out copy has, such as another machine's, as they would stand in the original."""
        found: dict[str, Entry] = {}
        for copy, original in self._named.items():
            with suppress(BrainError):
                day = self._workspace.note(original).date
                held = Note(copy, self._workspace.vault.read(copy)).captures_on(day) if day else []
                found |= {each.id: replace(each, path=original) for each in held if each.id not in self._ids(original)}
        journal, ours = self._workspace.writer.journal, {entry.id for entry in known}
        return [each for each in found.values() if each.id not in ours and not journal.about_entries(entry=each.id)]

    def pointed_out(self) -> list[str]:
        left_out = [
            f"{copy} is a sync conflict's copy of {original}, and is not read. {_ADVICE}"
            for copy, original in self._named.items()
        ]
        return left_out + [
            f"{copy} repeats {original}, as after a sync conflict. What both hold counts once. {_ADVICE}"
            for copy, original in self._unnamed.items()
            if without_copy_marks(copy) == without_copy_marks(original)
        ]

    @cached_property
    def _unnamed(self) -> dict[str, str]:
        """Each copy with its original, whose name its own begins with."""
        notes, found = self._listing.notes, {}
        for path in notes:
            name = path.rpartition("/")[2][:-3]
            stem = path[: -len(name) - 3]
            ends = (end for end in range(1, len(name)) if name[end] in " -._(")
            for original in (longer for end in ends if (longer := f"{stem}{name[:end]}.md") in notes):
                if self._ids(original) and self._ids(original) & self._ids(path):
                    found[path] = original
        return found

    def _ids(self, path: str) -> set[str]:
        if path not in self._known_ids:
            self._known_ids[path] = set()
            with suppress(BrainError):
                note = Note(path, self._workspace.vault.read(path))
                ours = re.findall(r"(?m)\^(sb-\w+)[ \t]*$", note.text)
                self._known_ids[path] = {*ours, *(entry.id for entry in note.entries)}
        return self._known_ids[path]
