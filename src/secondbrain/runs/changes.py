"""A set of changes to the vault, gathered in memory before any of them is made."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from secondbrain.encoding import NotTextError, decode
from secondbrain.errors import UsageError, VaultError
from secondbrain.vault.files import MAX_NOTE_BYTES, TOO_LARGE, Vault, decode_note
from secondbrain.vault.layout import numbered
from secondbrain.vault.links import name_key

if TYPE_CHECKING:
    from secondbrain.runs.journal import Run


@dataclass(frozen=True)
class Change:
    path: str
    before: bytes | None  # None: there is no file
    after: bytes | None
    # A new file that others will add to, as it would be without this change. Undo then takes out only our lines.
    blank: bytes | None = None

    @property
    def action(self) -> str:
        return "created" if self.before is None else "deleted" if self.after is None else "changed"

    def diff(self) -> str:
        from difflib import unified_diff

        try:
            old, new = (decode(data or b"").text.splitlines() for data in (self.before, self.after))
        except NotTextError:
            return f"Binary file {self.path} {self.action}\n"
        return "".join(f"{line}\n" for line in unified_diff(old, new, f"a/{self.path}", f"b/{self.path}", lineterm=""))


class ChangeSet:
    """Reads see earlier writes. Files change in the order of their last write, so write marks last."""

    def __init__(self, vault: Vault) -> None:
        self.summary = ""
        self.details: dict[str, Any] = {}  # kept with the run, as JSON
        self.subjects: set[str] = set()  # ids of what the run dealt with; see `Journal.undone_subjects`
        self.folders: list[str] = []  # to be made even if they stay empty
        self.run: Run | None = None  # set once the changes are made, if there were any
        self._vault = vault
        self._changes: dict[str, Change] = {}
        self._listed: set[str] = set()  # the folders whose files are in `_taken`
        self._taken: set[str] = set()  # paths on the disk or written here, by `name_key`

    @property
    def changes(self) -> list[Change]:
        return [change for change in self._changes.values() if change.before != change.after]

    @property
    def paths(self) -> list[str]:
        return [change.path for change in self.changes]

    @property
    def run_id(self) -> int | None:
        return self.run.id if self.run else None

    def diff(self) -> str:
        return "".join(change.diff() for change in self.changes)

    def read_bytes(self, path: str) -> bytes | None:
        if path not in self._changes:
            data = self._vault.read_bytes(path)
            self._changes[path] = Change(path, data, data)
        return self._changes[path].after

    def read(self, path: str) -> str | None:
        data = self.read_bytes(path)
        return None if data is None else decode_note(path, data).text

    def write_bytes(self, path: str, data: bytes | None) -> None:
        """Replace a file's bytes, or delete it with None."""
        if any(part in ("", ".", "..", ".git") for part in path.split("/")):
            raise UsageError(f"{path!r} is not a place in the vault that can be written")
        self.read_bytes(path)
        self._changes[path] = replace(self._changes.pop(path), after=data)
        if data is not None:
            self._taken.add(name_key(path))

    def write(self, path: str, text: str, blank: str | None = None) -> None:
        """Set a note's text, keeping its encoding and line ends. For `blank`, see `Change`."""
        current = self.read_bytes(path)
        file = decode_note(path, current or b"")
        data = file.encode(text)
        if len(data) > MAX_NOTE_BYTES:  # it could not be read again, to be filed or undone
            raise VaultError(f"Cannot write {path}: it would be {TOO_LARGE}. Move some of its text to another note.")
        self.write_bytes(path, data)
        if current is None and blank is not None:
            self._changes[path] = replace(self._changes[path], blank=blank.encode())

    def create(self, path: str, content: str | bytes) -> str:
        """Add a file without replacing any, and return the path that it got."""
        folder = path[: path.rfind("/") + 1]
        if folder not in self._listed:
            self._listed.add(folder)
            self._taken.update(name_key(folder + name) for name in self._vault.names_in(folder))
        free = next(candidate for candidate in numbered(path) if name_key(candidate) not in self._taken)
        self.write_bytes(free, content.encode() if isinstance(content, str) else content)
        return free
