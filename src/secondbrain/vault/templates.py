"""Fill a template as Obsidian, Periodic Notes and Templater would. No script is run, and no code is left behind."""

import ast
import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from secondbrain.vault import markdown
from secondbrain.vault.moment import ENGLISH, WEEKDAYS, Locale, format_moment, read_moment
from secondbrain.vault.obsidian import ISO_DAY

_GAP = "\x01"  # where a command stood that we could not fill
_COMMAND = re.compile(r"<%(?P<before>[-_]?)(?P<kind>[*+~]?)(?P<code>.*?)(?P<after>[-_]?)%>|<%[^\n]*", re.DOTALL)
_VARIABLE = re.compile(r"\{\{([^{}\n]*+)\}\}")
_DATE_VARIABLE = re.compile(r"(?i)\s*([a-z]+)\s*(?:([+-]\d{1,6})([yqmwdhs]))?\s*(?::(.*))?")
_SCRIPT_TEXT = re.compile(r"""(["'`])(?:\\.|(?!\1).)*+\1|//[^\n]*""", re.DOTALL)
_UNITS = {"y": "years", "Q": "quarters", "M": "months", "w": "weeks", "d": "days"}
_UNITS |= {"h": "hours", "m": "minutes", "s": "seconds"}


@dataclass(frozen=True)
class Filling:
    """What a template may ask about the note that it becomes."""

    path: str
    title: str
    moment: datetime
    locale: Locale = ENGLISH
    day_format: str = ISO_DAY  # for links to other days
    date_format: str = ISO_DAY  # for a bare {{date}}
    time_format: str = "HH:mm"


@dataclass(frozen=True)
class Filled:
    text: str
    left_out: list[str]  # the commands and variables that only Obsidian can fill


class _UnknownError(Exception):
    """More than a plain date or title command."""


def fill(template: str, filling: Filling, kept: Collection[str] = ()) -> Filled:
    """The variables named in `kept` stay, for the caller to fill."""
    left_out: list[str] = []
    masked = markdown.mask_code(template)

    def variable(match: re.Match[str]) -> str:
        try:
            return match[0] if match[1].strip().lower() in kept else _variable(match[1], filling)
        except (_UnknownError, OverflowError, ValueError):
            if masked[match.start()] == markdown.CODE:  # such as a Tasks query's own {{query.file.path}}
                return match[0]
            left_out.append(match[0])
            return _GAP

    text = _with_commands(_VARIABLE.sub(variable, template), filling, left_out)
    return Filled(_without_gaps(text), left_out)


def _variable(text: str, filling: Filling) -> str:
    if not (match := _DATE_VARIABLE.fullmatch(text)):
        raise _UnknownError
    name, moment, locale = match[1].title(), _plain(filling.moment), filling.locale
    if name == "Title":
        return filling.title
    if name in WEEKDAYS:
        moment += timedelta(days=(WEEKDAYS.index(name) + 1 - locale.first_weekday) % 7 - locale.weekday(moment))
    elif name in ("Yesterday", "Tomorrow"):
        moment += timedelta(days=1 if name == "Tomorrow" else -1)
    elif name not in ("Date", "Time"):
        raise _UnknownError
    usual = {"Date": filling.date_format, "Time": filling.time_format}.get(name, filling.day_format)
    if match[2]:
        moment, usual = _shifted(moment, int(match[2]), match[3]), usual if name == "Time" else filling.day_format
    return format_moment((match[4] or "").strip() or usual, moment, locale)


def _with_commands(text: str, filling: Filling, left_out: list[str]) -> str:
    """Text within a script's `if` or loop goes with the script: we cannot know whether it is for today."""
    result, done, depth = "", 0, 0
    for command in _COMMAND.finditer(text):
        result += text[done : command.start()] if depth == 0 else ""
        result = {"_": result.rstrip(), "-": result.removesuffix("\n")}.get(command["before"], result)
        code, done = command["code"], command.end()
        try:
            if code is None or command["kind"] == "*" or depth:
                raise _UnknownError
            result += _text(_Expression(filling).value(ast.parse(code.strip().rstrip(";"), mode="eval").body))
        except (_UnknownError, SyntaxError, ValueError, OverflowError, RecursionError, MemoryError):
            left_out.append(" ".join(command[0].split()))
            result += _GAP
        if command["kind"] == "*":
            bare = _SCRIPT_TEXT.sub("", code)
            depth = max(depth + bare.count("{") - bare.count("}"), 0)
        if command["after"]:
            done = (
                len(text) - len(text[done:].lstrip()) if command["after"] == "_" else done + text.startswith("\n", done)
            )
    return result + text[done:]


def _without_gaps(text: str) -> str:
    """A link with a piece missing would lead nowhere, and a line with only its marker left says nothing."""
    if _GAP not in text:
        return text
    text = re.sub(rf"!?\[\[[^\[\]\n{_GAP}]*+{_GAP}[^\[\]\n]*+\]\]", _GAP, text)
    lines = (line for line in text.split("\n") if _GAP not in line or re.search(r"\w", line))
    return "\n".join(line.replace(_GAP, "").rstrip() if _GAP in line else line for line in lines).lstrip("\n")


class _Expression:
    """Works out a Templater command that only asks for a date or the note's name.

    Such a command is also valid Python, so `ast` can parse it. The tree is looked at, and never run.
    """

    def __init__(self, filling: Filling) -> None:
        self._filling = filling
        self._now = _plain(filling.moment)

    def value(self, node: ast.expr) -> object:
        match node:
            case ast.Constant(value=str() | int() as value):
                return value
            case ast.Name(id="true" | "false" | "undefined" | "null" as word):
                return {"true": True, "false": False}.get(word)
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=ast.Constant(value=int() as number)):
                return -number if isinstance(sign, ast.USub) else number
            case ast.BinOp(left=left, op=ast.Add(), right=right) if isinstance(first := self.value(left), str):
                return first + _text(self.value(right))
            case ast.Attribute() if ast.unparse(node) == "tp.file.title":
                return self._filling.title
            case ast.Call(func=function, args=arguments, keywords=[]):
                values = [self.value(argument) for argument in arguments]
                if re.fullmatch(
                    r"tp\.(date|file)\.\w+|(window\.|tp\.obsidian\.)?moment", name := ast.unparse(function)
                ):
                    return self._function(name.removeprefix("tp.").replace("obsidian.", "window."), values)
                if isinstance(function, ast.Attribute):
                    return self._method(self.value(function.value), function.attr, values)
        raise _UnknownError

    def _function(self, name: str, values: list[object]) -> object:
        pattern, second, reference, reference_format = [*values, None, None, None, None][:4]
        folder = self._filling.path.rpartition("/")[0]
        match name:
            case "date.now":
                return self._written(_offset(self._read(reference, reference_format), second), pattern)
            case "date.tomorrow" | "date.yesterday":
                return self._written(_offset(self._now, 1 if name == "date.tomorrow" else -1), pattern)
            case "date.weekday":
                return self._written(
                    self._method(self._read(reference, reference_format), "weekday", [second]), pattern
                )
            case "file.creation_date" | "file.last_modified_date":
                return self._written(self._now, pattern or "YYYY-MM-DD HH:mm")
            case "file.folder":
                return folder if pattern else folder.rpartition("/")[2]
            case "file.path" if pattern:
                return self._filling.path
            case "file.cursor":
                return ""
            case "moment" | "window.moment":
                return self._read(pattern, second)
        raise _UnknownError

    def _method(self, subject: object, name: str, values: list[object]) -> object:
        match subject, name, values:
            case datetime(), "format", [str() as pattern]:
                return self._written(subject, pattern)
            case datetime() as moment, "add" | "subtract", [int() as count, str() as unit]:
                return _shifted(moment, count if name == "add" else -count, unit)
            case datetime() as moment, "weekday" | "isoWeekday" | "day", [int() as number]:
                now = {"isoWeekday": moment.isoweekday(), "day": moment.isoweekday() % 7}
                return moment + timedelta(days=number - now.get(name, self._filling.locale.weekday(moment)))
            case datetime() as moment, "startOf" | "endOf", [str() as unit]:
                start = self._start_of(moment, unit)
                return (
                    start if name == "startOf" else _shifted(start, 1, unit.removeprefix("iso")) - timedelta(seconds=1)
                )
            case datetime(), "clone", []:
                return subject
            case str() as text, "slice" | "substring", [int() as start]:
                return text[start:]
            case str() as text, "slice" | "substring", [int() as start, int() as end]:
                return text[start:end]
        raise _UnknownError

    def _start_of(self, moment: datetime, unit: str) -> datetime:
        days = {"day": 0, "week": self._filling.locale.weekday(moment), "isoWeek": moment.weekday()}
        days |= {"month": moment.day - 1, "year": moment.timetuple().tm_yday - 1}
        if unit not in days:
            raise _UnknownError
        return datetime(moment.year, moment.month, moment.day) - timedelta(days=days[unit])

    def _read(self, reference: object, pattern: object) -> datetime:
        if reference is None:
            return self._now
        if found := read_moment(_text(pattern or ISO_DAY), _text(reference)):
            return found
        if reference == self._filling.title:  # Moment overlooks what else the name holds, and it is this day's
            return datetime(self._now.year, self._now.month, self._now.day)
        raise _UnknownError

    def _written(self, moment: object, pattern: object) -> str:
        assert isinstance(moment, datetime)
        return format_moment(_text(pattern or ISO_DAY), moment, self._filling.locale)


def _plain(moment: datetime) -> datetime:
    """Late at night, the note's day with the clock's time."""
    return datetime.combine(moment.date(), moment.timetz())


def _text(value: object) -> str:
    if type(value) not in (str, int):
        raise _UnknownError
    return str(value)


def _offset(moment: datetime, offset: object) -> datetime:
    """By a number of days, or by a duration such as `P-1M`."""
    if offset is None or isinstance(offset, int):
        return moment + timedelta(days=offset or 0)
    if not (match := re.fullmatch(r"([+-]?)P((?:[+-]?\d+[YMWD])*)(?:T((?:[+-]?\d+[HMS])+))?", _text(offset))):
        raise _UnknownError
    for count, unit in re.findall(r"([+-]?\d+)(\D)", match[2] + (match[3] or "").lower()):
        moment = _shifted(moment, int(count) * int(f"{match[1]}1"), unit)
    return moment


def _shifted(moment: datetime, count: int, unit: str) -> datetime:
    """As in Moment, `M` is a month and `m` a minute."""
    from dateutil.relativedelta import relativedelta

    name = _UNITS.get(unit) or _UNITS.get(unit.swapcase()) or unit.lower().removesuffix("s") + "s"
    if name in ("years", "quarters", "months"):
        return moment + relativedelta(months=count * {"years": 12, "quarters": 3, "months": 1}[name])
    if name not in _UNITS.values():
        raise _UnknownError
    return moment + timedelta(**{name: count})
