import numpy as np

from secondbrain.index.contrast import Contrast, unit


def test_what_every_passage_shares_counts_for_less_than_what_one_has():
    chance = np.random.default_rng(0)
    habit, subject = np.eye(64, dtype=np.float32)[:2]
    noise = chance.normal(0, 0.03, (200, 64))
    sample = unit((habit * chance.uniform(0, 2, (200, 1)) + np.eye(64)[2] + noise).astype(np.float32))
    query = unit(np.stack([habit + 0.3 * subject + np.eye(64)[2]]))[0]
    rows = unit(np.stack([habit + np.eye(64)[2], 0.4 * habit + 0.3 * subject + np.eye(64)[2]]))
    usual, telling = rows @ query
    assert usual > telling
    usual, telling = Contrast(sample).to(query)(rows)
    assert telling > 2 and telling > usual


def test_a_vault_of_copies_has_no_passage_that_stands_out():
    sample = np.tile(unit(np.ones((1, 16), np.float32)), (60, 1))
    assert not Contrast(sample).to(sample[0])(sample).round(3).any()
