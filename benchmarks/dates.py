"""Our date reader beside dateparser and ovos-date-parser, on the phrases of `dates.tsv`.

    python -m benchmarks.dates [PYTHON]

PYTHON is an interpreter that has the two libraries, which are no dependencies of ours. They are told each phrase's
language and we are not. They give a time whether or not one was said, so a time counts only where one is expected.
"""

import sys
import time
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from benchmarks.common import measure, table

ZONE = "Europe/Berlin"
NOW = datetime(2025, 3, 11, 9, tzinfo=ZoneInfo(ZONE))
LINES = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
PHRASES = [line.split("\t") for line in LINES if not line.startswith("#")]
Reader = Callable[[str, str], datetime | None]


def ours() -> Reader:
    from secondbrain.understanding.dates import read_timing

    def read(text: str, language: str) -> datetime | None:
        timing = read_timing(text, NOW, "unknown")
        return datetime.fromisoformat(f"{timing.due} {timing.time or '00:00'}") if timing.due else None

    return read


def dateparser() -> Reader:
    from dateparser.search import search_dates

    settings = {"RELATIVE_BASE": NOW.replace(tzinfo=None), "PREFER_DATES_FROM": "future", "TIMEZONE": ZONE}

    def read(text: str, language: str) -> datetime | None:
        found = search_dates(text, languages=[language], settings=settings)
        return found[0][1] if found else None

    return read


def ovos() -> Reader:
    from ovos_date_parser import extract_datetime

    def read(text: str, language: str) -> datetime | None:
        found = extract_datetime(text, language, anchorDate=NOW)
        return found[0] if found else None

    return read


READERS = {"ours": ours, "dateparser": dateparser, "ovos-date-parser": ovos}


def run(name: str) -> None:
    """Print the seconds until the first answer, then each answer."""
    started = time.process_time()
    read = READERS[name]()
    read("call Ann tomorrow", "en")
    print(time.process_time() - started)
    for language, text, _ in PHRASES:
        try:
            found = read(text, language)
        except Exception:  # a library that fails has found nothing
            found = None
        if found and found.tzinfo:
            found = found.astimezone(NOW.tzinfo)
        print(f"{found:%Y-%m-%d %H:%M}" if found else "-")


def main(other_python: str | None) -> None:
    languages = list(dict.fromkeys(language for language, _, _ in PHRASES))
    rows: list[list[object]] = []
    for name in READERS if other_python else ["ours"]:
        python = other_python if other_python and name != "ours" else sys.executable
        cost = measure([python, "-m", "benchmarks.dates", "--run", name])
        seconds, *answers = cost.stdout.splitlines()[-len(PHRASES) - 1 :]
        missed = [(row[0], got) for row, got in zip(PHRASES, answers, strict=True) if not got.startswith(row[2])]
        right = [sum(row[0] == code for row in PHRASES) - sum(row[0] == code for row in missed) for code in languages]
        wrong = sum(got != "-" for _, got in missed)
        rows.append([name, *right, sum(right), wrong, f"{float(seconds) * 1000:.0f} ms", f"{cost.megabytes:.0f} MB"])
    table(["Reader", *languages, f"Right of {len(PHRASES)}", "Wrong date", "First answer", "Memory"], rows)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--run"]:
        run(sys.argv[2])
    else:
        main(next(iter(sys.argv[1:]), None))
