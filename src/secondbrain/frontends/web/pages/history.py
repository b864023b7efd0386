import re

from fastapi import APIRouter, Request
from pydantic import Field
from starlette.responses import Response

from secondbrain.errors import UsageError
from secondbrain.frontends.web.addresses import name_in
from secondbrain.frontends.web.api import RunId
from secondbrain.frontends.web.bodies import Body
from secondbrain.frontends.web.pages.tasks import Count
from secondbrain.frontends.web.pages.today import stays
from secondbrain.frontends.web.replies import TheBrain
from secondbrain.frontends.web.views import TheWords, done, page

PAGE_SIZE = 50
_UNDID = re.compile(r"Undid run \d+: ")

router = APIRouter()


class Runs(Body):
    runs: str = Field(pattern=r"^\d{1,15}( \d{1,15}){0,49}$")


@router.get("/app/history")
def history(request: Request, brain: TheBrain, limit: Count = PAGE_SIZE) -> Response:
    version, runs = brain.reading.version(), brain.history.log(limit + 1)
    # The undo of an undo has both in its summary, and brings the change back.
    shown = [(run, _UNDID.sub("", run.summary), len(_UNDID.findall(run.summary)) % 2) for run in runs[:limit]]
    more = 2 * limit if runs[limit:] else 0
    return page(request, "history", version=version, runs=shown, day_of=brain.day_of, more=more)


@router.get("/app/history/{id}")
def diff(request: Request, brain: TheBrain, id: RunId) -> Response:
    return page(request, "diff", diff=brain.history.show(id).diff)


@router.post("/app/undo")
def undo(brain: TheBrain, _: TheWords, given: Runs) -> Response:
    """The latest first."""
    runs = [brain.history.show(run).run for run in sorted(set(map(int, given.runs.split())), reverse=True)]
    if not (standing := [run for run in runs if run.undone_by is None]):
        raise UsageError(_("That has been undone already."))
    notices = []
    for run in standing:
        for kept in brain.history.undo(run.id).kept:
            is_edited = re.search("edited since|worked on since", kept.reason)
            notices.append(stays(_, name_in(kept.path)) if is_edited else f"{name_in(kept.path)}: {kept.reason}.")
    return done(_("Undone"), notices=notices)
