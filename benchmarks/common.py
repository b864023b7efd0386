"""What the benchmarks share: the public data, and the cost of one process."""

import os
import subprocess
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path

# Holds `data/` (public sets and vaults) and `tools/score`. Their licences keep them out of the project.
SHARED = Path(os.environ.get("BENCHMARK_DATA", Path(__file__).parents[2] / "shared"))
BRAIN = [sys.executable, "-m", "secondbrain"]
# A child's peak memory starts at its parent's, so a small process does the launching.
_LAUNCHER = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
seconds = time.perf_counter() - started
print("\\0", os.waitstatus_to_exitcode(status), seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float  # the peak of resident memory
    stdout: str


def unpack(archive: str, into: Path) -> Path:
    """`archive` is such as `vaults/garden`. Gives the folder that it holds."""
    file = SHARED / "data" / f"{archive}.tar.gz"
    if not file.exists():
        sys.exit(f"{file} is missing. Set BENCHMARK_DATA to the folder that holds data/.")
    with tarfile.open(file) as tar:
        tar.extractall(into, filter="data")
    return into / Path(archive).name


def measure(command: list[str], env: dict[str, str] | None = None, cwd: Path | None = None) -> Cost:
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    done = subprocess.run(launch, env=os.environ | (env or {}), cwd=cwd, stdout=subprocess.PIPE, text=True, check=True)
    stdout, _, figures = done.stdout.rpartition("\0")
    status, seconds, cpu_seconds, peak = map(float, figures.split())
    if status:
        sys.exit(f"{' '.join(map(str, command))} ended with {status:.0f}")
    return Cost(seconds, cpu_seconds, peak / (2**20 if sys.platform == "darwin" else 2**10), stdout)


def local_judge():
    from secondbrain.answers.verification import judge_for
    from secondbrain.config import Settings
    from secondbrain.workspace import Workspace

    return judge_for(Workspace(Settings({"local_models": True})), may_wait=True)


def table(header: list[str], rows: list[list[object]]) -> None:
    """Print Markdown, ready for the docs."""
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
