from dataclasses import replace

from fastapi import APIRouter, Request
from pydantic import Field
from starlette.responses import Response

from secondbrain.frontends.web.bodies import Body, Words
from secondbrain.frontends.web.renderer import Renderer
from secondbrain.frontends.web.replies import TheBrain, reply
from secondbrain.frontends.web.views import page

router = APIRouter()


class Correction(Body):
    item: Words
    words: Words


class Answer(Body):
    question: int = Field(ge=1, lt=2**31)
    choice: Words


@router.get("/")
def today(request: Request, brain: TheBrain) -> Response:
    with brain.reading.steady():
        status, report, renderer = brain.filing.status(), brain.reports.last(), Renderer(brain.reading)
        entries = [(entry, renderer.text(entry.text, entry.path)) for entry in reversed(status.entries)]
    due = (task for task in status.tasks_due if not task.is_event)  # the brief has today's events
    return page(
        request,
        "today",
        status=status,
        entries=entries,
        tasks=sorted(due, key=lambda task: (task.due != status.date, task.priority, task.time or "~")),
        report=report,
        questions=brain.filing.questions(),
        # The questions, the tasks that are due and the brief stand beside it already.
        document=report
        and brain.reports.document(replace(report, overdue=[], due=[], questions=[], late=[], big_thing=None)),
        items={item.number: item for item in report.numbered} if report else {},
    )


@router.get("/app/brief")
def brief(request: Request, brain: TheBrain) -> Response:
    """Fetched apart from the page, which then waits for no calendar. It leaves out the tasks that the page lists."""
    with brain.reading.steady():
        found = brain.agenda.brief()
        listed = {(task.path, task.line) for task in brain.tasks.list("today") if not task.is_event}
    sections = [
        replace(section, points=[point for point in section.points if (point.path, point.line) not in listed])
        for section in found.sections
    ]
    return page(request, "brief", brief=replace(found, sections=[each for each in sections if each.points]))


@router.post("/app/process")
def process(brain: TheBrain) -> Response:
    return reply(brain.filing.process())


@router.post("/app/correct")
def correct(brain: TheBrain, correction: Correction) -> Response:
    return reply(brain.filing.correct(correction.item, correction.words))


@router.post("/app/answer")
def answer(brain: TheBrain, given: Answer) -> Response:
    return reply(brain.filing.answer(given.question, given.choice))
