"""The postings are files of their own, outside the tables' transactions, and must never be searched out of step."""

import os
import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from secondbrain.errors import BrainError
from secondbrain.index import postings_folder
from secondbrain.index.postings_folder import PostingsFolder
from secondbrain.index.query import parse


def found(index, words):
    return sorted(hit.path for hit in index.search(parse(words), 100).hits)


@pytest.fixture
def cache(home):
    """Of enough notes that a change is added to the postings, which are not written anew."""
    for number in range(12):
        home.write(f"{number}.md", "A quiet day.")
    home.write("a.md", "An apple tree.")
    home.run("index")
    return home.workspace().cache_dir


def names(cache):
    return [folder.name for folder in (cache / "postings").iterdir()]


def test_a_change_is_added_and_what_it_replaced_counts_for_nothing(home, cache):
    before, index = names(cache), home.workspace().index
    home.write("a.md", "An ample lemon.")
    assert found(index, "lemon") == ["a.md"] and found(index, "tree") == []
    assert index.search(parse("apple"), 1).corrections == {"apple": "ample"}
    assert names(cache) == before


def put(file, data):
    """Not in place: one of tantivy's threads may be reading its map of the file, and that would end the process."""
    file.unlink()
    file.write_bytes(data)


def cut_short(file):
    put(file, file.read_bytes()[:-20])


def zeroed(file):
    put(file, bytes(file.stat().st_size))


@pytest.mark.parametrize("harm", [os.unlink, cut_short, zeroed])
def test_harm_to_any_file_is_mended_under_a_process_that_has_it_open(home, cache, harm):
    index = home.workspace().index
    for pattern in ("*.idx", "*.term", "*.pos", "*.fast", "*.fieldnorm", "meta.json", ".managed.json"):
        assert found(index, '"apple tree"') == ["a.md"]
        before = names(cache)
        harm(next(cache.glob(f"postings/*/{pattern}")))
        assert found(index, '"apple tree"') == ["a.md"] and len(names(cache)) == 1 and names(cache) != before


@pytest.mark.parametrize("pattern", ["*.term", "meta.json"])
def test_harm_that_keeps_a_files_stamp_costs_only_the_postings(home, cache, pattern):
    status = (file := next(cache.glob(f"postings/*/{pattern}"))).stat()
    zeroed(file)
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert found(home.workspace().index, "apple") == ["a.md"] and not home.notices


def test_a_kill_between_the_two_commits_loses_nothing(home, cache, monkeypatch):
    def write_and_die(*arguments):
        write(*arguments)
        raise KeyboardInterrupt

    write = PostingsFolder._write
    home.write("a.md", "A lemon.")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(PostingsFolder, "_write", write_and_die)
        found(home.workspace().index, "lemon")
    assert [found(home.workspace().index, word) for word in ("lemon", "tree")] == [["a.md"], []]


def test_tables_that_a_power_cut_took_back_are_not_searched_with_later_postings(home, cache, tmp_path):
    with closing(sqlite3.connect(cache / "index.db")) as db, closing(sqlite3.connect(tmp_path / "then.db")) as then:
        db.backup(then)
        home.write("a.md", "A lemon.")
        assert found(home.workspace().index, "lemon") == ["a.md"]
        then.backup(db)
    home.write("a.md", "An apple tree.")
    assert found(home.workspace().index, "tree") == ["a.md"]


def test_postings_from_an_earlier_time_are_not_searched(home, cache, tmp_path):
    shutil.copytree(cache / "postings", tmp_path / "then")
    home.write("a.md", "A lemon.")
    assert found(home.workspace().index, "lemon") == ["a.md"]
    shutil.rmtree(cache / "postings")
    shutil.copytree(tmp_path / "then", cache / "postings")
    assert found(home.workspace().index, "lemon") == ["a.md"]


def test_postings_that_cannot_be_written_are_an_error_and_cost_no_vectors(home, cache, monkeypatch):
    def full_disk(*_):
        raise ValueError("No space left on device")

    (cache / "vectors.db").touch()
    home.write("a.md", "A lemon.")
    with monkeypatch.context() as patch, pytest.raises(BrainError, match="No space left"):
        patch.setattr(postings_folder, "Index", full_disk)
        found(home.workspace().index, "lemon")
    assert (cache / "vectors.db").exists() and found(home.workspace().index, "lemon") == ["a.md"]


def test_each_of_several_writers_finds_what_it_has_just_written(home, cache):
    def work(index, name):
        for number in range(4):
            (home.vault / f"{name}.tmp").write_text(f"{name}{number}")
            (home.vault / f"{name}.tmp").replace(home.vault / f"{name}.md")
            seen.append(found(index, f"{name}{number}") == [f"{name}.md"])

    seen, before = [], names(cache)
    threads = [threading.Thread(target=work, args=(home.workspace().index, name)) for name in "xyz"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert seen == [True] * 12 and names(cache) == before


def test_a_phrase_does_not_run_on_into_the_heading(home):
    home.write("a.md", "## Pie\n\nRipe apple")
    assert found(home.workspace().index, 'ripe -"apple pie"') == ["a.md"]
