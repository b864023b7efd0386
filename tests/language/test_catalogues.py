from datetime import date
from string import Formatter

import polib
import pytest

from secondbrain.language.lexicon import FOLDER, USUAL, languages
from secondbrain.language.messages import Messages
from secondbrain.language.recognition import language_of


def placeholders(language, name):
    """By key, those of each plural form. A day's pattern may use any of its parts."""
    return {
        entry.msgid: {
            tuple(sorted(field for _, field, _, _ in Formatter().parse(text) if field is not None))
            for text in entry.msgstr_plural.values() or [entry.msgstr]
            if text and not entry.msgid.endswith("day pattern")
        }
        for entry in polib.pofile(FOLDER / language / f"{name}.po")
    }


@pytest.mark.parametrize("name", ["answers", "bot", "chat", "reports"])
@pytest.mark.parametrize("language", languages()[1:])
def test_every_catalogue_has_every_key_with_the_same_placeholders(language, name):
    assert placeholders(language, name) == placeholders(USUAL, name)


@pytest.mark.parametrize(
    ("language", "short", "long"),
    [
        ("es", "viernes 13 mar 15:00", "13 de marzo de 2026"),
        ("de", "Fr., 13. März 15:00", "13. März 2026"),
        ("fr", "ven. 13 mars 15:00", "13 mars 2026"),
    ],
)
def test_days_in_reports(language, short, long):
    say, day = Messages("reports", language), date(2026, 3, 13)
    assert (say.day(day, day, "15:00"), say.dated(day, "long day pattern")) == (short, long)


@pytest.mark.parametrize(
    ("text", "usual", "language"),
    [
        ("comprar leche", "en", "es"),
        ("Zahnarzt anrufen", "en", "de"),
        ("payer le loyer", "es", "fr"),
        ("water the plants", "de", "en"),
        ("call Maria re: la palma", "en", "en"),
        ("dinner at La Casa del Sol", "en", "en"),
        ("Meeting mit dem Marketing Team", "de", "de"),
        ("купить iPhone", "fr", "ru"),
        ("call Sam", "ru", "en"),
        ("Ricordami di comprare il latte", "en", "en"),
        ("preciso pagar a conta amanhã", "en", "en"),
        ("llamar a João", "en", "es"),
        ("ok", "ru", "ru"),
        ("no", "es", "es"),
        ("2", "fr", "fr"),
        ("https://example.org/the/thing", "de", "de"),
    ],
)
def test_the_usual_language_holds_unless_the_text_speaks_against_it(text, usual, language):
    assert language_of(text, usual) == language
