"""A day that ends after midnight."""

from datetime import date, datetime

import pytest
from pydantic import TypeAdapter

from secondbrain.config import core
from secondbrain.errors import ConfigError
from secondbrain.inbox import missing
from secondbrain.reports import daybook
from secondbrain.understanding.dates import read_timing
from secondbrain.vault.entries import Entry
from tests.standins.telegram import Telegram

TUESDAY, WEDNESDAY = date(2026, 3, 10), date(2026, 3, 11)
EVENING, NIGHT = datetime(2026, 3, 10, 22, 15), datetime(2026, 3, 11, 1, 30)
NOTE = "daily/2026-03-10.md"


@pytest.fixture
def owl(standard):
    standard.now = NIGHT
    return standard.brain(day_ends="04:00")


@pytest.mark.parametrize("value", ["06:01", "23:00", "4pm", "04:60", "late", "-1"])
def test_a_time_that_cannot_end_a_day_is_refused(home, value):
    with pytest.raises(ConfigError, match="day_ends must be a time from 00:00 to 06:00"):
        home.settings().save("day_ends", value)


@pytest.mark.parametrize(
    ("ends", "day"), [("00:00", WEDNESDAY), ("1:30", WEDNESDAY), ("01:31", TUESDAY), (4, TUESDAY), ("06:00", TUESDAY)]
)
def test_which_day_it_is(home, ends, day):
    home.now = NIGHT
    assert home.workspace(day_ends=ends).today() == day


def test_a_wrong_value_costs_no_capture(standard):
    standard.settings().config_dir.mkdir(parents=True, exist_ok=True)
    standard.settings().config_file.write_text(f'{core.DAY_ENDS.key} = "09:00"\n')
    standard.run("add", "--at", NIGHT.isoformat(), "Still up")
    assert "## 01:30 [text]\nStill up" in standard.read("daily/2026-03-11.md")


def test_a_late_capture_keeps_its_note_and_its_moment_without_the_setting(standard, owl):
    owl.inbox.add("Evening", EVENING)
    assert owl.inbox.add("Night", key="1").path == NOTE
    assert standard.brain().inbox.add("Night", key="1").run is None
    assert "## 01:30 (+1) [text]\nNight" in standard.read(NOTE)
    entries = standard.workspace().note(NOTE).entries
    assert [(entry.at, entry.at.date()) for entry in entries] == [(EVENING, TUESDAY), (NIGHT, TUESDAY)]
    codec = TypeAdapter(Entry)
    assert codec.validate_json(codec.dump_json(entries[1])).at.date() == TUESDAY


def test_an_earlier_entry_of_the_small_hours_stays_in_its_day(standard, owl):
    standard.brain().inbox.add("Call the bank tomorrow")
    [entry] = owl.workspace.note("daily/2026-03-11.md").entries
    assert (entry.at, entry.at.date()) == (NIGHT, WEDNESDAY)


def test_a_lost_late_capture_is_put_back_as_it_was(standard, owl):
    owl.inbox.add("Evening", EVENING)
    older = standard.read(NOTE)
    owl.inbox.add("Night")
    whole = standard.read(NOTE)
    standard.write(NOTE, older)
    workspace = standard.workspace()
    [lost] = missing.trace(workspace).lost
    missing.put_back(workspace, [lost])
    assert (lost.at, standard.read(NOTE)) == (NIGHT, whole)


@pytest.mark.parametrize(
    ("words", "day", "time"),
    [
        ("today", 10, None),
        ("tonight", 10, None),
        ("tomorrow", 11, None),
        ("on Wednesday", 11, None),
        ("in two days", 12, None),
        ("this morning", 11, None),
        ("at 9", 11, "09:00"),
        ("today at 9", 11, "09:00"),
        ("tomorrow at 9", 11, "09:00"),
        ("tonight at 2", 11, "02:00"),
        ("at 1am", 12, "01:00"),
        ("in 20 minutes", 11, "01:50"),
        ("every day at 9", 11, "09:00"),
    ],
)
def test_dates_said_late_at_night(owl, words, day, time):
    timing = read_timing(f"Call the bank {words}", owl.workspace.zoned(owl.workspace.spoken()), "dmy")
    assert (timing.due, timing.time) == (date(2026, 3, day), time)


def test_words_are_filed_by_the_day_they_were_said_on(standard, owl):
    owl.inbox.add("Remind me to call the bank tomorrow")
    standard.now = datetime(2026, 3, 11, 12)
    standard.brain().filing.process()
    assert [task.due for task in owl.tasks.list()] == [WEDNESDAY]


def test_chat_and_tasks_agree(standard, owl):
    owl.conversation.say("Remind me to call the bank today")
    owl.conversation.say("Remind me to water the plants today")
    status = owl.filing.status()
    assert (status.date, len(status.entries), [task.due for task in status.tasks_due]) == (TUESDAY, 2, [TUESDAY] * 2)
    owl.conversation.say("Mark call the bank as done")
    owl.tasks.complete("water the plants")
    assert standard.read("Tasks.md").count("✅ 2026-03-10") == 2


def test_a_report_stays_with_its_day(standard, owl):
    owl.inbox.add("Remind me to call the bank tomorrow")
    day = owl.filing.process().date
    assert daybook.days(standard.workspace().writer.journal) == [day]


def test_a_reminder_comes_at_the_true_time(standard):
    standard.write("Tasks.md", "- [ ] Oven ⏰ 01:35 📅 2026-03-11\n- [ ] Past ⏰ 01:35 📅 2026-03-10\n")
    standard.now = NIGHT
    with Telegram() as server:
        standard.env |= server.env
        [job] = standard.brain(day_ends="04:00").schedule.run("reminders").jobs
    assert job.summary == "Reminded of “Oven”"
