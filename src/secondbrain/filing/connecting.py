"""Tie an entry's items to goals and clients, find its news of either, and name what is left over."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from secondbrain.config import core
from secondbrain.filing import finishing, moving
from secondbrain.language.lexicon import lowered
from secondbrain.people import cards as clients
from secondbrain.people.cards import Card
from secondbrain.reports.items import Item, Unclear, words_in, words_of
from secondbrain.tasks.lists import task_list
from secondbrain.tasks.task import Task
from secondbrain.understanding import goals as serving
from secondbrain.understanding import titles, verbs
from secondbrain.understanding.dates import read_timing
from secondbrain.understanding.statements import MAX_SENTENCE_LENGTH, sentences_of
from secondbrain.understanding.todos import implied
from secondbrain.vault.entries import Entry
from secondbrain.vault.goals import Goal, read_goals
from secondbrain.workspace import Workspace

_NO_PROGRESS = re.compile(
    r"n't\b|\?|\b(?:not|no|never|skipped|missed|failed|forgot|wish|wanted|should|would|if|worried|tired|postponed"
    r"|не|бы|если|пропустила?|забыла?|хотела?|отложила?)\b"
)
# Someone else's deed is not the user's progress: the verb comes first, or after "I".
_OWN_DEED = re.compile(
    r"(?:(?:today|yesterday|just|finally|so|i've|we've|i|we|have|сегодня|вчера|наконец-то|наконец|я|мы),? )*(\S+)"
)
_SAME_SUBJECT = re.compile(r"(?:they|he|she|their|они|он|она)\b")
_TERMS = re.compile(
    r"^(?:(?:the|about|for|на|за) )?(?:[$€£]?\d[\d ,.]*(?:k|m|тыс\w*)?[.!]*$"
    r"|(?:budget|price|deadline|contact|бюджет|цена|срок|контакт)\b)"
)


@dataclass
class Background:
    """What the vault already knows."""

    workspace: Workspace
    goals: list[Goal] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    new_tasks: list[str] = field(default_factory=list)  # the titles that earlier entries of this filing gave

    @classmethod
    def read(cls, workspace: Workspace) -> "Background":
        goals = read_goals(workspace.vault, workspace.layout, workspace.now().date())
        return cls(workspace, goals, clients.read_cards(workspace))

    @cached_property
    def finishable(self) -> list[Task]:
        return finishing.finishable(task_list(self.workspace).all())

    def goal(self, title: str | None) -> Goal | None:
        return next((goal for goal in self.goals if goal.title == title), None)


def connect(entry: Entry, items: list[Item], known: Background, find_news: bool) -> tuple[list[Item], list[Unclear]]:
    """`find_news` is for entries that no model has read."""
    if entry.speaker is not None:
        return _forwarded(entry, known)
    spans = [(start, end) for start, end, _ in sentences_of(entry.text)]
    short = [span for span in spans if span[1] - span[0] <= MAX_SENTENCE_LENGTH]
    moves = _moved(entry, short, known)
    # A model may read "the dentist moved to Friday" as a second appointment.
    items = [item for item in items if item.kind != "task" or not any(item.quote in move.quote for move in moves)]
    items = items + moves + _finished(entry, short, known)
    known.new_tasks += [item.title for item in items if item.kind == "task" and not (item.repeat or item.subtasks)]
    if find_news:
        items = items + _news(entry, short, items, known)
    connected: list[Item] = []
    unsure: dict[str, Unclear] = {}
    for item in sorted(items, key=lambda item: entry.text.find(item.quote)):
        named = _named(item, known)
        if named.unsure or (item.kind == "crm_update" and not named.sure):
            candidates = tuple(card.path for card in named.unsure)
            unsure[item.quote] = Unclear(**words_of(item), reason="client", candidates=candidates)
        if item.kind == "crm_update":
            status = item.deal_status if len(named.sure) == 1 else None
            connected += [
                replace(item, client=card.path, title=card.names[0], deal_status=status) for card in named.sure
            ]
        else:
            connected.append(tie(item, known, named.sure))
    quotes = "\0".join([*(item.quote for item in connected), *unsure])
    said = (entry.text[start:end] for start, end in spans)
    left = [text for text in said if not (items and text.endswith(":")) and text not in quotes]
    return connected, [*unsure.values(), *([Unclear(**words_in(entry, " ".join(left)))] if left else [])]


def tie(item: Item, known: Background, cards: list[Card]) -> Item:
    """Priority 1 is urgent or a client's deadline, 2 serves the week or the month, 3 the year."""
    goal = known.goal(item.goal) or serving.goal_served(item.title if item.kind == "task" else item.quote, known.goals)
    priority = item.priority
    if priority is not None:
        priority = min(priority, 1 if cards and item.due else 4, serving.PRIORITIES[goal.level] if goal else 4)
    return replace(
        item,
        priority=priority,
        goal=goal.title if goal else None,
        client=cards[0].path if cards else None,
        labels=tuple(dict.fromkeys([*item.labels, *(clients.label(card.path) for card in cards)])),
    )


def _named(item: Item, known: Background) -> clients.Named:
    # A sentence may hold several tasks, of which only one is for the client that it names.
    named = clients.named_in(item.title, known.cards) if item.kind == "task" else clients.Named([], [])
    if item.kind == "crm_update" and (card := clients.new_card(known.workspace, item.quote)):
        same = clients.named_in(card.names[0], known.cards).sure
        known.cards += [] if same else [card]
        return clients.Named(same or [card], [])
    if not any(named) and (item.kind != "task" or verbs.tells_of_the_past(lowered(item.quote))):
        named = clients.named_in(item.quote, known.cards)
    if not any(named) and item.client:  # a model's guess, with no name in the words
        return clients.Named([], [card for card in known.cards if card.path == item.client])
    return named


def _finished(entry: Entry, spans: list[tuple[int, int]], known: Background) -> list[Item]:
    found = []
    for start, end in spans if entry.type in ("text", "voice") else ():
        sentence = entry.text[start:end]
        if not verbs.tells_of_the_past(lowered(sentence)):
            continue
        listed = [task.title for task in known.finishable]
        for title in finishing.finished_by(sentence, listed + sorted(set(known.new_tasks) - set(listed))):
            task = next((task for task in known.finishable if task.title == title), None)
            if not (task and finishing.was_added_after(known.workspace.writer.journal, task, entry)):
                found.append(Item(kind="task_done", title=title, **words_in(entry, sentence)))
    return found


def _moved(entry: Entry, spans: list[tuple[int, int]], known: Background) -> list[Item]:
    found = []
    timing = partial(read_timing, at=entry.at, date_order=known.workspace.settings[core.DATE_ORDER])
    for start, end in spans if entry.type in ("text", "voice") else ():
        sentence = entry.text[start:end]
        if not (move := moving.read_move(sentence, timing)):
            continue
        listed = [task for task in known.finishable if moving.is_named(task.title, move.rest)]
        fitting = [task.title for task in listed] + [new for new in known.new_tasks if moving.is_named(new, move.rest)]
        if len(fitting) == 1 and not (
            listed and finishing.was_added_after(known.workspace.writer.journal, listed[0], entry)
        ):
            found.append(
                Item(kind="task_moved", title=fitting[0], due=move.due, time=move.time, **words_in(entry, sentence))
            )
    return found


def _news(entry: Entry, spans: list[tuple[int, int]], items: list[Item], known: Background) -> list[Item]:
    news: list[Item] = []
    about_client = None  # where the last sentence's news of a client began
    quoted = {kind: "\0".join(i.quote for i in items if i.kind == kind) for kind in {item.kind for item in items}}
    for start, end in spans:
        sentence = entry.text[start:end]
        said, kinds = lowered(titles.plain(sentence)), {kind for kind in quoted if sentence in quoted[kind]}
        words = Item(kind="crm_update", title="", **words_in(entry, sentence))
        deed = _OWN_DEED.match(said)
        is_deed = not kinds and deed and verbs.tells_of_the_past(deed[1]) and not _NO_PROGRESS.search(said)
        if (is_deed or re.match(r"(?:progress|прогресс):", said)) and (goal := serving.goal_served(said, known.goals)):
            news.append(replace(words, kind="goal_progress", title=titles.title(sentence), goal=goal.title))
        names_one = clients.new_card(known.workspace, sentence) or any(clients.named_in(sentence, known.cards))
        # "Acme signed, so I need to invoice them" is news too; "send Acme the signed copy" is not.
        is_news = kinds <= {"decision", "task_done", "task_moved"} or (
            kinds == {"task"} and _tells_before_task(sentence, items)
        )
        if names_one and is_news:
            news.append(replace(words, deal_status=clients.deal_status(sentence)))
            about_client = start
        elif about_client is not None and not kinds and not is_deed and _goes_on(news[-1].quote, said, known):
            status = clients.deal_status(sentence) or news[-1].deal_status
            news[-1] = replace(news[-1], quote=entry.text[about_client:end], deal_status=status)
        else:
            about_client = None
    return news


def _goes_on(news: str, said: str, known: Background) -> bool:
    """Whether the next sentence is more of a client's news. All that follows "New client: Acme" is."""
    return bool(_SAME_SUBJECT.match(said) or _TERMS.search(said) or clients.new_card(known.workspace, news))


def _tells_before_task(sentence: str, items: list[Item]) -> bool:
    said = lowered(sentence)
    verb = next(lowered(item.title).split()[0] for item in items if sentence in item.quote)
    return verbs.tells_of_the_past(said[: max(said.find(verb), 0)]) or implied.is_awaited(said)


def _forwarded(entry: Entry, known: Background) -> tuple[list[Item], list[Unclear]]:
    """Someone else's words make no task and change no deal. They go on the sender's card, if there is one."""
    words = words_in(entry, entry.text)
    named = clients.named_in(entry.speaker or "", known.cards)
    if len(named.sure) == 1 and not named.unsure:
        return [Item(kind="crm_update", title=named.sure[0].names[0], client=named.sure[0].path, **words)], []
    return [], [Unclear(**words, reason="forwarded")]
