"""The HTTP providers share one suite."""

import base64
import json
import socket
import time
from typing import Literal

import pytest
from pydantic import BaseModel, Field

from secondbrain.models import Image, ModelError, TooLongError, model_for, stream, usage
from tests.standins import gemini, openai
from tests.standins.gemini import Gemini
from tests.standins.ollama import HANG, Ollama
from tests.standins.openai import OpenAI, events
from tests.standins.server import Reply


class Shape(BaseModel):
    kind: Literal["word"]
    pattern: str = Field(min_length=2, pattern="^[a-z]+$")


def serve(home, kind):
    with kind("Hello there.") as server:
        home.env |= {"SB_OLLAMA_URL": server.url} if kind is Ollama else server.env
        server.model = lambda **settings: model_for(home.workspace(**settings), "answering")
        yield server


@pytest.fixture(params=[Ollama, OpenAI, Gemini])
def server(home, request):
    yield from serve(home, request.param)


def only(kind):
    return pytest.mark.parametrize("server", [kind], indirect=True)


@pytest.fixture
def waits(monkeypatch):
    asked = []
    monkeypatch.setattr(stream.time, "sleep", asked.append)
    return asked


def test_a_reply_streams_and_is_counted(home, server):
    server.replies, pieces = ["Привет,\u2028Ann. 你好"], []
    assert server.model().complete("Say hello", system="Be kind", on_text=pieces.append) == "Привет,\u2028Ann. 你好"
    assert (len(pieces), server.prompts) == (3, ["Be kind\n\nSay hello"])
    (used,) = usage.today(home.workspace())
    assert (used.job, used.calls, used.prompt_tokens, used.reply_tokens) == ("answering", 1, 4, 3)


def test_schemas_and_images_are_sent(server):
    server.replies = [{"kind": "word", "pattern": "cat"}]
    assert server.model().typed("Look", Shape, images=[Image(b"pixels", "image/png")]).pattern == "cat"
    sent = server.requests[-1].body.decode().replace(" ", "")
    assert base64.b64encode(b"pixels").decode() in sent and '"required":["kind","pattern"]' in sent


def test_waits_are_honoured(server, waits):
    server.replies = [Reply("", 429, {"Retry-After": "7"}), None, "Fine."]
    assert (server.model().complete("Hi"), waits) == ("Fine.", [7, 1])


def test_a_wait_past_the_limit_is_reported_at_once(server, waits):
    server.replies = [Reply({"error": {"message": "Quota used", "details": [{"retryDelay": "3600s"}]}}, 429)]
    with pytest.raises(ModelError, match=r"Quota used\. Try again in 3600 seconds"):
        server.model().complete("Hi")
    assert waits == []


def test_retries_end(server, waits):
    server.replies = [Reply("<html>Bad gateway</html>", 502)]
    with pytest.raises(ModelError, match=r"replied 502\.$"):
        server.model().complete("Hi")
    assert len(server.requests) == stream.ATTEMPTS


def trickle():
    for _ in range(500):
        time.sleep(0.01)
        yield b"\n"


@pytest.mark.parametrize("reply", [HANG, lambda _: Reply(trickle())])
def test_a_slow_reply_times_out_without_a_retry(server, reply):
    server.replies = [reply]
    with pytest.raises(ModelError, match="model_timeout"):
        server.model(model_timeout=0.2).complete("Hi")
    assert len(server.requests) <= 1


@pytest.mark.parametrize("body", ["<html>", "[1]", "null", b"\xff\xfe", "{}", ""])
def test_another_kind_of_server_is_an_error(server, body):
    server.replies = [Reply(body)]
    with pytest.raises(ModelError):
        server.model().complete("Hi")


def test_a_missing_model_says_what_to_do(server):
    with pytest.raises(ModelError, match=r"ollama pull missing|has the model missing|gemini:NAME"):
        server.model(model=f"{type(server).__name__}:missing").complete("Hi")


def test_a_stopped_server_says_what_to_do(home):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        home.env["SB_OLLAMA_URL"] = f"127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(ModelError, match=r"^Cannot reach Ollama at http://127.*ollama serve"):
            model_for(home.workspace(), "filing").complete("Hi")


def test_a_server_of_ones_own_is_not_reached_through_a_proxy(server, monkeypatch):
    with Ollama("From the proxy.") as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.url)
        assert (server.model().complete("Hi"), proxy.requests) == ("Hello there.", [])


@only(Ollama)
def test_ollama_is_given_the_context_and_may_not_cut(home, server):
    home.env["SB_OLLAMA_CONTEXTWINDOW"] = "2048"
    server.model().complete("Hi")
    sent = server.requests[0].json
    assert (sent["model"], sent["options"]["num_ctx"], sent["truncate"], sent["shift"]) == (
        "llama3.2",
        2048,
        False,
        False,
    )


def test_a_prompt_that_the_server_finds_too_long(server):
    nested = json.dumps({"error": {"message": "request (9000 tokens) exceeds the available context size"}})
    server.replies = [Reply({"error": nested}, 400)]
    with pytest.raises(TooLongError, match="9000 tokens"):
        server.model().complete("Hi")


@only(OpenAI)
def test_a_wrong_key_is_not_repeated(server):
    with pytest.raises(ModelError, match="Check OPENAI_API_KEY") as error:
        server.model(openai_api_key="wrong-key-" + "x" * 300).complete("Hi")
    assert "wrong-key" not in str(error.value)


@only(OpenAI)
def test_parameters_that_a_server_refuses_are_left_out(server):
    server.refuses = ("max_tokens", "temperature", "response_format")
    server.replies, model = [{"kind": "word", "pattern": "cat"}], server.model()
    assert model.typed("Hi", Shape) == model.typed("Hi", Shape)
    assert len(server.requests) == 5 and "max_completion_tokens" in server.requests[-1].json


@only(OpenAI)
def test_a_reply_cut_at_its_limit_is_announced(home, server):
    server.replies = [events([json.dumps({"choices": [{"delta": {"content": "Once up"}, "finish_reason": "length"}]})])]
    server.replies.append("ready")
    assert server.model().complete("Hi") == "Once up"
    assert "cut short" in home.notices[0]


@only(Gemini)
def test_a_gemini_key_is_enough_and_its_use_is_announced(home, server):
    del home.env["BRAIN_MODEL"]
    model = server.model()
    assert (model.complete("Hi"), model.hosted) == ("Hello there.", True)
    assert "because of GEMINI_API_KEY" in home.notices[0]
    assert server.model(model="off") is None


@only(Gemini)
@pytest.mark.parametrize(
    "record", [{"promptFeedback": {"blockReason": "SAFETY"}}, {"candidates": [{"finishReason": "SAFETY"}]}]
)
def test_a_blocked_reply_is_an_error(server, record):
    server.replies = [events([json.dumps(record)])]
    with pytest.raises(ModelError, match="SAFETY"):
        server.model().complete("Hi")


def test_reasoning_does_not_use_up_a_short_reply(home, server):
    server.reasoning, pieces = "Hmm. " * 1500, []
    assert server.model().complete("Hi", on_text=pieces.append, max_tokens=300) == "Hello there."
    assert ("".join(pieces), home.notices) == ("Hello there.", [])


def test_reasoning_without_end_is_named_as_the_cause(server):
    server.reasoning = "Hmm. " * 20_000
    with pytest.raises(ModelError, match=r"on reasoning.*model_context"):
        server.model().complete("Hi")


def test_the_room_for_reasoning_does_not_lengthen_a_reply(home, server):
    server.replies = ["word " * 50]
    for _ in range(2):  # held back, and then streamed
        pieces = []
        assert server.model().complete("Hi", on_text=pieces.append, max_tokens=3) == "word word word"
        assert "".join(pieces) == "word word word" and "cut short" in home.notices.pop()


@only(OpenAI)
def test_a_model_that_allows_only_short_replies(server):
    server.longest_reply = 1000
    assert server.model().complete("Hi", max_tokens=300) == "Hello there."


@only(OpenAI)
def test_reasoning_in_a_list_of_parts(server):
    parts = [{"type": "thinking", "thinking": [{"type": "text", "text": "Hmm."}]}, {"type": "text", "text": "Oslo."}]
    server.replies = [events([json.dumps({"choices": [{"delta": {"content": parts}, "finish_reason": "stop"}]})])]
    assert server.model().complete("Hi") == "Oslo."


@only(Ollama)
def test_a_schema_that_ollama_ignores_without_reasoning(server):
    server.loose_reply, server.replies = "It is a cat.", [{"kind": "word", "pattern": "cat"}]
    assert server.model().typed("Look", Shape).pattern == "cat"


@only(Gemini)
def test_what_gemini_may_refuse_in_a_schema_is_checked_by_us(server):
    class Row(BaseModel):
        cells: list[Literal["", "a"]] = Field(max_length=2)
        mark: Literal[""] = ""

    class Table(BaseModel):
        rows: list[Row] = Field(max_length=5)

    server.replies = [{"rows": [{"cells": ["a", "b", "a"]}]}, {"rows": [{"cells": ["a", ""]}]}]
    assert server.model().typed("Look", Table).rows == [Row(cells=["a", ""])]


def test_the_official_client_accepts_the_stand_in(server):
    messages = [{"role": "user", "content": "Hi"}]
    if isinstance(server, Ollama):
        from ollama import Client

        pieces = [part.message.content for part in Client(server.url).chat("tiny", messages, stream=True)]
    elif isinstance(server, OpenAI):
        from openai import OpenAI as Client

        with Client(base_url=f"{server.url}/v1", api_key=openai.KEY) as client:
            chunks = client.chat.completions.create(model="tiny", messages=messages, stream=True)
            pieces = [chunk.choices[0].delta.content for chunk in chunks]
    else:
        from google.genai import Client

        with Client(api_key=gemini.KEY, http_options={"base_url": server.url}) as client:
            pieces = [chunk.text for chunk in client.models.generate_content_stream(model="tiny", contents="Hi")]
    assert "".join(filter(None, pieces)) == "Hello there."
