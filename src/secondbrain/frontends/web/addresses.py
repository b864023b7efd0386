"""Where things are on the page."""

from pathlib import Path
from urllib.parse import quote, urlencode


def url(path: str, /, **query: object) -> str:
    """Without the values that are empty."""
    given = urlencode({name: value for name, value in query.items() if value})
    return f"{quote(path)}{'?' if given else ''}{given}"


def name_in(path: str) -> str:
    """What a person calls the file."""
    return path.rpartition("/")[2].removesuffix(".md")


def note_url(path: str, **query: object) -> str:
    """With `line`, `to`, `quote` or `at`, that place is marked."""
    return url(f"/app/notes/{path}", **query)


def file_url(path: str) -> str:
    return f"/app/files/{quote(path)}"


def search_url(words: str) -> str:
    return f"/app/search?{urlencode({'q': words})}"


def obsidian_url(root: Path, path: str) -> str:
    """By the vault's name, which is the same on a phone, where its place on disk is not."""
    return f"obsidian://open?{urlencode({'vault': root.name, 'file': path}, quote_via=quote)}"
