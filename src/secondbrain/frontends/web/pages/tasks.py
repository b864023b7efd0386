from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request
from pydantic import Field
from starlette.responses import Response

from secondbrain.frontends.web.bodies import Body, Words
from secondbrain.frontends.web.replies import TheBrain
from secondbrain.frontends.web.views import TheWords, done, page

ROWS_SHOWN = 30  # of a group, and that many more each time
GROUPS_SHOWN = 20
View = Literal["all", "today", "upcoming", "undated", "waiting", "projects", "people", "lists", "done"]
Count = Annotated[int, Query(ge=1, le=10**6)]
_KINDS = {"today": ("overdue", "today"), "upcoming": ("day", "later"), "undated": ("undated",)}

router = APIRouter(prefix="/app/tasks")


class New(Body):
    words: str
    day: date | None = None
    project: Words = ""
    list: Words | None = Field(None, description="A list's name. Empty for something awaited.")


class Shown(Body):
    key: str
    stamp: Words


class Status(Shown):
    status: Literal["open", "done", "cancelled"]


class Change(Shown):
    """An empty day, time or repeat takes it away."""

    title: str | None = None
    day: date | Literal[""] | None = None
    time: Words | None = None
    priority: int | None = Field(None, ge=1, le=4)
    repeat: Words | None = None


@router.get("")
def tasks(
    request: Request,
    brain: TheBrain,
    view: View = "all",
    q: str = "",
    group: str = "",
    rows: Count = ROWS_SHOWN,
    groups: Count = GROUPS_SHOWN,
) -> Response:
    """The group whose key is `group` shows `rows` of its rows."""
    with brain.reading.steady():
        version, board = brain.reading.version(), brain.agenda.board(q)
        dated, waiting = board.by_day(), board.waiting()
        views = {name: [one for one in dated if one.kind in kinds] for name, kinds in _KINDS.items()}
        views |= {"all": dated + waiting, "waiting": waiting}
        others = {"projects": board.by_project, "people": board.by_person, "lists": board.lists, "done": board.closed}
        found = views[view] if view in views else others[view]()
    shown = [(one, rows if one.key == group else ROWS_SHOWN) for one in found[:groups]]
    return page(
        request,
        "tasks",
        version=version,
        view=view,
        q=q,
        shown=shown,
        groups=groups,
        more_groups=len(found) > groups,
        counts={name: sum(len(one.rows) for one in each) for name, each in views.items()},
    )


@router.post("")
def add(brain: TheBrain, _: TheWords, new: New) -> Response:
    if new.list is not None:
        return done(_("Added"), [brain.agenda.add_item(new.words, new.list.strip())])
    run, row = brain.agenda.add_task(new.words, new.day, new.project)
    return done(" · ".join([_("Added “{title}”", title=row.title), *map(_.day, filter(None, [row.due]))]), [run])


@router.post("/status")
def set_status(brain: TheBrain, _: TheWords, given: Status) -> Response:
    said = {"done": _("Completed"), "cancelled": _("Cancelled"), "open": _("Reopened")}[given.status]
    return done(said, [brain.agenda.set_status(given.key, given.stamp, given.status)])


@router.post("/change")
def change(brain: TheBrain, _: TheWords, given: Change) -> Response:
    day, time, repeat = (None if one is None else str(one) or "none" for one in (given.day, given.time, given.repeat))
    run = brain.agenda.change_row(given.key, given.stamp, given.title, day, time, given.priority, repeat)
    return done(_("Moved: {day}", day=_.day(given.day)) if isinstance(given.day, date) else _("Saved"), [run])
