import pytest

from secondbrain.frontends.telegram import lanes, poller
from tests.bot import Bot
from tests.standins.telegram import TOKEN, Telegram


@pytest.fixture
def telegram():
    with Telegram() as server:
        yield server


@pytest.fixture
def stopped(standard, telegram, deepgram, monkeypatch):
    for module in (lanes, poller):
        monkeypatch.setattr(module, "FIRST_RETRY_SECONDS", 0.01)
        monkeypatch.setattr(module, "LONGEST_RETRY_SECONDS", 0.05)
    monkeypatch.setenv("PATH", "")  # the same with and without Tesseract
    yield Bot(standard, telegram)
    assert TOKEN.partition(":")[2] not in repr([standard.notices, telegram.messages, standard.snapshot()])


@pytest.fixture
def bot(stopped):
    with stopped.running():
        yield stopped
    assert not [notice for notice in stopped.home.notices if "Traceback" in notice or "refused" in notice]
