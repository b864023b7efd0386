"""The shapes that the pieces of a date take in every language. A `{name}` stands for a value of `due.toml`.

Each shape comes after a short pattern that must be in the text, so that most are never compiled. Of two shapes that
cover the same words the earlier wins. A group fills the slot of its name, less any figure at the end.
"""

from secondbrain.language.calendar_words import YEAR

SPACE = "(?: |(?<='))"  # none follows the apostrophe of "l'an" or "d'avril"
THE = "(?:{the}" + SPACE + ")?"
NUMBER = r"(?:\d{1,4}|{calendar:number})"
_OF = "(?:{of}" + SPACE + ")?"
_WHICH = "(?:(?P<which>{which}) )?"
_WHICH_AFTER = "(?: (?P<which2>{which_follows}))?"
_ANY_DAY = r"(?:{calendar:ordinal}|\d\d?|{day_in_words})"
_DAY = "(?:{before_day} )?(?P<day>" + _ANY_DAY + ")"
_MONTH = "(?P<month>{calendar:month})"
_PERIOD = "(?P<period>{calendar:unit.weeks}|{calendar:unit.months}|{calendar:unit.years})"
_YEAR = "(?:(?:,? |,? {of} |[-/,])(?P<year>" + YEAR + ")(?: {after_year})?)?"
_PERIOD_OR_MONTH = f"{THE}{_WHICH}(?:{_PERIOD}{_WHICH_AFTER}|{_MONTH}{_YEAR})"
_COUNTED = NUMBER + " ?{calendar:unit}"
_LENGTH = _COUNTED + "(?:,? (?:{and} )?" + _COUNTED + "){0,3}"
_TO = "(?: ?[-–] ?| {range_to} )"
_FIGURES = r"(?P<first>\d\d?)(?P<separator>/|\.(?={dotted_month}))(?P<second>\d\d?)(?![./]\d| ?[ap]m\b| ?%){date_dot}?"

_AT = "(?:(?:{at_or_by}|{around}) )?"
_ANY_HOUR = r"(?!{article}\b)(?:\d\d?|{calendar:number}|{noon}|{midnight}|{one_oclock})"
_HOUR = "(?P<hour>" + _ANY_HOUR + ")"
_HOURS = "(?: ?(?P<hours>{hours}))?"
_HALF = "(?: ?(?P<half>{half}))?"
_MINUTES = r"(?:[0-5]?\d|{minutes})"
_MINUTE_WORD = "(?: {calendar:unit.minutes})?"
_NO_AMOUNT = r"(?![.,:/]\d| ?[%€$£₽]| {amount}\b)"
# A bare time needs a day beside it or the end of a clause. A weak one needs the day.
_BARE = "(?P<bare>)" + _NO_AMOUNT
_WEAK = "(?P<weak>)" + _NO_AMOUNT

Shapes = tuple[tuple[str, str], ...]

DAYS: Shapes = (
    (r"\d{4}", rf"(?P<year>{YEAR})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?:t(?P<hour>\d\d):(?P<minute>\d\d))?"),
    (
        r"\d[./-]\d",
        rf"(?<![\d./])(?P<first>\d\d?)(?P<separator>[./-])(?P<second>\d\d?)(?P=separator)(?P<year>{YEAR}|\d\d)"
        r"(?![./]\d|-\d)",
    ),
    (YEAR + r"\W\D", f"(?P<year>{YEAR})[-/]{_MONTH}[-/]" + r"(?P<day>\d\d?)"),
    (r"\d[./]\d", "{before_figures} " + _FIGURES),
    (r"\d[./]\d", _FIGURES + r"(?=,? (?:{at_or_by} \d|\d\d?(?::\d\d| ?{half}| ?{oclock})))"),
    (
        "{calendar:month}",
        "(?:{makes_a_day} )?" + THE + _DAY + "(?: {day})?(?: {of}" + SPACE + "|[ ./-]?)" + _MONTH + _YEAR,
    ),
    (
        r"\b{calendar:month}\b",
        "(?:(?:{range_from}|{makes_a_day}) )?" + f"{THE}{_DAY}{_TO}{THE}(?P<last_day>{_ANY_DAY}) {_OF}{_MONTH}{_YEAR}",
    ),
    (
        "{calendar:month}",
        "{month_first}" + _MONTH + r"\.?[ /-]?" + THE + _DAY + r"(?![:.]\d|\s?[ap]m)"
        r"(?:(?: ?[-–] ?| {range_through} )\d\d?(?![:.]\d| ?[ap]m| {calendar:month}))?" + _YEAR,
    ),
    (
        r"\d|{calendar:nth}|{day_in_words}",
        THE + r"(?P<day>{calendar:ordinal}|\d\d?(?= {day_of_month_begins}))(?: {day}| {day_of_month})?",
    ),
    (r"\d {of} ", THE + r"(?P<day>\d\d?) {of} (?P<which>{which}) (?P<period>{calendar:unit.months})"),
    (r"\b{makes_a_day} ", "{makes_a_day} " + _DAY + _NO_AMOUNT),
    (
        r"\b(?:{calendar:ordinal}|{calendar:nth}|{last}) ",
        THE
        + "(?P<nth>{calendar:ordinal}|{calendar:nth}|{last}) (?:(?P<weekday>{calendar:weekday})|(?P<weekend>{weekend})"
        "|(?P<counted>{calendar:unit})) "
        "(?:{of_month}" + SPACE + ")?" + _PERIOD_OR_MONTH,
    ),
    (
        "{calendar:weekday}",
        _WHICH + "(?P<weekday>{calendar:weekday})(?P<part>{joined_part_of_day})?" + _WHICH_AFTER + r"(?: (?P<day>\d\d?)"
        r"(?=[.,!]?$|[,.]? {after_weekday_number}\b))?",
    ),
    ("", "(?P<named>{named})"),
    ("{holiday}", "(?P<holiday>{holiday})" + _YEAR),
    ("{weekend}", "(?:{over_the} )?" + _WHICH + "(?P<weekend>{weekend})" + _WHICH_AFTER),
    (r"\b{edge}", "(?:{before_edge} )?" + THE + "(?P<edge>{edge})[ -]?" + _OF + _PERIOD_OR_MONTH),
    (r"\b{which}", THE + "(?P<which>{which}) " + _PERIOD),
    (" {which_follows}", THE + _PERIOD + " (?P<which>{which_follows})"),
    (r"\b{within} ", "{within} (?P<length>{span}|" + _LENGTH + "|{lone_unit}){after_length}?"),
    (" (?:{later}|{relation})", "(?P<length>" + _LENGTH + ") (?:{later}|(?P<relation>{relation}))"),
)

TIMES: Shapes = (
    (
        r"\d(?:[:.]|{hour_sign})\d",
        _AT + r"(?P<hour>\d\d?)(?::|(?P<hours2>{hour_sign})|\.(?=\d\d ?(?:{half}|{hours})))(?P<minute>\d\d)"
        + r"(?::\d\d)?"
        + _HOURS
        + _HALF,
    ),
    ("{half}", _AT + _HOUR + "(?:[ -](?P<minute>[0-5][05]|{minutes}))?" + _HOURS + " ?(?P<half>{half})"),
    ("{oclock}", _AT + _HOUR + " ?(?P<hours>{oclock})(?: (?P<minute>{minutes}))?"),
    (
        "{hours_after_at}",
        "(?:{at_or_by}|{around}) " + _HOUR + " ?(?P<hours>{hours_after_at})(?: (?P<minute>{minutes}))?",
    ),
    ("{noon}|{midnight}", _AT + "(?P<hour>{noon}|{midnight})"),
    (r"\b(?:{at}|{around}) ", "(?:{at}|{around}) " + _HOUR + "(?:[ .-](?P<minute>[0-5][05]|{minutes}))?" + _BARE),
    (r"\b(?!{at} ){at_or_by} ", "{at_or_by} " + _HOUR + _WEAK),
    (r"\d\.\d", r"{before_dotted_time} (?P<hour>\d\d?)\.(?P<minute>[0-5][05])" + _BARE),
    (r"\d\.\d", r"(?<![$€£.,])(?P<hour>\d\d?)\.(?P<minute>[0-5][05])" + _WEAK),
    (
        r"\b{range_from} |\d" + _TO + r"\d|[^\W\d]" + _TO + r"\d",
        r"(?:(?P<opened>{range_from} (?:{hour_article} )?)|{at} (?=\d+ ?[-–])|(?=\d|{noon}))" + _HOUR
        + r"(?:(?:[:.]|{hour_sign})(?P<minute>[0-5]\d))?" + _HOURS + _HALF
        + "(?(opened)" + _TO + "(?:{hour_article} )?|(?: ?[-–] ?| {unopened_range_to} ))"
        + "(?P<last_hour>" + _ANY_HOUR + r")(?:(?:[:.]|{hour_sign})[0-5]\d)?(?: ?(?P<hours2>{hours}))?"
        + "(?: ?(?P<last_half>{half}))?" + _NO_AMOUNT,
    ),
    (
        r"\b{fraction}",
        _AT + "(?P<fraction>{fraction}) ?(?P<hour>" + _ANY_HOUR + "|{coming_hour})" + _HOURS + _HALF + _BARE,
    ),
    (
        " (?:{past}|{short_of}) ",
        "(?:(?:{at_or_by}|{around}) |(?P<weak>))(?:(?P<past>{minutes}|[12]?[05])" + _MINUTE_WORD + " {past}"
        "|(?P<short>{minutes}|[12]?[05])" + _MINUTE_WORD + " {short_of}) (?:(?P<fraction>{fraction}) )?"
        f"{_HOUR}{_HOURS}{_HALF}{_BARE}",
    ),
    (
        " (?:{fraction_after}|{plus}|{minus})",
        "(?:(?:{at_or_by}|{around}) |(?P<weak>))" + _HOUR + _HOURS + " (?:(?P<fraction_after>{fraction_after})"
        "|{plus} (?P<past>" + _MINUTES + ")|{minus} (?P<short>" + _MINUTES + "))" + _HALF,
    ),
    ("{part_of_day}", "{before_part_of_day}?(?P<part>{part_of_day})"),
)  # fmt: skip

# These are dates only in words that are known to say when.
MARKED: Shapes = (
    (r"\d[./]\d", _FIGURES),
    ("{calendar:month}", r"(?!{no_lone_month}\b)" + _WHICH + _MONTH + _WHICH_AFTER + _YEAR),
    (r"\d", r"(?:^|{loosely_at} )(?P<day>2[5-9]|3[01])"),
    (r"\b{loosely_at} ", r"{loosely_at} (?!1[3-9]|[2-9]\d)" + _HOUR + "(?:[ -](?P<minute>[0-5][05]|{minutes}))?"),
    (r"\b{loosely_at} ", r"{loosely_at} (?P<hour>1[3-9]|2[0-3])(?P<weak>)"),
    (" {range_to} ", "{makes_a_day} " + _DAY + _TO + THE + _ANY_DAY + "$"),
    (r"\d{3}", r"(?:{at_or_by} |(?!" + YEAR + r")(?P<weak>))(?P<hour>[012]?\d)(?P<minute>[0-5][05])" + _HOURS + _HALF),
    (r"\d\.\d", r"{at_or_by} (?P<hour>\d\d?)\.(?P<minute>[0-5]\d)"),
    (r"\d[ -]\d", r"(?P<hour>\d\d?)[ -](?P<minute>[0-5][05])(?P<weak>)"),
    ("{minutes}", _HOUR + "[ -](?P<minute>{minutes})"),
    (r"\d", r"(?P<hour>\d\d?)(?P<lone>)"),
)
