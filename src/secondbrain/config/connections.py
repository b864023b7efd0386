"""Settings of the connections that are made on the web page."""

from secondbrain.config._setting import Setting

ENCRYPTION_PASSWORD = Setting(
    "encryption_password",
    "",
    "Encrypts the tokens that the web page stores. Default: a generated key.",
    ("SB_ENCRYPTION_PASSWORD",),
    secret=True,
)
SLACK_CLIENT_ID = Setting("slack_client_id", "", "Your Slack app's client id, for signing in.", ("SB_SLACK_CLIENTID",))
SLACK_CLIENT_SECRET = Setting("slack_client_secret", "", "That app's secret.", ("SB_SLACK_CLIENTSECRET",), secret=True)
GOOGLE_CLIENT_ID = Setting("google_client_id", "", "The id of your Google OAuth client, for signing in.")
GOOGLE_CLIENT_SECRET = Setting("google_client_secret", "", "That client's secret.", secret=True)
GOOGLE_SIGN_IN_URL = Setting(
    "google_sign_in_url", "https://accounts.google.com/o/oauth2/v2/auth", "Google's page for signing in."
)
