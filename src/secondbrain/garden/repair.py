"""Mend broken links from evidence. No link is ever removed."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from secondbrain.garden import names
from secondbrain.garden.anchors import Anchors, Found
from secondbrain.garden.diagnosis import Diagnoses
from secondbrain.garden.evidence import MAX_CANDIDATES
from secondbrain.garden.link_edits import is_linkable, relink, target_for
from secondbrain.garden.mentions import read_texts
from secondbrain.garden.proposals import Edit, Proposal, Proposed, propose, settle
from secondbrain.garden.survey import WANTED, Survey, Unresolved
from secondbrain.language.plural import count
from secondbrain.vault.links import name_key, name_of
from secondbrain.vault.markdown import Link
from secondbrain.vault.note import Note
from secondbrain.workspace import Workspace


class _Mend(NamedTuple):
    file: str
    anchor: str | None  # None: as it is
    kind: str
    reason: str
    sure: bool


def repair(workspace: Workspace, ids: Collection[str] = (), apply: bool = False) -> Proposed:
    survey = Survey(workspace)
    anchors = Anchors(survey)
    mender = _Mender(survey, anchors)
    mends: dict[str, dict[tuple[str, str], list[_Mend]]] = defaultdict(dict)
    for broken in survey.unresolved:
        if found := [mend for mend in mender.mends(broken) if is_linkable(mend.file)]:
            mends[broken.path][broken.target, broken.anchor] = found
    groups: dict[tuple[str, _Mend], list[Edit]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for path, text in read_texts(workspace, mends):
        note = Note(path, text)
        for link in note.links:
            for mend in mends[path].get((link.target, link.anchor), ()):
                for_github = mend.anchor is not None and not link.wiki  # where `#my-heading` is right
                if for_github or anchors.is_linked_heading(note, link.line):
                    mend = mend._replace(sure=False)
                if edit := _edit(survey, note, link, mend):
                    old = link.target + (f"#{link.anchor}" if mend.anchor is not None else "")
                    groups[spellings.setdefault(name_key(old), old), mend].append(edit)
    proposals = [_proposal(old, mend, edits) for (old, mend), edits in groups.items()]
    proposals.sort(key=lambda proposal: (not proposal.sure, -len(proposal.places), proposal.old))
    covered = {(edit.path, edit.start) for edits in groups.values() for edit in edits}
    left = len(survey.unresolved) - len(covered)
    return settle(workspace, "repair", proposals, left, ids, apply, lambda n: f"Repaired {count(n, 'link')}")


def _proposal(old: str, mend: _Mend, edits: list[Edit]) -> Proposal:
    new = mend.file + ("" if mend.anchor is None else f"#{mend.anchor}")
    return propose(mend.kind, mend.sure, old, new, mend.reason, edits, (name_key(old), mend))


def _edit(survey: Survey, note: Note, link: Link, mend: _Mend) -> Edit | None:
    target = None
    if survey.resolve(link.target, note.path) != mend.file:
        relative = link.target.startswith(("./", "../")) or not (link.wiki or link.target.startswith("/"))
        # A slash that is part of a name, as in `e/acc`, is no reason to write a path.
        manner = link._replace(target="") if link.wiki and mend.kind in ("spelling", "alias", "title") else link
        target = target_for(manner, note.path, mend.file, survey.resolver, relative)
    # The sentence goes on reading as it was written.
    keeps_words = mend.kind in ("alias", "title", "plural", "reworded") or (
        mend.kind == "spelling" and _reads_worse(link.target, name_of(mend.file))
    )
    return relink(note, link, target, mend.anchor, link.target if keeps_words else "")


def _reads_worse(typed: str, name: str) -> bool:
    """A file's name often lacks the capitals, accents and punctuation of the words that it stands for."""
    return typed.replace("-", " ").replace("_", " ").split() != name.split() and not typed.lower().endswith(".md")


class _Mender:
    def __init__(self, survey: Survey, anchors: Anchors) -> None:
        self._survey = survey
        self._diagnoses = Diagnoses(survey)
        self._anchors = anchors

    def mends(self, link: Unresolved) -> list[_Mend]:
        if link.file is not None:
            return self._in_note(link.file, link.anchor)
        diagnosis = self._diagnoses.evidence.diagnose(link.target, link.path)
        mends = [_Mend(one.file, None, one.kind, one.reason, one.sure) for one in diagnosis.candidates]
        if not link.anchor:
            return mends or (self._reworded(link) if diagnosis.cause in (WANTED, "deleted") else [])
        if not any(mend.sure for mend in mends) and link.anchor.startswith("^"):
            mends = self._in_note("", link.anchor) or mends
        return [self._with_anchor(mend, link.anchor) for mend in mends or self._reworded(link)]

    def _in_note(self, file: str, anchor: str) -> list[_Mend]:
        if anchor.startswith("^"):
            return [_as_mend(found, "block") for found in self._anchors.with_block(anchor)]
        return [_as_mend(found, "heading") for found in self._anchors.heading(file, anchor)[:MAX_CANDIDATES]]

    def _with_anchor(self, mend: _Mend, anchor: str) -> _Mend:
        """Mend both parts at once, so that a second run finds nothing more."""
        if self._survey.has_anchor(mend.file, anchor):
            return mend
        further = next((one for one in self._in_note(mend.file, anchor) if one.sure), None)
        return mend._replace(file=further.file, anchor=further.anchor) if further else mend

    def _reworded(self, link: Unresolved) -> list[_Mend]:
        """A note renamed behind our back loses every link to it, and often keeps the words of its old name."""
        ours = frozenset(names.words_of(name_of(link.target)))
        files = [file for file in self._unlinked.get(ours, []) if file != link.path]
        if len(files) != 1 or "/" in link.target or names.bends_number(link.target, name_of(files[0])):
            return []
        return [_Mend(files[0], None, "reworded", "nothing links to this note, whose name has these words", False)]

    @cached_property
    def _unlinked(self) -> dict[frozenset[str], list[str]]:
        """The notes that nothing links to, by the words of their names, and by those with any one left out."""
        found = defaultdict(list)
        linked = {target for _, _, target in self._survey.connections()}
        for path in sorted(self._survey.notes.keys() - linked - self._survey.conflicts.keys()):
            words = frozenset(names.words_of(name_of(path)))
            for key in (words, *(words - {word} for word in words)):
                if sum(word.isalpha() and len(word) > 2 for word in key) >= 2:
                    found[key].append(path)
        return found


def _as_mend(found: Found, kind: str) -> _Mend:
    return _Mend(found.file, found.anchor, kind, found.reason, found.sure)
