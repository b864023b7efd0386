"""Gather the evidence on a vault's broken links, and say what broke each."""

from functools import cached_property
from typing import TYPE_CHECKING

from secondbrain.garden import cache, git_moves, renames
from secondbrain.garden.survey import Survey
from secondbrain.vault.links import name_of

if TYPE_CHECKING:
    from secondbrain.garden.evidence import Evidence

MOST_CHANGES = 200  # past this many changed names, it is quicker to weigh every link again
_CACHE = "link-causes"


class Diagnoses:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._seen = renames.moves(survey) if survey.notes else []
        self._commit = git_moves.head(survey.workspace) if survey.unresolved else ""
        self._committed = git_moves.committed(survey.workspace, self._commit) if self._commit else []

    @cached_property
    def evidence(self) -> "Evidence":
        from secondbrain.garden.evidence import Evidence
        from secondbrain.garden.renames import Past

        pending = git_moves.uncommitted(self._survey, self._commit) if self._commit else []
        records = {"git": [*self._committed, *pending], "an earlier look at the vault": self._seen}
        return Evidence(self._survey, Past(self._survey.files, records))

    def causes(self) -> list[str]:
        """One for each unresolved link. Each is kept until a name close to it changes; repair weighs all afresh."""
        survey = self._survey
        if not survey.unresolved:
            return []
        stored = cache.load(survey.workspace, _CACHE) or [[], {}]
        facts = self._facts()
        changed = facts.symmetric_difference(stored[0])
        known = _unaffected(stored[1], changed) if changed else stored[1]
        before, causes = len(known), []
        for path, _, target, anchor, file in survey.unresolved:
            if file is not None:
                causes.append("block" if anchor.startswith("^") else "heading")
                continue
            key = f"{path}\0{target}" if "/" in target else target
            # More bears on a path than names like its own.
            if key not in known or (changed and "/" in target and self.evidence.is_displaced(target, path)):
                known[key] = self.evidence.diagnose(target, path).cause
            causes.append(known[key])
        if changed or len(known) > before:
            cache.save(survey.workspace, _CACHE, [list(facts), known])
        return causes

    def _facts(self) -> set[str]:
        """What causes rest on. Each is a name, then after a NUL whatever else about it matters."""
        facts = set(self._survey.files)
        for path, note in self._survey.notes.items():
            facts.add(f"{note.title}\0")
            if aliases := note.aliases:
                facts.update(f"{alias}\0{path}" for alias in aliases)
        return facts | {f"{move.old}\0{move.new}" for move in (*self._seen, *self._committed)}


def _unaffected(known: dict[str, str], changed: set[str]) -> dict[str, str]:
    """The causes of the targets that are more than a letter away from every name that changed."""
    if len(changed) > MOST_CHANGES:
        return {}
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    from secondbrain.garden.names import loose

    # A path may be meant as one name, as in `e/acc`, or end in one.
    spellings = [
        (key, loose(name))
        for key, cause in known.items()
        if cause not in ("moved", "renamed", "deleted")
        for name in _names_in(key.rpartition("\0")[2])
    ]
    typed = [spelling for _, spelling in spellings]
    names = {loose(name) for fact in changed for name in _names_in(fact.partition("\0")[0])}
    near = (extract(name, typed, scorer=OSA.distance, score_cutoff=1, limit=None) for name in names)
    affected = {spellings[number][0] for found in near for _, _, number in found}
    return {key: known[key] for key, _ in spellings if key not in affected}


def _names_in(target: str) -> tuple[str, ...]:
    return (name_of(target), name_of(target.replace("/", " "))) if "/" in target else (name_of(target),)
