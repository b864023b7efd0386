"""Answers from documents that are not notes."""

import re
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from secondbrain.answers import prompts, written
from secondbrain.answers.material import Shown, parts, size
from secondbrain.answers.written import Options, written_answer
from secondbrain.models import ModelError, model_for
from secondbrain.sources.document import Document
from tests.standins.ollama import Ollama
from tests.standins.server import Reply

FACT = "The ferry leaves at noon."
RAIN = " ".join(f"It rained on day {n}." for n in range(450))
PAGE = Document("Timetable", "https://example.org/ferry", f"{RAIN}\n{FACT}", source="web")


def finds_the_fact(prompt):
    return FACT if FACT in prompt else prompts.NOTHING


def ask(home, documents, options=None, question="When does the ferry leave?", **settings):
    workspace = home.workspace(**{"model_context": 2048} | settings)
    workspace.progress = lambda *step: home.notices.append(step)
    material = [Shown(document, document.text) for document in documents]
    return written_answer(workspace, model_for(workspace, "answering"), question, material, options or Options())


def test_a_long_page_is_condensed_once_with_progress(home):
    with Ollama(finds_the_fact).serving(home) as model:
        answer = ask(home, [PAGE])
        calls = len(model.prompts)
        assert ask(home, [PAGE]) == answer
    assert (answer.sources[0].location, answer.sources[0].quote) == (PAGE.location, FACT)
    assert calls > 3 and len(model.prompts) == calls + 1
    assert home.notices[:calls] == [("Condensing", done, calls - 1) for done in range(calls)]


def test_what_is_invented_while_condensing_supports_nothing(home):
    with Ollama("The ferry sank near Malta.").serving(home):
        assert ask(home, [PAGE]).answer == "The ferry sank near Malta. [unsupported]"


def test_commits_go_to_their_own_model_and_serve_later_questions(home):
    commits = [
        Document(f"c{n}", f"https://example.org/c{n}", f"Fix the {n} parser.", source="git") for n in ("CSV", "XML")
    ]
    with Ollama(lambda prompt: " ".join(re.findall(r"Fix the \w+ parser\.", prompt))).serving(home) as model:
        for question in ("What changed?", "What was fixed?"):
            answer = ask(home, commits, Options(one_by_one=True), question, diffs_model="coder")
    assert [request.json["model"] for request in model.requests] == ["coder", "coder", "tiny", "tiny"]
    assert [source.location for source in answer.sources] == [commit.location for commit in commits]


def test_a_model_that_does_not_condense_is_given_up_on(home):
    def echo(prompt):  # past any limit
        return Reply({"message": {"content": prompt}, "done": True})

    with Ollama(echo).serving(home) as model, pytest.raises(ModelError, match="could not condense"):
        ask(home, [PAGE])
    assert len(model.prompts) < 10


def test_a_server_that_counts_more_tokens_gets_smaller_parts(home):
    too_long = Reply({"error": "the input length exceeds the context length"}, 400)
    with Ollama(lambda prompt: too_long if len(prompt) > 3000 else finds_the_fact(prompt)).serving(home):
        assert ask(home, [PAGE]).answer == f"{FACT} [1]"


def test_documents_past_the_limit_are_counted(home, monkeypatch):
    monkeypatch.setattr(written, "MAX_PROMPTS", 4)
    with Ollama(finds_the_fact).serving(home):
        answer = ask(home, [PAGE, PAGE])
    assert (answer.read, answer.omitted, answer.notices[0]) == (1, 1, "Too much to read: 1 left out.")


def test_a_private_note_given_as_a_file_stays_private(home):
    secret = Document("Pay", str(home.vault / "private/Pay.md"), "My bonus is 900 euros.", source="file")
    with Ollama(FACT).serving(home, hosted=True) as model:
        assert ask(home, [secret, Document("Ferry", "/private/tmp/ferry.txt", FACT, source="file")]).omitted == 1
    assert "bonus" not in model.prompts[0] and FACT in model.prompts[0]


def test_a_key_longer_than_a_part_is_redacted_whole(home):
    key = "-----BEGIN PRIVATE KEY-----\n" + "QUJDREVGR0hJSktMTU5PUFFSU1RVVldYWVo0\n" * 400 + "-----END PRIVATE KEY-----"
    with Ollama(finds_the_fact).serving(home) as model:
        answer = ask(home, [Document("Keys", "keys.txt", f"{key}\n{FACT}", source="file")])
    assert not any("QUJDREVG" in prompt for prompt in model.prompts)
    assert answer.sources[0].location == "keys.txt:403"


@given(st.lists(st.text("ab1 .\nя字", min_size=1, max_size=900), max_size=4), st.integers(128, 400))
def test_parts_hold_everything_and_fit(texts, room):
    found = list(parts([Shown(Document("Title", "a.md", text), text) for text in texts], room))
    assert "".join(shown.text for part in found for shown in part) == "".join(texts)
    assert all(size(part) <= room for part in found)


def test_a_live_document_is_not_condensed_again_the_next_day(home):
    with Ollama(finds_the_fact).serving(home) as model:
        ask(home, [PAGE])
        first = len(model.prompts)
        home.now += timedelta(days=1)
        assert ask(home, [PAGE]).sentences[0].supported
    assert first > 2
    assert len(model.prompts) == first + 1
