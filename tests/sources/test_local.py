"""The sources on this machine: git, files and MCP servers."""

import json
import sys
from datetime import date
from pathlib import Path

import pytest

from secondbrain.errors import BrainError, ServiceError, UsageError
from secondbrain.sources.document import Upload
from tests.live import Repository, pdf


@pytest.fixture
def repository(live, tmp_path):
    repository = Repository(tmp_path / "widgets")
    repository.first = repository.commit("Begin", live.stamp(days=40), {"a b.txt": "one\n"})
    message = "fix: Count twice\n\ndiff --git x x\nIt was short."
    repository.commit(message, live.stamp(days=2), {"a b.txt": "two\n-- three\n", "ы.txt": "да\n"})
    repository.commit("By Bob", live.stamp(days=1), {"b.txt": "b\n"}, "--author=Bob <bob@example.com>")
    return repository


def test_commits_with_their_diffs(live, repository):
    def titles(arguments):
        return [commit.title for commit in live.read(f"git {repository.folder} {arguments}", trusted=True)]

    _, fix = live.read(f"git {repository.folder}", trusted=True)
    assert "It was short.\n\nChanged a b.txt, ы.txt (+3 -1).\n\n--- a b.txt\n@@ -1 +1,2 @@\n-one\n+two" in fix.text
    assert (fix.date, fix.author, fix.group) == (date(2026, 3, 9), "Ann", "widgets fixes")
    assert titles("author=me") == ["fix: Count twice"]
    assert titles(f"sha={repository.first[:7]}") == titles("until=2026-02-01") == ["Begin"]
    assert titles("most=1 days=90") == ["By Bob"] and live.context.omitted == 2


def test_a_commit_links_to_its_forge_without_the_remotes_password(live, repository):
    repository.git("remote", "add", "origin", "https://ann:secret@github.com/acme/widgets.git")
    (commit,) = live.read(f"git sha={repository.first}", git_repository=str(repository.folder))
    assert commit.location == f"https://github.com/acme/widgets/commit/{repository.first}"


def test_neither_a_repository_nor_an_argument_can_make_git_act(live, repository, tmp_path):
    left = tmp_path / "left"
    (repository.folder / ".gitattributes").write_text("* diff=x\n")
    for key in ("diff.external", "diff.x.textconv", "core.fsmonitor"):
        repository.git("config", key, f"touch {left};")
    assert len(live.read(f"git {repository.folder}", trusted=True)) == 2
    with pytest.raises(ServiceError):
        live.read(f"git {repository.folder} branch=--output={left}", trusted=True)
    assert not left.exists()


def test_a_folder_that_is_no_repository_or_has_no_commits(live, tmp_path):
    assert live.read(f"git {Repository(tmp_path / 'new').folder}", trusted=True) == []
    with pytest.raises(ServiceError, match="not a git repository"):
        live.read(f"git {live.home.vault}", trusted=True)


@pytest.mark.parametrize("source", ["git", "git {folder}", "file {folder}/b.txt"])
def test_only_the_command_line_names_a_path(live, repository, source):
    with pytest.raises(UsageError, match="Only the command line"):
        live.read(source.format(folder=repository.folder))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_text_file_as_people_save_it(live, tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes("Первая строка\r\nВторая".encode(encoding))
    assert live.read(f"file {tmp_path}/a.txt", trusted=True)[0].text == "Первая строка\nВторая"


def test_an_uploaded_pdf(live):
    (document,) = live.read("file lease.pdf", uploads=[Upload("lease.pdf", pdf("Rent is 900.", "", "Pets are fine."))])
    assert document.text == "Rent is 900.\n\nPets are fine."
    assert live.context.notices == ["lease.pdf: Pages that hold no text, and may be scans: 1 of 3."]


@pytest.mark.parametrize(
    ("content", "message"),
    [(pdf(""), "may be a scan"), (pdf("a")[:60], "damaged"), (b"PK\x03\x04", "office file"), (b" ", "empty")],
    ids=["scan", "damaged", "archive", "empty"],
)
def test_a_file_that_cannot_be_read_says_why(live, content, message):
    with pytest.raises(ServiceError, match=message):
        live.read("file a", uploads=[Upload("a", content)])


def write_servers(live, **servers):
    folder = live.home.settings().config_dir
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "mcp-config.json").write_text(json.dumps({"mcpServers": servers}), "utf-8-sig")


def test_only_the_read_only_tools_of_an_mcp_server_are_called(live, tmp_path, monkeypatch):
    monkeypatch.setenv("SB_SLACK_ACCESSTOKEN", "ours")
    script, deleted = Path(__file__).parents[1] / "standins/mcp_wiki.py", tmp_path / "deleted"
    wiki = {"command": sys.executable, "args": [str(script), str(deleted)], "env": {"WIKI_TEAM": "blue"}}
    write_servers(live, wiki=wiki | {"readOnlyTools": ["show_environment"]})
    pages = live.read("mcp wiki tool=find_pages query=bees limit=3")
    assert [page.text for page in pages] == [f"Page {number} is about bees." for number in (1, 2, 3)]
    assert live.read("mcp wiki tool=show_environment")[0].text == "Team: blue. Slack: None."
    with pytest.raises(UsageError, match="It has: find_pages, show_environment"):
        live.read("mcp wiki tool=delete_page title=Bees")
    assert not deleted.exists()


@pytest.mark.parametrize(
    ("server", "message"),
    [
        ({"command": "no-such-program"}, "wiki failed.*No such file"),
        ({"command": sys.executable, "args": ["-c", "exit('Set WIKI_KEY')"]}, "It said: Set WIKI_KEY"),
        ({}, "needs a command or a url"),
        ("text", "must hold"),
    ],
)
def test_an_mcp_server_that_does_not_start(live, server, message):
    write_servers(live, wiki=server)
    with pytest.raises(BrainError, match=message):
        live.read("mcp wiki tool=find_pages")
