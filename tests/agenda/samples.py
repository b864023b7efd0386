"""Calendars for tests. The clock of `home` stands on Wednesday 11 March 2026."""

from datetime import date

from secondbrain.agenda.days import agenda
from secondbrain.frontends.serialise import plain_data


def calendar(*events, head=""):
    """Each event is its lines, with `|` between them."""
    body = "".join(f"BEGIN:VEVENT|{event}|END:VEVENT|" for event in events)
    return f"BEGIN:VCALENDAR|VERSION:2.0|{head}{body}END:VCALENDAR|".replace("|", "\r\n")


def give(home, *events, head=""):
    file = home.folder / "work.ics"
    file.write_bytes(calendar(*events, head=head).encode())
    home.env |= {"BRAIN_CALENDARS": str(file), "BRAIN_TIMEZONE": "Europe/Berlin"}
    return file


def march(workspace, first, last=None):
    return agenda(workspace, date(2026, 3, first), date(2026, 3, last or first))


def shown(home, first, last=None):
    events = plain_data(march(home.workspace(), first, last).events)
    return [(event["title"], event["start"], event["end"]) for event in events]
