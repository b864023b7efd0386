import click

from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.output import dim, safe, show, show_json

MOST_LISTED = 30


@click.command("links")
@click.option("--fetch", is_flag=True, help="Fetch the links that wait, and list only those.")
@click.option("--retry", is_flag=True, help="The same, with the links that failed.")
@json_option
def command(fetch: bool, retry: bool, as_json: bool) -> None:
    """Show what became of the links that you sent."""
    area, fetches = open_brain().links, fetch or retry
    links = area.fetch(retry) if fetches else area.recent()
    if as_json:
        show_json({"links": links})
    else:
        for link in links[:MOST_LISTED]:
            show(f"{dim(f'{link.at:%Y-%m-%d}')}  {link.status:<7}  {safe(link.host)}  {safe(link.note or link.reason)}")
        if len(links) > MOST_LISTED:
            show(f"and {len(links) - MOST_LISTED:,} more; --json lists them")
        if not links:
            show("No link waits." if fetches else "No links yet. Send one with `brain add https://…`.")
    if fetches and any(link.status in ("waiting", "failed") for link in links):
        raise SystemExit(1)
