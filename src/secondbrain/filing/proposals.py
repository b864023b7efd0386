"""What a model may propose, and the checks that turn a proposal into an item."""

import re
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel

from secondbrain.grounding import disagreement
from secondbrain.language import words
from secondbrain.language.sentences import shorten
from secondbrain.people.cards import DEAL_STATUSES, Card, named_in
from secondbrain.reports.items import NOTE_KINDS, Item, words_in
from secondbrain.understanding import titles
from secondbrain.understanding.dates import Timing, read_timing
from secondbrain.understanding.statements import as_task, sentences_of
from secondbrain.understanding.thoughts import read_note
from secondbrain.understanding.todos import finder
from secondbrain.vault.entries import Entry
from secondbrain.vault.goals import Goal

MAX_TASK_TITLE = 200
MAX_TAGS = 4


class Proposal(BaseModel):
    entry: int
    quote: str
    kind: Literal[
        "task", "idea", "learning", "reflection", "decision", "project", "crm_update", "goal_progress", "skip"
    ]
    title: str
    when: str | None = None
    urgent: bool | None = None
    subtasks: list[str] | None = None
    description: str | None = None
    tags: list[str] | None = None
    goal: int | None = None
    client: str | None = None
    deal_status: str | None = None


class Proposals(BaseModel):
    items: list[Proposal]


class UngroundedError(Exception):
    """The entry does not say what was proposed."""


def locate(quote: str, text: str) -> tuple[int, int] | None:
    """Where the same words stand in `text`. Case, spacing and punctuation may differ."""
    spans = words.spans(text)
    said = [words.fold(text[start:end]) for start, end in spans]
    wanted = [words.fold(quote[start:end]) for start, end in words.spans(quote)]
    starts = (n for n, word in enumerate(said) if wanted and word == wanted[0] and said[n : n + len(wanted)] == wanted)
    return next(((spans[n][0], spans[n + len(wanted) - 1][1]) for n in starts), None)


def accept(proposal: Proposal, entry: Entry, goals: list[Goal], cards: list[Card], rules: str, date_order: str) -> Item:
    """`goals` and `cards` are those that the model was shown, and `rules` the user's own."""
    place = locate(proposal.quote, entry.text)
    around = [each for each in sentences_of(entry.text) if place and each.start < place[1] and each.end > place[0]]
    if not place or not around:
        raise UngroundedError("its quote is not among the entry's own words")
    # Whole sentences are kept, so that a quote cannot leave out a "not".
    quote = entry.text[around[0].start : around[-1].end]
    goal = goals[proposal.goal - 1].title if proposal.goal and 0 < proposal.goal <= len(goals) else None
    guessed = named_in(proposal.client or "", cards).sure
    item = Item(
        kind=proposal.kind, title="", goal=goal, client=guessed[0].path if guessed else None, **words_in(entry, quote)
    )
    tags = [tag for name in proposal.tags or () if (tag := re.sub(r"[^\w/-]+", "-", name.lower()).strip("-/"))]
    if proposal.kind == "task":
        clause = re.split(r"[,;:]|\b(?:but|and|so|но|а|и)\b", entry.text[around[0].start : place[0]])[-1]
        task = _task(proposal, item, entry, clause + entry.text[place[0] : place[1]], date_order)
        # A label is one that the user has named, in the entry or in their rules.
        named = [tag for tag in tags if locate(tag, rules) or f"#{tag}" in entry.text.lower()]
        return replace(task, labels=tuple(dict.fromkeys([*task.labels, *named])))
    if proposal.kind == "goal_progress" and goal is None:
        raise UngroundedError("it names none of the goals")
    note = read_note(quote)
    title = proposal.title if _rewords(proposal.title, quote, entry) else note.content if note else quote
    item = replace(item, title=titles.title(title) or titles.title(quote))
    if proposal.kind in NOTE_KINDS:
        described = proposal.description if _rewords(proposal.description or "", quote, entry) else None
        return replace(item, description=described or "", labels=tuple(tags[:MAX_TAGS]))
    status = (proposal.deal_status or "").strip().lower()
    return replace(item, deal_status=status if status in DEAL_STATUSES and proposal.kind == "crm_update" else None)


def _task(proposal: Proposal, item: Item, entry: Entry, clause: str, date_order: str) -> Item:
    def timing(text: str) -> Timing:
        return read_timing(text, entry.at, date_order)

    title, by_rules = timing(proposal.title).rest, finder.find_tasks(item.quote, timing)
    if not _rewords(title, clause, entry):
        if len(by_rules) != 1:
            raise UngroundedError("its title says something else than its quote")
        title = by_rules[0].rest
    said = [f"on {proposal.when}", proposal.when] if proposal.when and locate(proposal.when, entry.text) else []
    found = [*map(timing, said), *(by_rules if len(by_rules) == 1 else [timing(clause)])]
    when = next((each for each in found if each.due), Timing(""))
    task = as_task(item, replace(when, rest=shorten(title, MAX_TASK_TITLE)))
    if not task.title:
        raise UngroundedError("it has no title")
    steps = [shorten(step, MAX_TASK_TITLE) for step in proposal.subtasks or () if locate(step, entry.text)]
    return replace(
        task, priority=1 if proposal.urgent else task.priority, subtasks=tuple(map(titles.capitalised, steps))
    )


def _rewords(text: str, quote: str, entry: Entry) -> bool:
    """Whether `text` is about `quote` and brings nothing new. A name may come from elsewhere in the entry."""
    names = " ".join(re.findall(r"(?<=[\w,] )[A-ZА-ЯЁ]\w+", entry.text))
    shares_a_word = set(words.content_stems(text)) & set(words.content_stems(quote))
    links = re.findall(r"(?<!\S)\S+://\S+|\[\[|<\w", text)
    return bool(shares_a_word) and all(link in quote for link in links) and not disagreement(text, f"{quote} {names}")
