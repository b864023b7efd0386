"""Settings: read once, then passed down. Each area declares its own in a module of this package."""

from secondbrain.config._setting import Setting
from secondbrain.config._store import Settings, all_settings

__all__ = ["Setting", "Settings", "all_settings"]
