"""What the vault holds on one person, client or project, each line with its place."""

import datetime
from collections import Counter
from dataclasses import dataclass, replace

from secondbrain.errors import NotFoundError, UsageError
from secondbrain.garden import names
from secondbrain.garden.backlinks import Citation, cite, linking_lines, newest_first
from secondbrain.garden.map_text import outside_regions
from secondbrain.garden.mentions import Mentions, name_words, read_texts
from secondbrain.garden.survey import Survey
from secondbrain.language import words
from secondbrain.people.cards import read_cards
from secondbrain.tasks.lists import task_list
from secondbrain.tasks.task import Task
from secondbrain.vault import markdown
from secondbrain.vault.layout import OWNER_PROPERTY
from secondbrain.vault.links import name_of, slug
from secondbrain.vault.note import Note, read_date
from secondbrain.workspace import Workspace

CARD_LINES = 12
CONNECTIONS = 10
_BOOKKEEPING = {"description", "title", "cssclasses", "relevance", "tier", "access_count", "last_accessed"}


@dataclass(frozen=True)
class Card:
    path: str
    description: str
    properties: dict[str, str]
    lines: list[Citation]  # its opening


@dataclass(frozen=True)
class Connection:
    note: str
    links: int  # from the card, and from the lines that mention the subject
    path: str  # where the first of them stands
    line: int


@dataclass(frozen=True)
class Brief:
    name: str
    card: Card | None
    mentions: list[Citation]
    omitted: int  # older mentions
    tasks: list[Task]
    connections: list[Connection]


def brief(workspace: Workspace, name: str, limit: int = 20) -> Brief:
    name = name.strip().removeprefix("[[").removesuffix("]]")
    if not name_words(name):
        raise UsageError("Name a person, client or project.")
    survey = Survey(workspace)
    path = _find_card(survey, name)
    spellings = [name] if path is None else [name, name_of(path), survey.notes[path].title, *survey.notes[path].aliases]
    mentions = _mentions(survey, path, spellings)
    places = {(mention.path, mention.line) for mention in mentions}
    labels = {f"client:{slug(spelling)}" for spelling in spellings}
    projects = set(map(names.loose, spellings))
    tasks = [
        task
        for task in task_list(workspace).all()
        if task.status == "open"
        and (
            task.path == path
            or (task.path, task.line) in places
            or labels.intersection(task.labels)
            or (task.project and names.loose(task.project) in projects)
        )
    ]
    if path is None and not mentions and not tasks:
        raise NotFoundError(f"No note is called {name!r}, and none mentions it.")
    card, history = _card(survey, workspace.note(path)) if path else (None, [])
    task_places = {(task.path, task.line) for task in tasks}
    told = _once([one for one in mentions + history if (one.path, one.line) not in task_places], path)
    title = survey.notes[path].title if path else name
    return Brief(title, card, told[:limit], len(told[limit:]), tasks, _connections(survey, path, places))


def _once(told: list[Citation], card: str | None) -> list[Citation]:
    """The newest first. Filing repeats an entry's words; of a day's copies, the card's or else the fullest stays."""
    kept = [one for one in told if not one.date]
    days: dict[datetime.date, str] = {}
    for one in sorted(told, key=lambda one: (one.path != card, -len(_said(one)), one.path)):
        if one.date and (said := f" {_said(one)} ") not in days.get(one.date, ""):
            kept.append(one)
            if " ^sb-" in one.text:  # what the user wrote twice is theirs to see twice
                days[one.date] = days.get(one.date, "") + said + "\n"
    return newest_first(kept)


def _said(one: Citation) -> str:
    return words.bare(markdown.plain(one.text).removeprefix(f"{one.date}: "))


def _find_card(survey: Survey, name: str) -> str | None:
    """By path or name, then by title or alias, then by some words of the name of a card."""
    if (path := survey.resolver.resolve(name)) in survey.notes:
        return path
    key, typed = names.loose(name), set(name_words(name))
    notes = [note for path, note in survey.notes.items() if path not in survey.conflicts]
    found = [note for note in notes if key in map(names.loose, (name_of(note.path), note.title, *note.aliases))]
    if not found:
        cards = read_cards(survey.workspace)
        subjects = (note for note in notes if cards.at(note.path) or note.kind in ("client", "lead", "project"))
        found = [note for note in subjects if typed <= set(name_words(note.title))]
    if len(found) > 1:
        raise UsageError(
            f"{name!r} could be any of these. Give its path: {', '.join(note.path for note in found[:10])}"
        )
    return found[0].path if found else None


def _mentions(survey: Survey, card: str | None, spellings: list[str]) -> list[Citation]:
    wanted = dict.fromkeys(filter(None, map(name_words, spellings)))
    finder, keys = Mentions(wanted), set(map(names.loose, spellings))
    linking = {source for source, _, target in survey.connections() if target == card}
    others = [
        path
        for path, note in survey.notes.items()
        if path != card
        and path not in survey.conflicts
        and note.properties.text(OWNER_PROPERTY) not in ("map", "digest")
    ]
    found = []
    for path, text in read_texts(survey.workspace, others):
        folded = words.fold(text)
        if path not in linking and not any(all(word in folded for word in name) for name in wanted):
            continue
        note = Note(path, text)
        places = {mention.line: mention.start for mention in finder.find(note)}
        # A link to a note that is not written yet names it too.
        places |= {link.line: link.start for link in note.links if names.loose(link.target) in keys}
        places |= linking_lines(survey, note, card) if card else {}
        found += [cite(survey, path, text, line, at) for line, at in places.items() if outside_regions(note, line)]
    return found


def _card(survey: Survey, note: Note) -> tuple[Card, list[Citation]]:
    """The card, and apart from it the lines of its history: those that begin with a date."""
    opening, history, offset = list[Citation](), list[Citation](), 0
    headings = {heading.line for heading in note.headings}
    for number, line in enumerate(note.lines, 1):
        text = markdown.plain(line)
        is_text = number > note.properties.lines and number not in headings and any(map(str.isalnum, text))
        if is_text and not line.lstrip().startswith(("<!--", "![", "- [ ]", "```")):
            day: datetime.date | None = read_date(text[:10])
            (history if day else opening).append(replace(cite(survey, note.path, note.text, number, offset), date=day))
        offset += len(line) + 1
    values = {key: note.properties.text(key) for key in note.properties.values if key not in _BOOKKEEPING}
    facts = {key: value for key, value in values.items() if value}
    return Card(note.path, note.description, facts, opening[:CARD_LINES]), history


def _connections(survey: Survey, card: str | None, places: set[tuple[str, int]]) -> list[Connection]:
    counts, first = Counter[str](), dict[str, tuple[str, int]]()
    for source, line, target in sorted(survey.connections(), key=lambda link: link[0] != card):
        if target != card and (source == card or (source, line) in places) and survey.notes[target].kind != "daily":
            counts[target] += 1
            first.setdefault(target, (source, line))
    return [Connection(note, count, *first[note]) for note, count in counts.most_common(CONNECTIONS)]
