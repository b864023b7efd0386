from secondbrain.language import sentences


def test_sentences_do_not_end_at_abbreviations_or_in_links():
    text = "Dr. Lee paid 3.5 e.g. in cash. See [[v1. Notes]]! Это т.е. всё。好"
    assert sentences.split(text) == ["Dr. Lee paid 3.5 e.g. in cash.", "See [[v1. Notes]]!", "Это т.е. всё。", "好"]


def test_a_german_day_of_the_month_ends_no_sentence():
    assert len(sentences.split("Der Termin ist am 26. November. Sie ist 26. Marie auch.")) == 3
