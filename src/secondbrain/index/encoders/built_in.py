"""Vectors from the language model, which also reads captures."""

import time
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from secondbrain.index.encoders.conventions import unit_rows
from secondbrain.local_models.files import LANGUAGE
from secondbrain.local_models.worker import Worker

TEXTS_PER_CALL = 16


class BuiltInEncoder:
    name, is_hosted, english_only = LANGUAGE.name, False, False

    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    def encode(self, texts: Sequence[str], is_query: bool = False) -> NDArray[np.float32]:
        rows = []
        for first in range(0, len(texts), TEXTS_PER_CALL):
            rows.append(self._worker.vectors(texts[first : first + TEXTS_PER_CALL]))
            time.sleep(0.001)  # a message that waits for the model gets its turn
        return unit_rows(np.concatenate(rows))
