"""An agenda in words, for a phone's screen. It is plain text, since the titles may be other people's."""

from collections import defaultdict
from dataclasses import replace
from datetime import date, datetime, timedelta

from secondbrain.agenda.days import Agenda
from secondbrain.agenda.events import Event, midnight
from secondbrain.agenda.spans import hours_asked
from secondbrain.language.messages import Messages
from secondbrain.tasks.task import Task

MOST_LINES = 30  # of events and tasks
MOST_OVERDUE = 5


def agenda_text(agenda: Agenda, say: Messages, most: int | None = MOST_LINES) -> str:
    """`say` gives the language. With `most` None, nothing is cut."""
    say = Messages("agenda", say.language)
    parts = _by_day(agenda.events, agenda.tasks, agenda.first, say, most) or [say("nothing", _days(agenda, say))]
    if agenda.overdue:
        shown = agenda.overdue[: most and MOST_OVERDUE]
        lines = [f"☐ {task.title} ({_day(task.due, say)})" for task in shown if task.due]
        parts.append("\n".join([say("overdue"), *lines, *_more(len(agenda.overdue) - len(shown), say)]))
    return "\n\n".join(parts + _missing(agenda, say))


def free_text(agenda: Agenda, when: str, at: datetime, say: Messages) -> str:
    """Yes or no, and then what those days hold. `agenda` is of the days that `when` names."""
    say, asked = Messages("agenda", say.language), _days(agenda, say)
    days = [agenda.first + timedelta(days=count) for count in range((agenda.last - agenda.first).days + 1)]
    if hours := hours_asked(when, agenda.first, at):
        windows = [(hours[0] + (day - days[0]), hours[1] + (day - days[0])) for day in days]
        asked += f", {hours[0]:%H:%M}–{_until(hours[1])}"
    else:
        windows = [(midnight(agenda.first), midnight(agenda.last, 1))]
    # What is over keeps nobody busy.
    windows = [(max(since, at) if at < until else since, until) for since, until in windows]
    events = [*agenda.events, *(replace(event, title=say("private event")) for event in agenda.hidden)]
    events.sort(key=lambda event: event.begins)
    taken = [event for event in events if event.busy and any(event.overlaps(*window) for window in windows)]
    lead = say("busy" if taken else "free so far" if agenda.unread else "free", asked)
    listed = _by_day(taken, [], agenda.first, say) if taken else _by_day(events, agenda.tasks, agenda.first, say)
    return "\n\n".join([lead, *listed, *(say("unread", name) for name in agenda.unread)])


def event_text(event: Event, say: Messages) -> str:
    """Such as `09:30–10:30 Dentist, Mill Lane`. Its first day is for the caller to name."""
    say = Messages("agenda", say.language)
    last = max(event.begins, event.ends - timedelta(seconds=1)).date()
    title = ", ".join(filter(None, (event.title or say("untitled"), event.place)))
    if last > event.begins.date():
        end = f"{_day(last, say)} {_until(event.ends)}" if event.time else _day(last, say)
        return f"{event.time or '•'} {title} ({say('until', end)})"
    if event.time and event.ends > event.begins:
        return f"{event.time}–{_until(event.ends)} {title}"
    return f"{event.time or '•'} {title}"


def _by_day(
    events: list[Event], tasks: list[Task], first: date, say: Messages, most: int | None = MOST_LINES
) -> list[str]:
    """A paragraph for each day. An event that began earlier stands under the first, without its time."""
    rows = []
    for event in events:
        text = event_text(event, say)
        rows.append(
            (first, f"• {text.partition(' ')[2]}") if event.begins.date() < first else (event.begins.date(), text)
        )
    rows += [(task.due, " ".join(filter(None, ("☐", task.time, task.title)))) for task in tasks if task.due]
    shown, by_day = sorted(rows, key=lambda row: row[0])[:most], defaultdict(list)
    for day, line in shown:
        by_day[day].append(line)
    return ["\n".join([_day(day, say), *lines]) for day, lines in by_day.items()] + _more(len(rows) - len(shown), say)


def _missing(agenda: Agenda, say: Messages) -> list[str]:
    private = [Messages("reports", say.language)("private", count=agenda.private)] if agenda.private else []
    return private + [say("unread", name) for name in agenda.unread]


def _more(count: int, say: Messages) -> list[str]:
    return [say("more", count)] if count else []


def _days(agenda: Agenda, say: Messages) -> str:
    return " – ".join(_day(day, say) for day in sorted({agenda.first, agenda.last}))


def _day(day: date, say: Messages) -> str:
    return Messages("reports", say.language).dated(day)


def _until(end: datetime) -> str:
    return f"{end:%H:%M}".replace("00:00", "24:00")
