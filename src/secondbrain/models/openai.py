"""Any server with OpenAI's chat completions: OpenAI, OpenRouter, llama.cpp, LM Studio, vLLM."""

import base64
from collections.abc import Iterator
from typing import Any

from secondbrain.config import Settings
from secondbrain.config import models as config
from secondbrain.errors import ConfigError
from secondbrain.models.provider import End, Reply, Request
from secondbrain.models.stream import RefusedError, Server
from secondbrain.privacy import is_hosted

# Servers differ in which of these they take. One that a refusal names is left out from then on.
_OPTIONAL = {
    "max_tokens": ("max_tokens",),
    "max_completion_tokens": ("max_completion_tokens", "max_tokens"),  # it may be more than the model allows
    "temperature": ("temperature",),
    "stream_options": ("stream_options",),
    "response_format": ("response_format", "json_schema"),
}


class OpenAI:
    def __init__(self, name: str, url: str, key: str) -> None:
        self.name = name
        self.hosted = is_hosted(url, name)
        self.context = 32_768 if self.hosted else 4096  # this API can neither set nor tell it
        advice = {
            None: "Check that it runs, and the openai_api_url setting.",
            401: "Check OPENAI_API_KEY.",
            404: f"Check that it has the model {name}, and that openai_api_url ends as its manual says, often in /v1.",
        }
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._server = Server("the OpenAI-compatible server", url, advice, headers)
        self._refused: set[str] = set()

    def generate(self, request: Request) -> Reply:
        while True:
            body = self._body(request)
            try:
                yield from self._server.stream("chat/completions", body, request.timeout, _read)
                return
            except RefusedError as error:
                named = {key for key, words in _OPTIONAL.items() if key in body and any(w in str(error) for w in words)}
                if not named:
                    raise
                self._refused |= named

    def _body(self, request: Request) -> dict[str, Any]:
        content: Any = request.prompt
        if request.images:
            urls = (
                f"data:{image.media_type};base64,{base64.b64encode(image.data).decode()}" for image in request.images
            )
            content = [
                {"type": "text", "text": content},
                *({"type": "image_url", "image_url": {"url": u}} for u in urls),
            ]
        user = {"role": "user", "content": content}
        limit = request.max_tokens + request.reasoning_tokens
        body = {
            "model": self.name,
            "messages": [{"role": "system", "content": request.system}, user] if request.system else [user],
            "stream": True,
            "stream_options": {"include_usage": True},
            "temperature": 0,
            "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens": limit,
        }
        if request.schema:
            body["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "reply", "schema": request.schema},
            }
        return {key: value for key, value in body.items() if key not in self._refused}


def _read(records: Iterator[Any]) -> Iterator[str | End]:
    reason = None
    counts: dict[str, Any] = {}
    for record in records:
        counts = record.get("usage") or counts
        for choice in record.get("choices") or []:
            yield _text((choice.get("delta") or choice.get("message") or {}).get("content") or "")
            reason = choice.get("finish_reason") or reason
    if reason == "content_filter":
        raise RefusedError("The server's content filter stopped the reply.")
    if reason:
        yield End(int(counts.get("prompt_tokens") or 0), int(counts.get("completion_tokens") or 0), reason == "length")


def _text(content: Any) -> str:
    """Some servers send a list of parts, with the reasoning among them."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return str(content)


def connect(name: str, settings: Settings) -> OpenAI:
    if not name:
        raise ConfigError("An OpenAI-compatible server needs the name of a model. Set the model to openai:NAME.")
    return OpenAI(name, settings[config.OPENAI_API_URL], settings[config.OPENAI_API_KEY])
