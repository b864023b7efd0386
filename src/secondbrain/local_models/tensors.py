"""Weights: a publisher's safetensors file, and our own small ones.

Each matrix of a publisher's is read when it is used, and dropped after. So nothing is converted after the download,
and the weights take only the system's file cache, which it can have back.
"""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
WEIGHTS = Path(__file__).with_name("weights")  # made by `make reader`


class Tensors:
    def __init__(self, file: Path) -> None:
        self._stream = file.open("rb", buffering=0)
        self._header = json.loads(self._stream.read(int.from_bytes(self._stream.read(8), "little")))
        self._start = self._stream.tell()

    def __getitem__(self, name: str) -> Floats:
        found = self._header[name]
        first, end = found["data_offsets"]
        return _floats(self._bytes(first, end - first), found["dtype"]).reshape(found["shape"])

    def rows(self, name: str, numbers: Sequence[int]) -> Floats:
        found = self._header[name]
        (first, end), (count, width) = found["data_offsets"], found["shape"]
        size = (end - first) // count
        stored = b"".join(self._bytes(first + number * size, size) for number in numbers)
        return _floats(stored, found["dtype"]).reshape(-1, width)

    def _bytes(self, first: int, count: int) -> bytes:
        self._stream.seek(self._start + first)
        return self._stream.read(count)


def learned(parts: Sequence[str], folder: Path | None = None) -> dict[str, dict[str, Floats]]:
    """Those of the parts that have been trained."""
    files = (file for file in (folder or WEIGHTS).glob("*.npz") if file.stem in parts)
    return {file.stem: {name: each.astype(np.float32) for name, each in np.load(file).items()} for file in files}


def _floats(stored: bytes, kind: str) -> Floats:
    """A bfloat16 is the upper half of a float32."""
    if kind != "BF16":
        return np.frombuffer(stored, {"F32": "<f4", "F16": "<f2"}[kind]).astype(np.float32, copy=False)
    wide: NDArray[np.uint32] = np.left_shift(np.frombuffer(stored, "<u2"), 16, dtype=np.uint32)
    return wide.view(np.float32)
