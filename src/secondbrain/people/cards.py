"""The cards of clients, leads and contacts, and which of them some words name."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from secondbrain.language import words
from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.vault.layout import Layout
from secondbrain.vault.links import name_of, slug
from secondbrain.workspace import Workspace

_WORDS = Lexicon("cards")
NEAR_MISS = 82  # of 100: about one wrong letter in six
DEAL_STATUSES = ("lead", "proposal", "negotiation", "won", "lost", "on hold")
_FOLDERS = {"client": "business/crm", "contact": "business/network", "lead": "projects/leads", "": "projects/clients"}
_STATUSES_TRIED = ("lost", "on_hold", "won", "proposal", "negotiation")  # the first that is told of holds
_NEW_CARD = r"(?i){new} (?P<sort>{sort})\s*[:—–-]\s*(?P<name>[^,.;:!?()]{2,60}?)(?:[,.;:!(]|\s[-—–]\s|$)"


@dataclass(frozen=True)
class Card:
    path: str
    names: tuple[str, ...]  # its title first


class Named(NamedTuple):
    sure: list[Card]
    unsure: list[Card]


def read_cards(workspace: Workspace) -> list[Card]:
    layout = workspace.layout
    folders = tuple(layout.path(folder).lower() + "/" for folder in _FOLDERS.values())
    return [
        Card(note.path, tuple(dict.fromkeys([note.title, *note.aliases, name.replace("-", " ")])))
        for note in workspace.index.notes()
        if not (name := name_of(note.path)).startswith("_")
        and (note.path.lower().startswith(folders) or note.kind == "crm")
    ]


def label(path: str) -> str:
    return f"client:{slug(name_of(path))}"


def new_card(layout: Layout, sentence: str) -> Card | None:
    """The card that "New lead: Acme" asks for."""
    match = _WORDS.compiled(_NEW_CARD).match(sentence)
    if not match or len(match["name"].split()) > 5:
        return None
    sort = _WORDS.key_of("sort", lowered(match["sort"])) or ""
    name = match["name"].strip(' "«»')
    return Card(f"{layout.path(_FOLDERS[sort])}/{slug(name)}.md", (name,))


def named_in(text: str, cards: list[Card]) -> Named:
    """A whole name or alias that only one card has is sure. Part of a name, or a near miss, is not."""
    if not cards:
        return Named([], [])
    spelled = [text[start:end] for start, end in words.spans(text)]
    said, is_business = [_key(word) for word in spelled], bool(_WORDS.search("business", lowered(text)))
    found: dict[range, list[Card]] = {}
    for card in cards:
        for name in {_name(name) for name in card.names} - {()}:
            for start in (index for index, word in enumerate(said) if word == name[0]):
                # With a client called Apple, "buy an apple" is no news of them.
                is_name = len(name) > 1 or is_business or not spelled[start].islower()
                if is_name and tuple(said[start : start + len(name)]) == name:
                    found.setdefault(range(start, start + len(name)), []).append(card)
    longest = [same for place, same in found.items() if not any(set(place) < set(other) for other in found)]
    sure = list(dict.fromkeys(same[0] for same in longest if len(same) == 1))
    unsure = [card for same in longest if len(same) > 1 for card in same]
    for index, word in enumerate(said):
        is_name = spelled[index][0].isupper() and (index > 0 or is_business) and len(word) > 2
        if is_name and not any(index in place for place in found):
            unsure += [card for card in cards if _resembles(word, card)]
    return Named(sure, [card for card in dict.fromkeys(unsure) if card not in sure])


def deal_status(text: str) -> str | None:
    said = lowered(text)
    if "?" in said or _WORDS.search("not_yet", said):
        return None
    found = (status for status in _STATUSES_TRIED if _WORDS.compiled(f"{{status.{status}}}").search(said))
    return next(found, "").replace("_", " ") or None


def _resembles(word: str, card: Card) -> bool:
    from rapidfuzz.fuzz import ratio

    parts = (part for name in card.names for part in _name(name))
    return any(part == word or (len(word) > 4 and ratio(part, word) >= NEAR_MISS) for part in parts)


@cache
def _name(name: str) -> tuple[str, ...]:
    return tuple(_key(word) for word in words.split(words.fold(name)) if word not in _WORDS.words("legal_forms"))


def _key(word: str) -> str:
    """The same for each case of a name that is declined."""
    return _WORDS.compiled("{case_ending}").sub("", words.fold(word))
