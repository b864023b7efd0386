"""Questions, instructions, commands, buttons and second thoughts."""

from datetime import datetime

import pytest

from secondbrain.schedule import runner
from tests.bot import entries, until
from tests.standins.deepgram import recording, refusal
from tests.standins.ollama import HANG, Ollama


def test_a_question_is_answered_with_its_source_by_text_or_voice_and_is_not_captured(bot):
    bot.home.write("Paper.md", "The cotton paper costs 40 euros a ream at <Mill> & Co.\n")
    for sent in (bot.say("What does the cotton paper cost?"), bot.speak("What does the cotton paper cost?")):
        assert "40 euros a ream at <Mill> & Co. [1]" in sent[-1].text and "[1] Paper.md:1" in sent[-1].text
    assert bot.texts == [] and sent[-1].text.count("40 euros") == 1 and bot.reaction(bot.last) == "👌"


def test_the_closest_passages_are_labelled_and_none_is_private(bot):
    bot.home.write("Studio.md", "The kiln stands in the <garage>.\n")
    bot.home.write("private/Gift.md", "The kiln is a present from Ann.\n")
    text = bot.say("How much did the kiln cost?")[-1].text
    assert text.index("do not answer") < text.index("Closest, but no answer:") < text.index("in the <garage>.")
    assert "Studio.md:1" in text and "[1]" not in text and "present" not in text


def test_an_instruction_is_carried_out_and_its_button_undoes_it(bot):
    done = bot.speak("Remind me to call Anna on Friday")[-1]
    assert bot.tasks == [("Call Anna", "2026-03-13")]
    [undone] = bot.press(done, "Undo")
    assert bot.tasks == [] and "already" in bot.press(done, "Undo")[0].text
    bot.press(undone, "Bring back")
    assert len(bot.tasks) == 1
    bot.telegram.press("undo:000101000000:" + done.data("Undo").rpartition(":")[2])
    assert "no longer works" in bot.settle()[0].text


def test_the_undo_command_takes_back_whatever_was_last(bot):
    bot.say("Need to order ink")
    bot.say("/process")
    bot.say("/undo")
    assert (bot.tasks, bot.texts) == ([], ["Need to order ink"])
    [undone] = bot.say("/undo")
    assert bot.texts == []
    bot.press(undone, "Bring back")
    assert bot.texts == ["Need to order ink"]


def test_that_means_the_message_before_even_in_a_backlog(stopped, telegram):
    telegram.write(voice=telegram.file(recording("The rollers are worn")))
    telegram.write("Make that a task for Friday")
    with stopped.running():
        stopped.settle()
    telegram.write("The ink is dry")
    telegram.write("Make that a task for Monday")
    telegram.write("The weather is fine")
    with stopped.running():
        stopped.settle()
    assert stopped.tasks == [("The rollers are worn", "2026-03-13"), ("The ink is dry", "2026-03-16")]


def test_a_thought_is_filed_at_once_and_can_be_corrected(bot):
    assert bot.say("The harbour was calm") == []
    [filed] = bot.say("Need to call the printer today")
    assert bot.tasks == [("Call the printer", "2026-03-11")]
    [moved] = bot.press(filed, "Tomorrow")
    assert bot.tasks == [("Call the printer", "2026-03-12")]
    [moved] = bot.reply(moved, "friday at 3")
    assert bot.tasks == [("Call the printer", "2026-03-13")] and "15:00" in moved.text
    bot.reply(moved, "Their line is busy")
    assert bot.texts[-1].endswith("Their line is busy")


def test_every_correction_button_works(bot):
    [filed] = bot.say("Need to call the printer today")
    for label in ("Monday", "Today", "No date", "Urgent", "An idea", "A learning", "Remove", "A decision", "A task"):
        [filed] = bot.press(filed, label)
        assert "⚠" not in filed.text and filed.data("Undo"), label
    assert len(bot.tasks) == 1


def test_neither_a_slow_model_nor_a_slow_transcription_holds_up_a_capture(stopped, telegram, deepgram):
    stopped.home.write("Paper.md", "The cotton paper costs 40 euros.\n")
    deepgram.ready.clear()
    with Ollama(HANG).serving(stopped.home) as model, stopped.running():
        telegram.write("What does the paper cost?")
        voice = telegram.write(voice=telegram.file(recording("A spoken thought")))
        until(lambda: model.prompts and deepgram.requests)
        typed = telegram.write("A typed thought")
        until(lambda: stopped.reaction(typed))
        assert stopped.reaction(voice) == "👀" and list(stopped.home.vault.glob("attachments/*/*.ogg"))
        deepgram.ready.set()
        until(lambda: stopped.reaction(voice) == "✍")
        assert not any("40 euros" in message.text for message in telegram.messages)


@pytest.mark.parametrize(
    ("reply", "corrected"),
    [
        ("Katrin", "Met Katrin at the fare in Leeds."),
        ("fare -> fair", "Met Catherin at the fair in Leeds."),
        ("Leiden, not leeds", "Met Catherin at the fare in Leiden."),
        ("Met Kathryn at the fair in Leeds", "Met Kathryn at the fair in Leeds"),
        ("= Something else", "Something else"),
    ],
)
def test_a_reply_corrects_a_transcript(bot, reply, corrected):
    [shown] = bot.speak("Met Catherin at the fare in Leeds.")
    assert bot.reply(shown, reply)[0].text == f"🎙 {corrected}"
    assert [text.partition("\n\n")[2] for text in bot.texts] == [corrected]


def test_a_reply_that_is_no_correction_loses_neither_text(bot):
    [shown] = bot.speak("Met Catherin at the fare in Leeds.")
    bot.reply(shown, "She binds books by hand")
    assert [text.partition("\n\n")[2] for text in bot.texts] == [shown.text[2:], "She binds books by hand"]


def test_a_correction_reaches_the_task_that_was_made_of_the_words(bot):
    shown = bot.speak("Need to call Ana today")[0]
    bot.reply(shown, "Anna")
    assert bot.tasks == [("Call Anna", "2026-03-11")]
    shown = bot.speak("Remind me to pay Boris on Monday")[0]
    bot.reply(shown, "Monday -> Friday")
    assert bot.tasks == [("Call Anna", "2026-03-11"), ("Pay Boris", "2026-03-13")]


def test_an_edit_changes_the_entry_and_keeps_what_was_typed_around_it(bot):
    sent = bot.telegram.write("The ink is blue")
    bot.edit(sent, text="The ink is blue and smells")
    bot.home.write("daily/2026-03-11.md", bot.home.read("daily/2026-03-11.md") + "\nMy own line\n")
    runs = len(bot.home.brain().history.log())
    assert bot.edit(sent, text="The ink is blue and smells") == [] and len(bot.home.brain().history.log()) == runs
    bot.edit(sent, text="The ink is blue")
    assert bot.texts == ["The ink is blue"] and bot.home.read("daily/2026-03-11.md").endswith("\nMy own line\n")

    bot.home.write("daily/2026-03-11.md", bot.home.read("daily/2026-03-11.md").replace("blue", "navy"))
    bot.edit(sent, text="The ink is red")
    assert bot.texts == ["The ink is navy\n\nThe ink is red"]


def test_an_edit_is_filed_again_on_any_day_and_says_what_stays(bot):
    sent = bot.telegram.write("Need to order ink on Friday")
    bot.say("/process")
    assert "Order paper" in bot.edit(sent, text="Need to order paper on Friday")[0].text
    assert bot.tasks == [("Order paper", "2026-03-13")]
    bot.home.now = datetime(2026, 3, 12, 9)
    bot.say("A new day")
    bot.say("/process")
    bot.edit(sent, text="Need to order glue on Friday")
    assert bot.tasks == [("Order glue", "2026-03-13")]
    bot.say("Move the glue task to Saturday")
    assert "stays as it is" in bot.edit(sent, text="Need to order wax on Friday")[0].text
    assert bot.tasks == [("Order glue", "2026-03-14")] and bot.texts[0] == "Need to order wax on Friday"


@pytest.mark.parametrize("words", ["The {} is blue", "Need to order {} on Friday"])
def test_a_capture_that_is_undone_takes_its_edit_with_it(bot, words):
    sent = bot.telegram.write(words.format("ink"))
    bot.settle()
    bot.edit(sent, text=words.format("paper"))
    history = bot.home.brain().history
    [capture] = [run for run in history.log() if run.kind == "capture"]
    assert history.undo(capture.id).kept == []
    assert not bot.tasks and not any(b"paper" in (data or b"") for data in bot.home.snapshot().values())


def test_a_failed_transcription_is_explained_and_arrives_later(bot, deepgram):
    deepgram.fault = refusal(402, "ASR_PAYMENT_REQUIRED", "No credit")
    assert "no credit left" in bot.speak("Met Catherin today")[0].text
    assert "Recordings not transcribed yet: 1" in bot.say("/status")[0].text
    deepgram.fault = None
    until(lambda: bot.home.brain().schedule.run("recordings").jobs)
    until(lambda: bot.home.brain().schedule.run() and "Catherin" in bot.telegram.messages[-1].text)
    bot.reply(bot.settle()[-1], "Katrin")
    assert [text.partition("\n\n")[2] for text in bot.texts] == ["Met Katrin today"]


def test_the_menu_its_commands_and_the_old_keyboard_do_the_same(bot):
    [start] = bot.say("/start")
    labels = [button["text"] for row in start.buttons for button in row]
    assert [label.split()[1] for label in labels] == ["Status", "Process", "Week", "Query", "Help"]
    commands = ("/status", "/process@stand_in_bot", "/weekly", "/do", "/help")
    old = ("📊 Статус", "⚙️ Обработать", "📅 Неделя", "✨ Запрос", "❓ Помощь")
    for label, command, key in zip(labels, commands, old, strict=True):
        assert bot.press(start, label)[0].text[:60] == bot.say(command)[0].text[:60]
        assert bot.say(key)[0].text
    assert "Режимов нет" in bot.say("/help", language="ru")[0].text
    assert len(bot.telegram.answered) == 5 and set(bot.telegram.commands) == {"", "de", "es", "fr", "ru"}
    bot.say("/do Remind me to oil the press")
    bot.say("/tmp is full on the server")
    assert (bot.tasks, bot.texts) == (
        [("Oil the press", None)],
        ["Remind me to oil the press", "/tmp is full on the server"],
    )


def test_a_long_report_is_split_and_users_text_breaks_no_markup(stopped):
    brain = stopped.home.brain()
    brain.inbox.add("\n".join(f"Need to fix the <b>part</b> & *gear_{n}* number {n} {'x' * 60}." for n in range(60)))
    with stopped.running():
        sent = stopped.say("/process")
    assert len(sent) > 1 and [bool(part.buttons) for part in sent] == [False] * (len(sent) - 1) + [True]
    assert "".join(part.text for part in sent).count("<b>part</b> &") == 60


def test_the_report_the_digest_and_reminders_arrive_by_themselves(stopped, telegram, monkeypatch):
    def arrives(words):
        return until(lambda: next((message for message in telegram.messages if words in message.text), None))

    monkeypatch.setattr(runner, "TICK_SECONDS", 0.2)
    with stopped.running():
        stopped.say("Need to call the printer on Friday at 15:00. Need to order ink. Need to sweep up.")
        stopped.home.now = datetime(2026, 3, 11, 21, 0)
        report = arrives("Report for")
        stopped.settle()
        stopped.press(stopped.press(report, "3")[0], "Remove")
        stopped.home.now = datetime(2026, 3, 12, 9, 0)
        stopped.say("Need to buy glue. Need to buy tape.")
        stopped.say("/process")
        stopped.reply(report, "2 monday")  # today's report has a 2 as well
        assert ("Order ink", "2026-03-16") in stopped.tasks and ("Sweep up", None) not in stopped.tasks

        stopped.home.now = datetime(2026, 3, 13, 14, 55)
        stopped.reply(arrives("⏰ 15:00"), "Done")
        assert "Call the printer" not in dict(stopped.tasks)
        stopped.home.now = datetime(2026, 3, 15, 21, 0)
        arrives("Week")
    assert len(entries(stopped.home)) == 2


def test_a_doubt_is_one_tap_and_no_other_message_answers_it(bot):
    bot.say("Remind me to send Brightwell the invoice")
    [asked] = bot.say("Invoice went out to Brightwell")
    assert "Did this finish “Send Brightwell the invoice”?" in asked.text
    assert bot.say("The harbour was calm") == [] and len(bot.tasks) == 1
    [done] = bot.press(asked, "Yes")
    assert bot.tasks == [] and "not open" in bot.press(asked, "No")[0].text
    bot.press(done, "Undo")
    assert len(bot.tasks) == 1


@pytest.mark.parametrize(
    ("language", "order", "undo"),
    [
        ("es", "Recuérdame regar las plantas", "Deshacer"),
        ("de", "Neue Aufgabe: Blumen gießen", "Rückgängig"),
        ("fr", "Rappelle-moi d’arroser les plantes", "Annuler"),
    ],
)
def test_buttons_and_commands_follow_the_language(bot, language, order, undo):
    done = bot.say(order, language=language)[-1]
    assert done.data(undo) and len(bot.tasks) == 1
    bot.say("/undo", language=language)
    assert bot.tasks == []
    assert bot.telegram.commands[language] != bot.telegram.commands[""]
