"""The first search of the `garden` vault, with 500 PDFs in it and without, and how long their reading then takes.

python -m benchmarks.documents
"""

import json
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.common import BRAIN, measure, table, unpack
from tests.documents import pdf

PDFS, PAGES, LINES, ROUNDS = 500, 5, 40, 5
WORDS = "boiler tenant invoice garden ladder window meeting parcel harbour winter signed monthly repair notice".split()


def add_pdfs(folder: Path) -> None:
    chance = random.Random(0)
    folder.mkdir()
    for number in range(PDFS):
        pages = ["\n".join(" ".join(chance.choices(WORDS, k=10)) + "." for _ in range(LINES)) for _ in range(PAGES)]
        (folder / f"{number}.pdf").write_bytes(pdf(*pages[:-1], f"{pages[-1]}\nSerial zq{number}."))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        plain = unpack("vaults/garden", Path(scratch))
        stocked = shutil.copytree(plain, Path(scratch) / "stocked")
        add_pdfs(stocked / "papers")
        time.sleep(2)  # a note saved this moment would be read twice
        first: dict[Path, list] = {plain: [], stocked: []}
        later: dict[Path, list] = {plain: [], stocked: []}
        reading = []
        for number in range(ROUNDS):  # in turn, so that each meets the same load
            for vault in first:
                env = {"BRAIN_HOME": f"{scratch}/{number}", "VAULT_PATH": str(vault), "BRAIN_LOCAL_MODELS": "off"}
                first[vault].append(measure([*BRAIN, "search", "spaced repetition"], env))
                # This waits for the reader that the search has started.
                waited = measure([*BRAIN, "index", "--documents"], env).seconds
                later[vault] += [measure([*BRAIN, "search", "spaced repetition"], env) for _ in range(3)]
            reading.append(waited)
            hits = json.loads(measure([*BRAIN, "search", "--json", f"zq{PDFS - 1}"], env).stdout)["hits"]
            if [hit["page"] for hit in hits] != [PAGES] or not all(
                ".md" in costs[-1].stdout for costs in first.values()
            ):
                sys.exit("A search missed what it should find, so its time says nothing.")
    rows = []
    for job, costs in (("First search", first), ("A later search", later)):
        for unit, name in (("s", "seconds"), ("CPU s", "cpu_seconds")):
            without, with_them = (median(getattr(cost, name) for cost in costs[vault]) for vault in (plain, stocked))
            rows.append([job, f"{without:.2f} {unit}", f"{with_them:.2f} {unit}", f"{with_them / without:.2f}"])
    table(["", "Without", f"With {PDFS} PDFs", "Ratio"], rows)
    print(f"\nAll {PDFS * PAGES:,} pages could be searched {median(reading):.0f} s after the first answer.")


if __name__ == "__main__":
    main()
