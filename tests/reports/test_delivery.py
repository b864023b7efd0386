from datetime import timedelta
from itertools import count

import pytest

from secondbrain.errors import UsageError
from secondbrain.language import telegram_html
from secondbrain.reports import delivery
from tests.faults import killed_at
from tests.standins.server import Reply, StandIn
from tests.standins.telegram import OWNER, TOKEN, Refusal, Telegram
from tests.support import Home


class Webhook(StandIn):
    def handle(self, request):
        return Reply("ok") if request.path == "/services/secret" else Reply("no_service", 404)


@pytest.fixture
def telegram(home):
    with Telegram() as server:
        home.env |= server.env
        yield server


def statuses(home):
    return [tried.status for tried in delivery.send(home.workspace())]


def test_a_message_goes_once_to_the_first_user_with_its_buttons(home, telegram):
    for expected in (True, False):
        assert delivery.queue(home.workspace(), "k", "**Hi**", buttons=[[("Undo", "undo:3")]]) is expected
        delivery.send(home.workspace())
    [message] = telegram.messages
    assert (message.chat, message.html) == (OWNER, "<b>Hi</b>")
    assert message.buttons == [[{"text": "Undo", "callback_data": "undo:3"}]]


def test_with_nowhere_set_up_nothing_is_queued(home):
    assert not delivery.queue(home.workspace(), "k", "Hi")


def test_a_long_message_goes_on_from_the_part_that_failed_after_the_wait_asked(home, telegram):
    lines = [f"line {number} " + "x" * 90 for number in range(100)]
    delivery.queue(home.workspace(), "k", "\n".join(lines))
    telegram.faults = [None, Refusal(429, "Too Many Requests", retry_after=600)]
    assert statuses(home) == ["waiting"]
    home.now += timedelta(minutes=9)
    assert statuses(home) == []
    home.now += timedelta(minutes=1)
    assert statuses(home) == ["sent"]
    assert "\n".join(message.text for message in telegram.messages).split("\n") == lines


def test_a_failure_names_its_cause_but_not_the_token_and_ends_in_a_week(home, telegram):
    delivery.queue(home.workspace(), "k", "Hi")
    telegram.faults = ["drop"]
    telegram.chats.clear()
    errors = [delivery.send(home.workspace(), at_once=True)[0].error for _ in range(2)]
    assert "Cannot reach Telegram" in errors[0] and "press Start" in errors[1]
    assert TOKEN not in "".join(errors)
    home.now += timedelta(days=8)
    assert (statuses(home), statuses(home)) == (["expired"], [])


def test_slack_gets_text_that_cannot_mention_anyone(home):
    with Webhook() as slack:
        places = [f"slack:{slack.url}/services/{name}" for name in ("wrong", "secret")]
        delivery.queue(home.workspace(), "k", "# Title\nHi <!channel> & [site](https://a.b)", places)
        wrong, right = delivery.send(home.workspace())
    assert (wrong.to, wrong.error, right.status) == ("slack", "Slack refused the message: no_service.", "sent")
    assert slack.requests[1].json["text"] == "*Title*\n\nHi &lt;!channel&gt; &amp; <https://a.b|site>"


def test_a_note_and_a_file_get_a_message_once_however_it_is_killed(tmp_path):
    for step in count(1):
        home = Home(tmp_path / str(step))
        note, file = home.write("Reports.md", "Mine\r\n"), home.folder / "out" / "log.md"
        delivery.queue(home.workspace(), "k", "The report", ["note:Reports", f"file:{file}"])
        killed = killed_at(step, lambda home=home: delivery.send(home.workspace()))
        delivery.send(home.workspace())
        assert note.read_bytes().startswith(b"Mine\r\n\r\nThe report\r\n")
        assert note.read_text().count("The report") == file.read_text().count("The report") == 1
        if not killed:
            break
    assert step > 8


@pytest.mark.parametrize("place", ["email", "note:../out", "note:.git/x", "note:", "file:", "https://hooks/secret"])
def test_an_unknown_place_is_refused(home, place):
    with pytest.raises(UsageError, match="Cannot deliver") as refused:
        delivery.queue(home.workspace(), "k", "Hi", [place])
    assert "secret" not in str(refused.value)


def test_a_timed_task_is_reminded_of_once_and_again_when_it_is_moved(home, telegram):
    home.write("a.md", "- [ ] Call *<Sam>* ⏰ 10:00 📅 2026-03-11\n- [ ] Odd ⏰ 10:99 📅 2026-03-11\n")
    home.write("b.md", "- [x] Done ⏰ 10:00 📅 2026-03-11\n- [ ] Long past ⏰ 06:00 📅 2026-03-11\n")
    seen = []
    for minutes in (0, 20, 5, 60):
        home.now += timedelta(minutes=minutes)
        home.brain().schedule.run("reminders")
        seen.append(len(telegram.messages))
    home.brain().tasks.change("Sam", time="11:00")
    home.brain().schedule.run("reminders")
    assert seen == [0, 1, 1, 1]
    assert [message.text for message in telegram.messages] == ["⏰ 10:00 Call <Sam>", "⏰ 11:00 Call <Sam>"]


def test_a_message_that_breaks_the_sender_holds_up_no_other(home, telegram, monkeypatch):
    monkeypatch.setattr(telegram_html, "messages", lambda text: [text] if text == "Fine" else 1 / 0)
    for text in ("Poison", "Fine"):
        delivery.queue(home.workspace(), text, text)
    assert statuses(home) == ["waiting", "sent"]
