"""Parts that may not be installed: plugins found through entry points, and our own extras."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from secondbrain.errors import ConfigError

Group = Literal["models", "task_lists", "sources"]

# The modules that each extra of pyproject.toml brings.
EXTRAS = {
    "google": ("google.auth", "requests"),
    "mcp": ("mcp",),
    "speech": ("faster_whisper",),
    "vectors": ("fastembed", "numpy"),
    "web": ("fastapi", "jinja2", "nh3", "uvicorn"),
}


def names(group: Group) -> list[str]:
    from importlib.metadata import entry_points

    return sorted(entry_points(group=f"secondbrain.{group}").names)


def load(group: Group, name: str) -> Any:
    from importlib.metadata import entry_points

    for point in entry_points(group=f"secondbrain.{group}", name=name):
        try:
            return point.load()
        except Exception as error:  # someone else's code
            raise ConfigError(f"The plugin {name} ({point.value}) cannot be loaded: {error}") from error
    raise ConfigError(f"{name!r} is not among the installed {group.replace('_', ' ')}: {', '.join(names(group))}.")


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Wrap the imports of an extra, so that a missing one names the command that adds it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ConfigError(f"{purpose} needs the {extra} extra. Add it with: {install_command(extra)}") from error


def has_extra(extra: str) -> bool:
    return all(map(_is_installed, EXTRAS[extra]))


def install_command(extra: str) -> str:
    """For the installer that made this environment. It never asks a registry for a package of our name."""
    prefix = Path(sys.prefix)
    # pipx and `uv tool` install afresh, and keep only what is named.
    every = sorted({extra, *filter(has_extra, EXTRAS)})
    if (prefix / "pipx_metadata.json").exists():
        words = ["pipx", "install", "--force", *_requirement("secondbrain", every)]
    elif (receipt := prefix / "uv-receipt.toml").exists():
        words = ["uv", "tool", "install", *_requirement("secondbrain", every), *_added_with(receipt)]
    elif _is_installed("pip"):  # which sees that we are installed, and fetches only what the extra adds
        words = [sys.executable, "-m", "pip", "install", f"secondbrain[{extra}]"]
    else:
        words = ["uv", "pip", "install", "--python", sys.executable, *_requirement("secondbrain", [extra])]
    return " ".join(map(_quoted, words))


def _is_installed(module: str) -> bool:
    from importlib.util import find_spec

    try:
        return find_spec(module) is not None
    except ModuleNotFoundError:  # its parent
        return False


def _requirement(package: str, extras: Iterable[str] = ()) -> list[str]:
    """The arguments that install it from the folder, file or repository that it came from."""
    import json
    from importlib.metadata import distribution
    from urllib.parse import urlsplit
    from urllib.request import url2pathname

    wanted = f"[{','.join(extras)}]".removesuffix("[]")
    if not (origin := json.loads(distribution(package).read_text("direct_url.json") or "{}")):
        return [package + wanted]
    url = origin["url"]
    if origin.get("dir_info", {}).get("editable"):
        return ["--editable", url2pathname(urlsplit(url).path) + wanted]
    if vcs := origin.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}" + (f"@{vcs['requested_revision']}" if vcs.get("requested_revision") else "")
    return [f"{package}{wanted} @ {url}"]


def _added_with(receipt: Path) -> Iterator[str]:
    """The plugins of a `uv tool`."""
    import tomllib

    for added in tomllib.loads(receipt.read_text(encoding="utf-8"))["tool"]["requirements"][1:]:
        *editable, requirement = _requirement(added["name"], added.get("extras", ()))
        yield from ("--with-editable" if editable else "--with", requirement)


def _quoted(word: str) -> str:
    import shlex

    if sys.platform == "win32":  # its prompt knows only double quotes
        return f'"{word}"' if set(word) & set(" [&(") else word
    return shlex.quote(word)
