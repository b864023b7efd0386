"""Questions about commits: which repository they mean, and which commits."""

import json

import pytest

from secondbrain.answers.reach import Reach
from secondbrain.answers.router import Router
from secondbrain.frontends.agents.session import Session
from tests.live import Repository

LAST = "summarize the last 2 commits"


@pytest.fixture
def shop(live, tmp_path, monkeypatch):
    shop = Repository(tmp_path / "shop")
    shop.commit("Begin", live.stamp(days=90), {"todoist_sync.py": "1\n"})
    shop.commit("Retry when syncing with Todoist", live.stamp(days=7), {"retries.py": "1\n"})
    shop.commit("Draw the Todoist logo", live.stamp(days=6), {"logo.txt": "1\n"}, "--author=Bob <bob@example.com>")
    shop.commit("Sync the calendar", live.stamp(days=1), {"agenda.txt": "todoist\n"})
    monkeypatch.chdir(shop.folder)
    return shop


def titles(answer):
    return [source["title"] for source in answer["sources"]]


def agent(home, question):
    return json.loads(Session(home.settings(), "mcp").call("ask", {"question": question}).json)


def routed(home, question):
    route = Router(home.workspace(git_repository="."), question, Reach(trusted=True)).route()
    return " | ".join(map(str, route.requests))


def test_the_command_line_and_an_agent_read_the_repository_that_they_are_in(live, shop, tmp_path):
    live.home.env["BRAIN_GIT_REPOSITORY"] = str(Repository(tmp_path / "other").folder)
    newest = ["Sync the calendar", "Draw the Todoist logo"]
    assert titles(live.home.json("ask", LAST)) == titles(agent(live.home, LAST)) == newest
    assert titles(live.home.json("ask", "--batch", stdin=LAST)) == newest
    assert "Mentioning" not in agent(live.home, "what are the last 2 commits?")["answer"]


def test_a_server_reads_no_repository_but_the_one_that_is_set(live, shop):
    answer = live.ask(LAST)
    assert not answer.sources and "git_repository" in answer.notices[0]
    answer = live.home.brain(git_repository=str(shop.folder)).answers.ask("what did I commit last week?")
    assert [source.title for source in answer.sources] == ["Retry when syncing with Todoist"]


def test_an_agent_cannot_name_another_folder(live, shop, tmp_path):
    other = Repository(tmp_path / "other")
    assert "Only the command line" in agent(live.home, f"summarize the commits in {other.folder}")["error"]


def test_the_vaults_backup_is_read_only_from_inside_and_without_private_notes(live, tmp_path, monkeypatch):
    live.home.vault.rmdir()
    vault = Repository(live.home.vault)
    vault.commit("Save Kiln.md", live.stamp(days=2), {"Kiln.md": "It arrives in May.\n"})
    (vault.folder / "private").mkdir()
    vault.commit("Save Biopsy.md", live.stamp(days=1), {"private/Biopsy.md": "Benign.\n"})
    monkeypatch.chdir(tmp_path)
    assert titles(agent(live.home, LAST)) == []
    monkeypatch.chdir(vault.folder)
    reply = agent(live.home, LAST)
    assert titles(reply) == ["Save Kiln.md"] and "Biopsy" not in str(reply) and reply["omitted"] == 1
    assert "No commit names" in agent(live.home, "which commits mention the biopsy?")["notices"][0]


@pytest.mark.parametrize("source", ["git path=. diffs=off", "git"])
def test_a_subject_keeps_the_commits_that_bear_on_it(live, shop, source):
    answer = live.ask("which commits changed the Todoist sync?", sources=[source], trusted=True)
    assert [source.title for source in answer.sources] == ["Retry when syncing with Todoist", "Begin"]
    assert answer.omitted == 2 and answer.notices[0].startswith("Left out 2 of 4 commits")
    answer = live.ask("which commits changed the Todoist billing?", sources=[source], trusted=True)
    assert not answer.sources and answer.notices[0].startswith("No commit names “Todoist billing”")


def test_the_newest_are_counted_among_those_on_the_subject(live, shop):
    assert titles(agent(live.home, "show the last commit about Todoist")) == ["Draw the Todoist logo"]


@pytest.mark.parametrize(
    ("question", "request_"),
    [
        ("What are the last five commits?", "git most=5"),
        ("What changed in the latest commit?", "git most=1"),
        ("Which commits did I make yesterday?", "git since=2026-03-10 until=2026-03-10 author=me"),
        ("Which commits are the most important?", "git"),
        ("List the commits that touched the parser or the lexer and explain them", "git about=parser,lexer"),
        ("Which commits changed package.json?", "git about='package json'"),
        ("Which commits touched src/app.py?", "git about='src app py'"),
        ("Which commit fixed the login on the branch next?", "git branch=next about=login"),
        ("Summarize the last 3 commits to this repo", "git most=3"),
        ("Summarize the last 3 commits on main", "git most=3"),
        ("Summarize the last five commits in acme/widgets", "github repo=acme/widgets most=5"),
        ("Какие коммиты меняли синхронизацию?", "git about='синхронизацию'"),
        ("Перескажи последние 5 коммитов", "git most=5"),
        ("Resume los últimos 5 commits", "git most=5"),
        ("¿Qué commits cambiaron el parser?", "git about=parser"),
        ("Welche Commits haben den Parser geändert?", "git about=Parser"),
        ("Résume les 5 derniers commits", "git most=5"),
        ("What did I commit to last week?", ""),
        ("Who committed the robbery?", ""),
        ("How do I squash the last 3 commits?", ""),
        ("What commit message format do we use?", ""),
        ("How long can the first line of a commit message be?", ""),
        ("What did I write about my last commits?", ""),
        ("What did the committee decide?", ""),
    ],
)
def test_what_a_question_asks_of_git(home, question, request_):
    assert routed(home, question) == request_
