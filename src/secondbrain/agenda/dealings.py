"""Where things stand with other people: one card, the deals, and what is promised either way."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from secondbrain.agenda.overview import Overview, Point
from secondbrain.index.catalog import Holding
from secondbrain.language import words
from secondbrain.language.messages import Messages
from secondbrain.people import cards, names
from secondbrain.people.cards import CLOSED_DEALS, DEAL_STATUSES, DETAILS, Card, Directory
from secondbrain.people.pages import Page, detail_label
from secondbrain.tasks import actions, checklists
from secondbrain.tasks.checklists import Item
from secondbrain.tasks.task import Task
from secondbrain.understanding import titles
from secondbrain.vault import markdown
from secondbrain.vault.note import read_date
from secondbrain.workspace import Workspace

NEWS_SHOWN, CLOSED_SHOWN, MOST_LISTED = 5, 3, 40


@dataclass(frozen=True)
class Profile:
    card: Card
    stage: str  # of its deal, in the reader's language
    details: dict[str, tuple[str, str]]  # by each of `DETAILS` that it has: the label and the value
    news: list[Point]  # the latest first; a text does not repeat its date


class Dealings:
    """Those that find nothing by a name give None, since the notes may know more."""

    def __init__(self, workspace: Workspace, language: str) -> None:
        self._workspace, self._today, self._language = workspace, workspace.today(), language
        self._say, self._days = Messages("overviews", language), Messages("reports", language)

    @cached_property
    def cards(self) -> Directory:
        return Directory(card for card in cards.read_cards(self._workspace) if not self._workspace.hides(card.path))

    @cached_property
    def awaited(self) -> list[Item]:
        return checklists.awaited(self._workspace)

    def about(self, name: str) -> Overview | None:
        if not (card := next(iter(self.cards.find(name).sure), None)):
            return self._mentioned(name)
        page, found = self._page(card), self._overview(card.names[0])
        found.add("", self._facts(card, page))
        found.add(self._say("promised"), self.own(card))
        found.add(self._say("awaited"), self.theirs(card))
        found.add(self._say("latest"), self.news(card), NEWS_SHOWN)
        return found

    def everyone(self) -> Overview:
        found = self._overview(self._say("people" if any(self.cards) else "no people"))
        known = sorted(self.cards, key=lambda card: card.names[0].casefold())
        found.add("", (Point(self._with(card, "role", "firm"), card.path, 1) for card in known), len(known))
        return found

    def profiles(self, path: str = "") -> list[Profile]:
        """Every card by name, or the one at `path`."""
        found = []
        for card in sorted(
            (card for card in self.cards if path in ("", card.path)), key=lambda card: card.names[0].casefold()
        ):
            page = self._page(card)
            details = {
                key: (detail_label(key, self._language), markdown.plain(", ".join(text for text, _ in values)))
                for key, values in _details(page).items()
            }
            found.append(Profile(card, self._stage(card.deal_status), details, _history(card, page)))
        return found

    def stages(self) -> list[tuple[str, list[Profile]]]:
        """The deals under the name of each stage. Those that every deal passes are there even when empty."""
        known = [each for each in self.profiles() if each.card.deal_status]
        statuses = sorted({*DEAL_STATUSES[:4], *(each.card.deal_status for each in known)}, key=_rank) if known else []
        return [(self._stage(one), [each for each in known if each.card.deal_status == one]) for one in statuses]

    def deals(self) -> Overview:
        known = [card for card in self.cards if card.deal_status]
        found = self._overview(self._say("deals" if known else "no deals"))
        if known and all(card.deal_status in CLOSED_DEALS for card in known):
            found.notices.append(self._say("no open deals"))
        for status in sorted({card.deal_status for card in known}, key=_rank):
            own = [(next(self.news(card), Point("")).date, card) for card in known if card.deal_status == status]
            own.sort(key=lambda pair: pair[0] or date.min, reverse=True)
            points = (Point(self._dated(self._with(card, "price"), day), card.path, 1, day) for day, card in own)
            found.add(self._stage(status).capitalize(), points, CLOSED_SHOWN if status in CLOSED_DEALS else MOST_LISTED)
        return found

    def promised(self, name: str) -> Overview | None:
        """Open tasks that name someone."""
        known = self._called(name) if name else list(self.cards)
        among = Directory(known) if name and not known[0].path else self.cards
        _, own = cards.with_cards(among, self._tasks, [])
        tasks = dict.fromkeys(task for card in known for task in own[card.path] if not task.is_event)
        found = self._overview("")
        found.add(self._say("promised"), map(self.task_point, tasks), MOST_LISTED)
        return found if found.sections else None

    def owed(self, name: str) -> Overview | None:
        wanted = [names.keys(each) for card in self._called(name) for each in card.names]
        items = [item for item in self.awaited if any(names.is_alike(names.keys(item.who), each) for each in wanted)]
        return self.everything_owed(items) if items else None if name else self.everything_owed()

    def everything_owed(self, items: list[Item] | None = None) -> Overview:
        found = self._overview("" if self.awaited else self._say("nothing awaited"))
        found.add(self._say("awaited"), map(self.item_point, items or self.awaited), MOST_LISTED)
        return found

    def listed(self, name: str | None) -> Overview | None:
        """With None, every list. That for shopping brings the tasks to buy something."""
        every = checklists.lists(self._workspace)
        chosen, found = every if name is None else checklists.named(name, every), self._overview("")
        for each in chosen:
            items = checklists.open_items(self._workspace.note(each.path))
            found.add(each.title, (Point(item.title, item.path, item.line) for item in items), len(items))
            found.notices.extend([] if items else [self._say("empty list", each.title)])
        if name is not None and checklists.is_shopping(name):
            bought = (task for task in self._tasks if checklists.is_a_purchase(task.title))
            found.add(self._say("to buy"), map(self.task_point, bought), MOST_LISTED)
        return found if chosen or found.sections else self._overview(self._say("no lists")) if name is None else None

    def own(self, card: Card) -> list[Point]:
        return [self.task_point(task) for task in self._by_card[1][card.path]]

    def theirs(self, card: Card) -> list[Point]:
        return [self.item_point(item) for item in self._by_card[0][card.path]]

    def news(self, card: Card) -> Iterator[Point]:
        """The latest first."""
        for said in _history(card, self._page(card)):
            text = f"{self._day(said.date)}: {said.text}" if said.date else said.text
            yield Point(text, said.path, said.line, said.date)

    def task_point(self, task: Task) -> Point:
        return Point(self._dated(task.title, task.due, task.time), task.path, task.line)

    def item_point(self, item: Item) -> Point:
        late = f", {self._say('late')}" if item.due and item.due < self._today else ""
        return Point(self._dated(item.title, item.due) + late, item.path, item.line)

    @cached_property
    def _tasks(self) -> list[Task]:
        return actions.listed(self._workspace, None, False)

    @cached_property
    def _by_card(self) -> tuple[dict[str, list[Item]], dict[str, list[Task]]]:
        return cards.with_cards(self.cards, self._tasks, self.awaited)

    def _mentioned(self, name: str) -> Overview | None:
        """Of someone with no card: the entries that name them, unless a note of that name knows better."""
        index, said = self._workspace.index, words.split(words.fold(name))
        if not said or index.resolver().resolve(name):
            return None
        named, found = Directory(self._called(name)[:1]), self._overview(names.as_written(name))
        days = (note for note in index.notes(Holding([[word] for word in said])) if note.kind == "daily" and note.date)
        shown = sorted((note.date, note.path) for note in days if not self._workspace.hides(note.path))[-NEWS_SHOWN:]
        entries = [each for _, path in shown for each in self._workspace.note(path).entries if each.speaker is None]
        naming = (each for each in reversed(entries) if named.named_in(each.text, may_open=True).sure)
        told = ((each, titles.plain(titles.own_words(each.text))) for each in naming if "?" not in each.text[-1:])
        points = (
            Point(f"{self._day(one.at.date())}: {text}", one.path, one.text_line, one.at.date()) for one, text in told
        )
        found.add(self._say("latest"), points, NEWS_SHOWN)
        return found if found.sections else None

    def _called(self, name: str) -> list[Card]:
        """Someone with no card stands in as one with no path."""
        return self.cards.find(name).sure or [Card("", (name,), "person")]

    def _facts(self, card: Card, page: Page) -> Iterator[Point]:
        if card.deal_status:
            yield Point(self._say("deal", self._stage(card.deal_status)), card.path, 1)
        for key, values in _details(page).items():
            label = detail_label(key, self._language)
            yield from (Point(f"{label}: {markdown.plain(text)}", card.path, line) for text, line in values)

    def _with(self, card: Card, *keys: str) -> str:
        details = {each.key: each.text for each in self._page(card).details()}
        return ", ".join([card.names[0], *(details[key] for key in keys if key in details)])

    def _page(self, card: Card) -> Page:
        return Page(self._workspace.vault.read(card.path))

    def _stage(self, status: str) -> str:
        return self._say(status) if status in DEAL_STATUSES else status

    def _dated(self, text: str, day: date | None, time: str | None = None) -> str:
        return f"{text} · {self._day(day, time)}" if day else text

    def _day(self, day: date, time: str | None = None) -> str:
        return self._days.day(day, self._today, time)

    def _overview(self, title: str) -> Overview:
        return Overview(title, language=self._language)


def _details(page: Page) -> dict[str, list[tuple[str, int]]]:
    """Each value with its line. The user's own properties count where nothing newer was said."""
    stated, found = page.details(), {}
    for key in DETAILS:
        own = [(each.text, each.line) for each in stated if each.key == key] or [(page.note.properties.text(key), 1)]
        if values := [(text, line) for text, line in own if text]:
            found[key] = values
    return found


def _history(card: Card, page: Page) -> list[Point]:
    latest_first = sorted(page.history(), key=lambda said: (said.key, said.line), reverse=True)
    return [Point(said.text, card.path, said.line, read_date(said.key)) for said in latest_first]


def _rank(status: str) -> tuple[bool, int]:
    return status in CLOSED_DEALS, DEAL_STATUSES.index(status) if status in DEAL_STATUSES else len(DEAL_STATUSES)
