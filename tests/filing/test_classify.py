from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondbrain.understanding import rules
from secondbrain.vault.entries import Entry
from tests.support import WEDNESDAY

PHRASINGS = [
    line.replace("\\n", "\n").split(" ", 1)
    for line in Path(__file__).with_name("phrasings.txt").read_text(encoding="utf-8").splitlines()[1:]
]


def read(text, type="text"):
    """What is filed when no task is open, and nobody is there to be answered."""
    found = rules.read(Entry("day.md", 1, 2, WEDNESDAY, type, text, "id", True, False), "unknown")
    found = [each for one in found for each in (one.otherwise if one.tentative or not one.writes else [one])]
    return [intent for intent in found if intent.effect in ("task", "note") and intent.title]


def tasks(text):
    """Each as `title | month-day time | repetition`."""
    whens = [(item, f"{item.due:%m-%d} {item.time or ''}".strip() if item.due else "") for item in read(text)]
    return [" | ".join(filter(None, [item.title, when, item.repeat])) for item, when in whens if item.kind == "task"]


def test_varied_phrasings_give_their_kinds():
    found = [(wanted, "".join(item.kind[0] for item in read(text)), text) for wanted, text in PHRASINGS]
    assert [case for case in found if ("t" in case[1] if case[0] == "-" else case[0] != case[1])] == []


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("Надо завтра позвонить маме. Идея: курс по Python", [("task", "Позвонить маме"), ("idea", "Курс по Python")]),
        ("TIL that SQLite has window functions", [("learning", "SQLite has window functions")]),
        ("We decided to drop the free plan", [("decision", "We decided to drop the free plan")]),
        ("I realised mornings suit me", [("reflection", "I realised mornings suit me")]),
        ("Idea: a pub quiz. Make it short.", [("idea", "A pub quiz")]),
        ("```\nTODO: remove this\n```", []),
        ("> I need to buy a car", []),
        ("- [ ] buy a car", []),
    ],
)
def test_sentences_are_sorted_by_their_wording(text, items):
    assert [(item.kind, item.title) for item in read(text)] == items


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Tomorrow I have to renew the passport", ["Renew the passport | 03-12"]),
        ("I need to, uh, sort out the, um, the pension forms", ["Sort out the pension forms"]),
        ("Call the plumber on Tuesday, no wait, Friday", ["Call the plumber | 03-13"]),
        ("Call mum tomorrow at 3, no, at 4", ["Call mum | 03-12 16:00"]),
        ("Book a table for four, sorry, for six on Saturday", ["Book a table for six | 03-14"]),
        ("I need to email Carl. Sorry, not Carl, Karen.", ["Email Karen"]),
        ("Купить билеты в Казань, ой, то есть в Самару", ["Купить билеты в Самару"]),
        ("I need to do two things: call the bank and pay the rent", ["Call the bank", "Pay the rent"]),
        ("Дела на завтра\n- отправить акт\n- лампочки", ["Отправить акт | 03-12", "Лампочки | 03-12"]),
        ("The fine is unpaid, need to pay it", ["Pay it (The fine is unpaid)"]),
        ("Put the heating on tomorrow", ["Put the heating on | 03-12"]),
        ("Water the ferns every Sunday", ["Water the ferns | 03-15 | every week on Sunday"]),
        ("pay rent 1st of every month", ["Pay rent | 04-01 | every month on the 1st"]),
        ("Pay rent on the twelfth of each month", ["Pay rent | 03-12 | every month on the 12th"]),
        ("Pay rent every 22nd at 9am", ["Pay rent | 03-22 09:00 | every month on the 22nd"]),
        ("Pay rent at the end of every month", ["Pay rent | 03-31 | every month on the last"]),
        ("Pay Al on the first Monday of every month", ["Pay Al | 04-06 | every month on the 1st Monday"]),
        ("Оплатить интернет каждое 5 число", ["Оплатить интернет | 04-05 | every month on the 5th"]),
        ("Send the weekly report", ["Send the weekly report"]),
        ("Мне ещё отчёт надо доделать", ["Доделать отчёт"]),
        ("Fix [[im]] and #dont on im.example", ["Fix [[im]] and #dont on im.example"]),
        ("Review the notes on half 2", ["Review the notes on half 2"]),
        ("dentist thursday", ["Dentist | 03-12"]),
        ("Need to get up at 6 tomorrow", ["Get up | 03-12 06:00"]),
        ("I'll send the deck on Friday", ["Send the deck | 03-13"]),
        ("Note to self: new tyres", ["New tyres"]),
        ("Dentist on Friday at 3", ["Dentist | 03-13 15:00"]),
        ("Get the tap fixed", ["Get the tap fixed"]),
        ("Tengo que llamar al fontanero mañana", ["Llamar al fontanero | 03-12"]),
        ("Ich muss morgen den Arzt anrufen", ["Den Arzt anrufen | 03-12"]),
        ("Il faut que j'appelle Luc demain", ["Appelle Luc | 03-12"]),
        ("À faire : payer le loyer", ["Payer le loyer"]),
        ("Need to pick Al up at 6", ["Pick Al up | 03-11 18:00"]),
        ("I have a dentist appointment on Friday at 9", ["Dentist appointment | 03-13 09:00"]),
    ],
)
def test_a_task_has_a_clean_title_and_the_date_that_was_meant(text, wanted):
    assert tasks(text) == wanted


def test_a_list_under_a_task_is_its_subtasks_and_closing_tags_are_labels():
    [task] = read("Prepare the trip #travel:\n- book the train\n- find a hotel - done\n- pack")
    assert (task.title, task.subtasks, task.labels) == ("Prepare the trip", ("Book the train", "Pack"), ("travel",))


def test_a_note_takes_in_what_is_said_about_it_but_not_the_next_deed():
    decided = "We decided to use Stripe."
    assert [item.quote for item in read(f"{decided} Published the pricing page draft. Good day.")] == [decided]
    assert [item.quote for item in read(f"{decided} Tried it twice.")] == [f"{decided} Tried it twice."]


def test_someone_elses_need_is_not_our_task():
    assert read("I need to buy a car", "forward from: Ann") == []


def test_an_articles_advice_is_no_task_list():
    assert read("Buy good knives. " + "They last for years and years. " * 100) == []


WORDS = sorted({word for _, text in PHRASINGS for word in text.split(" ")} | {",", ":", "-", ".", "\n- ", "no wait,"})


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS), max_size=6), st.sampled_from(PHRASINGS), st.integers(0, 60))
def test_any_words_give_items_that_quote_them(words, phrasing, place):
    text = f"{phrasing[1][:place]} {' '.join(words)} {phrasing[1][place:]}".strip()
    assert all(item.title and item.quote in text for item in read(text))


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("ugh, forgot to pay the electricity bill. do it tomorrow.", "Do it (forgot to pay the electricity bill)"),
        ("Забыл оплатить интернет, надо сделать это завтра", "Сделать это (Забыл оплатить интернет)"),
        ("The form is on my desk. Sign it tomorrow.", "Sign it (The form is on my desk)"),
        ("Idea: a reading club. Need to email Steph about it", "Email Steph about it (A reading club)"),
        ("The tap drips. Need to call her plumber", "Call her plumber"),
        ("gym every monday and thursday at 7", "Gym"),
        ("I was thinking on the walk, what if we had a quiz?", "What if we had a quiz?"),
        ("todo: https://example.org/post", "https://example.org/post"),
    ],
)
def test_a_title_can_be_understood_without_its_entry(text, title):
    assert read(text)[-1].title == title
