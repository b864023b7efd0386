from datetime import date

import pytest

from secondbrain.answers.quoted import quoted_answer


@pytest.fixture
def moved(home):
    home.write(
        "m/old.md",
        '---\ndate: 2026-01-05\nsuperseded_by: "[[new]]"\nsuperseded_on: 2026-02-01\n---\n'
        "The billing database runs on Postgres.\n",
    )
    home.write("m/new.md", "---\ndate: 2026-02-01\n---\nWe moved everything to SQLite.\n")
    return home


def test_the_current_note_comes_first_though_it_lacks_the_words(moved):
    hits = moved.brain().notes.search("billing database").hits
    assert [(hit.path, hit.superseded_by) for hit in hits] == [("m/new.md", None), ("m/old.md", "m/new.md")]


def test_as_of_an_earlier_day_the_old_note_holds(moved):
    hits = moved.brain().notes.search("billing database SQLite", as_of="2026-01-31").hits
    assert [(hit.path, hit.superseded_by) for hit in hits] == [("m/old.md", None)]


def test_an_answer_labels_the_old_fact(moved):
    question = "What does the billing database run on?"
    assert [sentence.text for sentence in quoted_answer(moved.workspace(), question).sentences] == [
        "new — We moved everything to SQLite.",
        "(superseded) old — The billing database runs on Postgres.",
    ]
    then = quoted_answer(moved.workspace(), question, date(2026, 1, 20))
    assert [sentence.text for sentence in then.sentences] == ["old — The billing database runs on Postgres."]


def test_notes_that_replace_each_other_are_both_shown(home):
    home.write("a.md", '---\nsuperseded_by: "[[b]]"\n---\nkiwi\n')
    home.write("b.md", '---\nsuperseded_by: "[[a]]"\n---\nkiwi\n')
    assert {(hit.path, hit.superseded_by) for hit in home.brain().notes.search("kiwi").hits} == {
        ("a.md", None),
        ("b.md", None),
    }
