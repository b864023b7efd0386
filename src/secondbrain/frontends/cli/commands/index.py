from __future__ import annotations

from typing import TYPE_CHECKING

import click

from secondbrain.frontends.cli.common import end_quickly, json_option, open_brain
from secondbrain.frontends.cli.output import count, safe, show, show_json

if TYPE_CHECKING:
    from secondbrain.index.indexed import Indexed


@click.command("index")
@click.option("--rebuild", is_flag=True, help="Start from nothing.")
@click.option("--documents", is_flag=True, help="Read the documents, but make no vectors and fetch no model.")
@json_option
def command(rebuild: bool, documents: bool, as_json: bool) -> None:
    """Update the search index, and name what it skips.

    Every search does this by itself.
    """
    brain = open_brain()
    indexed = brain.notes.index(rebuild, documents)
    show_json(indexed) if as_json else _show(indexed)
    end_quickly(brain)


def _show(indexed: Indexed) -> None:
    also = f" and {count(indexed.documents, 'document')}" if indexed.documents else ""
    show(f"{count(indexed.notes, 'note')}{also} indexed.")
    for skipped in indexed.skipped:
        show(safe(f"  Skipped {skipped.path}: {skipped.reason}"))
    for part in indexed.partly_read:
        show(safe(f"  Partly read {part.path}: {part.reason}"))
    if indexed.other_forms:
        others = ", ".join(f"{number:,} {ending}" for ending, number in indexed.other_forms.items())
        show(f"  Files in forms that are not searched: {others}")
