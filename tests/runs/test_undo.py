import pytest

from secondbrain.errors import NotFoundError, UsageError
from tests.support import THOUGHT

DAY, IDEA = "daily/2026-03-11.md", "thoughts/ideas/2026-03-11-a-workshop-for-beginners.md"


@pytest.fixture
def brain(standard):
    brain = standard.brain()
    brain.inbox.add(THOUGHT)
    return brain


def test_undo_restores_every_byte_and_can_itself_be_undone(standard, brain):
    before = standard.snapshot()
    brain.filing.process()
    after = standard.snapshot()
    undone = brain.history.undo()
    assert standard.snapshot() == before
    brain.history.undo(undone.run)
    assert standard.snapshot() == after


def test_what_was_undone_is_filed_again_only_on_request(brain):
    brain.filing.process()
    brain.history.undo()
    report = brain.filing.process()
    assert (report.run, report.undone) == (None, 1)
    assert len(brain.filing.process(again=True).items) == 2


def test_later_captures_and_edits_are_kept(standard, brain):
    brain.filing.process()
    brain.inbox.add("A later thought")
    standard.write("Tasks.md", standard.read("Tasks.md") + "- [ ] My own task\n")
    assert brain.history.undo().kept == []
    assert standard.read("Tasks.md").endswith("# Tasks\n- [ ] My own task\n")
    entries = standard.workspace().note(DAY).entries
    assert [(entry.text, entry.filed) for entry in entries] == [(THOUGHT, False), ("A later thought", False)]


def test_what_cannot_be_undone_is_named(standard, brain):
    brain.filing.process()
    standard.write(IDEA, standard.read(IDEA) + "\nMy additions\n")
    standard.write("Tasks.md", standard.read("Tasks.md").replace("- [ ] Send", "- [x] Send"))
    assert {kept.path for kept in brain.history.undo().kept} == {IDEA, "Tasks.md"}
    assert "My additions" in standard.read(IDEA)
    assert "- [x] Send" in standard.read("Tasks.md")


def test_a_capture_goes_only_when_it_is_named(home):
    home.write("mine.md", "")
    brain = home.brain()
    first, second = brain.inbox.add("first"), brain.inbox.add("second")
    with pytest.raises(NotFoundError, match="Nothing to undo"):
        brain.history.undo()
    brain.history.undo(first.run)
    assert [entry.text for entry in home.workspace().note(second.path).entries] == ["second"]
    with pytest.raises(UsageError, match="already undone"):
        brain.history.undo(first.run)


def test_the_log_shows_each_runs_files_and_intents(brain):
    run = brain.filing.process().run
    assert [logged.kind for logged in brain.history.log()] == ["process", "capture", "init"]
    details = brain.history.show(run)
    assert [file.path for file in details.run.files] == ["Tasks.md", IDEA, DAY]
    assert "+<!-- processed -->" in details.diff
    assert [intent["kind"] for intent in details.details["intents"]] == ["task", "idea"]
