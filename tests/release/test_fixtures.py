"""What each release left on disk still opens, whole."""

import re
import sqlite3
import zlib
from contextlib import closing, suppress
from datetime import timedelta
from importlib.metadata import version

import pytest

from secondbrain.bot.store import Store
from secondbrain.config.redacted_store import RedactedStore
from secondbrain.models import usage
from secondbrain.reports import delivery
from secondbrain.tasks.mirror.ledger import Ledger
from tests.memory.logs import DECISION, said, write_lines
from tests.release.console import isolated
from tests.release.fixture import FIXTURES, databases, thaw
from tests.release.inventory import schemas

RELEASES = sorted(folder.name for folder in FIXTURES.iterdir() if folder.is_dir())


@pytest.fixture(params=RELEASES)
def old(request, home):
    thaw(FIXTURES / request.param, home)
    home.now += timedelta(hours=2)
    with isolated(home):
        yield home
    assert not [notice for notice in home.notices if "damaged" in notice or "not known" in notice]


def test_this_release_has_a_fixture_with_a_row_in_every_table(home):
    thaw(FIXTURES / version("secondbrain"), home)
    stored = {}
    for file in databases(home).values():
        with closing(sqlite3.connect(file)) as db:
            stored |= dict(db.execute("select name, version from schemas"))
            for (table,) in db.execute("select name from sqlite_master where type = 'table'").fetchall():
                assert db.execute(f"select 1 from {table}").fetchone(), table
    assert stored == {schema.name: len(schema.migrations) for schema in schemas()}


def test_no_fixture_names_a_folder_of_the_machine_that_made_it():
    for file in filter(lambda file: file.is_file(), FIXTURES.rglob("*")):
        text = file.read_text(encoding="utf-8")
        for blob in re.findall(r"X'(78\w+)'", text):
            with suppress(zlib.error):  # a hash that begins as packed bytes do
                text += zlib.decompress(bytes.fromhex(blob)).decode(errors="replace")
        assert not re.search(r"/(tmp|home|Users|var|private)/|\b[A-Z]:\\", text), file


def test_its_settings_open(old):
    settings = old.settings()
    assert settings.unknown_keys() == settings.unknown_variables() == []
    tokens = settings.tokens
    assert tokens.open("github", tokens.all()["github"]) == {"github_token": "example-token"}
    redacted = RedactedStore(settings)
    assert {redacted.open(kept.name)[1] for kept in redacted.all()} <= {"example-secret"}
    [report] = old.brain().sources.reports()
    assert (report.name, report.to, report.error) == ("ideas", ["note:Reports.md"], None)
    assert report.covered_until


def test_its_vault_opens_and_only_the_waiting_entry_is_filed(old):
    brain = old.brain()
    assert {task.title for task in brain.tasks.list()} >= {"Order ink", "Insure the press"}
    assert sorted(bool(entry.superseded_by) for entry in brain.memory.export().entries) == [False, False, True]
    assert [item.title for item in brain.filing.process().items] == ["Call the mill"]
    brain.garden.maps(apply=True)
    assert old.read("MOC/MOC-ideas.md").count("<!-- /secondbrain:map -->") == 1
    brain.reports.week()
    assert old.read("summaries/2026-W11-summary.md").count("<!-- /digest -->") == 1


def test_its_state_opens(old):
    brain, workspace = old.brain(), old.workspace()
    assert [item.kind for item in brain.reports.last().items][:2] == ["task", "idea"]
    assert len(brain.conversation.history()) == 2
    assert "Order ink" in brain.conversation.say("Make it high priority").text  # from the stored exchange
    assert brain.memory.stats().notes
    assert len(Ledger(workspace.state, "Todoist").links) == 3
    assert usage.tokens_today(workspace) > 0
    assert [job.name for job in brain.schedule.plan().jobs if job.last_success] == ["health"]
    assert [(sent.key, sent.error) for sent in delivery.send(workspace)] == [("greeting", None)]
    old.write("Later.md", "See the [[Lease]].\n")
    assert "[[Garage" in brain.garden.repair().diff  # only the state knows of that rename
    bot = Store(workspace)
    assert [job.lane for job in bot.jobs()] == ["sort", "send"]
    assert (bot.recall("42:1").text, bot.choice("timezone")) == ("Hello", "UTC")


def test_what_it_distilled_is_not_distilled_again(old):
    write_lines(old.folder / "logs" / "chat.jsonl", said(DECISION))
    status = old.brain().dream.status()
    assert (status.files, status.due) == (1, 0)


def test_its_runs_can_be_undone_down_to_the_users_own_notes(old):
    history = old.brain().history
    for run in history.log(100):
        assert history.show(run.id).diff
        if not (run.undoes or run.undone_by):
            assert history.undo(run.id).kept == [], run
    assert {path: data for path, data in old.snapshot().items() if data is not None} == {
        "Garage.md": b"The lease of the garage ends in June.\n",
        "Paper.md": b"# Paper\n\nCotton paper takes a deep impression without cracking.\n",
        "Rollers.md": b"---\ncreated: 2025-01-05\n---\nThe recast rollers spread black ink evenly.\n",
        "Studio.md": b"# Studio\n\nSee the [[Lease]] and the [[Paper]].\n",
    }
