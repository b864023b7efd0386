"""After a purge no byte of ours gives the entry away, and nothing else is lost."""

import json
import shutil
import sqlite3
import subprocess
import zlib
from contextlib import closing, suppress
from datetime import timedelta

import pytest

from secondbrain.answers.condenser import Cache
from secondbrain.bot.message import Message, Outgoing
from secondbrain.bot.store import Kept, Post, Store
from secondbrain.errors import BrainError, NotFoundError, UsageError
from secondbrain.memory.dream.ledger import Ledger
from secondbrain.reports import delivery, questions
from secondbrain.runs import erasure, retention
from secondbrain.understanding.intents import Intent
from secondbrain.vault.entries import Entry
from tests.memory.logs import accepted, item, said, write_lines
from tests.release.fixture import FIXTURES, thaw
from tests.standins.ollama import Ollama

FACT = "The diagnosis was zorblaxitis in March."


def readings(data):
    """As it lies, and whatever unpacks from anywhere in it."""
    yield data
    for start in (n for n in range(len(data) - 1) if data[n] == 0x78 and data[n + 1] in b"\x01\x5e\x9c\xda"):
        with suppress(zlib.error):
            yield zlib.decompressobj().decompress(data[start : start + 100_000])


def holding(home, *words):
    """Our files in which one of the words can be read."""
    spellings = {form for word in words for form in (word, word.lower(), word.title())}
    needles = {json.dumps(word)[1:-1].encode() for word in spellings}
    needles |= {word.encode(code, "replace") for word in spellings for code in ("utf-8", "utf-16-le")}
    needles |= {word.encode("cp1251") for word in spellings if "а" <= word[-1] <= "я"}
    found = set()
    for file in filter(lambda file: file.is_file(), (home.folder / "home").rglob("*")):
        pieces = list(readings(file.read_bytes()))
        if file.name == "state.db":  # a long value lies on several pages
            with closing(sqlite3.connect(file)) as db:
                rows = [row for table in ("blobs", "chunks") for row in _all(db, f"select data from {table}")]
            pieces += [zlib.decompress(data) for (data,) in rows]
        if any(needle in piece for piece in pieces for needle in needles):
            found.add(file.relative_to(home.folder / "home").as_posix())
    return found


def _all(db, query):
    with suppress(sqlite3.OperationalError):
        return db.execute(query).fetchall()
    return []


def rewrite(home, path, text, encoding="utf-8"):
    with home.workspace().writer.run("test") as changes:
        changes.write_bytes(path, None if text is None else text.encode(encoding))
    return changes.run_id


def git(home, *arguments):
    subprocess.run(
        ["git", "-C", home.vault, "-c", "user.name=n", "-c", "user.email=n@example.com", *arguments], check=True
    )


def test_nothing_is_left_after_a_busy_life(standard):
    home, brain, workspace = standard, standard.brain(), standard.workspace()
    written = brain.memory.write_entry("note", "Quetzal", "The first guess was frobnitis.", tags=["wibblet"])
    brain.memory.edit(written.id, content=FACT)
    brain.memory.show(written.id)
    brain.garden.health()
    assert "zorblaxitis" in brain.conversation.say("what was the diagnosis?").text
    brain.conversation.say("is zorblaxitis catching?", "telegram:42")
    brain.conversation.say("what is due today?")
    brain.garden.move(written.path, "Plugh", apply=True)
    brain.garden.health()
    (home.vault / "memory/Plugh.md").rename(home.vault / "Xyzzy.md")
    brain.memory.show("Xyzzy")
    brain.garden.health()
    (home.vault / "Xyzzy.md").unlink()
    home.write("memory/Grault.md", _edited(workspace, written))
    brain.garden.maps(folders=["memory"], apply=True)
    profile = home.read("MEMORY.md")
    rewrite(home, "MEMORY.md", f"{profile}- [[Grault|Quetzal]]: has **zorblaxitis**\n")
    rewrite(home, "MEMORY.md", profile)
    rewrite(home, "Old zorblaxitis list.md", f"Это старая заметка о болезни.\r\n{FACT}\r\n", "utf-16")
    rewrite(home, "Old zorblaxitis list.md", None)
    captured = brain.inbox.add("Need to ask about zorblaxitis.")
    brain.history.undo(brain.filing.process().run)
    brain.history.undo(captured.run)
    entry = Entry("daily/2026-03-11.md", 1, 2, home.now, "text", FACT, "sb-1", False, False)
    questions.ask(workspace, [questions.Doubt(entry, Intent(kind="task", quote=FACT))], None)
    delivery.queue(workspace, "daily", f"Today: two tasks.\n\n> {FACT}", [f"file:{home.folder / 'out.md'}"])
    Store(workspace).finish(None, [Post(Outgoing(42, html=f"<b>Quetzal</b> {FACT}"))], Kept("42:1", "zorblaxitis?"))
    Cache(workspace).get(("a question",), lambda: FACT)
    for name in ("vectors.db", "index-2.db", "index-2.db-wal"):  # vectors are off by now
        (workspace.cache_dir / name).write_text(FACT)
    (workspace.state.folder / "schedule.log").write_text(f"Began.\nCannot read {written.path}: {FACT}\n")
    for folder in (workspace.state.folder, workspace.state.folder / "bot"):
        shutil.copy(folder / "state.db", folder / "state.damaged-1.db")
    brain.memory.forget("Quetzal")
    brain.garden.maps(apply=True)
    secrets = ("zorblax", "frobnit", "wibblet", "quetzal", "plugh", "xyzzy", "grault", "thudly", written.id)
    assert len(holding(home, *secrets)) > 8

    done = brain.memory.forget("Quetzal", purge=True).purge

    assert holding(home, *secrets) == set()
    assert (done.turns, done.sent_to, done.notes, done.left_in, len(done.deleted)) == (2, ["Telegram"], [], [], 2)
    assert [turn.message for turn in brain.conversation.history()] == ["what is due today?"]
    assert [sent.status for sent in delivery.send(workspace)] == ["sent"]
    assert "two tasks" in (home.folder / "out.md").read_text()
    assert all(brain.history.show(run.id) for run in brain.history.log(100))
    brain.inbox.add("Need to order ink.")
    assert [filed.title for filed in brain.filing.process().items] == ["Order ink"]
    with pytest.raises(NotFoundError):
        brain.memory.forget("Quetzal", purge=True)


def _edited(workspace, written):
    [change] = workspace.writer.journal.changes(written.run + 1)
    return change.after + b"\nIt is treated with thudlyn.\n"


@pytest.mark.parametrize(
    ("title", "content", "mention", "encoding", "secret"),
    [
        ("Диагноз", "У меня нашли зорблаксит.", "Врач занят зорблакситом.", "cp1251", "зорблакс"),
        ("Résumé", "Mon code est crème-brûlée.", "On parle de CREME BRULEE.", "utf-8", "BRULEE"),
        ("診断", "診断は三月の奇病でした。", "メモ：診断は三月の奇病でした", "utf-8", "奇病"),
        ("Door", "4711", "Tried 4711 twice.", "utf-8-sig", "4711 "),
        ("My plan", "We leave the firm in June.", "[it](memory/2026-03-11-my-plan.md)", "utf-8", "my-plan"),
    ],
)
def test_other_files_old_bytes_lose_only_its_words(standard, title, content, mention, encoding, secret):
    brain = standard.brain()
    brain.memory.write_entry("note", title, content)
    filler = "".join(f"Эта строка, номер {number}, остаётся.\n" for number in range(400))
    rewrite(standard, "Scrap.md", f"{filler}{mention}\n{filler}", encoding)
    deleted = rewrite(standard, "Scrap.md", None)
    assert holding(standard, secret)
    assert deleted in brain.memory.forget(title, purge=True).purge.masked_runs
    assert holding(standard, secret) == set()
    brain.history.undo(deleted)
    text = standard.workspace().vault.read("Scrap.md")
    assert text.startswith(filler) and text.endswith(filler) and "(purged)" in text


@pytest.mark.parametrize(("name", "by_hand"), [("id", True), ("path", False), ("Quetzal", True), ("Plugh", False)])
def test_one_that_is_gone_is_purged_by_any_name_that_it_had(standard, name, by_hand):
    brain = standard.brain()
    written = brain.memory.write_entry("note", "Quetzal", FACT)
    moved = brain.garden.move(written.path, "Plugh", apply=True)
    if by_hand:
        (standard.vault / moved.new).unlink()
    else:
        assert brain.memory.forget("Plugh").in_runs == [written.run, moved.run, moved.run + 1]
    brain.memory.forget(getattr(written, name, name), purge=True)
    assert holding(standard, "zorblax", "quetzal", "plugh") == set()
    with pytest.raises(NotFoundError, match=r"can no longer be undone.*purge"):
        brain.history.undo()


@pytest.mark.parametrize("is_forgotten", [False, True])
def test_names_are_found_in_runs_that_have_lost_their_bytes(standard, monkeypatch, is_forgotten):
    brain = standard.brain()
    brain.garden.move(brain.memory.write_entry("note", "Quetzal", FACT).path, "Plugh", apply=True)
    brain.garden.move("Plugh", "Xyzzy", apply=True)
    brain.conversation.say("what was the diagnosis?")
    if is_forgotten:
        brain.memory.forget("Xyzzy")
    monkeypatch.setattr(retention, "MOST_BYTES", 1)
    standard.now += timedelta(days=100)
    brain.inbox.add("A later thought")
    assert brain.history.show(2).run.gone == "expired"
    brain.memory.forget("memory/Xyzzy.md", purge=True)
    assert holding(standard, "zorblax", "quetzal", "plugh", "xyzzy") == set()


def test_a_common_title_takes_nothing_from_other_notes_and_entries(standard):
    standard.write("Mine.md", "The database of the club is slow.\n")
    brain = standard.brain()
    old = brain.memory.write_entry("decision", "Database", "The shop uses zorblaxdb.")
    new = brain.memory.write_entry("decision", "Database", "Orders go to Postgres.", supersedes=old.id)
    attic = brain.memory.write_entry("note", "Attic", "The shop has an attic, see [[Mine]].")
    brain.memory.edit(old.id, content="The shop uses zorblaxdb, see [[Mine]].")
    moved = brain.garden.move("Mine", "Club", apply=True)  # rewrites a link in the entry
    forgotten, before = brain.memory.forget(attic.id), standard.snapshot()
    brain.inbox.add("Need to back up the database.")
    filing = brain.filing.process().run
    brain.conversation.say("is the club slow?")
    done = brain.memory.forget(old.id, purge=True).purge
    assert holding(standard, "zorblax", "11-database]", "11-database.md") == set()
    assert {"Club.md", new.path} <= set(done.notes)
    assert (done.turns, brain.reports.last().run) == (0, filing)
    for run in (filing, forgotten.run, moved.run):
        assert brain.history.undo(run).kept == []
    assert "The shop has an attic, see [[Mine]]." in standard.read(attic.path)
    assert standard.read("Mine.md").encode() == before["Club.md"]
    assert brain.memory.show(new.id).content == "Orders go to Postgres."


def test_a_name_that_is_unsure_erases_nothing(standard):
    brain = standard.brain()
    for content in ("One.", "Two."):
        brain.memory.write_entry("note", "Twin", content)
    kept = brain.memory.write_entry("note", "Quetzal", FACT)
    brain.garden.move(kept.path, "Plugh", apply=True)
    for file in standard.vault.glob("memory/*twin*"):
        file.unlink()
    for name, error in (("Twin", "could be"), (kept.path, "is now memory/Plugh.md")):
        with pytest.raises(UsageError, match=error):
            brain.memory.forget(name, purge=True)
    assert not any(run.gone for run in brain.history.log())


def test_a_purge_that_was_cut_off_can_be_run_again(standard, monkeypatch):
    def full(*_):
        raise BrainError("The disk is full.")

    brain = standard.brain()
    brain.memory.write_entry("note", "Quetzal", FACT)
    with monkeypatch.context() as patch, pytest.raises(BrainError):
        patch.setattr(erasure, "erase", full)
        brain.memory.forget("Quetzal", purge=True)
    brain.memory.forget("Quetzal", purge=True)
    assert holding(standard, "zorblax", "quetzal") == set()


def test_the_records_of_the_vaults_earlier_place_are_purged_too(standard):
    standard.brain().memory.write_entry("note", "Quetzal", FACT)
    standard.brain().conversation.say("what was the diagnosis?")
    earlier = standard.workspace().state.folder
    standard.vault = standard.vault.rename(standard.folder / "moved")
    standard.env["VAULT_PATH"] = str(standard.vault)
    assert standard.brain().memory.forget("Quetzal", purge=True).purge.other_folders == [str(earlier)]
    assert holding(standard, "zorblax", "quetzal") == set()


def test_an_entry_of_the_first_release_is_purged(home):
    thaw(FIXTURES / "0.1.0", home)
    assert holding(home, "for the ledger")
    done = home.brain().memory.forget("Ledger storage", purge=True).purge
    assert holding(home, "for the ledger", "ledger-storage", "Ledger storage") == set()
    assert done.left_in == []


def test_what_was_distilled_does_not_come_back_and_its_log_is_named(standard):
    log = write_lines(standard.folder / "logs" / "chat.jsonl", said(FACT))
    brain = standard.brain()
    brain.dream.scan([log.parent])
    with Ollama(accepted(item(FACT, title="The diagnosis"))).serving(standard):
        standard.brain().dream.catchup()
    ledger = Ledger(standard.workspace().state)
    ledger.failed(ledger.logs(), f"Not grounded: {FACT}")
    assert brain.memory.forget("The diagnosis", purge=True).purge.sources == ["file:chat.jsonl"]
    assert holding(standard, "zorblax", "diagnosis") == set()
    assert brain.dream.due().logs == []


def test_what_is_out_of_reach_is_named_only_where_it_applies(standard):
    brain, workspace = standard.brain(), standard.workspace()
    brain.memory.write_entry("note", "Plain", "Nothing else knows of wibblets.")
    assert len(standard.run("forget", "Plain", "--purge").stdout.splitlines()) == 2
    written = brain.memory.write_entry("note", "Quetzal", FACT)
    standard.write("Links.md", "See [[2026-03-11-quetzal]].")
    standard.write("Quotes.md", "> the *diagnosis* was Zorblaxitis in march")
    (standard.vault / written.path).rename(standard.vault / "Known only to git.md")
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "All"], ["remote", "add", "origin", "../none"]):
        git(standard, *arguments)
    (standard.vault / "Known only to git.md").rename(standard.vault / written.path)
    brain.memory.show(written.id)
    delivery.queue(
        workspace, "daily", FACT, [f"file:{standard.folder / 'out.md'}"], expires=standard.now + timedelta(1)
    )
    delivery.send(workspace)
    Store(workspace).add([Message("42:1", 42, 1, standard.now, text="More on zorblaxitis.")])
    report = workspace.settings.config_dir / "reports" / "mine.toml"
    report.parent.mkdir(parents=True)
    report.write_text(f'sources = ["{written.path}"]')
    said = standard.run("forget", "Quetzal", "--purge", code=1).stdout
    for part in ("Links.md, Quotes.md", "git (1 commit)", "pushed to origin", "out.md", "state.db (jobs)", "mine.toml"):
        assert part in said
    assert [job.body.text for job in Store(workspace).jobs()] == ["More on zorblaxitis."]  # a capture is never lost
