"""Settings of the vault and of where we write in it."""

import re

from secondbrain.config._setting import Setting
from secondbrain.errors import ConfigError

LATEST_DAY_END = "06:00"


class _DayEnd(Setting[str]):
    def parse(self, value: object, origin: str) -> str:
        """Always `HH:MM`, so that it can be compared as text."""
        text = super().parse(value, origin)
        found = re.fullmatch(r"([0-9]{1,2})(?::([0-5][0-9])(?::00)?)?(?: ?am)?", text.lower())
        if not found or (clock := f"{found[1]:0>2}:{found[2] or '00'}") > LATEST_DAY_END:
            raise ConfigError(f"{origin}: {self.key} must be a time from 00:00 to {LATEST_DAY_END}, not {text!r}")
        return clock


class _Language(Setting[str]):
    def parse(self, value: object, origin: str) -> str:
        text = super().parse(value, origin)
        if text and not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z]{2,4})?", text):
            raise ConfigError(f"{origin}: {self.key} must be a language's code, such as de or pt-BR, not {text!r}")
        return text


VAULT = Setting(
    "vault",
    "",
    "The vault's folder. Default: ~/secondbrain, made by the first write.",
    ("VAULT_PATH",),
    slips=r"(?:my_|obsidian_)?v[aul]{2,4}t(?:_?(?:path|dir|folder))?",
)
READ_ONLY = Setting("read_only", False, "Refuse every write to the vault.")
TIMEZONE = Setting("timezone", "", "Your time zone, such as Europe/Berlin. Default: the system's.", ("TZ",))
DAY_ENDS = _DayEnd(
    "day_ends", "00:00", "When your day ends, 06:00 at the latest. Until then it is still the day before."
)
DATE_ORDER = Setting(
    "date_order", "unknown", "How to read 03/04. While unknown, it sets no date.", choices=("unknown", "dmy", "mdy")
)
EXCLUDE: Setting[tuple[str, ...]] = Setting("exclude", (), "Folders, notes or glob patterns to leave unread.")

FOLDER = Setting(
    "folder", "", "The folder for all that we write. Default: `secondbrain`, or the root of our own layout."
)
DAILY_FOLDER = Setting("daily_folder", "", "The folder of daily notes. Default: Obsidian's, else `daily` in `folder`.")
DAILY_HEADING = Setting("daily_heading", "", "The heading in the daily note that captures go under. Default: the end.")
ENTRY_FORM = Setting(
    "entry_form",
    "auto",
    "How a capture is written: under a heading, or as `- 09:30 …`. `auto` takes bullets where Thino is on.",
    choices=("auto", "headings", "bullets"),
)
DAILY_LANGUAGE = _Language(
    "daily_language", "", "The language of day and month names, such as de. Default: that of your daily notes."
)
TASKS_FILE = Setting("tasks_file", "", "The note that new tasks are added to. Default: `Tasks.md` in `folder`.")
NOTES_FOLDER = Setting("notes_folder", "", "The folder for filed notes. Default: `thoughts` in `folder`.")
ATTACHMENTS_FOLDER = Setting(
    "attachments_folder", "", "The folder for files. Default: Obsidian's, else `attachments` in `folder`."
)
