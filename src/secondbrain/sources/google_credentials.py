"""Signing in to Google: a service account from the settings, or Application Default Credentials."""

import base64
import json
import warnings
from typing import Any

import httpx

from secondbrain.config import sources
from secondbrain.encoding import decode
from secondbrain.errors import ConfigError, ServiceError
from secondbrain.paths import expanded
from secondbrain.plugins import needs_extra
from secondbrain.proxies import proxy_for
from secondbrain.sources.context import Context
from secondbrain.sources.oauth import GOOGLE_SCOPE

# Google blocks gcloud's own OAuth client from asking for the scope of Docs.
LOGIN = (
    "`gcloud auth application-default login --client-id-file=CLIENT.json"
    f" --scopes={GOOGLE_SCOPE},https://www.googleapis.com/auth/cloud-platform` with a desktop OAuth client of your own"
)


def sign_in(context: Context) -> tuple[dict[str, str], str]:
    """The headers for a request, and the service account's address if it is one."""
    with needs_extra("google", "Reading Google Docs"):
        import requests
        from google.auth import exceptions
        from google.auth.transport.requests import Request

    credentials = _credentials(context)
    if (url := context.settings[sources.GOOGLE_TOKEN_URL]) and hasattr(credentials, "with_token_uri"):
        credentials = credentials.with_token_uri(url)

    def send(url: str, *arguments: Any, **options: Any) -> Any:
        proxy = proxy_for(httpx.URL(url))
        proxies = dict.fromkeys(("http", "https"), str(proxy)) if proxy else {}
        return Request(session)(url, *arguments, **{"timeout": 30, "proxies": proxies} | options)

    with requests.Session() as session:
        session.max_redirects = 0  # the request's body is a credential
        try:
            credentials.refresh(send)
        except exceptions.TransportError:
            raise ServiceError("Cannot reach Google to sign in.") from None
        except exceptions.GoogleAuthError as error:
            raise ServiceError(
                f"Google refused the credentials: {str(error.args[0]).rstrip('.')}."
                f" Set a new key as google_service_account, or run {LOGIN}."
            ) from None
    context.tokens.append(credentials.token)
    headers = {"Authorization": f"Bearer {credentials.token}"}
    if credentials.quota_project_id:
        headers["x-goog-user-project"] = credentials.quota_project_id
    return headers, getattr(credentials, "service_account_email", "")


def _credentials(context: Context) -> Any:
    import google.auth
    from google.oauth2 import credentials, service_account

    if key := context.token(sources.GOOGLE_SERVICE_ACCOUNT):
        try:
            if (info := _key(key)).get("type") == "authorized_user":  # signed in on the web page
                users: Any = credentials.Credentials
                return users.from_authorized_user_info(info, scopes=[GOOGLE_SCOPE])
            accounts: Any = service_account.Credentials
            return accounts.from_service_account_info(info, scopes=[GOOGLE_SCOPE])
        except (ValueError, TypeError, AttributeError, OSError, RuntimeError):
            raise ConfigError(
                "google_service_account must be a service account's JSON key: its path, or the file in base64."
                " Set it with `brain config set google_service_account`."
            ) from None
    try:
        with warnings.catch_warnings(action="ignore"):  # about quota projects; a refusal says it better
            return google.auth.default(scopes=[GOOGLE_SCOPE])[0]
    except google.auth.exceptions.DefaultCredentialsError:
        raise ConfigError(
            "Google Docs has no credentials that can be read. Run `brain config set google_service_account KEY.json`,"
            f" or {LOGIN}."
        ) from None


def _key(value: str) -> Any:
    if value.startswith("{"):
        return json.loads(value)
    is_base64 = len(value) > 1000  # a key is longer than any path
    return json.loads(decode(base64.b64decode(value) if is_base64 else expanded(value).read_bytes()).text)
