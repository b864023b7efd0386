from datetime import datetime

import pytest

from secondbrain.errors import UsageError
from tests.standins.ollama import Ollama
from tests.standins.server import Reply


def test_the_week_with_no_model(desk):
    desk.with_goals().file("Buy compost today", "Call Sam on Friday", "Sow beans on 1 April", "Ran 8 km")
    desk.file("Idea: sell compost")
    desk.brain.tasks.complete("compost")
    desk.home.now = datetime(2026, 3, 16, 8)
    desk.brain.tasks.complete("Sam")
    digest = desk.brain.reports.week("last week")
    assert (digest.path, digest.entries) == ("summaries/2026-W11-summary.md", 5)
    assert [[task.title for task in tasks] for tasks in (digest.done, digest.carried_over)] == [
        ["Buy compost"],
        ["Call Sam"],
    ]
    text = desk.home.read(digest.path)
    assert "[[goals/1-yearly|Run a half marathon]] (year): Ran 8 km" in text
    assert "[[thoughts/ideas/2026-03-11-sell-compost|Sell compost]]" in text


def test_a_rewrite_keeps_the_users_answers_to_their_own_questions(desk):
    desk.home.write(".gemini/rules/weekly-reflection.md", "Be brief.\n- What gave me energy?\n")
    path = desk.brain.reports.week().path
    assert desk.home.read(path).endswith("### What gave me energy?\n")
    desk.home.write(path, desk.home.read(path) + "The sea.\n")
    desk.file("Надо купить клей")
    desk.brain.reports.week()
    assert "Записей: 1." in desk.home.read(path) and desk.home.read(path).endswith("energy?\nThe sea.\n")
    assert desk.brain.reports.week().run is None


def test_the_users_words_outlast_a_closing_mark_that_they_have_deleted(desk):
    path = desk.brain.reports.week().path
    desk.home.write(path, desk.home.read(path).replace("<!-- /digest -->", "A good week."))
    for _ in range(2):
        desk.brain.reports.week()
    assert "A good week." in desk.home.read(path)


def test_another_tools_summary_a_dry_run_and_a_week_to_come_are_not_written(desk):
    desk.home.write("summaries/2026-W11-summary.md", "Theirs\n")
    before = desk.home.snapshot()
    assert desk.brain.reports.week(dry_run=True).path is None
    with pytest.raises(UsageError, match="has not begun"):
        desk.brain.reports.week("2026-04-01")
    assert desk.home.snapshot() == before
    assert desk.brain.reports.week().path == "summaries/2026-W11-summary-2.md"


def test_a_models_remarks_follow_the_rules_and_must_quote_an_entry(desk):
    desk.home.write("instructions/reflection.md", "Dwell on sleep.")
    desk.file("Slept badly before the talk")
    remarks = [
        {"quote": "slept badly", "text": "Sleep suffered before the talk"},
        {"quote": "slept badly", "text": "You slept 3 hours"},
        {"quote": "won a prize", "text": "A prize"},
    ]
    with Ollama({"remarks": remarks}, Reply({"error": "busy"}, 400)).serving(desk.home) as model:
        digest, failed = desk.home.brain().reports.week(), desk.home.brain().reports.week()
    assert "Dwell on sleep." in model.prompts[0]
    assert ([point.text for point in digest.reflection], digest.dropped) == (["Sleep suffered before the talk"], 2)
    assert "The model wrote no reflection" in desk.home.read(failed.path)


def test_the_note_holds_nothing_private_unless_it_is_private_too(desk):
    desk.home.write("private/Health.md", "- [x] See the oncologist ✅ 2026-03-10\n- [ ] Book a biopsy 📅 2026-03-10\n")
    desk.home.write("private/Doubts.md", "---\ntype: reflection\ndate: 2026-03-10\n---\nHard to say.\n")
    desk.home.write("private/2026-03-10.md", "## 09:00 [text]\nRang Okafor\n\n## 10:00 [text]\nSaw Okafor\n")
    desk.home.write("people/okafor.md", "# Okafor\n")
    desk.file("Buy compost today")
    digest = desk.brain.reports.week()
    private = ("oncologist", "biopsy", "Doubts", "Okafor")
    assert all(word in desk.brain.reports.document(digest).text() for word in private)
    assert [word for word in (*private, "compost") if word in desk.home.read(digest.path)] == ["compost"]
    desk.home.brain(private_folders="private,summaries").reports.week()
    assert all(word in desk.home.read(digest.path) for word in private)


def test_a_filed_note_names_no_private_one(desk):
    desk.home.write("private/Divorce lawyer.md", "The harbour office keeps the boat papers.")
    desk.home.write("Boat.md", "The boat papers are at the harbour office.")
    [item] = desk.file("Idea: scan the boat papers at the harbour office").items
    assert desk.properties(item.destination).list("related") == ["[[Boat]]"]
    assert "Divorce" not in desk.home.read(item.destination)


def test_the_week_tells_the_last_news_of_each_card_and_its_themes_are_people(desk):
    desk.with_cards().file("Sent Acme the proposal, 900 euros", "Paid 20 euros", "Acme signed the contract")
    digest = desk.brain.reports.week()
    assert [(theme.word, theme.entries) for theme in digest.themes] == [("Acme Labs", 2)]
    assert [point.text for point in digest.news] == ["Acme Labs, Wed 11 Mar: Acme signed the contract"]
