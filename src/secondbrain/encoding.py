"""Bytes to text and back, so that an edit keeps a file's encoding, BOM and line ends."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass, field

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
_LINE_END = re.compile(r"\r\n?|\n")
_STRAY = re.compile("[\ud800-\udfff]")


class NotTextError(ValueError):
    """The bytes are not text in any encoding that we read."""


@dataclass(frozen=True)
class TextFile:
    """A file's content. `text` always has `\\n` line ends and no BOM."""

    text: str = ""
    encoding: str = "utf-8"
    bom: bytes = b""
    original: str = ""  # with its own line ends, and undecodable bytes as surrogates
    odd_lines: dict[bytes, bytes] = field(default_factory=dict)  # by the bytes that we would write for them

    def encode(self, text: str) -> bytes:
        """`text` as this file would hold it. Lines that did not change keep their bytes.

        A character that its encoding has no place for is written as `&#128512;`, which Markdown shows, and we read back.
        """
        if self.original != self.text:
            text = self._with_original_lines(text)
        if not self.encoding.startswith("utf-"):
            text = re.sub(
                r"[^\0-\x7f]", lambda one: one[0] if _holds(self.encoding, one[0]) else f"&#{ord(one[0])};", text
            )
        data = text.encode(self.encoding, _error_handler(self.encoding))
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
    if not encoding.startswith("utf-"):
        original = re.sub(r"&#([1-9]\d{2,6});", lambda number: _character(encoding, number), original)
    return TextFile(clean(original), encoding, bom, original, _odd_lines(data, encoding))


def clean(text: str) -> str:
    """`text` with `\\n` line ends and nothing that UTF-8 cannot hold."""
    if "\r" in text:
        text = _LINE_END.sub("\n", text)
    return text if text.isascii() else _STRAY.sub("\ufffd", text)


def _holds(encoding: str, character: str) -> bool:
    with suppress(UnicodeError):
        return character.encode(encoding, "surrogateescape").decode(encoding, "surrogateescape") == character
    return False


def _character(encoding: str, number: re.Match[str]) -> str:
    """Only what `encode` would write in this way, so that the bytes stay the same."""
    character = chr(min(int(number[1]), 0x10FFFF))
    is_ours = ord(character) == int(number[1]) and not (_STRAY.match(character) or _holds(encoding, character))
    return character if is_ours else number[0]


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


def _odd_lines(data: bytes, encoding: str) -> dict[bytes, bytes]:
    """Shift JIS and Big5 have two codes for some characters, and Python writes only one."""
    if encoding.startswith("utf-"):
        return {}
    written = data.decode(encoding, "surrogateescape").encode(encoding, "surrogateescape")
    return {ours: own for ours, own in zip(written.splitlines(), data.splitlines(), strict=True) if ours != own}
