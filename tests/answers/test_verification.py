import json

import pytest

from secondbrain.errors import NotFoundError, UsageError

DAY = "## 09:30 [text]\nThe printer charges $120 for the posters.\n\n## 10:00 [text]\nAnn booked the hall. ^sb-1\n"


@pytest.fixture
def vault(home):
    home.write("daily/2026-03-03.md", DAY)
    home.write("Garden.md", "Planted tomatoes along the fence.\n")
    return home


def test_each_sentence_is_checked_against_the_vault(vault):
    before = vault.snapshot()
    text = "On 3 March you noted that Ann booked the hall. The printer charges $210.\n\n- Whales sing."
    result = vault.brain().checking.verify(text)
    assert [(s.supported, s.citations) for s in result.sentences] == [(True, [1]), (False, [2]), (False, [])]
    assert [source.location for source in result.sources] == ["daily/2026-03-03.md:5", "daily/2026-03-03.md:2"]
    assert not result.supported
    assert vault.snapshot() == before


def test_named_sources_are_the_only_ones_read(vault):
    checking = vault.brain().checking
    assert checking.verify("You planted tomatoes.", notes=["garden"]).supported
    assert not checking.verify("Ann booked the hall.", notes=["garden"]).supported


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_file_is_read_however_it_was_saved(home, encoding):
    file = home.folder / "letter.txt"
    file.write_bytes("Здравствуйте!\r\nАнна подписала договор.\r\n".encode(encoding))
    result = home.brain().checking.verify("Анна подписала договор.", files=[file])
    assert result.supported
    assert result.sources[0].location == f"{file}:2"


def test_what_cannot_be_checked_is_refused(vault):
    checking, picture = vault.brain().checking, vault.write("a.png", b"\x89PNG\0\0\0\0\0\0\1")
    with pytest.raises(UsageError, match="no sentence"):
        checking.verify("---")
    with pytest.raises(UsageError, match="the limit is"):
        checking.verify("Whales sing.\n" * 2001)
    with pytest.raises(UsageError, match="not a text file"):
        checking.verify("Whales sing.", files=[picture])
    with pytest.raises(NotFoundError):
        checking.verify("Whales sing.", notes=["Whales"])


def test_the_terminal_shows_footnotes_and_strict_fails(vault):
    shown = vault.run("verify", "--strict", stdin="Ann booked the hall. Bob booked the hall.", code=1).stdout
    assert "✓ Ann booked the hall. [1]\n✗ Bob booked the hall.\n" in shown
    assert "[1] daily/2026-03-03.md:5  Ann booked the hall." in shown


def test_batch_answers_line_by_line_and_names_a_bad_line(home):
    cases = [{"claim": claim, "sources": ["Hello. Ann paid $5."]} for claim in ("Ann paid $5.", "Ann paid $6.")]
    lines = "".join(json.dumps(case) + "\n" for case in cases) + '{"claim": "x", "sources": "y"}\n'
    done = home.run("verify", "--batch", "--json", stdin=lines, code=2)
    first, second = map(json.loads, done.stdout.splitlines())
    assert first == {"supported": True, "quotes": ["Ann paid $5."], "reason": "The source says this."}
    assert not second["supported"]
    assert "Line 3" in done.stderr
