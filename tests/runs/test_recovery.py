import re

import pytest

from secondbrain.errors import BrainError, VaultError
from secondbrain.runs.journal import SCHEMA
from secondbrain.runs.state import Schema


def test_an_edit_during_a_run_is_kept(standard):
    standard.write("a.md", "one\ntwo\nthree\n")
    with standard.workspace().writer.run("test") as changes:
        changes.write("a.md", changes.read("a.md") + "ours\n")
        standard.write("a.md", "ONE\ntwo\nthree\n")
    assert standard.read("a.md") == "ONE\ntwo\nthree\nours\n"


def test_an_edit_to_the_same_line_stops_the_run(standard):
    standard.write("a.md", "one\n")
    with (
        pytest.raises(VaultError, match=r"a\.md was edited meanwhile"),
        standard.workspace().writer.run("t") as changes,
    ):
        changes.write("a.md", "ours\n")
        standard.write("a.md", "theirs\n")
    assert standard.read("a.md") == "theirs\n"
    assert not [path for path in standard.snapshot() if re.search(r"\.tmp$", path)]


def test_state_from_a_newer_version_is_refused(home):
    state = home.workspace().state
    with state.transaction(Schema("test", ["create table a (x)", "create table b (x)"])):
        pass
    with (
        pytest.raises(BrainError, match="newer secondbrain"),
        state.transaction(Schema("test", ["create table a (x)"])),
    ):
        pass


def test_a_first_run_that_was_cut_is_not_finished_on_an_empty_mount_point(home):
    home.write("a.md", "one\n")
    with home.workspace().writer.run("test") as changes:
        changes.write("a.md", "two\n")
    workspace = home.workspace()
    with workspace.state.transaction(SCHEMA) as db:
        db.execute("update runs set status = 'planned'")
    (workspace.root / "a.md").unlink()
    with pytest.raises(VaultError, match="Is its disk mounted"):
        home.workspace().require_vault()


def test_a_row_whose_json_is_garbled_is_named_as_damage(standard):
    standard.brain().inbox.add("It rained.")
    workspace = standard.workspace()
    with workspace.state.transaction(SCHEMA) as db:
        db.execute("update runs set details = '{\"entry'")
    with pytest.raises(BrainError, match="was damaged"):
        workspace.writer.journal.about_entries(standard.now.replace(year=2000))
