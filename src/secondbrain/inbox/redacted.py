"""Show, put back or erase what was redacted from the user's words."""

from contextlib import suppress
from dataclasses import dataclass

from secondbrain.config.redacted_store import Kept, RedactedStore
from secondbrain.errors import NotFoundError, VaultError
from secondbrain.language.redaction import MARK
from secondbrain.vault import frontmatter
from secondbrain.vault.checkboxes import is_checkbox
from secondbrain.vault.escapes import escape
from secondbrain.workspace import Workspace


@dataclass(frozen=True)
class Listed(Kept):
    notes: list[str]  # that hold its mark


@dataclass(frozen=True)
class Opened(Kept):
    value: str


@dataclass(frozen=True)
class PutBack:
    run: int | None
    notes: list[str]


def listed(workspace: Workspace) -> list[Listed]:
    kept = RedactedStore(workspace.settings).all()
    places = _places(workspace) if kept else {}
    return [Listed(**vars(each), notes=places.get(each.name, [])) for each in kept]


def show(workspace: Workspace, name: str) -> Opened:
    kept, value = RedactedStore(workspace.settings).open(_name(name))
    return Opened(**vars(kept), value=value)


def put_back(workspace: Workspace, name: str) -> PutBack:
    """Into the entry, and into what was filed from it. Properties keep the mark, since the value may break YAML."""
    opened = show(workspace, name)
    mark = f"[redacted {opened.kind} {opened.name}]"

    def restored(line: str) -> str:
        value = " ".join(opened.value.split()) if is_checkbox(line) else opened.value
        return MARK.sub(lambda found: escape(value) if found[1] == opened.name else found[0], line)

    paths = _places(workspace).get(opened.name, [])
    with workspace.writer.run("restore") as changes:
        for path in paths:
            text = changes.read(path) or ""
            lines, head = text.split("\n"), frontmatter.read(text).lines
            changes.write(path, "\n".join([*lines[:head], *map(restored, lines[head:])]))
        changes.summary = f"Put back {mark}"
    if not changes.run:
        raise NotFoundError(f"No note holds {mark}. `brain redacted {opened.name}` shows what it stood for.")
    return PutBack(changes.run_id, changes.paths)


def erase(workspace: Workspace, name: str) -> None:
    RedactedStore(workspace.settings).erase(_name(name))


def _name(given: str) -> str:
    """The whole mark may be pasted."""
    return found[1] if (found := MARK.search(given)) else given.strip()


def _places(workspace: Workspace) -> dict[str, list[str]]:
    places: dict[str, list[str]] = {}
    for path in sorted(workspace.vault.scan().notes):
        with suppress(VaultError, NotFoundError):  # we wrote no mark into a note that we cannot read
            for name in set(MARK.findall(workspace.vault.read(path))):
                places.setdefault(name, []).append(path)
    return places
