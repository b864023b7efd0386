import click

from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.output import notice, safe, show, show_json


@click.command("context")
@click.option("--recent", default=10, type=click.IntRange(0), metavar="N", help="The most recent entries to give.")
@click.option("--budget", type=int, metavar="TOKENS", help="Default: the context_budget setting.")
@click.option("--project", metavar="NAME", help="Whose entries go first. Default: the git repository that you are in.")
@click.option("--as-of", metavar="DAY", help="What held on that day.")
@json_option
def command(recent: int, budget: int | None, project: str | None, as_of: str | None, as_json: bool) -> None:
    """Print what an agent should know now."""
    memory = open_brain().memory
    context = memory.context(recent, budget, memory.project if project is None else project, as_of)
    if as_json:
        show_json(context)
    elif context.text:
        show(safe(context.text))
    else:
        notice("There is nothing to tell yet. `brain write-entry` adds an entry, and `brain memory pin` a note.")
