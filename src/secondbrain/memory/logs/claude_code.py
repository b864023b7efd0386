"""Claude Code: one record to a line, linked into a tree. Going back to an earlier prompt starts a new branch."""

from array import array
from collections.abc import Iterator

from secondbrain.memory.logs import dialogs
from secondbrain.memory.logs.streams import Stream
from secondbrain.memory.logs.turns import Record, Role, Tally, Turn, mapping, spoken, string, time_of

_NOT_SAID = ("isMeta", "isSidechain", "isCompactSummary", "isApiErrorMessage", "isVisibleInTranscriptOnly")
_BOOKKEEPING = frozenset(
    "system progress attachment summary file-history-snapshot queue-operation permission-mode mode last-prompt"
    " custom-title ai-title agent-name tag pr-link worktree-state tool_use tool_result".split()
)
_ROOT = 0


def recognises(record: Record) -> bool:
    has_message = record.get("type") in ("user", "assistant") and isinstance(record.get("message"), dict)
    return has_message or "parentUuid" in record or record.get("type") == "file-history-snapshot"


def read(stream: Stream, tally: Tally) -> Iterator[Turn]:
    session = ""
    for _, record in stream.records(Tally(), _current_lines(stream, tally)):
        if said := _said(record) or _answered(record):
            session = session or string(record.get("sessionId"))
            yield Turn("claude-code", session, *said, time_of(record.get("timestamp")), string(record.get("cwd")))


def _said(record: Record) -> tuple[Role, str] | None:
    kind, message = record.get("type"), mapping(record.get("message"))
    if any(map(record.get, _NOT_SAID)) or message.get("model") == "<synthetic>":
        return None
    if kind == "attachment":  # what the user typed while the agent was busy is logged only here
        record = mapping(record.get("attachment"))
        if (record.get("type"), record.get("commandMode")) == ("queued_command", "prompt") and not record.get("isMeta"):
            kind, message = "user", {"content": record.get("prompt")}
    if kind not in ("user", "assistant") or mapping(record.get("origin")).get("kind", "human") != "human":
        return None
    text = spoken(message.get("content"))
    return ("user" if kind == "user" else "assistant", text) if text else None


def _answered(record: Record) -> tuple[Role, str] | None:
    is_own = record.get("type") == "user" and not any(map(record.get, _NOT_SAID))
    return ("user", text) if is_own and (text := dialogs.of_claude_code(record)) else None


def _current_lines(stream: Stream, tally: Tally) -> set[int]:
    """The lines of the turns that are on no abandoned branch.

    Turns are numbered from 1. A record whose parent is missing, as after damage or a compaction, follows the turn
    before it, so that a broken link costs nothing.
    """
    lines, parents = array("q", [-1]), array("q", [_ROOT])
    turn_at: dict[int, int] = {}  # by a record's id: itself if it is a turn, else the nearest turn above it
    answers: dict[int, int] = {}  # by line, the turn that each follows. Tools that run together fork the tree
    reply, linked, compacted = None, False, False
    for number, record in stream.records(tally):
        kind, message = string(record.get("type")), mapping(record.get("message"))
        if kind not in _BOOKKEEPING and not (kind in ("user", "assistant") and message):
            tally.unknown += 1
        own = string(record.get("uuid"))
        if own and hash(own) in turn_at:  # written again on resuming
            continue
        last, said = len(lines) - 1, _said(record)
        parent = turn_at.get(hash(string(record.get("parentUuid"))))
        compacted |= record.get("subtype") == "compact_boundary" or bool(record.get("isCompactSummary"))
        if said and said[0] == "user" and record.get("parentUuid", "") is None and linked and not compacted:
            parent = _ROOT  # the first prompt, edited
        linked = parent is not None if own else linked
        if parent is None or (said and message.get("id") and message["id"] == reply):
            parent = last
        if said:
            lines.append(number)
            parents.append(parent)
            reply = message.get("id")
        elif _answered(record):
            answers[number] = parent
        if own:
            turn_at[hash(own)] = last + 1 if said else parent
    del turn_at
    current, turn = set(), len(lines) - 1
    while turn != _ROOT:
        current.add(lines[turn])
        turn = parents[turn]
    return current | {line for line, turn in answers.items() if turn == _ROOT or lines[turn] in current}
