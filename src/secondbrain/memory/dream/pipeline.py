"""Distil the conversations that are due. Each is written whole, or not at all."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from pathlib import Path

from secondbrain.errors import ConfigError, UsageError
from secondbrain.language.plural import count
from secondbrain.language.redaction import notice_of
from secondbrain.memory.checks import MAX_WORD, checked
from secondbrain.memory.dream import distiller
from secondbrain.memory.dream.distiller import Grounded
from secondbrain.memory.dream.echoes import Known
from secondbrain.memory.dream.ledger import File, Ledger, Log
from secondbrain.memory.dream.scanner import DatedTurn, Due, dated_turns
from secondbrain.memory.entry import Entry
from secondbrain.memory.logs.reader import UnreadableLogError
from secondbrain.memory.logs.turns import Tally
from secondbrain.memory.store import Store, comparable
from secondbrain.models import Model, ModelError, model_for, model_from_command
from secondbrain.paths import project_at
from secondbrain.vault.setup import ensure_vault
from secondbrain.workspace import Workspace

RUN_KIND = "dream"


def keep(workspace: Workspace, log: Log, items: list[Grounded], turns: list[int]) -> tuple[list[Entry], int | None]:
    """The entries that were new, and their run."""
    ledger = Ledger(workspace.state)
    source = f"{log.agent}:{log.conversation or Path(log.path).name}"
    news: dict[str, Entry] = {}
    if items:
        with workspace.index.steady():
            known = Known(workspace, source)
            for item in items:
                if not known.holds(item):
                    news.setdefault(comparable(item.content), _entry(workspace, item, source))
    with workspace.writer.locked():
        settle(workspace)
        if not news or ledger.distilled(turns):  # the latter when another process has got there first
            ledger.mark(() if news else turns)
            return [], None
        with workspace.writer.run(RUN_KIND) as changes:
            store = Store(workspace, changes, _in_vault(workspace, Path(log.path)))
            added = [store.add(entry) for entry in news.values() if all(e.superseded_by for e in store.twins(entry))]
            changes.summary = f"Distilled {count(len(added), 'entry', 'entries')} from {source}"
            changes.details = {"turns": " ".join(map(str, turns))}
        ledger.mark(turns)
    return added, changes.run_id


def settle(workspace: Workspace) -> None:
    """A run that was killed may have written its entries, and not yet marked its turns."""
    workspace.writer.recover()
    journal = workspace.writer.journal
    for run in journal.recent(1, RUN_KIND):
        if run.status == "done":
            Ledger(workspace.state).mark(map(int, journal.details(run.id).get("turns", "").split()))


def _in_vault(workspace: Workspace, file: Path) -> str:
    return file.relative_to(workspace.root).as_posix() if file.is_relative_to(workspace.root) else ""


def _entry(workspace: Workspace, item: Grounded, source: str) -> Entry:
    entry = Entry(
        item.kind,
        item.title,
        item.content,
        item.tags,
        created=item.speech.at.replace(microsecond=0),
        source=source,
        source_snippet=item.snippet,
        project=_project(workspace, item.speech.folder),
    )
    return checked(workspace, entry)


def _project(workspace: Workspace, folder: str) -> str:
    """A folder that is gone, or on another machine, is taken to have been a repository's top."""
    if folder.startswith("/") and os.path.isdir(folder):  # noqa: PTH112, since Path raises on some names
        return project_at(Path(folder), workspace.root)
    return folder.replace("\\", "/").rstrip("/").rpartition("/")[2][:MAX_WORD]


FAILURES_BEFORE_STOPPING = 3  # of the distiller itself, in a row
NO_DISTILLER = (
    "No distiller is set up. Set `model` or `distilling_model` with `brain config set`, put a GEMINI_API_KEY in .env,"
    " or pass --distiller-command."
)


@dataclass(frozen=True)
class Outcome:
    path: str
    conversation: str
    entries: list[Entry] = field(default_factory=list)
    known: int = 0  # items that the vault already held
    run: int | None = None
    error: str | None = None


@dataclass(frozen=True)
class Dreamt:
    logs: list[Outcome]
    entries: int
    failed: int
    left: int  # conversations that wait and were not tried
    flawed: list[File]  # logs that were not read whole


def choose_distiller(workspace: Workspace, due: Due, command: str | None) -> Model:
    try:
        model = model_for(workspace, "distilling") if command is None else model_from_command(workspace, command)
        if model is None:
            raise ConfigError(NO_DISTILLER)
    except ConfigError as error:
        Ledger(workspace.state).failed(due.logs, str(error))
        raise
    return model


def dream(workspace: Workspace, due: Due, model: Model) -> Dreamt:
    settle(workspace)
    dreamer = _Dreamer(workspace, model, due.days)
    by_file: dict[str, dict[str, Log]] = {}
    for log in due.logs:
        by_file.setdefault(log.path, {})[log.conversation] = log
    outcomes = []
    for outcome in (outcome for path, logs in by_file.items() for outcome in dreamer.file(path, logs)):
        outcomes.append(outcome)
        if dreamer.failures_in_a_row == FAILURES_BEFORE_STOPPING:
            break
        workspace.progress("Distilling logs", len(outcomes), len(due.logs))
    workspace.progress("Distilling logs", 1, 1)
    if dreamer.credentials:
        workspace.notify(notice_of(dreamer.credentials))
    entries, failed = sum(len(log.entries) for log in outcomes), sum(log.error is not None for log in outcomes)
    return Dreamt(outcomes, entries, failed, due.others + len(due.logs) - len(outcomes), due.flawed)


class _Dreamer:
    def __init__(self, workspace: Workspace, model: Model, days: tuple[date, date]) -> None:
        self.failures_in_a_row = 0
        self.credentials: list[str] = []
        self._workspace = workspace
        self._model = model
        self._days = days
        self._ledger = Ledger(workspace.state)

    def file(self, path: str, logs: dict[str, Log]) -> Iterator[Outcome]:
        """A file is read once, however many of its conversations are due."""
        unseen = dict(logs)
        try:
            if Path(path).is_relative_to(self._workspace.root) and not self._model.may_see(path):
                raise UnreadableLogError("it is in a private folder, and the distiller is hosted")
            turns = dated_turns(self._workspace, Path(path), Tally())
            for name, group in groupby(turns, lambda dated: dated.turn.conversation):
                if name in unseen:
                    yield self._conversation(logs[name], group)
                    del unseen[name]
            for log in unseen.values():  # rewound since the scan
                self._ledger.succeeded(log, self._days, 0)
        except (UnreadableLogError, OSError) as error:
            yield from (self._failed(log, f"Cannot use the log: {error}.") for log in unseen.values())

    def _conversation(self, log: Log, turns: Iterable[DatedTurn]) -> Outcome:
        taken: list[int] = []

        def waiting() -> Iterator[DatedTurn]:
            for dated in turns:
                if dated.waits and self._days[0] <= dated.at.date() <= self._days[1]:
                    taken.append(dated.key)
                    yield dated

        try:
            pieces = distiller.parts(waiting(), distiller.room(self._model), self._redact)
            items = [item for part in pieces for item in distiller.distil(self._model, part)]
            self.failures_in_a_row = 0
            entries, run = keep(self._workspace, log, items, taken)
        except (ModelError, distiller.UngroundedError, UsageError) as error:
            self.failures_in_a_row = self.failures_in_a_row + 1 if isinstance(error, ModelError) else 0
            return self._failed(log, str(error), counts=not isinstance(error, ModelError))
        self._ledger.succeeded(log, self._days, len(entries))
        return Outcome(log.path, log.conversation, entries, len(items) - len(entries), run)

    def _failed(self, log: Log, reason: str, counts: bool = False) -> Outcome:
        self._ledger.failed([log], reason, counts)
        return Outcome(log.path, log.conversation, error=reason)

    def _redact(self, text: str) -> str:
        redacted = self._workspace.gate.prompt(text)
        self.credentials += [kind for kind in set(redacted.found) if kind not in self.credentials]
        return redacted.text


def distil(workspace: Workspace, due: Due, command: str | None = None) -> Dreamt:
    if not due.logs:
        return Dreamt([], 0, 0, due.others, due.flawed)
    model = choose_distiller(workspace, due, command)
    ensure_vault(workspace)
    return dream(workspace, due, model)
