"""What "it", "the second idea" or "the dentist" stands for, and whether that is sure."""

import re
from dataclasses import replace
from typing import NamedTuple, NoReturn

from secondbrain.errors import UsageError
from secondbrain.language.messages import Messages
from secondbrain.tasks.matcher import Fit, phrase
from secondbrain.tasks.task import Task
from secondbrain.understanding import deeds
from secondbrain.understanding.context import Context, shown_task
from secondbrain.understanding.intents import Intent, Shown
from secondbrain.understanding.orders import WORDS
from secondbrain.understanding.pointers import Pointer, read_pointer
from secondbrain.vault.entries import Entry

MOST_CHOICES = 10
_KINDS = {"idea": ("idea", "suggestion"), "task": ("task",), "note": ("note",)}


class GoneError(UsageError):
    """It is plain which task was meant, and that is no longer in the vault."""


class Meant(NamedTuple):
    things: list[Shown]  # all of them if it is sure; otherwise the one or several to ask about
    sure: bool = True


class References:
    """For one entry. A `UsageError` says, for the user, why words stand for nothing."""

    def __init__(self, context: Context, entry: Entry, say: Messages) -> None:
        self._context, self._entry, self._say = context, entry, say
        self._conversation = context.conversation
        self.touched: list[Shown] = []  # the tasks that this entry has made, changed or raised a question about
        self.latest: list[Shown] = []  # what its last intent was about

    def things(self, target: str, tentative: bool = False) -> Meant:
        """Anything that was said or shown."""
        pointer, conversation = read_pointer(target), self._conversation
        if pointer.words:
            wanted = phrase(pointer.words).stems
            groups = conversation.lists[:1] + conversation.subjects + conversation.lists[1:]
            fitting = ([one for one in group if wanted and wanted <= phrase(one.text).stems] for group in groups)
            found = list(dict.fromkeys(next(filter(None, fitting), [])))
            if not found:
                raise UsageError(self._say("no item", pointer.words))
            return _one_of([one for one in found if one.kind != "reply"] or found)
        if pointer.places or pointer.every:
            found = self._counted(pointer)
        else:
            found = self.latest or (conversation.fresh if tentative else next(iter(conversation.subjects), []))
        if not found:
            raise UsageError(self._say("what is it"))
        return Meant(found)

    def tasks(self, intent: Intent) -> Meant:
        """What is no task yet comes back as it is: a thought that was just saved, or an idea."""
        pointer = read_pointer(intent.target)
        if intent.task:
            return Meant([shown_task(self._context.tasks[intent.task])], intent.sure)
        if intent.choices:
            return Meant(list(intent.choices), sure=False)
        if pointer.noun in ("overdue", "subtask") and not pointer.words:
            return self._of_a_kind(pointer.noun)
        if pointer.words:
            return self._named(intent, pointer.words)
        if intent.lead and not (pointer.places or pointer.every or self.latest):
            return self._in_lead(intent)
        if pointer.noun == "task" and not (pointer.places or pointer.every or self.latest or intent.tentative):
            things = next((group for group in self._conversation.subjects if group[0].kind == "task"), [])
        else:
            things = self.things(intent.target, intent.tentative).things
        if things and things[0].kind == "reply" and not intent.tentative:
            listed = next(iter(self._conversation.lists), [])
            return _one_of(listed) if listed and listed[0].kind == "task" else self._refuse("which task")
        things = [self.as_task(one) for one in things]
        is_task = bool(things) and all(one.kind == "task" for one in things)
        if not is_task and (intent.tentative or not things or things[0].kind in ("reply", "note", "material")):
            self._refuse("which task")
        return Meant(things)

    def done_by(self, deed: str) -> Meant | None:
        verdicts = [(fit, deeds.verdict(deed, fit)) for fit in self._untouched(self._context.open.fits(deed))]
        sure = [fit for fit, verdict in verdicts if verdict == "sure"]
        unsure = [fit for fit, verdict in verdicts if verdict and self._context.is_tended(fit.task)]
        return self._best(sure or unsure, bool(sure)) if sure or unsure else None

    def touches_a_task(self, name: str) -> bool:
        return any(2 * len(fit.shared) >= len(fit.said.stems) for fit in self._context.open.fits(name))

    def as_task(self, thing: Shown) -> Shown:
        """An idea that has been made a task since, or a task that an answer quoted."""
        tasks = self._context.tasks
        if thing.kind == "task":
            if thing.id not in tasks:
                raise GoneError(self._say("task gone", thing.text))
            return thing
        made = tasks.get(self._conversation.made.get(thing, ""))
        quoted = (task for task in tasks.values() if task.path == thing.path and task.title in thing.text)
        return shown_task(task) if (task := made or next(quoted, None)) else thing

    def _named(self, intent: Intent, name: str) -> Meant:
        matcher = self._context.closed if intent.kind == "task_reopened" else self._context.open
        fits = self._untouched(matcher.named(name), intent.is_order)
        if intent.kind == "task_reopened":  # the rounds of a task that repeats, or a job done many times
            fits = list({fit.task.title: fit for fit in fits}.values())
        if intent.kind == "task_cancelled" and intent.tentative:
            # With "Cancel the gym" on the list, to say so again is not to call it off.
            verb = phrase(intent.quote).stems - phrase(name).stems
            fits = [fit for fit in fits if fit.title.lead not in verb]
        if fits and (intent.is_order or fits[0].task.title == intent.target):
            meant = _one_of([shown_task(fit.task) for fit in fits])
            # With "Back up the photos" on the list, "delete the photos" may be something else to do.
            return meant._replace(
                sure=meant.sure and not (intent.removes and intent.otherwise and not fits[0].said.lead)
            )
        if fits:
            return self._best(fits, all(deeds.is_plain_name(intent, fit) for fit in fits))
        each = [matcher.named(part) for part in re.split(rf",? {WORDS.any('and')} |, ", name)]
        if intent.is_order and len(each) > 1 and all(len(fits) == 1 for fits in each):
            return Meant(list(dict.fromkeys(shown_task(fits[0].task) for fits in each)))
        # Some words fit and others do not. That is worth a question, unless the words can be read another way.
        near = [fit for fit in self._untouched(matcher.fits(name), intent.is_order) if _is_near(fit, intent)]
        if near and not (intent.tentative and intent.otherwise):
            return self._best(near, sure=False)
        return self._refuse("no closed task" if intent.kind == "task_reopened" else "no task", name)

    def _in_lead(self, intent: Intent) -> Meant:
        """ "The proposal won't be ready, push it to Friday"."""
        fits = self._untouched(self._context.open.fits(intent.lead))
        fits = [fit for fit in fits if (fit.has_head or len(fit.shared) > 1) and not deeds.names_only_a_person(fit)]
        if fits:
            # "The trial ends on Friday, cancel it" may as well be something to do.
            return self._best(fits, sure=intent.kind != "task_cancelled" and not fits[0].clashes)
        if intent.tentative:
            self._refuse("which task")
        return Meant([Shown("thought", intent.lead)])

    def _untouched(self, fits: list[Fit], is_order: bool = False) -> list[Fit]:
        """In passing, words do not return to a task that they have dealt with already."""
        dealt_with = set() if is_order else {one.id for one in self.touched}
        return [fit for fit in fits if fit.task.id not in dealt_with]

    def _best(self, fits: list[Fit], sure: bool) -> Meant:
        ranks = [(len(fit.shared), fit.has_head) for fit in fits]
        tasks = [fit.task for fit, rank in zip(fits, ranks, strict=True) if rank == max(ranks)]
        is_sure = sure and len(tasks) == 1 and self._context.is_tended(tasks[0])
        return Meant(list(map(shown_task, tasks[:MOST_CHOICES])), is_sure)

    def _of_a_kind(self, noun: str) -> Meant:
        tasks, today = list(self._context.open.tasks.values()), self._entry.at.date()
        if noun == "overdue":
            found: list[Task] = [task for task in tasks if task.due and task.due < today]
        else:
            parents = {one.id for group in self._conversation.subjects[:1] for one in group}
            found = sorted((task for task in tasks if task.parent in parents), key=lambda task: task.line)[-1:]
        return Meant(list(map(shown_task, found))) if found else self._refuse(f"none {noun}")

    def _counted(self, pointer: Pointer) -> list[Shown]:
        """ "The second idea" counts only the ideas, if the list has that many."""
        subjects = self.latest or next(iter(self._conversation.subjects), [])
        things = next(iter(self._conversation.lists), [])
        if pointer.every and len(subjects) > 1:
            return subjects
        if pointer.noun == "task" and pointer.places == (-1,) and subjects and subjects[0].kind == "task":
            return subjects[-1:]
        of_kind = [one for one in things if one.kind in _KINDS.get(pointer.noun, ())]
        if of_kind and len(of_kind) >= max(pointer.places, default=0):
            things = of_kind
        elif pointer.noun == "note":
            things = list({one.path: replace(one, kind="note") for one in things if one.path}.values())
        if pointer.every or not things:
            return things
        if max(pointer.places) > len(things) or 0 in pointer.places:
            self._refuse("too few", len(things))
        return [things[place - 1 if place > 0 else -1] for place in pointer.places]

    def _refuse(self, key: str, *values: object) -> NoReturn:
        raise UsageError(self._say(key, *values))


def _one_of(things: list[Shown]) -> Meant:
    return Meant(things[:MOST_CHOICES], len(things) == 1)


def _is_near(fit: Fit, intent: Intent) -> bool:
    return 2 * len(fit.shared) >= len(fit.said.stems) and (not intent.tentative or (fit.has_head and not fit.clashes))
