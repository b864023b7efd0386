"""Train on the corpus, write the weights, and print the figures on its held-out blocks."""

import argparse
import json
from dataclasses import fields, replace
from pathlib import Path

import numpy as np

from secondbrain.local_models import download, files
from secondbrain.local_models.encoder import Floats
from secondbrain.local_models.network import WEIGHTS, Network
from training import figures, marks, matching, pairs, tagging
from training.adapter import Design

DESIGNS = {"tagger": Design(rank=24, epochs=5), "pairs": Design(layers=8, epochs=3, rate=1e-3)}

parser = argparse.ArgumentParser(description=__doc__)
for option in fields(Design):
    parser.add_argument(f"--{option.name}", type=type(option.default), help="to try another design")
parser.add_argument("--every", type=int, default=1, help="learn from one block in so many")
parser.add_argument("--only", choices=("tagger", "matcher"))
parser.add_argument("--to", type=Path, default=WEIGHTS, help="the folder of the weights")
options = parser.parse_args()
tried = {option.name: value for option in fields(Design) if (value := getattr(options, option.name)) is not None}

download.fetch()
network, blocks = Network(files.fetched()[0], options.to), marks.blocks()
seen = [block for block in blocks if not block.is_held_out][:: options.every]
unseen = [block for block in blocks if block.is_held_out]
print(f"{sum(len(block.messages) for block in seen):,} messages to learn from", flush=True)


def keep(part: str, weights: dict[str, Floats]) -> None:
    network.weights[part] = weights
    options.to.mkdir(exist_ok=True)
    np.savez(options.to / f"{part}.npz", **{name: each.astype(np.float16) for name, each in weights.items()})


if options.only != "matcher":
    keep("tagger", tagging.train(network, seen, replace(DESIGNS["tagger"], **tried)))
    print("tagger", json.dumps(figures.of_tagging(network, [one for one in unseen if one.kind != "jobs"])), flush=True)
if options.only != "tagger":
    cases = list(matching.cases(network, [block for block in seen if block.kind != "lines"]))
    held_out = {
        kind: list(matching.cases(network, [one for one in unseen if one.kind == kind])) for kind in ("diary", "jobs")
    }
    keep("likeness", matching.train(cases))
    for kind, own in held_out.items():
        print(f"{kind}, by likeness", json.dumps(figures.of_matching(network, own, closely=False)), flush=True)
    keep("pairs", pairs.train(network, cases, replace(DESIGNS["pairs"], **tried)))
    for kind, own in held_out.items():
        print(f"{kind}, with a closer look", json.dumps(figures.of_matching(network, own, closely=True)))
