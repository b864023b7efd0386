"""Sort what differs from a commit into what is saved, what is held back, and what the user leaves out."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path, PurePosixPath

from secondbrain.backup import indexes, keys
from secondbrain.backup.filer import FILER_FILE
from secondbrain.backup.repository import Repository
from secondbrain.config import Settings
from secondbrain.git import Git
from secondbrain.language.plural import count
from secondbrain.vault.files import stamp
from secondbrain.vault.links import name_key

MAX_FILE_BYTES = 95 * 1024 * 1024  # GitHub refuses a push with a file over 100 MB, and then every push after it
# Notes and their attachments, which only the repository's own ignore rules keep out.
_CONTENT = frozenset(
    "md markdown txt org canvas base excalidraw pdf epub csv rtf doc docx odt ods odp ppt pptx xls xlsx"
    " avif bmp gif heic jpeg jpg png svg tif tiff webp 3gp flac m4a mp3 oga ogg opus wav mkv mov mp4 ogv webm".split()
)
# One machine's own clutter. It is committed only where the user already tracks it.
_CLUTTER = (
    *("*/.brain-*.tmp", "*/.ds_store", "*/thumbs.db", "*/.trash/*", "*/node_modules/*"),
    *("*/.obsidian/workspace*", "*/.obsidian/cache*", "*/.*/workspace.json", "*/.*/workspace-mobile.json"),
)
_IGNORED = "the repository's ignore rules leave it out. `git check-ignore -v` names the rule"
_NESTED = "it is a repository of its own. Back it up apart and add it to .gitignore, or delete its .git folder"


def stamp_of(file: Path) -> int | None:
    try:
        return stamp(file.lstat())
    except (FileNotFoundError, NotADirectoryError):
        return None


def is_hidden(name: str) -> bool:
    return "/." in f"/{name}"


def is_content(name: str) -> bool:
    return not is_hidden(name) and name.rpartition(".")[2].lower() in _CONTENT


@dataclass
class Survey:
    repository: Repository
    settings: Settings
    base: str | None
    stamps: dict[str, int | None] = field(default_factory=dict)  # of the files to save, from before they were checked
    removed: set[str] = field(default_factory=set)  # those of them that go
    plugin_data: list[str] = field(default_factory=list)
    _held: dict[str, str] = field(default_factory=dict)  # each with its reason
    _left: dict[str, str] = field(default_factory=dict)
    saved: dict[str, indexes.Blob] = field(default_factory=dict)  # what `base` has

    def take(self, index: Git) -> None:
        """`index` is a watching one of `base`."""
        self.saved = indexes.listed(index, self.repository.prefix).blobs
        users = indexes.listed(self.repository.git, self.repository.prefix)
        marks = {path: mark for mark, paths in users.marks.items() for path in paths}
        spellings = Counter(map(name_key, self.saved) if self.repository.ignores_case else ())
        for path in self._differing(index, set(users.blobs)):
            try:
                self._sort(path, marks.get(path), has_twin=spellings[name_key(path)] > 1)
            except OSError as error:
                self.hold(path, f"it cannot be read ({error.strerror}). Check its permissions")
        for folder in self._closed_folders(self.repository.prefix):
            self.hold(folder, "the folder cannot be read. Check its permissions")

    def hold(self, path: str, reason: str) -> None:
        self.stamps.pop(path, None)
        self._held[path] = reason

    def held_back(self) -> list[str]:
        return [f"{self._name(path)} is not backed up: {reason}." for path, reason in sorted(self._held.items())]

    def left_out(self) -> list[str]:
        """What the user's own arrangements keep out, of the files that Obsidian shows."""
        root, reasons, said = self._file(self.repository.prefix), dict(self._left), []
        for path, blob in self.saved.items():
            if blob.mode == indexes.SUBMODULE:
                reasons[f"{path}/"] = "it is a repository of its own, which needs its own backup"
        links = [path for path, blob in self.saved.items() if blob.mode == indexes.LINK]
        for path in (*links, *self.stamps):
            if (
                self._file(path).is_symlink()
                and root not in (target := Path(os.path.realpath(self._file(path)))).parents
            ):
                reasons[path] = f"it is a link, and only the link is saved. Move {target} into the vault"
        for path, reason in sorted(reasons.items()):
            if path.endswith("/") and (files := sum(1 for _ in self._shown_files(path))):
                said.append(f"{self._name(path) or 'The vault'} ({count(files, 'file')}) is not backed up: {reason}.")
            elif not path.endswith("/") and self._is_shown(path):
                said.append(f"{self._name(path)} is not backed up: {reason}.")
        return said

    def _differing(self, index: Git, in_users_index: set[str]) -> list[str]:
        within, filer = self.repository.prefix or ".", self.repository.prefix + FILER_FILE
        options = ("--porcelain", "-z", "--untracked-files=all", "--ignored=matching", "--no-renames")
        rows = index.fields("status", *options, "--ignore-submodules", "--", within)
        edited, new, ignored = ({row[3:] for row in rows if row[1] in states} for states in ("MDT", "?", "!"))
        forced = (in_users_index - self.saved.keys()) | (ignored & {filer})  # by `git add`, or for the other machines
        new = {path for path in new - forced if not self._is_ours_alone(path)}
        self._left = dict.fromkeys(ignored - forced, _IGNORED)
        # The global ignore file is written for code, yet it may be all that keeps a file of secrets out.
        if others := {path for path in new if not (is_content(self._name(path)) or path == filer or path[-1] == "/")}:
            unignored = self.repository.with_global_ignore(index).fields(
                "ls-files", "-zo", "--exclude-standard", within
            )
            others -= set(unignored)
            self._left |= dict.fromkeys(others, "your global git ignore file names it. `git add -f` takes it in")
        if dropped := self.saved.keys() - in_users_index:  # with `git rm --cached`, which counts if they are ignored
            dropped &= set(index.fields("ls-files", "-zci", "--exclude-standard", "--", within)) - {filer}
            self.removed |= dropped
            self.stamps |= {path: stamp_of(self._file(path)) for path in dropped}
        return sorted((edited | new | forced) - others - dropped)

    def _sort(self, path: str, mark: str | None, has_twin: bool) -> None:
        file, name = self._file(path), self._name(path)
        seen = stamp_of(file)
        if path.endswith("/"):
            self.hold(path, _NESTED)
        elif file.name.startswith(".") and file.suffix == ".icloud":  # what iCloud leaves in the place of a file
            if (real := str(PurePosixPath(path).with_name(file.stem[1:]))) not in self.saved:
                self.hold(real, "it is not downloaded from iCloud yet. Open it once")
        elif seen is None and (mark == "skip-worktree" or os.path.lexists(file.with_name(f".{file.name}.icloud"))):
            pass  # outside a sparse checkout, or in the cloud: not here, but not deleted
        elif mark == "skip-worktree" or (mark and not is_content(name)):  # a setting may mark all as unchanged
            self._left[path] = f"it is marked {mark}. `git update-index --no-{mark}` takes its changes in"
        elif has_twin:
            self.hold(path, "this disk cannot tell its name from another's. Rename one where both can be seen")
        elif seen is None or (file.is_dir() and not file.is_symlink()) or file.parent.resolve() != file.parent:
            self.stamps[path] = seen
            self.removed.add(path)
        elif file.is_symlink():
            self.stamps[path] = seen
        elif keys.is_plugin_data(self.repository, path) and not keys.is_allowed(self.repository, self.settings, path):
            self.plugin_data.append(name)
        elif reason := self._reason_to_hold(path):
            self.hold(path, reason)
        else:
            self.stamps[path] = seen

    def _reason_to_hold(self, path: str) -> str | None:
        file = self._file(path)
        if not file.is_file():
            return "it is not a regular file. Put one in its place"
        with file.open("rb") as opened:  # also of one that is allowed, since git would stop at one that it cannot read
            if keys.is_allowed(self.repository, self.settings, path):
                return None
            if keys.is_key_file(path):
                return "files of this name hold keys. Move it out of the vault, or add it to .gitignore"
            if file.stat().st_size > MAX_FILE_BYTES:
                limit = MAX_FILE_BYTES >> 20
                return f"it is larger than {limit} MB. Add it to .gitignore, or to the backup_allow setting"
            line = keys.line_with_key(self.repository, self.settings, self.base, path, opened.read())
        advice = "Take it out, or add the file to the backup_allow setting"
        return f"line {line} seems to hold a credential. {advice}" if line else None

    def _closed_folders(self, folder: str) -> Iterator[str]:
        """git passes over them with a warning."""
        if not os.access(self._file(folder), os.R_OK | os.X_OK):
            yield folder
            return
        with os.scandir(self._file(folder)) as children:
            inner = [f"{folder}{child.name}/" for child in children if child.is_dir(follow_symlinks=False)]
        for path in inner:
            if (
                self._is_shown(path)
                and path not in self._left
                and path not in self._held
                and os.path.lexists(self._file(path))
            ):
                yield from self._closed_folders(path)

    def _shown_files(self, folder: str) -> Iterator[str]:
        for place, folders, files in os.walk(self._file(max(folder, self.repository.prefix, key=len))):
            here = Path(place).relative_to(self.repository.git.folder).as_posix()
            folders[:] = [name for name in folders if self._is_shown(f"{here}/{name}/")]
            yield from filter(self._is_shown, (f"{here}/{name}" for name in files))

    def _is_shown(self, path: str) -> bool:
        return not (
            is_hidden(self._name(path)) or self._is_ours_alone(path) or path == f"{self.repository.prefix}lost+found/"
        )

    def _is_ours_alone(self, path: str) -> bool:
        """Also our own settings and databases, for a user who keeps them inside the vault."""
        name = f"/{self._name(path).lower()}"
        return any(fnmatchcase(name, pattern) for pattern in _CLUTTER) or any(
            map(self._file(path).is_relative_to, self._our_folders)
        )

    @cached_property
    def _our_folders(self) -> list[Path]:
        settings, root = self.settings, self._file(self.repository.prefix)
        folders = (folder.resolve() for folder in (settings.config_dir, settings.data_dir, settings.cache_dir))
        return [folder for folder in folders if root in folder.parents or folder == root]

    def _file(self, path: str) -> Path:
        return self.repository.git.folder / path

    def _name(self, path: str) -> str:
        return path[len(self.repository.prefix) :]
