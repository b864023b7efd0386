"""What a provider implements. Its entry point names a module with `connect(name, settings) -> Provider`."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from secondbrain.errors import ServiceError

# Starts every prompt given to a command. An agent may log it, and its log must not come back as a memory.
OWN_PROMPT_MARKER = "[secondbrain automated request]"
REASONING_TOKENS = 8192


class ModelError(ServiceError):
    """The model gave no usable reply. The message is one line, and says what to do."""


class TooLongError(ModelError):
    """The prompt does not fit. A shorter one may work."""


@dataclass(frozen=True)
class Image:
    data: bytes
    media_type: str = "image/jpeg"


@dataclass(frozen=True)
class Request:
    system: str
    prompt: str
    images: Sequence[Image]
    schema: dict[str, Any] | None  # JSON Schema of the reply
    context: int  # tokens
    max_tokens: int  # of the reply
    timeout: float  # seconds for the whole reply
    reasoning_tokens: int = 0  # to add to `max_tokens` where reasoning counts against it. The context has room for both
    is_repair: bool = False  # the reply before this did not follow the schema


@dataclass(frozen=True)
class End:
    """Closes a reply. A count that the provider does not know is left at 0, and then estimated."""

    prompt_tokens: int = 0
    reply_tokens: int = 0
    cut: bool = False  # the reply reached its limit


Reply = Generator[str | End, None, None]


class Provider(Protocol):
    name: str  # of the model
    hosted: bool  # whether prompts may leave the user's own network
    context: int  # tokens, unless the user sets another size

    def generate(self, request: Request) -> Reply:
        """Pieces of text as they arrive, then an `End`. A failure is a `ModelError`."""
