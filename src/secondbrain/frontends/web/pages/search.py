import re
from collections import defaultdict
from typing import Annotated

from fastapi import APIRouter, Query, Request
from markupsafe import Markup
from starlette.responses import Response

from secondbrain.brain import Brain
from secondbrain.errors import UsageError
from secondbrain.frontends.web.pages.notes import property_lines
from secondbrain.frontends.web.replies import TheBrain
from secondbrain.frontends.web.views import page
from secondbrain.language.words import fold

PAGE_SIZE = 20
MOST_HITS = 500
SNIPPET_LENGTH = 260
LEAD = 40  # characters shown before a match
TAGS_OFFERED = 12
_TAG = re.compile(r"(?<![^\s-])(?:tag:#?|#)(?P<start>[\w/-]*)\Z", re.IGNORECASE)
_COMMENT = re.compile(r"%%.*?%%", re.DOTALL)

router = APIRouter()


@router.get("/app/search")
def search(
    request: Request,
    brain: TheBrain,
    q: str = "",
    kind: str = "",
    since: str = "",
    until: str = "",
    typing: bool = False,
    limit: Annotated[int, Query(ge=1, le=MOST_HITS)] = PAGE_SIZE,
) -> Response:
    """A last word that the vault lacks is finished only while `typing`. Otherwise the longer word is offered."""
    form = {"q": q, "kind": kind, "since": since, "until": until}
    is_blank = not any(value.strip() for value in form.values())
    hits, corrections, problem, by_note = [], {}, "", defaultdict(list)
    with brain.reading.steady():
        kinds, completed, tags = brain.reading.kinds(), brain.reading.completed(q), _tags_begun(brain, q)
        meant = completed if typing else q
        try:
            results = brain.notes.search(meant, limit, kind, since, "today" if is_blank else until)
        except UsageError as error:  # as often as not, a day that is half typed
            problem = str(error)
        else:
            hits, corrections = results.hits, results.corrections
        for hit in hits:
            text = _COMMENT.sub("", hit.text)
            if hit.start_line == 2 and (properties := brain.reading.note(hit.path).properties).lines:
                every = [brain.reading.plain(line) for line in property_lines(properties.values)]
                text = " · ".join([line for line in every if results.matches(line)] or every)
            text = brain.reading.plain(text)
            matches = results.matches(text)
            marked = " ".join(dict.fromkeys(text[first:last] for first, last in matches)) * (hit.start_line == 2)
            by_note[hit.path].append((hit, _snippet(text, matches), marked))
    more = min(limit + PAGE_SIZE, MOST_HITS) if len(hits) == limit < MOST_HITS else 0
    found = {"hits": hits, "notes": by_note.values(), "corrections": corrections, "problem": problem, "more": more}
    offers = {"meant": meant, "completed": completed, "tags": tags, "kinds": kinds}
    return page(request, "search", 200, form=form, is_blank=is_blank, **offers, **found)


def _tags_begun(brain: Brain, typed: str) -> list[tuple[str, str]]:
    """The tags that the last word begins, each with the search that it would make."""
    if not (last := _TAG.search(typed)):
        return []
    start = fold(last["start"])
    known = [tag for tag, _ in brain.reading.tags() if f"/{start}" in f"/{fold(tag)}" and fold(tag) != start]
    return [(tag, f"{typed[: last.start()]}tag:{tag} ") for tag in known[:TAGS_OFFERED]]


def _snippet(text: str, matches: list[tuple[int, int]]) -> Markup:
    """The stretch with the most different matches, those marked."""

    def held(start: int) -> int:
        return len({text[a:b].lower() for a, b in matches if start <= a < start + SNIPPET_LENGTH - LEAD})

    start = max([0, *(text.rfind(" ", 0, max(first - LEAD, 0)) + 1 for first, _ in matches[:100])], key=held)
    end = start + SNIPPET_LENGTH
    if end < len(text):
        end = max(text.rfind(" ", start, end), end - LEAD)
    pieces, done = ["…" * (start > 0)], start
    for first, last in matches:
        if done <= first and last <= end:
            pieces += [text[done:first], Markup("<mark>{}</mark>").format(text[first:last])]
            done = last
    return Markup().join([*pieces, text[done:end], "…" * (end < len(text))])
