"""A model that runs in this process, through fastembed."""

import os
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from secondbrain.errors import ConfigError, ServiceError
from secondbrain.index.encoders.conventions import is_english_only, prefixed, unit_rows
from secondbrain.plugins import needs_extra

if TYPE_CHECKING:
    from fastembed import TextEmbedding

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"  # docs/ask.md says why
_loading = threading.Lock()


class LocalEncoder:
    is_hosted = False

    def __init__(self, model: str, folder: Path) -> None:
        self.name = model or DEFAULT_MODEL
        self.english_only = is_english_only(self.name)
        self._folder = folder

    def encode(self, texts: Sequence[str], is_query: bool = False) -> NDArray[np.float32]:
        with _loading:
            model = _load(self.name, self._folder)
        # One at a time: on a CPU, padding a batch costs more than batching saves, and memory stays flat.
        return unit_rows(list(model.embed(prefixed(self.name, texts, is_query), batch_size=1)))


@lru_cache(maxsize=1)
def _load(name: str, folder: Path) -> "TextEmbedding":
    for switch in ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY"):
        os.environ.setdefault(switch, "1")
    with needs_extra("vectors", "Search by meaning"):
        from fastembed import TextEmbedding
        from fastembed.common.model_description import ModelSource, PoolingType

    if name.lower() not in {model["model"].lower() for model in TextEmbedding.list_supported_models()}:
        if name != DEFAULT_MODEL:
            raise ConfigError(f"fastembed has no model {name!r}. Set vectors_model to one on its list, or unset it.")
        TextEmbedding.add_custom_model(
            name, PoolingType.MEAN, True, ModelSource(hf=name), dim=384, model_file="onnx/model_quantized.onnx"
        )
    try:
        # One thread leaves the machine usable while a large vault is embedded.
        return TextEmbedding(name, str(folder), threads=1)
    except Exception as error:  # it passes on whatever its downloader or runtime raises
        raise ServiceError(f"Cannot load the embedding model {name}: {error}") from error
