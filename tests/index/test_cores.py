import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from secondbrain.index import cores, records

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="work is shared only on Linux"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),  # other tests leave idle threads
]


@pytest.fixture(autouse=True)
def _two_workers(monkeypatch):
    monkeypatch.setattr(cores, "_workers", lambda: 2)


def is_running(process):
    return Path(f"/proc/{process}").exists()


def test_results_come_in_order_from_processes_that_end():
    numbers, workers = zip(*cores.on_all_cores(lambda n: (n, os.getpid()), range(9)), strict=True)
    assert numbers == tuple(range(9)) and len(set(workers) - {os.getpid()}) == 2
    assert not any(map(is_running, workers))


def test_a_reader_that_stops_early_leaves_no_worker():
    with closing(cores.on_all_cores(lambda _: (os.getpid(), "x" * 10**6), range(9))) as results:
        workers = [next(results)[0], next(results)[0]]
    assert not any(map(is_running, workers))


def test_the_share_of_a_worker_that_dies_is_done_and_an_error_is_raised():
    parent = os.getpid()

    def work(number):
        if number == 2 and os.getpid() != parent:
            os.kill(os.getpid(), 9)
        return 12 // (5 - number)

    assert list(cores.on_all_cores(work, range(5))) == [2, 3, 4, 6, 12]
    with pytest.raises(ZeroDivisionError):
        list(cores.on_all_cores(work, range(6)))


def test_an_index_is_the_same_however_many_made_it(home, monkeypatch):
    monkeypatch.setattr(records, "UNSETTLED_SECONDS", 0)
    for number in range(90):
        home.write(f"{number}.md", f"---\ntags: [t{number}]\n---\nSee [[{number + 1}]] on word{'abc'[number % 3]}.\n")
    home.write("binary.md", bytes(500))

    def made():
        home.workspace().index.rebuild()
        with closing(sqlite3.connect(home.workspace().cache_dir / "index.db")) as db:
            tables = "files notes names outlines bodies words meta unposted".split()
            return [set(db.execute(f"select * from {table}")) for table in tables]

    shared = made()
    monkeypatch.setattr(cores, "_workers", lambda: 0)
    assert made() == shared and len(shared[1]) == 90
