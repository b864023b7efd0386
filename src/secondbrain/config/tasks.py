"""Settings of the task list."""

from secondbrain.config import Setting, Settings

TASK_LIST = Setting("task_list", "", "Where tasks go: markdown or todoist. Default: todoist once it has a token.")
TODOIST_TOKEN = Setting(
    "todoist_token", "", "Your Todoist API token.", ("TODOIST_API_TOKEN", "TODOIST_API_KEY"), secret=True
)
TODOIST_URL = Setting("todoist_url", "https://api.todoist.com", "Todoist's address.", ("TODOIST_API_URL",))
TODOIST_PROJECT = Setting("todoist_project", "", "The Todoist project for tasks that name none. Default: the Inbox.")
TODOIST_TAG = Setting("todoist_tag", "todoist", "The tag that sends a checkbox of yours to Todoist, or none.")
IMPORT = Setting("task_import", True, "Copy the tasks that you make in Todoist into the vault.")


def sending_tag(settings: Settings) -> str:
    """In lower case, without `#`. Empty if there is none."""
    tag = settings[TODOIST_TAG].lower().lstrip("#")
    return "" if tag == "none" else tag


def list_name(settings: Settings) -> str:
    return settings[TASK_LIST].lower() or ("todoist" if settings[TODOIST_TOKEN] else "markdown")
