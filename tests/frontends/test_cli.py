import json

import pytest

from tests.support import THOUGHT


def test_the_loop_on_a_machine_with_nothing_set_up(home):
    del home.env["VAULT_PATH"]
    home.vault = home.folder / "home/vault"
    assert home.json("search", "anything")["hits"] == []
    assert not home.vault.exists()
    assert "Started a new vault" in home.run("add", "--at", "2026-03-11T09:30", stdin=THOUGHT.encode("utf-16")).stderr
    before = home.snapshot()
    task = home.json("process")["items"][0]
    assert (task["kind"], task["due"], task["path"], task["line"]) == ("task", "2026-03-13", "daily/2026-03-11.md", 2)
    assert "Send the contract" in home.run("tasks").stdout
    answer = home.run("ask", "what was my idea about beginners?").stdout
    assert answer.startswith("Idea: a workshop for beginners. (11 March 2026) [1]")
    assert "Filed 1 task, 1 idea from 1 entry" in home.run("log").stdout
    home.run("undo")
    assert home.snapshot() == before


def test_init_with_a_folder_makes_it_the_vault(home):
    del home.env["VAULT_PATH"]
    home.run("init", str(home.vault))
    assert (home.vault / home.json("add", "hello")["path"]).is_file()


@pytest.mark.parametrize("command", ["search", "ask"])
def test_batches_give_one_line_for_each_line(home, command):
    home.write("a.md", "The apple\u2028 is red.")
    lines = home.run(command, "--batch", "--json", stdin="apple\r\n\nzebra\n").stdout.splitlines()
    assert [len(reply.get("hits", reply.get("sources"))) for reply in map(json.loads, lines)] == [1, 0, 0]


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["--vault", "/no/such/vault", "search", "x"], 1, "does not exist"),
        (["add", " "], 2, "nothing to capture"),
        (["search", "x", "--since", "whenever"], 2, "Cannot read 'whenever'"),
        (["undo", "99"], 1, "There is no run 99"),
        (["serach"], 2, "Did you mean search?"),
    ],
)
def test_failures_name_their_cause_on_stderr(standard, arguments, code, message):
    done = standard.run(*arguments, code=code)
    assert (done.stdout, message in done.stderr) == ("", True)


def test_a_note_cannot_steer_the_terminal(home):
    home.write("a.md", "apple \x1b]0;title\x07 pie")
    assert home.run("search", "apple").stdout == "a.md:1\n  apple ]0;title pie\n"
