"""The day ahead, and days that were, each on one phone screen."""

from collections.abc import Iterator
from datetime import date
from itertools import islice

from secondbrain.agenda.days import agenda
from secondbrain.agenda.dealings import Dealings
from secondbrain.agenda.deeds import closed_tasks
from secondbrain.agenda.events import Event
from secondbrain.agenda.overview import Overview, Point
from secondbrain.agenda.wording import event_text
from secondbrain.language.messages import Messages
from secondbrain.language.periods import Days, Period
from secondbrain.understanding import titles
from secondbrain.understanding.intents import NOTE_KINDS
from secondbrain.understanding.progress import is_reached, read_progress
from secondbrain.vault.goals import Goal, read_goals
from secondbrain.vault.note import read_date
from secondbrain.workspace import Workspace

EVENTS_SHOWN, DUE_SHOWN, FEW, MET_SHOWN = 8, 5, 2, 3
ASKS_FOR = 14  # days after a week's big thing was set. Later, only a Monday asks for the next.


class Briefs:
    def __init__(self, workspace: Workspace, language: str) -> None:
        self._workspace, self._today, self._language = workspace, workspace.today(), language
        self._say, self._days = Messages("overviews", language), Messages("reports", language)
        self._dealings = Dealings(workspace, language)

    def morning(self) -> Overview:
        say, dealings, day = self._say, self._dealings, agenda(self._workspace, self._today, self._today)
        found = Overview(say("brief", self._span((self._today, self._today))), language=self._language)
        found.add(say("events"), (self._event(event, False) for event in day.events), EVENTS_SHOWN)
        due = (Point(" ".join(filter(None, (task.time, task.title))), task.path, task.line) for task in day.tasks)
        found.add(say("due"), due, DUE_SHOWN)
        found.add(self._days("overdue"), map(dealings.task_point, day.overdue[::-1]), FEW)
        late = (item for item in dealings.awaited if item.due and item.due <= self._today)
        found.add(say("awaited"), map(dealings.item_point, late), FEW + 1)
        is_empty = not found.sections
        shown = {(point.path, point.line) for point in found.points}
        met = dict.fromkeys(card for event in day.events for card in dealings.cards.named_in(event.title, True).sure)
        for card in islice(met, MET_SHOWN):
            still_open = [
                one for one in (*dealings.own(card), *dealings.theirs(card)) if (one.path, one.line) not in shown
            ]
            found.add(card.names[0], [*islice(dealings.news(card), 1), *still_open], FEW + 1)
        found.notices.extend([say("free day")] * (is_empty and not (day.unread or day.private)))
        self._add_big_thing(found)
        found.notices.extend(Messages("agenda", self._language)("unread", name) for name in day.unread)
        found.notices.extend([self._days("private", count=day.private)] * bool(day.private))
        return found

    def review(self, days: Days) -> Overview:
        """A single day is told in the user's own words too."""
        found = Overview(self._span(days), language=self._language)
        events = agenda(self._workspace, days[0], min(days[1], max(self._today, days[0]))).events
        found.add(self._say("events"), (self._event(event, days[0] < days[1]) for event in events))
        self._add_done(found, days)
        found.add(self._days("notes"), self._notes(days, NOTE_KINDS))
        if days[0] < days[1]:
            found.add(self._say("people"), self.news(days))
        if days[0] == days[1] or not found.sections:
            found.add(self._say("said"), self._said(days))
        return self._or_nothing(found)

    def done(self, days: Days) -> Overview:
        """Much of what one does in a day was never a task, so a single day is told whole."""
        found = Overview(self._span(days), language=self._language)
        if days[0] < days[1]:
            self._add_done(found, days)
        return found if found.sections else self.review(days)

    def ideas(self, days: Days | None) -> Overview:
        found = Overview(self._span(days) if days else "", language=self._language)
        found.add(self._say("ideas"), reversed(list(self._notes(days or (date.min, date.max), ("idea",)))))
        return self._or_nothing(found)

    def news(self, days: Days) -> Iterator[Point]:
        """The last that was said of each in those days. Deals come first."""
        notes = {note.path: read_date(note.properties.text("updated")) for note in self._workspace.index.notes()}
        cards = (card for card in self._dealings.cards if (notes.get(card.path) or date.min) >= days[0])
        told: set[str] = set()
        for card in sorted(cards, key=lambda card: not card.deal_status):
            within = (one for one in self._dealings.news(card) if one.date and days[0] <= one.date <= days[1])
            if (last := next(within, None)) and last.text not in told:  # it may name two
                told.add(last.text)
                yield Point(f"{card.names[0]}, {last.text}", last.path, last.line, last.date)

    def _add_big_thing(self, found: Overview) -> None:
        """A new week asks for the next, in a vault whose owner sets them."""
        goal = next((goal for goal in self._goals() if goal.level == "weekly"), None)
        is_done = goal is not None and is_reached(goal, read_progress(self._workspace))
        if goal and goal.is_of_week(self._today):
            found.add(self._say("big thing"), [Point(f"{'✅ ' * is_done}{goal.title}", goal.path, goal.line)])
        elif goal and goal.since and (self._today - goal.since).days < ASKS_FOR:
            found.notices.append(
                f"{self._say('last week, done' if is_done else 'last week', goal.title)} {self._say('ask big thing')}"
            )
        elif self._today.weekday() == 0 and self._goals():
            found.notices.append(self._say("ask big thing"))

    def _add_done(self, found: Overview, days: Days) -> None:
        closed = closed_tasks(self._workspace, "done", Period(*days, 0, 0))[::-1]
        found.add(
            self._days("done"), (Point(one.task.title, one.task.path, one.task.line, one.closed_on) for one in closed)
        )
        steps = (one for one in read_progress(self._workspace) if days[0] <= one.day <= days[1])
        shown = {one.text: one for one in steps if not self._workspace.hides(one.path)}
        found.add(self._say("towards goals"), (Point(one.text, one.path, one.line, one.day) for one in shown.values()))

    def _notes(self, days: Days, kinds: tuple[str, ...]) -> Iterator[Point]:
        dated = sorted(
            (note.date, note.title, note.path)
            for note in self._workspace.index.notes()
            if note.date and note.kind in kinds
        )
        for day, title, path in dated:
            if days[0] <= day <= days[1] and not self._workspace.hides(path):
                yield Point(title if days[0] == days[1] else self._on(day, title), path, 1, day)

    def _said(self, days: Days) -> Iterator[Point]:
        notes = (note for note in self._workspace.index.notes() if note.kind == "daily" and note.date)
        for day, path in sorted(
            (note.date, note.path) for note in notes if note.date and days[0] <= note.date <= days[1]
        ):
            entries = () if self._workspace.hides(path) else self._workspace.note(path).entries
            for entry in (entry for entry in entries if entry.speaker is None):
                if said := titles.plain(titles.own_words(entry.text)).strip():
                    yield Point(
                        f"{entry.at:%H:%M} {said}" if days[0] == days[1] else self._on(day, said),
                        path,
                        entry.text_line,
                        day,
                    )

    def _goals(self) -> list[Goal]:
        goals = read_goals(self._workspace.vault, self._workspace.layout, self._today)
        return [goal for goal in goals if not self._workspace.hides(goal.path)]

    def _event(self, event: Event, with_day: bool) -> Point:
        text = event_text(event, self._say).removeprefix("• ")
        place = (event.task.path, event.task.line) if event.task else ("", 0)
        return Point(self._on(event.begins.date(), text) if with_day else text, *place)

    def _or_nothing(self, found: Overview) -> Overview:
        found.notices.extend([] if found.sections else [self._say("nothing")])
        return found

    def _on(self, day: date, text: str) -> str:
        return f"{self._days.day(day, self._today)}: {text}"

    def _span(self, days: Days) -> str:
        return " – ".join(self._days.day(day, self._today) for day in sorted(set(days)))
