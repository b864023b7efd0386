"""What plugins and other programs keep in a vault, and words that are written in other ways."""

import json

import pytest

BANNER = "==⚠  Switch to EXCALIDRAW VIEW in the MORE OPTIONS menu of this document. ⚠== You can decompress it.\n"
HEAD = f"---\n\nexcalidraw-plugin: parsed\n\n---\n{BANNER}\n## Drawing\nMy thoughts on shading.\n"
TEXTS = "Text Elements\nRain barrel ^aB3dE9xQ\n\nsee [[Pump]] ^Zz9-_k2L\n\n"
FILES = 'Embedded Files\n5f1c0de77aa: [[sketch.png]] {"#000":"teal"}\n\n'
DRAWINGS = {
    "now": f"{HEAD}\n# Excalidraw Data\n\n## {TEXTS}## {FILES}%%\n## Drawing\n```compressed-json\nopacity\n```\n%%",
    "commented out": f'{HEAD}#\n%%\n# Excalidraw Data\n## {TEXTS}## Drawing\n```json\n{{"opacity": 1}}\n```\n%%',
    "older": f'{HEAD}\n# {TEXTS}%%\n# Drawing\n{{"opacity": 1}}\n%%',
    "run together": f"{HEAD[:-1]}# Excalidraw Data\n## {TEXTS}%%\n## Drawing\n```json\nopacity\n```\n%%",
}


def found(home, words):
    return [(hit.path, hit.text) for hit in home.brain().notes.search(words).hits]


@pytest.mark.parametrize("form", DRAWINGS)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_drawing_is_found_by_its_words_and_not_by_its_data(home, form, end):
    home.write("Yard.md", DRAWINGS[form].replace("\n", end))
    home.write("Pump.md", "")
    brain = home.brain()
    (hit,) = brain.notes.search("barrel").hits
    assert (hit.title, hit.text) == ("Yard", "Rain barrel")
    assert DRAWINGS[form].split("\n")[hit.start_line - 1].startswith("Rain barrel")
    assert found(home, "shading") == [("Yard.md", "My thoughts on shading.")]
    assert found(home, "opacity menu decompress aB3dE9xQ elements 5f1c0de77aa teal") == []
    assert "opacity" not in brain.notes.text("Yard")[1] + brain.memory.show("Yard").content
    assert [each.path for each in brain.garden.backlinks("Pump")] == ["Yard.md"]


def test_a_note_about_excalidraw_is_read_whole(home):
    home.write("Tools.md", "# Excalidraw Data\n## Drawing\nSet the opacity.")
    assert found(home, "opacity")


def test_a_bare_drawing(home):
    texts = [{"text": "Rain\nbarrel", "originalText": "Rain barrel"}, {"text": "Old shed", "isDeleted": True}]
    home.write("Yard.excalidraw", json.dumps({"elements": texts, "appState": {"theme": "light"}}))
    assert found(home, "barrel") == [("Yard.excalidraw", "Rain barrel")] and found(home, "shed light") == []


def test_a_canvas_is_found_by_its_cards_groups_and_labels(home):
    nodes = [
        {"id": "c0ffee", "type": "text", "text": "- [ ] Book the **ferry** #trip", "x": 10, "y": 10, "color": "4"},
        {"id": "2", "type": "group", "label": "Outward", "x": 0, "y": 0, "width": 99, "height": 99},
        {"id": "3", "type": "file", "file": "Places/Bergen.md", "x": 500, "y": 10},
    ]
    home.write("Trip.canvas", json.dumps({"nodes": nodes, "edges": [{"fromSide": "bottom", "label": "overnight"}]}))
    home.write("New.canvas", "")
    home.write("Cut.canvas", '{"nodes": [')
    brain = home.brain()
    (hit,) = brain.notes.search("ferry tag:trip").hits
    assert (hit.path, hit.heading, hit.kind) == ("Trip.canvas", "Outward", "canvas")
    assert found(home, "bergen") and found(home, "overnight") and found(home, "c0ffee bottom width nodes") == []
    assert "ferry" in brain.memory.show("Trip.canvas").content and brain.tasks.list() == []
    assert [(each.path, each.reason[:13]) for each in brain.notes.index().skipped] == [("Cut.canvas", "it is damaged")]


def test_logseqs_backups_are_not_notes(home):
    kept = ["graph/pages/Loom.md", "bak/Weft.md", "logseq/Warp.md"]
    for path in [*kept, "graph/logseq/bak/pages/Loom/1.md", "graph/logseq/version-files/base/pages/Loom.md"]:
        home.write(path, "- heddle")
    assert sorted(path for path, _ in found(home, "heddle")) == sorted(kept)
    assert all(each.is_on_purpose for each in home.brain().notes.index().skipped)
    assert home.brain().garden.move("Loom", "Frame").new == "graph/pages/Frame.md"


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("parseHTTPHeaders", "http"),
        ("parseHTTPHeaders", "parse header"),
        ("parseHTTPHeaders", "parsehttpheaders"),
        ("utf8Decoder", "decoder"),
        ("ОбновитьСчета", "счет"),
        ("user account id", "userAccountId"),
        ("בְּרֵאשִׁית", "בראשית"),
        ("ישראל", "יִשְׂרָאֵל"),
        ("\ufb2aמש", "שמש"),
        ("כָּל־הָאָרֶץ", "הארץ"),
        ("هٰذَا", "هذا"),
    ],
)
def test_a_word_matches_however_it_is_written(home, written, typed):
    home.write("Note.md", f"See {written} there.")
    results = home.brain().notes.search(typed)
    assert not results.corrections and [hit.path for hit in results.hits] == ["Note.md"]
    assert results.matches(written)


def test_a_whole_name_comes_first_and_keeps_its_phrase(home):
    home.write("A.md", "Load the config and load more config.")
    home.write("B.md", "Call loadConfig first.")
    home.write("C.md", "Three PDFs at dQw4w9WgXcQ.")
    assert [path for path, _ in found(home, "loadConfig") + found(home, '"call loadConfig first"')] == ["B.md", "B.md"]
    assert found(home, "fs wg") == []
