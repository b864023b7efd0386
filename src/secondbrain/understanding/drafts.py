"""A task or a note made of something that was said or shown before."""

import re
from dataclasses import replace
from datetime import datetime

from secondbrain.errors import UsageError
from secondbrain.language import sentences
from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.understanding import titles, todos
from secondbrain.understanding.context import Context
from secondbrain.understanding.dates import Timing, read_timing
from secondbrain.understanding.intents import Intent, Shown
from secondbrain.understanding.pointers import pointer_within
from secondbrain.understanding.references import References
from secondbrain.understanding.thoughts import read_note
from secondbrain.vault import markdown

TITLE_LENGTH = 200
NAME_LENGTH = 80
_WORDS = Lexicon("chat")


def task_from(order: Intent, thing: Shown, at: datetime, date_order: str) -> Intent:
    """Only the user's own words give a date or a priority, never those of a note or a model."""
    task = replace(order, kind="task", origin=thing)
    text = thing.text
    if thing.kind == "thought":
        own = read_timing(text, at, date_order)
        text = own.rest or text
        task = replace(task, priority=order.priority or (1 if todos.is_urgent(text) else None))
        task = task if order.when or order.due else replace(task, due=own.due, time=own.time, repeat=own.repeat)
    return replace(task, title=as_title(order.title or markdown.plain(_unannounced(uncounted(text))), TITLE_LENGTH))


def note_from(order: Intent, things: list[Shown]) -> Intent:
    first = things[0]
    body = "\n".join(f"- {thing.text}" for thing in things) if len(things) > 1 else first.text
    title = order.title or (first.id if first.kind in ("reply", "material") else "") or sentences.split(body)[0]
    if any(thing.kind == "material" for thing in things):  # as a quotation, which filing leaves alone
        body = re.sub(r"(?m)^", "> ", body)
    # A checkbox in a note would be a task that nobody asked for.
    body = re.sub(r"(?m)^([ \t>]*(?:[-*+]|\d+[.)])[ \t]+)\[", r"\1\\[", body)
    kind = "idea" if first.kind in ("idea", "suggestion") else "note"
    origin = replace(first, drawn_from=max(thing.drawn_from for thing in things))
    return replace(order, kind=kind, title=as_title(title, NAME_LENGTH), text=body, origin=origin)


def with_name_of_what_was_shown(task: Intent, references: References, context: Context) -> Intent:
    """In the task list nobody knows what "the first one" was."""
    place = pointer_within(task.title) if context.conversation.fresh else None
    try:
        meant = references.things(task.title[slice(*place)]).things[0] if place else None
    except UsageError:
        return task
    if not place or not meant or meant.kind in ("reply", "material"):
        return task
    name = uncounted(meant.text)
    if meant.kind == "point" and meant.path and context.workspace.vault.read_bytes(meant.path) is not None:
        note = context.workspace.note(meant.path)
        name = name if note.kind == "daily" else note.title
    title = f"{task.title[: place[0]]}“{as_title(markdown.plain(name), NAME_LENGTH)}”{task.title[place[1] :]}"
    return replace(task, title=title, origin=meant)


def as_title(text: str, length: int = TITLE_LENGTH) -> str:
    title = re.sub(r'^["“«]([^"“«]+)["”»]$', r"\1", " ".join(text.split()).strip(" .!,;"))
    return titles.capitalised(sentences.shorten(title, length))


def uncounted(text: str) -> str:
    """Without "Second idea:" and its like."""
    lead = _WORDS.match("counting", lowered(text))
    return text[lead.end() :] if lead else text


def _unannounced(text: str) -> str:
    """Without "I need to", "Idea:" and their like. Date words stay as words."""
    if len(tasks := todos.find_tasks(text, Timing, orders=False)) == 1:
        return tasks[0].rest
    reading = read_note(text)
    return reading.content if reading and reading.content else text
