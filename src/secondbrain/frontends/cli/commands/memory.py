from __future__ import annotations

from typing import TYPE_CHECKING

import click

from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.output import count, dim, notice, safe, show, show_json, styled
from secondbrain.frontends.cli.views import project_text
from secondbrain.language.sentences import shorten

if TYPE_CHECKING:
    from secondbrain.memory.tiers import Standing
    from secondbrain.memory.upkeep import Tended

BAR_WIDTH = 30


@click.group("memory")
def command() -> None:
    """Recall notes by how fresh they are, and tend the forgetting curve."""


@command.command()
@click.argument("query", nargs=-1)
@click.option(
    "--depth",
    default="normal",
    type=click.Choice(["heartbeat", "normal", "deep", "creative"], case_sensitive=False),
    help="heartbeat: core and active notes. normal: warm too. deep: all. creative: faded ones, by lot.",
)
@click.option("--limit", default=10, type=click.IntRange(1, 10_000), metavar="N", help="The most notes to show.")
@click.option("--as-of", metavar="DAY", help="As things stood on that day.")
@json_option
def recall(query: tuple[str, ...], depth: str, limit: int, as_of: str | None, as_json: bool) -> None:
    """Find notes that have not faded. Without QUERY, list the strongest."""
    found = open_brain().memory.recall(" ".join(query), depth, limit, as_of)
    if as_json:
        return show_json(found)
    for note in found.notes:
        show(_line(note) + (dim(f"  {project_text(note.project)}") if note.project else ""))
        if note.text:
            show(f"  {safe(shorten(note.text, 200))}")
    if len(found.notes) < limit and found.deeper:
        notice(f"{count(found.deeper, 'other note has', 'other notes have')} faded. --depth deep reaches all.")
    elif not found.notes:
        notice("Nothing found.")


@command.command()
@click.argument("notes", nargs=-1, required=True)
@json_option
def touch(notes: tuple[str, ...], as_json: bool) -> None:
    """Count NOTES as used today."""
    _show_tended(open_brain().memory.touch(notes), as_json)


@command.command()
@click.argument("notes", nargs=-1, required=True)
@click.option("--off", is_flag=True, help="Unpin them.")
@json_option
def pin(notes: tuple[str, ...], off: bool, as_json: bool) -> None:
    """Keep NOTES from fading, and in every context."""
    _show_tended(open_brain().memory.pin(notes, not off), as_json)


@command.command()
@json_option
def stats(as_json: bool) -> None:
    """Count the notes in each tier."""
    found = open_brain().memory.stats()
    if as_json:
        return show_json(found)
    for tier, number in found.tiers.items():
        bar = "█" * -(-BAR_WIDTH * number // max(found.notes, 1))
        show(f"{tier:<8}{number:>7,}  {styled(bar, 'cyan') if bar else ''}".rstrip())
    exempt = f" {found.exempt:,} more are exempt by skip_patterns." if found.exempt else ""
    entries = count(found.entries, "memory entry", "memory entries")
    show(f"{count(found.notes, 'note')}: {entries}, {found.pinned:,} pinned, {found.superseded:,} superseded.{exempt}")


@command.command()
@click.option("--write", is_flag=True, help="Write them. Without this, only count the notes that would change.")
@json_option
def decay(write: bool, as_json: bool) -> None:
    """Put each note's strength and tier into its properties.

    Only for your own queries in Obsidian: brain works them out afresh each time.
    """
    done = open_brain().memory.decay(write)
    if as_json:
        return show_json(done)
    for skipped in done.skipped:
        notice(f"Skipped {skipped.path}: {skipped.reason}.")
    share = f"{len(done.changed):,} of {count(done.notes, 'note')}"
    if done.run:
        show(f"Updated {share} as run {done.run}. `brain undo` reverses it.")
    else:
        show(f"{share} would change. --write does it." if done.changed else "Nothing to update.")


def _show_tended(tended: Tended, as_json: bool) -> None:
    show_json(tended) if as_json else show("\n".join(map(_line, tended.notes)))


def _line(note: Standing) -> str:
    tier = "pinned" if note.pinned else f"{note.tier} {note.strength:.2f}"
    label = styled("  superseded", "yellow") if note.superseded else ""
    return f"{styled(note.title, bold=True)}  {styled(note.path, 'cyan')}  {dim(tier)}{label}"
