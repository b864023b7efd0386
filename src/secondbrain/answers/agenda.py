"""The answer to a question about one's tasks or goals. No one sentence in a note lists them."""

from dataclasses import replace

from secondbrain.agenda.deeds import Listed, closed_tasks, task_of, with_lines
from secondbrain.agenda.question import TaskQuestion, read_deed, read_question
from secondbrain.agenda.tasks_due import MOST_TASKS, left_out, task_text, wanted_tasks
from secondbrain.answers.answer import Answer, Sentence, Source
from secondbrain.answers.question import used_range
from secondbrain.index.query import Query
from secondbrain.language.lexicon import language_of
from secondbrain.language.messages import Messages
from secondbrain.understanding.intents import Intent
from secondbrain.understanding.orders import read_clause
from secondbrain.vault.goals import read_goals
from secondbrain.workspace import Workspace


def agenda_answer(workspace: Workspace, question: str) -> Answer | None:
    """None if the question is about something else, or about a past on which no task bears."""
    Query(question)  # refuses an overlong one before any work
    today, say = workspace.now().date(), Messages("chat", language_of(question))
    asked = read_question(question, today)
    if asked and asked.subject in ("done", "cancelled"):
        return _closed_answer(workspace, asked, say)
    if asked and asked.counts:
        return _open_answer(workspace, _as_request(asked, question), say, counts=True)
    request = read_clause(question.strip(" ?.!"), "request")
    if request and request.kind == "list_goals":
        return _goals_answer(workspace, say)
    if asked and asked.subject == "goals":  # how they are going is for the notes to say, if there are any
        goals = _goals_answer(workspace, say)
        return None if goals and goals.sources else goals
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
    tasks, none = wanted_tasks(workspace, asked, workspace.now(), say)
    found = with_lines(workspace, tasks)
    lead = Messages("answers", say.language)("count open", len(found)) if counts else ""
    answer = _listing(found, [_text(each, say) for each in found], say, lead)
    answer.notices.extend(left_out(workspace, asked, workspace.now(), say))
    return replace(answer, answer=answer.answer or none)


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


def _goals_answer(workspace: Workspace, say: Messages) -> Answer | None:
    """None in a vault with no notes of goals, whose owner may have written them anywhere."""
    goals = read_goals(workspace.vault, workspace.layout, workspace.now().date())
    if not goals and not workspace.layout.is_standard:
        return None
    goals = [goal for goal in goals if not workspace.hides(goal.path)]
    sources = [
        Source(number, goal.title, f"{goal.path}:{goal.line}", workspace.note(goal.path).lines[goal.line - 1])
        for number, goal in enumerate(goals, 1)
    ]
    sentences = [Sentence(f"{say(goal.level)}: {goal.title}", True, [n]) for n, goal in enumerate(goals, 1)]
    text = _cited(sentences) or say("no goals")
    return Answer(text, sentences, sources, len({goal.path for goal in goals}), 0)


def _cited(sentences: list[Sentence]) -> str:
    return "\n".join(f"{sentence.text} [{number}]" for number, sentence in enumerate(sentences, 1))
