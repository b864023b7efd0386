"""What some days hold: spoken events, those of the user's calendars, and the tasks that are due."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import date

from secondbrain.agenda.calendars import calendars, events_of, sent, sent_events
from secondbrain.agenda.events import Event, spoken_events, uid_of
from secondbrain.errors import UsageError
from secondbrain.language.lexicon import Lexicon
from secondbrain.paths import expanded
from secondbrain.tasks import actions
from secondbrain.tasks.matcher import phrase
from secondbrain.tasks.task import Task
from secondbrain.workspace import Workspace

MOST_DAYS = 732
YEARS = range(1900, 2200)
_WORDS = Lexicon("agenda")


@dataclass(frozen=True)
class Agenda:
    first: date
    last: date
    events: list[Event]  # by their start
    tasks: list[Task]  # open, and due in these days
    overdue: list[Task] = field(default_factory=list)  # due before these days, if today is one of them
    unread: list[str] = field(default_factory=list)  # the calendars whose events are missing
    private: int = 0  # events and tasks that an outward workspace leaves out
    # Those events without their words, since they still take up their time.
    hidden: list[Event] = field(default_factory=list, metadata={"json": False})


def agenda(workspace: Workspace, first: date, last: date, with_calendars: bool = True) -> Agenda:
    """Both days are included."""
    if first.year not in YEARS or last.year not in YEARS or not 0 <= (last - first).days < MOST_DAYS:
        raise UsageError(f"An agenda covers 1 to {MOST_DAYS} days, in the years {YEARS[0]} to {YEARS[-1]}.")
    tasks = actions.listed(workspace, None, True)
    held = actions.listed(workspace, None, True, hidden=True) if workspace.is_outward else []
    theirs, hidden, unread = _of_calendars(workspace, first, last) if with_calendars else ([], [], [])
    hidden = [*spoken_events(held, first, last), *hidden]
    exported = {uid_of(task, task.due) for task in tasks if task.due}  # they come back with a phone's calendar
    theirs = [event for event in theirs if event.uid not in exported]
    events = _once(list(spoken_events(tasks, first, last)), theirs)
    since = date.min if first <= workspace.today() <= last else first
    due = _due(tasks, since, last)
    return Agenda(
        first,
        last,
        sorted(events, key=lambda event: (event.begins, bool(event.time), event.ends, event.title)),
        _due(due, first, last),
        [task for task in due if task.due and task.due < first],
        unread,
        len(hidden) + len(_due(held, since, last)),
        [_wordless(event) for event in hidden],
    )


def _of_calendars(workspace: Workspace, first: date, last: date) -> tuple[list[Event], list[Event], list[str]]:
    """The events that may be shown, the hidden ones, and the calendars that cannot be read."""
    shown, hidden, unread, known = list[Event](), list[Event](), list[str](), set[str]()
    for calendar in calendars(workspace):
        if (found := events_of(workspace, calendar, first, last)) is None:
            unread.append(calendar.name)
            continue
        is_hidden = not calendar.is_address and workspace.hides(expanded(calendar.place).resolve().as_posix())
        (hidden if is_hidden else shown).extend(found.events)
        known |= found.ids  # a calendar that is kept up knows better than an invitation that was once sent
    files = sent(workspace)
    for is_hidden, into in ((False, shown), (True, hidden)):
        events, lost = sent_events(workspace, [path for path in files if files[path] == is_hidden], known, first, last)
        into += events
        unread += lost
    return shown, hidden, unread


def _wordless(event: Event) -> Event:
    is_done = event.task is not None and event.task.status == "done"
    return Event("", event.start, event.end, busy=event.busy and not is_done, uid=event.uid)


def _due(tasks: list[Task], first: date, last: date) -> list[Task]:
    to_do = (task for task in tasks if task.status == "open" and not task.is_event)
    return [task for task in to_do if task.due and first <= task.due <= last]


def _once(spoken: list[Event], theirs: list[Event]) -> list[Event]:
    """Of a spoken event and its twin in a calendar, the twin stays, since it knows its end and its place."""
    events = list({(event.title, event.start, event.end): event for event in theirs}.values())
    by_start = defaultdict(list)
    for place, event in enumerate(events):
        for start in {event.start, event.begins.date()}:
            by_start[start].append(place)
    for said in spoken:
        twin = next((place for place in by_start[said.start] if _is_same(said, events[place])), None)
        if twin is None:
            events.append(said)
        else:
            events[twin] = replace(events[twin], task=said.task, busy=True)
    return events


def _is_same(said: Event, other: Event) -> bool:
    """At the same time one telling word is enough. On the same day, one title must hold all of the other."""
    ours, theirs = phrase(said.title).stems, phrase(other.title).stems
    if said.title == other.title or (ours and ours == theirs):
        return True
    common = phrase(" ".join(sorted(_WORDS.words("occasions")))).stems
    ours, theirs = ours - common, theirs - common
    return bool(ours & theirs) and (bool(said.time) or ours <= theirs or theirs <= ours)
