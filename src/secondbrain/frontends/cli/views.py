"""How results that several commands print look in a terminal."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

import click

from secondbrain.frontends.cli.output import dim, safe, show, show_json, styled

if TYPE_CHECKING:
    from secondbrain.agenda.overview import Overview
    from secondbrain.answers.answer import Source
    from secondbrain.language.styled import Span
    from secondbrain.reports.page import Page
    from secondbrain.tasks.task import Task

CLOSEST_LENGTH = 300

format_option = click.option(
    "--format", "form", type=click.Choice(["text", "markdown", "html"]), default="text", help="How to print it."
)


def document_text(document: Page, form: str) -> str:
    if form == "text":
        return document.text(_painted)
    return safe(document.html() if form == "html" else document.markdown().rstrip("\n"))


def show_overview(overview: Overview, as_json: bool) -> None:
    return show_json(overview) if as_json else show(safe(overview.text()))


def _painted(span: Span) -> str:
    colour = {"date": "cyan", "warning": "yellow"}.get(span.style)
    return styled(span.text, colour, bold=span.style == "strong", dim=span.style in ("faint", "place"))


def answer_line(line: str) -> str:
    """A sentence that no source supports stands out."""
    from secondbrain.language.lexicon import languages
    from secondbrain.language.messages import Messages

    marks = (Messages("answers", language)("unsupported") for language in languages())
    mark = next(filter(line.endswith, marks), None) if line.endswith("]") and not line[-2:-1].isdigit() else None
    return safe(line.removesuffix(mark)) + styled(mark, "red", bold=True) if mark else safe(line)


def source_line(source: Source) -> str:
    return f"[{source.id}] {_place(source)}"


def closest_lines(reply: str, closest: list[Source]) -> list[str]:
    """Without numbers, which would make them look like citations."""
    if not closest:
        return []
    from secondbrain.brain.reading import Reading
    from secondbrain.frontends.closest import closest_label
    from secondbrain.language.sentences import shorten

    lines = [styled(closest_label(reply), "yellow")]
    for source in closest:
        lines += [f"  ~ {_place(source)}", dim(f"    {shorten(Reading.plain(source.quote), CLOSEST_LENGTH)}")]
    return lines


def project_text(project: str) -> str:
    return f"project {project}" if project else ""


def _place(source: Source) -> str:
    day = str(source.date) if source.date and str(source.date) not in source.location else ""
    within = f"page {source.page}" if source.page else f"at {source.time}" if source.time else ""
    remark = " · ".join(filter(None, (within, day, project_text(source.project))))
    return styled(source.location, "cyan") + (dim(f"  {remark}") if remark else "")


def due_text(day: date | None, time: str | None) -> str:
    return f"{day:%a %Y-%m-%d}{' ' + time if time else ''}" if day else ""


def task_line(task: Task, today: date) -> str:
    mark = {"open": " ", "done": "x"}.get(task.status, "-")
    overdue = task.status == "open" and not task.is_event and task.due is not None and task.due < today
    parts = [
        f"{dim(task.id)} [{mark}] {safe(task.title)}",
        styled(f"p{task.priority}", "magenta") if task.priority < 4 else "",
        styled(due_text(task.due, task.time) + " (overdue)" * overdue, "red" if overdue else "cyan")
        if task.due
        else "",
        dim(task.repeat) if task.repeat else "",
        dim(f"in {task.column}") if task.column else "",
        dim(f"{task.path}:{task.line}"),
    ]
    return "  ".join(filter(None, parts))


def diff_text(diff: str) -> str:
    colours = {"+": "green", "-": "red", "@": "cyan"}
    return "\n".join(styled(line, colours.get(line[:1])) for line in diff.rstrip("\n").split("\n"))
