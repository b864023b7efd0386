"""Our events and dated tasks as a calendar, and the secret address that a phone subscribes to."""

import hmac
import secrets
from datetime import UTC, date, datetime, timedelta

from secondbrain.agenda.days import YEARS
from secondbrain.agenda.events import Event, moment, spoken_events, uid_of
from secondbrain.config import Settings, web
from secondbrain.config.calendars import CALENDAR_TOKEN
from secondbrain.errors import ConfigError
from secondbrain.tasks import actions
from secondbrain.workspace import Workspace

BEHIND, AHEAD = timedelta(days=90), timedelta(days=366)  # the second bounds only repeats
TASK_LENGTH = timedelta(minutes=15)
REFRESH = timedelta(hours=1)
MIN_TOKEN_LENGTH = 16
USUAL_SERVER = "http://127.0.0.1:8765"


def exported(workspace: Workspace) -> str:
    """Without private notes, whoever asks. Tasks are events too, since a phone's calendar shows nothing else."""
    import icalendar

    def as_sent(when: date) -> date:
        return workspace.zoned(when).astimezone(UTC) if isinstance(when, datetime) else when

    events, stamp = _events(workspace.outward), as_sent(workspace.now())
    unnamed = workspace.gate.private_names_in("\n".join(event.title for event in events))
    calendar = icalendar.Calendar({"VERSION": "2.0", "PRODID": "-//secondbrain//EN", "X-WR-CALNAME": "secondbrain"})
    calendar.add("REFRESH-INTERVAL", REFRESH, {"VALUE": "DURATION"})
    for event in events:
        entry = icalendar.Event()
        entry.add("UID", event.uid)
        entry.add("DTSTAMP", stamp)
        entry.add("SUMMARY", workspace.gate.text(unnamed(event.title)))
        entry.add("DTSTART", start := as_sent(event.start))
        entry.add("DTEND", start + (event.ends - event.begins))
        entry.add("TRANSP", "OPAQUE" if event.busy else "TRANSPARENT")
        calendar.add_component(entry)
    return str(calendar.to_ical().decode())


def address(settings: Settings) -> str:
    """The same until it is revoked."""
    if not settings[CALENDAR_TOKEN]:
        settings.save(CALENDAR_TOKEN.key, secrets.token_hex(24))
    token = settings[CALENDAR_TOKEN]
    if not _is_usable(token):
        raise ConfigError(f"calendar_token must be {MIN_TOKEN_LENGTH} or more letters and digits. Remove it.")
    server = next(iter(settings[web.WEB_HOSTS]), USUAL_SERVER).rstrip("/")
    return f"{'' if '://' in server else 'https://'}{server}/calendar/{token}.ics"


def revoke(settings: Settings) -> None:
    settings.save(CALENDAR_TOKEN.key, None)
    if settings[CALENDAR_TOKEN]:
        raise ConfigError(f"The address still works, because of {settings.origin(CALENDAR_TOKEN)}. Remove that.")


def opens(settings: Settings, name: str) -> bool:
    """Whether `name` ends the address. The settings are read again, so that a running server sees a revocation."""
    token = settings.overridden({})[CALENDAR_TOKEN]
    return _is_usable(token) and hmac.compare_digest(name.encode(errors="replace"), f"{token}.ics".encode())


def _is_usable(token: str) -> bool:
    return len(token) >= MIN_TOKEN_LENGTH and token.isascii() and token.replace("-", "").replace("_", "").isalnum()


def _events(workspace: Workspace) -> list[Event]:
    today, events = workspace.today(), list[Event]()
    for task in actions.listed(workspace, None, True):
        if not task.due or task.due.year not in YEARS:
            continue
        if task.is_event:
            events += spoken_events([task], today - BEHIND, max(today + AHEAD, task.due))
        elif task.status == "open":
            start = moment(task, task.due)
            end = start + TASK_LENGTH if isinstance(start, datetime) else start
            events.append(Event(f"☐ {task.title}", start, end, busy=False, uid=uid_of(task, task.due)))
    return events
