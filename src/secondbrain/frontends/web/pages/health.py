from typing import Literal

from fastapi import APIRouter, Request
from pydantic import Field
from starlette.responses import Response

from secondbrain.errors import NotFoundError
from secondbrain.frontends.web import charts
from secondbrain.frontends.web.bodies import Body
from secondbrain.frontends.web.pages.tasks import Count
from secondbrain.frontends.web.replies import TheBrain
from secondbrain.frontends.web.views import TheWords, done, page

MOST_PROPOSALS = 40
LISTED = 12
Kind = Literal["repairs", "links", "descriptions"]

router = APIRouter()


class Accepted(Body):
    kind: Kind
    shown: str = Field(pattern=r"\S", description="The keys of the places that the user saw.")


@router.get("/app/health")
def health(request: Request, brain: TheBrain, limit: Count = LISTED) -> Response:
    with brain.reading.steady():
        health, memory = brain.garden.health(), brain.memory.stats()
    return page(request, "health", health=health, memory=memory, trend=charts.trend(health.trend), limit=limit)


@router.get("/app/repairs")
def repairs(request: Request, brain: TheBrain, kind: Kind = "repairs") -> Response:
    garden = brain.garden
    proposed = {"repairs": garden.repair, "links": garden.suggest_links, "descriptions": garden.suggest_descriptions}
    proposals = sorted(proposed[kind]().proposals, key=lambda proposal: not proposal.sure)  # type: ignore[operator]
    return page(request, "repairs", kind=kind, shown=proposals[:MOST_PROPOSALS], more=len(proposals[MOST_PROPOSALS:]))


@router.post("/app/repairs")
def accept(brain: TheBrain, _: TheWords, accepted: Accepted) -> Response:
    garden, ids = brain.garden, accepted.shown.split()
    try:
        if accepted.kind == "repairs":
            return done(_("Repaired"), [garden.repair(ids, apply=True).run])
        suggest = garden.suggest_links if accepted.kind == "links" else garden.suggest_descriptions
        return done(_("Saved"), [suggest("", ids, apply=True).run])
    except NotFoundError:
        raise NotFoundError(_("Your notes have changed since this was shown, so nothing was done.")) from None
