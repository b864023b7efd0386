"""Second thoughts about a capture, on any day: new words, deleting it, or filing it again. What was filed follows."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from secondbrain.errors import NotFoundError, UsageError
from secondbrain.filing import meetings, pipeline
from secondbrain.filing.executor import Executor
from secondbrain.filing.rows import OUTDATED
from secondbrain.inbox import amendments
from secondbrain.inbox.capture import MAX_CAPTURE_CHARACTERS, part_of
from secondbrain.language.sentences import shorten
from secondbrain.reports import daybook, questions
from secondbrain.reports.items import Filed, Report, Unclear
from secondbrain.reports.outlook import with_outlook
from secondbrain.runs import undo as runs
from secondbrain.runs.changes import ChangeSet
from secondbrain.runs.journal import Run
from secondbrain.runs.parts import Parts
from secondbrain.tasks.task import Task
from secondbrain.understanding.context import Context, Conversation
from secondbrain.understanding.interpreter import Interpreter
from secondbrain.understanding.statements import sentences_in
from secondbrain.vault.entries import Entry, make_id
from secondbrain.vault.escapes import escape
from secondbrain.workspace import Workspace


@dataclass(frozen=True)
class Revised:
    runs: list[int]  # in their order; none when it was so already
    stays: list[str] = field(default_factory=list)  # the titles of what was filed, and has been worked on since
    filed: Report | None = None  # what came of the new words


def reword(workspace: Workspace, path: str, entry_id: str, old: str, new: str) -> Revised:
    """`old` is the text that the user saw. What came of words that have changed is taken back, and filed anew."""
    if not 0 < len(new.strip()) <= MAX_CAPTURE_CHARACTERS:
        raise UsageError(f"A capture holds 1 to {MAX_CAPTURE_CHARACTERS:,} characters.")
    with workspace.writer.run(daybook.REVISION) as changes, workspace.index.steady():
        entry = _as_seen(workspace, path, entry_id, old)
        items = _items(workspace, entry)
        outdated = [item for item in items if _flat(item.quote) not in _flat(new)]
        stays = _take_back(workspace, changes, outdated, keeps_changed=True)
        kept = [item for item in items if item not in outdated]
        amendments.replace_words(workspace, changes, path, entry_id, lambda _: new, refile=not (kept or stays))
        if workspace.writer.journal.about_entries(entry=entry_id):  # it was captured here
            changes.details |= part_of(workspace, entry)
    if not changes.run:
        return Revised([])
    questions.withdraw_about(workspace, [item.id for item in outdated])
    filed = None
    if entry.filed and not stays:  # or there would be a second task beside the one that stays
        filed = _file_rest(workspace, path, entry_id, kept) if kept else _file(workspace, path, entry_id)
    return Revised([changes.run.id, *_runs(filed)], stays, filed and with_outlook(workspace, filed, ahead=False))


def delete(workspace: Workspace, path: str, entry_id: str, old: str) -> Revised:
    """With its files, their text, and what was filed from it."""
    with workspace.writer.run(daybook.REVISION) as changes, workspace.index.steady():
        entry = _as_seen(workspace, path, entry_id, old)
        items = _items(workspace, entry)
        stays = _take_back(workspace, changes, items)
        amendments.remove_entry(workspace, changes, path, entry_id)
        for run, _ in workspace.writer.journal.about_entries(entry=entry_id)[:1]:
            parts = Parts(workspace.writer, workspace.writer.journal.get(run))
            for made in parts.changes:
                if made.before is None and made.blank is None and changes.read_bytes(made.path) == made.after:
                    changes.write_bytes(made.path, None)
            stays += parts.remove_files(changes)
        changes.summary = f"Deleted: {shorten(entry.text.splitlines()[-1] if entry.text else '', 60)}"
    questions.withdraw_about(workspace, [item.id for item in items])
    return Revised([*filter(None, [changes.run_id])], stays)


def file_again(workspace: Workspace, path: str, entry_id: str) -> Revised:
    """One that waits, or whose filing was undone. Of one that is filed, the words that nothing came of are read."""
    entry = amendments.find_entry(workspace, path, entry_id)
    if entry.filed:
        kept = [item for item in _items(workspace, entry) if isinstance(item, Filed)]
        return Revised(_runs(_file_rest(workspace, path, entry_id, kept)))
    return Revised(_runs(_file(workspace, path, entry_id)))


def undo(workspace: Workspace, run: int | None) -> runs.Undone:
    """As `runs.undo`, and a capture takes with it what was filed from it."""

    def unfile(capture: Run, parts: Parts, changes: ChangeSet) -> list[runs.Kept]:
        details = workspace.writer.journal.details(capture.id) if capture.kind == "capture" else {}
        with suppress(NotFoundError), workspace.index.steady():
            entry = amendments.find_entry(workspace, details["path"], details["entry"]) if "at" in details else None
            # An entry that has been edited stays, and so does what came of it.
            if entry and entry.filed and any(escape(entry.text).encode() in (c.after or b"") for c in parts.changes):
                stays = _take_back(workspace, changes, _items(workspace, entry))
                amendments.unmark(workspace, changes, entry.path, entry.id)
                if all(each.after != changes.read_bytes(entry.path) for each in parts.changes):
                    # Among other entries' marks, a merge by lines would take the wrong blank line.
                    amendments.remove_entry(workspace, changes, entry.path, entry.id)
                    parts.changes = [each for each in parts.changes if each.path != entry.path]
                return [runs.Kept(title, "it has been worked on since, so it stays") for title in stays]
        return []

    return runs.undo(workspace.writer, run, unfile)


def _as_seen(workspace: Workspace, path: str, entry_id: str, text: str) -> Entry:
    entry = amendments.find_entry(workspace, path, entry_id)
    if _flat(entry.text) != _flat(text):
        raise UsageError(OUTDATED)
    return entry


def _items(workspace: Workspace, entry: Entry) -> list[Filed | Unclear]:
    return [item for _, item in daybook.about(workspace.writer.journal, [entry.id])]


def _take_back(
    workspace: Workspace, changes: ChangeSet, items: list[Filed | Unclear], keeps_changed: bool = False
) -> list[str]:
    """Gives the titles of those that stay. A task that is closed is a record of what happened."""
    if not items:
        return []
    context = Context(workspace, Conversation(is_correction=True))
    executor, stays, withdrawn = Executor(context, changes), [], []
    for item in reversed(items):
        if isinstance(item, Filed) and item.new and item.effect != "mention":
            task = context.tasks.get(item.task or "") if item.effect == "task" else None
            if task and (task.status != "open" or (keeps_changed and _has_changed(task, item))):
                stays.append(task.title)
                continue
            try:
                executor.take_back(item)
            except UsageError:
                stays.append(item.title)
                continue
        withdrawn.append(item.id)
    executor.finish()
    changes.details = {"withdrawn": withdrawn}
    return stays


def _has_changed(task: Task, item: Filed) -> bool:
    return (task.due, task.time, task.priority) != (item.due, item.time, item.priority or 4)


def _file(workspace: Workspace, path: str, entry_id: str) -> Report:
    interpreter = Interpreter(Context(workspace), "filing")
    readings = meetings.interpret(interpreter, [amendments.find_entry(workspace, path, entry_id)])
    return pipeline.file(interpreter, readings, daybook.AT_ONCE)


def _file_rest(workspace: Workspace, path: str, entry_id: str, kept: Sequence[Filed | Unclear]) -> Report | None:
    """The sentences that none of `kept` quotes."""
    entry, quoted = amendments.find_entry(workspace, path, entry_id), [_flat(item.quote) for item in kept]
    rest = [one for one in sentences_in(entry.text) if not any(q in _flat(one) or _flat(one) in q for q in quoted)]
    if not rest or meetings.is_pasted(entry):  # a transcript is read whole, and holds other people's words
        return None
    interpreter, taken = Interpreter(Context(workspace), "filing"), {item.id for item in kept}
    [reading] = interpreter.interpret([replace(entry, text="\n".join(rest), filed=False)])
    intents = [replace(one, id=make_id(one.id, one.quote)) if one.id in taken else one for one in reading.intents]
    return pipeline.file(interpreter, [replace(reading, intents=intents, is_answer=True)], daybook.AT_ONCE)


def _runs(filed: Report | None) -> list[int]:
    return [filed.run] if filed and filed.run else []


def _flat(text: str) -> str:
    return " ".join(text.split())
