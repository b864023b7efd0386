"""Whatever git has been told, a note is saved or named."""

import os
import shutil

import pytest

from tests.clones import Machine, git, meet, pushed, script


def lacking(machine):
    return machine.brain().backup.status().lacking


def named(sentences):
    return {text.partition(" is not backed up")[0] for text in sentences}


@pytest.mark.parametrize("scope", ["GLOBAL", "SYSTEM"])
def test_settings_made_for_code_change_nothing(tmp_path, remote, monkeypatch, scope):
    (tmp_path / "ignore").write_text("notes/\nTODO.md\n*.png\n.*\nsecrets.yml\n")
    (tmp_path / "attributes").write_text("* text eol=crlf filter=broken\n")
    for hook in ("pre-commit", "pre-push", "post-merge", "reference-transaction"):
        script(tmp_path / "template/hooks" / hook, "exit 1")
    script(tmp_path / "template/info/exclude", "*.md")
    settings = {
        "core.excludesFile": tmp_path / "ignore",
        "core.attributesFile": tmp_path / "attributes",
        "core.hooksPath": tmp_path / "template/hooks",
        "init.templateDir": tmp_path / "template",
        "filter.broken.clean": "false",
        "gpg.program": "false",
        "core.fsmonitor": "/bin/false",
        "status.showUntrackedFiles": "no",
        "pull.ff": "only",
        "merge.ff": "false",
        "push.default": "nothing",
        "push.pushOption": "ci.skip",
        "branch.main.mergeOptions": "--squash",
        "color.ui": "always",
        "user.name": "",
        **dict.fromkeys(("core.autocrlf", "core.safecrlf", "core.ignoreStat", "core.splitIndex"), "true"),
        **dict.fromkeys(("commit.gpgSign", "push.gpgSign", "merge.verifySignatures", "user.useConfigOnly"), "true"),
        **dict.fromkeys(("filter.broken.required", "pull.rebase", "remote.origin.mirror", "fetch.prune"), "true"),
    }
    for key, value in settings.items():
        git(tmp_path, "config", "--file", "settings", key, str(value))
    git(remote, "config", "core.hooksPath", "hooks")  # the remote is on this machine, and reads the same file
    monkeypatch.setenv(f"GIT_CONFIG_{scope}", str(tmp_path / "settings"))
    first, second = Machine(tmp_path / "first"), Machine(tmp_path / "second")
    files = {"notes/Thesis.md": "One\r\ntwo\nthree\n", "TODO.md": "A\n", "notes/scan.png": b"\x89PNG\0"}
    for path, content in (files | {"secrets.yml": "db: sunshine\n"}).items():
        first.write(path, content)
    assert named(first.brain().backup.turn_on(str(remote)).lacking.left_out) == {"secrets.yml"}
    (first.vault / "secrets.yml").unlink()
    assert second.brain().backup.turn_on(str(remote)).filed_elsewhere
    assert pushed(remote) == files.keys() and second.files() == first.files()
    first.edit("TODO.md", "A", "B")
    second.edit("notes/Thesis.md", "two", "2")
    assert meet(first, second) == []
    assert (second.read("TODO.md"), first.read("notes/Thesis.md")) == ("B\n", "One\r\n2\nthree\n")


def test_the_usual_global_ignore_file_hides_no_note(server, remote, tmp_path, monkeypatch):
    script(tmp_path / "xdg/git/ignore", "*.md\n*.key")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "xdg"))
    for path in ("a.md", "-b.key", "taken.key"):
        server.write(path, "A\n")
    git(server.vault, "add", "-f", "taken.key")
    assert (server.sync().problems, pushed(remote)) == ([], {"a.md", "taken.key"})


def test_what_the_repository_ignores_stays_out_and_is_named_everywhere(server, remote):
    server.write(".gitignore", "Diary/\n.*\n!.gitignore\nempty/\nnode_modules/\n")
    server.write(".git/info/exclude", "*.private.md\n")
    server.write(".git/more", "Scans\n")
    git(server.vault, "config", "core.excludesFile", ".git/more")
    for path in ("Diary/a.md", "Diary/2025/b.md", "x/me.private.md", "Scans/id.pdf", "node_modules/a/README.md"):
        server.write(path, "A\n")
    (server.vault / "empty").mkdir()
    assert (server.sync().problems, pushed(remote)) == ([], {".gitignore"})
    assert named(lacking(server).left_out) == {"Diary/ (2 files)", "Scans/ (1 file)", "x/me.private.md"}
    for command in (["backup"], ["backup", "status"], ["doctor"]):
        assert "x/me.private.md is not backed up" in server.run(*command).stdout, command


@pytest.mark.parametrize("rule", ["new.md", "vault/"])
def test_so_is_what_an_enclosing_repository_ignores(home, rule):
    home.write("a.md", "A\n")
    for command in ("init -q", "add vault", "commit -qm First"):
        git(home.folder, *command.split())
    (home.folder / ".gitignore").write_text(f"{rule}\n")
    home.write("new.md", "B\n")
    assert named(home.brain().backup.turn_on().lacking.left_out) == {"new.md"}
    assert pushed(home.folder, "HEAD") == {"vault/a.md", "vault/.secondbrain-filer"}


def test_a_note_taken_out_of_git_and_ignored_stays_out(server, remote):
    server.write("Diary.md", "A\n")
    server.sync()
    server.write(".gitignore", "Diary.md\n")
    git(server.vault, "rm", "-q", "--cached", "Diary.md", "plan.md")
    server.write("Diary.md", "Private\n")
    assert (server.sync().problems, pushed(remote)) == ([], {".gitignore"})
    assert "launch" in git(remote, "show", "main:plan.md") and server.read("Diary.md") == "Private\n"


@pytest.mark.parametrize(
    ("mark", "left"), [("assume-unchanged", {"local.toml"}), ("skip-worktree", {"local.toml", "plan.md"})]
)
def test_a_file_that_git_was_told_not_to_look_at_is_saved_or_named(server, remote, mark, left):
    server.write("local.toml", "shared\n")
    server.sync()
    git(server.vault, "update-index", f"--{mark}", "plan.md", "local.toml")
    marks = git(server.vault, "ls-files", "-v")
    server.edit("plan.md", "May", "June")
    server.write("local.toml", "mine alone\n")
    assert server.sync().problems == []
    assert ("June" in git(remote, "show", "main:plan.md")) == ("plan.md" not in left)
    assert git(remote, "show", "main:local.toml") == "shared\n"
    assert named(lacking(server).left_out) == left and git(server.vault, "ls-files", "-v") == marks


@pytest.mark.parametrize("option", ["--sparse-index", "--no-sparse-index"])
def test_a_sparse_checkout_deletes_nothing_and_saves_what_is_written_outside_it(server, laptop, remote, option):
    for path in ("Archive/old.md", "Archive/older.md", "Now/a.md"):
        server.write(path, f"{path}\n")
    meet(server, laptop)
    git(laptop.vault, "sparse-checkout", "set", option, "Now")
    laptop.write("Elsewhere/new.md", "New\n")
    server.write("Archive/old.md", "Edited\n")
    server.sync()
    assert laptop.sync().problems == laptop.sync().problems == []
    assert pushed(remote) == {"Archive/old.md", "Archive/older.md", "Now/a.md", "Elsewhere/new.md"}
    assert git(remote, "show", "main:Archive/old.md") == "Edited\n"


def test_repositories_links_and_odd_names_are_named_and_hold_up_nothing(server, remote, tmp_path):
    for name in ("Cloned", "Module"):
        server.write(f"{name}/note.md", "A\n")
        for command in ("init -q", "add .", "commit -qm First"):
            git(server.vault / name, *command.split())
    git(server.vault, "add", "Module")
    git(server.vault, "commit", "-qm", "Mine")
    server.write("Moved/note.md", "A\n")
    server.sync()
    (server.vault / "Moved").rename(tmp_path / "Moved")
    (server.vault / "Moved").symlink_to(tmp_path / "Moved")
    (server.vault / "alias.md").symlink_to("plan.md")
    git(server.vault, "config", "core.ignoreCase", "true")  # as in a vault copied from a Mac
    for path in ("PLAN.md", "git~1/note.md", "line\nbreak.md"):
        server.write(path, "A\n")
    assert named(server.sync().problems) == named(lacking(server).held_back) == {"Cloned/", "git~1/note.md"}
    assert named(lacking(server).left_out) == {"Module/ (1 file)", "Moved"}
    assert pushed(remote) == {"Module", "Moved", "alias.md", "PLAN.md", "line\nbreak.md"}


def test_a_note_that_icloud_has_taken_off_the_disk_is_not_deleted(server, remote):
    server.write("b.md", "B\n")
    (server.vault / "plan.md").rename(server.vault / ".plan.md.icloud")
    server.write(".new.md.icloud", "")
    assert named(server.sync().problems) == {"new.md"}
    assert pushed(remote) == {"b.md"} and "launch" in git(remote, "show", "main:plan.md")


def test_what_cannot_be_read_is_named_and_not_deleted(server, remote):
    server.write("Old/note.md", "A\n")
    server.sync()
    for path in ("New/note.md", "locked.md", "fine.md"):
        server.write(path, "A\n")
    closed = [server.vault / path for path in ("Old", "New", "locked.md")]
    try:
        for file in closed:
            file.chmod(0)
        if os.access(closed[0], os.R_OK):
            pytest.skip("this account reads everything")
        assert named(server.brain(backup_allow="locked.md").backup.sync().problems) == {"Old/", "New/", "locked.md"}
    finally:
        for file in closed:
            file.chmod(0o700)
    assert pushed(remote) == {"Old/note.md", "fine.md"}


@pytest.mark.parametrize("required", ["true", "false"])
def test_the_repositorys_filter_is_used_and_where_it_fails_only_its_files_wait(server, remote, required):
    server.write(".gitattributes", "*.secret.md filter=hide\nwide.md working-tree-encoding=UTF-16\n")
    git(server.vault, "config", "filter.hide.clean", "tr a-z n-za-m")
    server.write("a.secret.md", "hello\n")
    server.sync()
    git(server.vault, "config", "filter.hide.clean", "false")
    git(server.vault, "config", "filter.hide.required", required)
    for path in ("a.secret.md", "b.secret.md", "wide.md", "fine.md"):
        server.write(path, "world\n")
    assert named(server.sync().problems) == {"a.secret.md", "b.secret.md", "wide.md"}
    assert "fine.md" in pushed(remote) and git(remote, "show", "main:a.secret.md") == "uryyb\n"


@pytest.mark.programs
@pytest.mark.skipif(not shutil.which("git-lfs"), reason="needs Git LFS")
def test_large_file_storage_gets_its_files(server, laptop, remote):
    for machine in (server, laptop):
        git(machine.vault, "lfs", "install", "--local", "--skip-repo")
        git(machine.vault, "remote", "set-url", "origin", remote.as_uri())
    server.write(".gitattributes", "*.png filter=lfs -text\n")
    server.write("scan.png", b"\x89PNG\0")
    assert meet(server, laptop) == []
    assert git(remote, "show", "main:scan.png").startswith("version ")
