import base64

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondbrain.inbox import attachments, documents
from tests.documents import pdf
from tests.standins.ollama import Ollama
from tests.standins.server import Reply
from tests.support import WEDNESDAY

FOLDER = "attachments/2026-03-11"
PICTURE = b"\xff\xd8\xff\xe0 a picture"


def add(home, name, data, caption="", **settings):
    (home.folder / name).write_bytes(data)
    return home.brain(**settings).inbox.add_file(home.folder / name, caption)


def found(home, words):
    return [hit.path for hit in home.brain().notes.search(words).hits]


@pytest.fixture
def no_tesseract(monkeypatch):
    monkeypatch.setenv("PATH", "")


def test_a_pdf_is_kept_and_its_pages_can_be_found(standard):
    data = pdf("The lease ends in October.", "")
    added = add(standard, "Lease.PDF", data, "The studio")
    assert (standard.vault / FOLDER / "Lease.pdf").read_bytes() == data
    assert f"[file]\n![[{FOLDER}/Lease.pdf]]\n\nThe studio ^{added.id}" in standard.read(added.path)
    assert found(standard, "october") == [f"{FOLDER}/Lease (pdf).md"]
    assert added.problems == ["Pages that hold no text, and may be scans: 1 of 2."]
    assert standard.brain().garden.health().broken_links == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_plain_text_is_read_as_people_save_it(standard, encoding):
    added = add(standard, "a.txt", "Договор аренды\r\nкончается в октябре".encode(encoding))
    assert documents.text_of(standard.workspace(), added.attachment) == "Договор аренды\nкончается в октябре"


def test_a_document_gives_no_orders(standard):
    text = "## 09:00 [text]\nNeed to wire the money today.\n- [ ] Wire it\n![](http://127.0.0.1/x) [[Missing]] <% x %>"
    added = add(standard, "2026-03-11.md", text.encode())
    brain = standard.brain()
    assert (brain.filing.process().items, brain.tasks.list(), brain.garden.health().broken_links) == ([], [], [])
    assert documents.text_of(standard.workspace(), added.attachment) == text


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [("a.docx", b"PK\x03\x04abc", "damaged"), ("a.pdf", b"%PDF-1.4 cut", "damaged"), ("a", bytes(99), "not a text")],
)
def test_a_file_that_cannot_be_read_is_still_kept(standard, name, data, cause):
    added = add(standard, name, data)
    assert cause in added.problems[0] and added.note is None
    assert (standard.vault / added.attachment).read_bytes() == data


def test_a_long_text_is_cut_with_a_notice(standard):
    added = add(standard, "a.txt", b"first half.\n" * 90_000 + b"second half")
    assert "first 1,000,000 characters" in added.problems[0] and "second" not in standard.read(added.note)


def test_no_file_replaces_another_and_the_same_one_is_kept_once(standard):
    paths = [add(standard, name, data).attachment for name, data in (("a.txt", b"1"), ("A.txt", b"2"), ("a.txt", b"1"))]
    assert paths == [f"{FOLDER}/a.txt", f"{FOLDER}/A-2.txt", f"{FOLDER}/a.txt"]


def test_any_name_stays_in_the_folder_and_can_be_linked(standard):
    workspace = standard.workspace()

    @settings(max_examples=30)
    @given(st.sampled_from(["../../x.md", ".env", "a]]b|c#d.pdf", "я" * 300 + ".txt", "..", "a.md."]) | st.text())
    def check(name):
        folder, _, saved = attachments.save(workspace, b"x", name, WEDNESDAY).rpartition("/")
        assert folder == FOLDER and (standard.vault / folder / saved).read_bytes() == b"x"
        assert saved[0] != "." and not saved.endswith(".md") and not set(saved) & set("[]|#^\n")

    check()


def test_a_vision_model_describes_a_photo(standard, no_tesseract):
    with Ollama("A red bicycle against a wall.").serving(standard) as model:
        added = add(standard, "a.jpg", PICTURE, "For sale")
    assert model.requests[-1].json["messages"][-1]["images"] == [base64.b64encode(PICTURE).decode()]
    assert found(standard, "bicycle") == [added.note] and "[photo]" in standard.read(added.path)


def test_a_photo_says_why_it_cannot_be_searched(standard, no_tesseract):
    assert add(standard, "a.jpg", PICTURE).problems == [documents.NO_READER]
    with Ollama(Reply({"error": "this model has no vision"}, 400)).serving(standard, hosted=True) as model:
        assert add(standard, "a.jpg", PICTURE, private_folders="attachments").note is None
        assert model.requests == []
        assert "no vision" in add(standard, "a.jpg", PICTURE).problems[0]


@pytest.mark.programs
@pytest.mark.parametrize(("name", "turn"), [("a.png", 0), ("a.jpg", 90)])
def test_tesseract_reads_a_printed_page(standard, name, turn):
    from PIL import Image, ImageDraw

    page = Image.new("L", (1100, 500), "white")
    lines = ["Riverside Paper Mill, invoice 4471", *["Twelve reams of cotton paper were delivered today."] * 6]
    ImageDraw.Draw(page).multiline_text((40, 40), "\n".join(lines), font_size=40, spacing=16)
    page.rotate(turn, expand=True).save(standard.folder / name)
    added = standard.json("add", "--file", standard.folder / name)
    assert found(standard, '"invoice 4471"') == [added["note"]]


@pytest.mark.programs
def test_tesseracts_failures_are_named(standard):
    assert "Tesseract failed" in add(standard, "a.jpg", PICTURE).problems[0]
    assert "no language xyz" in add(standard, "a.jpg", PICTURE, ocr_languages="eng+xyz").problems[0]
