"""What the user does to a row of the board. Each change is one run, and is made only to the row as it was shown."""

import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date

from secondbrain.config import core
from secondbrain.errors import NotFoundError, UsageError
from secondbrain.language.lexicon import USUAL
from secondbrain.reports.board import Board, Row, row_of
from secondbrain.runs.locks import turn
from secondbrain.tasks import actions, checklists
from secondbrain.tasks.task import Edit
from secondbrain.understanding import titles
from secondbrain.understanding.dates import Timing, read_timing
from secondbrain.vault import checkboxes, markdown, sections
from secondbrain.vault.checkboxes import Checkbox
from secondbrain.vault.entries import make_id
from secondbrain.vault.note import Note
from secondbrain.vault.setup import ensure_vault
from secondbrain.vault.source_links import SOURCE_LABEL
from secondbrain.workspace import Workspace

OUTDATED = "That has changed since it was shown, so nothing was done."
_MARKS = {"done": "x", "cancelled": "-"}


def add_task(workspace: Workspace, words: str, day: date | None, project: str) -> tuple[int | None, Row]:
    """A day, a time or a repeat in the words is read. `day` holds if they name none."""
    said = _timing(workspace, words)
    due = str(said.due or day or "") or None
    added = actions.add(workspace, said.rest, due, said.time, repeat=said.repeat, project=project or None)
    return added.run, row_of(added.task)


def add_item(workspace: Workspace, words: str, name: str) -> int | None:
    """To the list called `name`, which is made if need be. With no name, to what is awaited."""
    ensure_vault(workspace)
    said, layout = Timing(words) if name else _timing(workspace, words), workspace.layout
    title = workspace.redact(said.rest).strip()
    if not 0 < len(title) <= actions.MAX_TITLE_CHARACTERS:
        raise UsageError(f"An item has 1 to {actions.MAX_TITLE_CHARACTERS:,} characters.")
    if name:
        known = checklists.lists(workspace)
        same = [each for each in known if each.title == name] or checklists.named(name, known)
        path, name = same[0] if same else checklists.new_list(layout, workspace.redact(name), USUAL)
        blank = checklists.blank(checklists.LIST, name)
    else:
        path, blank = checklists.waiting_note(layout), checklists.blank(checklists.WAITING, "Waiting")
    with workspace.writer.run("task") as changes:
        line = checklists.line_for(title, "", make_id(secrets.token_hex()), said.due)
        changes.write(path, sections.append(changes.read(path) or blank, f"{line}\n"), blank=blank)
        changes.summary = f"Added “{title}”"
    return changes.run_id


def set_status(workspace: Workspace, key: str, stamp: str, status: str) -> int | None:
    """`status` is done, cancelled or open."""
    with _as_shown(workspace, key, stamp) as row:
        if row.task:
            act = {"done": actions.complete, "cancelled": actions.cancel, "open": actions.reopen}[status]
            return act(workspace, key).run
        if status == "open":
            return None
        summary, today = f"{'Completed' if status == 'done' else 'Cancelled'} “{row.title}”", workspace.today()
        return _change_item(
            workspace, row, summary, lambda box: box.with_mark(_MARKS[status]).with_field(status, today)
        )


def change(workspace: Workspace, key: str, stamp: str, edit: Edit) -> int | None:
    """Only what differs is written."""
    with _as_shown(workspace, key, stamp) as row:
        for name in [name for name, value in edit.items() if value == getattr(row.task or row, name, value)]:
            del edit[name]  # type: ignore[misc]
        if "title" in edit:
            edit["title"] = _with_links(edit["title"], workspace.note(row.path).lines[row.line - 1])
        if not edit:
            return None
        if row.task:
            return actions.change(workspace, key, edit).run
        return _change_item(workspace, row, f"Changed “{row.title}”", lambda box: _edited(box, edit))


@contextmanager
def _as_shown(workspace: Workspace, key: str, stamp: str) -> Iterator[Row]:
    """Of two requests from the same screen, the second waits, and then finds the row changed."""
    with turn(workspace.state, "rows", wait_seconds=-1):
        with workspace.index.steady():
            row = Board(workspace).find(key)
        if row is None or row.stamp != stamp:
            raise NotFoundError(OUTDATED)
        yield row


def _change_item(workspace: Workspace, row: Row, summary: str, edit: Callable[[Checkbox], Checkbox]) -> int | None:
    with workspace.writer.run("task") as changes:
        note = Note(row.path, changes.read(row.path) or "")
        if row not in map(row_of, checklists.open_items(note)):
            raise NotFoundError(OUTDATED)
        lines = list(note.lines)
        lines[row.line - 1] = edit(Checkbox(lines[row.line - 1])).text
        changes.write(row.path, "\n".join(lines))
        changes.summary = summary
    return changes.run_id


def _edited(box: Checkbox, edit: Edit) -> Checkbox:
    if "title" in edit:
        if not (title := markdown.as_item(checkboxes.without_signs(edit["title"]))):
            raise UsageError("An item needs a title.")
        sources = [box.text[link.start : link.end] for link in Note("", box.text).links if link.label == SOURCE_LABEL]
        box = box.with_description(" ".join([title, *sources]))
    return box.with_field("due", edit["due"]) if "due" in edit else box


def _with_links(title: str, line: str) -> str:
    """A title is shown and edited without its markup. Words that were a link stay one."""
    line, done = line.strip(), 0
    for link in Note("", line).links:
        written = line[link.start : link.end]
        # It may stand within a word only if it did so before, as in a script without spaces.
        before = "" if line[: link.start][-1:].isalnum() else r"(?<!\w)"
        after = "" if line[link.end :][:1].isalnum() else r"(?!\w)"
        shown = re.compile(before + re.escape(markdown.plain(written)) + after).search(title, done)
        if shown and shown[0] and link.label != SOURCE_LABEL and written not in title:
            title, done = title[: shown.start()] + written + title[shown.end() :], shown.start() + len(written)
    return title


def _timing(workspace: Workspace, words: str) -> Timing:
    words = " ".join(words.split())
    if len(words) > actions.MAX_TITLE_CHARACTERS:
        return Timing(words)  # it is refused
    said = read_timing(words, workspace.zoned(workspace.spoken()), workspace.settings[core.DATE_ORDER])
    rest = titles.capitalised(said.rest.strip(" ,"))
    return Timing(rest, said.due, said.time, said.repeat) if rest else Timing(words)
