"""What a source is given to do one request with, and where it says what it left out."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

from secondbrain.config import Setting
from secondbrain.sources.credentials import credential
from secondbrain.sources.document import Upload
from secondbrain.sources.window import Window, read_window
from secondbrain.workspace import Workspace

if TYPE_CHECKING:
    from secondbrain.network import Service
    from secondbrain.sources.source import Dated

NOTICED_WAIT_SECONDS = 5


class Context:
    def __init__(self, workspace: Workspace, trusted: bool = False, uploads: Sequence[Upload] = ()) -> None:
        self.settings = workspace.settings
        self.progress = workspace.progress
        self.trusted = trusted  # typed on the user's own command line, so it may name local files and addresses
        self.uploads = uploads
        self.notices: list[str] = []
        self.omitted = 0
        self.tokens: list[str] = []
        self.covered: Window | None = None
        self.patience: dict[str, Any] = {}  # a service's `timeout` and `attempts`, where the usual ones will not do
        self._workspace = workspace
        self._services: list[Service] = []

    def token(self, setting: Setting[str]) -> str:
        """A credential, or "". It is kept out of documents and errors from then on."""
        if value := credential(self._workspace, setting):
            self.tokens.append(value)
        return value

    def service(
        self, name: str, root: str, headers: Mapping[str, str] | None = None, kind: type[Service] | None = None
    ) -> Service:
        """An HTTP client that talks to `root` alone, waits when told to, and is closed when the request ends."""
        from secondbrain.network import Service

        def wait(seconds: float) -> None:
            if seconds >= NOTICED_WAIT_SECONDS:
                self._workspace.notify(f"{name} asks for a wait of {seconds:.0f} seconds.")
            time.sleep(seconds)

        service = (kind or Service)(name, root, headers, sleep=wait, **self.patience)
        self._services.append(service)
        return service

    def window(self, arguments: Dated, usual_days: float) -> Window:
        """`usual_days` holds when the request names no period. 0 is all time."""
        length = timedelta(days=arguments.days, hours=arguments.hours) or timedelta(days=usual_days)
        self.covered = read_window(self._workspace, arguments.since, arguments.until, length)
        return self.covered

    def has_folder(self, name: str) -> bool:
        """Whether the vault has it at its top, in any case."""
        return any(folder.name.lower() == name.lower() for folder in self._workspace.root.glob("*/"))

    def now(self) -> datetime:
        return self._workspace.spoken()

    def local(self, moment: datetime | str) -> datetime:
        """As the user's clock showed it. Text is ISO 8601."""
        return self._workspace.spoken(datetime.fromisoformat(moment) if isinstance(moment, str) else moment)

    def leave_out(self, notice: str, documents: int = 0) -> None:
        """Nothing is dropped in silence: say what was, and how many whole documents."""
        self.notices.append(notice)
        self.omitted += documents

    def close(self) -> None:
        for service in self._services:
            service.close()
