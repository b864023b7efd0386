"""The size of the undo history after many runs on a long task list.

python -m benchmarks.history [--runs 1000] [--tasks 3000] [--keep FOLDER]

Runs add, move and complete tasks in turn. To measure another release, put its `src` first in PYTHONPATH. With `--keep`,
a later call goes on in the same vault, which shows what becomes of that release's history.
"""

import argparse
import random
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

from benchmarks.common import table
from secondbrain.config import Settings
from secondbrain.workspace import Workspace

SYLLABLES = "ba do fi gu ka le mo nu pi ro su ta vo zi".split()


def task(chance: random.Random) -> str:
    title = " ".join("".join(chance.choices(SYLLABLES, k=3)) for _ in range(5))
    return f"- [ ] {title} 📅 {day(chance)} ^sb-{chance.randbytes(5).hex()}"


def day(chance: random.Random) -> date:
    return date(2026, 1, 1) + timedelta(days=chance.randrange(365))


def measure(folder: Path, runs: int, tasks: int) -> list[object]:
    places = {"BRAIN_HOME": str(folder / "home"), "VAULT_PATH": str(folder / "vault")}
    workspace = Workspace(Settings({"fetch_links": False}, places))
    chance, file = random.Random(runs), folder / "vault" / "Tasks.md"
    if not file.exists():
        file.parent.mkdir(parents=True)
        file.write_text("".join(f"{task(chance)}\n" for _ in range(tasks)), encoding="utf-8")
    started = time.process_time()
    for number in range(runs):
        with workspace.writer.run("task") as changes:
            lines = changes.read("Tasks.md").splitlines()
            place = chance.choice([n for n, line in enumerate(lines) if line.startswith("- [ ]")])
            if number % 3 == 0:
                lines.append(task(chance))
            elif number % 3 == 1:
                title, _, rest = lines[place].partition("📅 ")
                lines[place] = f"{title}📅 {day(chance)}{rest[10:]}"
            else:
                lines[place] = lines[place].replace("[ ]", "[x]")
            changes.write("Tasks.md", "\n".join(lines) + "\n")
            changes.summary = f"Changed “{lines[place][6:40]}”"
    milliseconds = (time.process_time() - started) / runs * 1000
    return [f"{runs:,}", f"{file.stat().st_size:,}", f"{workspace.state.path.stat().st_size:,}", f"{milliseconds:.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--tasks", type=int, default=3000)
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        row = measure(options.keep or Path(folder), options.runs, options.tasks)
    table(["Runs", "Bytes of Tasks.md", "Bytes of state.db", "CPU ms for a run"], [row])


if __name__ == "__main__":
    main()
