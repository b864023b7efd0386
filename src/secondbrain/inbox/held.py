"""Captures that wait on disk, because their vault could not be known or reached. The next write takes them in."""

import hashlib
import json
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from secrets import token_hex

from secondbrain import atomic
from secondbrain.config import Settings, core
from secondbrain.encoding import clean
from secondbrain.errors import BrainError, ConfigError, ReadOnlyError, UsageError, VaultError
from secondbrain.inbox.capture import MAX_CAPTURE_CHARACTERS, Captured, capture, forgiving
from secondbrain.paths import expanded
from secondbrain.vault.setup import ensure_vault
from secondbrain.versions import check_version
from secondbrain.workspace import Notify, Workspace

VERSION = 1


def capture_or_hold(settings: Settings, notify: Notify, text: str, at: datetime | None) -> Captured:
    """For a door that does not keep the words when it fails, as a pipe does not. The error then says where they are."""
    try:
        workspace = forgiving(Workspace(settings, notify))
        ensure_vault(workspace)
        release(workspace, but=text)
        captured = capture(workspace, text, at)
    except (ConfigError, VaultError) as error:
        if isinstance(error, ReadOnlyError) or not (file := _hold(settings, notify, text, at)):
            raise
        cause = str(error).removesuffix(" Nothing was saved.").rstrip(".")
        told = (
            f"{cause}. Your words wait in {file}. The next `brain add` or `brain process` in that vault takes them in."
        )
        raise type(error)(told) from error
    _file(settings, text).unlink(missing_ok=True)  # they were said again
    return captured


def release(workspace: Workspace, but: str = "") -> None:
    settings = workspace.settings
    for file in files(settings):
        if not file.name.startswith(_prefix(settings)) or file == _file(settings, but):
            continue
        try:
            held = json.loads(file.read_bytes())
            check_version(held["version"], VERSION, file, ConfigError)
            text, at, key = held["text"], datetime.fromisoformat(held["at"]), held["key"]
        except FileNotFoundError:  # another process has just taken it in
            continue
        except (BrainError, OSError, ValueError, KeyError, TypeError):
            workspace.notify(f"{file} holds a capture that cannot be read. Take its words from there yourself.")
            continue
        with suppress(UsageError):  # such as a day that no capture can have. `doctor` names what stays
            workspace.notify(f"Saved a capture that had been waiting, to {capture(workspace, text, at, key=key).path}.")
            file.unlink(missing_ok=True)


def files(settings: Settings) -> list[Path]:
    """Of any vault, the oldest first."""
    return sorted((settings.data_dir / "held").glob("*.json"), key=lambda file: file.stat().st_mtime_ns)


def count(settings: Settings) -> int:
    """How many wait for this vault."""
    return sum(file.name.startswith(_prefix(settings)) for file in files(settings))


def _hold(settings: Settings, notify: Notify, text: str, at: datetime | None) -> Path | None:
    from secondbrain.config.redacted_store import redact_and_keep

    if not clean(text).strip() or len(text) > MAX_CAPTURE_CHARACTERS:
        return None
    words, moment = redact_and_keep(clean(text), settings, notify), (at or datetime.now(UTC)).isoformat()
    held = {"version": VERSION, "text": words, "at": moment, "key": token_hex(), "vault": _named_vault(settings)}
    try:
        atomic.write(_file(settings, text), json.dumps(held, ensure_ascii=False).encode())
    except OSError:
        return None
    return _file(settings, text)


def _file(settings: Settings, text: str) -> Path:
    """Named by the words, so that trying again doubles nothing."""
    return settings.data_dir / "held" / f"{_prefix(settings)}-{_hash(text.strip())}.json"


def _prefix(settings: Settings) -> str:
    return _hash(_named_vault(settings))


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def _named_vault(settings: Settings) -> str:
    """Empty for the usual one, which is wherever the settings say once they are put right."""
    return str(expanded(settings[core.VAULT]).resolve()) if settings.is_overridden(core.VAULT) else ""
