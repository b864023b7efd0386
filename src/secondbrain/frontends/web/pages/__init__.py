"""The pages. They and the routes under `/app/` serve our own scripts, and are no part of the API."""

from fastapi import APIRouter

from secondbrain.frontends.web.pages import (
    browse,
    chat,
    connections,
    health,
    history,
    notes,
    people,
    search,
    sign_in,
    tasks,
    today,
)

router = APIRouter(include_in_schema=False)
for _module in (today, tasks, chat, people, browse, search, notes, history, health, connections, sign_in):
    router.include_router(_module.router)
