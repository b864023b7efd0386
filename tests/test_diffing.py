from hypothesis import given
from hypothesis import strategies as st

from secondbrain.diffing import fewest_edits
from secondbrain.runs.merge import merge

LINES = st.lists(st.sampled_from(["", "a", "b", "c"]), max_size=8)


@given(LINES, LINES)
def test_the_steps_turn_one_list_into_the_other(old, new):
    steps = fewest_edits(old, new)
    assert [line for tag, a, b, c, d in steps for line in (old[a:b] if tag == "equal" else new[c:d])] == new


def test_marks_come_out_of_a_long_note_that_has_grown_since():
    plain, marked = ("".join(f"## {n}\ntext\n\n{mark}" for n in range(2000)).encode() for mark in ("", "mark\n\n"))
    assert merge(marked, plain, b"top\n" + marked + b"end\n") == (b"top\n" + plain + b"end\n", True)
