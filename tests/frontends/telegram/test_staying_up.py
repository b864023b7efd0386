"""Who is let in, and what the bot survives."""

import errno
import signal
import subprocess
import threading
import time
import traceback
from dataclasses import replace
from itertools import count

import pytest

from secondbrain.bot.store import Store
from secondbrain.chat import exchange
from secondbrain.errors import BrainError
from secondbrain.frontends.telegram import lanes, poller, updates
from secondbrain.inbox import attachments
from secondbrain.runs import disk
from tests import ordeal
from tests.bot import entries, is_idle, until
from tests.real_whisper import speak, whisper_env
from tests.standins.deepgram import recording
from tests.standins.telegram import OWNER, TOKEN, Refusal, too_many


def said(telegram, words):
    return until(lambda: [message for message in telegram.messages if words in message.text])


def test_an_empty_list_admits_nobody_and_tells_the_sender_their_id(stopped, telegram):
    stopped.home.env["ALLOWED_USER_IDS"] = "[]"
    before = stopped.home.snapshot()
    with stopped.running():
        for text in ("/start", "A thought"):
            stopped.say(text)
        assert len(said(telegram, f"ALLOWED_USER_IDS={OWNER}")) == 1
    assert stopped.home.snapshot() == before
    assert f"brain config set telegram_users {OWNER}" in "".join(stopped.home.notices)


def test_a_strangers_buttons_and_edits_and_any_group_are_refused(bot, telegram):
    [done] = bot.say("Remind me to call Anna")
    telegram.press(done.data("Undo"), user=666)
    telegram.edit(telegram.write("Mine", user=666), text="Remind me to pay")
    telegram.write("/status", chat={"id": -5, "type": "group"})
    bot.settle()
    assert said(telegram, "in a group")[0].chat == OWNER
    assert (bot.tasks, bot.texts) == ([("Call Anna", None)], ["Remind me to call Anna"])
    assert all("private" in message.text for message in telegram.messages if message.chat == 666)
    bot.home.notices.clear()


def test_telegram_is_not_told_of_a_message_that_cannot_be_stored(bot, telegram, monkeypatch):
    def full(*_):
        raise BrainError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(Store, "add", full)
        telegram.write("A thought")
        said(telegram, "disk is full")
        polls = len(telegram.requests)
        until(lambda: len(telegram.requests) > polls + 3)
        assert len(telegram.updates) == len(telegram.messages) == 1
    bot.settle()
    assert bot.texts == ["A thought"]


def test_a_full_vault_is_explained_and_nothing_is_acknowledged_until_it_is_kept(bot, telegram, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(disk, "stage", full)
        sent = [telegram.write("A thought"), telegram.write(voice=telegram.file(recording("A spoken one")))]
        until(lambda: len(said(telegram, "No space left")) == 2)
        assert telegram.reactions == {}
    bot.settle()
    assert [bot.reaction(message) for message in sent] == ["✍", "✍"] and len(bot.texts) == 2


def test_it_starts_without_a_network_and_rides_out_its_loss(stopped, telegram):
    telegram.faults = ["drop"] * 3
    with stopped.running():
        telegram.broken = dict.fromkeys(("download", "sendMessage", "setMessageReaction"), "drop")
        telegram.write(voice=telegram.file(recording("A spoken thought")))
        telegram.write("A typed thought")
        telegram.write("/help")
        until(lambda: stopped.texts and sum("/file/" in request.path for request in telegram.requests) > 5)
        telegram.broken = {}
        assert {message.text[:5] for message in stopped.settle()} >= {"Speak", "🎙 A s"}
    assert len(stopped.texts) == 2 and "Cannot reach Telegram" in stopped.home.notices[0]


def test_a_pause_that_telegram_asks_for_is_kept_and_holds_up_no_capture(bot, telegram):
    telegram.broken["sendMessage"] = too_many(1)
    began = time.monotonic()
    telegram.write("/help")
    until(lambda: any("sendMessage" in request.path for request in telegram.requests))
    until(lambda: "pause of 1 s" in "".join(bot.home.notices))
    telegram.broken.clear()
    assert len(bot.say("A thought")) == 1 and time.monotonic() - began >= 1


def test_a_webhook_is_removed_and_a_rival_is_named(stopped, telegram):
    telegram.webhook = True
    telegram.write("Sent while the webhook was set")
    with stopped.running():
        stopped.settle()
        telegram.broken["getUpdates"] = Refusal(409, "Conflict: terminated by other getUpdates request")
        telegram.write("Just before")
        said(telegram, "Another program")
        telegram.broken.clear()
        telegram.update_ids = count(5)  # as after a quiet week
        stopped.say("And after")
    assert len(stopped.texts) == 3


def test_a_file_that_cannot_be_had_leaves_its_name_and_caption(bot, telegram, monkeypatch):
    monkeypatch.setattr(lanes, "MOST_REFUSED_DOWNLOADS", 5)
    scan = telegram.file(b"", file_size=30 * 2**20, file_name="scan.pdf")
    assert "20 MB" in bot.say(document=scan, caption="The contract")[0].text
    assert "send it again" in bot.say(photo=[scan | {"file_id": "expired"}])[-1].text
    assert bot.texts[0] == "> Not saved: scan.pdf (30 MB). It is in the Telegram chat.\n\nThe contract"
    bot.home.notices.clear()


def test_where_reactions_are_refused_a_silent_message_acknowledges(bot, telegram):
    telegram.broken["setMessageReaction"] = Refusal(400, "Bad Request: REACTION_INVALID")
    assert [(message.text, message.silent) for message in bot.say("A thought")] == [("Saved.", True)]


def test_a_message_that_always_fails_is_kept_as_it_is_and_blocks_no_other(stopped, telegram, monkeypatch):
    def receive(workspace, text, *rest, real=exchange.receive):
        if "poison" in text:
            raise KeyError(TOKEN)
        return real(workspace, text, *rest)

    monkeypatch.setattr(exchange, "receive", receive)
    with stopped.running():
        telegram.write("The poison one")
        telegram.write(caption="Of a strange form", photo=[{"width": "?"}])
        sent = stopped.say("The next one")
    assert sorted(stopped.texts) == ["Of a strange form", "The next one", "The poison one"]
    assert any("saved as a thought. KeyError" in message.text for message in sent)


def test_a_message_that_kills_the_process_is_set_aside(stopped, telegram, deepgram):
    deepgram.ready.clear()
    with stopped.running():
        telegram.write(voice=telegram.file(recording("Too much for this server")))
        until(lambda: deepgram.requests)
    store = Store(stopped.home.workspace())
    for _ in range(lanes.MOST_STARTS):
        store.start(store.jobs()[0])
    with stopped.running():
        assert "stopped each time" in stopped.settle()[0].text
    assert "Not transcribed yet" in stopped.texts[0]


def test_a_last_try_runs_alone_so_that_no_other_message_is_blamed(stopped, telegram, deepgram):
    store = Store(stopped.home.workspace())
    stopped.home.brain().inbox.init()
    voice = telegram.write(voice=telegram.file(recording("Perhaps too much")))
    [job] = store.add([updates.read({"message": voice}, TOKEN.partition(":")[0])])
    path = attachments.save(stopped.home.workspace(), recording("Perhaps too much"), "voice.ogg", stopped.home.now)
    [job] = store.finish(job, then=("listen", replace(job.body, attachment=path)))
    for _ in range(lanes.MOST_STARTS - 1):
        store.start(job)
    deepgram.ready.clear()
    with stopped.running():
        telegram.write("A bystander")
        until(lambda: deepgram.requests and len(store.jobs()) > 1)
        time.sleep(0.5)
        assert [job.lane for job in store.jobs()] == ["listen", "sort"]
        deepgram.ready.set()
        stopped.settle()
    assert all(any(words in text for text in stopped.texts) for words in ("Perhaps too much", "A bystander"))


def test_a_wrong_token_ends_it_without_being_shown(standard, telegram):
    standard.env |= telegram.env | {"TELEGRAM_BOT_TOKEN": "123456:mistyped-secret"}
    with pytest.raises(BrainError, match="TELEGRAM_BOT_TOKEN") as raised:
        poller.run(standard.brain(), threading.Event(), standard.notices.append)
    assert "mistyped" not in "".join(traceback.format_exception(raised.value) + standard.notices)


def test_it_runs_once_for_a_vault_and_stops_cleanly_on_sigterm(standard, telegram):
    standard.env |= telegram.env
    with standard.start("bot", stderr=subprocess.PIPE) as process:
        try:
            telegram.write("A thought")
            until(lambda: telegram.reactions)
            with pytest.raises(BrainError, match="already running"):
                poller.run(standard.brain(), threading.Event(), print)
        finally:
            process.send_signal(signal.SIGTERM)
        log = process.communicate(timeout=60)[1].decode()
    assert process.returncode == 0 and log.endswith("Stopped.\n") and "Traceback" not in log and TOKEN not in log


def test_mixed_messages_are_each_kept_once_through_kills_and_failures(standard, telegram, deepgram):
    """A share of the 500 that `benchmarks/bot.py` sends."""
    result = ordeal.run(standard, telegram, messages=30, kills=2)
    assert (result.lost, result.doubled, result.unacknowledged) == ([], [], 0)
    assert result.kills > 0 and telegram.failures > 0


@pytest.mark.models
def test_a_real_voice_note_becomes_a_dated_task_and_the_report_arrives(stopped, telegram, monkeypatch):
    del stopped.home.env["DEEPGRAM_API_KEY"]
    stopped.home.env |= whisper_env()
    monkeypatch.setattr("secondbrain.schedule.runner.TICK_SECONDS", 1)
    note = telegram.file(speak("I need to send the contract to the printer on Friday."), mime_type="audio/ogg")
    with stopped.running():
        telegram.write(voice=note)
        until(lambda: is_idle(telegram, stopped.home), 600)
        assert [entry.type for entry in entries(stopped.home)] == ["voice"]
        stopped.home.now = stopped.home.now.replace(hour=21)
        assert "Send the contract to the printer" in said(telegram, "Fri 13 Mar")[0].text
    assert stopped.tasks == [("Send the contract to the printer", "2026-03-13")]
