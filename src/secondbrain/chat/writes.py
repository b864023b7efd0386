"""The steps of a turn that change the vault, and what is said of them. Each is safe to repeat."""

from dataclasses import replace
from itertools import groupby

from secondbrain.agenda.tasks_due import task_text
from secondbrain.chat.reply import Done, Write, numbered
from secondbrain.chat.turns import Outcome, Scene
from secondbrain.errors import UsageError
from secondbrain.filing import corrections
from secondbrain.inbox.capture import capture
from secondbrain.language.messages import Messages
from secondbrain.reports import daybook
from secondbrain.reports.daily import item_line
from secondbrain.reports.items import Filed, Question, Report
from secondbrain.reports.screening import is_hidden
from secondbrain.runs.undo import undo
from secondbrain.understanding.intents import Intent, Shown
from secondbrain.vault.setup import ensure_vault

_ACTIONS: dict[str, Write] = {
    "task_done": "complete_task",
    "task_cancelled": "cancel_task",
    "task_reopened": "reopen_task",
    "task_moved": "change_task",
    "task_changed": "change_task",
    "subtask": "add_subtask",
}


def keep(scene: Scene, text: str) -> Outcome:
    """It says nothing itself: whether "Saved." is news depends on what else comes of the words."""
    turn = scene.turn
    ensure_vault(scene.workspace)
    saved = capture(scene.workspace, text, turn.at, turn.type, turn.id)
    done = Done("capture", saved.run, scene.say("captured"), saved.path, turn.message)
    return Outcome("", done=[done], subjects=[Shown("thought", text, saved.path, saved.line, saved.id)])


def filed_before(scene: Scene) -> Report | None:
    """What this turn filed, if a process that was killed had made its run."""
    writer = scene.workspace.writer
    writer.recover()
    runs = [run for run in writer.journal.recent(daybook.RUNS_SEARCHED, daybook.AT_ONCE) if run.has_details]
    ours = (run for run in runs if run.status == "done" and writer.journal.details(run.id)["step"] == scene.turn.id)
    return next((daybook.report_of(writer.journal, run.id) for run in ours), None)


def told(scene: Scene, report: Report, intents: list[Intent]) -> Outcome:
    say, by_id = scene.say, {intent.id: intent for intent in intents}
    workspace = scene.workspace
    said = [
        (item, say("filed privately") if is_hidden(workspace, item) else "\n".join(_lines(item, say, report)))
        for item in report.items
        if not (item.kind == "fact" and any(one.effect == "card" and item.quote in one.quote for one in report.items))
    ]
    askable = [question for question in report.questions if not (question.is_private and workspace.is_outward)]
    elsewhere = [say("private question")] * (askable != report.questions)
    report = replace(report, questions=askable)
    done = []
    for action, group in groupby(
        (pair for pair in said if pair[0].new and pair[0].effect != "mention"), lambda pair: _action(pair[0])
    ):
        items, texts = zip(*group, strict=True)
        done.append(Done(action, report.run, "\n".join(texts), items[0].destination, items[0].quote))
    problems = [words.problem for words in report.unclear if words.problem]
    orders = [intent for intent in intents if intent.is_order]
    problems += [say("left")] if any(intent.problem and intent.then for intent in orders) else []
    is_more_than_that = not said or any(words.reason == "unclear" for words in report.unclear)
    saved = [say("captured")] if scene.turn.entry and is_more_than_that else []
    tasks = {item.task: item for item in report.items if item.task}
    notes = [
        Shown("note", item.title, item.destination, 1)
        for item in report.items
        if item.id in by_id and by_id[item.id].text
    ]
    asking = next((by_id.get(question.item) for question in report.questions if question.choices), None)
    return Outcome(
        "\n".join([*(text for _, text in said), *problems, *saved, *elsewhere, *map(_asking, report.questions[:1])]),
        ok=not problems and all(intent.sure for intent in orders),
        done=done,
        notices=[say("dropped", reason) for reason in report.dropped]
        + ([say("model failed", report.model_error)] if report.model_error else []),
        items=list(asking.choices) if asking else [],
        subjects=[Shown("task", item.title, item.destination, id=key) for key, item in tasks.items()] or notes,
        origins=[origin for item in tasks.values() if item.id in by_id and (origin := by_id[item.id].origin)],
        paths=[thing.path for intent in intents for thing in intent.choices],
        asked=report.questions,
        filed=[item.id for item in report.items if item.new],
        run=report.run,
    )


def answer(scene: Scene, choice: Intent, resumed: bool) -> Outcome:
    report = filed_before(scene) if resumed else None
    report = report or corrections.answer(scene.workspace, int(choice.target), choice.title, scene.turn.id).report
    others = [question for outcome in (scene.last.outcomes if scene.last else ()) for question in outcome.asked][1:]
    outcome = told(scene, replace(report, questions=report.questions + others), [])
    return replace(outcome, text=outcome.text or scene.say("thank"))


def take_back(scene: Scene, correction: Intent) -> Outcome:
    """The correction's `target` is the id of an item that the last message filed."""
    _, old = corrections.find(scene.workspace, correction.target)
    corrected = corrections.correct(scene.workspace, correction.target, corrections.TAKE_BACK)
    text = scene.say("taken back", old.title if isinstance(old, Filed) else old.quote)
    return Outcome(
        text, done=[Done("file", corrected.run, text, old.path, correction.quote)], notices=corrected.problems
    )


def reverse(scene: Scene, order: Intent, resumed: bool) -> Outcome:
    """The order's `target` is the number of a run by now."""
    journal, say = scene.workspace.writer.journal, scene.say
    if not order.target:
        raise UsageError(say(f"nothing to {order.kind}"))
    run, kept = journal.get(int(order.target)), []
    if not (resumed and run.undone_by):
        undone = undo(scene.workspace.writer, run.id)
        run, kept = undone.undid, undone.kept
    original = journal.get(run.undoes) if run.undoes else run
    turn = next((turn for turn in reversed(scene.earlier) if original.id in turn.runs), None)
    made = [done for done in (turn.done if turn else ()) if done.action != "capture"]
    summaries = [line for done in made if done.run == original.id for line in done.summary.split("\n")]
    if original.kind == "capture":  # of an order, it is enough to name what the order did
        summaries = [] if made and turn and turn.is_bare_order else [f"“{original.summary}”"]
    lines = [
        say("redone" if run.undoes else "undone", each)
        for each in (summaries if turn else summaries or [original.summary])
    ]
    done = Done(
        "redo" if order.kind == "redo" else "undo",
        run.undone_by,
        "\n".join(lines),
        next((done.path for done in made if done.run == original.id), run.files[0].path if run.files else ""),
        order.quote,
    )
    return Outcome(
        "\n".join([*lines, *(say("kept", part.path, part.reason) for part in kept)]), ok=not kept, done=[done]
    )


def _action(item: Filed) -> Write:
    by_effect: dict[str, Write] = {"task": "create_task", "note": "write_note"}
    return _ACTIONS.get(item.kind) or by_effect.get(item.effect, "file")


def _lines(item: Filed, say: Messages, report: Report) -> list[str]:
    if item.effect == "list":
        return [say(item.kind if item.new else "on the list", item.title, ", ".join(item.subtasks))]
    steps = [say("added under", say("task", title), item.title) for title in item.subtasks]
    if item.kind == "subtask":
        return steps
    if item.task and not item.new:
        return [say("unchanged" if item.kind == "task" else "closed before", task_text(say, item))]
    if item.effect == "task":
        unread = [say("unread date", item.unread_date)] if item.unread_date else []
        return [say("added event" if item.kind == "event" else "added", task_text(say, item)), *steps, *unread]
    if item.effect == "change":
        is_closed = item.kind in ("task_done", "task_cancelled")
        return [say(_ACTIONS[item.kind], item.title if is_closed else task_text(say, item))]
    if item.kind == "crm_update" and item.destination == item.client:
        deal = Messages("overviews", say.language)
        stage = f" {deal('deal', deal(item.deal_status))}." if item.deal_status else ""
        return [say("on the card" if item.gathered is None else "new card", item.title) + stage]
    if item.effect == "note":
        return [say("noted", item.destination)]
    line = item_line(item, Messages("reports", say.language), report.date).painted()
    return [line[0].upper() + line[1:]]


def _asking(question: Question) -> str:
    return "\n".join(filter(None, (question.text, numbered(question.choices))))
