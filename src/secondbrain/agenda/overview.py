"""A few short lists that answer one request, such as the morning's brief. Each line knows where it comes from."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field

from secondbrain.language.messages import Messages
from secondbrain.language.sentences import shorten

MOST_POINTS, LONGEST_POINT = 12, 200


@dataclass(frozen=True)
class Point:
    text: str
    path: str = ""  # empty for a calendar's event
    line: int = 0
    date: datetime.date | None = None


@dataclass(frozen=True)
class Section:
    heading: str
    points: list[Point]
    more: int = 0  # that are not shown


@dataclass(frozen=True)
class Overview:
    title: str
    sections: list[Section] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    language: str = "en"

    @property
    def points(self) -> list[Point]:
        return [point for section in self.sections for point in section.points]

    def add(self, heading: str, points: Iterable[Point], most: int = MOST_POINTS) -> None:
        if every := list(points):
            shown = every if len(every) <= most + 1 else every[:most]
            cut = [Point(shorten(each.text, LONGEST_POINT), each.path, each.line, each.date) for each in shown]
            self.sections.append(Section(heading, cut, len(every) - len(shown)))

    def text(self, marks: dict[Point, str] | None = None) -> str:
        """Plain, for a phone's screen. `marks` are to follow some of the points."""
        say, blocks = Messages("reports", self.language), [self.title]
        for section in self.sections:
            lines = [f"• {point.text}{(marks or {}).get(point, '')}" for point in section.points]
            blocks.append(
                "\n".join(filter(None, [section.heading, *lines, say("more", count=section.more) * bool(section.more)]))
            )
        return "\n\n".join(filter(None, [*blocks, *self.notices]))
