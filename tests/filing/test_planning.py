from datetime import timedelta

from tests.desk import MONTH, WEEK, YEAR


def test_priorities_come_from_urgency_and_goals(desk):
    said = [
        "Urgent: call the bank",
        "Write copy for the landing page",
        "Send the book proposal to Sam",
        "Register for the half marathon",
        "Book flights",
    ]
    found = [(item.priority, item.goal) for item in desk.with_goals().file(*said).items]
    assert found == [(1, None), (2, WEEK), (2, MONTH), (3, YEAR), (4, None)]


def test_automatic_dates_fill_light_days_and_never_move_a_said_date(desk):
    said = ["Buy glue", "Buy tape", "Buy wire", "Buy nails", "Buy paint on Saturday"]
    found = [(item.due.day, item.auto_due) for item in desk.file(*said, auto_dates="on").items]
    assert found == [(14, True), (14, True), (14, True), (15, True), (14, False)]


def test_automatic_dates_are_on_only_in_agent_second_brains_vaults(desk):
    assert desk.file("Buy glue").items[0].due is None
    desk.home.write(".claude/skills/dbrain-processor/SKILL.md", "")
    assert desk.file("Buy tape").items[0].due.day == 14


def test_an_open_task_is_not_copied_and_takes_the_date_that_was_said(desk):
    desk.home.write("Home.md", "- [ ] Pay the rent 🔁 every month 📅 2026-03-20\n")
    desk.file("Call the plumber")
    rent, plumber = desk.file("Need to pay rent tomorrow", "I must call plumber on Friday").items
    assert (rent.new, rent.kept_due.day, plumber.new) == (False, 20, True)
    assert desk.tasks() == [("Call the plumber", "03-13"), ("Pay the rent", "03-20")]
    [again] = desk.file("Need to call the plumber on Monday").items
    assert (again.kind, again.replaced_due.day, desk.tasks()[0]) == ("task_moved", 13, ("Call the plumber", "03-16"))


def test_a_finished_task_or_another_appointment_is_no_copy(desk):
    desk.file("Water the ferns", "Dentist on Friday at 3pm")
    desk.brain.tasks.complete("ferns")
    desk.home.now += timedelta(hours=1)
    assert [item.new for item in desk.file("Water the ferns", "Dentist on Monday at 9am").items] == [True, True]


def test_time_repetition_labels_and_subtasks_reach_the_list(desk):
    desk.file("Send the timesheet every Friday at 4pm #work", "Prepare the trip:\n- book the train")
    sheet, trip, train = desk.brain.tasks.list()
    assert (sheet.time, sheet.repeat, sheet.labels) == ("16:00", "every week on Friday", ("work",))
    assert (train.title, train.parent) == ("Book the train", trip.id)


def test_an_entry_is_filed_at_once_only_for_a_task_due_today(desk):
    later, now = (desk.brain.inbox.add(text).id for text in ("Buy glue on Friday", "Call Sam at 4pm. Idea: a quiz"))
    assert desk.brain.filing.file_if_due_today(later) is None
    assert [item.number for item in desk.brain.filing.file_if_due_today(now).items] == [1, 2]
    assert desk.brain.filing.file_if_due_today(now) is None
    assert [(item.number, item.title) for item in desk.file().items] == [(3, "Buy glue")]
    assert [item.number for item in desk.brain.reports.last().items] == [1, 2, 3]
