"""Train on the corpus, write the weights, and print the figures on its held-out blocks."""

import argparse
import json
from dataclasses import fields, replace
from pathlib import Path

import numpy as np

from secondbrain.local_models import download, files
from secondbrain.local_models.network import Network
from secondbrain.local_models.readers import Ranker
from secondbrain.local_models.tensors import WEIGHTS, Floats
from training import figures, goals, marks, matching, pairs, questions, tagging
from training.adapter import Design

DESIGNS = {
    "tagger": Design(rank=32, epochs=5),
    "long": Design(rank=32, epochs=2, rate=6e-4),  # goes on from the tagger
    "matcher": Design(layers=8, epochs=3, rate=1e-3),
    "affairs": Design(rank=32, epochs=5, rate=1.2e-3),
    "goals": Design(layers=8, epochs=3, rate=1e-3),
    "answers": Design(epochs=3, rate=8e-4),
    "support": Design(rank=8, epochs=2, rate=8e-4),
}

parser = argparse.ArgumentParser(description=__doc__)
for option in fields(Design):
    parser.add_argument(f"--{option.name}", type=type(option.default), help="to try another design")
parser.add_argument("--every", type=int, default=1, help="learn from one block in so many")
parser.add_argument("--only", choices=DESIGNS)
parser.add_argument("--to", type=Path, default=WEIGHTS, help="the folder of the weights")
options = parser.parse_args()
tried = {option.name: value for option in fields(Design) if (value := getattr(options, option.name)) is not None}


def folder_of(model: files.Published) -> Path:
    download.fetch(model)
    return model.fetched()[0]


def parted(blocks):
    seen = [block for block in blocks if not block.is_held_out][:: options.every]
    return seen, [block for block in blocks if block.is_held_out]


def keep(model: Network | Ranker, part: str, weights: dict[str, Floats]) -> None:
    model.weights[part] = weights
    options.to.mkdir(exist_ok=True)
    np.savez_compressed(options.to / f"{part}.npz", **{name: each.astype(np.float16) for name, each in weights.items()})


def show(what: str, found: dict[str, float]) -> None:
    print(what, json.dumps(found), flush=True)


def tagger(part: str, design: Design) -> None:
    network, (seen, unseen) = Network(folder_of(files.LANGUAGE), options.to), parted(marks.blocks())
    keep(network, "tagger", tagging.train(network, seen, design, network.weights["tagger"] if part == "long" else None))
    for kind in ("weeks", "diary", "lines"):
        show(kind, figures.of_tagging(network, [one for one in unseen if one.kind == kind]))


def matcher(_: str, design: Design) -> None:
    network, (seen, unseen) = Network(folder_of(files.LANGUAGE), options.to), parted(marks.blocks())
    cases = list(matching.cases(network, [block for block in seen if block.kind != "lines"]))
    held_out = {
        kind: list(matching.cases(network, [one for one in unseen if one.kind == kind])) for kind in ("weeks", "diary")
    }
    keep(network, "likeness", matching.train(cases))
    for kind, own in held_out.items():
        show(f"{kind}, by likeness", figures.of_matching(network, own, closely=False))
    keep(network, "pairs", pairs.train(network, cases, design))
    for kind, own in held_out.items():
        show(f"{kind}, with a closer look", figures.of_matching(network, own, closely=True))


def affairs(part: str, design: Design) -> None:
    network, (seen, unseen) = Network(folder_of(files.LANGUAGE), options.to), parted(marks.blocks(marks.CORPUS / part))
    keep(network, part, tagging.train_affairs(network, seen, parted(marks.blocks())[0], design))
    show(part, figures.of_affairs(network, unseen))


def steps(part: str, design: Design) -> None:
    network, (seen, unseen) = Network(folder_of(files.LANGUAGE), options.to), parted(questions.blocks(part))
    keep(network, part, goals.train(network, seen, design))
    show(part, goals.figures(network, unseen))


def reader(task: str, design: Design) -> None:
    ranker = Ranker(folder_of(files.ANSWERING), options.to)
    seen, unseen = parted(questions.blocks("questions" if task == "answers" else "claims"))
    keep(ranker, task, questions.train(ranker, task, seen, design))
    show(task, questions.figures(ranker, task, unseen))


TEACHERS = {"tagger": tagger, "long": tagger, "matcher": matcher, "affairs": affairs, "goals": steps}
TEACHERS |= {"answers": reader, "support": reader}

for part in [options.only] if options.only else DESIGNS:
    TEACHERS[part](part, replace(DESIGNS[part], **tried))
