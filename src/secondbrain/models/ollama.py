"""Ollama's own API: the only one through which the context size can be set."""

import base64
from collections.abc import Iterator
from typing import Any

from secondbrain.config import Settings
from secondbrain.config import models as config
from secondbrain.models.provider import End, ModelError, Reply, Request
from secondbrain.models.stream import Server
from secondbrain.privacy import is_hosted


class Ollama:
    context = 8192

    def __init__(self, name: str, url: str) -> None:
        self.name = name
        self.hosted = is_hosted(url, name)
        advice = {None: "Start it with `ollama serve`, or set ollama_url.", 404: f"Get it with `ollama pull {name}`."}
        self._server = Server("Ollama", url, advice)

    def generate(self, request: Request) -> Reply:
        user: dict[str, Any] = {"role": "user", "content": request.prompt}
        if request.images:
            self._require_sight(request.timeout)
            user["images"] = [base64.b64encode(image.data).decode() for image in request.images]
        limit = request.max_tokens + request.reasoning_tokens
        body: dict[str, Any] = {
            "model": self.name,
            "messages": [{"role": "system", "content": request.system}, user] if request.system else [user],
            "options": {"num_ctx": request.context, "num_predict": limit, "temperature": 0},
            # Left to itself, Ollama drops the start of a long prompt and says nothing.
            "truncate": False,
            "shift": False,
        }
        # Reasoning takes minutes on a laptop. But some models keep to a schema only when they are left to reason.
        if not request.is_repair:
            body["think"] = False
        if request.schema:
            body["format"] = request.schema
        return self._server.stream("api/chat", body, request.timeout, _read)

    def _require_sight(self, timeout: float) -> None:
        """Ollama may drop an image in silence, and the model then describes one that it makes up."""
        abilities = list(self._server.stream("api/show", {"model": self.name}, timeout, _abilities))
        if abilities and "vision" not in abilities:
            raise ModelError(
                f"Ollama's {self.name} cannot see images. Set vision_model to a model that can, or to off."
            )


def _abilities(records: Iterator[Any]) -> Iterator[str]:
    for record in records:
        yield from record.get("capabilities") or ()


def _read(records: Iterator[Any]) -> Iterator[str | End]:
    for record in records:
        yield str(record.get("message", {}).get("content") or "")
        if record["done"]:
            counts = int(record.get("prompt_eval_count") or 0), int(record.get("eval_count") or 0)
            yield End(*counts, cut=record.get("done_reason") == "length")


def connect(name: str, settings: Settings) -> Ollama:
    url = settings[config.OLLAMA_URL]
    return Ollama(name or "llama3.2", url if "://" in url else f"http://{url}")
