"""Tasks as the Tasks, Reminder and Kanban plugins write them."""

import json
from datetime import date, datetime

import pytest

from secondbrain.errors import NotFoundError, UsageError
from secondbrain.tasks.recurrence import next_day

BOARD = """---

kanban-plugin: board

---

## Ideas

- [ ] Rebuild the cold frame
- [ ] Order mulch<br>two bags @{20.03.2026} @@{2:30 pm}
\t- [ ] Measure the bed


## Under way (2)



## Abgehakt

**Fertiggestellt**
- [x] Prune the pear
- [ ] Net the kale


***

## Archiv

- [ ] Dig a pond

%% kanban:settings
```
{"kanban-plugin":"board","date-format":"DD.MM.YYYY"}
```
%%"""


def configure(home, plugin, settings):
    home.write(f".obsidian/plugins/{plugin}/data.json", json.dumps(settings))


def statuses(**types):
    return {"statusSettings": {"customStatuses": [{"symbol": mark, "type": kind} for mark, kind in types.items()]}}


def test_a_custom_status_means_what_its_type_says(home):
    configure(home, "obsidian-tasks-plugin", statuses(p="NON_TASK", d="DONE", w="ON_HOLD", c="CANCELLED", X="TODO"))
    home.write("a.md", "".join(f"- [{mark}] Item {mark}\n" for mark in "pdwcX?x"))
    found = {task.title[-1]: task.status for task in home.brain().tasks.list(closed_too=True)}
    assert found == {"d": "done", "w": "open", "c": "cancelled", "X": "open", "?": "open", "x": "done"}


def test_a_mark_with_another_meaning_is_not_written(home):
    configure(home, "obsidian-tasks-plugin", statuses(**{"-": "IN_PROGRESS", "~": "CANCELLED"}))
    home.write("a.md", "- [-] Learn the oboe\n")
    assert home.brain().tasks.cancel("oboe").task.status == "cancelled"
    assert home.read("a.md") == "- [~] Learn the oboe ❌ 2026-03-11\n"


@pytest.mark.parametrize(
    ("rule", "day"),
    [
        ("every weekday", "2026-03-12"),
        ("every week on Tuesday, Friday", "2026-03-13"),
        ("every 3 weeks on Monday", "2026-03-30"),
        ("every month on the last", "2026-03-31"),
        ("every month on the 2nd last Friday", "2026-03-20"),
        ("every month on the 3rd last", "2026-03-29"),
        ("every 6 months on the 2nd Wednesday", "2026-09-09"),
        ("every February on the last", "2027-02-28"),
        ("every April and December on the 1st and 24th", "2026-04-01"),
        ("every November on the 4th Thursday", "2026-11-26"),
        ("every weekday", "2026-03-12"),
        ("every 2 weeks on Monday", "2026-03-23"),
        ("every month on the last Friday", "2026-03-27"),
        ("every blue moon", "None"),
        ("every June", "2026-06-11"),
        ("every 2 years in Jan on the 5th", "2028-01-05"),
        ("every two weeks", "2026-03-25"),
        ("every Sat and Sun", "2026-03-14"),
        ("every week on Monday for 3 times", "None"),
        ("every day until June", "None"),
        ("every February on the 30th", "None"),
    ],
)
def test_repeat_rules(rule, day):
    assert str(next_day(rule, date(2026, 3, 11))) == day


def test_the_next_round_follows_the_plugins_settings(home):
    configure(home, "obsidian-tasks-plugin", {"recurrenceOnNextLine": True, "removeScheduledDateOnRecurrence": True})
    line = "- [ ] Descale ⛔ ab12 🔁 every month ⏳ 2026-03-08 📅 2026-03-10"
    home.write("a.md", f"{line}\n")
    assert home.brain().tasks.complete("descale").task.status == "done"
    assert home.read("a.md").splitlines() == [
        f"{line.replace('[ ]', '[x]')} ✅ 2026-03-11",
        "- [ ] Descale 🔁 every month 📅 2026-04-10",
    ]


def test_a_round_is_reopened_when_the_next_stands_below_it(home):
    configure(home, "obsidian-tasks-plugin", {"recurrenceOnNextLine": True})
    home.write("a.md", before := "- [ ] Descale 🔁 every month 📅 2026-03-10\n")
    home.brain().tasks.complete("descale")
    assert home.brain().tasks.reopen("descale").task == home.brain().tasks.list()[0]
    assert home.read("a.md") == before


@pytest.mark.parametrize(
    ("stamps", "time", "alarm", "on_monday"),
    [
        ("(@2026-03-13 8:15)", "08:15", "13 08:15", "(@2026-03-16 08:15)"),
        ("(@[[2026-03-13]] 08:15)", "08:15", "13 08:15", "(@[[2026-03-16]] 08:15)"),
        ("(@2026-03-13)", None, "13 09:00", "(@2026-03-16)"),
        ("⏰ 2026-03-12 20:00 📅 2026-03-13", None, "12 20:00", "⏰ 2026-03-15 20:00 📅 2026-03-16"),
        ("[reminder:: 2026-03-13 07:00] [due:: 2026-03-13]", "07:00", "13 07:00", None),
        ("📅 2026-03-13 17:45", "17:45", None, None),
        ("@[[2026-03-13]] @@{17:45}", "17:45", None, None),
        ("@[2026-03-13](Days/2026-03-13.md)", None, None, None),
    ],
)
def test_a_plugins_day_is_read_and_moves_with_the_task(home, stamps, time, alarm, on_monday):
    home.write("a.md", f"- [ ] Collect the cello {stamps}\n")
    tasks = home.brain().tasks
    [task] = tasks.list()
    assert (task.title, task.due, task.time) == ("Collect the cello", date(2026, 3, 13), time)
    assert (task.alarm and f"{task.alarm:%d %H:%M}") == alarm
    tasks.change("cello", title="Fetch the cello", day="2026-03-16")
    assert home.read("a.md") == f"- [ ] Fetch the cello {on_monday or stamps.replace('-13', '-16')}\n"
    assert tasks.change("cello", time="11:00").task.time == "11:00"
    tasks.reschedule("cello", None)
    assert home.read("a.md") == "- [ ] Fetch the cello\n"


def test_reminders_own_formats_and_a_repeat(home):
    formats = {"dateFormat": "D MMMM YYYY", "dateTimeFormat": "D MMMM YYYY [um] HH:mm", "reminderTime": "07:30"}
    configure(home, "obsidian-reminder-plugin", {"settings": formats})
    home.write("a.md", "- [ ] Filter (@28 Februar 2026 um 18:00) 🔁 every week\n- [ ] Ask (@Mia) (@2 Mai 2026)\n")
    tasks = home.brain().tasks
    tasks.complete("filter")
    assert home.read("a.md").startswith("- [ ] Filter (@7 März 2026 um 18:00) 🔁 every week\n- [x]")
    assert (tasks.list()[1].title, tasks.list()[1].alarm) == ("Ask (@Mia)", datetime(2026, 5, 2, 7, 30))
    tasks.reopen("filter")
    assert home.read("a.md").startswith("- [ ] Filter (@28 Februar 2026 um 18:00) 🔁 every week\n- [ ] Ask")


@pytest.fixture
def board(home):
    configure(home, "obsidian-kanban", {"date-format": "MM/DD/YYYY", "time-format": "h:mm a"})
    home.write("Garden.md", BOARD)
    return home.brain(tasks_file="Garden").tasks


def test_cards_have_their_dates_and_columns(board):
    assert [(task.title, task.status, task.column) for task in board.list(closed_too=True)] == [
        ("Order mulch two bags", "open", "Ideas"),
        ("Rebuild the cold frame", "open", "Ideas"),
        ("Measure the bed", "open", "Ideas"),
        ("Prune the pear", "done", "Abgehakt"),
        ("Net the kale", "done", "Abgehakt"),
        ("Dig a pond", "done", "Archiv"),
    ]
    assert (board.list()[0].due, board.list()[0].time) == (date(2026, 3, 20), "14:30")


def test_a_card_is_dated_and_added_as_the_board_does_it(home, board):
    board.reschedule("cold frame", "friday at 9am")
    assert home.read("Garden.md") == BOARD.replace("frame\n", "frame @{13.03.2026} @@{9:00 am}\n")
    assert board.add("Sow leeks", "tomorrow").task.column == "Ideas"
    assert "the bed\n- [ ] Sow leeks @{12.03.2026} ^sb-" in home.read("Garden.md")


def test_a_card_moves_with_what_is_in_it(home, board):
    card = BOARD[BOARD.index("- [ ] Order") : BOARD.index("\n\n## Under")]
    assert board.move("mulch", "under").task.column == "Under way"
    assert home.read("Garden.md") == BOARD.replace(card, "").replace("(2)\n\n", f"(2)\n\n{card}")
    assert board.move("mulch", "abgehakt").task.status == "done"
    assert "kale\n- [x] Order mulch" in home.read("Garden.md")
    assert board.move("mulch", "Ideas").task.status == "open"
    assert home.read("Garden.md") == BOARD
    with pytest.raises(NotFoundError, match="Ideas, Under way, Abgehakt"):
        board.move("mulch", "later")
    with pytest.raises(UsageError, match="no card"):
        board.move("measure", "under")


def test_a_reopened_card_leaves_the_finished_column(board):
    task = board.reopen("kale").task
    assert (task.status, task.column) == ("open", "Ideas")


@pytest.mark.parametrize("title", ["Done ✅", "Erledigt", "Готово"])
def test_a_column_called_done_is(home, title):
    home.write("b.md", f"---\nkanban-plugin: basic\n---\n## Not done\n- [ ] Wax\n## {title}\n- [ ] Sand\n")
    assert [task.title for task in home.brain().tasks.list()] == ["Wax"]
