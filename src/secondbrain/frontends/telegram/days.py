"""The /brief, /recap and /agenda commands. They have a lane of their own, since a calendar may be slow to come."""

from copy import copy

from secondbrain.agenda.wording import agenda_text
from secondbrain.brain.days import Agenda
from secondbrain.frontends.telegram.step import Step
from secondbrain.language.messages import Messages
from secondbrain.language.styled import literal
from secondbrain.reports.outlook import language
from secondbrain.workspace import Workspace

COMMANDS = ("/brief", "/agenda", "/recap")


def show(step: Step) -> None:
    command, _, when = step.message.pressed.partition(" ")
    with step.workspace.index.steady():
        view, notices = copy(step.workspace), list[str]()
        view.notify = notices.append  # such as that a calendar is shown from an old copy
        step.reply(literal(_text(view, command, when)))
    step.explain(notices)


def _text(workspace: Workspace, command: str, when: str) -> str:
    agenda = Agenda(workspace)
    if command == "/agenda":  # cut short for a phone, which the facade's text is not
        return agenda_text(agenda.days(when), Messages("agenda", language(workspace, when)))
    return (agenda.recap(when) if command == "/recap" else agenda.brief()).text()
