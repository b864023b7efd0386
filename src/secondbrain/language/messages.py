"""Our own words, from each language's gettext catalogues: `answers`, `bot`, `chat` and `reports`."""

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
        from babel.dates import format_date

        return format_date(day, self(pattern), self.language)

    def day(self, day: date, today: date, time: str | None = None) -> str:
        """Such as `Fri 13 Mar 15:00`, with the year if it is another."""
        return " ".join(filter(None, (self.dated(day), str(day.year) if day.year != today.year else "", time)))


@cache
def _catalogue(name: str, language: str) -> gettext.NullTranslations:
    """Compiled as it is loaded, so that the `.po` file is all there is to keep."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    texts, file = gettext.NullTranslations(), FOLDER / language / f"{name}.po"
    if file.exists():
        compiled = io.BytesIO()
        write_mo(compiled, read_po(io.BytesIO(file.read_bytes())), use_fuzzy=False)
        texts = gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
    if language != USUAL:
        texts.add_fallback(_catalogue(name, USUAL))
    return texts
