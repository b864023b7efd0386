"""A question to live sources: route it, fetch side by side, and answer from what came."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from secondbrain.answers import question_parts
from secondbrain.answers.answer import Answer
from secondbrain.answers.digest import digest
from secondbrain.answers.entities import Entity, holds_entities, named_in, read_entities, read_file
from secondbrain.answers.fetcher import Result, fetching
from secondbrain.answers.live import Fetched, LiveAnswer, joined
from secondbrain.answers.material import Shown
from secondbrain.answers.quoted import quoted_answer
from secondbrain.answers.reach import Reach
from secondbrain.answers.retrieval import gather
from secondbrain.answers.router import VAULT, Route, Router
from secondbrain.answers.written import COMMIT_SOURCES, Options, written_answer
from secondbrain.config import sources as config
from secondbrain.config.models import DIFFS_MODEL
from secondbrain.errors import BrainError, ServiceError, UsageError
from secondbrain.models import Model, ModelError
from secondbrain.sources.document import Document
from secondbrain.workspace import Workspace

MANY = 50  # commits, threads or tickets; from here on each is condensed by itself


@dataclass
class _Notes:
    """What the vault has on some topics."""

    quoted: list[Answer] = field(default_factory=list)
    material: list[Shown] = field(default_factory=list)
    omitted: int = 0
    notices: list[str] = field(default_factory=list)
    error: str | None = None


def ask_live(
    workspace: Workspace, question: str, reach: Reach, model: Model | None, options: Options
) -> tuple[LiveAnswer | None, list[str]]:
    """No answer when the question is for the notes alone; then the notices say what was considered."""
    router = Router(workspace, question, reach, may_use_model=model is not None)
    route = Route() if reach.entities else router.route()
    entities = _entities(route, reach, router)
    if not reach.only_entities and 0 < len(named := named_in(question, entities)) < len(entities):
        route.notices.append(
            f"Answered only for {', '.join(one.name for one in named)}, as the question names no other."
        )
        entities = named
    return _follow(workspace, question, reach, model, options, route, entities)


def guess(
    workspace: Workspace, question: str, reach: Reach, model: Model | None, options: Options
) -> tuple[LiveAnswer | None, list[str]]:
    """For a question that names no source and that the notes do not answer. A wrong guess costs only a notice."""
    route = Router(workspace, question, reach).guess()
    try:
        answer, notices = _follow(workspace, question, reach, model, options, route, [])
    except BrainError as error:
        return None, [*route.notices, f"Also tried {'; '.join(map(str, route.requests))}. {error}"]
    if answer:
        answer.notices.insert(0, f"Your notes do not answer that, so asked {'; '.join(map(str, route.requests))}.")
    return answer, notices


def _follow(
    workspace: Workspace,
    question: str,
    reach: Reach,
    model: Model | None,
    options: Options,
    route: Route,
    entities: list[Entity],
) -> tuple[LiveAnswer | None, list[str]]:
    if entities:
        options = replace(options, on_sentence=None)  # citations are numbered afresh at the end
    elif route.requests:
        entities = [Entity("", route.requests, [_for_the_vault(workspace, question, reach)] * route.with_vault)]
    else:
        return None, route.notices

    requests = [request for entity in entities for request in entity.requests]
    for request in requests:
        _explain(workspace, f'Asking --source "{request}", chosen by {request.chosen_by}.')
    with fetching(workspace, requests, reach.uploads) as results:
        notes = [_read_notes(workspace, model, entity.topics) for entity in entities]
    fetched = [_account(workspace, result) for result in results]
    fetched += [
        Fetched(VAULT, len(found.material) or sum(one.read for one in found.quoted), found.error)
        for entity, found in zip(entities, notes, strict=True)
        if entity.topics
    ]
    _require_something(results, fetched)

    pending, parts = iter(results), []
    for entity, found in zip(entities, notes, strict=True):
        own = [next(pending) for _ in entity.requests]
        answer = _answer(workspace, question, entity.name, own, found, model, options)
        parts.append((f"# {entity.name}" * bool(entity.name), answer))
    whole = joined(parts)
    failures = [f"Partial answer: {one.request} failed. {' '.join(one.error.split())}" for one in fetched if one.error]
    text = "\n\n".join([whole.answer, *failures])
    return LiveAnswer(**vars(replace(whole, answer=text, notices=route.notices + whole.notices)), fetched=fetched), []


def _entities(route: Route, reach: Reach, router: Router) -> list[Entity]:
    """From --entities, or from a YAML file of them that the question names or comes with."""
    if reach.entities:
        if not reach.trusted:
            raise UsageError("Only the command line can name a file of entities. Send the file with the question.")
        return read_entities(reach.entities, read_file(reach.entities), reach.only_entities, router)
    sent = {upload.name: upload.content for upload in reach.uploads}
    for request in route.requests:
        name = getattr(request.arguments, "path", "") if request.source == "file" else ""
        if name.lower().endswith((".yaml", ".yml")) and (name in sent or request.trusted):
            data = sent[name] if name in sent else read_file(name)
            if holds_entities(name, data):
                return read_entities(name, data, reach.only_entities, router)
    return []


def _for_the_vault(workspace: Workspace, question: str, reach: Reach) -> str:
    """The question without the words that were meant for other sources."""
    today = workspace.today()
    if topic := question_parts.topic(question, today):
        return f"what did I write about {topic}"
    period = question_parts.period_near(question_parts.without_style(question), today)
    if reach.since:
        return f"what did I write since {workspace.local(reach.since):%Y-%m-%d}"
    if "since" in period:
        return f"what did I write between {period['since']} and {period.get('until', today)}"
    return f"what did I write in the last {max(round(float(str(period.get('days', 1 if period else 7)))), 1)} days"


def _read_notes(workspace: Workspace, model: Model | None, topics: Sequence[str]) -> _Notes:
    notes = _Notes()
    try:
        for topic in topics:
            notes.quoted.append(quoted_answer(workspace, topic))
            if model:
                gathered = gather(workspace, model, topic)
                notes.material += gathered.material
                notes.omitted += gathered.omitted
                notes.notices += gathered.notices
    except BrainError as error:
        notes.error = str(error)
    return notes


def _account(workspace: Workspace, result: Result) -> Fetched:
    count, size = len(result.documents), sum(len(document.text) for document in result.documents)
    _explain(workspace, f"{result.request} gave {count:,} with {size:,} characters {result.period}".strip() + ".")
    for document in result.documents:
        _explain(workspace, f"  {document.date or ''} {document.location} {' '.join(document.title.split())[:80]}")
    return Fetched(result.request.place, count, str(result.error) if result.error else None)


def _require_something(results: list[Result], fetched: list[Fetched]) -> None:
    """A failure is never dressed as an answer."""
    errors = [result.error for result in results if result.error]
    if errors and all(one.error and not one.documents for one in fetched):
        kind = UsageError if all(isinstance(error, UsageError) for error in errors) else ServiceError
        raise kind("\n".join(dict.fromkeys(one.error for one in fetched if one.error)))


def _answer(
    workspace: Workspace,
    question: str,
    entity: str,
    results: list[Result],
    notes: _Notes,
    model: Model | None,
    options: Options,
) -> Answer:
    documents = list(dict.fromkeys(document for result in results for document in result.documents))
    notices = [f"Read {result.request.source} {result.period}." for result in results if result.period]
    notices += [notice for result in results for notice in result.context.notices]
    answer, topic = None, question_parts.topic(question, workspace.today())
    if model and (documents or notes.material):
        material = [*notes.material, *(Shown(document, document.text) for document in _in_turn(results))]
        options = replace(options, one_by_one=options.one_by_one or _is_large(workspace, model, documents))
        try:
            asked = f"{question}\nAnswer for {entity}." if entity else question
            written = written_answer(workspace, model, asked, material, options)
            if documents and not (written.sentences or topic):  # whatever was read can be summarised
                raise ModelError(f"{model.name} wrote no summary.")
            answer = replace(written, omitted=written.omitted + notes.omitted, notices=notes.notices + written.notices)
        except ModelError as error:
            notices.append(f"{error} Listing what was found instead.")
    elif documents and question_parts.without_style(question) != " ".join(question.split()):
        notices.append("Instructions about style need a model: `brain config set model ollama:llama3.2`.")
    if answer is None:
        is_sifted = all(result.request.source == "git" for result in results)  # it has kept to the subject
        parts = [("", digest(documents, "" if is_sifted else topic))] if documents else []
        parts += [("## Your notes", found) for found in notes.quoted if found.sources]
        answer = joined(parts) if parts else Answer("Nothing was found.", [], [], 0, 0)
    omitted = answer.omitted + sum(result.context.omitted for result in results)
    return replace(answer, omitted=omitted, notices=notices + answer.notices)


def _is_large(workspace: Workspace, model: Model, documents: list[Document]) -> bool:
    """Whether to condense each by itself. Who names a model for commits wants it used on however few."""
    has_commits = any(document.source in COMMIT_SOURCES for document in documents)
    is_worth_it = len(documents) >= MANY or (has_commits and workspace.settings[DIFFS_MODEL])
    return bool(is_worth_it) and not model.fits(*(document.text for document in documents))


def _in_turn(results: list[Result]) -> list[Document]:
    """One from each request in turn, so that a limit on the material cuts the longest list, not the last source."""
    rounds = zip_longest(*(result.documents for result in results))
    return list(dict.fromkeys(document for turn in rounds for document in turn if document))


def _explain(workspace: Workspace, line: str) -> None:
    if workspace.settings[config.EXPLAIN]:
        workspace.notify(workspace.gate.text(line))
