"""Granite's multilingual encoder, a ModernBERT, in numpy.

Each matrix is read from the publisher's file when it is used, and dropped after. So nothing is converted after the
download, and the weights take only the system's file cache, which it can have back.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

LAYERS, WIDTH, HEADS = 12, 384, 12
GLOBAL_EVERY, REACH = 3, 64  # in the other layers a token sees only so many on either side
GLOBAL_BASE, LOCAL_BASE = 150_000.0, 160_000.0  # of the rotary positions
TOKENS_AT_ONCE = 384


class Encoder:
    def __init__(self, file: Path) -> None:
        self._stream = file.open("rb", buffering=0)
        self._header = json.loads(self._stream.read(int.from_bytes(self._stream.read(8), "little")))
        self._start = self._stream.tell()

    def states(self, texts: Sequence[Sequence[int]], adapter: Mapping[str, Floats]) -> Iterator[Floats]:
        """For each text a row for each token. `adapter` holds low-rank changes, and may end the encoder early."""
        batch: list[Sequence[int]] = []
        for ids in texts:
            if batch and sum(map(len, batch)) + len(ids) > TOKENS_AT_ONCE:
                yield from self._forward(batch, adapter)
                batch = []
            batch.append(ids)
        if batch:
            yield from self._forward(batch, adapter)

    def rows(self, ids: Sequence[int]) -> Floats:
        first = self._header["embeddings.tok_embeddings.weight"]["data_offsets"][0]
        return _widened(b"".join(self._bytes(first + token * WIDTH * 2, WIDTH * 2) for token in ids)).reshape(-1, WIDTH)

    def weight(self, name: str) -> Floats:
        found = self._header[f"{name}.weight"]
        first, end = found["data_offsets"]
        return _widened(self._bytes(first, end - first)).reshape(found["shape"])

    def _bytes(self, first: int, count: int) -> bytes:
        self._stream.seek(self._start + first)
        return self._stream.read(count)

    def _forward(self, texts: list[Sequence[int]], adapter: Mapping[str, Floats]) -> list[Floats]:
        def through(name: str, x: Floats) -> Floats:
            y = x @ self.weight(name).T
            if f"{name}.down" in adapter:
                y += x @ adapter[f"{name}.down"].T @ adapter[f"{name}.up"].T
            return y

        bounds = list(pairwise([0, *accumulate(map(len, texts))]))
        places = np.concatenate([np.arange(len(ids)) for ids in texts])
        x = _normed(self.rows([token for ids in texts for token in ids])) * self.weight("embeddings.norm")
        for number in range(int(adapter.get("layers", LAYERS))):
            layer, is_global = f"layers.{number}", number % GLOBAL_EVERY == 0
            normed = _normed(x) * self.weight(f"{layer}.attn_norm") if number else x
            q, k, v = through(f"{layer}.attn.Wqkv", normed).reshape(len(x), 3, HEADS, -1).transpose(1, 2, 0, 3)
            q, k = (_rotated(each, places, GLOBAL_BASE if is_global else LOCAL_BASE) for each in (q, k))
            seen = np.concatenate([_attended(q[:, a:b], k[:, a:b], v[:, a:b], is_global) for a, b in bounds])
            x = x + through(f"{layer}.attn.Wo", seen)
            value, gate = np.split(through(f"{layer}.mlp.Wi", _normed(x) * self.weight(f"{layer}.mlp_norm")), 2, 1)
            x = x + through(f"{layer}.mlp.Wo", _silu(value) * gate)
        x = _normed(x) * self.weight("final_norm")
        return [x[a:b] for a, b in bounds]


def head(seen: Floats, weights: Mapping[str, Floats]) -> Floats:
    hidden = np.maximum(seen @ weights["head.0.weight"].T + weights["head.0.bias"], 0)
    return np.asarray(hidden @ weights["head.2.weight"].T + weights["head.2.bias"])


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(powers / powers.sum(-1, keepdims=True))


def _widened(halves: bytes) -> Floats:
    """A bfloat16 is the upper half of a float32."""
    wide: NDArray[np.uint32] = np.left_shift(np.frombuffer(halves, "<u2"), 16, dtype=np.uint32)
    return wide.view(np.float32)


def _normed(x: Floats) -> Floats:
    centred = x - x.mean(-1, keepdims=True)
    return np.asarray(centred / np.sqrt((centred * centred).mean(-1, keepdims=True) + 1e-5))


def _silu(x: Floats) -> Floats:
    return np.asarray(x * (0.5 + 0.5 * np.tanh(x / 2)))


def _rotated(x: Floats, places: NDArray[np.int64], base: float) -> Floats:
    half = x.shape[-1] // 2
    angles = (places[:, None] * base ** (-np.arange(half) / half)).astype(np.float32)
    cos, sin, first, second = np.cos(angles), np.sin(angles), x[..., :half], x[..., half:]
    return np.concatenate([first * cos - second * sin, second * cos + first * sin], -1)


def _attended(q: Floats, k: Floats, v: Floats, is_global: bool) -> Floats:
    length = q.shape[1]
    scores = q @ k.transpose(0, 2, 1) * np.float32(q.shape[-1] ** -0.5)
    if not is_global and length > REACH:
        places = np.arange(length)
        scores[:, np.abs(places[:, None] - places) > REACH] = -1e9
    return (softmax(scores) @ v).transpose(1, 0, 2).reshape(length, WIDTH)
