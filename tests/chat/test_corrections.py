"""Second thoughts, and orders about several tasks or a repeating one."""

from datetime import date

from tests.chat.scenes import say, tasks

FRIDAY, MONDAY = date(2026, 3, 13), date(2026, 3, 16)


def test_a_task_repeats_from_its_own_day(standard):
    assert "every week on Monday" in say(standard, "Remind me to water the plants every Monday at 9").text
    say(standard, "Remind me to pay rent on Friday")
    say(standard, "make it monthly")
    assert [(task.title, task.due, task.time, task.repeat) for task in standard.brain().tasks.list()] == [
        ("Pay rent", FRIDAY, None, "every month"),
        ("Water the plants", MONDAY, "09:00", "every week on Monday"),
    ]


def test_only_overdue_tasks_are_moved_and_in_one_run(standard):
    standard.write("Home.md", "- [ ] Rent 📅 2026-03-01\n- [ ] Tax ⏫ 📅 2026-03-10\n- [ ] Gym 📅 2026-03-11\n")
    assert len(say(standard, "Move everything overdue to Friday").done) == 1
    assert sorted(tasks(standard)) == [("Gym", date(2026, 3, 11), 4), ("Rent", FRIDAY, 4), ("Tax", FRIDAY, 2)]
    assert say(standard, "Перенеси все просроченные на завтра").text == "Просроченных задач нет."
    assert [item.text for item in say(standard, "show my important tasks").items] == ["Tax"]


def test_undoing_the_subtask_leaves_the_priority(standard):
    say(standard, "Remind me to pay rent")
    made = say(standard, "make it urgent and add a subtask: find the card")
    assert say(standard, "What did you just do?").text == made.text
    say(standard, "remove the subtask")
    assert tasks(standard) == [("Pay rent", None, 1)]


def test_several_messages_are_undone_at_once(standard):
    for message in ("Add tasks: buy milk, call Bob", "Remind me to pay rent", "make it urgent"):
        say(standard, message)
    say(standard, "Undo the last two changes")
    assert tasks(standard) == [("Buy milk", None, 4), ("Call Bob", None, 4)]


def test_deleting_a_named_task_cancels_it_and_touches_no_note(standard):
    say(standard, "remind me to pick up Sam from football at 6")
    say(standard, "Football coach is Dan, his number is 0171 555 0199")
    assert say(standard, "delete the football task").text == "Cancelled “Pick up Sam from football”."
    assert not say(standard, "delete the football task").ok
    assert tasks(standard) == [] and "0171 555 0199" in standard.read("daily/2026-03-11.md")


def test_cancel_after_our_question_undoes_nothing(standard):
    say(standard, "Add tasks: send the sales report, send the tax report")
    assert not say(standard, "make the report task urgent").ok
    assert say(standard, "cancel").done == [] and standard.brain().filing.questions() == []
    assert len(tasks(standard)) == 2


def test_words_taken_for_a_question_are_not_dropped_in_silence(standard):
    assert "keep that" in say(standard, "why do birds sing at dawn").notices[-1]
    assert say(standard, "Why do birds sing at dawn?").notices == []
