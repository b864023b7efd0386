"""What the commands share."""

import sys
from collections.abc import Iterator

import click

from secondbrain.brain import Brain
from secondbrain.config import Settings
from secondbrain.encoding import NotTextError, decode
from secondbrain.errors import UsageError
from secondbrain.frontends.cli import nothing_to_close, output

MAX_INPUT_BYTES = 16 * 1024 * 1024

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def open_brain(**overrides: object) -> Brain:
    """`overrides` are settings, by key, that the command's own flags set."""
    return Brain(open_settings(**overrides), output.notice, output.ProgressLine())


def end_quickly(brain: Brain) -> None:
    """The last step of a command that has succeeded, and keeps no database open but the index."""
    brain.workspace.index.close()
    nothing_to_close.set()


def open_settings(**overrides: object) -> Settings:
    return with_notices(bare_settings(**overrides))


def bare_settings(**overrides: object) -> Settings:
    return Settings(click.get_current_context().find_root().obj | overrides)


def with_notices(settings: Settings) -> Settings:
    for problem in settings.broken_lines():
        output.notice(problem)
    if unknown := settings.unknown_keys():
        output.notice(f"{settings.config_file} has keys that are no settings, and do nothing: {', '.join(unknown)}.")
    return settings


def read_stdin() -> str:
    data = sys.stdin.buffer.read(MAX_INPUT_BYTES + 1)
    if len(data) > MAX_INPUT_BYTES:
        raise UsageError(f"The input is larger than {MAX_INPUT_BYTES >> 20} MB.")
    return _decoded(data)


def stdin_lines() -> Iterator[str]:
    """As they arrive, so that another program can ask and read in turn."""
    while line := sys.stdin.buffer.readline(MAX_INPUT_BYTES + 1):
        if len(line) > MAX_INPUT_BYTES:
            raise UsageError(f"A line of the input is larger than {MAX_INPUT_BYTES >> 20} MB.")
        yield _decoded(line).rstrip("\n")


def _decoded(data: bytes) -> str:
    try:
        return decode(data).text
    except NotTextError as error:
        raise UsageError(f"Cannot read the input: {error}.") from error
