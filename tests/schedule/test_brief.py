"""The morning's brief. The clock of `home` stands on Wednesday 11 March 2026."""

from datetime import datetime, timedelta

import pytest

from tests.agenda.samples import give
from tests.standins.telegram import Telegram

MORNING = datetime(2026, 3, 11, 7, 30)
MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
TASK = "- [ ] Order ink 📅 2026-03-11\n"


@pytest.fixture
def telegram(standard):
    with Telegram() as server:
        standard.env |= server.env | {"BRAIN_FILING_SCHEDULE": "off"}
        yield server


def sent(home, telegram, *moments, **settings):
    for home.now in moments:
        assert not [job.error for job in home.brain(**settings).schedule.run().jobs if job.error]
    return [message.text for message in telegram.messages]


def test_it_comes_once_a_day_at_its_time(standard, telegram):
    standard.write("Todo.md", TASK)
    assert sent(standard, telegram, MORNING - MINUTE) == []
    [brief] = sent(standard, telegram, MORNING, MORNING + MINUTE, MORNING + HOUR)
    assert brief.startswith("Your day") and "Due today\n• Order ink" in brief
    assert len(sent(standard, telegram, MORNING + DAY)) == 2


@pytest.mark.parametrize(("at", "count"), [("off", 0), ("08:00", 0), ("05:00", 1), ("04:00", 0)])
def test_it_can_be_moved_or_stopped_and_is_dropped_when_hours_late(standard, telegram, at, count):
    standard.write("Todo.md", TASK)
    assert len(sent(standard, telegram, MORNING, brief_schedule=at)) == count


def test_one_that_could_not_be_sent_in_time_is_given_up(standard, telegram):
    standard.write("Todo.md", TASK)
    telegram.faults = ["drop"]
    assert sent(standard, telegram, MORNING, MORNING + 4 * HOUR) == []


def test_a_day_with_only_a_passed_event_gets_no_brief_and_no_reminder(standard, telegram):
    standard.write("Todo.md", "- [ ] Dentist #event ⏰ 22:30 📅 2026-03-10\n")
    assert sent(standard, telegram, MORNING.replace(hour=0), MORNING) == []


def test_a_calendar_that_fails_is_named_and_stops_nothing(standard, telegram):
    standard.write("Todo.md", TASK)
    give(standard).unlink()
    [brief] = sent(standard, telegram, MORNING)
    assert "Order ink" in brief and "Calendar 1 (work.ics)" in brief


def test_titles_stay_text_and_private_ones_stay_here(standard, telegram):
    title = "<b>Fair</b> *now* [a](b) %% c"
    give(standard, f"UID:1|DTSTART:20260311T150000|SUMMARY:{title}")
    standard.write("private/Gift.md", "- [ ] Buy the ring 📅 2026-03-11\n")
    [brief] = sent(standard, telegram, MORNING, deliver_to="telegram,note:Briefs")
    assert f"15:00 {title}" in brief and "ring" not in brief and "not shown here: 1." in brief
    assert "%%" not in standard.read("Briefs.md")


def test_an_alarm_before_the_day_is_reminded_of_once(standard, telegram):
    standard.write("Todo.md", "- [ ] Pack the cello (@2026-03-11 05:00) 📅 2026-03-14\n")
    moments = (MORNING.replace(hour=hour, minute=minute) for hour, minute in ((3, 0), (5, 0), (5, 5)))
    [reminder] = sent(standard, telegram, *moments)
    assert "05:00 Pack the cello" in reminder
