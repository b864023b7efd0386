"""The events of some days, from the text of a calendar. It is other people's text, so all work on it is bounded."""

import re
import time
from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from secondbrain.agenda.events import Event, midnight
from secondbrain.encoding import NotTextError, decode
from secondbrain.errors import ServiceError

MOST_EVENTS = 50_000  # of one calendar, in the days that are asked for
MOST_SECONDS = 30
MOST_A_DAY = 48  # rounds of one event
MOST_ROUNDS = 500_000  # of one event, since they are counted from its first
MOST_CHARACTERS = 200  # of a title or a place
_MARGIN = timedelta(days=2)  # no two zones are further apart
_A_DAY = {"HOURLY": 24, "MINUTELY": 24 * 60, "SECONDLY": 24 * 60 * 60}
_EVENT_EDGE = re.compile(r"(?im)^(?:BEGIN|END):VEVENT[ \t]*\n")
_UID = re.compile(r"(?im)^UID[;:].*")
_ROUND = re.compile(r"(?im)^RECURRENCE-ID.*:(.*)")
_SEQUENCE = re.compile(r"(?im)^SEQUENCE:(\d{1,9})")
_DAY = re.compile(r"(?im)^DT(?:START|END)\b.*:(\d{8})")
_GOES_ON = re.compile(r"(?im)^(?:RRULE|DURATION|RECURRENCE-ID.*THISANDFUTURE)")
_ANY_DAY = re.compile(r"(?im)^RDATE")

Local = Callable[[datetime], datetime]


class Read(NamedTuple):
    events: list[Event]
    left_out: int  # events that are damaged, or repeat too often
    ids: frozenset[str]  # of all its events, on whatever day


def read(data: bytes, first: date, last: date, local: Local) -> Read:
    """Raises `ServiceError`, whose message quotes nothing of the calendar."""
    deadline, events, left_out = time.monotonic() + MOST_SECONDS, list[Event](), 0
    text = _text(data)
    for series in _series(_near(text, first - _MARGIN, last + _MARGIN)):
        try:
            events += [event for event in _rounds(series, first, last, local) if event.falls_on(first, last)]
        except Exception:  # the libraries raise all kinds, and one bad event must not cost the others
            left_out += 1
        if len(events) > MOST_EVENTS:
            raise ServiceError(f"It has more than {MOST_EVENTS:,} events in those days.")
        if time.monotonic() > deadline:
            raise ServiceError(f"Its repeats take more than {MOST_SECONDS} seconds to work out.")
    return Read(events, left_out, frozenset(map(_id, _UID.findall(text))))


class Invitations:
    """Calendars that came one after another. An event that comes again, moved or called off, replaces itself."""

    def __init__(self) -> None:
        self._frames: dict[str, str] = {}  # by its name, each calendar without its events and its end
        # By an event's id and its round: the version's number, the calendar that it came in, and its lines.
        self._events: dict[str, dict[str, tuple[int, str, str]]] = defaultdict(dict)

    def add(self, name: str, data: bytes) -> None:
        parts = _parts(_text(data))
        self._frames[name] = frame = "".join(parts[::2])[: -len("END:VCALENDAR")]
        status = "STATUS:CANCELLED\n" if re.search(r"(?im)^METHOD:CANCEL", frame) else ""
        for place, event in enumerate(parts[1::2]):
            versions = self._events[_id(uid[0]) if (uid := _UID.search(event)) else f"{name}\n{place}"]
            round, number = "".join(_ROUND.findall(event)), int((_SEQUENCE.findall(event) or [0])[0])
            if number >= versions.get(round, (0,))[0]:
                if not round:  # a new series ends the changes to the old one
                    for old in [key for key, each in versions.items() if each[0] <= number and each[1] != name]:
                        del versions[old]
                versions[round] = (number, name, status + event)

    def calendars(self, but: Container[str]) -> dict[str, bytes]:
        """Those that still hold an event whose id is not in `but`. A changed round stands with its series."""
        held = defaultdict[str, list[str]](list)
        for versions in (versions for uid, versions in self._events.items() if uid not in but):
            held[versions[min(versions)][1]] += [f"BEGIN:VEVENT\n{each[2]}END:VEVENT\n" for each in versions.values()]
        return {name: f"{self._frames[name]}{''.join(events)}END:VCALENDAR".encode() for name, events in held.items()}


def _id(line: str) -> str:
    return line.partition(":")[2].strip()


def _parts(text: str) -> list[str]:
    """Every second one is an event."""
    parts = _EVENT_EDGE.split(text)
    if len(parts) % 2 == 0:
        raise ServiceError("It is damaged.")
    return parts


def _text(data: bytes) -> str:
    try:
        # A long line may be folded in the middle of a character.
        text = decode(re.sub(rb"\r?\n[ \t]", b"", data)).text
    except NotTextError:
        text = ""
    text = re.sub(r"\n[ \t]", "", text).strip()
    if text[:15].upper() != "BEGIN:VCALENDAR":
        raise ServiceError("It is not a calendar in the .ics format.")
    if text[-13:].upper() != "END:VCALENDAR":
        raise ServiceError("It is cut short.")
    return re.sub(r"(?im)^(?:RRULE|RDATE|EXDATE):[ \t]*\n", "", text)  # some programs write them empty


def _near(text: str, first: date, last: date) -> str:
    """Without the events that are plainly on other days. Most are, and parsing is what takes the time."""
    parts = _parts(text)
    since, until = f"{first:%Y%m%d}", f"{last:%Y%m%d}"

    def is_near(event: str) -> bool:
        days = _DAY.findall(event)
        if not days or _ANY_DAY.search(event):
            return True
        return bool(min(days) <= until and (max(days) >= since or _GOES_ON.search(event)))

    # What shares an id stays together: one may move a round of another away.
    ids = {place: (_UID.findall(parts[place]) or [place])[0] for place in range(1, len(parts), 2)}
    wanted = {uid for place, uid in ids.items() if is_near(parts[place])}
    if sum(uid in wanted for uid in ids.values()) > MOST_EVENTS:
        raise ServiceError(f"It has more than {MOST_EVENTS:,} events in those days.")
    for place, uid in ids.items():
        parts[place] = f"BEGIN:VEVENT\n{parts[place]}END:VEVENT\n" if uid in wanted else ""
    return "".join(parts)


def _series(text: str) -> Iterator[Any]:
    """A calendar for each event, with the changes to its rounds."""
    import icalendar

    # A zone has rules too, which are followed as soon as a time is in it.
    zones = "".join(part.partition("END:VTIMEZONE")[0] for part in text.upper().split("BEGIN:VTIMEZONE")[1:])
    for rule in re.findall(r"(?m)^RRULE.*", zones):
        if re.search(r"FREQ=(?!YEARLY)|INTERVAL=[-0]|BY(?:HOUR|MINUTE|SECOND)=\d+,", rule):
            raise ServiceError("One of its time zones is damaged.")
    try:
        calendars = icalendar.Calendar.from_ical(text.encode(), multiple=True)
    except Exception:
        raise ServiceError("It is damaged.") from None
    for calendar in calendars:
        by_id, zone = defaultdict(list), _zone(calendar)
        for event in calendar.walk("VEVENT"):
            by_id[str(event.get("UID", id(event)))].append(event)
        for events in by_id.values():
            series = icalendar.Calendar(zone | {"X-WR-CALNAME": _line(calendar, "X-WR-CALNAME")})
            series.subcomponents = events
            yield series


def _zone(calendar: Any) -> dict[str, str]:
    """Google's calendars name theirs once, for all events."""
    try:
        return {"X-WR-TIMEZONE": ZoneInfo(str(calendar["X-WR-TIMEZONE"])).key}
    except (KeyError, ValueError, OSError):
        return {}


def _rounds(series: Any, first: date, last: date, local: Local) -> Iterator[Event]:
    import recurring_ical_events

    rules = [(rule, event["DTSTART"].dt) for event in series.subcomponents for rule in _listed(event.get("RRULE", []))]
    if sum(_cost(rule, midnight(start), last) for rule, start in rules) > MOST_ROUNDS:
        raise ValueError("too many rounds")
    for each in recurring_ical_events.of(series).between(first - _MARGIN, last + _MARGIN):
        if _line(each, "STATUS").upper() != "CANCELLED" and not _is_declined(each, _line(series, "X-WR-CALNAME")):
            yield _event(each, local)


def _is_declined(event: Any, owner: str) -> bool:
    """Google keeps an invitation that was declined, and names the calendar for its owner's address."""
    own = (each for each in _listed(event.get("ATTENDEE", [])) if str(each).lower() == f"mailto:{owner.lower()}")
    return any(str(each.params.get("PARTSTAT", "")).upper() == "DECLINED" for each in own)


def _cost(rule: Any, start: datetime, last: date) -> float:
    """At most how many rounds come before the day `last`. Raises for a rule that is not safe to follow."""
    from dateutil.rrule import rrulestr

    interval = rule.get("INTERVAL", [1])[0]
    a_day = max(_A_DAY.get(rule["FREQ"][0], 1) / interval, 1)
    for part in ("BYHOUR", "BYMINUTE", "BYSECOND"):
        a_day *= len(rule.get(part, [0]))
    if interval < 1 or a_day > MOST_A_DAY:
        raise ValueError("too often")
    # For a day that never comes, such as 30 February, dateutil looks until the year 9999. So try it near there.
    if picks := [part for part in rule if part.startswith("BY")]:
        endless = type(rule)({part: rule[part] for part in ("FREQ", "INTERVAL", *picks) if part in rule})
        late = datetime(9972, start.month, start.day)
        late += timedelta(days=(start.weekday() - late.weekday()) % 7)
        next(iter(rrulestr(endless.to_ical().decode(), dtstart=late)))
    return float(a_day * max((last - start.date()).days, 1))


def _event(component: Any, local: Local) -> Event:
    start, end = component["DTSTART"].dt, component["DTEND"].dt
    if isinstance(start, datetime):
        start, end = local(start), local(end)
    else:
        end = max(start, end - timedelta(days=1))  # the format names the day after
    is_free = _line(component, "TRANSP").upper() == "TRANSPARENT"
    is_free |= _line(component, "X-MICROSOFT-CDO-BUSYSTATUS").upper() == "FREE"
    title, place = _line(component, "SUMMARY"), _line(component, "LOCATION")
    return Event(title, start, end, place, not is_free, _line(component, "UID"))


def _line(component: Any, name: str) -> str:
    """One short line, so that it can pass for no line of ours, and steers no terminal."""
    text = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e]", " ", str(_listed(component.get(name, ""))[0])).split())
    # Cut between words: half of a credential would not be recognised.
    return text if len(text) <= MOST_CHARACTERS else f"{text[:MOST_CHARACTERS].rsplit(' ', 1)[0]}…"


def _listed(value: Any) -> list[Any]:
    """A property that is given twice comes as a list."""
    return value if isinstance(value, list) else [value]
