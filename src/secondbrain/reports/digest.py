"""The week in review."""

import datetime
import re
from dataclasses import dataclass, field, replace

from secondbrain.agenda import overview
from secondbrain.language import sentences
from secondbrain.language.messages import Messages
from secondbrain.language.styled import Span
from secondbrain.reports.daily import capped, task_line
from secondbrain.reports.goals import GoalStanding
from secondbrain.reports.page import Line, Page
from secondbrain.tasks.task import Task
from secondbrain.vault import frontmatter, markdown, sections
from secondbrain.vault.layout import OWNER_PROPERTY
from secondbrain.vault.links import name_of

LINES_SHOWN = 25
EVIDENCE_SHOWN = 5
MOST_QUESTIONS = 10
_OPENING = "<!-- digest: `brain week` rewrites what stands between these two marks -->"
_CLOSING = "<!-- /digest -->"


@dataclass(frozen=True)
class WeekNote:
    kind: str
    title: str
    path: str


@dataclass(frozen=True)
class Theme:
    """A person or firm that kept coming up."""

    word: str
    entries: int


@dataclass(frozen=True)
class Point:
    """A model's remark on the week, and the words that bear it out."""

    text: str
    quote: str
    path: str


@dataclass(frozen=True)
class Digest:
    week: str  # such as 2026-W11
    first: datetime.date
    last: datetime.date
    language: str
    entries: int
    done: list[Task]
    events: list[Task]
    carried_over: list[Task]
    notes: list[WeekNote]
    themes: list[Theme]
    news: list[overview.Point]  # the last that was said of each person and firm
    goals: list[GoalStanding]  # with this week's evidence only
    reflection: list[Point]
    questions: list[str]  # from the user's reflection rules
    health: float | None
    dropped: int = 0  # the model's ungrounded remarks
    model_error: str | None = None
    path: str | None = None  # None for a dry run
    run: int | None = None
    private: int = field(default=0, metadata={"json": False})  # tasks, notes and goals that are left out


def questions_in(rules: str) -> list[str]:
    asked = (sentence for line in rules.split("\n") for sentence in sentences.split(markdown.plain(line)))
    return list(dict.fromkeys(sentence for sentence in asked if sentence.endswith("?")))[:MOST_QUESTIONS]


def document(digest: Digest) -> Page:
    say, day = Messages("reports", digest.language), digest.last
    page = Page(say("week", number=day.isocalendar().week, first=say.day(digest.first, day), last=say.day(day, day)))
    page.add("", [Line([Span(_totals(digest, say))])])
    page.add(say("looking_back"), [_point_line(point) for point in digest.reflection])
    page.add(say("progress"), [_goal_line(goal, say) for goal in digest.goals])
    lists = {
        "news": [_news_line(point) for point in digest.news],
        "events": [task_line(task, say, day) for task in digest.events],
        "done": [Line([Span(task.title)]) for task in digest.done],
        "carried": [task_line(task, say, day) for task in digest.carried_over],
        "notes": [
            Line([Span(f"{say(note.kind)}:", "faint"), Span(note.title, note=note.path)]) for note in digest.notes
        ],
        "questions": [Line([Span(question)]) for question in digest.questions],
    }
    for name, lines in lists.items():
        page.add(say(name), capped(lines, LINES_SHOWN, say))
    closing = [
        say("themes", names=", ".join(theme.word for theme in digest.themes)) if digest.themes else "",
        say("private", count=digest.private) if digest.private else "",
        say("health", score=digest.health) if digest.health is not None else "",
        say("no_reflection", error=digest.model_error) if digest.model_error else "",
        say("dropped", count=digest.dropped) if digest.dropped else "",
    ]
    page.add("", [Line([Span(text, "faint")]) for text in closing if text])
    return page


def note_text(digest: Digest, current: str | None) -> str:
    """The questions stand outside the marks, so that the user's answers outlast a rewrite."""
    say = Messages("reports", digest.language)
    title, _, body = document(replace(digest, questions=[])).markdown().partition("\n\n")
    block = f"{_OPENING}\n\n{body}\n{_CLOSING}"
    if current is None:
        asked = "".join(f"\n### {markdown.inline(question)}\n" for question in digest.questions)
        text = f"{title}\n\n{block}\n" + (f"\n## {say('questions')}\n{asked}" if asked else "")
        text = frontmatter.update(text, {OWNER_PROPERTY: "digest", "type": "weekly-summary", "date": str(digest.last)})
    elif old := re.search(rf"(?s)<!-- digest\b(?:(?!<!-- digest\b).)*?{_CLOSING}", current):
        text = current[: old.start()] + block + current[old.end() :]
    else:
        text = sections.append(current, block + "\n")
    return frontmatter.update(text, {"description": _totals(digest, say)})


def _totals(digest: Digest, say: Messages) -> str:
    counts = {"done": len(digest.done), "carried": len(digest.carried_over), "notes": len(digest.notes)}
    return say("week_totals", entries=digest.entries, **counts)


def _news_line(point: overview.Point) -> Line:
    whose, _, said = point.text.partition(": ")
    return Line([Span(f"{whose}:", "strong", point.path), Span(said)])


def _point_line(point: Point) -> Line:
    return Line([Span(point.text), Span(name_of(point.path), "place", point.path)])


def _goal_line(goal: GoalStanding, say: Messages) -> Line:
    done = [each.text.rstrip(".") for each in goal.evidence[:EVIDENCE_SHOWN]][::-1]
    done += [say("more", count=len(goal.evidence) - EVIDENCE_SHOWN)] * (len(goal.evidence) > EVIDENCE_SHOWN)
    idle = f"· {say('idle_days', count=goal.idle_days)}" if goal.idle else f"· {say('goal_reached')}" * goal.reached
    name = [Span(goal.title, "strong", goal.path), Span(f"({say(goal.level)}):", "faint")]
    return Line([*name, Span("; ".join(done) or say("no_progress")), Span(idle, "warning")])
