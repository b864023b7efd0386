"""What the local models cost, beside the rules alone in the same run.

    python -m benchmarks.local_models

Whisper comes from `.ci/install/whisper.sh`.
"""

import shutil
import statistics
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.common import BRAIN, measure, table
from secondbrain.local_models.worker import IDLE_SECONDS
from tests.bot import is_idle, until
from tests.real_whisper import speak, whisper_env
from tests.standins.telegram import Telegram
from tests.support import Home
from training import marks

ROUNDS, CAPTURES = 7, 30
SPOKEN = "So I was at the allotment, and the shed door is hanging off again. I must buy new hinges on Friday. " * 4


def day_of_captures() -> list[list[str]]:
    """The first messages of three held-out diaries, in three languages."""
    diaries = [block for block in marks.blocks() if block.is_held_out and block.kind == "diary"]
    long_enough = {block.language: block for block in diaries if len(block.messages) >= CAPTURES}
    return [[each.text for each in long_enough[code].messages[:CAPTURES]] for code in ("en", "ru", "es")]


def times(folder: Path) -> None:
    home = Home(folder / "waiting")
    home.brain().inbox.init()
    home.brain(local_models=True).answers.models(fetch=True)
    rows = []
    for name, captures, command in [
        ("add", [], ["add", "need secateurs"]),
        ("search", [], ["search", "secateurs"]),
        *(
            (f"process, {CAPTURES} captures ({code})", day, ["process"])
            for code, day in zip(("en", "ru", "es"), day_of_captures(), strict=True)
        ),
    ]:
        for text in captures:
            home.brain().inbox.add(text)
        kept = shutil.copytree(home.folder, folder / "kept")
        seconds: dict[str, list[float]] = {"off": [], "on": []}
        for _ in range(ROUNDS):
            for switch, own in seconds.items():
                shutil.rmtree(home.folder)
                shutil.copytree(kept, home.folder)
                own.append(measure([*BRAIN, *command], home.env | {"BRAIN_LOCAL_MODELS": switch}).cpu_seconds)
        shutil.rmtree(kept)
        off, on = map(statistics.median, seconds.values())
        rows.append([name, f"{off:.2f}", f"{on:.2f}", f"{on / off:.2f}"])
    table(["CPU seconds", "Rules", "Local models", "Ratio"], rows)


def memory(folder: Path) -> None:
    """Typed messages go on arriving while Whisper runs, so that both models are wanted at once."""
    home, samples, stop = Home(folder / "bot"), [], threading.Event()
    home.brain().inbox.init()

    def resident(bot: psutil.Process) -> float:
        total = 0
        for process in (bot, *bot.children(recursive=True)):
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total / 2**20

    def watch(bot: psutil.Process) -> None:
        while not stop.wait(0.02):
            samples.append(resident(bot))

    with Telegram() as telegram:
        home.env |= telegram.env | whisper_env() | {"BRAIN_LOCAL_MODELS": "on"}
        recording = telegram.file(speak(SPOKEN), mime_type="audio/ogg")
        with home.start("bot", stderr=subprocess.DEVNULL) as started:
            bot = psutil.Process(started.pid)
            threading.Thread(target=watch, args=(bot,), daemon=True).start()
            try:
                for number, text in enumerate(day_of_captures()[0]):
                    telegram.write(text)
                    if number % 10 == 5:
                        telegram.write(voice=recording)
                    time.sleep(1)
                until(lambda: is_idle(telegram, home), 600)
                time.sleep(IDLE_SECONDS + 2)
                rows = [["Peak, all processes", f"{max(samples):.0f}"], ["Idle", f"{resident(bot):.0f}"]]
            finally:
                stop.set()
                started.terminate()
    assert any("hinges" in task.title for task in home.brain().tasks.list()), "The voice note was not filed."
    table(["The bot, with voice notes", "Resident MB"], rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        times(Path(name))
        memory(Path(name))
