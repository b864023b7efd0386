"""Settings of where reports are sent."""

from secondbrain.config._setting import Setting

DELIVER_TO: Setting[tuple[str, ...]] = Setting(
    "deliver_to", (), "Where reports go: telegram, slack, note:PATH, file:PATH or none. Default: Telegram, if set up."
)
SLACK_WEBHOOK = Setting(
    "slack_webhook_url", "", "The incoming webhook that `slack` delivers to.", ("SLACK_WEBHOOK_URL",), secret=True
)
