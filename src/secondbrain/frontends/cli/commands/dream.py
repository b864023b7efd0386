from __future__ import annotations

from typing import TYPE_CHECKING

import click

from secondbrain.frontends.cli import completion
from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.output import count, dim, notice, safe, show, show_json, styled
from secondbrain.paths import expanded

if TYPE_CHECKING:
    from secondbrain.memory.dream.ledger import Log
    from secondbrain.memory.dream.pipeline import Dreamt, Outcome
    from secondbrain.memory.dream.scanner import Due, Status

MOST_LISTED = 20

distiller_option = click.option(
    "--distiller-command",
    metavar="COMMAND",
    help="A program that reads the prompt and prints JSON. Default: the configured model.",
)


@click.group("dream")
def command() -> None:
    """Distil memory entries from your chats with agents."""


@command.command()
@click.option(
    "--sessions-dir",
    "add",
    multiple=True,
    metavar="DIR",
    shell_complete=completion.folders,
    help="A folder or file of logs to scan from now on, or `usual` for the agents' own folders.",
)
@click.option(
    "--drop",
    multiple=True,
    metavar="DIR",
    shell_complete=completion.folders,
    help="A folder to scan no more, or `usual`.",
)
@json_option
def scan(add: tuple[str, ...], drop: tuple[str, ...], as_json: bool) -> None:
    """Record chat logs in the ledger. No model is asked.

    With no option, it finds the usual folders of Claude Code, Codex, Gemini CLI and Hermes.
    Folders are remembered, and the other dream commands look at them afresh.
    """
    if "" in (*add, *drop):
        raise click.UsageError("The folder's name is empty.")
    found = open_brain().dream.scan(*([expanded(name) for name in names] for names in (add, drop)))
    show_json(found) if as_json else _show_status(found)


@command.command()
@json_option
def status(as_json: bool) -> None:
    """Show what is distilled, what is due, and why any log failed."""
    found = open_brain().dream.status()
    if as_json:
        return show_json(found)
    _show_status(found)
    by_reason: dict[str, list[Log]] = {}
    for log in found.logs:
        if log.error:
            by_reason.setdefault(log.error, []).append(log)
    _list([line for reason, logs in by_reason.items() for line in _failure(reason, logs)])


@command.command()
@click.option("--date", metavar="DAY", help="Only what was said on this day.")
@json_option
def due(date: str | None, as_json: bool) -> None:
    """List the conversations that wait to be distilled."""
    _show_due(open_brain().dream.due(date), as_json)


@command.command()
@click.option("--date", metavar="DAY", help="A day, or a stretch such as `last week`. Default: yesterday and today.")
@distiller_option
@json_option
def run(date: str | None, distiller_command: str | None, as_json: bool) -> None:
    """Distil what was said on a day."""
    _show_dreamt(open_brain().dream.run(date, distiller_command), as_json)


@command.command()
@click.option("--dry-run", is_flag=True, help="Only list what would be distilled.")
@click.option("--limit", type=click.IntRange(1), metavar="N", help="The most conversations to take.")
@distiller_option
@json_option
def catchup(dry_run: bool, limit: int | None, distiller_command: str | None, as_json: bool) -> None:
    """Distil everything that is due, and try failed logs again."""
    dream = open_brain().dream
    if not dry_run:
        return _show_dreamt(dream.catchup(distiller_command, limit), as_json)
    _show_due(dream.due(limit=limit), as_json)
    notice("Dry run: no model was asked, and nothing was written.")


def _show_status(found: Status) -> None:
    places = ["the agents' usual folders"] * found.usual_folders + found.folders
    show(safe(f"Looked in {', '.join(places) or 'no folder'}."))
    if not found.files:
        return show("Found no chat logs. Name their folder with `brain dream scan --sessions-dir DIR`.")
    ignored = f" Passed over {count(found.ignored, 'file')} of other types." if found.ignored else ""
    held = f"{count(len(found.logs), 'conversation')}, {count(found.turns, 'turn')}"
    show(f"{count(found.files, 'log')} ({found.read:,} new or changed): {held}.{ignored}")
    show(f"{found.due:,} due, {found.failed:,} failed, {count(found.entries, 'entry', 'entries')} distilled so far.")
    _list([f"  {dim(file.path)}: {safe(file.flaw)}" for file in found.flawed])


def _show_due(found: Due, as_json: bool) -> None:
    if as_json:
        return show_json(found)
    lines = []
    for log in found.logs:
        days = " to ".join(dict.fromkeys((min(log.waiting), max(log.waiting))))
        failed = styled("  failed before", "yellow") if log.error else ""
        lines.append(
            f"{days}  {log.agent:<11} {count(sum(log.waiting.values()), 'turn'):>10}  {dim(_name(log))}{failed}"
        )
    _list(lines)
    total = f"{count(len(found.logs), 'conversation')} due, with {count(found.turns, 'turn')}."
    show((total if found.logs else "Nothing is due.") + (f" {found.others:,} more wait." if found.others else ""))


def _show_dreamt(done: Dreamt, as_json: bool) -> None:
    if as_json:
        show_json(done)
    else:
        for entry in (entry for log in done.logs for entry in log.entries):
            show(f"{styled(entry.kind, bold=True)}  {safe(entry.title)}  {dim(entry.path)}")
        known = sum(log.known for log in done.logs)
        distilled = count(len(done.logs) - done.failed, "conversation")
        summary = [
            f"Wrote {count(done.entries, 'entry', 'entries')} from {distilled}." if done.logs else "Nothing to distil.",
            f"{known:,} already known." if known else "",
            f"{done.failed:,} failed, and can be tried again." if done.failed else "",
            f"{done.left:,} more due: `brain dream catchup` takes all." if done.left else "",
        ]
        show(" ".join(filter(None, summary)))
    for log in done.logs:
        if log.error:
            notice(f"Nothing was written for {_name(log)}. {log.error}", "red")
    if done.failed:
        click.get_current_context().exit(1)


def _failure(reason: str, logs: list[Log]) -> list[str]:
    return [styled(reason, "red"), *(f"  {dim(_name(log))}" for log in logs)]


def _name(log: Log | Outcome) -> str:
    return log.path if log.conversation in log.path else f"{log.path} ({log.conversation})"


def _list(lines: list[str]) -> None:
    for line in lines[:MOST_LISTED]:
        show(line)
    if len(lines) > MOST_LISTED:
        show(f"  and {len(lines) - MOST_LISTED:,} more; --json lists them")
