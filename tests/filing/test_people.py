"""Cards that build up by themselves. A scripted chat model finds the names, so that no local model is needed."""

from datetime import timedelta

import pytest

from secondbrain.agenda.dealings import Dealings
from secondbrain.errors import NotFoundError, UsageError
from secondbrain.people import names
from secondbrain.people.cards import Card, Directory, next_status
from secondbrain.tasks import checklists
from tests.desk import ACME
from tests.standins.ollama import Ollama

GRETA = "people/greta-lind.md"


def tell(desk, text, *items, days=1, **settings):
    """Some days later. Each item is a kind, a title and further fields."""
    desk.home.now += timedelta(days=days)
    desk.brain.inbox.add(text)
    proposals = [{"entry": 1, "quote": text, "kind": kind, "title": title, **more} for kind, title, more in items]
    with Ollama({"items": proposals}).serving(desk.home):
        return desk.home.brain(**settings).filing.process()


def news(name, **more):
    return "crm_update", name, more


def with_greta(desk):
    tell(desk, "Met Greta Lind at the fair", news("Greta Lind"))
    tell(desk, "Lunch with Greta", news("Greta"))
    return tell(desk, "Greta is on 555 0142", news("Greta Lind", details=["phone: 555 0142", "email: g@example.org"]))


@pytest.mark.parametrize(
    ("said", "found"),
    [
        ("Tobias", "tobias"),
        ("Mr Renner", "tobias"),
        ("Tobias's", "tobias"),
        ("Tobias Weber", None),
        ("Martha", "marta"),
        ("Marta Kowalska", "marta"),
        ("Mario", None),
        ("Holden", "halden"),
        ("Tom", None),
        *((form, "olya") for form in ("Оле", "Олю", "Олей")),
        *((form, "andrei") for form in ("Андрея", "Андрею", "Андреем")),
    ],
)
def test_short_declined_and_misheard_names_find_their_card_and_other_names_do_not(said, found):
    known = {"tobias": "Tobias Renner", "marta": "Marta", "maria": "Maria", "halden": "Halden Foods", "tim": "Tim"}
    cards = Directory(Card(path, (name,)) for path, name in (known | {"olya": "Оля", "andrei": "Андрей"}).items())
    assert [card.path for card in cards.find(said).sure] == [found] * bool(found)


@pytest.mark.parametrize(
    ("said", "name"),
    [("Марине", "Марина"), ("Олегом", "Олег"), ("Сергея", "Сергей"), ("Юлией", "Юлия"), ("Katrins", "Katrin")],
)
def test_a_name_that_was_only_heard_declined_gets_its_dictionary_form(said, name):
    assert names.fullest([(said, True)]) == name


@pytest.mark.parametrize(
    ("before", "told", "after"),
    [("proposal", "lead", "proposal"), ("won", "negotiation", "won"), ("lost", "lead", "lead"), ("won", None, "won")],
)
def test_a_deal_does_not_slide_back(before, told, after):
    assert next_status(before, told) == after


def test_the_third_entry_makes_a_card_with_the_earlier_two_and_only_details_that_were_said(desk):
    [item] = with_greta(desk).items
    assert (item.destination, item.gathered) == (GRETA, 2)
    assert desk.brain.agenda.people("greta").text() == (
        "Greta Lind\n\n• Phone: 555 0142\n\nLatest\n• Sat 14 Mar: Greta is on 555 0142\n"
        "• Fri 13 Mar: Lunch with Greta\n• Thu 12 Mar: Met Greta Lind at the fair"
    )
    assert desk.home.read(GRETA).count("|↗]]") == 4


def test_a_name_said_on_one_day_alone_or_in_private_gets_no_card(desk):
    for text in ("Met Greta", "Greta again", "And Greta"):
        assert tell(desk, text, news("Greta"), days=0).items == []
    assert tell(desk, "Greta once more", news("Greta"), private_folders="daily").items == []
    assert not [path for path in desk.home.snapshot() if "greta" in str(path)]


def test_a_new_detail_replaces_ours_and_comes_back_when_the_item_is_dropped(desk):
    with_greta(desk)
    before = desk.home.read(GRETA)
    [item] = tell(desk, "Greta has moved to 555 0199", news("Greta", details=["phone: 555 0199"])).items
    assert "Phone: 555 0199" in desk.home.read(GRETA) and "Phone: 555 0142" not in desk.home.read(GRETA)
    desk.brain.filing.correct(item.id, "drop")
    assert desk.home.read(GRETA) == before.replace("updated: 2026-03-14", "updated: 2026-03-15")


def test_undo_takes_a_new_card_away_and_a_deleted_one_does_not_come_back(desk):
    with_greta(desk)
    desk.brain.history.undo()
    assert not (desk.brain.workspace.root / GRETA).exists()
    assert tell(desk, "Greta rang", news("Greta Lind")).items[0].gathered == 3
    (desk.brain.workspace.root / GRETA).unlink()
    assert tell(desk, "Greta rang again", news("Greta Lind")).items == []


def test_a_persons_yes_moves_their_firms_deal(desk):
    desk.with_cards().home.write("people/dana.md", "# Dana\n\n## Now\n- Firm: [[acme-labs|Acme Labs]]\n")
    tell(desk, "Dana said yes, at 21,500", news("Dana", deal_status="won", details=["price: 21,500"]))
    assert desk.brain.agenda.deals().text() == "Deals\n\nWon\n• Acme Labs, 21,500 · Thu 12 Mar\n\nNo deal is open."
    assert desk.properties("people/dana.md").text("deal_status") == ""


def test_a_card_shows_what_is_open_either_way_until_it_is_closed(desk):
    with_greta(desk)
    promise = ("awaited", "Greta: the VAT figures", {"when": "Monday"})
    tell(
        desk,
        "Send Greta the receipts. She has the VAT figures Monday",
        ("task", "Send Greta the receipts", {}),
        promise,
    )
    assert "## Open\n\n- Send Greta the receipts [[Tasks#" in (card := desk.home.read(GRETA))
    assert "- ⏳ Greta: the VAT figures (2026-03-16)" in card
    [task] = desk.brain.tasks.list()
    assert task.labels == ()
    assert [item.title for item in tell(desk, "Quiet", days=2).late] == ["Greta: the VAT figures"]
    desk.brain.tasks.complete(task.id)
    tell(desk, "The VAT figures are in", ("arrived", "Greta: the VAT figures", {}))
    assert "## Open" not in desk.home.read(GRETA) and desk.brain.agenda.waiting().points == []


def test_a_private_task_stays_off_a_card(desk):
    desk.with_cards().home.write("private/Plans.md", "- [ ] Sue Acme 📅 2026-03-20\n")
    desk.file("Acme signed the contract")
    assert "Sue" not in desk.home.read(ACME)
    assert "Sue" in desk.brain.agenda.people("Acme").text()
    assert "Sue" not in Dealings(desk.brain.workspace.outward, "en").about("Acme").text()


def test_a_corrected_name_is_known_from_then_on(desk):
    with_greta(desk)
    [unsure] = tell(desk, "Gretta's sister Gre rang", news("Gre")).unclear
    desk.brain.filing.correct(unsure.id, "client Greta")
    assert tell(desk, "Gre paid", news("Gre")).items[0].destination == GRETA


def test_two_cards_merge_with_all_their_words_and_links_and_undo_parts_them(desk):
    with_greta(desk)
    theirs = "---\ntown: Lund\n---\n# The accountant\n\nMy own words.\n\n## History\n- 2026-03-13: Paid [[x#^sb-1|↗]]\n"
    desk.home.write("people/The accountant.md", theirs)
    desk.home.write("Tax.md", "Ask [[The accountant]].\n")
    before = desk.home.snapshot()
    desk.brain.agenda.merge("accountant", "Greta")
    card = desk.home.read(GRETA)
    assert card.index("Lunch with") < card.index("Paid") < card.index("Greta is on")
    assert "My own words." in card and desk.properties(GRETA).text("town") == "Lund"
    assert desk.home.read("Tax.md").startswith("Ask [[greta-lind")
    assert desk.brain.agenda.people("the accountant").title == "Greta Lind"
    desk.brain.history.undo()
    assert desk.home.snapshot() == before
    with pytest.raises(NotFoundError, match="No card"):
        desk.brain.agenda.merge("Zed", "Yan")


def test_cards_are_merged_in_words_and_other_merging_is_a_task(desk):
    with_greta(desk)
    desk.file("Gigi and Greta are the same person", "Remind me to merge the fix into main")
    assert desk.properties(GRETA).list("aliases") == ["Gigi"]
    assert [title for title, _ in desk.tasks()] == ["Merge the fix into main"]


def test_a_name_with_no_word_in_it_stops_no_filing(desk):
    desk.file("New client: 🙂🙂", "Remind me to pay the rent")
    assert (desk.tasks(), desk.brain.agenda.people().points) == ([("Pay the rent", None)], [])


def test_a_merge_keeps_every_word_and_takes_no_card_that_only_resembles_the_name(desk):
    theirs = ["home: {town: Lund}  # for now", "# Owes me 500", "- 2026-03-01: Paid [[x#^sb-1|↗]]\n  - in cash"]
    desk.home.write("people/Bo.md", "---\n{}\n---\n# Bo\n{}\n## History\n{}\n".format(*theirs))
    for name in ("people/Dana", "people/Anna", "private/people/Okafor"):
        desk.home.write(f"{name}.md", "Mine.\n")
    desk.brain.agenda.merge("Bo", "Dana")
    desk.brain.agenda.merge("Anna Petrova", "Dana")
    assert all(each in desk.home.read("people/Dana.md") for each in theirs)
    assert desk.home.read("people/Anna.md") == "Mine.\n"
    with pytest.raises(UsageError, match="private"):
        desk.brain.agenda.merge("Dana", "Okafor")


def test_what_the_user_adds_to_our_lines_stays(desk):
    task, item = desk.with_cards().file("Call Acme on Friday", "Acme paid").items
    text = desk.home.read(ACME).replace("|↗]]\n", "|↗]] ask for Jo\n").replace("Acme paid", "Acme paid, in part")
    desk.home.write(ACME, text)
    desk.brain.tasks.complete(task.task)
    desk.brain.filing.correct(item.id, "drop")
    assert desk.home.read(ACME) == text


def test_dropping_a_new_lead_brings_back_the_last_deal_as_it_was(desk):
    tell(desk.with_cards(), "Acme signed for 900", news("Acme", deal_status="won", details=["price: 900"]))
    [item] = tell(desk, "Acme Labs Europe want more", news("Acme Labs Europe", deal_status="lead")).items
    desk.brain.filing.correct(item.id, "drop")
    assert "Won\n• Acme Labs, 900" in desk.brain.agenda.deals().text()
    assert desk.properties(ACME).list("aliases") == ["Acme"]


def test_a_detail_that_is_part_of_the_last_one_is_still_new(desk):
    desk.with_cards()
    for address in ("14 Mill Lane", "4 Mill Lane"):
        tell(desk, f"Acme is at {address}", news("Acme", details=[f"address: {address}"]))
    assert "• Address: 4 Mill Lane\n\n" in desk.brain.agenda.people("Acme").text()


def test_a_word_of_buying_names_no_list():
    known = [checklists.Checklist("a.md", "Books to buy"), checklists.Checklist("b.md", "Shopping")]
    assert checklists.asked_for("", "what do I need to buy?", known) == checklists.SHOPPING
    assert checklists.asked_for("", "which books am I to buy?", known) == "Books to buy"
