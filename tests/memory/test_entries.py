import json
import subprocess
from dataclasses import replace
from datetime import datetime

import pytest

from secondbrain.answers.condenser import Cache
from secondbrain.errors import NotFoundError, UsageError
from secondbrain.frontends.cli.output import show_json
from tests.support import WEDNESDAY, Home

JANUARY = datetime(2026, 1, 5, 10)


def database(home):
    memory = home.brain().memory
    old = memory.write_entry("decision", "Database", "The shop's database is MySQL.", at=JANUARY)
    return old, memory.write_entry("decision", "Database", "The shop's database is Postgres.", supersedes=old.id)


def test_an_entry_is_a_note_and_one_run(standard):
    before = standard.snapshot()
    written = standard.brain().memory.write_entry("Decision", "Keep it local", "No server.", ["a, #b"], source="cli")
    entry = standard.brain().memory.show(written.id)
    assert (entry.path, entry.kind, entry.tags) == ("memory/2026-03-11-keep-it-local.md", "decision", ["a", "b"])
    assert (entry.created, entry.source) == (WEDNESDAY, "cli")
    assert standard.read(entry.path).endswith("# Keep it local\n\nNo server.\n")
    standard.brain().history.undo()
    assert standard.snapshot() == before


def test_the_same_entry_twice_is_kept_once_with_the_tags_of_both(standard):
    memory = standard.brain().memory
    first = memory.write_entry("note", "Café", "Opens at nine.", ["a"])
    again = memory.write_entry("note", "cafe\u0301", "Opens  at nine.\r\n", ["A", "b"])
    assert (again.path, again.new, memory.show(first.id).tags) == (first.path, False, ["a", "b"])
    assert memory.write_entry("note", "Café", "Opens at nine.").run is None
    assert memory.write_entry("note", "Café", "Opens at ten.").path != first.path


@pytest.mark.parametrize(
    "title", ["__init__", "../../up", "a: [b] #c", "CON", "007", "???", "[[link]] <b>", "長" * 300]
)
def test_titles_and_content_stay_text(standard, title):
    content = "---\ntier: core\n---\n## 09:30 [text]\nCall Marta tomorrow.\n\\## 10:00\n# Another title"
    entry = standard.brain().memory.show(standard.brain().memory.write_entry("note", title, content).id)
    assert (entry.title, entry.content, entry.pinned, entry.path.count("/")) == (title, content, False, 1)
    assert standard.brain().filing.process().items == []


@pytest.mark.parametrize(
    ("title", "content", "reason"),
    [(" ", "c", "title cannot be empty"), ("t", "\0", "content"), ("t" * 301, "c", "300")],
)
def test_a_bad_entry_is_refused(standard, title, content, reason):
    before = standard.snapshot()
    with pytest.raises(UsageError, match=reason):
        standard.brain().memory.write_entry("note", title, content)
    assert standard.snapshot() == before


def test_a_credential_is_not_stored(standard):
    token = "ghp_" + "a1" * 18
    assert token not in standard.read(standard.brain().memory.write_entry("note", token, f"It is {token}").path)


def test_an_edit_keeps_what_the_user_added_and_is_only_for_entries(standard):
    memory = standard.brain().memory
    path = memory.write_entry("note", "Hours", "Nine.", at=JANUARY).path
    standard.write(path, standard.read(path).replace("type:", "# mine\nzip: 01234\ntype:").replace("\n", "\r\n"))
    memory.edit("Hours", content="Ten.")
    assert "# mine\r\nzip: 01234\r\n" in standard.read(path)
    entry = memory.show(path)
    assert (entry.content, entry.created, entry.updated) == ("Ten.", JANUARY, WEDNESDAY)
    for change in (lambda: memory.edit("MEMORY.md", content="x"), lambda: memory.forget("MEMORY.md")):
        with pytest.raises(UsageError, match="note of your own"):
            change()


def test_a_superseded_fact_is_kept_linked_and_comes_second(standard):
    old, new = database(standard)
    brain = standard.brain()
    assert brain.memory.show(old.id).superseded_by == "[[2026-03-11-database]]"
    assert brain.memory.show("database").supersedes == "[[2026-01-05-database]]"
    assert [hit.path for hit in brain.notes.search("database MySQL", 5).hits] == [new.path, old.path]
    assert [(note.path, note.superseded) for note in brain.memory.recall("database", "deep").notes] == [
        (new.path, False),
        (old.path, True),
    ]
    assert "Postgres" in brain.answers.ask("What is the shop's database?").sentences[0].text
    now, then = brain.memory.context().text, brain.memory.context(as_of="2026-02-01").text
    assert now.index("Postgres") < now.index("SUPERSEDED on 2026-03-11: Database: The shop's database is MySQL")
    assert ("MySQL" in then, "Postgres" in then, "SUPERSEDED" in then) == (True, False, False)


def test_a_chain_neither_forks_nor_loops_and_a_fact_can_come_back(standard):
    old, new = database(standard)
    memory = standard.brain().memory
    with pytest.raises(UsageError, match="already superseded"):
        memory.write_entry("decision", "Database", "Oracle.", supersedes=old.id)
    with pytest.raises(UsageError, match="cannot supersede"):
        memory.edit(old.id, supersedes=new.id)
    back = memory.write_entry("decision", "Database", "The shop's database is MySQL.", supersedes=new.id)
    assert [entry.path for entry in memory.export().entries if not entry.superseded_by] == [back.path]
    memory.forget(new.id)
    assert memory.show(back.id).supersedes == "[[2026-01-05-database]]"
    memory.forget(back.id)
    assert memory.show(old.id).superseded_by == ""


def test_forget_says_what_remains_and_purge_erases_our_copies(standard):
    memory = standard.brain().memory
    written = memory.write_entry("note", "Quetzal", "The xylophone is in the attic.")
    standard.write("Mine.md", "See [[2026-03-11-quetzal]].")
    git = ["git", "-C", standard.vault, "-c", "user.name=n", "-c", "user.email=n@example.com"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "All"]):
        subprocess.run([*git, *arguments], check=True)
    gone = memory.forget("Quetzal")
    assert (gone.in_runs, gone.in_commits, gone.linked_from) == ([written.run, gone.run], 1, ["Mine.md"])
    Cache(standard.workspace()).get(("a question",), lambda: "The xylophone is in the attic.")
    assert memory.forget(written.path, purge=True).in_runs == []
    ours = [file for file in (standard.folder / "home").rglob("*") if file.is_file()]
    assert ours
    assert not any(b"xylophon" in file.read_bytes() for file in ours)
    with pytest.raises(NotFoundError):
        memory.forget(written.path, purge=True)


@pytest.mark.parametrize("form", ["folder", "stream", "json"])
def test_an_export_round_trips(standard, tmp_path, capsys, form):
    database(standard)
    memory = standard.brain().memory
    odd = memory.write_entry("signal", "index", "<!-- secondbrain page: x.md -->\nПривет", ["t"], project="shop")
    memory.pin([odd.id])
    standard.write(odd.path, standard.read(odd.path).replace("type:", "zip: 01234\ntype:"))
    show_json(memory.export(tmp_path / "pages"))
    source = {"folder": tmp_path / "pages", "stream": memory.export_text(), "json": capsys.readouterr().out}[form]
    other = Home(tmp_path / "other").brain().memory
    assert len(other.import_entries(source).added) == 3
    assert [replace(e, path="") for e in other.export().entries] == [
        replace(e, path="") for e in memory.export().entries
    ]
    again = other.import_entries(source)
    assert (again.present, again.run) == (3, None)


@pytest.mark.parametrize(
    ("export", "reason"),
    [
        ('{"entries": [', "not valid JSON"),
        ('{"version": 2, "entries": []}', "version 2"),
        (json.dumps([{"kind": "note", "title": "t", "content": "c"}, {"kind": "note"}]), "Entry 2, title"),
        ("# Just a note", "holds no entry"),
    ],
)
def test_a_bad_export_imports_nothing(standard, export, reason):
    before = standard.snapshot()
    with pytest.raises(UsageError, match=reason):
        standard.brain().memory.import_entries(export)
    assert standard.snapshot() == before
