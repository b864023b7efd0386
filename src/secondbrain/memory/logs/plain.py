"""Messages with a role and a content: alone on lines, or listed in a session as Hermes and Gemini CLI save them."""

import json
import re
from collections.abc import Iterable, Iterator

from secondbrain.memory.logs import chatgpt, claude_ai, dialogs
from secondbrain.memory.logs.turns import (
    OTHER_ROLES,
    ROLES,
    Record,
    Role,
    Tally,
    Turn,
    mapping,
    spoken,
    string,
    time_of,
    without_switch,
)

MESSAGE_LISTS = ("messages", "history")
_CONTENT = ("displaycontent", "content", "parts", "text", "message")  # Gemini's first is what the user typed
_TIMES = ("timestamp", "created_at", "ts", "time", "date")
_STARTS = ("session_start", "started_at", "startTime", "start_time", "created_at", "timestamp")
_STRUCTURED = "\0json:"  # how Hermes stores content that is not a string
_ASKS = re.compile(r"""name["']: ?["']clarify["']""")  # Hermes's calls are a list, or in its database JSON
_ATTACHED_FILES = "--- Content from referenced files ---"


def read(records: Iterable[object], tally: Tally) -> Iterator[Turn]:
    """Each record is a message, a whole session, or a conversation of ChatGPT's or Claude.ai's."""
    for record in map(mapping, records):
        listed = next((record[key] for key in MESSAGE_LISTS if isinstance(record.get(key), list)), None)
        if "mapping" in record:
            yield from chatgpt.read(record, tally)
        elif isinstance(record.get("chat_messages"), list):
            yield from claude_ai.read(record, tally)
        elif listed is not None:
            yield from session(record, listed, tally)
        else:
            yield from session({}, [record], tally)


def session(facts: Record, messages: Iterable[object], tally: Tally, agent: str = "") -> Iterator[Turn]:
    if facts.get("kind") == "subagent" or facts.get("source") in ("subagent", "tool", "cron"):  # no person took part
        return
    if {"projectHash", "lastUpdated"} & facts.keys():
        agent = "gemini"
    elif {"session_start", "started_at"} & facts.keys():
        agent = "hermes"
    name = string(facts.get("session_id") or facts.get("sessionId") or facts.get("id"))
    folder = string(facts.get("cwd") or facts.get("model_config.cwd") or mapping(facts.get("model_config")).get("cwd"))
    at = time_of(*map(facts.get, _STARTS))
    has_asked = False
    for listed in messages:
        message = {key.strip().lower(): value for key, value in mapping(listed).items()}
        if isinstance(message.get("message"), dict):
            message |= message.pop("message")
        role = string(message.get("role") or message.get("type")).strip().lower()
        undone = message.get("active", 1) == 0 and not message.get("compacted")
        said: list[tuple[Role, str]] = []
        if role == "tool" and has_asked:
            said = [("user", dialogs.of_hermes(message.get("content")))]
        elif role not in ROLES or message.keys().isdisjoint((*_CONTENT, "tool_calls", "toolcalls")):
            tally.unknown += role not in OTHER_ROLES
        elif not undone:
            answers = dialogs.of_gemini(message.get("toolcalls")) or dialogs.of_claude_code(mapping(listed))
            said = [(ROLES[role], _text(message, tally)), ("user", answers)]
            has_asked = bool(_ASKS.search(str(message.get("tool_calls"))))
        for speaker, text in said:
            if text and not undone:
                at = time_of(*map(message.get, _TIMES)) or at
                yield Turn(agent or "file", name, speaker, text, at, folder)


def _text(message: Record, tally: Tally) -> str:
    content = next(filter(None, map(message.get, _CONTENT)), None)
    if isinstance(content, str) and content.startswith(_STRUCTURED):
        try:
            content = json.loads(content.removeprefix(_STRUCTURED))
        except (ValueError, RecursionError):
            tally.damaged += 1
            return ""
    text = spoken(content).partition(_ATTACHED_FILES)[0].strip()
    return without_switch(text) if message.get("displaycontent") else text
