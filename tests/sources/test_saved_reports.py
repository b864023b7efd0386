import re
import shutil
import sys
from datetime import timedelta
from pathlib import Path

import pytest

from secondbrain.errors import NotFoundError, ReadOnlyError, UsageError
from secondbrain.reports import saved, saved_files
from secondbrain.schedule import runner
from secondbrain.schedule.jobs import saved_reports
from tests.standins.server import Reply
from tests.standins.telegram import Telegram

COMMITS = "Summarize 2 days of commits in acme/widgets"


@pytest.fixture(autouse=True)
def _only_reports(monkeypatch):
    monkeypatch.setattr(runner, "all_jobs", lambda workspace: (saved_reports.jobs(workspace), {}))


def tick(live, **later):
    live.home.now += timedelta(**later)
    return live.home.brain().schedule.run().jobs


def issues(live, name="news"):
    """The list items of each report in its note."""
    reports = re.split(r"(?m)^## ", live.home.read(f"reports/{name}.md"))[1:]
    return [re.findall(r"(?m)^- (\w+)", report) for report in reports]


def test_each_report_covers_the_time_since_the_last_success(live):
    live.github.commit("Ancient", live.stamp(days=3))
    live.github.commit("First", live.stamp(days=1))
    live.home.brain().sources.save_report("news", COMMITS, "09:00")
    assert [job.error for job in tick(live)] == [None] and tick(live, hours=1) == []
    live.github.commit("Second", live.stamp(minutes=30))
    live.home.env["SB_GITHUB_ACCESSTOKEN"] = "old"
    assert "refused the token" in tick(live, days=1)[0].error
    live.home.env |= live.github.env
    tick(live, days=6)
    assert tick(live, days=1)[0].summary == ""
    assert issues(live) == [["First"], ["Second"]]
    assert r"[\[1\]](https://github.com/acme/widgets/commit/" in live.home.read("reports/news.md")


def test_a_partial_report_is_delivered_and_its_time_is_covered_again(live):
    sources = ["github acme/widgets", "slack announcements"]
    live.home.brain().sources.save_report("news", "Summarize", "09:00", sources=sources)
    tick(live)
    live.github.commit("Commit", live.stamp(hours=-1))
    live.slack.post("Message", live.ago(hours=-1))
    live.slack.joined.clear()
    assert "partial" in tick(live, days=1)[0].summary
    live.slack.joined = set(live.slack.channels)
    tick(live, days=1)
    assert issues(live) == [["Commit"], ["Commit", "Message"]]
    assert "Partial answer: slack" in live.home.read("reports/news.md")


def test_a_turn_that_is_repeated_after_a_kill_loses_and_doubles_nothing(live, monkeypatch):
    live.home.brain().sources.save_report("news", COMMITS, "09:00")
    tick(live)
    live.github.commit("Before", live.stamp(hours=-1))
    with monkeypatch.context() as killed, pytest.raises(SystemExit):
        killed.setattr(runner.Outcome, "__init__", lambda *_: sys.exit())
        killed.setattr(runner, "_save", lambda *_: None)
        tick(live, days=1)
    live.github.commit("Between", live.stamp(minutes=-5))
    tick(live, minutes=10)
    tick(live, days=1)
    assert issues(live) == [["Before"], ["Between"]]


def test_a_report_on_the_notes_keeps_to_its_days(live):
    live.home.write("daily/2026-03-02.md", "The garden needs a new fence.\n")
    live.home.brain().sources.save_report(
        "news", "What did I write about the garden?", "09:00", ["file:" + str(live.home.folder / "out.md")]
    )
    assert tick(live)[0].summary and not tick(live, days=1)[0].summary
    live.home.write("daily/2026-03-13.md", "The garden has its first tulips.\n")
    tick(live, days=1)
    text = (live.home.folder / "out.md").read_text()
    assert text.count("new fence") == text.count("first tulips") == 1


def test_the_examples_reach_telegram_slack_and_the_vault(live):
    shutil.copytree(Path(__file__).parents[2] / "examples/reports", saved_files.folder(live.home.settings()))
    live.github.issue("Mine", live.stamp(days=1), pull=True, state="merged")
    live.github.issue("Theirs", live.stamp(days=1), "bob", pull=True)
    live.zendesk.ticket("Login fails <!channel>", live.stamp(hours=1))
    live.site.pages["/hook"] = Reply("ok")
    with Telegram() as telegram:
        live.home.env |= telegram.env | {"SLACK_WEBHOOK_URL": f"{live.site.url}/hook"}
        sources = live.home.brain().sources
        issued = [sources.run_report(report.name) for report in sources.reports()]
    assert [[tried.status for tried in one.deliveries] for one in issued] == [["sent"]] * 3
    assert "Mine" in telegram.messages[0].text and "Theirs" not in telegram.messages[0].text
    assert "Login fails &lt;!channel&gt;" in live.site.requests[0].json["text"]
    assert "Mine" in live.home.read("reports/Team week.md")


def test_a_report_may_be_the_first_thing_written_to_the_default_vault(live):
    del live.home.env["VAULT_PATH"]
    live.github.commit("First", live.stamp(days=1))
    live.home.brain().sources.save_report("news", COMMITS, "09:00")
    tick(live)
    assert "First" in (live.home.workspace().root / "reports/news.md").read_text(encoding="utf-8")


def test_a_dry_run_changes_nothing(live):
    live.github.commit("First", live.stamp(days=1))
    live.home.brain().sources.save_report("news", COMMITS, "off")
    sources = live.home.brain(read_only=True).sources
    assert "First" in sources.run_report("news", dry_run=True).markdown
    with pytest.raises(ReadOnlyError):
        sources.run_report("news")
    assert live.home.snapshot() == {} and sources.reports()[0].covered_until is None


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": "../a"}, "cannot name a report"),
        ({"name": "Taken"}, "already"),
        ({"prompt": " "}, "needs a prompt"),
        ({"when": "sometimes"}, "timetable"),
        ({"to": ["email"]}, "Cannot deliver"),
        ({"sources": ["slack room=a"]}, "no argument"),
        ({"prompt": "Summarize the git history", "trusted": True}, "no particular folder"),
    ],
)
def test_what_is_wrong_is_refused_when_it_is_saved(home, change, message):
    sources = home.brain().sources
    sources.save_report("taken", COMMITS, "off")
    with pytest.raises(UsageError, match=message):
        sources.save_report(**{"name": "news", "prompt": COMMITS, "when": "09:00"} | change)
    assert [report.name for report in sources.reports()] == ["taken"]


@pytest.mark.parametrize(
    ("text", "message"),
    [("prompt = ", "Invalid value"), ("promt = 'a'", "no 'promt'"), ("to = [1]", "a list"), ("version = 2", "newer")],
)
def test_a_damaged_file_costs_only_its_own_report(live, text, message):
    folder = saved_files.folder(live.home.settings())
    folder.mkdir(parents=True)
    (folder / "bad.toml").write_text(text)
    (folder / "good.toml").write_text(f'Prompt = "{COMMITS}"\r\nwhen = "09:00"\r\nto = "note:a"\r\n', "utf-16")
    bad, good = tick(live)
    assert message in bad.error and "bad.toml" in bad.error and good.error is None
    assert message in saved.listed(live.home.workspace())[0].error


def test_only_a_report_from_the_command_line_reaches_a_private_address(live):
    home, question = live.home, f"Summarize {live.site.url}/a"
    live.site.pages["/a"] = Reply("The boiler was serviced in January.")
    home.brain().sources.save_report("other", question, "09:00")
    assert "private address" in tick(live)[0].error and live.site.requests == []
    home.run("saved", "add", "boiler", question, "--when", "off", "--to", f"slack:{live.site.url}/hook")
    live.site.pages["/hook"] = Reply("no_service", 404)
    done = home.run("saved", "run", "boiler", code=1)
    assert "serviced in January" in done.stdout and "no_service" in done.stderr
    assert "/hook" not in home.run("saved").stdout
    home.brain().sources.remove_report("boiler")
    with pytest.raises(NotFoundError):
        home.brain().sources.run_report("boiler")
