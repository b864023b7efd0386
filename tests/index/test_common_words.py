"""Words that stand in much of a vault are ranked over all of it."""

import math

import pytest

from secondbrain.index import postings, search
from secondbrain.index.query import parse


def test_the_best_match_for_a_common_word_may_be_the_oldest_note(home):
    home.write("2016-01-04.md", "Meeting after meeting, and one more meeting.")
    for number in range(510):
        home.write(f"Log {number}.md", "A long meeting with the staff.\n\nRain.\n\nWind.\n\n" * 40)
    assert home.workspace().index.search(parse("meeting"), 1).hits[0].path == "2016-01-04.md"


def test_a_form_in_a_seldom_used_language_does_not_crowd_out_the_best_match(home, monkeypatch):
    monkeypatch.setattr(search, "CANDIDATE_NOTES", 4)
    home.write("Best.md", "Meeting, meeting, meeting.")
    for number in range(6):
        home.write(f"de {number}.md", "Das Meeting und der Plan.")
    for number in range(80):
        home.write(f"en {number}.md", "A long meeting with the staff about paper.\n\nRain.\n\nWind.\n")
    assert home.workspace().index.search(parse("meeting"), 1).hits[0].path == "Best.md"


def test_short_passages_with_one_word_do_not_crowd_out_a_long_one_with_all(home, monkeypatch):
    monkeypatch.setattr(search, "CANDIDATE_NOTES", 4)
    home.write("Best.md", "The budget meeting ran late. " + "Rain fell on the roof. " * 3)
    for number in range(30):
        home.write(f"{number}.md", ("Budget." if number < 6 else "Meeting.") + "\n\nRain.\n\nWind." * 9)
    assert home.workspace().index.search(parse("budget meeting"), 4).hits[0].path == "Best.md"


def test_among_equal_notes_the_latest_are_found(home, monkeypatch):
    monkeypatch.setattr(postings, "FIRST_ROWS", 2)
    monkeypatch.setattr(search, "CANDIDATE_NOTES", 4)
    for day in range(10, 30):
        home.write(f"2026-01-{day}.md", "Went swimming.")
    hits = home.workspace().index.search(parse("swimming"), 2).hits
    assert [hit.path for hit in hits] == ["2026-01-29.md", "2026-01-28.md"]


def test_a_filter_reaches_past_any_number_of_better_rows(home, monkeypatch):
    monkeypatch.setattr(postings, "FIRST_ROWS", 2)
    home.write("Archive/Old.md", "One more long meeting with all the staff about paper.")
    for number in range(40):
        home.write(f"{number}.md", "Meeting " * (number + 1))
    assert [hit.path for hit in home.workspace().index.search(parse("meeting path:Archive"), 9).hits] == [
        "Archive/Old.md"
    ]


@pytest.mark.parametrize("enough", [5, 400])
@pytest.mark.parametrize("holders", [range(0, 100, 2), range(50, 100)])
def test_the_notes_that_hold_a_common_word_are_estimated_wherever_they_lie(home, monkeypatch, holders, enough):
    monkeypatch.setattr(postings, "ENOUGH_SAMPLED", enough)
    monkeypatch.setattr(postings, "SAMPLED_SHARE", 5)
    for number in range(100):
        home.write(f"{number:02}.md", ("Meeting.\n\n" if number in holders else "Rain.\n\n") * 3)
    (term,) = home.workspace().index.search(parse("meeting"), 1).terms
    assert term.count == 150 and term.note_weight == pytest.approx(math.log(2), abs=0.05)
