"""What a press or a reply is about. The buttons of the bot's message name it, however much has been said since."""

from contextlib import suppress

from secondbrain.errors import NotFoundError
from secondbrain.filing import corrections
from secondbrain.frontends.telegram.step import Step
from secondbrain.language.sentences import shorten
from secondbrain.reports import daybook
from secondbrain.reports.items import Filed, Unclear
from secondbrain.tasks.lists import task_list
from secondbrain.tasks.task import Task
from secondbrain.understanding.context import shown_task
from secondbrain.understanding.intents import Shown


def subject(step: Step) -> Shown | None:
    """What "it" is to mean in the conversation."""
    message = step.message
    for data in [message.pressed, *(message.earlier.buttons if message.earlier else [])]:
        kind, _, rest = data.partition(":")
        if kind in ("task", "fix"):
            named = rest.partition(":")[0]
            if found := task(step, named):
                return shown_task(found)
            if kind == "fix":
                with suppress(NotFoundError):
                    item = filed_item(step, named)
                    return Shown("thought", getattr(item, "title", item.quote), item.path, item.line, item.entry)
            # Even when it is gone, "it" must not come to mean some other task.
            return Shown("task", shorten(message.earlier.text if message.earlier else "", 60), id=named)
    return None


def task(step: Step, named: str) -> Task | None:
    """By its id, or by that of the item that it was filed as."""
    return next((task for task in task_list(step.workspace).all() if named in (task.id, task.block)), None)


def filed_items(step: Step, days: int) -> list[Filed | Unclear]:
    journal = step.workspace.writer.journal
    reports = [daybook.day_report(journal, day) for day in daybook.days(journal)[:days]]
    return [item for report in reports for item in report.numbered]


def filed_item(step: Step, item_id: str) -> Filed | Unclear:
    for days in (1, corrections.DAYS_CORRECTABLE):
        if found := [item for item in filed_items(step, days) if item.id == item_id]:
            return found[0]
    raise NotFoundError(step.say("item gone"))
