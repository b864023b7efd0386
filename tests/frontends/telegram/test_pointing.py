"""Buttons and replies act on what their message was about, whatever has been said since."""

from datetime import datetime

from tests.bot import entries, until


def sent_at(bot, hour, minute=0):
    bot.home.now, seen = datetime(2026, 3, 11, hour, minute), len(bot.telegram.messages)
    until(lambda: bot.home.brain().schedule.run() and len(bot.telegram.messages) > seen)
    return bot.settle()


def times(bot):
    return [f"{task.title} {task.due:%d} {task.time}" for task in bot.home.brain().tasks.list()]


def test_a_reminder_is_put_off_or_completed_and_its_namesake_is_left_alone(bot):
    bot.say("Remind me to call Anna today at 15:00")
    bot.say("Remind me to call Anna on Friday at 9:00")
    [reminder] = sent_at(bot, 14, 55)
    bot.press(reminder, "In an hour")
    assert times(bot) == ["Call Anna 11 15:55", "Call Anna 13 09:00"]
    bot.reply(reminder, "tomorrow at 4")
    assert times(bot) == ["Call Anna 12 16:00", "Call Anna 13 09:00"]
    bot.reply(reminder, "Her line was busy")
    assert bot.texts[2:] == ["> ↩ ⏰ 15:00 Call Anna\n\nHer line was busy"]
    bot.press(reminder, "Done")
    assert "no longer open" in bot.press(reminder, "Tomorrow")[0].text
    assert times(bot) == ["Call Anna 13 09:00"]


def test_a_second_press_does_not_complete_the_next_time_of_a_repeating_task(bot):
    bot.say("Напоминай каждый день в 15:00 поливать цветы")
    [reminder] = sent_at(bot, 14, 55)
    bot.telegram.press(reminder.data("Готово"), language="ru")
    assert "Выполнена" in bot.settle()[0].text
    assert "next due on 2026-03-12" in bot.press(reminder, "Готово")[0].text
    assert times(bot) == ["Поливать цветы 12 15:00"]


def test_it_means_the_task_replied_to_and_never_another(bot):
    [first] = bot.say("Remind me to call Anna")
    bot.say("Remind me to order ink")
    bot.reply(first, "move it to Friday")
    assert dict(bot.tasks) == {"Call Anna": "2026-03-13", "Order ink": None}
    bot.home.write("Tasks.md", bot.home.read("Tasks.md").replace("- [ ] Call Anna", "Call Anna"))
    bot.say("Remind me to buy glue")
    assert "no longer" in bot.reply(first, "done")[0].text and "no longer" in bot.press(first, "Done")[0].text
    assert dict(bot.tasks) == {"Order ink": None, "Buy glue": None}


def test_a_report_takes_typed_and_spoken_replies(bot):
    bot.say("Need to order ink. Need to sweep up. Idea: a workshop for beginners.")
    [report] = sent_at(bot, 21)
    assert "\n1. task: Order ink → Tasks\n" in report.text and report.data("Undo filing")
    bot.speak("1, Friday.", reply_to_message=report.as_json())
    assert bot.reaction(bot.last) == "👌"
    bot.reply(report, "2 done")
    bot.reply(bot.press(report, "3")[0], "make it a task")
    assert dict(bot.tasks) == {"Order ink": "2026-03-13", "A workshop for beginners": None}
    assert bot.reply(report, "2 boxes came")[0].text.startswith("Saved as a thought")
    assert len(bot.texts) == 2 and bot.texts[1].endswith("\n\n2 boxes came")


def test_without_a_bot_a_report_has_no_buttons(stopped):
    stopped.home.brain().inbox.add("Need to order ink")
    stopped.home.brain().schedule.run("filing")
    assert [message.buttons for message in stopped.telegram.messages] == [[]]


def test_a_question_that_was_a_thought_is_kept_by_its_button_once_and_as_of_then(bot):
    answer = bot.speak("Why do we not sell gift cards?")[-1]
    bot.home.now = datetime(2026, 3, 11, 12)
    for _ in range(2):
        bot.press(answer, "Keep")
    [entry] = entries(bot.home)
    assert entry.text == "> ![[attachments/2026-03-11/voice-093000.ogg]]\n\nWhy do we not sell gift cards?"
    assert (f"{entry.at:%H:%M}", bot.reaction(bot.last)) == ("09:30", "✍")


def test_a_reply_to_the_hint_corrects_the_transcript_too(bot):
    [hint] = bot.press(bot.speak("Met Anna at the fare")[0], "Correct")
    bot.reply(hint, "fare -> fair")
    assert [text.partition("\n\n")[2] for text in bot.texts] == ["Met Anna at the fair"]


def test_a_file_is_no_item_of_the_report(bot):
    offer = bot.telegram.file(b"PK\x03\x04", file_name="offer.docx")
    assert bot.say(document=offer, caption="Need to read the offer")[0].text.startswith("⚠ The file is saved. Its text")
    [report] = bot.say("/process")
    assert "1. task: Read the offer" in report.text and "docx" not in report.text
