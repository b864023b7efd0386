"""What lies around the network, and needs none."""

import numpy as np
import pytest

from secondbrain.errors import NotFoundError
from secondbrain.local_models import tagger
from secondbrain.local_models.clauses import LABELS, ROLES, words_at
from secondbrain.understanding.clause_titles import points_elsewhere, title_in
from training import marks


def test_the_corpus_is_well_formed_and_holds_out_a_tenth():
    blocks = marks.blocks()
    assert {block.language for block in blocks} == {"en", "ru", "es", "de", "fr"}
    assert {block.kind for block in blocks} == {"weeks", "diary", "lines", "jobs"}
    assert 0.07 < sum(block.is_held_out for block in blocks) / len(blocks) < 0.13


@pytest.mark.parametrize("line", ["{todo [a}", "{todo a", "{chore [a]}", "[a]", "{todo {done [a]}}"])
def test_a_misplaced_mark_is_refused(line):
    with pytest.raises(ValueError):
        marks.message(line)


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("{todo [return the boots that] don't [fit]}", "return the boots that don't fit"),
        ("{todo [ring] um [Dad]}", "ring Dad"),
        ("{todo [ring Dad] <on Friday> [about the van]}", "ring Dad about the van"),
        ("{todo ^the fine^ came, need to [pay it]}", "pay it (the fine)"),
        ("{todo [take] ^Joan^ [her books]}", "take Joan her books"),
        ("{todo que j['appelle maman]}", "appelle maman"),
        ("{todo out of [tea]}", "out of tea"),
        ("{todo dentist <at 3>}", "dentist"),
    ],
)
def test_a_title_keeps_what_it_needs(line, title):
    message = marks.message(line)
    assert title_in(message.text, message.clauses[0]) == title


def test_a_pronoun_points_elsewhere_and_an_article_does_not():
    assert all(map(points_elsewhere, ["Pay it", "Get it to him", "Оплатить это"]))
    assert not any(map(points_elsewhere, ["Llamar la doctora", "Pay invoice 2", "Pay it (the fine)"]))


def test_one_odd_word_neither_splits_a_clause_nor_changes_its_label():
    text = "must buy tea must ring Al"
    words = [(0, 4), (5, 8), (9, 12), (13, 17), (18, 22), (23, 25)]
    scores = np.zeros((6, len(LABELS + ROLES) + 2), np.float32)
    scores[:, LABELS.index("todo")], scores[1, LABELS.index("done")] = 5, 7
    scores[[1, 2, 4, 5], len(LABELS) + ROLES.index("core")] = scores[[0, 3], len(LABELS)] = 5
    scores[:, -2], scores[3, -1] = 4, 8
    found = tagger.clauses(scores, words)
    assert [(each.label, words_at(text, each.core)) for each in found] == [("todo", "buy tea"), ("todo", "ring Al")]


def test_a_correction_is_a_lesson_until_it_is_undone_or_forgotten(desk):
    desk.file("Need to do yoga at 7.", "Need to feed the sourdough.", "Need to pay the rent.")
    filing = desk.brain.filing
    filing.correct(1, "not a task")
    second = filing.correct(2, "idea")
    filing.correct(3, "friday")
    told = [(each.words, each.was, each.wanted) for each in filing.learned()]
    assert told == [("Feed the sourdough", "task", "idea"), ("Do yoga", "task", "diary")]
    assert "“Do yoga”: diary, not task" in desk.home.run("learned").stdout
    desk.brain.history.undo(second.run)
    assert [each.words for each in filing.learned()] == ["Do yoga"]
    with pytest.raises(NotFoundError):
        filing.unlearn(99)
    assert desk.home.json("learned", "--reset") == {"forgotten": 1} and not filing.learned()
