"""The day's report as a page: what was filed, what waits for an answer, and what lies ahead."""

import datetime
from collections import Counter

from secondbrain.language.lexicon import USUAL
from secondbrain.language.messages import Messages
from secondbrain.language.plural import count
from secondbrain.language.sentences import shorten
from secondbrain.language.styled import Span
from secondbrain.reports.items import Filed, Question, Report, Unclear
from secondbrain.reports.page import Line, Page
from secondbrain.tasks.checklists import Item
from secondbrain.tasks.task import Task
from secondbrain.understanding import titles
from secondbrain.vault.links import name_of

TASKS_SHOWN = 7
GOALS_SHOWN = 4
UNCLEAR_SHOWN = 10
QUOTE_LENGTH = 80


def summary(report: Report, briefly: bool = False) -> str:
    """One line for the log. `briefly` names a single item in place of counting it."""
    if briefly and len(report.items) == 1:
        return f"{Messages('reports', USUAL)(report.items[0].kind).capitalize()}: “{report.items[0].title}”"
    counts = Counter(item.kind.replace("crm", "card").replace("_", " ") for item in report.items if item.new)
    plurals = {kind: kind.replace("task ", "tasks ") for kind in counts if kind.startswith(("task ", "goal "))}
    parts = [count(number, kind, plurals.get(kind, "")) for kind, number in counts.items()]
    return f"Filed {', '.join(parts) or 'nothing'} from {count(report.entries, 'entry', 'entries')}"


def document(report: Report, commands: bool = False) -> Page:
    """With `commands`, it ends with how to put it right from a terminal."""
    say, today = Messages("reports", report.language), report.date
    page = Page(say("report", day=say.day(today, today)))
    if report.big_thing:
        page.add("", [Line([Span(say("big_thing"), "strong"), Span(report.big_thing)])])
    if not (report.entries or report.items):
        why = say("elsewhere", machine=report.filed_elsewhere) if report.filed_elsewhere else say("nothing")
        page.add("", [Line([Span(why)])])
    page.add(say("would_file" if report.dry_run else "filed"), [item_line(item, say, today) for item in report.items])
    page.add(say("to_settle"), [question_line(question, say, commands) for question in report.questions])
    asked = {question.item for question in report.questions}
    left = [item_line(item, say, today) for item in report.unclear if item.id not in asked]
    page.add(say("left"), capped(left, UNCLEAR_SHOWN, say))
    for name, tasks in (("overdue", report.overdue[::-1]), ("due", report.due)):
        page.add(say(name), capped([task_line(task, say, today) for task in tasks], TASKS_SHOWN, say))
    page.add(say("late"), capped([task_line(item, say, today) for item in report.late], TASKS_SHOWN, say))
    idle = [(goal.title, say("idle_days", count=goal.idle_days)) for goal in report.idle_goals]
    page.add(
        say("idle"), capped([Line([Span(goal), Span(f"· {days}", "faint")]) for goal, days in idle], GOALS_SHOWN, say)
    )
    if old := report.resurfaced:
        page.add(say("resurfaced"), [Line([Span(old.excerpt), Span("·"), _place(old.path)])])
    page.add("", [Line([Span(say("private", count=report.private), "faint")])] if report.private else [])
    counts = {"older": report.older, "undone": report.undone}
    notices = [say("model_error", error=report.model_error)] if report.model_error else []
    notices += [say("dropped item", reason=reason) for reason in report.dropped]
    notices += [*report.problems, *(say(name, count=number) for name, number in counts.items() if number)]
    page.add(say("notices"), [Line([Span(notice)]) for notice in notices])
    closing = [say("dry_run")] if report.dry_run and report.entries else []
    if commands and report.run:
        closing += [say("how_to_correct", number=item.number) for item in report.numbered[:1]]
        closing.append(say("how_to_undo", run=report.run))
    page.add("", [Line([Span(text, "faint")]) for text in closing])
    return page


def item_line(item: Filed | Unclear, say: Messages, today: datetime.date) -> Line:
    if isinstance(item, Unclear):
        names = ", ".join(name_of(path) for path in item.candidates[:5]) or say("no_card")
        reason = "" if item.reason == "unclear" else say(item.reason, names=names, problem=item.problem)
        place = _place(item.path)._replace(text=f"{item.path}:{item.line}")
        return Line([Span(shorten(item.quote, QUOTE_LENGTH)), Span(reason, "warning"), Span("·"), place], item.number)
    is_news, was = item.kind == "crm_update", item.replaced_due
    was = was if (was, item.replaced_time) != (item.due, item.time) else None
    remarks = [
        f"p{item.priority}" if item.priority and item.priority < 4 else "",
        item.repeat,
        say("was_called", title=item.replaced_title) if item.replaced_title not in ("", item.title) else "",
        say("taken_with_it", titles=item.description) if item.kind == "entry_removed" and item.description else "",
        ", ".join(item.subtasks)
        if item.effect == "list"
        else say("subtasks", count=len(item.subtasks)) * bool(item.subtasks),
        say("also called", name=item.description) if item.kind == "same_person" else "",
        say("new card") if item.gathered is not None else "",
        say("gathered", count=item.gathered) if item.gathered else "",
        say("for_goal", goal=shorten(item.goal, 40)) if item.goal else "",
        say("deal", status=Messages("overviews", say.language)(item.deal_status)) if item.deal_status else "",
    ]
    spans = [
        Span(f"{say(item.kind)}:", "strong"),
        Span(shorten(titles.plain(item.quote), QUOTE_LENGTH) if is_news else item.title),
        Span(say("forwarded") if item.is_forwarded else "", "faint"),
        Span(f"· {say.day(item.due, today, item.time)}" if item.due else "", "date"),
        Span(say("was_due", day=say.day(was, today, item.replaced_time)) if was else "", "faint"),
        Span(say("auto_due") if item.auto_due else "", "faint"),
        Span(" ".join(f"· {remark}" for remark in remarks if remark), "faint"),
        Span("→" if item.new else f"· {say('already')}"),
        _place(item.destination, by_folder=item.effect == "note"),
        Span(say("kept_due", day=say.day(item.kept_due, today)) if item.kept_due else "", "warning"),
        Span(Messages("chat", say.language)("unread date", item.unread_date) if item.unread_date else "", "warning"),
    ]
    return Line(spans, item.number)


def question_line(question: Question, say: Messages, commands: bool = False) -> Line:
    choices = " ".join(f"({number}) {choice}" for number, choice in enumerate(question.choices, 1))
    command = f"`brain answer {question.id} {'1' if question.choices else 'yes'}`" if commands else ""
    said = say("you said", quote=shorten(question.quote, QUOTE_LENGTH)) if question.quote else ""
    return Line([Span(question.text, "strong"), Span(choices), Span(said, "faint"), Span(command, "faint")])


def task_line(task: Task | Item, say: Messages, today: datetime.date) -> Line:
    time = task.time if isinstance(task, Task) else None
    return Line([Span(task.title), Span(f"· {say.day(task.due, today, time)}" if task.due else "", "date")])


def capped(lines: list[Line], most: int, say: Messages) -> list[Line]:
    more = Line([Span(say("more", count=len(lines) - most), "faint")])
    return lines if len(lines) <= most + 1 else [*lines[:most], more]


def _place(path: str, by_folder: bool = False) -> Span:
    """A filed note is known by its folder: its name only repeats its title."""
    folder, _, name = path.removesuffix(".md").rpartition("/")
    return Span(path, "place", path, folder.rpartition("/")[2] if by_folder else name)
