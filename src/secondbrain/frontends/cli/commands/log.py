from __future__ import annotations

from typing import TYPE_CHECKING

import click

from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.output import dim, safe, show, show_json, styled
from secondbrain.frontends.cli.views import diff_text

if TYPE_CHECKING:
    from secondbrain.runs.journal import Run

FILES_SHOWN = 5


@click.command("log")
@click.argument("run", type=int, required=False)
@click.option("--limit", default=20, type=click.IntRange(1, 1_000_000), metavar="N", help="The most runs to show.")
@json_option
def command(run: int | None, limit: int, as_json: bool) -> None:
    """List the runs that changed the vault, or show one's diff.

    With RUN and --json, a filing also gives what each of its phases handed on.
    """
    history = open_brain().history
    if run is not None:
        details = history.show(run)
        if as_json:
            return show_json(details)
        return show(f"{_headline(details.run)}\n{details.run.why_gone or diff_text(details.diff)}")
    runs = history.log(limit)
    if as_json:
        return show_json({"runs": runs})
    for listed in runs:
        show(_headline(listed))
        for file in listed.files[:FILES_SHOWN]:
            show(dim(f"      {file.action} {file.path}"))
        if len(listed.files) > FILES_SHOWN:
            show(dim(f"      and {len(listed.files) - FILES_SHOWN} more"))
    if not runs:
        show("No runs yet.")


def _headline(run: Run) -> str:
    states = {"done": "", "stopped": "stopped halfway"}
    state = f"undone by {run.undone_by}" if run.undone_by else states.get(run.status, "interrupted")
    if run.gone and not run.undone_by:
        state = "too old to undo" if run.gone == "expired" else "cannot be undone"
    line = f"{styled(f'{run.id:>4}', bold=True)}  {run.at:%Y-%m-%d %H:%M}  {run.kind:<8} {safe(run.summary)}"
    return line + (styled(f"  ({state})", "yellow") if state else "")
