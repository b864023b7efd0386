import pytest

from secondbrain.people.cards import Card, Directory, deal_status
from tests.desk import ACME, ACME_CARD

CARDS = [
    Card("acme", ("Acme Labs Inc", "Acme")),
    Card("apple", ("Apple",)),
    Card("berg", ("Anna Berg",)),
    Card("petrova", ("Anna Petrova",)),
    Card("northwind", ("Northwind",)),
    Card("romashka", ("ООО Ромашка",)),
]


@pytest.mark.parametrize(
    ("text", "sure", "unsure"),
    [
        ("Met Acme Labs today", ["acme"], []),
        ("call acme", ["acme"], []),
        ("Acme's invoice is late", ["acme"], []),
        ("Созвонился с Ромашкой", ["romashka"], []),
        ("Lunch with Anna Berg", ["berg"], []),
        ("Lunch with Anna", [], ["berg", "petrova"]),
        ("Spoke to Northwynd", ["northwind"], []),
        ("Lunch with Petrova", ["petrova"], []),
        ("Lunch with Berg Hansen", [], ["berg"]),
        ("ate an apple", [], []),
    ],
)
def test_a_name_is_sure_where_only_one_card_fits(text, sure, unsure):
    assert [[card.path for card in cards] for cards in Directory(CARDS).named_in(text)] == [sure, unsure]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Acme signed the contract", "won"),
        ("Acme went with a competitor", "lost"),
        ("Sent Acme the proposal", "proposal"),
        ("Ромашка поставила проект на паузу", "on hold"),
        ("Acme hasn't signed the contract", None),
        ("If Acme signed the deal we could hire", None),
        ("Ромашка ещё не подписала договор", None),
    ],
)
def test_a_deal_moves_only_on_what_has_happened(text, status):
    assert deal_status(text) == status


def test_news_adds_a_line_and_a_status_and_keeps_the_rest_of_a_damaged_windows_card(desk):
    desk.home.write(ACME, "\ufeff" + ACME_CARD.replace("\n", "\r\n"))
    news, task = desk.file("Acme signed the contract. Need to invoice Acme on Friday.").items
    line = f"- 2026-03-11: Acme signed the contract. [[2026-03-11#^{news.entry}|↗]] ^{news.id}\n"
    card = ACME_CARD.replace("Proposal\n", "won\nupdated: 2026-03-11\n").replace("call\n", f"call\n{line}")
    card = card.replace("## History", f"## Open\n\n- Invoice Acme (2026-03-13) [[Tasks#^{task.id}|↗]]\n\n## History")
    assert desk.home.read(ACME) == "\ufeff" + card.replace("\n", "\r\n")
    assert (task.priority, task.labels) == (1, ("client:acme-labs",))


def test_an_unsure_name_is_reported_and_no_card_changes(desk):
    report = desk.with_cards().file("Anna asked about the contract")
    assert (report.items, len(report.unclear[0].candidates)) == ([], 2)
    assert "(whose card? anna-berg, anna-petrova)" in desk.brain.reports.document(report).text()
    assert desk.home.read("business/network/anna-berg.md") == "# Anna Berg\n"


def test_a_new_lead_gets_a_card_that_the_next_entry_finds(desk):
    items = desk.file("New lead: Globex, met at the fair", "Sent Globex the proposal").items
    assert [item.destination for item in items] == ["projects/leads/globex.md"] * 2
    assert desk.properties("projects/leads/globex.md").text("deal_status") == "proposal"


def test_a_forward_goes_on_its_senders_card_and_makes_no_task_or_deal(desk):
    desk.with_cards().file("We signed the contract. Need to send the invoice tomorrow", type="forward from: Acme")
    assert "Acme: “We signed the contract." in desk.home.read(ACME)
    assert (desk.properties(ACME).text("deal_status"), desk.tasks()) == ("Proposal", [])


def test_the_details_that_follow_a_clients_news_go_on_the_card(desk):
    report = desk.file("New client: Globex. Dana is the contact.", "Globex signed!! 11k", "Globex paid. Tired today.")
    card = desk.home.read(report.items[0].destination)
    assert all(words in card for words in ("Dana is the contact", "signed!! 11k", "deal_status: won"))
    assert [left.quote for left in report.unclear] == ["Tired today."]
