import pytest

from tests.filing.test_meetings import TALK, subtitles
from tests.standins.deepgram import recording


@pytest.mark.parametrize("kind", ["voice", "audio", "document"])
def test_a_meeting_is_filed_at_once_and_one_tap_says_who_the_user_is(bot, telegram, kind):
    if kind == "document":
        file = telegram.file(subtitles()) | {"file_name": "fair.vtt"}
    else:
        file = telegram.file(recording("\n".join("\t" * (name == "Omar") + words for name, words in TALK)))
    asked = bot.say(**{kind: file})[-1]
    assert ("Which of the speakers" in asked.text, bot.tasks) == (True, [])
    assert "banner" not in "".join(bot.texts)
    bot.press(asked, "Omar" if kind == "document" else "Speaker 2")
    assert len(bot.tasks) == 3 and ("Order the banner", None) in bot.tasks
