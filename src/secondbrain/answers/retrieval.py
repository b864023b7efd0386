"""The notes that a model is given for a question: ranked by their passages, and handed over whole where they fit."""

from dataclasses import dataclass, field, replace
from datetime import date
from heapq import nlargest
from operator import attrgetter

from secondbrain.answers.answer import Range, Source
from secondbrain.answers.choice import choose
from secondbrain.answers.condenser import room_for_material
from secondbrain.answers.evidence import passages
from secondbrain.answers.material import Shown, size
from secondbrain.answers.question import Question, range_notice, used_range
from secondbrain.answers.quoted import closest
from secondbrain.answers.selection import answers_as_fully, pick
from secondbrain.answers.written import AllPrivateError
from secondbrain.errors import NotFoundError, VaultError
from secondbrain.index.search import Hit, is_of_another
from secondbrain.language.lexicon import Lexicon
from secondbrain.language.messages import Messages
from secondbrain.language.recognition import language_of
from secondbrain.models import Model
from secondbrain.sources.document import Document
from secondbrain.workspace import Workspace

HITS = 60
HITS_OF_A_REVIEW = 400
# Shares of the best score.
TIED = 0.9  # the ranking cannot tell these apart, so all are read
STRONG = 0.6  # a review reads all of these
WEAK = 0.25  # read if there is room
BY_MEANING = 8  # so are this many of the closest passages, whatever their words
PASSAGES_OF_A_NOTE = 3  # when it does not fit whole
NOTES_OF_ONE_PROMPT = 10  # however large the context, since each costs time and money
MAX_PROMPTS = 8  # of notes that are then condensed
_WORDS = Lexicon("questions")


@dataclass
class Gathered:
    material: list[Shown] = field(default_factory=list)
    omitted: int = 0
    range: Range | None = None
    notices: list[str] = field(default_factory=list)
    closest: list[Source] = field(default_factory=list)  # for when the model finds no answer


@dataclass(frozen=True)
class _Candidate:
    whole: Shown
    passages: Shown
    score: float


def gather(workspace: Workspace, model: Model, question: str, as_of: date | None = None) -> Gathered:
    asked = Question.read(question, workspace.today(), as_of, workspace.project)
    period, say = asked.period, Messages("answers", language_of(question))
    asks_for_all = _WORDS.compiled("(?i){asks_for_all}").search(question)
    is_review = bool(asked.is_review or asks_for_all or (period and not asked.topic))
    with workspace.index.steady():
        hits, widened = _search(workspace, question, asked, HITS_OF_A_REVIEW if is_review else HITS)
    hits = [each.hit for each in passages(hits, question) if not is_of_another(each.hit.project, asked.anywhere)]
    best = max((hit.score for hit in hits), default=0)
    choice = None if is_review else choose(workspace, question, asked)
    # What the local models find, such as a later correction, may have none of the question's words.
    found_first = [*choice.picks, *choice.closest] if choice and not period else []
    hits = [*(replace(each.hit, score=best) for each in found_first), *hits]
    hits = [hit for n, hit in enumerate(hits) if all((hit.path, hit.text) != (one.path, one.text) for one in hits[:n])]

    by_note: dict[str, list[Hit]] = {}
    closest_in_meaning = nlargest(BY_MEANING, filter(attrgetter("closeness"), hits), attrgetter("closeness"))
    for hit in hits:
        if hit.score >= WEAK * best or hit in closest_in_meaning:
            by_note.setdefault(hit.path, []).append(hit)
    gathered = Gathered()
    if period:
        gathered = Gathered(range=used_range(period, widened), notices=[range_notice(period, widened, say)])
    if choice:
        gathered.closest = closest(replace(choice, closest=choice.closest or choice.picks))
    allowed = [found for path, found in by_note.items() if model.may_see(path)]
    if by_note and not allowed:
        raise AllPrivateError(model)
    if private := len(by_note) - len(allowed):
        gathered.notices.append(say("private", model.name, private))

    candidates = []
    for found in allowed:
        try:
            candidates.append(_candidate(workspace, found))
        except (NotFoundError, VaultError) as error:  # changed since the search
            gathered.notices.append(str(error))
    gathered.material = _choose(candidates, room_for_material(model, question), is_review)
    gathered.omitted = len(by_note) - len(gathered.material)
    if cut := sum(shown.document is not None and shown.text != shown.document.text for shown in gathered.material):
        gathered.notices.append(say("passages only", cut))
    return gathered


def _search(workspace: Workspace, question: str, asked: Question, limit: int) -> tuple[list[Hit], bool]:
    """The hits, and whether they come from outside the days that the question names."""
    search, period = workspace.index.search, asked.period
    if period and not asked.topic:
        return search(asked.within(period), limit).hits, False
    anywhere = search(asked.anywhere, limit)
    if period is None:
        return anywhere.hits, False
    within = search(asked.within(period), limit)
    if within.hits and answers_as_fully(pick(question, within, True), pick(question, anywhere, True)):
        return within.hits, False
    return anywhere.hits, any(not period.first <= (hit.date or date.min) <= period.last for hit in anywhere.hits[:1])


def _candidate(workspace: Workspace, hits: list[Hit]) -> _Candidate:
    first = hits[0]
    note = workspace.note(first.path).readable
    places = tuple((heading.line, heading.text) for heading in note.headings) if note.is_of_a_file else ()
    document = Document(note.title, first.path, note.text, first.date, places=places)
    whole = Shown(document, note.text, bool(first.superseded_by))
    near = [hit for hit in hits[:PASSAGES_OF_A_NOTE] if hit.score >= STRONG * first.score]
    near.sort(key=lambda hit: hit.start_line)
    texts = ("\n".join(filter(None, (hit.heading, hit.speaker and f"{hit.speaker}:", hit.text))) for hit in near)
    excerpt = replace(whole, text="\n\n[…]\n\n".join(texts))
    return _Candidate(whole, excerpt if excerpt.tokens < whole.tokens else whole, first.score)


def _choose(candidates: list[_Candidate], room: int, is_review: bool) -> list[Shown]:
    """One prompt where that can hold what matters, since condensing is slow and loses detail."""
    best = max((candidate.score for candidate in candidates), default=0)
    needed = [candidate for candidate in candidates if candidate.score >= (STRONG if is_review else TIED) * best]
    others = [candidate for candidate in candidates if candidate.score < (STRONG if is_review else TIED) * best]
    if is_review:
        chosen = _fill(needed, MAX_PROMPTS * room)
        return chosen + _fill(others, room - size(chosen))
    if size([candidate.passages for candidate in needed]) > room:
        return _fill([replace(candidate, whole=candidate.passages) for candidate in needed], MAX_PROMPTS * room)
    return _fill(needed + others[: max(NOTES_OF_ONE_PROMPT - len(needed), 0)], room)


def _fill(candidates: list[_Candidate], room: int) -> list[Shown]:
    """First the passages of as many notes as fit. Then, best first, each is made whole if there is still room."""
    taken = []
    for candidate in candidates:
        if (tokens := candidate.passages.tokens) <= room:
            taken.append(candidate)
            room -= tokens
    chosen = []
    for candidate in taken:
        more = candidate.whole.tokens - candidate.passages.tokens
        chosen.append(candidate.whole if more <= room else candidate.passages)
        room -= more if more <= room else 0
    return chosen
