"""Write one entry into the day's note."""

import re
import secrets
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from secondbrain.config import Setting, core
from secondbrain.config.models import PRIVATE_FOLDERS
from secondbrain.encoding import clean
from secondbrain.errors import ConfigError, UsageError
from secondbrain.inbox.new_day import new_day
from secondbrain.language.sentences import shorten
from secondbrain.runs.changes import ChangeSet
from secondbrain.runs.parts import fingerprint
from secondbrain.vault import entries, sections
from secondbrain.vault.layout import Layout
from secondbrain.vault.note import Note
from secondbrain.workspace import Workspace

MAX_CAPTURE_CHARACTERS = 1_000_000


@dataclass(frozen=True)
class Captured:
    path: str
    line: int  # where the entry starts
    id: str
    run: int | None  # None for a repeat of a capture that is already there


def capture(
    workspace: Workspace,
    text: str,
    at: datetime | None = None,
    type: str = "text",
    key: str | None = None,
    by_agent: bool = False,
) -> Captured:
    """Captures with the same `key`, such as a message's id, are kept once.

    An agent's links are never opened: an address could carry the vault's words out.
    """
    if len(text) > MAX_CAPTURE_CHARACTERS:
        raise UsageError(f"A capture holds at most {MAX_CAPTURE_CHARACTERS:,} characters. Save this as a note instead.")
    text = storable(workspace, text)
    if not text:
        raise UsageError("There is nothing to capture.")
    at = moment_of(workspace, at)
    entry_id = entries.make_id(secrets.token_hex() if key is None else key)

    with workspace.writer.capture() as changes:
        layout = workspace.layout
        if key is not None:
            for days in (0, -1, 1):  # a retry may cross midnight, or come after a change of zone
                moment = at + timedelta(days=days)
                if kept := _find(changes, layout.daily_note(moment), moment, entry_id):
                    return Captured(kept.path, kept.line, entry_id, None)
        path = layout.daily_note(at)
        entry = add_entry(workspace, layout, changes, entries.Entry(path, 0, 0, at, type, text, entry_id, True, False))
        changes.summary = shorten(text, 70)
        changes.details = part_of(workspace, entry) | {"at": at.isoformat(), "day": at.date().isoformat()}
        changes.details["by_user"] = not by_agent
    if "://" in text and not by_agent:
        from secondbrain.inbox import links  # which most captures need not wait for

        links.fetch_soon(workspace, text)
    return Captured(path, entry.line, entry_id, changes.run_id)


def add_entry(workspace: Workspace, layout: Layout, changes: ChangeSet, new: entries.Entry) -> entries.Entry:
    """Gives it as it then stands in its note."""
    path, current = new.path, changes.read(new.path)
    note = Note(path, new_day(workspace, layout, path, new.at) if current is None else current)
    # Below another tool's entry that has no id to end it, a bullet would be read as part of that.
    for form in (replace(new, is_bullet=True),) * layout.writes_bullets + (replace(new, is_bullet=False),):
        added = _added(note, layout.daily_heading, form)
        found = entries.parse(path, added.split("\n"), new.at.date())
        if entry := next((each for each in found if (each.id, each.is_bullet) == (new.id, form.is_bullet)), None):
            break
    assert entry is not None
    changes.write(path, added, blank=note.text)
    return entry


def _added(note: Note, title: str, entry: entries.Entry) -> str:
    if not title:
        return sections.append(note.text or ("" if entry.is_bullet else "\n"), entries.render(entry))
    heading = sections.find_heading(note, title)
    level = heading.level if heading else len(title) - len(title.lstrip("#")) or 2
    return sections.append_under(note, title, entries.render(entry, min(level + 1, 6)))


def part_of(workspace: Workspace, entry: entries.Entry) -> dict[str, object]:
    """The details of a run that makes an entry or adds to it, by which `runs.parts` undoes them all together."""
    embedded = re.findall(r"!\[\[([^\]|\n]+)\]\]", entry.text)
    folder = attachments_of_the_day(workspace, entry.at) if embedded else ""
    ours = [path for path in embedded if path.rpartition("/")[0] == folder]
    return {"entry": entry.id, "path": entry.path, "files": {path: fingerprint(workspace.root / path) for path in ours}}


def attachments_of_the_day(workspace: Workspace, at: datetime) -> str:
    """Those of a private day are private."""
    note = workspace.layout.daily_note(at)
    return f"{workspace.layout_for(note).attachments_folder(note)}/{at.date()}".lstrip("/")


def forgiving(workspace: Workspace) -> Workspace:
    """For a capture. A wrong setting that does not say which note it goes in gives way to a safe value."""
    safe: dict[Setting[Any], object] = {
        setting: setting.default
        for setting in (core.TIMEZONE, core.DAY_ENDS, core.DAILY_HEADING, core.ENTRY_FORM, core.EXCLUDE)
    }
    wrong = {}
    for setting, value in (safe | {PRIVATE_FOLDERS: "*.md"}).items():
        try:
            _ = workspace.zone if setting is core.TIMEZONE else workspace.settings[setting]
        except ConfigError as error:
            workspace.notify(f"{error} This capture does without it.")
            wrong[setting.key] = value
    return Workspace(workspace.settings.overridden(wrong), workspace.notify) if wrong else workspace


def storable(workspace: Workspace, text: str) -> str:
    """Without control characters and credentials."""
    return workspace.redact(re.sub(r"[\x00-\x08\x0e-\x1f\x7f]", "", clean(text))).strip()


def moment_of(workspace: Workspace, at: datetime | None) -> datetime:
    at = workspace.spoken(at)
    if not 1900 <= at.year < 2100:
        raise UsageError(f"{at:%Y-%m-%d} cannot be the day of a capture.")
    return at


def _find(changes: ChangeSet, path: str, at: datetime, entry_id: str) -> entries.Entry | None:
    text = changes.read(path) or ""
    found = entries.parse(path, text.split("\n"), at.date()) if entry_id in text else []
    return next((entry for entry in found if entry.id == entry_id), None)
