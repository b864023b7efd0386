"""Encryption for what we store in the settings folder, by the user's password or else by a generated key.

That key is in the data folder, because people copy their settings folder to other places.
"""

import base64
import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from secrets import token_hex
from typing import TYPE_CHECKING

from secondbrain import atomic
from secondbrain.errors import ConfigError

if TYPE_CHECKING:
    from cryptography.fernet import Fernet


class Cipher:
    def __init__(self, data_dir: Path, password: Callable[[], str]) -> None:
        self._password = password
        self._key_file = data_dir / "connections.key"

    def seal(self, text: str, salt: str) -> tuple[str, bool]:
        """Also gives whether the password was used. Call within `locked`."""
        password = self._password()
        return _fernet(password or self.key(), salt).encrypt(text.encode()).decode(), bool(password)

    def open(self, data: str, salt: str, by_password: bool) -> str:
        from cryptography.fernet import InvalidToken

        secret = self._password() if by_password else self._stored_key()
        try:
            return _fernet(secret, salt).decrypt(data).decode()
        except (InvalidToken, ValueError):
            key = "SB_ENCRYPTION_PASSWORD" if by_password else f"the key in {self._key_file}"
            raise ConfigError(f"{key} is missing or has changed") from None

    def key(self) -> str:
        """The generated one, made if need be. Call within `locked`."""
        if not self._stored_key():
            atomic.write(self._key_file, token_hex(32).encode())
        return self._stored_key()

    @contextmanager
    def locked(self) -> Iterator[None]:
        from filelock import FileLock

        try:
            self._key_file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with FileLock(self._key_file.with_suffix(".lock")):
                yield
        except OSError as error:
            raise ConfigError(f"Cannot write {error.filename}: {error.strerror}.") from error

    def _stored_key(self) -> str:
        try:
            return self._key_file.read_text("utf-8", errors="replace").strip()
        except FileNotFoundError:
            return ""
        except OSError as error:
            raise ConfigError(f"Cannot read {self._key_file}: {error.strerror}") from error


@lru_cache(maxsize=16)
def _fernet(secret: str, salt: str) -> "Fernet":
    """Slow on purpose, since the secret may be a password that a person chose."""
    from cryptography.fernet import Fernet

    key = hashlib.scrypt(secret.encode(errors="replace"), salt=salt.encode(), n=2**15, r=8, p=1, maxmem=2**26, dklen=32)
    return Fernet(base64.urlsafe_b64encode(key))
