from datetime import datetime

import click

from secondbrain.frontends.cli.common import json_option, open_brain, read_stdin
from secondbrain.frontends.cli.output import dim, notice, safe, show, show_json


@click.command("write-entry")
@click.option("--kind", default="note", help="note (the default), decision, pattern, project, signal, or your own.")
@click.option("--title", required=True, help="A few words, which also name the note.")
@click.option("--content", required=True, help="Markdown, or - to read it from standard input.")
@click.option("--tags", multiple=True, metavar="TAG,TAG", help="May be given more than once.")
@click.option("--supersedes", metavar="ENTRY", help="The entry or note that this one replaces. Both are kept.")
@click.option("--project", metavar="NAME", help="Default: the git repository that you are in. '' for none.")
@click.option("--source", default="cli", help="Who or what it comes from.")
@click.option("--at", type=datetime.fromisoformat, metavar="TIME", help="Since when it holds, as 2026-12-25T09:30.")
@json_option
def command(
    kind: str,
    title: str,
    content: str,
    tags: tuple[str, ...],
    supersedes: str | None,
    project: str | None,
    source: str,
    at: datetime | None,
    as_json: bool,
) -> None:
    """Remember a decision, a pattern or another fact."""
    memory = open_brain().memory
    written = memory.write_entry(
        kind,
        title,
        read_stdin() if content == "-" else content,
        tags,
        source=source,
        project=memory.project if project is None else project,
        supersedes=supersedes,
        at=at,
    )
    if as_json:
        return show_json(written)
    show(f"{'Saved to' if written.new else 'Already in'} {safe(written.path)}  {dim(written.id)}")
    for clash in written.clashes:
        notice(clash.warning)
