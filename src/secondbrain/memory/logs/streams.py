"""Files as streams of lines or JSON values, so that memory does not grow with a log's size."""

import io
import json
import shutil
import subprocess
from collections.abc import Callable, Container, Generator, Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import accumulate
from pathlib import Path
from typing import IO, Any

from secondbrain.encoding import decode
from secondbrain.memory.logs.turns import Record, Tally

MAX_RECORD = 16 * 1024 * 1024  # characters
MAX_NESTING = 1000  # ijson's memory grows with the square of it
MAX_PACKING = 200  # times its own size that an archive may unpack to; text packs 5 to 20 times
ANY_PACKING_BYTES = 64 * 1024 * 1024  # up to here it may unpack further
HEAD_BYTES = 256 * 1024  # the encoding is told from these
_STEPS = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_NO_STEPS = bytes(byte for byte in range(256) if byte not in _STEPS)

Opener = Callable[[], AbstractContextManager[IO[bytes]]]


class Stream:
    """Text that can be read more than once. Some formats say only at the end which records count."""

    def __init__(self, opener: Opener) -> None:
        self._opener = opener
        with opener() as file:
            head = file.read(HEAD_BYTES)
        if len(head) == HEAD_BYTES:  # do not judge by half a character
            head = head[:-4] if b"\0" in head[:100] else head.rstrip(bytes(range(128, 256)))
        # A crash leaves runs of zeros in a log, which is still text around them.
        sample = decode(head if head.startswith((b"\xff\xfe", b"\0\0\xfe")) else head.replace(b"\0" * 4, b""))
        self.head, self._encoding, self._bom = sample.text, sample.encoding, len(sample.bom)

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        with self._opener() as file:
            file.read(self._bom)
            text = io.TextIOWrapper(file, self._encoding, "replace")
            try:
                yield text
            finally:
                text.detach()  # the opener closes the file

    def lines(self, tally: Tally) -> Iterator[str]:
        """One that is past the limit comes as a blank line, so that the rest keep their numbers."""
        with self.text() as text:
            for number, line in enumerate(iter(lambda: text.readline(MAX_RECORD), ""), 1):
                if len(line) < MAX_RECORD or line.endswith("\n"):
                    yield line
                    continue
                tally.damaged_line(number)
                while line and not line.endswith("\n"):
                    line = text.readline(HEAD_BYTES)
                yield "\n"

    def records(self, tally: Tally, only: Container[int] | None = None) -> Generator[tuple[int, Record], None, None]:
        """The JSON object of each line, with the line's number."""
        for number, line in enumerate(self.lines(tally)):
            if (only is not None and number not in only) or line.isspace():
                continue
            try:
                record = json.loads(line.lstrip("\0\ufeff"), strict=False)
            except (ValueError, RecursionError):
                if line.endswith("\n"):  # else the agent is still writing it, and it is read when the file has grown
                    tally.damaged_line(number + 1)
                continue
            if isinstance(record, dict):
                yield number, record
            else:
                tally.unknown += 1

    def items(self, prefix: str, tally: Tally) -> Iterator[Any]:
        """The values at one of ijson's prefixes, up to the place where the document is damaged."""
        import ijson

        with self.text() as text:
            feed = _Feed(text)
            try:
                for item in ijson.items(feed, prefix, use_float=True):
                    feed.since_item = 0
                    yield item
            except (ijson.JSONError, ValueError):
                tally.damaged += 1

    def outline(self) -> Record:
        """The plain values in the top two levels of a JSON object, with an empty list or object for the rest."""
        import ijson

        found: Record = {}
        with self.text() as text:
            feed = _Feed(text)
            try:
                for prefix, event, value in ijson.parse(feed, use_float=True):
                    feed.since_item = 0
                    if prefix.count(".") < 2 and event in ("string", "number", "start_array", "start_map"):
                        found.setdefault(prefix, {"start_array": [], "start_map": {}}.get(event, value))
                    elif len(prefix) > 100_000:  # ijson repeats each key for all that is nested in it
                        break
            except (ijson.JSONError, ValueError):
                pass  # counted when the items are read
        return found


class _Feed:
    """UTF-8 for ijson, which stops when one value grows or nests past the limit."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self.since_item = self._depth = self._quotes = 0

    def read(self, size: int) -> bytes:
        self.since_item += size
        if self.since_item > 2 * MAX_RECORD:
            raise ValueError("a record is past the limit")
        text = self._text.read(size)
        if (len(text) - len(text.rstrip("\\"))) % 2:  # keep an escape whole
            text += self._text.read(1)
        self._check_depth(data := text.encode())
        return data

    def _check_depth(self, data: bytes) -> None:
        pieces = data.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"')
        brackets = b"".join(pieces[self._quotes % 2 :: 2]).translate(None, _NO_STEPS)  # those outside strings
        depths = list(accumulate(map(_STEPS.__getitem__, brackets), initial=self._depth))
        self._depth, self._quotes = depths[-1], self._quotes + len(pieces) - 1
        if max(depths) > MAX_NESTING:
            raise RecursionError(f"its JSON nests deeper than {MAX_NESTING:,} levels")


def check_packing(archive: Path, unpacked_bytes: int) -> None:
    if unpacked_bytes > max(ANY_PACKING_BYTES, MAX_PACKING * archive.stat().st_size):
        raise OSError(f"it unpacks to more than {MAX_PACKING} times its size. If it is yours, unpack it first")


def file_opener(path: Path) -> Opener:
    if path.suffix.lower() != ".zst":
        return lambda: path.open("rb")
    with _unpacked(path) as file:  # it need not state its size, and counting is far quicker than parsing
        for size in accumulate(map(len, iter(lambda: file.read(HEAD_BYTES), b""))):
            check_packing(path, size)
    return lambda: _unpacked(path)


@contextmanager
def _unpacked(path: Path) -> Iterator[IO[bytes]]:
    """Codex compresses its older logs, and Python reads that format only from 3.14 on."""
    if not (program := shutil.which("zstd")):
        raise OSError("reading it needs the zstd program")
    with (
        path.open("rb") as packed,
        subprocess.Popen([program, "-dc"], stdin=packed, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process,
    ):
        assert process.stdout
        try:
            yield process.stdout
            if not process.stdout.read(1) and process.wait():
                raise OSError("zstd cannot unpack it")
        finally:
            process.kill()
