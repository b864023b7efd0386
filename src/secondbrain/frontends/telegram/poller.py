"""Fetch updates, and confirm them only once they are on the disk."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from secondbrain.bot.message import Message
from secondbrain.brain import Brain
from secondbrain.config import telegram as config
from secondbrain.errors import BrainError, BusyError, ConfigError
from secondbrain.frontends.telegram import commands, updates
from secondbrain.frontends.telegram.lanes import Lanes
from secondbrain.frontends.telegram.service import running
from secondbrain.frontends.telegram.text import text_of
from secondbrain.language import telegram_html
from secondbrain.language.lexicon import USUAL, languages, nearest
from secondbrain.language.messages import Messages
from secondbrain.retries import backoff
from secondbrain.telegram import BadTokenError, ConflictError, Telegram, Update

FIRST_RETRY_SECONDS = 0.1
LONGEST_RETRY_SECONDS = 30
CONFLICTS_UNTOLD = 2  # the first may be our own poll from before a restart
RETELL_SECONDS = 3600
MOST_TOLD = 20  # in that time, so that a flood from strangers cannot use up the rate limit


def run(brain: Brain, stop: threading.Event, log: Callable[[str], None]) -> None:
    """Until `stop` is set, or Telegram refuses the token."""
    settings = brain.settings
    if not settings[config.TOKEN]:
        raise ConfigError(
            "The bot has no token. Get one from @BotFather, then run `brain config set telegram_token TOKEN`."
        )
    api, owners = Telegram(settings), config.allowed_users(settings)
    brain.memory.leave_project()
    with running(brain.workspace, api) as lanes, brain.notes.watching():
        poller = _Poller(api, lanes, owners, stop, log)
        threading.Thread(target=poller.run, name="poll", daemon=True).start()
        while not stop.wait(1):  # a wait without end would not let Ctrl-C through on Windows
            pass
    if poller.fatal:
        raise poller.fatal


class _Poller:
    def __init__(
        self, api: Telegram, lanes: Lanes, owners: list[int], stop: threading.Event, log: Callable[[str], None]
    ) -> None:
        self.fatal: Exception | None = None
        self._api, self._lanes, self._owners, self._stop, self._log = api, lanes, owners, stop, log
        # Used once, and never stored: after a quiet week Telegram counts from anywhere, and it would skip messages.
        self._offset: int | None = None
        self._greeted = False
        self._conflicts = 0
        self._told: dict[tuple[int, str], float] = {}

    def run(self) -> None:
        failures, trouble = 0, ""
        try:
            while not self._stop.is_set():
                try:
                    self._poll()
                except BadTokenError:
                    raise
                except BrainError as error:
                    if (cause := self._explain(error)) != trouble:
                        self._log(trouble := cause)
                    usual = backoff(failures, FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS)
                    failures, self._offset = failures + 1, None
                    self._stop.wait(error.wait_seconds if isinstance(error, BusyError) else usual)
                else:
                    if trouble:
                        self._log("Receiving messages again.")
                    failures, trouble = 0, ""
        except Exception as error:  # a bot that no longer hears must end, so that it is restarted
            self.fatal = error
        finally:
            self._stop.set()

    def _poll(self) -> None:
        if not self._greeted:
            self._greet()
        batch = self._api.updates(self._offset)
        if self._stop.is_set():
            return
        self._lanes.receive([message for update in batch if (message := self._admitted(update))])
        self._offset = max(update["update_id"] for update in batch) + 1 if batch else None

    def _greet(self) -> None:
        name = self._api.name()
        self._greeted = True
        nobody = " ALLOWED_USER_IDS is empty, so nobody is admitted. Send the bot a message to learn your id."
        self._log(f"Listening as {name}.{'' if self._owners else nobody}")
        with suppress(BrainError):  # the commands work without their menu
            for language in languages():
                say = Messages("bot", language)
                menu = [{"command": name[1:], "description": say(name)} for name in commands.LISTED]
                self._api.call("setMyCommands", commands=menu, language_code=None if language == USUAL else language)

    def _explain(self, error: BrainError) -> str:
        if not isinstance(error, ConflictError):
            return f"{error} Trying again."
        if "webhook" in str(error).lower():
            with suppress(BrainError):
                self._api.call("deleteWebhook", drop_pending_updates=False)
            return "The bot had a webhook, which keeps messages from us. Removing it."
        self._conflicts += 1
        if self._conflicts > CONFLICTS_UNTOLD and self._owners and self._tell(self._owners[0], "rival"):
            self._conflicts = 0
        return "Another program is polling with this token, and takes some of the messages. Stop it. Trying again."

    def _admitted(self, update: Update) -> Message | None:
        given = updates.content(update)
        user = given.get("from", {})
        if "id" not in user:
            return None
        chat = given.get("message", given).get("chat", {"type": "private"})
        language = user.get("language_code", "")
        if "callback_query" in update:
            self._aside(self._stop_spinner, given["id"])
        if user["id"] not in self._owners:
            if chat["type"] == "private" and self._tell(user["id"], "stranger", language):
                self._log(
                    f"Refused user {user['id']}. If that is you, run `brain config set telegram_users {user['id']}`"
                    " or set ALLOWED_USER_IDS, and restart the bot."
                )
            return None
        if chat["type"] != "private":
            self._tell(user["id"], "group", language)
            return None
        try:
            return updates.read(update, self._api.bot_id)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            self._log(f"Update {update['update_id']} has a form that cannot be read: {error!r}")
        with suppress(LookupError, TypeError, ValueError):
            text = text_of({"text": given.get("text") or given.get("caption")})
            return replace(updates.bare(given, self._api.bot_id), text=text, skipped="unknown")
        return None

    def _tell(self, user: int, phrase: str, language: str = "") -> bool:
        """Gives whether it was time to."""
        now = time.monotonic()
        self._told = {told: at for told, at in self._told.items() if now - at < RETELL_SECONDS}
        if (user, phrase) in self._told or (phrase == "stranger" and len(self._told) >= MOST_TOLD):
            return False
        self._told[user, phrase] = now
        [html] = telegram_html.messages(Messages("bot", nearest(language))(phrase, user))
        self._aside(self._send, user, html)
        return True

    def _aside(self, request: Callable[..., None], *arguments: object) -> None:
        """So that no capture waits for it."""
        threading.Thread(target=request, args=arguments, daemon=True).start()

    def _stop_spinner(self, press: str) -> None:
        with suppress(BrainError):  # it may come too late
            self._api.call("answerCallbackQuery", callback_query_id=press)

    def _send(self, user: int, html: str) -> None:
        try:
            self._api.send(user, html)
        except BrainError as error:
            self._log(str(error))
