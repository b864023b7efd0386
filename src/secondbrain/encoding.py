"""Bytes to text and back, so that an edit keeps a file's encoding, BOM and line ends."""

import codecs
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from secondbrain.diffing import fewest_edits

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# Each one more is another way to misread a short note.
_COMMON = "utf-8 utf-16-le utf-16-be cp1250 cp1251 cp1252 koi8-r gb18030 big5 cp932 euc-jp cp949".split()
_LATIN = ("cp1250", "cp1252")
SURE_FROM = 16  # bytes outside ASCII
_LINE_END = re.compile(r"\r\n?|\n")
_STRAY = re.compile("[\ud800-\udfff]")


class NotTextError(ValueError):
    """The bytes are not text in any encoding that we read."""


class TextFile(NamedTuple):
    """A file's content. `text` always has `\\n` line ends and no BOM."""

    text: str = ""
    encoding: str = "utf-8"
    bom: bytes = b""
    original: str = ""  # with its own line ends, and undecodable bytes as surrogates
    odd_lines: Mapping[bytes, bytes] = {}  # by the bytes that we would write for them
    is_doubtful: bool = False  # too few accents to tell the two Latin encodings apart, so a later reading may differ

    def encode(self, text: str) -> bytes:
        """`text` as this file would hold it. Lines that did not change keep their bytes."""
        if self.original != self.text:
            text = self._with_original_lines(text)
        data = _encoded(text, self.encoding, self.is_doubtful)
        if self.odd_lines:
            data = re.sub(rb"[^\r\n]+", lambda line: self.odd_lines.get(line[0], line[0]), data)
        return self.bom + data

    def _with_original_lines(self, text: str) -> str:
        ends = _LINE_END.findall(self.original)
        usual = max(("\n", "\r\n", "\r"), key=ends.count)
        if len(set(ends)) <= 1 and not _STRAY.search(self.original):
            return text.replace("\n", usual)
        old, ends, lines = _LINE_END.split(self.original), [*ends, usual], text.split("\n")
        new, read = [(line, usual) for line in lines], self.text.split("\n")
        for _, start, end, first, last in fewest_edits(read, lines):
            if end - start == 1:  # of the lines that took its place, one may be the same line, added to
                first = next((now for now in range(first, last) if lines[now].startswith(read[start])), first)
            for was, now in zip(range(start, end), range(first, last), strict=False):
                is_kept = lines[now].startswith(read[was])
                new[now] = (old[was] + lines[now][len(old[was]) :] if is_kept else lines[now], ends[was])
        pieces = [piece for pair in new for piece in pair][:-1]
        for n in range(1, len(pieces) - 2, 2):
            if pieces[n : n + 3] == ["\r", "", "\n"]:  # side by side they would read as one line end
                pieces[n + 2] = "\r"
        return "".join(pieces)


def decode(data: bytes) -> TextFile:
    """By the BOM, else as UTF-8, else in the common encoding that fits best."""
    bom, encoding = next(((bom, name) for bom, name in _BOMS if data.startswith(bom)), (b"", ""))
    encoding = encoding or _encoding_of(data)
    try:
        original = data[len(bom) :].decode(encoding, _error_handler(encoding))
    except UnicodeDecodeError as error:
        raise NotTextError(f"damaged {encoding} text at byte {error.start}") from error
    if encoding.startswith("utf-"):
        return TextFile(clean(original), encoding, bom, original)
    original = re.sub(r"&#([1-9]\d{2,6});", _character, original)
    is_doubtful = encoding in _LATIN and sum(byte > 127 for byte in data) < SURE_FROM
    # We would write the user's own `&#169;` otherwise, and also the second code that some Asian characters have.
    lines = zip(_encoded(original, encoding, is_doubtful).splitlines(), data.splitlines(), strict=True)
    odd_lines = {ours: own for ours, own in lines if ours != own}
    return TextFile(clean(original), encoding, bom, original, odd_lines, is_doubtful)


def clean(text: str) -> str:
    """`text` with `\\n` line ends and nothing that UTF-8 cannot hold."""
    if "\r" in text:
        text = _LINE_END.sub("\n", text)
    return text if text.isascii() else _STRAY.sub("\ufffd", text)


def _encoded(text: str, encoding: str, is_doubtful: bool) -> bytes:
    """What the encoding has no sure place for is written as `&#128512;`, which Markdown shows and we read back."""

    def written(found: re.Match[str]) -> str:
        with suppress(UnicodeError):
            data = found[0].encode(encoding, "surrogateescape")
            if _STRAY.match(found[0]) or all(
                data.decode(each) == found[0] for each in (_LATIN if is_doubtful else [encoding])
            ):
                return found[0]
        return f"&#{ord(found[0])};"

    text = text if encoding.startswith("utf-") else re.sub(r"[^\0-\x7f]", written, text)
    return text.encode(encoding, _error_handler(encoding))


def _character(number: re.Match[str]) -> str:
    code = int(number[1])
    return chr(code) if 127 < code < 0xD800 or 0xDFFF < code <= 0x10FFFF else number[0]


def _error_handler(encoding: str) -> str:
    return "surrogatepass" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"


def _encoding_of(data: bytes) -> str:
    if _is_utf8(data):
        return "utf-8"
    import chardet

    fits = chardet.detect_all(
        data, ignore_threshold=True, max_bytes=len(data), include_encodings=_COMMON, compat_names=False
    )
    # Windows-1252 is the commonest, so it wins a tie, as for "£5".
    found = max(fits, key=lambda fit: (fit["confidence"], fit["encoding"] == "cp1252"))["encoding"]
    if found is None:
        raise NotTextError("not a text file")
    return found


def _is_utf8(data: bytes) -> bool:
    """A few damaged bytes are allowed: for one of them, chardet would take all of a Russian note for Windows-1251."""
    if data.count(0) > 1 + len(data) // 500:  # UTF-16 or no text, though zeros are valid UTF-8
        return False
    text = data.decode(errors="ignore")
    damaged = len(data) - len(text.encode())
    return not damaged or damaged < len(text) - len(text.encode("ascii", "ignore"))
