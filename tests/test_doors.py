"""The same sentences give the same vault, whichever door they come through."""

import re
from datetime import timedelta

import pytest
from fastapi.testclient import TestClient

from secondbrain.frontends.web.app import create_app
from tests.bot import Bot
from tests.desk import Desk
from tests.frontends.web.serving import TOKEN
from tests.standins.ollama import Ollama
from tests.standins.telegram import Telegram
from tests.support import Home

SENTENCES = [
    "Remind me to, um, renew the permit",
    "Remind me to call the plumber on Tuesday, no wait, Friday",
    "Remind me to call Anna on Friday and pay the rent on Monday",
    "Remind me to pay the rent",
    "Dentist tomorrow at 3pm",
    "Move the dentist to Friday",
    "Need to write the report. Idea: a workshop for beginners.",
    "Mark the report as done",
    "The harbour was calm today",
    "Called Anna, she is fine",
    "Went to renew the permit but they were closed",
    "cancel the plumber",
    "reopen the report task",
    "Acme signed the contract",
    "Надо забрать посылку завтра",
    "Посылку забрал",
    "Move the sofa to Sunday",
]
TASKS = [
    ("Забрать посылку", "done", "2026-03-12"),
    ("Dentist", "open", "2026-03-13"),
    ("Call the plumber", "cancelled", "2026-03-13"),
    ("Call Anna", "done", "2026-03-13"),
    ("Pay the rent", "open", "2026-03-16"),
    ("Renew the permit", "open", "None"),
    ("Write the report", "open", "None"),
]


def each(home, sentences):
    for sentence in sentences:
        home.now += timedelta(minutes=1)
        yield sentence


def add(home, sentences):
    for sentence in each(home, sentences):
        home.brain().inbox.add(sentence)


def chat(home, sentences):
    for sentence in each(home, sentences):
        home.brain().conversation.say(sentence)


def bot(home, sentences):
    with Telegram() as telegram, (running := Bot(home, telegram)).running():
        for sentence in each(home, sentences):
            running.say(sentence)


def posting(route, field):
    def door(home, sentences):
        app = create_app(home.brain(web_token=TOKEN), "127.0.0.1")  # with no socket, no account can be told
        with TestClient(app, base_url="http://127.0.0.1", headers={"Authorization": f"Bearer {TOKEN}"}) as client:
            for sentence in each(home, sentences):
                client.post(route, json={field: sentence}).raise_for_status()

    return door


DOORS = {
    "add": add,
    "chat": chat,
    "bot": bot,
    "page": posting("/captures", "text"),
    "page's chat": posting("/chat", "message"),
}


def vault_after(folder, door, sentences, **env):
    """Every file, with block ids numbered as they come: each door names its entries in its own way."""
    home = Home(folder)
    home.env |= env
    home.brain().inbox.init()
    Desk(home).with_cards()
    door(home, sentences)
    home.brain().filing.process()
    ids = {}
    files = {path: data.decode() for path, data in sorted(home.snapshot().items()) if data}
    files = {
        path: re.sub(r"sb-\w+", lambda id: str(ids.setdefault(id[0], len(ids))), text) for path, text in files.items()
    }
    return files, [(task.title, task.status, str(task.due)) for task in home.brain().tasks.list(None, True)]


@pytest.mark.parametrize("door", list(DOORS)[1:])
def test_every_door_gives_the_vault_that_add_gives(tmp_path, door):
    files, tasks = vault_after(tmp_path / "door", DOORS[door], SENTENCES)
    assert tasks == TASKS
    assert files == vault_after(tmp_path / "add", add, SENTENCES)[0]


def test_with_a_model_too(tmp_path):
    readings = {
        "Tengo que llamar al fontanero mañana": {
            "kind": "task",
            "title": "Llamar al fontanero",
            "when": "mañana",
            "day": "2026-03-12",
        },
        "El grifo ya no gotea": {"kind": "task_done", "task": "Llamar al fontanero"},
    }

    def reply(prompt):
        new = re.findall(r'"entry": (\d+), .*"text": "(.*)"', prompt)
        return {"items": [{"entry": int(number), "quote": text, **readings[text]} for number, text in new]}

    with Ollama(reply) as model:
        env = {"BRAIN_MODEL": "ollama:tiny", "SB_OLLAMA_URL": model.url}
        vaults = [vault_after(tmp_path / name, DOORS[name], readings, **env) for name in ("add", "chat")]
    assert vaults[0] == vaults[1] and vaults[0][1] == [("Llamar al fontanero", "done", "2026-03-12")]
