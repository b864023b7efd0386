"""Connect a live source: a token is tried against its service before it is stored, and is never given back."""

import re
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass

from secondbrain.config import Setting, Settings, sources
from secondbrain.config import connections as config
from secondbrain.errors import ConfigError, NotFoundError, ServiceError, UsageError
from secondbrain.language.redaction import redact
from secondbrain.sources import oauth
from secondbrain.sources.context import Context
from secondbrain.sources.github_api import GitHub
from secondbrain.sources.slack_api import Slack
from secondbrain.sources.zendesk_api import Zendesk
from secondbrain.workspace import Workspace

TRIAL_SECONDS = 10  # someone is waiting at the form
_SECRETS = {
    "github": (sources.GITHUB_TOKEN,),
    "slack": (sources.SLACK_TOKEN,),
    "zendesk": (sources.ZENDESK_TOKEN, sources.ZENDESK_CLIENT_SECRET),
    "google": (sources.GOOGLE_SERVICE_ACCOUNT,),
}
_CLIENTS = {
    "slack": (config.SLACK_CLIENT_ID, config.SLACK_CLIENT_SECRET),
    "google": (config.GOOGLE_CLIENT_ID, config.GOOGLE_CLIENT_SECRET),
}
# A form must not be able to send the server to any address. Another one can be set as zendesk_url.
_ZENDESK_ADDRESS = re.compile(r"(?:https://)?([a-z0-9][a-z0-9-]{0,62})(?:\.zendesk\.com(?:/\S*)?)?")


@dataclass(frozen=True)
class Connection:
    service: str
    stored: bool
    account: str
    set_in: str | None  # where the settings give a token, which wins over a stored one
    problem: str | None  # why the stored token cannot be opened
    prepared: bool  # the settings have its OAuth client, or for Zendesk its address


def listed(workspace: Workspace) -> list[Connection]:
    """No service is asked."""
    settings, store = workspace.settings, workspace.settings.tokens
    stored, found = store.all(), []
    for service in _SECRETS:
        sealed, problem = stored.get(service), None
        if sealed:
            try:
                store.open(service, sealed)
            except ConfigError as error:
                problem = str(error)
        needed = (sources.ZENDESK_URL,) if service == "zendesk" else _CLIENTS.get(service, ())
        prepared = all(settings[setting] for setting in needed)
        account = sealed.account if sealed else ""
        found.append(Connection(service, bool(sealed), account, _set_in(settings, service), problem, prepared))
    return found


def connect(workspace: Workspace, service: str, token: str, address: str, user: str, client_id: str) -> str:
    """Gives the account's name. With Zendesk's `client_id`, `token` is that client's secret."""
    _check_changeable(workspace, service)
    token = token.strip()
    if service == "google":
        raise UsageError("Google is connected by signing in.")
    if not re.fullmatch(r"[!-~]{1,4000}", token):
        raise UsageError("That is no token: it is empty, or holds spaces or unusual characters. Paste it again.")
    secret, plain = _SECRETS[service][0], {}
    if service == "zendesk":
        plain = _zendesk_settings(workspace.settings, address.strip().lower(), user.strip(), client_id.strip())
        secret = sources.ZENDESK_CLIENT_SECRET if client_id.strip() else secret
    trial = Settings({secret.key: token, **plain}, workspace.settings.as_environment())
    with closing(Context(Workspace(trial))) as context:
        context.patience = {"timeout": TRIAL_SECONDS, "attempts": 1}
        try:
            account = _account(service, context)
        except ServiceError as error:
            raise ServiceError(redact(str(error), context.tokens).text) from None
    _store(workspace.settings, service, account, {secret.key: token}, plain)
    return account


def disconnect(workspace: Workspace, service: str) -> None:
    """The token is forgotten here. Only the service itself can revoke it."""
    settings, store = workspace.settings, workspace.settings.tokens
    workspace.require_writable("no connection was changed")
    with store.locked():
        if (sealed := store.all().get(service)) is None:
            raise NotFoundError(f"No token is stored for {service!r}.")
        store.remove(service)
        for key in sealed.saved:
            settings.save(key, None)


def begin_sign_in(
    workspace: Workspace, service: str, redirect: str, client_id: str, client_secret: str
) -> tuple[oauth.SignIn, str]:
    """The attempt, and the address to send the browser to."""
    settings = workspace.settings
    _check_changeable(workspace, service)
    if service not in _CLIENTS:
        raise UsageError(f"{service} is connected with a token.")
    client = [client_id.strip(), client_secret.strip()]
    client_id, client_secret = client if any(client) else (settings[setting] for setting in _CLIENTS[service])
    if not (client_id and client_secret):
        raise UsageError("Signing in needs both the client id and the client secret of your own app.")
    attempt = oauth.SignIn(service, redirect, client_id, client_secret)
    return attempt, oauth.address(settings, attempt)


def finish_sign_in(workspace: Workspace, attempt: oauth.SignIn, code: str) -> None:
    _check_changeable(workspace, attempt.service)
    _store(workspace.settings, attempt.service, *oauth.redeem(workspace.settings, attempt, code), {})


def _account(service: str, context: Context) -> str:
    if service == "github":
        return str(next(GitHub(context).pages("user", "user for this token")).get("login", ""))
    if service == "slack":
        return str(Slack(context).call("auth.test").get("team", ""))
    user = Zendesk(context).get("users/me", {}).get("user") or {}
    if not user.get("id"):  # it answers a stranger too, as an anonymous user
        raise ServiceError("Zendesk does not know this token. Check it, and the email address beside it.")
    return str(user.get("name", ""))


def _zendesk_settings(settings: Settings, address: str, user: str, client_id: str) -> dict[str, str]:
    """What to save beside the secret. An empty value removes what an earlier connection saved."""
    earlier = _saved_with(settings, "zendesk")
    given = {sources.ZENDESK_USER: user, sources.ZENDESK_CLIENT_ID: client_id}
    if not settings[sources.ZENDESK_URL] or (address and sources.ZENDESK_URL.key in earlier):
        if not (name := _ZENDESK_ADDRESS.fullmatch(address)):
            raise UsageError("Give your Zendesk as NAME.zendesk.com.")
        given[sources.ZENDESK_URL] = f"https://{name[1]}.zendesk.com"
    changes = {}
    for setting, value in given.items():
        if (origin := settings.origin(setting)) in (None, str(settings.config_file)):
            if value or setting.key in earlier:
                changes[setting.key] = value
        elif value and value != settings[setting]:  # it would pass the trial, and then be overruled
            raise UsageError(f"{setting.key} comes from {origin}. Change it there.")
    return changes


def _saved_with(settings: Settings, service: str) -> list[str]:
    return sealed.saved if (sealed := settings.tokens.all().get(service)) else []


def _store(settings: Settings, service: str, account: str, values: dict[str, str], plain: Mapping[str, str]) -> None:
    store = settings.tokens
    with store.locked():
        saved = {*_saved_with(settings, service), *plain} - {key for key, value in plain.items() if not value}
        store.put(service, account, values, sorted(saved))
        for key, value in plain.items():
            settings.save(key, value or None)


def _set_in(settings: Settings, service: str) -> str | None:
    given: list[Setting[str]] = [setting for setting in _SECRETS[service] if settings[setting]]
    return settings.origin(given[0]) if given else None


def _check_changeable(workspace: Workspace, service: str) -> None:
    workspace.require_writable("no connection was changed")
    if service not in _SECRETS:
        raise NotFoundError(f"There is no service {service!r} to connect.")
    if origin := _set_in(workspace.settings, service):
        raise UsageError(f"The token for {service} comes from {origin}. Change it there.")
