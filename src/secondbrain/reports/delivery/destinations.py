"""The places that a message can go: `telegram`, `slack`, `slack:WEBHOOK`, `note:PATH` and `file:PATH`."""

import hashlib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from secondbrain.config import delivery as config
from secondbrain.config import telegram
from secondbrain.encoding import NotTextError, decode
from secondbrain.errors import UsageError, VaultError
from secondbrain.paths import expanded
from secondbrain.runs import disk
from secondbrain.vault import sections
from secondbrain.vault.setup import ensure_vault
from secondbrain.workspace import Workspace

Rows = Sequence[Sequence[tuple[str, str]]]  # buttons, which only Telegram shows
Step = Callable[[], None]


def usual(workspace: Workspace) -> list[str]:
    """Where the user wants reports. It may be nowhere."""
    chosen = workspace.settings[config.DELIVER_TO]
    if not chosen:
        return ["telegram"] if telegram.is_set_up(workspace.settings) else []
    return [check(place) for place in chosen if place.lower() != "none"]


def check(destination: str) -> str:
    """The destination in its usual spelling, or a `UsageError`."""
    kind, _, target = (part.strip() for part in destination.partition(":"))
    kind = kind.lower()
    if kind in ("telegram", "slack") and not target:
        return kind
    if kind == "slack" and target.startswith(("https://", "http://")):
        return f"slack:{target}"
    if kind == "file" and target and "\0" not in target:
        return f"file:{expanded(target).absolute()}"
    if kind == "note" and all(part and part[0] != "." for part in target.split("/")):
        return f"note:{target.removesuffix('.md')}.md"
    raise UsageError(
        f"Cannot deliver to {shown(destination)!r}. Use telegram, slack, note:PATH (inside the vault) or file:PATH."
    )


def shown(destination: str) -> str:
    """A webhook's address is its key."""
    return destination.partition(":")[0] if "://" in destination else destination


def steps(workspace: Workspace, destination: str, key: str, markdown: str, buttons: Rows) -> list[Step]:
    """A long message takes several steps, and a retry goes on from the one that failed."""
    kind, _, target = destination.partition(":")
    if kind in ("telegram", "slack"):
        from secondbrain.reports.delivery import chats

        if kind == "telegram":
            return chats.to_telegram(workspace.settings, markdown, buttons)
        return chats.to_slack(target or workspace.settings[config.SLACK_WEBHOOK], markdown)
    # The mark lets a retry after a kill see that the message is already there.
    mark = f"<!-- delivered {hashlib.sha256(key.encode()).hexdigest()[:10]} -->"
    block = f"{markdown.strip()}\n\n{mark}\n"
    if kind == "file":
        file = Path(target).resolve()
        if not file.is_relative_to(workspace.root):
            return [partial(_add_to_file, file, block, mark)]
        target = file.relative_to(workspace.root).as_posix()
    return [partial(_add_to_note, workspace, target, block, mark)]


def _add_to_note(workspace: Workspace, path: str, block: str, mark: str) -> None:
    ensure_vault(workspace)
    with workspace.writer.run("deliver") as changes:
        text = changes.read(path) or ""
        if mark not in text:
            changes.write(path, sections.append(text, block), blank="")
            changes.summary = f"Delivered a message to {path}"


def _add_to_file(file: Path, block: str, mark: str) -> None:
    try:
        data = file.read_bytes() if file.is_file() else b""
        old = decode(data)
        if mark not in old.text:
            file.parent.mkdir(parents=True, exist_ok=True)
            disk.append(file, old.encode(sections.append(old.text, block))[len(data) :])
    except (OSError, NotTextError) as error:
        raise VaultError(f"Cannot write {file}: {getattr(error, 'strerror', error)}.") from error
