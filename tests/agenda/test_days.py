from datetime import date, timedelta

import pytest

from secondbrain.agenda.days import agenda
from secondbrain.agenda.spans import days_asked
from secondbrain.agenda.wording import agenda_text, free_text
from secondbrain.errors import UsageError
from secondbrain.language.messages import Messages
from tests.agenda.samples import give, march, shown
from tests.standins.telegram import Telegram

SAY = Messages("chat", "en")
LIST = """\
- [ ] Dentist appointment #event ⏰ 15:00 📅 2026-03-12
- [ ] Choir #event 🔁 every week ⏰ 19:00 📅 2026-03-04
- [x] Market #event 📅 2026-03-11
- [-] Lunch #event 📅 2026-03-11
- [ ] Concert #event 📅 2026-03-01
- [ ] Pay rent 📅 2026-03-02
- [ ] Send the invoice 📅 2026-03-12
"""


def test_events_repeat_and_pass_and_only_tasks_are_overdue(home):
    home.write("Tasks.md", LIST)
    give(home, "SUMMARY:Book fair|DTSTART;VALUE=DATE:20260312|DTEND;VALUE=DATE:20260314")
    assert agenda_text(march(home.workspace(), 11, 18), SAY) == (
        "Wed 11 Mar\n• Market\n19:00–20:00 Choir\n\n"
        "Thu 12 Mar\n• Book fair (until Fri 13 Mar)\n15:00–16:00 Dentist appointment\n☐ Send the invoice\n\n"
        "Wed 18 Mar\n19:00–20:00 Choir\n\nOverdue\n☐ Pay rent (Mon 2 Mar)"
    )
    assert agenda_text(march(home.workspace(), 14), Messages("chat", "de")) == "Für Sa., 14. März ist nichts geplant."


def test_a_long_agenda_counts_what_it_cuts(home):
    give(home, "SUMMARY:Walk|DTSTART:20260301T080000|RRULE:FREQ=DAILY")
    assert agenda_text(march(home.workspace(), 1, 31), SAY).endswith("08:00 Walk\n\n…and 1 more")


def test_an_event_that_is_also_in_a_calendar_is_shown_once(home):
    home.write("Tasks.md", LIST + "- [ ] Meeting with Ann #event ⏰ 15:00 📅 2026-03-12\n")
    give(home, *(f"SUMMARY:{title}|DTSTART:20260312T150000" for title in ("Dr Lee (dentist)", "Meeting with Bob")))
    assert {title for title, *_ in shown(home, 12)} == {"Dr Lee (dentist)", "Meeting with Bob", "Meeting with Ann"}


@pytest.mark.parametrize(
    ("wordings", "first", "last"),
    [
        ("|today|tonight", 11, 11),
        ("tomorrow|Thursday|Thursday at 3|в четверг|el jueves|Donnerstag|demain matin", 12, 12),
        ("Tuesday|17 March", 17, 17),
        ("this week|на этой неделе|esta semana|diese Woche|cette semaine|until Sunday", 11, 15),
        ("next week|на следующей неделе|la semana que viene|nächste Woche|la semaine prochaine", 16, 22),
        ("the weekend|на выходных|el fin de semana|am Wochenende|ce week-end|14-15 March|Saturday to Sunday", 14, 15),
        ("next 3 days|ближайшие три дня|los próximos 3 días|die nächsten 3 Tage|les 3 prochains jours", 11, 14),
        ("in March|в марте|en marzo|im März|en mars", 11, 31),
        ("last week", 2, 8),
    ],
)
def test_days_in_words(home, wordings, first, last):
    for when in wordings.split("|"):
        assert days_asked(home.workspace(), when, home.now, SAY) == (date(2026, 3, first), date(2026, 3, last)), when


def test_days_that_cannot_be_shown_are_refused(home):
    for when in ("banana", "next 9999 years", "next 5 years", "day " * 500):
        with pytest.raises(UsageError):
            home.brain().agenda.days(when)


@pytest.mark.parametrize(
    ("when", "lead"),
    [
        ("Thursday", "No, you have something on: Thu 12 Mar.\n\nThu 12 Mar\n15:00–16:00 Dentist"),
        ("Thursday at 3", "No"),
        ("Thursday at 4", "Yes, you are free: Thu 12 Mar, 16:00–17:00."),
        ("tomorrow afternoon", "No"),
        ("tomorrow morning", "Yes"),
        ("Thursday after 1", "No"),
        ("Thursday from 1 to 3", "Yes"),
        ("Thursday 1pm to 3:30pm", "No"),
        ("Friday", "Yes, you are free: Fri 13 Mar.\n\nFri 13 Mar\n• Birthday"),
        ("Saturday", "No, you have something on: Sat 14 Mar.\n\nSat 14 Mar\n• An event in a private note"),
    ],
)
def test_whether_one_is_free(home, when, lead):
    home.write("Tasks.md", LIST)
    home.write("private/Plans.md", "- [ ] Clinic #event 📅 2026-03-14\n")
    give(home, "SUMMARY:Birthday|DTSTART;VALUE=DATE:20260313|TRANSP:TRANSPARENT")
    workspace = home.workspace().outward
    days = agenda(workspace, *days_asked(workspace, when, home.now, SAY))
    assert free_text(days, when, home.now, SAY).startswith(lead)
    assert "Clinic" not in repr(days)


def test_a_yes_is_hedged_while_a_calendar_is_missing(home):
    give(home).unlink()
    text = free_text(march(home.workspace(), 13), "Friday", home.now, SAY)
    assert text.startswith("Yes, as far as I can see") and "work.ics" in text


def test_the_command(home):
    home.write("Tasks.md", LIST)
    found = home.json("agenda", "2026-03-12")
    assert [(event["start"], event["end"]) for event in found["events"]] == [("2026-03-12T15:00", "2026-03-12T16:00")]
    assert [task["title"] for task in found["tasks"]] == ["Send the invoice"]
    assert "☐ Send the invoice" in home.run("agenda", "2026-03-12").stdout
    assert "SUMMARY:☐ Pay rent\r\n" in home.run("agenda", "--ics").stdout
    home.run("agenda", "--ics", "tomorrow", code=2)


@pytest.mark.parametrize(("of_calendars", "more"), [("on", ["⏰ 10:00 *Review*, Room 2"]), ("off", [])])
def test_each_timed_event_is_reminded_of_once(home, of_calendars, more):
    at = "DTSTART:20260311T100000"
    home.write("a.md", "- [ ] Choir #event 🔁 every week ⏰ 10:00 📅 2026-03-04\n")
    home.write("private/b.md", "- [ ] Clinic #event ⏰ 10:05 📅 2026-03-11\n")
    give(home, f"SUMMARY:Choir|{at}", f"SUMMARY:*Review*|LOCATION:Room 2|{at}", f"SUMMARY:Free|{at}|TRANSP:TRANSPARENT")
    with Telegram() as telegram:
        home.env |= telegram.env
        for minutes in (0, 20, 5, 5, 60):
            home.now += timedelta(minutes=minutes)
            home.brain(calendar_reminders=of_calendars).schedule.run("reminders")
    sent = sorted(message.text for message in telegram.messages)
    assert sent == [*more, "⏰ 10:00 Choir", "⏰ 10:05 An event in a private note"]


def test_tomorrow_is_counted_from_the_day_that_has_not_ended(home):
    home.now = home.now.replace(hour=1)
    brain = home.brain(day_ends="04:00")
    assert [brain.agenda.days(when).first.day for when in ("", "tomorrow")] == [10, 11]
