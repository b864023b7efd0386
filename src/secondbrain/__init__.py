"""The public API: the names in `__all__`, and the fields of what they return. All else may change.

Each function takes `vault`, a folder; without it the settings decide, as for the `brain` command.
Notices, such as a redacted credential, go to the `secondbrain` logger.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from secondbrain.errors import (
    BrainError,
    ConfigError,
    NotFoundError,
    ReadOnlyError,
    ServiceError,
    UsageError,
    VaultError,
)

if TYPE_CHECKING:
    from collections.abc import Sequence
    from datetime import date, datetime
    from os import PathLike

    from secondbrain.answers.answer import Answer
    from secondbrain.brain import Brain
    from secondbrain.config import Settings
    from secondbrain.inbox.capture import Captured
    from secondbrain.index.search import Hit
    from secondbrain.memory.context import Context
    from secondbrain.memory.edits import Written
    from secondbrain.reports.items import Report
    from secondbrain.workspace import Notify

    Folder = str | PathLike[str] | None

__all__ = [
    "BrainError",
    "ConfigError",
    "NotFoundError",
    "ReadOnlyError",
    "ServiceError",
    "UsageError",
    "VaultError",
    "add",
    "ask",
    "context",
    "process",
    "search",
    "write_entry",
]


def add(text: str, *, at: datetime | None = None, vault: Folder = None) -> Captured:
    """Capture a thought in the day's note."""
    from secondbrain.brain.captures import Inbox

    return Inbox.add_or_hold(*_surroundings(vault), text, at)


def process(*, since: date | None = None, dry_run: bool = False, vault: Folder = None) -> Report:
    """File the entries that wait."""
    return _open(vault).filing.process(f"{since:%Y-%m-%d}" if since else None, dry_run=dry_run)


def search(query: str, *, limit: int = 10, vault: Folder = None) -> list[Hit]:
    """Passages, best first."""
    return _open(vault).notes.search(query, limit).hits


def ask(question: str, *, vault: Folder = None) -> Answer:
    """An answer in which each sentence is tied to its source."""
    return _open(vault).answers.ask(question)


def write_entry(
    kind: str,
    title: str,
    content: str,
    *,
    tags: Sequence[str] = (),
    project: str = "",
    supersedes: str | None = None,
    vault: Folder = None,
) -> Written:
    """Remember a fact. `supersedes` is the id or path of the one that it replaces."""
    tags = [tags] if isinstance(tags, str) else tags
    return _open(vault).memory.write_entry(
        kind, title, content, tags, source="python", project=project, supersedes=supersedes
    )


def context(*, recent: int = 10, budget: int | None = None, project: str = "", vault: Folder = None) -> Context:
    """What an agent should know now, in at most `budget` tokens."""
    return _open(vault).memory.context(recent, budget, project)


def _open(vault: Folder) -> Brain:
    from secondbrain.brain import Brain

    return Brain(*_surroundings(vault))


def _surroundings(vault: Folder) -> tuple[Settings, Notify]:
    import logging
    import os

    from secondbrain.config import Settings

    overrides = {} if vault is None else {"vault": os.fspath(vault)}
    return Settings(overrides), logging.getLogger(__name__).warning
