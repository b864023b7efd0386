"""Train the tagger, which gives each word its label, its role, and whether a new stretch opens with it."""

import random
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from secondbrain.local_models.clauses import LABELS, ROLES, Clause, Span
from secondbrain.local_models.network import Network
from secondbrain.local_models.tensors import Floats
from secondbrain.local_models.tokens import Tokenizer
from training.adapter import AdaptedModernBert, Design
from training.marks import Block, Message

IGNORED = -100
SHARE_OF_JOBS = 0.2  # of those blocks' lines in each epoch: they are many, and far from everyday proportions
# People say more in one breath than the corpus's writers made them.
SHARE_JOINED = {"weeks": 0.05, "diary": 0.2, "jobs": 0.3, "lines": 0.08}
JOINTS = {
    "en": ("and", "and", "oh and", "also", "anyway"),
    "ru": ("и", "и ещё", "а ещё", "да и"),
    "es": ("y", "y", "ah y", "y también"),
    "de": ("und", "und", "ach und"),
    "fr": ("et", "et", "ah et", "et aussi"),
}


@dataclass(frozen=True)
class Example:
    ids: list[int]
    pieces: list[Span]
    targets: list[tuple[int, int, int]]
    weight: float


def train(network: Network, blocks: list[Block], design: Design) -> dict[str, Floats]:
    model = AdaptedModernBert(network.encoder, design, len(LABELS + ROLES) + 2)

    def examples(chance: random.Random) -> list[Example]:
        messages: list[Message] = []
        for block in blocks:
            own = [each for each in block.messages if block.kind != "jobs" or chance.random() < SHARE_OF_JOBS]
            for number, message in enumerate(chance.sample(own, len(own))):
                is_joined = number and chance.random() < SHARE_JOINED[block.kind] and _may_join(messages[-1], message)
                messages.append(_joined(messages.pop(), message, block.language, chance) if is_joined else message)
        return [_example(_varied(each, chance), network.tokenize) for each in messages]

    def loss_of(batch: list[Example]) -> Tensor:
        states = model.states(batch)
        row, first, last = torch.tensor([(n, *piece) for n, each in enumerate(batch) for piece in each.pieces]).T
        scores = model.scores(torch.cat([states[row, first], states[row, last], states[row, first - 1]], 1))
        targets = torch.tensor([target for each in batch for target in each.targets])
        weights = torch.tensor([each.weight for each in batch for _ in each.targets])
        parts = scores.split([len(LABELS), len(ROLES), 2], 1)
        losses = (functional.cross_entropy(part, targets[:, n], reduction="none") for n, part in enumerate(parts))
        return sum((loss * weights).sum() for loss in losses) / weights.sum()

    return model.fit(examples, loss_of)


def _example(message: Message, tokenize: Tokenizer) -> Example:
    tokens, targets = tokenize(message.text), []
    before: Clause | None = None
    for start, end in tokens.words:
        clause = next((each for each in message.clauses if each.start < end and start < each.end), None)
        if before and not message.text[start].isalnum() and not clause:  # writers differ on where a comma belongs
            clause = before
        parts = (clause.core, clause.when, clause.about) if clause else ()
        role = next((n for n, spans in enumerate(parts, 1) if any(a < end and start < b for a, b in spans)), 0)
        # Roles are taught only within clauses, so that plain diary has them too if the user calls it a task.
        has_roles = clause and clause.label not in ("fact", "ask", "order")
        opens = int(clause is not before) if targets else IGNORED
        targets.append((LABELS.index(clause.label) if clause else 0, role if has_roles else IGNORED, opens))
        before = clause
    return Example(
        tokens.ids, tokens.pieces, targets, len(targets) ** -0.35
    )  # or a two-word to-do would count for next to nothing


def _varied(message: Message, chance: random.Random) -> Message:
    """Capitals, accents and punctuation tell how something was typed or heard, and must not decide what it is."""
    letters, dice = list(message.text), chance.random()
    if dice < 0.15:
        letters = [letter.lower() for letter in letters]
        for mark in re.finditer(r"[.,;:!¡¿…](?!\d)| [-—–](?= )", message.text) if dice < 0.1 else ():
            letters[mark.start() : mark.end()] = [""] * len(mark[0])
    elif dice < 0.35:
        letters[0] = letters[0].upper()
    if chance.random() < 0.08:
        letters = [unicodedata.normalize("NFD", one)[:1] if one < "ɐ" else one for one in letters]
    if chance.random() < 0.25:
        letters[-1] = "" if letters[-1] == "." else letters[-1] + "." * letters[-1].isalnum()
    if chance.random() < 0.1 and (
        inner := [found.start() for found in re.finditer(r"(?<=[^\W\d]{3})[^\W\d]", message.text)]
    ):
        letters[chance.choice(inner)] = ""
    places = [0, *np.cumsum([len(letter) for letter in letters]).tolist()]

    text = "".join(letters)
    return Message(text, _moved(message.clauses, places.__getitem__), ()) if text.strip() else message


def _may_join(first: Message, second: Message) -> bool:
    is_talk = any(each.label in ("ask", "list", "order") for each in first.clauses + second.clauses)
    return not is_talk and len(first.text + second.text) < 300


def _joined(first: Message, second: Message, language: str, chance: random.Random) -> Message:
    joint = chance.choice([". ", ". ", ", ", ", ", " ", *(f" {word} " for word in JOINTS[language])])
    lead = first.text.rstrip(".") + (" " if first.text[-1] in "?!" else joint)
    opening = second.text[0].upper() if joint == ". " else second.text[0].lower()
    own = _moved(first.clauses, lambda place: min(place, len(first.text.rstrip("."))))
    return Message(lead + opening[0] + second.text[1:], own + _moved(second.clauses, len(lead).__add__), ())


def _moved(clauses: tuple[Clause, ...], to: Callable[[int], int]) -> tuple[Clause, ...]:
    def moved(spans: tuple[Span, ...]) -> tuple[Span, ...]:
        return tuple((to(start), to(end)) for start, end in spans)

    return tuple(
        Clause(one.label, to(one.start), to(one.end), *map(moved, (one.core, one.when, one.about))) for one in clauses
    )
