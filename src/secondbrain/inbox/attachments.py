"""Save a file in the day's attachments folder.

This is no run: the log would hold a second copy of every file, and captures would wait while it was written.
The capture's run names the file, and its undo takes it into the log.
"""

import hashlib
import re
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from secondbrain.errors import UsageError, VaultError
from secondbrain.inbox.capture import attachments_of_the_day, storable
from secondbrain.runs import disk
from secondbrain.vault.layout import numbered
from secondbrain.vault.links import name_key, safe_name
from secondbrain.workspace import Workspace

MAX_BYTES = 200 * 1024 * 1024
_STAGED = ".brain-file-*.tmp"
_ABANDONED_SECONDS = 3600
AUDIO_ENDINGS = frozenset("3gp aac aiff amr caf flac m4a mp3 oga ogg opus wav weba wma".split())


def read_file(file: Path) -> bytes:
    try:
        if not file.is_file():
            raise UsageError(f"{file} {'is not a file' if file.exists() else 'does not exist'}.")
        if file.stat().st_size > MAX_BYTES:
            raise UsageError(f"{file} is larger than {MAX_BYTES >> 20} MB.")
        return file.read_bytes()
    except OSError as error:
        raise UsageError(f"Cannot read {file}: {error.strerror}.") from error


def is_audio(name: str) -> bool:
    return name.rpartition(".")[2].lower() in AUDIO_ENDINGS


def save(workspace: Workspace, data: bytes, name: str, at: datetime) -> str:
    """Gives the file's path. The same bytes under the same name and day are kept once."""
    if not data:
        raise UsageError(f"{name} is empty.")
    folder = attachments_of_the_day(workspace, at)
    place = workspace.vault.locate(folder)
    # In the one folder above, where what a kill has left is found without a search.
    staged = place.parent / _STAGED.replace("*", hashlib.sha256(data).hexdigest()[:12])
    with workspace.writer.locked():  # refuses a vault that is read-only
        mount = workspace.writer.mount()
    try:
        mount.make_folder(place)
        _sweep(staged.parent)
        disk.stage(staged, data, staged)
        with workspace.writer.locked():
            mount.check()
            taken = {name_key(file.name): file for file in place.iterdir()}
            for candidate in numbered(_file_name(storable(workspace, name))):
                if (other := taken.get(name_key(candidate))) is None:
                    disk.replace(staged, place / candidate)
                    break
                if other.is_file() and other.stat().st_size == len(data) and other.read_bytes() == data:
                    candidate = other.name
                    break
    except OSError as error:
        mount.check()
        raise VaultError(f"Cannot write to {folder}: {error.strerror}. Nothing was saved.") from error
    finally:
        disk.discard(staged)
        if mount.is_gone:
            mount.remove_folders()
    return f"{folder}/{candidate}"


def _sweep(folder: Path) -> None:
    """A newer one may be another process's."""
    for file in folder.glob(_STAGED):
        with suppress(OSError):
            if time.time() - file.stat().st_mtime > _ABANDONED_SECONDS:
                file.unlink()


def _file_name(name: str) -> str:
    stem, ending = parts.groups() if (parts := re.fullmatch(r"(?s)(.*)\.([A-Za-z0-9]{1,10})", name)) else (name, "bin")
    # As a note, someone else's Markdown would add tasks and entries to the vault.
    return f"{safe_name(stem)}.{'md.txt' if ending.lower() == 'md' else ending.lower()}"
