"""English and Russian names of months, weekdays, numbers and spans of time: patterns, and their values."""

import re
from datetime import date, timedelta

_MONTHS = (
    r"jan(?:uary)?|январ[ьяею]|янв",
    r"feb(?:ruary)?|феврал[ьяею]|февр?",
    r"mar(?:ch)?|март[аеу]?",
    r"apr(?:il)?|апрел[ьяею]|апр",
    r"may|ма[йяею]",
    r"june?|июн[ьяею]",
    r"july?|июл[ьяею]",
    r"aug(?:ust)?|август[аеу]?|авг",
    r"sep(?:t|tember)?|сентябр[ьяею]|сент?",
    r"oct(?:ober)?|октябр[ьяею]|окт",
    r"nov(?:ember)?|ноябр[ьяею]|нояб?",
    r"dec(?:ember)?|декабр[ьяею]|дек",
)
_WEEKDAYS = (
    r"mon(?:day)?|понедельник[ау]?|пн",
    r"tue(?:s|sday)?|вторник[ау]?|вт",
    r"wed(?:nesday)?|сред[ауые]|ср",
    r"thu(?:r|rs|rsday)?|четверг[ау]?|чт",
    r"fri(?:day)?|пятниц[ауые]|пт",
    r"sat(?:urday)?|суббот[ауые]|сб",
    r"sun(?:day)?|воскресень[еяю]|вс",
)
_UNITS = {
    "minutes": r"min(?:ute)?s?|минут[уы]?|мин",
    "hours": r"h(?:ou)?rs?|час(?:а|ов)?",
    "days": r"days?|день|дн(?:я|ей)|сут(?:ки|ок)",
    "weeks": r"weeks?|wks?|недел[юиьея]",
    "fortnights": r"fortnights?",
    "months": r"months?|месяц(?:а|ев|е)?",
    "years": r"years?|yrs?|год[ау]?|лет",
}
_CARDINALS = (
    "one|an?|один|одну|одного",
    "two|(?:a )?couple(?: of)?|дв[ае]|двух|пару",
    "three|(?:a )?few|три|трех|несколько",
    "four|четыре|четырех",
    "five|пят[ьи]",
    "six|шест[ьи]",
    "seven|сем[ьи]",
    "eight|восемь|восьми",
    "nine|девят[ьи]",
    "ten|десят[ьи]",
    "eleven|одиннадцат[ьи]",
    "twelve|двенадцат[ьи]",
    "thirteen|тринадцать",
    "fourteen|четырнадцать",
    "fifteen|пятнадцать",
    "sixteen|шестнадцать",
    "seventeen|семнадцать",
    "eighteen|восемнадцать",
    "nineteen|девятнадцать",
)
_TENS = ("twenty|двадцать", "thirty|тридцать", "forty|сорок", "fifty|пятьдесят")
_ORDINALS = dict(
    zip(
        [*range(1, 21), 30],
        zip(
            "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth"
            " fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth".split(),
            "перв втор треть четверт пят шест седьм восьм девят десят одиннадцат двенадцат тринадцат четырнадцат"
            " пятнадцат шестнадцат семнадцат восемнадцат девятнадцат двадцат тридцат".split(),
            strict=True,
        ),
        strict=True,
    )
)
_ORDINAL_WORDS = {number: f"{en}|{ru}(?:[ое]го|[ое]му|о?е)" for number, (en, ru) in _ORDINALS.items()}

MONTH = f"(?:{'|'.join(_MONTHS)})"
WEEKDAY = f"(?:{'|'.join(_WEEKDAYS)})"
UNIT = f"(?:{'|'.join(_UNITS.values())})"
_TEN = f"(?:{'|'.join(_TENS)})"
NUMBER = rf"(?:\d{{1,4}}|{_TEN}(?:[ -](?:{'|'.join(_CARDINALS[:9])}))?|{'|'.join(_CARDINALS)})"
ORDINAL = rf"(?:\d\d?(?:st|nd|rd|th|-?го|-?му|-?е)|(?:{_TEN}[ -])?(?:{'|'.join(_ORDINAL_WORDS.values())}))"
DAY = rf"(?:{ORDINAL}|\d\d?)"
YEAR = r"(?:19|20)\d\d"


def month_number(word: str) -> int:
    return next(number for number, names in enumerate(_MONTHS, 1) if re.fullmatch(names, word))


def weekday_number(word: str) -> int:
    """Monday is 0."""
    return next(number for number, names in enumerate(_WEEKDAYS) if re.fullmatch(names, word))


def unit_name(word: str) -> str:
    return next(name for name, names in _UNITS.items() if re.fullmatch(names, word))


def number_value(words: str) -> int:
    """The value of a match of NUMBER, ORDINAL or DAY."""
    if digits := re.match(r"\d+", words):
        return int(digits[0])
    named = [*enumerate(_CARDINALS, 1), *zip((20, 30, 40, 50), _TENS, strict=True), *_ORDINAL_WORDS.items()]
    whole = next((value for value, names in named if re.fullmatch(names, words)), None)
    return whole or sum(map(number_value, re.split("[ -]", words)))


def shift(day: date, count: int, unit: str) -> date:
    """`day` moved by whole days, weeks, fortnights, months or years."""
    if unit in ("months", "years"):
        from dateutil.relativedelta import relativedelta

        return day + relativedelta(months=count * (12 if unit == "years" else 1))
    return day + timedelta(days=count * {"days": 1, "weeks": 7, "fortnights": 14}[unit])


def bounds(day: date, unit: str) -> tuple[date, date]:
    """The first and last day of the week, month or year that holds `day`. Weeks start on Monday."""
    starts = {"weeks": day - timedelta(days=day.weekday()), "months": day.replace(day=1), "years": date(day.year, 1, 1)}
    return starts[unit], shift(starts[unit], 1, unit) - timedelta(days=1)
