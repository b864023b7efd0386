"""Signing in to Slack and Google: where the browser is sent, and what the code that it brings back is traded for."""

import base64
import hashlib
import json
import secrets
import time
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from secondbrain.config import Settings, connections, sources
from secondbrain.errors import ServiceError
from secondbrain.language.redaction import redact
from secondbrain.network import Service, json_body

GOOGLE_SCOPE = "https://www.googleapis.com/auth/documents.readonly"
GOOGLE_TOKEN_URL = "https://oauth2.googleapis.com/token"
# A user's token, since a bot's can neither search nor read a channel that it has not joined.
SLACK_SCOPES = "channels:read,channels:history,groups:read,groups:history,users:read,search:read"


@dataclass(frozen=True)
class SignIn:
    """One attempt, kept by the server while the user is at the service's page."""

    service: str
    redirect: str
    client_id: str
    client_secret: str = field(repr=False)
    state: str = field(default_factory=lambda: secrets.token_urlsafe(32), repr=False)
    verifier: str = field(default_factory=lambda: secrets.token_urlsafe(48), repr=False)


def slack_root(settings: Settings) -> str:
    return settings[sources.SLACK_URL].rstrip("/").removesuffix("/api")


def address(settings: Settings, attempt: SignIn) -> str:
    query = {"client_id": attempt.client_id, "redirect_uri": attempt.redirect, "state": attempt.state}
    if attempt.service == "slack":
        return f"{slack_root(settings)}/oauth/v2/authorize?{urlencode(query | {'user_scope': SLACK_SCOPES})}"
    challenge = base64.urlsafe_b64encode(hashlib.sha256(attempt.verifier.encode()).digest()).decode().rstrip("=")
    query |= {
        "response_type": "code",
        "scope": GOOGLE_SCOPE,
        "code_challenge": challenge,
        "code_challenge_method": "S256",
    }
    query |= {"access_type": "offline", "prompt": "consent"}  # without these, a second sign-in gets no refresh token
    return f"{settings[connections.GOOGLE_SIGN_IN_URL]}?{urlencode(query)}"


def redeem(settings: Settings, attempt: SignIn, code: str) -> tuple[str, dict[str, str]]:
    """The account's name, and the values to store."""
    client = {"client_id": attempt.client_id, "client_secret": attempt.client_secret}
    form = client | {"code": code, "redirect_uri": attempt.redirect, "grant_type": "authorization_code"}
    if attempt.service == "slack":
        reply = _post("Slack", f"{slack_root(settings)}/api/oauth.v2.access", form)
        return str((reply.get("team") or {}).get("name") or ""), _slack_values(reply, client)
    url = settings[sources.GOOGLE_TOKEN_URL] or GOOGLE_TOKEN_URL
    reply = _post("Google", url, form | {"code_verifier": attempt.verifier})
    if GOOGLE_SCOPE not in reply.get("scope", GOOGLE_SCOPE).split():
        raise ServiceError("Google gave no permission to read Docs. Sign in again, and tick its box.")
    if not reply.get("refresh_token"):
        raise ServiceError("Google gave no refresh token, so the sign-in would last only an hour. Sign in again.")
    user = client | {"type": "authorized_user", "refresh_token": reply["refresh_token"]}
    return "", {sources.GOOGLE_SERVICE_ACCOUNT.key: json.dumps(user)}


def renew_slack(settings: Settings, values: dict[str, str]) -> dict[str, str]:
    client = {name: values[name] for name in ("client_id", "client_secret")}
    form = client | {"grant_type": "refresh_token", "refresh_token": values["refresh_token"]}
    return _slack_values(_post("Slack", f"{slack_root(settings)}/api/oauth.v2.access", form), client)


def _slack_values(reply: Any, client: dict[str, str]) -> dict[str, str]:
    user = reply.get("authed_user") or {}
    grant = user if user.get("access_token") else reply
    if not grant.get("access_token"):
        raise ServiceError("Slack's reply holds no token. Sign in again.")
    values = {sources.SLACK_TOKEN.key: grant["access_token"]}
    if grant.get("refresh_token"):  # the app rotates its tokens
        ends = time.time() + grant.get("expires_in", 0)
        values |= client | {"refresh_token": grant["refresh_token"], "expires_at": str(ends)}
    return values


def _post(name: str, url: str, form: dict[str, str]) -> Any:
    with closing(Service(name, url, attempts=1)) as service:  # a code works once
        response = service.request("POST", url, data=form)
    reply = json_body(response, name)
    if not isinstance(reply, dict):
        raise ServiceError(f"{name} did not answer as expected. Check its address in the settings.")
    if not response.is_success or reply.get("error"):
        sent = [form.get(name, "") for name in ("client_secret", "refresh_token", "code")]
        reason = redact(str(reply.get("error") or response.status_code), sent).text
        raise ServiceError(
            f"{name} refused the sign-in ({reason}). Check the client's id and secret, and sign in again."
        )
    return reply
