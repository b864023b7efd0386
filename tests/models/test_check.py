"""`brain models --check` fails where a job would."""

import pytest

from tests.standins.gemini import Gemini
from tests.standins.ollama import Ollama, capable
from tests.standins.openai import OpenAI
from tests.standins.server import Reply


def failing(home, **settings):
    return {job.job for job in home.brain(**settings).answers.models(check=True).jobs if job.problem}


@pytest.mark.parametrize("kind", [Ollama, OpenAI, Gemini])
def test_a_model_that_reasons_passes_and_is_sent_nothing_of_the_vault(standard, kind):
    standard.brain().inbox.add("Need to call Zebedee")
    before = standard.snapshot()
    with kind(capable) as server:
        server.reasoning = "Hmm. " * 1200
        standard.env |= {"SB_OLLAMA_URL": server.url} if kind is Ollama else server.env
        assert failing(standard) == set()
    assert "Zebedee" not in "".join(server.prompts) and standard.snapshot() == before


def test_a_model_that_only_chats_fails_the_jobs_with_a_schema(home):
    with Ollama("It is ready.").serving(home):
        assert failing(home) == {"filing", "routing", "distilling"}


def test_a_server_that_refuses_one_schema_fails_that_job(home):
    with Ollama(lambda text: Reply({"error": "bad grammar"}, 400) if "deal_status" in text else capable(text)).serving(
        home
    ):
        assert failing(home) == {"filing"}


def test_limits_that_leave_a_job_no_room(home):
    with Ollama(capable).serving(home):
        assert failing(home, model_material=1200) >= {"filing", "answering"}
        assert "filing" in failing(home, model_context=1024)


def test_only_a_model_that_was_chosen_for_photos_must_see(home):
    with Ollama(capable).serving(home) as server:
        server.sees = False
        result = home.run("models", "--check")
        assert "vision      ollama:tiny  local · context 8,192 · fails" in result.stdout
        assert "vision_model" in result.stdout
        home.env["BRAIN_VISION_MODEL"] = "tiny"
        assert "cannot see" in home.run("models", "--check", code=1).stderr


def test_the_command(home):
    assert "No chat model is set up" in home.run("models").stdout
    with Ollama(capable).serving(home) as server:
        home.env["BRAIN_DIFFS_MODEL"] = "missing"
        assert "Today: 0 tokens" in home.run("models").stdout and server.requests == []
        result = home.run("models", "--check", code=1)
    assert "answering   ollama:tiny  local · context 8,192 · works" in result.stdout
    assert "filing, ollama:tiny: 1 call" in result.stdout and "ollama pull missing" in result.stderr
