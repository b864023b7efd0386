"""Each kind of date in free text. All is said on Wednesday 11 March 2026 at 09:00 in Berlin."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from secondbrain.language.due import find_due, read_day
from secondbrain.language.due_pieces import languages_of
from secondbrain.language.periods import find_period

NOW = datetime(2026, 3, 11, 9, tzinfo=ZoneInfo("Europe/Berlin"))
KINDS = {
    "days": {
        "el sábado que viene": "03-14",
        "übernächste Woche": "03-23",
        "le mois prochain": "04-01",
        "am einundzwanzigsten Mai": "05-21",
        "el veintidós de abril": "04-22",
        "le vingt-et-un avril": "04-21",
        "on Tuesday week": "03-24",
        "in 3 business days": "03-16",
        "Thur. Apr 9": "04-09",
        "2026-Jun-08": "06-08",
        "on June twenty two": "06-22",
        "on 20 of next month": "04-20",
        "bis 20.3.": "03-20",
        "bis Do": "03-12",
        "el 3/4": "04-03",
    },
    "counted in a month": {
        "on the second Tuesday in April": "04-14",
        "on the last Friday of the month": "03-27",
        "on the first Monday of the month": "04-06",
        "by the last day of February": "02-28",
        "on the last working day of May": "05-29",
        "в последнюю субботу апреля": "04-25",
        "el último día del mes": "03-31",
        "am zweiten Montag im Juni": "06-08",
        "le premier lundi du mois prochain": "04-06",
    },
    "edges": {
        "mid-April": "04-15",
        "a finales de mayo": "05-31",
        "bis Monatsende": "03-31",
        "avant la mi-avril": "04-15",
        "before the weekend": "03-13",
        "after next week": "03-23",
        "on the Friday before Christmas": "12-18",
    },
    "ranges": {
        "tomorrow 11-1pm": "03-12 11:00",
        "on Friday between 1 and 2.30pm": "03-13 13:00",
        "el lunes entre las 9 y las 11": "03-16 09:00",
        "morgen zwischen 8 und 12": "03-12 08:00",
        "Friday 5 to 6pm": "03-13 17:00",
        "from 30 to 2 May": "04-30",
        "June 4-6": "06-04",
    },
    "spoken times": {
        "tomorrow at twenty to one": "03-12 12:40",
        "tomorrow at nine thirty": "03-12 09:30",
        "morgen um fünf vor halb vier": "03-12 15:25",
        "morgen um dreiviertel elf": "03-12 10:45",
        "mañana a la una menos diez": "03-12 12:50",
        "demain à midi et demi": "03-12 12:30",
        "завтра в полпервого": "03-12 12:30",
        "завтра в полдвенадцатого ночи": "03-12 23:30",
        "завтра в десять минут пятого": "03-12 16:10",
        "завтра без двадцати девять": "03-12 08:40",
        "завтра в час дня": "03-12 13:00",
    },
    "likely hours": {
        "tomorrow at 2.45": "03-12 14:45",
        "Friday 4.15": "03-13 16:15",
        "tomorrow at 04:15": "03-12 04:15",
        "tomorrow at 10": "03-12 10:00",
        "demain à 6h": "03-12 06:00",
        "Freitagabend um 9": "03-13 21:00",
        "mañana por la mañana a las 6": "03-12 06:00",
        "tonight at 1": "03-12 01:00",
        "by midnight on Friday": "03-13 23:59",
    },
    "zones": {
        "tomorrow at 9am PT": "03-12 17:00",
        "on Friday at 8pm EST": "03-14 01:00",
        "on 1 July at 3pm EST": "07-01 21:00",
        "tomorrow at 10:00 UTC+3": "03-12 08:00",
        "завтра в 12:00 по Москве": "03-12 10:00",
        "demain à 10h heure de Londres": "03-12 11:00",
    },
    "mixed": {"завтра at 5pm": "03-12 17:00", "next Monday a las 4": "03-16 16:00"},
}


@pytest.mark.parametrize(("words", "wanted"), [case for kind in KINDS.values() for case in kind.items()])
def test_a_date_is_read_and_taken_out_whole(words, wanted):
    due = find_due(f"Kim {words}", NOW)
    assert (f"{due.day:%m-%d} {due.time or ''}"[:11].strip(), due.rest) == (wanted, "Kim")


@pytest.mark.parametrize(
    "text",
    [
        "spend less on sun cream",
        "lie in the sun",
        "raise the limit from 2 to 3",
        "I am 28.",
        "so what do we do",
        "jar of 2 mayo",
        "una casa junto al mar",
        "estudio mejor por la mañana",
        "la reunión del lunes pasado",
        "llamar a Domingo",
        "guten Morgen, die Sonne scheint",
        "die Notizen vom Montag",
        "appeler mon ami Sam",
        "il en a 3.",
        "платит 500 рублей в час",
        "on the fifth Monday of February 2027",
        "at 3pm IST",
    ],
)
def test_words_that_only_look_like_a_date_set_none(text):
    assert find_due(text, NOW) is None


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("pay 12.50 tomorrow", "pay 12.50"),
        ("Friday first thing", "first thing"),
        ("demain mon frère arrive", "mon frère arrive"),
        ("the scan is now Friday", "the scan is now"),
    ],
)
def test_what_stands_beside_a_day_is_not_drawn_into_it(text, rest):
    due = find_due(text, NOW)
    assert (due.day.day in (12, 13), due.time, due.rest) == (True, None, rest)


def test_a_french_word_is_no_time_zone():
    due = find_due("demain à 15h est annulé", NOW)
    assert (due.time.hour, due.rest) == (15, "est annulé")


def test_a_text_pays_only_for_the_languages_that_it_could_be_in():
    assert [languages_of(text) for text in ("call mum on friday", "el viernes", "в пятницу")] == [
        ("en",),
        ("es",),
        ("ru",),
    ]


def test_a_typed_day_may_be_in_any_language():
    assert {read_day(day, NOW).day for day in ("viernes", "Freitag", "ven", "пт")} == {13}


@pytest.mark.parametrize(
    ("text", "period"),
    [
        ("¿qué hice ayer?", "2026-03-10"),
        ("la semana pasada", "2026-03-02 to 2026-03-08"),
        ("hace tres días", "2026-03-08"),
        ("notas en febrero", "2026-02-01 to 2026-02-28"),
        ("was war letzten Monat?", "2026-02-01 to 2026-02-28"),
        ("seit Montag", "2026-03-09 to 2026-03-11"),
        ("in den letzten 3 Tagen", "2026-03-08 to 2026-03-11"),
        ("am 3. Februar", "2026-02-03"),
        ("qu'ai-je fait hier ?", "2026-03-10"),
        ("l'année dernière", "2025-01-01 to 2025-12-31"),
        ("il y a deux jours", "2026-03-09"),
        ("ces 5 derniers jours", "2026-03-06 to 2026-03-11"),
        ("was steht hier über die Miete?", "None"),
        ("il a été malade", "None"),
    ],
)
def test_periods(text, period):
    assert str(find_period(text, NOW.date())) == period
