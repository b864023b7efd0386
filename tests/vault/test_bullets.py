"""Entries as time-stamped bullets: typed ones, and the form that we write."""

from dataclasses import replace
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from secondbrain.backup.merge_notes import merge_note
from secondbrain.inbox.amendments import amend
from secondbrain.vault import entries
from tests.support import WEDNESDAY
from tests.vault.test_daily_notes import configure

DAY = "Days/2026-03-11.md"
TYPED = """---
slots:
- 06:00 in the properties
---
## Log
- 07:05 Fog on the river<br>and a heron
* **7:40 PM**: Soup
    - with barley

+\u00a008:15:30\u00a0– Third
- 09:00 - 10:00 Planning
- [ ] 10:00 A task
- 25:10 No time
- 11:00
- Shopping
\t- 12:00 Nested
```
- 13:00 In code
```
%%
- 14:00 In a comment
%%
%% not today
- 15:00 In another
%%
"""


def parse(text):
    return entries.parse("day.md", text.split("\n"), WEDNESDAY.date())


@pytest.fixture
def days(home):
    configure(home, {"daily-notes": {"folder": "Days", "template": "Forms/Day"}})
    home.write("Forms/Day.md", "## Log\n- 06:30 Need to feed the hens\n\n## Evening\n")
    return home


def test_which_bullets_are_entries():
    assert [(f"{entry.at:%H:%M}", entry.text) for entry in parse(TYPED)] == [
        ("07:05", "Fog on the river\nand a heron"),
        ("19:40", "Soup\n- with barley"),
        ("08:15", "Third"),
    ]


def test_bullets_within_a_capture_are_its_text_and_those_below_it_leave_it_unfiled():
    text = "## 08:00 [text]\nPlan:\n- 10:00 Vet ^sb-0123456789\n- 08:30 Mine <!-- processed --> ^sb-aaaaaaaaaa\n"
    assert [(entry.text, entry.filed) for entry in parse(text)] == [("Plan:\n- 10:00 Vet", False), ("Mine", True)]


PIECES = ["- ", "10:00", " ", "\n", "\t", "a", "[voice]", "(+1)", "pm", "```", "[ ] ", "> ", "^sb-0123456789", "<br>"]
PIECES += ["<!-- processed -->", "## ", "|", ":", "**", "\\"]


@given(
    st.lists(st.sampled_from(PIECES), max_size=12).map("".join).map(str.strip).filter(bool),
    st.sampled_from(["text", "voice", "forward from: Ann Lee", "chat"]),
)
def test_any_words_come_back_as_they_were_said_also_once_filed(text, type):
    entry = entries.Entry("day.md", 0, 0, WEDNESDAY, type, text, "sb-abcdef0123", True, False, is_bullet=True)
    lines = f"{entries.render(entry)}- 11:00 Next".split("\n")
    read = parse("\n".join(lines))[0]
    assert replace(read, line=0, end_line=0) == entry
    entries.mark_filed(lines, read)
    assert parse("\n".join(lines))[0] == replace(read, filed=True)
    assert "\n".join(lines).startswith(entries.render(replace(entry, filed=True)))


def test_a_typed_bullet_is_filed_once_from_the_time_it_was_said_and_undone(days):
    text = "- 06:30 Need to feed the hens\n- 08:10 Need to return the ladder tomorrow\n- 18:00 Need to call Ida\n"
    days.write(DAY, text)
    brain = days.brain()
    report = brain.filing.process()
    assert [(task.title, task.due, task.time) for task in brain.tasks.list()] == [
        ("Return the ladder", date(2026, 3, 12), None)
    ]
    entry = parse(text)[1]
    assert days.read(DAY) == text.replace("tomorrow", f"tomorrow <!-- processed --> ^{entry.id}")
    assert f"2026-03-11#^{entry.id}" in days.read("secondbrain/Tasks.md")
    assert brain.filing.process().entries == 0
    brain.history.undo(report.run)
    assert days.read(DAY) == text
    assert brain.filing.process().entries == 0


def test_old_bullets_and_those_of_other_notes_are_left_alone(days):
    for ago in range(2, 40):
        days.write(f"Days/{WEDNESDAY.date() - timedelta(ago)}.md", f"- 09:00 Need to buy {ago} stamps\n")
    days.write("Meetings/Board 2026-03-11.md", "- 08:00 Need to approve the budget\n")
    before, brain = days.snapshot(), days.brain()
    report = brain.filing.process()
    assert (report.entries, report.older, brain.filing.status().waiting) == (0, 0, 0)
    assert days.snapshot() == before
    assert brain.filing.process(since="2026-03-08").entries == 2


def test_captures_are_written_amended_found_and_undone_as_bullets(days):
    configure(days, {"plugins/obsidian-memos/data": {"InsertAfter": "## Log"}})
    brain, template = days.brain(), days.read("Forms/Day.md")
    first, second = brain.inbox.add("Need to oil the gate"), brain.inbox.add("Heron\non the weir", type="voice")
    written = f"- 09:30 Need to oil the gate ^{first.id}\n- 09:30 [voice] Heron\n\ton the weir ^{second.id}\n"
    assert days.read(DAY) == template.replace("hens\n", f"hens\n{written}")
    assert brain.filing.process().entries == 2
    [hit] = brain.notes.search("heron").hits
    assert (hit.start_line, hit.end_line, hit.heading) == (second.line, second.line + 1, "Log")
    assert not brain.notes.search("processed").hits

    amend(days.workspace(), DAY, first.id, lambda text: f"{text}\nand the shed")
    amend(days.workspace(), DAY, second.id, lambda _: "An egret", refile=True)
    assert [(entry.type, entry.text, entry.filed) for entry in brain.filing.status().entries[1:]] == [
        ("text", "Need to oil the gate\nand the shed", True),
        ("voice", "An egret", False),
    ]
    brain.history.undo(second.run)
    assert "egret" not in days.read(DAY) and "Heron" not in days.read(DAY) and "the shed" in days.read(DAY)


def test_a_bullet_that_an_editor_saved_over_is_offered_back(days):
    brain = days.brain(entry_form="bullets")
    brain.inbox.add("Heron on the weir")
    days.write(DAY, "Older copy\n")
    [question] = brain.filing.status().missing
    brain.filing.answer(question.id, "yes")
    assert days.read(DAY).startswith("Older copy\n\n- 09:30 Heron on the weir ^sb-")


def test_a_capture_is_not_swallowed_by_another_tools_entry(days):
    days.write(DAY, "## 08:00 [voice]\nTheirs\n")
    days.brain(entry_form="bullets").inbox.add("Mine")
    assert [entry.text for entry in parse(days.read(DAY))] == ["Theirs", "Mine"]


A, B, MARK = "^sb-aaaaaaaaaa", "^sb-bbbbbbbbbb", "<!-- processed -->"
FOG = f"^{parse('- 07:00 Fog')[0].id}"


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged"),
    [
        ("", f"- 10:00 b {B}\n", f"- 09:00 a\n\tmore {A}\n", f"- 09:00 a\n\tmore {A}\n- 10:00 b {B}\n"),
        ("", f"- 09:00 a {A}\n", f"- 09:00 a {MARK} {A}\n", f"- 09:00 a {MARK} {A}\n"),
        ("", f"- 07:00 Fog {MARK} {FOG}\n", "- 07:00 Fog\n", f"- 07:00 Fog {MARK} {FOG}\n"),
        (f"- 09:00 a b {A}\n", f"- 09:00 c b {A}\n", f"- 09:00 a b {MARK} {A}\n", f"- 09:00 c b {MARK} {A}\n"),
        ("- 07:00 Fog\n", f"- 07:00 Fog {MARK} {FOG}\n", "- 07:00 Thick Fog\n", f"- 07:00 Thick Fog {MARK} {FOG}\n"),
        ("- 07:00 a b c\n", "- 07:00 x b c\n", "- 07:00 a b y\n", "- 07:00 x b y\n"),
    ],
)
def test_two_machines_bullets_are_merged(base, ours, theirs, merged):
    for sides in ((ours, theirs), (theirs, ours)):
        result = merge_note(base, *sides, WEDNESDAY.date())
        assert (result.text, result.clashes) == (merged, [])
