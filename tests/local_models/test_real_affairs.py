"""Cards, deals, promises, lists and goals, read by the real models."""

from datetime import timedelta

import pytest

pytestmark = pytest.mark.models


@pytest.fixture
def say(desk, fetched):
    """Each message comes a day after the last."""
    desk.home.env["BRAIN_LOCAL_MODELS"] = "on"
    desk.brain = desk.home.brain()
    desk.brain.inbox.init()

    def said(*texts):
        for text in texts:
            desk.home.now += timedelta(days=1)
            reply = desk.brain.conversation.say(text)
        return reply.text

    return said


@pytest.mark.parametrize(
    ("said", "card", "detail"),
    [
        (
            ["my dentist Oyelaran is so gentle", "Oyelaran's number is 0161 555 0188", "Bumped into Oyelaran"],
            "oyelaran",
            "Phone: 0161 555 0188",
        ),
        (
            ["Звонил Ларисе, долго болтали", "У Ларисы аллергия на арахис", "Лариса приходила на чай"],
            "лариса",
            "Аллергия: арахис",
        ),
        (["Comí con Maite", "Maite vive ahora en calle Olmo 12", "Maite me ha llamado"], "maite", "Olmo 12"),
        (
            ["Mit Henrike Kaffee getrunken", "Henrike ist allergisch gegen Nüsse", "Henrike war da"],
            "henrike",
            "Allergie: Nüsse",
        ),
        (
            ["Déjeuné avec Solène", "Le numéro de Solène est le 06 12 34 56 78", "Solène est passée"],
            "solène",
            "06 12 34 56 78",
        ),
    ],
)
def test_someone_who_keeps_coming_up_gets_a_card(desk, say, said, card, detail):
    say(*said[:2])
    assert desk.brain.agenda.people().points == []
    say(said[2])
    text = desk.home.read(f"people/{card}.md")
    assert detail in text.split("\n## ")[1] and all(each in text for each in said)


def test_a_deal_moves_through_its_stages(desk, say):
    say("Had a call with Ines Varga from Tollbrook Dairy, they'd like a quote for a new website")
    assert "Lead\n• Tollbrook Dairy" in say("which leads are open?")
    say("Sent Tollbrook the proposal, 7,400")
    assert "Proposal\n• Tollbrook Dairy, 7,400" in say("how's my pipeline looking")
    say("Ines rang, she has accepted our proposal!")
    assert "Deal: won" in say("tell me about Tollbrook")


def test_shopping_and_suppliers_make_no_deal(desk, say):
    say("Ordered the timber from Haddow's, 340", "The vicar can't come after all", "Paid Ron 60 for the gutters")
    assert desk.brain.agenda.deals().points == []


def test_a_promise_is_no_task_and_closes_when_it_comes(desk, say):
    say("Wendell promised to send me the floor plans by Monday")
    assert desk.tasks() == [] and "Wendell: send me the floor plans" in say("what am I still waiting on?")
    say("Wendell finally sent the floor plans")
    assert desk.brain.agenda.waiting().points == []


def test_a_list_in_loose_words(desk, say):
    say("oh and stick bin bags and lemons on the shopping list", "got the lemons")
    assert (
        say("read me the shopping list") == say("what do I still need to buy?") == "Shopping\n• Bin bags"
        and desk.tasks() == []
    )


def test_an_order_about_a_task_is_not_taken_for_one_about_a_list(desk, say):
    desk.brain.tasks.add("Clear the workshop gutter")
    assert say("how am I doing on my goals?") == "You have not written down any goals yet."
    assert "Clear the workshop gutter" in say("run me through everything that's outstanding pls")
    say("tick off the gutter one")
    assert desk.tasks() == []


def test_a_goal_is_set_and_advances_by_meaning(desk, say):
    say("My goal this year is to win three new clients", "Pemberly signed the contract today", "Made soup")
    [goal] = desk.brain.reports.goals()
    assert (goal.level, [each.text for each in goal.evidence]) == ("yearly", ["Pemberly signed the contract today"])
    assert "Pemberly" in desk.brain.answers.ask("how am I doing on my goals?").answer


def test_a_title_names_whom_it_is_for(desk, say):
    say("Ran into Bartek at the gym. I said I'd send him the photos.")
    assert "Bartek" in desk.tasks()[0][0] and "photos" in say("what did I promise Bartek?")


def test_whoever_brings_the_news_is_not_the_customer(desk, say):
    say("Ottilie called, Brandvold said yes! But they knocked it down to 9,300. Kickoff is April 14th.")
    [deal] = desk.brain.agenda.deals().points
    assert deal.text.startswith("Brandvold, 9,300") and "April 14th" in desk.home.read(deal.path)


def test_what_has_run_out_is_a_task_until_there_is_a_shopping_list(desk, say):
    say("buy shoe polish", "put lemons on the shopping list", "we're out of couscous")
    assert [title for title, *_ in desk.tasks()] == ["Buy shoe polish"]
    assert say("shopping list?") == "Shopping\n• Lemons\n• Couscous\n\nAmong your tasks\n• Buy shoe polish"


@pytest.mark.parametrize(
    ("said", "title"),
    [
        ("optician this Friday 9.30", "Optician"),
        ("завтра в 15 шиномонтаж", "Шиномонтаж"),
        ("get the boiler looked at before friday", "Get the boiler looked at"),
    ],
)
def test_a_title_ends_where_its_day_begins(desk, say, said, title):
    say(said)
    assert [each for each, *_ in desk.tasks()] == [title]


def test_a_contacts_yes_wins_the_deal_and_finishes_nothing_of_ours(desk, say):
    say("Ines Varga from Tollbrook Dairy would like a quote for a website. I said I'd send her some samples.")
    say("Ines rang, they said yes")
    assert "No deal is open" in say("which leads are open?") and "samples" in desk.tasks()[0][0]


def test_a_step_counts_with_no_word_of_its_goal(desk, say):
    say("My goal this year is to run a half marathon", "Ran 12k along the canal", "Ran out of coffee")
    assert [each.text for each in desk.brain.reports.goals()[0].evidence] == ["Ran 12k along the canal"]


def test_a_list_is_found_by_a_word_of_its_name(desk, say):
    say("add lemons to the shopping list", "packing list for the Bergen ferry: gloves, thermos")
    assert "Thermos" in say("what am I packing for Bergen?") and "Thermos" not in say("what do I need from the shop?")
