"""A conversation in parts that fit the distiller, with its credentials taken out first."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from secondbrain.memory.dream.scanner import DatedTurn
from secondbrain.memory.logs.turns import Role
from secondbrain.models import estimate_tokens
from secondbrain.models.tokens import pieces

LABEL_TOKENS = 8


@dataclass(frozen=True)
class Speech:
    """A turn, or a piece of a long one."""

    role: Role
    text: str
    at: datetime
    folder: str


def parts(turns: Iterable[DatedTurn], room: int, redact: Callable[[str], str]) -> Iterator[list[Speech]]:
    """`room` is in tokens. A turn is redacted whole, so that no cut hides half a credential."""
    part: list[Speech] = []
    used = 0
    for turn, at, _, _ in turns:
        for piece in filter(None, map(str.strip, pieces(redact(turn.text), room - LABEL_TOKENS))):
            size = estimate_tokens(piece) + LABEL_TOKENS
            if part and used + size > room:
                yield part
                part, used = [], 0
            if part and (part[-1].role, part[-1].at) == (turn.role, at):  # a snippet may run across both
                piece = f"{part.pop().text}\n\n{piece}"
            part.append(Speech(turn.role, piece, at, turn.folder))
            used += size
    if part:
        yield part
