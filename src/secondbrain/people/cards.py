"""The cards of people and firms, and which of them some words name."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from secondbrain.index.catalog import NoteInfo
from secondbrain.language import words
from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.people import names
from secondbrain.tasks.checklists import Item
from secondbrain.tasks.task import Task
from secondbrain.vault import markdown
from secondbrain.vault.layout import Layout
from secondbrain.vault.links import name_of, slug
from secondbrain.workspace import Workspace

_WORDS = Lexicon("cards")
DEAL_STATUSES = ("lead", "proposal", "negotiation", "won", "lost", "on hold")
CLOSED_DEALS = ("won", "lost")
DETAILS = ("role", "firm", "contact", "address", "phone", "email", "price", "allergy", "birthday")
FOLDERS = {
    "client": "business/crm",
    "contact": "business/network",
    "lead": "projects/leads",
    "": "projects/clients",
    "firm": "business/network",
    "person": "people",
}
_STATUSES_TRIED = ("lost", "on_hold", "won", "proposal", "negotiation")  # the first that is told of holds
_NEW_CARD = r"(?i){new} (?P<sort>{sort})\s*[:—–-]\s*(?P<name>[^,.;:!?()]{2,60}?)(?:[,.;:!(]|\s[-—–]\s|$)"

Details = tuple[tuple[str, str], ...]  # each one of `DETAILS`, or an "alias", with its value


@dataclass(frozen=True)
class Card:
    path: str
    names: tuple[str, ...]  # its title first
    sort: str = "crm"  # or person, or firm
    deal_status: str = ""

    @property
    def is_client(self) -> bool:
        """Its tasks get a label, and a day makes them urgent."""
        return self.sort == "crm" or bool(self.deal_status)


@dataclass(frozen=True)
class News:
    """What one entry says of someone."""

    day: date
    quote: str
    path: str
    entry: str
    deal_status: str | None = None
    details: Details = ()


class Named(NamedTuple):
    sure: list[Card]
    unsure: list[Card]


class Directory:
    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self._cards: dict[str, Card] = {}
        self._by_sound: dict[str, dict[str, None]] = defaultdict(dict)  # the paths of those with such a word
        for card in cards:
            self.add(card)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards.values())

    def at(self, path: str | None) -> Card | None:
        return self._cards.get(path or "")

    def add(self, card: Card) -> None:
        """It takes the place of the one at its path."""
        self._cards[card.path] = card
        for word in (word for name in card.names for word in names.keys(name)):
            self._by_sound[names.sound(word)][card.path] = None

    def merge(self, other: Card, kept: Card) -> None:
        self._cards.pop(other.path, None)
        self.add(replace(kept, names=(*kept.names, *other.names)))

    def find(self, name: str) -> Named:
        """By the whole name, else by a part of it, else by its sound. It is sure if only one card fits."""
        said = names.keys(name)
        heard, near = tuple(map(names.sound, said)), self._near(said)
        own = {card: [names.keys(each) for each in card.names] for card in near}
        tests: tuple[Callable[[list[names.Name]], bool], ...] = (
            lambda known: said in known,
            lambda known: any(names.is_part(said, each) for each in known),
            lambda known: names.is_part(max(known, key=len), said),  # "Anna" was all that was known so far
            lambda known: any(names.is_part(heard, tuple(map(names.sound, each))) for each in known),
        )
        for fits in tests:
            if found := [card for card in near if fits(own[card])]:
                return Named(found, []) if len(found) == 1 else Named([], found)
        return Named([], [])

    def resembling(self, name: str) -> list[Card]:
        said = names.keys(name)
        known = ((card, word) for card in self for each in card.names for word in names.keys(each))
        return list(dict.fromkeys(card for card, word in known if len(said) == 1 and names.resembles(said[0], word)))

    def places_in(self, text: str, may_open: bool = False) -> list[tuple[int, int, Named]]:
        """Where words stand that look like a card's name. With `may_open`, so does a part of one at the start."""
        spans = words.spans(text) if self._cards else []
        spelt, found = [text[start:end] for start, end in spans], []
        said, place = [names.key(word) for word in spelt], 0
        is_business = bool(spans and _WORDS.search("business", lowered(text)))
        while place < len(said):
            known = {names.keys(name) for card in self._near(said[place : place + 1]) for name in card.names}
            whole = max((len(name) for name in known if tuple(said[place : place + len(name)]) == name), default=0)
            is_capital = spelt[place][0].isupper()
            # With a client called Apple, "buy an apple" is no news of them.
            is_whole = whole > 1 or (whole and (is_business or not spelt[place].islower()))
            if is_whole or (known and is_capital and (place or is_business or may_open) and len(said[place]) > 2):
                start, end = spans[place][0], spans[place + max(whole, 1) - 1][1]
                named, goes_on = self.find(text[start:end]), text[end : end + 2]
                if not whole and goes_on[:1] == " " and goes_on[1:].isupper():  # another Anna
                    named = Named([], [*named.sure, *named.unsure])
                found += [(start, end, named)] * any(named)
            place += whole if is_whole else 1
        return found

    def named_in(self, text: str, may_open: bool = False) -> Named:
        found = [named for _, _, named in self.places_in(text, may_open)]
        sure = list(dict.fromkeys(card for named in found for card in named.sure))
        return Named(sure, list(dict.fromkeys(card for named in found for card in named.unsure if card not in sure)))

    def _near(self, said: Iterable[str]) -> list[Card]:
        paths = dict.fromkeys(path for word in said for path in self._by_sound.get(names.sound(word), ()))
        return [self._cards[path] for path in paths if path in self._cards]


def read_cards(workspace: Workspace) -> Directory:
    """Ours, and the notes that the user keeps in a folder of people or gives such a type."""
    clients = tuple(f"{workspace.layout.path(folder).lower()}/" for folder in FOLDERS.values() if folder != "people")

    def sort_of(note: NoteInfo) -> str | None:
        folder = lowered(note.path).split("/")[-2:-1]
        if note.kind not in ("person", "firm") and note.path.lower().startswith(clients):
            return "crm"
        return next(filter(None, (_WORDS.key_of("kept_as", each) for each in (note.kind, *folder))), None)

    return Directory(
        Card(
            note.path,
            tuple(dict.fromkeys([note.title, *note.aliases, name.replace("-", " ")])),
            sort,
            note.properties.text("deal_status").lower(),
        )
        for note in workspace.index.notes()
        if note.kind != "daily" and not (name := name_of(note.path)).startswith("_") and (sort := sort_of(note))
    )


def with_cards(
    known: Directory, tasks: Iterable[Task], awaited: Iterable[Item]
) -> tuple[dict[str, list[Item]], dict[str, list[Task]]]:
    """By the path of each card: what is awaited from them, and the open tasks that name them."""
    theirs, own = defaultdict(list), defaultdict(list)
    labelled = {label(card.path): card for card in known}
    for item in awaited:
        for card in known.find(item.who).sure:
            theirs[card.path].append(item)
    for task in (task for task in tasks if task.status == "open"):
        tagged = (labelled[each] for each in task.labels if each in labelled)
        for card in dict.fromkeys([*tagged, *known.named_in(task.title, may_open=True).sure]):
            own[card.path].append(task)
    return theirs, own


def label(path: str) -> str:
    return f"client:{slug(name_of(path))}"


def card_for(layout: Layout, name: str, sort: str) -> Card:
    """A new one. `sort` is one of `FOLDERS`."""
    return Card(f"{layout.path(FOLDERS[sort])}/{slug(name)}.md", (name,), sort if sort in ("person", "firm") else "crm")


def new_card(layout: Layout, sentence: str) -> Card | None:
    """The card that "New lead: Acme" asks for."""
    match = _WORDS.compiled(_NEW_CARD).match(sentence)
    if not match or not 0 < len(names.keys(match["name"])) <= 5:
        return None
    sort = _WORDS.key_of("sort", lowered(match["sort"])) or ""
    return replace(
        card_for(layout, markdown.plain(match["name"]).strip(' "«»'), sort), deal_status="lead" * (sort == "lead")
    )


def deal_status(text: str) -> str | None:
    said = lowered(text)
    if "?" in said or _WORDS.search("not_yet", said):
        return None
    found = (status for status in _STATUSES_TRIED if _WORDS.compiled(f"{{status.{status}}}").search(said))
    return next(found, "").replace("_", " ") or None


def next_status(before: str, told: str | None) -> str:
    """An open deal does not go back to being a lead, and only a new lead or offer opens one that is closed."""
    is_back = told == "lead" and before in ("proposal", "negotiation")
    return before if not told or is_back or (told == "negotiation" and before == "won") else told
