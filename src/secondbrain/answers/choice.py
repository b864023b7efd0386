"""From a question to the sentences of the vault that answer it, or those that come closest."""

from dataclasses import dataclass, replace
from datetime import date

from secondbrain.answers import reading, selection
from secondbrain.answers.evidence import Pick, names_a_stranger, passages, repeats, terms_in
from secondbrain.answers.latest import Succession
from secondbrain.answers.lists import with_its_list
from secondbrain.answers.question import Question
from secondbrain.index.query import Query
from secondbrain.index.search import Hit, Results, is_of_another
from secondbrain.language.periods import Period, find_period
from secondbrain.local_models.worker import Worker, WorkerError
from secondbrain.vault.note import SAVED_PAGE
from secondbrain.workspace import Workspace

HITS, LIKELIEST = 40, 3
ABOUT_THEN = 0.5  # the nearness of a note from a week after
SENTENCES, SENTENCES_OF_A_REVIEW, CLOSEST = 3, 8, 3
NEARLY_AS_GOOD = 2.5  # log odds below the best answer, down to which another is given too
OF_A_DIALOGUE = 7  # the same, where an answer is spread over several turns
NEAR = 0.35  # the closeness from which a passage with none of the question's words is worth showing


@dataclass(frozen=True)
class Choice:
    results: Results
    picks: list[Pick]
    closest: list[Pick]  # empty where something answers
    widened: bool = False  # nothing in the days that it names answered


def choose(workspace: Workspace, question: str, asked: Question) -> Choice:
    with workspace.index.steady():
        if ranker := workspace.local_model("answering"):
            try:
                return _chosen(workspace, ranker, question, asked)
            except WorkerError as error:
                workspace.notify(f"The local model stopped, so the rules read in its place. {error}")
        return _chosen(workspace, None, question, asked)


def _chosen(workspace: Workspace, ranker: Worker | None, question: str, asked: Question) -> Choice:
    def is_within(pick: Pick) -> bool:
        return period is not None and _tells_of(pick, period)

    def search(query: Query) -> Results:
        found = workspace.index.search(query, HITS)
        return replace(found, hits=[hit for hit in found.hits if not is_of_another(hit.project, query)])

    period, results = asked.period, search(asked.anywhere)
    within = search(asked.within(period)) if period else results
    if names_a_stranger(question, results):
        picks, near = [], selection.near(question, results)
    elif ranker and not asked.is_review:
        hits = [*within.hits[:LIKELIEST], *results.hits] if period else results.hits
        found = passages(list({(hit.path, hit.start_line): hit for hit in hits}.values()), question)
        # No note of those days says its own date, but "the treaty of 1648" is not about the notes of that year.
        is_of_then = within.hits or (period and any(_is_from_about(hit, period) for hit in results.hits[:LIKELIEST]))
        read, terms = (asked.undated, within.terms) if is_of_then else (question, results.terms)
        near = reading.read(workspace, ranker, read, found, terms)
        picks = _answering(near)
        if pages := _of_pages(picks):  # read again, since a passage is scored against its rivals
            others = [each for each in found if each.hit.kind != SAVED_PAGE]
            picks = _answering(reading.read(workspace, ranker, read, others, terms) if others else []) + pages
        if any(map(is_within, _as_good(picks) + pages)):
            picks = list(filter(is_within, picks))
    else:
        picks, near = selection.pick(question, results, asked.is_review), selection.near(question, results)
        if pages := _of_pages(picks):
            own = replace(results, hits=[hit for hit in results.hits if hit.kind != SAVED_PAGE])
            picks = selection.pick(question, own, asked.is_review) + pages
        if period:
            dated = selection.pick(question, within, asked.is_review)
            undated = search(replace(asked.anywhere, text=asked.topic))
            picks = picks or selection.pick(question, undated, asked.is_review)
            picks = dated if dated and selection.answers_as_fully(dated, picks) else picks

    picks = [with_its_list(workspace, pick, results.terms) for pick in picks]
    picks = _distinct(picks, SENTENCES_OF_A_REVIEW if asked.is_review else SENTENCES)
    if not (asked.is_review or any(map(is_within, picks))):  # what held in March is not what holds today
        picks = Succession(workspace, ranker, asked.undated, asked.anywhere, results).current_first(picks)
    near = [
        each
        for each in near
        if each.hit.closeness >= NEAR or terms_in(results.terms, f"{each.hit.title} {each.hit.text}")
    ]
    closest = [] if picks else _distinct(near, CLOSEST)
    widened = period is not None and not (picks and all(map(is_within, picks)))
    return Choice(results, _successors_first(picks, selection.near(question, results)), closest, widened)


def _is_from_about(hit: Hit, period: Period) -> bool:
    return hit.date is not None and period.nearness(hit.date) >= ABOUT_THEN


def _tells_of(pick: Pick, period: Period) -> bool:
    """It was written in those days, or looks back on them: "yesterday we got the keys"."""
    written = pick.hit.date or date.min
    if written <= period.last:
        return written >= period.first
    told = find_period(pick.quote.text, written)
    return told is not None and date.min < told.first <= period.last and period.first <= told.last <= written


def _as_good(near: list[Pick]) -> list[Pick]:
    """Those that answer, and nearly as well as the first."""
    return [pick for pick in near if pick.score > max(0, near[0].score - NEARLY_AS_GOOD)]


def _answering(near: list[Pick]) -> list[Pick]:
    picks = _as_good(near)
    if picks and reading.is_a_turn(picks[0].hit):
        return [pick for pick in near if reading.is_a_turn(pick.hit) and pick.score > near[0].score - OF_A_DIALOGUE]
    return picks


def _of_pages(picks: list[Pick]) -> list[Pick]:
    """However well a saved page answers, the user's own answer comes before it."""
    return [pick for pick in picks if pick.hit.kind == SAVED_PAGE]


def _distinct(picks: list[Pick], most: int) -> list[Pick]:
    kept: list[Pick] = []
    for pick in picks:
        if len(kept) < most and not any(repeats(pick, other) for other in kept):
            kept.append(pick)
    return kept


def _successors_first(picks: list[Pick], every: list[Pick]) -> list[Pick]:
    """A note that says what has superseded it gives way to that."""
    ordered: dict[tuple[date, str, int], Pick] = {}
    for pick in picks:
        newer = [other for other in [*picks, *every] if other.hit.path == pick.hit.superseded_by][:1]
        for each in [*newer, pick]:
            ordered.setdefault(each.place, each)
    return list(ordered.values())
