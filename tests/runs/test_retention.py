"""The log stays small, has a bound, and still undoes what it holds."""

import hashlib
import random
import sqlite3
import zlib
from contextlib import closing
from datetime import timedelta

import pytest

from secondbrain.errors import BrainError, NotFoundError, VaultError
from secondbrain.runs import blobs, journal, retention
from secondbrain.runs.state import Schema
from tests.support import THOUGHT

BOUND = 400_000


def lines(count, seed=0):
    chance = random.Random(seed)
    return [f"- [ ] Задача {chance.randbytes(20).hex()}\n" for _ in range(count)]


def put(home, path, data):
    with home.workspace().writer.run("test") as changes:
        changes.write_bytes(path, data)
    return changes.run_id


def size(home):
    return home.workspace().state.path.stat().st_size


def sql(home, statement):
    with closing(sqlite3.connect(home.workspace().state.path)) as db, db:
        return db.execute(statement).fetchall()


def fill(home, runs, days_apart=100):
    """Each run stores a tenth of the bound."""
    made = []
    for _ in range(runs):
        home.now += timedelta(days=days_apart)
        made.append(put(home, ".filler", random.Random(str(home.now)).randbytes(BOUND // 10)))
    return made


@pytest.fixture
def bounded(standard, monkeypatch):
    monkeypatch.setattr(retention, "MOST_BYTES", BOUND)
    return standard


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8", "\r"), ("cp1251", "\r\n"), ("utf-16", "\n")])
def test_a_run_costs_what_it_changed_and_is_undone_byte_for_byte(standard, encoding, end):
    text, versions, sizes = lines(3000), [], []
    for number in range(11):
        text.insert(number * 250, f"Line {number}\n")  # all that follows shifts
        versions.append("".join(text).replace("\n", end).encode(encoding))
        put(standard, "List.md", versions[-1])
        sizes.append(size(standard))
    assert sizes[-1] - sizes[0] < len(zlib.compress(versions[0]))  # ten runs cost less than one copy
    for version in reversed(versions[:-1]):
        standard.brain().history.undo()
        assert (standard.vault / "List.md").read_bytes() == version


@pytest.mark.parametrize(
    "data", [b"", b"\n" * 9000, b"x" * 90_000, b"a\r\n\rb", random.Random(1).randbytes(300_000)], ids=len
)
def test_any_bytes_come_back(standard, data):
    run = put(standard, "file.bin", data)
    assert standard.workspace().writer.journal.changes(run)[0].after == data


@pytest.mark.parametrize(
    "damage",
    [
        "update chunks set data = (select data from chunks where id = 1) where id = (select max(id) from chunks)",
        "update chunks set data = x'00' where id = (select max(id) from chunks)",
        "delete from chunks where id = (select max(id) from chunks)",
        "update blobs set data = (select data from chunks where id = 1)",
        "delete from blobs",
    ],
)
def test_damage_is_noticed_and_never_written_to_the_vault(standard, damage):
    put(standard, "List.md", "".join(lines(300)).encode())
    before = standard.snapshot()
    sql(standard, damage)
    with pytest.raises(BrainError, match="damaged"):
        standard.brain().history.undo()
    assert standard.snapshot() == before


def test_the_file_stops_growing_and_the_oldest_runs_say_why_they_are_gone(bounded):
    runs = fill(bounded, 15)
    full = size(bounded)
    runs += fill(bounded, 15)
    assert size(bounded) < min(full * 1.1, BOUND * 1.3)
    history = bounded.brain().history
    gone = [history.show(run).run.gone for run in runs]
    assert gone == sorted(gone, key=lambda why: why is None)
    assert (gone[0], gone[-3]) == ("expired", None)
    with pytest.raises(NotFoundError, match=r"can no longer be undone.*oldest runs"):
        history.undo(runs[0])
    assert "(too old to undo)" in bounded.run("log", "--limit", "99").stdout
    assert "oldest runs" in bounded.run("log", str(runs[0])).stdout
    for run in reversed(runs[gone.index(None) :]):
        assert history.undo(run).kept == []
        retention.MOST_BYTES *= 2  # or the undos would push out the rest


def test_no_run_goes_for_its_age_alone_or_while_it_is_recent(bounded):
    fill(bounded, 3, days_apart=4000)
    assert not any(run.gone for run in bounded.brain().history.log())
    recent = fill(bounded, 15, days_apart=5)
    assert size(bounded) > BOUND
    assert not any(bounded.brain().history.show(run).run.gone for run in recent)


def test_an_unfinished_run_is_never_dropped(bounded):
    writer = bounded.workspace().writer
    waiting, large = writer.draft(), writer.draft()
    waiting.write("Late.md", "Still to come\n")
    run = writer.journal.record("test", bounded.now, waiting, [], "planned")
    large.write_bytes(".large", random.Random(1).randbytes(2 * BOUND))
    writer.journal.record("capture", bounded.now + timedelta(days=999), large, [], "done")
    assert [each.gone for each in map(writer.journal.get, (1, run))] == ["expired", None]
    writer.recover()
    assert bounded.read("Late.md") == "Still to come\n"


def test_what_was_undone_long_ago_is_still_not_filed_again(bounded):
    brain = bounded.brain()
    brain.inbox.add(THOUGHT)
    undone = brain.history.undo(brain.filing.process().run)
    brain.inbox.add("Need to order ink.")
    filed = brain.filing.process().run
    fill(bounded, 15)
    assert brain.history.show(undone.run).run.gone == brain.history.show(filed).run.gone == "expired"
    bounded.now = undone.undid.at
    report = brain.filing.process()
    assert (report.run, report.undone) == (None, 1)
    brain.inbox.add("Need to call the mill.")
    assert [item.title for item in brain.filing.process().items] == ["Call the mill"]


def test_an_empty_mount_point_is_still_told_from_a_new_vault(bounded):
    fill(bounded, 15)  # hidden files, so only the run that is gone shows that the vault held notes
    assert bounded.brain().history.show(1).run.gone
    bounded.vault.rename(bounded.folder / "unmounted")
    bounded.vault.mkdir()
    with pytest.raises(VaultError, match="mounted"):
        bounded.brain().inbox.add("A thought")


def test_an_older_history_is_made_small_before_any_of_it_is_dropped(home, monkeypatch):
    monkeypatch.setattr(retention, "MOST_BYTES", BOUND)
    monkeypatch.setattr(retention, "REPACKED_AT_A_TIME", BOUND)
    text = lines(2000)
    versions = ["".join(text[: 1980 + number]).encode() for number in range(20)]
    hashes = [hashlib.sha256(version).hexdigest() for version in versions]
    with home.workspace().state.transaction(Schema("runs", journal.SCHEMA.migrations[:1])) as db:
        db.executemany("insert into blobs values (?, ?)", zip(hashes, map(zlib.compress, versions), strict=True))
        for run in range(1, 20):
            db.execute(
                "insert into runs values (?, 'task', '', '2020-01-01T09:00:00', 'done', null, '[]', '{}')", (run,)
            )
            db.execute("insert into changes values (?, 0, 'List.md', ?, ?, null)", (run, *hashes[run - 1 : run + 1]))
    home.write("List.md", versions[-1])
    assert size(home) > 2 * BOUND
    for run in range(19, 0, -1):  # from whole blobs at first, and from chunks later
        assert home.brain().history.undo(run).kept == []
        assert (home.vault / "List.md").read_bytes() == versions[run - 1]
    assert size(home) < BOUND


def test_trouble_in_making_room_does_not_fail_the_run(bounded, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(blobs, "sweep", full)
    fill(bounded, 12)
    assert "could not be made smaller" in bounded.notices[-1]
    assert not any(run.gone for run in bounded.brain().history.log())
