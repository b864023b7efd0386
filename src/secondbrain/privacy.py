"""Which notes are private, and which servers are the user's own."""

import ipaddress
import posixpath
import re
import unicodedata
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import urlsplit

FOLDER = "private"  # is private while anything is, so that what is filed from a single private note has a place
# A local Ollama forwards `NAME:cloud` and `NAME:SIZE-cloud`. Only a proxy can offer the others, which have no weights.
_FORWARDED = (
    r"[:-]cloud$|(?:^|/)(?:(?:chat)?gpt-[3-9]|o[1-9](?:-|$)|claude-|gemini-|grok-[3-9]|text-embedding-(?:3|ada))"
)
_OWN_DOMAINS = (".localhost", ".local", ".lan", ".internal", ".home.arpa")


def is_private(path: str, patterns: Iterable[str], root: Path) -> bool:
    """A pattern matches the note or any folder above it, at any depth. `path` may also be absolute."""
    whole = _normal(posixpath.join(root.as_posix(), path))
    inside = _normal(root.as_posix()).rstrip("/") + "/"
    if not whole.startswith(inside):
        return False
    padded = f"/{whole.removeprefix(inside).strip('/')}/"
    for pattern in (form for given in patterns for form in {given, given.replace("**/", "")}):
        name = (_normal(pattern) + "/").removeprefix(inside).strip("/")
        # Compared as plain text too: brackets are common in folder names.
        if name in ("", ".") or any(
            f"/{name}{end}/" in padded or fnmatchcase(padded, f"*/{name}{end}/*") for end in ("", ".md")
        ):
            return True
    return False


def _normal(path: str) -> str:
    return posixpath.normpath(unicodedata.normalize("NFC", path).casefold().replace("\\", "/"))


def is_own_network(url: str) -> bool:
    """Judged by the address alone, with no look-up."""
    try:
        host = urlsplit(url).hostname or ""
    except ValueError:
        return False
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return host[:1].isalpha() and ("." not in host or host.endswith(_OWN_DOMAINS))


def is_hosted(url: str, model: str) -> bool:
    """Whether text leaves the user's network."""
    return not is_own_network(url) or bool(re.search(_FORWARDED, model.lower()))
