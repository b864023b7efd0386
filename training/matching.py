"""Train the network that tells which task a clause is about, from the jobs of the diaries."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from secondbrain.local_models.clauses import RELATIONS, Mention, name_of, title_of
from secondbrain.local_models.likeness import KINDS
from secondbrain.local_models.network import Network
from secondbrain.local_models.tensors import Floats
from training.marks import Block, Message

NETWORKS, HIDDEN, EPOCHS, BATCH = 4, 48, 10, 128
MOST_TITLES = 40
ONE_IN = {"weeks": 1, "diary": 1, "jobs": 5}
AROUND, LONGEST_DIARY = 40, 120  # characters


class Case(NamedTuple):
    mention: Mention
    titles: list[str]
    measured: Floats
    answer: int  # the place of its task among the titles, from 1; 0 for none
    relation: int  # its place in RELATIONS
    kind: str  # of its block


class _Step(NamedTuple):
    mention: Mention
    listed: dict[int, str]  # the titles of the jobs that are open
    job: int | None
    relation: int


def cases(network: Network, blocks: list[Block]) -> Iterator[Case]:
    """Real lists also hold tasks that are never spoken of again, and lack some that are."""
    chance = random.Random(0)
    walks = [list(_steps(block, chance)) for block in blocks]
    for block, walk in zip(blocks, walks, strict=True):
        others = [each for one, each in zip(blocks, walks, strict=True) if one.language == block.language and each]
        strays = list(chance.choice(others)[-1].listed.values())[: chance.choice((0, 0, 4, 20))]
        network.meanings([text for step in walk for text in (*step.mention[1:], *step.listed.values()) if text])
        for mention, listed, job, relation in walk:
            lacking = {key: title for key, title in listed.items() if key != job}
            # A short list must not be a sign that the words are about something on it.
            few = dict(chance.sample(list(lacking.items()), min(len(lacking), chance.choice((1, 1, 2, 4)))))
            with_it = few | {job: listed[job]} if job in listed else few
            lists = [(with_it, []) if chance.random() < 0.15 else (listed, strays)]
            lists += [(few, [])] * (chance.random() < 0.3) + [(lacking, strays)] * (
                job in listed and chance.random() < 0.15
            )
            for titles, more in lists:
                if titles:
                    shown = [*titles.values(), *(each for each in more if each not in listed.values())][:MOST_TITLES]
                    answer = list(titles).index(job) + 1 if job in titles else 0
                    yield Case(mention, shown, network.measures(mention, shown), answer, relation, block.kind)


def train(found: list[Case]) -> dict[str, Floats]:
    """Among jobs a word in common is often a trap, and in life it seldom is, so few of those count here."""
    torch.manual_seed(0)
    found = [case for number, case in enumerate(found) if number % ONE_IN[case.kind] == 0]
    rows = np.concatenate([case.measured for case in found])
    mean, spread = rows.mean(0), rows.std(0) + 1e-3
    pad = nn.utils.rnn.pad_sequence
    x = pad([torch.tensor((case.measured - mean) / spread) for case in found], batch_first=True)
    is_absent = pad([torch.zeros(len(case.measured)) for case in found], batch_first=True, padding_value=1).bool()
    answers, networks = torch.tensor([case.answer for case in found]), []
    for _ in range(NETWORKS):
        network = nn.Sequential(nn.Linear(len(mean), HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, 1))
        optimiser = torch.optim.AdamW(network.parameters(), 3e-3, weight_decay=0.2)
        schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.02, EPOCHS)
        for _ in range(EPOCHS):
            for batch in torch.randperm(len(found)).split(BATCH):
                is_there = ~is_absent[batch]
                scores = torch.full(is_there.shape, -1e9)
                scores[is_there] = network(functional.dropout(x[batch][is_there], 0.15))[:, 0]
                functional.cross_entropy(functional.pad(scores, (1, 0)), answers[batch]).backward()
                optimiser.step()
                optimiser.zero_grad()
            schedule.step()
        networks.append({name: each.detach().numpy() for name, each in network.named_parameters()})
    stacked = {name: np.stack([np.atleast_2d(each[name].T) for each in networks]) for name in networks[0]}
    return stacked | {"mean": mean, "spread": spread}


def _plain(message: Message) -> list[str]:
    """Its stretches that are about no job."""
    marked = [each for each in message.clauses if each.label.rstrip("!") in (*KINDS, "ask", "list", "order")]
    edges = [0, *(edge for each in marked for edge in (each.start, each.end)), len(message.text)]
    stretches = (message.text[a:b].strip(" ,.") for a, b in zip(edges[::2], edges[1::2], strict=True))
    return [each for each in stretches if len(each.split()) >= (6 if marked else 1)]


def _steps(block: Block, chance: random.Random) -> Iterator[_Step]:
    """Each clause that may be about a job, and some plain diary that might be taken for one.

    The tagger's clauses are not as tidy as these, so some get the words around them, and some the wrong label.
    """
    listed: dict[int, str] = {}
    for message in block.messages:
        text = message.text
        for plain in _plain(message):
            if chance.random() < (0.5 if block.kind == "weeks" or not message.clauses else 0):
                yield _Step(Mention("done", plain[:LONGEST_DIARY], ""), dict(listed), None, 0)
        for number, (clause, job) in enumerate(zip(message.clauses, message.jobs, strict=True)):
            if (label := clause.label.rstrip("!")) not in KINDS:
                continue
            is_new, start, end = label in ("todo", "event"), clause.start, clause.end
            name = title_of(text, clause) if is_new else name_of(text, clause)
            if chance.random() < 0.3:
                start = max(start - AROUND, message.clauses[number - 1].end if number else 0)
                end = min([end + AROUND, *(each.start for each in message.clauses[number + 1 :])])
            given = clause.label if is_new or chance.random() > 0.1 else "done"
            mention = Mention(given, text[start:end].strip(" ,."), name if chance.random() > 0.1 else "")
            if job in listed or not is_new or not job or chance.random() < 0.4:  # a new job is mostly plain to see
                yield _Step(mention, dict(listed), job, 0 if is_new else RELATIONS.index(label))
            if job and is_new and name:
                listed.setdefault(job, name[0].upper() + name[1:])
            elif job and label in ("done", "off") and block.kind != "jobs":
                listed.pop(job, None)
