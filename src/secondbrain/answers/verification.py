"""Check a text, sentence by sentence, against given sources or the vault."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from secondbrain import grounding
from secondbrain.encoding import NotTextError, decode
from secondbrain.errors import NotFoundError, UsageError
from secondbrain.grounding.additions import SURE
from secondbrain.grounding.checker import MAX_CLAIM_LENGTH, statements
from secondbrain.index.query import Query
from secondbrain.language import words
from secondbrain.local_models.worker import WorkerError
from secondbrain.vault.note import Note
from secondbrain.workspace import Workspace

HITS = 20
NOTES = 6  # read for each sentence
MAX_SENTENCES = 2000
MAX_SOURCE_BYTES = 8 * 1024 * 1024


@dataclass(frozen=True)
class Checked:
    supported: bool
    quotes: list[str]  # for an unsupported claim, what came closest
    reason: str


@dataclass(frozen=True)
class Footnote:
    id: int
    title: str
    location: str  # `path:line` of the quote
    quote: str


@dataclass(frozen=True)
class CheckedSentence:
    text: str
    supported: bool
    citations: list[int]  # for an unsupported sentence, the line that came closest
    reason: str


@dataclass(frozen=True)
class Verification:
    supported: bool  # every sentence is
    sentences: list[CheckedSentence]
    sources: list[Footnote]


TOGETHER = 1.0  # log odds. Each of two judges doubts a free wording, and that must not count twice.
MAY_ANSWER = -2.5  # the ranker's log odds. They can be low, since a chat model has chosen that passage too.

Sources = Mapping[str, grounding.Source]  # by path


def judge_for(workspace: Workspace, may_wait: bool = False) -> grounding.Judge:
    """The local models, where they are there. They are loaded by the first sentence that needs them."""

    def judge(claim: str, evidence: str) -> float | None:
        try:
            is_english = words.is_english(claim) and words.is_english(evidence)
            if is_english and (reasoner := workspace.local_model("inference", may_wait)):
                return reasoner.support(claim, evidence)
            # Either alone is weak, and they err in different places. Even so they are not trusted over the rules.
            jobs = ("answering",) if is_english else ("answering", "multilingual")
            odds = [model.support(claim, evidence) for job in jobs if (model := workspace.local_model(job, may_wait))]
            return min(sum(odds) + TOGETHER * (len(odds) > 1), SURE) if odds else None
        except WorkerError as error:
            workspace.notify_once(f"The local model stopped, so the rules check in its place. {error}")
            return None

    return judge


def as_asked(workspace: Workspace, question: str) -> grounding.Asked:
    def is_answered_by(evidence: str) -> bool:
        with suppress(WorkerError):  # the judge has said so
            if ranker := workspace.local_model("answering"):
                return ranker.findings(question, [["", evidence]])[0].odds >= MAY_ANSWER
        return False

    return grounding.Asked(question, is_answered_by)


def check_claim(workspace: Workspace, claim: str, sources: Sequence[str]) -> Checked:
    if sum(map(len, sources)) > MAX_SOURCE_BYTES:
        raise UsageError(f"The sources are larger than {MAX_SOURCE_BYTES >> 20} MB.")
    verdict = grounding.check(claim, sources, judge_for(workspace, may_wait=True))
    return Checked(verdict.supported, verdict.quotes, verdict.reason)


def verify(workspace: Workspace, text: str, notes: Sequence[str] = (), files: Sequence[Path] = ()) -> Verification:
    """Against the named notes and files; with none, against the notes that a search finds for each sentence."""
    claims = statements(text)
    if not claims:
        raise UsageError("The text has no sentence to check.")
    if len(claims) > MAX_SENTENCES:
        raise UsageError(f"The text has {len(claims):,} sentences; the limit is {MAX_SENTENCES:,}.")
    if notes or files:
        given = {path: _of_note(workspace.note(path)) for path in map(workspace.find_note, notes)}
        given |= {str(file): _of_file(file) for file in files}
        return _verify(workspace, claims, lambda _: given)

    @lru_cache(maxsize=100)
    def source(path: str) -> grounding.Source:
        return _of_note(workspace.note(path))

    def found(claim: str) -> Sources:
        hits = workspace.index.search(Query(claim[:MAX_CLAIM_LENGTH], by_meaning=True, with_documents=True), HITS).hits
        return {path: source(path) for path in list(dict.fromkeys(hit.path for hit in hits))[:NOTES]}

    with workspace.index.steady():
        return _verify(workspace, claims, found)


def _verify(workspace: Workspace, claims: list[str], sources_for: Callable[[str], Sources]) -> Verification:
    ids: dict[Footnote, int] = {}
    sentences, judge = [], judge_for(workspace, may_wait=True)
    for claim in claims:
        sources = sources_for(claim)
        verdict, paths = grounding.check(claim, list(sources.values()), judge), list(sources)
        citations = []
        for evidence in verdict.evidence if verdict.supported else verdict.evidence[:1]:
            path = paths[evidence.source]
            footnote = Footnote(0, sources[path].title, f"{path}:{evidence.line}", evidence.quote)
            citations.append(ids.setdefault(footnote, len(ids) + 1))
        sentences.append(CheckedSentence(claim, verdict.supported, citations, verdict.reason))
    footnotes = [replace(footnote, id=number) for footnote, number in ids.items()]
    return Verification(all(sentence.supported for sentence in sentences), sentences, footnotes)


def _of_note(note: Note) -> grounding.Source:
    return grounding.Source(note.text, note.title, note.date)


def _of_file(file: Path) -> grounding.Source:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_SOURCE_BYTES + 1)
        if len(data) > MAX_SOURCE_BYTES:
            raise UsageError(f"{file} is larger than {MAX_SOURCE_BYTES >> 20} MB.")
        return _of_note(Note(f"{file.stem}.md", decode(data).text))
    except NotTextError as error:
        raise UsageError(f"Cannot read {file}: {error}.") from error
    except OSError as error:
        raise NotFoundError(f"Cannot read {file}: {error.strerror}.") from error
