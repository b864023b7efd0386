import numpy as np

from secondbrain.index.dialogues import ASKS, TELLS, TELLS_OF_ONESELF, of_turns, parts


def test_a_turn_is_cut_into_what_it_tells_and_what_it_asks():
    turns = [
        ("", "Notes from the call."),
        ("Ann", "Ann: That's great! We got ours in May. What breed is yours?"),
        ("Bob", "10:42 Bob: A whippet."),
        ("Ann", "Whippets feel the cold. Wow."),
    ]
    assert list(parts(turns)) == [
        ((1, TELLS_OF_ONESELF), "Ann: We got ours in May."),
        ((1, ASKS), "Ann: What breed is yours?"),
        ((2, TELLS), "Bob: A whippet."),
        ((3, TELLS), "Ann: Whippets feel the cold."),
    ]


def test_a_saved_page_or_one_persons_messages_are_no_dialogue():
    assert not list(parts([("", "site: huts.example"), ("huts.example", "Bring a torch. Is it far? It is not.")]))


def test_a_question_counts_for_its_reply_and_a_statement_for_its_own_turn():
    standing = np.array([0, 0, 0, 4], np.float32)  # three turns, and then one sentence of the second
    assert np.argmax(of_turns(standing, [(1, ASKS)])) == 2
    assert np.argmax(of_turns(standing, [(1, TELLS)])) == 1
