"""The language that the vault's owner has been writing in."""

from contextlib import suppress
from datetime import timedelta

from secondbrain.config.filing import REPORT_LANGUAGE
from secondbrain.errors import BrainError
from secondbrain.language.lexicon import USUAL
from secondbrain.language.recognition import language_of, possible_in
from secondbrain.workspace import Workspace

DAYS_BACK = 14
LATEST = 10  # entries


def spoken_in(workspace: Workspace, text: str) -> str:
    """That of `text`. Where it leaves a doubt, the one that is set for reports holds, or that of the last entries."""
    if len(possible := possible_in(text)) == 1:
        return possible[0]
    usual = USUAL
    with suppress(BrainError, OSError):  # no reason to refuse a message
        chosen = workspace.settings[REPORT_LANGUAGE]
        usual = language_of(_latest(workspace)) if chosen == "auto" else chosen
    return language_of(text, usual)


def _latest(workspace: Workspace) -> str:
    """From the daily notes themselves, since a message must not wait for the index."""
    said: list[str] = []
    for back in range(DAYS_BACK):
        path = workspace.layout.daily_note(workspace.spoken() - timedelta(days=back))
        if len(said) < LATEST and (workspace.vault.root / path).is_file():
            said += [entry.text for entry in reversed(workspace.note(path).entries) if entry.type in ("text", "voice")]
    return "\n".join(said[:LATEST])
