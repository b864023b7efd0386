from typing import Literal

from fastapi import APIRouter, Request
from starlette.responses import Response

from secondbrain.frontends.web.pages.tasks import Count
from secondbrain.frontends.web.replies import TheBrain
from secondbrain.frontends.web.views import page

PAGE_SIZE = 60

router = APIRouter()


@router.get("/app/browse")
def browse(
    request: Request,
    brain: TheBrain,
    view: Literal["recent", "folders", "tags"] = "recent",
    folder: str = "",
    tag: str = "",
    limit: Count = PAGE_SIZE,
) -> Response:
    view = "folders" if folder else "tags" if tag else view
    with brain.reading.steady():
        found = {
            "version": brain.reading.version(),
            "recent": brain.reading.recent(limit + 1) if view == "recent" else [],
            "tags": brain.reading.tags() if view == "tags" and not tag else [],
            "shelf": brain.reading.shelf(folder, tag) if view == "folders" or tag else None,
        }
    return page(request, "browse", view=view, folder=folder, tag=tag, limit=limit, **found)
