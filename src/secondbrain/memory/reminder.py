"""Bring back one forgotten note that bears on the day."""

from dataclasses import dataclass
from datetime import date, timedelta

from secondbrain.index.query import MAX_QUERY_CHARACTERS, Query
from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.language.sentences import shorten
from secondbrain.language.words import content_stems
from secondbrain.memory import access
from secondbrain.memory.tiers import Standings
from secondbrain.vault import markdown
from secondbrain.workspace import Workspace

CANDIDATES = 60
LEAST_SHARED_WORDS = 3  # fewer is chance
REST = timedelta(days=30)  # before the same note is brought back again
EXCERPT_LENGTH = 200
_WHEN = Lexicon("notes").compiled(r"\b(?:{calendar:month}|{calendar:weekday}|{calendar:unit}|\d\w*|{near_days})\b")


@dataclass(frozen=True)
class Resurfaced:
    path: str
    title: str
    line: int
    excerpt: str
    last_access: date


def resurface(workspace: Workspace, text_of_the_day: str) -> Resurfaced | None:
    """Asking again on the same day gives the same note. Being brought back is no access; opening it is."""
    # A word from each of three thoughts, or a shared "Thursday", is no common subject.
    thoughts = [set(content_stems(_WHEN.sub(" ", lowered(line)))) for line in text_of_the_day.split("\n")]
    if all(len(words) < LEAST_SHARED_WORDS for words in thoughts):
        return None
    standings = Standings(workspace)
    with workspace.state.transaction(access.SCHEMA) as db:
        days = (str(standings.day - REST), str(standings.day))
        resting = {path for (path,) in db.execute("select path from resurfaced where day > ? and day < ?", days)}
    with workspace.index.steady():
        hits = workspace.index.search(Query(text_of_the_day[:MAX_QUERY_CHARACTERS]), CANDIDATES).hits
        notes = {note.path: note for note in workspace.index.notes()}
    for hit in hits:
        standing = standings.of(notes[hit.path])
        excerpt = shorten(" ".join(map(markdown.plain, hit.text.split("\n"))), EXCERPT_LENGTH)
        shown = set(content_stems(f"{hit.title} {excerpt}"))
        if (
            standing.tier in ("cold", "archive")
            and not (standing.superseded or hit.path in resting or standings.curve.skips(hit.path))
            and any(len(words & shown) >= LEAST_SHARED_WORDS for words in thoughts)
        ):
            with workspace.state.transaction(access.SCHEMA) as db:
                db.execute("replace into resurfaced values (?, ?)", (hit.path, str(standings.day)))
            return Resurfaced(hit.path, hit.title, hit.start_line, excerpt, standing.last_access)
    return None
