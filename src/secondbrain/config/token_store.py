"""`connections.json`: the tokens of services that were connected on the web page, encrypted.

Each connection is sealed by itself, so one that cannot be opened costs no other, and can be made again.
"""

import json
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from secrets import token_hex

from secondbrain import atomic
from secondbrain.config._cipher import Cipher
from secondbrain.encoding import decode
from secondbrain.errors import ConfigError
from secondbrain.versions import check_version

VERSION = 1
_NOT_SECRET = ("client_id", "expires_at", "type")


@dataclass(frozen=True)
class Sealed:
    account: str  # as the service names it
    provides: list[str]  # the settings whose values are inside
    by_password: bool
    salt: str
    data: str = field(repr=False)
    saved: list[str] = field(default_factory=list)  # the plain settings that were saved with it


class TokenStore:
    def __init__(self, config_dir: Path, cipher: Cipher) -> None:
        self._file = config_dir / "connections.json"
        self._cipher = cipher

    def all(self) -> dict[str, Sealed]:
        try:
            stored = json.loads(decode(self._file.read_bytes()).text)
            check_version(stored["version"], VERSION, self._file, ConfigError)
            return {service: Sealed(**sealed) for service, sealed in stored["connections"].items()}
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise ConfigError(f"Cannot read {self._file}: {error.strerror}.") from error
        except (ValueError, KeyError, TypeError, AttributeError):
            raise ConfigError(f"{self._file} is damaged. Remove it, and connect the services again.") from None

    def open(self, service: str, sealed: Sealed) -> dict[str, str]:
        try:
            return dict(json.loads(self._cipher.open(sealed.data, sealed.salt, sealed.by_password)))
        except ConfigError as error:
            raise ConfigError(
                f"The stored {service} token cannot be opened: {error}. Put it back, or connect the service again."
            ) from None

    def secrets(self) -> list[str]:
        """Of each connection that can be opened. One that cannot is in no use, and must not stop a capture."""
        found: list[str] = []
        with suppress(ConfigError):
            for service, sealed in self.all().items():
                with suppress(ConfigError):
                    found += _secret_values(self.open(service, sealed))
        return found

    def put(self, service: str, account: str, values: dict[str, str], saved: list[str]) -> None:
        """Call within `locked`."""
        stored = self.all()
        # One salt for the file: a capture opens every connection to redact it, and should derive only one key.
        salt = next((sealed.salt for sealed in stored.values()), None) or token_hex(16)
        data, by_password = self._cipher.seal(json.dumps(values), salt)
        self._save(stored | {service: Sealed(account, sorted(values), by_password, salt, data, saved)})

    def remove(self, service: str) -> None:
        """Call within `locked`."""
        self._save({name: sealed for name, sealed in self.all().items() if name != service})

    def locked(self) -> AbstractContextManager[None]:
        return self._cipher.locked()

    def _save(self, stored: dict[str, Sealed]) -> None:
        listed = {service: asdict(sealed) for service, sealed in stored.items()}
        atomic.write(self._file, json.dumps({"version": VERSION, "connections": listed}, indent=2).encode())


def _secret_values(values: dict[str, str]) -> list[str]:
    found = [str(value) for name, value in values.items() if name not in _NOT_SECRET]
    for value in [*found]:
        if value.startswith("{"):  # Google's sign-in is one setting, with two secrets inside
            with suppress(ValueError):
                found += _secret_values(json.loads(value))
    return found
