"""Checkboxes that are no tasks of the user's: what they wait for, and their lists."""

import re
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from secondbrain.language import words
from secondbrain.language.lexicon import Lexicon, data, known, lowered
from secondbrain.tasks.lines import without_source
from secondbrain.tasks.matcher import roots
from secondbrain.vault import checkboxes, markdown
from secondbrain.vault.checkboxes import Checkbox
from secondbrain.vault.layout import OWNER_PROPERTY, Layout
from secondbrain.vault.links import slug
from secondbrain.vault.note import Note
from secondbrain.workspace import Workspace

WAITING, LIST = "waiting", "list"  # as the owner property of their notes
SHOPPING = "shopping"  # names that list in any language
_WORDS = Lexicon("lists")


@dataclass(frozen=True)
class Item:
    title: str
    due: date | None
    path: str
    line: int

    @property
    def who(self) -> str:
        return who_and_what(self.title)[0]


class Checklist(NamedTuple):
    path: str
    title: str


def who_and_what(title: str) -> tuple[str, str]:
    """Of something awaited, whose title is "Jonas: send the logo"."""
    who, colon, what = title.partition(": ")
    return (who, what) if colon else ("", title)


def open_items(note: Note) -> list[Item]:
    boxes = (box for box in checkboxes.find(note) if box.status == "open")
    return [Item(without_source(box.description), box.day("due"), note.path, box.line) for box in boxes]


def awaited(workspace: Workspace) -> list[Item]:
    """The soonest first. Private ones have a note of their own."""
    found = (item for each in _notes(workspace, WAITING) for item in open_items(workspace.note(each.path)))
    return sorted(found, key=lambda item: item.due or date.max)


def waiting_note(layout: Layout) -> str:
    return layout.own_note("Waiting.md", WAITING)


def lists(workspace: Workspace) -> list[Checklist]:
    return _notes(workspace, LIST)


def named(name: str, among: list[Checklist]) -> list[Checklist]:
    """ "The list" alone is the only one, or else that for shopping. A part of a name does, if one list has it."""
    wanted = _key(name)
    if not wanted and len({_key(each.title) for each in among}) == 1:
        return among
    whole = [each for each in among if _key(each.title) == (wanted or _key(SHOPPING))]
    longer = [each for each in among if wanted and wanted < _key(each.title)]
    return whole or longer * (len({_key(each.title) for each in longer}) == 1)


def asked_for(name: str, request: str, among: list[Checklist]) -> str:
    """The title of the list that a request means. Nobody says "Packing for Thanksgiving at Dad's" twice alike."""
    if name and named(name, among):
        return name
    said = _key(_WORDS.compiled("{buying}").sub(" ", lowered(request)))  # "buy rice" is not for "Books to buy"
    shared = {each.title: len(_key(each.title) & said) for each in among}
    likest = [title for title, count in shared.items() if count == max(shared.values()) > 0]
    return likest[0] if len(likest) == 1 else name or SHOPPING


def is_shopping(name: str) -> bool:
    return _key(name) in (frozenset(), _key(SHOPPING))


def is_a_purchase(title: str) -> bool:
    return bool(_WORDS.search("buying", lowered(title)))


def new_list(layout: Layout, name: str, language: str) -> Checklist:
    spoken = next((code for code in known() if re.fullmatch(_shopping(code), _bare(name))), language)
    title = str(data(spoken, "lists").get("title", "Shopping")) if is_shopping(name) else name[0].upper() + name[1:]
    return Checklist(layout.own_note(f"lists/{slug(title)}.md", LIST), title)


def blank(role: str, title: str) -> str:
    return f"---\n{OWNER_PROPERTY}: {role}\n---\n# {markdown.inline(title)}\n"


def line_for(title: str, source: str, block: str, due: date | None = None) -> str:
    parts = ("- [ ]", markdown.as_item(checkboxes.without_signs(title)), source, f"^{block}")
    return Checkbox(" ".join(filter(None, parts))).with_field("due", due).text


def thing(title: str) -> frozenset[str]:
    """The same for "eggs" and "an egg", but not for vitamin A and vitamin D."""
    said = re.findall(r"\w+|[^\w\s.,]", words.fold(title))
    return frozenset(words.stem(word) for word in said if word == said[-1] or not words.is_stop_word(word))


def _notes(workspace: Workspace, role: str) -> list[Checklist]:
    notes = (note for note in workspace.index.notes() if note.properties.text(OWNER_PROPERTY) == role)
    return [Checklist(note.path, note.title) for note in notes if not workspace.hides(note.path)]


def _bare(name: str) -> str:
    return " ".join(_WORDS.compiled("{no_part}").sub(" ", lowered(name)).split())


def _shopping(language: str) -> str:
    return str(data(language, "lists").get("shopping", "(?!)"))


def _key(name: str) -> frozenset[str]:
    return roots(SHOPPING if _WORDS.fullmatch("shopping", _bare(name)) else _bare(name))
