import re
from string import Formatter

import polib
import pytest

from secondbrain.frontends.web.wording import STATIC
from secondbrain.language.lexicon import FOLDER, languages
from tests.frontends.web.serving import text_of
from tests.frontends.web.test_pages import PAGES


def fields(text):
    return sorted(name for _, name, _, _ in Formatter().parse(text) if name)


@pytest.mark.parametrize("language", languages()[1:])
def test_a_catalogue_has_just_the_texts_that_the_page_says(language):
    files = (file for file in STATIC.parent.rglob("*") if file.suffix in (".py", ".html", ".js"))
    said = {text for file in files for text in re.findall(r'(?:\b_|\bself|code\))\(\s*"([^"]+)"', file.read_text())}
    catalogue = {
        entry.msgid: fields(entry.msgstr) for entry in polib.pofile(FOLDER / language / "web.po") if entry.msgstr
    }
    assert catalogue == {text: fields(text) for text in said}


@pytest.mark.parametrize(
    ("accepted", "heading"),
    [
        ("de-CH,de;q=0.9", "Mittwoch 11. März"),
        ("ja, es;q=0.8", "Miércoles 11 de marzo"),
        ("fr", "Mercredi 11 mars"),
        ("ru", "Среда 11 марта"),
        ("it", "Wednesday 11 March"),
    ],
)
def test_the_page_speaks_the_browsers_language(api, accepted, heading):
    assert heading in text_of(api.get("/", headers={"Accept-Language": accepted}))


def test_a_chosen_language_wins_on_every_page_and_in_scripts(api):
    api.cookies["brain_language"] = "ru"
    for path in PAGES:
        page = api.get(path, headers={"Accept-Language": "de"}).text
        assert '<html lang="ru">' in page and '"Undo": "\\u041e' in page, path
    assert (
        api.post("/app/tasks", json={"words": "купить хлеб завтра"}).json()["said"]
        == "Добавлено: «Купить хлеб» · Завтра"
    )
