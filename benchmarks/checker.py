"""How often the checker is right about true sentences from real notes, and about corrupted copies of them.

Each sentence is checked against its whole note. `--misses` prints the wrong verdicts.
"""

import argparse
import gzip
import json
import random
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks import checker_changes as changes
from benchmarks.checker_retellings import RETELLINGS
from benchmarks.common import SHARED, local_judge, table, unpack
from secondbrain.grounding import check
from secondbrain.language import sentences
from secondbrain.vault import markdown

CASES = 200  # of each kind, for each collection
CASES_PER_NOTE = 3
REWORDED = "reworded, then changed"


def collections() -> Iterator[tuple[str, list[str]]]:
    with tempfile.TemporaryDirectory() as folder:
        for vault in ("handbook", "garden"):
            files = sorted(unpack(f"vaults/{vault}", Path(folder)).rglob("*.md"))
            yield vault, [file.read_text("utf-8", "replace") for file in files if file.is_file()]
    for language, code in (("Russian", "ru"), ("Chinese", "zh")):
        with gzip.open(SHARED / f"data/sets/search-xquad-{code}.jsonl.gz") as file:
            yield language, list(json.loads(file.readline())["notes"].values())


def statements(note: str) -> list[str]:
    """Whole sentences of prose, as a reader sees them."""
    lines = (markdown.plain(line) for line in markdown.mask_code(note).split("\n"))
    found = (sentence for line in lines for sentence in sentences.split(line))
    return [
        sentence
        for sentence in dict.fromkeys(found)
        if (20 <= len(sentence) <= 90 if changes.is_unspaced(sentence) else 8 <= len(sentence.split()) <= 40)
        and sentence[0].isalpha()
        and sentence.endswith((".", "!", "。"))
        and not re.search(r"://|[|\x00]", sentence)
    ]


def cases(notes: list[str], seed: int) -> dict[str, list[tuple[str, str, str]]]:
    """For each kind: the claim, the sentence that it was made from, and its note."""
    chance, made = random.Random(seed), defaultdict(list)
    names = sorted({name for note in notes for name in changes.names_in(note)})
    for note in chance.sample(notes, len(notes)):
        found, taken = statements(note), defaultdict[str, int](int)
        for sentence in chance.sample(found, len(found)):
            material = changes.Material(note, [other for other in found if other != sentence], names, chance)
            claims = {"verbatim": sentence} | {c.__name__: c(sentence, material) for c in changes.TRUE + changes.FALSE}
            claims[REWORDED] = chance.choice(changes.FALSE)(claims["reword"] or "", material)
            for kind, claim in claims.items():
                is_true_after_all = kind != "verbatim" and claim in found
                if claim and not is_true_after_all and taken[kind] < CASES_PER_NOTE and len(made[kind]) < CASES:
                    taken[kind] += 1
                    made[kind].append((claim, sentence, note))
    return made


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--local", action="store_true", help="with the local model as the judge")
    options = parser.parse_args()
    judge = local_judge() if options.local else None
    false, true = [c.__name__ for c in changes.FALSE], ["verbatim", *(c.__name__ for c in changes.TRUE)]
    right: dict[str, dict[str, list[bool]]] = defaultdict(dict)
    for collection, notes in collections():
        for kind, made in cases(notes, options.seed).items():
            right[collection][kind] = []
            for claim, sentence, note in made:
                verdict = check(claim, [note], judge)
                right[collection][kind].append(verdict.supported == (kind in true))
                if options.misses and verdict.supported != (kind in true):
                    print(f"{collection} {kind}: {claim}\n    from: {sentence}\n    {verdict.reason}")
    rows = [(f"stopped: {kind}", [kind]) for kind in false]
    rows += [("stopped: all five", false), (f"stopped: {REWORDED}", [REWORDED])]
    rows += [(f"passed: {kind}", [kind]) for kind in true]
    table(
        ["", *right],
        [[label, *(_share([r for k in kinds for r in got[k]]) for got in right.values())] for label, kinds in rows],
    )
    for label, truth in (("true ones passed", True), ("false ones stopped", False)):
        outcomes = [
            check(claim, [note], judge).supported == truth for claim, note, is_true in RETELLINGS if is_true == truth
        ]
        print(f"Free retellings, {label}: {_share(outcomes)}")


def _share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes) / len(outcomes):.1%} of {len(outcomes)}"


if __name__ == "__main__":
    main()
