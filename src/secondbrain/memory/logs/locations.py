"""Where logs lie."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from secondbrain.memory.logs.reader import CONVERSATIONS, SUFFIXES
from secondbrain.paths import expanded
from secondbrain.vault.files import stamp

# What an unpacked export of ChatGPT or Claude.ai holds beside its conversations.
_ACCOUNT = frozenset(
    "user.json users.json user_settings.json projects projects.json memories.json message_feedback.json"
    " model_comparisons.json shared_conversations.json".split()
)


def usual_logs() -> Iterator[Path]:
    """Those of the agents on this machine. Their folders also hold notes and tool output, which are no logs."""

    def home(variable: str, name: str) -> Path:
        return expanded(os.environ.get(variable) or Path.home() / name)

    codex, hermes = home("CODEX_HOME", ".codex"), home("HERMES_HOME", ".hermes")
    for folder, pattern in (
        (home("CLAUDE_CONFIG_DIR", ".claude"), "projects/*/*.jsonl"),
        (codex, "sessions/**/rollout-*.json*"),
        (codex, "archived_sessions/**/rollout-*.json*"),
        (home("GEMINI_CLI_HOME", "") / ".gemini", "tmp/*/chats/session-*.json*"),
        (hermes, "state.db" if (hermes / "state.db").exists() else "sessions/session_*.json"),
    ):
        yield from filter(is_log, folder.resolve().glob(pattern))


def files_in(place: Path, on_error: Callable[[OSError], None]) -> Iterator[Path]:
    """Every file under `place`, or `place` itself if it is one."""
    if not place.is_dir():
        yield place
        return
    for folder, inner, names in os.walk(place, onerror=on_error):
        # Beside its logs, Claude Code keeps the output of tools, and notes that it wrote itself.
        unwanted = {"node_modules", "tool-results", *(["memory"] * any(name.endswith(".jsonl") for name in names))}
        if any(map(CONVERSATIONS.search, names)) and _ACCOUNT.intersection(names):
            unwanted |= _ACCOUNT
        inner[:] = [name for name in inner if name not in unwanted and not name.startswith(".")]
        yield from (Path(folder, name) for name in names if name not in unwanted and not name.startswith("."))


def is_log(file: Path) -> bool:
    storable = str(file).encode(errors="replace").decode() == str(file)
    return storable and file.name.lower().endswith(SUFFIXES) and not file.name.endswith(".meta.json") and file.is_file()


def stamp_of(file: Path) -> str:
    """It changes when the log does. A database's newest rows are in the file beside it."""
    beside = file.with_name(file.name + "-wal")
    journal = beside.stat() if file.suffix.lower() == ".db" and beside.exists() else None
    return f"{stamp(file.stat())} {(journal.st_mtime_ns, journal.st_size) if journal and journal.st_size else ''}"
