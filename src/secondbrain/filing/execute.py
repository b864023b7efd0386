"""The execute phase: turn items into tasks, notes and lines, then mark their entries as filed.

Each item's id comes from its entry and its words, and is written with it.
"""

from collections import Counter
from dataclasses import replace

from secondbrain.filing.backlog import NOTE_TEXT
from secondbrain.filing.connecting import Background
from secondbrain.filing.executor import Filer
from secondbrain.reports.items import Filed, Item
from secondbrain.runs.changes import ChangeSet
from secondbrain.vault import entries
from secondbrain.vault.entries import Entry


def execute(known: Background, changes: ChangeSet, read: list[Entry], items: list[Item]) -> list[Filed]:
    """`read` are the entries that `items` came from."""
    if not read:
        return []
    filed, seen = [], Counter[str]()
    with known.workspace.index.steady():
        filer = Filer(known, changes)
        for item in items:
            key = entries.make_id(item.entry, item.kind, item.quote)
            seen[key] += 1  # one sentence may hold several tasks
            filed.append(filer.file(replace(item, id=key if seen[key] == 1 else entries.make_id(key, seen[key]))))
    _mark_filed(changes, [entry for entry in unchanged(changes, read).values() if entry.type != NOTE_TEXT])
    return filed


def unchanged(changes: ChangeSet, read: list[Entry]) -> dict[tuple[str, str], Entry]:
    """The entries as they now stand, by path and id. One that was edited or filed since it was read is left out."""
    current = {(entry.path, entry.id): entry for entry in read if entry.type == NOTE_TEXT}
    texts = {(entry.path, entry.id): entry.text for entry in read}
    for path, day in {entry.path: entry.at.date() for entry in read}.items():
        for entry in entries.parse(path, (changes.read(path) or "").split("\n"), day):
            if not entry.filed and texts.get((path, entry.id)) == entry.text:
                current[path, entry.id] = entry
    return current


def _mark_filed(changes: ChangeSet, filed: list[Entry]) -> None:
    notes: dict[str, list[str]] = {}
    for entry in sorted(filed, key=lambda entry: (entry.path, -entry.line)):
        if entry.path not in notes:
            notes[entry.path] = (changes.read(entry.path) or "").split("\n")
        entries.mark_filed(notes[entry.path], entry)
        changes.subjects.add(entry.id)
    for path, lines in notes.items():
        changes.write(path, "\n".join(lines))
