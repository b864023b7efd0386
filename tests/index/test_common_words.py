"""Words that stand in much of a vault are ranked over all of it, though most of their rows are never scored."""

import random
import sqlite3
from contextlib import closing

import pytest

from secondbrain.index import candidates, search, tallies
from secondbrain.index.database import ROW_BITS
from secondbrain.index.query import parse
from secondbrain.index.vocabulary import Vocabulary

WORDS = "meeting budget paper garden window ladder harbour winter parcel".split()


def stored(home):
    home.workspace().index.refresh()
    return closing(sqlite3.connect(home.workspace().cache_dir / "index.db"))


def write_notes(home, chance, numbers):
    for number in numbers:
        lengths = (chance.choice([1, 3, 8, 20, 90]) for _ in range(chance.randint(1, 5)))
        passages = (" ".join(chance.choices([*WORDS, "filler"], [*range(9, 0, -1), 90], k=n)) for n in lengths)
        home.write(f"{number}.md", f"## {chance.choice(WORDS)} notes\n\n" + "\n\n".join(passages))


def test_the_best_match_for_a_common_word_may_be_the_oldest_note(home):
    home.write("2016-01-04.md", "Meeting after meeting, and one more meeting.")
    for number in range(510):
        home.write(f"Log {number}.md", "A long meeting with the staff.\n\nRain.\n\nWind.\n\n" * 40)
    assert home.workspace().index.search(parse("meeting"), 1).hits[0].path == "2016-01-04.md"


def test_a_form_in_a_seldom_used_language_does_not_crowd_out_the_best_match(home, monkeypatch):
    monkeypatch.setattr(candidates, "MOST_ROWS", 10)
    monkeypatch.setattr(search, "CANDIDATE_NOTES", 4)
    home.write("Best.md", "Meeting, meeting, meeting.")
    for number in range(6):
        home.write(f"de {number}.md", "Das Meeting und der Plan.")
    for number in range(80):
        home.write(f"en {number}.md", "A long meeting with the staff about paper.\n\nRain.\n\nWind.\n")
    assert home.workspace().index.search(parse("meeting"), 1).hits[0].path == "Best.md"


@pytest.mark.parametrize("joiner", ["AND", "OR"])
def test_the_notes_are_those_that_scoring_every_row_would_give(home, monkeypatch, joiner):
    monkeypatch.setattr(candidates, "PROMISING", 1)
    monkeypatch.setattr(candidates, "SAMPLED_SHARE", 2)
    write_notes(home, chance := random.Random(1), range(200))
    with stored(home) as db:
        vocabulary = Vocabulary(db)
        for allowed in (None, set(range(0, 200, 7))) * 20:
            terms, wanted = vocabulary.terms(" ".join(chance.sample(WORDS, chance.randint(1, 3)))), chance.randint(1, 3)
            rows = db.execute(
                f"select rowid >> {ROW_BITS} from passages where passages match ? order by rank, rowid desc",
                (f" {joiner} ".join(term.match for term in terms),),
            )
            best = list(dict.fromkeys(note for (note,) in rows if allowed is None or note in allowed))[:wanted]
            found = candidates.Candidates(db, vocabulary, allowed, None, True).by_common(terms, joiner, wanted)
            assert set(best) <= found and len(found) <= wanted + 1


def test_the_counts_that_are_kept_follow_every_change(home, monkeypatch):
    monkeypatch.setattr(tallies, "COMMON", 5)
    monkeypatch.setattr(tallies, "WORTH_KEEPING", 10)
    write_notes(home, chance := random.Random(2), range(40))
    home.workspace().index.refresh()
    write_notes(home, chance, range(35, 43))
    (home.vault / "3.md").unlink()
    with stored(home) as db:
        db.execute("create virtual table temp.counted using fts5vocab (main, passages, row)")
        counted, kept = dict(db.execute("select term, doc from counted")), dict(db.execute("select * from tallies"))
        assert len(kept) > len(WORDS) and kept.items() <= counted.items()
        assert Vocabulary(db).indexed_terms == db.execute("select sum(cnt) from counted").fetchone()[0]
