import click

from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.views import show_overview


@click.command("deals")
@json_option
def command(as_json: bool) -> None:
    """Show your leads and deals, by stage."""
    show_overview(open_brain().agenda.deals(), as_json)
