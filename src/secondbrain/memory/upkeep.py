"""Tend the curve by hand: touch and pin notes, count the tiers, and write the values into properties."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from secondbrain.memory import access
from secondbrain.memory.curve import TIERS
from secondbrain.memory.entry import is_entry
from secondbrain.memory.store import locate
from secondbrain.memory.tiers import Standing, Standings, is_pinned
from secondbrain.vault import frontmatter
from secondbrain.vault.files import Skipped
from secondbrain.workspace import Workspace


@dataclass(frozen=True)
class Tended:
    notes: list[Standing]
    run: int | None = None


@dataclass(frozen=True)
class Stats:
    notes: int
    tiers: dict[str, int]
    kinds: dict[str, int]
    entries: int
    pinned: int
    superseded: int
    exempt: int  # by `skip_patterns`


@dataclass(frozen=True)
class Decayed:
    notes: int
    changed: list[str]  # or that would change, without `write`
    skipped: list[Skipped]
    run: int | None


def touch(workspace: Workspace, names: Sequence[str]) -> Tended:
    paths = [locate(workspace, name) for name in names]
    access.record(workspace, paths)
    return Tended(_standings(workspace, paths))


def pin(workspace: Workspace, names: Sequence[str], pinned: bool = True) -> Tended:
    paths = [locate(workspace, name) for name in names]
    with workspace.writer.run("pin") as changes:
        for path in paths:
            if is_pinned(frontmatter.read(text := changes.read(path) or "")) != pinned:
                text = frontmatter.update(text, {"tier": "core" if pinned else None})
                changes.write(path, text.removeprefix("---\n---\n"))
        changes.summary = f"{'Pinned' if pinned else 'Unpinned'} {len(changes.changes)} of {len(paths)} notes"
    return Tended(_standings(workspace, paths), changes.run_id)


def stats(workspace: Workspace) -> Stats:
    with workspace.index.steady():
        notes, total = Standings(workspace).all(), len(workspace.index.notes())
    tiers = Counter(note.tier for note in notes)
    return Stats(
        len(notes),
        {tier: tiers[tier] for tier in TIERS},
        dict(Counter(note.kind or "note" for note in notes).most_common()),
        sum(is_entry(note.note.properties) for note in notes),
        sum(note.pinned for note in notes),
        sum(note.superseded for note in notes),
        total - len(notes),
    )


def decay(workspace: Workspace, write: bool = False) -> Decayed:
    """Writing the values must not move a note on the curve."""
    standings = Standings(workspace)
    notes = standings.all()
    stale, skipped = {}, []
    for note in notes:
        stated = note.note.properties
        values = {key: value for key, value in _values(note, standings).items() if stated.text(key) != str(value)}
        if values and stated.problem:
            skipped.append(Skipped(note.path, stated.problem))
        elif values:
            stale[note.path] = values
    if not (write and stale):
        return Decayed(len(notes), list(stale), skipped, None)
    with workspace.writer.run("decay") as changes:
        for done, (path, values) in enumerate(stale.items(), 1):
            if (text := changes.read(path)) is not None:
                changes.write(path, frontmatter.update(text, values))
            workspace.progress("Writing strengths", done, len(stale))
        changes.summary = f"Wrote strength and tier into {len(changes.changes):,} notes"
    _keep_modified_days(workspace, [note for note in notes if note.path in stale and note.basis == "modified"])
    return Decayed(len(notes), list(stale), skipped, changes.run_id)


def _values(note: Standing, standings: Standings) -> dict[str, frontmatter.Value]:
    values: dict[str, frontmatter.Value] = {"relevance": round(note.strength, 2)}
    if not note.pinned:
        values["tier"] = "active" if note.tier == "core" else note.tier  # `core` would be read back as a pin
    if note.basis in ("touch", "git"):
        values["last_accessed"] = note.last_access.isoformat()
    if use := standings.uses.get(note.path):
        counted = note.note.properties.text("access_count")
        values["access_count"] = max(use.times, int(counted[:9]) if counted.isdecimal() else 0)
    return values


def _keep_modified_days(workspace: Workspace, notes: list[Standing]) -> None:
    """These are dated by their files' times, which our writing has just reset."""
    files = {workspace.vault.locate(note.path): note for note in notes}
    rows = [
        (note.path, file.stat().st_mtime_ns, str(note.last_access)) for file, note in files.items() if file.exists()
    ]
    with workspace.state.transaction(access.SCHEMA) as db:
        db.executemany("replace into rewritten values (?, ?, ?)", rows)


def _standings(workspace: Workspace, paths: list[str]) -> list[Standing]:
    standings = Standings(workspace)
    return [standings.of(note) for note in workspace.index.notes() if note.path in paths]
