"""What `docs/architecture.md` says that an addition takes, done to a copy of the package."""

import shutil
from pathlib import Path

import pytest

import secondbrain
from tests.standins.ollama import Ollama

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'


@pytest.fixture
def package(home, tmp_path):
    home.env["PYTHONPATH"] = str(tmp_path / "copy")
    return shutil.copytree(Path(secondbrain.__file__).parent, tmp_path / "copy" / "secondbrain")


def test_a_new_language_gives_orders_and_is_replied_in_by_its_data_alone(package, home):
    italian = package / "language/lexicons/it"
    italian.mkdir()
    files = {
        "words.toml": "letters = 'a-zàèéìòù'\nstemmer = 'italian'\ncommon = 'il lo la di che per'",
        "orders.toml": "[[order]]\nkind = 'task_cancelled'\ndoubt = 'named'\nsays = ['annulla (?P<target>.+)']",
        "chat.po": HEADER + 'msgid "cancel_task"\nmsgstr "Annullato “{}”."',
    }
    for name, text in files.items():
        (italian / name).write_text(text, encoding="utf-8")
    home.write("Tasks.md", "- [ ] Chiamare il dentista\n")
    assert home.json("chat", "annulla il dentista")["text"] == "Annullato “Chiamare il dentista”."
    assert home.read("Tasks.md").startswith("- [-] Chiamare il dentista")


def test_a_new_kind_of_item_takes_a_row_and_a_name(package, home):
    intents, names = package / "understanding/intents.py", package / "language/lexicons/en/reports.po"
    row = 'KINDS = {\n    "recipe": Kind("note", "how a dish is made"),\n'
    intents.write_text(intents.read_text(encoding="utf-8").replace("\nKINDS = {\n", f"\n{row}"), encoding="utf-8")
    with names.open("a", encoding="utf-8") as file:
        file.write('\nmsgid "recipe"\nmsgstr "dish"\n')
    home.run("add", "Leek soup wants a spoon of miso at the end.")
    found = {"entry": 1, "kind": "recipe", "quote": "Leek soup wants a spoon of miso", "title": "Leek soup"}
    with Ollama({"items": [found]}).serving(home) as model:
        assert "dish: Leek soup" in home.run("process").stdout
    assert "- recipe: how a dish is made" in model.prompts[0]
    [note] = home.vault.rglob("*leek-soup.md")
    assert "type: recipe" in note.read_text(encoding="utf-8")
