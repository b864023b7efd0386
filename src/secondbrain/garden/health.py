"""How well the vault holds together, and what would help it most."""

import datetime
import re
from collections import Counter
from dataclasses import astuple, dataclass, field
from typing import TypedDict

from secondbrain.errors import BrainError
from secondbrain.garden.diagnosis import Diagnoses
from secondbrain.garden.survey import WANTED, Survey, collector_paused
from secondbrain.index.catalog import NoteInfo
from secondbrain.language.plural import count
from secondbrain.runs.state import Schema
from secondbrain.vault.files import Skipped
from secondbrain.vault.links import name_key
from secondbrain.workspace import Workspace

DAYS_GIVEN = 365
SCHEMA = Schema(
    "health",
    [
        "create table health (day text primary key, score real not null, notes integer not null,"
        " orphans integer not null, broken integer not null)"
    ],
)


@dataclass(frozen=True)
class DayScore:
    date: datetime.date
    score: float
    notes: int
    orphans: int
    broken: int


def record(workspace: Workspace, reading: DayScore) -> list[DayScore]:
    """Keep `reading` as its day's, and give the readings up to it, the oldest first."""
    row = (reading.date.isoformat(), *astuple(reading)[1:])
    try:
        with workspace.state.transaction(SCHEMA) as db:
            if not db.execute(
                "select 1 from health where (day, score, notes, orphans, broken) = (?, ?, ?, ?, ?)", row
            ).fetchone():
                db.execute("replace into health values (?, ?, ?, ?, ?)", row)
            rows = db.execute("select * from health where day <= ? order by day desc limit ?", (row[0], DAYS_GIVEN))
            return [DayScore(datetime.date.fromisoformat(day), *rest) for day, *rest in rows][::-1]
    except BrainError as error:
        workspace.notify(f"The score was not added to the trend. {error}")
        return [reading]


LINKS_PER_NOTE = 3
WANTED_LISTED = 100
WANTED_ADVISED = 5
ACTIONS_GIVEN = 4


class BrokenLink(TypedDict):
    """Plain data, since a vault can hold a hundred thousand."""

    path: str
    line: int
    target: str  # with its `#` part, when that is what is missing
    cause: str


@dataclass(frozen=True)
class Wanted:
    """A note that is linked to and not written yet."""

    target: str
    links: int


@dataclass(frozen=True)
class Conflict:
    path: str
    original: str


@dataclass(frozen=True)
class Penalties:
    orphans: float = 0
    broken_links: float = 0
    few_links: float = 0
    missing_descriptions: float = 0


@dataclass(frozen=True)
class Action:
    text: str
    command: str | None
    points: float  # the most that it can take off the penalties


@dataclass(frozen=True)
class Health:
    score: float | None = None  # None for an empty vault
    notes: int = 0
    links: int = 0  # those that resolve
    damaged: int = 0  # the broken links that are not merely waiting for a note to be written
    penalties: Penalties = Penalties()
    trend: list[DayScore] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    orphans: list[str] = field(default_factory=list)
    broken_links: list[BrokenLink] = field(default_factory=list)
    wanted: list[Wanted] = field(default_factory=list)
    missing_descriptions: list[str] = field(default_factory=list)
    unreadable_properties: list[Skipped] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def health(workspace: Workspace) -> Health:
    with collector_paused():
        return _measure(Survey(workspace))


def _measure(survey: Survey) -> Health:
    notes = len(survey.notes)
    if not notes:
        return Health(skipped=survey.skipped)
    broken: list[BrokenLink] = [
        {"path": path, "line": line, "target": target if file is None else f"{target}#{anchor}", "cause": cause}
        for (path, line, target, anchor, file), cause in zip(survey.unresolved, Diagnoses(survey).causes(), strict=True)
    ]
    unwritten = [link["target"] for link in broken if link["cause"] == WANTED]
    undescribed = [path for path, note in survey.notes.items() if not note.description]
    penalties = Penalties(
        30 * len(survey.orphans) / notes,
        30 * len(broken) / notes,
        15 * max(0, LINKS_PER_NOTE - survey.resolved / notes),
        10 * len(undescribed) / notes,
    )
    score = round(max(0.0, 100 - sum(astuple(penalties))), 1)
    reading = DayScore(survey.workspace.today(), score, notes, len(survey.orphans), len(broken))
    report = Health(
        score=score,
        notes=notes,
        links=survey.resolved,
        damaged=len(broken) - len(unwritten),
        penalties=Penalties(*(round(float(penalty), 1) for penalty in astuple(penalties))),
        trend=record(survey.workspace, reading),
        orphans=survey.orphans,
        broken_links=broken,
        wanted=_most_wanted(unwritten),
        missing_descriptions=undescribed,
        unreadable_properties=[Skipped(path, why) for path, note in survey.notes.items() if (why := _problem(note))],
        conflicts=[Conflict(*pair) for pair in survey.conflicts.items()],
        skipped=survey.skipped,
    )
    report.actions.extend(_actions(report))
    return report


def _problem(note: NoteInfo) -> str | None:
    stated = "" if note.date else note.properties.text("date")
    if re.match(r"\d\d?[-./]\d\d?[-./]\d\d|\d{4}-\d\d-\d\d", stated):
        return note.problem or f"the date {stated} is unclear: write it as year-month-day"
    return note.problem


def _most_wanted(targets: list[str]) -> list[Wanted]:
    """Each under its commonest spelling."""
    spellings: dict[str, str] = {}
    counts: dict[str, int] = {}
    for target, links in Counter(targets).most_common():
        name = spellings.setdefault(name_key(target).removesuffix(".md"), target)
        counts[name] = counts.get(name, 0) + links
    return [Wanted(*pair) for pair in Counter(counts).most_common(WANTED_LISTED)]


def _actions(report: Health) -> list[Action]:
    """Conflict copies come first, since words may be lost in them; then what gains the most."""
    lacking = max(0, LINKS_PER_NOTE * report.notes - report.links)

    def points(orphans: int = 0, mended: int = 0, added: int = 0, described: int = 0) -> float:
        gained = 30 * orphans + 30 * mended + 15 * min(lacking, mended + added) + 10 * described
        return round(gained / report.notes, 1)

    actions = []
    if report.damaged:
        text = f"Mend {count(report.damaged, 'damaged link')}"
        actions.append(Action(text, "brain repair", points(mended=report.damaged)))
    if (orphans := len(report.orphans)) and report.notes > 1:
        text = f"Link {count(orphans, 'orphan')}"
        actions.append(Action(text, "brain suggest links", points(orphans, added=orphans)))
    if undescribed := len(report.missing_descriptions):
        text = f"Describe {count(undescribed, 'note')}"
        actions.append(Action(text, "brain suggest descriptions", points(described=undescribed)))
    if top := report.wanted[:WANTED_ADVISED]:
        text = f"Write the most wanted {'notes' if top[1:] else 'note'}: {', '.join(one.target for one in top)}"
        actions.append(Action(text, None, points(mended=sum(one.links for one in top))))
    if lacking and report.notes > LINKS_PER_NOTE:
        text = "Gather notes in maps of content"
        actions.append(Action(text, "brain maps", points(added=report.notes)))
    urgent = []
    if report.conflicts:
        text = f"Merge {count(len(report.conflicts), 'sync-conflict copy', 'sync-conflict copies')} by hand"
        urgent.append(Action(text, "brain health --all", 0))
    if report.unreadable_properties:
        text = f"Correct the properties of {count(len(report.unreadable_properties), 'note')}"
        urgent.append(Action(text, "brain health --all", 0))
    return (urgent + sorted(actions, key=lambda action: -action.points))[: ACTIONS_GIVEN + len(urgent) // 2]
