from datetime import timedelta
from pathlib import Path

import pytest
from pydantic import BaseModel

from secondbrain.errors import ConfigError
from secondbrain.models import ModelError, TooLongError, model_for
from secondbrain.privacy import is_own_network, is_private
from tests.standins.ollama import Ollama


class City(BaseModel):
    name: str
    people: int


def test_no_model_until_one_is_set_up(home):
    assert model_for(home.workspace(), "answering") is None


def test_a_reply_streams(home):
    pieces = []
    with Ollama("Hello there, Ann.").serving(home):
        assert model_for(home.workspace(), "answering").complete("Hi", on_text=pieces.append) == "Hello there, Ann."
    assert pieces == ["Hello", " there,", " Ann."]


@pytest.mark.parametrize("broken", ['{"name": "Oslo", "peo', {"name": "Oslo"}, "Sorry!", ""])
def test_an_invalid_reply_is_repaired_once(home, broken):
    with Ollama(broken, {"name": "Oslo", "people": 7}).serving(home) as server:
        assert model_for(home.workspace(), "filing").typed("A city", City) == City(name="Oslo", people=7)
    assert "was refused" in server.prompts[1]


def test_a_second_invalid_reply_is_an_error(home):
    with Ollama({"name": "Oslo"}).serving(home) as server, pytest.raises(ModelError, match="people: Field required"):
        model_for(home.workspace(), "filing").typed("A city", City)
    assert len(server.prompts) == 2


@pytest.mark.parametrize("frame", ["```json\n%s\n```", "Here {it} is: %s Enjoy!", '<think>{"a": 1}</think>\n%s'])
def test_json_is_found_in_its_wrapping(home, frame):
    with Ollama(frame % '{"name": "Oslo", "people": 7}').serving(home) as server:
        assert model_for(home.workspace(), "filing").typed("A city", City).people == 7
    assert len(server.prompts) == 1


@pytest.mark.parametrize(
    "reply", ['{"cities": [{"name": "Oslo", "people": 7}, {"na', '[{"name": "Oslo", "people": 7}]']
)
def test_a_part_of_a_reply_does_not_pass_for_an_empty_one(home, reply):
    class Cities(BaseModel):
        cities: list[City] = []

    with Ollama(reply).serving(home), pytest.raises(ModelError):
        model_for(home.workspace(), "filing").typed("Cities", Cities)


def test_each_job_has_its_model(home):
    home.env |= {"SB_OLLAMA_MODEL": "llama3.2:3b", "SB_OLLAMA_TOOLMODEL": "small", "SB_OLLAMA_GITDIFFMODEL": "coder"}
    status = home.brain(vision_model="Gemini: gemini-pro-latest", filing_model="OFF").answers.models()
    assert {job.job: job.model for job in status.jobs} == {
        "answering": "ollama:llama3.2:3b",
        "routing": "ollama:small",
        "filing": None,
        "diffs": "ollama:coder",
        "vision": "gemini:gemini-pro-latest",
        "distilling": "ollama:llama3.2:3b",
    }


@pytest.mark.parametrize("name", ["SB_OLLAMA_CONTENTLENGTH", "SB_OLLAMA_CONTEXTLENGTH"])
@pytest.mark.parametrize("characters", [8000, 80_000])
def test_the_budget_may_be_given_in_characters(home, name, characters):
    home.env[name] = str(characters)
    assert model_for(home.workspace(model="tiny"), "answering").budget == pytest.approx(characters / 4, rel=0.02)


@pytest.mark.parametrize(
    "wrong",
    [{"model_context": 10}, {"model_timeout": "nan"}, {"model_timeout": 0}, {"daily_tokens": -1}, {"model": "openai"}],
)
def test_a_wrong_setting_is_refused(home, wrong):
    with pytest.raises(ConfigError):
        model_for(home.workspace(**{"model": "tiny"} | wrong), "answering")


def test_a_prompt_too_long_is_not_sent(home):
    with Ollama("Hi.").serving(home) as server, pytest.raises(TooLongError, match="model_context"):
        model_for(home.workspace(), "answering").complete("word " * 9000)
    assert server.requests == []


def test_credentials_are_redacted_with_one_notice(home):
    with Ollama("Hi.").serving(home) as server:
        model = model_for(home.workspace(openai_api_key="plain-looking"), "answering")
        for _ in range(2):
            model.complete("It is plain-looking", system="It is plain-looking")
    assert "plain-looking" not in "".join(server.prompts) and len(home.notices) == 1


def test_the_daily_cap_holds_until_tomorrow(home):
    with Ollama("one two three four").serving(home) as server:
        model_for(home.workspace(daily_tokens=10), "answering").complete("a b c d")
        model = model_for(home.workspace(daily_tokens=10), "filing")
        with pytest.raises(ModelError, match=r"cap of 10 tokens \(8 used"):
            model.complete("a b c d")
        home.now += timedelta(days=1)
        model.complete("a b c d")
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("pattern", "path", "private"),
    [
        ("private", "Work/PRIVATE/Pay.md", True),
        ("private", "Private.md", True),
        ("private", "Private equity/Fund.md", False),
        ("private", "public/../private/Pay.md", True),
        ("private", "/private/vault/Notes.md", False),
        ("private", "/private/vault/private/Pay.md", True),
        ("/Health/Therapy/", "health/therapy/May.md", True),
        (".\\Health\\Therapy", "Health/Therapy/May.md", True),
        ("/private/vault/Health", "Health/May.md", True),
        ("[Old] diary", "[Old] diary/May.md", True),
        ("*diary*", "2020 Diary entries/May.md", True),
        ("Caf\u00e9", "Cafe\u0301/May.md", True),
        ("/", "May.md", True),
    ],
)
def test_private_paths(pattern, path, private):
    assert is_private(path, [pattern], Path("/private/vault")) == private


def test_own_network():
    own = ["http://localhost:11434", "http://[::1]", "http://192.168.1.4", "http://ollama:11434", "http://box.local"]
    other = ["https://example.com", "http://8.8.8.8", "http://localhost.example.com", "http://134744072", "http://["]
    assert [url for url in own + other if is_own_network(url)] == own
