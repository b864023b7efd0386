"""How far a passage stands out from the rest of the vault, for one query.

Most of a vector tells what all of a person's notes share: their language, their tone, the same few names. Those
directions are damped, as BM25 damps common words.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

FEWEST_PASSAGES = 48  # from which a vault has habits
DAMPED_FROM, MOST_DAMPED = 50, 100  # directions, the strongest first

Matrix = NDArray[np.float32]


class Contrast:
    def __init__(self, sample: Matrix) -> None:
        self._centre = sample.mean(axis=0)
        centred = sample - self._centre
        _, strengths, directions = np.linalg.svd(centred, full_matrices=False)
        usual = max(float(strengths[min(DAMPED_FROM, len(strengths) // 4)]), 0.1)
        self._directions = directions[:MOST_DAMPED]
        self._damping = 1 - usual / np.hypot(strengths[:MOST_DAMPED], usual)
        self._sample = self._telling(sample)

    def to(self, query: Matrix) -> Callable[[Matrix], Matrix]:
        """Of each row, by how many standard deviations it is closer to the query than a passage usually is."""
        wanted = self._telling(query[None])[0]
        usual = self._sample @ wanted
        mean, spread = usual.mean(), max(float(usual.std()), 0.02)
        return lambda rows: np.maximum((self._telling(rows) @ wanted - mean) / spread, 0)

    def _telling(self, rows: Matrix) -> Matrix:
        centred = rows - self._centre
        return unit(centred - centred @ self._directions.T * self._damping @ self._directions)


def unit(rows: Matrix) -> Matrix:
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9), np.float32)
