"""A day: its brief, what is due, and each capture with what became of it."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, timedelta
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Query, Request
from pydantic import Field
from starlette.responses import Response

from secondbrain.brain import Brain
from secondbrain.errors import BrainError
from secondbrain.frontends.web import bodies
from secondbrain.frontends.web.bodies import Body, Key, Words
from secondbrain.frontends.web.renderer import Renderer
from secondbrain.frontends.web.replies import TheBrain, reply
from secondbrain.frontends.web.views import TheWords, done, page
from secondbrain.language.messages import Messages

# An entry's files and player stand above its words, and are not put in the way of someone who mends a typo.
_FILES = re.compile(r"(?:(?:!\[\[[^\n]*\]\]|> !\[\[[^\n]*(?:\n>[^\n]*)*)(?:\n+|\Z))*")
_CLOCK = re.compile(r"(\d\d:\d\d)(?:–(\d\d:\d\d))? (.*)", re.DOTALL)

router = APIRouter()


class Capture(Body):
    text: str
    key: Key
    files: list[bodies.File] = Field([], max_length=bodies.MAX_FILES)
    age: float = Field(0, ge=0, lt=10**9, description="In seconds. The server's clock counts, not the phone's.")


class Shown(Body):
    path: str
    entry: Words
    old: str = ""
    text: str = ""


class Correction(Body):
    item: Words
    words: Words


class Answer(Body):
    question: int = Field(ge=1, lt=2**31)
    choice: Words


@router.get("/")
def today(request: Request, brain: TheBrain, day: Annotated[date | None, Query()] = None) -> Response:
    with brain.reading.steady():
        version, board, renderer = brain.reading.version(), brain.agenda.board(), Renderer(brain.reading)
        found = brain.filing.day(day or brain.today(), board.tasks)
        due = {group.kind: group.rows for group in board.by_day(with_events=False)}
        closed = [row for group in board.closed() if group.day == found.day for row in group.rows]
        return page(
            request,
            "today",
            version=version,
            found=found,
            due=due.get("today", []),
            overdue=due.get("overdue", []),
            closed=closed,
            rendered=lambda entry: renderer.text(entry.text, entry.path),
            words_of=lambda text: text[len(_files_of(text)) :],
        )


@router.get("/app/brief")
def brief(request: Request, brain: TheBrain, _: TheWords) -> Response:
    """Fetched apart from the page, which then waits for no calendar. It leaves out the tasks that the page lists."""
    with brain.reading.steady():
        found, today = brain.agenda.brief(_.language), brain.today()
        due = (task for task in brain.agenda.board().tasks if task.due and task.due <= today and not task.is_event)
        listed = {(task.path, task.line) for task in due}
    sections = [
        replace(section, points=[point for point in section.points if (point.path, point.line) not in listed])
        for section in found.sections
    ]
    is_free = Messages("overviews", _.language)("free day")  # the empty list of tasks says so
    brief = replace(
        found,
        sections=[each for each in sections if each.points],
        notices=[notice for notice in found.notices if notice != is_free],
    )
    return page(request, "brief", brief=brief, clock=_CLOCK.fullmatch)


@router.get("/app/outlook")
def outlook(request: Request, brain: TheBrain) -> Response:
    """What the evening's report says beyond the captures and the tasks."""
    return page(request, "outlook", report=brain.reports.last())


@router.get("/app/version")
def version(brain: TheBrain) -> Response:
    """An open page asks every few seconds, and fills itself afresh when this has changed."""
    return reply({"version": brain.reading.version()})


@router.get("/app/offline")
def offline(request: Request) -> Response:
    """The browser keeps this for when there is no connection. It holds nothing of the vault."""
    return page(request, "offline")


@router.post("/app/captures")
def capture(brain: TheBrain, _: TheWords, given: Capture, later: BackgroundTasks) -> Response:
    now, key = brain.now().replace(tzinfo=brain.workspace.zone), f"http:{given.key}"
    at = now.astimezone(UTC) - timedelta(seconds=given.age)
    if given.files:
        album = brain.inbox.upload_all([(file.name, file.data()) for file in given.files], given.text, at, key)
        entries, problems = [(each.id, each.run) for each in album.entries], album.problems
    else:
        kept = brain.inbox.add(given.text, at, key=key)
        entries, problems = [(kept.id, kept.run)], []
    later.add_task(_file_what_cannot_wait, brain, [entry for entry, run in entries if run])
    return done(_("Captured"), (run for _entry, run in entries), problems)


@router.post("/app/entries/edit")
def edit(brain: TheBrain, _: TheWords, shown: Shown) -> Response:
    new = f"{_files_of(shown.old).rstrip()}\n\n{shown.text}".strip()
    revised = brain.inbox.reword(shown.path, shown.entry, shown.old, new)
    return done(_("Saved"), revised.runs, (stays(_, title) for title in revised.stays))


@router.post("/app/entries/delete")
def delete(brain: TheBrain, _: TheWords, shown: Shown) -> Response:
    revised = brain.inbox.delete(shown.path, shown.entry, shown.old)
    return done(_("Deleted"), revised.runs, (stays(_, title) for title in revised.stays))


@router.post("/app/entries/file")
def file_one(brain: TheBrain, _: TheWords, shown: Shown) -> Response:
    runs = brain.filing.file_again(shown.path, shown.entry).runs
    return done(_("Filed") if runs else _("Nothing new to file"), runs)


@router.post("/app/process")
def process(brain: TheBrain, _: TheWords) -> Response:
    report = brain.filing.process()
    notices = [*report.problems]
    notices += [_.of_report("elsewhere", machine=report.filed_elsewhere)] if report.filed_elsewhere else []
    notices += [_.of_report("model_error", error=report.model_error)] if report.model_error else []
    notices += [_.of_report("dropped item", reason=reason) for reason in report.dropped]
    return done(_("Filed") if report.run else _("Nothing new to file"), [report.run], notices)


@router.post("/app/correct")
def correct(brain: TheBrain, _: TheWords, correction: Correction) -> Response:
    corrected = brain.filing.correct(correction.item, correction.words)
    return done(_("Saved"), [corrected.run], corrected.problems)


@router.post("/app/answer")
def answer(brain: TheBrain, _: TheWords, given: Answer) -> Response:
    run = brain.filing.answer(given.question, given.choice).run
    return done(_("Saved") if run else _.of_report("left as it is"), [run])


def stays(_: TheWords, title: str) -> str:
    return _("“{title}” has been changed since, so it stays.", title=title)


def _files_of(text: str) -> str:
    return found[0] if (found := _FILES.match(text)) else ""


def _file_what_cannot_wait(brain: Brain, entries: list[str]) -> None:
    for entry in entries:
        with suppress(BrainError):  # it is shown as waiting, and the evening's filing says what is wrong
            brain.filing.file_if_due_today(entry)
