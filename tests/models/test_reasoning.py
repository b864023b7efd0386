"""Reasoning that a server leaves in the text of a reply."""

import json
import threading

import pytest
from pydantic import BaseModel

from secondbrain.models import ModelError, model_for
from tests.standins.ollama import Ollama
from tests.standins.server import Reply

FRAMES = [
    "<think> Bergen? No. </think> %s",
    "Okay, the user asks. Bergen?\nNo.\n</think>\n\n%s",
    'A draft: {"name": "Bergen"}. No.</think>%s',
    "\n<thinking>Bergen?</thinking>\n%s",
    "[THINK]Bergen?[/THINK]%s",
    "<think>\n\n</think>\n\n%s",
    "Хм, Bergen? " * 400 + "</think> %s",
]


class City(BaseModel):
    name: str


def ask(home, prompt="Where?", **options):
    """The reply, and what was shown as it came."""
    pieces = []
    return model_for(home.workspace(), "answering").complete(prompt, on_text=pieces.append, **options), "".join(pieces)


@pytest.mark.parametrize("frame", FRAMES, ids=range(len(FRAMES)))
def test_it_is_neither_shown_nor_read_as_the_reply(home, frame):
    with Ollama(frame % "It is Oslo.").serving(home) as server:
        assert [ask(home, max_tokens=300) for _ in range(2)] == [("It is Oslo.", "It is Oslo.")] * 2
        server.replies = [frame % '{"name": "Oslo"}']
        assert model_for(home.workspace(), "filing").typed("Where?", City).name == "Oslo"


@pytest.mark.parametrize("opening", ["", "<think>"])
def test_reasoning_that_is_cut_off_is_no_reply(home, opening):
    pieces = []
    server = Ollama(opening + "Bergen? " * 9000 + "</think> Oslo.", opening + "Easy. </think> ready")
    with server.serving(home), pytest.raises(ModelError, match="on reasoning"):
        model_for(home.workspace(), "answering").complete("Where?", on_text=pieces.append)
    assert pieces == []


def test_a_model_that_reasons_only_at_times_is_held_back_from_then_on(home):
    with Ollama("Oslo.", FRAMES[1] % "Oslo.", "Oslo.", FRAMES[1] % "Oslo.").serving(home):
        ask(home)
        with pytest.raises(ModelError, match="reasoning"):
            ask(home)
        assert [ask(home), ask(home)] == [("Oslo.", "Oslo.")] * 2


def test_long_reasoning_of_a_model_that_seemed_plain_is_not_cut_into_a_reply(home):
    with Ollama("Oslo.", FRAMES[-1] % "Oslo.").serving(home):
        ask(home)
        assert model_for(home.workspace(), "diffs").complete("Where?", max_tokens=300) == "Oslo."


def test_a_tag_that_is_quoted_from_a_note_stays(home):
    said = "The parser drops all before </think> in a reply."
    with Ollama(f"It asks of </think> tags.\n</think>\n{said}", said).serving(home):
        assert [ask(home, f"Note: {said}") for _ in range(2)] == [(said, said)] * 2


def test_a_model_that_has_replied_plainly_is_streamed(home):
    shown, waited = threading.Event(), []

    def lines():
        yield json.dumps({"message": {"content": "It is"}, "done": False}).encode() + b"\n"
        waited.append(shown.wait(30))
        yield json.dumps({"message": {"content": " Oslo."}, "done": True}).encode()

    with Ollama("Hello.", Reply(lines())).serving(home):
        ask(home)
        model_for(home.workspace(), "answering").complete("Where?", on_text=lambda _: shown.set())
    assert waited == [True]
