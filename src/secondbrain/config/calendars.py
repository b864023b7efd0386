"""Settings of the calendars that we read, and of the one that we publish."""

from secondbrain.config._setting import Setting

CALENDARS: Setting[tuple[str, ...]] = Setting(
    "calendars", (), "Your calendars: .ics files, or https or webcal addresses.", secret=True
)
CALENDAR_TOKEN = Setting(
    "calendar_token", "", "The secret in the address of your agenda. `brain agenda --address` makes it.", secret=True
)
