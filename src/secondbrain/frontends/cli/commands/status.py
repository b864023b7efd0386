import re

import click

from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.output import count, dim, safe, show, show_json, styled
from secondbrain.frontends.cli.views import task_line
from secondbrain.language.sentences import shorten

TASKS_SHOWN = 5


@click.command("status")
@json_option
def command(as_json: bool) -> None:
    """Show today's entries and what waits to be filed."""
    status = open_brain().filing.status()
    if as_json:
        return show_json(status)
    show(f"{styled(f'{status.date:%A %Y-%m-%d}', bold=True)}  {dim(status.vault)}")
    for entry in status.entries:
        words = re.sub(r"(?m)^> !\[\[.*\]\]\n+", "", entry.text)  # without a recording's player
        kind = "" if entry.type == "text" else dim(f"[{entry.type}] ")
        show(f"  {entry.at:%H:%M} {'✓' if entry.filed else '·'} {kind}{safe(shorten(words, 90))}")
    if not status.entries:
        show("  No entries today.")
    waiting = count(status.waiting, "entry waits", "entries wait")
    show(f"{waiting} to be filed by `brain process`." if status.waiting else "Nothing waits to be filed.")
    if status.undone:
        show(f"The filing of {count(status.undone, 'entry', 'entries')} was undone; `brain process --again` redoes it.")
    for question in status.missing:
        show(f"{styled(question.text, 'yellow')}\n  “{safe(question.quote)}”")
        show(dim(f"  `brain answer {question.id} yes`, or `no` if you deleted it yourself."))
    for copy in status.copies:
        show(styled(copy, "yellow"))
    if status.tasks_due:
        show(f"{count(len(status.tasks_due), 'task is', 'tasks are')} due:")
        for task in status.tasks_due[-TASKS_SHOWN:]:
            show("  " + task_line(task, status.date))
        if len(status.tasks_due) > TASKS_SHOWN:
            show("  `brain tasks --due today` lists the older ones too.")
