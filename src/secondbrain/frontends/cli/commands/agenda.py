import click

from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.output import notice, safe, show, show_json


@click.command("agenda")
@click.argument("when", nargs=-1)
@click.option("--ics", is_flag=True, help="Print your spoken events and dated tasks as a calendar.")
@click.option("--address", is_flag=True, help="Show the secret address at which `brain serve` has that calendar.")
@click.option("--revoke", is_flag=True, help="End that address. The next --address makes another.")
@json_option
@click.pass_context
def command(ctx: click.Context, when: tuple[str, ...], ics: bool, address: bool, revoke: bool, as_json: bool) -> None:
    """Show today's events and tasks, or those of WHEN, such as `next week`."""
    if ics + address + revoke + bool(when or as_json) > 1:
        raise click.UsageError("--ics, --address and --revoke each stand alone.")
    brain, words = open_brain(), " ".join(when)
    if ics:
        return click.echo(brain.agenda.exported().encode(), nl=False)  # as bytes, which keep the format's line ends
    if address:
        show(safe(brain.agenda.address()))
        return notice("Whoever has this address can read your events and dated tasks while `brain serve` runs.")
    if revoke:
        brain.agenda.revoke()
        return show("The calendar has no address now. `brain agenda --address` makes a new one.")
    agenda = brain.agenda.days(words)
    if as_json:
        show_json(agenda)
    else:
        show(safe(brain.agenda.text(agenda, words)))
    ctx.exit(1 if agenda.unread else 0)
