from secondbrain.language import sentences


def test_sentences_do_not_end_at_abbreviations_or_in_links():
    text = "Dr. Lee paid 3.5 e.g. in cash. See [[v1. Notes]]! Это т.е. всё。好"
    assert sentences.split(text) == ["Dr. Lee paid 3.5 e.g. in cash.", "See [[v1. Notes]]!", "Это т.е. всё。", "好"]
