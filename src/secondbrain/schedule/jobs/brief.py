"""The morning's brief."""

from datetime import timedelta

from secondbrain.config import schedule as config
from secondbrain.schedule.jobs import Job, Occasion
from secondbrain.workspace import Workspace

TOO_LATE = timedelta(hours=3)  # by then the day that it tells of is under way


def jobs(workspace: Workspace) -> list[Job]:
    return [
        Job("brief", workspace.settings[config.BRIEF_SCHEDULE], lambda occasion: _send(workspace, occasion), order=35)
    ]


def _send(workspace: Workspace, occasion: Occasion) -> str:
    from secondbrain.agenda.briefs import Briefs
    from secondbrain.language.messages import Messages
    from secondbrain.language.styled import literal
    from secondbrain.reports import delivery
    from secondbrain.reports.outlook import language
    from secondbrain.vault import markdown

    view, expires = workspace.outward, occasion.due + TOO_LATE
    if workspace.now() > expires or not delivery.usual(workspace):
        return ""
    with view.index.steady():
        brief = Briefs(view, language(view, "")).morning()
    if not brief.sections and brief.notices == [Messages("overviews", brief.language)("free day")]:
        return ""
    text = "\n".join(markdown.inline(literal(line)) for line in brief.text().split("\n"))  # it may go to a note
    is_new = delivery.queue(workspace, occasion.key, text, expires=expires)
    return "Wrote the morning brief" if is_new else ""
