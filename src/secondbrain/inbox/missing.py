"""Look for the recent captures in the vault. An editor that saves an older copy of a note takes one out unseen.

That cannot be told from a deletion, so nothing is put back without the user's word.
"""

import re
from bisect import bisect
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from functools import cache
from itertools import accumulate

from secondbrain.errors import BrainError, NotFoundError, UsageError, VaultError
from secondbrain.inbox.capture import add_entry
from secondbrain.language.plural import count
from secondbrain.runs.journal import Journal
from secondbrain.vault import entries, markdown
from secondbrain.vault.checkboxes import is_checkbox
from secondbrain.vault.entries import Entry
from secondbrain.vault.escapes import unescape
from secondbrain.vault.files import decode_note
from secondbrain.vault.note import Note
from secondbrain.workspace import Workspace

WATCHED = timedelta(days=14)  # before the last filing, so that a holiday ends no watch


@dataclass
class Traced:
    workspace: Workspace
    lost: list[Entry] = field(default_factory=list)  # each as we last wrote it
    loose: list[Entry] = field(default_factory=list)  # not filed, and reformatted so that they are no entries now
    ours: set[str] = field(default_factory=set)  # the present ids of those that have lost only their own

    def entries_of(self, note: Note) -> list[Entry]:
        """In a note that has lost its date, the log knows each capture's day. Failing that, it is the file's."""
        if note.date:
            return note.entries
        changed = datetime.fromtimestamp(self.workspace.vault.locate(note.path).stat().st_mtime, self.workspace.zone)
        return [replace(entry, at=self._moment(entry)) for entry in note.captures_on(changed.date())]

    def _moment(self, entry: Entry) -> datetime:
        made = (details for _, details in self.workspace.writer.journal.about_entries(entry=entry.id))
        day = next((datetime.fromisoformat(details["at"]) for details in made if "at" in details), entry.at)
        return datetime.combine(day, entry.at.time())


def trace(workspace: Workspace) -> Traced:
    """Use it within `index.steady()`."""
    journal, traced = workspace.writer.journal, Traced(workspace)
    filed_at = next((run.at for run in journal.recent(1, "process")), datetime.min + WATCHED)
    anywhere = cache(lambda: _places(workspace))
    read = cache(lambda path: _note(workspace, path))
    for run, details in journal.about_entries(min(filed_at, workspace.now()) - WATCHED):
        if "at" not in details or details.get("let_go") or (note := read(details["path"])) is None:
            continue
        key = details["entry"]
        if any(entry.id == key for entry in note.entries):
            continue
        day = datetime.fromisoformat(details.get("day", details["at"])).date()
        if (entry := _last_written(journal, note.path, key, run, day)) is None:
            continue
        renamed = (path for path in workspace.index.listing().notes if path.startswith(note.path[:-3]))
        places = anywhere().get(key) or [note.path, *renamed]
        _sort(traced, entry, [*filter(None, map(read, dict.fromkeys(places)))])
    return traced


def _sort(traced: Traced, entry: Entry, notes: list[Note]) -> None:
    found = [each for note in notes for each in entries.parse(note.path, note.lines, entry.at.date())]
    if any(each.id == entry.id for each in found):  # it has moved, and is filed where it is
        return
    if same := [each for each in found if _is_reworded(each, entry) and _has_no_other_past(traced, each)]:
        traced.ours.add(same[0].id)
    elif not (loose := next(filter(None, (_as_loose(entry, note) for note in notes)), None)):
        traced.lost.append(entry)
    elif loose.text and not entry.filed:
        traced.loose.append(loose)


def _has_no_other_past(traced: Traced, entry: Entry) -> bool:
    """One that lost its id gets a new one when it is filed. A like capture of the same minute has its own run."""
    return not traced.workspace.writer.journal.about_entries(entry=entry.id)


def put_back(workspace: Workspace, lost: Sequence[Entry]) -> int | None:
    """Gives the run. One that was filed comes back as filed."""
    with workspace.writer.run("restore") as changes:
        for entry in lost:
            if f"^{entry.id}" not in (changes.read(entry.path) or ""):
                add_entry(workspace, workspace.layout, changes, entry)
        changes.summary = f"Put back {count(len(lost), 'capture')}"
    return changes.run_id


def let_go(workspace: Workspace, captures: Sequence[Entry]) -> None:
    """Look for them no more."""
    journal = workspace.writer.journal
    for entry in captures:
        for run, _ in journal.about_entries(entry=entry.id):
            journal.annotate(run, {"let_go": True})


def _note(workspace: Workspace, path: str) -> Note | None:
    """Empty if it has gone, and None if it cannot be read, which the backlog names."""
    with suppress(VaultError, UsageError):
        try:
            return workspace.note(path)
        except NotFoundError:
            return Note(path, "")
    return None


def _places(workspace: Workspace) -> dict[str, list[str]]:
    places: dict[str, list[str]] = {}
    for path, outline in workspace.index.outlines().items():
        for block in outline.block_ids:
            places.setdefault(block, []).append(path)
    return places


def _last_written(journal: Journal, path: str, key: str, since: int, day: date) -> Entry | None:
    """None if a run of ours took it out."""
    for run in journal.changing(path, since):
        with suppress(BrainError, StopIteration):
            change = next(change for change in journal.changes(run) if change.path == path)
            before, after = (decode_note(path, data or b"").text for data in (change.before, change.after))
            if entry := next((each for each in entries.parse(path, after.split("\n"), day) if each.id == key), None):
                return entry
            if f"^{key}" in before and f"^{key}" not in after and change.after is not None:
                return None
    return None


def _is_reworded(found: Entry, entry: Entry) -> bool:
    from rapidfuzz.fuzz import partial_ratio

    return found.at == entry.at and partial_ratio(_words(found.text), _words(entry.text)) > 70


def _as_loose(entry: Entry, note: Note) -> Entry | None:
    """By its words, or else as the line that has its id now reads. It has no text if the user has dealt with it."""
    lines, said = [_words(unescape(line)) for line in note.lines], _words(entry.text)
    if said and (start := f" {''.join(lines)}".find(f" {said}")) >= 0:
        number, text = bisect(list(accumulate(map(len, lines))), start) + 1, entry.text
    elif number := next((n for n, line in enumerate(note.lines, 1) if f"^{entry.id}" in line), 0):
        text = re.sub(r"^\d\d?:\d\d(?: \(\+1\))?\W*", "", markdown.plain(note.lines[number - 1]))
    else:
        return None
    line = note.lines[number - 1]
    return replace(
        entry, path=note.path, line=number, end_line=0, text="" if is_checkbox(line) or "~~" in line else text
    )


def _words(text: str) -> str:
    return "".join(f"{word} " for word in re.findall(r"[^\W_]+", text.casefold()))
