"""Put one item right, from a few words: `not a task`, `friday at 3`, `idea`, `p1`, `client Acme`."""

import re
from dataclasses import replace

from secondbrain.config import core
from secondbrain.errors import NotFoundError, UsageError
from secondbrain.filing.connecting import Background, tie
from secondbrain.filing.executor import Filer
from secondbrain.language.lexicon import lowered
from secondbrain.language.messages import Messages
from secondbrain.language.sentences import shorten
from secondbrain.people import cards as clients
from secondbrain.reports.daybook import as_written
from secondbrain.reports.items import KINDS, NOTE_KINDS, Filed, Item, Unclear, words_of
from secondbrain.runs.changes import ChangeSet
from secondbrain.tasks.task import Edit
from secondbrain.understanding import titles
from secondbrain.understanding.dates import TIME_ALONE, Timing, read_timing
from secondbrain.understanding.statements import as_task
from secondbrain.understanding.thoughts import read_note
from secondbrain.understanding.todos import finder

TASK_TITLE_LENGTH = 200
_TAKE_BACK = re.compile(r"not (?:an? )?\w+|drop|remove|delete|skip|не \w+|удали(?:ть)?|убери|убрать")
_LEAD = re.compile(r"^(?:it's|(?:it )?is|that's|make it|move (?:it )?to|это) ")
_NO_DATE = re.compile(r"no date|none|без (?:даты|срока)")
_KIND_NAMES = {
    name: kind for kind in KINDS for name in (kind, Messages("reports", "en")(kind), Messages("reports", "ru")(kind))
}
_TAKEN_BACK = {*_KIND_NAMES, "done", "сделано", "moved", "перенесено"}


class NoCorrectionError(UsageError):
    """The words are none of those that correct an item."""


class Correction:
    """Use it within `index.steady()`."""

    def __init__(self, known: Background, changes: ChangeSet, item: Filed | Unclear) -> None:
        self._known, self._changes, self._item = known, changes, item
        self._workspace = known.workspace
        self._filer = Filer(known, changes)
        self._date_order = self._workspace.settings[core.DATE_ORDER]

    def make(self, words: str) -> Filed | Unclear:
        if title := re.fullmatch(r"(?is)(?:title|название):? (.+)", " ".join(words.split())):
            return self._retitle(titles.capitalised(title[1]))
        said = _LEAD.sub("", lowered(" ".join(words.split())).strip(" .!"))
        if kind := _KIND_NAMES.get(re.sub(r"^an? ", "", said)):
            return self._refile(self._as_kind(kind))
        if name := re.fullmatch(r"(?:client|клиент) (.+)", said):
            return self._give_to(name[1])
        if name := re.fullmatch(r"(?:goal|цель) (.+)", said):
            return self._count_towards(name[1])
        if priority := re.fullmatch(r"(?:p|priority |приоритет )([1-4])", said):
            return self._edit(Edit(priority=int(priority[1])))
        if _NO_DATE.fullmatch(said):
            return self._edit(Edit(due=None, time=None, repeat=None))
        if (taken := _TAKE_BACK.fullmatch(said)) and (taken[0].split()[-1] in _TAKEN_BACK or " " not in said):
            self._remove()
            return Unclear(**words_of(self._item), reason="corrected")
        when = read_timing(f"on {said}", self._workspace.now(), self._date_order)
        if when.due is None or when.rest.removeprefix("on").strip():
            raise NoCorrectionError(
                f"Cannot read {words!r} as a correction. Try `not a task`, a day such as `friday`, `no date`,"
                " a kind such as `idea` or `task`, `p1`, `title WORDS`, `client NAME` or `goal WORDS`."
            )
        edit = Edit(due=when.due)
        if when.time:
            edit["time"] = when.time
            if isinstance(self._item, Filed) and self._item.due and TIME_ALONE.fullmatch(said):
                del edit["due"]
        if when.repeat:
            edit["repeat"] = when.repeat
        return self._edit(edit)

    def _edit(self, edit: Edit) -> Filed:
        """What is given a date or a priority is a task."""
        item = self._item
        if isinstance(item, Filed) and item.kind == "task_done":
            item = self._reopen(item)
        if not isinstance(item, Filed) or item.kind not in ("task", "task_moved"):
            return self._refile(replace(self._as_kind("task"), **edit))
        if (task := self._filer.task(item)) is None:
            raise NotFoundError(f"“{item.title}” is no longer in {item.destination}.")
        task = self._filer.tasks.change(self._changes, task, **edit)
        item = replace(item, due=task.due, time=task.time, priority=task.priority, repeat=task.repeat, kept_due=None)
        return replace(item, title=edit.get("title", item.title), auto_due=item.auto_due and "due" not in edit)

    def _reopen(self, item: Filed) -> Filed:
        self._remove()
        return replace(item, kind="task", new=False)

    def _retitle(self, title: str) -> Filed:
        item = self._item
        if not isinstance(item, Filed) or item.kind in ("task", "task_done", "task_moved"):
            return self._edit(Edit(title=shorten(title, TASK_TITLE_LENGTH)))
        if item.kind not in NOTE_KINDS:
            raise UsageError(f"Item {item.number} has no title: its words are a line in {item.destination}.")
        self._remove()
        return self._filer.file(replace(self._as_kind(item.kind), title=shorten(title, titles.TITLE_LENGTH)))

    def _give_to(self, name: str) -> Filed:
        named = clients.named_in(f"call {name.title()}", self._known.cards)
        cards = named.sure or named.unsure
        if len(cards) != 1:
            choices = ", ".join(card.names[0] for card in cards)
            raise UsageError(
                f"{name!r} may be {choices}. Give the whole name."
                if cards
                else f"No card is named {name!r}. To make one, capture “New client: {name.title()}” and file it."
            )
        item = self._item
        if isinstance(item, Filed) and item.kind != "crm_update":
            raise UsageError(f"Item {item.number} is no news of a client. First correct it to `not a {item.kind}`.")
        return self._refile(self._news_of(cards[0]))

    def _count_towards(self, name: str) -> Filed:
        goals = [goal for goal in self._known.goals if name in lowered(goal.title)]
        if len({goal.title for goal in goals}) != 1:
            raise UsageError(
                f"{name!r} is in {'several' if goals else 'none'} of your goals. `brain goals` lists them."
            )
        old = self._item
        if isinstance(old, Filed) and old.kind != "goal_progress":
            raise UsageError(
                f"Item {old.number} is no progress. First correct it to `not a {Messages('reports', 'en')(old.kind)}`."
            )
        return self._refile(
            Item(kind="goal_progress", title=titles.title(old.quote), goal=goals[0].title, **words_of(old))
        )

    def _news_of(self, card: clients.Card) -> Item:
        item = self._item
        status = None if item.is_forwarded else clients.deal_status(item.quote)
        return Item(kind="crm_update", title=card.names[0], client=card.path, deal_status=status, **words_of(item))

    def _as_kind(self, kind: str) -> Item:
        old = self._item
        if isinstance(old, Filed) and old.kind == kind:
            return Item(**{name: getattr(old, name) for name in Item.__dataclass_fields__})
        cards = clients.named_in(old.quote, self._known.cards).sure
        if kind == "crm_update":
            if len(cards) != 1:
                raise UsageError("Say which client: `client NAME`.")
            return self._news_of(cards[0])
        note = read_note(old.quote)
        content = titles.plain(note.content if note and note.content else old.quote)
        was_task = isinstance(old, Filed) and old.kind == "task"
        item = Item(
            kind=kind,
            title=titles.title(old.title if isinstance(old, Filed) and was_task else content),
            **words_of(old),
        )
        if kind == "task":
            found = finder.find_tasks(content, self._timing)
            task = found[0] if len(found) == 1 else self._timing(content)
            item = as_task(item, replace(task, rest=shorten(task.rest or content, TASK_TITLE_LENGTH)))
        item = tie(item, self._known, cards)
        if kind == "goal_progress" and item.goal is None:
            raise UsageError("Say which goal: `goal WORDS`, with words from its title.")
        return item

    def _timing(self, text: str) -> Timing:
        return read_timing(text, self._item.at, self._date_order)

    def _refile(self, item: Item) -> Filed:
        old = self._item
        if isinstance(old, Filed) and (old.kind, item.kind) == ("task_done", "task"):
            return self._reopen(old)
        is_same = isinstance(old, Filed) and (old.kind, old.client, old.goal) == (item.kind, item.client, item.goal)
        if isinstance(old, Filed) and is_same and not old.same_as:
            return old
        self._remove()
        return self._filer.file(item, even_if_open=True)

    def _remove(self) -> None:
        if isinstance(self._item, Filed):
            self._filer.remove(self._item, as_written(self._workspace.writer.journal, self._item))
