"""The checker on the public labelled sets, by halves: it was tuned on the even lines, and the odd were held out."""

import gzip
import json
from statistics import mean

from benchmarks.common import SHARED, local_judge, table
from secondbrain.grounding import Judge, check

SETS = ("begin", "wice", "qags-xsum")


def outcomes(name: str, judge: Judge | None) -> list[tuple[bool, bool]]:
    """Each claim's label, and the verdict."""
    with gzip.open(SHARED / f"data/sets/verify-{name}.jsonl.gz") as file:
        cases = list(map(json.loads, file))
    return [(case["supported"], check(case["claim"], [case["source"]], judge).supported) for case in cases]


def rates(found: list[tuple[bool, bool]]) -> tuple[float, float, float]:
    """Caught, passed and their mean."""
    caught = mean(not verdict for label, verdict in found if not label)
    passed = mean(verdict for label, verdict in found if label)
    return caught, passed, (caught + passed) / 2


if __name__ == "__main__":
    rows = []
    for name in SETS:
        alone, judged = outcomes(name, None), outcomes(name, local_judge())
        figures = (*rates(judged), rates(judged[1::2])[2], rates(alone[1::2])[2])
        rows.append([name, *(f"{value:.3f}" for value in figures)])
    table(["Set", "Caught", "Passed", "Balanced", "Held-out half", "The same, rules alone"], rows)
