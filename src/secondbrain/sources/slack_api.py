"""Slack's Web API: pages, refusals, and the names behind its ids."""

import html
import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from secondbrain.config import sources
from secondbrain.errors import ConfigError, ServiceError
from secondbrain.network import json_body
from secondbrain.sources.context import Context
from secondbrain.sources.oauth import slack_root
from secondbrain.sources.replies import Pages, refusal

CHANNEL_ID = r"[CG](?=[A-Z]*\d)[A-Z0-9]{6,}"
_SET_TOKEN = "`brain config set slack_token`"
_BAD_TOKEN = ("invalid_auth", "not_authed", "account_inactive", "token_revoked", "token_expired")
_ADVICE = {
    "not_in_channel": "The Slack app is not in that channel. Type /invite and the app's name there.",
    "channel_not_found": "Slack does not show that channel to this token. For a private one, /invite the app there.",
    "not_allowed_token_type": "Slack's search needs a user token (xoxp-) with the scope search:read, not a bot's.",
}


class SlackError(ServiceError):
    def __init__(self, reply: Any) -> None:
        self.code = code = str(reply.get("error"))
        if code in _BAD_TOKEN:
            message = f"Slack refused the token ({code}). Set another with {_SET_TOKEN}."
        elif code == "missing_scope":
            message = (
                f"The Slack token lacks the scope {reply.get('needed', 'for this')}."
                " Add it under OAuth & Permissions, and reinstall the app."
            )
        else:
            message = _ADVICE.get(code, f"Slack refused: {code}.")
        super().__init__(message)


class Slack:
    def __init__(self, context: Context) -> None:
        if not (token := context.token(sources.SLACK_TOKEN)):
            raise ConfigError(f"Slack needs a token. Make an app from examples/slack, then run {_SET_TOKEN}.")
        root = slack_root(context.settings)
        self._service = context.service("Slack", f"{root}/api", {"Authorization": f"Bearer {token}"})
        self._context = context
        self._names: dict[str, str] = {}
        self._may_read_names = True

    def call(self, method: str, **query: object) -> Any:
        response = self._service.request("GET", method, params={key: value for key, value in query.items() if value})
        reply = json_body(response, "Slack")
        if not response.is_success:
            raise refusal(response, "Slack", reply.get("error"))
        if not reply.get("ok"):
            raise SlackError(reply)
        return reply

    def items(self, method: str, key: str, **query: object) -> Iterator[Any]:
        pages, cursor = Pages("Slack"), ""
        while True:
            reply = self.call(method, limit=200, cursor=cursor, **query)
            yield from reply[key]
            if not (cursor := pages.next((reply.get("response_metadata") or {}).get("next_cursor"))):
                return

    def channel(self, name: str) -> tuple[str, str]:
        """Its id and its name, given either."""
        name, seen = name.lstrip("#"), []
        for channel in self._channels():
            if name == channel["id"] or name.lower() == channel["name"].lower():
                return channel["id"], channel["name"]
            seen.append(channel["name"])
        if re.fullmatch(CHANNEL_ID, name):
            return name, name
        hint = "".join(f" Did you mean #{close}?" for close in get_close_matches(name.lower(), seen, 1))
        raise ServiceError(
            f"Slack has no channel #{name}.{hint} A private one needs the scopes groups:read and groups:history,"
            " and the app invited to it."
        )

    def link(self, channel: str, ts: str) -> str:
        return f"{self._workspace_url}/archives/{channel}/p{ts.replace('.', '')}"

    def speaker(self, message: Any) -> str:
        if user := message.get("user"):
            return self._name(user)
        return str((message.get("bot_profile") or {}).get("name") or message.get("username") or "A bot")

    def text(self, message: Any) -> str:
        """As a reader sees it, with what is attached."""
        parts = [message.get("text") or ""]
        for attachment in message.get("attachments") or []:
            said = [attachment.get(key) for key in ("pretext", "title", "text")]
            parts += [part for part in said if part] or [attachment.get("fallback") or ""]
        parts += [f"(file: {file.get('title') or file.get('name')})" for file in message.get("files") or []]
        return html.unescape(re.sub(r"<([^<>|]+)(?:\|([^<>]*))?>", self._label, "\n".join(filter(None, parts)))).strip()

    def _label(self, match: re.Match[str]) -> str:
        target, label = match[1], match[2]
        if target[0] == "@":
            return f"@{self._name(target[1:])}"
        if target[0] == "#":
            return f"#{label or target[1:]}"
        if target[0] == "!":
            return label or f"@{target[1:]}"
        return target if not label else label if label in target else f"{label} ({target})"

    def _name(self, user: str) -> str:
        if user not in self._names and self._may_read_names:
            try:
                found = self.call("users.info", user=user)["user"]
                profile = found.get("profile") or {}
                self._names[user] = profile.get("real_name") or profile.get("display_name") or found["name"]
            except ServiceError as error:
                self._names[user] = user
                if not (isinstance(error, SlackError) and error.code == "user_not_found"):
                    self._may_read_names = False
                    self._context.leave_out(f"People are shown by their ids. {error}")
        return self._names.get(user, user)

    def _channels(self) -> Iterator[Any]:
        yield from self.items("conversations.list", "channels", types="public_channel")
        try:
            yield from self.items("conversations.list", "channels", types="private_channel")
        except SlackError as error:
            if error.code != "missing_scope":
                raise

    @cached_property
    def _workspace_url(self) -> str:
        try:
            return str(self.call("auth.test")["url"]).rstrip("/")
        except (ServiceError, KeyError):
            return "https://slack.com"  # which sends a signed-in reader on to their workspace
