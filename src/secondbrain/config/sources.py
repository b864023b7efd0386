"""Settings of the live sources."""

from secondbrain.config._setting import Setting

FORCE_SOURCE: Setting[tuple[str, ...]] = Setting(
    "force_source", (), "Send every question to these sources, whatever it says.", ("SB_TOOLS_FORCE",)
)
EXPLAIN = Setting("explain", False, "Say which sources a question went to, and what they gave.", ("SB_TOOLS_DEBUG",))
DIFF_LENGTH = Setting("diff_length", 20_000, "The most characters to read of one commit's diff. 0 reads all.")
GIT_REPOSITORY = Setting("git_repository", "", "The local repository to read. Default: the current folder's.")
MCP_CONFIG = Setting("mcp_config", "", "The list of MCP servers. Default: `mcp-config.json` beside the settings.")

GITHUB_URL = Setting("github_api_url", "https://api.github.com", "GitHub's API.", ("GITHUB_API_URL",))
GITHUB_TOKEN = Setting(
    "github_token", "", "A GitHub token with read access.", ("SB_GITHUB_ACCESSTOKEN", "GITHUB_TOKEN"), secret=True
)
GITHUB_REPOSITORY = Setting("github_repository", "", "The `owner/name` to read when a question names none.")
GITHUB_USER = Setting("github_user", "", "Whose pull requests are “my pull requests”. Default: the token's owner.")

SLACK_URL = Setting("slack_api_url", "https://slack.com", "Slack's API.", ("SLACK_API_URL",))
SLACK_TOKEN = Setting("slack_token", "", "The token of your own Slack app.", ("SB_SLACK_ACCESSTOKEN",), secret=True)
SLACK_THREAD_DAYS = Setting("slack_thread_days", 14, "How many days before a period to look for threads that go on.")

ZENDESK_URL = Setting(
    "zendesk_url", "", "Your Zendesk, such as https://acme.zendesk.com.", ("SB_ZENDESK_URL", "ZENDESK_API_URL")
)
ZENDESK_USER = Setting("zendesk_user", "", "The email address that owns a Zendesk API token.", ("SB_ZENDESK_USER",))
ZENDESK_TOKEN = Setting(
    "zendesk_token", "", "An API token, or with no user an OAuth token.", ("SB_ZENDESK_ACCESSTOKEN",), secret=True
)
ZENDESK_CLIENT_ID = Setting("zendesk_client_id", "", "The identifier of a Zendesk OAuth client.")
ZENDESK_CLIENT_SECRET = Setting("zendesk_client_secret", "", "That client's secret.", secret=True)

GOOGLE_DOCS_URL = Setting(
    "google_docs_api_url", "https://docs.googleapis.com", "Google Docs' API.", ("GOOGLE_DOCS_API_URL",)
)
GOOGLE_TOKEN_URL = Setting("google_token_url", "", "Where Google credentials are exchanged. Default: their own.")
GOOGLE_SERVICE_ACCOUNT = Setting(
    "google_service_account",
    "",
    "A service account's key, as a path or base64. Default: Application Default Credentials.",
    ("SB_GOOGLE_SERVICEACCOUNTJSON",),
    secret=True,
)
