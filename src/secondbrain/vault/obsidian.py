"""What Obsidian and its plugins are set to in this vault. People edit these files, so any value may be of any type."""

import re
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any, NamedTuple

PERIODIC_NOTES = "periodic-notes"
TEMPLATER = "templater-obsidian"
TASKS = "obsidian-tasks-plugin"
KANBAN = "obsidian-kanban"
REMINDER = "obsidian-reminder-plugin"
THINO = "obsidian-memos"
ISO_DAY = "YYYY-MM-DD"  # how it names a day unless it is told otherwise
_WEEK = ("sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday")


class DailySettings(NamedTuple):
    plugin: str  # its name, as Obsidian shows it
    folder: str
    format: str
    template: str


def text_in(settings: object, key: str) -> str:
    value = settings.get(key) if isinstance(settings, dict) else None
    return str(value).strip() if isinstance(value, str) or type(value) is int else ""


def tables_in(settings: object, key: str) -> list[dict[str, Any]]:
    value = settings.get(key) if isinstance(settings, dict) else None
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


class Obsidian:
    """Each file is read once, when it is first asked about."""

    def __init__(self, read: Callable[[str], Any]) -> None:
        """`read` gives a JSON file of `.obsidian`, or None."""
        self._read = cache(read)

    def file(self, name: str) -> dict[str, Any]:
        found = self._read(name)
        return found if isinstance(found, dict) else {}

    def saved(self, plugin: str) -> dict[str, Any]:
        """Also of one that is switched off: what it wrote into the notes still means the same."""
        return self.file(f"plugins/{plugin}/data.json")

    def is_on(self, plugin: str) -> bool:
        """People keep the list of plugins out of their sync. Without it, a plugin's settings show that it is in use."""
        listed = self._read("community-plugins.json")
        return plugin in listed if isinstance(listed, list) else bool(self.saved(plugin))

    def plugin(self, plugin: str) -> dict[str, Any]:
        saved = self.saved(plugin)
        return saved if saved and self.is_on(plugin) else {}

    @property
    def has_core_daily_notes(self) -> bool:
        listed = self._read("core-plugins.json")  # a list in older versions
        return (
            "daily-notes" in listed
            if isinstance(listed, list)
            else bool(self.file("core-plugins.json").get("daily-notes"))
        )

    @cached_property
    def daily(self) -> DailySettings | None:
        """Periodic Notes wins while its daily notes are on, as it does for the plugins that build on both."""
        periodic = self.plugin(PERIODIC_NOTES)
        if sets := tables_in(periodic, "calendarSets"):  # from 1.0 on, which leaves the old keys behind
            active = next((each for each in sets if each.get("id") == periodic.get("activeCalendarSet")), sets[0])
            day, template = active.get("day"), "templatePath"
        else:
            day, template = periodic.get("daily"), "template"
        if isinstance(day, dict) and day.get("enabled"):
            return DailySettings("Periodic Notes", *(text_in(day, key) for key in ("folder", "format", template)))
        if (core := self._read("daily-notes.json")) is None:
            return None
        return DailySettings("Daily notes", *(text_in(core, key) for key in ("folder", "format", "template")))

    @property
    def daily_format(self) -> str:
        return (self.daily and self.daily.format.removesuffix(".md")) or ISO_DAY

    @property
    def new_notes_folder(self) -> str:
        app = self.file("app.json")
        return text_in(app, "newFileFolderPath") if app.get("newFileLocation") == "folder" else ""

    @property
    def attachments(self) -> str:
        """One that starts with `./` is beside the note. The root is no choice, but Obsidian's default."""
        folder = text_in(self.file("app.json"), "attachmentFolderPath")
        return "./" if folder == "." else folder.lstrip("/")

    @property
    def language(self) -> str:
        """Obsidian keeps its own outside the vault, but Periodic Notes and Calendar can override it."""
        return next((said for said in self._localisation("localeOverride") if said != "system-default"), "")

    @property
    def week_start(self) -> int | None:
        return next((_WEEK.index(said) for said in self._localisation("weekStart") if said in _WEEK), None)

    @property
    def template_folders(self) -> list[str]:
        folders = text_in(self.file("templates.json"), "folder"), text_in(self.saved(TEMPLATER), "templates_folder")
        return [folder.strip("/") for folder in folders if folder.strip("/")]

    @cached_property
    def task_statuses(self) -> dict[str, str]:
        """The Tasks plugin's type of each mark, such as `NON_TASK`. Of two with one mark, it takes the first."""
        defined = self.saved(TASKS).get("statusSettings")
        statuses = [*tables_in(defined, "coreStatuses"), *tables_in(defined, "customStatuses")]
        marks = ((each.get("symbol", each.get("indicator")), text_in(each, "type")) for each in reversed(statuses))
        return {mark: kind.upper() for mark, kind in marks if isinstance(mark, str) and len(mark) == 1 and kind}

    def templater_template(self, path: str) -> str:
        """What Templater would put into a new, empty note: by the deepest folder, or by the first pattern."""
        templater = self.plugin(TEMPLATER)
        if not templater.get("trigger_on_file_creation"):
            return ""
        if templater.get("enable_folder_templates", True):
            rules = [(text_in(rule, "folder"), rule) for rule in tables_in(templater, "folder_templates")]
            for folder, rule in sorted(rules, key=lambda pair: -len(pair[0].strip("/"))):
                if folder == "/" or (folder and path.startswith(folder.strip("/") + "/")):
                    return text_in(rule, "template")
        elif templater.get("enable_file_templates"):
            rules = [(text_in(rule, "regex"), rule) for rule in tables_in(templater, "file_templates")]
            return next((text_in(rule, "template") for pattern, rule in rules if _finds(pattern, path)), "")
        return ""

    def _localisation(self, key: str) -> list[str]:
        return [said for place in (self.file("app.json"), self.plugin("calendar")) if (said := text_in(place, key))]


def _finds(pattern: str, path: str) -> bool:
    try:
        return bool(pattern and re.search(pattern, path))
    except re.error:
        return False
