"""Words that are known to say when, repeats and moves. All is said on Wednesday 11 March 2026 at 09:00."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from secondbrain.understanding.dates import read_marked, read_timing
from secondbrain.understanding.details import read_when, take_details

NOW = datetime(2026, 3, 11, 9, tzinfo=ZoneInfo("Europe/Berlin"))
CURRENT = date(2026, 3, 20)


def spelt(timing):
    return timing and " ".join(filter(None, (f"{timing.due:%m-%d}", timing.time, timing.repeat)))


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("sat", "03-14"),
        ("28th", "03-28"),
        ("tues 4.30", "03-17 16:30"),
        ("um sometime this week", "03-13"),
        ("eom", "03-31"),
        ("in May", "05-01"),
        ("thursady at 930", "03-12 09:30"),
        ("Monday to Friday", "03-16"),
        ("two days before the 20th", "03-18"),
        ("today at 8", "03-11 20:00"),
        ("3pm tomorrow EST", "03-12 20:00"),
        ("el miercoles a las 5", "03-18 17:00"),
        ("antes del 25", "03-25"),
        ("mar 10:30", "03-17 10:30"),
        ("bis Ende der Woche", "03-13"),
        ("am 23.", "03-23"),
        ("Mi 10:30", "03-18 10:30"),
        ("naechste Woche Dienstag", "03-17"),
        ("d’ici lundi", "03-16"),
        ("le 18 à 9h", "03-18 09:00"),
        ("sam 14h", "03-14 14:00"),
        ("на двадцать шестое", "03-26"),
        ("к пятнице вечером", "03-13"),
        ("every night at nine", "03-11 21:00 every day"),
        ("Mondays and Fridays", "03-13 every week on Monday, Friday"),
        ("every week starting next Tuesday", "03-17 every week"),
    ],
)
def test_marked_words_are_read_leniently(words, wanted):
    assert spelt(read_marked(words, NOW, "unknown")) == wanted


@pytest.mark.parametrize(
    "words",
    [
        "",
        "on",
        "before the frost",
        "the Sunday after",
        "the Friday before the launch",
        "two days before",
        "a Friday in May",
        "Thursday or Friday",
        "tomorrow, Monday",
        "sat 10",
        "the 3rd to Friday 5 June",
        "31 April",
        "3/4",
        "10.05",
        "3pm IST",
        "at 25",
        "every day until Friday",
        "every Monday at 11pm PST",
        "every 8 hours",
        "at " * 500,
    ],
)
def test_what_is_not_understood_whole_is_not_read(words):
    assert read_marked(words, NOW, "unknown") is None


@pytest.mark.parametrize("read", [read_marked, read_when])
@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("al viernes", "03-13"),
        ("a mañana", "03-12"),
        ("auf Montag", "03-16"),
        ("auf den 25.", "03-25"),
        ("à lundi", "03-16"),
        ("au 25", "03-25"),
        ("de deux jours", "03-22"),
        ("d'une semaine", "03-27"),
        ("um eine Woche", "03-27"),
        ("dos días antes", "03-18"),
        ("на день раньше", "03-19"),
        ("a las 5", "03-20 17:00"),
        ("auf 16 Uhr", "03-20 16:00"),
        ("à 15h", "03-20 15:00"),
    ],
)
def test_a_move_counts_from_the_present_day_of_its_task(read, words, wanted):
    assert spelt(read(words, NOW, "unknown", CURRENT)) == wanted


def test_the_old_time_of_a_move_starts_no_range():
    assert take_details("the call from 3 to 5pm").when == "to 5pm"


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("cada lunes a las 9", "03-16 09:00 every week on Monday"),
        ("los martes y jueves", "03-12 every week on Tuesday, Thursday"),
        ("el 5 de cada mes", "04-05 every month on the 5th"),
        ("jeden Montag", "03-16 every week on Monday"),
        ("freitags", "03-13 every week on Friday"),
        ("alle zwei Wochen", "03-11 every 2 weeks"),
        ("jeden ersten Montag im Monat", "04-06 every month on the 1st Monday"),
        ("jeden Abend um 8", "03-11 20:00 every day"),
        ("tous les lundis", "03-16 every week on Monday"),
        ("un jeudi sur deux", "03-12 every 2 weeks on Thursday"),
        ("10 числа каждого месяца", "04-10 every month on the 10th"),
    ],
)
def test_repeats(words, wanted):
    timing = read_timing(f"Kim {words}", NOW, "unknown")
    assert (spelt(timing), timing.rest) == (wanted, "Kim")
    assert spelt(read_marked(words, NOW, "unknown")) == wanted
