"""From a file to its turns. The format is told by what the file holds, wherever it lies."""

import json
import re
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from pathlib import Path

from secondbrain.encoding import NotTextError
from secondbrain.errors import BrainError
from secondbrain.memory.logs import claude_code, codex, gemini, hermes, plain, transcript
from secondbrain.memory.logs.streams import Stream, check_packing, file_opener
from secondbrain.memory.logs.turns import Tally, Turn
from secondbrain.models import OWN_PROMPT_MARKER

TEXT_SUFFIXES = (".md", ".markdown", ".txt")
SUFFIXES = (".jsonl", ".ndjson", ".json", ".jsonl.zst", ".zip", ".db", *TEXT_SUFFIXES)
CONVERSATIONS = re.compile(r"(?i)(^|/)conversations(-\d+)?\.jsonl?$")  # in an export
RECORDS_SNIFFED = 200
_AGENTS = (claude_code, codex, gemini)


class UnreadableLogError(BrainError):
    """The file as a whole cannot be read."""


def read_turns(path: Path, tally: Tally) -> Iterator[Turn]:
    """Without our own calls to an agent, and its replies to them."""
    ours = None
    try:
        for turn in _by_kind(path, tally):
            if turn.role == "user":
                ours = turn.conversation if OWN_PROMPT_MARKER in turn.text else None
            if ours != turn.conversation:
                yield turn
    except (OSError, NotTextError, sqlite3.Error, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise UnreadableLogError(getattr(error, "strerror", None) or str(error)) from error


def _by_kind(path: Path, tally: Tally) -> Iterator[Turn]:
    suffix = path.suffix.lower()
    if suffix == ".db":
        yield from hermes.read(path, tally)
    elif suffix == ".zip":
        yield from _archive(path, tally)
    else:
        stream = Stream(file_opener(path))
        if suffix in TEXT_SUFFIXES:
            yield from transcript.read(stream, tally)
        elif re.match(r"\s*\[\s*\{", stream.head) or (suffix == ".json" and not _has_lines(stream.head)):
            yield from _document(stream, tally)
        else:
            yield from _lines(stream, tally)


def _archive(path: Path, tally: Tally) -> Iterator[Turn]:
    with zipfile.ZipFile(path) as archive:
        names = sorted(name for name in archive.namelist() if CONVERSATIONS.search(name))
        if not names:
            raise UnreadableLogError("not an export of ChatGPT or Claude.ai: it has no conversations.json")
        members = list(map(archive.getinfo, names))
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            raise UnreadableLogError("it is not packed the usual way. Unpack it first")  # zipfile bounds no other
        check_packing(path, sum(member.file_size for member in members))
        for name in names:
            read = _lines if name.lower().endswith(".jsonl") else _document
            yield from read(Stream(partial(archive.open, name)), tally)


def _has_lines(head: str) -> bool:
    first, _, rest = head.strip().partition("\n")
    with suppress(ValueError, RecursionError):
        return bool(rest) and isinstance(json.loads(first), dict)
    return False


def _lines(stream: Stream, tally: Tally) -> Iterator[Turn]:
    with closing(stream.records(Tally())) as records:
        sample = (record for _, record in islice(records, RECORDS_SNIFFED))
        read = next((agent.read for record in sample for agent in _AGENTS if agent.recognises(record)), None)
    yield from read(stream, tally) if read else plain.read((record for _, record in stream.records(tally)), tally)


def _document(stream: Stream, tally: Tally) -> Iterator[Turn]:
    if stream.head.lstrip().startswith("["):
        yield from plain.read(stream.items("item", tally), tally)
        return
    facts = stream.outline()
    if listed := next((key for key in plain.MESSAGE_LISTS if facts.get(key) == []), None):
        yield from plain.session(facts, stream.items(f"{listed}.item", tally), tally)
    else:
        yield from plain.read(stream.items("", tally), tally)
