"""File what waits: classify without the lock, then write everything as one run."""

from contextlib import nullcontext
from dataclasses import asdict, replace
from datetime import date

from secondbrain.config import core
from secondbrain.errors import ConfigError
from secondbrain.filing import sync
from secondbrain.filing.backlog import Waiting, in_note, waiting
from secondbrain.filing.connecting import Background, connect
from secondbrain.filing.execute import execute, unchanged
from secondbrain.models import model_for
from secondbrain.reports import daybook
from secondbrain.reports.daily import summary
from secondbrain.reports.items import Classified, Item, Report
from secondbrain.reports.outlook import with_outlook
from secondbrain.understanding.statements import read_entry
from secondbrain.vault.entries import Entry, make_id
from secondbrain.workspace import Workspace

MEMORY_SHARE = 8  # memory gets one part in so many of a model's prompt


def process(
    workspace: Workspace, since: date | None = None, note: str | None = None, dry_run: bool = False, again: bool = False
) -> Report:
    dry = dry_run or not workspace.vault.root.exists()
    synced = sync.SyncReport()
    if not dry:
        workspace.writer.recover()
        synced = sync.before(workspace)
    if not dry and (machine := sync.filed_elsewhere(workspace)):
        report = Report(None, workspace.now().date(), filed_elsewhere=machine)
    else:
        found = in_note(workspace, workspace.find_note(note)) if note else waiting(workspace, since, again)
        report = _file(workspace, found, dry)
        if report.run:
            sync.after(workspace, synced)
    return with_outlook(workspace, replace(report, dry_run=dry_run, problems=synced.problems))


def file_if_due_today(workspace: Workspace, entry_id: str) -> Report | None:
    """File one entry now if it holds a task that cannot wait for the evening. The rules decide that, at no cost."""
    entry = next((entry for entry in waiting(workspace).entries if entry.id == entry_id), None)
    items = read_entry(entry, workspace.settings[core.DATE_ORDER]) if entry else []
    today = workspace.now().date()
    if entry is None or not any(item.due and item.due <= today for item in items) or sync.filed_elsewhere(workspace):
        return None
    report = _file(workspace, Waiting([entry]), dry=False)
    if report.run is None:
        return None
    return with_outlook(workspace, replace(report, problems=sync.after(workspace).problems), ahead=False)


def _file(workspace: Workspace, found: Waiting, dry: bool) -> Report:
    writer = workspace.writer
    known = Background.read(workspace) if found.entries else Background(workspace)
    classified = _capture(known, found.entries)
    with nullcontext(writer.draft()) if dry else writer.run("process") as changes:
        current, today = unchanged(changes, found.entries), workspace.now().date()
        entries = [entry for entry in found.entries if (entry.path, entry.id) in current]
        items = [item for item in classified.items if (item.path, item.entry) in current]
        left = [words for words in classified.unclear if (words.path, words.entry) in current]
        first = 1 if dry else daybook.last_number(writer.journal, today) + 1
        filed = execute(known, changes, entries, [replace(item, number=n) for n, item in enumerate(items, first)])
        unclear = [
            replace(words, number=number, id=make_id(words.entry, words.reason, words.quote))
            for number, words in enumerate(left, first + len(filed))
        ]
        report = Report(None, today, dry, len(entries), filed, unclear, found.older, found.undone, classified.model)
        report = replace(report, dropped=classified.dropped, model_error=classified.model_error)
        changes.summary = summary(report)
        changes.details = {
            "capture": asdict(classified),
            "execute": list(map(asdict, filed)),
            "reflect": asdict(report),
        }
    return replace(report, run=changes.run_id)


def _capture(known: Background, entries: list[Entry]) -> Classified:
    """The rules read whatever a model has not."""
    proposed, classified = _ask_model(known, entries) if entries else ({}, Classified())
    date_order = known.workspace.settings[core.DATE_ORDER]
    for entry in entries:
        by_rules = entry not in proposed
        items, unclear = connect(entry, read_entry(entry, date_order) if by_rules else proposed[entry], known, by_rules)
        classified.items.extend(items)
        classified.unclear.extend(unclear)
    return classified


def _ask_model(known: Background, entries: list[Entry]) -> tuple[dict[Entry, list[Item]], Classified]:
    try:
        if (model := model_for(known.workspace, "filing")) is None:
            return {}, Classified()
        from secondbrain.filing.asking import ask_model
        from secondbrain.memory.context import LEAST_BUDGET, context

        memory = context(known.workspace, max(model.budget // MEMORY_SHARE, LEAST_BUDGET), allowed=model.may_see)
    except ConfigError as error:
        return {}, Classified(model_error=str(error))
    answered = ask_model(model, entries, known, memory.text)
    name = model.name if answered.items else None
    return answered.items, Classified(model=name, dropped=answered.dropped, model_error=answered.error)
