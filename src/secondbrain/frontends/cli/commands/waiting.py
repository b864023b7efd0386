import click

from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.views import show_overview


@click.command("waiting")
@json_option
def command(as_json: bool) -> None:
    """Show what others have promised you."""
    show_overview(open_brain().agenda.waiting(), as_json)
