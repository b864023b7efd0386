"""Telegram's Bot API, with its documented limits. A method `api_NAME` answers the call NAME."""

import json
import random
import re
import threading
import time
from dataclasses import dataclass
from html import unescape
from itertools import count
from urllib.parse import unquote

from tests.standins.server import Reply, StandIn

TOKEN = "123456:stand-in-token"
BOT = 123456
OWNER = 4242
MAX_DOWNLOAD = 20 * 2**20
_REACTIONS = set("👍👎❤🔥🎉🙏👌💯⚡👀✍")  # some of those that Telegram allows
_TAGS = set("b strong i em u ins s strike del code pre blockquote tg-spoiler tg-emoji tg-time a span".split())
_PIECE = re.compile(r'<(/?)([\w-]+)((?: [\w-]+(?:="[^"<>]*")?)*)>|&(?:lt|gt|amp|quot|#\d+|#x[\da-fA-F]+);|[^<>&]+')


class Refusal(Exception):
    def __init__(self, status, description, retry_after=None):
        parameters = {"parameters": {"retry_after": retry_after}} if retry_after else {}
        body = {"ok": False, "error_code": status, "description": description, **parameters}
        self.reply = Reply(body, status, {"Retry-After": retry_after} if retry_after else {})


@dataclass
class Message:
    id: int
    chat: int
    html: str
    text: str  # as the user reads it
    buttons: list
    about: int | None = None  # the message that it replies to
    silent: bool = False

    def data(self, label):
        return next(button["callback_data"] for row in self.buttons for button in row if label in button["text"])

    def as_json(self):
        markup = {"reply_markup": {"inline_keyboard": self.buttons}} if self.buttons else {}
        sender, chat = {"id": BOT, "is_bot": True, "first_name": "Brain"}, {"id": self.chat, "type": "private"}
        return {"message_id": self.id, "date": 1, "from": sender, "chat": chat, "text": self.text, **markup}


def parse_html(html):
    """The text that a user sees, and the number of entities. Markup that Telegram cannot parse is refused."""
    text, stack, entities, at = "", [], 0, 0
    while at < len(html):
        piece = _PIECE.match(html, at)
        if not piece or (piece[2] and piece[2] not in _TAGS):
            raise Refusal(400, f"Bad Request: can't parse entities: unsupported markup at byte offset {at}")
        at = piece.end()
        if not piece[2]:
            text += unescape(piece[0])
        elif not piece[1]:
            if "code" in stack or ("pre" in stack and piece[2] != "code") or piece[2] in {"blockquote", "a"} & {*stack}:
                raise Refusal(400, f"Bad Request: can't parse entities: {piece[2]} cannot be nested here")
            stack.append(piece[2])
            entities += 1
        elif not stack or stack.pop() != piece[2]:
            raise Refusal(400, "Bad Request: can't parse entities: unmatched end tag")
    if stack:
        raise Refusal(400, f"Bad Request: can't parse entities: can't find end tag corresponding to {stack[-1]}")
    return text, entities


class Telegram(StandIn):
    """`faults` are taken one for each call: a `Refusal`, None for no fault, or "drop" to hang up unheard.

    `broken` holds the same by method, for as long as it stays there. With a `failure_rate`, calls fail at random,
    half of them after they have taken effect.
    """

    def __init__(self):
        super().__init__()
        self.messages = []
        self.faults = []
        self.broken = {}
        self.failure_rate = 0
        self.failures = 0
        self.chats = {OWNER}  # those who have pressed Start
        self.updates = []  # not yet confirmed
        self.reactions = {}  # by message id: the emoji, and when it was set
        self.answered = []  # presses
        self.commands = {}  # by language
        self.webhook = False
        self.clock = time.time
        self.changed = threading.Condition()
        self.update_ids = count(700)
        self._message_ids = count(1)
        self._files = {}
        self._poll = None  # the latest
        self._random = random.Random(1)

    def __exit__(self, *details):
        with self.changed:
            self._poll = None
            self.changed.notify_all()
        super().__exit__(*details)

    @property
    def env(self):
        return {"TELEGRAM_API_URL": self.url, "TELEGRAM_BOT_TOKEN": TOKEN, "ALLOWED_USER_IDS": f"[{OWNER}, 7]"}

    # What users do.

    def write(self, text=None, user=OWNER, language="en", **fields):
        self.chats.add(user)
        message = {"message_id": next(self._message_ids), "date": int(self.clock()), "from": _user(user, language)}
        message |= {"chat": {"id": user, "type": "private"}} | ({} if text is None else {"text": text}) | fields
        self.deliver(message=message)
        return message

    def reply(self, earlier, text, **fields):
        return self.write(
            text, reply_to_message=earlier.as_json() if isinstance(earlier, Message) else earlier, **fields
        )

    def edit(self, message, **fields):
        self.deliver(edited_message=message | fields | {"edit_date": int(self.clock()) + next(self._message_ids)})

    def react(self, message):
        """The first reaction to a message is announced as an edit. A file's id may differ each time."""
        self.edit(json.loads(re.sub(r'("file_id": "[^"]+)', r"\1~", json.dumps(message))))

    def press(self, data, user=OWNER, language="en"):
        press = {"id": str(next(self._message_ids)), "from": _user(user, language), "chat_instance": "1", "data": data}
        self.deliver(callback_query=press)

    def file(self, data, **fields):
        """A media object for `write`. With a `file_size`, it claims to be that large."""
        name = f"file-{len(self._files)}"
        media = {"file_id": name, "file_unique_id": name, "file_size": len(data), "duration": 3, "length": 240}
        self._files[name] = (data, fields.get("file_size", len(data)))
        return media | {"width": 1280, "height": 960} | fields

    def deliver(self, **update):
        with self.changed:
            self.updates.append({"update_id": next(self.update_ids), **update})
            self.changed.notify_all()

    # What the bot does.

    def handle(self, request):
        if len(request.body) < int(request.headers.get("Content-Length", 0)):  # the bot was killed halfway
            return None
        is_download = request.path.startswith("/file/")
        token, _, method = unquote(request.path).removeprefix("/file").removeprefix("/bot").partition("/")
        fault = self.faults.pop(0) if self.faults else self.broken.get("download" if is_download else method)
        late = False
        if self._random.random() < self.failure_rate:
            self.failures += 1
            fault = self._random.choice(["drop"] * 10 + [Refusal(502, "Bad Gateway")] * 10 + [too_many(1)])
            late = fault == "drop"
        if not fault or late:
            reply = self._answer(request, token, method, is_download)
        if fault:
            return None if fault == "drop" else fault.reply
        return reply

    def _answer(self, request, token, method, is_download):
        try:
            if token != TOKEN:
                raise Refusal(401, "Unauthorized")
            if is_download:
                return Reply(self._files[method.removeprefix("files/")][0])
            if not hasattr(self, f"api_{method}"):
                raise Refusal(404, "Not Found")
            given = request.json if request.headers.get_content_type() == "application/json" else request.form
            with self.changed:
                result = getattr(self, f"api_{method}")(**(request.query | given))
                self.changed.notify_all()
            return Reply({"ok": True, "result": result})
        except Refusal as refusal:
            return refusal.reply

    def api_getMe(self):
        return {"id": BOT, "is_bot": True, "first_name": "Brain", "username": "stand_in_bot"}

    def api_getUpdates(self, offset=0, limit=100, timeout=0, allowed_updates=None):
        if self.webhook:
            raise Refusal(409, "Conflict: can't use getUpdates method while webhook is active")
        self.updates = [update for update in self.updates if update["update_id"] >= int(offset) >= 0]
        poll = self._poll = object()
        self.changed.notify_all()
        self.changed.wait_for(lambda: self.updates or self._poll is not poll, float(timeout))
        if self._poll is not poll:
            raise Refusal(409, "Conflict: terminated by other getUpdates request")
        return self.updates[: min(int(limit), 100)]

    def api_deleteWebhook(self, drop_pending_updates=False):
        self.webhook, self.updates = False, [] if _decoded(drop_pending_updates) else self.updates
        return True

    def api_setMyCommands(self, commands, language_code=""):
        listed = {each["command"]: each["description"] for each in _decoded(commands)}
        if not all(re.fullmatch("[a-z0-9_]{1,32}", name) and 0 < len(text) <= 256 for name, text in listed.items()):
            raise Refusal(400, "Bad Request: BOT_COMMAND_INVALID")
        self.commands[language_code] = listed
        return True

    def api_getFile(self, file_id):
        if (file_id := file_id.rstrip("~")) not in self._files:
            raise Refusal(400, "Bad Request: invalid file_id")
        if (size := self._files[file_id][1]) > MAX_DOWNLOAD:
            raise Refusal(400, "Bad Request: file is too big")
        return {"file_id": file_id, "file_unique_id": file_id, "file_size": size, "file_path": f"files/{file_id}"}

    def api_answerCallbackQuery(self, callback_query_id, **_):
        self.answered.append(callback_query_id)
        return True

    def api_sendChatAction(self, chat_id, action):
        return True

    def api_setMessageReaction(self, chat_id, message_id, reaction):
        [emoji] = [each["emoji"] for each in _decoded(reaction)]
        if emoji not in _REACTIONS:
            raise Refusal(400, "Bad Request: REACTION_INVALID")
        self.reactions[int(message_id)] = (emoji, time.perf_counter())
        return True

    def api_sendMessage(self, chat_id, text="", parse_mode=None, reply_markup=None, **more):
        if int(chat_id) not in self.chats:
            raise Refusal(400, "Bad Request: chat not found")
        if len(text.encode()) > 32_768:
            raise Refusal(400, "Bad Request: text is too long")
        shown = parse_html(text)[0] if parse_mode == "HTML" else text
        if not shown.strip():
            raise Refusal(400, "Bad Request: message text is empty")
        if len(shown) > 4096:
            raise Refusal(400, "Bad Request: message is too long")
        buttons = _decoded(reply_markup or {}).get("inline_keyboard", [])
        if not all(0 < len(button.get("callback_data", "-").encode()) <= 64 for row in buttons for button in row):
            raise Refusal(400, "Bad Request: BUTTON_DATA_INVALID")
        about = _decoded(more.get("reply_parameters", {})).get("message_id")
        silent = _decoded(more.get("disable_notification", False))
        self.messages.append(Message(next(self._message_ids), int(chat_id), text, shown, buttons, about, silent))
        return self.messages[-1].as_json()


def unavailable():
    """What `getFile` says when Telegram's own download fails, for a moment or for good."""
    return Refusal(400, "Bad Request: wrong file_id or the file is temporarily unavailable")


def too_many(seconds):
    return Refusal(429, f"Too Many Requests: retry after {seconds}", seconds)


def _user(number, language):
    return {"id": number, "is_bot": False, "first_name": "User", "language_code": language}


def _decoded(value):
    """In a form, whatever is not text is sent as JSON."""
    return json.loads(value) if isinstance(value, str) else value
