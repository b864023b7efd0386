import pytest

from secondbrain.backup import survey
from tests.clones import KEY, git, pushed, unreachable
from tests.support import THOUGHT


def test_no_key_reaches_the_history_and_each_file_held_back_is_named(server, remote):
    server.env["TODOIST_API_TOKEN"], server.env["BRAIN_TASK_LIST"] = "plain-looking-words", "markdown"
    held = {
        ".env": "A=b\n",
        "deep/id_rsa": "key\n",
        "mcp-config.json": "{}",
        "note.md": f"Once [redacted GitHub token]\n\nNow {KEY}\n",
        "wide.md": f"{KEY}\n".encode("utf-16"),
        "own.md": "Todoist is plain-looking-words\n",
        ".smart-env/smart_env.json": '{"openai": {"api_key": "short"}}',
        "dump.bin": b"\0\0\0\x89plain-looking-words",
    }
    fine = {"fine.md": "A\n", ".env.example": "A=\n", ".obsidian/plugins/ai/main.js": "token=this.lexer2.nextToken"}
    fine["roam.md"] = "![](https://example.org/a.png?alt=media&token=01234567-89ab-cdef-0123)\n"
    for path, content in (held | fine | {".obsidian/workspace.json": "{}", ".trash/old.md": "A"}).items():
        server.write(path, content)
    git(server.vault, "add", ".env")
    problems = server.sync().problems
    assert pushed(remote) == fine.keys()
    assert {problem.partition(" is not")[0] for problem in problems} == held.keys()
    assert any(problem.startswith("note.md is not backed up: line 3 ") for problem in problems)
    assert KEY not in "".join(problems)


def test_many_files_held_back_make_a_short_message(server):
    for number in range(30):
        server.write(f"{number}.env", "A=b\n")
    done = server.brain().backup.run().exchange
    assert (len(done.held_back), len(done.problems), done.problems[-1][:11]) == (30, 11, "And 20 more")


def test_a_key_added_to_a_saved_note_waits_until_it_is_allowed(server, remote):
    server.edit("plan.md", "May", f"May {KEY}")
    assert len(server.sync().problems) == 1
    assert KEY not in git(remote, "log", "-p", "main")
    assert server.brain(backup_allow="plan.*").backup.sync().problems == []
    server.edit("plan.md", "hall", "room")
    assert server.sync().problems == []
    assert "room" in git(remote, "show", "main:plan.md")


def test_our_own_settings_stay_out_even_inside_the_vault(server, remote):
    server.env |= {"BRAIN_HOME": str(server.vault / "brain"), "BRAIN_BACKUP": "on"}
    server.settings().save("deliver_to", "none")
    assert (server.sync().problems, pushed(remote)) == ([], set())


def test_a_file_too_large_to_push_holds_up_no_other(server, remote, monkeypatch):
    monkeypatch.setattr(survey, "MAX_FILE_BYTES", 100)
    server.write("film.mp4", bytes(101))
    server.write("-odd [name]*.md", "A\n")
    assert "film.mp4" in server.sync().problems[0]
    assert pushed(remote) == {"-odd [name]*.md"}


def test_a_vault_whose_notes_are_all_gone_is_not_committed(server, remote):
    server.write("b.md", "B\n")
    server.sync()
    for name in ("plan.md", "b.md"):
        (server.vault / name).unlink()
    assert "every note is gone" in server.sync().problems[0]
    assert pushed(remote) == {"b.md"}


@pytest.mark.parametrize("failure", ["unreachable", "refusing"])
def test_a_failed_push_never_fails_the_filing_and_the_next_catches_up(server, remote, failure):
    server.brain().inbox.add(THOUGHT)
    if failure == "unreachable":
        with unreachable(remote):
            report = server.brain().filing.process()
    else:
        hook = remote / "hooks" / "pre-receive"
        hook.write_text("#!/bin/sh\necho over quota\nexit 1\n")
        hook.chmod(0o755)
        report = server.brain().filing.process()
        hook.unlink()
    [problem] = report.problems
    assert problem.startswith("The backup is behind") and len(report.items) == 2
    assert (server.brain().backup.status().unpushed, pushed(remote)) == (2, set())
    assert server.sync().problems == []
    assert "secondbrain/Tasks.md" in pushed(remote)


def test_with_the_remote_away_a_command_is_committed_and_says_so_once(server, remote):
    with unreachable(remote):
        server.brain().tasks.add("Call Sam")
    assert (len(server.notices), server.brain().backup.status().unpushed) == (1, 1)


def test_a_password_in_the_remotes_address_is_not_shown(server):
    git(server.vault, "remote", "set-url", "origin", "https://me:hunter22@example.org/notes.git")
    assert server.brain().backup.status().remote == "https://example.org/notes.git"
