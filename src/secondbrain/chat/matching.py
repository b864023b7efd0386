"""Fit a clause to wordings, whatever its case."""

import re

from secondbrain.language.lexicon import lowered

Parts = dict[str, str]


def match(clause: str, *patterns: str) -> Parts | None:
    """The named parts of the first pattern that fits the whole clause, as they were typed, and `clause` itself."""
    said = lowered(clause)
    for pattern in patterns:
        if found := re.fullmatch(pattern, said, re.DOTALL):
            return {"clause": clause} | {name: clause[slice(*found.span(name))].strip() for name in found.groupdict()}
    return None
