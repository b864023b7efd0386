from contextlib import suppress
from datetime import timedelta
from itertools import count

import pytest

from secondbrain.backup.exchange import back_up
from secondbrain.backup.repository import Repository
from secondbrain.git import Git
from tests.clones import KEY, git, meet, unreachable
from tests.support import THOUGHT

pytestmark = pytest.mark.programs

DAILY, LIST = "secondbrain/daily/2026-03-11.md", "secondbrain/Tasks.md"


def test_entries_in_one_daily_note_merge_in_the_order_of_their_times(server, laptop):
    for hours, machine in enumerate((server, laptop, laptop, server)):
        machine.brain().inbox.add(f"Thought {hours}", at=machine.now + timedelta(hours=hours))
    assert meet(server, laptop) == []
    assert [entry.text for entry in server.workspace().note(DAILY).entries] == [f"Thought {n}" for n in range(4)]


def test_only_one_machine_files_until_the_other_claims_it(server, laptop):
    laptop.brain().inbox.add("Need to call Sam")
    assert laptop.brain().filing.process().filed_elsewhere == server.brain().backup.status().machine
    laptop.brain().backup.claim()
    assert server.brain().filing.process().filed_elsewhere == laptop.brain().backup.status().machine
    assert len(laptop.brain().filing.process().items) == 1


def test_an_entry_filed_on_both_while_they_were_apart_is_there_once(server, laptop, remote):
    server.brain().inbox.add(THOUGHT)
    meet(server, laptop)
    laptop.brain().backup.claim()
    with unreachable(remote):
        assert server.brain().filing.process().run
    laptop.brain().filing.process()
    filed = laptop.files()
    assert meet(laptop, server) == []
    assert server.files() == filed


def test_a_real_conflict_keeps_both_texts_and_is_in_the_report_until_it_is_settled(server, laptop):
    server.edit("plan.md", "May", "June")
    laptop.edit("plan.md", "May", "July")
    server.write("logo.png", b"\x89PNG\0one")
    laptop.write("logo.png", b"\x89PNG\0two")
    assert len(meet(server, laptop)) == 2
    picture, note = server.brain().backup.status().conflicts
    assert "July" in server.read("plan.md") and "The launch is in June." in server.read(note)
    assert {server.files()[path] for path in ("logo.png", picture)} == {b"\x89PNG\0one", b"\x89PNG\0two"}
    (server.vault / picture).unlink()
    assert server.brain().filing.process().problems == [f"A conflict between two machines waits in {note}."]


def test_an_edit_follows_a_rename_outweighs_a_deletion_and_keeps_line_ends(server, laptop):
    server.write("old.md", "\ufeffone\r\ntwo\r\n")
    server.write("gone.md", "Draft\n")
    meet(server, laptop)
    (laptop.vault / "plan.md").rename(laptop.vault / "launch.md")
    (laptop.vault / "gone.md").unlink()
    laptop.edit("old.md", "one", "one more")
    server.edit("plan.md", "May", "June")
    server.edit("gone.md", "Draft", "Final")
    server.edit("old.md", "two", "two more")
    assert meet(server, laptop) == []
    assert "June" in server.read("launch.md") and "plan.md" not in server.files()
    assert (server.read("gone.md"), server.read("old.md")) == ("Final\n", "\ufeffone more\r\ntwo more\r\n")


def test_a_task_moved_to_another_note_on_one_and_ticked_on_the_other_is_one_done_task(server, laptop, remote):
    task = server.brain().tasks.add("Call Sam").task
    laptop.sync()
    line = f"- [ ] Call Sam ^{task.block}\n"
    laptop.edit(LIST, line, "")
    laptop.write("plan.md", laptop.read("plan.md") + line)
    server.brain().tasks.complete("Sam")
    assert meet(server, laptop) == []
    assert [(task.path, task.status) for task in server.brain().tasks.list(closed_too=True)] == [("plan.md", "done")]


def test_a_push_that_another_machine_got_ahead_of_is_merged_and_never_forced(server, laptop, remote):
    laptop.write("laptop.md", "L\n")
    laptop.sync()
    theirs = git(remote, "rev-parse", "main")
    server.write("server.md", "S\n")
    done = back_up(server.workspace().writer, server.settings(), pull=False)
    assert (done.error, done.pulled, done.pushed) == (None, 1, 2)
    assert theirs in git(remote, "rev-list", "main")


def test_a_held_back_note_gets_the_other_machines_edit_and_holds_up_nothing(server, laptop, remote):
    server.edit("plan.md", "May", "June")
    server.sync()
    laptop.edit("plan.md", "hall", f"hall with {KEY}")
    laptop.write("other.md", "Mine\n")
    [problem] = laptop.sync().problems
    assert problem.startswith("plan.md is not backed up")
    assert "June" in laptop.read("plan.md") and KEY in laptop.read("plan.md")
    history = git(remote, "log", "--all", "-p")
    assert "+Mine" in history and KEY not in history
    laptop.edit("plan.md", KEY, "the safe")
    assert meet(server, laptop) == []
    assert server.read("plan.md") == "# Plan\n\nThe launch is in June.\n\nSam books the hall with the safe.\n"


@pytest.mark.parametrize("there", ["reworded", "renamed", "deleted"])
def test_a_held_back_note_keeps_its_words_here_whatever_the_other_machine_did(server, laptop, remote, there):
    if there == "reworded":
        server.edit("plan.md", "May", "June")
    elif there == "renamed":
        (server.vault / "plan.md").rename(server.vault / "launch.md")
    else:
        (server.vault / "plan.md").unlink()
    server.write("theirs.md", "Theirs\n")
    server.sync()
    laptop.edit("plan.md", "May", f"July {KEY}")
    done = laptop.brain().backup.run()
    assert (done.exchange.error, done.unpushed, laptop.read("theirs.md")) == (None, 0, "Theirs\n")
    assert KEY in laptop.read("launch.md" if there == "renamed" else "plan.md")
    assert ["June" in laptop.read(path) for path in done.conflicts] == [True] * (there == "reworded")
    laptop.sync()
    assert "July" not in git(remote, "log", "--all", "-p") + git(laptop.vault, "diff", "--cached")


def test_an_ignored_note_is_neither_written_over_nor_copied_into_a_conflict(server, laptop, remote):
    laptop.write(".git/info/exclude", "Diary.md\n")
    for machine, mood in ((laptop, "unspeakable"), (server, "fine")):
        machine.write("Diary.md", f"---\nmood: {mood}\n---\n")
    server.sync()
    for _ in range(2):
        assert laptop.brain().backup.run().exchange.error is None
    assert "unspeakable" in laptop.read("Diary.md")
    assert "unspeakable" not in git(remote, "log", "--all", "-p")


def test_links_and_folders_take_the_places_of_files(server, laptop):
    for path in ("a", "b/note.md", "c.md"):
        server.write(path, f"{path}\n")
    meet(server, laptop)
    for path in ("a", "b/note.md", "c.md"):
        (server.vault / path).unlink()
    (server.vault / "b").rmdir()
    server.write("a/note.md", "Now a folder\n")
    server.write("b", "Now a file\n")
    (server.vault / "c.md").symlink_to("plan.md")
    assert meet(server, laptop) == []
    assert (laptop.vault / "c.md").is_symlink() and git(laptop.vault, "status", "--porcelain") == ""


def test_names_that_differ_by_case_are_kept_apart_on_a_disk_that_confuses_them(server, laptop, monkeypatch):
    server.write("Plan.md", "Another plan\n")
    server.sync()
    monkeypatch.setattr(Repository, "ignores_case", True)
    done = laptop.brain().backup.run()
    assert [laptop.read(path) for path in done.conflicts] == ["Another plan\n"]
    assert "Plan.md" not in laptop.files() and "launch" in laptop.read("plan.md")


def test_a_backup_cut_off_before_any_lasting_git_command_is_finished_by_the_next(server, laptop, monkeypatch):
    real = Git.raw
    for step in count(1):
        for machine in (server, laptop):
            machine.brain().inbox.add(f"Said {step} on the {machine.folder.name}.")
        laptop.sync()
        calls = count(1)

        def cut(self, verb, *arguments, calls=calls, step=step, **options):
            is_lasting = verb in ("fetch", "push", "update-ref", "update-index") and "GIT_INDEX_FILE" not in self._env
            if is_lasting and next(calls) == step:
                raise KeyboardInterrupt
            return real(self, verb, *arguments, **options)

        with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
            patch.setattr(Git, "raw", cut)
            server.sync()
        assert server.sync().problems == [], step
        assert server.read(DAILY).count("Said") == 2 * step
        if next(calls) <= step:
            break
    assert step > 8
