"""From the encoder's states to clauses. Each word has a label, a role, and a chance of opening a new stretch."""

from collections.abc import Mapping
from itertools import groupby, pairwise

import numpy as np

from secondbrain.local_models.clauses import AFFAIRS, LABELS, ROLES, TAGS, Affair, Affairs, Clause, Span, Tagged
from secondbrain.local_models.encoder import head, softmax
from secondbrain.local_models.tensors import Floats
from secondbrain.local_models.tokens import Tokens

# The words of a clause are far from independent witnesses, so their labels count for less than its boundaries.
LABEL_WEIGHT = 0.5
_ROLE_WEIGHTS = (1, 2, 1, 2)  # a word too many in a title is better than one too few
WITH_THE_SUBJECT = 0.07  # of its chance, from which a word beside it belongs to it
_TO_DO = [LABELS.index("todo"), LABELS.index("event")]
_NAMES = slice(TAGS.index("who"), TAGS.index("at") + 1)


def scores(states: Floats, tokens: Tokens, weights: Mapping[str, Floats]) -> Floats:
    """A word is seen by its first and last token, beside the word before it."""
    pieces = np.array(tokens.pieces, int).reshape(-1, 2)
    return head(np.concatenate([states[pieces[:, 0]], states[pieces[:, 1]], states[pieces[:, 0] - 1]], 1), weights)


def clauses(scored: Floats, words: list[Span]) -> list[Clause]:
    """They cover every word. Plain diary has the empty label."""
    if not words:
        return []
    labels, roles, opens = map(softmax, np.split(scored, [len(LABELS), len(LABELS) + len(ROLES)], 1))
    found, free = list[Clause](), 0  # the words from `free` on are no to-do's yet
    for first, end in _stretches(labels, opens, words):
        chances = labels[first:end].mean(0)
        joined = chances.copy()
        joined[_TO_DO[int(chances[_TO_DO].argmax())]] = chances[_TO_DO].sum()
        parts = _parts((roles[first:end] * _ROLE_WEIGHTS).argmax(1).tolist(), words[first:end])
        span = words[first][0], words[end - 1][1]
        core = first + next((n for n, word in enumerate(words[first:end]) if parts[0] and word[0] >= parts[0][0][0]), 0)
        subject = _subject(roles[free:core, ROLES.index("about")], words[free:core])
        found.append(Clause(LABELS[joined.argmax()], *span, *parts, tuple(chances.tolist()), *subject))
        free = end if joined.argmax() in _TO_DO and parts[0] else free
    return found


def affairs(scored: Floats, words: list[Span]) -> Affairs:
    """By the second tagger, which also gives each word a tag. Plain clauses are left out."""
    found = Affairs([], [])
    if not words:
        return found
    labels, roles, opens, tags = map(softmax, np.split(scored, np.cumsum([len(AFFAIRS), len(ROLES), 2]), 1))
    for first, end in _stretches(labels, opens, words):
        if (chances := labels[first:end].mean(0)).argmax():
            parts = _parts(roles[first:end].argmax(1).tolist(), words[first:end])
            span = words[first][0], words[end - 1][1]
            found.clauses.append(Affair(AFFAIRS[chances.argmax()], *span, float(chances.max()), *parts))
    # The words of one name may differ on what sort of name it is.
    sorts = np.concatenate([tags[:, :1], tags[:, _NAMES].sum(1, keepdims=True), tags[:, _NAMES.stop :]], 1)
    for sort, group in groupby(range(len(words)), lambda place: int(sorts[place].argmax())):
        places = list(group)
        if sort:
            chances = tags[places].mean(0)
            tag = _NAMES.start + chances[_NAMES].argmax() if sort == 1 else _NAMES.stop + sort - 2
            span = words[places[0]][0], words[places[-1]][1]
            found.tagged.append(Tagged(TAGS[tag], *span, float(sorts[places, sort].mean())))
    return found


def _stretches(labels: Floats, opens: Floats, words: list[Span]) -> list[Span]:
    # "They're" is one word to a reader.
    opens[[n for n, (before, word) in enumerate(pairwise(words), 1) if before[1] == word[0]]] = (1, 0)
    return list(pairwise([*_starts(np.log(labels + 1e-6), np.log(opens + 1e-6)), len(words)]))


def _subject(chances: Floats, words: list[Span]) -> tuple[tuple[Span, ...], float]:
    """The words that are likeliest to be what a later "it" stands for. Their chance is small if they lie far back."""
    if not len(chances):
        return (), 0
    first = last = int(chances.argmax())
    goes_with_it = [
        chance >= WITH_THE_SUBJECT * chances[first] and end - start > 1
        for chance, (start, end) in zip(chances, words, strict=False)
    ]
    while first and goes_with_it[first - 1]:
        first -= 1
    while last + 1 < len(chances) and goes_with_it[last + 1]:
        last += 1
    return ((words[first][0], words[last][1]),), float(chances.max())


def _starts(labels: Floats, opens: Floats) -> list[int]:
    """Viterbi: a label changes only where a stretch opens."""
    best, steps = labels[0] * LABEL_WEIGHT, []
    for label, (goes_on, opened) in zip(labels[1:], opens[1:], strict=True):
        anew = best.max() + opened
        steps.append((anew > best + goes_on, int(best.argmax())))
        best = np.maximum(best + goes_on, anew) + label * LABEL_WEIGHT
    starts, label = [], int(best.argmax())
    for place, (is_opened, before) in reversed(list(enumerate(steps, 1))):
        if is_opened[label]:
            starts.append(place)
            label = before
    return [0, *reversed(starts)]


def _parts(roles: list[int], words: list[Span]) -> tuple[tuple[Span, ...], tuple[Span, ...], tuple[Span, ...]]:
    spans: list[list[Span]] = [[] for _ in ROLES]
    for role, group in groupby(zip(roles, words, strict=True), lambda pair: pair[0]):
        run = [word for _, word in group]
        spans[role].append((run[0][0], run[-1][1]))
    return tuple(spans[1]), tuple(spans[2]), tuple(spans[3])
