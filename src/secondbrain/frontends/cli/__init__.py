"""The `brain` command. `commands/write_entry.py` is `brain write-entry`, and is loaded only when it is run."""

import atexit
import gc
import importlib
import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

import click

from secondbrain.errors import BrainError, UsageError
from secondbrain.frontends.cli import completion, output

_COMMANDS = Path(__file__).with_name("commands")
# How `--help` lists them. One that is not named here comes last, under "Other".
_JOBS = {
    "Start here": "init add process ask chat undo doctor",
    "Tasks and filing": "tasks lists status report correct answer learned links",
    "Your day and your people": "brief agenda recap week goals people deals waiting",
    "Find and check": "search related show verify sources saved",
    "Memory for agents": "context write-entry edit forget memory dream import export",
    "Care for the vault": "health repair suggest move maps graph",
    "History and backup": "log redacted backup sync",
    "Keep it running": "bot serve mcp schedule",
    "Set up": "config models index",
}
nothing_to_close = threading.Event()  # the command has succeeded, and has closed what it opened


@cache
def _modules() -> dict[str, str]:
    """By the names of their commands. `import` cannot name a module, so that one is `import_`."""
    names = (file[:-3] for file in os.listdir(_COMMANDS) if file[0].isalpha() and file.endswith(".py"))  # noqa: PTH208
    return {name.rstrip("_").replace("_", "-"): name for name in names}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if not (name := _modules().get(cmd_name)):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.commands.{name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        left = self.list_commands(ctx)
        width = max(map(len, left))
        for job, names in (_JOBS | {"Other": " ".join(left)}).items():
            rows = []
            for name in names.split():
                if name in left and (command := self.get_command(ctx, name)):
                    left.remove(name)
                    rows.append((name.ljust(width), command.get_short_help_str(limit=200)))
            if rows:
                with formatter.section(job):
                    formatter.write_dl(rows)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not ctx.resilient_parsing and not args[0].startswith("-") and args[0] not in self.list_commands(ctx):
            from difflib import get_close_matches

            hint = "".join(
                f" Did you mean {close}?" for close in get_close_matches(args[0], self.list_commands(ctx), 1)
            )
            ctx.fail(f"No such command {args[0]!r}.{hint}")
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _ending_plainly(ctx):  # `--help` and `--version` are answered here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _ending_plainly(ctx):
            return super().invoke(ctx)


@contextmanager
def _ending_plainly(ctx: click.Context) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # of the help, which click writes itself
        output.abandon(sys.stdout)
        ctx.exit(output.CLOSED_PIPE)
    except (BrainError, OSError) as error:
        output.notice(f"Error: {error}", "red")
        ctx.exit(2 if isinstance(error, UsageError) else 1)
    except KeyboardInterrupt:
        _end_as_interrupted()
    except click.Abort as error:  # click's prompts turn Ctrl-C into this
        if isinstance(error.__context__, KeyboardInterrupt):
            _end_as_interrupted()
        raise


def _end_as_interrupted() -> NoReturn:
    """By the signal itself, so that a shell's loop stops too, and no thread that waits for a service is waited for."""
    import signal

    if sys.stderr.isatty():
        output.notice("")
    if sys.platform != "win32":
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
    os._exit(130)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="`brain COMMAND --help` says more about a command.",
)
@click.option(
    "--vault",
    metavar="FOLDER",
    shell_complete=completion.folders,
    help="The vault to use, in place of the configured one.",
)
@click.version_option(package_name="secondbrain", prog_name="brain")
@click.pass_context
def cli(ctx: click.Context, vault: str | None) -> None:
    """Capture thoughts into your Obsidian vault, file them, and ask questions of them."""
    if vault == "":  # an unset shell variable must not fall through to another vault
        ctx.fail("--vault is empty.")
    ctx.obj = {"vault": vault} if vault else {}


def _restart_in_utf8() -> None:
    """In an ASCII locale Python cannot name `é.md`. Its UTF-8 mode mends names, arguments and the environment alike,
    but can only be chosen at its start.
    """
    if sys.getfilesystemencoding() == "ascii" and sys.executable:
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def _skip_teardown() -> None:
    """Taking every module apart costs a twentieth of a search. Each line was flushed as it was shown."""
    if nothing_to_close.is_set():
        os._exit(0)


def main() -> None:
    _restart_in_utf8()
    atexit.register(_skip_teardown)  # the first to be registered runs last
    gc.freeze()  # what is imported by now lives to the end, and need not be looked through
    # Our matrices are small, and on a busy machine numpy's threads spend far longer waiting for each other.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by whoever started us
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # On Windows click would expand `*`, `?`, `~` and `$NAME` in the arguments, which are the user's own words.
    cli(prog_name="brain", windows_expand_args=False)
