"""`redacted/`: what was taken out of the user's words as a credential, encrypted, in one file each."""

import hmac
import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from secondbrain import atomic
from secondbrain.config import Settings
from secondbrain.errors import ConfigError, NotFoundError
from secondbrain.language.redaction import redact
from secondbrain.versions import check_version

VERSION = 1
NAME_LENGTH = 8
_LETTERS = "bcdfghjkmnpqrtvw"  # so that no name reads as a word, a date or a number


@dataclass(frozen=True)
class Kept:
    name: str  # as in its mark: [redacted password NAME]
    kind: str
    date: date


class RedactedStore:
    def __init__(self, settings: Settings) -> None:
        self._folder = settings.config_dir / "redacted"
        self._cipher = settings.cipher

    def keep(self, kind: str, value: str) -> str:
        """Gives its name. That is the same for the same value, and without the key tells nothing about it."""
        with self._cipher.locked():
            key = self._cipher.key().encode()
            name = "".join(_LETTERS[byte % 16] for byte in hmac.digest(key, value.encode(), "sha256")[:NAME_LENGTH])
            salt = hmac.digest(key, b"", "sha256").hex()[:32]  # one for all, since deriving a key is slow
            data, by_password = self._cipher.seal(value, salt)
            stored = {"kind": kind, "date": str(date.today()), "by_password": by_password, "salt": salt, "data": data}
            atomic.write(self._folder / f"{name}.json", json.dumps({"version": VERSION} | stored).encode())
        return name

    def all(self) -> list[Kept]:
        """The latest last."""
        return sorted((self._read(file)[0] for file in self._folder.glob("*.json")), key=lambda kept: kept.date)

    def open(self, name: str) -> tuple[Kept, str]:
        kept, sealed = self._read(self._file(name))
        try:
            return kept, self._cipher.open(*sealed)
        except ConfigError as error:
            raise ConfigError(f"The {kept.kind} {name} cannot be opened: {error}.") from None

    def erase(self, name: str) -> None:
        self._file(name).unlink()

    def _file(self, name: str) -> Path:
        if not (name and set(name) <= set(_LETTERS) and (file := self._folder / f"{name[:100]}.json").is_file()):
            raise NotFoundError(f"Nothing named {name!r} is kept on this machine. `brain redacted` lists what is.")
        return file

    def _read(self, file: Path) -> tuple[Kept, tuple[str, str, bool]]:
        try:
            stored = json.loads(file.read_bytes())
            check_version(stored["version"], VERSION, file, ConfigError)
            kept = Kept(file.stem, stored["kind"], date.fromisoformat(stored["date"]))
            return kept, (stored["data"], stored["salt"], stored["by_password"])
        except (ValueError, KeyError, TypeError):
            raise ConfigError(f"{file} is damaged. Move it away.") from None


def redact_and_keep(text: str, settings: Settings, notify: Callable[[str], None]) -> str:
    """What cannot be kept is not taken out: the gate and the backup still hold it back."""
    names: list[str] = []

    def keep(kind: str, value: str) -> str:
        names.append(RedactedStore(settings).keep(kind, value))
        return names[-1]

    try:
        redacted = redact(text, settings.secrets(), keep)
    except ConfigError as error:
        notify(f"What looks like a credential stays in the text, since it cannot be kept anywhere else. {error}")
        return text
    if names:
        name = names[0] if len(names) == 1 else "NAME"
        notify(f"{redacted.notice} It is kept encrypted: `brain redacted {name}` shows it.")
    return redacted.text
