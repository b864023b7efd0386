"""Whether a local model can be used now, and fetching it when it cannot."""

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
from secondbrain.local_models.files import LANGUAGE, Published
from secondbrain.paths import expanded

RETRY_SECONDS = 15 * 60  # after a failure, unless the user asks
STALL_SECONDS = 20  # with no new byte, nobody waits any longer
ADVICE = "Run `brain models --fetch` with a connection, or set local_models_folder to a copy of the models."

State = Literal["ready", "off", "fetching", "absent", "broken"]


@dataclass(frozen=True)
class Supply:
    job: str
    name: str
    megabytes: int
    state: State
    folder: Path | None = field(default=None, metadata={"json": False})
    problem: str = ""

    @classmethod
    def of(cls, model: Published, state: State, folder: Path | None = None, problem: str = "") -> "Supply":
        return cls(model.job, model.name, model.megabytes, state, folder, problem)

    @property
    def notice(self) -> str:
        """For when it was wanted."""
        if self.state == "fetching":
            return f"The {self.job} model ({self.megabytes} MB) is being fetched. The rules read until it is here."
        if self.state in ("absent", "broken"):
            return "A local model is not there, so the rules read in its place. `brain doctor` says what to do."
        return ""


def look(settings: Settings, model: Published = LANGUAGE, closely: bool = False) -> Supply:
    """`closely` reads every byte again, and changes nothing."""
    if not settings[config.LOCAL_MODELS]:
        return Supply.of(model, "off")
    own, problem, notes = settings[config.LOCAL_MODELS_FOLDER], "", _notes(settings, model)
    for folder in [expanded(own) / model.short_name] if own else model.fetched():
        if not (problem := model.flaw(folder, None if closely else notes / "checked")):
            return Supply.of(model, "ready", folder)
    if not own and _is_fetching(notes):
        return Supply.of(model, "fetching")
    with suppress(OSError):
        cause = "" if own else (notes / "failure").read_text(encoding="utf-8")
        problem = f"The download failed: {cause.rstrip('.')}." if cause else problem
    return Supply.of(model, "broken" if problem else "absent", problem=problem)


def obtain(
    settings: Settings,
    model: Published = LANGUAGE,
    progress: Callable[[str, int, int], None] | None = None,
    insist: bool = False,
) -> Supply:
    """Start the download if it is due. Only with `progress` does this wait for it."""
    supply, notes = look(settings, model, closely=insist), _notes(settings, model)
    if supply.state in ("ready", "off") or settings[config.LOCAL_MODELS_FOLDER]:
        return supply
    started, failure = None, notes / "failure"
    try:
        if supply.state != "fetching":
            if not insist and failure.exists() and 0 <= time.time() - failure.stat().st_mtime < RETRY_SECONDS:
                return supply
            started = _start(model, notes)
    except OSError as error:
        return Supply.of(model, "broken", problem=f"The download cannot start: {error}.")
    size, since, whole = -1, time.monotonic(), model.megabytes
    doing = f"Fetching the {model.job} model, {whole} MB"
    while started.poll() is None if started else _is_fetching(notes):
        if progress is None or (not insist and time.monotonic() - since > STALL_SECONDS):
            return Supply.of(model, "fetching")
        if size != (now := _bytes_fetched(model)):
            size, since = now, time.monotonic()
            progress(doing, min(size // 10**6, whole - 1), whole)
        time.sleep(0.1)
    if progress and size > 0:
        progress(doing, whole, whole)
    return look(settings, model)


def _notes(settings: Settings, model: Published) -> Path:
    return settings.cache_dir / "local-models" / model.job


def _start(model: Published, notes: Path) -> "subprocess.Popen[bytes]":
    notes.mkdir(parents=True, exist_ok=True)
    command = [sys.executable, "-P", "-m", f"{__package__}.download", model.job, notes / "lock", notes / "failure"]
    # Over plain HTTP the file grows as it comes, which is our progress, and memory stays flat.
    environment, quiet = os.environ | {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_XET": "1"}, subprocess.DEVNULL
    return subprocess.Popen(
        list(map(str, command)), stdin=quiet, stdout=quiet, stderr=quiet, env=environment, start_new_session=True
    )


def _is_fetching(notes: Path) -> bool:
    from filelock import FileLock, Timeout

    if not (lock := notes / "lock").exists():
        return False
    try:
        with FileLock(lock, blocking=False):
            return False
    except Timeout:
        return True
    except OSError:
        return False


def _bytes_fetched(model: Published) -> int:
    total = 0
    for file in model.repository.glob("blobs/*"):
        with suppress(OSError):  # it has just been renamed
            total += file.stat().st_size
    return total
