from collections.abc import Callable, Sequence
from datetime import datetime

from secondbrain.brain.area import Area
from secondbrain.chat import exchange, turns
from secondbrain.chat.actions import Kind
from secondbrain.chat.reply import Exchange, Material, Reply

__all__ = ["Conversation", "Exchange", "Kind", "Material", "Reply"]

DEFAULT = "default"


class Conversation(Area):
    """Each conversation has a name, such as `telegram:42`, and remembers its exchange across restarts."""

    def say(
        self,
        message: str,
        conversation: str = DEFAULT,
        *,
        key: str | None = None,
        at: datetime | None = None,
        type: str = "text",
        materials: Sequence[Material] = (),
        on_line: Callable[[str], None] | None = None,
    ) -> Reply:
        """Capture a thought, answer a question or carry out an instruction.

        `message` must hold the user's own words only. Other people's go in `materials`, where they cause no write.
        A message with a `key` acts once, however often it is delivered. `at` is when it was sent, and `type` labels
        a capture, as `voice` does. `on_line` gets each line of the reply as soon as it is checked.

        What cannot be done as asked is told in the reply. A failure that a retry could cure is raised.
        """
        return exchange.say(self._workspace, message, conversation, key, at, type, materials, on_line)

    def classify(self, message: str, conversation: str = DEFAULT, *, at: datetime | None = None) -> Kind:
        """What `say` would take this for, by rules alone. For a thought, `say` asks no model."""
        return exchange.classify(self._workspace, message, conversation, at)

    def history(self, conversation: str = DEFAULT, limit: int = 50) -> list[Exchange]:
        """The latest last."""
        return exchange.history(self._workspace, conversation, limit)

    def names(self) -> list[str]:
        return turns.names(self._workspace)

    def forget(self, conversation: str = DEFAULT) -> int:
        """Erase the exchange, and give the number of messages. What it wrote to the vault stays."""
        return exchange.forget(self._workspace, conversation)
