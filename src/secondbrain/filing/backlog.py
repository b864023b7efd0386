"""Which entries are to be filed."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta

from secondbrain.errors import BrainError, UsageError
from secondbrain.inbox import held, missing
from secondbrain.inbox.copies import Copies
from secondbrain.index.passages import cut
from secondbrain.reports.items import Question
from secondbrain.reports.questions import offer_back
from secondbrain.tasks.lists import task_list
from secondbrain.tasks.task import Task
from secondbrain.vault.entries import Entry, make_id, parse
from secondbrain.vault.escapes import text_of
from secondbrain.vault.markdown import CODE
from secondbrain.workspace import Workspace

DAYS_WATCHED = 30
NOTE_TEXT = "note"  # the type of an entry that stands for a passage of an ordinary note


@dataclass
class Waiting:
    entries: list[Entry] = field(default_factory=list)
    older: int = 0
    undone: int = 0
    missing: list[Entry] = field(default_factory=list)  # captures that are in no note any more
    copies: list[str] = field(default_factory=list)  # a sentence for each second copy of a note


def waiting(workspace: Workspace, since: date | None = None, again: bool = False) -> Waiting:
    """Ours however old. Other tools' only from `since` or yesterday, since they leave some filed entries unmarked.

    So it is with the bullets that people type, and the older ones of those are not even counted.
    """
    since = since or workspace.today() - timedelta(days=1)
    undone = set() if again else workspace.writer.journal.undone_subjects()
    with workspace.index.steady():
        _name_unread_days(workspace, since)
        traced, copies = missing.trace(workspace), Copies(workspace)
        recent = (info for info in workspace.index.notes() if info.date and since <= info.date <= workspace.today())
        notes = [*map(workspace.note, sorted({info.path for info in (*workspace.index.notes("waiting"), *recent)}))]
        unfiled = [entry for note in notes for entry in traced.entries_of(note) if entry.text and not entry.filed]
        unfiled = [entry for entry in unfiled if not copies.repeats(entry)]
        unfiled = [each for each in unfiled if each.id in traced.ours or not _is_only_noted(workspace, each, since)]
        found = Waiting(missing=traced.lost + copies.only_there(traced.lost), copies=copies.pointed_out())
    for entry in unfiled + traced.loose:
        if entry.id in undone:
            found.undone += 1
        elif entry.ours or entry.at.date() >= since or entry.id in traced.ours:
            found.entries.append(entry)
        else:
            found.older += 1
    found.entries.sort(key=lambda entry: entry.at)
    return found


def _is_only_noted(workspace: Workspace, entry: Entry, since: date) -> bool:
    """A typed bullet from long ago, for a time that lies ahead, or that the template puts into every day."""
    if not entry.is_typed_bullet:
        return False
    if entry.at.date() < since or entry.at > workspace.now():
        return True
    with suppress(BrainError):
        if template := workspace.layout.daily_template(entry.path):
            routine = parse(template, workspace.vault.read(template).split("\n"), entry.at.date())
            return any((each.at, each.text) == (entry.at, entry.text) for each in routine)
    return False


def _name_unread_days(workspace: Workspace, since: date) -> None:
    """Recent ones only: a cloud drive may have taken years of filed days off the disk."""
    if unread := [skipped for skipped in workspace.index.refresh().skipped if not skipped.is_on_purpose]:
        layout, now = workspace.layout, workspace.spoken()
        days = range(min(max((now.date() - since).days, DAYS_WATCHED), 366) + 1)
        paths = set()
        for path in (layout.daily_note(now - timedelta(days=ago)) for ago in days):
            try:  # behind a link within the vault, a note is read under its other name
                paths.add(workspace.vault.locate(path).relative_to(workspace.root).as_posix())
            except UsageError:
                paths.add(path)
        for skipped in unread:
            place = re.sub(r"\.([^/]+)\.icloud$", r"\1", skipped.path)
            if any(f"{path}/".startswith(f"{place}/") for path in paths):
                workspace.notify(f"Entries in {place} cannot be filed: {skipped.reason}.")


def in_note(workspace: Workspace, path: str) -> Waiting:
    """A note's unfiled entries, and the rest of its text passage by passage."""
    note = workspace.note(path)
    at = datetime.combine(note.date, time()) if note.date else workspace.spoken()
    found = [entry for entry in note.entries if entry.text and not entry.filed]
    passages: list[Entry] = []
    for start, end, _, _ in cut(note):
        in_entry = any(entry.line <= start <= entry.end_line for entry in note.entries)
        if in_entry or start <= note.properties.lines or not note.masked_lines[start - 1].strip(CODE + " \t"):
            continue
        if passages and passages[-1].end_line + 1 == start:  # a list stays with the line that introduces it
            start = passages.pop().line
        passages.append(Entry(path, start, end, at, NOTE_TEXT, text_of(note.lines, start, end), "", False, False))
    return Waiting(found + [replace(passage, id=make_id(path)) for passage in passages])


@dataclass(frozen=True)
class Status:
    vault: str
    date: date
    entries: list[Entry]  # today's
    waiting: int  # entries of any day that the next `process` will file
    undone: int
    tasks_due: list[Task]  # today or earlier
    missing: list[Question]  # each offers back captures that have gone from their note
    copies: list[str]  # a sentence for each second copy of a note, as a sync conflict leaves one


def status(workspace: Workspace) -> Status:
    today = workspace.today()
    with workspace.index.steady():
        notes = [workspace.note(info.path) for info in workspace.index.notes() if info.date == today]
        found = waiting(workspace)
        due = [task for task in task_list(workspace).all() if task.status == "open" and task.due and task.due <= today]
    by_id = {entry.id: entry for note in sorted(notes, key=lambda note: -len(note.path)) for entry in note.entries}
    entries = sorted(
        (entry for entry in by_id.values() if not workspace.hides(entry.path)), key=lambda e: (e.at, e.line)
    )
    due = [task for task in due if not (workspace.hides(task.path) or task.has_passed(today))]
    waits = len(found.entries) + held.count(workspace.settings)
    asked = [each for each in offer_back(workspace, found.missing) if not (each.is_private and workspace.is_outward)]
    return Status(str(workspace.root), today, entries, waits, found.undone, due, asked, found.copies)
