"""How often the conversation takes other people's real lines and questions for what they are. No model is asked."""

import gzip
import json
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.common import SHARED, table, unpack
from secondbrain.brain import Brain
from secondbrain.config import Settings
from secondbrain.vault import markdown

SAMPLE = 1000
KINDS = ("thought", "question", "instruction")


def statements(vault: Path, pattern: str) -> list[str]:
    files = sorted(vault.rglob(pattern))
    lines = (line for file in files if file.is_file() for line in file.read_text("utf-8", "replace").splitlines())
    plain = (markdown.plain(line).strip() for line in lines if not line.startswith("#"))
    return [line for line in plain if 3 <= len(line.split()) <= 60 and "?" not in line]


def questions(name: str) -> list[str]:
    with gzip.open(SHARED / f"data/sets/{name}.jsonl.gz", "rt", encoding="utf-8") as vaults:
        asked = [question["query"].strip() for vault in map(json.loads, vaults) for question in vault["questions"]]
    return [question for question in asked if question.endswith("?")]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sets = {
            "Lines of the garden's daily notes": statements(unpack("vaults/garden", folder), "20??-??-??.md"),
            "Lines of the handbook": statements(unpack("vaults/handbook", folder), "*.md"),
        }
        for label, asked in (("LoCoMo", questions("search-locomo")), ("XQuAD Russian", questions("search-xquad-ru"))):
            sets[f"{label} questions"] = asked
            sets[f"{label} questions without `?`"] = [question.rstrip("?") for question in asked]
        (folder / "empty").mkdir()
        settings = Settings({"vault": str(folder / "empty"), "fetch_links": False}, {"BRAIN_HOME": name})
        conversation = Brain(settings).conversation
        rows = []
        for label, messages in sets.items():
            unique = sorted(set(messages))
            sample = random.Random(0).sample(unique, min(SAMPLE, len(unique)))
            kinds = {message: conversation.classify(message) for message in sample}
            counts = Counter(kinds.values())
            rows.append([label, len(sample), *(f"{counts[kind] / len(sample):.1%}" for kind in KINDS)])
            if "--misses" in sys.argv:
                expected = "question" if "questions" in label else "thought"
                print(*(f"{kind}: {text}" for text, kind in kinds.items() if kind != expected), sep="\n")
    table(["Messages", "Count", *map(str.title, KINDS)], rows)


if __name__ == "__main__":
    main()
