"""How well the learned parts do on blocks that they have not seen."""

from collections import defaultdict
from statistics import mean

import numpy as np

from secondbrain.local_models import likeness
from secondbrain.local_models.clauses import AFFAIRS, NAMES, TAGS, Clause, words_at
from secondbrain.local_models.network import Network
from training.marks import Block
from training.matching import Case

GROUPS = {
    "to do": ("todo", "event"),
    "done or off": ("done", "off", "done!", "off!"),
    "moved": ("move", "move!"),
    "list": ("list",),
    "thought": ("idea", "lesson", "decision"),
}
GROUPS_OF_AFFAIRS = {
    "name": NAMES,
    "detail": TAGS[5:],
    "deal": AFFAIRS[1:7],
    "promise": ("wait",),
    "arrival": ("came",),
    "goal": ("week", "month", "year"),
    "list": ("add", "tick"),
    "request": AFFAIRS[AFFAIRS.index("show") :],
}


def of_tagging(network: Network, blocks: list[Block]) -> dict[str, float]:
    """A clause is found if one of its group overlaps it, and right if it overlaps one of its group."""
    figures = defaultdict(list)
    for block in blocks:
        for message, read in zip(block.messages, network.clauses([each.text for each in block.messages]), strict=True):
            for group, labels in GROUPS.items():
                wanted, given = ([one for one in each if one.label in labels] for each in (message.clauses, read))
                figures[f"{group}: right"] += [_partner(one, wanted) is not None for one in given]
                figures[f"{group}: found"] += [_partner(one, given) is not None for one in wanted]
                if group == "to do":
                    figures[f"{block.language}: found"] += [_partner(one, given) is not None for one in wanted]
                    figures["spared"] += [] if wanted else [not given]
                    for one, other in ((one, other) for one in wanted if (other := _partner(one, given))):
                        figures["same title"].append(_same(message.text, one.core, other.core))
                        figures["same date"].append(_same(message.text, one.when, other.when))
    return {name: round(mean(values), 3) for name, values in sorted(figures.items()) if values}


def of_affairs(network: Network, blocks: list[Block]) -> dict[str, float]:
    """The same for the second tagger, whose label must be the very one. A name must have the same words."""
    figures = defaultdict(list)
    for block in blocks:
        for message, read in zip(block.messages, network.affairs([each.text for each in block.messages]), strict=True):
            for group, labels in GROUPS_OF_AFFAIRS.items():
                wanted, given = (
                    [(one.start, one.end, one[0]) for one in each if one[0] in labels]
                    for each in ((*message.clauses, *(message.tagged or ())), (*read.clauses, *read.tagged))
                )
                for name, own, others in (("found", wanted, given), ("right", given, wanted)):
                    figures[f"{group}: {name}"] += [any(_is_like(one, each, group) for each in others) for one in own]
    return {name: round(mean(values), 3) for name, values in sorted(figures.items()) if values}


def _is_like(one: tuple[int, int, str], other: tuple[int, int, str], group: str) -> bool:
    return one[:2] == other[:2] if group == "name" else one[2] == other[2] and one[0] < other[1] and other[0] < one[1]


def of_matching(network: Network, cases: list[Case], closely: bool) -> dict[str, float]:
    """For each chance from which we might act: the share of matches found, and of choices that are right."""
    figures = defaultdict(list)
    for case in cases:
        chances = likeness.chances(case.measured, network.weights["likeness"])
        bearings = network.looked_closer(case.mention, case.titles, chances) if closely else []
        chances = np.array([each.chance for each in bearings]) if closely else chances[1:]
        if bearings and case.answer and (relations := bearings[case.answer - 1].relations):
            figures["relation"].append(int(np.argmax(relations)) == case.relation)
        kind = "again" if case.mention.label in GROUPS["to do"] else "change"
        for least in (0.3, 0.5, 0.7, 0.8, 0.9):
            choice = int(chances.argmax()) + 1 if chances.max() >= least else 0
            figures[f"{kind} from {least}: found"] += [choice == case.answer] * bool(case.answer)
            figures[f"{kind} from {least}: right"] += [choice == case.answer] * bool(choice)
    return {name: round(mean(values), 3) for name, values in sorted(figures.items()) if values}


def _partner(clause: Clause, others: list[Clause]) -> Clause | None:
    def shared(other: Clause) -> int:
        return min(clause.end, other.end) - max(clause.start, other.start)

    return max((other for other in others if shared(other) > 1), key=shared, default=None)


def _same(text, first, second) -> bool:
    return words_at(text, first).strip(" .,").split() == words_at(text, second).strip(" .,").split()
