"""Whether the local models can be used now, and fetching them when they cannot."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from secondbrain.config import Settings
from secondbrain.config import models as config
from secondbrain.local_models import files
from secondbrain.paths import expanded

RETRY_SECONDS = 15 * 60  # after a failure, unless the user asks
STALL_SECONDS = 20  # with no new byte, nobody waits any longer
ADVICE = "Run `brain models --fetch` with a connection, or set local_models_folder to a copy of the model."


@dataclass(frozen=True)
class Supply:
    state: Literal["ready", "off", "fetching", "absent", "broken"]
    folder: Path | None = field(default=None, metadata={"json": False})
    problem: str = ""
    name: str = files.NAME
    megabytes: int = files.MEGABYTES

    @property
    def notice(self) -> str:
        """For when they were wanted."""
        if self.state == "fetching":
            return f"The language model ({self.megabytes} MB) is being fetched. The rules read until it is here."
        if self.state in ("absent", "broken"):
            return "The language model is not there, so the rules read in its place. `brain doctor` says what to do."
        return ""


def look(settings: Settings, closely: bool = False) -> Supply:
    """`closely` reads every byte again, and changes nothing."""
    if not settings[config.LOCAL_MODELS]:
        return Supply("off")
    own, problem = settings[config.LOCAL_MODELS_FOLDER], ""
    for folder in [expanded(own)] if own else files.fetched():
        if not (problem := files.flaw(folder, None if closely else _notes(settings) / "checked")):
            return Supply("ready", folder)
    if not own and _is_fetching(settings):
        return Supply("fetching")
    with suppress(OSError):
        cause = "" if own else (_notes(settings) / "failure").read_text(encoding="utf-8")
        problem = f"The download failed: {cause.rstrip('.')}." if cause else problem
    return Supply("broken", problem=problem) if problem else Supply("absent")


def obtain(settings: Settings, progress: Callable[[str, int, int], None] | None = None, insist: bool = False) -> Supply:
    """Start the download if it is due. Only with `progress` does this wait for it."""
    supply, failure = look(settings, closely=insist), _notes(settings) / "failure"
    if supply.state in ("ready", "off") or settings[config.LOCAL_MODELS_FOLDER]:
        return supply
    started = None
    try:
        if supply.state != "fetching":
            if not insist and failure.exists() and 0 <= time.time() - failure.stat().st_mtime < RETRY_SECONDS:
                return supply
            started = _start(settings)
    except OSError as error:
        return Supply("broken", problem=f"The download cannot start: {error}.")
    size, since = -1, time.monotonic()
    while started.poll() is None if started else _is_fetching(settings):
        if progress is None or (not insist and time.monotonic() - since > STALL_SECONDS):
            return Supply("fetching")
        if size != (now := _bytes_fetched()):
            size, since = now, time.monotonic()
            progress(
                f"Fetching the language model, {files.MEGABYTES} MB",
                min(size // 10**6, files.MEGABYTES - 1),
                files.MEGABYTES,
            )
        time.sleep(0.1)
    if progress and size > 0:
        progress(f"Fetching the language model, {files.MEGABYTES} MB", files.MEGABYTES, files.MEGABYTES)
    return look(settings)


def _notes(settings: Settings) -> Path:
    return settings.cache_dir / "local-models"


def _start(settings: Settings) -> "subprocess.Popen[bytes]":
    notes, quiet = _notes(settings), subprocess.DEVNULL
    notes.mkdir(parents=True, exist_ok=True)
    command = [sys.executable, "-P", "-m", f"{__package__}.download", str(notes / "lock"), str(notes / "failure")]
    # Over plain HTTP the file grows as it comes, which is our progress, and memory stays flat.
    environment = os.environ | {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_XET": "1"}
    return subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, env=environment, start_new_session=True)


def _is_fetching(settings: Settings) -> bool:
    from filelock import FileLock, Timeout

    if not (lock := _notes(settings) / "lock").exists():
        return False
    try:
        with FileLock(lock, blocking=False):
            return False
    except Timeout:
        return True
    except OSError:
        return False


def _bytes_fetched() -> int:
    total = 0
    for file in files.repository().glob("blobs/*"):
        with suppress(OSError):  # it has just been renamed
            total += file.stat().st_size
    return total
