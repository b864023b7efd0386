"""Any document's bytes as text."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from secondbrain.encoding import NotTextError, clean
from secondbrain.formats import exports, html, subtitles, word
from secondbrain.formats.pdf import is_pdf, read_pdf
from secondbrain.formats.text import Part, Text

MAX_CHARACTERS = 1_000_000
MAX_DEPTH = 3  # of mail that is attached to mail
TOO_MUCH_MEMORY = "it takes too much memory to read"
ZIP = b"PK\x03\x04"  # how an archive begins, and so a .docx
_UNSEEN = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0b\x0e-\x1f\x7f\xad\ufeff]")
_BY_ENDING: dict[str, Callable[[str], Text]] = {
    "csv": exports.read_table,
    "tsv": exports.read_table,
    "json": exports.read_json,
    "enex": exports.read_xml,
    "xml": exports.read_xml,
    "html": html.read_html,
    "htm": html.read_html,
    "xhtml": html.read_html,
}


def read(data: bytes, name: str, charset: str | None = None, *, is_web_page: bool = False, depth: int = 0) -> Text:
    """The form is told from the bytes, and else from the name's ending. Of a web page only the article is read.

    Raises `NotTextError`, with the cause, for a file that is damaged, locked, too large or without text.
    """
    ending = name.rpartition(".")[2].lower() if "." in name else ""
    try:
        text = _read(data, ending, charset, is_web_page, depth)
    except NotTextError:
        raise
    except MemoryError:
        raise NotTextError(TOO_MUCH_MEMORY) from None
    except Exception as error:  # a damaged file can raise nearly anything in a parser
        cause = " ".join(str(error).split())[:100] or type(error).__name__
        raise NotTextError(f"the {'PDF' if is_pdf(data) else 'file'} is damaged ({cause})") from error
    return _tidied(text)


def _read(data: bytes, ending: str, charset: str | None, is_web_page: bool, depth: int) -> Text:
    if not data.strip():
        raise NotTextError("it is empty")
    if is_pdf(data) or (ending == "pdf" and b"%PDF-" in data[:1024]):
        return read_pdf(data)
    if data.startswith(ZIP) and (ending == "docx" or b"word/document" in data):
        return word.read_word(data)
    if data.startswith(b"\xd0\xcf\x11\xe0") and ending in ("docx", "msg"):
        is_locked = ending == "docx"
        raise NotTextError("it needs a password" if is_locked else "it is in Outlook's own form. Save it as .eml")
    if data.startswith((ZIP, b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise NotTextError(word.OTHER_OFFICE_FILE)
    if ending in ("eml", "mbox", "mht", "mhtml"):
        from secondbrain.formats.mail import read_mail

        if depth >= MAX_DEPTH:
            raise NotTextError("it lies too deep within other mail")
        return read_mail(data, partial(read, depth=depth + 1), is_mailbox=ending == "mbox")
    if is_web_page:
        return html.read_article(html.source_of(data, charset))
    if ending in ("pdf", "docx"):  # such as the error page of a failed download
        raise NotTextError(f"it is not a {ending.upper()} file, though it is named so")
    if html.is_html(data[:1024]) or _BY_ENDING.get(ending) is html.read_html:
        return html.read_html(html.source_of(data, charset))
    if len(re.findall(rb"[\x01-\x03\x05-\x08\x0e-\x1a]", data[:4096])) > 200 and data[:2] not in (
        b"\xff\xfe",
        b"\xfe\xff",
    ):
        raise NotTextError("it is not a text file, nor a document that can be read")
    text = html.decoded(data, charset)
    if form := subtitles.form_of(text):
        return subtitles.read_subtitles(text, form)
    if re.match(r"(?i)\s*BEGIN:VCALENDAR", text):
        return exports.read_calendar(text)
    if ending in ("vtt", "srt", "sbv") and "-->" in text:  # without its header or its cues' numbers
        return subtitles.read_subtitles("WEBVTT\n\n" + re.sub(r"(?<=:\d\d),(?=\d{3})", ".", text), "vtt")
    return _BY_ENDING[ending](text) if ending in _BY_ENDING else Text("text", [Part(text)])


def _tidied(text: Text) -> Text:
    def tidy(words: str) -> str:
        return re.sub(r"\n{3,}", "\n\n", _UNSEEN.sub("", clean(words))).strip()

    parts, notices, room = [], list(dict.fromkeys(map(tidy, text.notices))), MAX_CHARACTERS
    for part in text.parts:
        words, heading = tidy(part.text), " ".join(tidy(part.heading).split())
        if words or heading:
            parts.append(replace(part, text=words[:room], heading=heading))
        if (room := room - len(words) - len(heading)) < 0:
            notices.append(f"Only its first {MAX_CHARACTERS:,} characters are read.")
            break
    if not parts:
        raise NotTextError("it holds no text")
    return replace(text, parts=parts, title=" ".join(tidy(text.title).split()), notices=notices)
