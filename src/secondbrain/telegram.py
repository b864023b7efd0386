"""The Bot API, for the bot, for delivered reports and for the doctor. No error holds the token.

Telegram cannot recognise a repeat, so no request is tried twice here. The callers' queues do that.
"""

import re
from collections.abc import Sequence
from typing import Any

from secondbrain.config import Settings
from secondbrain.config import telegram as config
from secondbrain.errors import BusyError, ConfigError, RefusedError, ServiceError
from secondbrain.network import Service, json_object, retry_after

Update = dict[str, Any]

TIMEOUT_SECONDS = 30
POLL_SECONDS = 50
_WANTED = ["message", "edited_message", "callback_query"]


class ConflictError(ServiceError):
    """Something else gets this bot's updates."""


class BadTokenError(ServiceError):
    pass


class TooBigError(RefusedError):
    """Telegram lets no bot download a file of this size."""


class Telegram:
    """Safe to share between threads."""

    def __init__(self, settings: Settings, timeout: float = TIMEOUT_SECONDS) -> None:
        self._token = settings[config.TOKEN]
        if not re.fullmatch(r"\d+:[\w-]+", self._token, re.ASCII):
            raise ConfigError(
                "TELEGRAM_BOT_TOKEN is not a bot's token, which is digits, a colon and letters."
                " Copy it again from @BotFather."
            )
        self.bot_id, _, self._secret = self._token.partition(":")
        self._service = Service("Telegram", settings[config.API_URL], timeout=timeout, attempts=1)

    def close(self) -> None:
        self._service.close()

    def name(self) -> str:
        return f"@{self.call('getMe')['username']}"

    def updates(self, offset: int | None) -> list[Update]:
        """Waits for some, and tells Telegram that we have everything before `offset`."""
        body = {"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": _WANTED}
        return list(self._request("getUpdates", body, timeout=POLL_SECONDS + TIMEOUT_SECONDS))

    def send(
        self,
        chat: int,
        html: str,
        buttons: Sequence[Sequence[Sequence[str]]] = (),
        about: int | None = None,
        silent: bool = False,
    ) -> None:
        """A button is a label and the data that a press sends back. `about` is the message that this one answers."""
        rows = [[{"text": label, "callback_data": data} for label, data in row] for row in buttons]
        self.call(
            "sendMessage",
            chat_id=chat,
            text=html,
            parse_mode="HTML",
            link_preview_options={"is_disabled": True},
            disable_notification=silent,
            reply_markup={"inline_keyboard": rows} if rows else None,
            reply_parameters={"message_id": about, "allow_sending_without_reply": True} if about else None,
        )

    def react(self, chat: int, message: int, emoji: str) -> None:
        self.call("setMessageReaction", chat_id=chat, message_id=message, reaction=[{"type": "emoji", "emoji": emoji}])

    def download(self, file: str) -> bytes:
        found = self.call("getFile", file_id=file)
        if not found.get("file_path"):
            raise RefusedError("Telegram does not offer the file.")
        response = self._service.request("GET", f"file/bot{self._token}/{found['file_path']}")
        if response.status_code == 404:
            raise RefusedError("Telegram no longer has the file.")
        if not response.is_success or len(response.content) < found.get("file_size", 0):
            raise ServiceError("The download from Telegram broke off.")
        return response.content

    def call(self, method: str, **body: object) -> Any:
        return self._request(method, body)

    def _request(self, method: str, body: dict[str, Any], **options: float) -> Any:
        given = {name: value for name, value in body.items() if value is not None}
        response = self._service.request("POST", f"bot{self._token}/{method}", json=given, **options)
        reply, status = json_object(response), response.status_code
        if reply.get("ok"):
            return reply.get("result")
        said = " ".join(str(reply.get("description") or f"status {status}").replace(self._secret, "…").split())
        said = said[:200].rstrip(".:")
        if wait := (reply.get("parameters") or {}).get("retry_after") or retry_after(response.headers):
            raise BusyError(f"Telegram asks for a pause of {wait:.0f} s.", wait)
        if status in (401, 404):
            raise BadTokenError(
                "Telegram does not know this token (TELEGRAM_BOT_TOKEN)."
                " Copy it again from @BotFather: `brain config set telegram_token`."
            )
        if status == 409:
            raise ConflictError(said)
        if "chat_id" in body and (status == 403 or "chat not found" in said):
            raise RefusedError(f"Telegram refused: {said}. User {body['chat_id']} must open the bot and press Start.")
        if status in (400, 403):
            raise (TooBigError if "too big" in said else RefusedError)(f"Telegram refused: {said}.")
        raise ServiceError(f"Cannot reach Telegram: {said}.")
