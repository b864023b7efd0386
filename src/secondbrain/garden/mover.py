"""Move or rename a file, so that every link leads where it led before."""

import json
import os
import posixpath
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from secondbrain.errors import UsageError
from secondbrain.garden.link_edits import is_linkable, relink, target_for
from secondbrain.garden.mentions import read_texts
from secondbrain.garden.proposals import Edit, carry_out, write_edits
from secondbrain.garden.survey import Survey
from secondbrain.memory import access
from secondbrain.runs.changes import Change, ChangeSet
from secondbrain.vault import drawings
from secondbrain.vault.files import Skipped, is_canvas, is_note, text_note
from secondbrain.vault.links import WINDOWS_DEVICE, Resolver, name_key
from secondbrain.vault.markdown import Link
from secondbrain.vault.note import Note
from secondbrain.workspace import Workspace

MAX_NAME_BYTES = 255
_FORBIDDEN = re.compile(r'[*"\\<>:|?#^\[\]\x00-\x1f\x7f\ud800-\udfff]|%%')


@dataclass(frozen=True)
class Moved:
    old: str
    new: str
    links: int  # how many were rewritten
    diff: str
    run: int | None


def move(workspace: Workspace, name: str, destination: str, apply: bool = False) -> Moved:
    survey = Survey(workspace)
    old = survey.resolver.resolve(name) if name else None
    old = old or workspace.find_note(name)
    if "/" not in name and len(namesakes := survey.resolver.named(name)) > 1 and name != old:
        raise UsageError(f"{len(namesakes)} files are called {name}. Give the path of one: {', '.join(namesakes)}")
    if workspace.vault.locate(old) != workspace.root / old:
        raise UsageError(f"{old} is reached through a symbolic link, so it is not ours to move.")
    new = _destination(survey, old, destination)
    moves = {old: new}
    if workspace.is_private(new) and (twin := _text_note(survey, old)) and not workspace.is_private(twin):
        moves[twin] = _destination(survey, twin, f"/{text_note(new)}")  # or its words would still be let out
    edits = list(_Relinker(survey, moves).edits())
    parts: list[Change] = []

    def plan(changes: ChangeSet) -> None:
        before = {target: changes.read_bytes(source) for source, target in moves.items()}
        if None in before.values() or any(changes.read_bytes(target) is not None for target in before):
            raise UsageError(f"{old} has gone, or {new} has appeared, meanwhile. Nothing was changed.")
        # The new file first and the old one last, so that no link is ever without its note.
        write_edits(changes, [edit for edit in edits if edit.path in moves])
        for source, target in moves.items():
            changes.write_bytes(target, changes.read_bytes(source))
        write_edits(changes, [edit for edit in edits if edit.path not in moves])
        for source in moves:
            changes.write_bytes(source, None)
        parts[:] = [
            Change(change.path, before[change.path], change.after) if change.path in before else change
            for change in changes.changes
            if change.path not in moves
        ]

    run = carry_out(workspace, "move", apply, f"Moved {old} to {new}", plan).run_id
    diff = "".join(change.diff() for change in parts if change.before != change.after)
    if run:
        access.carry_over(workspace, old, new)  # its place on the forgetting curve
    renames = "".join(f"rename from {source}\nrename to {target}\n" for source, target in moves.items())
    return Moved(old, new, len(edits), renames + diff, run)


def _text_note(survey: Survey, path: str) -> str | None:
    """Of a document, a photo or a recording that was sent to us."""
    beside = text_note(path) if text_note(path) in survey.notes else None
    return survey.workspace.index.text_notes().get(path, beside)


def redirect(workspace: Workspace, changes: ChangeSet, old: str, new: str) -> None:
    """Links to `old` are to lead to `new`, which exists. Notes that the run has changed already are passed over."""
    edits = _Relinker(Survey(workspace), {old: new}).edits()
    write_edits(changes, [edit for edit in edits if changes.read(edit.path) == edit.original])


def _destination(survey: Survey, old: str, typed: str) -> str:
    """A bare name renames in place; a folder keeps the name; any other path starts at the vault's root."""
    root = survey.workspace.root
    folder, _, name = old.rpartition("/")
    typed = unicodedata.normalize("NFC", typed.strip())
    if not typed:
        raise UsageError("Give a new name, or a folder that ends in /.")
    typed = typed.removeprefix(root.as_posix()) if typed.startswith(f"{root.as_posix()}/") else typed
    if typed.endswith("/") or typed == "." or os.path.isdir(root / typed.lstrip("/")):  # noqa: PTH112 (takes any text)
        typed = f"{typed}/{name}"
    elif "/" not in typed:
        typed = f"{folder}/{typed}"
    extension = posixpath.splitext(name)[1]
    parts = [part for part in typed.split("/") if part not in ("", ".")]
    parts[-1] += "" if parts[-1].lower().endswith(extension.lower()) else extension
    for part in parts if parts[-1] != name else parts[:-1]:
        if part.startswith(".") or part.endswith((".", " ")) or WINDOWS_DEVICE.fullmatch(part):
            raise UsageError(f"{part!r} cannot name a file or folder of the vault on every system.")
        if found := _FORBIDDEN.search(part):
            raise UsageError(f"{part!r} has {found[0]!r} in it, which breaks links or is refused on Windows.")
        if len(part.encode()) > MAX_NAME_BYTES:
            raise UsageError(f"A name can be at most {MAX_NAME_BYTES} bytes long.")
    # A folder that exists in another case is that folder.
    folders = {name_key(path): path for path in {posixpath.dirname(file) for file in survey.files}}
    place = "/".join(parts[:-1])
    new = posixpath.join(place if (root / place).is_dir() else folders.get(name_key(place), place), parts[-1])
    if new == old:
        raise UsageError(f"{old} is already there.")
    if (root / new).exists() and (root / new).samefile(root / old):
        raise UsageError(
            "This disk takes the two names for one. Move the file to another name first, then to this one."
        )
    taken = [file for file in survey.files if name_key(file) == name_key(new) and file != old]
    if taken or (root / new).exists():
        raise UsageError(f"{(taken or [new])[0]} already exists.")
    if not is_linkable(new):
        raise UsageError(f"No link can lead to {new}. Give it another name too.")
    return new


class _Relinker:
    def __init__(self, survey: Survey, moves: dict[str, str]) -> None:
        self._survey = survey
        self._moves = moves
        self._after = Resolver(survey.files - set(moves) | set(moves.values()))

    def edits(self) -> Iterator[Edit]:
        survey, moves = self._survey, self._moves
        # The new name may also capture links that led to a namesake.
        concerned = set(moves).union(*(survey.resolver.named(new.rpartition("/")[2]) for new in moves.values()))
        notes = [path for path, leads in survey.leads.items() if path in moves or not concerned.isdisjoint(leads)]
        # What is left out of search on purpose still has links that its owner follows.
        aside = {path for path, reason in survey.unread.items() if Skipped(path, reason).is_on_purpose}
        notes += sorted(filter(is_note, aside))
        for path, text in read_texts(survey.workspace, [path for path in notes if self._is_plain_file(path)]):
            yield from self._in_note(Note(path, text))
        canvases = [*survey.canvases, *sorted(filter(is_canvas, aside))]
        for path, text in read_texts(survey.workspace, filter(self._is_plain_file, canvases)):
            yield from self._in_canvas(path, text)

    def _in_note(self, note: Note) -> Iterator[Edit]:
        edits = {link: edit for link in note.links if link.target and (edit := self._edit(note, link))}
        # Foam defines each `[[pump]]` once more, as `[pump]: pump.md`. The two must keep one name.
        renamed = {link.start + link.embed + 1: edit.replacement for link, edit in edits.items() if link.wiki}
        for link in note.links:
            edit = edits.get(link)
            if link.uses and all(use in renamed for use in link.uses):
                edit = edit or Edit(
                    note.path, link.line, note.text, link.start, link.end, note.text[link.start : link.end]
                )
                label = renamed[link.uses[0]].removeprefix("!")[2:-2]
                edit = edit._replace(replacement=f"[{label}{edit.replacement[1 + len(link.label) :]}")
            if edit:
                yield edit

    def _in_canvas(self, path: str, text: str) -> Iterator[Edit]:
        for name, value, places in drawings.fields(text):
            if name == "text":
                changes = [(edit.start, edit.end, edit.replacement) for edit in self._in_note(Note(path, value))]
            else:
                shown = unicodedata.normalize("NFC", value)
                moved = (new for old, new in self._moves.items() if unicodedata.normalize("NFC", old) == shown)
                changes = [(0, len(value), new) for new in moved]
            for start, end, new in changes:
                line, written = text.count("\n", 0, places[start]) + 1, json.dumps(new, ensure_ascii=False)[1:-1]
                yield Edit(path, line, text, places[start], places[end], written)

    def _is_plain_file(self, path: str) -> bool:
        return not (self._survey.workspace.root / path).is_symlink()

    def _edit(self, note: Note, link: Link) -> Edit | None:
        was = self._survey.resolve(link.target, note.path)
        if was is None:
            return None
        source, file = (self._moves.get(path, path) for path in (note.path, was))
        # Outside Obsidian, a Markdown link works only as a path from its note.
        on_disk = not link.wiki and _leads_on_disk(link, note.path, was)
        recased = was != file and name_key(was) == name_key(file)
        # A single-quoted property doubles its apostrophes.
        meant = link.target if self._survey.resolver.resolve(link.target, note.path) else link.target.replace("''", "'")
        holds = self._after.resolve(meant, source) == file and (not on_disk or _leads_on_disk(link, source, file))
        if holds and not recased:
            return None
        target = target_for(link, source, file, self._after, on_disk or link.target.startswith(("./", "../")))
        edit = relink(note, link, target)
        if edit is None:
            raise UsageError(f"The new name would break the properties of {note.path}, line {link.line}.")
        return edit if edit.replacement != note.text[link.start : link.end] else None


def _leads_on_disk(link: Link, source: str, file: str) -> bool:
    """A definition may leave the ending out, as Foam's do."""
    path = posixpath.normpath(posixpath.join(posixpath.dirname(source), link.target))
    return file == path or (link.uses is not None and file == f"{path}.md")
