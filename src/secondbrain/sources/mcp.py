"""The read-only tools of the MCP servers in `mcp-config.json`."""

import asyncio
import json
import os
import re
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic import ConfigDict

from secondbrain.errors import BrainError, ConfigError, ServiceError, UsageError
from secondbrain.language.sentences import shorten
from secondbrain.network import MAX_REPLY_BYTES
from secondbrain.plugins import needs_extra
from secondbrain.sources.context import Context
from secondbrain.sources.document import Document
from secondbrain.sources.mcp_config import config_file, servers
from secondbrain.sources.prompt import QUOTED, Prompt
from secondbrain.sources.replies import Pages
from secondbrain.sources.source import BaseArguments, Offer, Values

MAX_SECONDS = 120
T = TypeVar("T")


class Arguments(BaseArguments):
    """Any other argument goes to the tool."""

    model_config = ConfigDict(extra="allow")

    server: str
    tool: str


def recognise(prompt: Prompt, context: Context) -> list[Values]:
    """A tool that is named, with `name=value` for its arguments, or the one that it needs in quotation marks."""
    if not prompt.has(r"\b{tool}\b|\w_\w"):
        return []
    requests = []
    for server in _named_servers(prompt, context):
        for tool in _in_session(server, context, _read_only_tools):
            if prompt.has(rf"(?<![\w-]){re.escape(tool.name)}(?![\w-])"):
                schema = tool.input_schema
                names = schema.get("properties") or {}
                values = {name: prompt.first(rf"\b{re.escape(name)} ?= ?({QUOTED}|\S*\w)") for name in names}
                missing = [name for name in schema.get("required") or [] if not values.get(name)]
                if len(missing) == 1:
                    values[missing[0]] = prompt.first(f"(?<!=)({QUOTED})")
                if all(values.get(name) for name in missing):
                    requests.append(values | {"server": server, "tool": tool.name})
    return requests


def is_ready(context: Context) -> bool:
    return bool(servers(context.settings))


def offers(prompt: Prompt, context: Context) -> list[Offer]:
    found = []
    for server in _named_servers(prompt, context):
        for tool in _in_session(server, context, _read_only_tools):
            properties = tool.input_schema.get("properties") or {}
            parameters = {name: shorten(str(about.get("description", "")), 100) for name, about in properties.items()}
            choices = {name: list(map(str, about["enum"])) for name, about in properties.items() if "enum" in about}
            fixed = {"server": server, "tool": tool.name}
            found.append(
                Offer(f"{server}.{tool.name}", shorten(tool.description or "", 200), parameters, choices, fixed)
            )
    return found


def fetch(arguments: Arguments, context: Context) -> Iterator[Document]:
    async def call(client: Any, entry: Values) -> Any:
        tools = {tool.name: tool for tool in await _read_only_tools(client, entry)}
        if arguments.tool not in tools:
            raise UsageError(
                f"{arguments.server} has no read-only tool {arguments.tool!r}. It has: {', '.join(tools) or 'none'}."
                " One that only reads, but does not say so, can be listed under readOnlyTools in mcp-config.json."
            )
        properties = tools[arguments.tool].input_schema.get("properties") or {}
        values = {name: _typed(value, properties.get(name)) for name, value in (arguments.model_extra or {}).items()}
        return await client.call_tool(arguments.tool, values)

    result = _in_session(arguments.server, context, call)
    name = f"{arguments.server} {arguments.tool}"
    parts = [getattr(part, "resource", part) for part in result.content]
    texts = [part for part in parts if getattr(part, "text", "").strip()]
    if result.is_error:
        raise ServiceError(f"{name} failed: {shorten(' '.join(part.text for part in texts), 300)}")
    if sum(len(part.text) for part in texts) > MAX_REPLY_BYTES:
        raise ServiceError(f"The reply from {name} is larger than {MAX_REPLY_BYTES >> 20} MB.")
    if len(texts) < len(parts):
        context.leave_out(f"Parts of the reply from {name} that are not text: {len(parts) - len(texts):,}.")
    link, today = f"mcp://{quote(arguments.server, safe='')}/{quote(arguments.tool, safe='')}", context.now().date()
    for number, part in enumerate(texts, 1):
        title = shorten(part.text.strip().partition("\n")[0].lstrip("# "), 80)
        yield Document(title, str(getattr(part, "uri", f"{link}#{number}")), part.text, today, "mcp", name)
    if not parts and result.structured_content:
        yield Document(
            name, link, json.dumps(result.structured_content, indent=1, ensure_ascii=False), today, "mcp", name
        )


def _named_servers(prompt: Prompt, context: Context) -> list[str]:
    known = list(servers(context.settings))
    named = [name for name in known if prompt.has(rf"(?<![\w-]){re.escape(name)}(?![\w-])")]
    return named or (known if prompt.is_forced else [])


async def _read_only_tools(client: Any, entry: Values) -> list[Any]:
    tools, pages, cursor = [], Pages("The MCP server"), None
    while cursor != "":
        page = await client.list_tools(cursor=cursor)
        tools += page.tools
        cursor = pages.next(page.next_cursor)
    vouched = list(entry.get("readOnlyTools") or [])
    return [tool for tool in tools if tool.name in vouched or (tool.annotations and tool.annotations.read_only_hint)]


def _typed(value: object, schema: Any) -> object:
    """Arguments are typed as text; a tool may want a number or a list."""
    kinds = {option.get("type") for option in (schema or {}).get("anyOf", []) if isinstance(option.get("type"), str)}
    kind = (schema or {}).get("type", list(kinds) or "string")
    if not isinstance(value, str) or "string" in kind:
        return value
    try:
        return json.loads(value)
    except ValueError:
        return [part.strip() for part in value.split(",")] if "array" in kind else value


def _in_session(server: str, context: Context, work: Callable[[Any, Values], Awaitable[T]]) -> T:
    with needs_extra("mcp", "Reading an MCP server"):
        from mcp import Client, StdioServerParameters, stdio_client

    known = servers(context.settings)
    if server not in known:
        raise ConfigError(f"{config_file(context.settings)} has no server {server!r}.")
    entry = known[server]
    if not (entry.get("command") or entry.get("url")):
        raise ConfigError(f"The MCP server {server} needs a command or a url.")
    # The server sees these and a few basics such as PATH, not our other keys.
    env = {name: os.path.expandvars(str(value)) for name, value in (entry.get("env") or {}).items()}
    context.tokens += [value for name, value in env.items() if re.search("KEY|TOKEN|SECRET|PASS", name.upper())]

    async def session(log: Any) -> T:
        transport: Any = entry.get("url")
        if command := entry.get("command"):
            transport = stdio_client(StdioServerParameters(command=command, args=entry.get("args") or [], env=env), log)
        async with asyncio.timeout(MAX_SECONDS), Client(transport) as client:
            return await work(client, entry)

    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as log:
        try:
            return asyncio.run(session(log))
        except Exception as raised:  # someone else's program, behind a library that groups what it raises
            error: BaseException = raised
            while isinstance(error, BaseExceptionGroup):
                error = error.exceptions[0]
            if isinstance(error, BrainError):
                raise error from None
            log.seek(0)
            cause = f"it took more than {MAX_SECONDS} seconds" if isinstance(error, TimeoutError) else str(error)
            last_words = "".join(f" It said: {shorten(line, 200)}" for line in log.read().strip().splitlines()[-1:])
            raise ServiceError(
                f"The MCP server {server} failed: {shorten(cause, 200).rstrip('.')}.{last_words}"
            ) from None
