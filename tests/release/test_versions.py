"""Data from a newer release is refused and left as it is. A cache is made again."""

import json
import sqlite3
import zlib
from contextlib import closing

import pytest

from secondbrain import atomic
from secondbrain.answers import condenser as condensed
from secondbrain.errors import BrainError, ConfigError, UsageError, VaultError
from secondbrain.garden import cache as garden_cache
from secondbrain.runs import journal
from secondbrain.runs.state import State
from tests.release.inventory import schemas
from tests.support import THOUGHT, Home

NEWER = "written by a newer secondbrain"


def files(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("schema", schemas(), ids=lambda schema: schema.name)
def test_newer_tables_are_refused_untouched(tmp_path, schema):
    state = State(tmp_path, pytest.fail)
    with state.transaction(schema) as db:
        db.execute("update schemas set version = version + 1")
    before = files(tmp_path)
    with pytest.raises(BrainError, match=NEWER), state.transaction(schema):
        pass
    assert files(tmp_path) == before


@pytest.mark.parametrize(
    "write",
    [
        lambda brain: brain.inbox.add("One more."),
        lambda brain: brain.filing.process(),
        lambda brain: brain.tasks.add("Call Sam"),
        lambda brain: brain.memory.write_entry("note", "Ink", "It is black.", source="cli"),
        lambda brain: brain.history.undo(),
        lambda brain: brain.backup.turn_on(None),
    ],
)
def test_a_newer_vault_is_read_but_not_written(standard, write):
    standard.brain().inbox.add(THOUGHT)
    standard.write(".secondbrain-version", "2\n")
    before = standard.snapshot()
    with pytest.raises(VaultError, match=NEWER):
        write(standard.brain())
    assert standard.brain().notes.search("printer", 5).hits
    assert standard.snapshot() == before


def test_newer_state_costs_no_capture(standard):
    state = standard.workspace().state
    with state.transaction(journal.SCHEMA) as db:
        db.execute("update schemas set version = version + 1")
    before = state.path.read_bytes()
    assert THOUGHT in standard.read(standard.brain().inbox.add(THOUGHT).path)
    assert NEWER in standard.notices[-1]
    assert state.path.read_bytes() == before


def test_the_vaults_version_is_read_however_it_was_saved(standard):
    standard.write(".secondbrain-version", " 1\r\n".encode("utf-16"))
    assert standard.brain().inbox.add(THOUGHT).run
    standard.write(".secondbrain-version", "two")
    with pytest.raises(VaultError, match=r"secondbrain-version.*no version number"):
        standard.brain().inbox.add(THOUGHT)


def test_settings_state_their_version_and_newer_ones_are_refused(home):
    home.settings().save("date_order", "dmy")
    file = home.settings().config_file
    assert file.read_text() == 'version = 1\ndate_order = "dmy"\n'
    assert home.settings().unknown_keys() == []
    file.write_text("version = 2\n")
    assert NEWER in home.run("config", "set", "github_token", "abc", code=1).stderr
    assert files(file.parent) == {file: b"version = 2\n"}


def test_newer_tokens_are_not_replaced(home):
    settings = home.settings()
    settings.config_dir.mkdir(parents=True)
    settings.data_dir.mkdir()
    (settings.config_dir / "connections.json").write_text('{"version": 2}')
    before = files(home.folder)
    with pytest.raises(ConfigError, match=NEWER):
        settings.tokens.put("github", "sam", {"github_token": "abc"}, [])
    assert files(home.folder) == before


@pytest.mark.parametrize("form", ["stream", "folder", "json"])
def test_each_form_of_export_states_its_version_and_a_newer_one_is_refused(standard, tmp_path, form):
    memory, other = standard.brain().memory, Home(tmp_path / "other")
    memory.write_entry("note", "Ink", "It is black.", source="cli")
    source = file = tmp_path / "export"
    if form == "folder":
        memory.export(source)
        file = source / "index.md"
    else:
        file.write_text(memory.export_text() if form == "stream" else standard.run("export", "--json").stdout)
    text = file.read_text()
    stated = {"stream": "secondbrain export: ", "folder": "version: ", "json": '"version": '}[form]
    file.write_text(text.replace(f"{stated}1", f"{stated}2"))
    with pytest.raises(UsageError, match=NEWER):
        other.brain().memory.import_entries(source)
    assert other.snapshot() == {}
    file.write_text(text)
    assert len(other.brain().memory.import_entries(source).added) == 1


def test_an_index_of_another_version_is_rebuilt(standard):
    standard.write("Ink.md", "Black ink dries slowly.")
    standard.run("index")
    with closing(sqlite3.connect(standard.workspace().cache_dir / "index.db")) as db:
        db.executescript("alter table meta rename to later; pragma user_version = 7")
    assert [hit.path for hit in standard.brain().notes.search("dries", 5).hits] == ["Ink.md"]


def test_small_caches_of_another_version_are_passed_over(home, monkeypatch):
    workspace = home.workspace()
    assert condensed.Cache(workspace).get(("key",), lambda: "old") == "old"
    monkeypatch.setattr(condensed, "FORMAT", condensed.FORMAT + 1)
    assert condensed.Cache(workspace).get(("key",), lambda: "new") == "new"
    for version, expected in ((garden_cache.FORMAT, "kept"), (garden_cache.FORMAT + 1, None)):
        atomic.write(workspace.results_dir / "moves", zlib.compress(json.dumps([version, "kept"]).encode()))
        assert garden_cache.load(workspace, "moves") == expected
