import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from secondbrain.index import watcher


def soon(notes, query, wanted):
    deadline = time.monotonic() + 30
    while (found := [hit.path for hit in notes.search(query).hits]) != wanted and time.monotonic() < deadline:
        time.sleep(0.02)
    return found


@pytest.mark.parametrize("quick_scan", [60, 0], ids=["small vault: scanned", "large vault: by events"])
def test_a_running_process_sees_edits_moves_and_deletions(home, monkeypatch, quick_scan):
    monkeypatch.setattr(watcher, "QUICK_SCAN_SECONDS", quick_scan)
    file, notes = home.write("a/one.md", "An otter."), home.brain().notes
    with notes.watching():
        assert soon(notes, "otter", ["a/one.md"]) == ["a/one.md"]
        file.write_text("A beaver.")
        assert soon(notes, "beaver", ["a/one.md"]) == ["a/one.md"]
        file.parent.rename(home.vault / "b")
        assert soon(notes, "beaver", ["b/one.md"]) == ["b/one.md"]
        (home.vault / "b/one.md").unlink()
        assert soon(notes, "beaver", []) == []


def test_a_server_and_the_command_line_share_one_index(home):
    notes = home.brain().notes

    def write_and_find(number):
        home.write(f"{number}.md", f"Parcel {number:03}.")
        if number % 8 == 0:
            return home.json("search", f"{number:03}")["hits"][0]["path"]
        return soon(notes, f"{number:03}", [f"{number}.md"])[0]

    with notes.watching(), ThreadPoolExecutor(4) as pool:
        assert list(pool.map(write_and_find, range(24))) == [f"{number}.md" for number in range(24)]
        home.run("index", "--rebuild")
        assert len(notes.search("parcel", 50).hits) == 24
