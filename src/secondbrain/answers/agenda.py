"""The answer to a question about one's tasks or goals. No one sentence in a note lists them."""

from secondbrain.agenda.tasks_due import MOST_TASKS, left_out, task_text, wanted_tasks
from secondbrain.answers.answer import Answer, Sentence, Source
from secondbrain.language.lexicon import language_of
from secondbrain.language.messages import Messages
from secondbrain.understanding.orders import read_clause
from secondbrain.vault.goals import read_goals
from secondbrain.workspace import Workspace


def agenda_answer(workspace: Workspace, question: str) -> Answer | None:
    """None if the question is about something else."""
    asked, say = read_clause(question.strip(" ?.!"), "request"), Messages("chat", language_of(question))
    if asked and asked.kind == "list_goals":
        return _goals_answer(workspace, say)
    if asked is None or asked.kind != "list_tasks":
        return None
    tasks, none = wanted_tasks(workspace, asked, workspace.now(), say)
    shown = tasks[:MOST_TASKS]
    sources = [
        Source(number, task.title, f"{task.path}:{task.line}", workspace.note(task.path).lines[task.line - 1].strip())
        for number, task in enumerate(shown, 1)
    ]
    sentences = [Sentence(task_text(say, task, quoted=False), True, [n]) for n, task in enumerate(shown, 1)]
    text = _cited(sentences) or none
    notices = [say("more", len(tasks) - len(shown))] if tasks != shown else []
    notices += left_out(workspace, asked, workspace.now(), say)
    return Answer(text, sentences, sources, len({task.path for task in tasks}), 0, notices=notices)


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
