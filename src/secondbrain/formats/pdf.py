"""A PDF, page by page."""

import io
import logging
import re
import time

from secondbrain.encoding import NotTextError
from secondbrain.formats.text import Part, Text

MAX_PAGES = 5000
MAX_SECONDS = 120
MAX_PAGE_BYTES = 8 * 1024 * 1024  # of drawing commands, unpacked; pictures do not count
SHORTEST_WRAPPED = 30  # characters of a line that the page's edge has ended
FULL_LINE = 0.75  # of the page's long lines
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_ITEM = re.compile(r"[•▪◦●*–-] |\(?\d{1,2}(?:\.\d{1,2})*[.)] |\(?[a-z]\) |[A-Z][\w ]{0,24}: ")


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-")


def read_pdf(data: bytes) -> Text:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it warns of each flaw that it gets past
    deadline = time.monotonic() + MAX_SECONDS

    def check_time(*_: object) -> None:
        if time.monotonic() > deadline:
            raise NotTextError(f"the PDF takes more than {MAX_SECONDS} seconds to read")

    reader = pypdf.PdfReader(io.BytesIO(data))
    if reader.is_encrypted and not reader.decrypt(""):
        raise NotTextError("the PDF needs a password")
    if len(reader.pages) > MAX_PAGES:
        raise NotTextError(f"the PDF has more than {MAX_PAGES:,} pages")
    pages = []
    for number, page in enumerate(reader.pages, 1):
        if (content := page.get_contents()) is not None and len(content.get_data()) > MAX_PAGE_BYTES:
            raise NotTextError(f"page {number} of the PDF unpacks to more than {MAX_PAGE_BYTES >> 20} MB")
        pages.append(page.extract_text(visitor_operand_before=check_time).translate(_LIGATURES).strip("\0 \t\r\n"))
        check_time()
    if not any(pages):
        raise NotTextError("the PDF holds no text. It may be a scan")
    about = reader.metadata
    try:
        written = about and (about.modification_date or about.creation_date)
    except (ValueError, TypeError):
        written = None
    words = set(re.findall(r"\w+(?:-\w+)*", re.sub(r"\w+-\s*\n\s*\w+", " ", "\n".join(pages).lower())))
    parts = [Part(_paragraphs(page, words), page=number) for number, page in enumerate(pages, 1)]
    blank = pages.count("")
    notices = [f"Pages that hold no text, and may be scans: {blank:,} of {len(pages):,}."] if blank else []
    return Text("pdf", parts, str((about and about.title) or ""), written.date() if written else None, notices)


def _paragraphs(page: str, words: set[str]) -> str:
    """A PDF has only lines. One that fills the page's width goes on in the next, and a shorter one was ended."""
    lines = [" ".join(line.split()) for line in page.splitlines()]
    width = sorted(map(len, lines))[len(lines) * 9 // 10] if lines else 0
    pieces = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        is_full = len(line) >= max(SHORTEST_WRAPPED, FULL_LINE * width)
        ends_sentence = line.endswith((".", "!", "?", ":", "。"))
        if following[:1].islower() and (broken := re.search(r"(?<!\w)(\w+)[-\xad]$", line)):
            head, tail = broken[1].lower(), re.split(r"\W", following)[0].lower()
            is_compound = head + tail not in words and (f"{head}-{tail}" in words or {head, tail} <= words)
            pieces.append(line if is_compound else line[:-1])
        elif following and not _ITEM.match(following) and (following[0].islower() or is_full):
            # Rows of figures fill the width too, and must not run together.
            is_ended = (ends_sentence or line[-1:].isdigit()) and not following[0].islower()
            pieces.append(line + ("\n" if is_ended else " "))
        else:
            pieces.append(line + ("\n\n" if ends_sentence else "\n"))
    return "".join(pieces)
