"""Where the marks of each picture go. The templates draw them as SVG."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from secondbrain.garden.graph import Neighbourhood
    from secondbrain.garden.health import DayScore

ROW_HEIGHT = 30
MOST_ROWS = 9


class Neighbour(NamedTuple):
    path: str
    title: str
    side: int  # -1 links here, and 1 is linked to
    y: float  # from the middle
    both_ways: bool


class Butterfly(NamedTuple):
    neighbours: list[Neighbour]
    height: int
    omitted: int


def butterfly(around: Neighbourhood) -> Butterfly:
    """Two columns, since names stay readable there at a phone's width, and in a ring they do not."""
    centre, *others = around.nodes
    incoming = {edge.source for edge in around.edges if edge.target == centre.path}
    outgoing = {edge.target for edge in around.edges if edge.source == centre.path}
    left = [node for node in others if node.path not in outgoing]
    right = [node for node in others if node.path in outgoing - incoming]
    mutual = incoming & outgoing
    for node in reversed(others):  # these go to the top, so that they are not cut off
        if node.path in mutual:
            min(right, left, key=len).insert(0, node)
    neighbours = [
        Neighbour(node.path, node.title, side, (row - (len(nodes) - 1) / 2) * ROW_HEIGHT, node.path in mutual)
        for side, nodes in ((-1, left[:MOST_ROWS]), (1, right[:MOST_ROWS]))
        for row, node in enumerate(nodes)
    ]
    rows = min(max(len(left), len(right), 2), MOST_ROWS)
    return Butterfly(neighbours, rows * ROW_HEIGHT, around.omitted + len(others) - len(neighbours))


def trend(readings: Sequence[DayScore]) -> list[tuple[float, float, DayScore]]:
    """Percentages of the chart's width and height: time runs to the right, and a score of 100 is at the top."""
    days = (readings[-1].date - readings[0].date).days if readings else 0
    return [
        (round(100 * (one.date - readings[0].date).days / days, 2) if days else 100, round(100 - one.score, 1), one)
        for one in readings
    ]
