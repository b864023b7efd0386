import click

from secondbrain.config import core
from secondbrain.frontends.cli import completion
from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.output import notice, safe, show, show_json
from secondbrain.language.plural import count


@click.command("init")
@click.argument("folder", required=False, shell_complete=completion.folders)
@json_option
def command(folder: str | None, as_json: bool) -> None:
    """Start a new vault, or use the one in FOLDER.

    An empty folder gets the standard layout. One with notes in it is not changed, and you are told
    which of its settings are followed. FOLDER becomes the vault of later commands.
    """
    brain = open_brain(vault=folder) if folder else open_brain()
    setup = brain.inbox.init()
    if folder:
        brain.settings.save("vault", setup.vault)
        origin = open_brain().settings.origin(core.VAULT)
        if origin != str(brain.settings.config_file):
            notice(f"The vault is also set by {origin}, which wins over {brain.settings.config_file}.")
    if as_json:
        return show_json(setup)
    as_it_is = f"Using {setup.vault} as it is, with {count(setup.notes, 'note')}."
    show(safe(f"Made a new vault in {setup.vault}" if setup.created else as_it_is))
    show(safe(f"  Captures go to  {setup.daily_note}\n  Tasks to        {setup.tasks_file}"))
    show(safe(f"  Notes to        {setup.notes_folder}/\n  Files to        {setup.attachments_folder}/"))
    if setup.found:
        show(safe("Found in the vault:" + "".join(f"\n  {sentence}" for sentence in setup.found)))
    show(setup.importer)
    show('Change where things go with `brain config`. Next: brain add "Need to call Sam tomorrow"')
