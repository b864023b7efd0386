"""Searches, notes, tasks and goals, shown as they are. No model is involved."""

from secondbrain.answers.answer import Source
from secondbrain.answers.quotes import quotes
from secondbrain.chat.actions import Action
from secondbrain.chat.agenda import MOST_TASKS, wanted_tasks
from secondbrain.chat.references import find_items, task_item
from secondbrain.chat.reply import Item
from secondbrain.chat.turns import Outcome, Scene
from secondbrain.chat.wording import numbered, task_text, words
from secondbrain.errors import NotFoundError, UsageError
from secondbrain.index.query import parse
from secondbrain.index.search import Hit
from secondbrain.language.sentences import shorten
from secondbrain.memory import access
from secondbrain.understanding.pointers import read_pointer
from secondbrain.vault.goals import read_goals

MOST_NOTES = 5
SNIPPET_LENGTH = 160
READ_LENGTH = 3000


def search(scene: Scene, action: Action) -> Outcome:
    results = scene.workspace.index.search(parse(action.text), 10 * MOST_NOTES)
    best: dict[str, Hit] = {}
    for hit in results.hits:
        best.setdefault(hit.path, hit)
    items, sources, lines = [], [], []
    for number, hit in enumerate(list(best.values())[:MOST_NOTES], 1):
        said = list(quotes(hit.text, hit.start_line))
        quote = max(said, key=lambda quote: len(results.matches(quote.text)), default=None)
        line = quote.line if quote else hit.start_line
        items.append(Item("note", hit.title, hit.path, line))
        sources.append(Source(number, hit.title, f"{hit.path}:{line}", quote.verbatim if quote else "", hit.date))
        lines.append(f"{hit.title}{': ' + shorten(quote.text, SNIPPET_LENGTH) if quote else ''} [{number}]")
    text = numbered(lines) or words(scene.turn.russian, "no hits")
    notices = [f"{typed} → {meant}" for typed, meant in results.corrections.items()]
    question = f"{'Что я писал про' if scene.turn.russian else 'What did I write about'} {action.text}?"
    return Outcome(text, sources=sources, notices=notices, items=items, subjects=items[:1], question=question)


def read(scene: Scene, action: Action) -> Outcome:
    workspace, russian = scene.workspace, scene.turn.russian
    if name := read_pointer(action.target).words:
        try:
            item = Item("note", name, workspace.find_note(name))
        except (NotFoundError, UsageError):
            hits = workspace.index.search(parse(name), 1).hits
            if not hits:
                raise UsageError(words(russian, "no hits")) from None
            item = Item("note", hits[0].title, hits[0].path)
    else:
        item = find_items(scene, action.target)[0]
        item = next(iter(scene.items), item) if item.kind == "reply" else item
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
        text = f"{'… ' * bool(start)}{part}\n{words(russian, 'cut', len(text) - len(part), item.path)}"
    line = entry.line if entry else item.line or 1
    source = Source(1, note.title, f"{item.path}:{line}", note.lines[min(line, len(note.lines)) - 1], note.date)
    return Outcome(f"{note.title} [1]\n\n{text}", sources=[source], subjects=[item])


def list_tasks(scene: Scene, action: Action) -> Outcome:
    russian = scene.turn.russian
    tasks, none = wanted_tasks(scene.workspace, action, scene.turn.at, russian)
    if not tasks:
        return Outcome(none)
    shown = tasks[:MOST_TASKS]
    text = numbered([task_text(russian, task, quoted=False) for task in shown])
    more = f"\n{words(russian, 'more', len(tasks) - len(shown))}" if len(tasks) > len(shown) else ""
    items = [task_item(task) for task in shown]
    return Outcome(text + more, items=items, subjects=items if len(items) == 1 else [Item("reply", text)])


def list_goals(scene: Scene, _: Action) -> Outcome:
    workspace, russian = scene.workspace, scene.turn.russian
    goals = read_goals(workspace.vault, workspace.layout, scene.turn.at.date())
    sources = [
        Source(number, goal.title, f"{goal.path}:{goal.line}", workspace.note(goal.path).lines[goal.line - 1])
        for number, goal in enumerate(goals, 1)
    ]
    text = numbered([f"{words(russian, goal.level)}: {goal.title} [{n}]" for n, goal in enumerate(goals, 1)])
    items = [Item("point", goal.title, goal.path, goal.line) for goal in goals]
    subjects = items if len(items) <= 1 else [Item("reply", text)]
    return Outcome(text or words(russian, "no goals"), sources=sources, items=items, subjects=subjects)


def recap(scene: Scene, _: Action) -> Outcome:
    done = next((turn.done for turn in reversed(scene.earlier) if turn.done), [])
    text = "\n".join(one.summary for one in done) or words(scene.turn.russian, "nothing done")
    return Outcome(text, paths=[one.path for one in done])
