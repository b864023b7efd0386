"""File entries: interpret them with no lock held, then write everything as one run."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import asdict, replace
from datetime import date
from functools import lru_cache

from secondbrain.errors import NotFoundError, UsageError
from secondbrain.filing import meetings, rereading, sync
from secondbrain.filing.backlog import NOTE_TEXT, Waiting, in_note, waiting
from secondbrain.filing.executor import Executor
from secondbrain.inbox import held, links, missing, pages
from secondbrain.inbox.amendments import find_entry
from secondbrain.language.lexicon import USUAL
from secondbrain.reports import daybook, questions
from secondbrain.reports.daily import summary
from secondbrain.reports.daybook import AT_ONCE, EVENING
from secondbrain.reports.items import Filed, Report, Unclear, words_in
from secondbrain.reports.outlook import with_outlook
from secondbrain.runs.changes import ChangeSet
from secondbrain.understanding.context import Context, Conversation
from secondbrain.understanding.intents import Intent
from secondbrain.understanding.interpreter import Interpreter, Reading
from secondbrain.vault import entries
from secondbrain.vault.entries import Entry, make_id
from secondbrain.workspace import Workspace


def process(
    workspace: Workspace, since: date | None = None, note: str | None = None, dry_run: bool = False, again: bool = False
) -> Report:
    dry = dry_run or not workspace.vault.root.exists()
    synced = sync.SyncReport()
    if not dry:
        workspace.writer.recover()
        held.release(workspace)
        synced = sync.before(workspace)
        pages.fetch(workspace)
    if not dry and (machine := sync.filed_elsewhere(workspace)):
        report = Report(None, workspace.today(), filed_elsewhere=machine)
    else:
        interpreter = Interpreter(Context(workspace), "filing", may_wait=True)
        if not note:
            found, earlier = waiting(workspace, since, again), rereading.read_again(interpreter)
        elif transcript := meetings.of_note(interpreter, path := workspace.find_note(note)):
            found, earlier = Waiting(), [transcript]
        else:
            found, earlier = in_note(workspace, path), []
        report = file(interpreter, earlier + meetings.interpret(interpreter, found.entries), EVENING, dry)
        report = replace(report, older=found.older, undone=found.undone)
        synced.problems += found.copies
        if not (dry or note):
            questions.offer_back(workspace, found.missing)
            missing.let_go(workspace, [entry for entry in found.entries if entry.is_loose])
        if report.run:
            sync.after(workspace, synced)
    problems = synced.problems + ([] if dry else links.news(workspace))
    return with_outlook(workspace, replace(report, dry_run=dry_run, problems=problems))


def file_if_due_today(workspace: Workspace, entry_id: str) -> Report | None:
    """File one entry now if it holds a task that cannot wait for the evening. No chat model is asked for that."""
    entry = next((entry for entry in waiting(workspace).entries if entry.id == entry_id), None)
    interpreter = Interpreter(Context(workspace))
    readings = meetings.interpret(interpreter, [entry]) if entry else []
    is_due = any(intent.due and intent.due <= workspace.today() for each in readings for intent in each.intents)
    if entry is None or not is_due or sync.filed_elsewhere(workspace):
        return None
    if Interpreter(Context(workspace), "filing").has_chat_model:  # which may read it better
        return file_now(workspace, entry.path, entry.id)
    return _file_at_once(interpreter, readings)


def file_now(workspace: Workspace, path: str, entry_id: str) -> Report | None:
    """None when nothing comes of the entry, which then waits for the evening."""
    entry, interpreter = find_entry(workspace, path, entry_id), Interpreter(Context(workspace), "filing")
    return _file_at_once(interpreter, [] if entry.filed else meetings.interpret(interpreter, [entry]))


def _file_at_once(interpreter: Interpreter, readings: list[Reading]) -> Report | None:
    is_read = any(each.intents or each.reader or isinstance(each, meetings.Transcribed) for each in readings)
    report = file(interpreter, readings, AT_ONCE) if is_read else None
    return with_outlook(interpreter.context.workspace, report, ahead=False) if report and report.run else None


def file_pasted(workspace: Workspace, entry: Entry, step: str) -> Report:
    """A transcript that came in a conversation, none of whose context bears on it."""
    interpreter = Interpreter(Context(workspace), "filing")
    return file(interpreter, [] if entry.filed else meetings.interpret(interpreter, [entry]), AT_ONCE, step=step)


def file_transcript(workspace: Workspace, turn: Entry, me: str, step: str) -> Report:
    """The transcript that `turn` stands in, now that the user has said who they are. `me` is empty for none of them."""
    interpreter = Interpreter(Context(workspace), "filing")
    reading = meetings.of_note(interpreter, turn.path, me or meetings.NOBODY, turn.at)
    return file(interpreter, [replace(reading, is_answer=True)] if reading else [], AT_ONCE, step=step)


def carry_out(workspace: Workspace, kind: str, title: str, target: str) -> Report:
    """An order that came as a command, and so stands in no note."""
    at, interpreter = workspace.spoken(), Interpreter(Context(workspace, Conversation(language=USUAL)))
    entry = Entry(
        workspace.layout.daily_note(at), 0, 0, at, "text", f"{target} = {title}", make_id(at, target), False, False
    )
    order = Intent(kind=kind, quote=entry.text, title=title, target=target, is_order=True)
    reading = interpreter.validated(entry, [order])
    if problem := next((each.problem for each in reading.intents if each.problem), ""):
        raise NotFoundError(problem)
    report = file(interpreter, [reading], AT_ONCE)
    if report.unclear:
        raise UsageError(report.unclear[0].problem)
    return report


def file(interpreter: Interpreter, readings: list[Reading], kind: str, dry: bool = False, step: str = "") -> Report:
    """`step` is kept with the run."""
    workspace = interpreter.context.workspace
    writer, today = workspace.writer, workspace.today()
    with nullcontext(writer.draft()) if dry else writer.run(kind) as changes:
        readings = [each for each in readings if not each.is_to_be_filed or _as_it_stands(changes, each.entry)]
        readings = [each for each in readings if all(one.is_as_read(changes) for one in _meetings_in([each]))]
        transcripts = _meetings_in(readings)
        done: list[Filed | Unclear] = [meeting.write(changes) for meeting in transcripts]
        readings += [each for meeting in transcripts for each in meeting.said]
        done += _execute(interpreter.context, changes, readings) if readings else []
        first = 1 if dry else daybook.last_number(writer.journal, today) + 1
        items = [
            replace(item, number=n) for n, item in enumerate((one for one in done if isinstance(one, Filed)), first)
        ]
        left = [one for one in done if isinstance(one, Unclear)]
        report = Report(
            None,
            today,
            dry,
            sum(each.is_to_be_filed or (each.is_reread and bool(each.intents)) for each in readings),
            items,
            [replace(words, number=number) for number, words in enumerate(left, first + len(items))],
            model=next((each.reader for each in readings if each.reader), None),
            dropped=interpreter.dropped,
            model_error=interpreter.error,
        )
        _mark_filed(changes, [each.entry for each in readings if each.is_to_be_filed and _takes_a_mark(each.entry)])
        changes.summary = summary(report, briefly=kind == AT_ONCE)
        intents = [asdict(intent) for each in readings for intent in each.intents]
        changes.details = {"step": step, "intents": intents, "reflect": asdict(report)}
    if not dry:
        rereading.forget(workspace, readings)
        rereading.remember(workspace, readings)
    language = interpreter.context.conversation.language
    doubts = [questions.Doubt(each.entry, one, language) for each in readings for one in each.intents if _is_asked(one)]
    doubts += [doubt for meeting in transcripts for doubt in meeting.doubts]
    asked = questions.ask(workspace, doubts, changes.run_id) if doubts and not dry else []
    return replace(report, run=changes.run_id, questions=asked)


def _meetings_in(readings: list[Reading]) -> list[meetings.Meeting]:
    return [meeting for each in readings if isinstance(each, meetings.Transcribed) for meeting in each.meetings]


def _execute(context: Context, changes: ChangeSet, readings: list[Reading]) -> Iterator[Filed | Unclear]:
    with context.workspace.index.steady():
        executor = Executor(context, changes)
        for reading in readings:
            entry = reading.entry
            yield from (_outcome(executor, each, entry) for each in reading.intents if each.writes or each.problem)
            if reading.is_to_be_filed and (left := reading.left):
                reason = "unclear" if entry.speaker is None else "forwarded"
                yield Unclear(**vars(words_in(entry, make_id(entry.id, reason, left), left)), reason=reason)
        executor.finish(max(each.entry.at.date() for each in readings))


def _outcome(executor: Executor, intent: Intent, entry: Entry) -> Filed | Unclear:
    words = words_in(entry, intent.id, intent.quote)
    if intent.problem:
        return Unclear(**vars(words), reason="refused", problem=intent.problem)
    if intent.effect == "card" and not intent.sure:
        candidates = tuple(card.path for card in intent.choices)
        return Unclear(**vars(words), reason="client", candidates=candidates, name=intent.title)
    if not intent.sure:
        return Unclear(**vars(words), reason="unsure")
    try:
        return executor.execute(intent, words)
    except (NotFoundError, UsageError) as error:  # it costs only itself
        return Unclear(**vars(words), reason="refused", problem=str(error))


def _is_asked(intent: Intent) -> bool:
    """A doubt about a thought is not worth a question: its words stay in the daily note."""
    return not (intent.sure or intent.problem) and (intent.effect in ("task", "change") or intent.is_order)


def _takes_a_mark(entry: Entry) -> bool:
    return not (entry.type == NOTE_TEXT or entry.is_loose)


def _as_it_stands(changes: ChangeSet, read: Entry) -> Entry | None:
    """None for one that was edited or filed since it was read."""
    if not _takes_a_mark(read):
        return read
    found = _parsed(read.path, changes.read(read.path) or "", read.at.date()).get(read.id)
    return found if found and not found.filed and found.text == read.text else None


@lru_cache(maxsize=1)
def _parsed(path: str, text: str, day: date) -> dict[str, Entry]:
    return {entry.id: entry for entry in entries.parse(path, text.split("\n"), day)}


def _mark_filed(changes: ChangeSet, read: list[Entry]) -> None:
    notes: dict[str, list[str]] = {}
    standing = filter(None, (_as_it_stands(changes, entry) for entry in read))
    for entry in sorted(standing, key=lambda entry: (entry.path, -entry.line)):
        if entry.path not in notes:
            notes[entry.path] = (changes.read(entry.path) or "").split("\n")
        entries.mark_filed(notes[entry.path], entry)
        changes.subjects.add(entry.id)
    for path, lines in notes.items():
        changes.write(path, "\n".join(lines))
