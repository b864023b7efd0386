"""What the task list knows of things that were done, or called off."""

from datetime import date
from typing import NamedTuple

from secondbrain.index.catalog import Holding
from secondbrain.language import words
from secondbrain.language.lexicon import USUAL, data
from secondbrain.language.periods import Period
from secondbrain.tasks import actions
from secondbrain.tasks.matcher import WORDS, Matcher, phrase
from secondbrain.tasks.task import Task
from secondbrain.vault.checkboxes import Checkbox, is_checkbox
from secondbrain.vault.source_links import SOURCE_LABEL
from secondbrain.workspace import Workspace

ROOT_LENGTH = 6  # the stems of "bezahlt" and "bezahlen" differ after it


class Listed(NamedTuple):
    task: Task
    line: str  # as it is written
    closed_on: date | None  # a box that was ticked by hand may not say


def with_lines(workspace: Workspace, tasks: list[Task]) -> list[Listed]:
    notes = {path: workspace.note(path).lines for path in {task.path for task in tasks}}
    lines = ((task, notes[task.path][task.line - 1].strip()) for task in tasks)
    return [
        Listed(task, line, Checkbox(line).day(task.status) if task.status != "open" else None) for task, line in lines
    ]


def closed_tasks(workspace: Workspace, status: str, period: Period | None) -> list[Listed]:
    tasks = [task for task in actions.listed(workspace, None, True) if task.status == status]
    tasks = [task for task in tasks if not (task.is_event and status == "done")]  # those merely took place
    return _latest_first(with_lines(workspace, tasks), period)


def task_of(workspace: Workspace, deed: str, period: Period | None, language: str) -> list[Listed]:
    """The one task that a deed plainly is. One that repeats comes as its last round and its next."""
    tasks = actions.listed(workspace, None, True)
    fits = Matcher(tasks).named(deed)
    named = [fit.task for fit in fits if fit.has_head and fit.title.lead in fit.said.stems]
    if not named and language != USUAL and (roots := _roots(deed, language)):  # the matcher cannot stem these
        named = [task for task in tasks if _roots(task.title, language) == roots]
    if len(named) != 1 and not (len({task.title for task in named}) == 1 and all(task.repeat for task in named)):
        return []
    found = with_lines(workspace, named)
    closed = _latest_first([each for each in found if each.task.status != "open"], period)[:1]
    still_open = [each for each in found if each.task.status == "open"][:1]
    if not closed and (period or not still_open or _is_told_of(workspace, deed, still_open[0])):
        return []
    return closed + still_open


def _latest_first(found: list[Listed], period: Period | None) -> list[Listed]:
    if period:
        found = [each for each in found if each.closed_on and period.first <= each.closed_on <= period.last]
    return sorted(found, key=lambda each: each.closed_on or date.min, reverse=True)


def _roots(text: str, language: str) -> set[str]:
    own = data(language, "words")
    empty = {*own["common"].split(), *WORDS.words("empty")}
    said = (word for word in words.split(text.lower()) if words.fold(word) not in empty)  # stemmers need the accents
    return {words.stem(word, own["stemmer"])[:ROOT_LENGTH] for word in said}


def _is_told_of(workspace: Workspace, deed: str, listed: Listed) -> bool:
    """Whether the days' notes speak of it beyond the words that made the task. It may be done, and not ticked."""
    stems = phrase(deed).stems
    groups = [[word] for word in words.split(words.fold(deed)) if words.stem(word) in stems]
    notes = workspace.index.notes(Holding(groups)) if groups else []
    days = (workspace.note(note.path) for note in notes if note.kind == "daily" and not workspace.hides(note.path))
    told = sum(not is_checkbox(line) and stems <= phrase(line).stems for day in days for line in day.lines)
    return told > (f"|{SOURCE_LABEL}]]" in listed.line)
