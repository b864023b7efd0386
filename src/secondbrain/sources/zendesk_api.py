"""Zendesk's API: its three ways to sign in, cursors and refusals."""

import base64
import re
import threading
from collections.abc import Iterator
from typing import Any

import httpx

from secondbrain.config import sources
from secondbrain.errors import ConfigError, ServiceError
from secondbrain.network import json_body
from secondbrain.sources.context import Context
from secondbrain.sources.replies import Pages, refusal

_USE_OAUTH = "Make an OAuth client in Zendesk's Admin Center, and set zendesk_client_id and zendesk_client_secret."


class Zendesk:
    def __init__(self, context: Context) -> None:
        settings = context.settings
        if not (url := settings[sources.ZENDESK_URL]):
            raise ConfigError("Zendesk is not set up. Run `brain config set zendesk_url https://NAME.zendesk.com`.")
        url = f"{url}.zendesk.com" if re.fullmatch(r"[\w-]+", url) else url
        self.root = (url if "://" in url else f"https://{url}").rstrip("/").removesuffix("/api/v2")
        self._context = context
        # The settings win over a stored connection, also when that is of the other kind.
        token_wins = settings[sources.ZENDESK_TOKEN] and not settings[sources.ZENDESK_CLIENT_SECRET]
        secret = "" if token_wins else context.token(sources.ZENDESK_CLIENT_SECRET)
        self._client = (settings[sources.ZENDESK_CLIENT_ID], secret)
        self._granting = threading.Lock()
        self._authorization = ""
        if not all(self._client):
            user, token = settings[sources.ZENDESK_USER], context.token(sources.ZENDESK_TOKEN)
            if not token:
                raise ConfigError(f"Zendesk has no credentials. {_USE_OAUTH}")
            pair = base64.b64encode(f"{user.removesuffix('/token')}/token:{token}".encode()).decode()
            context.tokens.append(pair)
            self._authorization = f"Basic {pair}" if user else f"Bearer {token}"
        headers = {"Authorization": self._authorization} if self._authorization else {}
        self._service = context.service("Zendesk", self.root, headers)

    def get(self, path: str, query: dict[str, object]) -> Any:
        used = self._authorization or self._grant("")
        response = self._service.request("GET", f"api/v2/{path}", params=query, headers={"Authorization": used})
        if response.status_code == 401 and all(self._client):  # a granted token lasts half an hour
            headers = {"Authorization": self._grant(used)}
            response = self._service.request("GET", f"api/v2/{path}", params=query, headers=headers)
        reply = json_body(response, "Zendesk")
        if not response.is_success:
            raise self._explain(response, reply)
        return reply

    def pages(self, path: str, query: dict[str, object]) -> Iterator[Any]:
        pages, query = Pages("Zendesk"), query | {"page[size]": 100}
        while True:
            reply = self.get(path, query)
            yield reply
            meta = reply.get("meta") or {}
            if not (meta.get("has_more") and pages.next(meta["after_cursor"])):
                return
            query["page[after]"] = meta["after_cursor"]

    def _grant(self, stale: str) -> str:
        with self._granting:
            if self._authorization == stale:
                identifier, secret = self._client
                grant = {"grant_type": "client_credentials", "client_id": identifier, "client_secret": secret}
                response = self._service.request("POST", "oauth/tokens", json=grant | {"scope": "read"})
                reply = json_body(response, "Zendesk")
                if response.status_code in (400, 401, 403):
                    raise ServiceError(
                        f"Zendesk refused the OAuth client: {_said(reply)}. Check zendesk_client_id and"
                        " zendesk_client_secret, and that the client's kind is Confidential."
                    )
                if not response.is_success:
                    raise self._explain(response, reply)
                self._context.tokens.append(reply["access_token"])
                self._authorization = f"Bearer {reply['access_token']}"
            return self._authorization

    def _explain(self, response: httpx.Response, reply: Any) -> ServiceError:
        if response.status_code == 401:
            return ServiceError(
                "Zendesk refused the token. Check zendesk_user and zendesk_token; an API token stops after"
                f" 30 idle days, and no new ones are issued. {_USE_OAUTH}"
            )
        if response.status_code == 403:
            return ServiceError(f"Zendesk refused: {_said(reply)}. It takes an agent's account and the scope `read`.")
        if response.status_code == 404:
            return ServiceError(f"Zendesk at {self.root} answered: {_said(reply)}. Check zendesk_url.")
        return refusal(response, "Zendesk", _said(reply))


def _said(reply: Any) -> str:
    error = reply.get("error")
    if isinstance(error, dict):
        error = error.get("message") or error.get("title")
    return str(reply.get("error_description") or reply.get("description") or error or "no reason given").rstrip(".")
