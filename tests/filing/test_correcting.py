from datetime import timedelta

import pytest

from secondbrain.errors import NotFoundError, UsageError
from tests.desk import ACME, MONTH, YEAR


def test_not_a_task_removes_it_for_good_and_can_be_undone(desk):
    desk.file("Buy glue", "Prepare the trip:\n- book the train")
    before = desk.home.snapshot()
    desk.brain.filing.correct(2, "Not a task.")
    assert (desk.tasks(), desk.file().run) == ([("Buy glue", None)], None)
    assert [(item.number, item.reason) for item in desk.brain.reports.last().unclear] == [(2, "corrected")]
    desk.brain.history.undo()
    assert (desk.home.snapshot(), len(desk.brain.reports.last().items)) == (before, 2)


def test_dates_times_and_priorities(desk):
    desk.file("Call Sam tomorrow")
    for words, wanted in [
        ("friday at 3pm", ("2026-03-13", "15:00", 4)),
        ("at 5", ("2026-03-13", "17:00", 4)),
        ("в понедельник", ("2026-03-16", "17:00", 4)),
        ("в 10 утра", ("2026-03-16", "10:00", 4)),
        ("p1", ("2026-03-16", "10:00", 1)),
        ("no date", ("None", None, 1)),
    ]:
        item = desk.brain.filing.correct(1, words).item
        [task] = desk.brain.tasks.list()
        assert (str(task.due), task.time, task.priority) == (str(item.due), item.time, item.priority) == wanted


def test_another_kind_replaces_the_note_and_its_row_in_memory(desk):
    memory = desk.home.read("MEMORY.md")
    [decision] = desk.file("We decided to try a pub quiz for neighbours").items
    idea = desk.brain.filing.correct(1, "идея").item
    assert not (desk.home.vault / decision.destination).exists()
    assert (desk.home.read("MEMORY.md"), desk.properties(idea.destination).list("related")) == (memory, [])
    assert desk.brain.filing.correct(1, "idea").run is None


def test_a_note_that_the_user_has_edited_is_not_deleted(desk):
    [idea] = desk.file("Idea: a quiz").items
    desk.home.write(idea.destination, desk.home.read(idea.destination) + "More.\n")
    before = desk.home.snapshot()
    with pytest.raises(UsageError, match="has been edited"):
        desk.brain.filing.correct(1, "task")
    assert desk.home.snapshot() == before


def test_what_was_left_can_become_a_task_a_clients_news_or_progress(desk):
    desk.with_cards().with_goals().file("The gutter, again", "Anna asked about the contract", "Hills in the rain")
    for number, words in enumerate(["friday", "client anna berg", "goal book"], 1):
        desk.brain.filing.correct(number, words)
    assert desk.tasks() == [("The gutter, again", "03-13")]
    assert "Anna asked about the contract" in desk.home.read("business/network/anna-berg.md")
    desk.brain.filing.correct(3, "goal marathon")
    evidence = {goal.title: len(goal.evidence) for goal in desk.brain.reports.goals()}
    assert (evidence[MONTH], evidence[YEAR]) == (0, 1)


def test_taking_back_news_restores_the_deal(desk):
    desk.with_cards().file("Acme signed the contract")
    desk.brain.filing.correct(1, "drop")
    assert desk.properties(ACME).text("deal_status") == "Proposal"
    assert "signed" not in desk.home.read(ACME)


def test_taking_back_a_repeat_leaves_the_task_that_was_there(desk):
    desk.file("Buy glue", "Need to buy glue")
    desk.brain.filing.correct(2, "not a task")
    assert desk.tasks() == [("Buy glue", None)]


def test_a_number_means_the_last_report_and_an_id_reaches_earlier_ones(desk):
    [glue] = desk.file("Buy glue").items
    desk.home.now += timedelta(days=1)
    desk.file("Buy tape")
    desk.brain.filing.correct(1, "friday")
    desk.brain.filing.correct(glue.id, "saturday")
    assert desk.tasks() == [("Buy tape", "03-13"), ("Buy glue", "03-14")]


def test_a_correction_that_cannot_be_made_says_why_and_changes_nothing(desk):
    with pytest.raises(NotFoundError, match="Nothing has been filed"):
        desk.brain.filing.correct(1, "idea")
    desk.with_cards().file("Buy glue", "Hmm")
    before = desk.home.snapshot()
    for number, words, cause in [
        (9, "idea", "no item 9"),
        (1, "banana", "Cannot read 'banana'"),
        (1, "", "Cannot read"),
        (1, "31 february", "Cannot read"),
        (2, "client Anna", "may be Anna Berg, Anna Petrova"),
        (2, "goal piano", "none of your goals"),
    ]:
        with pytest.raises((UsageError, NotFoundError), match=cause):
            desk.brain.filing.correct(number, words)
    assert desk.home.snapshot() == before


def test_a_task_a_note_or_what_was_left_takes_a_title(desk):
    old = desk.file("Call Sam tomorrow", "Idea: a quiz", "The gutter, again").items[1]
    titles = ["Call Sam about VAT", "A pub quiz", "Clear the gutter"]
    items = [desk.brain.filing.correct(number, f"title {title}").item for number, title in enumerate(titles, 1)]
    assert [item.title for item in desk.brain.reports.last().items] == titles
    assert desk.tasks() == [(titles[0], "03-12"), (titles[2], None)]
    assert "# A pub quiz\n\nIdea: a quiz" in desk.home.read(items[1].destination)
    assert not (desk.home.vault / old.destination).exists()
