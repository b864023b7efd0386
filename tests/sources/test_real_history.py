"""A real Ollama summarises this project's own history. A model this small cannot show quality."""

import subprocess
from pathlib import Path

import pytest

from tests.real_ollama import MODEL, real_ollama  # noqa: F401

pytestmark = pytest.mark.models
ROOT = Path(__file__).parents[2]


def git(*arguments):
    return subprocess.check_output(["git", "-C", ROOT, *arguments], text=True)


def test_each_sentence_on_the_projects_history_is_cited_or_marked(home, real_ollama):  # noqa: F811
    home.env |= real_ollama.env | {"BRAIN_MODEL_TIMEOUT": "900"}
    # The oldest, so that the model is shown the same text as the history grows.
    shas = git("rev-list", "--reverse", "HEAD").split()[:5]
    source = f"git '{ROOT}' diffs=off sha={','.join(shas)}"
    answer = home.json("ask", "Summarize what these commits changed.", "--source", source)
    assert (answer["model"], answer["read"]) == (f"ollama:{MODEL}", len(shas)), answer["notices"]
    # The prompt holds today's date, so whether the model keeps close enough to be cited varies by the day.
    assert answer["sentences"]
    for sentence in answer["sentences"]:
        assert sentence["supported"] == bool(sentence["citations"])
        assert sentence["supported"] or f"{sentence['text']} [unsupported]" in answer["answer"]
    for cited in answer["sources"]:
        (sha,) = (sha for sha in shas if sha[:12] in cited["location"])
        assert cited["quote"] in git("show", "--no-patch", "--format=%B", sha)
