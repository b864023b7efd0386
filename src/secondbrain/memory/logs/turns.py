"""What every reader gives, and the clean-up that all of them share."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, time
from typing import Any, Literal

from secondbrain.encoding import clean
from secondbrain.memory.context import CLOSING, OPENING
from secondbrain.vault.note import read_date

Role = Literal["user", "assistant"]
Record = dict[str, Any]

LINES_NAMED = 10
ROLES: dict[str, Role] = dict.fromkeys(("user", "human"), "user")
ROLES |= dict.fromkeys(("assistant", "model", "gemini", "ai", "agent", "bot"), "assistant")
OTHER_ROLES = frozenset("system developer tool function info error warning session_meta".split())

# What agents put into a conversation under the user's name, or wrap around what the user typed.
_TAGS = (
    r"system[-_]reminder|ide_\w+|(?:local-)?command-(?:name|message|args|stdout|stderr|caveat)|bash-(?:input|std\w+)"
    r"|task-notification|teammate-message|user-prompt-submit-hook|session-start-hook|user-memory-input"
    r"|environment_context|user_instructions|user_shell_command|user_action|turn_aborted|subagent_notification"
    r"|skill|permissions instructions|session_context|state_snapshot|hook_context|memory-context|oai-mem-citation"
)
_INJECTED = re.compile(
    rf"{OPENING}.*?(?:{CLOSING}|\Z)|(?:^[ \t]*|(?=<system-reminder>))<({_TAGS})(?: [^<>\n]*)?>.*?(?:</\1>|\Z)",
    re.DOTALL | re.MULTILINE,
)
_INJECTED_OPENINGS = (
    "[Request interrupted",
    "Caveat: The messages below were generated",
    "This session is being continued from a previous conversation",
    "# AGENTS.md instructions",
    "This is the Gemini CLI. We are setting up the context",
    "[CONTEXT COMPACTION",
    "[CONTEXT SUMMARY",
    "[SYSTEM:",
    "[System:",
)
# A slash command is logged as Claude Code's tags, or as the whole of Hermes's skill, with what was typed among them.
_COMMAND = re.compile(r"<command-(?:name|message)>.*?<command-args>(.*?)</command-args>", re.DOTALL)
_COMMAND_NAME = re.compile(r"<command-name>/?([^<\n]*)</command-name>")
_SKILL = re.compile(r'''\[(?:IMPORTANT|SYSTEM): The user has invoked the "/?([^"\n]*)"''')
_WITH_A_SKILL = re.compile(
    r"(?:.*alongside the skill invocation|.*?\nUser instruction): (.*?)(?:\n\n\[(?:Runtime note|Loaded as part)|\Z)",
    re.DOTALL,
)
_CLOCK = re.compile(r"(\d\d?)(:\d\d(?::\d\d)?)(?:\s?([AP])M)?(?:\s?(Z|UTC|GMT)$|\s?(?:UTC|GMT)?([+-]\d\d:?\d\d))?")
_TEXT_BLOCKS = ("text", "input_text", "output_text")


@dataclass(frozen=True)
class Turn:
    agent: str  # claude-code, codex, gemini, hermes, chatgpt, claude-ai, or `file` for the plain formats
    conversation: str  # its id; empty when the file has none
    role: Role
    text: str
    at: datetime | None
    folder: str = ""  # where the agent was working


@dataclass
class Tally:
    """Records that could not be used. Each costs only itself."""

    damaged: int = 0  # garbled, or past the limit
    unknown: int = 0  # of a type or shape that we do not know
    lines: list[int] = field(default_factory=list)  # of the first damaged ones, where the format has lines

    def damaged_line(self, number: int) -> None:
        self.damaged += 1
        if len(self.lines) < LINES_NAMED:
            self.lines.append(number)


def spoken(content: object) -> str:
    """The words of a message, whether it is a string, a block or a list of them, without injected context."""
    texts = []
    for block in content if isinstance(content, list) else [content]:
        if isinstance(block, dict) and str(block.get("type", "text")).lower() in _TEXT_BLOCKS:
            block = None if block.get("thought") else block.get("text")
        if isinstance(block, str):
            text = _as_typed(clean(block).strip())
            texts += [text] if text and not text.startswith(_INJECTED_OPENINGS) else []
    return "\n\n".join(texts)


def _as_typed(text: str) -> str:
    if skill := _SKILL.match(text):
        typed = _WITH_A_SKILL.match(text)
        return _command(skill[1], typed[1] if typed else "")
    if "<" not in text:
        return text
    typed, name = _COMMAND.match(text), _COMMAND_NAME.search(text)
    return f"{_command(name[1], typed[1]) if typed and name else ''}\n{_INJECTED.sub('', text).strip()}".strip()


def without_switch(text: str) -> str:
    """For a log that has a slash command just as it was typed."""
    found = re.fullmatch(r"/([\w:-]+)(\s.*|)", text, re.DOTALL)
    return _command(found[1], found[2]) if found else text


def _command(name: str, words: str) -> str:
    """A single argument, as in `/model opus`, is a switch and no statement."""
    return "" if re.fullmatch(r"\s*[!-~]*\s*", words) else f"/{name} {words.strip()}"


def time_of(*values: object) -> datetime | None:
    """The first that is a time: ISO 8601, seconds or milliseconds since 1970, or a date as in a note."""
    for value in filter(None, values):
        try:
            if re.fullmatch(r"\d{9,13}(\.\d*)?", text := str(value).strip()):
                moment = datetime.fromtimestamp(float(text) / (1000 if float(text) > 1e11 else 1), UTC)
            else:
                moment = _written_time(text)
        except (ValueError, OverflowError, OSError):
            continue
        if 1970 < moment.year < 2099:
            return moment
    return None


def _written_time(text: str) -> datetime:
    with suppress(ValueError):
        return datetime.fromisoformat(text.upper().removesuffix(" UTC") + "Z" * text.endswith(" UTC"))
    if not (day := read_date(text)):
        raise ValueError(text)
    clock = _CLOCK.search(text.upper())
    if not clock:
        return datetime.combine(day, time())
    hour = int(clock[1]) % 12 + 12 * (clock[3] == "P") if clock[3] else int(clock[1])
    return datetime.fromisoformat(f"{day}T{hour:02}{clock[2]}{'Z' if clock[4] else clock[5] or ''}")


def mapping(value: object) -> Record:
    """Logs change shape between versions, so no field is trusted to be an object."""
    return value if isinstance(value, dict) else {}


def string(value: object) -> str:
    return clean(str(value)) if isinstance(value, str | int) else ""
