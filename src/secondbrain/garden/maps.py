"""Maps of content and `_index.md` hubs: which there are, and keeping their marked regions up to date."""

import posixpath
from collections.abc import Collection
from dataclasses import dataclass

from secondbrain.errors import NotFoundError, VaultError
from secondbrain.garden import map_text
from secondbrain.garden.link_edits import is_linkable
from secondbrain.garden.map_text import DamagedRegionError, Subject, map_lines
from secondbrain.garden.mentions import read_texts
from secondbrain.garden.proposals import carry_out
from secondbrain.garden.survey import Survey
from secondbrain.index.catalog import NoteInfo
from secondbrain.language.plural import count
from secondbrain.runs.changes import ChangeSet
from secondbrain.vault import frontmatter, markdown, sections
from secondbrain.vault.files import Skipped
from secondbrain.vault.layout import OWNER_PROPERTY
from secondbrain.vault.links import name_key, slug
from secondbrain.vault.note import Note
from secondbrain.workspace import Workspace

ROLE = "map"
HUB = "_index.md"
LEAST_FOR_A_MAP = 3  # notes in a folder, before a map of it is offered unasked


@dataclass(frozen=True)
class Map:
    path: str
    by: str  # folder or tag
    name: str
    notes: int


@dataclass(frozen=True)
class Mapped:
    maps: list[Map]
    skipped: list[Skipped]  # maps whose marks are damaged, and which are left as they are
    diff: str
    run: int | None


def make_maps(
    workspace: Workspace,
    folders: Collection[str] = (),
    tags: Collection[str] = (),
    hubs: Collection[str] = (),
    apply: bool = False,
) -> Mapped:
    """With nothing named: refresh the maps that there are, and add the usual ones for this vault."""
    atlas = _Atlas(workspace)
    if not (folders or tags or hubs):
        return atlas.write([*atlas.existing, *atlas.usual()], apply)
    wanted = [atlas.map_for(atlas.subject("folder", folder)) for folder in folders]
    wanted += [atlas.map_for(atlas.subject("tag", tag)) for tag in tags]
    wanted += [atlas.hub_for(atlas.subject("folder", folder)) for folder in hubs]
    return atlas.write(wanted, apply)


def refresh_maps(workspace: Workspace, apply: bool = True) -> Mapped:
    """Only the maps that there are: nothing is created."""
    atlas = _Atlas(workspace)
    return atlas.write(atlas.existing, apply)


_Wanted = tuple[str, Subject | None]  # a note, and a map to add to it if it lacks that one


class _Atlas:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._survey = survey = Survey(workspace)
        self._places: dict[Subject, str] = {}
        self.existing: list[_Wanted] = []
        for path, text in read_texts(workspace, survey.notes.keys() - survey.conflicts.keys()):
            try:
                found = map_text.regions(Note(path, text)) if map_text.SIGN in text else []
            except DamagedRegionError:
                self.existing.append((path, None))
                continue
            self.existing += [(path, None)] * bool(found)
            for region in found:
                self._places[region.subject] = min(path, self._places.get(region.subject, path))
        self.existing.sort()

    def subject(self, by: str, typed: str) -> Subject:
        subject = Subject(by, typed.strip().lstrip("#").lower() if by == "tag" else _folder(typed))
        members = self._members(subject)
        if not members:
            raise NotFoundError(f"No note has the tag {typed!r}." if by == "tag" else f"No note is in {typed!r}.")
        depth = subject.name.count("/") + bool(subject.name)
        return subject if by == "tag" else Subject(by, "/".join(members[0].path.split("/")[:depth]))

    def map_for(self, subject: Subject, name: str = "") -> _Wanted:
        place = self._places.get(subject)
        if place is None or posixpath.basename(place) == HUB:
            name = name or ("tag-" * (subject.by == "tag") + slug(subject.name or "vault"))
            place = self._workspace.layout.path(f"MOC/MOC-{name}.md")
        return self._survey.resolver.resolve(f"/{place}") or place, subject

    def hub_for(self, subject: Subject) -> _Wanted:
        place = posixpath.join(subject.name, HUB)
        return self._survey.resolver.resolve(f"/{place}") or place, subject

    def usual(self) -> list[_Wanted]:
        """Our own folders' maps; in a vault that is laid out otherwise and has no map, one for each top folder."""
        layout = self._workspace.layout
        folders = {f"{kind}s": layout.notes_folder(kind) for kind in ("idea", "learning", "reflection", "project")}
        folders |= {"business": layout.path("business"), "weekly": layout.path("summaries")}
        wanted = [self.map_for(Subject("folder", folder), name) for name, folder in folders.items()]
        if layout.is_standard:
            wanted += [self.hub_for(Subject("folder", layout.path(name))) for name in ("business", "projects")]
        elif not self.existing:
            sizes: dict[str, int] = {}
            for path, note in self._survey.notes.items():
                if "/" in path and note.kind != "daily" and not path.startswith(layout.path("") + "/"):
                    sizes[path.partition("/")[0]] = sizes.get(path.partition("/")[0], 0) + 1
            wanted += [self.map_for(Subject("folder", top)) for top, size in sizes.items() if size >= LEAST_FOR_A_MAP]
        return [(path, subject) for path, subject in wanted if subject and self._members(subject)]

    def write(self, wanted: list[_Wanted], apply: bool) -> Mapped:
        by_note: dict[str, list[Subject]] = {}
        for path, subject in wanted:
            by_note.setdefault(path, []).extend([subject] if subject else [])
        maps: dict[tuple[str, Subject], Map] = {}
        skipped: dict[str, Skipped] = {}

        def plan(changes: ChangeSet) -> None:
            for path, subjects in by_note.items():
                try:
                    text = changes.read(path)
                    if text is not None or subjects:
                        note = _with_regions(path, _new_note(subjects[0]) if text is None else text, subjects)
                        changes.write(path, self._filled(note, maps))
                except (DamagedRegionError, VaultError) as error:
                    skipped[path] = Skipped(path, str(error))
            changes.summary = f"Wrote {count(len(changes.changes), 'map')} of content"

        changes = carry_out(self._workspace, "maps", apply, "", plan)
        return Mapped(list(maps.values()), list(skipped.values()), changes.diff(), changes.run_id)

    def _filled(self, note: Note, maps: dict[tuple[str, Subject], Map]) -> str:
        survey, lines = self._survey, list(note.lines)
        by_hand = {
            survey.resolve(link.target, note.path) for link in note.links if map_text.outside_regions(note, link.line)
        }
        found = map_text.regions(note)
        for region in found:
            members = [member for member in self._members(region.subject) if member.path != note.path]
            maps[note.path, region.subject] = Map(note.path, *region.subject, len(members))
        for region in reversed(found):
            listed = [
                member
                for member in self._members(region.subject)
                if member.path not in (note.path, *by_hand) and self._may_list(member.path, note.path)
            ]
            lines[region.first : region.last - 1] = map_lines(region.subject, listed, survey.resolver)
        return "\n".join(lines)

    def _may_list(self, path: str, map_path: str) -> bool:
        """A map that hosted models may read must not carry a private note's title or description to them."""
        return not self._workspace.is_private(path) or self._workspace.is_private(map_path)

    def _members(self, subject: Subject) -> list[NoteInfo]:
        survey, name = self._survey, name_key(subject.name)
        if subject.by == "tag":
            name = name.lstrip("#")
            found = [n for n in survey.notes.values() if any(f"{tag}/".startswith(f"{name}/") for tag in n.tags)]
        else:
            prefix = f"{_folder(name)}/".lstrip("/")
            found = [note for path, note in survey.notes.items() if name_key(path).startswith(prefix)]
        return [
            note
            for note in found
            if note.path not in survey.conflicts
            and posixpath.basename(note.path) != HUB
            and note.properties.text(OWNER_PROPERTY) != ROLE
            and is_linkable(note.path)
        ]


def _folder(typed: str) -> str:
    return "/".join(part for part in typed.replace("\\", "/").split("/") if part not in ("", "."))


def _new_note(subject: Subject) -> str:
    name = subject.name.rpartition("/")[2] if subject.by == "folder" else subject.name
    about = f"tagged {subject.name}" if subject.by == "tag" else f"in {subject.name or 'this vault'}"
    title = markdown.inline(name[:1].upper() + name[1:]) or "All notes"
    return frontmatter.update(f"# {title}\n", {OWNER_PROPERTY: ROLE, "description": f"A map of the notes {about}"})


def _with_regions(path: str, text: str, subjects: list[Subject]) -> Note:
    for subject in subjects:
        if subject not in [region.subject for region in map_text.regions(Note(path, text))]:
            text = sections.append(text, f"{subject.mark}\n{map_text.END}\n")
            if subject not in [region.subject for region in map_text.regions(Note(path, text))]:
                raise DamagedRegionError("it ends inside a code block, where a map would not show")
    return Note(path, text)
