from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from secondbrain.errors import NotFoundError, ServiceError
from secondbrain.reports import delivery
from secondbrain.schedule import runner
from secondbrain.schedule.jobs import Job
from tests.faults import killed_at
from tests.standins.telegram import Telegram
from tests.support import THOUGHT

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


@pytest.fixture
def jobs(monkeypatch):
    """In place of the product's own."""
    found = []
    monkeypatch.setattr(runner, "all_jobs", lambda _: (found, {}))
    return found


@pytest.fixture
def telegram(home):
    with Telegram() as server:
        home.env |= server.env
        yield server


def ran(home, moments):
    """The moments at which a job was tried."""
    found, brain = [], home.brain()
    for home.now in moments:
        found += [home.now for _ in brain.schedule.run().jobs]
    return found


def every(step, start, times):
    return [start + step * number for number in range(times)]


def berlin(moments):
    return [at.astimezone(ZoneInfo("Europe/Berlin")).replace(tzinfo=None) for at in moments]


def fail(turn):
    raise ServiceError("It is down.")


def test_the_evening_files_and_reports_once_and_sunday_adds_the_digest(standard, telegram):
    standard.now = datetime(2026, 3, 15, 20, 59)
    brain = standard.brain()
    brain.inbox.add(THOUGHT)
    names = []
    for moment in every(MINUTE, standard.now, 3):
        standard.now = moment
        names.append({job.name for job in brain.schedule.run().jobs if not job.error} & {"filing", "digest"})
    assert names == [set(), {"filing", "digest"}, set()]
    report, _ = telegram.messages
    assert "Send the contract" in report.text and "summaries/2026-W11-summary.md" in standard.snapshot()


def test_a_report_that_cannot_be_sent_goes_later_without_a_second_filing(standard, telegram):
    standard.brain().inbox.add(THOUGHT)
    standard.now, telegram.faults = standard.now.replace(hour=21), ["drop"]
    assert [tried.status for tried in standard.brain().schedule.run().deliveries] == ["waiting"]
    standard.now += MINUTE
    assert "filing" not in [job.name for job in standard.brain().schedule.run().jobs]
    assert len(telegram.messages) == 1


def test_after_downtime_it_catches_up_once_for_the_latest_time_missed(home, jobs):
    turns = []
    jobs.append(Job("nightly", "21:00", lambda turn: turns.append(turn.due) or ""))
    back = datetime(2026, 3, 20, 8)
    assert ran(home, [home.now, *every(HOUR, back, 15)]) == [back, back.replace(hour=21)]
    assert turns == [datetime(2026, 3, 19, 21), datetime(2026, 3, 20, 21)]


@pytest.mark.parametrize(("night", "clock"), [((2026, 3, 29), "03:00"), ((2026, 10, 25), "02:30")])
def test_a_time_that_the_clock_skips_or_repeats_comes_once(home, jobs, night, clock):
    jobs.append(Job("nightly", "02:30", lambda _: ""))
    moments = berlin(every(10 * MINUTE, datetime(*night, tzinfo=UTC) - HOUR, 24))
    assert [f"{at:%H:%M}" for at in ran(home, moments)] == [clock]


def test_a_frequent_job_goes_on_through_the_repeated_hour(home, jobs):
    jobs.append(Job("often", "every 20 minutes", lambda _: ""))
    moments = berlin(every(20 * MINUTE, datetime(2026, 10, 25, tzinfo=UTC), 8))
    assert ran(home, moments) == moments


def test_flying_west_repeats_nothing_and_a_corrected_clock_blocks_nothing(home, jobs):
    jobs.append(Job("nightly", "21:00", lambda _: ""))
    evening = datetime(2026, 3, 11, 21)
    assert ran(home, [evening, evening - 8 * HOUR, evening, evening + DAY]) == [evening, evening + DAY]
    assert len(ran(home, [evening + 400 * DAY, evening + 2 * DAY, evening + 3 * DAY])) == 3


def test_a_failing_job_stops_no_other_waits_longer_each_time_and_is_told_once(home, jobs, telegram):
    jobs += [Job("bad", "09:00", fail), Job("buggy", "09:00", lambda _: 1 / 0), Job("good", "09:00", lambda _: "Done")]
    start = home.now
    errors = [job.error for job in home.brain().schedule.run().jobs]
    assert errors == ["It is down.", "ZeroDivisionError: division by zero", None]
    del jobs[1]
    assert [(at - start) // MINUTE for at in ran(home, every(5 * MINUTE, start, 16))] == [5, 15, 35, 75]
    assert [message.text for message in telegram.messages] == [
        "⚠ bad keeps failing, and will be tried again. It is down."
    ]


def test_a_frequent_job_that_fails_is_still_tried_every_quarter_hour(home, jobs):
    jobs.append(Job("backup", "every 5 minutes", fail))
    assert len(ran(home, every(15 * MINUTE, home.now, 8))) == 8


def test_a_turn_that_is_killed_is_run_again_with_the_same_key(home, jobs):
    keys = []
    jobs.append(Job("daily", "09:00", lambda turn: keys.append(turn.key) or ""))
    for step in range(1, 100):
        home.now += DAY
        if not killed_at(step, home.brain().schedule.run):
            break
        home.brain().schedule.run()
        assert home.brain().schedule.plan().jobs[0].last_success == home.now
    assert keys == [f"daily:2026-03-{11 + day}T09:00:00" for day in range(1, step)] != []


def test_a_slow_job_holds_up_no_message_and_is_not_started_twice(home, jobs, telegram):
    def slow(turn):
        sent = len(telegram.messages)
        delivery.queue(home.workspace(), "other", "From elsewhere")
        return f"{sent} {home.brain().schedule.run().busy} {len(telegram.messages)}"

    jobs.append(Job("report", "09:00", lambda turn: str(delivery.queue(home.workspace(), turn.key, "Report"))))
    jobs.append(Job("slow", "09:00", slow))
    assert home.brain().schedule.run().jobs[1].summary == "1 True 2"


def test_a_job_run_by_name_still_runs_at_its_time(home, jobs):
    jobs.append(Job("nightly", "21:00", lambda _: "Done"))
    assert home.brain().schedule.run("nightly").jobs[0].summary == "Done"
    assert len(ran(home, [home.now + HOUR, home.now + 12 * HOUR])) == 1
    with pytest.raises(NotFoundError, match="no job"):
        home.brain().schedule.run("other")


def test_a_timetable_that_cannot_be_read_is_named_and_stops_no_other(standard, telegram):
    standard.now = standard.now.replace(hour=21)
    outcomes = {job.name: job.error for job in standard.brain(digest_schedule="sundy 9").schedule.run().jobs}
    assert outcomes["filing"] is None and "Cannot read 'sundy 9'" in outcomes["digest"]
    assert "sundy 9" in telegram.messages[-1].text


def test_the_clock_is_that_of_the_users_zone(home):
    home.env["BRAIN_TIMEZONE"] = "Pacific/Kiritimati"
    home.env["BRAIN_FILING_SCHEDULE"] = "every minute"
    [filing] = [job for job in home.json("schedule")["jobs"] if job["name"] == "filing"]
    ahead = datetime.fromisoformat(filing["next"]).replace(tzinfo=UTC) - datetime.now(UTC)
    assert round(ahead / HOUR) == 14
