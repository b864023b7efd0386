"""Done, off, moved, renamed, reopened and mentioned again, with no model."""

from datetime import timedelta

import pytest

from secondbrain.reports.daily import document
from tests.desk import ACME

OPEN = [
    "Buy cat food",
    "Call mum",
    "Buy milk and eggs",
    "Send the contract to the printer",
    "Write to Sam about the rent",
    "Write to Sam about the trip",
    "Pick up the parcel",
    "Renew the domain",
    "Book the dentist",
    "Send Tobias a couple of case studies",
    "Go to the post office",
    "Return the book",
    "Cancel the gym",
    "Back up the photos",
    "Meeting with Priya",
    "Забрать посылку на почте",
    "Позвонить Оле",
    "Созвон с юристом",
]


@pytest.fixture
def listed(desk):
    desk.home.write("Tasks.md", "".join(f"- [ ] {title} ^sb-{number}\n" for number, title in enumerate(OPEN)))
    return desk


def fate(desk, said):
    report = desk.file(said)
    changed = [
        " ".join(filter(None, (item.kind, item.title, item.due and f"{item.due:%m-%d}", item.time)))
        for item in report.items
    ]
    return changed + [question.text for question in report.questions]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("Bought cat food.", ["task_done Buy cat food"]),
        ("ok so I finally called mum, she is fine", ["task_done Call mum"]),
        ("Called mum and bought milk and eggs", ["task_done Call mum", "task_done Buy milk and eggs"]),
        ("sent the contract this morning", ["task_done Send the contract to the printer"]),
        ("I've picked up the parcel", ["task_done Pick up the parcel"]),
        ("Wrote to Sam about the trip", ["task_done Write to Sam about the trip"]),
        ("Domain's renewed.", ["task_done Renew the domain"]),
        ("Dentist is booked.", ["task_done Book the dentist"]),
        ("Cancelled the gym", ["task_done Cancel the gym"]),
        ("Mark the parcel as done", ["task_done Pick up the parcel"]),
        ("забрал посылку и позвонил Оле", ["task_done Забрать посылку на почте", "task_done Позвонить Оле"]),
        ("Оле позвонил, всё хорошо.", ["task_done Позвонить Оле"]),
        ("cancel the dentist", ["task_cancelled Book the dentist"]),
        ("They are posting it, so forget about the parcel.", ["task_cancelled Pick up the parcel"]),
        ("The meeting with Priya is off", ["task_cancelled Meeting with Priya"]),
        ("Созвон отменили", ["task_cancelled Созвон с юристом"]),
        ("Move the dentist to Friday", ["task_moved Book the dentist 03-13"]),
        ("The meeting's been pushed back to next Monday at 4.", ["task_moved Meeting with Priya 03-16 16:00"]),
        (
            "The contract won't be ready today, push it to Friday.",
            ["task_moved Send the contract to the printer 03-13"],
        ),
        ("Перенесла созвон с юристом на 20 марта", ["task_moved Созвон с юристом 03-20"]),
        ("rename the parcel task to Collect the skis", ["task_changed Collect the skis"]),
        ("Really must renew the domain", ["task Renew the domain"]),
        ("Need to send the contract by Friday", ["task_moved Send the contract to the printer 03-13"]),
        ("Case studies went out to Tobias.", ["Did this finish “Send Tobias a couple of case studies”?"]),
        ("Wrote to Sam", ["Did this finish one of these?"]),
        ("Picked up the parcel but one box is missing", ["Did this finish “Pick up the parcel”?"]),
        ("Finished the book", ["Did this finish “Return the book”?"]),
        ("Delete the photos", ["Cancel “Back up the photos”?"]),
        ("Mark the parcel and the domain as done", ["task_done Pick up the parcel", "task_done Renew the domain"]),
        ("Once the courier has been, tick off the parcel", ["Did this finish “Pick up the parcel”?"]),
        ("Cancel the dentist if the pain stops", ["Cancel “Book the dentist”?"]),
        ("Cancel the dentist if you can", ["task_cancelled Book the dentist"]),
        ("Lena wrote: cancel the dentist", ["Cancel “Book the dentist”?"]),
        ("Picked up her parcel", ["Did this finish “Pick up the parcel”?"]),
        ("Renewed Omar's domain", ["Did this finish “Renew the domain”?"]),
        ("Backed up the photos, well, apart from the videos", ["Did this finish “Back up the photos”?"]),
    ],
)
def test_words_change_the_task_that_is_meant_and_make_no_new_one(listed, said, expected):
    assert fate(listed, said) == expected
    assert len(listed.brain.tasks.list(None, True)) == len(OPEN)


@pytest.mark.parametrize(
    "said",
    [
        "Bought milk",
        "Bought dog food",
        "Mum called",
        "Anna bought cat food",
        "Called mum, no answer",
        "Called mum. No answer.",
        "Called mum's doctor",
        "Bought cat food?",
        "I should have called mum",
        "Tried to call mum",
        "Tried, but they were closed",
        "Went to the post office but they were closed",
        "Sent the contract to Anna",
        "Signed the contract",
        "Paid it",
        "Cancel the gym",
        "Не забрал посылку",
        "Оля позвонила",
        "Позвонила Оля",
        "The meeting moved to Leeds on Friday",
        "The meeting hasn't moved to Friday",
        "The meeting moved to Friday?",
        "The meeting with Omar moved to Friday",
        "Tobias moved to Friday",
        "It moved to Friday",
        "Созвон не перенесли на пятницу",
        "No need to call mum today",
        "If the meeting with Priya is off, I can go swimming",
        "Move the dentist to Friday if Priya agrees",
        "Если он заболеет, отмени созвон",
        "Move the dentist to April 31",
        "Put the domain on hold",
        "Cancel 2 and 4 through 6",
        "Delete every task but the gym",
    ],
)
def test_other_words_change_no_task(listed, said):
    before = listed.home.read("Tasks.md")
    listed.file(said)
    assert listed.home.read("Tasks.md") == before


@pytest.mark.parametrize(
    ("said", "title"),
    [
        ("Got a parking fine. Need to pay it", "Pay it (Got a parking fine)"),
        ("Left milk in the car, need to fetch it", "Fetch it (Left milk in the car)"),
        ("Send thank-you cards after New Year", "Send thank-you cards"),
    ],
)
def test_a_title_stands_alone(desk, said, title):
    assert [item.title for item in desk.file(said).items] == [title]


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ("Bought cat food", "not done"),
        ("Bought cat food", "task"),
        ("cancel the cat food", "not cancelled"),
        ("Cat food moved to Monday", "not moved"),
        ("rename the cat food task to Buy litter", "not changed"),
        ("add a subtask to the cat food task: find the voucher", "remove"),
        ("Watered the ferns", "not done"),
    ],
)
def test_a_correction_or_undo_puts_the_task_back_as_it_was(desk, said, words):
    desk.file("Buy cat food on Friday at 3pm", "Water the ferns every Wednesday")
    before = desk.home.read("Tasks.md")
    [item] = desk.file(said).items
    assert desk.home.read("Tasks.md") != before
    desk.brain.filing.correct(item.number, words)
    assert desk.home.read("Tasks.md") == before
    desk.brain.history.undo()
    desk.brain.history.undo()
    assert desk.home.read("Tasks.md") == before


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("no, Saturday", [("Call Sam", "03-14")]),
        ("this isn't a task", []),
        ("rename to Ring Sam", [("Ring Sam", "03-12")]),
        ("done", []),
        ("cancel it", []),
    ],
)
def test_a_correction_takes_the_words_of_any_order(desk, words, expected):
    desk.file("Call Sam tomorrow")
    desk.brain.filing.correct(1, words)
    assert desk.tasks() == expected


def test_a_day_given_to_what_was_taken_for_done_opens_it_again(desk):
    [_, done] = desk.file("Buy cat food", "Bought cat food").items
    desk.brain.filing.correct(done.number, "friday")
    assert desk.tasks() == [("Buy cat food", "03-13")]


def test_a_move_keeps_what_was_not_said_and_shows_the_old_date(desk):
    desk.file("Dentist tomorrow at 3pm")
    assert (
        "moved: Dentist · Fri 13 Mar 15:00 (was Thu 12 Mar 15:00)"
        in document(desk.file("The dentist moved to Friday")).text()
    )
    [item] = desk.file("dentist moved to 5pm").items
    assert (item.due.day, item.time) == (13, "17:00")


def test_a_whole_life_within_one_filing(desk):
    said = ("Call mum", "Called mum", "reopen the mum task", "move it to Friday", "cancel it", "Call mum on Monday")
    kinds = [item.kind for item in desk.file(*said).items]
    assert kinds == ["task", "task_done", "task_reopened", "task_moved", "task_cancelled", "task"]
    assert [(task.status, task.due.day) for task in desk.brain.tasks.list(None, True)] == [
        ("cancelled", 13),
        ("open", 16),
    ]


@pytest.mark.parametrize("later", [timedelta(), timedelta(hours=2)])
@pytest.mark.parametrize("said", ["Called mum", "cancel the mum task"])
def test_a_task_added_after_the_words_stays_open(desk, later, said):
    desk.brain.inbox.add(said, at=desk.brain.now() - later)
    desk.brain.tasks.add("Call mum")
    assert (desk.file().items, desk.tasks()) == ([], [("Call mum", None)])


def test_stray_checkboxes_early_rounds_and_forwards_are_not_ticked_in_passing(desk):
    desk.home.write("old.md", "- [ ] Call mum\n")
    desk.file("Water the ferns every Sunday", "Buy glue")
    desk.brain.inbox.add("Bought glue", type="forward from: Anna")
    assert desk.file("Called mum", "Watered the ferns").items == []


def test_a_deed_for_a_client_is_also_their_news(desk):
    desk.with_cards().file("Send Acme the invoice")
    assert [item.kind for item in desk.file("Sent Acme the invoice").items] == ["task_done", "crm_update"]
    assert "Sent Acme the invoice" in desk.home.read(ACME)


def test_it_is_what_the_last_clause_of_a_long_sentence_names(desk):
    desk.file("Spoke to Dan this morning about all sorts of things, and the March invoice is open, need to pay it")
    assert desk.tasks() == [("Pay it (the March invoice is open)", None)]
