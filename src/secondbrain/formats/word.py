"""A Word file, section by section. It has no pages of its own: they depend on the program that shows it."""

import datetime
import io
import re
import zipfile

from secondbrain.encoding import NotTextError
from secondbrain.formats import html
from secondbrain.formats.text import Part, Text

MAX_XML_BYTES = 32 * 1024 * 1024  # unpacked; pictures do not count
OTHER_OFFICE_FILE = "it is an archive, or an office file other than .docx. Save it as PDF, .docx or text"
_STYLES = "p.Title => h1:fresh\ncomment-reference => sup"


def read_word(data: bytes) -> Text:
    """With its tables, footnotes, comments and text boxes, and as if its tracked changes were accepted."""
    import mammoth  # type: ignore[import-untyped]

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        if not any(name.startswith("word/") for name in names):
            raise NotTextError(OTHER_OFFICE_FILE)
        if (
            sum(each.file_size for each in archive.infolist() if each.filename.endswith((".xml", ".rels")))
            > MAX_XML_BYTES
        ):
            raise NotTextError(f"its text unpacks to more than {MAX_XML_BYTES >> 20} MB")
        about = archive.read("docProps/core.xml") if "docProps/core.xml" in names else b""
        margins = [archive.read(name) for name in names if re.fullmatch(r"word/(?:header|footer)\d*\.xml", name)]
    converted = mammoth.convert_to_html(
        io.BytesIO(data), style_map=_STYLES, include_embedded_style_map=False, convert_image=lambda _: []
    )
    saved = re.search(rb"<dcterms:modified[^>]*>(\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01]))", about)
    source = re.sub(r'<a href="#\w+-ref-\d+">↑</a>', "", converted.value)  # from a footnote back to its place
    letterhead = "\n".join(dict.fromkeys(line for margin in margins for line in _lines(margin)))
    parts = html.sections(source) + [Part(letterhead, "Header and footer")] * bool(letterhead)
    return Text("docx", parts, date=datetime.date.fromisoformat(saved[1].decode()) if saved else None)


def _lines(margin: bytes) -> list[str]:
    """mammoth passes over headers and footers, where a letter has its address. A bare page number is left out."""
    from lxml import etree  # type: ignore[import-untyped]

    paragraphs = etree.fromstring(margin, etree.XMLParser(resolve_entities=False)).iter("{*}p")
    lines = (
        "".join(each.text or " " for each in paragraph.iter("{*}t", "{*}tab", "{*}br")) for paragraph in paragraphs
    )
    return [" ".join(line.split()) for line in lines if any(map(str.isalpha, line))]
