"""Train the closer look at a title and a clause together.

It learns what the measures of likeness miss, and what the clause says of the task.
"""

import math
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from secondbrain.local_models import likeness
from secondbrain.local_models.clauses import RELATIONS
from secondbrain.local_models.network import Network
from secondbrain.local_models.tensors import Floats
from training.adapter import AdaptedModernBert, Design
from training.matching import Case

UNRELATED = -100
SUREST = 2.5  # log odds. Were the measures let to be surer, most pairs would teach nothing.


@dataclass(frozen=True)
class Example:
    ids: list[int]
    title_length: int
    odds: float  # by the measures, against no task at all
    relation: int  # its place in RELATIONS, or UNRELATED


def scores_of(model: AdaptedModernBert, batch: list[Example]) -> Tensor:
    seen = [
        torch.cat([rows[0], rows[1 : each.title_length].mean(0), rows[each.title_length : len(each.ids)].mean(0)])
        for rows, each in zip(model.states(batch), batch, strict=True)
    ]
    return model.scores(torch.stack(seen))


def train(network: Network, cases: list[Case], design: Design) -> dict[str, Floats]:
    model, examples = AdaptedModernBert(network.encoder, design, 1 + len(RELATIONS)), {}
    for case in cases:
        first = likeness.chances(case.measured, network.weights["likeness"])
        for place in likeness.likeliest(first):
            title, clause = network.pair(case.titles[place], case.mention.clause)
            odds = max(-SUREST, min(SUREST, math.log(first[place + 1] / (first[0] + 1e-6))))
            examples.setdefault(
                tuple(title + clause),
                Example(title + clause, len(title), odds, case.relation if case.answer == place + 1 else UNRELATED),
            )
    print(f"{len(examples):,} pairs", flush=True)

    def loss_of(batch: list[Example]) -> Tensor:
        scores, relations = scores_of(model, batch), torch.tensor([each.relation for each in batch])
        odds = scores[:, 0] + torch.tensor([each.odds for each in batch])
        # A little doubt in the targets keeps it from growing surer than it is on people whom it has not met.
        about = functional.binary_cross_entropy_with_logits(odds, 0.02 + 0.96 * (relations != UNRELATED))
        return about + functional.cross_entropy(scores[:, 1:], relations, reduction="sum") / len(batch) / 2

    return model.fit(lambda _: list(examples.values()), loss_of)
