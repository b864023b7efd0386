import click

from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.output import dim, safe, show, show_json, styled


@click.command("show")
@click.argument("entry", nargs=-1, required=True)
@json_option
def command(entry: tuple[str, ...], as_json: bool) -> None:
    """Print a memory entry, any other note or a document's text. This counts as a use of it.

    ENTRY is an id, a title, a path, or a name as in a link.
    """
    found = open_brain().memory.show(" ".join(entry))
    if as_json:
        return show_json(found)
    show(styled(found.title, bold=True))
    about = [found.kind, f"{found.created:%Y-%m-%d}" if found.created else "", found.project, "pinned" * found.pinned]
    show(dim(" · ".join(filter(None, [*about, *(f"#{tag}" for tag in found.tags), found.id, found.path]))))
    if found.superseded_by:
        day = f" on {found.superseded_on}" if found.superseded_on else ""
        show(styled(f"Superseded{day} by {found.superseded_by}", "yellow"))
    show(f"\n{safe(found.content)}")
    remarks = {"Supersedes": found.supersedes, "Source": found.source, "Said there": found.source_snippet}
    if lines := [f"{label}: {text}" for label, text in remarks.items() if text]:
        show("\n" + dim("\n".join(lines)))
