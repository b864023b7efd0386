import re
from collections import Counter
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondbrain.backup.merge_notes import Clash, merge_note

DAY = date(2026, 3, 11)
ENTRY = "## 09:00 [text]\nCall Sam ^sb-0000000001\n"
LATER = "\n## 10:00 [text]\nCall Sam ^sb-0000000002\n"
FILED = "\n<!-- processed -->\n"


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged"),
    [
        (ENTRY, ENTRY + FILED, ENTRY + LATER, ENTRY + FILED + LATER),
        (ENTRY, ENTRY + FILED, ENTRY.replace("Sam", "Ann"), ENTRY.replace("Sam", "Ann") + FILED),
        (ENTRY, ENTRY + "\nTyped\n", ENTRY + LATER, ENTRY + "\nTyped\n" + LATER),
        ("", "# Day\n\n" + ENTRY, "# Day\n" + LATER, "# Day\n\n" + ENTRY + LATER),
        ("- [ ] A ^sb-1\n", "- [x] A ^sb-1\n", "- [ ] A ⏫ ^sb-1\n", "- [x] A ⏫ ^sb-1\n"),
        ("---\na: 1\n---\nT\n", "---\na: 2\n---\nT\n", "---\na: 1\nb: 1\n---\nT\n", "---\na: 2\nb: 1\n---\nT\n"),
        ("a\nb\nc\n", "b\nc\n", "a\nb\nc\nd\n", "b\nc\nd\n"),
    ],
)
def test_edits_that_can_both_stand_merge_the_same_on_either_machine(base, ours, theirs, merged):
    for sides in ((ours, theirs), (theirs, ours)):
        result = merge_note(base, *sides, DAY)
        assert (result.text, result.clashes) == (merged, [])


def test_a_property_set_two_ways_stays_one_property():
    result = merge_note("T\n", "---\ns: won\n---\nT\n", "---\ns: lost\n---\nT\n", DAY)
    assert (result.text, result.clashes) == ("---\ns: won\n---\nT\n", [Clash("s: won", "s: lost")])


SHAPES = [
    "Some {0} words",
    "- [ ] Task {0} ^sb-{1}",
    "\n## 09:{2} [text]\nSaid {0} ^sb-{1}\n",
    "```\n{0}\n```",
    "\n# {0}",
]
shapes = st.sampled_from(SHAPES)
edits = st.lists(st.tuples(st.sampled_from(["add", "extend", "delete", "move"]), st.integers(0, 9), shapes), max_size=4)


def block(shape, number):
    return shape.format(f"w{number}w", f"{number:010}", f"{number % 60:02}")


def edited(blocks, steps, first):
    blocks = list(blocks)
    for number, (action, place, shape) in enumerate(steps, first):
        at = place % (len(blocks) or 1)
        if action == "add" or not blocks:
            blocks.insert(place, block(shape, number))
        elif action == "extend":
            blocks[at] = re.sub(r"w\d+w", rf"\g<0> w{number}w", blocks[at], count=1)
        elif action == "move":
            blocks.append(blocks.pop(at))
        else:
            del blocks[at]
    return blocks


@settings(max_examples=200)
@given(st.lists(shapes, max_size=6), edits, edits)
def test_whatever_both_do_no_word_is_lost_and_no_task_or_entry_doubled(layout, mine, other):
    blocks = [block(shape, number) for number, shape in enumerate(layout)]
    texts = [
        "".join(f"{one}\n" for one in side) for side in (blocks, edited(blocks, mine, 100), edited(blocks, other, 200))
    ]
    base, ours, theirs = (set(re.findall(r"w\d+w", text)) for text in texts)
    result = merge_note(*texts, DAY)
    kept = result.text + "".join(clash.ours + clash.theirs for clash in result.clashes)
    assert (ours & theirs) | ((ours | theirs) - base) <= set(re.findall(r"w\d+w", kept))
    assert max(Counter(re.findall(r"\^sb-\d+", result.text)).values(), default=1) == 1
