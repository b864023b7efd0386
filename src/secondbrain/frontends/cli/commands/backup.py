from __future__ import annotations

from typing import TYPE_CHECKING

import click

from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.output import count, notice, safe, show, show_json

if TYPE_CHECKING:
    from secondbrain.backup.setup import BackupStatus


@click.group("backup", invoke_without_command=True)
@json_option
@click.pass_context
def command(ctx: click.Context, as_json: bool) -> None:
    """Commit, pull and push the vault now, or set up the Git backup."""
    if not ctx.invoked_subcommand:
        _show(open_brain().backup.run(), as_json)


@command.command()
@click.argument("remote", required=False)
@json_option
def on(remote: str | None, as_json: bool) -> None:
    """Back up around each run, to REMOTE or the repository's own.

    In an empty folder, this fetches the vault from REMOTE.
    """
    _show(open_brain().backup.turn_on(remote), as_json)


@command.command()
@json_option
def off(as_json: bool) -> None:
    """Stop backing up. The repository stays."""
    _show(open_brain().backup.turn_off(), as_json)


@command.command()
@json_option
def status(as_json: bool) -> None:
    """Say how the backup stands, without the network."""
    _show(open_brain().backup.status(), as_json)


@command.command()
@json_option
def claim(as_json: bool) -> None:
    """Make this the one machine that files."""
    _show(open_brain().backup.claim(), as_json)


def _show(standing: BackupStatus, as_json: bool) -> None:
    problems = standing.exchange.problems if standing.exchange else []
    if as_json:
        show_json(standing)
    else:
        show(safe("\n".join(filter(None, _lines(standing)))))
    for problem in problems:
        notice(problem)
    if problems:
        raise SystemExit(1)


def _lines(standing: BackupStatus) -> list[str]:
    if not standing.on:
        state = "The backup is off. `brain backup on [REMOTE]` turns it on."
    elif standing.remote:
        state = f"Backing up to {standing.remote}."
    else:
        state = "Committing on this disk only. `brain backup on REMOTE` adds a copy elsewhere."
    if standing.filed_elsewhere:
        filer = f"{standing.filed_elsewhere} files this vault. `brain backup claim` moves that here."
    else:
        filer = f"This machine, {standing.machine}, files the vault." if standing.on and standing.machine else ""
    lacking = standing.lacking
    return [
        " ".join(standing.exchange.lines) if standing.exchange else "",
        state,
        f"{count(standing.unpushed, 'commit')} not pushed yet." if standing.on and standing.unpushed else "",
        f"{count(lacking.uncommitted, 'file')} not committed yet." if lacking.uncommitted else "",
        filer,
        *([] if standing.exchange else lacking.problems),
        *lacking.remarks,
        lacking.plugins,
        *(f"A conflict waits in {path}" for path in standing.conflicts),
    ]
