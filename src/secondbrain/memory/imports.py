"""Entries back into a vault, from any form of export. It is one run: all of them, or none."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from secondbrain.encoding import NotTextError, decode
from secondbrain.errors import UsageError
from secondbrain.memory import entry as entries
from secondbrain.memory.checks import checked
from secondbrain.memory.entry import Entry
from secondbrain.memory.exports import CONTENTS_ROLE, PAGE_BREAK, STREAM_OPENING, VERSION
from secondbrain.memory.store import Store
from secondbrain.vault.files import Skipped
from secondbrain.vault.layout import OWNER_PROPERTY
from secondbrain.vault.links import name_key, safe_name
from secondbrain.vault.note import Note
from secondbrain.versions import check_version
from secondbrain.workspace import Workspace

MAX_FILE_BYTES = 64 * 1024 * 1024


@dataclass(frozen=True)
class Imported:
    added: list[str]
    present: int  # already in the vault
    skipped: list[Skipped]
    run: int | None


@dataclass(frozen=True)
class Incoming:
    pages: list[tuple[Entry, str]]  # each with its whole note, where the export has that
    skipped: list[Skipped]


def read_export(workspace: Workspace, source: Path | str) -> Incoming:
    """`source` is a file or folder, or an export's text."""
    if isinstance(source, Path) and source.is_dir():
        files = sorted(file for file in source.rglob("*") if file.suffix.lower() == ".md" and file.is_file())
        pages, skipped = _from_pages(workspace, {file.relative_to(source).as_posix(): _read(file) for file in files})
    elif (text := _read(source) if isinstance(source, Path) else source).lstrip().startswith(("{", "[")):
        pages, skipped = [(entry, "") for entry in _from_json(text)], []
    elif PAGE_BREAK in text or text.lstrip().startswith(STREAM_OPENING) or not text.strip():
        pages, skipped = _from_pages(workspace, dict(_split(text)))
    else:
        pages, skipped = _from_pages(workspace, {source.name if isinstance(source, Path) else "": text})
    if skipped and not pages:
        raise UsageError("That is not what `brain export` writes: it holds no entry.")
    ready = []
    for number, (entry, text) in enumerate(pages, 1):
        times = (entry.created or workspace.now(), entry.updated)
        created, updated = (workspace.local(moment) if moment else None for moment in times)
        try:
            ready.append((checked(workspace, replace(entry, created=created, updated=updated)), text))
        except UsageError as error:
            raise UsageError(f"{entry.path or f'Entry {number}'}: {error} Nothing was imported.") from error
    return Incoming(ready, skipped)


def import_entries(workspace: Workspace, incoming: Incoming) -> Imported:
    """An entry that the vault has under the same id stays as the vault has it."""
    workspace.index.refresh()
    added, skipped, present = [], list(incoming.skipped), 0
    with workspace.writer.run("import") as changes:
        store = Store(workspace, changes)
        places: list[str] = []
        exported_ids = {entry.id for entry, _ in incoming.pages if entry.id}
        for entry, text in incoming.pages:
            twins = store.twins(entry)
            known = store.with_id(entry.id) or next(
                (e for e in twins if not entry.id or e.id not in exported_ids), None
            )
            if known is None:
                known = store.add(entry, safe_name(_name(entry.path)) if entry.path else "", text)
                added.append(known.path)
            elif known in twins:
                present += 1
            else:
                skipped.append(Skipped(entry.path or entry.id, f"the vault has another version, {known.path}"))
            places.append(known.path)
        _relink(store, [entry for entry, _ in incoming.pages], places, set(added))
        changes.summary = f"Imported {len(added):,} of {len(places):,} entries"
    return Imported(added, present, skipped, changes.run_id)


def _relink(store: Store, exported: list[Entry], places: list[str], added: set[str]) -> None:
    """An entry may have got another name here, or have been here before what superseded it."""
    now_at = {name_key(_name(entry.path)): path for entry, path in zip(exported, places, strict=True) if entry.path}
    for entry, path in zip(exported, places, strict=True):
        older = now_at.get(name_key(_name(entries.link_target(entry.supersedes))))
        newer = now_at.get(name_key(_name(entries.link_target(entry.superseded_by))))
        if older and path in added and store.follow(entry.supersedes, path) != older:
            store.update(path, supersedes=store.link(older))
        stated = store.read(path).superseded_by
        if newer and (path in added or (newer in added and not stated)) and store.follow(stated, path) != newer:
            store.update(path, superseded_by=store.link(newer), superseded_on=entry.superseded_on or None)


def _check(version: object) -> None:
    check_version(version, VERSION, "The export", UsageError)


def _name(path: str) -> str:
    return re.sub(r"(?is)^.*[/\\]|\.md$", "", path)


def _read(file: Path) -> str:
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise UsageError(f"{file} is larger than {MAX_FILE_BYTES >> 20} MB. Import a folder of pages instead.")
        return decode(file.read_bytes()).text
    except (OSError, NotTextError) as error:
        raise UsageError(f"Cannot read {file}: {getattr(error, 'strerror', None) or error}.") from error


def _split(stream: str) -> Iterator[tuple[str, str]]:
    pieces = re.split(rf"(?m)^{PAGE_BREAK}(.*) -->[ \t]*\n", stream)
    if stated := re.search(rf"{STREAM_OPENING}(\S*)", pieces[0]):
        _check(stated[1])
    for number, (name, text) in enumerate(zip(pieces[1::2], pieces[2::2], strict=True), 1):
        yield f"page {number}/{name}", re.sub(rf"(?m)^\\(?=\\*{PAGE_BREAK})", "", text).rstrip("\n") + "\n"


def _from_pages(workspace: Workspace, texts: dict[str, str]) -> tuple[list[tuple[Entry, str]], list[Skipped]]:
    notes = [Note(path, workspace.redact(text)) for path, text in texts.items()]
    for note in notes:
        if note.properties.text(OWNER_PROPERTY) == CONTENTS_ROLE:
            _check(note.properties.text("version") or 1)
    others = [note for note in notes if note.properties.text(OWNER_PROPERTY) not in (entries.ROLE, CONTENTS_ROLE)]
    pages = [(entries.read(note), note.text) for note in notes if entries.is_entry(note.properties)]
    return pages, [Skipped(note.path, "not a memory entry") for note in others]


def _from_json(text: str) -> list[Entry]:
    from pydantic import TypeAdapter, ValidationError

    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"The export is not valid JSON: {error}.") from error
    if isinstance(data, dict):
        _check(data.get("version", 1))
    listed = data.get("entries") if isinstance(data, dict) else data
    if not isinstance(listed, list):
        raise UsageError("That is not what `brain export --json` writes: it has no list of `entries`.")
    stated = [{k: v for k, v in item.items() if v is not None} if isinstance(item, dict) else item for item in listed]
    try:
        return TypeAdapter(list[Entry]).validate_python(stated)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ", ".join([f"Entry {int(fault['loc'][0]) + 1}", *map(str, fault["loc"][1:2])])
        raise UsageError(f"{place}: {fault['msg']}. Nothing was imported.") from None
