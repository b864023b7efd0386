"""What embedding models expect of their input, and what we expect of their output."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from secondbrain.index.contrast import unit

# Part of a model's name: what it was trained to see before a query, and before a passage.
_PREFIXES = {
    "e5-": ("query: ", "passage: "),
    "nomic-embed": ("search_query: ", "search_document: "),
    "embeddinggemma": ("task: search result | query: ", "title: none | text: "),
}


def prefixed(model: str, texts: Sequence[str], is_query: bool) -> list[str]:
    query, passage = next((pair for part, pair in _PREFIXES.items() if part in model.lower()), ("", ""))
    return [(query if is_query else passage) + text for text in texts]


def is_english_only(model: str) -> bool:
    return any(part in model.lower() for part in ("all-minilm", "all-mpnet", "-en-", "english", "potion-base"))


def unit_rows(rows: Any) -> NDArray[np.float32]:
    return unit(np.nan_to_num(np.array(rows, dtype=np.float32)))
