import compileall
import gc
import os
import re
import sqlite3
from contextlib import suppress
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

from tests.desk import Desk
from tests.standins.deepgram import Deepgram
from tests.support import Home

settings.register_profile("quick", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=3000)
settings.load_profile("quick")

_OUR_VARIABLES = re.compile(
    r"(BRAIN|SB|VAULT|GEMINI|GOOGLE|OPENAI|OLLAMA|TODOIST|TELEGRAM|DEEPGRAM|GITHUB|SLACK|ZENDESK|ALLOWED)_"
)


def pytest_sessionstart(session):
    """With PYTHONDONTWRITEBYTECODE, as in many containers, each process that a test starts would compile us anew."""
    compileall.compile_dir(session.config.rootpath / "src", quiet=1)


def pytest_collection_finish():
    """As the command does. Python would look through every module and test for cycles, again and again."""
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(autouse=True, scope="session")
def _no_waiting_for_the_disk():
    """Only a power cut would tell."""

    def connect(*arguments, connect=sqlite3.connect, **options):
        db = connect(*arguments, **options)
        with suppress(sqlite3.Error, ValueError):  # damage is for the product to find
            db.execute("pragma synchronous = off")
        return db

    with patch.object(os, "fsync", lambda _: None), patch.object(sqlite3, "connect", connect):
        yield


@pytest.fixture(autouse=True)
def _own_environment(tmp_path, monkeypatch, request):
    """No test sees the developer's settings, keys or git identity, and no dependency calls home."""
    for name in [name for name in os.environ if _OUR_VARIABLES.match(name) or name in ("TZ", "NO_COLOR")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("BRAIN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("BRAIN_LOCAL_MODELS", "off")
    monkeypatch.setenv("BRAIN_FETCH_LINKS", "off")
    if not request.node.get_closest_marker("models"):  # nor, whatever its settings, finds or fetches a model
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for name in ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY", "OLLAMA_NO_CLOUD"):
        monkeypatch.setenv(name, "1")
    monkeypatch.setenv("NO_GCE_CHECK", "true")


@pytest.fixture
def home(tmp_path):
    """An empty vault folder, with its own settings, state and clock."""
    return Home(tmp_path)


@pytest.fixture
def standard(home):
    """A vault as `brain init` lays it out."""
    home.brain().inbox.init()
    return home


@pytest.fixture
def desk(standard):
    return Desk(standard)


@pytest.fixture
def deepgram(standard):
    with Deepgram().serving(standard) as server:
        yield server
