"""Where things go that come from a private note. tests/test_gate.py follows them further."""

import pytest

from secondbrain.models import model_for
from tests.standins.deepgram import recording


def holding(home, word):
    return {path for path, data in home.snapshot().items() if data and word in f"{path} {data}".lower()}


@pytest.mark.parametrize(
    ("patterns", "note", "tasks"),
    [
        ("private", "Life/Private/2026-03-11.md", "Life/Private/secondbrain/Tasks.md"),
        ("2026-03-*", "Diary/2026-03-11.md", "private/secondbrain/Tasks.md"),
        ("Diary, secondbrain", "Diary/2026-03-11.md", "secondbrain/Tasks.md"),
    ],
)
def test_a_task_stays_with_its_private_entry(home, patterns, note, tasks):
    home.write(note, "## 08:00 [text]\nNeed to book the clinic.\n")
    brain = home.brain(private_folders=patterns)
    brain.filing.process()
    assert holding(home, "clinic") == {note, tasks}
    assert brain.workspace.is_private(tasks)


def test_with_private_days_their_files_corrections_and_progress_are_private(standard):
    standard.write("goals/2-monthly.md", "## Top 3 Priorities\n1. Run a half marathon\n")
    brain = standard.brain(private_folders="daily", whisper_model="/nowhere")
    brain.inbox.upload("zebra.ogg", recording("Hello"))
    brain.inbox.add("Need to feed the zebra. Ran 12 km for the half marathon with the zebra. New client: Zebra Ltd")
    brain.filing.correct(brain.filing.process().items[0].id, "idea")
    assert {path.partition("/")[0] for path in holding(standard, "zebra")} == {"daily"}
    assert len(brain.reports.goals()[0].evidence) == 1


def test_a_private_entry_may_tick_a_public_task_but_not_word_it(standard):
    brain = standard.brain(private_folders="daily")
    brain.tasks.add("Call the bank")
    assert not brain.conversation.say("rename the bank task to Ask about the zebra loan").ok
    assert brain.conversation.say("mark the bank task as done").ok
    assert "- [x] Call the bank" in standard.read("Tasks.md")


@pytest.mark.parametrize("order", ["save that as a note", "make it a task"])
def test_what_is_made_of_an_answer_from_a_private_note_is_private(standard, order):
    standard.write("private/Health.md", "The clinic is on Zebra Street.\nThe clinic opens at nine.\n")
    brain = standard.brain()
    assert "Zebra" in brain.conversation.say("Where is the clinic?").text
    assert brain.conversation.say(order).ok
    paths = holding(standard, "clinic is on") | holding(standard, "zebra")
    assert len(paths) > 1
    assert all(path.startswith("private/") for path in paths)


def test_no_link_to_a_private_note_is_suggested_or_shown_to_an_agent(standard):
    standard.write("private/Zebra lawyer.md", "---\naliases: [Quux Partners]\n---\nFees.\n")
    standard.write("Call.md", "Rang Quux Partners today.\n")
    brain = standard.brain()
    assert brain.garden.suggest_links().proposals == []
    assert standard.brain(private_folders="").garden.suggest_links().proposals
    assert brain.gate.prompt("See [[private/Zebra lawyer|them]], [[a/Call]]").text == "See [private], [[a/Call]]"


@pytest.mark.parametrize(
    ("name", "is_hosted"), [("gpt-5-mini", True), ("anthropic/claude-x", True), ("gpt-oss", False)]
)
def test_a_proxy_on_this_machine_does_not_make_a_hosted_model_local(home, name, is_hosted):
    home.env |= {"OPENAI_API_URL": "http://127.0.0.1:9/v1", "BRAIN_MODEL": f"openai:{name}"}
    assert model_for(home.workspace(), "filing").may_see("private/a.md") is not is_hosted
