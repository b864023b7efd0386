"""Gather a week from the vault, and keep its digest as a note."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import date

from secondbrain.agenda.briefs import Briefs
from secondbrain.errors import ConfigError, UsageError
from secondbrain.garden.health import health
from secondbrain.language.calendar_words import bounds
from secondbrain.models import ModelError, model_for
from secondbrain.people.cards import read_cards
from secondbrain.reports.digest import Digest, Theme, WeekNote, note_text, questions_in
from secondbrain.reports.goals import GoalStanding, done_tasks, standings
from secondbrain.reports.outlook import language
from secondbrain.tasks.lists import task_list
from secondbrain.tasks.task import Task
from secondbrain.understanding import titles
from secondbrain.understanding.intents import NOTE_KINDS
from secondbrain.vault.entries import Entry
from secondbrain.vault.instructions import read_instructions
from secondbrain.vault.setup import ensure_vault
from secondbrain.workspace import Workspace

MOST_THEMES = 6


def goals(workspace: Workspace) -> list[GoalStanding]:
    return standings(workspace, task_list(workspace).all(), workspace.today())


def week(workspace: Workspace, day: date | None = None, dry_run: bool = False) -> Digest:
    """The digest of the week, Monday to Sunday, that holds `day`."""
    today = workspace.today()
    first, last = bounds(day or today, "weeks")
    if first > today:
        raise UsageError(f"The week of {first} has not begun.")
    if not dry_run:
        ensure_vault(workspace)
    with workspace.index.steady():
        digest, entries = _gather(workspace, first, last, min(last, today))
    digest = _with_reflection(workspace, digest, entries)
    shown = _screened(workspace, digest, entries) if workspace.is_outward else digest
    if dry_run:
        return shown
    with workspace.writer.run("digest") as changes:
        path = workspace.layout.own_note(f"summaries/{digest.week}-summary.md", "digest")
        written = digest if workspace.is_private(path) else _screened(workspace, digest, entries)
        changes.write(path, note_text(written, changes.read(path)))
        changes.summary = f"Wrote the digest of {digest.week}"
    return replace(shown, path=path, run=changes.run_id)


def _gather(workspace: Workspace, first: date, last: date, as_of: date) -> tuple[Digest, list[Entry]]:
    notes = [note for note in workspace.index.notes() if note.date and first <= note.date <= last]
    notes.sort(key=lambda note: note.date or first)
    entries = [entry for note in notes for entry in workspace.note(note.path).entries if entry.text]
    spoken = language(workspace, " ".join(_own_words(entries)))
    tasks = task_list(workspace).all()
    done = done_tasks(workspace, tasks)
    unfinished = [task for task in tasks if task.status == "open"] + [task for day, task in done if day > last]
    unfinished = [task for task in unfinished if not task.is_event]
    year, number, _ = first.isocalendar()
    digest = Digest(
        week=f"{year}-W{number:02}",
        first=first,
        last=last,
        language=spoken,
        entries=len(entries),
        done=[task for day, task in done if first <= day <= last and not (task.parent or task.is_event)],
        events=[
            task
            for task in tasks
            if task.is_event and task.status != "cancelled" and first <= (task.due or first) <= as_of
        ],
        carried_over=[task for task in unfinished if task.due and task.due <= as_of and not task.parent],
        notes=[WeekNote(note.kind, note.title, note.path) for note in notes if note.kind in NOTE_KINDS],
        themes=_themes(workspace, entries),
        news=list(Briefs(workspace, spoken).news((first, last))),
        goals=[
            replace(goal, evidence=[each for each in goal.evidence if each.date >= first])
            for goal in standings(workspace, tasks, as_of)
        ],
        reflection=[],
        questions=questions_in(read_instructions(workspace.vault, workspace.layout, "reflection")),
        health=health(workspace).score,
    )
    return digest, entries


def _own_words(entries: list[Entry]) -> list[str]:
    return [titles.own_words(entry.text) for entry in entries if entry.speaker is None]


def _themes(workspace: Workspace, entries: list[Entry], may_show: Callable[[str], bool] = bool) -> list[Theme]:
    """The people and firms that kept coming up."""
    known = read_cards(workspace)
    counts = Counter(card for said in _own_words(entries) for card in known.named_in(said).sure if may_show(card.path))
    return [Theme(card.names[0], count) for card, count in counts.most_common(MOST_THEMES) if count > 1]


def _screened(workspace: Workspace, digest: Digest, entries: list[Entry]) -> Digest:
    """For a message, and for a note that hosted models may read."""
    may_show = workspace.gate.admits
    things: list[Task | WeekNote | GoalStanding] = [*digest.done, *digest.carried_over, *digest.notes, *digest.goals]
    return replace(
        digest,
        private=sum(not may_show(path) for path, _ in {(each.path, each.title) for each in things}),
        done=[task for task in digest.done if may_show(task.path)],
        events=[task for task in digest.events if may_show(task.path)],
        carried_over=[task for task in digest.carried_over if may_show(task.path)],
        notes=[note for note in digest.notes if may_show(note.path)],
        themes=_themes(workspace, [entry for entry in entries if may_show(entry.path)], may_show),
        news=[point for point in digest.news if may_show(point.path)],
        goals=[
            replace(goal, evidence=[each for each in goal.evidence if may_show(each.path)])
            for goal in digest.goals
            if may_show(goal.path)
        ],
        reflection=[point for point in digest.reflection if may_show(point.path)],
        questions=questions_in(read_instructions(workspace.vault, workspace.layout, "reflection", may_show)),
    )


def _with_reflection(workspace: Workspace, digest: Digest, entries: list[Entry]) -> Digest:
    try:
        if (model := model_for(workspace, "filing")) is None:
            return digest
        from secondbrain.reports.reflection import look_back

        rules = read_instructions(workspace.vault, workspace.layout, "reflection", model.may_see)
        points, dropped = look_back(model, entries, rules, workspace.notify)
    except (ConfigError, ModelError) as error:
        return replace(digest, model_error=str(error))
    return replace(digest, reflection=points, dropped=dropped)
