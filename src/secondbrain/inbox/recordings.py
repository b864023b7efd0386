"""Recordings: saved first, transcribed after.

Until then the entry says that it waits. That line is the whole queue, so it survives whatever the vault survives.
What is not the speaker's words stands in a quotation, which filing passes over.
"""

import re
from dataclasses import dataclass

from secondbrain.errors import BrainError, NotFoundError
from secondbrain.inbox import hints
from secondbrain.inbox.amendments import amend, find_entry
from secondbrain.inbox.capture import storable
from secondbrain.index.query import parse
from secondbrain.models.speech import BadAudioError, transcriber_for
from secondbrain.runs.locks import turn
from secondbrain.vault.entries import Entry
from secondbrain.workspace import Workspace

WAITING = "Not transcribed yet."
SILENT = "No speech was heard."
MOST_AT_ONCE = 200
_WAITS = re.compile(rf"(?m)^(> !\[\[([^\]\n|]+)\]\])\n> {re.escape(WAITING)}$")


@dataclass(frozen=True)
class Heard:
    words: str
    problem: str = ""  # why there are none, and never will be


def player(path: str) -> str:
    return f"> ![[{path}]]"


def waiting_text(path: str) -> str:
    return f"{player(path)}\n> {WAITING}"


def spoken(entry: Entry) -> str:
    """The words after the player."""
    return re.sub(r"(?s)\A.*?^> !\[\[[^\n]*(?:\n>[^\n]*)*", "", entry.text, count=1, flags=re.MULTILINE).strip()


def hear(workspace: Workspace, path: str) -> Heard:
    """Raises when another try could do better."""
    transcriber, file = transcriber_for(workspace, path), workspace.vault.locate(path)
    if not file.is_file():
        raise NotFoundError(f"The recording {path} is not in the vault.")
    try:
        names = hints.names(workspace, transcriber.hosted)
    except BrainError as error:
        workspace.notify(f"Transcribing without the vault's names. {error}")
        names = []
    try:
        with turn(workspace.state, "speech", wait_seconds=-1):  # a small server holds one model, not two
            words = storable(workspace, transcriber.transcribe(file, names))
    except BadAudioError as error:
        return Heard("", f"It cannot be transcribed. {error}")
    return Heard(words, "" if words else SILENT)


def transcribe(workspace: Workspace, path: str, entry_id: str) -> Heard:
    """Put the words of an entry's recording into it. An entry that no longer waits is left as it is."""
    with turn(workspace.state, "recordings", wait_seconds=-1):
        entry = find_entry(workspace, path, entry_id)
        if not (waits := _WAITS.search(entry.text)):
            return Heard(spoken(entry))
        # Obsidian shortens the link when the file is moved.
        exact = workspace.vault.locate(waits[2]).is_file()
        heard = hear(workspace, waits[2] if exact else workspace.index.resolver().resolve(waits[2], path) or waits[2])
        settle(workspace, path, entry_id, heard)
    return heard


def settle(workspace: Workspace, path: str, entry_id: str, heard: Heard) -> None:
    below = f"\n\n{heard.words}" if heard.words else f"\n> {heard.problem}"
    amend(workspace, path, entry_id, lambda text: _WAITS.sub(lambda waits: waits[1] + below, text, 1), refile=True)


def waiting(workspace: Workspace) -> list[Entry]:
    hits = workspace.index.search(parse(f'"{WAITING}"'), MOST_AT_ONCE).hits
    found = (entry for path in sorted({hit.path for hit in hits}) for entry in workspace.note(path).entries)
    return [entry for entry in found if entry.ours and _WAITS.search(entry.text)]
