"""What `init` finds in someone's own vault and will follow, each as a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from secondbrain.config import core
from secondbrain.errors import BrainError
from secondbrain.language.plural import count
from secondbrain.vault import obsidian as plugins
from secondbrain.vault.exclusions import EXCLUDED
from secondbrain.vault.files import Listing, Vault
from secondbrain.vault.layout import Layout
from secondbrain.vault.moment import depends_on_locale
from secondbrain.vault.obsidian import Obsidian, text_in
from secondbrain.vault.templates import Filling, fill

if TYPE_CHECKING:
    from secondbrain.workspace import Workspace

# What each app's own export looks like. The importer takes Notion's ids out of the names.
_EXPORTS = {
    "Evernote": re.compile(r"(?i)\.enex$"),
    "Google Keep": re.compile(r"(?i)(?:^|/)Takeout/Keep/[^/]+\.json$|(?:^|/)takeout-\d{8}T[^/]+\.zip$"),
    "Notion": re.compile(r" [0-9a-f]{32}\.(?:md|html|csv)$|(?:^|/)Export-[0-9a-f-]{36}[^/]*\.zip$"),
}


def findings(workspace: Workspace, listing: Listing) -> list[str]:
    layout = workspace.layout
    return [
        *_daily_notes(workspace, layout),
        *_files(workspace.vault, layout, listing),
        *_tasks(layout.obsidian),
        *_exports([*listing.notes, *listing.attachments]),
    ]


def _daily_notes(workspace: Workspace, layout: Layout) -> Iterator[str]:
    now = workspace.spoken()
    path = layout.daily_note(now)
    if layout.daily:
        place = f"{layout.daily_folder}/" if layout.daily_folder else "the top folder"
        so_far = count(len(layout.daily_notes), "note")
        yield f"{layout.daily.plugin}: {so_far} in {place}, named {layout.daily_format}."
    if layout.writes_bullets:
        under = f" under “{layout.daily_heading}”" if layout.daily_heading else ""
        yield f"Captures are written as time-stamped bullets{under}."
    elif _has_bullets(workspace, layout):
        yield "Time-stamped bullets are read as entries. To write captures so too: brain config set entry_form bullets"
    if depends_on_locale(layout.daily_format):
        is_known = layout.daily_notes or layout.obsidian.language or workspace.settings[core.DAILY_LANGUAGE]
        unsure = "" if is_known else ", since no earlier note shows yours"
        yield f"Days are named in the language “{layout.locales[0].code}”{unsure}. daily_language changes that."
    if (template := layout.daily_template(path)) and not workspace.vault.locate(template).is_file():
        yield f"The template {template} is missing, so a new day's note starts empty."
    elif template:
        left_out = fill(workspace.vault.read(template), Filling(path, str(now.date()), now)).left_out
        without = f", without the {count(len(left_out), 'command')} that only Obsidian can run" if left_out else ""
        yield f"A new day's note is made from {template}{without}."


def _has_bullets(workspace: Workspace, layout: Layout) -> bool:
    for _, name in layout.daily_notes[:7]:
        with suppress(BrainError):
            if any(entry.is_bullet for entry in workspace.note(f"{layout.daily_folder}/{name}.md".lstrip("/")).entries):
                return True
    return False


def _files(vault: Vault, layout: Layout, listing: Listing) -> Iterator[str]:
    exclusions = vault.exclusions(layout.obsidian)
    if listing.documents:
        yield f"Documents and canvases are searched too: {len(listing.documents):,}. `brain index` reads them now."
    if any(each.reason == EXCLUDED for each in listing.skipped):
        yield f"Obsidian's excluded files are left unread: {', '.join(exclusions.filters)}"
    if exclusions.spared:
        yield f"Excluded in Obsidian, but read because we write there: {', '.join(exclusions.spared)}"
    if folders := dict.fromkeys(layout.obsidian.template_folders):
        yield f"Templates are not searched: {', '.join(f'{folder}/' for folder in folders)}"


def _tasks(obsidian: Obsidian) -> Iterator[str]:
    if obsidian.is_on(plugins.TASKS):
        saved, kinds = obsidian.saved(plugins.TASKS), obsidian.task_statuses
        wanted = text_in(saved, "globalFilter")
        no_tasks = " ".join(f"[{mark}]" for mark in sorted(kinds) if kinds[mark] == "NON_TASK")
        parts = [
            "statuses and repeat rules are followed",
            f"only checkboxes with {wanted} count" if wanted else "",
            f"no task is marked {no_tasks}" if no_tasks else "",
            "fields are written for Dataview" if saved.get("taskFormat") == "dataview" else "",
        ]
        yield f"Tasks: {'; '.join(filter(None, parts))}."
    if obsidian.is_on(plugins.REMINDER):
        yield "Reminder: alarms are read, and move with their tasks."
    if obsidian.is_on(plugins.KANBAN):
        yield "Kanban: cards are tasks, with their dates and columns."


def _exports(paths: list[str]) -> Iterator[str]:
    for app, pattern in _EXPORTS.items():
        if found := sorted(filter(pattern.search, paths)):
            yield f"{found[0]} looks like an export from {app}. Obsidian's Importer turns that into proper notes."
