"""Browsing, searching, reading and editing notes, and mending their links."""

import html
import re

import pytest

from tests.documents import pdf
from tests.frontends.web.serving import text_of

PLAN = "One.\n\nTwo.\n\nThree.\n"


def search(api, words, **more):
    return api.get("/app/search", params={"q": words, **more})


def first_hit(api, reply):
    return api.get(html.unescape(re.search(r'<li><a href="(.*?)"', reply.text)[1]))


def test_folders_tags_and_recent_notes(api, home):
    home.write("Projects/Old/Press.md", "#printing/iron")
    assert "Projects 2 Chores Paper mill" in text_of(api.get("/app/browse?view=folders"))
    assert "Old 1 Letterpress studio The garage" in text_of(api.get("/app/browse?folder=Projects"))
    assert "#printing 1 #printing/iron 1" in text_of(api.get("/app/browse?view=tags"))
    tagged = text_of(api.get("/app/browse?tag=printing"))
    assert "Letterpress studio" in tagged and "Press" in tagged and "Chores" not in tagged
    assert "Chores" in text_of(api.get("/app/browse"))
    assert api.get("/app/browse?folder=../..").status_code == 404


def test_a_save_keeps_someone_elses_change(api, home):
    home.write("Plan.md", PLAN.replace("One", "Uno").replace("\n", "\r\n"))
    edit = {"path": "Plan.md", "base": PLAN}
    merged = api.post("/app/edit", json=edit | {"text": PLAN.replace("Three", "Drei")}).json()
    assert home.read("Plan.md") == "Uno.\r\n\r\nTwo.\r\n\r\nDrei.\r\n" and "Both changes" in merged["notices"][0]
    clash = api.post("/app/edit", json=edit | {"text": PLAN.replace("One", "Eins")}).json()
    assert home.read("Plan.md").startswith("Uno.") and "this copy" in clash["notices"][0]
    assert "Eins." in text_of(api.get(clash["go"]))
    assert "Conflicting copies 1" in text_of(api.get("/app/health"))
    assert "Eins." in text_of(api.get(re.search(r'class="chip" href="(.*?)"', api.get("/app/health").text)[1]))
    for path in (".obsidian/app.json", "../out.md", "New.md"):
        assert api.post("/app/edit", json={"path": path, "base": "", "text": "x"}).status_code == 404


@pytest.mark.parametrize(("word", "note"), [("git", "Git"), ("cat", "Cats"), ("press", "Letterpress studio")])
def test_a_whole_word_is_not_swapped_for_a_longer_one(api, home, word, note):
    home.write("Git.md", "Commit often.")
    home.write("Cats.md", "Two cats.")
    home.write("Other.md", "A github category under pressure.\n\n" * 3)
    found = text_of(search(api, word, typing="on"))
    assert note in found and "No note has" not in found


def test_a_half_typed_word_is_finished_only_while_typing(api):
    assert "Showing “vandercook”" in text_of(search(api, "vander", typing="on"))
    assert "Search for “vandercook” Ask instead Nothing found" in text_of(search(api, "vander"))
    assert 'q=ink+tag%3Aprinting+">#printing' in search(api, "ink tag:pri", typing="on").text


def test_filters_say_what_they_leave_out_and_know_every_kind(api, home):
    home.write("Both.md", "---\ntype: [book, film]\n---\nA press.")
    assert re.findall(r"<option>(\w+)<", search(api, "").text) == ["note", "book", "film", "supplier"]
    assert "Both" in text_of(search(api, "press", kind="film"))
    untyped = text_of(search(api, "press", kind="note"))
    assert "Letterpress studio" in untyped and "Both" not in untyped
    assert "Notes with no date are left out." in text_of(search(api, "press", since="2020"))


def test_properties_are_shown_and_marked_as_words(api, home):
    properties = 'description: A **fine** tart\nserves: 4\nparts:\n  - fruit: "[[Quince]]"\n    grams: 300\n'
    home.write("Tart.md", f"---\n{properties}---\nRange $5-$10 each, and $x^2$.\n")
    found = search(api, "quince")
    assert "<span>parts: fruit: <mark>Quince</mark> · grams: 300</span>" in found.text
    note = first_hit(api, found)
    assert re.findall(r'<dt>(\w+)</dt><dd class="prose marked"', note.text) == ["parts"]
    assert "<strong>fine</strong>" in note.text and "Range $5-$10 each, and $x^2$" in text_of(note)
    assert "leads to “Crust”, which is no longer" in text_of(api.get("/app/notes/Tart.md?at=Crust"))


def test_a_backlink_shows_no_comment(api, home):
    home.write("Aside.md", "See [[Chores]] %%secret%% soon.\n\n%%\nsecret [[Chores]]\n%%\n")
    around = text_of(api.get("/app/around?path=Chores"))
    assert "Backlinks 1 Aside See Chores soon." in around and "secret" not in around


def test_a_hit_in_a_document_opens_at_its_page(api, home):
    home.write("lease.pdf", pdf("This is the lease.", "The landlord is Quillfeather."))
    home.brain().notes.index()
    found = search(api, "Quillfeather")
    assert "lease.pdf Page 2 The landlord" in text_of(found)
    opened = first_hit(api, found).text
    assert 'class="cited">The landlord is Quillfeather.' in opened and 'href="/app/files/lease.pdf"' in opened
    assert "/app/edit/" not in opened and api.get("/app/edit/lease.pdf").status_code == 400


def test_accepting_repairs_makes_those_that_were_shown(api, home):
    home.write("A.md", "[[Paper mil]] and [[Choers]]\n")
    shown = re.search(r'name="shown" value="(.*?)"', api.get("/app/repairs").text)[1]
    home.write("B.md", "[[Paper mil]] and [[Stuido]]\n")
    accept = {"kind": "repairs", "shown": shown}
    assert api.post("/app/repairs", json=accept).json()["said"] == "Repaired"
    assert (home.read("A.md"), home.read("B.md")) == (
        "[[Paper mill]] and [[Chores]]\n",
        "[[Paper mil]] and [[Stuido]]\n",
    )
    assert "nothing was done" in api.post("/app/repairs", json=accept).json()["error"]
