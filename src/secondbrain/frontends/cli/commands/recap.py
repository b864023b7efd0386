import click

from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.views import show_overview


@click.command("recap")
@click.argument("when", nargs=-1)
@json_option
def command(when: tuple[str, ...], as_json: bool) -> None:
    """Sum up today, or WHEN, such as `last week`."""
    show_overview(open_brain().agenda.recap(" ".join(when)), as_json)
