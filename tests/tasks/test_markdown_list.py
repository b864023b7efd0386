from datetime import date

import pytest

from secondbrain.errors import NotFoundError, UsageError
from secondbrain.tasks.lists import task_list
from secondbrain.tasks.recurrence import next_day
from secondbrain.tasks.task import NewTask

LIST = """- [ ] Pay rent ⏫ 🔁 every month 📅 2026-03-01
* [/] Write report [due:: 2026-03-20]
1. [x] Old thing ✅ 2026-01-01
> - [ ] Write letter ^mine
```
- [ ] in code
```
"""


@pytest.fixture
def tasks(home):
    home.write("list.md", LIST.replace("\n", "\r\n"))
    return home.brain().tasks


def test_the_vaults_own_checkboxes_are_tasks(tasks):
    assert [(task.title, task.due, task.priority) for task in tasks.list()] == [
        ("Pay rent", date(2026, 3, 1), 2),
        ("Write report", date(2026, 3, 20), 4),
        ("Write letter", None, 4),
    ]
    assert [task.title for task in tasks.list("friday")] == ["Pay rent"]


def test_completing_a_repeating_task_adds_the_next(home, tasks):
    tasks.complete("rent")
    assert home.read("list.md").split("\r\n")[:2] == [
        "- [ ] Pay rent ⏫ 🔁 every month 📅 2026-04-01",
        "- [x] Pay rent ⏫ 🔁 every month 📅 2026-03-01 ✅ 2026-03-11",
    ]


def test_rescheduling_keeps_each_lines_style(home, tasks):
    tasks.reschedule("list.md:2", "friday")
    tasks.reschedule(tasks.list()[-1].id, "tomorrow")
    expected = LIST.replace("2026-03-20", "2026-03-13").replace("letter ^", "letter 📅 2026-03-12 ^")
    assert home.read("list.md") == expected.replace("\n", "\r\n")


def test_an_unsure_reference_changes_nothing(tasks):
    with pytest.raises(UsageError, match="2 open tasks match"):
        tasks.complete("write")
    with pytest.raises(NotFoundError):
        tasks.complete("old thing")


@pytest.mark.parametrize(
    ("rule", "day"),
    [
        ("every month", "2026-02-28"),
        ("every month on the last", "2026-02-28"),
        ("every month on the 31st", "2026-03-31"),
        ("every month on the 15th and 2nd Monday", "2026-02-09"),
        ("every week on the 40th", "None"),
    ],
)
def test_recurrence_from_the_end_of_a_long_month(rule, day):
    assert str(next_day(rule, date(2026, 1, 31))) == day


def test_a_new_task_reads_back_as_it_was_given(home, tasks):
    added = tasks.add("Send the deck", "friday at 3pm", None, 1, "every week", ["client:acme"], "Big Launch").task
    assert (added.title, added.due, added.time, added.priority) == ("Send the deck", date(2026, 3, 13), "15:00", 1)
    assert (added.repeat, added.labels, added.project) == ("every week", ("client:acme",), "Big-Launch")
    line = (
        f"- [ ] Send the deck #client/acme #project/Big-Launch ⏰ 15:00 🔺 🔁 every week 📅 2026-03-13 ^{added.block}"
    )
    assert home.read(added.path).endswith(line + "\n")
    changed = tasks.change("deck", title="Send slides", time="none", priority=4).task
    assert (changed.id, changed.title, changed.time, changed.labels) == (added.id, "Send slides", None, added.labels)


def test_a_time_goes_before_the_fields_that_the_plugin_reads(home, tasks):
    tasks.change("rent", time="9am", title="Pay the rent")
    assert home.read("list.md").startswith("- [ ] Pay the rent ⏰ 09:00 ⏫ 🔁 every month 📅 2026-03-01\r\n")


def test_subtasks_go_under_their_parent_and_end_with_it(home, tasks):
    first, second = (tasks.add(title, parent="report").task for title in ("Outline", "Draft"))
    assert (first.path, first.line, second.line) == ("list.md", 3, 4)
    assert first.parent == second.parent == tasks.complete("report").task.id
    assert [task.title for task in tasks.list()] == ["Pay rent", "Write letter"]


def test_a_parent_and_its_subtask_can_be_added_in_one_run(home):
    workspace = home.workspace()
    with workspace.writer.run("test") as changes:
        task_list(workspace).add(changes, NewTask("sb-1", "Move house"))
        task_list(workspace).add(changes, NewTask("sb-2", "Other"))
        task_list(workspace).add(changes, NewTask("sb-3", "Pack", parent="sb-1"))
    assert home.read("secondbrain/Tasks.md").endswith("house ^sb-1\n    - [ ] Pack ^sb-3\n- [ ] Other ^sb-2\n")


def test_a_repeat_or_a_time_gets_its_first_day(tasks):
    assert tasks.add("Plan", repeat="every 2 weeks on Monday").task.due == date(2026, 3, 16)
    assert tasks.add("Stretch", time="08:00").task.due == date(2026, 3, 12)


@pytest.mark.parametrize("wrong", [{"title": " 📅 "}, {"time": "25:00"}, {"priority": 0}, {"repeat": "often"}, {}])
def test_a_value_that_cannot_be_kept_is_refused(home, tasks, wrong):
    with pytest.raises(UsageError):
        tasks.change("rent", **wrong)
    assert home.read("list.md") == LIST.replace("\n", "\r\n")


@pytest.mark.parametrize("close", ["complete", "cancel"])
@pytest.mark.parametrize("repeat", [None, "every week"])
def test_reopening_gives_back_the_very_lines(standard, close, repeat):
    tasks = standard.brain().tasks
    tasks.add("Plan the trip", "friday", repeat=repeat)
    tasks.add("Book the train", parent="trip")
    before = standard.read("Tasks.md")
    getattr(tasks, close)("trip")
    assert standard.read("Tasks.md") != before
    tasks.reopen("trip")
    assert standard.read("Tasks.md") == before
    with pytest.raises(NotFoundError, match="No closed task"):
        tasks.reopen("trip")


def test_any_space_may_follow_a_checkbox_and_a_name_keeps_its_underscores(home):
    home.write("Mine.md", "- [ ]\u00a0Tidy __init__.py, __all__ and `*args*`\n-\u00a0[ ]\u202f__Really__ **do** it\n")
    brain = home.brain()
    assert [task.title for task in brain.tasks.list()] == ["Tidy __init__.py, __all__ and `*args*`", "Really do it"]
    brain.tasks.complete("really")
    assert "-\u00a0[x]\u202f__Really__" in home.read("Mine.md")


@pytest.mark.parametrize(
    ("opening", "closing"),
    [("%%\n", "\n%%"), ("%% old\n", "\n%%"), ("Later: %% \n", " %%"), ("<!-- old -->", ""), ("<!--\n--> ", "")],
)
def test_only_what_stands_outside_comments_is_a_task(home, opening, closing):
    comment = f"{opening}- [ ] Hidden{closing}\n"
    home.write("list.md", f"{comment}- [ ] Be 100%% sure\n- [ ] Pay\n{comment}- [ ] Call %%id%% Sam\n")
    assert [task.title.split()[0] for task in home.brain().tasks.list()] == ["Be", "Pay", "Call"]
