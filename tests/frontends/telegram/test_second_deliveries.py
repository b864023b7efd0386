"""Edits that change nothing, and files that Telegram hands over only later."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from secondbrain.reports.buttons import BOT_FOLDER
from tests.bot import until
from tests.standins.deepgram import recording
from tests.standins.telegram import Refusal, unavailable

FORWARD = {"type": "hidden_user", "sender_user_name": "Ann", "date": 1}
MESSAGES = {
    "undo": lambda file: {"text": "/undo"},
    "order": lambda file: {"text": "/do remind me to call Anna"},
    "process": lambda file: {"text": "/process"},
    "status": lambda file: {"text": "/status"},
    "zone": lambda file: {"text": "/timezone UTC"},
    "question": lambda file: {"text": "What colour is the ink?"},
    "secret": lambda file: {"text": "The router's password: hunter22x"},
    "spoken undo": lambda file: {"voice": file(recording("Undo"))},
    "document": lambda file: {"document": file(b"Rent", file_name="lease.txt"), "caption": "The lease"},
    "forward": lambda file: {"text": "See you", "forward_origin": FORWARD},
    "sticker": lambda file: {"sticker": file(b"x")},
}


def forget(home, *tables):
    with closing(sqlite3.connect(home.workspace().state.folder / BOT_FOLDER / "state.db")) as db, db:
        for table in tables:
            db.execute(f"delete from {table}")


def changes_nothing(bot, sent):
    before = bot.home.snapshot()
    bot.telegram.react(sent)
    return bot.settle() == [] and bot.home.snapshot() == before


@pytest.mark.parametrize("kind", MESSAGES)
def test_an_edit_that_changes_nothing_does_nothing(bot, kind):
    bot.say("The ink is blue")
    bot.say(**MESSAGES[kind](bot.telegram.file))
    sent = bot.last
    bot.say("The paper is thick")
    assert changes_nothing(bot, sent)


@pytest.mark.parametrize(
    ("days", "lost"), [(40, ["seen", "kept"]), (1, ["contents"]), (40, ["seen", "kept", "contents"])]
)
def test_nor_when_the_message_is_old_or_came_to_an_earlier_release(bot, days, lost):
    sent = [bot.telegram.write(text) for text in ("The ink is blue", "/undo", "The paper is thick")]
    bot.settle()
    bot.home.now += timedelta(days=days)
    forget(bot.home, *lost)
    assert all(changes_nothing(bot, message) for message in sent)


def test_a_mistyped_command_runs_once_when_it_is_put_right(bot):
    bot.say("/statsu")
    assert len(bot.edit(bot.last, text="/status")) == 1
    assert changes_nothing(bot, bot.last | {"text": "/status"})


def test_an_edit_of_a_message_that_never_arrived_is_kept(bot):
    bot.say("The ink is blue")
    bot.edit(bot.last, message_id=900, text="The paper is thick")
    assert bot.texts == ["The ink is blue", "The paper is thick"]


def test_a_file_that_an_edit_puts_in_is_kept_too(bot):
    bot.say(document=bot.telegram.file(b"First draft", file_name="one.txt"))
    bot.edit(bot.last, document=bot.telegram.file(b"Second draft", file_name="two.txt"))
    assert {b"First draft", b"Second draft"} <= set(bot.home.snapshot().values())


@pytest.mark.parametrize(("step", "fault"), [("getFile", unavailable()), ("download", Refusal(404, "Not Found"))])
def test_a_voice_note_outlasts_a_download_that_fails_for_a_while(bot, telegram, step, fault):
    telegram.broken[step] = fault
    telegram.write(voice=telegram.file(recording("A spoken thought")))
    assert "keep trying" in until(lambda: telegram.messages)[0].text
    until(lambda: sum(request.path.endswith("getFile") for request in telegram.requests) > 10)
    telegram.broken = {}
    bot.settle()
    assert bot.texts[0].endswith("A spoken thought")
    bot.home.notices.clear()
