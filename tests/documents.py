"""Small documents of each format, made as their programs make them."""

import io
import zipfile
from email.message import EmailMessage
from xml.sax.saxutils import escape

_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def pdf(*pages, title=None, password=None):
    from pypdf import PdfWriter
    from pypdf.generic import DictionaryObject, NameObject, StreamObject

    def entries(**values):
        named = {key: NameObject(value) if isinstance(value, str) else value for key, value in values.items()}
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in named.items()})

    writer, data = PdfWriter(), io.BytesIO()
    for text in pages:
        page, content = writer.add_blank_page(600, 800), StreamObject()
        font = entries(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica")
        page[NameObject("/Resources")] = entries(Font=entries(F=font))
        lines = " 0 -14 Td ".join(f"({line}) Tj" for line in text.split("\n"))
        content.set_data(f"BT /F 12 Tf 10 780 Td {lines} ET".encode())
        page.replace_contents(content)
    if title:
        writer.add_metadata({"/Title": title})
    if password:
        writer.encrypt(password)
    writer.write(data)
    return data.getvalue()


def run(text):
    return f'<w:r><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(text, style=""):
    styled = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    return f"<w:p>{styled}{run(text)}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def docx(*blocks, **other_parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in {"document": f"<w:body>{''.join(blocks)}</w:body>", **other_parts}.items():
            archive.writestr(f"word/{name}.xml", f'<w:{name} xmlns:w="{_WORD}">{xml}</w:{name}>')
    return data.getvalue()


def mail(subject, plain=None, html=None, attached=(), **options):
    message = EmailMessage()
    message["From"], message["To"] = "Inés Duarte <ines@example.org>", "me@example.org"
    message["Subject"], message["Date"] = subject, "Mon, 02 Mar 2026 10:00:00 +0100"
    message.set_content(plain or html, subtype="plain" if plain else "html", **options)
    if plain and html:
        message.add_alternative(html, subtype="html")
    for name, data in attached:
        message.add_attachment(data, "application", "octet-stream", filename=name)
    return message.as_bytes()
