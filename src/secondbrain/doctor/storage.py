"""The vault and the three databases."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from secondbrain.config import core
from secondbrain.doctor.check import Finding, failure, missing_extra
from secondbrain.doctor.rehearsal import Rehearsal, copy_database
from secondbrain.errors import BrainError
from secondbrain.index import database
from secondbrain.index.index import VECTORS_FILE
from secondbrain.language.plural import count
from secondbrain.runs.journal import Journal

LOW_DISK_BYTES = 200 * 1024 * 1024
CHECK_ACCESS = "Check the folder's owner and permissions, and that its disk has room."
_REBUILD = "Run `brain index --rebuild`. Nothing is lost: it is made from the notes."


def vault(workspace: Rehearsal) -> Iterator[Finding]:
    root, is_read_only = workspace.vault.root, workspace.settings[core.READ_ONLY]
    notes = workspace.vault.scan().notes
    if not root.exists():
        yield Finding("ok", f"The first capture makes {root}. `brain init FOLDER` uses a vault that you have.")
    elif workspace.vault.is_empty():
        yield Finding("warning", f"{root} is empty.", "If it should hold notes, mount its disk. Or run `brain init`.")
    else:
        yield Finding("ok", f"{root}, {count(len(notes), 'note')}" + ", read-only" * is_read_only)
    for pattern in workspace.private_patterns_unused():
        fix = "Check its spelling. Commas part the folders in private_folders."
        yield Finding("warning", f"No note is private by the pattern {pattern!r}.", fix)
    if is_read_only:
        return
    try:
        today = workspace.vault.locate(workspace.layout.daily_note(workspace.spoken()))
    except BrainError as error:
        yield failure(error, "Captures have nowhere to go. Correct that file or setting.")
    else:
        yield from _writable(today)


def state(workspace: Rehearsal) -> Iterator[Finding]:
    file = workspace.real.state.path
    if faults := [fault for fault in _writable(file) if fault.status == "problem"]:
        yield from faults
        return
    found = copy_database(file, workspace.state.path)
    unfinished = Journal(workspace.state).unfinished()
    if found == "damaged":
        yield Finding("problem", f"{file} is damaged.", "Move it away. The undo history goes with it, but no note.")
    else:
        yield Finding("ok", str(file) + " (not made yet)" * (found == "absent"))
    for run in unfinished:
        fix = "The next command that writes, such as `brain process`, finishes it."
        yield Finding("warning", f"Run {run.id} ({run.kind}) was interrupted, or is under way.", fix)
    inside = file.is_relative_to(workspace.root) and file.relative_to(workspace.root).parts
    if inside and not inside[0].startswith("."):
        fix = "Set BRAIN_HOME to a folder outside the vault."
        yield Finding("warning", "It lies in the vault, where syncing can damage it.", fix)


def index(workspace: Rehearsal) -> Iterator[Finding]:
    file = workspace.real.cache_dir / "index.db"
    if faults := [fault for fault in _writable(file) if fault.status == "problem"]:
        yield from faults
        return
    found = copy_database(file, workspace.cache_dir / file.name)
    indexed = workspace.index.refresh()
    if found == "damaged":
        yield Finding("warning", f"{file} is damaged.", _REBUILD)
    else:
        yield Finding("ok", str(file) + " (not made yet)" * (found == "absent"))
    if unread := [skipped for skipped in indexed.skipped if not (skipped.is_on_purpose or skipped.is_conflict_copy)]:
        yield Finding(
            "warning",
            f"{count(len(unread), 'file')} cannot be searched, such as {unread[0].path}: {unread[0].reason}.",
            "`brain index` lists them. Mend each, or name it in the `exclude` setting.",
        )


def vectors(workspace: Rehearsal) -> Iterator[Finding]:
    if not (meaning := workspace.meaning()):
        return
    from secondbrain.index.encoders.endpoint import EndpointEncoder
    from secondbrain.index.encoders.local import LocalEncoder

    encoder, file = meaning.vectors.encoder, workspace.real.cache_dir / VECTORS_FILE
    if isinstance(encoder, LocalEncoder) and (missing := [*missing_extra("vectors", "Search by meaning")]):
        yield from missing
        return
    if isinstance(encoder, EndpointEncoder):  # a local model might have to be downloaded first
        try:
            encoder.encode(["ready"], is_query=True)
        except BrainError as error:
            yield failure(error, "Start the server, or check vectors_url.")
            return
    if copy_database(file, meaning.vectors.path) == "damaged":
        yield Finding("warning", f"{file} is damaged.", _REBUILD)
        return
    with closing(database.connect(workspace.cache_dir / "index.db")) as db:
        waiting = len(meaning.vectors.stale(db))
    if not waiting:
        yield Finding("ok", f"{encoder.name}, up to date")
    elif (last_failure := file.with_suffix(".error")).exists():
        said = last_failure.read_text(encoding="utf-8")
        yield failure(f"They could not be made last time. {said}", "Run `brain index` to try again.")
    else:
        yield Finding("warning", f"{count(waiting, 'note has', 'notes have')} no vectors yet.", "Run `brain index`.")


def _writable(file: Path) -> Iterator[Finding]:
    """Judged without writing. The file and its folders need not exist yet."""
    folder = next(parent for parent in file.parents if os.path.lexists(parent))
    if not folder.is_dir():
        yield Finding("problem", f"{folder} is not a folder.", "Move it away, or mount the disk that it links to.")
    elif locked := [path for path in (folder, file) if os.path.lexists(path) and not os.access(path, os.W_OK)]:
        yield Finding("problem", f"{locked[0]} cannot be written.", CHECK_ACCESS)
    elif (free := shutil.disk_usage(folder).free) < LOW_DISK_BYTES:
        yield Finding("warning", f"The disk of {folder} has {free >> 20} MB left.", "Make room on it.")
