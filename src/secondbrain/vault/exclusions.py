"""Obsidian's "Excluded files": each is the start of a path or a /regular expression/, in any case."""

import re
from collections.abc import Callable
from contextlib import suppress

from secondbrain.vault.links import name_key

EXCLUDED = "excluded in Obsidian"
_MOST_SECONDS = 0.2


class Exclusions:
    def __init__(self, filters: object, our_places: Callable[[], dict[str, str]] = dict) -> None:
        """`our_places` gives each folder or note that we write to, with a note in it.

        A filter that would hide that note spares the place: a capture that is not read is never filed.
        """
        listed = filters if isinstance(filters, list) else []
        self.filters = [text for item in listed if isinstance(item, str) and (text := item.strip())]
        places = our_places() if self.filters else {}
        # Every file is asked about, and most can be let through by one look at the start of their paths.
        self._starts = ("",) if any(map(_is_pattern, self.filters)) else tuple(map(name_key, self.filters))
        self._rules = [
            (matches, [place for place, note in places.items() if matches(note)])
            for matches in map(_matcher, self.filters)
        ]

    @property
    def spared(self) -> list[str]:
        return sorted({place for _, places in self._rules for place in places})

    def hides(self, path: str) -> bool:
        """A folder's path ends in `/`, and is hidden only if all in it is."""
        return name_key(path).startswith(self._starts) and any(
            matches(path) and not any(path.startswith(place) or place.startswith(path) for place in places)
            for matches, places in self._rules
        )


def _is_pattern(text: str) -> bool:
    return len(text) > 2 and text[0] == text[-1] == "/"


def _matcher(text: str) -> Callable[[str], bool]:
    if not _is_pattern(text):
        start = name_key(text)
        return lambda path: name_key(path).startswith(start)
    import regex  # `re` does not know JavaScript's named groups, and cannot be stopped

    try:
        usable = [regex.compile(text[1:-1], regex.IGNORECASE)]
    except regex.error:
        usable = []  # Obsidian passes it over too
    looks_ahead = re.search(r"\$|\(\?!|\\[bB]", text)  # so a folder's path says nothing of the paths in it

    def matches(path: str) -> bool:
        if not usable or (looks_ahead and path.endswith("/")):
            return False
        with suppress(TimeoutError):
            return bool(usable[0].search(name_key(path), timeout=_MOST_SECONDS))
        usable.clear()
        return False

    return matches
