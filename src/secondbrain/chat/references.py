"""What "it", "the second idea" or "the dentist task" stands for. Where it could be several things, we ask."""

import re
from dataclasses import replace

from secondbrain.chat.reply import Item
from secondbrain.chat.turns import Scene
from secondbrain.chat.wording import words
from secondbrain.errors import UsageError
from secondbrain.language.lexicon import lowered
from secondbrain.language.words import content_stems, fold
from secondbrain.tasks.lists import task_list
from secondbrain.tasks.task import Task
from secondbrain.understanding.pointers import Pointer, read_pointer

MOST_CHOICES = 10
OVERDUE = re.compile(
    r"(?:everything|all(?: of)?)(?: my| the)?(?: that(?:'s| is))? overdue(?: tasks)?|(?:my |the )?overdue tasks"
    r"|(?:все )?просроченн\w+(?: задачи| дела)?"
)
_KINDS = {"idea": ("idea", "suggestion"), "task": ("task",), "note": ("note",)}


class AmbiguousError(UsageError):
    def __init__(self, choices: list[Item]) -> None:
        super().__init__()
        self.choices = choices[:MOST_CHOICES]


def task_item(task: Task) -> Item:
    return Item("task", task.title, task.path, task.line, task.id)


def find_items(scene: Scene, target: str) -> list[Item]:
    """Anything that was said or shown."""
    pointer, russian = read_pointer(target), scene.turn.russian
    if pointer.words:
        wanted = set(content_stems(pointer.words))
        shown = (outcome.items + outcome.subjects for outcome in scene.outcomes)
        matches = ([item for item in items if wanted and wanted <= set(content_stems(item.text))] for items in shown)
        found = list(dict.fromkeys(next(filter(None, matches), [])))
        if not found:
            raise UsageError(words(russian, "no item", pointer.words))
        return _only([item for item in found if item.kind != "reply"] or found)
    if pointer.places or pointer.every:
        found = _counted(scene, pointer)
    elif scene.turn.materials:
        found = [Item("material", material.text, id=material.title) for material in scene.turn.materials]
    else:
        found = scene.subjects
    if not found:
        raise UsageError(words(russian, "what is it"))
    return found


def find_tasks(scene: Scene, target: str) -> list[Task | Item]:
    """An item comes back when it is not a task yet: the thought that was just captured, or an idea."""
    pointer, russian = read_pointer(target), scene.turn.russian
    tasks = task_list(scene.workspace).all()
    if OVERDUE.fullmatch(lowered(target)):
        today = scene.turn.at.date()
        if late := [task for task in tasks if task.status == "open" and task.due and task.due < today]:
            return [*late]
        raise UsageError(words(russian, "none overdue"))
    if pointer.words:
        found = matching_tasks(tasks, pointer.words)
        if not found:
            raise UsageError(words(russian, "no task", pointer.words))
        _only([task_item(task) for task in found])
        return [*found]
    if pointer.places or pointer.every:
        items = _counted(scene, pointer)
    else:
        subjects = (outcome.subjects for outcome in scene.outcomes if outcome.subjects)
        items = next((items for items in subjects if pointer.noun != "task" or items[0].kind == "task"), [])
        if items and items[0].kind == "reply":
            items = _only(scene.items) if scene.items and scene.items[0].kind == "task" else []
    if not items or any(item.kind in ("reply", "note", "material") for item in items):
        raise UsageError(words(russian, "which task"))
    return [_as_task(scene, item, tasks) for item in items]


def matching_tasks(tasks: list[Task], named: str) -> list[Task]:
    wanted, tasks = set(content_stems(named)), [task for task in tasks if task.status == "open"]
    return [task for task in tasks if named == task.id or fold(task.title) == fold(named)] or [
        task for task in tasks if wanted and wanted <= set(content_stems(task.title))
    ]


def _as_task(scene: Scene, item: Item, tasks: list[Task]) -> Task | Item:
    if item.kind == "task":
        if found := [task for task in tasks if task.id == item.id]:
            return found[0]
        raise UsageError(words(scene.turn.russian, "task gone", item.text))
    # An idea that has been made a task since, or a task that an answer quoted.
    made = (outcome.subjects for outcome in scene.outcomes if item in outcome.origins)
    ids = [subjects[0].id for subjects in made if len(subjects) == 1]
    same = (task for task in tasks if task.id in ids or (task.path == item.path and task.title in item.text))
    return next(same, item)


def _counted(scene: Scene, pointer: Pointer) -> list[Item]:
    """ "The second idea" counts only the ideas, if the list has that many."""
    if pointer.every and len(scene.subjects) > 1:
        return scene.subjects
    items = scene.items
    if pointer.noun == "task" and pointer.places == (-1,) and scene.subjects and scene.subjects[0].kind == "task":
        return scene.subjects[-1:]
    of_kind = [item for item in items if item.kind in _KINDS.get(pointer.noun, ())]
    if of_kind and len(of_kind) >= max(pointer.places, default=0):
        items = of_kind
    elif pointer.noun == "note":
        items = list({item.path: replace(item, kind="note") for item in items if item.path}.values())
    if pointer.every or not items:
        return items
    if max(pointer.places) > len(items) or 0 in pointer.places:
        raise UsageError(words(scene.turn.russian, "too few", len(items)))
    return [items[place - 1 if place > 0 else -1] for place in pointer.places]


def _only(items: list[Item]) -> list[Item]:
    if len(items) > 1:
        raise AmbiguousError(items)
    return items
