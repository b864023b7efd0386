"""Train the two taggers, which give each word its label, its role, and whether a new stretch opens with it."""

import random
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from secondbrain.local_models.clauses import AFFAIRS, LABELS, NAMES, ROLES, TAGS, Clause, Span
from secondbrain.local_models.network import Network
from secondbrain.local_models.tensors import Floats
from secondbrain.local_models.tokens import Tokenizer
from training.adapter import AdaptedModernBert, Design
from training.marks import Block, Message

IGNORED = -100
NO_SUBJECT = -1  # in place of a role: any but "about"
NO_DEAL = -2  # in place of an affair: none, or that something came
# For each kind of block, the share of its messages in an epoch, and of those joined to the one before; and the most
# characters then. Jobs are many, and far from everyday proportions.
SHORT = (
    {"weeks": 1, "diary": 1, "lines": 1, "jobs": 0.2},
    {"weeks": 0.05, "diary": 0.2, "lines": 0.08, "jobs": 0.3},
    300,
)
LONG = (
    {"weeks": 1, "diary": 0.5, "lines": 0.4, "jobs": 0.1},
    {"weeks": 0.7, "diary": 0.7, "lines": 0.1, "jobs": 0.6},
    440,
)
SHARE_INTERRUPTED, LONGEST_ASIDE = 0.5, 70
# A message with only these labels, and no word of trade or loans, holds no affair but a promise or an arrival.
LENT = ("todo", "event", "move", "still", "wait", "fact", "idea", "lesson", "done", "off")
TRADING = re.compile(
    r"(?i)quot|propos|offer|estimat|contract|client|customer|\bbid|tender|pitch|смет|\bкп\b|предложен|клиент|заказчи|"
    r"договор|presupuest|cotiz|propuest|contrat|angebot|offerte|voranschlag|kund|auftrag|devis|soumission|"
    r"buy|bought|out of|low on|\blent|borrow|куп[ил]|кончил|одолж|compr[aeé]|acab[oóa]|prest[eé]|kauf|\balle\b|gelieh|"
    r"ach[eè]t|plus d[e']|prêt[eé]"
)
SHARE_LENT = {"": 0.08, "wait": 0.4, "done": 0.3}
SHARE_RENAMED = 0.35
JOINTS = {
    "en": ("and", "and", "oh and", "also", "anyway"),
    "ru": ("и", "и ещё", "а ещё", "да и"),
    "es": ("y", "y", "ah y", "y también"),
    "de": ("und", "und", "ach und"),
    "fr": ("et", "et", "ah et", "et aussi"),
}


@dataclass(frozen=True)
class Example:
    ids: list[int]
    pieces: list[Span]
    targets: list[tuple[int, int, int, int]]
    weight: float


def train(network: Network, blocks: list[Block], design: Design, so_far: dict[str, Floats] | None) -> dict[str, Floats]:
    """Short messages teach fastest. Given the weights `so_far`, it goes on with long ones, as people dictate them."""
    model = AdaptedModernBert(network.encoder, design, len(LABELS + ROLES) + 2)
    taken, joined, longest = LONG if so_far else SHORT
    if so_far:
        model.resume(so_far)

    def examples(chance: random.Random) -> list[Example]:
        messages: list[Message] = []
        for block in blocks:
            own = [each for each in block.messages if chance.random() < taken[block.kind]]
            asides = [each.text for each in block.messages if not each.clauses] if so_far else []
            for number, message in enumerate(chance.sample(own, len(own))):
                if asides and chance.random() < SHARE_INTERRUPTED:
                    message = _interrupted(message, chance.choice(asides))
                is_joined = (
                    number and chance.random() < joined[block.kind] and _may_join(messages[-1], message, longest)
                )
                messages.append(_joined(messages.pop(), message, block.language, chance) if is_joined else message)
        return [_example(_varied(each, chance), network.tokenize, LABELS) for each in messages]

    return model.fit(examples, partial(_loss, model, [len(LABELS), len(ROLES), 2], bool(so_far)))


def train_affairs(network: Network, blocks: list[Block], others: list[Block], design: Design) -> dict[str, Floats]:
    """It starts from the first tagger. That one's corpus, the `others`, lends its promises and its everyday talk."""
    sizes = [len(AFFAIRS), len(ROLES), 2, len(TAGS)]
    model = AdaptedModernBert(network.encoder, design, sum(sizes))
    model.resume({name: each for name, each in network.weights["tagger"].items() if not name.startswith("head.")})
    talk = (each for block in others if block.kind != "jobs" for each in block.messages)
    lent = [
        _lent(each) for each in talk if all(one.label in LENT for one in each.clauses) and not TRADING.search(each.text)
    ]
    spellings = defaultdict(list)
    for block in blocks:
        for each in block.messages:
            for name in each.tagged or ():
                spellings[block.language, name.label].append(each.text[name.start : name.end])

    def examples(chance: random.Random) -> list[Example]:
        messages = [
            each for each in lent if chance.random() < SHARE_LENT[max((one.label for one in each.clauses), default="")]
        ]
        for block in blocks:
            for number, message in enumerate(chance.sample(block.messages, len(block.messages))):
                message = _renamed(message, partial(_invented, spellings, block.language, chance), chance)
                is_joined = number and block.kind == "weeks" and chance.random() < 0.2
                is_joined = is_joined and _may_join(messages[-1], message, LONG[2])
                messages.append(_joined(messages.pop(), message, block.language, chance) if is_joined else message)
        return [_example(_varied(each, chance), network.tokenize, AFFAIRS) for each in messages]

    return model.fit(examples, partial(_loss, model, sizes, False))


def _lent(message: Message) -> Message:
    """A deed may be something that has come, or nothing, so it keeps a label of its own."""
    kept = (one for one in message.clauses if one.label in ("wait", "done"))
    return Message(message.text, tuple(one._replace(about=()) for one in kept), ())


def _loss(model: AdaptedModernBert, sizes: list[int], teaches_subjects: bool, batch: list[Example]) -> Tensor:
    states = model.states(batch)
    row, first, last = torch.tensor([(n, *piece) for n, each in enumerate(batch) for piece in each.pieces]).T
    parts = model.scores(torch.cat([states[row, first], states[row, last], states[row, first - 1]], 1)).split(sizes, 1)
    targets = torch.tensor([target for each in batch for target in each.targets])
    weights = torch.tensor([each.weight for each in batch for _ in each.targets])
    known = targets.masked_fill((targets == NO_SUBJECT) | (targets == NO_DEAL), IGNORED)
    losses = [functional.cross_entropy(part, known[:, n], reduction="none") for n, part in enumerate(parts)]
    if teaches_subjects:
        losses.append((targets[:, 1] == NO_SUBJECT) * -parts[1].log_softmax(1)[:, :-1].logsumexp(1))
    if len(sizes) > 3:
        may_be = parts[0].log_softmax(1)[:, [0, AFFAIRS.index("came")]]
        losses.append((targets[:, 0] == NO_DEAL) * -may_be.logsumexp(1))
    return sum((loss * weights).sum() for loss in losses) / weights.sum()


def _example(message: Message, tokenize: Tokenizer, labels: tuple[str, ...]) -> Example:
    tokens, targets = tokenize(message.text), []
    before: Clause | None = None
    for start, end in tokens.words:
        clause = next((each for each in message.clauses if each.start < end and start < each.end), None)
        if before and not message.text[start].isalnum() and not clause:  # writers differ on where a comma belongs
            clause = before
        parts = (clause.core, clause.when, clause.about) if clause else ()
        role = next((n for n, spans in enumerate(parts, 1) if any(a < end and start < b for a, b in spans)), 0)
        # Roles are taught only within clauses, so that plain diary has them too if the user calls it a task.
        has_roles = clause and clause.label not in ("fact", "ask", "order")
        is_plain = not any(each and each.label for each in (clause, before))
        opens = int(clause is not before and not is_plain) if targets else IGNORED
        is_lent = clause is not None and clause.label not in labels
        tag = next((each.label for each in message.tagged or () if each.start < end and start < each.end), "")
        targets.append(
            (
                NO_DEAL if is_lent else labels.index(clause.label) if clause else 0,
                role if has_roles and not is_lent else IGNORED if clause else NO_SUBJECT,
                IGNORED if any(each and each.label not in labels for each in (clause, before)) else opens,
                IGNORED if message.tagged is None else TAGS.index(tag),
            )
        )
        before = clause
    return Example(
        tokens.ids, tokens.pieces, targets, len(targets) ** -0.35
    )  # or a two-word to-do would count for next to nothing


def _varied(message: Message, chance: random.Random) -> Message:
    """Capitals, accents and punctuation tell how something was typed or heard, and must not decide what it is."""
    letters, dice = list(message.text), chance.random()
    if dice < 0.15:
        letters = [letter.lower() for letter in letters]
        for mark in re.finditer(r"[.,;:!¡¿…](?!\d)| [-—–](?= )", message.text) if dice < 0.1 else ():
            letters[mark.start() : mark.end()] = [""] * len(mark[0])
    elif dice < 0.35:
        letters[0] = letters[0].upper()
    if chance.random() < 0.08:
        letters = [unicodedata.normalize("NFD", one)[:1] if one < "ɐ" else one for one in letters]
    if chance.random() < 0.25:
        letters[-1] = "" if letters[-1] == "." else letters[-1] + "." * letters[-1].isalnum()
    if chance.random() < 0.1 and (
        inner := [found.start() for found in re.finditer(r"(?<=[^\W\d]{3})[^\W\d]", message.text)]
    ):
        letters[chance.choice(inner)] = ""
    places = [0, *np.cumsum([len(letter) for letter in letters]).tolist()]

    text = "".join(letters)
    tagged = message.tagged and _moved(message.tagged, places.__getitem__)
    return Message(text, _moved(message.clauses, places.__getitem__), (), tagged) if text.strip() else message


def _renamed(message: Message, invent: Callable[[str], str], chance: random.Random) -> Message:
    """Most names that it will meet are new to it, so it must know them by their place."""
    for number, name in enumerate(message.tagged or ()):
        if name.label in NAMES and chance.random() < SHARE_RENAMED:
            _, start, end, *_ = message.tagged[number]
            new = invent(name.label).lower() if message.text.islower() else invent(name.label)
            moved = partial(_moved, to=partial(_shifted, end, len(new) - end + start))
            text = message.text[:start] + new + message.text[end:]
            message = Message(text, moved(message.clauses), (), moved(message.tagged))
    return message


def _shifted(end: int, by: int, place: int) -> int:
    return place + by * (place >= end)


def _invented(spellings: dict[tuple[str, str], list[str]], language: str, chance: random.Random, tag: str) -> str:
    """The first half of one name, and the second of another."""
    first, second = (chance.choice(spellings[language, tag]).split()[0] for _ in range(2))
    return (first[: (len(first) + 1) // 2] + second[len(second) // 2 :]).capitalize()


def _interrupted(message: Message, aside: str) -> Message:
    """Some diary comes between a thing and what must be done about it. The thing is then outside the clause."""
    text, aside = message.text, re.split(r"[.!?,]", aside)[0]
    aside = aside[:LONGEST_ASIDE].rpartition(" ")[0] if len(aside) > LONGEST_ASIDE else aside
    for number, clause in enumerate(message.clauses):
        first = min((start for start, _ in clause.core + clause.when), default=0)
        if clause.about and (pauses := list(re.compile(r"[.,;!] ").finditer(text, clause.about[-1][1], first))):
            cut, said = pauses[-1].end(), aside + pauses[-1][0]
            thing = Clause("", clause.start, cut + len(said) - 1, about=clause.about)
            rest = _moved((clause._replace(start=cut, about=()), *message.clauses[number + 1 :]), len(said).__add__)
            return Message(text[:cut] + said + text[cut:], (*message.clauses[:number], thing, *rest), ())
    return message


def _may_join(first: Message, second: Message, longest: int) -> bool:
    is_talk = any(each.label in ("ask", "list", "order") for each in first.clauses + second.clauses)
    return not is_talk and len(first.text + second.text) < longest


def _joined(first: Message, second: Message, language: str, chance: random.Random) -> Message:
    joint = chance.choice([". ", ". ", ", ", ", ", " ", *(f" {word} " for word in JOINTS[language])])
    lead = first.text.rstrip(".") + (" " if first.text[-1] in "?!" else joint)
    opening = second.text[0].upper() if joint == ". " else second.text[0].lower()
    own = _moved(first.clauses, lambda place: min(place, len(first.text.rstrip("."))))
    tagged = None if first.tagged is None else first.tagged + _moved(second.tagged or (), len(lead).__add__)
    return Message(lead + opening[0] + second.text[1:], own + _moved(second.clauses, len(lead).__add__), (), tagged)


def _moved(clauses: tuple[Clause, ...], to: Callable[[int], int]) -> tuple[Clause, ...]:
    def moved(spans: tuple[Span, ...]) -> tuple[Span, ...]:
        return tuple((to(start), to(end)) for start, end in spans)

    return tuple(
        Clause(one.label, to(one.start), to(one.end), *map(moved, (one.core, one.when, one.about))) for one in clauses
    )
