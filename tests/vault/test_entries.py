from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from secondbrain.vault import entries
from secondbrain.vault.escapes import escape, unescape

OLD_NOTE = """# Wednesday

## 08:00 [voice]
first
## a heading in an old body
more

## 08:10 [text] ✓
ticked

## 08:20 [forward from: Ann Lee]
hers
<!-- ✓ processed → task -->

## 08:30 [text]
d-brain processing: 3 entries

## 08:40 [photo]
![[attachments/2026-03-11/img-084000.jpg]]
"""


def parse(text):
    return entries.parse("day.md", text.split("\n"), date(2026, 3, 11))


def test_other_tools_entries_and_marks_are_understood():
    found = parse(OLD_NOTE)
    assert [entry.filed for entry in found] == [False, True, True, True, False]
    assert found[0].text == "first\n## a heading in an old body\nmore"
    assert (found[2].speaker, found[2].text) == ("Ann Lee", "hers")


def test_a_closing_block_marks_the_entries_above_it():
    found = parse("## 08:00 [text]\na\n\n---\nprocessed: 2026-03-11T21:00\n---\n\n## 22:00 [text]\nb\n")
    assert [(entry.text, entry.filed) for entry in found] == [("a", True), ("b", False)]


def test_the_users_typing_after_our_id_is_not_part_of_the_entry():
    assert parse("## 08:00 [text]\nours ^sb-0123456789\nmy own line\n")[0].text == "ours"


@given(st.text(" \\\n#`~<!-%^a=>$").map(str.strip) | st.text())
def test_escaping_is_reversible(text):
    assert unescape(escape(text)) == text
