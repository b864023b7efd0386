"""Google's Gemini API."""

import base64
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from secondbrain.config import Settings
from secondbrain.config import models as config
from secondbrain.models.provider import REASONING_TOKENS, End, ModelError, Reply, Request
from secondbrain.models.stream import Server

# What its schemas may safely hold: bounds on nested lists can be refused as too complex. The rest is still enforced
# when the reply is validated.
_KEYWORDS = frozenset(
    "$defs $ref type format title description enum items prefixItems minimum maximum"
    " anyOf oneOf properties additionalProperties required".split()
)


class Gemini:
    hosted = True
    context = 131_072  # the models hold more, but every token is paid for

    def __init__(self, name: str, url: str, key: str) -> None:
        self.name, self._has_key = name, bool(key)
        advice = {
            None: "Check the network, and the gemini_api_url setting.",
            401: "Check GEMINI_API_KEY.",
            403: "Check GEMINI_API_KEY.",
            404: "Set the model to gemini:NAME, with a name that Google still serves.",
        }
        self._server = Server("Gemini", url, advice, {"x-goog-api-key": key})

    def generate(self, request: Request) -> Reply:
        if not self._has_key:
            raise ModelError("Gemini needs a key. Set GEMINI_API_KEY.")
        images = [
            {"inlineData": {"mimeType": image.media_type, "data": base64.b64encode(image.data).decode()}}
            for image in request.images
        ]
        # Its replies have room of their own, so the context does not bound its reasoning.
        options: dict[str, Any] = {"maxOutputTokens": request.max_tokens + REASONING_TOKENS}
        if request.schema:
            options |= {"responseMimeType": "application/json", "responseJsonSchema": _supported(request.schema)}
        body = {
            "contents": [{"role": "user", "parts": [*images, {"text": request.prompt}]}],
            "generationConfig": options,
        }
        if request.system:
            body["systemInstruction"] = {"parts": [{"text": request.system}]}
        # Aliases such as gemini-flash-latest exist only in v1beta.
        path = f"v1beta/models/{quote(self.name, safe='')}:streamGenerateContent?alt=sse"
        return self._server.stream(path, body, request.timeout, _read)


def _supported(schema: Any) -> Any:
    if isinstance(schema, list):
        return [_supported(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    kept: dict[str, Any] = {"enum": [schema["const"]]} if "const" in schema else {}
    for key, value in schema.items():
        if key in ("properties", "$defs"):
            kept[key] = {name: _supported(item) for name, item in value.items()}
        elif key in _KEYWORDS:
            kept[key] = _supported(value)
    if "" in kept.get("enum", ()):  # which it may refuse
        del kept["enum"]
    return kept


def _read(records: Iterator[Any]) -> Iterator[str | End]:
    reason = None
    counts: dict[str, Any] = {}
    for record in records:
        counts = record.get("usageMetadata") or counts
        reason = record.get("promptFeedback", {}).get("blockReason") or reason
        for candidate in record.get("candidates", [])[:1]:
            parts = candidate.get("content", {}).get("parts", [])
            yield "".join(part.get("text", "") for part in parts if not part.get("thought"))
            reason = candidate.get("finishReason") or reason
    if reason not in (None, "STOP", "MAX_TOKENS"):
        raise ModelError(f"Gemini declined to reply ({reason}). Reword the request, or use another model.")
    if reason:
        written = int(counts.get("candidatesTokenCount", 0)) + int(counts.get("thoughtsTokenCount", 0))
        yield End(int(counts.get("promptTokenCount", 0)), written, reason == "MAX_TOKENS")


def connect(name: str, settings: Settings) -> Gemini:
    name = name.removeprefix("models/") or "gemini-flash-latest"
    return Gemini(name, settings[config.GEMINI_API_URL], settings[config.GEMINI_API_KEY])
