"""Make the commit that merges two machines' histories, without touching the vault."""

import hashlib
import os
import re
from dataclasses import dataclass
from datetime import date
from pathlib import PurePosixPath

from secondbrain.backup import indexes
from secondbrain.backup.filer import FILER_FILE
from secondbrain.backup.indexes import FILE_MODES, Blob
from secondbrain.backup.merge_notes import Clash, merge_note, merge_words
from secondbrain.backup.repository import Repository
from secondbrain.backup.survey import is_hidden
from secondbrain.encoding import NotTextError, TextFile, decode
from secondbrain.vault.checkboxes import our_lines
from secondbrain.vault.links import name_key

CONFLICT_FILE = re.compile(r" \(conflict \d{4}-\d\d-\d\d [0-9a-f]{4}\)")


@dataclass(frozen=True)
class Conflict:
    path: str
    kept_in: str  # the file that holds the other machine's text


def twins(repository: Repository, paths: list[str]) -> list[str]:
    """Those of the vault that this disk would take for an earlier one, and write over it."""
    first: dict[str, str] = {}
    inside = (path for path in paths if repository.ignores_case and path.startswith(repository.prefix))
    return [path for path in inside if first.setdefault(name_key(path), path) != path]


class Merge:
    def __init__(self, repository: Repository, ours: str, theirs: str, today: date, is_held_back: bool = False) -> None:
        """Where our side `is_held_back`, none of its text is copied into a conflict file."""
        self._is_held_back = is_held_back
        self.conflicts: list[Conflict] = []
        self._repository = repository
        self._git = git = repository.git
        self._parents = [ours, theirs]
        self._today = today
        # Two machines that each began a repository have no commit in common.
        ancestor = git.maybe("merge-base", ours, theirs) or git("hash-object", "-w", "-t", "tree", "--stdin")
        self._base, self._ours, self._theirs = (self._files(commit) for commit in (ancestor, ours, theirs))
        self._committed = dict(self._ours)
        self._result: dict[str, Blob] = {}
        self._moved: dict[str, tuple[str, str]] = {}
        self._follow_renames(ancestor, ours, self._ours, self._theirs)
        self._follow_renames(ancestor, theirs, self._theirs, self._ours)

    def commit(self) -> str:
        both = []
        for path in sorted(self._ours.keys() | self._theirs.keys()):
            base, ours, theirs = (files.get(path) for files in (self._base, self._ours, self._theirs))
            if base != ours != theirs != base:
                both.append(path)
            elif chosen := theirs if ours == base else ours:
                self._result[path] = chosen
        arrivals = self._arrivals() if both else {}
        for path in both:
            self._merge_file(path, frozenset(block for block, place in arrivals.items() if place != path))
        for block, (old, new) in self._moved.items():
            self._carry(arrivals[block], block, old, new)
        self._make_way_for_folders()
        self._part_twins()
        return self._write()

    def start_from(self, starters: dict[str, bytes]) -> None:
        """With no commit in common, the files that `init` wrote here are the ancestor: they are nobody's words.

        Where the other side is a whole vault already, those that it lacks and nobody has edited are left out.
        """
        if self._base:
            return
        prefix = self._repository.prefix
        for name, data in starters.items():
            if (ours := self._ours.get(path := prefix + name)) and {path, prefix + FILER_FILE} & self._theirs.keys():
                self._base[path] = Blob(ours.mode, self._git("hash-object", "-w", "--stdin", stdin=data))

    def _files(self, commit: str) -> dict[str, Blob]:
        rows = (row.partition("\t") for row in self._git.fields("ls-tree", "-r", "-z", commit))
        return {path: Blob(*facts.split()[::2]) for facts, _, path in rows}

    def _follow_renames(self, ancestor: str, commit: str, side: dict[str, Blob], other: dict[str, Blob]) -> None:
        """The other side's edits go with the file."""
        fields = self._git.fields("diff-tree", "-r", "-z", "-M", "--diff-filter=R", "--name-status", ancestor, commit)
        for old, new in zip(fields[1::3], fields[2::3], strict=True):
            if old in other and old not in side and old in self._base and new not in other:
                self._base[new], other[new] = self._base.pop(old), other.pop(old)

    def _arrivals(self) -> dict[str, str]:
        """The tasks that are in a note where the ancestor did not have them."""
        found: dict[str, str] = {}
        for side in (self._ours, self._theirs):
            for path, blob in side.items():
                if blob != self._base.get(path) and (new := self._note(path, blob)):
                    old = self._note(path, self._base.get(path)) or TextFile()
                    found |= dict.fromkeys(our_lines(new.text).keys() - our_lines(old.text).keys(), path)
        return found

    def _merge_file(self, path: str, elsewhere: frozenset[str]) -> None:
        blobs = base, ours, theirs = [files.get(path) for files in (self._base, self._ours, self._theirs)]
        old, mine, other = (self._note(path, blob) for blob in blobs)
        if ours is None or theirs is None:  # an edit outweighs a deletion, but brings back no task that has moved
            left, note = ours or theirs, mine or other
            assert left
            self._result[path] = left
            if note and old and (moved := our_lines(note.text).keys() & elsewhere):
                before, lines = our_lines(old.text), our_lines(note.text)
                self._moved |= {block: (before.get(block, lines[block]), lines[block]) for block in moved}
                text = "\n".join(line for line in note.text.split("\n") if not our_lines(line).keys() & moved)
                self._store(path, text, note)
        elif mine and other and (old or base is None):
            named = re.search(r"\d{4}-\d\d-\d\d", PurePosixPath(path).name)
            merged = merge_note(old.text if old else "", mine.text, other.text, self._day(named), elsewhere)
            self._store(path, merged.text, mine)
            self._moved |= merged.moved
            self._keep_clashes(path, merged.clashes)
        elif PurePosixPath(path).name == FILER_FILE:  # the claim that reached the remote first
            self._result[path] = theirs
        else:
            self._result[path] = ours
            # Which panes were open is not worth a copy, and nor are settings that each machine keeps to itself.
            is_local = self._is_held_back and is_hidden(path.removeprefix(self._repository.prefix))
            if not is_local and "/.obsidian/workspace" not in f"/{path}":
                self._result[self._conflict(path, theirs.id)] = theirs

    def _day(self, named: re.Match[str] | None) -> date:
        """Another tool's entry is known by the id that filing gives it, which depends on its day."""
        try:
            return date.fromisoformat(named[0]) if named else self._today
        except ValueError:
            return self._today

    def _carry(self, path: str, block: str, old: str, new: str) -> None:
        note = self._note(path, self._result.get(path))
        if note and (line := our_lines(note.text).get(block)):
            if merged := merge_words(old, line, new):
                self._store(path, note.text.replace(line, merged, 1), note)
            else:
                self._keep_clashes(path, [Clash(line, new)])

    def _keep_clashes(self, path: str, clashes: list[Clash]) -> None:
        """In code blocks, where a task or an entry does not count a second time."""
        if not clashes:
            return
        name = path.removeprefix(self._repository.prefix).removesuffix(".md")
        text = f"Two machines changed the same text in [[{name}]]. Put it right there, then delete this note.\n"
        for clash in clashes:
            here = [] if self._is_held_back else [(f"On {self._repository.machine}", clash.ours)]
            for label, version in (*here, ("Elsewhere", clash.theirs)):
                text += f"\n{label}:\n\n" + "".join(f"    {line}\n" for line in version.split("\n"))
        self._store(self._conflict(path, hashlib.sha256(text.encode()).hexdigest()), text, TextFile())

    def _conflict(self, path: str, digest: str) -> str:
        file, prefix = PurePosixPath(path), self._repository.prefix
        stem = os.fsencode(file.stem)[:180].decode(errors="ignore")
        copy = str(file.with_name(f"{stem} (conflict {self._today} {digest[:4]}){file.suffix}"))
        self.conflicts.append(Conflict(path.removeprefix(prefix), copy.removeprefix(prefix)))
        return copy

    def _make_way_for_folders(self) -> None:
        folders = {str(folder) for path in self._result for folder in PurePosixPath(path).parents}
        for path in sorted(folders & self._result.keys()):
            blob = self._result.pop(path)
            self._result[self._conflict(path, blob.id)] = blob

    def _part_twins(self) -> None:
        for path in twins(self._repository, sorted(self._result, key=lambda path: (path not in self._committed, path))):
            blob = self._result.pop(path)
            self._result[self._conflict(path, blob.id)] = blob

    def _note(self, path: str, blob: Blob | None) -> TextFile | None:
        if blob is None or blob.mode not in FILE_MODES or not path.lower().endswith(".md"):
            return None
        try:
            return decode(self._git.raw("cat-file", "blob", blob.id))
        except NotTextError:
            return None

    def _store(self, path: str, text: str, like: TextFile) -> None:
        try:
            data = like.encode(text)
        except UnicodeEncodeError:
            data = like._replace(encoding="utf-8").encode(text)
        mode = self._ours[path].mode if path in self._ours else FILE_MODES[0]
        self._result[path] = Blob(mode, self._git("hash-object", "-w", "--stdin", stdin=data))

    def _write(self) -> str:
        with indexes.index_of(self._repository, self._parents[0]) as index:
            gone = dict.fromkeys(self._committed.keys() - self._result.keys())
            indexes.put(index, gone | dict(self._result.items() - self._committed.items()))
            tree = index("write-tree")
        return self._repository.commit(tree, self._parents, f"Merge on {self._repository.machine}")
