from datetime import timedelta

import pytest

from secondbrain.filing.finishing import finished_by
from tests.desk import ACME

OPEN = [
    "Buy cat food",
    "Call mum",
    "Buy milk and eggs",
    "Send the contract to the printer",
    "Write to Sam about the rent",
    "Write to Sam about the trip",
    "Pick up the parcel",
    "Pay it (The fine is unpaid)",
    "Забрать посылку на почте",
    "Позвонить Оле",
]


@pytest.mark.parametrize(
    ("said", "titles"),
    [
        ("Bought cat food.", ["Buy cat food"]),
        ("ok so I finally called mum, she is fine", ["Call mum"]),
        ("Called mum and bought milk and eggs", ["Call mum", "Buy milk and eggs"]),
        ("sent the contract this morning", ["Send the contract to the printer"]),
        ("I've picked up the parcel", ["Pick up the parcel"]),
        ("Wrote to Sam about the trip", ["Write to Sam about the trip"]),
        ("забрал посылку и позвонил Оле", ["Забрать посылку на почте", "Позвонить Оле"]),
        *(
            (said, [])
            for said in (
                "Wrote to Sam",
                "Bought milk",
                "Mum called",
                "Anna bought cat food",
                "Anna came and bought cat food",
                "Called mum, no answer",
                "Called mum's doctor",
                "Bought cat food?",
                "I should have called mum",
                "Tried to call mum",
                "Sent the contract to Anna",
                "Signed the contract",
                "Paid it",
                "Не забрал посылку",
                "Оля позвонила",
                "Позвонила Оля",
            )
        ),
    ],
)
def test_only_the_speakers_whole_deed_finishes_a_task(said, titles):
    assert finished_by(said, OPEN) == titles


def test_filing_ticks_the_task_and_undo_or_a_correction_opens_it_again(desk):
    desk.file("Buy cat food")
    listed = desk.home.read("Tasks.md")
    [item] = desk.file("Bought cat food").items
    assert (item.kind, item.title, desk.tasks()) == ("task_done", "Buy cat food", [])
    for words in ("not done", "task"):
        desk.brain.filing.correct(item.number, words)
        assert desk.home.read("Tasks.md") == listed
        desk.brain.history.undo()
    desk.brain.filing.correct(item.number, "friday")
    assert desk.tasks() == [("Buy cat food", "03-13")]
    desk.brain.history.undo()
    desk.brain.history.undo()
    assert desk.home.read("Tasks.md") == listed


def test_a_task_said_done_and_said_again_in_one_day_is_one_done_and_one_open(desk):
    desk.file("Call mum", "Called mum", "Call mum on Friday")
    assert [task.status for task in desk.brain.tasks.list(None, True)] == ["open", "done"]


@pytest.mark.parametrize("later", [timedelta(), timedelta(hours=2)])
def test_a_task_added_after_the_deed_stays_open(desk, later):
    desk.brain.inbox.add("Called mum", at=desk.brain.now() - later)
    desk.brain.tasks.add("Call mum")
    assert (desk.file().items, desk.tasks()) == ([], [("Call mum", None)])


def test_the_users_own_checkboxes_repeating_tasks_and_forwards_are_left_alone(desk):
    desk.home.write("old.md", "- [ ] Call mum\n")
    desk.file("Water the ferns every Sunday", "Buy glue")
    desk.brain.inbox.add("Bought glue", type="forward from: Anna")
    assert desk.file("Called mum", "Watered the ferns").items == []


def test_a_deed_for_a_client_is_also_their_news(desk):
    desk.with_cards().file("Send Acme the invoice")
    assert [item.kind for item in desk.file("Sent Acme the invoice").items] == ["task_done", "crm_update"]
    assert "Sent Acme the invoice" in desk.home.read(ACME)
