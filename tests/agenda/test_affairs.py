"""Lists, goals that are set by speech, events that pass, and the brief."""

from datetime import timedelta

import pytest

from tests.desk import WEEK
from tests.filing.test_people import tell, with_greta


def say(desk, text):
    return desk.brain.conversation.say(text).text


def test_a_list_is_added_to_read_and_ticked_and_is_no_task(desk):
    assert say(desk, "add milk and eggs to the shopping list") == "Added to “Shopping”: Milk, Eggs."
    say(desk, "put an egg, oat milk and tea on my grocery list")
    assert say(desk, "cross the milk off the shopping list") == "Ticked off “Shopping”: Milk."
    assert say(desk, "what's on the shopping list?") == "Shopping\n• Eggs\n• Oat milk\n• Tea"
    assert say(desk, "remove caviar from the shopping list").startswith("Nothing open on that list matches “Caviar”")
    assert desk.brain.tasks.list(closed_too=True) == []
    say(desk, "clear the shopping list")
    assert desk.brain.agenda.lists().text() == "“Shopping” is empty."


@pytest.mark.parametrize(
    ("order", "request_", "things"),
    [
        ("добавь молоко и хлеб в список покупок", "что в списке покупок?", "Покупки\n• Молоко\n• Хлеб"),
        ("añade leche y pan a la lista de la compra", "¿qué hay en la lista de la compra?", "Compra\n• Leche\n• Pan"),
        ("setz Milch und Brot auf die Einkaufsliste", "was steht auf der Einkaufsliste?", "Einkauf\n• Milch\n• Brot"),
        ("ajoute lait et pain à la liste de courses", "montre la liste de courses", "Courses\n• Lait\n• Pain"),
    ],
)
def test_the_shopping_list_is_one_in_every_language(desk, order, request_, things):
    say(desk, order)
    assert say(desk, request_) == say(desk, "show my shopping list") == things


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("shopping: tea, bin bags and rice", "Shopping\n• Tea\n• Bin bags\n• Rice"),
        ("Packing list:\n- socks\n- charger", "Packing list\n• Socks\n• Charger"),
        ("Packliste Wien: Ladekabel, Schirm", "Packliste Wien\n• Ladekabel\n• Schirm"),
    ],
)
def test_a_heading_starts_a_list(desk, said, shown):
    desk.file(said, "Todo list: the usual", "Todo: call Sam")
    assert (desk.brain.agenda.lists().text(), desk.tasks()) == (shown, [("Call Sam", None)])


def test_a_tick_is_taken_back_by_a_correction(desk):
    desk.file("add milk to the packing list")
    before = desk.home.read("lists/packing-list.md")
    [item] = desk.file("tick milk off the packing list").items
    desk.brain.filing.correct(item.id, "drop")
    assert desk.home.read("lists/packing-list.md") == before


def test_the_weeks_big_thing_is_set_finished_and_asked_for_again(desk):
    desk.with_goals()
    tell(desk, "My big thing this week is the tax return", ("goal", "The tax return", {"level": "weekly"}))
    assert desk.brain.reports.goals()[0].title == "The tax return" and WEEK in desk.home.read("goals/3-weekly.md")
    assert "big thing\n• The tax return" in desk.brain.agenda.brief().text()
    assert tell(desk, "Filed it at last", ("goal_reached", "Filed it", {"goal": 1})).big_thing is None
    assert desk.brain.reports.goals()[0].reached
    desk.home.now += timedelta(days=3)
    assert "You finished “The tax return”. What is it this week?" in desk.brain.agenda.brief().text()
    tell(desk, "This week is about the roof", ("goal", "The roof", {"level": "weekly"}))
    assert [desk.brain.reports.week(when).goals[0].title for when in ("last week", None)] == [
        "The tax return",
        "The roof",
    ]


def test_a_goal_fills_a_placeholder_or_is_added(desk):
    desk.brain.inbox.init()
    for level, title in [*(("yearly", f"Climb {n} hills") for n in (3, 4, 5)), ("monthly", "Paint the hall")]:
        tell(desk, f"I want to {title}", ("goal", title, {"level": level}))
    titles = ["Paint the hall", "Climb 3 hills", "Climb 4 hills", "Climb 5 hills"]
    assert [goal.title for goal in desk.brain.reports.goals()] == titles


def test_an_event_passes_and_a_task_turns_overdue(desk):
    items = [(kind, title, {"when": "Friday"}) for kind, title in (("event", "Dentist"), ("task", "Pay the rent"))]
    tell(desk, "Dentist and pay the rent on Friday", *items)
    desk.home.now += timedelta(days=2)
    assert desk.tasks() == [("Pay the rent", "03-13")]
    assert [task.title for task in tell(desk, "A quiet day", days=0).overdue] == ["Pay the rent"]
    assert "- [x] Dentist" in desk.home.read("Tasks.md") and "✅ 2026-03-13" in desk.home.read("Tasks.md")
    digest = desk.brain.reports.week()
    assert (digest.done, [task.title for task in digest.events]) == ([], ["Dentist"])


def test_the_brief_has_the_day_who_is_late_and_what_stands_with_each_person_met(desk):
    with_greta(desk)
    items = [
        ("event", "Coffee with Greta", {"when": "Tuesday at 10"}),
        ("task", "Send Greta the receipts", {}),
        ("task", "Pay the rent", {"when": "Tuesday"}),
        ("awaited", "Jonas: the logo", {"when": "Monday"}),
    ]
    tell(desk, "Coffee with Greta Tuesday at 10, send the receipts, pay the rent. Jonas has the logo Monday", *items)
    desk.home.now += timedelta(days=2)
    assert desk.brain.agenda.brief().text() == say(desk, "brief me")
    assert say(desk, "brief me").split("\n\n") == [
        "Your day, Tue 17 Mar",
        "Events\n• 10:00–11:00 Coffee with Greta",
        "Due today\n• Pay the rent",
        "Waiting for\n• Jonas: the logo · Mon 16 Mar, late",
        "Greta Lind\n• Sat 14 Mar: Greta is on 555 0142\n• Send Greta the receipts",
    ]
    assert say(desk, "am I free on Wednesday?").startswith("Yes")
    promised, owed = (desk.brain.answers.ask(each) for each in ("what did I promise Greta?", "who owes me what?"))
    assert [each.sentences[0].text for each in (promised, owed)] == [
        "Send Greta the receipts",
        "Jonas: the logo · Mon 16 Mar, late",
    ]
    assert owed.sources[0].location.startswith("Waiting.md:")


def test_a_recap_tells_the_day(desk):
    desk.file("Buy glue", "Idea: a pub quiz", "Bought glue")
    sections = {each.heading: [point.text for point in each.points] for each in desk.brain.agenda.recap().sections}
    assert (sections["Done"], sections["Notes"], len(sections["In your words"])) == (["Buy glue"], ["A pub quiz"], 3)
    assert say(desk, "sum up my day") == desk.brain.agenda.recap().text()
    assert desk.brain.agenda.recap("last week").notices == ["Nothing is noted for that."]


def test_what_is_on_includes_the_calendar(desk, tmp_path):
    event = "BEGIN:VEVENT\nUID:1\nDTSTART:20260312T090000\nDTEND:20260312T100000\nSUMMARY:Standup\nEND:VEVENT"
    (tmp_path / "work.ics").write_text(f"BEGIN:VCALENDAR\nVERSION:2.0\n{event}\nEND:VCALENDAR\n")
    desk.home.env["BRAIN_CALENDARS"] = str(tmp_path / "work.ics")
    brain = desk.home.brain()
    brain.tasks.add("Buy glue", "tomorrow")
    for text in (brain.conversation.say("what's on tomorrow?").text, brain.answers.ask("what's on tomorrow?").answer):
        assert "09:00–10:00 Standup" in text and "Buy glue" in text


def test_things_that_look_alike_are_kept_apart_on_a_list_of_the_users_own(desk):
    desk.home.write("Packing.md", "---\nsecondbrain: list\n---\n- [ ] 🥛\n- [ ] Straws\n")
    things = "Vitamin A, Vitamin D, Strawberries"
    assert say(desk, f"add straws, {things} to the packing list") == f"Added to “Packing”: {things}."
    assert say(desk, "cross caviar off the packing list").startswith("Nothing open")
    assert say(desk, "cross vitamin A off the packing list") == "Ticked off “Packing”: Vitamin A."


def test_a_second_promise_is_listed_and_the_same_one_moves(desk):
    for what, when in (("the logo", "Monday"), ("the invoice for the logo", "30 March"), ("logo", "20 March")):
        tell(desk, f"Jonas has {what} {when}", ("awaited", f"Jonas: {what}", {"when": when}), days=0)
    waiting = [point.text for point in desk.brain.agenda.waiting().points]
    assert waiting == ["Jonas: the logo · Fri 20 Mar", "Jonas: the invoice for the logo · Mon 30 Mar"]


def test_the_last_big_thing_is_kept_whole_and_a_correction_puts_it_back(desk):
    before = "## ONE Big Thing\n> Launch [[Plan|the site]]\n> and **ship** it [v2]\n\n## Earlier weeks\n- Move\n"
    desk.home.write("goals/3-weekly.md", before)
    [item] = tell(desk, "This week: the roof", ("goal", "The roof", {"level": "weekly"})).items
    assert desk.home.read("goals/3-weekly.md").endswith("- Launch [[Plan|the site]] and **ship** it [v2]\n")
    desk.brain.filing.correct(item.id, "drop")
    assert desk.home.read("goals/3-weekly.md") == before
