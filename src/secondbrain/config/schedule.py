"""Settings of the schedule. A job that a feature adds keeps its timetable in that feature's settings."""

from secondbrain.config._setting import Setting

SYNC_EVERY = Setting("sync_schedule", "every 5 minutes", "When to back up and to sync with Todoist, or off.")
BRIEF_SCHEDULE = Setting("brief_schedule", "07:30", "When the schedule sends the morning brief, or off.")
REMINDERS = Setting("reminders", True, "Send a Telegram message before each task or event that has a time.")
CALENDAR_REMINDERS = Setting("calendar_reminders", True, "Remind of the events in your calendars too.")
REMINDER_MINUTES = Setting("reminder_minutes", 10, "How many minutes before its time a task's reminder is sent.")
