"""What stops the backup is told in our words, and the notes leave the machine all the same where they can."""

import os
import re
import subprocess
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from secondbrain.errors import BrainError
from tests.clones import KEY, Machine, git, pushed, script

GITS_WORDS = re.compile("fatal:|error:|hint:|new to us|git [a-z-]+:")


def told(machine, words):
    error = machine.brain().backup.sync().problems[-1]
    assert words in error and not GITS_WORDS.search(error), error
    return error


def clash(vault, command):
    git(vault, "switch", "-qc", "side")
    for branch, month in (("side", "June"), ("main", "July")):
        git(vault, "switch", "-q", branch)
        (vault / "plan.md").write_text(f"{month}\n")
        git(vault, "commit", "-qam", month)
    with suppress(subprocess.CalledProcessError):
        git(vault, *command.split(), "side")


def lock(file, age=60):
    file.touch()
    os.utime(file, (file.stat().st_mtime - age,) * 2)


# What to do to the vault or the remote, the words, and how the user puts it right.
BLOCKS = {
    "detached": (lambda vault, _: git(vault, "switch", "-q", "--detach"), "on no branch", "switch -q main"),
    "merge": (lambda vault, _: clash(vault, "merge"), "`git merge --abort`", "merge --abort"),
    "rebase": (lambda vault, _: clash(vault, "rebase"), "`git rebase --abort`", "rebase --abort"),
    "squash": (lambda vault, _: clash(vault, "merge --squash"), "a conflict in plan.md", "checkout HEAD plan.md"),
    "index lock": (lambda vault, _: lock(vault / ".git/index.lock"), ".git/index.lock;", "index.lock"),
    "branch lock": (lambda vault, _: lock(vault / ".git/refs/heads/main.lock"), "main.lock;", "main.lock"),
    "protected": (
        lambda _, remote: script(remote / "hooks/update", 'case $1 in */main) echo "No pushes"; exit 1;; esac'),
        "refuses the push, saying “No pushes”",
        "update",
    ),
    "own hook": (
        lambda vault, _: script(vault / ".git/hooks/pre-push", "! grep -q heads/main"),
        "pre-push hook",
        "pre-push",
    ),
}


@pytest.mark.parametrize("name", BLOCKS)
def test_a_blocked_branch_is_left_alone_and_the_vault_goes_to_a_spare_one(server, remote, tmp_path, name):
    block, words, remedy = BLOCKS[name]
    block(server.vault, remote)
    server.write("new.md", "New\n")
    server.write("key.md", KEY)
    before, files = git(remote, "rev-parse", "main"), server.files()
    spare = told(server, words).rpartition("in the remote's branch ")[2].rstrip(".")
    assert (pushed(remote, spare), git(remote, "rev-parse", "main"), server.files()) == ({"new.md"}, before, files)
    if " " in remedy:
        assert words in server.brain().backup.status().lacking.stopped
        git(server.vault, *remedy.split())
    else:
        next(tmp_path.rglob(remedy)).unlink()
    assert (len(server.sync().problems), pushed(remote)) == (1, {"new.md"})


def test_an_old_lock_is_removed(server, remote):
    for name in ("index.lock", "refs/heads/main.lock", "config.lock"):
        lock(server.vault / ".git" / name, 7 * 3600)
    server.write("new.md", "New\n")
    assert (server.brain().backup.turn_on(str(remote)).exchange.problems, pushed(remote)) == ([], {"new.md"})


def test_work_outside_the_vault_is_never_written_over(tmp_path, remote):
    first, second = Machine(tmp_path / "first"), Machine(tmp_path / "second")
    first.write("a.md", "A\n")
    (first.folder / "code.py").write_text("1\n")
    for command in ("init -q -b main", "add vault code.py", "commit -qm First"):
        git(first.folder, *command.split())
    first.brain().backup.turn_on(str(remote))
    second.vault.rmdir()
    git(tmp_path, "clone", "-qb", "main", str(remote), "second")
    second.brain().backup.turn_on()
    for name in ("code.py", "local.cfg"):
        (first.folder / name).write_text("2\n")
        (second.folder / name).write_text("mine\n")
    (second.folder / ".git/info/exclude").write_text("local.cfg\n")
    for command in ("add code.py local.cfg", "commit -qm Second", "push -q"):
        git(first.folder, *command.split())
    second.write("b.md", "B\n")
    for name in ("local.cfg", "code.py"):
        assert "brain-spare/" in told(second, name) and (second.folder / name).read_text() == "mine\n"
        (second.folder / name).unlink()
    assert second.sync().problems == [] and (second.folder / "code.py").read_text() == "2\n"
    assert "vault/b.md" in pushed(remote)


def test_a_remote_that_holds_a_program_is_left_as_it_is(tmp_path, remote, standard):
    project = Machine(tmp_path / "project")
    for path in ("README.md", "main.c", "Makefile"):
        project.write(path, "A\n")
    for command in ("init -q -b main", "add .", "commit -qm First", f"push -q {remote} main"):
        git(project.vault, *command.split())
    refs = git(remote, "show-ref")
    with pytest.raises(BrainError, match="something other than a vault"):
        standard.brain().backup.turn_on(str(remote))
    assert "main.c" not in standard.snapshot() and git(remote, "show-ref") == refs


@pytest.mark.parametrize(("status", "words"), [(401, "wants a password"), (403, "denies"), (404, "no repository")])
def test_a_remote_that_does_not_let_us_in_asks_nobody(server, tmp_path, monkeypatch, status, words):
    class Refusing(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.send_header("WWW-Authenticate", 'Basic realm="notes"')
            self.end_headers()

    script(tmp_path / "dialog", f"touch {tmp_path}/asked")
    monkeypatch.setenv("SSH_ASKPASS", str(tmp_path / "dialog"))
    monkeypatch.delenv("GIT_ASKPASS", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Refusing) as host:
        threading.Thread(target=host.serve_forever, args=(0.01,), daemon=True).start()
        git(server.vault, "remote", "set-url", "origin", f"http://127.0.0.1:{host.server_port}/notes.git")
        server.write("new.md", "New\n")
        try:
            told(server, words)
        finally:
            host.shutdown()
    assert not (tmp_path / "asked").exists() and server.brain().backup.status().unpushed == 1


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ("git@host: Permission denied (publickey).", "none of this machine's SSH keys"),
        ("me@host: Permission denied (publickey,password).", "wants a password"),
        ("Host key verification failed.", "host key"),
        ("ssh: connect to host host port 22: No route to host", "cannot be reached"),
    ],
)
def test_what_ssh_says_is_explained(server, tmp_path, monkeypatch, said, words):
    script(tmp_path / "ssh", f"echo '{said}' >&2; exit 255")
    monkeypatch.setenv("GIT_SSH_COMMAND", str(tmp_path / "ssh"))
    git(server.vault, "remote", "set-url", "origin", "git@host.invalid:notes.git")
    told(server, words)


@pytest.mark.parametrize(
    ("path", "words"),
    [(".git/index", "Delete .git/index"), (".git/config", "settings in .git/config"), (".git/HEAD", "is damaged")],
)
def test_damage_is_explained(server, path, words):
    server.write(path, "[garbled")
    told(server, words)
    with pytest.raises(BrainError, match=words):
        server.brain().backup.status()


def test_a_repository_of_another_account_is_not_used(server, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    told(server, f'safe.directory "{server.vault}"')
