from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from secondbrain.errors import UsageError
from secondbrain.index import search
from secondbrain.index.query import parse
from tests.support import Home

NOTES = {
    "ru.md": "Мы обсуждали договоры с ёлочной типографией.",
    "de.md": "Wir haben die Verträge mit den Häusern und der Stadt besprochen.",
    "es.md": "Las canciones de los niños son para una fiesta.",
    "fr.md": "Les chevaux sont dans une écurie avec des enfants.",
    "zh.md": "今天我们讨论了北京的预算问题。",
    "ja.md": "明日は東京で会議があります。",
    "ko.md": "내일 서울에서 회의가 있습니다.",
    "cpp.md": "Templates in C++ are hard.",
    "sharp.md": "Records in C# are neat.",
    "c.md": "Pointers in C are plain, and so is a foo in a bar of v1 or 2.",
    "ids.md": "Upgrade foo-bar to v1.2, ask ann@example.org or see https://example.net/guide",
    "work/2026-03-02.md": "---\ntags: [client/acme]\nstatus: active\n---\nThe budget meeting went well.",
    "home/2025-07-01.md": "---\ntype: idea\nstatus: inactive\n---\nA meeting about the holiday budget.",
    "Printing press.md": "---\naliases: [Gutenberg]\n---\nMovable type.",
    "history.md": "The printing press, the printing press and again the printing press.",
}
WORK, HOME = "work/2026-03-02.md", "home/2025-07-01.md"


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("search"))
    for path, text in NOTES.items():
        home.write(path, text)
    return home.brain().notes


def found(notes, query, **filters):
    return list(dict.fromkeys(hit.path for hit in notes.search(query, **filters).hits))


@pytest.mark.parametrize(
    ("query", "path"),
    [
        ("договор", "ru.md"),
        ("елочная", "ru.md"),
        ("Vertrag", "de.md"),
        ("cancion", "es.md"),
        ("cheval", "fr.md"),
        ("ECURIE", "fr.md"),
        ("预算", "zh.md"),
        ("東京", "ja.md"),
        ("서울", "ko.md"),
        ("c++", "cpp.md"),
        ("Ｃ#", "sharp.md"),
        ("foo-bar", "ids.md"),
        ("v1.2", "ids.md"),
        ("ann@example.org", "ids.md"),
        ("https://example.net/guide", "ids.md"),
        ("printing press", "Printing press.md"),
        ("gutenberg", "Printing press.md"),
        ("holiday budget", HOME),
        ("budget in July 2025", HOME),
        ("budget last week", WORK),
    ],
)
def test_the_right_note_comes_first(notes, query, path):
    assert found(notes, query)[0] == path


@pytest.mark.parametrize(
    ("query", "filters", "paths"),
    [
        ('"budget meeting"', {}, [WORK]),
        ("budget -holiday", {}, [WORK]),
        ("budget tag:client", {}, [WORK]),
        ("budget -tag:#client/acme", {}, [HOME]),
        ("budget path:home", {}, [HOME]),
        ("[status:active]", {}, [WORK]),
        ('["status": "active"]', {}, [WORK]),
        ("[status:draft OR active]", {}, [WORK]),
        ("budget -[status:draft OR active]", {}, [HOME]),
        ("tag:client OR path:home", {}, [WORK, HOME]),
        ("path:home OR tag:client", {"kind": "idea"}, [HOME]),
        pytest.param("[status:" + " OR " * 2400 + "]", {}, [WORK, HOME], id="more filters than SQLite has columns"),
        ("tag:none path:home OR tag:client", {}, []),
        ("budget", {"kind": "idea"}, [HOME]),
        ("budget", {"since": "last month"}, [WORK]),
        ("budget", {"until": "2025"}, [HOME]),
    ],
)
def test_filters(notes, query, filters, paths):
    assert found(notes, query, **filters) == paths


def test_a_hit_has_its_title_date_and_lines(notes):
    hit = notes.search("went well").hits[0]
    assert (hit.title, hit.date, hit.start_line, hit.end_line) == ("2026-03-02", date(2026, 3, 2), 5, 5)
    assert hit.text == "The budget meeting went well."


def test_a_typo_finds_its_note_and_the_correction_is_given(notes):
    results = notes.search("holdiay")
    assert (results.hits[0].path, results.corrections) == (HOME, {"holdiay": "holiday"})


@given(st.text() | st.lists(st.sampled_from([*"\"-*():[]^' ", "AND", "NEAR", "tag:", "budget", "预"])).map("".join))
def test_no_query_is_a_syntax_error(notes, query):
    assert all(hit.path in NOTES for hit in notes.search(query).hits)


def test_an_overlong_query_is_refused(notes):
    with pytest.raises(UsageError, match="the limit is 10,000"):
        notes.search("word " * 3000)


def test_a_very_common_word_still_finds_its_own_note_and_obeys_filters(home, monkeypatch):
    monkeypatch.setattr(search, "CANDIDATE_NOTES", 4)
    home.write("About otter care.md", "An otter eats fish.")
    home.write("Archive/First.md", "An otter swam by.")
    for number in range(30):
        home.write(f"Log {number}.md", "An otter swam by.")
    index = home.workspace().index
    assert index.search(parse("otter"), 1).hits[0].path == "About otter care.md"
    assert [hit.path for hit in index.search(parse("otter path:Archive"), 4).hits] == ["Archive/First.md"]
    assert len(index.search(parse("otter"), 100).hits) == 32
