"""How likely it is that some words are about a task.

A small network weighs a few measures of likeness. The encoder then reads the likeliest titles together with the words,
since only so can it tell "pumped up the bike's tyres" from "Replace the bike's brake pads".
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from secondbrain.local_models.clauses import Mention
from secondbrain.local_models.encoder import softmax
from secondbrain.local_models.tensors import Floats
from secondbrain.local_models.tokens import Tokens

CLOSE_LOOKS, WORTH_A_LOOK = 2, 0.06
KINDS = ("todo", "event", "done", "off", "move", "still")


class Meaning(NamedTuple):
    whole: Floats  # of length 1, as is each row of `words`
    words: Floats
    rarity: Floats  # of each word, from 0 to 1
    letters: list[frozenset[str]]  # of each word, its pairs
    is_name: Floats  # of each word: 1 for a number, or a capital that opens no text


def meaning(text: str, tokens: Tokens, states: Floats) -> Meaning:
    kept = [n for n, (start, _) in enumerate(tokens.words) if text[start].isalnum()]
    spelt = [text[slice(*tokens.words[n])] for n in kept] or [""]
    pieces = [tokens.pieces[n] for n in kept] or [(0, 0)]
    # Tokens are numbered from the most common, and a word in several pieces is rarer than any of them.
    rarity = [min(sum(tokens.ids[a : b + 1]) / 30_000, 1) ** 0.5 for a, b in pieces]
    return Meaning(
        _unit(states[0]),
        _unit(np.array([states[a : b + 1].mean(0) for a, b in pieces]) - states.mean(0) / 2),
        np.array(rarity, np.float32) + 0.01,
        [frozenset(map("".join, pairwise(f"^^{word.lower()}"))) - {"^^"} for word in spelt],
        np.array([bool(n and word.istitle()) or word.isdigit() for n, word in enumerate(spelt)], np.float32),
    )


def measures(mention: Mention, clause: Meaning, name: Meaning, titles: Sequence[Meaning]) -> Floats:
    """A row for each title. Each measure is also given as its lead over the best other title."""
    own = np.array([_compared(clause, title) + _compared(name, title) for title in titles], np.float32)
    ranked = np.sort(np.concatenate([own, np.median(own, 0, keepdims=True) - 0.1]), 0)
    lead = own - np.where(own >= ranked[-1], ranked[-2], ranked[-1])
    kind = [mention.label.rstrip("!") == each for each in KINDS]
    about = [*kind, mention.label.endswith("!"), np.log(len(name.words)), np.log(len(titles))]
    sizes = np.log([[len(title.words)] for title in titles])
    return np.concatenate([own, lead, sizes, np.tile(about, (len(titles), 1))], 1, dtype=np.float32)


def chances(measured: Floats, weights: Mapping[str, Floats]) -> Floats:
    """First that the words are about none of the tasks, and then for each."""
    x = (measured - weights["mean"]) / weights["spread"]
    hidden = np.maximum(x @ weights["0.weight"] + weights["0.bias"], 0)  # for each of several networks
    scores = (hidden @ weights["2.weight"] + weights["2.bias"])[..., 0]
    return np.asarray(softmax(np.pad(scores, ((0, 0), (1, 0)))).mean(0))


def likeliest(first_chances: Floats) -> list[int]:
    """The places of the titles that get a closer look."""
    places = np.argsort(-first_chances[1:])[:CLOSE_LOOKS]
    return [int(place) for place in places if first_chances[place + 1] >= WORTH_A_LOOK]


def seen_together(states: Floats, title_length: int) -> Floats:
    """Of a title and a clause that were read as one text."""
    return np.concatenate([states[0], states[1:title_length].mean(0), states[title_length:].mean(0)])


def _compared(said: Meaning, title: Meaning) -> list[float]:
    """By meaning and by spelling: how much of each the other has, what is most missed, and the rarest in common."""
    alike = said.words @ title.words.T
    spelt = np.array([[len(a & b) / max(len(a | b), 1) for b in title.letters] for a in said.letters]) ** 2
    found = [float(said.whole @ title.whole)]
    for table in (alike, spelt):
        for best, side in ((table.max(0), title), (table.max(1), said)):
            missed = (1 - best) * side.rarity
            shares = (best @ side.rarity / side.rarity.sum(), missed.max(), (best * side.rarity).max())
            found += [*shares, (missed * side.is_name).max(), (best * side.is_name).max(), best[0], best[-1]]
    return found


def _unit(rows: Floats) -> Floats:
    return np.asarray(rows / np.linalg.norm(rows, axis=-1, keepdims=True))
