"""Searches, notes, tasks and goals, shown as they are. No model is involved."""

from collections.abc import Sequence

from secondbrain.agenda.requests import overview_for
from secondbrain.agenda.tasks_due import MOST_TASKS, in_calendars, left_out, task_text, wanted_tasks
from secondbrain.answers.agenda import goals_answer
from secondbrain.answers.answer import Source
from secondbrain.answers.pipeline import unsearched
from secondbrain.answers.quotes import quotes
from secondbrain.chat.points import place
from secondbrain.chat.reply import numbered
from secondbrain.chat.turns import Outcome, Scene
from secondbrain.errors import NotFoundError, UsageError
from secondbrain.index.query import parse
from secondbrain.index.search import Hit
from secondbrain.language.sentences import shorten
from secondbrain.memory import access
from secondbrain.understanding.context import shown_task
from secondbrain.understanding.intents import Intent, Shown
from secondbrain.understanding.pointers import read_pointer

MOST_NOTES = 5
SNIPPET_LENGTH = 160
READ_LENGTH = 3000


def search(scene: Scene, asked: Intent) -> Outcome:
    results = scene.workspace.index.search(parse(asked.title), 10 * MOST_NOTES)
    best: dict[str, Hit] = {}
    for hit in results.hits:
        best.setdefault(hit.path, hit)
    items, sources, lines = [], [], []
    for number, hit in enumerate(list(best.values())[:MOST_NOTES], 1):
        said = list(quotes(hit.text, hit.start_line))
        quote = max(said, key=lambda quote: len(results.matches(quote.text)), default=None)
        line = quote.line if quote else hit.start_line
        items.append(Shown("note", hit.title, hit.path, line))
        sources.append(Source(number, hit.title, f"{hit.path}:{line}", quote.verbatim if quote else "", hit.date))
        lines.append(f"{hit.title}{': ' + shorten(quote.text, SNIPPET_LENGTH) if quote else ''} [{number}]")
    text = numbered(lines) or scene.say("no hits")
    notices = [f"{typed} → {meant}" for typed, meant in results.corrections.items()]
    notices += [] if lines else unsearched(scene.workspace, scene.say.language)
    question = scene.say("what about", asked.title)
    return Outcome(text, sources=sources, notices=notices, items=items, subjects=items[:1], question=question)


def read(scene: Scene, asked: Intent) -> Outcome:
    workspace, say = scene.workspace, scene.say
    if name := read_pointer(asked.target).words:
        try:
            item = Shown("note", name, workspace.find_note(name))
        except (NotFoundError, UsageError):
            hits = workspace.index.search(parse(name), 1).hits
            if not hits:
                raise UsageError(say("no hits")) from None
            item = Shown("note", hits[0].title, hits[0].path)
    else:
        item = scene.pointed_at(asked.target)
        item = next(iter(scene.items), item) if item.kind == "reply" else item
    if any(workspace.hides(path) for path in (item.path, item.drawn_from) if path):
        raise UsageError(say("private"))
    if not item.path:
        return Outcome(item.text, subjects=[item])
    note = workspace.note(item.path)
    access.touch(workspace, [item.path])
    # Of a day's note, only the entry that was pointed at.
    entry = next((entry for entry in note.entries if entry.line <= item.line <= entry.end_line), None)
    text = entry.text if entry else "\n".join(note.lines[note.properties.lines :]).strip()
    if len(text) > READ_LENGTH:
        start = 0 if entry else len("\n".join(note.lines[note.properties.lines : max(item.line - 1, 0)]))
        start = start if start > READ_LENGTH // 2 else 0
        part = text[start : start + READ_LENGTH].strip()
        text = f"{'… ' * bool(start)}{part}\n{say('cut', len(text) - len(part), item.path)}"
    line = entry.line if entry else item.line or 1
    source = Source(1, note.title, f"{item.path}:{line}", note.lines[min(line, len(note.lines)) - 1], note.date)
    return Outcome(f"{note.title} [1]\n\n{text}", sources=[source], subjects=[item])


def list_tasks(scene: Scene, asked: Intent, before: Sequence[Shown] = ()) -> Outcome:
    """`before` were shown already, and the numbers go on from them."""
    tasks, none = wanted_tasks(scene.workspace, asked, scene.turn.at, scene.say)
    seen = {thing.id for thing in before}
    tasks = [task for task in tasks if task.id not in seen]
    notices = left_out(scene.workspace, asked, scene.turn.at, scene.say)
    events = [] if before else in_calendars(scene.workspace, asked, scene.turn.at, scene.say, notices)
    if not tasks:
        return Outcome(scene.say("no more") if before else "\n\n".join([*events, none]), notices=notices, listing=asked)
    shown = tasks[:MOST_TASKS]
    text = numbered([task_text(scene.say, task, quoted=False) for task in shown], len(before) + 1)
    rest = f"\n{scene.say('more to show', len(tasks) - len(shown))}" if len(tasks) > len(shown) else ""
    items = [*before, *map(shown_task, shown)]
    subjects = items if len(items) == 1 else [Shown("reply", text)]
    return Outcome("\n\n".join([*events, text + rest]), notices=notices, items=items, subjects=subjects, listing=asked)


def more(scene: Scene, _: Intent) -> Outcome:
    last = next((outcome for outcome in scene.outcomes if outcome.items), None)
    return list_tasks(scene, last.listing, last.items) if last and last.listing else Outcome(scene.say("no more"))


def list_goals(scene: Scene, _: Intent) -> Outcome:
    listed = goals_answer(scene.workspace, scene.turn.at.date(), scene.say)
    items = [Shown("point", source.title, *place(source)) for source in listed.sources if not source.date]
    subjects = items if len(items) <= 1 else [Shown("reply", listed.answer)]
    return Outcome(listed.answer, sources=listed.sources, items=items, subjects=subjects)


def overview(scene: Scene, asked: Intent) -> Outcome | None:
    """None where the notes may know more."""
    if (found := overview_for(scene.workspace, asked, scene.turn.at, scene.say.language)) is None:
        return None
    text = found.text()
    return Outcome(text, subjects=[Shown("reply", text)], paths=[point.path for point in found.points])


def recap(scene: Scene, _: Intent) -> Outcome:
    done = next((turn.done for turn in reversed(scene.earlier) if turn.done), [])
    text = "\n".join(one.summary for one in done) or scene.say("nothing done")
    return Outcome(text, paths=[one.path for one in done])
