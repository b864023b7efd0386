"""The user's daily note, wherever and however they keep it. Expected names are as Moment 2.29.4 writes them."""

import json
from datetime import date, datetime

import pytest

from secondbrain.errors import ConfigError, VaultError
from secondbrain.vault.moment import Locale, format_moment, parse_moment
from tests.support import WEDNESDAY

PERIODIC = "plugins/periodic-notes/data"
OLD_FORM = {"daily": {"enabled": True, "folder": "/Log/Days/", "format": "YYYY/DD.MM.YYYY"}}
SETS = [
    {"id": "Default", "day": {"enabled": True, "folder": "Home"}},
    {"id": "Lab", "day": {"enabled": True, "folder": "Lab", "format": "YYYYMMDD"}},
]


def configure(home, files):
    for name, settings in files.items():
        home.write(f".obsidian/{name}.json", json.dumps(settings))


@pytest.fixture(autouse=True)
def _a_vault_of_their_own(home):
    home.write("Welcome.md", "Hello.\n")


@pytest.mark.parametrize(
    ("files", "path"),
    [
        ({PERIODIC: OLD_FORM, "community-plugins": ["periodic-notes"]}, "Log/Days/2026/11.03.2026.md"),
        ({PERIODIC: OLD_FORM}, "Log/Days/2026/11.03.2026.md"),
        ({PERIODIC: OLD_FORM, "community-plugins": ["dataview"]}, "Core/2026-03-11.md"),
        ({PERIODIC: {"daily": {"enabled": False, "folder": "Log"}}}, "Core/2026-03-11.md"),
        ({PERIODIC: OLD_FORM | {"calendarSets": SETS, "activeCalendarSet": "Lab"}}, "Lab/20260311.md"),
        ({PERIODIC: {"calendarSets": SETS}}, "Home/2026-03-11.md"),
        ({PERIODIC: {"calendarSets": [{"id": "Default", "week": {"enabled": True}}]}}, "Core/2026-03-11.md"),
        ({PERIODIC: {"calendarSets": 3, "daily": []}}, "Core/2026-03-11.md"),
    ],
)
def test_periodic_notes_wins_while_it_keeps_the_daily_notes(home, files, path):
    configure(home, {"daily-notes": {"folder": "Core"}} | files)
    assert home.brain().inbox.add("Frost on the shed roof").path == path
    assert [entry.text for entry in home.brain().filing.status().entries] == ["Frost on the shed roof"]


def test_damaged_plugin_settings_stop_a_capture_and_not_a_search(home):
    home.write(f".obsidian/{PERIODIC}.json", '{"daily": {"enabled": tr')
    with pytest.raises(VaultError, match="periodic-notes/data"):
        home.brain().inbox.add("Frost")
    assert home.brain().notes.index().notes == 1


@pytest.mark.parametrize(
    ("app", "theirs", "path"),
    [
        ({}, "2026-03-02.md", "2026-03-11.md"),
        ({"newFileLocation": "folder", "newFileFolderPath": "Inbox"}, "Inbox/2026-03-02.md", "Inbox/2026-03-11.md"),
        ({}, "Recipes.md", "secondbrain/daily/2026-03-11.md"),
    ],
)
def test_daily_notes_whose_settings_were_never_touched(home, app, theirs, path):
    configure(home, {"core-plugins": ["file-explorer", "daily-notes"], "app": app})
    home.write(theirs, "Mine.\n")
    assert home.brain().inbox.add("Frost").path == path


@pytest.mark.parametrize(
    ("pattern", "earlier", "today"),
    [
        ("YYYY/MM-MMMM/YYYY-MM-DD dddd", ["2026/02-Februar/2026-02-27 Freitag"], "2026/03-März/2026-03-11 Mittwoch"),
        ("D MMMM YYYY", ["2 февраля 2026"], "11 марта 2026"),
        ("YYYY/MMMM/DD", ["2026/luty/02"], "2026/marzec/11"),
        ("ddd D MMM YYYY", ["lun. 2 févr. 2026"], "mer. 11 mars 2026"),
        ("YYYY-MM-DD(ddd)", ["2026-03-09(月)", "2026-03-08(日)"], "2026-03-11(水)"),
        ("YYYY년 MMMM Do dddd", ["2026년 2월 2일 월요일"], "2026년 3월 11일 수요일"),
        ("YYYY-MM-DD", ["٢٠٢٦-٠٣-٠٩"], "٢٠٢٦-٠٣-١١"),
        ("LL", ["2. Februar 2026"], "11. März 2026"),
        ("DD MMMM YYYY", ["30 November 2025", "31 Oktober 2025", "28 Februar 2025"], "11 März 2026"),
        ("YYYY-MM-DD dddd", ["2026-03-10 Tuesday", "2026-03-10 martes"], "2026-03-11 miércoles"),
        ("YYYY-MM-DD dddd", ["2026-03-10 Tuesday", "2026-03-09 lunes"], "2026-03-11 Wednesday"),
        ("YYYY-MM-DD\u00a0dddd", [], "2026-03-11 Wednesday"),
    ],
)
def test_names_are_in_the_language_of_the_earlier_notes(home, pattern, earlier, today):
    configure(home, {"daily-notes": {"folder": "Days", "format": pattern}})
    for name in earlier:
        home.write(f"Days/{name}.md", "Mine.\n")
    path = home.brain().inbox.add("Frost").path
    assert path == f"Days/{today}.md"
    assert home.workspace().note(path).date == WEDNESDAY.date()


def test_a_stated_language_needs_no_earlier_note(home):
    configure(home, {"daily-notes": {"format": "YYYY-MM-DD dddd"}, "app": {"localeOverride": "it"}})
    assert home.workspace().layout.daily_note(WEDNESDAY) == "2026-03-11 mercoledì.md"
    assert home.workspace(daily_language="pt_BR").layout.daily_note(WEDNESDAY) == "2026-03-11 quarta-feira.md"
    with pytest.raises(ConfigError, match="no names of days"):
        home.workspace(daily_language="qq").layout.daily_note(WEDNESDAY)


@pytest.mark.parametrize(
    ("pattern", "locale", "written"),
    [
        ("gggg-[W]ww e", Locale(), "2027-W01 5"),
        ("gggg-[W]ww e", Locale("de"), "2026-W53 4"),
        ("gggg-[W]ww e", Locale("en", 1), "2027-W01 4"),
        ("Do MMMM, DDDo Qo", Locale("fr"), "1er janvier, 1er 1er"),
        ("MMM D-MMM-YY", Locale("nl"), "jan 1-jan-27"),
        (r"\Y[Y] k:m LT", Locale(), "YY 24:5 12:05 AM"),
    ],
)
def test_formats_are_written_as_moment_writes_them(pattern, locale, written):
    assert format_moment(pattern, datetime(2027, 1, 1, 0, 5), locale) == written


@pytest.mark.parametrize(
    ("pattern", "path", "day"),
    [
        ("dddd D MMMM YYYY", "Days/srijeda 7 listopada 2026", date(2026, 10, 7)),
        ("dddd D MMMM YYYY", "Days/sobota 7 listopada 2026", date(2026, 11, 7)),
        ("GGGG-[W]WW-E", "2026-W11-3", date(2026, 3, 11)),
        ("YYYY-MM-DD dddd", "2026-03-11 Standup", None),
        ("YYYY-MM-DD", "2026-02-30", None),
    ],
)
def test_a_name_gives_its_day_back(pattern, path, day):
    assert parse_moment(pattern, path) == day


def test_a_template_is_filled_in_the_language_of_the_earlier_notes(home):
    configure(home, {"daily-notes": {"folder": "Days", "template": "Day"}, "templates": {"folder": "Forms"}})
    home.write("Forms/Day.md", "# {{date:dddd, D. MMMM}}\n")
    home.write("Days/2026-03-09.md", "# maandag, 9. maart\nMine.\n")
    assert home.read(home.brain().inbox.add("Frost").path).startswith("# woensdag, 11. maart\n")


def test_periodic_notes_fills_dates_in_its_own_format(home):
    day = {"enabled": True, "format": "DD.MM.YYYY", "templatePath": "Forms/Day.md"}
    configure(home, {PERIODIC: {"calendarSets": [{"id": "Default", "day": day}]}})
    home.write("Forms/Day.md", "{{date}} [[{{yesterday}}]] [[{{date+1w}}]]\n- [ ] Stretch\n")
    assert home.read(home.brain().inbox.add("Frost").path).startswith("11.03.2026 [[10.03.2026]] [[18.03.2026]]\n")
    assert len(home.brain().tasks.list()) == 1  # and none from the template


def test_templaters_folder_template_is_used_and_what_is_left_out_is_named(home):
    rules = [{"folder": "/", "template": "Forms/Any.md"}, {"folder": "Days", "template": "Forms/Day.md"}]
    templater = {"trigger_on_file_creation": True, "folder_templates": rules}
    configure(home, {"daily-notes": {"folder": "Days/2026"}, "plugins/templater-obsidian/data": templater})
    home.write("Forms/Day.md", "# <% tp.file.title %>\n<% tp.web.daily_quote() %>\n")
    assert home.read(home.brain().inbox.add("Frost").path).startswith("# 2026-03-11\n\n## 09:30 [text]\nFrost ^")
    assert "without <% tp.web.daily_quote() %> of Forms/Day.md" in home.notices[0]


@pytest.mark.parametrize(
    ("chosen", "folder"),
    [
        ("Media/In", "Media/In"),
        ("./", "Days"),
        ("./files", "Days/files"),
        ("/", "secondbrain/attachments"),
        ("../elsewhere", "secondbrain/attachments"),
    ],
)
def test_files_go_to_obsidians_attachment_folder(home, chosen, folder):
    configure(home, {"daily-notes": {"folder": "Days"}, "app": {"attachmentFolderPath": chosen}})
    before = home.snapshot()
    (file := home.folder / "seeds.txt").write_text("Beans, kale")
    added = home.brain().inbox.add_file(file)
    assert home.read(f"{folder}/2026-03-11/seeds.txt") == "Beans, kale"
    home.brain().history.undo(added.run)
    assert {path for path, data in home.snapshot().items() if data} == {path for path in before if before[path]}


def test_the_files_of_a_private_day_stay_private(home):
    configure(home, {"daily-notes": {"folder": "Diary"}, "app": {"attachmentFolderPath": "Media"}})
    (file := home.folder / "seeds.txt").write_text("Beans, kale")
    home.brain(private_folders="Diary").inbox.add_file(file)
    assert next(path for path in home.snapshot() if path.endswith("seeds.txt")).startswith("Diary/")
