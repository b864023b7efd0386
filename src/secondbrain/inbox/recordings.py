"""Recordings: saved first, transcribed after.

Until then the entry says that it waits. That line is the whole queue, so it survives whatever the vault survives.
What is not the speaker's words stands in a quotation, which filing passes over. A long recording's words go into a
note of their own, with their times, since they may be anyone's.
"""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from secondbrain.errors import BadAudioError, BrainError, NotFoundError
from secondbrain.formats.text import Part, Text
from secondbrain.inbox import documents, hints
from secondbrain.inbox.amendments import amend, find_entry
from secondbrain.inbox.capture import storable
from secondbrain.index.query import parse
from secondbrain.models.speech import transcriber_for
from secondbrain.runs.locks import turn
from secondbrain.vault import frontmatter
from secondbrain.vault.entries import Entry
from secondbrain.vault.files import text_note
from secondbrain.workspace import Workspace

WAITING = "Not transcribed yet."
SILENT = "No speech was heard."
MOST_AT_ONCE = 200
LONG_SECONDS, LONG_CHARACTERS = 300, 4000
LONG_FOR_TWO = 6  # changes of speaker. One voice is now and then taken for two
_WAITS = re.compile(rf"(?m)^(> !\[\[([^\]\n|]+)\]\])\n> {re.escape(WAITING)}$")
_KEPT = re.compile(r"(?m)^> !\[\[([^\]\n|]+)\]\]\n> \[\[([^\]\n|]+)\|Transcript\]\]$")


@dataclass(frozen=True)
class Heard:
    words: str
    problem: str = ""  # why there are none, and never will be
    parts: list[Part] = field(default_factory=list)  # of a long recording
    note: str = ""  # holds these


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
            parts = transcriber.transcribe(file, names)
    except BadAudioError as error:
        return Heard("", f"It cannot be transcribed. {error}")
    words = " ".join(part.text for part in parts)
    changes = sum(one.speaker != other.speaker for one, other in pairwise(parts))
    if len(words) < LONG_CHARACTERS and changes < LONG_FOR_TWO and all((p.seconds or 0) < LONG_SECONDS for p in parts):
        return Heard(words := storable(workspace, words), "" if words else SILENT)
    timed = [replace(part, seconds=part.seconds or 0, speaker=part.speaker * bool(changes)) for part in parts]
    turns = [replace(turn, text=storable(workspace, turn.text)) for turn in Text("transcript", timed).turns]
    return Heard("\n\n".join(turn.said for turn in turns), parts=turns, note=text_note(path))


def transcribe(workspace: Workspace, path: str, entry_id: str) -> Heard:
    """Put the words of an entry's recording into it. An entry that no longer waits is left as it is."""
    with turn(workspace.state, "recordings", wait_seconds=-1):
        entry = find_entry(workspace, path, entry_id)
        if not (waits := _WAITS.search(entry.text)):
            return (
                Heard(spoken(entry)) if not (kept := _KEPT.search(entry.text)) else _kept(workspace, kept[1], kept[2])
            )
        # Obsidian shortens the link when the file is moved.
        exact = workspace.vault.locate(waits[2]).is_file()
        heard = hear(workspace, waits[2] if exact else workspace.index.resolver().resolve(waits[2], path) or waits[2])
        settle(workspace, path, entry_id, heard)
    return heard


def _kept(workspace: Workspace, recording: str, note: str) -> Heard:
    return Heard(documents.text_of(workspace, recording) or "", note=f"{note}.md")


def settle(workspace: Workspace, path: str, entry_id: str, heard: Heard) -> None:
    below = f"\n\n{heard.words}" if heard.words else f"\n> {heard.problem}"
    if heard.note:
        _write_down(workspace, find_entry(workspace, path, entry_id), heard)
        below = f"\n> [[{heard.note[:-3]}|Transcript]]"
    amend(workspace, path, entry_id, lambda text: _WAITS.sub(lambda waits: waits[1] + below, text, 1), refile=True)


def _write_down(workspace: Workspace, entry: Entry, heard: Heard) -> None:
    waits = _WAITS.search(entry.text)
    with workspace.writer.capture() as changes:
        if waits and changes.read_bytes(heard.note) is None:
            text = f"![[{waits[2]}]]\n\n{Text('transcript', heard.parts).markdown}"
            changes.write(heard.note, frontmatter.update(text, entry.properties_of("transcript")))
            changes.summary = f"Wrote down the words of {waits[2]}"
            changes.details = {"entry": entry.id}


def waiting(workspace: Workspace) -> list[Entry]:
    hits = workspace.index.search(parse(f'"{WAITING}"'), MOST_AT_ONCE).hits
    found = (entry for path in sorted({hit.path for hit in hits}) for entry in workspace.note(path).entries)
    return [entry for entry in found if entry.ours and _WAITS.search(entry.text)]
