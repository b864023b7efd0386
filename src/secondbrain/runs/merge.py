"""Carry a change over to a file that someone has edited meanwhile."""

from collections import Counter
from typing import NamedTuple

from secondbrain.diffing import Step, compare
from secondbrain.encoding import NotTextError, decode


class Merged(NamedTuple):
    data: bytes
    complete: bool  # False when part of the change met an edit, which was kept instead


def merge(base: bytes, wanted: bytes, current: bytes) -> Merged:
    """Make the change from `base` to `wanted` in `current`, line by line. Its own edits always win."""
    try:
        old, new, file = decode(base), decode(wanted), decode(current)
    except NotTextError:
        return Merged(current, False)
    lines, complete = _merge_lines(_lines(old.text), _lines(new.text), _lines(file.text))
    ends_line = file.text.endswith("\n") if file.text else new.text.endswith("\n")
    text = "\n".join(lines) + "\n" * (ends_line and bool(lines))
    return Merged(file.encode(text), complete)


def _lines(text: str) -> list[str]:
    """The last line end is not a line: it would be matched with a blank one."""
    return text.removesuffix("\n").split("\n") if text else []


def _merge_lines(base: list[str], wanted: list[str], current: list[str]) -> tuple[list[str], bool]:
    place: dict[int, int] = {}  # where each untouched line of `base` is now
    deleted: set[int] = set()
    for operation, start, end, first, last in _compare(base, current):
        if operation == "equal":
            place.update(zip(range(start, end), range(first, last), strict=True))
        elif operation == "delete":
            deleted.update(range(start, end))

    drop: set[int] = set()
    insert: dict[int, list[str]] = {}
    complete, present, times = True, set(current), Counter(base)
    for operation, start, end, first, last in _compare(base, wanted):
        lines = range(start, end)
        if operation == "delete":
            drop.update(place[line] for line in lines if line in place)
            moved = {line for line, here in Counter(base[start:end]).items() if here == times[line]} & present
            gone = (line in place or (line in deleted and base[line] not in moved) for line in lines if base[line])
            complete &= all(gone)
        elif operation == "insert":
            if start == 0 or start - 1 in place or start in place:
                at = place[start - 1] + 1 if start - 1 in place else place.get(start, 0) if start else 0
                insert.setdefault(at, []).extend(wanted[first:last])
            else:
                complete = False
        elif operation == "replace":
            if all(line in place for line in lines):
                drop.update(place[line] for line in lines)
                insert.setdefault(place[start], []).extend(wanted[first:last])
            else:
                complete = False

    merged = []
    for number in range(len(current) + 1):
        merged += insert.get(number, [])
        if number < len(current) and number not in drop:
            merged.append(current[number])
    return merged, complete


def _compare(old: list[str], new: list[str]) -> list[Step]:
    """The shared head is matched first, which is quick and pins repeated lines in place."""
    head = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))
    rest = compare(old[head:], new[head:])
    return [("equal", 0, head, 0, head), *((op, a + head, b + head, c + head, d + head) for op, a, b, c, d in rest)]
