"""Capture a file: it is saved and has its entry before anything tries to read it."""

import hashlib
from dataclasses import dataclass, field, replace
from datetime import datetime

from secondbrain.errors import BrainError
from secondbrain.inbox import attachments, documents, recordings
from secondbrain.inbox.amendments import find_entry
from secondbrain.inbox.capture import capture, moment_of
from secondbrain.inbox.pictures import picture_type
from secondbrain.workspace import Workspace


@dataclass(frozen=True)
class Attached:
    path: str
    line: int  # of the entry's heading
    id: str
    run: int | None
    attachment: str
    transcript: str | None = None
    waits: bool = False  # to be transcribed, which the schedule tries again
    note: str | None = None  # holds the text of a photo, a document or a long recording
    problems: list[str] = field(default_factory=list)  # what could not be read, and why


def add_file(
    workspace: Workspace,
    data: bytes,
    name: str,
    caption: str = "",
    at: datetime | None = None,
    key: str | None = None,
    is_audio: bool = False,
) -> Attached:
    """Once the file has its entry nothing is raised: what could not be read of it is in `problems`.

    A file that is sent again with the same `key` is kept once. `is_audio` makes it a recording whatever its name.
    """
    at, is_audio = moment_of(workspace, at), is_audio or attachments.is_audio(name)
    path = attachments.save(workspace, data, name, at)
    type = "voice" if is_audio else "photo" if picture_type(data) else "file"
    # Another file under a key that was used before must not be left without an entry.
    key = key and f"{key}:{hashlib.sha256(data).hexdigest()}"
    kept = capture(workspace, entry_text(path, caption, is_audio), at, type, key)
    added = Attached(kept.path, kept.line, kept.id, kept.run, path)
    try:
        if is_audio:
            heard = recordings.transcribe(workspace, kept.path, kept.id)
            problems = [heard.problem] if heard.problem else []
            return replace(added, transcript=heard.words, note=heard.note or None, problems=problems)
        reading = documents.make_searchable(workspace, path, find_entry(workspace, kept.path, kept.id), caption)
        return replace(added, note=reading.note, problems=reading.problems)
    except BrainError as error:
        return replace(added, waits=is_audio, problems=[f"The file is saved, but not its text. {error}"])


def entry_text(path: str, caption: str, is_recording: bool) -> str:
    if is_recording:
        return f"{caption}\n\n{recordings.waiting_text(path)}".strip()
    return f"![[{path}]]\n\n{caption}".strip()
