"""Days and times as the Reminder and Kanban plugins write them on a task's line, in the user's own formats.

Reminder: `(@2026-03-13 09:00)`, `⏰ 2026-03-13 09:00`, `[reminder:: 2026-03-13 09:00]` and `📅 2026-03-13 09:00`.
Kanban: `@{2026-03-13}` or `@[[2026-03-13]]`, and `@@{09:00}`.
"""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from functools import cached_property
from typing import Literal

from secondbrain.tasks.kanban import Board
from secondbrain.vault import moment
from secondbrain.vault.checkboxes import Checkbox
from secondbrain.vault.moment import Locale
from secondbrain.vault.obsidian import ISO_DAY, KANBAN, REMINDER, Obsidian, text_in

_ISO_MOMENT = f"{ISO_DAY} HH:mm"
_DAY, _CLOCK = r"\d{4}-\d\d-\d\d", r" \d\d?:\d\d"
_SIGN = re.compile(rf"\(@|@[{{\[]|⏰\W*{_DAY}|📅\W*{_DAY}{_CLOCK}|reminder::")  # most lines have none
_SIGNED = r" ?(?P<open>%s)(?P<value>%s)(?P<close>%s)"


@dataclass(frozen=True)
class Stamp:
    kind: Literal["alarm", "due", "day", "clock"]  # `due` has both a day and a time
    day: date | None
    clock: time | None
    formats: tuple[str, str]  # without a time, and with one
    around: tuple[str, str]
    value: str = ""  # as it stands between those
    span: tuple[int, int] = (0, 0)  # with the space before it

    def written(self, day: date | None, clock: time | None) -> str:
        """Nothing, if what it needs has been taken away."""
        if (clock if self.kind == "clock" else day) is None:
            return ""
        at = datetime.combine(day or date.min, clock or time())
        value = moment.format_moment(self.formats[clock is not None], at, self._locale)
        if self.kind == "alarm" and "[[" in self.value:  # the day links to its daily note
            linked = moment.format_moment(self.formats[0], at, self._locale)
            value = value.replace(linked, f"[[{linked}]]")
        close = self.around[1].replace(self.value.replace(" ", "%20") or "\n", value.replace(" ", "%20"))
        return f" {self.around[0]}{value}{close}"

    @property
    def _locale(self) -> Locale:
        """The one that it was written in."""
        pattern, at = self.formats[self.clock is not None], datetime.combine(self.day or date.min, self.clock or time())
        locales = map(Locale, moment.locale_codes() if moment.depends_on_locale(pattern) else [])
        return next((each for each in locales if moment.format_moment(pattern, at, each) == self.value), Locale())


class Stamps:
    def __init__(self, obsidian: Obsidian, board: Board | None = None) -> None:
        self._obsidian = obsidian
        self._board = board

    def find(self, text: str) -> list[Stamp]:
        """One that is no real day is left among the words."""
        if self._board is None and not _SIGN.search(text):
            return []
        found = (
            self._read(replace(blank, around=(match["open"], match["close"]), value=match["value"], span=match.span()))
            for pattern, blank in self._kinds
            for match in pattern.finditer(text)
        )
        return sorted(filter(None, found), key=lambda stamp: stamp.span)

    def new(self, kind: Literal["day", "clock"]) -> Stamp:
        """For a card that has none yet."""
        blank = next(blank for _, blank in self._kinds if blank.kind == kind)
        is_linked = kind == "day" and self._kanban.get("link-date-to-daily-note") in (True, "true")
        return replace(blank, around=(blank.around[0][:-1] + "[[", "]]")) if is_linked else blank

    def rings_at(self, alarm: Stamp) -> datetime:
        assert alarm.day
        usual = moment.read_clock("H:mm", text_in(self._reminder, "reminderTime")) or time(9)
        return datetime.combine(alarm.day, alarm.clock or usual)

    def _read(self, stamp: Stamp) -> Stamp | None:
        if stamp.kind == "clock":
            clocks = (
                moment.read_clock(pattern, stamp.value.strip()) for pattern in (stamp.formats[1], "H:mm", "h:mm a")
            )
            return next((replace(stamp, clock=clock) for clock in clocks if clock is not None), None)
        value = re.sub(r"\[\[|\]\]", "", stamp.value).strip()
        # One that was typed by hand, or before the format was changed, is most likely in the usual form.
        for formats in dict.fromkeys((stamp.formats, (ISO_DAY, _ISO_MOMENT))):
            for has_clock, pattern in enumerate(formats):
                if at := moment.read_moment(pattern.replace("HH", "H"), value):
                    return replace(stamp, day=at.date(), clock=at.time() if has_clock else None, formats=formats)
        return None

    @cached_property
    def _reminder(self) -> object:
        return self._obsidian.saved(REMINDER).get("settings")

    @cached_property
    def _kanban(self) -> dict[str, object]:
        return self._obsidian.saved(KANBAN) | (self._board.settings if self._board else {})

    @cached_property
    def _kinds(self) -> list[tuple[re.Pattern[str], Stamp]]:
        obsidian, usual = self._obsidian, (ISO_DAY, _ISO_MOMENT)
        own = text_in(self._reminder, "dateFormat") or ISO_DAY, text_in(self._reminder, "dateTimeFormat") or _ISO_MOMENT
        natural, templates = obsidian.plugin("nldates-obsidian"), obsidian.file("templates.json")
        days = [(self._kanban, "date-format"), (obsidian.file("daily-notes.json"), "format")]
        day = _first([*days, (natural, "format"), (templates, "dateFormat")], ISO_DAY)
        clock = _first([(self._kanban, "time-format"), (natural, "timeFormat"), (templates, "timeFormat")], "HH:mm")
        on, at = _first([(self._kanban, "date-trigger")], "@"), _first([(self._kanban, "time-trigger")], "@@")
        card_day, start = Stamp("day", None, None, (day, day), (on + "{", "}")), rf"(?<![^\s>]){re.escape(on)}"
        alarm = Stamp("alarm", None, None, usual, ("", ""))
        kinds = [
            ((r"\(@", r"[^()\n]{1,60}", r"\)"), replace(alarm, formats=own)),
            (("⏰\ufe0f? ?", f"{_DAY}(?:{_CLOCK})?", ""), alarm),
            ((r"[\[(]reminder:: ?", f"{_DAY}(?:{_CLOCK})?", r"[\])]"), alarm),
            (("📅\ufe0f? ?", _DAY + _CLOCK, r"(?!\S)"), replace(alarm, kind="due")),
            ((start + r"\{", r"[^{}\n]{1,60}", r"\}"), card_day),
            ((start + r"\[\[", r"[^\[\]\n]{1,60}", r"\]\]"), card_day),
            ((start + r"\[", r"[^\[\]\n]{1,60}", r"\]\([^()\s]{1,200}\)"), card_day),
            (
                (re.escape(at) + r"\{", r"[^{}\n]{1,20}", r"\}"),
                Stamp("clock", None, None, (clock, clock), (at + "{", "}")),
            ),
        ]
        return [(re.compile(_SIGNED % parts), blank) for parts, blank in kinds]


def rewritten(box: Checkbox, new: dict[Stamp, str]) -> Checkbox:
    """With each of these stamps replaced by its text."""
    text = box.text
    for stamp in sorted(new, key=lambda stamp: stamp.span, reverse=True):
        start, end = stamp.span
        text = text[:start] + new[stamp] + text[end:]
    return Checkbox(text, box.line)


def _first(places: list[tuple[dict[str, object], str]], usual: str) -> str:
    return next((said for settings, key in places if (said := text_in(settings, key))), usual)
