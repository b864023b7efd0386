from contextlib import AbstractContextManager

from secondbrain.brain.area import Area
from secondbrain.frontends.telegram.lanes import Lanes
from secondbrain.frontends.telegram.message import (
    BusyError,
    Chat,
    Earlier,
    File,
    Message,
    Outgoing,
    RefusedError,
    TooBigError,
)
from secondbrain.frontends.telegram.service import running
from secondbrain.frontends.telegram.wording import COMMANDS, Wording

__all__ = [
    "COMMANDS",
    "Assistant",
    "BusyError",
    "Earlier",
    "File",
    "Lanes",
    "Message",
    "Outgoing",
    "RefusedError",
    "TooBigError",
    "Wording",
]


class Assistant(Area):
    def running(self, chat: Chat) -> AbstractContextManager[Lanes]:
        """Meanwhile, messages given to `receive` are kept and answered, and the schedule runs."""
        return running(self._workspace, chat)
