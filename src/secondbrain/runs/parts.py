"""All that is undone with a run. A capture's transcript, files, their text and edits come later, and go with it."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from secondbrain.errors import BrainError
from secondbrain.runs.changes import ChangeSet
from secondbrain.runs.journal import Run
from secondbrain.runs.writer import Writer


def fingerprint(file: Path) -> list[int]:
    """Changes when the file is edited. Empty if there is none."""
    with suppress(OSError):
        return [(status := file.stat()).st_size, status.st_mtime_ns]
    return []


class Parts:
    def __init__(self, writer: Writer, run: Run) -> None:
        self._vault, journal = writer.vault, writer.journal
        details = journal.details(run.id) if run.kind == "capture" else {}
        parts = journal.about_entries(entry=details["entry"]) if "at" in details else [(run.id, {})]
        self.changes = [
            change
            for part, each in parts
            for change in journal.changes(part)
            if "withdrawn" not in each or change.path == each["path"]  # what an edit took back does not return
        ]
        self._files = {path: saved for _, each in reversed(parts) for path, saved in each.get("files", {}).items()}
        if "at" in details and (now := self._note_with(details["entry"], details["path"])) != details["path"]:
            self.changes = [replace(each, path=now) if each.path == details["path"] else each for each in self.changes]

    def remove_files(self, changes: ChangeSet) -> list[str]:
        """One that anything still shows stays. Gives those that stay because they have been edited."""
        files = {path for path in self._files if fingerprint(self._vault.locate(path))}
        for _, text in self._texts(changes) if files else ():
            files = {file for file in files if not _is_named(file, text)}
        edited = sorted(file for file in files if fingerprint(self._vault.locate(file)) != self._files[file])
        for file in sorted(files.difference(edited)):
            changes.write_bytes(file, None)
        return edited

    def _note_with(self, entry: str, path: str) -> str:
        """The user may have renamed the note."""
        mark = re.compile(rf"(?<!#)\^{entry}")
        if mark.search((self._vault.read_bytes(path) or b"").decode(errors="replace")):
            return path
        return next((other for other, text in self._texts(ChangeSet(self._vault)) if mark.search(text)), path)

    def _texts(self, changes: ChangeSet) -> Iterator[tuple[str, str]]:
        """Excluded notes, templates and canvases too."""
        planned = set(changes.paths)
        for folder, inner, names in os.walk(self._vault.root):
            inner[:] = [name for name in inner if not name.startswith(".")]
            for file in (Path(folder, name) for name in names if name.lower().endswith((".md", ".canvas", ".base"))):
                path = file.relative_to(self._vault.root).as_posix()
                with suppress(BrainError):
                    yield path, (changes.read(path) or "") if path in planned else self._vault.read(path)


def _is_named(file: str, text: str) -> bool:
    """By its name alone, as Obsidian shortens it, or in its own folder."""
    folder, _, name = file.rpartition("/")
    text = unquote(text)
    folders = re.findall(rf"([^\[(<\"\n]{{0,200}}/)?{re.escape(name)}", text) if name in text else []
    return any(f"{folder}/".endswith(said.lstrip("./")) for said in folders)
