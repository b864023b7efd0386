import sqlite3
import time
from contextlib import closing

import pytest

from secondbrain.errors import BrainError
from tests.standins.embeddings import Embeddings


@pytest.fixture
def server(home):
    home.write("garage.md", "The sedan needs new brakes.\n\nWinter tyres are in the shed.")
    home.write("health.md", "My physician prescribed rest.")
    with Embeddings() as server:
        home.env |= {
            "BRAIN_VECTORS": "on",
            "BRAIN_VECTORS_PROVIDER": "ollama",
            "BRAIN_VECTORS_URL": server.url,
            "BRAIN_VECTORS_MODEL": "tiny",
        }
        yield server


def paths(home, query, **settings):
    return [hit.path for hit in home.brain(**settings).notes.search(query).hits]


@pytest.mark.parametrize(("provider", "route"), [("ollama", ""), ("openai", "/v1")])
def test_a_note_is_found_by_other_words(home, server, provider, route):
    home.env |= {"BRAIN_VECTORS_PROVIDER": provider, "BRAIN_VECTORS_URL": server.url + route}
    assert paths(home, "automobile", vectors=False) == []
    home.brain().notes.index()
    assert paths(home, "automobile") == ["garage.md"]
    assert home.brain().answers.ask("doctor?").sources[0].quote == "My physician prescribed rest."


def test_related_notes_are_found_by_meaning_too(home, server):
    home.write("wish.md", "An automobile.")
    assert home.brain(vectors=False).notes.related("wish") == []
    home.brain().notes.index()
    assert home.brain().notes.related("wish")[0].path == "garage.md"


def test_only_a_changed_passage_is_embedded_again(home, server):
    home.brain().notes.index()
    server.texts.clear()
    home.write("garage.md", "The sedan needs new brakes.\n\nSummer tyres are in the shed.")
    home.brain().notes.index()
    assert server.texts == ["garage: Summer tyres are in the shed."]


def test_another_model_embeds_everything_again(home, server):
    home.brain().notes.index()
    first = sorted(server.texts)
    server.texts.clear()
    home.brain(vectors_model="other").notes.index()
    assert sorted(server.texts) == first


def test_an_interrupted_build_resumes(home, server):
    for number in range(100):
        home.write(f"note {number}.md", f"Thought number {number}.")
    server.refuses = lambda text: len(server.texts) > 90
    with pytest.raises(BrainError, match="answered 400"):
        home.brain().notes.index()
    server.refuses = lambda text: False
    server.texts.clear()
    home.brain().notes.index()
    assert 0 < len(server.texts) < 50
    assert paths(home, "automobile")[0] == "garage.md"


def test_a_search_answers_at_once_and_has_the_vectors_made_behind_it(home, server):
    assert paths(home, "brakes") == ["garage.md"]
    deadline = time.monotonic() + 120
    while not paths(home, "automobile") and time.monotonic() < deadline:
        time.sleep(1)
    assert paths(home, "automobile") == ["garage.md"]


def test_words_still_work_when_the_server_fails(home, server):
    home.brain().notes.index()
    server.refuses = lambda text: True
    assert paths(home, "brakes") == ["garage.md"]
    assert "by words only" in home.notices[-1]


def test_a_missing_model_says_what_to_do(home, server):
    with pytest.raises(BrainError, match="ollama pull missing"):
        home.brain(vectors_model="missing").notes.index()


def test_a_hosted_model_sees_no_private_note_and_no_key(home, server):
    home.write("Diary/today.md", "A secret puppy.")
    home.write("keys.md", "Token ghp_" + "a1B2" * 9)
    home.brain(vectors_model="tiny:cloud", private_folders="Diary").notes.index()
    sent = " ".join(server.texts)
    assert "brakes" in sent
    assert "puppy" not in sent
    assert "ghp_" not in sent


@pytest.mark.models
def test_the_default_model_finds_a_paraphrase(home):
    home.write("a.md", "The physician told me to stay in bed for a week.")
    home.write("b.md", "We planted tomatoes along the south fence.")
    home.env["BRAIN_VECTORS"] = "on"
    home.brain().notes.index()
    assert paths(home, "what did the doctor advise?") == ["a.md"]


def test_a_server_of_ones_own_is_not_reached_through_a_proxy(home, server, monkeypatch):
    with Embeddings() as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.url)
        home.brain().notes.index()
        assert (bool(server.texts), proxy.texts) == (True, [])


def test_a_reply_is_found_by_the_question_that_it_answers(home, server):
    turns = ["Ann: Hello. Which sedan was it? Bye.", "Bob: The green one, from Leeds.", "Ann: Lovely.", "Bob: Thanks."]
    home.write("call.md", "\n".join(["Ann: Morning.", "Bob: Morning.", *turns]))
    home.brain().notes.index()
    hits = home.brain().notes.search("Bob automobile").hits
    assert next(hit.text for hit in hits if hit.path == "call.md") == turns[1]


def test_vectors_from_before_there_were_dialogues_are_kept(home, server):
    brain = home.brain()
    brain.notes.index()
    with closing(sqlite3.connect(brain.workspace.cache_dir / "vectors.db")) as db:
        db.execute("drop table dialogues")
    server.texts.clear()
    home.brain().notes.index()
    assert paths(home, "automobile") == ["garage.md"] and server.texts == ["automobile"]
