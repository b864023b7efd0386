from datetime import date

from fastapi import APIRouter, Request
from starlette.responses import Response

from secondbrain.errors import NotFoundError
from secondbrain.frontends.web.pages.tasks import Count
from secondbrain.frontends.web.replies import TheBrain
from secondbrain.frontends.web.views import TheWords, page
from secondbrain.language.words import fold

CARDS_SHOWN = 60

router = APIRouter()


@router.get("/app/people")
def people(request: Request, brain: TheBrain, _: TheWords, q: str = "", limit: Count = CARDS_SHOWN) -> Response:
    with brain.reading.steady():
        version, profiles = brain.reading.version(), brain.agenda.profiles(_.language)
        still_open = {group.path: len(group.rows) for group in brain.agenda.board().by_person()}
    texts = (fold(" ".join([*one.card.names, *(value for _label, value in one.details.values())])) for one in profiles)
    found = [one for one, text in zip(profiles, texts, strict=True) if all(word in text for word in fold(q).split())]
    return page(request, "people", version=version, profiles=found, q=q, limit=limit, still_open=still_open)


@router.get("/app/deals")
def deals(request: Request, brain: TheBrain, _: TheWords) -> Response:
    with brain.reading.steady():
        version, stages = brain.reading.version(), brain.agenda.stages(_.language)
    for _name, profiles in stages:
        profiles.sort(key=lambda one: (one.news and one.news[0].date) or date.min, reverse=True)
    return page(request, "deals", version=version, stages=stages)


@router.get("/app/people/{path:path}")
def person(request: Request, brain: TheBrain, _: TheWords, path: str) -> Response:
    with brain.reading.steady():
        version, found = brain.reading.version(), brain.agenda.profiles(_.language, path)
        rows = [row for group in brain.agenda.board().by_person(path) for row in group.rows]
    if not (found and path):
        raise NotFoundError(_("There is no such card."))
    return page(request, "person", version=version, profile=found[0], rows=rows)
