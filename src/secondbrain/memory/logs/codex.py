"""Codex: what was said is logged as events, and again, mixed with injected context, as items for the model."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from secondbrain.memory.logs import dialogs
from secondbrain.memory.logs.streams import Stream
from secondbrain.memory.logs.turns import ROLES, Record, Role, Tally, Turn, mapping, spoken, string, time_of

_ENVELOPES = frozenset("session_meta turn_context response_item event_msg compacted world_state".split())
_EVENTS: dict[str, Role] = {
    "user_message": "user",
    "UserMessage": "user",
    "agent_message": "assistant",
    "AgentMessage": "assistant",
}
# Before September 2025 the items stood alone.
_BARE_ITEMS = frozenset("message reasoning function_call function_call_output local_shell_call".split())
_EDITOR_CONTEXT = re.compile(r"\A# (?:Context from my IDE|Files mentioned).*?^## My request for Codex:\s*", re.S | re.M)
_WRAPPED = re.compile(r"<([\w -]+)>.*</\1>", re.DOTALL)


class _Said(NamedTuple):
    role: Role
    text: str
    is_event: bool


def recognises(record: Record) -> bool:
    enveloped = string(record.get("type")) in _ENVELOPES and "payload" in record
    return enveloped or "record_type" in record or {"id", "timestamp", "instructions"} <= record.keys()


def read(stream: Stream, tally: Tally) -> Iterator[Turn]:
    meta, lines = _survey(stream, tally)
    if "subagent" in mapping(meta.get("source")):  # there the "user" is another agent
        return
    calls: dict[str, Record] = {}
    for _, record in stream.records(Tally(), lines):
        payload = mapping(record.get("payload"))
        if said := _said(record) or _goal(payload) or _answered(payload, calls):
            at = time_of(record.get("timestamp"), record.get("created_at"), meta.get("timestamp"))
            yield Turn("codex", string(meta.get("id")), said.role, said.text, at, string(meta.get("cwd")))


def _said(record: Record) -> _Said | None:
    payload = mapping(record.get("payload", record))
    if record.get("type") == "event_msg":
        item = mapping(payload.get("item")) if payload.get("type") == "item_completed" else payload
        role, is_event = _EVENTS.get(string(item.get("type"))), True
    elif record.get("type") in ("response_item", "message", None) and payload.get("type", "message") == "message":
        item, role, is_event = payload, ROLES.get(string(payload.get("role"))), False
    else:
        return None
    text = _EDITOR_CONTEXT.sub("", spoken(item.get("message", item.get("content")))) if role else ""
    injected = role == "user" and not is_event and _WRAPPED.fullmatch(text)
    return _Said(role, text, is_event) if role and text and not injected else None


def _goal(payload: Record) -> _Said | None:
    """The words after `/goal` stand in no message. What the agent does to a goal is logged with its turn."""
    is_set = payload.get("type") == "thread_goal_updated" and not (payload.get("turnId") or payload.get("turn_id"))
    objective = spoken(mapping(payload.get("goal")).get("objective")) if is_set else ""
    return _Said("user", f"/goal {objective}", False) if objective else None


def _answered(payload: Record, calls: dict[str, Record]) -> _Said | None:
    """`payload` is a question, which is kept in `calls`, or the answer to one."""
    call = calls.setdefault(string(payload.get("call_id")), payload)
    return _Said("user", text, False) if (text := dialogs.of_codex(call, payload.get("output"))) else None


def _survey(stream: Stream, tally: Tally) -> tuple[Record, set[int]]:
    """The session's facts, and the lines to take turns from."""
    meta: Record = {}
    found: dict[bool, list[tuple[int, Role]]] = {True: [], False: []}  # events, and items
    asked: dict[str, list[int]] = {}  # the lines of each question and its answer, and the first of each goal
    last_event = None
    for number, record in stream.records(tally):
        kind, payload = string(record.get("type")), mapping(record.get("payload"))
        kind = kind or ("message" if "role" in record else "")
        if kind == "session_meta" or (not kind and "id" in record):
            meta = meta or payload or record
        elif kind not in _ENVELOPES and kind not in _BARE_ITEMS and "record_type" not in record:
            tally.unknown += 1
        elif payload.get("type") == "thread_rolled_back" and isinstance(back := payload.get("num_turns"), int):
            prompts = [line for line, role in found[True] or found[False] if role == "user"]
            kept = prompts[-back:][0] if prompts and back > 0 else number
            found = {key: [turn for turn in turns if turn[0] < kept] for key, turns in found.items()}
            asked = {call: lines for call, lines in asked.items() if lines[0] < kept}
            last_event = None
        elif payload.get("name") == "request_user_input" or string(payload.get("call_id")) in asked:
            asked.setdefault(string(payload.get("call_id")), []).append(number)
        elif goal := _goal(payload):  # it is logged again at each pause
            asked.setdefault(goal.text, [number])
        elif said := _said(record):
            # While the format changed, some versions wrote each event in both forms.
            twice = last_event and last_event[0] == said and last_event[1] != payload.get("type")
            if not twice:
                found[said.is_event].append((number, said.role))
            if said.is_event:
                last_event = None if twice else (said, payload.get("type"))
    events, items = (Counter(role for _, role in found[key]) for key in (True, False))
    whole = all(events[role] for role in items)
    from_events = {role: whole or events[role] >= items[role] for role in ROLES.values()}
    lines = {line for key, turns in found.items() for line, role in turns if from_events[role] == key}
    return meta, lines.union(*asked.values())
