from collections import defaultdict
from typing import Annotated

from fastapi import APIRouter, Query, Request
from markupsafe import Markup
from starlette.responses import Response

from secondbrain.errors import UsageError
from secondbrain.frontends.web.replies import TheBrain
from secondbrain.frontends.web.views import page

PAGE_SIZE = 20
MOST_HITS = 500
SNIPPET_LENGTH = 260
LEAD = 40  # characters shown before a match

router = APIRouter()


@router.get("/app/search")
def search(
    request: Request,
    brain: TheBrain,
    q: str = "",
    kind: str = "",
    since: str = "",
    until: str = "",
    limit: Annotated[int, Query(ge=1, le=MOST_HITS)] = PAGE_SIZE,
) -> Response:
    form = {"q": q, "kind": kind, "since": since, "until": until}
    is_blank = not any(value.strip() for value in form.values())
    hits, corrections, problem = [], {}, ""
    with brain.reading.steady():
        kinds, meant = brain.reading.kinds(), brain.reading.completed(q)
        try:
            results = brain.notes.search(meant, limit, kind, since, "today" if is_blank else until)
        except UsageError as error:  # as often as not, a day that is half typed
            problem = str(error)
        else:
            hits, corrections = results.hits, results.corrections
    by_note = defaultdict(list)
    for hit in hits:
        text = brain.reading.plain(hit.text)
        by_note[hit.path].append((hit, _snippet(text, results.matches(text))))
    more = min(limit + PAGE_SIZE, MOST_HITS) if len(hits) == limit < MOST_HITS else 0
    found = {"hits": hits, "notes": by_note.values(), "corrections": corrections, "problem": problem, "more": more}
    return page(request, "search", 200, form=form, meant=meant, kinds=kinds, is_blank=is_blank, **found)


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
