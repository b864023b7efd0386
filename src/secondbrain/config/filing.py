"""Settings of filing and its reports."""

from secondbrain.config._setting import Setting
from secondbrain.language.lexicon import languages

AUTO_DATES = Setting(
    "auto_dates",
    "auto",
    "Give a task with no date the first light day from three days on. auto: only in Agent Second Brain's vaults.",
    choices=("auto", "on", "off"),
)
FILING_SCHEDULE = Setting("filing_schedule", "21:00", "When the schedule files the day and sends its report, or off.")
DIGEST_SCHEDULE = Setting("digest_schedule", "sunday 21:00", "When the schedule writes the weekly digest, or off.")
REPORT_LANGUAGE = Setting(
    "report_language",
    "auto",
    "The language of reports. auto: that of your latest entries.",
    choices=("auto", *languages()),
)
MY_NAME: Setting[tuple[str, ...]] = Setting(
    "my_name", (), "What transcripts call you, so that you are not asked which speaker you are."
)
