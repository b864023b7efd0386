"""The vault as a folder: which files are notes, and how to reach one safely."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from stat import S_ISREG
from typing import Any

from secondbrain import forks
from secondbrain.encoding import NotTextError, TextFile, decode
from secondbrain.errors import NotFoundError, UsageError, VaultError
from secondbrain.language.lexicon import Lexicon
from secondbrain.paths import without_conflict
from secondbrain.vault.exclusions import EXCLUDED, Exclusions
from secondbrain.vault.links import name_key
from secondbrain.vault.obsidian import Obsidian

MAX_NOTE_BYTES = 16 * 1024 * 1024
TOO_LARGE = f"larger than {MAX_NOTE_BYTES >> 20} MB"
_EVICTED = re.compile(r"\.(.+)\.icloud")  # what iCloud leaves in the place of a file
_ON_A_MOUNT_POINT = ("lost+found", ".DS_Store")
_NOT_DOWNLOADED = "not downloaded from iCloud yet"
_WORDS = Lexicon("vault")
CONFLICT_COPY = "a sync conflict's copy of"
LOGSEQ_BACKUPS = "Logseq's backups"
_LOGSEQ_FOLDERS = ("/logseq/bak", "/logseq/version-files")
_DRAWINGS = (".canvas", ".excalidraw")
DOCUMENTS = (*_DRAWINGS, *".pdf .docx .html .htm .mht .mhtml .eml .mbox .vtt .srt .sbv .txt".split())
# Documents too, by what their owner would think, but in a form that is not read.
OTHER_DOCUMENTS = tuple(".doc .odt .rtf .pages .epub .msg .xls .xlsx .ods .csv .ppt .pptx .odp .enex".split())
_LeftOut = tuple[set[str], Exclusions]  # the places of templates, and Obsidian's excluded files


@dataclass(frozen=True)
class Skipped:
    path: str
    reason: str

    @property
    def is_on_purpose(self) -> bool:
        return self.reason in ("hidden", "templates", "excluded in the settings", LOGSEQ_BACKUPS, EXCLUDED)

    @property
    def is_conflict_copy(self) -> bool:
        return self.reason.startswith(CONFLICT_COPY)


@dataclass
class Listing:
    notes: dict[str, int] = field(default_factory=dict)  # path: a stamp that changes when the file does
    attachments: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    documents: dict[str, int] = field(default_factory=dict)  # the attachments that hold words, each with its stamp


def is_note(path: str) -> bool:
    return path[-3:].lower() == ".md"


def is_canvas(path: str) -> bool:
    return path.lower().endswith(".canvas")


def is_drawing(path: str) -> bool:
    return path.lower().endswith(_DRAWINGS)


def text_note(path: str) -> str:
    """The note that holds the text of a file that was sent to us."""
    # Not `a.pdf.md`, which a link to `a.pdf` could be taken to mean.
    stem, _, ending = path.rpartition(".")
    return f"{stem} ({ending}).md"


def _is_document(path: str) -> bool:
    """Not Word's lock on an open file, nor the frames that a browser saves beside a page."""
    folder, _, name = path.lower().rpartition("/")
    is_frame = folder.endswith("_files") and name.endswith((".html", ".htm"))
    return name.endswith(DOCUMENTS) and not (name.startswith("~$") or is_frame)


def stamp(stat: os.stat_result) -> int:
    # The change time catches an edit that keeps both the size and the modification time.
    return hash((stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size))


@contextmanager
def _children(folder: str) -> Iterator[Iterator[os.DirEntry[str]]]:
    """Through a descriptor, the system need not walk each child's whole path again for its `stat`."""
    if sys.platform == "win32":  # which has no such descriptors, and lists each child with its `stat`
        with os.scandir(folder) as children:
            yield children
        return
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        with os.scandir(descriptor) as children:
            yield children
    finally:
        os.close(descriptor)


class Vault:
    """Paths are relative to `root`, with `/`."""

    def __init__(
        self,
        root: Path,
        exclude: tuple[str, ...] = (),
        may_be_missing: bool = False,
        held_notes: Callable[[], bool] = lambda: False,
        our_places: Callable[[], dict[str, str]] = dict,
    ) -> None:
        self.root = root
        self._held_notes = held_notes  # as far as we remember
        self._our_places = our_places
        self._ahead: Callable[[], Any] | None = None
        self._may_be_missing = may_be_missing  # the default vault is made by the first write
        self._exclude = [name_key(pattern.replace("\\", "/").strip("/")) for pattern in exclude]

    def locate(self, path: str) -> Path:
        """The file on disk. A path that leads out of the vault, also through a link, is refused."""
        if "\0" not in path:
            # Not `resolve`, which raises RuntimeError at a loop of links. Opening the file names that cause.
            file = Path(os.path.realpath(self.root / path))
            if file.is_relative_to(self.root):
                return file
            if Path(os.path.normpath(self.root / path)).is_relative_to(self.root):
                raise UsageError(f"{path!r} is outside the vault: a symbolic link leads it to {file}")
        raise UsageError(f"{path!r} is outside the vault")

    def names_in(self, folder: str) -> list[str]:
        """With those of files that are still in the cloud. Empty if the folder cannot be listed."""
        try:
            names = os.listdir(self.root / folder)  # noqa: PTH208
        except (OSError, ValueError):
            return []
        return [match[1] if name[0] == "." and (match := _EVICTED.fullmatch(name)) else name for name in names]

    def read_bytes(self, path: str) -> bytes | None:
        """None when there is no such file."""
        file = self.locate(path)
        try:
            status = file.stat()
            if not S_ISREG(status.st_mode):  # reading a pipe would never end
                raise VaultError(f"Cannot read {path}: not a regular file")
            if status.st_size > MAX_NOTE_BYTES and path.lower().endswith(".md"):
                raise VaultError(f"Cannot read {path}: {TOO_LARGE}")
            return file.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            if os.path.lexists(file.parent / f".{file.name}.icloud"):
                raise VaultError(f"Cannot read {path}: {_NOT_DOWNLOADED}. Open it once, then try again.") from None
            return None
        except OSError as error:
            raise VaultError(f"Cannot read {path}: {error.strerror}") from error

    def read(self, path: str) -> str:
        data = self.read_bytes(path)
        if data is None:
            self.check_mounted()
            raise NotFoundError(f"There is no note {path}")
        return decode_note(path, data).text

    @property
    def obsidian(self) -> Obsidian:
        """Read afresh each time: the user may change a setting while we run."""
        return Obsidian(self._obsidian_file)

    def _obsidian_file(self, name: str) -> object:
        """One of Obsidian's JSON files, or None. Damage is an error: a guess could write in the wrong place."""
        path = f".obsidian/{name}"
        try:
            # Not through `read`: people share one `.obsidian` between vaults with a link.
            return json.loads(decode((self.root / path).read_bytes()).text.strip() or "{}")
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError, RecursionError) as error:
            raise VaultError(f"Cannot read {path}: {error}") from error

    def is_empty(self) -> bool:
        return all(child.name.startswith(".") or child.name == "lost+found" for child in self.root.glob("*"))

    def check_mounted(self) -> None:
        """A disk that has gone must not pass for a vault whose notes were all deleted."""
        try:
            with os.scandir(self.root) as children:
                if any(child.name not in _ON_A_MOUNT_POINT for child in children):
                    return
        except FileNotFoundError:
            if not self._may_be_missing:
                raise self.gone() from None
        except OSError:
            return  # whatever reads or writes next names the cause
        self.refuse_if_held_notes()

    def refuse_if_held_notes(self) -> None:
        if self._held_notes():
            raise VaultError(
                f"{self.root} is empty, but held notes before. Is its disk mounted? To start anew, run `brain init`."
            )

    def gone(self) -> VaultError:
        return VaultError(f"The vault {self.root} is gone. Is its disk mounted?")

    def scan(self, with_excluded: bool = False) -> Listing:
        """List every file, without opening any note. `with_excluded` lists those that Obsidian excludes too."""
        self.check_mounted()
        ahead, self._ahead = self._ahead, None
        if ahead and not with_excluded and (found := ahead()):
            notes, attachments, skipped, documents = found
            return Listing(notes, attachments, [Skipped(*each) for each in skipped], documents)
        return self._walk(with_excluded)

    @contextmanager
    def scanning_ahead(self) -> Iterator[None]:
        """Another core starts on the next scan now, so that scan is as fresh as this moment."""

        def walk() -> object:
            found = self._walk(with_excluded=False)
            return found.notes, found.attachments, [(each.path, each.reason) for each in found.skipped], found.documents

        with forks.meanwhile(walk) as self._ahead:
            try:
                yield
            finally:
                self._ahead = None

    def _walk(self, with_excluded: bool) -> Listing:
        listing = Listing()
        templates, exclusions = self._left_out(listing)
        left_out = templates, Exclusions(None) if with_excluded else exclusions
        pending = [] if self._may_be_missing and not self.root.exists() else [""]
        while pending:
            folder = pending.pop()
            try:
                with _children(f"{self.root}/{folder}") as children:
                    self._sort(children, folder, left_out, listing, pending)
            except OSError as error:
                if not folder:
                    raise VaultError(f"Cannot read the vault {self.root}: {error.strerror}") from error
                listing.skipped.append(Skipped(folder.rstrip("/"), str(error.strerror)))
        return listing

    def exclusions(self, obsidian: Obsidian) -> Exclusions:
        return Exclusions(obsidian.file("app.json").get("userIgnoreFilters"), self._our_places)

    def _left_out(self, listing: Listing) -> _LeftOut:
        def read(name: str) -> object:
            try:
                return self._obsidian_file(name)
            except VaultError as error:  # reading goes on without it
                listing.skipped.append(Skipped(f".obsidian/{name}", str(error.__cause__)))
                return None

        obsidian = Obsidian(read)
        template = obsidian.daily.template.strip("/").removesuffix(".md") if obsidian.daily else ""
        templates = [*obsidian.template_folders, *([f"{template}.md"] if template else [])]
        return set(map(name_key, templates)), self.exclusions(obsidian)

    def _sort(
        self, children: Iterator[os.DirEntry[str]], folder: str, left_out: _LeftOut, into: Listing, folders: list[str]
    ) -> None:
        templates, exclusions = left_out
        for child in children:
            name, reason = child.name, None
            path = folder + name
            if not name.isascii() and name.encode(errors="replace").decode() != name:
                path, reason = path.encode(errors="replace").decode(), "the name is not valid Unicode"
            elif name[0] == ".":
                if name.endswith(".md.icloud"):
                    reason = _NOT_DOWNLOADED
                elif child.is_dir() or name.endswith(".md"):
                    reason = "hidden"
            elif self._exclude and any(fnmatchcase(name_key(path), pattern) for pattern in self._exclude):
                reason = "excluded in the settings"
            elif templates and name_key(path) in templates:
                reason = "templates"
            elif exclusions.filters and exclusions.hides(path + "/" * child.is_dir()):
                reason = EXCLUDED
            elif (
                "onflict" in name and (original := without_conflict(path)) != path and (self.root / original).is_file()
            ):
                reason = f"{CONFLICT_COPY} {original}"
            elif name[-3:].lower() == ".md" and child.is_file(follow_symlinks=False):
                try:
                    into.notes[path] = stamp(child.stat())
                except OSError as error:
                    reason = str(error.strerror)
            elif child.is_symlink():
                reason = f"a symbolic link to {(self.root / path).readlink()}"
            elif child.is_dir():
                if _WORDS.compiled(r"[\W\d_]*{templates}", re.IGNORECASE).fullmatch(name):
                    reason = "templates"
                elif f"/{path}".endswith(_LOGSEQ_FOLDERS):
                    reason = LOGSEQ_BACKUPS
                else:
                    folders.append(path + "/")
            elif name[-3:].lower() != ".md":
                into.attachments.append(path)
                if _is_document(path) and child.is_file():
                    with suppress(OSError):  # it has just gone
                        into.documents[path] = stamp(child.stat())
            else:
                reason = "not a regular file"
            if reason:
                into.skipped.append(Skipped(path, reason))


def decode_note(path: str, data: bytes) -> TextFile:
    try:
        return decode(data)
    except NotTextError as error:
        raise VaultError(f"Cannot read {path}: {error}") from error
