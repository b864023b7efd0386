"""Settings of memory entries, of `context`, and of dreams. The forgetting curve is in `.memory-config.json`."""

from secondbrain.config._setting import Setting

MEMORY_FOLDER = Setting("memory_folder", "", "The folder for memory entries. Default: `memory` in `folder`.")
CONTEXT_BUDGET = Setting("context_budget", 2000, "The most tokens that `brain context` prints.")
DREAM_TIME = Setting("dream_time", "off", "When the schedule distils chat logs, such as 03:00. They go to your model.")
