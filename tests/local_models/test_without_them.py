"""The local models are wanted, and are not there."""

import os
import subprocess
import sys

import pytest

from secondbrain.local_models import files, supply
from tests.bot import until
from tests.standins.hub import Hub


@pytest.fixture
def wanting(standard):
    standard.env["BRAIN_LOCAL_MODELS"] = "on"
    return standard


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with Hub(dict.fromkeys(files.LANGUAGE.files, b"<html>Sign in to this network</html>")) as hub:
        yield hub.serving(monkeypatch, tmp_path / "hub")
        hub.open.set()


def check(home):
    return next(each for each in home.brain().doctor.examine() if each.name == "local models")


def test_offline_the_rules_file_with_one_notice(wanting):
    for text in ("Need to call the bank.", "Need to pay the rent.", "It rained."):
        wanting.brain().inbox.add(text)
    assert [item.title for item in wanting.brain().filing.process().items] == ["Call the bank", "Pay the rent"]
    assert len(wanting.notices) == 1 and "brain doctor" in wanting.notices[0]
    assert check(wanting).status == "warning" and "brain models --fetch" in check(wanting).fix


def test_other_bytes_than_the_models_are_never_loaded(wanting, hub):
    wanting.brain().inbox.add("Need to call the bank, says the wibble.")
    assert len(wanting.brain().filing.process().items) == 1
    assert "came damaged" in check(wanting).detail
    assert "came damaged" in wanting.run("models", "--fetch", code=1).stderr
    assert not any(b"wibble" in each.body or "wibble" in each.path + str(each.headers) for each in hub.requests)


def test_a_failed_download_is_not_tried_again_for_each_message(wanting, hub):
    assert wanting.brain().answers.models(fetch=True).local.state == "broken"
    asked = len(hub.requests)
    assert supply.obtain(wanting.settings()).state == "broken"
    assert len(hub.requests) == asked


def test_a_message_does_not_wait_for_the_download(wanting, hub):
    hub.open.clear()
    assert "Call the bank" in wanting.run("chat", "remind me to call the bank").stdout
    assert "I will read this again" in wanting.run("chat", "need secateurs").stdout
    until(lambda: supply.look(wanting.settings()).state == "fetching")
    hub.open.set()
    until(lambda: supply.look(wanting.settings()).state == "broken")


def test_filing_gives_up_waiting_for_a_download_that_stalls(wanting, hub, monkeypatch):
    hub.open.clear()
    monkeypatch.setattr(supply, "STALL_SECONDS", 0.2)
    wanting.brain().inbox.add("Need to call the bank.")
    assert len(wanting.brain().filing.process().items) == 1
    assert "220 MB" in wanting.notices[0]
    hub.open.set()
    until(lambda: (wanting.settings().cache_dir / "local-models/language/failure").exists())


def test_a_folder_without_the_files_is_named_and_nothing_is_fetched(wanting, hub, tmp_path):
    wanting.env["BRAIN_LOCAL_MODELS_FOLDER"] = str(tmp_path / "mine")
    wanting.brain().inbox.add("Need to call the bank.")
    assert len(wanting.brain().filing.process().items) == 1
    assert check(wanting).status == "problem" and "mine" in check(wanting).detail
    assert not hub.requests


@pytest.mark.parametrize(("switch", "commands"), [("off", "add chat process"), ("on", "add search")])
def test_nothing_is_loaded_or_fetched_when_off_nor_by_a_capture_or_a_search(standard, hub, switch, commands):
    standard.env["BRAIN_LOCAL_MODELS"] = switch
    for command in commands.split():
        arguments = [command, *["need secateurs"] * (command != "process")]
        with standard.start(*arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as started:
            assert started.stderr.read() == b""
    assert not hub.requests and not (standard.settings().cache_dir / "local-models").exists()


def test_offline_a_question_is_answered_by_its_words_and_the_index_is_made(wanting):
    wanting.brain().inbox.add("The gate code is 4471.")
    assert "notes indexed" in wanting.run("index").stdout
    assert wanting.brain().answers.ask("What is the gate code?").sentences[0].text == "The gate code is 4471."
    assert len(wanting.notices) == 1 and "brain doctor" in wanting.notices[0]


def test_only_the_worker_imports_numpy():
    program = "import sys, secondbrain.understanding.local_reader; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize("said", ["Ricordami di chiamare la banca", "提醒我明天给银行打电话", "Θύμισέ μου την τράπεζα"])
def test_a_reminder_in_another_language_is_kept_and_said_to_be_unread(standard, said):
    assert "I did not understand it" in standard.brain().conversation.say(said).text
    assert said in standard.read("daily/2026-03-11.md")


def test_what_a_killed_download_left_is_removed_by_the_next(wanting, hub):
    (blobs := files.LANGUAGE.repository / "blobs").mkdir(parents=True)
    for name in ("old", "new"):
        (blobs / f"{name}.incomplete").touch()
    os.utime(blobs / "old.incomplete", (0, 0))
    wanting.run("models", "--fetch", code=1)
    assert [file.name for file in blobs.glob("???.incomplete")] == ["new.incomplete"]
