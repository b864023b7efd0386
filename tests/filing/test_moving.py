from datetime import timedelta
from functools import partial

import pytest

from secondbrain.filing.moving import is_named, read_move
from secondbrain.reports.daily import document
from secondbrain.understanding.dates import read_timing
from tests.support import WEDNESDAY

OPEN = ["Dentist appointment", "Call Anna", "Meeting with Priya", "Созвон с юристом", "Anna's recital"]


def moved(sentence):
    move = read_move(sentence, partial(read_timing, at=WEDNESDAY, date_order="unknown"))
    day = move and move.due and f"{move.due:%m-%d}"
    return [(title, day, move.time) for title in OPEN if move and is_named(title, move.rest)]


@pytest.mark.parametrize(
    ("said", "wanted"),
    [
        ("the dentist moved to Friday", ("Dentist appointment", "03-13", None)),
        ("Dentist's been pushed back to next Monday at 4.", ("Dentist appointment", "03-16", "16:00")),
        ("Moved the call with Anna to tomorrow", ("Call Anna", "03-12", None)),
        ("the meeting got rescheduled for 5pm", ("Meeting with Priya", None, "17:00")),
        ("созвон перенесли на пятницу", ("Созвон с юристом", "03-13", None)),
        ("Перенесла созвон с юристом на 20 марта", ("Созвон с юристом", "03-20", None)),
    ],
)
def test_a_plain_move_names_its_task_and_the_new_date(said, wanted):
    assert moved(said) == [wanted]


@pytest.mark.parametrize(
    "said",
    [
        "The dentist moved to Leeds",
        "The dentist moved to Leeds on Friday",
        "The dentist hasn't moved to Friday",
        "The dentist moved to Friday?",
        "Maybe the dentist moved to Friday",
        "Tom's dentist moved to Friday",
        "The meeting with Omar moved to Friday",
        "Anna moved to Friday",
        "The call moved to Friday",
        "It moved to Friday",
        "Созвон не перенесли на пятницу",
    ],
)
def test_other_words_move_nothing(said):
    assert moved(said) == []


def whens(desk):
    return [(f"{task.due:%m-%d}", task.time) for task in desk.brain.tasks.list(None, False)]


def test_filing_moves_the_task_and_undo_or_a_correction_moves_it_back(desk):
    desk.file("Dentist tomorrow at 3pm")
    listed = desk.home.read("Tasks.md")
    report = desk.file("The dentist moved to Friday")
    assert "moved: Dentist · Fri 13 Mar 15:00 (was Thu 12 Mar 15:00)" in document(report).text()
    assert whens(desk) == [("03-13", "15:00")]
    number = report.items[0].number
    desk.brain.filing.correct(number, "monday")
    assert whens(desk) == [("03-16", "15:00")]
    desk.brain.filing.correct(number, "not moved")
    assert desk.home.read("Tasks.md") == listed
    for _ in range(3):
        desk.brain.history.undo()
    assert desk.home.read("Tasks.md") == listed


def test_a_task_of_the_same_filing_moves_and_keeps_its_day_if_only_a_time_is_said(desk):
    desk.file("Dentist on Friday at 3pm", "dentist moved to 5pm")
    assert whens(desk) == [("03-13", "17:00")]


def test_words_that_fit_two_tasks_move_neither(desk):
    desk.file("Dentist tomorrow at 3pm", "Dentist on Monday at 9am")
    assert desk.file("The dentist moved to Friday").items == []


def test_a_forward_and_words_older_than_the_task_move_nothing(desk):
    desk.brain.inbox.add("The dentist moved to Friday", at=desk.brain.now() - timedelta(hours=2))
    desk.brain.tasks.add("Dentist")
    desk.brain.inbox.add("The dentist moved to Monday", type="forward from: Anna")
    assert (desk.file().items, desk.tasks()) == ([], [("Dentist", None)])
