from fastapi import APIRouter, Request
from pydantic import Field
from starlette.responses import Response

from secondbrain.frontends.web import charts
from secondbrain.frontends.web.bodies import Body, Labels
from secondbrain.frontends.web.replies import TheBrain, reply
from secondbrain.frontends.web.views import page

MOST_REPAIRS = 40

router = APIRouter()


class Accepted(Body):
    ids: Labels = Field([], description="Without any, all the sure ones.")


@router.get("/app/health")
def health(request: Request, brain: TheBrain) -> Response:
    with brain.reading.steady():
        health, memory = brain.garden.health(), brain.memory.stats()
    return page(request, "health", health=health, memory=memory, trend=charts.trend(health.trend))


@router.get("/app/repairs")
def repairs(request: Request, brain: TheBrain) -> Response:
    proposed = brain.garden.repair()
    shown = sorted(proposed.proposals, key=lambda proposal: not proposal.sure)[:MOST_REPAIRS]
    return page(request, "repairs", proposed=proposed, shown=shown)


@router.post("/app/repairs")
def accept(brain: TheBrain, accepted: Accepted) -> Response:
    return reply({"run": brain.garden.repair(accepted.ids, apply=True).run})
