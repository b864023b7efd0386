"""What an answer costs on the `garden` vault, beside a search by qmd, which must be on the PATH.

npm install --global --ignore-scripts @tobilu/qmd
python -m benchmarks.answers [FOLDER]

The vault is embedded first, which takes long. With a FOLDER, that is kept there for the next run.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

from benchmarks.common import BRAIN, measure, table, unpack
from benchmarks.speed import GARDEN_QUERIES

QUESTIONS = [
    "What is spaced repetition good for?",
    "How do I deploy to kubernetes?",
    "Which tools are there for taking notes?",
    "Who wrote Seeing Like a State?",
    "What does the agora integrate?",
    "Why is git rebase risky?",
]


def one_shot(command: list[str], env: dict[str, str]) -> tuple[float, float]:
    """Seconds, and the peak in MB of the process together with its workers."""
    began, peak = time.monotonic(), 0
    with psutil.Popen(command, env=os.environ | env, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            time.sleep(0.03)
    return time.monotonic() - began, peak / 2**20


def main(folder: Path) -> None:
    vault = next(folder.glob("garden"), None) or unpack("vaults/garden", folder)
    env = {name: f"{folder}/{name}" for name in ("BRAIN_HOME", "XDG_CONFIG_HOME")}
    env |= {"VAULT_PATH": str(vault), "BRAIN_LOCAL_MODELS": "on"}
    indexing = measure([*BRAIN, "index"], env)
    rows = [["brain index", f"{indexing.seconds:.0f}", "", ""]]
    with tempfile.TemporaryDirectory() as scratch:
        theirs = {"XDG_CACHE_HOME": scratch, "XDG_CONFIG_HOME": scratch, "PWD": str(vault)}  # qmd goes by PWD
        measure(["qmd", "collection", "add", ".", "--name", "v"], theirs, vault)
        searches, asks, answers = [], [], []
        with subprocess.Popen(
            [*BRAIN, "ask", "--batch", "--json"], env=os.environ | env, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as running:
            for query, question in zip(GARDEN_QUERIES * 3, QUESTIONS * 3, strict=True):  # in turn, under the same load
                searches.append(measure(["qmd", "search", query], theirs, vault).seconds)
                asks.append(one_shot([*BRAIN, "ask", question], env))
                began = time.monotonic()
                running.stdin.write(f"{question}\n".encode())
                running.stdin.flush()
                running.stdout.readline()
                answers.append(time.monotonic() - began)
    unit, single = median(searches), median(seconds for seconds, _ in asks)
    rows += [
        ["qmd search", f"{unit:.2f}", "1", ""],
        ["An answer in a running process", f"{median(answers):.2f}", f"{median(answers) / unit:.1f}", ""],
        ["brain ask", f"{single:.2f}", f"{single / unit:.1f}", f"{max(peak for _, peak in asks):.0f}"],
    ]
    table(["", "Seconds", "qmd searches", "Peak MB"], rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(sys.argv[1] if sys.argv[1:] else name).resolve())
