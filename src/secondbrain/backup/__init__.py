"""The Git backup. Merges are worked out apart from the vault, which only ever moves forward to a finished one."""
