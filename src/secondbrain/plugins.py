"""Parts that may not be installed: plugins found through entry points, and our own extras."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from secondbrain.errors import ConfigError

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints

Group = Literal["models", "task_lists", "sources"]

# The modules that each extra of pyproject.toml brings.
EXTRAS = {
    "google": ("google.auth", "requests"),
    "mcp": ("mcp",),
    "speech": ("faster_whisper",),
    "vectors": ("fastembed", "numpy"),
    "web": ("fastapi", "jinja2", "nh3", "uvicorn", *(() if sys.platform == "linux" else ("psutil",))),
}


def names(group: Group) -> list[str]:
    return sorted(_points(group).names)


def load(group: Group, name: str) -> Any:
    for point in _points(group).select(name=name):
        try:
            return point.load()
        except Exception as error:  # someone else's code
            raise ConfigError(f"The plugin {name} ({point.value}) cannot be loaded: {error}") from error
    raise ConfigError(f"{name!r} is not among the installed {group.replace('_', ' ')}: {', '.join(names(group))}.")


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Wrap the imports of an extra, so that a missing one says how to add it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ConfigError(f"{purpose} needs the {extra} extra. {how_to_add(extra)}") from error


def has_extra(extra: str) -> bool:
    return all(map(_is_installed, EXTRAS[extra]))


def how_to_add(extra: str) -> str:
    """It names a folder, since we are not on PyPI."""
    return f"Install again from your clone, as '.[{extra}]', naming also the extras that you have."


@cache
def _points(group: Group) -> "EntryPoints":
    """Each look reads every installed package's metadata."""
    from importlib.metadata import entry_points

    return entry_points(group=f"secondbrain.{group}")


def _is_installed(module: str) -> bool:
    from importlib.util import find_spec

    try:
        return find_spec(module) is not None
    except ModuleNotFoundError:  # its parent
        return False
