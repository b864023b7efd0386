"""How well captures are sorted: `python -m benchmarks.filing [--model] [--failures]`.

Both sets were written and labelled by a model: the tidy one in whole sentences, the looser one as people dictate
and thumb. A label is `kind:word`, or `kind:word@due`: an item is right when it has that kind and its title (for a
note, its quote) holds the word. A hash of each text puts it in the half that rules may be tuned on, or in the half
kept apart, whose failures are never printed.
"""

import argparse
import csv
import hashlib
import os
import sys
import tempfile
from collections import Counter
from datetime import datetime
from pathlib import Path

from benchmarks.common import table
from secondbrain.brain import Brain
from secondbrain.config import Settings
from secondbrain.language.lexicon import language_of

SPOKEN_AT = datetime(2026, 3, 11, 9, 30)  # a Wednesday
SETS = {"looser": "filing_captures_looser.tsv", "tidy": "filing_captures.tsv"}


def captures(name: str) -> list[dict[str, str]]:
    with Path(__file__).with_name(SETS[name]).open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [row | {"text": row["text"].replace("\\n", "\n")} for row in rows]


def is_kept_apart(text: str) -> bool:
    return hashlib.sha256(text.encode()).digest()[0] % 2 == 1


def file_all(cases: list[dict[str, str]], with_model: bool) -> list[list]:
    """The items found in each capture, by the real `add` and `process`."""
    with tempfile.TemporaryDirectory() as home:
        environ = {**(os.environ if with_model else {}), "BRAIN_HOME": home}
        brain = Brain(Settings({"vault": ""}, environ), clock=lambda: SPOKEN_AT)
        kinds = ("forward from: Alex" if case["group"] == "forwarded" else "text" for case in cases)
        ids = [brain.inbox.add(case["text"], type=kind).id for case, kind in zip(cases, kinds, strict=True)]
        report = brain.filing.process(dry_run=True)
    if with_model:
        if report.model is None or report.model_error:
            sys.exit(
                f"The figures would be the rules', not a model's. {report.model_error or 'No model read an entry.'}"
            )
        print(f"{report.model}: {len(report.dropped)} proposals dropped")
    # The captures share a vault but are labelled alone, so none has a label for what it does to another's task.
    items = [item for item in report.items if item.kind not in ("task_done", "task_moved")]
    print(f"Not scored: {len(report.items) - len(items)} captures that tick or move the task of another\n")
    return [[item for item in items if item.entry == entry] for entry in ids]


def score(labels: str, items: list) -> Counter[str]:
    counts = Counter(f"{'task' if item.kind == 'task' else 'note'} found" for item in items)
    left = list(items)
    for label in labels.split(";") if labels != "-" else ():
        kind, _, rest = label.partition(":")
        word, _, due = rest.partition("@")
        sort = "task" if kind == "task" else "note"
        counts[f"{sort} wanted"] += 1
        for item in left:
            if item.kind == kind and word in (item.title if kind == "task" else item.quote).lower():
                left.remove(item)
                counts[f"{sort} right"] += 1
                counts["due right"] += kind == "task" and str(item.due or "") == due
                break
    return counts


def row(name: str, scores: list[Counter[str]]) -> list[object]:
    total = sum(scores, Counter())
    shares = [(f"{sort} right", f"{sort} {of}") for sort in ("task", "note") for of in ("found", "wanted")]
    shares.insert(2, ("due right", "task right"))
    return [name, len(scores), *(f"{total[a] / max(total[b], 1):.3f} ({total[a]}/{total[b]})" for a, b in shares)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", action="store_true", help="use the model that the environment sets")
    parser.add_argument("--failures", action="store_true", help="score the tuning half alone, and list its failures")
    options = parser.parse_args()
    groups: dict[str, list[Counter[str]]] = {}
    for name in SETS:
        cases = [case for case in captures(name) if not (options.failures and is_kept_apart(case["text"]))]
        for case, items in zip(cases, file_all(cases, options.model), strict=True):
            counts = score(case["items"], items)
            language = "Russian" if language_of(case["text"]) == "ru" else "English"
            for half in ("kept apart", f"kept apart, {language}") if is_kept_apart(case["text"]) else ("tuning",):
                groups.setdefault(f"{name}, {half}", []).append(counts)
            tasks = {counts[key] for key in ("task found", "task wanted", "task right", "due right")}
            notes = {counts[f"note {key}"] for key in ("found", "wanted", "right")}
            if options.failures and len(tasks) + len(notes) > 2:
                print(repr(case["text"]), case["items"], [(item.kind, item.title, str(item.due)) for item in items])
    header = ["Set and half", "Captures", "Task precision", "Task recall", "Due right", "Note precision", "Note recall"]
    table(header, [row(name, groups[name]) for name in sorted(groups)])


if __name__ == "__main__":
    main()
