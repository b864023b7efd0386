from __future__ import annotations

import shlex
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.output import count, safe, show, show_json

if TYPE_CHECKING:
    from secondbrain.memory.deletion import Forgotten
    from secondbrain.memory.purge.pipeline import Purged

MOST_LISTED = 10


@click.command("forget")
@click.argument("entry")
@click.option(
    "--purge", is_flag=True, help="Also erase it from the undo history, chats and the index. This cannot be undone."
)
@json_option
def command(entry: str, purge: bool, as_json: bool) -> None:
    """Delete a memory entry, and say where copies remain."""
    gone = open_brain().memory.forget(entry, purge)
    if as_json:
        show_json(gone)
    else:
        for line in (*(_purged(gone, gone.purge) if gone.purge else _forgotten(gone)), _in_git(gone)):
            show(safe(line))
    if gone.purge and gone.purge.left_in:
        raise SystemExit(1)


def _forgotten(gone: Forgotten) -> Iterator[str]:
    yield f"Forgot {gone.path}. `brain undo {gone.run}` brings it back."
    runs = _listed(gone.in_runs)
    yield f"Its text remains in the undo history (run {runs}), and in any chat that quoted it. To erase that:"
    yield f"  brain forget --purge {shlex.quote(gone.path)}"
    if gone.linked_from:
        yield f"Still linked from: {_listed(gone.linked_from)}"


def _purged(gone: Forgotten, done: Purged) -> Iterator[str]:
    yield f"Forgot {gone.path}, and erased it from the undo history, the index and the other records of this machine."
    if done.turns:
        yield f"Deleted {count(done.turns, 'chat message')} that held its words, each with its reply."
    if done.masked_runs:
        yield f"Other files of run {_listed(done.masked_runs)} held its words. An undo puts “(purged)” in their place."
    if done.deleted:
        yield f"Deleted damaged databases, which cannot be searched: {_listed(done.deleted)}"
    if done.other_folders:
        yield f"Also erased it from the records of another vault, or an earlier place: {_listed(done.other_folders)}"
    if done.left_in:
        yield f"Not erased from: {_listed(done.left_in)}"
    if done.notes:
        yield f"These notes link to it, quote it or use its title, and were not changed: {_listed(done.notes)}"
        yield "The index holds what they say. After editing them, run `brain index --rebuild`."
    if done.sent_to:
        yield f"Messages already sent to {_listed(done.sent_to)} may quote it. Delete them there."
    if done.sources:
        yield f"It was distilled from {_listed(done.sources)}. That chat log is not ours, and still holds its words."


def _in_git(gone: Forgotten) -> str:
    if not gone.in_commits:
        return "No git commit holds its file."
    pushed = f", in what was pushed to {_listed(gone.remotes)}," if gone.remotes else ""
    commits = count(gone.in_commits, "commit")
    return f"It remains in git ({commits}){pushed} and in any clone. `git filter-repo` removes it."


def _listed(things: Sequence[object]) -> str:
    more = f" and {len(things) - MOST_LISTED:,} more (--json lists them)" if len(things) > MOST_LISTED else ""
    return ", ".join(map(str, things[:MOST_LISTED])) + more
