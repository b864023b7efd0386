"""Snowball's stemmers. The library runs them in C where PyStemmer is installed."""

import sys
from functools import lru_cache
from typing import Any

import snowballstemmer

from secondbrain.language import lexicon


@lru_cache
def stemmer(language: str) -> Any:
    """Not safe to share between threads."""
    made = snowballstemmer.stemmer(language)
    made.maxCacheSize = 0  # `words.stem` has the cache
    return made


def _version() -> str:
    if in_c := sys.modules.get("Stemmer"):
        return str(in_c.version())
    from importlib import metadata  # too slow to ask on every search

    return f"python {metadata.version('snowballstemmer')}"


# Stems change with the library, and when a language is added.
VERSION = " ".join(
    [_version(), *filter(None, (lexicon.data(code, "words").get("stemmer") for code in lexicon.known()))]
)
