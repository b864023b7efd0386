"""Text as vectors, from a local model or an endpoint. Import this only when they are wanted."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from secondbrain.config import Settings, vectors
from secondbrain.plugins import needs_extra

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from secondbrain.gate import Gate
    from secondbrain.local_models.worker import Worker

    Matrix = NDArray[np.float32]


class Encoder(Protocol):
    name: str  # vectors are comparable only under one name
    is_hosted: bool  # the text leaves this machine
    english_only: bool

    def encode(self, texts: Sequence[str], is_query: bool = False) -> Matrix:
        """One row of length 1 for each text. Raises `BrainError` when the model cannot be had."""


def encoder_for(settings: Settings, gate: Gate, worker: Worker | None = None) -> Encoder:
    """`worker` is the language model's, where that is to make them. No model is loaded until it is first used."""
    if worker:
        from secondbrain.index.encoders.built_in import BuiltInEncoder

        return BuiltInEncoder(worker)
    with needs_extra("vectors", "Search by meaning"):
        if settings[vectors.PROVIDER] == "local":
            from secondbrain.index.encoders.local import LocalEncoder

            return LocalEncoder(settings[vectors.MODEL], settings.cache_dir / "models")
        from secondbrain.index.encoders.endpoint import EndpointEncoder

        return EndpointEncoder(settings, gate)
