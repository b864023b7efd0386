"""What editors, formatters, sync services and broken settings do to a capture."""

import re
import shutil
from datetime import timedelta

import pytest

from secondbrain.filing import backlog
from tests.standins.deepgram import Deepgram, recording

DAY = "daily/2026-03-11.md"
WORDS = "Need to ring the glazier tomorrow."


def tasks(home):
    return [(task.title, str(task.due)) for task in home.brain().tasks.list()]


def overwritten(home, say):
    home.brain().inbox.add("Morning")
    stale = home.read(DAY)
    say(WORDS)
    home.write(DAY, f"{stale}\nTyped in the editor\n")


@pytest.mark.parametrize("is_filed", [False, True])
def test_an_overwritten_capture_is_offered_back_and_filed_once(standard, is_filed):
    brain = standard.brain()
    overwritten(standard, brain.conversation.say if is_filed else brain.inbox.add)
    [question] = brain.filing.process().questions
    assert (question.quote, brain.filing.status().missing) == (WORDS, [question])
    assert any("no longer in the vault" in check.detail for check in brain.doctor.examine())
    brain.filing.answer(question.id, "yes")
    assert brain.filing.process().questions == []
    assert [(entry.text, entry.filed) for entry in brain.filing.status().entries] == [("Morning", True), (WORDS, True)]
    assert "Typed in the editor" in standard.read(DAY)
    assert tasks(standard) == [("Ring the glazier", "2026-03-12")]


def test_the_offer_outlasts_a_holiday_and_ends_with_a_no(standard):
    brain = standard.brain()
    overwritten(standard, brain.inbox.add)
    brain.filing.process()
    standard.now += timedelta(days=40)
    [question] = brain.filing.status().missing
    brain.filing.answer(question.id, "no")
    standard.now += timedelta(days=5)
    assert brain.filing.status().missing == []


def test_a_deleted_day_is_one_question_and_a_transcript_comes_back_with_it(standard):
    with Deepgram().serving(standard):
        standard.brain().inbox.upload("memo.ogg", recording("Spoken words"))
    brain = standard.brain()
    brain.inbox.add(WORDS)
    before = standard.read(DAY)
    (standard.vault / DAY).unlink()
    [question] = brain.filing.status().missing
    brain.filing.answer(question.id, "yes")
    assert standard.read(DAY) == before


@pytest.mark.parametrize("message", ["undo", "delete that"])
def test_what_was_taken_out_by_an_order_is_not_missed(standard, message):
    brain = standard.brain()
    brain.conversation.say("It rained all day.")
    brain.conversation.say(message)
    assert "rained" not in str(standard.snapshot())
    assert brain.filing.status().missing == []


REFORMATTED = {
    "level and brackets": lambda text: text.replace("## 09:30 [text]\n", "# 09:30 \\[Text\\]\n\n"),
    "no id": lambda text: re.sub(r" \^sb-\w+", "", text),
    "bullet": lambda text: text.replace("## 09:30 [text]\n", "- 09:30 "),
    "prose, rewrapped": lambda text: "Today:\n\n**Need** to ring the\nglazier tomorrow\n",
}


@pytest.mark.parametrize("how", REFORMATTED)
def test_a_reformatted_capture_is_filed_once_however_late(standard, how):
    brain = standard.brain()
    brain.inbox.add(WORDS)
    standard.write(DAY, REFORMATTED[how](standard.read(DAY)))
    standard.now += timedelta(days=5)
    assert [brain.filing.process().entries for _ in range(2)] == [1, 0]
    assert (tasks(standard), brain.filing.questions()) == ([("Ring the glazier", "2026-03-12")], [])


@pytest.mark.parametrize("name", ["daily/Glazier day.md", "Projects/House/Windows.md"])
def test_a_capture_in_a_renamed_note_is_filed_by_its_own_day(standard, name):
    brain = standard.brain()
    brain.inbox.add(WORDS)
    standard.write(name, standard.read(DAY))
    (standard.vault / DAY).unlink()
    standard.now += timedelta(days=3)
    assert [brain.filing.process().entries for _ in range(2)] == [1, 0]
    assert (tasks(standard), brain.filing.questions()) == ([("Ring the glazier", "2026-03-12")], [])


@pytest.mark.parametrize(
    "heading",
    ["## 14:00 [[Board]]", "### 9:15 [WIP]", "## 14:00 [[Ana]] and [[Bo]]", "## 14:00 [Call](https://a.b) [x]"],
)
def test_a_heading_of_the_users_own_is_no_entry(standard, heading):
    text = f"{heading}\nI need to tell Bo the truth.\n- [ ] Moved here ^sb-00000000aa\n"
    standard.write(DAY, f"## 08:00 [text]\nFrom another tool\n\n{text}")
    assert standard.brain().filing.process().items == []
    assert standard.read(DAY).endswith(f"<!-- processed -->\n\n{text}")


@pytest.mark.parametrize(
    "ending",
    [
        ".sync-conflict-20260311-101010-ABCDEFG",
        " (Ana's conflicted copy 2026-03-11)",
        " (Conflicted copy laptop 202603111010)",
        " 2",
        "-LAPTOP",
    ],
)
@pytest.mark.parametrize("filed_before", [False, True])
def test_a_conflict_copy_doubles_nothing_and_is_pointed_out(standard, ending, filed_before):
    brain = standard.brain()
    brain.inbox.add(f"{WORDS} Idea: a glass roof.")
    copy = standard.read(DAY)
    if filed_before:
        brain.filing.process()
    standard.write(f"{DAY[:-3]}{ending}.md", copy)
    assert brain.filing.process().entries == (not filed_before)
    standard.write(f"Tasks{ending}.md", standard.read("Tasks.md"))
    status = brain.filing.status()
    assert (len(status.entries), len(status.copies), len(tasks(standard))) == (1, 2, 1)
    assert len(list((standard.vault / "thoughts").rglob("*.md"))) == 1
    assert sum(ending in check.detail for check in brain.doctor.examine()) == 2
    assert brain.tasks.complete("glazier").task.path == "Tasks.md"


def test_a_note_that_shares_a_task_is_not_called_a_copy(standard):
    standard.brain().tasks.add("Ring the glazier")
    standard.write("Tasks archive.md", standard.read("Tasks.md"))
    assert standard.brain().filing.status().copies == []


@pytest.mark.parametrize(
    ("line", "titles"), [("- 09:30 Need to ring the roofer ^{}", ["Ring the roofer"]), (f"- [x] {WORDS}", [])]
)
def test_a_capture_that_was_rewritten_is_filed_as_it_now_reads(standard, line, titles):
    brain = standard.brain()
    standard.write(DAY, line.format(brain.inbox.add(WORDS).id))
    assert brain.filing.process().questions == []
    assert [title for title, _ in tasks(standard)] == titles


def test_an_offer_that_leaves_the_machine_does_not_quote_the_capture(standard):
    overwritten(standard, standard.brain().inbox.add)
    [question] = backlog.status(standard.workspace().outward).missing
    assert ("09:30" in question.text, question.quote) == (True, "")


def test_a_capture_is_undone_in_its_renamed_note(standard):
    brain = standard.brain()
    brain.inbox.add("Morning")
    before, run = standard.read(DAY), brain.inbox.add(WORDS).run
    (standard.vault / DAY).rename(standard.vault / "Trip.md")
    assert (brain.history.undo(run).kept, standard.read("Trip.md")) == ([], before)


def test_another_machines_capture_that_only_a_copy_holds_is_offered(standard):
    brain = standard.brain()
    brain.inbox.add("Morning")
    theirs = f"{standard.read(DAY)}\n## 09:45 [text]\n{WORDS} ^sb-00000000aa\n"
    standard.write(DAY.replace(".md", ".sync-conflict-20260311-101010-ABCDEFG.md"), theirs)
    brain.filing.answer(brain.filing.status().missing[0].id, "yes")
    assert (standard.read(DAY), brain.filing.status().missing) == (theirs, [])


def configured(home, text):
    home.env.pop("VAULT_PATH", None)
    home.settings().config_dir.mkdir(parents=True, exist_ok=True)
    home.settings().config_file.write_text(text.format(vault=f"vault = '{home.vault}'"))


def said(home):
    return [entry["text"] for entry in home.json("status")["entries"]]


@pytest.mark.parametrize(
    "line", ["model = ollama:x", "timezone = 'Mars/Base'", "exclude = [", "[oops", "daily_heading"]
)
def test_a_broken_line_refuses_no_capture(standard, line):
    configured(standard, f"{line}\n{{vault}}\n")
    assert "config.toml" in standard.run("add", stdin=WORDS).stderr
    configured(standard, "{vault}")
    assert said(standard) == [WORDS]


@pytest.mark.parametrize(
    "text", ["vault = my notes", "vault = '/no/such/disk'", "{vault}\nread_only = maybe", "version = 9", "valut = 'x'"]
)
def test_without_a_known_vault_the_words_wait_on_disk_and_arrive_once(standard, text):
    configured(standard, text)
    for _ in range(2):
        assert "Your words wait in" in standard.run("add", stdin=WORDS, code=1).stderr
    configured(standard, "{vault}")
    assert "1 capture waits" in standard.run("doctor").stdout
    standard.run("add", "Next")
    assert said(standard) == [WORDS, "Next"]


def test_words_for_another_vault_wait_for_that_one(standard):
    other = standard.folder / "other"
    standard.run("--vault", str(other), "add", WORDS, code=1)
    standard.run("add", "Here")
    shutil.copytree(standard.vault, other)
    standard.run("--vault", str(other), "process")
    assert (said(standard), "glazier" in (other / "Tasks.md").read_text()) == (["Here"], True)


@pytest.mark.parametrize(("name", "data"), [("memo.ogg", recording("Spoken words")), ("list.txt", b"Glass prices")])
def test_a_captures_files_are_undone_with_it_and_come_back(standard, name, data):
    def files():
        return {path: data for path, data in standard.snapshot().items() if data}

    before = files()
    with Deepgram().serving(standard):
        brain = standard.brain()
        added = brain.inbox.upload(name, data)
    after, undone = files(), brain.history.undo(added.run)
    assert (undone.kept, files()) == ([], before)
    brain.history.undo(undone.run)
    assert files() == after


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("House.md", "[prices](price%20list.txt)"),
        ("Archive/Old.md", "![[price list.txt]]"),
        ("Board.canvas", '{"nodes": [{"file": "attachments/2026-03-11/price list.txt"}]}'),
        ("attachments/2026-03-11/price list.txt", "Glass prices, edited"),
    ],
)
def test_a_file_that_is_shown_elsewhere_or_was_edited_stays(standard, path, text):
    brain = standard.brain(exclude="Archive")
    added = brain.inbox.upload("price list.txt", b"Glass prices")
    standard.write(path, text)
    brain.history.undo(added.run)
    assert standard.read(added.attachment).startswith("Glass prices")


@pytest.mark.parametrize("line", ["timezone = Europe/Berlin", 'private_folders = "J', "vault = x"])
def test_chat_and_files_are_kept_once_with_a_broken_line(standard, line):
    configured(standard, f"{line}\n" + "{vault}\n" * ("vault" not in line))
    told = standard.run("chat", WORDS, code=1)
    assert re.search("Saved|saved in|wait in", told.stdout + told.stderr)
    (file := standard.folder / "list.txt").write_text("Glass prices")
    standard.run("add", "--file", str(file), code=int("vault" in line))
    configured(standard, "{vault}")
    standard.run("process")
    assert said(standard)[0] == WORDS
    assert len(said(standard)) == 2 - ("vault" in line)
    assert ("![[private/" in said(standard)[-1]) == ("private" in line)
