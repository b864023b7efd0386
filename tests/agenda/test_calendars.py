import os
import time

import pytest

from secondbrain.agenda import calendars, ics
from secondbrain.doctor.calendars import readable
from tests.agenda.samples import calendar, give, march, shown
from tests.live import Site
from tests.standins.server import Reply

LUNCH = "UID:lunch|SUMMARY:Lunch|DTSTART:20260312T120000|DURATION:PT30M"
AT_NOON = [("Lunch", "2026-03-12T12:00", "2026-03-12T12:30")]
SECRET = "/private-7f3a9c41d2/basic.ics"


@pytest.fixture
def site(home):
    with Site() as server:
        server.pages[SECRET] = Reply(calendar(LUNCH))
        home.env["BRAIN_CALENDARS"] = server.url + SECRET
        yield server


def age_copies(home):
    for file in (home.workspace().cache_dir / "calendars").iterdir():
        os.utime(file, (time.time() - 3600,) * 2)


def test_repeats_follow_their_zone_and_their_exceptions(home):
    at = ";TZID=America/New_York:202603"
    give(
        home,
        f"UID:a|SUMMARY:Review|DTSTART{at}02T090000|DTEND{at}02T100000|RRULE:FREQ=WEEKLY;BYDAY=MO|EXDATE{at}09T090000",
        f"UID:a|SUMMARY:Moved|RECURRENCE-ID{at}16T090000|DTSTART:20260701T090000Z",
        f"UID:a|SUMMARY:Off|RECURRENCE-ID{at}02T090000|DTSTART{at}02T090000|STATUS:CANCELLED",
    )
    assert [start for _, start, _ in shown(home, 1, 31)] == ["2026-03-23T14:00", "2026-03-30T15:00"]
    assert shown(home, 16) == []


def test_long_events_are_on_each_of_their_days(home):
    give(
        home,
        "SUMMARY:Fair|DTSTART;VALUE=DATE:20260301|DTEND;VALUE=DATE:20260313|RRULE:",
        "SUMMARY:Train|DTSTART:20260312T230000Z|DTEND:20260313T070000Z",
        head="X-WR-TIMEZONE:Nowhere/Known|",
    )
    assert shown(home, 12) == [("Fair", "2026-03-01", "2026-03-12")]
    assert shown(home, 13) == [("Train", "2026-03-13T00:00", "2026-03-13T08:00")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_title_is_one_plain_line_in_any_encoding(home, encoding):
    text = calendar("SUMMARY:Café\\, th| é\\nand \x1b[2Jcrème|DTSTART:20260312T120000")
    give(home).write_bytes(text.encode(encoding))
    assert shown(home, 12)[0][0] == "Café, thé and [2Jcrème"


@pytest.mark.parametrize(
    "lines",
    [
        "DTSTART:19700101T000000|RRULE:FREQ=SECONDLY",
        "DTSTART:20260101T000000|RRULE:FREQ=DAILY;INTERVAL=0",
        "DTSTART:20260101T000000|RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30",
        "DTSTART:20260101T000000|RRULE:FREQ=DAILY;BYHOUR=1,2,3,4;BYMINUTE=1,2,3,4;BYSECOND=1,2,3,4",
        "DTSTART:10000101T000000|RRULE:FREQ=HOURLY",
        "DTSTART:soon",
        "SUMMARY:No start",
    ],
)
def test_a_bad_event_is_counted_quickly_and_costs_no_other(home, lines):
    give(home, LUNCH, lines)
    started = time.process_time()
    assert shown(home, 12) == AT_NOON
    assert time.process_time() - started < 3
    assert home.notices[-1].startswith("Calendar 1 (work.ics) has events that are damaged or repeat too often")


def test_a_zone_that_changes_each_second_is_refused(home):
    zone = "BEGIN:STANDARD|DTSTART:19700101T000000|RRULE:FREQ=SECONDLY|TZOFFSETFROM:+0100|TZOFFSETTO:+0100|END:STANDARD"
    give(home, "DTSTART;TZID=Odd:20260312T120000", head=f"BEGIN:VTIMEZONE|TZID:Odd|{zone}|END:VTIMEZONE|")
    assert march(home.workspace(), 12).unread == ["Calendar 1 (work.ics)"]


def test_one_that_grows_too_large_or_is_cut_short_is_shown_as_it_was(home, monkeypatch):
    file = give(home, LUNCH)
    shown(home, 12)
    monkeypatch.setattr(calendars, "MAX_FILE_BYTES", 1000)
    monkeypatch.setattr(ics, "MOST_EVENTS", 2)
    cases = {"larger than": " " * 1001, "cut short": calendar(LUNCH)[:-9], "more than 2": calendar(*[LUNCH] * 3)}
    for cause, text in cases.items():
        file.write_bytes(text.encode())
        assert shown(home, 12) == AT_NOON
        assert "is shown as it was on" in home.notices[-1] and cause in home.notices[-1]


def test_a_fetched_copy_is_reused_and_is_private(home, site):
    assert shown(home, 12) == shown(home, 12) == AT_NOON
    assert len(site.requests) == 1
    [copy] = (home.workspace().cache_dir / "calendars").iterdir()
    assert os.name != "posix" or copy.stat().st_mode & 0o777 == 0o600
    site.pages[SECRET] = Reply(calendar())
    age_copies(home)
    assert shown(home, 12) == []


@pytest.mark.parametrize(
    "reply", [Reply("", 403), None, Reply(f"<html>{SECRET}"), Reply("", 302, {"Location": SECRET})]
)
def test_a_server_that_fails_is_named_without_its_address_and_left_alone(home, site, reply):
    shown(home, 12)
    site.pages[SECRET] = reply
    age_copies(home)
    assert shown(home, 12) == AT_NOON
    asked = len(site.requests)
    assert shown(home, 12) == AT_NOON
    assert len(site.requests) == asked
    [finding] = readable(home.workspace())
    assert finding.status == "problem"
    assert home.notices[-1].startswith("Calendar 1 (127.0.0.1) is shown as it was")
    assert "7f3a9c" not in repr((home.notices, finding))


def test_the_address_is_in_no_output_and_no_note(home, site):
    site.pages.clear()
    home.env["BRAIN_CALENDARS"] += f",example.test{SECRET[:-10]}.ics"
    runs = [home.run("agenda", "--json", code=1), home.run("config"), home.run("add", f"It is {site.url}{SECRET}")]
    assert "Calendar 2 is left out. There is no such file." in runs[0].stderr
    assert "7f3a9c" not in repr(([(run.stdout, run.stderr) for run in runs], home.snapshot()))


def test_webcal_is_https_and_plain_http_stays_at_home(home, monkeypatch):
    asked = []

    def download(address, *_):
        asked.append(address)
        raise calendars.ServiceError("Not now.")

    monkeypatch.setattr("secondbrain.sources.web.download", download)
    march(home.workspace(calendars="webcal://example.test/a.ics,http://example.test/b.ics,https://[bad"), 12)
    assert asked == ["https://example.test/a.ics", "https://[bad"]
    assert "must start with https://" in home.notices[1]


def test_a_redirect_to_a_private_address_is_not_followed(home, site):
    with Site() as other:
        site.pages[SECRET] = Reply("", 302, {"Location": other.url + SECRET})
        assert march(home.workspace(), 12).unread
    assert other.requests == []
    assert "private address" in home.notices[-1]


def test_an_invitation_is_left_out_only_if_the_owner_declined_it(home):
    event = "UID:{0}|DTSTART:20260312T090000|SUMMARY:{0}|ATTENDEE;PARTSTAT=DECLINED:mailto:{1}@example.org"
    give(home, event.format("Mine", "Me"), event.format("Theirs", "bo"), head="X-WR-CALNAME:me@example.org|")
    assert [title for title, *_ in shown(home, 12)] == ["Theirs"]


def send(home, *events, head=""):
    attached = home.brain().inbox.upload("invite.ics", calendar(*events, head=head).encode())
    assert not attached.problems
    return attached


def test_a_calendar_that_was_sent_is_in_the_agenda_until_that_is_undone(standard):
    standard.write("Downloads/other.ics", calendar("SUMMARY:Not ours|DTSTART:20260312T090000"))
    attached = send(standard, LUNCH)
    assert shown(standard, 12) == AT_NOON
    for question in ("what's on tomorrow?", "what do I have to do tomorrow?"):
        assert "Lunch" in standard.brain().conversation.say(question).text
    standard.run("undo", str(attached.run))
    assert shown(standard, 12) == []


def test_an_invitation_that_is_sent_again_takes_the_place_of_the_first(standard):
    def starts():
        return [start[5:] for _, start, _ in shown(standard, 1, 31)]

    weekly = "UID:a|SUMMARY:Review|RRULE:FREQ=WEEKLY;COUNT=2|DTSTART:202603"
    send(standard, f"{weekly}12T090000", LUNCH)
    send(standard, f"{weekly}13T090000|SEQUENCE:2")
    send(standard, f"{weekly}14T090000|SEQUENCE:1")
    assert starts() == ["03-12T12:00", "03-13T09:00", "03-20T09:00"]
    send(standard, "UID:a|SUMMARY:Review|RECURRENCE-ID:20260320T090000|DTSTART:20260321T100000|SEQUENCE:3")
    send(standard, LUNCH, head="METHOD:CANCEL|")
    assert starts() == ["03-13T09:00", "03-21T10:00"]
    give(standard, "UID:a|SUMMARY:Review|DTSTART:20260701T090000")
    assert starts() == []
    del standard.env["BRAIN_CALENDARS"]
    send(standard, f"{weekly}13T090000|SEQUENCE:4|STATUS:CANCELLED")
    assert starts() == []


def test_a_sent_calendar_in_a_private_folder_takes_up_its_time_and_tells_nothing(standard):
    send(standard, LUNCH)
    workspace = standard.workspace(private_folders="attachments")
    outside = march(workspace.outward, 12)
    assert (outside.events, outside.private, [event.title for event in outside.hidden]) == ([], 1, [""])
    assert [event.title for event in march(workspace, 12).events] == ["Lunch"]


def test_a_sent_calendar_that_was_damaged_since_is_named_and_costs_no_other(standard):
    send(standard, "UID:b|SUMMARY:Fair|DTSTART:20260312T090000")
    send(standard, LUNCH)
    standard.write("attachments/2026-03-11/invite.ics", "BEGIN:VCALENDAR\n")
    found = march(standard.workspace(), 12)
    assert ([event.title for event in found.events], found.unread) == (["Lunch"], ["attachments/2026-03-11/invite.ics"])
