"""What git knows of the vault: when notes were committed."""

from collections.abc import Collection
from datetime import date
from pathlib import Path

from secondbrain.git import Git


def commit_days(vault: Path) -> dict[str, date]:
    """The day of each note's latest commit."""
    days: dict[str, date] = {}
    day = date.min
    for field in _log(vault, "-z", "--relative", "--name-only", "--format=/%as", "--", ".").split("\0"):
        if field.startswith("/"):
            day = date.fromisoformat(field[1:11])
        elif field.lower().endswith(".md"):
            days.setdefault(field.removeprefix("\n"), day)
    return days


def commits_of(vault: Path, paths: Collection[str], ids: Collection[str]) -> int:
    """How many commits, on any branch, changed an entry. Its id shows the names that only git has seen."""
    names = {*paths}
    for id_ in ids:
        found = _log(vault, "--all", "-z", "--relative", "--no-renames", "--name-only", "--format=", f"-Sid: {id_}")
        names |= {name.strip("\n") for name in found.split("\0")} - {""}
    return len(_log(vault, "--all", "--format=%h", "--", *sorted(names)).split())


def remotes(vault: Path) -> list[str]:
    return (Git(vault).read("remote") or "").split()


def _log(vault: Path, *arguments: str) -> str:
    """Nothing, where there is no git or no repository."""
    return Git(vault).read("log", "--no-show-signature", *arguments) or ""
