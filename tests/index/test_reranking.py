import pytest

from secondbrain.index.query import Query
from secondbrain.index.reranking import MOST_READ
from tests.standins.embeddings import Embeddings


@pytest.fixture
def search(home):
    def run(text, reader, limit=10):
        brain = home.brain()
        brain.notes.index()
        return brain.workspace.index.search(Query(text), limit, reader).hits

    with Embeddings() as server:
        home.env |= {"BRAIN_VECTORS": "on", "BRAIN_VECTORS_PROVIDER": "ollama", "BRAIN_VECTORS_MODEL": "tiny"}
        home.env["BRAIN_VECTORS_URL"] = server.url
        yield run


def liking(word, seen=None):
    def read(_, passages):
        if seen is not None:
            seen.extend(passages)
        return [50 * (word in each) for each in passages]

    return read


def test_the_reader_reorders_the_hits_and_one_that_cannot_be_asked_leaves_them(home, search):
    home.write("a.md", "Kite, kite, kite.")
    home.write("b.md", "The red kite is in the loft with the other old toys.")
    assert [hit.path for hit in search("kite?", lambda *_: [])] == ["a.md", "b.md"]
    assert [hit.path for hit in search("kite?", liking("loft"), limit=1)] == ["b.md"]


def test_hits_that_were_not_read_stay_behind(home, search):
    for number in range(MOST_READ + 10):
        home.write(f"{number}.md", f"Kite {number}.")
    seen = []
    hits = search("kite?", liking("no such word", seen), limit=100)
    assert len(seen) == MOST_READ and len(hits) == MOST_READ + 10
    assert [hit.text for hit in hits[:MOST_READ]] == seen


def test_a_reply_is_read_after_its_question(home, search):
    home.write("call.md", "Ann: Hello.\nBob: Hello.\nAnn: Good. Where is the kite?\nBob: In the loft.")
    seen = []
    search("kite?", liking("loft", seen))
    assert "Ann: Where is the kite? call: Bob: In the loft." in seen


def test_a_replaced_note_stays_below_its_successor(home, search):
    home.write("old.md", '---\nsuperseded_by: "[[new]]"\n---\nThe kite is in the loft.')
    home.write("new.md", "The kite is in the shed.")
    assert [hit.path for hit in search("kite?", liking("loft"))] == ["new.md", "old.md"]


def test_mere_words_are_not_reranked(home, search):
    home.write("a.md", "Kite.\n\nAnother kite.")
    seen = []
    assert len(search("kite", liking("loft", seen))) == 2 and not seen
