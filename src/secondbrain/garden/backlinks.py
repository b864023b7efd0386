"""The lines of other notes, and the cards of canvases, that link to a note."""

import datetime
import re
from dataclasses import dataclass

from secondbrain.garden.mentions import read_texts
from secondbrain.garden.survey import Survey
from secondbrain.language.sentences import shorten
from secondbrain.vault.note import Note
from secondbrain.vault.source_links import unlinked
from secondbrain.workspace import Workspace

QUOTE_LENGTH = 300


@dataclass(frozen=True)
class Citation:
    path: str
    line: int
    title: str
    date: datetime.date | None
    text: str  # the line as it is written, or the part of it that matters

    @property
    def said(self) -> str:
        """Without the line's marker, its date, and the link and id that filing adds."""
        return re.sub(rf"^(?:- |#+ )?(?:{self.date}: )?| \^sb-.*", "", unlinked(self.text))


def backlinks(workspace: Workspace, name: str) -> list[Citation]:
    """The newest first; notes without a date last."""
    survey = Survey(workspace)
    wanted, found = survey.find(name), []
    for path, text in read_texts(workspace, {source for source, _, target in survey.connections() if target == wanted}):
        places = linking_lines(survey, Note(path, text), wanted)
        found += [cite(survey, path, text, line, offset) for line, offset in places.items()]
    for canvas in map(workspace.note, survey.canvases):
        places = linking_lines(survey, canvas, wanted)
        found += [cite(survey, canvas.path, canvas.text, line, offset) for line, offset in places.items()]
    return newest_first(found)


def linking_lines(survey: Survey, note: Note, wanted: str) -> dict[int, int]:
    """By line, the offset of its first link to `wanted`."""
    links = [link for link in note.links if survey.resolve(link.target, note.path) == wanted]
    places = [(link.line, link.start) for link in links if not link.uses]
    places += [(note.text.count("\n", 0, use) + 1, use) for link in links for use in link.uses or ()]
    return dict(sorted(places, reverse=True))


def cite(survey: Survey, path: str, text: str, line: int, offset: int) -> Citation:
    """The line around `offset`; of a long one, the stretch around it."""
    start, end = text.rfind("\n", 0, offset) + 1, f"{text}\n".index("\n", offset)
    cut = end - start > QUOTE_LENGTH and offset - start > QUOTE_LENGTH // 2
    start = max(text.find(" ", offset - QUOTE_LENGTH // 2, offset), offset - QUOTE_LENGTH // 2) if cut else start
    note = survey.notes.get(path) or Note(path, text)
    return Citation(path, line, note.title, note.date, "…" * cut + shorten(text[start:end], QUOTE_LENGTH))


def newest_first(citations: list[Citation]) -> list[Citation]:
    return sorted(citations, key=lambda one: (-(one.date or datetime.date.min).toordinal(), one.path, one.line))
