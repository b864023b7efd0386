"""Fail the steps of each operation in `tests/fault_scenes.py`, and count the faults survived.

python -m benchmarks.faults [--every N] [NAME ...]
"""

import argparse
import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.common import table
from tests.fault_scenes import SCENES
from tests.fault_trials import MAIN_FAULTS, OTHER_FAULTS, Trial, trials

FAULTS = ["kill", "Ctrl-C", "full disk", "permission", "network", "in recovery", "database", "unmounted", "edited"]


def try_scene(scene: type, every: int) -> list[Trial]:
    with tempfile.TemporaryDirectory() as folder, trials(scene, Path(folder).resolve()) as tried:
        found = list(tried.failures(MAIN_FAULTS))
        tried.every = every
        found += [*tried.failures(OTHER_FAULTS), *tried.mishaps()]
    for trial in found:
        if trial.problem:
            print(f"{scene.name}: {trial.fault}, {trial.where}: {trial.problem}", file=sys.stderr)
    print(f"{scene.name}: {len(found)} tried", file=sys.stderr)
    return found


def row(name: str, found: list[Trial]) -> list[object]:
    def survived(some: list[Trial]) -> str:
        failed = sum(trial.problem is not None for trial in some)
        return f"{len(some) - failed} of {len(some)}" if failed else str(len(some) or "–")

    return [name, *(survived([trial for trial in found if trial.fault == fault]) for fault in FAULTS), survived(found)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only the operations whose names begin so")
    parser.add_argument("--every", type=int, default=4, help="beyond the main faults, strike only every Nth step")
    options = parser.parse_args()
    os.environ["GIT_CONFIG_GLOBAL"] = os.devnull
    scenes = [scene for scene in SCENES if scene.name.startswith(tuple(options.names) or "")]
    with ProcessPoolExecutor() as pool:
        started = {scene: pool.submit(try_scene, scene, options.every) for scene in reversed(scenes)}  # slow ones first
        results = {scene.name: started[scene].result() for scene in scenes}
    found = [trial for some in results.values() for trial in some]
    table(["Survived", *FAULTS, "all"], [*(row(*result) for result in results.items()), row("all", found)])
    survived = sum(trial.problem is None for trial in found)
    print(f"\n{survived} of {len(found)} faults survived, in {sum(os.times()[:4]) / 60:.1f} CPU minutes.")
    sys.exit(survived < len(found) or not found)


if __name__ == "__main__":
    main()
