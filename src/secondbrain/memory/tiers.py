"""Where each note stands on the forgetting curve. It is worked out when asked for, and never stored."""

import datetime
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from secondbrain.index.catalog import NoteInfo
from secondbrain.memory import access, git
from secondbrain.memory.curve import Curve, Tier
from secondbrain.vault.frontmatter import Properties
from secondbrain.vault.note import read_date
from secondbrain.workspace import Workspace

Basis = Literal["touch", "properties", "date", "git", "modified"]


@dataclass(frozen=True)
class Standing:
    path: str
    title: str
    kind: str
    strength: float
    tier: Tier
    pinned: bool
    last_access: datetime.date
    superseded_on: datetime.date | None
    superseded: bool
    basis: Basis = field(metadata={"json": False})  # what `last_access` was taken from
    note: NoteInfo = field(metadata={"json": False})


class Standings:
    """As of a past day, later notes and later uses are left out."""

    def __init__(self, workspace: Workspace, as_of: datetime.date | None = None) -> None:
        self.curve = Curve.load(workspace.vault)
        self.day = as_of or workspace.now().date()
        self.uses = access.uses(workspace, self.day)
        self._as_of = as_of
        self._workspace = workspace

    def all(self) -> list[Standing]:
        """Without the notes that `skip_patterns` names, unless they are pinned."""
        found = (self.of(note) for note in self._workspace.index.notes() if self.existed(note))
        return [standing for standing in found if standing.pinned or not self.curve.skips(standing.path)]

    def existed(self, note: NoteInfo) -> bool:
        return self._as_of is None or note.date is None or note.date <= self._as_of

    def of(self, note: NoteInfo) -> Standing:
        properties = note.properties
        last, basis = self._last_access(note)
        days = max(0, (self.day - last).days)
        if basis == "modified":  # a clone or a sync resets it, so it shows no more than warmth
            days = max(days, self.curve.first_warm_day)
        tier = self.curve.tier(days)
        if basis == "modified" and tier in ("core", "active"):
            tier = "warm"
        pinned = is_pinned(properties)
        ended = read_date(properties.text("superseded_on"))
        superseded = bool(properties.values.get("superseded_by")) and not (ended and ended > self.day)
        return Standing(
            note.path,
            note.title,
            note.kind or self.curve.kind_of(note.path),
            1.0 if pinned else self.curve.strength(days),
            "core" if pinned else tier,
            pinned,
            last,
            ended if superseded else None,
            superseded,
            basis,
            note,
        )

    def _last_access(self, note: NoteInfo) -> tuple[datetime.date, Basis]:
        stated = (read_date(note.properties.text(key)) for key in ("last_accessed", "updated", "created"))
        known: list[tuple[datetime.date, Basis]] = [(day, "properties") for day in stated if day and day <= self.day]
        if use := self.uses.get(note.path):
            known.append((use.last, "touch"))
        if known:
            return max(known)
        if note.date and note.date <= self.day:
            return note.date, "date"
        if self.curve.use_git_dates and note.path in self._commit_days:
            return self._commit_days[note.path], "git"
        return self._modified(note.path), "modified"

    def _modified(self, path: str) -> datetime.date:
        try:
            stat = (self._workspace.root / path).stat()
        except OSError:  # deleted this moment
            return self.day
        if (before := self._rewritten.get((path, stat.st_mtime_ns))) is not None:
            return before
        return datetime.datetime.fromtimestamp(stat.st_mtime, self._zone).date()

    @cached_property
    def _zone(self) -> datetime.tzinfo | None:
        return self._workspace.zone

    @cached_property
    def _commit_days(self) -> dict[str, datetime.date]:
        return git.commit_days(self._workspace.root)

    @cached_property
    def _rewritten(self) -> dict[tuple[str, int], datetime.date]:
        """Notes last written by `decay --write`, with the day of the edit before that."""
        with self._workspace.state.transaction(access.SCHEMA) as db:
            rows = db.execute("select path, mtime_ns, modified from rewritten")
            return {(path, mtime): datetime.date.fromisoformat(day) for path, mtime, day in rows}


def is_pinned(properties: Properties) -> bool:
    return properties.text("tier").lower() == "core"
