import sys
from datetime import datetime
from pathlib import Path

import click

from secondbrain.brain.captures import Inbox
from secondbrain.frontends.cli.common import json_option, open_brain, open_settings, read_stdin
from secondbrain.frontends.cli.output import dim, notice, safe, show, show_json

_FILE = click.Path(path_type=Path)


@click.command("add")
@click.argument("text", nargs=-1)
@click.option("--audio", type=_FILE, metavar="FILE", help="A recording to keep and transcribe.")
@click.option("--file", type=_FILE, metavar="FILE", help="A photo or a document to keep and make searchable.")
@click.option("--at", type=datetime.fromisoformat, metavar="TIME", help="When it was said, as 2026-12-25T09:30.")
@json_option
def command(text: tuple[str, ...], audio: Path | None, file: Path | None, at: datetime | None, as_json: bool) -> None:
    """Capture a thought in the day's note.

    Without TEXT it is read from standard input. Put -- before a text that starts with a hyphen.
    With a file, TEXT is its caption. A link's page is fetched afterwards, in the background.
    """
    if audio and file:
        raise click.UsageError("Give --audio or --file, not both.")
    if given := audio or file:
        return _add_file(given, bool(audio), read_stdin() if text == ("-",) else " ".join(text), at, as_json)
    from_stdin = text in ((), ("-",))
    if from_stdin and sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        click.echo(f"Type your thought, then press {keys} on a new line.", err=True)
    words = read_stdin() if from_stdin else " ".join(text)
    captured = Inbox.add_or_hold(open_settings(), notice, words, at)
    show_json(captured) if as_json else show(safe(f"Saved to {captured.path}:{captured.line}"))


def _add_file(file: Path, is_audio: bool, caption: str, at: datetime | None, as_json: bool) -> None:
    added = open_brain().inbox.add_file(file, caption, at, is_audio)
    if as_json:
        show_json(added)
    else:
        show(safe(f"Saved to {added.path}:{added.line}"))
        for path in filter(None, (added.attachment, added.note)):
            show(dim(f"  {path}"))
        if added.transcript and not added.note:
            show(safe(added.transcript))
    for problem in added.problems:
        notice(problem)
    if added.waits:
        notice("The recording is kept, but is not transcribed yet. `brain schedule run recordings` tries again.")
    if added.waits or added.transcript == "":
        raise SystemExit(1)
