"""How to call the agent CLIs that we know with their tools off, and how to read what they print."""

import json
import os
import re
import sys
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from secondbrain.config import Settings
from secondbrain.config import models as config
from secondbrain.models.provider import End, ModelError, Reply
from secondbrain.paths import is_file

WORKING_FOLDER = "empty"  # in the scratch folder
_SMALL_FORMS = {"@": "\N{SMALL COMMERCIAL AT}", "$": "\N{SMALL DOLLAR SIGN}"}
_RECORD = re.compile(r"^(?:\[ERROR\] )?(?=\{|\[\s*\{)", re.MULTILINE)


class Agent:
    """Any other program: it is run as given, and all that it prints is the reply."""

    # A sign by which a prompt makes the program attach a file, and which no option turns off. A prompt holds other
    # people's words, so the sign is sent in a form that a model reads alike, and is put back in the reply.
    attaches_by = ""

    def disarmed(self, prompt: str) -> str:
        return prompt.replace(self.attaches_by, _SMALL_FORMS[self.attaches_by]) if self.attaches_by else prompt

    def restored(self, text: str) -> str:
        return text.replace(_SMALL_FORMS[self.attaches_by], self.attaches_by) if self.attaches_by else text

    def arguments(self, given: list[str], scratch: Path) -> list[str]:
        return given

    def environment(self, settings: Settings) -> dict[str, str]:
        return {}

    def complaint(self, output: str) -> str:
        """The failure that the output reports, if any."""
        return ""

    def read(self, output: str) -> Reply:
        yield output
        yield End()


class _JsonAgent(Agent, ABC):
    name: str

    def read(self, output: str) -> Reply:
        if complaint := self.complaint(output):
            raise ModelError(f"{self.name} failed: {complaint}")
        try:
            text, end = self._reply(_records(output))
        except (LookupError, TypeError, ValueError, AttributeError):
            raise ModelError(f"{self.name} printed no reply that can be read. Check that it is up to date.") from None
        yield self.restored(text)
        yield end

    @abstractmethod
    def _reply(self, records: list[dict[str, Any]]) -> tuple[str, End]: ...


class Claude(_JsonAgent):
    name = "Claude Code"

    def arguments(self, given: list[str], scratch: Path) -> list[str]:
        off = ["--tools", "", "--strict-mcp-config", "--safe-mode", "--no-session-persistence"]
        return [*given, "-p", "--output-format", "json", *off]

    def environment(self, settings: Settings) -> dict[str, str]:
        return {"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1"}  # or `@/path` reads that file, even with no tools

    def complaint(self, output: str) -> str:
        failed = (record for record in _records(output) if record.get("is_error"))
        return next((str(record.get("result") or record.get("subtype")) for record in failed), "")

    def _reply(self, records: list[dict[str, Any]]) -> tuple[str, End]:
        result = [record for record in records if "result" in record][-1]
        counts = result.get("usage") or {}
        read = sum(int(count or 0) for key, count in counts.items() if key.endswith("input_tokens"))
        return str(result["result"]), End(read, int(counts.get("output_tokens") or 0))


class GeminiCli(_JsonAgent):
    name = "Gemini CLI"
    attaches_by = "@"

    def arguments(self, given: list[str], scratch: Path) -> list[str]:
        # It has no flag that turns tools off, and its default mode still lets it read files and search the web.
        policy = scratch / "no-tools.toml"
        policy.write_text('[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n', encoding="utf-8")
        self._configure(scratch / WORKING_FOLDER / ".gemini")
        off = ["--approval-mode", "default", "--policy", str(policy), "--extensions", "none"]
        return [*given, *off, "--skip-trust", "-o", "json", "-p", "Reply to the request above."]

    def _configure(self, folder: Path) -> None:
        folder.mkdir(parents=True)
        # Otherwise it lists the folders that the user works in, which may be the vault with its private notes.
        quiet = {"context": {"includeDirectoryTree": False}, "skills": {"enabled": False}}
        (folder / "settings.json").write_text(json.dumps(quiet), encoding="utf-8")
        # It takes the nearest `.env` above its folder, and anyone may put one in /tmp. So the user's own comes first.
        if sys.platform != "win32":
            home = Path(os.environ.get("GEMINI_CLI_HOME") or Path.home())
            own = filter(is_file, (home / ".gemini" / ".env", home / ".env"))
            (folder / ".env").symlink_to(next(own, Path(os.devnull)))

    def environment(self, settings: Settings) -> dict[str, str]:
        trust = {"GEMINI_CLI_TRUST_WORKSPACE": "true"}  # `--skip-trust` comes too late for the folder's settings
        return trust | ({"GEMINI_API_KEY": key} if (key := settings[config.GEMINI_API_KEY]) else {})

    def complaint(self, output: str) -> str:
        return next((_message(record["error"]) for record in _records(output) if record.get("error")), "")

    def _reply(self, records: list[dict[str, Any]]) -> tuple[str, End]:
        counts = [model.get("tokens", {}) for model in records[-1].get("stats", {}).get("models", {}).values()]
        read, written = (sum(int(count.get(key) or 0) for count in counts) for key in ("prompt", "candidates"))
        return str(records[-1]["response"]), End(read, written)


class Codex(_JsonAgent):
    name = "Codex"
    attaches_by = "$"  # one of the user's skills

    def arguments(self, given: list[str], scratch: Path) -> list[str]:
        # The user's own configuration is where MCP servers and hooks come from. The login is kept.
        off = ["--ignore-user-config", "-s", "read-only", "-c", 'web_search="disabled"']
        off += ["-c", "skills.include_instructions=false"]
        for feature in ("shell_tool", "view_image", "apps", "plugins"):
            off += ["-c", f"features.{feature}=false"]
        rest = [word for word in given if word not in ("exec", "-")]
        return ["exec", *rest, "--skip-git-repo-check", "--ephemeral", *off, "--json", "-"]

    def complaint(self, output: str) -> str:
        failed = (record for record in _records(output) if record.get("type") == "turn.failed")
        return next((_message(record.get("error")) for record in failed), "")

    def _reply(self, records: list[dict[str, Any]]) -> tuple[str, End]:
        items = [record["item"] for record in records if record.get("type") == "item.completed"]
        counts = records[-1].get("usage") or {}
        end = End(int(counts.get("input_tokens") or 0), int(counts.get("output_tokens") or 0))
        return [str(item["text"]) for item in items if item["type"] == "agent_message"][-1], end


def agent_for(program: str) -> Agent:
    known: dict[str, type[Agent]] = {"claude": Claude, "gemini": GeminiCli, "codex": Codex}
    return known.get(program.lower().removesuffix(".exe").removesuffix(".cmd"), Agent)()


def _records(output: str) -> list[dict[str, Any]]:
    """The JSON objects that begin a line, alone or in a list. Start-up messages may stand between them."""
    records: list[dict[str, Any]] = []
    position = 0
    while start := _RECORD.search(output, position):
        try:
            found, position = json.JSONDecoder().raw_decode(output, start.end())
        except (ValueError, RecursionError):
            position = start.end() + 1
            continue
        records += [record for record in (found if isinstance(found, list) else [found]) if isinstance(record, dict)]
    return records


def _message(error: object) -> str:
    """An agent may pass on its service's error as JSON inside its own."""
    said = str(error.get("message", error) if isinstance(error, dict) else error)
    return next((_message(record["error"]) for record in _records(said) if record.get("error")), said)
