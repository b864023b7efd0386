"""What each door shows beside an answer: the closest passages where there is none, and an entry's project."""

import json

import pytest

from secondbrain.chat import turns
from secondbrain.frontends.agents.session import Session
from secondbrain.frontends.closest import closest_label
from secondbrain.language.lexicon import languages
from secondbrain.language.messages import Messages
from tests.frontends.web.serving import serving
from tests.live import Repository
from tests.standins.ollama import Ollama

KILN = "The kiln stands in the garage."
QUESTION = "How much did the kiln cost?"
LABEL = "Closest, but no answer:"


def call(home, tool, **arguments):
    return json.loads(Session(home.settings(), "mcp").call(tool, arguments).json)


@pytest.mark.parametrize("command", ["ask", "chat"])
def test_the_terminal_labels_the_closest_and_cites_nothing(home, command):
    home.write("Studio.md", KILN)
    lines = home.run(command, QUESTION).stdout.splitlines()
    assert lines == ["Your notes do not answer that.", LABEL, "  ~ Studio.md:1", f"    {KILN}"]


@pytest.mark.parametrize("language", languages())
def test_the_label_is_in_the_language_of_the_reply(language):
    say = Messages("answers", language)
    assert closest_label(say("not in notes")) == say("closest")


def test_the_api_gives_them_apart_from_sources(home):
    home.write("Studio.md", KILN)
    with serving(home) as api:
        asked, said = api.post("/ask", json={"question": QUESTION}), api.post("/chat", json={"message": QUESTION})
        for reply in (asked.json(), said.json(), api.get("/chat").json()["exchanges"][0]["reply"]):
            assert reply["sources"] == [] and [each["quote"] for each in reply["closest"]] == [KILN]


def test_an_agent_gets_none_from_a_private_note(home):
    home.write("Studio.md", KILN)
    home.write("private/Gift.md", "The kiln is a present from Ann.")
    reply = call(home, "ask", question=QUESTION)
    assert (reply["sources"], reply["closest_label"]) == ([], LABEL)
    assert [each["quote"] for each in reply["closest"]] == [KILN]


def test_a_turn_draws_on_the_notes_of_its_closest(home):
    home.write("private/Studio.md", KILN)
    home.brain().conversation.say(QUESTION, "desk")
    [turn] = turns.recall(home.workspace(), "desk")
    assert "private/Studio.md" in turn.outcomes[-1].drawn_on


def test_a_question_can_still_be_kept_as_a_thought(home):
    home.write("private/Studio.md", KILN)
    conversation = home.brain().conversation
    assert conversation.say(QUESTION, "desk").closest
    [done] = conversation.say("keep that", "desk").done
    assert QUESTION in home.read(done.path) and KILN not in home.read(done.path)


def test_a_models_answer_names_the_project_too(home, monkeypatch):
    monkeypatch.chdir(home.folder)  # outside any repository
    home.brain().memory.write_entry("fact", "Kiln", KILN, project="studio")
    with Ollama(KILN).serving(home):
        answer = home.brain().answers.ask("Where does the kiln stand?")
    assert answer.model and [source.project for source in answer.sources] == ["studio"]


def test_a_turn_stored_without_closest_or_projects_loads(home):
    source = {"id": 1, "title": "Studio", "location": "Studio.md:1", "quote": KILN}
    turn = {"conversation": "desk", "key": "1", "message": "Where is the kiln?", "at": "2026-03-11T09:00:00"}
    turn["outcomes"] = [{"text": f"{KILN} [1]", "sources": [source]}]
    with home.workspace().state.transaction(turns.SCHEMA) as db:
        db.execute("insert into turns (conversation, key, turn) values ('desk', '1', ?)", (json.dumps(turn),))
    [exchange] = home.brain().conversation.history("desk", 1)
    assert exchange.reply.closest == [] and exchange.reply.sources[0].quote == KILN


def test_each_repository_gets_its_own_memory_first_and_by_name(home, tmp_path, monkeypatch):
    commands = {"shop": "pnpm vitest run", "blog": "pytest -q"}
    for project, command in commands.items():
        monkeypatch.chdir(Repository(tmp_path / project).folder)
        written = call(home, "write_entry", kind="fact", title="Tests", content=f"Run tests with `{command}`.")
        assert written["clashes"] == []
    for project, other in (("shop", "blog"), ("blog", "shop")):
        monkeypatch.chdir(tmp_path / project)
        answer = call(home, "ask", question="how do I run the tests?")
        assert commands[project] in answer["answer"] and [each["project"] for each in answer["sources"]] == [project]
        assert [hit["project"] for hit in call(home, "search", query="run tests")["hits"]] == [project, other]
    for arguments in (["search", "run tests"], ["memory", "recall", "run tests"]):
        shown = home.run(*arguments).stdout
        assert shown.index("project blog") < shown.index("project shop")
    assert "project blog" in home.run("ask", "how do I run the tests?").stdout
