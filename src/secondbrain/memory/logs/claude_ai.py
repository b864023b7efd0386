"""A conversation of Claude.ai's export. An edit or a retry leaves both versions in its list of messages."""

import re
from collections.abc import Iterator

from secondbrain.memory.logs.turns import OTHER_ROLES, ROLES, Record, Tally, Turn, mapping, spoken, string, time_of

# What stands for a tool's call, and what older versions wrote into the text itself.
_NOT_SAID = re.compile(
    r"(?:```\s*)?This block is not supported on your current device yet\.(?:\s*```)?"
    r"|<(antThinking|antArtifact)\b.*?(?:</\1>|\Z)",
    re.DOTALL,
)


def read(conversation: Record, tally: Tally) -> Iterator[Turn]:
    name = string(conversation.get("uuid") or conversation.get("name"))
    for message in _current(conversation):
        if (sender := string(message.get("sender")).lower()) not in ROLES:
            tally.unknown += sender not in OTHER_ROLES
            continue
        # Where there are blocks, `text` joins them all, the thinking too.
        is_plain = ROLES[sender] == "user" or not message.get("content")
        if text := _NOT_SAID.sub("", spoken(message.get("content")) or spoken(message.get("text")) * is_plain).strip():
            at = time_of(message.get("created_at"), conversation.get("created_at"))
            yield Turn("claude-ai", name, ROLES[sender], text, at)


def _current(conversation: Record) -> list[Record]:
    """The branch that was last written to. A message that names no parent follows the one before it."""
    messages = list(map(mapping, conversation["chat_messages"]))
    places = {string(message.get("uuid")): place for place, message in enumerate(messages) if message.get("uuid")}
    root = string(messages[0].get("parent_message_uuid")) if messages else ""
    place, branch = places.get(string(conversation.get("current_leaf_message_uuid")), len(messages) - 1), []
    while place >= 0:
        branch.append(messages[place])
        parent = string(messages[place].get("parent_message_uuid"))
        place = -1 if parent and parent == root else min(places.get(parent, place), place - 1)
    return branch[::-1]
