"""Merge two machines' edits of one note. What either added is kept, once, and no marker is ever written.

Each piece of each side is traced to a piece of the common ancestor, or is new. Where both sides
edited a piece, their edits are merged word by word; if they clash, ours stays and the clash is returned.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from secondbrain.backup.pieces import Piece, join, split
from secondbrain.diffing import compare
from secondbrain.vault.bullets import MARKED

ALIKE = 60  # of 100: a line this much like one that went is taken to be that line, edited
MAX_PAIRS = 250_000


@dataclass(frozen=True)
class Clash:
    ours: str
    theirs: str


@dataclass
class MergedNote:
    text: str = ""
    clashes: list[Clash] = field(default_factory=list)
    # Tasks that one side moved to another note and the other edited here: by block id, the old and the new line.
    moved: dict[str, tuple[str, str]] = field(default_factory=dict)


def merge_note(base: str, ours: str, theirs: str, day: date, elsewhere: frozenset[str] = frozenset()) -> MergedNote:
    """`elsewhere` holds the block ids of the tasks that have turned up in other notes."""
    merged = MergedNote()
    properties, bodies = zip(*(split(text, day) for text in (base, ours, theirs)), strict=True)
    merged.text = join(_Merge(properties, merged, frozenset()).pieces(), _Merge(bodies, merged, elsewhere).pieces())
    return merged


def merge_words(base: str, ours: str, theirs: str) -> str | None:
    """None when both changed the same words."""
    if ours in (base, theirs) or theirs == base:
        return theirs if ours == base else ours
    old, *sides = (re.findall(r"\s*\S+|\s+", text) for text in (base, ours, theirs))
    edits = {
        (start, end, "".join(new[first:last]))
        for new in sides
        for operation, start, end, first, last in compare(old, new)
        if operation != "equal"
    }
    text, done, previous = "", 0, None
    for start, end, words in sorted(edits):
        if start < done or (start, end) == previous:
            return None
        text, done, previous = text + "".join(old[done:start]) + words, end, (start, end)
    return text + "".join(old[done:])


@dataclass
class _Side:
    versions: dict[int, Piece] = field(default_factory=dict)  # of the ancestor's pieces that it still has
    in_place: set[int] = field(default_factory=set)  # those of them that it did not move
    # What it put before each of the ancestor's pieces: something new, or the number of a piece that it moved.
    added: dict[int, list[Piece | int]] = field(default_factory=lambda: defaultdict(list))
    rewrote: dict[int, int] = field(default_factory=dict)  # for a piece that gave way to new text, where that is


class _Merge:
    def __init__(self, versions: Sequence[list[Piece]], into: MergedNote, elsewhere: frozenset[str]) -> None:
        self._base, ours, theirs = versions
        self._ours, self._theirs = _trace(self._base, ours), _trace(self._base, theirs)
        self._into = into
        self._elsewhere = elsewhere

    def pieces(self) -> list[Piece]:
        ours, theirs = self._ours, self._theirs
        order: list[Piece | int] = []
        for number in range(len(self._base) + 1):
            order += self._interleave(ours.added[number], theirs.added[number])
            moved = any(number in side.versions and number not in side.in_place for side in (ours, theirs))
            if number < len(self._base) and not moved:
                order.append(number)
        both = ours.rewrote.keys() & theirs.rewrote.keys()
        for here, there in sorted({(ours.rewrote[n], theirs.rewrote[n]) for n in both}):  # both texts stand in the note
            mine, other = self._text(ours.added[here]), self._text(theirs.added[there])
            if mine != other and Clash(mine, other) not in self._into.clashes:
                self._into.clashes.append(Clash(mine, other))
        found: dict[object, Piece] = {}
        for position, item in enumerate(order):
            if isinstance(item, int):
                if item not in found and (piece := self._merged(item)):
                    found[item] = piece
            elif (twin := found.setdefault(item.name or (position,), item)).text != item.text:
                # Both added it, and one may have gone on to file it.
                shorter, longer = sorted((twin, item), key=lambda piece: len(piece.text))
                if longer.text.startswith(shorter.text + "\n") or _is_filed_bullet(longer.text, shorter.text):
                    found[item.name] = longer
                else:
                    self._into.clashes.append(Clash(twin.text, item.text))
        return list(found.values())

    def _merged(self, number: int) -> Piece | None:
        old, ours, theirs = self._base[number], self._ours.versions.get(number), self._theirs.versions.get(number)
        if ours is None or theirs is None:
            left = ours or theirs
            if left is None or left.text == old.text:
                return None
            if old.name and old.name in self._elsewhere:
                self._into.moved[old.name] = (old.text, left.text)
                return None
            return left  # an edit outweighs a deletion
        text = merge_words(old.text, ours.text, theirs.text)
        if text is None:
            self._into.clashes.append(Clash(ours.text, theirs.text))
        return replace(
            ours, text=ours.text if text is None else text, gap=(theirs if ours.gap == old.gap else ours).gap
        )

    def _interleave(self, ours: list[Piece | int], theirs: list[Piece | int]) -> list[Piece | int]:
        """What both added at one place: once what is the same, and entries in the order of their times."""
        if not ours or not theirs:
            return ours or theirs
        keys = ([item if isinstance(item, int) else item.key for item in side] for side in (ours, theirs))
        found: list[Piece | int] = []
        for operation, start, end, first, last in compare(*keys):
            mine, other = ours[start:end], theirs[first:last]
            if operation == "equal":
                found += mine + [item for item in other if isinstance(item, Piece) and item.name]
                continue
            runs = [*_by_entry(mine), *_by_entry(other)]
            for _, run in sorted(runs, key=lambda run: run[0]):
                head = run[0]
                if found and isinstance(head, Piece) and not head.gap and self._needs_gap(found[-1], head):
                    run[0] = replace(head, gap="\n")
                found += run
        return found

    def _needs_gap(self, above: Piece | int, below: Piece) -> bool:
        """Two machines' paragraphs must not run into one. Lists, tables and properties go on."""
        texts = (self._base[above].text if isinstance(above, int) else above.text, below.text)
        return not all(re.match(r"\s*([-*+|]|\d+[.)])", text) for text in texts)

    def _text(self, items: list[Piece | int]) -> str:
        return "\n".join(item.text for item in items if isinstance(item, Piece))


def _is_filed_bullet(text: str, before: str) -> bool:
    """Whether `text` is `before` with the mark, and with the id that a typed bullet gets at the same time."""
    unmarked = MARKED.sub("", text)
    return unmarked != text and before in (unmarked, re.sub(r"\s+\^sb-\w+$", "", unmarked))


def _by_entry(items: list[Piece | int]) -> list[tuple[str, list[Piece | int]]]:
    """Each entry with the text typed below it, under a time that never goes back."""
    runs: list[tuple[str, list[Piece | int]]] = []
    for item in items:
        time = item.time if isinstance(item, Piece) else None
        if time or not runs:
            runs.append((max(time or "", runs[-1][0] if runs else ""), []))
        runs[-1][1].append(item)
    return runs


def _trace(base: list[Piece], new: list[Piece]) -> _Side:
    opcodes = compare([piece.key for piece in base], [piece.key for piece in new])
    origin = {j + n: i + n for operation, i, end, j, _ in opcodes if operation == "equal" for n in range(end - i)}
    in_place = set(origin.values())
    gone = {piece.key: number for number, piece in enumerate(base) if number not in in_place}
    uses = Counter(piece.key for piece in new)
    for position, piece in enumerate(new):
        if position not in origin and uses[piece.key] == 1 and piece.key in gone:
            origin[position] = gone[piece.key]
    traced = set(origin.values())
    for operation, start, end, first, last in opcodes:
        if operation == "replace":
            olds = {n: base[n] for n in range(start, end) if n not in traced and base[n].is_known_by_its_words}
            news = {n: new[n] for n in range(first, last) if n not in origin and new[n].is_known_by_its_words}
            for number, position in _pair(olds, news):
                origin[position] = number
                in_place.add(number)

    side, anchor = _Side(in_place=in_place), 0
    anchors = {}
    for position, piece in enumerate(new):
        source = origin.get(position)
        if source is not None:
            side.versions[source] = piece
        if source is not None and source in in_place:
            anchor = source + 1
        else:
            side.added[anchor].append(piece if source is None else source)
            anchors[position] = anchor
    for operation, start, end, first, last in opcodes:
        fresh = [anchors[n] for n in range(first, last) if n not in origin and new[n].is_known_by_its_words]
        if operation == "replace" and fresh:
            side.rewrote |= {number: fresh[0] for number in range(start, end) if number not in side.versions}
    return side


def _pair(olds: dict[int, Piece], news: dict[int, Piece]) -> list[tuple[int, int]]:
    """Which new lines are old ones edited: the most alike first, and never crossing."""
    from rapidfuzz.fuzz import ratio

    if len(olds) * len(news) > MAX_PAIRS:
        return []
    scores = [(ratio(old.text, new.text), i, j) for i, old in olds.items() for j, new in news.items()]
    pairs: list[tuple[int, int]] = []
    for score, i, j in sorted(scores, key=lambda scored: -scored[0]):
        is_extended = news[j].text.startswith(olds[i].text)
        if (score >= ALIKE or is_extended or len(scores) == 1) and all((i - a) * (j - b) > 0 for a, b in pairs):
            pairs.append((i, j))
    return pairs
