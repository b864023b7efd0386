"""The three kinds of encoder that we use, in numpy."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from secondbrain.local_models.tensors import Floats, Tensors

LAYERS, WIDTH, HEADS = 12, 384, 12
GLOBAL_EVERY, REACH = 3, 64  # in ModernBERT's other layers a token sees only so many on either side
GLOBAL_BASE, LOCAL_BASE = 150_000.0, 160_000.0  # of its rotary positions
FIRST_PLACE = 2  # RoBERTa counts from here
EXACT, BUCKETS, FARTHEST = 128, 256, 511  # DeBERTa tells distances apart up to the first, and roughly beyond
TOKENS_AT_ONCE = 384

Adapter = Mapping[str, Floats]  # low-rank changes, which may also end the encoder early
_Bounds = list[tuple[int, int]]


class Encoder:
    def __init__(self, file: Path) -> None:
        self.tensors = Tensors(file)

    def states(self, texts: Sequence[Sequence[int]], adapter: Adapter) -> Iterator[Floats]:
        """For each text a row for each token."""
        batches: list[list[Sequence[int]]] = []
        for ids in texts:
            if not batches or sum(map(len, batches[-1])) + len(ids) > TOKENS_AT_ONCE:
                batches.append([])
            batches[-1].append(ids)
        for batch in batches:
            bounds = list(pairwise([0, *accumulate(map(len, batch))]))
            places = np.concatenate([np.arange(len(ids)) for ids in batch])
            x = self._forward(self.rows([token for ids in batch for token in ids]), places, bounds, adapter)
            yield from (x[a:b] for a, b in bounds)

    def rows(self, ids: Sequence[int]) -> Floats:
        raise NotImplementedError

    def _forward(self, x: Floats, places: NDArray[np.int64], bounds: _Bounds, adapter: Adapter) -> Floats:
        raise NotImplementedError

    def _through(self, name: str, x: Floats, adapter: Adapter) -> Floats:
        y = x @ self.tensors[f"{name}.weight"].T
        if f"{name}.down" in adapter:
            y += x @ adapter[f"{name}.down"].T @ adapter[f"{name}.up"].T
        return y


class ModernBert(Encoder):
    def rows(self, ids: Sequence[int]) -> Floats:
        return self.tensors.rows("embeddings.tok_embeddings.weight", ids)

    def _forward(self, x: Floats, places: NDArray[np.int64], bounds: _Bounds, adapter: Adapter) -> Floats:
        def normed(name: str, x: Floats) -> Floats:
            return _normed(x) * self.tensors[f"{name}.weight"]

        x = normed("embeddings.norm", x)
        for number in range(int(adapter.get("layers", LAYERS))):
            layer, is_global = f"layers.{number}", number % GLOBAL_EVERY == 0
            heads = self._through(f"{layer}.attn.Wqkv", normed(f"{layer}.attn_norm", x) if number else x, adapter)
            q, k, v = heads.reshape(len(x), 3, HEADS, -1).transpose(1, 2, 0, 3)
            q, k = (_rotated(each, places, GLOBAL_BASE if is_global else LOCAL_BASE) for each in (q, k))
            x = x + self._through(f"{layer}.attn.Wo", _attended(q, k, v, bounds, is_global), adapter)
            value, gate = np.split(self._through(f"{layer}.mlp.Wi", normed(f"{layer}.mlp_norm", x), adapter), 2, 1)
            x = x + self._through(f"{layer}.mlp.Wo", _silu(value) * gate, adapter)
        return normed("final_norm", x)


class Bert(Encoder):
    """Its two heirs differ in how a token learns of its place."""

    family: str

    def __init__(self, file: Path, layers: int) -> None:
        super().__init__(file)
        self._layers = layers

    def rows(self, ids: Sequence[int]) -> Floats:
        return self.tensors.rows(f"{self.family}.embeddings.word_embeddings.weight", ids)

    def linear(self, name: str, x: Floats, adapter: Adapter) -> Floats:
        y = self._through(name, x, adapter)
        y += self.tensors[f"{name}.bias"]
        return y

    def _forward(self, x: Floats, places: NDArray[np.int64], bounds: _Bounds, adapter: Adapter) -> Floats:
        x = self._normed(f"{self.family}.embeddings", x)
        for number in range(self._layers):
            layer = f"{self.family}.encoder.layer.{number}"
            seen = self._seen(f"{layer}.attention.self", x, bounds, adapter)
            x = self._normed(
                f"{layer}.attention.output", x + self.linear(f"{layer}.attention.output.dense", seen, adapter)
            )
            hidden = gelu(self.linear(f"{layer}.intermediate.dense", x, adapter))
            x = self._normed(f"{layer}.output", x + self.linear(f"{layer}.output.dense", hidden, adapter))
        return x

    def _seen(self, name: str, x: Floats, bounds: _Bounds, adapter: Adapter) -> Floats:
        raise NotImplementedError

    def _heads(self, name: str, x: Floats, adapter: Adapter) -> Floats:
        return self.linear(name, x, adapter).reshape(len(x), HEADS, -1).transpose(1, 0, 2)

    def _normed(self, name: str, x: Floats) -> Floats:
        return _normed(x) * self.tensors[f"{name}.LayerNorm.weight"] + self.tensors[f"{name}.LayerNorm.bias"]


class Roberta(Bert):
    family = "roberta"

    def rows(self, ids: Sequence[int]) -> Floats:
        return super().rows(ids) + self.tensors["roberta.embeddings.token_type_embeddings.weight"]

    def _forward(self, x: Floats, places: NDArray[np.int64], bounds: _Bounds, adapter: Adapter) -> Floats:
        at = self.tensors["roberta.embeddings.position_embeddings.weight"][places + FIRST_PLACE]
        return super()._forward(x + at, places, bounds, adapter)

    def _seen(self, name: str, x: Floats, bounds: _Bounds, adapter: Adapter) -> Floats:
        q, k, v = (self._heads(f"{name}.{each}", x, adapter) for each in ("query", "key", "value"))
        return _attended(q, k, v, bounds, True)


class Deberta(Bert):
    """Each token also attends to its distance from each other one. It takes one text at a time."""

    family = "deberta"

    def __init__(self, file: Path, layers: int) -> None:
        super().__init__(file, layers)
        self._distances: dict[str, Floats] = {}  # as each layer's queries and keys, which no text changes

    def _seen(self, name: str, x: Floats, bounds: _Bounds, adapter: Adapter) -> Floats:
        assert len(bounds) == 1
        q, k, v = (self._heads(f"{name}.{each}_proj", x, adapter) for each in ("query", "key", "value"))
        buckets = _buckets(len(x))
        used, own = slice(buckets.min(), buckets.max() + 1), (buckets - buckets.min())[None]

        def by_distance(of: Floats, to: str, places: NDArray[np.int64]) -> Floats:
            return np.take_along_axis(of @ self._as(f"{name}.{to}_proj")[:, used].transpose(0, 2, 1), places, 2)

        scores = q @ k.transpose(0, 2, 1) + by_distance(q, "key", own)
        scores += by_distance(k, "query", own.transpose(0, 2, 1)).transpose(0, 2, 1)
        return (softmax(scores * np.float32((3 * q.shape[-1]) ** -0.5)) @ v).transpose(1, 0, 2).reshape(len(x), -1)

    def _as(self, name: str) -> Floats:
        if name not in self._distances:
            rows = self._normed("deberta.encoder", self.tensors["deberta.encoder.rel_embeddings.weight"])
            self._distances[name] = self._heads(name, rows, {})
        return self._distances[name]


def head(seen: Floats, weights: Mapping[str, Floats]) -> Floats:
    hidden = np.maximum(seen @ weights["head.0.weight"].T + weights["head.0.bias"], 0)
    return np.asarray(hidden @ weights["head.2.weight"].T + weights["head.2.bias"])


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(powers / powers.sum(-1, keepdims=True))


def _normed(x: Floats) -> Floats:
    centred = x - x.mean(-1, keepdims=True)
    return np.asarray(centred / np.sqrt((centred * centred).mean(-1, keepdims=True) + 1e-5))


def _silu(x: Floats) -> Floats:
    return np.asarray(x * (0.5 + 0.5 * np.tanh(x / 2)))


def gelu(x: Floats) -> Floats:
    return np.asarray(x * (0.5 + 0.5 * np.tanh(x * (0.7978846 + 0.0356774 * x * x))))


def _buckets(count: int) -> NDArray[np.int64]:
    """For each two tokens, the row of their distance."""
    apart = np.arange(count)[:, None] - np.arange(count)
    rough = np.ceil(np.log(np.maximum(abs(apart), EXACT) / EXACT) / np.log(FARTHEST / EXACT) * (EXACT - 1)) + EXACT
    return np.where(abs(apart) <= EXACT, apart, np.sign(apart) * rough).astype(np.int64) + BUCKETS


def _rotated(x: Floats, places: NDArray[np.int64], base: float) -> Floats:
    half = x.shape[-1] // 2
    angles = (places[:, None] * base ** (-np.arange(half) / half)).astype(np.float32)
    cos, sin, first, second = np.cos(angles), np.sin(angles), x[..., :half], x[..., half:]
    return np.concatenate([first * cos - second * sin, second * cos + first * sin], -1)


def _attended(q: Floats, k: Floats, v: Floats, bounds: _Bounds, is_global: bool) -> Floats:
    """Each text sees only itself."""
    seen = []
    for a, b in bounds:
        scores = q[:, a:b] @ k[:, a:b].transpose(0, 2, 1) * np.float32(q.shape[-1] ** -0.5)
        if not is_global and b - a > REACH:
            places = np.arange(b - a)
            scores[:, np.abs(places[:, None] - places) > REACH] = -1e9
        seen.append((softmax(scores) @ v[:, a:b]).transpose(1, 0, 2).reshape(b - a, -1))
    return np.concatenate(seen)
