import json

import pytest

from secondbrain.errors import UsageError


def test_whatever_is_skipped_is_named(home):
    for path in ("a.md", "Templates/t.md", "forms/day.md", ".trash/x.md", "Archive/old.md", ".far.md.icloud"):
        home.write(path, "text")
    home.write("empty.md", "")
    home.write("picture.md", b"\x89PNG\0\0\0\rIHDR\0\0\0")
    home.write(".obsidian/templates.json", '{"folder": "forms"}')
    (home.vault / "loop").symlink_to(home.vault)
    indexed = home.brain(exclude="archive").notes.index()
    assert indexed.notes == 2
    assert {skipped.path: skipped.reason for skipped in indexed.skipped} == {
        ".far.md.icloud": "not downloaded from iCloud yet",
        ".obsidian": "hidden",
        ".trash": "hidden",
        "Archive": "excluded in the settings",
        "Templates": "templates",
        "forms": "templates",
        "loop": f"a symbolic link to {home.vault}",
        "picture.md": "not a text file",
    }


@pytest.mark.parametrize("path", ["../outside.md", "/etc/hosts", "door/secret.md", "a\0b"])
def test_no_path_leads_out_of_the_vault(home, path):
    (home.vault / "door").symlink_to(home.folder)
    with pytest.raises(UsageError, match="outside the vault"):
        home.workspace().vault.locate(path)


@pytest.mark.parametrize(
    ("filters", "hidden"),
    [
        (["old/"], {"Old"}),
        (["Old"], {"Old", "Older.md"}),
        ([" Work/Drafts/ ", "", 7], {"Work/Drafts"}),
        (["Work/plan.md"], {"Work/plan.md"}),
        (["/drafts/"], {"Work/Drafts"}),
        ([r"/\.(?<kind>pdf|png)$/"], {"Work/scan.PDF"}),
        (["/^Work/(?!plan)/"], {"Work/Drafts/b.md", "Work/scan.PDF"}),
        (["/(/", "Drafts/"], set()),
        (None, set()),
    ],
)
def test_obsidians_excluded_files_are_left_unread(home, filters, hidden):
    for path in ("Old/a.md", "Older.md", "Work/Drafts/b.md", "Work/plan.md", "Work/scan.PDF"):
        home.write(path, "text")
    home.write(".obsidian/app.json", json.dumps({"userIgnoreFilters": filters}))
    listing = home.workspace().vault.scan()
    assert {one.path for one in listing.skipped if one.reason == "excluded in Obsidian"} == hidden
    assert len([*listing.notes, *listing.attachments]) == 5 - len(hidden)


def test_a_note_is_found_again_once_it_is_no_longer_excluded(home):
    home.write("Loft/kite.md", "The kite needs a new spar.")
    home.write(".obsidian/app.json", '{"userIgnoreFilters": ["Loft/"]}')
    brain = home.brain()
    assert brain.notes.index().notes == 0
    home.write(".obsidian/app.json", "{}")
    assert brain.notes.index().notes == 1


def test_captures_in_an_excluded_folder_are_still_filed(home):
    home.write(".obsidian/daily-notes.json", '{"folder": "Log"}')
    home.write(".obsidian/app.json", '{"userIgnoreFilters": ["/^(log|loft|secondbrain)/", "Log/2019/"]}')
    home.write("Log/2019/2019-05-01.md", "- [ ] Return the van\n")
    home.write("Loft/list.md", "- [ ] Sell the cot\n")
    brain = home.brain()
    brain.inbox.add("Need to call the roofer tomorrow")
    brain.filing.process()
    assert [task.title for task in brain.tasks.list()] == ["Call the roofer"]
