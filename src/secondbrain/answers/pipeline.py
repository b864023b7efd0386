"""A question, to the vault or to live sources: answered by a model where there is one, and otherwise by quotes."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

from secondbrain.answers import mentions
from secondbrain.answers.answer import Answer
from secondbrain.answers.properties import property_answer
from secondbrain.answers.quoted import quoted_answer
from secondbrain.answers.reach import Reach
from secondbrain.config import models
from secondbrain.config import sources as config
from secondbrain.errors import UsageError
from secondbrain.language.lexicon import Lexicon
from secondbrain.language.messages import Messages
from secondbrain.language.recognition import language_of
from secondbrain.memory import access
from secondbrain.models import Model, ModelError, model_for
from secondbrain.paths import is_file
from secondbrain.workspace import Workspace

_WORDS = Lexicon("questions")


def ask(
    workspace: Workspace,
    question: str,
    *,
    strict: bool = False,
    quoted: bool = False,
    as_of: date | None = None,
    on_sentence: Callable[[str], None] | None = None,
    reach: Reach | None = None,
) -> Answer:
    reach, settings = reach or Reach(), workspace.settings
    if as_of and reach.is_explicit:
        raise UsageError("--as-of is for your notes. For another source, name the period in the question.")
    model = None if quoted else model_for(workspace, "answering")

    def live(is_a_guess: bool) -> tuple[Answer | None, list[str]]:
        # Loaded late, since most questions are for the notes alone.
        from secondbrain.answers import live_pipeline
        from secondbrain.answers.written import Options

        options = Options(strict=strict, one_by_one=reach.one_by_one, on_sentence=on_sentence)
        return (live_pipeline.guess if is_a_guess else live_pipeline.ask_live)(
            workspace, workspace.gate.text(question), reach, model, options
        )

    is_chosen = reach.is_explicit or settings[config.FORCE_SOURCE]
    is_routed = not as_of and bool(is_chosen or mentions.mentioned(question, settings))
    answer, notices = live(is_a_guess=False) if is_routed else (None, [])
    is_hinted = bool(_WORDS.compiled("(?i){may_be_about_tasks}").search(question))
    if answer is None and not (as_of or reach.since) and (is_hinted or settings[models.LOCAL_MODELS]):
        from secondbrain.answers.agenda import agenda_answer

        answer = agenda_answer(workspace, question, is_hinted, can_write=model is not None)
    if answer is None:
        if settings[config.EXPLAIN]:
            workspace.notify("Asking your notes.")
        with workspace.index.steady():
            # Properties have no history, so they cannot say how things stood on a day.
            answer = None if as_of or reach.since else property_answer(workspace, question)
            question_since = _since(workspace, question, reach)
            answer = answer or _from_notes(workspace, model, question_since, strict, as_of, on_sentence)
        if model and not (answer.sentences or is_routed or as_of or mentions.is_about_notes(question)):
            found, notices = live(is_a_guess=True)
            answer = found or answer
    answer.notices[:0] = notices
    answer.notices.extend([] if answer.sentences else unsearched(workspace, language_of(question)))
    paths = {source.location.rpartition(":")[0] for source in answer.sources if "://" not in source.location}
    access.touch(workspace, (path for path in paths if _is_a_note(workspace, path)))
    return answer


def unsearched(workspace: Workspace, language: str) -> list[str]:
    """A notice for when nothing was found, where private notes were left out."""
    is_hiding = workspace.is_outward and any(map(workspace.hides, workspace.index.listing().notes))
    return [Messages("answers", language)("private not searched")] if is_hiding else []


def _is_a_note(workspace: Workspace, path: str) -> bool:
    file = workspace.root / path
    return is_file(file) and file.resolve().is_relative_to(workspace.root)


def _since(workspace: Workspace, question: str, reach: Reach) -> str:
    """The question with the caller's period in place of its own. Notes are dated by the day."""
    if not reach.since:
        return question
    from secondbrain.answers.question_parts import without_periods

    return f"{without_periods(question, workspace.today())} since {workspace.local(reach.since):%Y-%m-%d}"


def _from_notes(
    workspace: Workspace,
    model: Model | None,
    question: str,
    strict: bool,
    as_of: date | None,
    on_sentence: Callable[[str], None] | None,
) -> Answer:
    try:
        answer = _written(workspace, model, question, strict, as_of, on_sentence) if model else None
        answer = answer or quoted_answer(workspace, question, as_of)
    except ModelError as error:
        answer = quoted_answer(workspace, question, as_of)
        answer.notices.insert(0, Messages("answers", language_of(question))("quoting instead", error))
    return answer


def _written(
    workspace: Workspace,
    model: Model,
    question: str,
    strict: bool,
    as_of: date | None,
    on_sentence: Callable[[str], None] | None,
) -> Answer | None:
    """None when no note bears on the question: a model could then only invent."""
    from secondbrain.answers.retrieval import gather
    from secondbrain.answers.written import Options, written_answer
    from secondbrain.vault.note import Note

    gathered = gather(workspace, model, question, as_of)
    if not gathered.material:
        return None
    options = Options(strict=strict, as_of=as_of, on_sentence=on_sentence)
    answer = written_answer(workspace, model, question, gathered.material, options)
    omitted, notices = gathered.omitted + answer.omitted, gathered.notices + answer.notices
    closest = [] if answer.sources else gathered.closest
    notes = [Note(each.document.location, each.document.text) for each in gathered.material if each.document]
    projects = {note.path: note.properties.text("project") for note in notes}
    answer.sources[:] = [replace(s, project=projects.get(s.location.rpartition(":")[0], "")) for s in answer.sources]
    return replace(answer, omitted=omitted, range=gathered.range, notices=notices, closest=closest)
