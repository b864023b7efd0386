"""An encoder in a form that can learn: low-rank changes to its matrices, under a small head."""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Protocol, TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from secondbrain.local_models import encoder as shape
from secondbrain.local_models.encoder import Encoder
from secondbrain.local_models.tensors import Floats

TOKENS_A_STEP = 640
HAS_BFLOAT = torch.cpu._is_avx512_bf16_supported()  # such a processor then learns twice as fast


@dataclass(frozen=True)
class Design:
    layers: int = 12
    rank: int = 16  # with 0 the encoder stays as it is
    epochs: int = 3
    rate: float = 1.5e-3


class Text(Protocol):
    ids: list[int]


T = TypeVar("T", bound=Text)


class Adapted(nn.Module):
    """The head sees three of the encoder's rows at a time."""

    matrices: tuple[str, ...]  # of each layer, whose name takes its number
    spread: float  # of the encoder's states

    def __init__(self, encoder: Encoder, design: Design, outputs: int) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.encoder, self.design = encoder, design
        self.fixed = cache(lambda name: torch.tensor(encoder.tensors[name]))
        self._halved = cache(lambda name: self.fixed(f"{name}.weight").bfloat16())
        self.adapter: dict[str, Tensor] = {}
        for name in (each.format(number) for number in range(design.layers) for each in self.matrices if design.rank):
            rows, columns = self.fixed(f"{name}.weight").shape
            self.adapter[f"{name}.down"] = nn.Parameter(torch.randn(design.rank, columns) / columns**0.5)
            self.adapter[f"{name}.up"] = nn.Parameter(torch.zeros(rows, design.rank))
        self.learning = nn.ParameterList(self.adapter.values())
        self.head = nn.Sequential(nn.Linear(3 * shape.WIDTH, 256), nn.ReLU(), nn.Linear(256, outputs))

    def states(self, texts: Sequence[Text]) -> Tensor:
        """The same sums as `Encoder.states`."""
        length = max(len(text.ids) for text in texts)
        ids = [token for text in texts for token in text.ids + [0] * (length - len(text.ids))]
        is_there = (torch.arange(length) < torch.tensor([len(text.ids) for text in texts])[:, None])[:, None, None]
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT):
            return self._forward(torch.tensor(self.encoder.rows(ids)).view(len(texts), length, -1), is_there).float()

    def resume(self, learned: dict[str, Floats]) -> None:
        for name, each in (self.adapter | {f"head.{name}": one for name, one in self.head.named_parameters()}).items():
            if name in learned:
                each.data = torch.tensor(learned[name]) * (self.spread if name == "head.0.weight" else 1)

    def scores(self, seen: Tensor) -> Tensor:
        return self.head(functional.dropout(seen, 0.1, self.training) / self.spread)

    def fit(
        self, examples: Callable[[random.Random], list[T]], loss_of: Callable[[list[T]], Tensor]
    ) -> dict[str, Floats]:
        """`examples` is called for each epoch. Gives the learned weights."""
        chance = random.Random(0)
        epochs = [_batches(examples(chance), chance) for _ in range(self.design.epochs)]
        steps = sum(map(len, epochs))
        optimiser = torch.optim.AdamW(self.parameters(), self.design.rate, (0.9, 0.98), weight_decay=0.01, fused=True)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: min((step + 1) / 60, 1) * (1 - step / steps)
        )
        for number, batches in enumerate(epochs, 1):
            began, total = time.monotonic(), 0.0
            for batch in batches:
                loss = loss_of(batch)
                loss.backward()
                nn.utils.clip_grad_norm_(self.parameters(), 1.0)
                optimiser.step()
                optimiser.zero_grad()
                schedule.step()
                total += loss.item()
            print(f"epoch {number}: loss {total / len(batches):.3f}, {time.monotonic() - began:.0f} s", flush=True)
        learned = self.adapter | {f"head.{name}": each for name, each in self.head.named_parameters()}
        learned["head.0.weight"] = learned["head.0.weight"] / self.spread
        return {name: each.detach().numpy().copy() for name, each in learned.items()} | {
            "layers": np.array(self.design.layers, np.float32)
        }

    def _forward(self, x: Tensor, is_there: Tensor) -> Tensor:
        raise NotImplementedError

    def _through(self, name: str, x: Tensor, bias: Tensor | None = None) -> Tensor:
        weight = self._halved(name) if torch.is_autocast_enabled("cpu") else self.fixed(f"{name}.weight")
        x = x.to(weight.dtype)
        y = functional.linear(x, weight, bias)
        if f"{name}.down" not in self.adapter:
            return y
        low = functional.linear(x, self.adapter[f"{name}.down"])
        return torch.addmm(y.flatten(0, 1), low.flatten(0, 1), self.adapter[f"{name}.up"].T).view(y.shape)


class AdaptedModernBert(Adapted):
    matrices = tuple(f"layers.{{}}.{name}" for name in ("attn.Wqkv", "attn.Wo", "mlp.Wi", "mlp.Wo"))
    spread = 4

    def _forward(self, x: Tensor, is_there: Tensor) -> Tensor:
        count, length, _ = x.shape
        places = torch.arange(length)
        is_near = (is_there & ((places[:, None] - places).abs() <= shape.REACH)) | torch.eye(length, dtype=torch.bool)
        x = self._normed("embeddings.norm", x)
        if self.training:  # a word that is hidden now and then cannot be relied on alone
            x = functional.dropout(x, 0.1) * (torch.rand(count, length, 1) > 0.03)
        for number in range(self.design.layers):
            layer, is_global = f"layers.{number}", number % shape.GLOBAL_EVERY == 0
            normed = self._normed(f"{layer}.attn_norm", x) if number else x
            heads = self._through(f"{layer}.attn.Wqkv", normed).view(count, length, 3, shape.HEADS, -1)
            q, k, v = heads.float().permute(2, 0, 3, 1, 4)
            q, k = (_rotated(each, shape.GLOBAL_BASE if is_global else shape.LOCAL_BASE) for each in (q, k))
            x = x + self._through(f"{layer}.attn.Wo", _attended(q, k, v, is_there if is_global else is_near))
            value, gate = self._through(f"{layer}.mlp.Wi", self._normed(f"{layer}.mlp_norm", x)).chunk(2, -1)
            x = x + self._through(f"{layer}.mlp.Wo", functional.silu(value) * gate)
        return self._normed("final_norm", x)

    def _normed(self, name: str, x: Tensor) -> Tensor:
        return functional.layer_norm(x, (shape.WIDTH,), self.fixed(f"{name}.weight"))


class AdaptedRoberta(Adapted):
    _attention = ("self.query", "self.key", "self.value", "output.dense")
    _parts = (*(f"attention.{name}" for name in _attention), "intermediate.dense", "output.dense")
    matrices = tuple(f"roberta.encoder.layer.{{}}.{name}" for name in _parts)
    spread = 1

    def _forward(self, x: Tensor, is_there: Tensor) -> Tensor:
        count, length, _ = x.shape
        at = self.fixed("roberta.embeddings.position_embeddings.weight")[shape.FIRST_PLACE :][:length]
        x = functional.dropout(self._normed("roberta.embeddings", x + at), 0.1, self.training)
        for number in range(self.design.layers):
            layer = f"roberta.encoder.layer.{number}"
            q, k, v = (
                self.linear(f"{layer}.attention.self.{each}", x).view(count, length, shape.HEADS, -1).transpose(1, 2)
                for each in ("query", "key", "value")
            )
            seen = self.linear(f"{layer}.attention.output.dense", _attended(q, k, v, is_there))
            x = self._normed(f"{layer}.attention.output", x + seen)
            hidden = functional.gelu(self.linear(f"{layer}.intermediate.dense", x))
            x = self._normed(f"{layer}.output", x + self.linear(f"{layer}.output.dense", hidden))
        return x

    def linear(self, name: str, x: Tensor) -> Tensor:
        return self._through(name, x, self.fixed(f"{name}.bias"))

    def _normed(self, name: str, x: Tensor) -> Tensor:
        weight, bias = (self.fixed(f"{name}.LayerNorm.{each}") for each in ("weight", "bias"))
        return functional.layer_norm(x, (shape.WIDTH,), weight, bias)


def _attended(q: Tensor, k: Tensor, v: Tensor, is_seen: Tensor) -> Tensor:
    with torch.autocast("cpu", enabled=False):
        seen = functional.scaled_dot_product_attention(q.float(), k.float(), v.float(), is_seen)
    return seen.transpose(1, 2).flatten(2)


def _rotated(x: Tensor, base: float) -> Tensor:
    half = x.shape[-1] // 2
    angles = torch.arange(x.shape[-2])[:, None] * base ** (-torch.arange(half) / half)
    first, second = x.chunk(2, -1)
    return x * angles.cos().repeat(1, 2) + torch.cat([-second, first], -1) * angles.sin().repeat(1, 2)


def _batches(examples: list[T], chance: random.Random) -> list[list[T]]:
    """Texts of a length go together, so that little is padding."""
    batches: list[list[T]] = [[]]
    for example in sorted(examples, key=lambda each: len(each.ids) + 2 * chance.random()):
        if (len(batches[-1]) + 1) * len(example.ids) > TOKENS_A_STEP and batches[-1]:
            batches.append([])
        batches[-1].append(example)
    chance.shuffle(batches)
    return batches
