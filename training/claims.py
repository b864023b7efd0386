"""Teach the reasoner which English claims follow from what the checker shows it. `corpus/claims` has the guide."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import mean

import torch
from torch import Tensor
from torch.nn import functional

from secondbrain import grounding
from secondbrain.language import words
from secondbrain.local_models.readers import PUBLISHED, Reasoner
from secondbrain.local_models.tensors import Floats
from training.adapter import AdaptedDeberta, Design
from training.questions import Block


@dataclass(frozen=True)
class Example:
    ids: list[int]
    edges: list[int]
    is_so: bool


def cases(blocks: list[Block]) -> Iterator[tuple[str, str, bool]]:
    """Each claim with its evidence. Those that the rules settle alone would teach nothing of use."""
    for (_, source), *claims in (group for block in blocks for group in block.groups):
        for mark, claim in claims:
            if words.is_english(claim) and words.is_english(source) and (shown := _shown(claim, source)):
                yield claim, shown, mark == "+"


def _shown(claim: str, source: str) -> str | None:
    seen: list[str] = []

    def agreeing(_claim: str, _quoted: str, evidence: str) -> float:
        seen.append(evidence)
        return float("inf")

    return seen[-1] if grounding.check(claim, [source], agreeing).supported and seen else None


def train(reasoner: Reasoner, seen: list[Block], design: Design) -> dict[str, Floats]:
    model = AdaptedDeberta(reasoner.encoder, design, 1)
    examples = [Example(*reasoner.pair(claim, evidence), is_so) for claim, evidence, is_so in cases(seen)]
    print(f"{len(examples):,} claims of {sum(len(each.ids) for each in examples):,} tokens", flush=True)

    def loss_of(batch: list[Example]) -> Tensor:
        states = model.states(batch)
        together = [
            torch.cat([rows[0], rows[1 : each.edges[0]].mean(0), rows[each.edges[0] : len(each.ids)].mean(0)])
            for rows, each in zip(states, batch, strict=True)
        ]
        pooled = functional.gelu(model.linear("pooler.dense", states[:, 0]))
        denied, follows, unrelated = model.linear("classifier", pooled).T
        odds = model.scores(torch.stack(together))[:, 0] + PUBLISHED * (follows - denied.logaddexp(unrelated))
        targets = 0.02 + 0.96 * torch.tensor([each.is_so for each in batch])
        return functional.binary_cross_entropy_with_logits(odds, targets)

    return model.fit(lambda _: examples, loss_of)


def figures(reasoner: Reasoner, unseen: list[Block]) -> dict[str, float]:
    """The shares that are judged right at even odds."""
    judged = [(is_so, reasoner.as_taught(claim, evidence) > 0) for claim, evidence, is_so in cases(unseen)]
    sorts = {"passed": True, "caught": False}
    return {name: round(mean(one == so for is_so, one in judged if is_so == so), 3) for name, so in sorts.items()}
