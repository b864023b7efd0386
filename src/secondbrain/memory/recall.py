"""Search as memory does: only as deep into the tiers as is asked."""

import random
from dataclasses import dataclass, replace
from datetime import date

from secondbrain.errors import UsageError
from secondbrain.index.query import parse
from secondbrain.memory.curve import TIERS, Tier
from secondbrain.memory.tiers import Standing, Standings
from secondbrain.workspace import Workspace

DEPTHS: dict[str, tuple[Tier, ...]] = {
    "heartbeat": TIERS[:2],
    "normal": TIERS[:3],
    "deep": TIERS,
    "creative": TIERS[3:],
}
FIRST_LOOK, MOST_PASSAGES = 200, 50_000


@dataclass(frozen=True)
class Recalled(Standing):
    line: int = 1
    text: str = ""  # the passage that matches, or the note's description
    project: str = ""  # of a memory entry


@dataclass(frozen=True)
class Recall:
    query: str
    depth: str
    notes: list[Recalled]
    deeper: int  # notes that were passed over because they have faded beyond this depth


def recall(workspace: Workspace, query: str, depth: str, limit: int, as_of: date | None = None) -> Recall:
    """With no query, the strongest notes. `creative` draws faded notes by lot. None of this is an access."""
    if depth not in DEPTHS:
        raise UsageError(f"The depth must be {', '.join(DEPTHS)}, not {depth!r}.")
    tiers = DEPTHS[depth]
    with workspace.index.steady():
        known = {standing.path: standing for standing in Standings(workspace, as_of).all()}
        if query.strip():
            found = _matching(workspace, query, known, tiers, limit, as_of)
        else:
            found = [_recalled(note, 1, note.note.description) for note in known.values()]
            found.sort(
                key=lambda note: (not note.superseded, note.pinned, note.strength, note.last_access), reverse=True
            )
    reached = [note for note in found if note.tier in tiers]
    if depth == "creative":
        pool = [note for note in (reached[: 3 * limit] if query.strip() else reached) if not note.superseded]
        return Recall(query, depth, random.sample(pool, min(limit, len(pool))), 0)
    return Recall(query, depth, reached[:limit], len(found) - len(reached))


def _recalled(standing: Standing, line: int, text: str) -> Recalled:
    return Recalled(**vars(standing), line=line, text=text, project=standing.note.properties.text("project"))


def _matching(
    workspace: Workspace,
    query: str,
    known: dict[str, Standing],
    tiers: tuple[Tier, ...],
    limit: int,
    as_of: date | None,
) -> list[Recalled]:
    """Each note once, by its best passage. Faded notes may fill the first hits, so the search widens as needed."""
    wanted = FIRST_LOOK
    while True:
        hits = workspace.index.search(replace(parse(query), as_of=as_of, project=workspace.project), wanted).hits
        found: dict[str, Recalled] = {}
        for hit in hits:
            if hit.path in known and hit.path not in found:
                found[hit.path] = _recalled(known[hit.path], hit.start_line, hit.text)
        if len(hits) < wanted or wanted > MOST_PASSAGES or sum(note.tier in tiers for note in found.values()) >= limit:
            return list(found.values())
        wanted *= 8
