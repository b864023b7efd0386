"""One agent's use of the tools: their descriptions, checked arguments, and replies of bounded size."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar, cast

from pydantic import ValidationError

from secondbrain.brain import Brain
from secondbrain.config import Settings, core
from secondbrain.errors import BrainError, UsageError
from secondbrain.frontends.agents.tools import TOOLS, Reply, Tool
from secondbrain.frontends.repositories import own_repository
from secondbrain.frontends.serialise import to_json

MAX_REPLY_CHARACTERS = 40_000
T = TypeVar("T")
_notices: ContextVar[list[str]] = ContextVar("notices")  # of the call in hand


class Outcome(NamedTuple):
    json: str
    failed: bool


class Session:
    """`source` names the front end in the entries that it writes."""

    def __init__(self, settings: Settings, source: str) -> None:
        settings = settings.overridden(own_repository())
        self.brain = Brain(settings, lambda notice: _notices.get([]).append(notice), for_agent=True)
        self.source = source
        self.tools = {tool.name: tool for tool in TOOLS if not (tool.writes and settings[core.READ_ONLY])}
        self.runs: list[int] = []  # those that it may undo

    def call(self, name: str, arguments: object) -> Outcome:
        notices: list[str] = []
        _notices.set(notices)
        try:
            reply = self._checked(name, arguments).run(self)
        except (BrainError, OSError) as error:
            return Outcome(to_json({"error": self._cleared(str(error))[:2000]}), True)
        if reply.get("run"):
            self.runs.append(reply["run"])
        if notices:
            reply["notices"] = [*reply.get("notices", ()), *notices]
        return Outcome(_bounded(self._cleared(reply)), False)

    def _cleared(self, reply: T) -> T:
        """Every text in it, through the gate."""
        gate = self.brain.gate
        unnamed = gate.private_names_in(to_json(reply))
        return _each_text(reply, lambda text: gate.prompt(unnamed(text)).text)

    def _checked(self, name: str, arguments: object) -> Tool:
        if name not in self.tools:
            raise UsageError(f"There is no tool {name!r}. These are on: {', '.join(self.tools)}.")
        try:
            return self.tools[name].model_validate(arguments or {})
        except ValidationError as error:
            problems = (f"{'.'.join(map(str, found['loc']))}: {found['msg']}." for found in error.errors())
            raise UsageError(" ".join(problems)) from None


def describe(tool: type[Tool]) -> tuple[str, dict[str, Any]]:
    """Its description, and the JSON Schema of its arguments without what tells a model nothing."""
    schema = tool.model_json_schema()
    del schema["title"]
    for field in schema["properties"].values():
        del field["title"]
        field |= field.pop("anyOf", [{}])[0]  # an optional value is left out, and some clients refuse `null`
        if not field.get("default"):
            field.pop("default", None)
    return " ".join(schema.pop("description").split()), schema


def _each_text(value: T, change: Callable[[str], str]) -> T:
    if isinstance(value, dict):
        return cast(T, {name: _each_text(each, change) for name, each in value.items()})
    if isinstance(value, list):
        return cast(T, [_each_text(each, change) for each in value])
    return cast(T, change(value)) if isinstance(value, str) else value


def _bounded(reply: Reply) -> str:
    """Halves the longest field until the whole fits."""
    while len(text := to_json(reply)) > MAX_REPLY_CHARACTERS:
        sized = (name for name, value in reply.items() if isinstance(value, str | list))
        longest = max(sized, key=lambda name: len(to_json(reply[name])))
        reply |= {longest: reply[longest][: len(reply[longest]) // 2], "truncated": True}
    return text
