"""Teach whether a remark advances a goal, or reaches it. The guide in `corpus/goals` explains the marks."""

import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from statistics import mean

import torch
from torch import Tensor
from torch.nn import functional

from secondbrain.local_models.clauses import STEPS
from secondbrain.local_models.network import Network, lean
from secondbrain.local_models.tensors import Floats
from training import marks
from training.adapter import AdaptedModernBert, Design
from training.pairs import Example, scores_of
from training.questions import Block

Case = tuple[str, str, str]  # a mark, a goal and a remark
OF_ANOTHER, EVERYDAY = "another goal", "everyday"


def cases(blocks: list[Block], chance: random.Random) -> Iterator[Case]:
    """Most of what is said has nothing to do with a goal."""
    diary = (each for block in marks.blocks() if block.kind == "weeks" for each in block.messages)
    everyday = [each.text for each in diary if len(each.text) < 120]
    for block in blocks:
        for group in block.groups:
            (_, goal), *remarks = group
            others = [text for each in block.groups if each is not group for mark, text in each if mark in "+!"]
            yield from ((mark, goal, text) for mark, text in remarks)
            yield from ((OF_ANOTHER, goal, text) for text in chance.sample(others, min(4, len(others))))
            yield from ((EVERYDAY, goal, text) for text in chance.sample(everyday, 2))


def train(network: Network, seen: list[Block], design: Design) -> dict[str, Floats]:
    """It starts from the closer look at a task's title and a remark."""
    model = AdaptedModernBert(network.encoder, design, len(STEPS))
    model.resume({name: each for name, each in network.weights["pairs"].items() if not name.startswith("head.2")})
    vector = cache(lambda text: network.meanings([text])[0].whole)

    def examples(chance: random.Random) -> list[Example]:
        pairs = ((mark, lean(vector(a) @ vector(b)), *network.pair(a, b)) for mark, a, b in cases(seen, chance))
        return [Example(goal + remark, len(goal), odds, _step(mark)) for mark, odds, goal, remark in pairs]

    def loss_of(batch: list[Example]) -> Tensor:
        steps = torch.tensor([each.relation for each in batch])
        leans = torch.tensor([(each.odds, 0, 0) for each in batch])
        return functional.cross_entropy(scores_of(model, batch) - leans, steps, label_smoothing=0.03)

    return model.fit(examples, loss_of)


def figures(network: Network, unseen: list[Block]) -> dict[str, float]:
    """For each sort of remark, the share that is taken for a step, and for the last one, from each chance."""
    found, held_out = defaultdict(list), list(cases(unseen, random.Random(0)))
    for (mark, *_), chances in zip(held_out, network.steps([each[1:] for each in held_out]), strict=True):
        for least in (0.5, 0.7, 0.85):
            found[f"{mark}: a step from {least}"].append(1 - chances[0] >= least)
            found[f"{mark}: the last from {least}"] += [chances[-1] >= least] * (mark in "+!")
    return {name: round(mean(values), 3) for name, values in sorted(found.items()) if values}


def _step(mark: str) -> int:
    return {"+": 1, "!": 2}.get(mark, 0)
