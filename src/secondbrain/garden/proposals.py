"""Changes that are proposed, shown as a diff, and made only when asked for."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from secondbrain.errors import NotFoundError, UsageError, VaultError
from secondbrain.runs.changes import ChangeSet
from secondbrain.workspace import Workspace


class Edit(NamedTuple):
    path: str
    line: int
    original: str  # the whole note, as it was when the edit was worked out
    start: int
    end: int
    replacement: str


@dataclass(frozen=True)
class Place:
    path: str
    line: int


@dataclass(frozen=True)
class Proposal:
    id: str  # the same from one call to the next, so that it can be accepted later
    kind: str
    sure: bool  # a fix; otherwise a suggestion, which is made only when it is named
    old: str
    new: str
    reason: str
    places: list[Place]
    edits: list[Edit] = field(repr=False, metadata={"json": False})

    @property
    def keys(self) -> list[str]:
        """One for each of its places. Given as `ids`, they accept just what was shown, whatever has come since."""
        return [f"{self.id}.{hashlib.sha256(repr(place).encode()).hexdigest()[:6]}" for place in self.places]


@dataclass(frozen=True)
class Proposed:
    proposals: list[Proposal]  # all of them, or those that were named
    chosen: list[str]  # the ids of those in the diff
    left: int  # how many links or notes nothing is proposed for
    diff: str
    run: int | None


def propose(kind: str, sure: bool, old: str, new: str, reason: str, edits: list[Edit], key: object) -> Proposal:
    """`key` is what the id stands for."""
    digest = hashlib.sha256(repr(key).encode()).hexdigest()[:8]
    return Proposal(digest, kind, sure, old, new, reason, [Place(edit.path, edit.line) for edit in edits], edits)


def settle(
    workspace: Workspace,
    kind: str,
    proposals: list[Proposal],
    left: int,
    ids: Collection[str],
    apply: bool,
    summary: Callable[[int], str],
) -> Proposed:
    """Preview or make the proposals with these `ids`, or else the sure ones. `summary` gets the number of edits."""
    ids = set(ids)
    if unknown := ids - {key for proposal in proposals for key in (proposal.id, *proposal.keys)}:
        raise NotFoundError(f"There is no proposal {min(unknown)} now. It may have been applied; list them again.")
    listed = [proposal for proposal in proposals if not ids or not ids.isdisjoint([proposal.id, *proposal.keys])]
    chosen = [proposal for proposal in listed if ids or proposal.sure]
    edits = [
        edit
        for proposal in chosen
        for key, edit in zip(proposal.keys, proposal.edits, strict=True)
        if not ids or proposal.id in ids or key in ids
    ]
    changes = carry_out(workspace, kind, apply, summary(len(edits)), lambda changes: write_edits(changes, edits))
    return Proposed(listed, [proposal.id for proposal in chosen], left, changes.diff(), changes.run_id)


def carry_out(
    workspace: Workspace, kind: str, apply: bool, summary: str, plan: Callable[[ChangeSet], None]
) -> ChangeSet:
    changes = workspace.writer.draft()
    plan(changes)
    if apply and changes.changes:
        with workspace.writer.run(kind) as changes:
            changes.summary = summary
            plan(changes)
    return changes


def write_edits(changes: ChangeSet, edits: Iterable[Edit]) -> None:
    by_note = defaultdict(list)
    for edit in edits:
        by_note[edit.path].append(edit)
    for path, own in sorted(by_note.items()):
        text = changes.read(path)
        if text is None or any(edit.original != text for edit in own):
            raise VaultError(f"{path} was edited meanwhile. Nothing was changed; try again.")
        changes.write(path, spliced(text, own))


def spliced(text: str, edits: list[Edit]) -> str:
    pieces, done = list[str](), 0
    for edit in sorted(edits, key=lambda edit: edit.start):
        if edit.start < done:
            raise UsageError(f"Two of these proposals change the same words, at {edit.path}:{edit.line}. Choose one.")
        # Items added at one place share the heading that the first of them brings.
        follows = pieces and edit.start == edit.end == done
        pieces += [text[done : edit.start], edit.replacement.splitlines(True)[-1] if follows else edit.replacement]
        done = edit.end
    return "".join(pieces) + text[done:]
