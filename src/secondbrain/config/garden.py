"""Settings of vault care."""

from secondbrain.config._setting import Setting

MAPS_SCHEDULE = Setting("maps_schedule", "off", "When to refresh your maps of content, such as 22:00.")
HEALTH_SCHEDULE = Setting("health_schedule", "23:00", "When to note the vault's score for its trend, or off.")
