from contextlib import suppress

import click

from secondbrain.brain import Brain
from secondbrain.config import all_settings
from secondbrain.config.models import PRIVATE_FOLDERS
from secondbrain.errors import BrainError
from secondbrain.frontends.cli import completion
from secondbrain.frontends.cli.common import bare_settings, json_option, open_settings, with_notices
from secondbrain.frontends.cli.output import dim, notice, safe, show, show_json, styled


@click.group("config", invoke_without_command=True)
@json_option
@click.pass_context
def command(ctx: click.Context, as_json: bool) -> None:
    """Show the settings, or change one."""
    if ctx.invoked_subcommand:
        return None
    settings, known = open_settings(), all_settings()
    values = {key: "(set)" if item.secret and settings[item] else settings[item] for key, item in known.items()}
    if as_json:
        return show_json({"file": str(settings.config_file), "settings": values})
    show(dim(f"# {settings.config_file}"))
    for key, setting in known.items():
        value = values[key]
        text = (
            ("off", "on")[value] if isinstance(value, bool) else ", ".join(value) if isinstance(value, tuple) else value
        )
        origin = settings.origin(setting)
        remark = f"# from {origin}" if origin else f"# {setting.help}"
        show(f"{styled(key, bold=bool(origin))} = {safe(text)}  {dim(remark)}")


@command.command("set")
@click.argument("key", shell_complete=completion.settings)
@click.argument("value", required=False)
def set_value(key: str, value: str | None) -> None:
    """Store a setting. Leave VALUE out to type a secret unseen."""
    settings = bare_settings()
    settings.save(key, click.prompt(key, hide_input=True, err=True) if value is None else value)
    origin = with_notices(settings).origin(all_settings()[key])
    if origin and "the environment" in origin:
        notice(f"Saved, but {origin} wins over it.")
    with suppress(BrainError):  # there may be no vault yet
        for pattern in Brain(settings).notes.private_patterns_unused() if key == PRIVATE_FOLDERS.key else ():
            notice(f"Saved, but no note is private by the pattern {pattern!r}. Commas part the folders.")


@command.command()
@click.argument("key", shell_complete=completion.settings)
def unset(key: str) -> None:
    """Return a setting to its default."""
    open_settings().save(key, None)
