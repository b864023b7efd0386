"""The checker on the public labelled sets, by halves: it was tuned on the even lines, and the odd ones were held out.

`--vectors` also asks whether sentence vectors would help. Their similarity may veto a verdict, or pass a claim whose
facts agree but whose words differ. Both thresholds are fitted on the even lines.
"""

import argparse
import gzip
import json
from dataclasses import dataclass
from itertools import product
from statistics import mean

from benchmarks.common import SHARED, table
from secondbrain.config import Settings
from secondbrain.grounding import check, disagreement
from secondbrain.index.encoders import Encoder, encoder_for
from secondbrain.workspace import Workspace

SETS = ("begin", "wice", "qags-xsum")


@dataclass(frozen=True)
class Outcome:
    label: bool
    supported: bool
    facts_agree: bool
    similarity: float

    def verdict(self, veto: float, rescue: float) -> bool:
        return self.similarity >= veto if self.supported else self.facts_agree and self.similarity >= rescue


def outcomes(name: str, encoder: Encoder | None) -> list[Outcome]:
    found = []
    with gzip.open(SHARED / f"data/sets/verify-{name}.jsonl.gz") as file:
        for case in map(json.loads, file):
            verdict = check(case["claim"], [case["source"]])
            quoted, similarity = "\n\n".join(verdict.quotes), 0.0
            if encoder and quoted:
                claim, *evidence = encoder.encode([case["claim"], verdict.quotes[0], quoted])
                similarity = max(float(claim @ vector) for vector in evidence)
            agree = bool(quoted) and not disagreement(case["claim"], quoted)
            found.append(Outcome(case["supported"], verdict.supported, agree, similarity))
    return found


def rates(found: list[Outcome], veto: float = -1, rescue: float = 2) -> tuple[float, float, float]:
    """Caught, passed and their mean."""
    caught = mean(not outcome.verdict(veto, rescue) for outcome in found if not outcome.label)
    passed = mean(outcome.verdict(veto, rescue) for outcome in found if outcome.label)
    return caught, passed, (caught + passed) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vectors", action="store_true")
    workspace = Workspace(Settings())
    encoder = encoder_for(workspace.settings, workspace.gate) if parser.parse_args().vectors else None
    sets = {name: outcomes(name, encoder) for name in SETS}
    header = ["Set", "Caught", "Passed", "Balanced", "Tuning half", "Held-out half"]
    rows = {name: [*rates(found), rates(found[::2])[2], rates(found[1::2])[2]] for name, found in sets.items()}
    if encoder:
        steps = [step / 20 for step in range(21)]
        best = max(product(steps, steps), key=lambda pair: sum(rates(found[::2], *pair)[2] for found in sets.values()))
        print(f"{encoder.name}: veto below {best[0]}, pass from {best[1]}")
        header.append("Held-out half, with vectors")
        for name, found in sets.items():
            rows[name].append(rates(found[1::2], *best)[2])
    table(header, [[name, *(f"{value:.3f}" for value in values)] for name, values in rows.items()])


if __name__ == "__main__":
    main()
