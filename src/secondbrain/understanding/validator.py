"""From what a reader found to what is to be done: each intent gets its target, its day and its id, or a problem."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from typing import ClassVar

from secondbrain.errors import UsageError
from secondbrain.language import sentences
from secondbrain.language.lexicon import lowered
from secondbrain.language.messages import Messages
from secondbrain.language.recognition import language_of
from secondbrain.people import cards, names
from secondbrain.tasks import checklists
from secondbrain.tasks.matcher import roots
from secondbrain.tasks.task import EVENT, Task, task_id
from secondbrain.understanding import drafts, verbs
from secondbrain.understanding.acquaintances import Acquaintances
from secondbrain.understanding.context import Context, shown_task
from secondbrain.understanding.dates import Timing
from secondbrain.understanding.details import read_when
from secondbrain.understanding.goals import PRIORITIES, goal_served
from secondbrain.understanding.intents import NO_DATE, Intent, Shown
from secondbrain.understanding.pointers import points_back, read_pointer
from secondbrain.understanding.references import GoneError, Meant, References
from secondbrain.vault.entries import Entry


class Validator:
    """For one entry. The context follows each sure intent, so that the next one finds what it did."""

    def __init__(self, context: Context, entry: Entry) -> None:
        self._context, self._entry = context, entry
        self._at = context.workspace.zoned(entry.at)
        self._say = Messages("chat", context.conversation.language or language_of(entry.text))
        self._references = References(context, entry, self._say)
        self._acquaintances = Acquaintances(context, entry, self._say)
        self._valid: list[Intent] = []
        self._stuck: int | None = None  # the place of an order that could not be carried out, or not yet

    def validate(self, intents: list[Intent]) -> list[Intent]:
        """Gives all that is valid so far."""
        # A deed that only may be a task's waits for the rest, which can say more of that task.
        for intent in sorted(intents, key=self._is_a_guess):
            if not intent.writes:
                self._pass_on(intent)
            elif self._stuck is not None and intent.is_order and not intent.title and points_back(intent.target):
                stuck = self._valid[self._stuck]  # "… and make it urgent" rests on the order before it
                self._valid[self._stuck] = replace(stuck, then=(*stuck.then, intent))
            else:
                self._attempt(intent)
        return self._valid

    def resolves(self, intent: Intent) -> bool:
        """Whether it is plain which task a change is about. Nothing follows from asking."""
        try:
            return self._references.tasks(intent).sure
        except UsageError:
            return False

    def surely_about(self, passing: Intent) -> str | None:
        """The id of the task that words in passing name beyond doubt."""
        meant = self._references.done_by(passing.deed) if passing.deed else None
        if not (meant and meant.sure) and passing.tentative and self.resolves(passing):
            meant = self._references.tasks(passing)
        return meant.things[0].id if meant and meant.sure and passing.sure and len(meant.things) == 1 else None

    def _is_a_guess(self, intent: Intent) -> bool:
        done = self._references.done_by(intent.deed) if intent.deed and not intent.tentative else None
        return bool(done and not done.sure)

    def _pass_on(self, intent: Intent) -> None:
        if intent.kind == "unclear" and (not intent.tentative or self._references.touches_a_task(intent.target)):
            self._refuse(intent, self._say("not understood"))
        elif self._context.is_live and intent.kind != "unclear":
            self._valid.append(intent)
        else:  # nobody is there to be answered, and "Search for flights" is then something to do
            self.validate(list(intent.otherwise))

    def _attempt(self, intent: Intent) -> None:
        try:
            found = self._CHECKS.get(intent.effect, Validator._as_it_is)(self, intent)
        except UsageError as error:
            if intent.tentative and not isinstance(error, GoneError):
                self.validate(list(intent.otherwise))
            elif intent.is_order or not intent.deed:
                self._refuse(intent, str(error))
            return
        dealt_with = {thing.id for thing in self._references.touched}
        found = [one for one in found if not (one.kind == "task_mentioned" and one.task in dealt_with)]
        tasks = [task for one in found if (task := self._accept(one))]
        if tasks:
            self._context.latest = self._references.latest = list(map(shown_task, tasks))
            self._references.touched += self._context.latest

    def _accept(self, intent: Intent) -> Task | None:
        intent = replace(intent, id=intent.id or self._context.item_id(intent, self._entry), otherwise=())
        if self._would_publish(intent):
            intent = replace(intent, problem=self._say("not private", self._context.tasks[intent.task or ""].title))
        self._valid.append(intent)
        if intent.sure and not intent.problem:
            return self._context.follow(intent, self._entry)
        self._references.touched += intent.choices
        self._stuck = len(self._valid) - 1 if intent.is_order else self._stuck
        return None

    def _would_publish(self, intent: Intent) -> bool:
        """Ticking or moving a task puts no word of a private entry into it, but a step or a new title does."""
        task, is_private = self._context.tasks.get(intent.task or ""), self._context.workspace.is_private
        adds_words = intent.kind == "subtask" or (intent.title and intent.kind in ("task_changed", "task_reopened"))
        return bool(task and adds_words and is_private(self._entry.path) and not is_private(task.path))

    def _refuse(self, intent: Intent, problem: str) -> None:
        self._accept(replace(intent, problem=problem))

    def _as_it_is(self, intent: Intent) -> list[Intent]:
        return [intent]

    def _new_task(self, intent: Intent) -> list[Intent]:
        if intent.kind == "event":
            intent = replace(intent, labels=tuple(dict.fromkeys([*intent.labels, EVENT])))
        if intent.title and not intent.sure:
            return [self._dated(intent)]
        if intent.title:
            named = drafts.with_name_of_what_was_shown(intent, self._references, self._context)
            return [self._fitted(self._dated(named))]
        if intent.tentative and intent.lead and not any(read_pointer(intent.target)):  # "… I'll do it tomorrow"
            return self._change(replace(intent, kind="task_moved"))
        meant = self._things(intent)
        listed_before = next(iter(self._context.conversation.lists), [])
        if meant.things[0].kind == "reply" and len(listed_before) > 1:
            meant = Meant(listed_before, sure=False)
        if not meant.sure:
            return [replace(intent, sure=False, choices=tuple(meant.things))]
        return [each for thing in meant.things for each in self._changed(intent, self._references.as_task(thing))]

    def _change(self, intent: Intent) -> list[Intent]:
        done = self._references.done_by(intent.deed) if intent.deed else None
        if done and done.sure:
            intent, meant = replace(intent, kind="task_done"), done
        elif intent.deed and not intent.tentative and not intent.is_order:
            meant = done or Meant([])
        else:
            try:
                meant = self._references.tasks(intent)
            except UsageError:
                if not done:
                    raise
                intent, meant = replace(intent, kind="task_done"), done
        tasks = self._context.tasks
        things = [one for one in meant.things if not (one.id in tasks and self._is_later(tasks[one.id]))]
        if len(things) > 1 and intent.kind in ("task_moved", "task_changed"):  # "them all" are those still to do
            things = [one for one in things if one.id not in tasks or tasks[one.id].status == "open"]
        if not things:
            raise UsageError(self._say("no task", intent.target))
        if not (meant.sure and intent.sure) or any(self._is_risky(intent, tasks.get(one.id)) for one in things):
            task = tasks.get(things[0].id) if len(things) == 1 else None
            return [replace(self._dated(intent, task) if task else intent, sure=False, choices=tuple(things))]
        return [each for thing in things for each in self._changed(intent, thing)]

    def _is_later(self, task: Task) -> bool:
        return self._context.was_added_after(task, self._entry)

    def _is_risky(self, intent: Intent, task: Task | None) -> bool:
        if task is None:
            return False
        if intent.kind == "task_cancelled":  # just after a change, "cancel that" may mean the change
            is_bare = not (intent.task or intent.removes or any(read_pointer(intent.target)))
            return is_bare and self._context.conversation.just_changed
        is_early = task.repeat and task.due and (task.due - self._entry.at.date()).days > 1
        return intent.kind == "task_done" and not intent.is_order and bool(is_early)

    def _changed(self, intent: Intent, thing: Shown) -> list[Intent]:
        if thing.kind == "task":
            task = self._context.tasks[thing.id]
            return [self._edit(self._dated(replace(intent, task=task.id), task), task)]
        if intent.removes and thing.kind == "thought" and thing.id and thing in self._context.conversation.fresh:
            return [replace(intent, kind="entry_removed", origin=thing)]
        is_an_order = self._context.conversation.just_refused and thing in self._context.conversation.fresh
        if intent.kind in ("task_done", "task_cancelled", "task_reopened") or (is_an_order and intent.kind != "task"):
            raise UsageError(self._say("which task"))
        # What is given a day, a priority or a step is a task.
        return [self._fitted(self._dated(drafts.task_from(intent, thing, self._at, self._context.date_order)))]

    def _edit(self, intent: Intent, task: Task) -> Intent:
        """The kind says what really changes."""
        is_moved = (intent.due, intent.time) != (task.due, task.time) and (intent.due or intent.when == NO_DATE)
        wanted = ((intent.title, task.title), (intent.priority, task.priority), (intent.repeat, task.repeat))
        is_changed = any(new and new != old for new, old in wanted)
        if intent.kind in ("task_done", "task_cancelled"):
            return intent if task.status == "open" else replace(intent, kind="task_mentioned")
        if intent.kind == "subtask":
            return intent
        if task.status != "open" and (is_moved or intent.kind == "task_reopened"):
            return replace(intent, kind="task_reopened")
        kind = "task_changed" if is_changed else "task_moved" if is_moved else "task_mentioned"
        return replace(intent, kind=kind, title=drafts.as_title(intent.title))

    def _dated(self, intent: Intent, task: Task | None = None) -> Intent:
        """A task keeps its day or its time, where only the other is said."""
        timing: Timing | None = Timing("", intent.due, intent.time, intent.repeat)
        if intent.when not in ("", NO_DATE) and not intent.due:
            timing = read_when(intent.when, self._at, self._context.date_order, task.due if task else None)
        if timing is None:
            raise UsageError(self._say("bad date", intent.when))
        kept = task.time if task and timing.due else None
        return replace(intent, due=timing.due, time=timing.time or kept, repeat=timing.repeat)

    def _fitted(self, new: Intent) -> Intent:
        """A new task, unless it is open already. Then it is that one, which takes the day that was said."""
        new = replace(new, id=new.id or self._context.item_id(new, self._entry), priority=new.priority or 4)
        is_filed = task_id(new.id) in self._context.tasks
        same = None if is_filed or self._context.conversation.is_correction else self._same_as(new)
        if same is None:
            return self._tied(new)
        may_move = self._context.is_tended(same) and not same.repeat and not self._is_later(same)
        if new.subtasks:
            return replace(new, kind="subtask", task=same.id, title="")
        if not (may_move and (new.due or new.priority == 1)):
            return replace(new, task=same.id, kind="task_mentioned")
        said = replace(new, task=same.id, title="", priority=min(new.priority or 4, same.priority))
        return self._edit(self._dated(said, same), same)

    def _same_as(self, new: Intent) -> Task | None:
        """Two appointments, or two days named in one breath, are two tasks."""
        fits = self._context.open.named(new.title)
        for fit in fits:
            task = fit.task
            is_shorter = len(fits) == 1 and fit.said.lead and fit.has_head and len(fit.shared) > 1
            is_same = fit.title.stems == fit.said.stems or (is_shorter and self._context.is_tended(task))
            differs = task.due and new.due and (task.due, task.time) != (new.due, new.time)
            in_one_breath = self._context.new_tasks.get(task.id) == self._entry.id
            if is_same and not task.parent and not (differs and (in_one_breath or (task.time and new.time))):
                return task
        return None

    def _note(self, intent: Intent) -> list[Intent]:
        if intent.kind == "note" and not intent.text:
            meant = self._things(intent)
            if not meant.sure:
                return [replace(intent, sure=False, choices=tuple(meant.things))]
            intent = drafts.note_from(intent, meant.things)
        return [self._tied(replace(intent, title=intent.title or drafts.as_title(sentences.split(intent.text)[0], 80)))]

    def _things(self, intent: Intent) -> Meant:
        is_in_lead = intent.lead.strip() and not (any(read_pointer(intent.target)) or self._references.latest)
        if is_in_lead and not intent.tentative:
            return Meant([Shown("thought", sentences.split(intent.lead)[-1])])
        if is_in_lead:
            raise UsageError(self._say("what is it"))
        return self._references.things(intent.target, intent.tentative)

    def _news(self, intent: Intent) -> list[Intent]:
        return self._acquaintances.placed(intent)

    def _list(self, intent: Intent) -> list[Intent]:
        """Its target becomes the list's note. Things that are ticked get the words that they have there."""
        context, workspace = self._context, self._context.workspace
        is_private = workspace.is_private(self._entry.path)
        found = checklists.named(intent.title, list(context.lists))
        if intent.kind == "list_item":
            own = next((each for each in found if workspace.is_private(each.path) or not is_private), None)
            own = own or checklists.new_list(workspace.layout_for(self._entry.path), intent.title, self._say.language)
            return [replace(intent, title=own.title, target=own.path)] * bool(intent.subtasks)
        ticks = []
        for each in found:
            listed = {title: roots(title) for title in context.lists[each]}
            exact = {checklists.thing(title): [title] for title in listed}
            likest = (exact.get(checklists.thing(said)) or _likest(roots(said), listed) for said in intent.subtasks)
            things = list(chain.from_iterable(likest))
            if things := things if intent.subtasks else list(listed):
                ticks.append(replace(intent, title=each.title, target=each.path, subtasks=tuple(things)))
        if not ticks:
            raise UsageError(self._say("not on the list", ", ".join(intent.subtasks) or intent.title))
        return ticks

    def _wait(self, intent: Intent) -> list[Intent]:
        """A promise that is listed already keeps its title, and takes the new day."""
        who, what = checklists.who_and_what(intent.title)
        listed = {
            title: roots(thing)
            for title in self._context.awaited
            for other, thing in [checklists.who_and_what(title)]
            if not (who or other) or names.is_alike(names.keys(who), names.keys(other))
        }
        same = [intent.title] if intent.title in listed else _likest(roots(what), listed)
        if intent.kind == "arrived":
            return [replace(intent, title=title) for title in same]
        same = [title for title in same if roots(what) <= listed[title]]  # "the invoice for the logo" is not the logo
        return [replace(intent, title=same[0] if same else intent.title)]

    def _clients(self, intent: Intent) -> list[cards.Card]:
        # A sentence may hold several tasks, of which only one is for the client that it names.
        known = self._context.cards
        named = known.named_in(intent.title) if intent.effect == "task" else cards.Named([], [])
        if not any(named) and (intent.effect != "task" or verbs.tells_of_the_past(lowered(intent.quote))):
            named = known.named_in(intent.quote)
        return [card for card in named.sure if card.is_client]

    def _tied(self, intent: Intent) -> Intent:
        """Priority 1 is urgent or a client's deadline, 2 serves the week or the month, 3 the year."""
        context, named = self._context, self._clients(intent)
        goal = context.goal(intent.goal) or goal_served(
            intent.title if intent.priority else intent.quote, context.goals
        )
        ranks = (1 if named and intent.due else 4, PRIORITIES[goal.level] if goal else 4)
        is_private = context.workspace.is_private
        if not is_private(self._entry.path):  # a label or a link would tell what a private note is called
            named = [card for card in named if not is_private(card.path)]
            goal = None if goal and is_private(goal.path) and intent.effect != "progress" else goal
        return replace(
            intent,
            priority=intent.priority and min(intent.priority, *ranks),
            goal=goal.title if goal else None,
            client=named[0].path if named else None,
            labels=tuple(dict.fromkeys([*intent.labels, *(cards.label(card.path) for card in named)])),
        )

    def _progress(self, intent: Intent) -> list[Intent]:
        return [self._tied(intent)]

    def _entry_edit(self, intent: Intent) -> list[Intent]:
        before = self._context.entries_before(self._entry)
        if intent.kind == "entry_amended":
            before = [each for each in before if re.search(rf"(?i)(?<!\w){re.escape(intent.target)}(?!\w)", each.text)]
        elif intent.target:  # "don't save that" is about the last message, or nothing
            before = [each for each in before if each.id == self._context.conversation.entry]
        if not before:
            raise UsageError(self._say("no entry"))
        return [
            replace(intent, origin=Shown("thought", before[-1].text, before[-1].path, before[-1].line, before[-1].id))
        ]

    _CHECKS: ClassVar[dict[str, Callable[["Validator", Intent], list[Intent]]]] = {
        "task": _new_task,
        "change": _change,
        "note": _note,
        "card": _news,
        "progress": _progress,
        "list": _list,
        "wait": _wait,
        "entry": _entry_edit,
    }


def _likest(said: frozenset[str], listed: dict[str, frozenset[str]]) -> list[str]:
    """The one title that holds all of `said`, or that `said` holds all of."""
    fitting = [title for title, own in listed.items() if said and own and (said <= own or own <= said)]
    return sorted(fitting, key=lambda title: len(said ^ listed[title]))[:1]
