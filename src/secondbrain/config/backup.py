"""Settings of the Git backup."""

from secondbrain.config._setting import Setting

BACKUP = Setting("backup", False, "Commit, pull and push the vault around each run. `brain backup on` sets it up.")
ALLOW: Setting[tuple[str, ...]] = Setting(
    "backup_allow", (), "Files or glob patterns to back up although they may hold a key, or are large."
)
