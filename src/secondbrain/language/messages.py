"""Our own words, from each language's gettext catalogues: `agenda`, `answers`, `bot`, `chat` and `reports`."""

import gettext
import io
from dataclasses import dataclass
from datetime import date
from functools import cache

from secondbrain.language.lexicon import FOLDER, USUAL


@dataclass(frozen=True)
class Messages:
    catalogue: str
    language: str

    def __call__(self, key: str, *values: object, **named: object) -> str:
        """`count` chooses among plural forms. What a language lacks is said in the usual one."""
        texts, count = _catalogue(self.catalogue, self.language), named.get("count")
        plural = texts.ngettext(key, key, count) if isinstance(count, int) else key
        return (texts.gettext(key) if plural == key else plural).format(*values, **named)

    def dated(self, day: date, pattern: str = "day pattern") -> str:
        names = Messages("reports", self.language)
        weekday, month = names("weekdays").split()[day.weekday()], names("months").split()[day.month - 1]
        return self(pattern, date=day, weekday=weekday, month=month)

    def day(self, day: date, today: date, time: str | None = None) -> str:
        """Such as `Fri 13 Mar 15:00`, with the year if it is another."""
        return " ".join(filter(None, (self.dated(day), str(day.year) if day.year != today.year else "", time)))


@cache
def _catalogue(name: str, language: str) -> gettext.NullTranslations:
    """Compiled as it is loaded, so that the `.po` file is all there is to keep."""
    import polib

    texts, file = gettext.NullTranslations(), FOLDER / language / f"{name}.po"
    if file.exists():
        texts = gettext.GNUTranslations(io.BytesIO(polib.pofile(file, encoding="utf-8").to_binary()))
    if language != USUAL:
        texts.add_fallback(_catalogue(name, USUAL))
    return texts
