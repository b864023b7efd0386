"""Check the turns that dream reads against the raw files of the public `chat-logs` archive.

The raw side shares no code with the readers. It takes every text that a file gives to the user or the assistant,
so each one is read, flagged in the file, or accounted for in LEFT_OUT. Run with -v to see those.
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.common import table, unpack
from secondbrain.memory.logs.locations import is_log
from secondbrain.memory.logs.reader import read_turns
from secondbrain.memory.logs.turns import Tally

USER = ("user", "user_message", "UserMessage", "queued_command")
ASSISTANT = ("assistant", "gemini", "model", "agent_message", "AgentMessage")
FLAGS = ("isSidechain", "isMeta", "isCompactSummary", "isApiErrorMessage", "replacement_history", "guardian_history")
# Texts that are rightly left out although nothing flags them. Model-labelled, from the raw files.
LEFT_OUT = {
    "-experiments-ideas/03eb5929-52b3-4b13-ada3-b93ae35806b8.jsonl": 6,  # an abandoned branch
    "claude/schema_drift.jsonl": 1,  # a task's notification
    "claude/small.jsonl": 11,  # a tool's output, and 10 placeholders whose ids or origins were blanked too
    "codex/large.jsonl": 1,  # logged twice
    "codex/small.jsonl": 5,  # 3 logged twice, and 2 from one agent to another
}


def raw_texts(value, flag=""):
    """Role, text and any flag that marks it as not said, for each message anywhere in a JSON value."""
    if isinstance(value, list):
        for item in value:
            yield from raw_texts(item, flag)
    elif isinstance(value, dict):
        flag = flag or next((name for name in FLAGS if value.get(name)), "")
        speaker = value.get("role") or value.get("type")
        body = next((value[key] for key in ("content", "parts", "message", "prompt") if value.get(key)), None)
        if speaker in USER + ASSISTANT and isinstance(body, str | list):
            blocks = [body] if isinstance(body, str) else [block.get("text", "") for block in body]
            if text := "\n\n".join(block.strip() for block in blocks if block.strip()):
                yield "user" if speaker in USER else "assistant", text, flag
        else:
            for item in value.values():
                yield from raw_texts(item, flag)


def main():
    rows, invented, left_out = {}, 0, Counter()
    with tempfile.TemporaryDirectory() as scratch:
        root = unpack("chat-logs", Path(scratch))
        for file in sorted(filter(is_log, root.rglob("*"))):
            lines = [file.read_text()] if file.suffix == ".json" else file.read_text().split("\n")
            raw = list(raw_texts([json.loads(line) for line in lines if line.strip()]))
            tally = Tally()
            read = Counter((turn.role, turn.text) for turn in read_turns(file, tally))
            said = Counter((role, text) for role, text, flag in raw if not flag)
            left = (said - read).elements()
            other = [(role, text) for role, text in left if not text.startswith(("<", "[Request interrupted"))]
            invented += (read - said).total()
            left_out[f"{file.parent.name}/{file.name}"] += len(other)
            parts = file.relative_to(root).parts
            row = rows.setdefault(" ".join(parts[: 2 if parts[0] == "trimmed" else 1]), Counter())
            row.update(files=1, raw=len(raw), read=read.total(), other=len(other), unknown=tally.unknown)
            for role, text in other if "-v" in sys.argv else ():
                print(f"{file.name} {role}: {text[:90]!r}")
    table(
        ["Logs", "Files", "Raw texts", "Turns read", "Flagged or injected", "Otherwise left out", "Unknown records"],
        [
            [name, n["files"], n["raw"], n["read"], n["raw"] - n["read"] - n["other"], n["other"], n["unknown"]]
            for name, n in rows.items()
        ],
    )
    print(f"Turns that are not, word for word, a message of their file: {invented}")
    differing = (left_out - Counter(LEFT_OUT)) + (Counter(LEFT_OUT) - left_out)
    print(f"Files that leave out more or less than they should: {', '.join(differing) or 'none'}")
    sys.exit(bool(invented or differing))


if __name__ == "__main__":
    main()
