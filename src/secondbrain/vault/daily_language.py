"""The language of the user's daily notes. Obsidian keeps that outside the vault, so the notes have to tell."""

from collections.abc import Callable, Iterable
from datetime import date, datetime, time

from secondbrain.vault.files import Vault
from secondbrain.vault.links import name_key
from secondbrain.vault.moment import Locale, format_moment, parse_moment

NAMES_COMPARED = 40  # enough to reach into another month, since `April` is not only English


def daily_notes(vault: Vault, folder: str, pattern: str) -> list[tuple[date, str]]:
    """Each with its path within `folder`, without `.md`. The newest come first."""
    paths = [""]
    for _ in pattern.split("/"):
        paths = [f"{path}/{name}" for path in paths for name in vault.names_in(f"{folder}{path}".lstrip("/"))]
    named = ((parse_moment(pattern, path[1:-3]), path[1:-3]) for path in paths if path.endswith(".md"))
    return sorted(((day, path) for day, path in named if day), reverse=True)


def by_names(locales: list[Locale], pattern: str, notes: list[tuple[date, str]]) -> list[Locale]:
    """Those that would have named the newest notes as they are named."""
    days: dict[date, set[str]] = {}
    for day, path in notes[:NAMES_COMPARED]:
        days.setdefault(day, set()).add(name_key(path))

    def fit(day: date, locale: Locale) -> int:
        written = name_key(format_moment(pattern, datetime.combine(day, time()), locale))
        # Of two notes for one day, the English one was made by a tool that knew no better.
        is_twin = len(days[day]) > 1 and written == name_key(format_moment(pattern, datetime.combine(day, time())))
        return (written in days[day]) * (1 if is_twin else 2)

    return narrowed(locales, days, fit)


def narrowed(locales: list[Locale], days: Iterable[date], fit: Callable[[date, Locale], int]) -> list[Locale]:
    """Day by day, keep those that fit best."""
    for day in days:
        if len(locales) == 1:
            break
        fits = [fit(day, locale) for locale in locales]
        best = max(fits)
        locales = [locale for locale, score in zip(locales, fits, strict=True) if score == best]
    return locales
