import subprocess
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondbrain.errors import ReadOnlyError, UsageError, VaultError
from tests.support import Home

DAY = "daily/2026-03-11.md"


def test_an_entry_ends_with_its_block_id(standard):
    captured = standard.brain().inbox.add("Hello")
    assert (captured.path, captured.line) == (DAY, 2)
    assert standard.read(DAY) == f"\n## 09:30 [text]\nHello ^{captured.id}\n"


def test_the_users_folder_format_template_and_heading_win(home):
    home.write(".obsidian/daily-notes.json", '{"folder": "Log", "format": "YYYY/MM/DD ddd", "template": "T/Day"}')
    home.write("T/Day.md", "# {{date:dddd, MMMM Do}}\n\n## Inbox\n\n## Evening\n")
    captured = home.brain(daily_heading="inbox").inbox.add("Hello")
    assert home.read("Log/2026/03/11 Wed.md") == (
        f"# Wednesday, March 11th\n\n## Inbox\n\n### 09:30 [text]\nHello ^{captured.id}\n\n## Evening\n"
    )


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1251"])
def test_a_note_keeps_its_encoding_line_ends_and_mode(standard, encoding):
    file = standard.write(DAY, "Моя заметка\r\n".encode(encoding))
    file.chmod(0o640)
    captured = standard.brain().inbox.add("Привет")
    assert file.read_bytes() == f"Моя заметка\r\n\r\n## 09:30 [text]\r\nПривет ^{captured.id}\r\n".encode(encoding)
    assert file.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("own", "encoding"),
    [("Моя заметка о доме", "cp1251"), ("Zadzwonić do księgowej w środę", "cp1250"), ("明日は会議です", "cp932")],
)
def test_a_character_that_the_encoding_lacks_changes_none_of_the_users_bytes(standard, own, encoding):
    before = f"{own} &#169; &#038;\r\n".encode(encoding)
    file, brain = standard.write(DAY, before), standard.brain()
    brain.inbox.add("Need to buy 한국 tea 🍵")
    brain.filing.process()
    assert file.read_bytes().startswith(before)
    assert "&#127861;" in file.read_bytes().decode(encoding)
    assert [entry.text for entry in brain.filing.status().entries] == ["Need to buy 한국 tea 🍵"]


FORGERIES = ["## 10:00 [text]", "# Title", "<!-- processed -->", "<!-- ✓ processed", "---", "processed: 2026-01-01"]
FORGERIES += ["```", "^sb-0123456789", " ", "\n", "\n", "\\", "%%", "word", "- [ ] ", "> ", "==="]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(FORGERIES), min_size=1).map("".join).map(str.strip).filter(bool))
def test_text_comes_back_whole_and_forges_nothing(tmp_path_factory, text):
    home = Home(tmp_path_factory.mktemp("capture"))
    home.write("mine.md", "")
    brain = home.brain()
    brain.inbox.add(text)
    note = home.workspace().note(brain.inbox.add("next").path)
    assert [(entry.text, entry.filed) for entry in note.entries] == [(text, False), ("next", False)]
    assert [heading.text for heading in note.headings] == ["09:30 [text]"] * 2


def test_a_repeated_key_is_kept_once(standard):
    first, second = (standard.brain().inbox.add("Hello", key="message 7") for _ in range(2))
    assert (second.id, second.run) == (first.id, None)
    assert standard.read(DAY).count("Hello") == 1


def test_an_entry_is_dated_in_the_users_zone(standard):
    captured = standard.brain(timezone="Asia/Tokyo").inbox.add("late", datetime(2026, 3, 11, 20, tzinfo=UTC))
    assert "## 05:00 [text]" in standard.read(captured.path)
    assert captured.path == "daily/2026-03-12.md"


def test_twenty_at_once_into_an_empty_folder_lose_nothing(home):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    adds = [home.start("add", f"thought {n}", "--at", "2026-03-11T09:30", **quiet) for n in range(20)]
    assert [add.wait() for add in adds] == [0] * 20
    assert sorted(entry.text for entry in home.workspace().note(DAY).entries) == sorted(
        f"thought {n}" for n in range(20)
    )


def test_refusals_write_nothing(standard):
    before = standard.snapshot()
    with pytest.raises(ReadOnlyError):
        standard.brain(read_only=True).inbox.add("Hello")
    with pytest.raises(UsageError, match="nothing to capture"):
        standard.brain().inbox.add(" \n")
    with pytest.raises(UsageError, match="at most 1,000,000"):
        standard.brain().inbox.add("x" * 1_000_001)
    assert standard.snapshot() == before


def test_a_vault_that_turns_up_empty_is_taken_for_an_unmounted_disk(standard):
    standard.vault.rename(standard.folder / "unplugged")
    standard.vault.mkdir()
    with pytest.raises(VaultError, match="Is its disk mounted"):
        standard.brain().inbox.add("Hello")


def test_a_damaged_state_costs_no_capture(standard):
    standard.workspace().state.path.write_bytes(b"not a database" * 100)
    standard.brain().inbox.add("Hello")
    assert "Hello" in standard.read(DAY)
    assert "undo history was damaged" in standard.notices[0]


def test_captures_stay_readable_where_the_guess_at_an_encoding_changes(standard):
    file, brain = standard.write(DAY, "Paid £5 at the café\n".encode("cp1252")), standard.brain()
    said = ["Need to email Søren about the piñata", "Need to pay Łukasz 5 € für Müsli"]
    for text in said:
        brain.inbox.add(text)
    assert [entry.text for entry in brain.filing.status().entries] == said
    assert "5 € für Müsli".encode("cp1252") in file.read_bytes()
