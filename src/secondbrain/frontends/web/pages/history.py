from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.responses import Response

from secondbrain.frontends.web.api import RunId
from secondbrain.frontends.web.replies import TheBrain
from secondbrain.frontends.web.views import page

PAGE_SIZE = 50

router = APIRouter()


@router.get("/app/history")
def history(request: Request, brain: TheBrain, limit: Annotated[int, Query(ge=1, le=10**6)] = PAGE_SIZE) -> Response:
    runs = brain.history.log(limit + 1)
    return page(request, "history", runs=runs[:limit], day_of=brain.day_of, more=2 * limit if runs[limit:] else 0)


@router.get("/app/history/{id}")
def diff(request: Request, brain: TheBrain, id: RunId) -> Response:
    return page(request, "diff", diff=brain.history.show(id).diff)
