"""What became of the files that are no longer where they were."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from secondbrain.errors import BrainError
from secondbrain.garden.survey import Survey
from secondbrain.runs.state import Schema
from secondbrain.vault.links import Resolver

SCHEMA = Schema(
    "seen_notes",
    [
        "create table seen_notes (path text primary key, digest blob not null) without rowid;"
        "create table seen_moves (old text primary key, new text)"
    ],
)
_BLANK = {hashlib.sha1(data, usedforsecurity=False).digest() for data in (b"", b"\n")}


class Move(NamedTuple):
    old: str
    new: str | None  # None: deleted
    sure: bool = True


def pair(gone: Mapping[str, object], arrived: Mapping[str, object], common: Collection[object]) -> list[Move]:
    """Match files by their content's digest, else by name. A `common` digest, such as a blank note's, tells nothing."""
    went: dict[str, str] = {}
    by_name = [{path: path.rpartition("/")[2] for path in side} for side in (gone, arrived)]
    for old_marks, new_marks in ((gone, arrived), by_name):
        taken = set(went.values())
        olds = {path: mark for path, mark in old_marks.items() if path not in went}
        news = {path: mark for path, mark in new_marks.items() if path not in taken}
        times = Counter([*olds.values(), *news.values()])
        places = {mark: path for path, mark in news.items() if times[mark] == 2 and mark not in common}
        went |= {path: places[mark] for path, mark in olds.items() if mark in places}
    return [Move(path, went.get(path)) for path in gone]


def repeated(digests: Collection[object]) -> set[object]:
    return {digest for digest, times in Counter(digests).items() if times > 1}


def moves(survey: Survey) -> list[Move]:
    """Compare with the last look, and give all the moves seen so far, the oldest first."""
    now = {path: outline.digest for path, outline in survey.outlines.items()}
    try:
        with survey.workspace.state.transaction(SCHEMA) as db:
            db.row_factory = None
            before = dict(db.execute("select path, digest from seen_notes"))
            if before != now:
                gone = {path: before[path] for path in sorted(before.keys() - survey.files)}
                arrived = {path: now[path] for path in now.keys() - before.keys()}
                if gone:
                    found = pair(gone, arrived, repeated(before.values()) | _BLANK)
                    db.executemany("replace into seen_moves values (?, ?)", [move[:2] for move in found])
                db.executemany("delete from seen_notes where path = ?", zip(before.keys() - now.keys()))
                changed = [(path, digest) for path, digest in now.items() if before.get(path) != digest]
                db.executemany("replace into seen_notes values (?, ?)", changed)
            return [Move(*row) for row in db.execute("select old, new from seen_moves order by rowid")]
    except BrainError as error:
        survey.workspace.notify(f"Renames since the last look are not known. {error}")
        return []


class Fate(NamedTuple):
    file: str | None  # where it is now; None if it was deleted
    sure: bool
    witness: str


class Past:
    """`records` are lists of moves, the oldest first, by their witness. The first to know where a file went wins."""

    def __init__(self, files: Collection[str], records: dict[str, list[Move]]) -> None:
        self._fates: dict[str, Fate] = {}
        for witness, moves in records.items():
            fates: dict[str, Fate] = {}
            for move in reversed(moves):  # backwards, so that the later fate of its new name is known
                later = fates.get(move.new or "") or Fate(move.new if move.new in files else None, True, witness)
                fates.setdefault(move.old, later._replace(sure=later.sure and move.sure))
            for old, fate in fates.items():
                known = self._fates.get(old)
                if old not in files and (known is None or (fate.file and not (known.file and known.sure))):
                    self._fates[old] = fate
        self._resolver = Resolver(self._fates)
        self._former: dict[str | None, list[str]] = defaultdict(list)
        for old, fate in self._fates.items():
            self._former[fate.file].append(old)

    def former_paths(self, path: str) -> list[str]:
        return self._former.get(path, [])

    def fates(self, target: str, source: str) -> list[Fate]:
        """One for each file that the link may have led to."""
        if not self._fates:
            return []
        found = (self._resolver.resolve(target, place) for place in (source, *self.former_paths(source)))
        old = next(filter(None, found), None)
        olds = [] if old is None else [old] if "/" in target else self._resolver.named(target)
        return list({self._fates[path].file: self._fates[path] for path in olds}.values())
