"""Documents that lie in the vault."""

import os
import time

import pytest

from secondbrain.errors import NotFoundError, UsageError
from secondbrain.formats import worker
from secondbrain.index import documents
from secondbrain.index.query import Query, parse
from secondbrain.vault.files import Vault
from secondbrain.workspace import Workspace
from tests.documents import docx, mail, paragraph, pdf
from tests.standins.ollama import Ollama

LEASE = pdf("This agreement is between two parties.", "", "The deposit is 1,800 euros.")
CALL = "WEBVTT\n\n12:30.000 --> 12:33.000\n<v Maren>The kiln arrives in June.\n"


def found(home, words, brain=None):
    return [hit.path for hit in (brain or home.brain()).notes.search(words).hits]


@pytest.fixture
def reads(monkeypatch):
    """The names of the files that a parser was given."""
    names, read = [], worker.Reader.read
    monkeypatch.setattr(worker.Reader, "read", lambda *given, **more: names.append(given[2]) or read(*given, **more))
    return names


@pytest.fixture
def started(monkeypatch):
    commands = []
    monkeypatch.setattr(Workspace, "in_background", lambda _, command, *options: commands.append(options))
    return commands


def test_each_form_is_found_with_its_place_and_no_byte_changes(home):
    home.write("Flat/Lease.PDF", LEASE)
    home.write("offer.docx", docx(paragraph("Delivery", "Heading1"), paragraph("Pallets come on Fridays.")))
    home.write("stay.html", "<title>Hotel Alba</title><p>Breakfast is <b>included</b>.<script>pallets()</script>")
    home.write("rent.eml", mail("Studio", "The rent is 1,340.", cte="base64"))
    home.write("call.vtt", CALL)
    before, notes = home.snapshot(), home.brain().notes
    hits = [hit for word in ("deposit", "pallets", "breakfast", "340", "kiln") for hit in notes.search(word).hits]
    assert [(hit.title, hit.heading, hit.page, hit.time, hit.text) for hit in hits] == [
        ("Lease.PDF, page 3", "", 3, None, "The deposit is 1,800 euros."),
        ("offer.docx", "Delivery", None, None, "Pallets come on Fridays."),
        ("Hotel Alba", "", None, None, "Breakfast is included."),
        ("Studio", "", None, None, "The rent is 1,340."),
        ("call.vtt, at 12:30", "", None, "12:30", "Maren: The kiln arrives in June."),
    ]
    assert notes.text("lease.pdf")[1].split("\n")[hits[0].start_line - 1] == hits[0].text
    assert found(home, "page") == found(home, "document") == []
    assert home.snapshot() == before


def test_an_answer_cites_the_page(home):
    home.write("lease.pdf", LEASE)
    (quoted,) = home.brain().answers.ask("How much is the deposit?").sources
    with Ollama("The deposit is 1,800 euros.").serving(home) as model:
        (written,) = home.brain().answers.ask("How much is the deposit?").sources
    assert quoted == written and (quoted.title, quoted.page) == ("lease.pdf, page 3", 3)
    assert "%PDF" not in str(model.requests[-1].json)


def test_the_commands_work_on_a_hit(home):
    home.write("lease.pdf", LEASE)
    home.write("sums.xlsx", "x")
    assert home.run("search", "deposit").stdout == "lease.pdf:10  page 3\n  The deposit is 1,800 euros.\n"
    assert "## Page 3\n\nThe deposit" in home.run("show", "lease.pdf").stdout
    assert "page 3" in home.run("ask", "how much is the deposit?").stdout
    assert home.run("index").stdout.splitlines() == [
        "0 notes and 1 document indexed.",
        "  Partly read lease.pdf: Pages that hold no text, and may be scans: 1 of 3.",
        "  Files in forms that are not searched: 1 .xlsx",
    ]


def test_a_document_is_read_once_wherever_it_goes_and_again_when_it_changes(home, reads):
    file = home.write("lease.pdf", LEASE)
    assert found(home, "deposit") == found(home, "deposit") == ["lease.pdf"]
    os.utime(file, (1, 1))
    assert found(home, "deposit") == ["lease.pdf"]
    file = file.rename(home.vault / "flat.pdf")
    assert found(home, "deposit") == ["flat.pdf"] and reads == ["lease.pdf"]
    file.write_bytes(pdf("No pets."))
    assert (found(home, "deposit"), found(home, "pets")) == ([], ["flat.pdf"])
    file.unlink()
    assert found(home, "pets") == [] and home.workspace().index.stored_text("flat.pdf") is None


def test_many_documents_are_left_to_the_background(home, reads, started, monkeypatch):
    monkeypatch.setattr(documents, "AT_ONCE", 1)
    home.write("Note.md", "A deposit.")
    home.write("a.txt", "An old deposit.")
    assert len(found(home, "deposit")) == 2
    home.write("a.txt", "Gone.")
    home.write("b.txt", "A new deposit.")
    brain = home.brain()
    assert found(home, "deposit", brain) == found(home, "deposit", brain) == ["Note.md"]
    assert (reads, started) == (["a.txt"], [("--documents",)])
    assert home.notices == ["Documents that are still being read, and were not searched: 2."]
    assert brain.notes.text("b.txt")[1].endswith("A new deposit.\n")


def eventually(check):
    deadline = time.monotonic() + 60
    while not check():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_the_background_reader_finishes_by_itself(home):
    for number in range(documents.AT_ONCE + 1):
        home.write(f"{number}.txt", f"Receipt {number}.")
    assert home.json("search", "receipt")["hits"] == []
    index = home.workspace().index
    eventually(lambda: all(index.stored_text(f"{number}.txt") for number in range(documents.AT_ONCE + 1)))
    assert len(found(home, "receipt")) == 10


def test_a_server_reads_them_as_they_arrive(home, started):
    brain, other = home.brain(), home.workspace().index
    with brain.notes.watching():
        home.write("call.vtt", CALL)
        eventually(lambda: other.stored_text("call.vtt"))
        assert found(home, "kiln", brain) == ["call.vtt"] and not started


def test_a_slow_one_is_handed_over_and_not_given_up(home, started, monkeypatch):
    monkeypatch.setattr(documents, "SECONDS_AT_ONCE", 0)
    home.write("long.docx", docx(paragraph("Pallets.") * 2000))
    assert found(home, "pallets") == [] and len(started) == 1
    assert home.brain().notes.index().skipped == [] and found(home, "pallets")


def test_one_that_cannot_be_read_is_named_once_and_costs_only_itself(home, reads, monkeypatch):
    monkeypatch.setattr(documents, "MAX_BYTES", 1 << 20)
    for name, data in {
        "cut.pdf": LEASE[:200],
        "Passport.pdf": pdf(""),
        "big.txt": "a" * (2 << 20),
        "ok.pdf": LEASE,
    }.items():
        home.write(name, data)
    home.write("~$offer.docx", "Word's lock")
    assert found(home, "deposit") == ["ok.pdf"] and found(home, "passport") == ["Passport.pdf"]
    assert "Passport.pdf is found by its name only: the PDF holds no text. It may be a scan." in home.notices
    indexed = home.brain().notes.index()
    assert [each.path for each in indexed.skipped] == ["Passport.pdf", "big.txt", "cut.pdf"] and indexed.documents == 1
    assert indexed.skipped[1].reason == "it is larger than 1 MB" and len(reads) == 3
    with pytest.raises(UsageError, match="damaged"):
        home.brain().memory.show("cut.pdf")


def test_a_sent_document_is_found_once_even_after_a_move(standard, reads):
    (standard.folder / "lease.pdf").write_bytes(LEASE)
    added = standard.brain().inbox.add_file(standard.folder / "lease.pdf")
    (hit,) = standard.brain().notes.search("deposit").hits
    assert (hit.path, hit.page) == (added.note, 3)
    standard.brain().garden.move(added.attachment, "Flat/flat.pdf", apply=True)
    assert found(standard, "deposit") == [added.note] and len(reads) == 1
    assert standard.brain().notes.text("flat.pdf")[0] == added.note
    (standard.vault / added.note).unlink()
    assert found(standard, "deposit") == ["Flat/flat.pdf"]


def test_a_sent_document_takes_its_text_along_into_a_private_folder(standard):
    added = standard.brain().inbox.upload("lease.pdf", LEASE)
    before = standard.snapshot()
    moved = standard.brain().garden.move(added.attachment, "private/flat.pdf", apply=True)
    assert found(standard, "deposit") == ["private/flat (pdf).md"]
    assert standard.workspace().outward.index.search(parse("deposit"), 5).hits == []
    assert standard.brain().garden.health().broken_links == []
    standard.brain().history.undo(moved.run)
    assert standard.snapshot() == before


def test_a_private_or_excluded_document_stays_in(home):
    home.write("private/lease.pdf", LEASE)
    home.write("private/cut.pdf", LEASE[:99])
    home.write("Archive/old.pdf", LEASE)
    outward = home.workspace(exclude=("Archive",)).outward
    assert outward.index.search(Query("deposit", with_documents=True), 5).hits == [] == home.notices
    with pytest.raises(NotFoundError):
        outward.find_note("lease.pdf", or_document=True)
    assert found(home, "deposit", home.brain(exclude=("Archive",))) == ["private/lease.pdf"]


def test_the_gate_learns_a_credential_from_the_whole_document(home):
    home.write("server.docx", docx(paragraph("password: Kettle-9-xq"), paragraph("Type Kettle-9-xq at the prompt.")))
    workspace = home.workspace()
    workspace.index.search(Query("prompt", with_documents=True), 1)
    assert "Kettle" not in workspace.gate.prompt("Type Kettle-9-xq at the prompt.").text


@pytest.mark.parametrize("is_sent", [False, True])
def test_a_document_gives_no_orders(standard, is_sent):
    page = b"<h2>09:00</h2><p>Need to wire the money today.<p>- [ ] Wire it [[Missing]] #urgent<ul><li>09:12 Call Bo"
    brain = standard.brain()
    brain.inbox.upload("2026-03-11.html", page) if is_sent else standard.write("2026-03-11.html", page)
    assert found(standard, "wire money") and not found(standard, "tag:urgent")
    assert (brain.filing.process().items, brain.tasks.list(), brain.garden.health().broken_links) == ([], [], [])


def test_a_mail_is_not_what_the_user_wrote_that_day(home):
    home.write("rent.eml", mail("Studio", "The rent is 1,340."))
    home.write("2026-03-02.md", "Glazed the bowls.")
    sources = home.brain().answers.ask("what did I write on 2 March?").sources
    assert [source.quote for source in sources] == ["Glazed the bowls."]


def test_the_page_shows_a_documents_text_and_none_of_its_markup(home):
    from tests.frontends.web.serving import serving

    home.write("stay.html", "<p>Breakfast &lt;img src=x&gt; ![a](http://127.0.0.1/a.png)<script>track()</script>")
    with serving(home) as api:
        assert "/app/notes/stay.html" in api.get("/app/search?q=breakfast").text
        page = api.get("/app/notes/stay.html").text
    assert "Breakfast &lt;img src=x&gt; ![a]" in page and "track()" not in page


@pytest.mark.parametrize(
    ("asked", "label"),
    [
        ("Was ist die Kaution?", "Seite 2"),
        ("¿Cuál es la Kaution?", "página 2"),
        ("Какой у нас Kaution?", "стр. 2"),
    ],
)
def test_a_page_is_named_in_the_language_of_the_question(home, asked, label):
    (home.vault / "lease.pdf").write_bytes(pdf("Mietvertrag.", "Kaution: 2300 Euro."))
    [hit] = home.brain().notes.search(asked).hits
    assert (hit.title, hit.page) == (f"lease.pdf, {label}", 2)


def test_a_purge_names_a_document_that_quotes_the_entry(standard):
    said = "The spare key of the kiln shed lies under the third flowerpot."
    written = standard.brain().memory.write_entry("fact", "Shed", said, source="cli")
    (standard.vault / "handover.pdf").write_bytes(pdf(said))
    standard.brain().notes.search("flowerpot")
    result = standard.run("forget", written.id, "--purge")
    assert "handover.pdf" in result.stdout + result.stderr


def test_one_that_is_away_when_its_turn_comes_is_not_taken_for_empty(home, monkeypatch):
    home.write("boiler.txt", "The valve was replaced.")
    with monkeypatch.context() as away:
        away.setattr(Vault, "read_bytes", lambda *_: None)
        home.brain().notes.index()
    assert [hit.path for hit in home.brain().notes.search("valve").hits] == ["boiler.txt"]
