"""The answer to a question about one's tasks, goals, days or dealings. No one sentence in a note lists them."""

from contextlib import suppress
from dataclasses import replace
from datetime import date

from secondbrain.agenda.deeds import Listed, closed_tasks, task_of, with_lines
from secondbrain.agenda.overview import Overview
from secondbrain.agenda.question import TaskQuestion, read_deed, read_question
from secondbrain.agenda.requests import REQUESTS, overview_for
from secondbrain.agenda.tasks_due import MOST_TASKS, in_calendars, left_out, task_text, wanted_tasks
from secondbrain.answers.answer import Answer, Sentence, Source
from secondbrain.answers.question import used_range
from secondbrain.errors import UsageError
from secondbrain.index.query import Query
from secondbrain.language.messages import Messages
from secondbrain.language.recognition import language_of
from secondbrain.language.sentences import shorten
from secondbrain.local_models.worker import WorkerError
from secondbrain.understanding.affair_intents import request_in
from secondbrain.understanding.clause_intents import looks_back
from secondbrain.understanding.intents import Intent
from secondbrain.understanding.orders import read_clause
from secondbrain.understanding.progress import read_progress
from secondbrain.vault.goals import read_goals
from secondbrain.workspace import Workspace

LONGEST_REQUEST = 200  # characters
STEPS_SHOWN, STEP_LENGTH = 3, 160


def agenda_answer(workspace: Workspace, question: str, is_hinted: bool, can_write: bool) -> Answer | None:
    """None if the notes are to answer. `is_hinted` tells that the rules may know its words.

    A chat model that `can_write` sums up a day or a person better than a list does.
    """
    Query(question)  # refuses an overlong one before any work
    say = Messages("chat", language_of(question))
    request = read_clause(question.strip(" ¿?.!"), "request") if is_hinted else None
    if not (request and request.kind in REQUESTS):
        heard = _heard(workspace, question)
        is_ours = heard and heard.kind in REQUESTS and heard.kind != "list_done"
        if is_hinted and not is_ours and (answer := _of_tasks(workspace, question, request, say)):
            return answer
        request = heard
    if request is None or (can_write and request.kind in ("review", "about")):
        return None
    try:
        if request.kind == "list_tasks":
            return None if looks_back(question, workspace.today()) else _open_answer(workspace, request, say)
        if request.kind == "list_goals":
            return goals if (goals := goals_answer(workspace, workspace.today(), say)).sources else None
        found = overview_for(workspace, replace(request, quote=question), workspace.now(), say.language)
    except UsageError:  # its days cannot be read
        return None
    is_answered = found and (found.sections or request.kind in ("free", "brief", "show_list"))
    return _overview_answer(workspace, found) if found and is_answered else None


def goals_answer(workspace: Workspace, day: date, say: Messages) -> Answer:
    """The goals that held on `day`, each with its latest steps. Only a step's source has a date."""
    goals = [goal for goal in read_goals(workspace.vault, workspace.layout, day) if not workspace.hides(goal.path)]
    progress = [step for step in read_progress(workspace)[::-1] if not workspace.hides(step.path)] if goals else []
    sources = [_source(workspace, n, goal.title, goal.path, goal.line) for n, goal in enumerate(goals, 1)]
    sentences, lines = [], []
    for number, goal in enumerate(goals, 1):
        sentences.append(Sentence(f"{say(goal.level)}: {goal.title}", True, [number]))
        lines.append(f"{number}. {sentences[-1].text} [{number}]")
        for step in [step for step in progress if step.goal == goal.title][:STEPS_SHOWN]:
            sources.append(_source(workspace, len(sources) + 1, goal.title, step.path, step.line, step.day))
            sentences.append(
                Sentence(f"{say.dated(step.day)}: {shorten(step.text, STEP_LENGTH)}", True, [len(sources)])
            )
            lines.append(f"   {sentences[-1].text} [{len(sources)}]")
    notes = {source.location.rpartition(":")[0] for source in sources}
    return Answer("\n".join(lines) or say("no goals"), sentences, sources, len(notes), 0)


def _heard(workspace: Workspace, question: str) -> Intent | None:
    with suppress(WorkerError):  # the search that follows says so
        if len(question) <= LONGEST_REQUEST and (worker := workspace.local_model("language")):
            return request_in(question, worker.affairs([question])[0])
    return None


def _overview_answer(workspace: Workspace, found: Overview) -> Answer:
    cited = [point for point in found.points if point.path]
    notes = {path: workspace.note(path) for path in {point.path for point in cited}}
    sources = [
        Source(n, notes[one.path].title, f"{one.path}:{one.line}", notes[one.path].lines[one.line - 1], one.date)
        for n, one in enumerate(cited, 1)
    ]
    numbers = {point: number for number, point in enumerate(cited, 1)}
    sentences = [Sentence(point.text, True, [numbers[point]] if point.path else []) for point in found.points]
    text = found.text({point: f" [{number}]" for point, number in numbers.items()})
    return Answer(text, sentences or [Sentence(text, True, [])], sources, len(notes), 0)


def _of_tasks(workspace: Workspace, question: str, request: Intent | None, say: Messages) -> Answer | None:
    today = workspace.today()
    asked = read_question(question, today)
    if asked and asked.subject in ("done", "cancelled"):
        return _closed_answer(workspace, asked, say)
    if asked and asked.counts:
        return _open_answer(workspace, _as_request(asked, question), say, counts=True)
    is_listing = request is not None and request.kind == "list_goals"
    if is_listing or (asked and asked.subject == "goals"):
        goals = goals_answer(workspace, today, say)
        if goals.sources:  # any other question about them is for the notes
            return goals if is_listing else None
        return goals if workspace.layout.is_standard else None  # elsewhere, they may be written in any note
    if asked:
        return _open_answer(workspace, _as_request(asked, question), say)
    if request and request.kind == "list_tasks":
        return _open_answer(workspace, request, say)
    deed, period = read_deed(question, today)
    found = task_of(workspace, deed, period, say.language) if deed else []
    own = Messages("answers", say.language)
    return (
        _listing(found, [own(f"task {each.task.status}", _text(each, say)) for each in found], say) if found else None
    )


def _as_request(asked: TaskQuestion, question: str) -> Intent:
    return Intent(kind="list_tasks", quote=question, title=asked.subject, when=asked.when)


def _open_answer(workspace: Workspace, asked: Intent, say: Messages, counts: bool = False) -> Answer:
    tasks, none = wanted_tasks(workspace, asked, workspace.spoken(), say)
    found = with_lines(workspace, tasks)
    lead = Messages("answers", say.language)("count open", len(found)) if counts else ""
    answer = _listing(found, [_text(each, say) for each in found], say, lead)
    answer.notices.extend(left_out(workspace, asked, workspace.spoken(), say))
    events = [] if counts else in_calendars(workspace, asked, workspace.spoken(), say, answer.notices)
    answer.sentences[:0] = [Sentence(text, True, []) for text in events]
    return replace(answer, answer="\n\n".join([*events, answer.answer or none]))


def _closed_answer(workspace: Workspace, asked: TaskQuestion, say: Messages) -> Answer | None:
    found, own = closed_tasks(workspace, asked.subject, asked.period), Messages("answers", say.language)
    if not found:
        return None
    lead = own(f"count {asked.subject}", len(found)) if asked.counts else ""
    answer = _listing(found, [own(f"task {asked.subject}", _text(each, say)) for each in found], say, lead)
    return replace(answer, range=used_range(asked.period, False) if asked.period else None)


def _text(listed: Listed, say: Messages) -> str:
    if listed.task.status == "open":
        return task_text(say, listed.task, quoted=False)
    return f"{listed.task.title}, {say.dated(listed.closed_on)}" if listed.closed_on else listed.task.title


def _listing(found: list[Listed], texts: list[str], say: Messages, lead: str = "") -> Answer:
    """`lead` is a sentence about them all."""
    sources = [
        Source(number, task.title, f"{task.path}:{task.line}", line, closed_on)
        for number, (task, line, closed_on) in enumerate(found[:MOST_TASKS], 1)
    ]
    sentences = [Sentence(text, True, [number]) for number, text in enumerate(texts[:MOST_TASKS], 1)]
    text = "\n".join(filter(None, (lead, _cited(sentences))))
    sentences[:0] = [Sentence(lead, True, [])] if lead else []
    notices = [say("more", len(found) - MOST_TASKS)] if len(found) > MOST_TASKS else []
    return Answer(text, sentences, sources, len({each.task.path for each in found}), 0, notices=notices)


def _source(workspace: Workspace, number: int, title: str, path: str, line: int, day: date | None = None) -> Source:
    return Source(number, title, f"{path}:{line}", workspace.note(path).lines[line - 1], day)


def _cited(sentences: list[Sentence]) -> str:
    return "\n".join(f"{sentence.text} [{number}]" for number, sentence in enumerate(sentences, 1))
