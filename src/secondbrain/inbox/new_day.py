"""The text that a day's note starts with: the user's template, filled in their language."""

from contextlib import suppress
from datetime import date, datetime, time
from functools import cache

from secondbrain.errors import BrainError
from secondbrain.language.sentences import shorten
from secondbrain.vault import daily_language, frontmatter
from secondbrain.vault.layout import Layout
from secondbrain.vault.links import name_of
from secondbrain.vault.moment import Locale
from secondbrain.vault.note import Note
from secondbrain.vault.obsidian import ISO_DAY, text_in
from secondbrain.vault.templates import Filling, fill
from secondbrain.workspace import Workspace

NOTES_COMPARED = 3


def new_day(workspace: Workspace, layout: Layout, path: str, at: datetime) -> str:
    text, template = "", layout.daily_template(path)
    if template and not workspace.vault.locate(template).is_file():
        workspace.notify(f"The daily note template {template} is missing, so {path} starts empty.")
    elif template:
        source = workspace.vault.read(template)
        filled = fill(source, filling(layout, path, at, locale_of(workspace, layout, source, at)))
        text = filled.text
        if filled.left_out:
            more = f" and {len(filled.left_out) - 1} more" if filled.left_out[1:] else ""
            workspace.notify(
                f"{path} was made without {shorten(filled.left_out[0], 50)}{more} of {template}."
                " Only Obsidian can fill in more than dates and the title."
            )
    if Note(path, text, layout.daily_format).date is None:  # such as a weekly name; entries need their day
        text = frontmatter.update(text, {"date": str(at.date())})
    return text


def filling(layout: Layout, path: str, at: datetime, locale: Locale) -> Filling:
    if layout.daily and layout.daily.plugin == "Periodic Notes":
        return Filling(path, name_of(path), at, locale, layout.daily_format, layout.daily_format)
    own = layout.obsidian.file("templates.json")
    formats = text_in(own, "dateFormat") or ISO_DAY, text_in(own, "timeFormat") or "HH:mm"
    return Filling(path, name_of(path), at, locale, layout.daily_format, *formats)


def locale_of(workspace: Workspace, layout: Layout, template: str, at: datetime) -> Locale:
    """Where the notes' names leave the language open, it is the one in which the template gave their lines."""

    def lines(day: date, locale: Locale) -> set[str]:
        path = f"{layout.daily_folder}/{names.get(day, day)}.md".lstrip("/")
        return set(fill(template, filling(layout, path, datetime.combine(day, time()), locale)).text.split("\n"))

    @cache
    def written(day: date) -> set[str]:
        with suppress(BrainError):
            return set(workspace.vault.read(f"{layout.daily_folder}/{names[day]}.md".lstrip("/")).split("\n"))
        return set()

    names: dict[date, str] = {}
    locales = layout.locales
    # Finnish differs from the likeliest in every name, so if both give the same lines, no language matters.
    if lines(at.date(), locales[0]) != lines(at.date(), Locale("fi")):
        names |= [(day, name) for day, name in layout.daily_notes if day <= at.date()][:NOTES_COMPARED]
    return daily_language.narrowed(locales, names, lambda day, locale: len(lines(day, locale) & written(day)))[0]
