"""The overview that a request asks for, whichever door it came through."""

from datetime import datetime

from secondbrain.agenda.briefs import Briefs
from secondbrain.agenda.days import agenda
from secondbrain.agenda.dealings import Dealings
from secondbrain.agenda.overview import Overview
from secondbrain.agenda.spans import days_asked
from secondbrain.agenda.wording import free_text
from secondbrain.errors import NotFoundError
from secondbrain.language import calendar_words
from secondbrain.language.calendar_words import UNIT
from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.language.messages import Messages
from secondbrain.language.periods import Days, find_period
from secondbrain.tasks import checklists
from secondbrain.understanding.intents import Intent
from secondbrain.workspace import Workspace

REQUESTS = (
    *("free", "brief", "review", "list_done", "list_ideas", "about", "list_deals", "list_promised", "list_awaited"),
    "show_list",
)
_WORDS = Lexicon("agenda")


def overview_for(workspace: Workspace, asked: Intent, at: datetime, language: str) -> Overview | None:
    """None where the notes may know more: of someone who was never named, say."""
    briefs, dealings, today = Briefs(workspace, language), Dealings(workspace, language), workspace.spoken(at).date()
    with workspace.index.steady():
        if asked.kind == "free":
            say = Messages("agenda", language)
            days = agenda(workspace, *days_asked(workspace, asked.when, at, say))
            return Overview(free_text(days, asked.when, at, say), language=language)
        if asked.kind in ("review", "list_done", "list_ideas"):
            named = _looking_back(asked, workspace.spoken(at))
            if asked.kind == "list_ideas":
                return briefs.ideas(named)
            return (briefs.review if asked.kind == "review" else briefs.done)(named or (today, today))
        if asked.kind == "show_list":
            return dealings.listed(checklists.asked_for(asked.title, asked.quote, checklists.lists(workspace)))
        of_all = {"brief": briefs.morning, "list_deals": dealings.deals}
        by_name = {"about": dealings.about, "list_promised": dealings.promised, "list_awaited": dealings.owed}
        return of_all[asked.kind]() if asked.kind in of_all else by_name[asked.kind](asked.title)


def found(overview: Overview | None, sort: str, name: str) -> Overview:
    if overview is None:
        raise NotFoundError(f"No {sort} is named {name!r}, or several are.")
    return overview


def _looking_back(asked: Intent, at: datetime) -> Days | None:
    """ "My week" is this one. A bare weekday is a day only where it was marked as one."""
    words = asked.quote
    if period := find_period(words, at.date()) or find_period(f"in {asked.when}", at.date()):
        return period.first, min(period.last, max(at.date(), period.first))
    unit = _WORDS.compiled(rf"\b{UNIT}\b").search(lowered(words))
    name = calendar_words.unit_name(unit[0]) if unit else ""
    return (calendar_words.bounds(at.date(), name)[0], at.date()) if name in ("weeks", "months", "years") else None
