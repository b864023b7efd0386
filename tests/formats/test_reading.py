import json
import random
from contextlib import suppress
from datetime import date

import pytest

from secondbrain.encoding import NotTextError
from secondbrain.formats import word
from secondbrain.formats.reader import read
from secondbrain.formats.worker import Reader, TooSlowError
from tests.documents import docx, mail, paragraph, pdf, run, table

TEAMS = """WEBVTT

NOTE made by a meeting program

7f3a-11/8-0
00:00:04.120 --> 00:00:07.000
<v Maren Holt>We order the kiln</v>

7f3a-11/8-1
00:00:07.000 --> 00:00:09.000 align:start
<v Maren Holt>from Brandt &amp; Sons.</v>

01:02:03.000 --> 01:02:05.000
<v Olu>I will <i>call</i> them.</v>
"""
ZOOM = "1\n00:00:01,000 --> 00:00:02,000\nÅsa Lind: {\\an8}Café at nine.\n\n2\n00:01:10,500 --> 00:01:12,000\nOlu: 42\n"
PAGE = """<!DOCTYPE html><html><head><title>Booking</title><style>p {color: red}</style></head><body>
<nav>Home</nav><h1>Your stay</h1><p>Check-in is at <b>3</b>pm &amp;
not before.<br>Café open.</p><script>track()</script><div style="display: none">Preview</div>
<table><tr><th>Room</th><th>Price</th></tr><tr><td>Attic</td><td>80</td></tr></table>
<ul><li><p>Towels</p></li><li>Keys</li></ul></body></html>"""
CALENDAR = """BEGIN:VCALENDAR
BEGIN:VEVENT
SUMMARY:Glaze class\\, part 2
DTSTART;TZID=Europe/Oslo:20260312T180000
LOCATION:Café Nord
END:VEVENT
END:VCALENDAR
"""
EVERNOTE = """<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE en-export SYSTEM "export.dtd"><en-export><note>
<title>Soup</title><content><![CDATA[<?xml version="1.0"?><en-note><div>Leek&nbsp;and café</div></en-note>]]></content>
<resource><data>QUJD</data></resource></note></en-export>"""
BOOKMARKS = '<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><DT><A HREF="https://example.org/a" ICON="data:x">Café</A></DL>'
KEEP = json.dumps({"title": "Shop", "color": "RED", "listContent": [{"text": "Café", "isChecked": True}]})
TEXTS = {
    "a.vtt": (TEAMS, "Maren Holt: We order the kiln from Brandt & Sons.\n\nOlu: I will call them."),
    "a.srt": (ZOOM, "Åsa Lind: Café at nine.\n\nOlu: 42"),
    "subtitles.txt": (ZOOM, "Åsa Lind: Café at nine.\n\nOlu: 42"),
    "bare.srt": ("00:00:01,000 --> 00:00:02,000\nNo number.\n", "No number."),
    "a.sbv": ("0:00:01.000,0:00:02.000\nHello there.\n", "Hello there."),
    "a.html": (
        PAGE,
        "Your stay\n\nCheck-in is at 3pm & not before.\nCafé open.\n\nRoom; Price\n\nRoom: Attic; Price: 80"
        "\n\n- Towels\n\n- Keys",
    ),
    "a.ics": (CALENDAR, "Glaze class, part 2; When: Thursday 2026-03-12 18:00 CET; Where: Café Nord"),
    "a.enex": (EVERNOTE, "Soup\n\nLeek and café"),
    "bookmarks.html": (BOOKMARKS, "Café: https://example.org/a"),
    "keep.json": (KEEP, "Shop\n\n- Café (done)"),
    "a.json": ('{"trips": [{"to": "Oslo", "by": ["rail", "bus"], "id": null}]}', "trips — to: Oslo; by: rail, bus"),
    "a.csv": ('Highlight,Book\n"Less, but\nbetter",Café\n', "Highlight: Less, but better; Book: Café"),
    "b.csv": (
        "My prices\n\nItem;Price\nClay;1,50\n;\nSand;2,10\n",
        "My prices\n\nItem: Clay; Price: 1,50\n\nItem: Sand; Price: 2,10",
    ),
    "cards.tsv": ("Front\tBack\n<b>Kiln</b>&nbsp;\t\x1b[32mOven\x1b[0m\n", "Front: Kiln; Back: Oven"),
    "spaced.ics": (
        "BEGIN:VCALENDAR \nBEGIN:VEVENT \nSUMMARY:Glaze \n class\nDTSTART:20260312 \nEND:VEVENT\nEND:VCALENDAR",
        "Glaze class; When: Thursday 2026-03-12",
    ),
    "c.csv": ("Clay,3\nSand,4\n", "Clay; 3\n\nSand; 4"),
}


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_each_format_is_read_without_its_markup_however_it_was_saved(name, encoding, end):
    source, expected = TEXTS[name]
    assert read(source.replace("\n", end).encode(encoding), name).plain == expected


def test_a_transcript_keeps_each_cue_with_its_time_and_speaker():
    text = read(TEAMS.encode(), "a.vtt")
    assert [(part.seconds, part.speaker) for part in text.parts] == [
        (4, "Maren Holt"),
        (7, "Maren Holt"),
        (3723, "Olu"),
    ]
    assert text.markdown.endswith("\n\n## At 1:02:03\n\nOlu: I will call them.\n")
    assert text.places == ((1, "At 00:04"), (3, "At 1:02:03"))


def test_rolling_captions_say_each_line_once():
    cues = [" \nfirst<00:00:01.000><c> line</c>", "first line\n ", "first line\nsecond<00:00:03.000><c> line</c>"]
    source = "WEBVTT\n" + "".join(f"\n00:00:0{n}.000 --> 00:00:0{n}.900\n{cue}\n" for n, cue in enumerate(cues))
    assert read(source.encode(), "a.vtt").plain == "first line second line"


def test_a_cue_that_cannot_be_read_is_counted():
    text = read(f"{ZOOM}\n3\n00:02 --> soon\nLost.\n".encode(), "a.srt")
    assert text.notices == ["Subtitles whose times cannot be read: 1 of 3."]


def test_a_pdf_keeps_its_page_numbers_and_mends_its_lines():
    wrapped = "Terms\nThe tenant pays a well-known sum under this agree-\nment, and keeps to the well-\nknown rules."
    text = read(pdf("", wrapped, title="Lease"), "scan")
    assert (text.title, [part.page for part in text.parts]) == ("Lease", [2])
    assert (
        text.plain == "Terms\nThe tenant pays a well-known sum under this agreement, and keeps to the well-known rules."
    )


def test_a_word_file_has_its_tables_footnotes_and_accepted_changes():
    changed = f"<w:p>{run('Rent is ')}<w:del><w:r><w:delText>800</w:delText></w:r></w:del><w:ins>{run('900')}</w:ins>"
    data = docx(
        paragraph("Money", "Heading1"),
        f'{changed}<w:r><w:footnoteReference w:id="2"/></w:r></w:p>',
        table(("Item", "Due", "Sum"), ("Deposit", "May", "1,800")),
        footnotes=f'<w:footnote w:id="2">{paragraph("Heating apart.")}</w:footnote>',
        header1=paragraph("Alba Homes, ref. 2291") + paragraph("3"),
    )
    part, letterhead = read(data, "no ending").parts
    assert letterhead.text == "Alba Homes, ref. 2291"
    assert part.heading == "Money" and part.text.startswith("Rent is 900")
    assert "Item: Deposit; Due: May; Sum: 1,800" in part.text and part.text.endswith("Heating apart.")


@pytest.mark.parametrize(
    "options", [{"cte": "base64"}, {"cte": "quoted-printable"}, {"charset": "koi8-r", "cte": "8bit"}]
)
def test_a_mail_is_decoded(options):
    text = read(mail("Аренда", "Аренда стоит 1,340.", **options), "a.eml")
    assert (text.title, text.date) == ("Аренда", date(2026, 3, 2))
    assert text.plain.startswith("From: Inés Duarte (ines@example.org)\n") and text.plain.endswith(
        "Аренда стоит 1,340."
    )


def test_a_mail_says_its_text_once_and_from_its_fuller_version():
    assert read(mail("S", "Gate 4.", "<p>Gate 4.</p>"), "a.eml").plain.count("Gate 4.") == 1
    fuller = "<p>Your train leaves from platform nine at noon.</p>"
    assert read(mail("S", "See https://example.org", fuller), "a.eml").plain.endswith("platform nine at noon.")


def test_a_mails_attachments_are_read_and_a_bad_one_is_named():
    text = read(mail("S", "Hello", attached=[("bill.pdf", pdf("a", "Total 70")), ("b.docx", b"PK\x03\x04")]), "a.eml")
    assert text.markdown.endswith("## bill.pdf, Page 2\n\nTotal 70\n")
    assert len(text.notices) == 1 and text.notices[0].startswith("b.docx in the mail was not read")


def test_headers_in_raw_bytes_and_flowed_text():
    raw = "Subject: Grüße\nContent-Type: text/plain; format=flowed\n\nOne long \nline.\n"
    assert read(raw.encode(), "a.eml").plain == "Subject: Grüße\n\nOne long line."


def test_a_mailbox_has_a_section_for_each_mail():
    box = b"".join(
        b"From a@example.org Mon Mar  2 10:00:00 2026\n" + mail(name, "From here on.") + b"\n" for name in "AB"
    )
    assert [part.heading for part in read(box, "a.mbox").parts if part.heading] == ["A", "B"]


def test_a_page_in_the_encoding_that_it_declares():
    assert read('<meta charset="koi8-r"><p>Чай'.encode("koi8-r"), "a.htm").plain == "Чай"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.pdf", pdf("a", password="x"), "needs a password"),
        ("a.pdf", pdf(""), "may be a scan"),
        ("a.pdf", b"<html>Not found</html>", "not a PDF"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "needs a password"),
        ("a.msg", b"\xd0\xcf\x11\xe0", "Save it as .eml"),
        ("a.rtf", b"{\\rtf1 Hello}", "Save it as PDF"),
        ("a.eml", b"only words", "headers"),
        ("a.html", b"<html><script>app()</script>", "JavaScript"),
        ("a.json", b'{"a": ', "damaged"),
        ("a.vtt", b"WEBVTT\n", "no subtitles"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_why(name, data, cause):
    with pytest.raises(NotTextError, match=cause):
        read(data, name)


def test_a_word_file_that_swells_is_refused(monkeypatch):
    monkeypatch.setattr(word, "MAX_XML_BYTES", 1 << 20)
    with pytest.raises(NotTextError, match="unpacks to more than 1 MB"):
        read(docx(paragraph("a" * (1 << 20))), "a.docx")


def test_xml_reads_no_other_file(tmp_path):
    (tmp_path / "other").write_text("walnut")
    source = f'<!DOCTYPE a [<!ENTITY x SYSTEM "{(tmp_path / "other").as_uri()}">]><a>Before &x;</a>'
    assert read(source.encode(), "a.xml").plain == "a: Before"


def test_damage_raises_nothing_else():
    chance = random.Random(1)
    files = {name: source.encode() for name, (source, _) in TEXTS.items()}
    files |= {"a.pdf": pdf("a"), "a.docx": docx(paragraph("a")), "a.eml": mail("a", "b", "<p>c")}
    for name, data in [*files.items()] * 10:
        place = chance.randrange(len(data))
        with suppress(NotTextError):
            assert read(data[:place] + chance.randbytes(3) + data[place + 9 :], name).markdown.encode()


def test_a_document_that_takes_too_long_costs_only_itself():
    with Reader() as reader:
        with pytest.raises(TooSlowError, match=r"more than 0\.01 seconds"):
            reader.read(docx(paragraph("a") * 50_000), "a.docx", 0.01)
        assert reader.read(b"Next", "a.txt").plain == "Next"


def test_a_space_after_a_mails_encoding_does_not_leave_it_encoded():
    data = mail("Rent", "It goes up in April.", cte="base64").replace(b"base64\n", b"base64 \n")
    assert "It goes up in April." in read(data, "a.eml").plain
