"""Settings of `brain serve`."""

from secondbrain.config._setting import Setting

WEB_TOKEN = Setting("web_token", "", "What the page and the HTTP API ask for. Needed off loopback.", secret=True)
WEB_HOSTS: Setting[tuple[str, ...]] = Setting(
    "web_hosts", (), "Other names that `brain serve` is reached by, such as brain.example.com."
)
