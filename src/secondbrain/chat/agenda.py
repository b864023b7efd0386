"""The tasks that "what is due this week?" asks for, and the goals. No one sentence in a note lists them."""

import re
from datetime import date, datetime, timedelta

from secondbrain.answers.answer import Answer, Sentence, Source
from secondbrain.chat.actions import Action
from secondbrain.chat.details import read_when
from secondbrain.chat.questions import read_agenda
from secondbrain.chat.wording import day_text, task_text, words
from secondbrain.config import core
from secondbrain.errors import UsageError
from secondbrain.language.lexicon import lowered
from secondbrain.language.periods import find_period
from secondbrain.language.words import is_russian
from secondbrain.tasks import actions
from secondbrain.tasks.task import Task
from secondbrain.vault.goals import read_goals
from secondbrain.workspace import Workspace

MOST_TASKS = 20


def wanted_tasks(workspace: Workspace, action: Action, at: datetime, russian: bool) -> tuple[list[Task], str]:
    """The tasks, and what to say if there are none."""
    last = _last_day(workspace, action, at, russian)
    tasks = actions.listed(workspace, str(last) if last else None, False)
    if action.priority:  # asked for the important ones, nobody wants the urgent ones left out
        ranks = (1, 2) if action.priority <= 2 else (action.priority,)
        return [task for task in tasks if task.priority in ranks], words(russian, "none ranked")
    return tasks, words(russian, "none due", day_text(russian, last)) if last else words(russian, "no tasks")


def agenda_answer(workspace: Workspace, question: str) -> Answer | None:
    """None if the question is about something else."""
    action, russian = read_agenda(question.strip(" ?.!")), is_russian(question)
    if action and action.do == "list_goals":
        return _goals_answer(workspace, russian)
    if action is None or action.do != "list_tasks":
        return None
    tasks, none = wanted_tasks(workspace, action, workspace.now(), russian)
    shown = tasks[:MOST_TASKS]
    sources = [
        Source(number, task.title, f"{task.path}:{task.line}", workspace.note(task.path).lines[task.line - 1].strip())
        for number, task in enumerate(shown, 1)
    ]
    sentences = [Sentence(task_text(russian, task, quoted=False), True, [n]) for n, task in enumerate(shown, 1)]
    text = _cited(sentences) or none
    notices = [words(russian, "more", len(tasks) - len(shown))] if tasks != shown else []
    return Answer(text, sentences, sources, len({task.path for task in tasks}), 0, notices=notices)


def _goals_answer(workspace: Workspace, russian: bool) -> Answer | None:
    """None in a vault with no notes of goals, whose owner may have written them anywhere."""
    goals = read_goals(workspace.vault, workspace.layout, workspace.now().date())
    if not goals and not workspace.layout.is_standard:
        return None
    sources = [
        Source(number, goal.title, f"{goal.path}:{goal.line}", workspace.note(goal.path).lines[goal.line - 1])
        for number, goal in enumerate(goals, 1)
    ]
    sentences = [Sentence(f"{words(russian, goal.level)}: {goal.title}", True, [n]) for n, goal in enumerate(goals, 1)]
    text = _cited(sentences) or words(russian, "no goals")
    return Answer(text, sentences, sources, len({goal.path for goal in goals}), 0)


def _cited(sentences: list[Sentence]) -> str:
    return "\n".join(f"{sentence.text} [{number}]" for number, sentence in enumerate(sentences, 1))


def _last_day(workspace: Workspace, action: Action, at: datetime, russian: bool) -> date | None:
    if not action.when:
        return at.date() - timedelta(days=1) if action.text == "overdue" else None
    due = read_when(action.when, at, workspace.settings[core.DATE_ORDER])
    if due is None:
        raise UsageError(words(russian, "bad date", action.when))
    # As a deadline "next week" is its Monday; as a span it lasts until Sunday.
    if re.search(r"week\b|недел", lowered(action.when)):
        return due.day + timedelta(days=6 - due.day.weekday())
    period = find_period(action.when, at.date())
    return max(due.day, period.last) if period else due.day
