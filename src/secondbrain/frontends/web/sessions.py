"""The browsers that are signed in: an empty file for each, so that several servers need no lock."""

import hmac
import secrets
import time
from contextlib import suppress
from pathlib import Path

from secondbrain import atomic
from secondbrain.errors import BrainError

SESSION_SECONDS = 30 * 24 * 3600


class Sessions:
    """A file's name gives away neither the cookie nor the token, and fits no cookie once the token is changed."""

    def __init__(self, folder: Path, token: str) -> None:
        self._folder = folder
        self._token = token

    def begin(self) -> str:
        """Gives the cookie's value."""
        cookie = secrets.token_urlsafe(32)
        try:
            atomic.write(self._file(cookie), b"")
        except OSError as error:
            raise BrainError(f"The server cannot record the sign-in: {error.strerror}.") from error
        with suppress(OSError):
            for file in self._folder.iterdir():
                if not _is_current(file):
                    file.unlink()
        return cookie

    def holds(self, cookie: str) -> bool:
        return bool(cookie) and _is_current(self._file(cookie))

    def end(self, cookie: str) -> None:
        if not self.holds(cookie):
            return
        try:
            self._file(cookie).unlink(missing_ok=True)
        except OSError as error:
            raise BrainError(f"The server cannot end the session: {error.strerror}. Change web_token.") from error
        atomic.sync_folder(self._folder)

    def _file(self, cookie: str) -> Path:
        return self._folder / hmac.new(self._token.encode(), cookie.encode(errors="replace"), "sha256").hexdigest()


def _is_current(file: Path) -> bool:
    try:
        return time.time() - file.stat().st_mtime < SESSION_SECONDS
    except OSError:
        return False
