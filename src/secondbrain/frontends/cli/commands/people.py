import click

from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.output import safe, show, show_json
from secondbrain.frontends.cli.views import show_overview


@click.command("people")
@click.argument("name", nargs=-1)
@click.option("--merge-into", metavar="OTHER", help="Make NAME another name of OTHER, and join their cards.")
@json_option
def command(name: tuple[str, ...], merge_into: str | None, as_json: bool) -> None:
    """List the people and firms that have a card, or show where things stand with NAME."""
    agenda = open_brain().agenda
    if merge_into is None:
        return show_overview(agenda.people(" ".join(name)), as_json)
    if not name:
        raise click.UsageError("Name the one to merge.")
    report = agenda.merge(" ".join(name), merge_into)
    if as_json:
        return show_json(report)
    show(safe(f"{' '.join(name)} is {report.items[0].title} from now on. → {report.items[0].destination}"))
