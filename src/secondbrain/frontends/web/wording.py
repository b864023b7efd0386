"""The page's own words. The English text is the key in each language's `web.po`."""

import re
from collections.abc import Iterable
from datetime import date, datetime
from functools import cache
from pathlib import Path

from starlette.requests import Request

from secondbrain.config import filing
from secondbrain.language.lexicon import USUAL, languages
from secondbrain.language.messages import Messages

COOKIE = "brain_language"
STATIC = Path(__file__).with_name("static")
# A sentence that sends the reader to a terminal for something that the page has a screen or a button for.
_ADVICE = re.compile(
    r"(?:^|(?<=[.!?]) )(?:[^.!?`]|`[^`]*`)*?"
    r"`brain (?:log|undo|tasks|report|process|correct|repair|config set (?:github|slack|zendesk)_(?:token|url))\b"
    r"[^`]*`[^.!?]*[.!?]?"
)


class Words:
    """Call it with a text of the page, and the values for its braces. `count` chooses the plural form."""

    def __init__(self, language: str, today: date) -> None:
        self.language, self._today = language, today
        self._own, self._reports = Messages("web", language), Messages("reports", language)

    def __call__(self, text: str, /, **values: object) -> str:
        return self._own(text, **values)

    def day(self, day: date) -> str:
        day = day.date() if isinstance(day, datetime) else day
        near = {-1: self("Yesterday"), 0: self("Today"), 1: self("Tomorrow")}.get((day - self._today).days)
        return near or self._reports.day(day, self._today)

    def weekday(self, day: date) -> str:
        return self("Monday Tuesday Wednesday Thursday Friday Saturday Sunday").split()[day.weekday()]

    def date(self, day: date) -> str:
        """Such as `11 March`, with the year if it is another."""
        if day.year != self._today.year:
            return self._reports.dated(day, "long day pattern")
        return self("{day} {month}", day=day.day, month=self._reports("months").split()[day.month - 1])

    def repeats(self) -> dict[str, str]:
        """The common rules, which a task's line has in English."""
        names = (self("Daily"), self("On weekdays"), self("Weekly"), self("Monthly"), self("Yearly"))
        return dict(zip((f"every {unit}" for unit in ("day", "weekday", "week", "month", "year")), names, strict=True))

    def of_report(self, key: str, **values: object) -> str:
        """What the reports already have a word for, such as a kind of item."""
        return self._reports(key, **values)

    def of_core(self, message: str) -> str:
        """An error from below the page, which is in English. The one that is met in everyday use is translated."""
        is_outdated = message == "That has changed since it was shown, so nothing was done."
        return (
            self("That has changed since it was shown, so nothing was done.")
            if is_outdated
            else without_commands(message)
        )

    def for_scripts(self) -> dict[str, str]:
        """With their braces left for the script to fill."""
        return {text: self(text, **{name: f"{{{name}}}" for name in re.findall(r"{(\w+)}", text)}) for text in _said()}


def words_for(request: Request) -> Words:
    """In the language chosen on the page, else that set for reports, else the browser's."""
    brain = request.app.state.brain
    accepted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "").lower())
    wanted = [request.cookies.get(COOKIE), brain.settings[filing.REPORT_LANGUAGE], *accepted]
    return Words(next((code for code in wanted if code in names()), USUAL), brain.today())


@cache
def names() -> dict[str, str]:
    """Each language as it calls itself."""
    return {code: Messages("web", code)("English") for code in languages()}


def for_the_page(notices: Iterable[str]) -> list[str]:
    """Where a new vault lies is for the server's own output, which has said so."""
    return [without_commands(each) for each in dict.fromkeys(notices) if not each.startswith("Started a new vault")]


def without_commands(message: str) -> str:
    return _ADVICE.sub("", message).strip() or message


@cache
def _said() -> list[str]:
    scripts = (file.read_text(encoding="utf-8") for file in sorted(STATIC.glob("*.js")))
    return [text for script in scripts for text in re.findall(r'\b_\("([^"]+)"', script)]
