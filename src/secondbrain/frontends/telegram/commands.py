"""Commands, pressed buttons, and replies that correct a report."""

import re
from contextlib import suppress
from dataclasses import replace

from secondbrain.bot.message import Message
from secondbrain.bot.store import Kept
from secondbrain.chat import exchange
from secondbrain.errors import NotFoundError
from secondbrain.filing import backlog as today
from secondbrain.filing import corrections
from secondbrain.filing.corrections import NoCorrectionError
from secondbrain.filing.pipeline import file_now, process
from secondbrain.frontends.telegram import days, subjects, zones
from secondbrain.frontends.telegram.step import ANSWERED, Step, paragraphs, shown
from secondbrain.inbox import recordings
from secondbrain.language.messages import Messages
from secondbrain.language.sentences import shorten
from secondbrain.language.styled import literal
from secondbrain.reports import buttons, daily, digest, weekly
from secondbrain.reports.items import Filed, Report, Unclear
from secondbrain.reports.outlook import whole_day
from secondbrain.reports.page import Page
from secondbrain.reports.screening import is_hidden
from secondbrain.runs.undo import undo
from secondbrain.schedule import runner
from secondbrain.understanding import titles
from secondbrain.vault import markdown
from secondbrain.vault.setup import ensure_vault

MOST_SHOWN = 10
LISTED = ("/status", *days.COMMANDS, "/process", "/weekly", "/do", "/undo", "/timezone", "/help")
# Agent Second Brain's keyboard stays in a chat after its bot has gone, and sends its labels as text.
_OLD_KEYS = {
    "📊 Статус": "/status",
    "⚙ Обработать": "/process",
    "📅 Неделя": "/weekly",
    "✨ Запрос": "/do",
    "❓ Помощь": "/help",
}
_COMMAND = re.compile(r"(/[a-z_]+)(?:@\w+)?(?:\s+(.*))?", re.IGNORECASE | re.DOTALL)


def route(step: Step) -> bool:
    """Answers what is quick and passes on the rest. False when the message is none of this module's."""
    message = step.message
    if message.label or message.skipped or (message.file and not message.transcript):
        return False
    request = message.pressed or _reply_as_request(message)
    typed = _COMMAND.fullmatch(request or _OLD_KEYS.get(message.words.replace("\ufe0f", ""), message.words))
    command, rest = (typed[1].lower(), typed[2] or "") if typed else ("", "")
    if command == "/status":
        step.then("status")
    elif command in days.COMMANDS:
        step.then("days", pressed=f"{command} {rest}", text="", is_order=True)
    elif command in ("/process", "/weekly"):
        step.then("file", pressed=command, text="", is_order=True)
    elif command == "/undo" and (filing := _latest_filing(step)):
        step.then("file", pressed=filing, text="")
    elif command == "/undo" or (command == "/do" and rest):
        step.then("talk", text=rest if command == "/do" else step.say("undo that"), is_order=True)
    elif command == "/timezone":
        zones.change(step, rest)
    elif command == "/start":
        step.reply(paragraphs(step.say("welcome"), zones.describe(step)), buttons.menu(step.say))
    elif command == "/help" or (command and not rest):
        step.reply(step.say("query" if command == "/do" else "help"), buttons.menu(step.say))
    elif request.startswith("heard:"):
        again = buttons.for_transcript(step.say, request.removeprefix("heard:"))  # so that it takes the reply too
        step.reply(step.say("how to correct"), again, silent=True)
    elif request.startswith("task:"):
        step.then("talk", is_order=True)
    elif request:
        step.then("file", pressed=request)
    else:  # such as "/tmp is full"
        return False
    return True


def status(step: Step) -> None:
    workspace, say = step.workspace, step.say
    found, plan = today.status(workspace), runner.plan(workspace)
    phrases = Messages("reports", say.language)
    page = Page(phrases.day(found.date, found.date))
    due = [daily.task_line(task, phrases, found.date) for task in found.tasks_due]
    page.add(say("due"), daily.capped(due, MOST_SHOWN, phrases))
    latest = [
        f"- {entry.at:%H:%M} {'✓ ' if entry.filed else ''}{literal(_gist(entry.text)) or literal(entry.type)}"
        for entry in found.entries[-MOST_SHOWN:]
    ]
    troubles = [f"{job.name}: {job.error}" for job in plan.jobs if job.error and job.error != runner.UNFINISHED]
    troubles += [problem for waiting in plan.undelivered if (problem := waiting.problem)]
    troubles += found.copies
    untranscribed = len(recordings.waiting(workspace))
    text = paragraphs(
        page.markdown(),
        say("counts", len(found.entries), found.waiting),
        "\n".join(latest),
        say("untranscribed", untranscribed) if untranscribed else "",
        *(daily.question_line(question, phrases).markdown() for question in found.missing),
        "\n".join(f"⚠ {shown(trouble)}" for trouble in troubles[:MOST_SHOWN]),
        zones.describe(step),
    )
    step.reply(text, buttons.for_doubts(say, found.missing) + buttons.menu(say))


def file(step: Step) -> None:
    """Whatever files or corrects. A message with nothing pressed is an entry that waits."""
    workspace, (action, _, rest) = step.workspace, step.message.pressed.partition(":")
    if action == "/process":
        ensure_vault(workspace)
        filed = process(workspace)
        if not (filed.entries or filed.filed_elsewhere):  # what was said here has been filed as it came
            filed = replace(whole_day(workspace, filed.date), problems=filed.problems)
        step.reply(daily.document(filed).markdown(), buttons.for_report(workspace, step.say, filed))
    elif action == "/weekly":
        ensure_vault(workspace)
        step.reply(digest.document(weekly.week(workspace)).markdown(), buttons.menu(step.say))
    elif action == "undo":
        _undo(step, *rest.partition(":")[::2])
    elif action == "answer":
        number, _, choice = rest.partition(":")
        answered = corrections.answer(workspace, int(number), choice)
        step.reply(literal(answered.text), buttons.for_undo(workspace, step.say, [answered.run]), silent=True)
    elif action == "item":
        item = subjects.filed_item(step, rest)
        step.reply(paragraphs(_line(step, item), step.say("how to fix")), buttons.for_item(step.say, item), silent=True)
    elif action in ("fix", "number"):
        reference, _, words = rest.partition(":")
        _correct(step, _numbered(step, int(reference)).id if action == "number" else reference, words)
    elif action:
        step.reply(step.say("old button"), buttons.menu(step.say))
    elif kept := step.store.recall(step.message.key):
        _file_now(step, kept)


def _file_now(step: Step, kept: Kept) -> None:
    """A caption, or an entry that was revised while it waited."""
    with suppress(NotFoundError):  # undone meanwhile
        tell_filed(step, file_now(step.workspace, kept.path, kept.entry))


def tell_filed(step: Step, report: Report | None) -> None:
    if report and (report.items or report.questions):
        lines = [_line(step, item) for item in report.items]
        lines += [
            daily.question_line(each, Messages("reports", step.say.language)).markdown() for each in report.questions
        ]
        step.reply("\n".join(lines), buttons.for_report(step.workspace, step.say, report), silent=True)
        step.explain(report.problems)


def _latest_filing(step: Step) -> str:
    """Its undo button's data, if nothing has changed since. The conversation knows only of its own changes."""
    runs = [run.id for run in step.workspace.writer.journal.recent(1) if run.kind in ("process", "correction")]
    return "".join(data for row in buttons.for_undo(step.workspace, step.say, runs) for _, data in row)


def _reply_as_request(message: Message) -> str:
    """`friday` under an item, or `2 friday` under a report."""
    earlier, text = message.earlier, " ".join(message.words.split())
    if earlier is None or earlier.author != "bot" or text.startswith("/") or text.endswith("?"):
        return ""
    numbered = re.fullmatch(r"(\d{1,4})[.,:)]? (.{1,60})", text)
    if numbered and re.search(rf"(?m)^{numbered[1]}\. ", earlier.text):
        return f"number:{numbered[1]}:{numbered[2]}"
    if len(text.split()) <= 5 and (fix := next((data for data in earlier.buttons if data.startswith("fix:")), None)):
        return f"{fix.rpartition(':')[0]}:{text}"
    return ""


def _correct(step: Step, item: str, words: str) -> None:
    try:
        corrected = corrections.correct(step.workspace, item, words)
    except NoCorrectionError:
        return _pass_on(step, item, words)
    rows = buttons.for_item(step.say, corrected.item) + buttons.for_undo(step.workspace, step.say, [corrected.run])
    step.reply(_line(step, corrected.item), rows, silent=True)
    if step.message.transcript:
        step.acknowledge(ANSWERED)
    return step.explain(corrected.problems)


def _pass_on(step: Step, item: str, words: str) -> None:
    """A reply that corrects nothing may still be an order about the item, such as `done`, or else a thought."""
    said = replace(step.message, pressed="")
    earlier = said.earlier and replace(said.earlier, buttons=[f"fix:{item}"])
    step.message = replace(said, earlier=earlier, text=words, transcript=said.transcript and words)
    if exchange.classify(step.workspace, words, said.conversation, step.at, subjects.subject(step)) == "thought":
        step.message = said  # with its number
        step.reply(step.say("no correction"), silent=True)
    step.then("talk")


def _undo(step: Step, stamp: str, numbers: str) -> None:
    workspace, say = step.workspace, step.say
    runs = [int(number) for number in numbers.split(",") if number.isdecimal()]
    if not runs or buttons.stamp(workspace, runs[0]) != stamp:
        return step.reply(say("old button"))
    standing = [run for run in reversed(runs) if workspace.writer.journal.get(run).undone_by is None]
    if not standing:
        return step.reply(say("undone before"), silent=True)
    results = [undo(workspace.writer, run) for run in standing]
    redoes = results[0].undid.undoes is not None
    lines = [say("redone") if redoes else say("undone", literal(result.undid.summary)) for result in results]
    lines += [say("not undone", literal(left.path), literal(left.reason)) for result in results for left in result.kept]
    again = buttons.for_undo(workspace, say, [result.run for result in results], "undo" if redoes else "redo")
    return step.reply("\n".join(dict.fromkeys(lines)), again, silent=True)


def _numbered(step: Step, number: int) -> Filed | Unclear:
    """Each day's report counts from 1, so the line that the user saw has to bear the item out."""
    assert step.message.earlier
    line = re.search(rf"(?m)^{number}\. (.*)", step.message.earlier.text)
    for item in subjects.filed_items(step, corrections.DAYS_CORRECTABLE):
        starts = (markdown.plain(text)[:20] for text in (getattr(item, "title", item.quote), item.quote))
        if item.number == number and line and any(start in line[1] for start in starts):
            return item
    raise NotFoundError(step.say("item gone"))


def _line(step: Step, item: Filed | Unclear) -> str:
    if is_hidden(step.workspace, item):
        return step.say("private item")
    return daily.item_line(item, Messages("reports", step.say.language), step.workspace.today()).markdown()


def _gist(text: str) -> str:
    return shorten(markdown.plain(titles.own_words(text)), 60)
