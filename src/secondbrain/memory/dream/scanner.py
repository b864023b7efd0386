"""Compare the log folders with the ledger. A file is read only if it has changed."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import NamedTuple

from secondbrain.errors import NotFoundError, UsageError
from secondbrain.language.periods import read_period
from secondbrain.memory.dream.ledger import USUAL, File, Ledger, Log
from secondbrain.memory.logs import locations
from secondbrain.memory.logs.reader import SUFFIXES, UnreadableLogError, read_turns
from secondbrain.memory.logs.turns import Tally, Turn
from secondbrain.vault.note import read_date
from secondbrain.workspace import Workspace

BATCH_TURNS, BATCH_CHARACTERS = 2000, 2_000_000


class DatedTurn(NamedTuple):
    turn: Turn
    at: datetime  # on the user's clock
    key: int
    waits: bool


def dated_turns(workspace: Workspace, file: Path, tally: Tally) -> Iterator[DatedTurn]:
    ledger, zone = Ledger(workspace.state), workspace.zone
    named = read_date(file.name)
    at = datetime.combine(named, time()) if named else datetime.fromtimestamp(file.stat().st_mtime, zone)
    batch: list[tuple[Turn, datetime, int]] = []
    size, before = 0, None
    for turn in read_turns(file, tally):
        at = turn.at or at
        at = at.astimezone(zone).replace(tzinfo=None) if at.tzinfo else at
        # Where turns share a time or have none, what came before tells one "yes" from another.
        lead = before.text if before and before.at == turn.at and before.conversation == turn.conversation else ""
        digest = hashlib.sha256(f"{turn.role}\0{turn.at}\0{turn.text}\0{lead}".encode()).digest()
        batch.append((turn, at, int.from_bytes(digest[:8], signed=True)))
        size, before = size + len(turn.text), turn
        if len(batch) == BATCH_TURNS or size > BATCH_CHARACTERS:
            yield from _looked_up(ledger, batch)
            batch, size = [], 0
    yield from _looked_up(ledger, batch)


def _looked_up(ledger: Ledger, batch: list[tuple[Turn, datetime, int]]) -> Iterator[DatedTurn]:
    done = ledger.distilled([key for _, _, key in batch]) if batch else set()
    return (DatedTurn(turn, at, key, key not in done) for turn, at, key in batch)


ALL_DAYS = (date.min, date.max)
FAILURES_BEFORE_RESTING = 3  # after these, only a person tries a log again
FILES_TO_A_COMMIT = 100
FILES_NAMED = 10


@dataclass(frozen=True)
class Status:
    folders: list[str]  # those that were named
    usual_folders: bool  # whether the agents' own are scanned too
    files: int
    read: int  # files that were new or changed
    ignored: int  # files of other types
    turns: int
    due: int  # conversations with turns to distil
    failed: int
    entries: int  # distilled so far
    logs: list[Log]
    flawed: list[File]  # files that could not be read, or not all of their records
    changed: list[str] = field(metadata={"json": False})  # the files that `read` counts


@dataclass(frozen=True)
class Due:
    logs: list[Log]
    turns: int
    others: int  # conversations that wait outside the days or the limit
    days: tuple[date, date] = field(metadata={"json": False})
    flawed: list[File]  # of the files that are due or were read just now, those that were not read whole


def choose_folders(workspace: Workspace, add: Sequence[Path], drop: Sequence[Path]) -> None:
    """With neither given, the agents' own folders are added, unless the user has dropped them before."""

    def name(place: Path) -> str:
        return USUAL if str(place) == "usual" else str(place.resolve())

    for place in filter(name, add):
        if not place.exists():
            raise NotFoundError(f"There is no folder or file {place}.")
        if not (place.is_dir() or locations.is_log(place)):
            raise UsageError(f"{place} is not a chat log. Those end in {', '.join(SUFFIXES)}.")
    ledger = _ledger(workspace)
    known = ledger.folders()
    if unknown := set(map(name, drop)) - {*known, USUAL}:
        raise NotFoundError(f"{unknown.pop()} is not among the scanned folders. `brain dream status` lists them.")
    chosen = dict.fromkeys(map(name, add), True) | dict.fromkeys(map(name, drop), False)
    ledger.set_folders(chosen or {USUAL: known.get(USUAL, True)})


def scan(workspace: Workspace) -> Status:
    """Scan the chosen folders. Until one is chosen, that means the agents' own."""
    ledger = _ledger(workspace)
    folders = [folder for folder, wanted in (ledger.folders() or {USUAL: True}).items() if wanted]
    present, ignored = _list(workspace, folders)
    known = ledger.files()
    gone = known.keys() - present.keys()
    deleted = {path for path in gone if not Path(path).exists()}
    if deleted and (lost := sum(log.path in deleted and bool(log.waiting) for log in ledger.logs())):
        workspace.notify(f"Logs that were moved or deleted before they were distilled: {lost:,}.")
    ledger.drop(gone)
    changed = [path for path, stamp in present.items() if path not in known or known[path].stamp != stamp]
    scanned = []
    for done, path in enumerate(changed, 1):
        scanned.append(_read(workspace, path, present[path]))
        if len(scanned) == FILES_TO_A_COMMIT or done == len(changed):
            ledger.record(scanned)
            scanned = []
        workspace.progress("Reading logs", done, len(changed))
    logs = ledger.logs()
    return Status(
        [folder for folder in folders if folder != USUAL],
        USUAL in folders,
        len(present),
        len(changed),
        ignored,
        sum(log.turns for log in logs),
        sum(bool(log.waiting) for log in logs),
        sum(log.error is not None for log in logs),
        sum(log.entries for log in logs),
        logs,
        [file for file in ledger.files().values() if file.flaw],
        changed,
    )


def due(workspace: Workspace, days: tuple[date, date] = ALL_DAYS, limit: int | None = None, retry: bool = True) -> Due:
    """The oldest first, but those that have failed last, so that they cannot keep the rest waiting."""
    status = scan(workspace)
    waiting = [log for log in status.logs if log.waiting]
    turns = {
        id(log): sum(n for day, n in log.waiting.items() if str(days[0]) <= day <= str(days[1])) for log in waiting
    }
    logs = [log for log in waiting if turns[id(log)] and (retry or log.failures < FAILURES_BEFORE_RESTING)]
    logs = sorted(logs, key=lambda log: (log.error is not None, log.failures, min(log.waiting)))[:limit]
    concerned = {*status.changed, *(log.path for log in logs)}
    flawed = [file for file in status.flawed if file.path in concerned]
    for file in flawed[:FILES_NAMED]:
        workspace.notify(f"{file.path}: {file.flaw.rstrip('.')}.")
    if len(flawed) > FILES_NAMED:
        workspace.notify(f"{len(flawed):,} logs were not read whole. `brain dream status --json` lists them.")
    return Due(logs, sum(turns[id(log)] for log in logs), len(waiting) - len(logs), days, flawed)


def due_on(workspace: Workspace, day: str | None, limit: int | None = None) -> Due:
    """`day` is a date or plain words. None is all days."""
    period = None if day is None else read_period(day, workspace.now().date())
    return due(workspace, (period.first, period.last) if period else ALL_DAYS, limit)


def due_since_yesterday(workspace: Workspace) -> Due:
    return due(workspace, (workspace.now().date() - timedelta(days=1), date.max))


def _ledger(workspace: Workspace) -> Ledger:
    workspace.require_vault()  # a missing vault is an error, not a fresh ledger
    return Ledger(workspace.state)


def _list(workspace: Workspace, folders: list[str]) -> tuple[dict[str, str], int]:
    """The logs with their stamps, and the number of other files."""

    def report(error: OSError) -> None:
        workspace.notify(f"Cannot read {error.filename}: {error.strerror}.")

    present, ignored = {}, 0
    for folder in folders:
        if folder != USUAL and not Path(folder).exists():
            workspace.notify(f"{folder} is gone. `brain dream scan --drop` takes it off the list.")
            continue
        for file in locations.usual_logs() if folder == USUAL else locations.files_in(Path(folder), report):
            try:
                if locations.is_log(file):
                    present[str(file)] = locations.stamp_of(file)
                else:
                    ignored += 1
            except OSError as error:
                report(error)
    return dict(sorted(present.items())), ignored


def _read(workspace: Workspace, path: str, stamp: str) -> tuple[File, list[Log]]:
    tally, logs = Tally(), dict[str, Log]()
    try:
        for turn, at, _, waits in dated_turns(workspace, Path(path), tally):
            log = logs.setdefault(turn.conversation, Log(path, turn.conversation, turn.agent))
            log.turns += 1
            if waits:
                day = at.date().isoformat()
                log.waiting[day] = log.waiting.get(day, 0) + 1
    except (UnreadableLogError, OSError) as error:
        return File(path, "", tally.damaged, tally.unknown, str(error), tally.lines), []  # no stamp: tried again
    return File(path, stamp, tally.damaged, tally.unknown, None, tally.lines), list(logs.values())
