"""The one place where a source's token is read."""

import time

from secondbrain.config import Setting
from secondbrain.config.token_store import TokenStore
from secondbrain.workspace import Workspace

RENEW_SECONDS = 300  # before a token ends


def credential(workspace: Workspace, setting: Setting[str]) -> str:
    """From the settings, or else from a connection made on the web page. Empty when there is none."""
    if value := workspace.settings[setting]:
        return value
    store = workspace.settings.tokens
    for service, sealed in store.all().items():
        if setting.key in sealed.provides:
            values = store.open(service, sealed)
            return (_renewed(workspace, store, service) if _is_ending(values) else values).get(setting.key, "")
    return ""


def would_renew(workspace: Workspace, setting: Setting[str]) -> bool:
    """Whether `credential` would replace the stored token."""
    store = workspace.settings.tokens
    return not workspace.settings[setting] and any(
        setting.key in sealed.provides and _is_ending(store.open(service, sealed))
        for service, sealed in store.all().items()
    )


def _is_ending(values: dict[str, str]) -> bool:
    return float(values.get("expires_at", "inf")) < time.time() + RENEW_SECONDS


def _renewed(workspace: Workspace, store: TokenStore, service: str) -> dict[str, str]:
    """Only Slack's stored tokens end. Its refresh token works once, so other processes wait here for the new one."""
    from secondbrain.sources.oauth import renew_slack

    with store.locked():
        if (sealed := store.all().get(service)) is None:
            return {}
        if _is_ending(values := store.open(service, sealed)):
            values = renew_slack(workspace.settings, values)
            store.put(service, sealed.account, values, sealed.saved)
    return values
