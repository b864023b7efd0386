from datetime import date

import pytest

from secondbrain.errors import UsageError
from secondbrain.language.due import find_due, read_day
from secondbrain.language.periods import find_period
from tests.support import WEDNESDAY


@pytest.mark.parametrize(
    ("text", "day", "time"),
    [
        ("call Sam on Friday", "2026-03-13", None),
        ("call Sam on Wednesday", "2026-03-18", None),
        ("call Sam next Monday at 4", "2026-03-16", "16:00"),
        ("call Sam after Friday", "2026-03-14", None),
        ("call Sam after New Year", "2027-01-02", None),
        ("call Sam in two weeks", "2026-03-25", None),
        ("call Sam by the end of the month", "2026-03-31", None),
        ("call Sam on January 5th", "2027-01-05", None),
        ("call Sam at 8am", "2026-03-12", "08:00"),
        ("call Sam послезавтра в 10:30", "2026-03-13", "10:30"),
        ("call Sam до 15 апреля", "2026-04-15", None),
        ("call Sam через неделю", "2026-03-18", None),
        ("call Sam by Thursey", "2026-03-12", None),
        ("call Sam tommorow at 4", "2026-03-12", "16:00"),
        ("call Sam next wensday", "2026-03-18", None),
        ("call Sam firday", "2026-03-13", None),
        ("call Sam on 3 Apirl", "2026-04-03", None),
        ("call Sam by Febuary 2nd", "2027-02-02", None),
        ("call Sam в пятнцу", "2026-03-13", None),
        ("call Sam до 20 мрата", "2026-03-20", None),
    ],
)
def test_due_dates_count_from_the_moment_of_speaking(text, day, time):
    due = find_due(text, WEDNESDAY)
    assert (str(due.day), due.time and f"{due.time:%H:%M}", due.rest) == (day, time, "call Sam")


@pytest.mark.parametrize(
    "text",
    ["read Friday's notes", "meet on the 5th floor", "buy Christmas presents", "pay by 03/04", "see [[2026-04-01]]"],
)
def test_names_and_ambiguous_dates_set_no_date(text):
    assert find_due(text, WEDNESDAY) is None


@pytest.mark.parametrize(
    "text",
    [
        "by Tursday",
        "a print by Frida",
        "put it on sturdy",
        "bet on 1 match",
        "яйца на завтрак",
        "стол на четверых",
        "Apirl",
    ],
)
def test_a_word_near_two_days_or_with_a_meaning_of_its_own_sets_no_date(text):
    assert find_due(text, WEDNESDAY) is None


def test_a_slip_that_sets_no_date_is_left_as_it_was_typed():
    assert find_due("file the notes from firday, by Monday", WEDNESDAY).rest == "file the notes from firday"


def test_a_typed_day_follows_the_date_order_or_is_refused():
    assert read_day("03/04", WEDNESDAY, "dmy") == date(2026, 4, 3)
    with pytest.raises(UsageError, match="Cannot read 'someday'"):
        read_day("someday", WEDNESDAY)


@pytest.mark.parametrize(
    ("text", "period"),
    [
        ("what did I write last week?", "2026-03-02 to 2026-03-08"),
        ("plans in March", "2026-03-01 to 2026-03-31"),
        ("plans in June", "2025-06-01 to 2025-06-30"),
        ("between May and July 2023", "2023-05-01 to 2023-07-31"),
        ("что было вчера", "2026-03-10"),
        ("с понедельника", "2026-03-09 to 2026-03-11"),
        ("we may march on", "None"),
    ],
)
def test_periods_lie_in_the_past(text, period):
    assert str(find_period(text, WEDNESDAY.date())) == period
