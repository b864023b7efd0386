import os
import sys

import pytest

from secondbrain import forks
from secondbrain.errors import VaultError
from secondbrain.vault import files

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="work is shared only on Linux"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),  # other tests leave idle threads
]


@pytest.fixture
def vault(home, monkeypatch):
    monkeypatch.setattr(forks, "usable_cores", lambda: 2)
    for path in ("a.md", "Café/b.md", "scan.pdf", "photo.png", ".trash/c.md", "Old/d.md"):
        home.write(path, "text")
    home.write(".obsidian/app.json", '{"userIgnoreFilters": ["Old/"]}')
    (home.vault / "Café" / "door").symlink_to("../a.md")
    return home.workspace().vault


def test_another_process_lists_the_same(vault, monkeypatch):
    own = vault.scan()
    assert files.Skipped("Café/door", "a symbolic link to ../a.md") in own.skipped
    with vault.scanning_ahead():
        monkeypatch.setattr(os, "open", lambda *_: pytest.fail("It looked for itself."))
        ahead = vault.scan()
        monkeypatch.undo()
    assert ahead == own


def test_it_serves_one_scan_only(home, vault):
    with vault.scanning_ahead():
        vault.scan()
        home.write("new.md", "text")
        assert "new.md" in vault.scan().notes
    with vault.scanning_ahead():
        pass
    home.write("newer.md", "text")
    assert "newer.md" in vault.scan().notes


def test_it_does_not_serve_a_scan_of_another_kind(vault):
    with vault.scanning_ahead():
        assert "Old/d.md" in vault.scan(with_excluded=True).notes


def test_the_scan_of_a_process_that_dies_is_made_again(vault, monkeypatch):
    own, parent, stamp = vault.scan(), os.getpid(), files.stamp
    monkeypatch.setattr(files, "stamp", lambda stat: stamp(stat) if os.getpid() == parent else os.kill(os.getpid(), 9))
    with vault.scanning_ahead():
        assert vault.scan() == own


def test_a_vault_that_has_gone_is_named(home, vault):
    home.vault.rename(home.folder / "elsewhere")
    with vault.scanning_ahead(), pytest.raises(VaultError, match="is gone"):
        vault.scan()
