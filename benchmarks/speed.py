"""Indexing and searching by keywords, as whole processes, in turn with qmd, which must be on the PATH.

    npm install --global --ignore-scripts @tobilu/qmd
    python -m benchmarks.speed [--large] [--keep FOLDER]

`--large` adds a running process on 100,000 notes, and what vectors cost there. It exits with 1 if an aim is missed.
"""

import argparse
import json
import os
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.common import BRAIN, Cost, measure, table, unpack
from benchmarks.vaults import Writer

GARDEN_QUERIES = "spaced repetition|kubernetes deployment|how to take notes|python testing|climate|git rebase".split(
    "|"
)
QUERIES = {
    "garden": GARDEN_QUERIES,
    "handbook": "code review|onboarding|how to ask for time off|security training|benefits|project budget".split("|"),
    "catalogue": "open source|knowledge graph|how to take notes|social network|climate|footer generated".split("|"),
}
INDEX_ROUNDS, SEARCH_ROUNDS = 3, 3
INDEX_AIM, SEARCH_AIM = 2.5, 3  # times as fast as qmd
LARGE, LARGE_QUERIES = 100_000, 300
P95_AIM, MEGABYTES_AIM = 0.25, 500  # the first is a share of one search by qmd on `garden`


class User:
    """Both programs keep their files under `folder`, and ours finds the vault in its settings, as for most people."""

    def __init__(self, folder: Path, vault: Path) -> None:
        self._vault = vault
        self.env = {f"XDG_{kind}_HOME": f"{folder}/{kind.lower()}" for kind in ("CACHE", "CONFIG", "DATA")}
        self.env |= {"HOME": str(folder), "PWD": str(vault), "BRAIN_HOME": "", "VAULT_PATH": ""}  # qmd goes by PWD
        self.env |= {"BRAIN_VECTORS": "off", "BRAIN_LOCAL_MODELS": "off"}
        self.brain("config", "set", "vault", str(vault))

    def brain(self, *arguments: str) -> Cost:
        return measure([*BRAIN, *arguments], self.env, self._vault)

    def qmd(self, *arguments: str) -> Cost:
        return measure(["qmd", *arguments], self.env, self._vault)

    def index(self) -> tuple[Cost, Cost]:
        return self.brain("index"), self.qmd("collection", "add", ".", "--name", "notes")

    def search(self, query: str) -> tuple[Cost, Cost]:
        return self.brain("search", query), self.qmd("search", query)


def race(vault: Path, queries: list[str], scratch: Path) -> dict[str, list[tuple[Cost, Cost]]]:
    indexes = [(user := User(Path(tempfile.mkdtemp(dir=scratch)), vault)).index() for _ in range(INDEX_ROUNDS)]
    searches = [user.search(query) for query in queries * SEARCH_ROUNDS]
    for program, costs in zip(("brain", "qmd"), zip(*searches, strict=True), strict=True):
        if not median(".md" in cost.stdout for cost in costs):  # qmd wants every word, so it may miss a query
            sys.exit(f"{program} mostly found nothing in {vault.name}, so its time says nothing.")
    return {"First index": indexes, "One search": searches}


def typical(costs: tuple[Cost, ...]) -> Cost:
    seconds, cpu_seconds = median(cost.seconds for cost in costs), median(cost.cpu_seconds for cost in costs)
    return Cost(seconds, cpu_seconds, max(cost.megabytes for cost in costs), "")


def beside_qmd(vaults: Path, scratch: Path) -> tuple[bool, Cost]:
    """Whether the aims are met, and one search by qmd on `garden`."""
    warming = User(scratch / "warming", vaults / "handbook")  # compiles the bytecode, as an install does
    warming.index(), warming.search("benefitz")
    rows, is_met, theirs_by_job = list[list[object]](), True, {}
    for name, queries in QUERIES.items():
        notes = len(list((vaults / name).rglob("*.md")))
        for (job, pairs), aim in zip(
            race(vaults / name, queries, scratch).items(), (INDEX_AIM, SEARCH_AIM), strict=True
        ):
            ours, theirs = map(typical, zip(*pairs, strict=True))
            cells = (f"{c.seconds:.2f} s, {c.cpu_seconds:.2f} CPU s, {c.megabytes:.0f} MB" for c in (ours, theirs))
            ratio = theirs.seconds / ours.seconds
            rows.append([f"`{name}`, {notes:,} notes", job, *cells, f"{ratio:.1f}", aim])
            is_met &= ratio >= aim
            theirs_by_job[name, job] = theirs
    table(["Vault", "Job", "brain", "qmd", "Times as fast", "Aim"], rows)
    return is_met, theirs_by_job["garden", "One search"]


def at_scale(vault: Path, folder: Path, writer: Writer, qmd_search: Cost) -> bool:
    folder.mkdir(exist_ok=True)
    chance, queries = random.Random(2), folder / "queries.json"
    queries.write_text(json.dumps([writer.words((1, 2, 3, 5, 9)[n % 5], chance) for n in range(LARGE_QUERIES)]))
    by_words = {
        "BRAIN_HOME": str(folder),
        "VAULT_PATH": str(vault),
        "BRAIN_VECTORS": "off",
        "BRAIN_LOCAL_MODELS": "off",
    }
    by_meaning = by_words | {"BRAIN_VECTORS": "on", "BRAIN_LOCAL_MODELS": "on"}
    by_meaning["OPENBLAS_NUM_THREADS"] = "1"  # as the `brain` command sets it
    running = [sys.executable, "-m", "benchmarks.running"]

    def disk(*patterns: str) -> str:
        return f"{sum(file.stat().st_size for each in patterns for file in folder.rglob(each)) >> 20:,} MB on disk"

    def searches(env: dict[str, str]) -> tuple[bool, str]:
        cost = measure([*running, "search", str(queries)], env)
        took = json.loads(cost.stdout)
        share = took["p95"] / qmd_search.seconds
        times = ", ".join(f"{name} {1000 * seconds:.0f} ms" for name, seconds in took.items())
        told = f"{times}, {cost.megabytes:.0f} MB; p95 is {share:.2f} of a search by qmd on `garden`"
        return share < P95_AIM and cost.megabytes < MEGABYTES_AIM, told

    rows: list[list[object]] = []
    is_first, cost = not any(folder.rglob("postings")), measure([*BRAIN, "index"], by_words)
    if is_first:
        told = f"{cost.seconds:.0f} s, {cost.cpu_seconds:.0f} CPU s, {cost.megabytes:.0f} MB"
        rows.append(["First index", f"{told}, {disk('index.db', 'postings/*/*')}"])
    is_met, told = searches(by_words)
    rows.append(["Search by words", f"{told}; the aims are {P95_AIM} and {MEGABYTES_AIM} MB"])
    passages, seconds = json.loads(measure([*running, "vectors"], by_meaning).stdout)
    told = f"{1 / seconds:.0f} passages a second, so {passages * seconds / 3600:.1f} hours for all {passages:,}"
    rows += [["Embedding", f"{told}; {disk('vectors.db')}"], ["Search by meaning too", searches(by_meaning)[1]]]
    print()
    table([f"{LARGE:,} notes", ""], rows)
    return is_met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--large", action="store_true")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="where the vaults and the large index are reused")
    options = parser.parse_args()
    if not shutil.which("qmd"):
        sys.exit("qmd must be on the PATH.")
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary).resolve()
        os.environ |= {"PYTHONPYCACHEPREFIX": f"{scratch}/bytecode", "PYTHONDONTWRITEBYTECODE": ""}
        kept = options.keep.resolve() if options.keep else scratch
        real = [kept / name if (kept / name).exists() else unpack(f"vaults/{name}", kept) for name in list(QUERIES)[:2]]
        writer = Writer(real)
        if not (kept / "catalogue").exists():
            writer.catalogue(kept / "catalogue", 6500)
        time.sleep(2)  # a note saved this moment would be read twice
        is_met, qmd_search = beside_qmd(kept, scratch)
        if options.large:
            if not (vault := kept / str(LARGE)).exists():
                writer.prose(vault, LARGE)
                time.sleep(2)
            is_met &= at_scale(vault, kept / "large", writer, qmd_search)
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
