"""Where the encoder's files are, and whether they are whole."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from secondbrain import atomic
from secondbrain.errors import BrainError
from secondbrain.paths import expanded, is_file

NAME = "ibm-granite/granite-embedding-97m-multilingual-r2"
REVISION = "d0638e6c9b1f30388df3fd3187951b547c422883"
# Our weights fit these bytes and no others.
FILES = {
    "tokenizer.json": (25_301_672, "4f2842d568e2724370aec203652a42ac783c7937f8347a1a2cc7506d71f1582f"),
    "model.safetensors": (194_889_568, "f3ea88b230492811046145513710e76b4cc8c2ad49e8708da0e7247e548903be"),
}
MEGABYTES = round(sum(size for size, _ in FILES.values()) / 1e6)


def hub_cache() -> Path:
    """Where Hugging Face's client keeps models. It is worked out here, since a capture cannot afford that import."""
    home = os.environ.get("HF_HOME") or f"{os.environ.get('XDG_CACHE_HOME') or '~/.cache'}/huggingface"
    return expanded(os.environ.get("HF_HUB_CACHE") or f"{home}/hub")


def repository() -> Path:
    return hub_cache() / f"models--{NAME.replace('/', '--')}"


def fetched() -> list[Path]:
    """The revisions that have every file."""
    folders = sorted(repository().glob("snapshots/*"), key=lambda folder: folder.name != REVISION)
    return [folder for folder in folders if all(is_file(folder / name) for name in FILES)]


def flaw(folder: Path, note: Path | None = None) -> str:
    """Empty if there is none. Files that passed are noted in `note`, and are not read again until they change."""
    try:
        seen = {name: (folder / name).stat() for name in FILES}
        mark = repr((str(folder), [(each.st_size, each.st_mtime_ns) for each in seen.values()])).encode()
        if note and is_file(note) and note.read_bytes() == mark:
            return ""
        if damaged := next((name for name in FILES if not is_whole(folder / name)), None):
            return f"{folder / damaged} is damaged, or is not that of {NAME}."
    except OSError as error:
        return f"Cannot read {error.filename}: {error.strerror}."
    if note:
        with suppress(BrainError, OSError):
            atomic.write(note, mark)
    return ""


def is_whole(file: Path) -> bool:
    size, digest = FILES[file.name]
    with file.open("rb") as stream:
        return file.stat().st_size == size and hashlib.file_digest(stream, "sha256").hexdigest() == digest
