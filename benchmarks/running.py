"""The parts of `benchmarks.speed --large` that need a process of their own, on the vault that the settings name."""

import json
import random
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

from secondbrain.brain import Brain
from secondbrain.config import Settings

SAMPLED_NOTES = 30


def search(queries: str) -> object:
    """As the bot and the server search: in one process, with the watcher on. The model's own process is not counted."""
    notes, times, cpu_times = Brain(Settings()).notes, [], []
    with notes.watching():
        notes.search("warm up")
        time.sleep(5)  # the watcher has its own first look
        for query in json.loads(Path(queries).read_text()):
            started, cpu_started = time.perf_counter(), time.process_time()
            notes.search(query)
            times.append(time.perf_counter() - started)
            cpu_times.append(time.process_time() - cpu_started)
    p95, in_cpu = (quantiles(each, n=20)[-1] for each in (times, cpu_times))
    return {"p50": median(times), "p95": p95, "p95 in CPU time": in_cpu, "slowest": max(times)}


def vectors() -> object:
    """Time the real model on a sample, and give all other notes random vectors. Gives the passages, and one's time."""
    import numpy as np

    from secondbrain.index import database
    from secondbrain.index.encoders.built_in import BuiltInEncoder
    from secondbrain.index.index import VECTORS_FILE
    from secondbrain.index.vectors import Vectors

    workspace, chance = Brain(Settings()).workspace, np.random.default_rng(1)
    real = BuiltInEncoder(workspace.local_model("language", may_wait=True) or sys.exit("The model is not there."))
    width = real.encode(["warm up"]).shape[1]

    class Random(BuiltInEncoder):
        def __init__(self) -> None:
            pass

        def encode(self, texts: Sequence[str], is_query: bool = False) -> np.ndarray:
            return chance.standard_normal((len(texts), width), np.float32) / width**0.5

    with closing(database.connect(workspace.cache_dir / "index.db")) as index:
        notes = index.execute("select note, path, passages from notes").fetchall()
        sample, trial = random.Random(1).sample(notes, SAMPLED_NOTES), workspace.cache_dir / "sample.db"
        started = time.perf_counter()
        list(Vectors(trial, real, bool).build(index, [row[:2] for row in sample]))
        seconds = time.perf_counter() - started
        database.discard(trial)
        made = Vectors(workspace.cache_dir / VECTORS_FILE, Random(), bool)
        list(made.build(index, made.stale(index)))
    return sum(row[2] for row in notes), seconds / sum(row[2] for row in sample)


if __name__ == "__main__":
    print(json.dumps({"search": search, "vectors": vectors}[sys.argv[1]](*sys.argv[2:])))
