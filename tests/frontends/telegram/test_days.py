"""/brief, /agenda and /recap. The clock of `home` stands on Wednesday 11 March 2026."""

import pytest

from secondbrain.frontends.telegram import commands, days
from secondbrain.language.messages import Messages
from tests.agenda.samples import give

TITLE = "<b>Fair</b> *now* [a](b)"


def test_each_command_shows_its_days_with_titles_as_text(stopped):
    fair, lunch = f"UID:1|DTSTART:20260311T150000|SUMMARY:{TITLE}", "UID:2|DTSTART:20260310T120000|SUMMARY:Lunch"
    give(stopped.home, fair, lunch)
    stopped.home.write("Todo.md", "- [ ] Order ink 📅 2026-03-12\n")
    with stopped.running() as bot:
        for command in days.COMMANDS:
            [shown] = bot.say(command)
            assert f"15:00 {TITLE}" in shown.text and "Order ink" not in shown.text
        assert "Order ink" in bot.say("/agenda tomorrow")[0].text
        assert "Lunch" in bot.say("/recap yesterday")[0].text


def test_days_that_cannot_be_read_are_named_and_not_captured(bot):
    for command in ("/agenda", "/recap"):
        [shown] = bot.say(f"{command} wibble")
        assert shown.text.startswith("⚠") and "wibble" in shown.text
    assert bot.texts == []


def test_an_old_copy_of_a_calendar_is_said_to_be_one(stopped):
    file = give(stopped.home, "UID:1|DTSTART:20260311T150000|SUMMARY:Fair")
    with stopped.running() as bot:
        bot.say("/agenda")
        file.unlink()
        shown, notice = bot.say("/brief")
    assert "Fair" in shown.text and "is shown as it was on" in notice.text


def test_a_passed_event_is_not_due(stopped):
    stopped.home.write("Todo.md", "- [ ] Dentist #event 📅 2026-03-10\n- [ ] Order ink 📅 2026-03-10\n")
    with stopped.running() as bot:
        for command in ("/status", "/brief", "/agenda"):
            [shown] = bot.say(command)
            assert "Order ink" in shown.text and "Dentist" not in shown.text


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "ru"])
def test_they_are_in_the_menu_and_the_help(language):
    say = Messages("bot", language)
    for command in days.COMMANDS:
        assert command in commands.LISTED and command in say("help") and say(command) != command
