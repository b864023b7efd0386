"""Every link of the vault and where it leads, worked out from the index without opening a note."""

import gc
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from secondbrain.errors import NotFoundError
from secondbrain.paths import is_file
from secondbrain.vault.files import LOGSEQ_BACKUPS, is_canvas
from secondbrain.vault.links import Resolver, name_key
from secondbrain.workspace import Workspace

WANTED = "unwritten"  # the cause of a link to a note that is not written yet, which is no damage
# Obsidian drops these when it compares a link with a heading.
_HEADING_PUNCTUATION = re.compile(r"""[!"#$%&()*+,.:;<=>?@^`{|}~/\[\]\\]""")
_CONFLICT = re.compile(
    r"\.sync-conflict-\d{8}-\d{6}(?:-\w+)?"  # Syncthing
    r"| ?\([^()/]*conflict(?:ed copy| copy|ed \d| \d)[^()/]*\)| \(conflict(?:ed)?\)"  # Obsidian, Dropbox, Nextcloud
    r"|\.conflicted[.:]\d+|_conflict-\d{8}-\d{6}|\.conflict\d*(?=\.\w+$)",  # SilverBullet, ownCloud, rclone
    re.IGNORECASE,
)
# A list, since notes too have names such as `Node.js` and `example.com`.
_ATTACHMENTS = frozenset(
    "avif bmp gif heic jpeg jpg png svg tif tiff webp 3gp flac m4a mp3 oga ogg opus wav mkv mov mp4 ogv webm"
    " base canvas excalidraw pdf epub csv doc docx odt ods ppt pptx xls xlsx zip".split()
)


class Unresolved(NamedTuple):
    path: str
    line: int
    target: str
    anchor: str
    file: str | None  # set when the note is there, and only the heading or block is not


class Survey:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        with workspace.index.steady(), collector_paused():
            listing = workspace.index.listing()
            self.outlines = workspace.index.outlines()
            self.notes = {note.path: note for note in workspace.index.notes()}
            self.skipped = workspace.index.refresh().skipped
        # We leave templates and excluded folders unread, but Obsidian follows links into them.
        self.unread = {
            path: skipped.reason
            for skipped in listing.skipped
            if skipped.reason != LOGSEQ_BACKUPS
            if not skipped.path.rpartition("/")[2].startswith(".") and not skipped.path.startswith(".")
            for path in _files_at(workspace.root, skipped.path)
        }
        self.files = {*listing.notes, *listing.attachments, *self.unread}
        self.canvases = sorted(filter(is_canvas, listing.documents))
        self.resolver = Resolver(self.files)
        self._headings: dict[str, list[str]] = {}
        self.resolved = 0  # how many links lead where they say
        self.unresolved: list[Unresolved] = []
        self.leads: dict[str, list[str | None]] = {}  # for each link of a note's outline, the file that it leads to
        with collector_paused():
            self._follow_links()

    def resolve(self, target: str, source: str) -> str | None:
        found = self.resolver.resolve(target, source)
        if found is None and "''" in target:  # an apostrophe, as a single-quoted property holds it
            return self.resolver.resolve(target.replace("''", "'"), source)
        return found

    def find(self, name: str) -> str:
        """The note that the user means by a path or a name."""
        path = self.resolver.resolve(name) if name else None
        path = path if path in self.notes else self.workspace.find_note(name)
        if path not in self.notes:
            raise NotFoundError(f"{path} cannot be read. `brain index` says why.")
        return path

    def within(self, place: str) -> list[str]:
        """The notes of a folder, or one note; all of them if `place` is empty."""
        prefix = name_key(place).removeprefix("./").strip("/")
        if prefix in ("", "."):
            return list(self.notes)
        return [path for path in self.notes if name_key(path).startswith(f"{prefix}/")] or [self.find(place)]

    def is_template(self, path: str) -> bool:
        """By its tag, as some editors mark them. Those in a templates folder are not read at all."""
        return "template" in self.notes[path].properties.list("tags")

    def has_anchor(self, path: str, anchor: str) -> bool:
        """Anchors into what we do not read, such as a PDF's page, are taken on trust."""
        outline = self.outlines.get(path)
        if outline is None or anchor.startswith("[^"):
            return True
        if anchor.startswith("^"):
            return anchor[1:].lower() in map(str.lower, outline.block_ids)
        if path not in self._headings:
            self._headings[path] = [heading_key(heading) for heading in outline.headings]
        remaining = iter(self._headings[path])  # each part of `Heading#Sub` must come after the one before
        return all(part in remaining for part in map(heading_key, anchor.split("#")) if part)

    @cached_property
    def orphans(self) -> list[str]:
        """Notes with no link to or from another note."""
        linked: set[str | None] = set()
        for path, leads in self.leads.items():
            for lead in leads:
                if lead != path and lead in self.notes:
                    linked.add(path)
                    linked.update(leads)
                    break
        return [path for path in self.notes if path not in linked]

    @cached_property
    def conflicts(self) -> dict[str, str]:
        """The copies that sync tools leave, each with the path of its original."""
        suspects = sorted(path for path in self.files if "onflict" in path)
        return {path: original for path in suspects if (original := _CONFLICT.sub("", path)) != path}

    def connections(self) -> Iterator[tuple[str, int, str]]:
        """Each link from one note to another: the note, the line, and the other note."""
        for path, leads in self.leads.items():
            for link, lead in zip(self.outlines[path].links, leads, strict=True):
                if lead != path and lead is not None and lead in self.notes:
                    yield path, link[0], lead

    def _follow_links(self) -> None:
        by_folder: dict[str, dict[str, str | None]] = {}  # a target means the same to all the notes of a folder
        for path in self.notes:
            known = by_folder.setdefault(path.rpartition("/")[0], {})
            known[""] = path
            leads = self.leads[path] = []
            for line, target, anchor in self.outlines[path].links:
                if target not in known:
                    known[target] = self.resolve(target, path)
                file = known[target]
                leads.append(file)
                if file is None or (anchor and not self.has_anchor(file, anchor)):
                    self.unresolved.append(Unresolved(path, line, target, anchor, file))
            self.resolved += len(leads)
        self.resolved -= len(self.unresolved)


def heading_key(text: str) -> str:
    return " ".join(_HEADING_PUNCTUATION.sub(" ", name_key(text)).split())


def is_attachment(target: str) -> bool:
    return "." in target and target.rpartition(".")[2].lower() in _ATTACHMENTS


@contextmanager
def collector_paused() -> Iterator[None]:
    """A vault's links are many small objects without cycles. Looking for cycles among them doubles the cost."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _files_at(root: Path, path: str) -> Iterator[str]:
    if is_file(root / path):
        yield path
    for folder, folders, names in os.walk(root / path):
        folders[:] = [name for name in folders if not name.startswith(".")]
        prefix = Path(folder).relative_to(root).as_posix()
        yield from (f"{prefix}/{name}" for name in names if not name.startswith("."))
