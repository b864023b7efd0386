"""Vectors from Ollama, or from any server that speaks OpenAI's API."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from secondbrain.config import Settings, vectors
from secondbrain.errors import ConfigError, ServiceError
from secondbrain.index.encoders.conventions import is_english_only, prefixed, unit_rows
from secondbrain.network import Service
from secondbrain.privacy import is_hosted, is_own_network

if TYPE_CHECKING:
    from secondbrain.gate import Gate

_ADDRESSES = {"ollama": "http://localhost:11434", "openai": "https://api.openai.com/v1"}
TEXTS_PER_REQUEST = 32
QUERY_SECONDS = 10


class EndpointEncoder:
    def __init__(self, settings: Settings, gate: "Gate") -> None:
        self._provider, self._model = settings[vectors.PROVIDER], settings[vectors.MODEL]
        if not self._model:
            raise ConfigError(f"Name the embedding model of {self._provider}: brain config set vectors_model NAME")
        address, key = settings[vectors.URL] or _ADDRESSES[self._provider], settings[vectors.KEY]
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        direct = is_own_network(address)  # a proxy would carry private notes out of that network
        self._for_notes = Service("the embedding server", address, headers, timeout=120, direct=direct)
        self._for_queries = Service("the embedding server", address, headers, QUERY_SECONDS, attempts=1, direct=direct)
        self._gate = gate
        self.name = f"{self._provider}:{self._model}"
        self.is_hosted = is_hosted(address, self._model)
        self.english_only = is_english_only(self._model)

    def encode(self, texts: Sequence[str], is_query: bool = False) -> NDArray[np.float32]:
        inputs = [self._gate.prompt(text).text for text in prefixed(self._model, texts, is_query)]
        service = self._for_queries if is_query else self._for_notes
        batches = (inputs[first : first + TEXTS_PER_REQUEST] for first in range(0, len(inputs), TEXTS_PER_REQUEST))
        return np.concatenate([self._request(service, batch) for batch in batches])

    def _request(self, service: Service, inputs: list[str]) -> NDArray[np.float32]:
        is_ollama = self._provider == "ollama"
        reply = service.request(
            "POST", "api/embed" if is_ollama else "embeddings", json={"model": self._model, "input": inputs}
        )
        if reply.is_error:
            advice = {
                401: "Check vectors_api_key.",
                404: f"Run: ollama pull {self._model}" if is_ollama else "Check vectors_url and vectors_model.",
            }.get(reply.status_code, "")
            raise ServiceError(f"The embedding server answered {reply.status_code} for {self._model}. {advice}".strip())
        try:
            body = reply.json()
            if is_ollama:
                matrix = unit_rows(body["embeddings"])
            else:
                matrix = unit_rows([item["embedding"] for item in sorted(body["data"], key=lambda item: item["index"])])
        except (ValueError, KeyError, TypeError) as error:
            raise ServiceError("The embedding server's reply holds no vectors. Check vectors_url.") from error
        if len(matrix) != len(inputs):
            raise ServiceError(f"The embedding server gave {len(matrix)} vectors for {len(inputs)} texts.")
        return matrix
