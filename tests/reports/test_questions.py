from datetime import timedelta

import pytest

from secondbrain.errors import NotFoundError, UsageError
from tests.chat.scenes import say

INVOICE, SENT = "Send Brightwell the invoice", "Invoice went out to Brightwell"


@pytest.fixture
def doubt(desk):
    [question] = desk.file(INVOICE, SENT).questions
    return question


def test_a_yes_is_one_run_dated_by_the_words(desk, doubt):
    desk.home.now += timedelta(days=1)
    assert desk.brain.filing.answer(doubt.id, "yes").text.startswith(f"done: {INVOICE}")
    assert "✅ 2026-03-11" in desk.home.read("Tasks.md") and desk.brain.filing.questions() == []
    desk.brain.history.undo()
    assert desk.tasks() == [(INVOICE, None)]


def test_a_no_changes_nothing_and_is_not_asked_again(desk, doubt):
    before = desk.home.snapshot()
    with pytest.raises(UsageError, match="with yes or no"):
        desk.brain.filing.answer(doubt.id, "2")
    assert desk.brain.filing.answer(doubt.id, "no").run is None
    assert (desk.home.snapshot(), desk.file().questions) == (before, [])


@pytest.mark.parametrize("end", ["days", "undo", "ticked"])
def test_it_lapses_with_time_its_filing_or_its_task(desk, end):
    desk.file(INVOICE)
    [question] = desk.file(SENT).questions
    if end == "days":
        desk.home.now += timedelta(days=3)
    else:
        desk.brain.history.undo() if end == "undo" else desk.brain.tasks.cancel("invoice")
    before = desk.home.snapshot()
    with pytest.raises(NotFoundError, match="not open"):
        desk.brain.filing.answer(question.id, "yes")
    assert (desk.brain.filing.questions(), desk.home.snapshot()) == ([], before)


def test_at_most_five_are_asked_a_day_and_the_rest_is_named_in_the_report(desk):
    firms = "Alder Birch Cedar Damson Elder Fir Gorse".split()
    desk.file(*(f"Send {firm} the invoice" for firm in firms))
    report = desk.file(*(f"Invoice went out to {firm}" for firm in firms[:6]))
    assert len(report.questions) == 5
    assert "Invoice went out to Fir (unsure, so nothing was changed)" in desk.brain.reports.document(report).text()
    assert say(desk.home, "cancel the invoice task").questions  # the user waits for this one
    desk.home.now += timedelta(days=1)
    assert len(desk.file("Invoice went out to Gorse").questions) == 7


def test_a_dry_run_asks_nothing(desk):
    desk.file(INVOICE)
    desk.brain.inbox.add(SENT)
    assert [words.reason for words in desk.brain.filing.process(dry_run=True).unclear] == ["unsure"]
    assert desk.brain.filing.questions() == []


@pytest.mark.parametrize(("unrelated", "left"), [("paid the window cleaner", 1), ("The window was open", 2)])
def test_an_unrelated_message_is_not_taken_for_the_answer(desk, unrelated, left):
    desk.file("Pay the window cleaner", "Pay the rent")
    [question] = say(desk.home, "move the pay task to Monday").questions
    say(desk.home, unrelated)
    assert say(desk.home, "yes").done == []
    assert [due for _, due in desk.tasks()] == [None] * left and len(question.choices) == 2


def test_a_yes_in_chat_answers_the_question_just_asked(desk):
    desk.file(INVOICE)
    assert say(desk.home, SENT).text == f"Saved.\nDid this finish “{INVOICE}”?"
    assert say(desk.home, "yes").text == f"Completed “{INVOICE}”."


def test_the_command_lists_and_answers(standard):
    for text in (INVOICE, SENT):
        standard.run("add", text)
    assert "`brain answer 1 yes`" in standard.run("process").stdout
    assert standard.run("answer").stdout.startswith(f"1. Did this finish “{INVOICE}”?")
    standard.run("answer", "1", "yes")
    assert standard.json("tasks")["tasks"] == [] and standard.json("answer") == {"questions": []}


def test_what_a_chat_files_next_morning_gives_last_nights_numbers_no_new_meaning(desk):
    desk.file("Buy glue")
    desk.home.now += timedelta(days=1)
    say(desk.home, "Remind me to buy tape")
    desk.brain.filing.correct(1, "not a task")
    assert desk.tasks() == [("Buy tape", None)]
    desk.brain.reports.last()
    desk.brain.filing.correct(1, "friday")
    assert desk.tasks() == [("Buy tape", "03-13")]
