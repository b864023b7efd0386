from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.output import dim, show, show_json
from secondbrain.frontends.cli.views import task_line

if TYPE_CHECKING:
    from secondbrain.brain import Brain
    from secondbrain.tasks.actions import TaskChanged

MOST_LOOSE = 30


@click.group("tasks", invoke_without_command=True)
@click.option("--due", metavar="DAY", help="Only those due by this day, such as today or friday.")
@click.option("--all", "closed_too", is_flag=True, help="Done and cancelled ones too.")
@json_option
@click.pass_context
def command(ctx: click.Context, due: str | None, closed_too: bool, as_json: bool) -> None:
    """List the vault's open tasks, or change one.

    TASK is a task's id, its path:line, or words from its title.
    """
    if ctx.invoked_subcommand:
        return None
    brain = open_brain()
    tasks, today = brain.tasks.list(due, closed_too), brain.today()
    if as_json:
        return show_json({"tasks": tasks})
    # An old vault's forgotten checkboxes would scroll what is due off the screen.
    loose = {task.id for task in tasks if not (task.due or task.block) and task.priority == 4}
    hidden = loose if len(loose) > MOST_LOOSE and sys.stdout.isatty() and not closed_too else set()
    lines = [task_line(task, today) for task in tasks if task.id not in hidden]
    if hidden:
        lines.append(dim(f"{len(hidden):,} open checkboxes in your notes have no date. --all lists them."))
    show("\n".join(lines) or "No open tasks.")


@command.command()
@click.argument("title", nargs=-1, required=True)
@click.option("--due", metavar="DAY", help="Such as friday, or `tomorrow at 3pm`.")
@click.option("--priority", type=click.IntRange(1, 4), default=4, help="1 is the highest.")
@click.option("--repeat", metavar="RULE", help="Such as `every week on Monday`.")
@click.option("--label", "labels", metavar="NAME", multiple=True, help="May be given more than once.")
@click.option("--project", metavar="NAME", help="The project that it belongs to.")
@click.option("--under", metavar="TASK", help="Make it a subtask of this task.")
@json_option
def add(
    title: tuple[str, ...],
    due: str | None,
    priority: int,
    repeat: str | None,
    labels: tuple[str, ...],
    project: str | None,
    under: str | None,
    as_json: bool,
) -> None:
    """Add a task now, without waiting for the evening's filing."""
    brain = open_brain()
    _show(brain, brain.tasks.add(" ".join(title), due, None, priority, repeat, labels, project, under), as_json)


@command.command()
@click.argument("task", nargs=-1, required=True)
@click.option("--title", metavar="TEXT", help="In place of its title.")
@click.option("--due", metavar="DAY", help="Such as friday, or none.")
@click.option("--time", metavar="TIME", help="Such as 15:00, or none.")
@click.option("--priority", type=click.IntRange(1, 4), help="1 is the highest.")
@click.option("--repeat", metavar="RULE", help="Such as `every week on Monday`, or none.")
@json_option
def change(
    task: tuple[str, ...],
    title: str | None,
    due: str | None,
    time: str | None,
    priority: int | None,
    repeat: str | None,
    as_json: bool,
) -> None:
    """Change TASK."""
    brain = open_brain()
    _show(brain, brain.tasks.change(" ".join(task), title, due, time, priority, repeat), as_json)


@command.command()
@click.argument("task", nargs=-1, required=True)
@json_option
def done(task: tuple[str, ...], as_json: bool) -> None:
    """Complete TASK."""
    brain = open_brain()
    _show(brain, brain.tasks.complete(" ".join(task)), as_json)


@command.command()
@click.argument("task", nargs=-1, required=True)
@json_option
def cancel(task: tuple[str, ...], as_json: bool) -> None:
    """Call TASK off. Its line stays, marked as cancelled."""
    brain = open_brain()
    _show(brain, brain.tasks.cancel(" ".join(task)), as_json)


@command.command()
@click.argument("task", nargs=-1, required=True)
@json_option
def reopen(task: tuple[str, ...], as_json: bool) -> None:
    """Open TASK again, after it was done or cancelled."""
    brain = open_brain()
    _show(brain, brain.tasks.reopen(" ".join(task)), as_json)


@command.command()
@click.argument("task")
@click.argument("day", nargs=-1, required=True)
@json_option
def reschedule(task: str, day: tuple[str, ...], as_json: bool) -> None:
    """Move TASK to DAY, such as `next monday`, or to `none`."""
    brain = open_brain()
    _show(brain, brain.tasks.reschedule(task, " ".join(day)), as_json)


@command.command()
@click.argument("task")
@click.argument("column", nargs=-1, required=True)
@json_option
def move(task: str, column: tuple[str, ...], as_json: bool) -> None:
    """Move TASK, a card of a Kanban board, to COLUMN."""
    brain = open_brain()
    _show(brain, brain.tasks.move(task, " ".join(column)), as_json)


@command.command()
@click.argument("task", nargs=-1, required=True)
@json_option
def send(task: tuple[str, ...], as_json: bool) -> None:
    """Send TASK, a checkbox that you typed, to Todoist."""
    brain = open_brain()
    _show(brain, brain.tasks.send(" ".join(task)), as_json)


def _show(brain: Brain, changed: TaskChanged, as_json: bool) -> None:
    if as_json:
        return show_json(changed)
    show(task_line(changed.task, brain.today()))
