"""Telegram's updates as the assistant's messages."""

import hashlib
import mimetypes
import re
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from secondbrain.bot.message import Earlier, File, Message
from secondbrain.encoding import clean
from secondbrain.frontends.telegram.text import inert, link, text_of
from secondbrain.language.styled import literal

Object = dict[str, Any]

# Telegram announces these as messages, though nobody sent anything.
_EVENTS = {"pinned_message", "message_auto_delete_timer_changed", "chat_background_set", "write_access_allowed"}
_UNSUPPORTED = ("animation", "sticker", "video", "poll", "dice", "story", "game", "checklist", "paid_media")


def content(update: Object) -> Object:
    """The message or the press. Each has its sender under `from`."""
    return dict(update.get("message") or update.get("edited_message") or update.get("callback_query") or {})


def read(update: Object, bot: str) -> Message | None:
    """None when there is nothing to keep or to answer."""
    given = content(update)
    if "callback_query" in update:
        user = given["from"]
        key, pressed = f"{bot}:press:{given['id']}", given.get("data") or "none"
        return Message(key, user["id"], 0, datetime.now(UTC), user.get("language_code", ""), pressed=pressed)
    if _EVENTS & given.keys() or ("edited_message" in update and "location" in given):  # a live location moves on
        return None
    message = _with_content(bare(given, bot), given)
    if album := given.get("media_group_id"):
        message = replace(message, album=f"{bot}:album:{album}")
    if origin := given.get("forward_origin"):
        message = _forwarded(message, origin)
    elif replied := given.get("reply_to_message"):
        message = replace(message, earlier=_earlier(message, replied, given.get("quote"), bot))
    elif quote := given.get("quote"):  # from another chat
        message = replace(message, earlier=Earlier("", text_of(quote), "other"))
    # Of the text alone: the name of a forward's author, say, may change with no edit.
    digest = hashlib.sha256(text_of(given).encode()).hexdigest()[:8]
    edit = f"{given.get('edit_date', 0)}:{digest}" if "edited_message" in update else ""
    return replace(message, edit=edit, digest=digest)


def bare(given: Object, bot: str) -> Message:
    """Only what every message has."""
    chat, number = given["chat"]["id"], given["message_id"]
    at, language = datetime.fromtimestamp(given["date"], UTC), given["from"].get("language_code", "")
    return Message(f"{bot}:{chat}:{number}", chat, number, at, language)


def _with_content(message: Message, given: Object) -> Message:
    message = replace(message, text=text_of(given))
    if kind := next((kind for kind in _UNSUPPORTED if kind in given), None):  # an animation has a `document` too
        return replace(message, skipped=kind.replace("_", " "))
    if file := _file(given):
        return replace(message, file=file)
    if "location" in given or "venue" in given:
        return replace(message, text=_place(given), label="location")
    if "contact" in given:
        return replace(message, text=_contact(given["contact"]), label="contact")
    return message if message.text else replace(message, skipped="unknown")


def _file(given: Object) -> File | None:
    if sizes := given.get("photo"):
        largest = max(sizes, key=lambda size: size.get("width", 0) * size.get("height", 0))
        return File(largest["file_id"], "photo", ".jpg", largest.get("file_size", 0), largest.get("file_unique_id", ""))
    if not (name := next((name for name in ("voice", "video_note", "audio", "document") if name in given), None)):
        return None
    file = given[name]
    size, kind, unique_id = file.get("file_size", 0), file.get("mime_type", ""), file.get("file_unique_id", "")
    usual = {"voice": ".ogg", "video_note": ".mp4", "audio": ".mp3", "document": ""}[name]
    ending = {"audio/ogg": ".ogg", "audio/mp4": ".m4a"}.get(kind) or mimetypes.guess_extension(kind) or usual
    if name in ("voice", "video_note"):
        return File(file["file_id"], "voice", ending, size, unique_id)
    title = " - ".join(filter(None, (file.get("performer"), file.get("title")))) or "file"
    own = clean(file.get("file_name") or title + ending)
    is_audio = name == "audio" or kind.startswith("audio/")
    return File(file["file_id"], "audio" if is_audio else "file", own, size, unique_id)


def _place(given: Object) -> str:
    venue = given.get("venue", {})
    point = given.get("location") or venue["location"]
    north, east = point["latitude"], point["longitude"]
    on_map = link(f"{north}, {east}", f"https://www.openstreetmap.org/?mlat={north}&mlon={east}")
    return "\n".join(filter(None, (_line(venue.get("title")), _line(venue.get("address")), on_map)))


def _contact(contact: Object) -> str:
    card = re.sub(r"\r?\n[ \t]", "", contact.get("vcard", ""))
    fields = re.findall(r"(?mi)^(?:\w+\.)?(?:TEL|EMAIL|ORG|TITLE|URL|ADR|BDAY|NOTE)(?:;[^:\n]*)?:(.*)$", card)
    lines = [_name(contact), contact.get("phone_number"), *(re.sub(";+", " ", field) for field in fields)]
    return "\n".join(dict.fromkeys(filter(None, map(_line, lines))))


def _forwarded(message: Message, origin: Object) -> Message:
    sender = origin.get("sender_user") or origin.get("sender_chat") or origin.get("chat") or {}
    name = _line(origin.get("sender_user_name")) or _name(sender) or "someone"
    if signature := _line(origin.get("author_signature")):
        name = f"{name} ({signature})"
    source = literal(name)
    if handle := sender.get("username"):
        post = f"/{origin['message_id']}" if "message_id" in origin else ""
        source = link(name, f"https://t.me/{handle}{post}")
    message = replace(message, source=f"{source}, {datetime.fromtimestamp(origin['date'], UTC):%Y-%m-%d}")
    if origin.get("sender_user", {}).get("id") == message.chat:
        return replace(message, label="text")  # the user's own old words are a thought, but no longer an order
    return replace(message, label=f"forward from: {name}", text=inert(message.text))


def _earlier(message: Message, replied: Object, quote: Object | None, bot: str) -> Earlier:
    key = f"{bot}:{message.chat}:{replied['message_id']}"
    if str(replied.get("from", {}).get("id")) == bot:
        rows = replied.get("reply_markup", {}).get("inline_keyboard", [])
        data = [button.get("callback_data", "") for row in rows for button in row]
        return Earlier(key, clean(replied.get("text", "")), "bot", data)
    return Earlier(key, text_of(quote or replied), "other" if "forward_origin" in replied else "user")


def _name(who: Object) -> str:
    return _line(who.get("title") or f"{who.get('first_name', '')} {who.get('last_name', '')}")


def _line(text: str | None) -> str:
    return " ".join(clean(text or "").split())
