"""Lines that filing adds to lasting notes: goals and progress, key decisions, lists and what is awaited."""

import re
from collections import defaultdict
from dataclasses import replace

from secondbrain.language.lexicon import Lexicon
from secondbrain.language.sentences import shorten
from secondbrain.reports.items import Filed
from secondbrain.runs.changes import ChangeSet
from secondbrain.tasks import checklists
from secondbrain.tasks.checklists import thing
from secondbrain.understanding import titles
from secondbrain.understanding.progress import REACHED, progress_note
from secondbrain.vault import checkboxes, markdown, sections
from secondbrain.vault.entries import make_id
from secondbrain.vault.goals import set_goal
from secondbrain.vault.layout import OWNER_PROPERTY, Layout
from secondbrain.vault.line_edits import Editor
from secondbrain.vault.note import Note
from secondbrain.vault.source_links import SOURCE_LABEL

LINE_LENGTH = 500
DECISIONS_KEPT = 15
_EMPTY_PROGRESS = f"---\n{OWNER_PROPERTY}: progress\ndescription: What was done towards each goal\n---\n# Progress\n"
_EMPTY_NEWS = f"---\n{OWNER_PROPERTY}: news\ndescription: Private news of people and firms\n---\n# News\n"
_EMPTY_MEMORY = "---\ndescription: What should always be known about me and my work\n---\n# Memory\n"
_DECISIONS_HEAD = "| Date | Decision | Context |\n|---|---|---|\n"


def add_progress(changes: ChangeSet, layout: Layout, item: Filed, source: str) -> str:
    return _add_under(changes, progress_note(layout), _EMPTY_PROGRESS, item.goal or "", _line(item, source))


def add_news(changes: ChangeSet, layout: Layout, item: Filed, card_link: str, source: str) -> str:
    """Private news of someone whose card is not private. The card gets only a backlink."""
    return _add_under(changes, layout.own_note("News.md", "news"), _EMPTY_NEWS, card_link, _line(item, source))


def _add_under(changes: ChangeSet, path: str, blank: str, heading: str, line: str) -> str:
    note = Note(path, changes.read(path) or blank)
    changes.write(path, sections.append_under(note, f"## {markdown.inline(heading)}", line), blank=blank)
    return path


def add_goal(changes: ChangeSet, path: str, item: Filed, level: str, source: str) -> Filed:
    editor = Editor(changes.read(path) or "")
    set_goal(editor, level, item.title, source, item.at.date())
    return _written(changes, path, editor, item, "")


def change_checklist(changes: ChangeSet, path: str, item: Filed, source: str) -> Filed:
    """A list's things are the item's subtasks. What is awaited is its title."""
    is_list = item.effect == "list"
    blank = (
        checklists.blank(checklists.LIST, item.title) if is_list else checklists.blank(checklists.WAITING, "Waiting")
    )
    editor, changed = Editor(changes.read(path) or blank), list[str]()
    opened = _open_things(editor)
    for number, title in enumerate(item.subtasks if is_list else [item.title]):
        same = next(iter(opened[thing(title)]), None)
        box = same and checkboxes.Checkbox(editor.note.lines[same.line - 1])
        if item.kind in ("list_ticked", "arrived") and same and box:
            editor.replace(same.line, box.with_mark("x").with_field("done", item.at.date()).text)
            opened[thing(title)].remove(same)
        elif same and box and item.due not in (None, same.due):
            editor.replace(same.line, box.with_field("due", item.due).text)
        elif not same and item.kind in ("list_item", "awaited") and make_id(item.id, number) not in editor.text:
            editor.add(checklists.line_for(title, source, make_id(item.id, number), item.due))
            opened = _open_things(editor)  # lines have moved
        changed += [title] * (len(editor.edits) > len(changed))
    item = replace(item, subtasks=tuple(changed)) if is_list and changed else item
    return _written(changes, path, editor, item, blank)


def _open_things(editor: Editor) -> dict[frozenset[str], list[checklists.Item]]:
    found = defaultdict(list)
    for each in checklists.open_items(editor.note):
        found[thing(each.title)].append(each)
    return found


def _written(changes: ChangeSet, path: str, editor: Editor, item: Filed, blank: str) -> Filed:
    if editor.edits:
        changes.write(path, editor.text, blank=blank)
    return replace(item, destination=path, new=bool(editor.edits), edits=tuple(editor.edits))


def remove_line(changes: ChangeSet, path: str, item_id: str) -> None:
    lines = (changes.read(path) or "").split("\n")
    if len(kept := [line for line in lines if not line.rstrip().endswith(f" ^{item_id}")]) < len(lines):
        changes.write(path, "\n".join(kept))


def add_decision(changes: ChangeSet, layout: Layout, item: Filed, note_link: str) -> None:
    """Only our own oldest rows make way, and each of those lives on as its note."""
    path = layout.path("MEMORY.md")
    note = Note(path, changes.read(path) or _EMPTY_MEMORY)
    cells = (str(item.at.date()), item.title, f"{titles.beyond(item.title, item.quote)} {note_link}")
    row = "| " + " | ".join(re.sub(r"(?<!\\)\\*\|", r"\\|", markdown.inline(cell)) for cell in cells) + " |"
    name = _heading(note, "decisions")
    heading = sections.find_heading(note, name)
    section = range(heading.line, sections.section_end(note, heading)) if heading else ()
    if rows := [index for index in section if note.lines[index].lstrip().startswith("|")]:
        ours = [index for index in rows if _is_our_row(changes, note.lines[index])]
        old = ours[: max(0, len(ours) + 1 - DECISIONS_KEPT)]
        lines = [*note.lines[: rows[-1] + 1], row, *note.lines[rows[-1] + 1 :]]
        text = "\n".join(line for index, line in enumerate(lines) if index not in old)
    else:
        text = sections.append_under(note, name, f"{_DECISIONS_HEAD}{row}\n")
    changes.write(path, text, blank=_EMPTY_MEMORY)


def remove_decision(changes: ChangeSet, layout: Layout, note_path: str) -> None:
    path, link = layout.path("MEMORY.md"), f"[[{note_path.removesuffix('.md')}\\|{SOURCE_LABEL}]]"
    lines = (changes.read(path) or "").split("\n")
    if len(kept := [line for line in lines if not (line.startswith("|") and link in line)]) < len(lines):
        changes.write(path, "\n".join(kept))


def _is_our_row(changes: ChangeSet, row: str) -> bool:
    """A row is ours while its note holds all of its words: one that the user has added to is theirs."""
    link = re.search(rf"\[\[(?![./])([^\[\]|]+)\\\|{SOURCE_LABEL}\]\] *\|\s*$", row)
    note = changes.read(link[1] + ".md") if link and ".." not in link[1] else None
    if not link or note is None:
        return False
    return set(re.findall(r"\w+", row[: link.start()].lower())) <= set(re.findall(r"\w+", note.lower()))


def _line(item: Filed, source: str) -> str:
    mark = f"{REACHED} " * (item.kind == "goal_reached")
    return f"- {item.at.date()}: {mark}{markdown.inline(words_of(item))} {source} ^{item.id}\n"


def words_of(item: Filed) -> str:
    said = shorten(titles.plain(item.quote), LINE_LENGTH)
    return f"{item.via.partition(':')[2].strip()}: “{said}”" if item.is_forwarded else said


def _heading(note: Note, key: str) -> str:
    """In the language that the note has it in, or else in the usual one."""
    usual, *others = Lexicon("notes").spelt(f"heading.{key}")
    return next((name for name in others if sections.find_heading(note, name)), usual)
