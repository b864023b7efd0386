from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from secondbrain.brain.area import Area
from secondbrain.inbox.capture import Captured, capture
from secondbrain.vault.setup import Setup, ensure_vault, init

if TYPE_CHECKING:
    from secondbrain.inbox.media import Attached


class Inbox(Area):
    def init(self) -> Setup:
        return init(self._workspace)

    def add(self, text: str, at: datetime | None = None, type: str = "text", key: str | None = None) -> Captured:
        ensure_vault(self._workspace)
        return capture(self._workspace, text, at, type, key)

    def add_file(self, file: Path, caption: str = "", at: datetime | None = None, is_audio: bool = False) -> "Attached":
        from secondbrain.inbox.attachments import read_file

        return self.upload(file.name, read_file(file), caption, at, is_audio=is_audio)

    def upload(
        self,
        name: str,
        data: bytes,
        caption: str = "",
        at: datetime | None = None,
        key: str | None = None,
        is_audio: bool = False,
    ) -> "Attached":
        """The file is saved first. What then cannot be read of it is in the result's `problems`, and is not raised."""
        from secondbrain.inbox.media import add_file

        ensure_vault(self._workspace)
        return add_file(self._workspace, data, name, caption, at, key, is_audio)
