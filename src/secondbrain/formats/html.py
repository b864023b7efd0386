"""A web page, and the HTML inside mail, exports and converted Word files."""

import datetime
import re
from contextlib import suppress
from typing import Any

from secondbrain.encoding import NotTextError, clean, decode
from secondbrain.formats.text import Part, Text, labelled

MAX_BYTES = 8 * 1024 * 1024
NO_TEXT = "the page holds no text. It may need JavaScript or a sign-in"
_UNSEEN = (
    "//head|//script|//style|//template|//noscript|//svg|//select|//button|//nav|//*[@hidden or @role='navigation']"
    "|//*[contains(translate(@style, ' ', ''), 'display:none')]"
)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_PARAGRAPHS = "p blockquote pre ul ol dl table section article header footer main aside figure hr".split()
_LINES = "div br li dt dd tr td th caption address summary en-note".split()
# Marks in the text, which no HTML holds after parsing, since they are taken out before.
_LINE, _PARAGRAPH, _HEADING = "\ue000", "\ue001", "\ue002"


def is_html(data: bytes) -> bool:
    return bool(re.match(rb"(?is)(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype (?:html|netscape)|html)", data))


def decoded(data: bytes, charset: str | None) -> str:
    # Servers and mail programs often say Latin-1 of what is not, and our own guess covers it.
    is_trusted = charset and charset.lower() not in ("utf-8", "iso-8859-1", "us-ascii", "utf-16")
    if charset and is_trusted and not data.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")):
        with suppress(LookupError, ValueError):
            return clean(data.decode(charset))
    return decode(data).text


def source_of(data: bytes, charset: str | None = None) -> str:
    if len(data) > MAX_BYTES:
        data = re.sub(rb"data:[\w/+.;=-]{1,80},[\w+/=%]{200,}", b"", data)  # a saved page has its pictures inside
    if len(data) > MAX_BYTES:
        raise NotTextError(f"the page is larger than {MAX_BYTES >> 20} MB")
    declared = re.search(rb"""<meta[^<>]+charset=["']?([\w-]+)""", data[:4096], re.IGNORECASE)
    return decoded(data, charset or (declared[1].decode() if declared else None))


def read_html(source: str) -> Text:
    """All that a reader sees of it but the menus. A saved invoice or booking has no article to pick out."""
    tree = _tree(source)
    title = " ".join((tree.findtext(".//title") or "").split())
    day = None
    for stated in tree.xpath("//meta[@property='article:published_time' or @name='date']/@content"):
        with suppress(ValueError):
            day = datetime.date.fromisoformat(stated[:10])
    if re.match(r"(?i)\s*<!doctype netscape-bookmark", source):
        marks = (link for link in tree.iter("a") if link.get("href", "").startswith("http"))
        listed = "\n\n".join(f"{' '.join(link.text_content().split())}: {link.get('href')}" for link in marks)
        return Text("export", [Part(listed)], title, advice="Only the bookmarks' titles and addresses are kept.")
    if not (parts := _sections(tree)):
        raise NotTextError(NO_TEXT)
    return Text("html", parts, title, day)


def read_article(source: str) -> Text:
    """The main text of a page from the web, without what surrounds it."""
    import trafilatura

    text = trafilatura.extract(source, output_format="markdown", include_comments=False) or trafilatura.html2txt(source)
    if not text.strip():
        raise NotTextError(NO_TEXT)
    about = trafilatura.extract_metadata(source, extensive=False)
    return Text(
        "html", [Part(text)], about.title or "", datetime.date.fromisoformat(about.date) if about.date else None
    )


def sections(source: str) -> list[Part]:
    return _sections(_tree(source))


def _tree(source: str) -> Any:
    from lxml import html  # type: ignore[import-untyped]

    bare = re.sub(f"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff{_LINE}-{_HEADING}]", " ", source)
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # Mail programs add text after the end of the page, which the parser would drop. It refuses an empty one.
    return html.document_fromstring(re.sub(r"(?i)</(?:html|body)\s*>", "", bare).encode() + b"<p>", parser)


def _sections(tree: Any) -> list[Part]:
    for element in tree.xpath(_UNSEEN):
        if element.tag not in ("html", "body"):  # these are hidden only until a script has run
            element.drop_tree()
    for element in tree.xpath("//pre/descendant-or-self::*"):
        element.text, element.tail = ((text or "").replace("\n", _LINE) for text in (element.text, element.tail))
    for element in tree.iter(*_HEADINGS, *_PARAGRAPHS, *_LINES):
        is_item = element.tag == "p" and element.getparent().tag == "li"
        mark = _HEADING if element.tag in _HEADINGS else _PARAGRAPH if element.tag in _PARAGRAPHS else _LINE
        element.text = f"{mark * (not is_item)}{'- ' * (element.tag == 'li')}{element.text or ''}"
        element.tail = mark + (element.tail or "")
    for table in tree.xpath("//table[not(.//table|.//h1|.//h2|.//h3)]"):  # any other only lays the page out
        _write_rows(table)
    pieces = ["", *" ".join(tree.text_content().split()).split(_HEADING)]
    headed = zip(pieces[::2], [*pieces[1::2], ""], strict=False)
    parts = (Part(_lines(text), " ".join(_lines(heading).split())) for heading, text in headed)
    return [part for part in parts if part.text or part.heading]


def _write_rows(table: Any) -> None:
    """Each row becomes a paragraph, and each cell is named by its column."""
    rows = [row for row in table.iter("tr") if len(row.xpath("td|th")) > 1]
    cells = [[" ".join(_lines(cell.text_content()).split()) for cell in row.xpath("td|th")] for row in rows]
    first = cells[0] if len(cells) > 1 else []
    is_headed = first and (not rows[0].xpath("td") or (len(first) > 2 and not re.search(r"\d", "".join(first))))
    for row, values in zip(rows, cells, strict=True):
        if is_headed:
            text = labelled(first if values is not first and len(values) == len(first) else [], values)
        else:  # two cells are a name and its value
            text = labelled(values[:1], values[1:]) if len(values) == 2 and all(values) else labelled([], values)
        row.clear()
        row.text = f"{_PARAGRAPH}{text}{_PARAGRAPH}"


def _lines(marked: str) -> str:
    def gap(marks: re.Match[str]) -> str:
        return "\n\n" if _PARAGRAPH in marks[0] else "\n"

    return re.sub(f" ?[{_LINE}{_PARAGRAPH}][ {_LINE}{_PARAGRAPH}]*", gap, marked.replace(_HEADING, " ")).strip()
