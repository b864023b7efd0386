"""`docs/reference.md`, written from the commands' own help and the settings' declarations."""

import inspect
import re

import click

from secondbrain.config import all_settings
from tests.release.inventory import PROJECT, commands, name_of

PAGE = PROJECT / "docs" / "reference.md"
OPENING = """\
# Commands and settings

`make surface` writes this page from the code. Every command takes `-h` or `--help`. With `--json`, a command prints
its result as JSON. Results go to standard output, and notices to standard error. [Using it from a program](api.md)
has the exit codes and the main fields.

## Commands

| Command | What it does, and its options |
|---|---|
"""
SETTINGS = """
## Settings

`brain config` shows each value and where it comes from, and `brain config set KEY VALUE` stores one. The environment
wins over `.env`, which wins over `config.toml`. In the first two, a setting's name is `BRAIN_` and its key in capitals,
or one of its other names. A list is separated by commas. Secrets are stored in `.env`, and never printed.
`BRAIN_HOME` puts settings, state and caches under one folder.

| Setting | Default | Meaning | Other names |
|---|---|---|---|
"""


def render():
    settings = "".join(_setting(setting) for setting in all_settings().values())
    return OPENING + "".join(map(_command, commands())) + SETTINGS + settings


def _command(context):
    command = context.command
    usage = [name_of(context), *(piece for item in command.params for piece in item.get_usage_pieces(context))]
    options = [item for item in command.params if isinstance(item, click.Option) and not item.hidden]
    usage += ["[--json]" for option in options if "--json" in option.opts]
    lines = []
    for paragraph in inspect.cleandoc(command.help or "").split("\n\n"):
        lines += paragraph.split("\n")[1:] if paragraph.startswith("\b") else [paragraph]
    for option in options:
        if "--json" not in option.opts:
            names, meaning = option.get_help_record(context)
            meaning = re.sub(r"\s*\[[-\d.<=>]*x[-\d.<=>]*\]", "", meaning)  # click's note of a range
            default = option.default if type(option.default) in (int, str) else ""
            unsaid = default != "" and "default" not in meaning.lower()
            lines.append(f"`{names}` {meaning}" + f" Default: {default}." * unsaid)
    return _row(f"`{' '.join(usage)}`", "<br>".join(lines))


def _setting(setting):
    default = setting.default
    if isinstance(default, bool):
        default = "on" if default else "off"
    text = ",".join(default) if isinstance(default, tuple) else str(default)
    choices = ", ".join(f"`{choice}`" for choice in setting.choices if choice)
    meaning = setting.help + f" One of {choices}." * bool(choices) + " Secret." * setting.secret
    return _row(f"`{setting.key}`", text and f"`{text}`", meaning, ", ".join(f"`{name}`" for name in setting.env))


def _row(*cells):
    return "| " + " | ".join(re.sub(r"\s+", " ", cell).replace("|", "\\|") for cell in cells) + " |\n"


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8")
