import click

from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.views import show_overview


@click.command("lists")
@click.argument("name", nargs=-1)
@json_option
def command(name: tuple[str, ...], as_json: bool) -> None:
    """Show your lists, or the one called NAME."""
    show_overview(open_brain().agenda.lists(" ".join(name)), as_json)
