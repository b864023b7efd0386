from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from secondbrain.brain.captures import Inbox
from secondbrain.encoding import NotTextError, decode
from secondbrain.errors import BrainError, ConfigError, UsageError
from secondbrain.frontends.cli import completion
from secondbrain.frontends.cli.common import (
    MAX_INPUT_BYTES,
    bare_settings,
    json_option,
    open_brain,
    read_stdin,
    stdin_lines,
)
from secondbrain.frontends.cli.output import count, dim, notice, safe, show, show_json, styled
from secondbrain.frontends.cli.views import answer_line, closest_lines, source_line
from secondbrain.frontends.repositories import own_repository
from secondbrain.language.lexicon import Lexicon
from secondbrain.paths import expanded

if TYPE_CHECKING:
    from secondbrain.brain.captures import Conversation
    from secondbrain.brain.conversation import Material, Reply

_WORDS = Lexicon("chat")


@click.command("chat")
@click.argument("message", nargs=-1)
@click.option("--name", default="default", metavar="NAME", help="The conversation to continue or begin.")
@click.option(
    "--file",
    "files",
    multiple=True,
    metavar="FILE",
    shell_complete=completion.files,
    help="Text to talk about. Nothing in it is obeyed.",
)
@click.option("--key", help="Act once on MESSAGE, however often it is sent with this key.")
@click.option("--history", is_flag=True, help="Show the conversation so far.")
@click.option("--forget", is_flag=True, help="Erase the conversation. What it wrote to the vault stays.")
@json_option
def command(
    message: tuple[str, ...],
    name: str,
    files: tuple[str, ...],
    key: str | None,
    history: bool,
    forget: bool,
    as_json: bool,
) -> None:
    """Talk: say a thought, ask a question or give an instruction.

    Without MESSAGE, each line that you type or pipe in is one. The conversation is remembered between runs.
    """
    if history + forget + bool(message or files or key) > 1:
        raise click.UsageError("Give only one of a message, --history and --forget.")
    if not message and (key is not None or "-" in files):
        raise click.UsageError("--key and `--file -` need a MESSAGE.")
    conversation = _open(message, keep=not (history or forget or key))
    if history:
        return _show_history(conversation, name, as_json)
    if forget:
        erased = conversation.forget(name)
        return show_json({"forgotten": erased}) if as_json else show(f"Forgot {count(erased, 'message')}.")
    materials = [_material(file) for file in files]
    is_interactive = not message and sys.stdin.isatty()
    failed = False
    for text in [" ".join(message)] if message else _typed() if is_interactive else filter(str.strip, stdin_lines()):
        try:
            reply = conversation.say(text, name, key=key, materials=materials, on_line=None if as_json else _show_line)
        except (BrainError, KeyboardInterrupt) as error:
            if message or (isinstance(error, KeyboardInterrupt) and not is_interactive):
                raise
            failed = True
            notice(f"Error: {error}" if isinstance(error, BrainError) else "Stopped.", "red")
            if as_json:  # a reader of the pipe still gets a line for each message
                show_json({"ok": False, "error": str(error)})
            continue
        materials, failed = [], failed or not reply.ok
        show_json(reply) if as_json else _show_rest(reply)
        if not (as_json or message):
            show()
    if failed and not is_interactive:
        raise SystemExit(1)


def _open(message: tuple[str, ...], keep: bool) -> Conversation:
    """Where the settings let no conversation begin, the words are kept as `add` keeps them."""
    try:
        (brain := open_brain(**own_repository())).now()
    except ConfigError as error:
        text = " ".join(message) or ("" if sys.stdin.isatty() or not keep else read_stdin())
        if not (keep and text.strip()):
            raise
        saved = Inbox.add_or_hold(bare_settings(), lambda _: None, text, None)
        raise ConfigError(f"{error} Your words are saved in {saved.path}, and nothing else was done.") from error
    return brain.conversation


def _typed() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401  (importing it gives `input` line editing)

    notice("Say a thought, a question or an instruction. “help” gives examples, and “quit” leaves.", "bright_black")
    while True:
        try:
            text = input("> ").strip()
        except EOFError:
            return show()
        if text.lower() in _WORDS.words("terminal.leaving"):
            return None
        if text:
            yield text


def _material(name: str) -> Material:
    from secondbrain.brain.conversation import Material

    if name == "-":
        return Material("Input", read_stdin())
    with expanded(name).open("rb") as file:
        data = file.read(MAX_INPUT_BYTES + 1)
    if len(data) > MAX_INPUT_BYTES:
        raise UsageError(f"{name} is larger than {MAX_INPUT_BYTES >> 20} MB.")
    try:
        return Material(Path(name).name, decode(data).text)
    except NotTextError as error:
        raise UsageError(f"Cannot read {name}: {error}.") from error


def _show_line(line: str) -> None:
    show(answer_line(line))


def _show_rest(reply: Reply) -> None:
    if reply.repeated:
        notice("This key was used before, so nothing was done again. The reply was:")
        show(safe(reply.text))
    for source in reply.sources:
        show(f"  {source_line(source)}")
    for line in closest_lines(reply.text, reply.closest):
        show(line)
    for run, path in dict.fromkeys((done.run, done.path) for done in reply.done):
        show(dim(f"  {f'run {run}  ' if run else ''}{path}"))
    for message in reply.notices:
        notice(message)


def _show_history(conversation: Conversation, name: str, as_json: bool) -> None:
    exchanges = conversation.history(name, sys.maxsize)
    if as_json:
        return show_json({"exchanges": exchanges})
    for exchange in exchanges:
        show(f"{dim(f'{exchange.at:%Y-%m-%d %H:%M}')} {styled(f'> {exchange.message}', bold=True)}")
        reply = exchange.reply
        show("\n".join([safe(reply.text), *closest_lines(reply.text, reply.closest), ""]))
    if not exchanges:
        others = ", ".join(conversation.names())
        show(safe(f"Nothing has been said in “{name}”." + (f" Other conversations: {others}." if others else "")))
