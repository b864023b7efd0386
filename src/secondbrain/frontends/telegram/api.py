"""The Bot API, for threads. Its failures become our own errors, none of which holds the token."""

import asyncio
import logging
import re
import threading
import warnings
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import Any, TypeVar

from secondbrain.errors import ConfigError, ServiceError
from secondbrain.frontends.telegram.message import BusyError, File, Outgoing, RefusedError, TooBigError
from secondbrain.language.lexicon import USUAL, languages
from secondbrain.language.messages import Messages
from secondbrain.plugins import needs_extra

with needs_extra("telegram", "The bot"):
    import telegram
    from telegram import error as errors
    from telegram.request import HTTPXRequest

T = TypeVar("T")
Update = dict[str, Any]

POLL_SECONDS = 50
DOWNLOAD_SECONDS = 120
_WANTED = ["message", "edited_message", "callback_query"]


COMMANDS = ("/status", "/process", "/weekly", "/do", "/undo", "/timezone", "/help")


class ConflictError(ServiceError):
    """Something else gets this bot's updates."""


class BadTokenError(ServiceError):
    pass


class Api:
    def __init__(self, token: str, url: str) -> None:
        if not re.fullmatch(r"\d+:[\w-]+", token, re.ASCII):
            raise ConfigError("TELEGRAM_BOT_TOKEN is not a bot's token, which is digits, a colon and letters.")
        if not re.match(r"https?://[^/]", url):
            raise ConfigError("The address of Telegram must start with http:// or https://")
        logging.getLogger("telegram").setLevel(logging.CRITICAL + 1)  # it logs addresses and messages whole
        warnings.filterwarnings("ignore", category=telegram.warnings.PTBUserWarning)
        self.bot_id = token.partition(":")[0]
        self._token, root = token, url.rstrip("/")
        request = HTTPXRequest(connection_pool_size=8, read_timeout=20, connect_timeout=10, pool_timeout=20)
        self._bot = telegram.Bot(token, f"{root}/bot", f"{root}/file/bot", request, get_updates_request=request)
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, name="telegram", daemon=True).start()

    def name(self) -> str:
        return f"@{self._call(self._bot.get_me()).username}"

    def list_commands(self) -> None:
        for say in (Messages("bot", language) for language in languages()):
            commands = [(command[1:], say(command)) for command in COMMANDS]
            self._call(
                self._bot.set_my_commands(commands, language_code=None if say.language == USUAL else say.language)
            )

    def delete_webhook(self) -> None:
        self._call(self._bot.delete_webhook(drop_pending_updates=False))

    def updates(self, offset: int | None) -> list[Update]:
        """Tells Telegram that we have everything before `offset`."""
        return self._call(self._updates(offset))

    def answer_press(self, press: str) -> None:
        """Stops the button's spinner. It is not waited for, and may come too late."""
        asyncio.run_coroutine_threadsafe(self._bot.answer_callback_query(press), self._loop)

    def send(self, outgoing: Outgoing) -> None:
        if outgoing.reaction and outgoing.about:
            with suppress(RefusedError):
                self._call(self._bot.set_message_reaction(outgoing.chat, outgoing.about, outgoing.reaction))
                return None
            return self.send(replace(outgoing, reaction=""))
        if not outgoing.html:
            self._call(self._bot.send_chat_action(outgoing.chat, "typing"))
            return None
        rows = [
            [telegram.InlineKeyboardButton(label, callback_data=data) for label, data in row]
            for row in outgoing.buttons
        ]
        about = telegram.ReplyParameters(outgoing.about, allow_sending_without_reply=True) if outgoing.about else None
        self._call(
            self._bot.send_message(
                outgoing.chat,
                outgoing.html,
                parse_mode="HTML",
                reply_markup=telegram.InlineKeyboardMarkup(rows) if rows else None,
                reply_parameters=about,
                disable_notification=outgoing.silent,
                link_preview_options=telegram.LinkPreviewOptions(is_disabled=True),
            )
        )
        return None

    def download(self, file: File) -> bytes:
        found = self._call(self._bot.get_file(file.id))
        if not found.file_path:
            raise RefusedError("Telegram does not offer the file.")
        try:
            data = bytes(self._call(found.download_as_bytearray(read_timeout=DOWNLOAD_SECONDS)))
        except BadTokenError:  # the library takes every 404 for that
            raise RefusedError("Telegram no longer has the file.") from None
        if len(data) < (found.file_size or 0):
            raise ServiceError("The download from Telegram broke off.")
        return data

    async def _updates(self, offset: int | None) -> list[Update]:
        try:
            return [each.to_dict() for each in await self._bot.get_updates(offset, None, POLL_SECONDS, _WANTED)]
        except (AttributeError, LookupError, TypeError, ValueError):
            # One update that the library cannot read would block all the others for ever.
            return list(await self._bot.do_api_request("getUpdates", {"offset": offset, "allowed_updates": _WANTED}))

    def _call(self, request: Coroutine[Any, Any, T]) -> T:
        try:
            return asyncio.run_coroutine_threadsafe(request, self._loop).result()
        except errors.TelegramError as error:
            raise self._translated(error) from None

    def _translated(self, error: errors.TelegramError) -> ServiceError:
        said = " ".join(error.message.replace(self._token.partition(":")[2], "…").split())[:200].rstrip(".:")
        if isinstance(error, errors.RetryAfter):
            wait = error.retry_after
            seconds = wait.total_seconds() if isinstance(wait, timedelta) else wait
            return BusyError(f"Telegram asks for a pause of {seconds:.0f} s.", seconds)
        if isinstance(error, errors.InvalidToken):
            return BadTokenError("Telegram does not know this token. Check TELEGRAM_BOT_TOKEN with @BotFather.")
        if isinstance(error, errors.Conflict):
            return ConflictError(said)
        if isinstance(error, errors.BadRequest | errors.Forbidden):
            return (TooBigError if "too big" in said else RefusedError)(f"Telegram refused: {said}.")
        return ServiceError(f"Cannot reach Telegram: {said}.")
