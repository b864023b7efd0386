"""Make a vault, or adopt one."""

from __future__ import annotations

from dataclasses import dataclass
from importlib import resources
from typing import TYPE_CHECKING

from secondbrain.config import core
from secondbrain.errors import ReadOnlyError, VaultError

if TYPE_CHECKING:
    from secondbrain.workspace import Workspace

_FOLDERS = (
    "daily attachments summaries business/crm business/network projects/clients projects/leads"
    " thoughts/ideas thoughts/learnings thoughts/reflections thoughts/projects thoughts/decisions templates MOC"
    " instructions"
).split()
_IMPORTER = "For notes in Google Keep, Evernote or Notion, use Obsidian's Importer: https://help.obsidian.md/import"


@dataclass(frozen=True)
class Setup:
    vault: str
    created: bool
    standard: bool  # False in someone's own vault, where we keep to one folder
    daily_note: str
    tasks_file: str
    notes_folder: str
    attachments_folder: str
    notes: int
    importer: str  # how to bring in notes from other apps
    found: list[str]  # a sentence for each setting or habit of the vault that we follow


def init(workspace: Workspace) -> Setup:
    """Lay out an empty folder. Any other is left exactly as it is."""
    root = workspace.root
    if not root.exists():
        if workspace.settings[core.READ_ONLY]:
            raise ReadOnlyError(f"The read_only setting is on, so {root} was not made.")
        try:
            root.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise VaultError(f"Cannot make {root}: {error.strerror}") from error
    created = workspace.vault.is_empty() and _lay_out(workspace)
    from secondbrain.vault.findings import findings

    layout, listing = workspace.layout, workspace.vault.scan()
    today = layout.daily_note(workspace.spoken())
    return Setup(
        str(root),
        created,
        layout.is_standard,
        today,
        layout.tasks_file,
        layout.notes_folder("idea").rpartition("/")[0],
        workspace.layout_for(today).attachments_folder(today),
        len(listing.notes),
        _IMPORTER,
        [] if created else findings(workspace, listing),
    )


def ensure_vault(workspace: Workspace) -> None:
    """Call before a write that may be the first: it sets up the default vault or an empty folder, and says so."""
    if not workspace.vault.is_empty():
        return
    with workspace.writer.locked():
        if not workspace.vault.is_empty():
            return
        workspace.vault.refuse_if_held_notes()
        init(workspace)
    workspace.notify(f"Started a new vault in {workspace.root}. To use your own instead, run `brain init FOLDER`.")


def _lay_out(workspace: Workspace) -> bool:
    with workspace.writer.run("init") as changes:
        if workspace.vault.is_empty():
            changes.summary = "Laid out a new vault"
            changes.folders += _FOLDERS
            pending = [("", resources.files(__package__) / "new_vault")]
            while pending:
                folder, source = pending.pop()
                for child in sorted(source.iterdir(), key=lambda child: child.name):
                    if child.is_dir():
                        pending.append((f"{folder}{child.name}/", child))
                    elif changes.read_bytes(folder + child.name) is None:
                        changes.write_bytes(folder + child.name, child.read_bytes())
    return changes.run is not None
