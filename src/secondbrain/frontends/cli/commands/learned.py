from __future__ import annotations

from typing import TYPE_CHECKING

import click

from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.output import count, dim, safe, show, show_json

if TYPE_CHECKING:
    from secondbrain.understanding.lessons import Lesson

_VERBS = {"task_done": "finish", "task_cancelled": "call off", "task_moved": "move"}


@click.command("learned")
@click.option("--forget", "number", type=click.IntRange(1, 2**62), metavar="N", help="Forget this lesson.")
@click.option("--reset", is_flag=True, help="Forget them all.")
@json_option
def command(number: int | None, reset: bool, as_json: bool) -> None:
    """Show what your corrections and answers have taught, or forget it."""
    if reset and number:
        raise click.UsageError("Give either --forget or --reset.")
    filing = open_brain().filing
    if reset or number:
        forgotten = filing.unlearn(number)
        return show_json({"forgotten": forgotten}) if as_json else show(f"Forgot {count(forgotten, 'lesson')}.")
    lessons = filing.learned()
    if as_json:
        return show_json({"lessons": lessons})
    for lesson in lessons:
        show(f"{lesson.id:>3}  {dim(lesson.date)}  {safe(_told(lesson))}")
    if not lessons:
        show("Nothing yet. It learns when you correct an item or answer a question.")


def _told(lesson: Lesson) -> str:
    if not lesson.task:
        return f"Words like “{lesson.words}”: {lesson.wanted}, not {lesson.was}."
    verb = _VERBS.get(lesson.wanted) or _VERBS.get(lesson.was, "change")
    return f"Words like “{lesson.words}” {'do not ' * (lesson.wanted == 'diary')}{verb} “{lesson.task}”."
