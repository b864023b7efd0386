import click

from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.output import dim, safe, show, show_json


@click.command("redacted")
@click.argument("name", required=False)
@click.option("--restore", is_flag=True, help="Put it back into the notes that hold its mark.")
@click.option("--erase", is_flag=True, help="Erase it for good. Its marks stay.")
@json_option
def command(name: str | None, restore: bool, erase: bool, as_json: bool) -> None:
    """Show what was taken out as a credential, or put it back.

    NAME is the last word of a mark such as [redacted password kqdvtmbc]. Without it, all that is kept is listed.
    """
    if (restore and erase) or ((restore or erase) and not name):
        raise click.UsageError("Give a NAME, and at most one of --restore and --erase.")
    inbox = open_brain().inbox
    if name is None:
        listed = inbox.redacted()
        if as_json:
            return show_json({"redacted": listed})
        for kept in listed:
            show(f"{kept.name}  {kept.date}  {kept.kind}  {dim(', '.join(kept.notes) or 'in no note of this vault')}")
        return show(dim("`brain redacted NAME` shows one.") if listed else "Nothing has been redacted.")
    if erase:
        inbox.erase_redacted(name)
        return show_json({"erased": name}) if as_json else show("Erased.")
    if restore:
        done = inbox.restore_redacted(name)
        told = f"Put back in {', '.join(done.notes)}. `brain undo {done.run}` takes it out again."
        return show_json(done) if as_json else show(safe(told))
    opened = inbox.show_redacted(name)
    return show_json(opened) if as_json else show(safe(opened.value))
