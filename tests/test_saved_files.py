"""Files as people save them give what the tidy ones give, or a message that names the cause."""

import json
import re
import unicodedata
from datetime import date, datetime, timedelta, timezone

import pytest

from secondbrain.answers.entities import read_entities
from secondbrain.config import all_settings, core
from secondbrain.encoding import decode
from secondbrain.errors import BrainError, ConfigError, UsageError, VaultError
from secondbrain.memory.logs.reader import read_turns
from secondbrain.memory.logs.turns import Tally, time_of
from tests.config.test_store import put
from tests.support import THOUGHT, Home

DAY, CARD = "daily/2026-03-11.md", "business/crm/müller.md"
VAULT = {
    DAY: "# Wednesday\n\n## 08:00 [voice]\nMüller signed the contract.\n\n## 08:10 [text]\nRan a half marathon.\n",
    CARD: "---\ntype: crm\naliases: [Müller]\ndeal_status: lead\n---\n# Müller GmbH\n\n## History\n\n## Notes\nCafé\n",
    "goals/1-yearly.md": "## Santé\n\n### Goal 1: Run a marathon\n",
    "goals/2-monthly.md": "## Top 3 Priorities\n\n1. Open the café\n",
    "goals/3-weekly.md": "## ONE Big Thing\n\n> Renew the lease\n",
    "MEMORY.md": "# Memory\n\nI own a café.\n\n## Key Decisions\n",
    "Tasks.md": "---\nsecondbrain: tasks\n---\n# Tasks\n- [ ] Paint the café [due:: 2026-03-12]\n",
    "Old lease.md": "---\ndate: 2026-03-02\n---\n# Old lease\n\nThe café rent is 900 euros. [[Müller]] #déjà\n",
    "Index.md": "See the [[Old lease]].\n",
    ".memory-config.json": '{\n"decay_rate": 0.02\n}\n',
    ".obsidian/daily-notes.json": '{\n"folder": "daily"\n}\n',
}


def mixed(text):
    return "".join(line + ("\r\n", "\n")[number % 2] for number, line in enumerate(text.split("\n")[:-1])).encode()


SAVINGS = {
    "Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Notepad": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a BOM": lambda text: text.encode("utf-16-be"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "mixed line ends": mixed,
    "no last line end": lambda text: text.rstrip().encode(),
    "trailing spaces": lambda text: text.replace("\n", " \n").encode(),
}
TYPINGS = {
    "capitals": lambda text: re.sub(
        r"(?m)^\w+:|^## (?!Santé).*|Goal|: (?:crm|tasks|lead)", lambda m: m[0].upper(), text
    ).encode(),
    "wide spacing": lambda text: re.sub(r"(?m)^(\w+:|#+|-|1\.|>) ", r"\1   ", text).encode(),
    "no-break spaces": lambda text: (
        re.sub(r"(?<=[a-z:]) (?=[\w\[])", "\u00a0", text).encode() if text[0] != "{" else text.encode()
    ),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
}
each_saving = pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)


def tidy(value):
    return unicodedata.normalize("NFC", repr(value)).replace("\\xa0", " ").lower()


def live_a_day(home, save=str.encode, name=str):
    """What the commands give in the vault, with its files saved and named in some way."""
    for path, text in VAULT.items():
        home.write(name(path), save(text))
    brain = home.brain()
    brain.inbox.add(f"{THOUGHT} We decided to use oak.", key="one")
    before, items = home.snapshot(), brain.filing.process().items
    health = brain.garden.health()
    seen = {
        "items": [(item.kind, item.title, item.destination, item.goal, item.replaced_status) for item in items],
        "tasks": [(task.title, task.due, task.path) for task in brain.tasks.list()],
        "goals": [goal.title for goal in brain.reports.goals()],
        "hits": [(hit.path, hit.title, hit.date) for hit in brain.notes.search("café rent tag:déjà").hits],
        "health": (health.notes, health.links, health.broken_links, health.unreadable_properties),
        "headings": [
            [heading.text for heading in home.workspace().note(name(p)).headings] for p in (CARD, "MEMORY.md")
        ],
        "files": sorted(map(tidy, home.snapshot())),
        "notices": [notice for notice in home.notices if "becomes UTF-8" not in notice],
    }
    card = (home.vault / name(CARD)).read_bytes()
    brain.history.undo()
    assert home.snapshot() == before
    return {key: tidy(value) for key, value in seen.items()}, card


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return live_a_day(Home(tmp_path_factory.mktemp("tidy")))[0]


def test_the_tidy_vault_uses_every_kind_of_file(expected):
    assert f"('crm_update', 'müller gmbh', '{CARD}', none, 'lead')" in expected["items"]
    assert "'goals/progress.md', 'run a marathon'" in expected["items"]
    assert "('paint the café', datetime.date(2026, 3, 12), 'tasks.md')" in expected["tasks"]
    assert expected["goals"] == "['renew the lease', 'open the café', 'run a marathon']"
    assert expected["hits"] == "[('old lease.md', 'old lease', datetime.date(2026, 3, 2))]"


@pytest.mark.parametrize("save", (SAVINGS | TYPINGS).values(), ids=SAVINGS | TYPINGS)
def test_a_vault_however_it_was_saved(home, expected, save):
    seen, card = live_a_day(home, save)
    assert seen == expected
    old, new = decode(save(VAULT[CARD])), decode(card)
    lacks_the_arrow = f"{CARD} becomes UTF-8, because cp1252 cannot hold the new text." in home.notices
    assert (new.encoding, new.bom) == ("utf-8" if lacks_the_arrow else old.encoding, old.bom)
    assert new.original.endswith(old.original[-12:])


@pytest.mark.parametrize(
    "name",
    [lambda path: unicodedata.normalize("NFD", path), lambda path: path if path[0] == "." else path.upper()],
    ids=["decomposed", "capitals"],
)
def test_a_vault_however_its_files_are_named(home, expected, name):
    assert live_a_day(home, name=name)[0] == expected


def test_names_that_differ_only_in_case_or_form_stay_apart(home):
    names = ["Café", "café", unicodedata.normalize("NFD", "café")]
    for number, name in enumerate(names):
        home.write(f"{name}.md", f"The walrus {number}")
    if len(home.snapshot()) < 3:
        pytest.skip("this file system keeps them as one")
    brain = home.brain()
    assert len(brain.notes.search("walrus").hits) == 3
    assert [brain.notes.text(name)[1] for name in names] == [f"The walrus {number}" for number in range(3)]
    home.write("Other.md", "")
    with pytest.raises(BrainError, match="already"):
        brain.garden.move("Other", "CAFÉ", apply=True)


def test_a_vault_behind_a_link_is_the_same_vault(standard):
    (link := standard.folder / "link").symlink_to(standard.vault)
    standard.brain(vault=str(link)).inbox.add(THOUGHT)
    assert len(standard.brain().filing.process().items) == 2
    assert standard.brain(vault=str(link)).history.undo().kept == []


@pytest.mark.parametrize("linked", ["Tasks.md", DAY, "daily"])
def test_a_link_within_the_vault_stays_a_link(standard, linked):
    for path in ("Tasks.md", DAY):
        standard.write(path, "---\nsecondbrain: tasks\n---\n")
    (standard.vault / "kept").mkdir()
    link = standard.vault / linked
    target = link.rename(standard.vault / "kept" / link.name)
    link.symlink_to(target)
    brain = standard.brain()
    brain.inbox.add(THOUGHT)
    assert len(brain.filing.process().items) == 2
    assert [task.title for task in brain.tasks.list()] == ["Send the contract to the printer"]
    assert (link.is_symlink(), standard.notices) == (True, [])


def test_a_link_out_of_the_vault_is_named(standard):
    (standard.vault / "daily").rename(standard.folder / "elsewhere")
    (standard.vault / "daily").symlink_to(standard.folder / "elsewhere")
    with pytest.raises(UsageError, match=r"a symbolic link leads it to .*elsewhere"):
        standard.brain().inbox.add(THOUGHT)
    standard.brain().filing.process()
    assert standard.notices[0].startswith("Entries in daily cannot be filed: a symbolic link to")


@pytest.mark.parametrize("path", [DAY, "Tasks.md", "MEMORY.md", "goals/3-weekly.md"])
def test_no_file_is_written_over_one_that_is_still_in_the_cloud(standard, path):
    (file := standard.write(path, "")).rename(file.with_name(f".{file.name}.icloud"))
    brain = standard.brain()
    with pytest.raises(VaultError, match=f"{path}: not downloaded from iCloud yet"):
        brain.inbox.add(f"{THOUGHT} We decided to use oak.")
        brain.filing.process()
    assert not file.exists()


def test_a_new_note_does_not_take_the_name_of_one_in_the_cloud(standard):
    standard.write("thoughts/ideas/.2026-03-11-a-workshop-for-beginners.md.icloud", "")
    standard.brain().inbox.add(THOUGHT)
    assert standard.brain().filing.process().items[1].destination.endswith("beginners-2.md")


def test_filing_names_a_recent_day_that_it_cannot_read(standard):
    for path in ("daily/.2026-03-09.md.icloud", "daily/.2025-01-01.md.icloud"):
        standard.write(path, "")
    standard.brain().filing.process()
    assert standard.notices == ["Entries in daily/2026-03-09.md cannot be filed: not downloaded from iCloud yet."]


DATES = """2026-03-14; 2026/3/14; 20260314; 14.03.2026; 14/03/2026; 3/14/2026; 14-Mar-2026; MARCH 14, 2026
; Saturday, March 14th, 2026; 14th of March, 2026; 14\u00a0Mar.\u00a02026; 14 марта 2026 г.; 2026-03-14 09:30"""


def test_a_date_in_any_spelling_or_a_reason_why_not(home):
    spellings = [spelling.strip() for spelling in DATES.split(";")]
    for number, spelling in enumerate([*spellings, "03/04/2026", "2026-02-30"]):
        home.write(f"note {number}.md", f"---\ndate: {spelling}\n---\n")
    dates = {spelling: home.workspace().note(f"note {number}.md").date for number, spelling in enumerate(spellings)}
    assert dates == dict.fromkeys(spellings, date(2026, 3, 14))
    assert sorted(note.reason for note in home.brain().garden.health().unreadable_properties) == [
        "the date 03/04/2026 is unclear: write it as year-month-day",
        "the date 2026-02-30 is unclear: write it as year-month-day",
    ]


def test_a_logs_time_in_any_spelling():
    for spelling in ("14.03.2026 15:05", "3/14/2026, 3:05:00\u202fPM", "2026/03/14 15:05", "14 Mar 2026 at 3:05pm"):
        assert time_of(spelling) == datetime(2026, 3, 14, 15, 5)
    assert time_of("Sat, 14 Mar 2026 15:05:00 +0200") == datetime(
        2026, 3, 14, 15, 5, tzinfo=timezone(timedelta(hours=2))
    )
    assert time_of("03/04/2026 15:05") is None


@each_saving
def test_logs_however_they_were_saved(tmp_path, save):
    tally = Tally()
    messages = [{"role": "user", "content": "Où ?"}, {"role": "assistant", "content": "Ici."}]
    for name, text in {
        "lines.jsonl": "\n".join(json.dumps(message, ensure_ascii=False) for message in messages),
        "list.JSONL": json.dumps(messages, ensure_ascii=False, indent=2),
        "chat.txt": "USER:  Où ?\n\nassistant : Ici.",
    }.items():
        (tmp_path / name).write_bytes(save(text + "\n"))
        turns = [(turn.role, turn.text) for turn in read_turns(tmp_path / name, tally)]
        assert (turns, tally) == ([("user", "Où ?"), ("assistant", "Ici.")], Tally())


@each_saving
def test_entities_however_they_were_saved(save):
    text = "Entities:\n  - NAME:\u00a0Café  Müller\n    Vault:   [rent, 007]\n"
    (entity,) = read_entities("e.yaml", save(text), ["café müller"], router=None)
    assert (entity.name, entity.topics) == ("Café Müller", ["rent", "007"])
    with pytest.raises(UsageError, match="line 2: indent with spaces, not tabs"):
        read_entities("e.yaml", save("entities: # é\n\t- name: A\n"), [], router=None)


@each_saving
def test_settings_however_they_were_saved(home, save):
    file = put(home, "config.toml", save('# mine\n  Daily-Heading="Café"\nDATE_ORDER  =  "DMY"\n'))
    put(home, ".env", save("brain_read_only = Yes\nexport TZ=“Asia/Tokyo” # é\ntodoist_api_key=old\n"))
    settings = home.settings()
    values = [settings[key] for key in (core.DAILY_HEADING, core.DATE_ORDER, core.READ_ONLY, core.TIMEZONE)]
    assert values == ["Café", "dmy", True, "Asia/Tokyo"]
    for key, value in {"daily_heading": "Заметки", "date_order": None, "todoist_token": None}.items():
        settings.save(key, value)
    assert (settings[core.DAILY_HEADING], settings[core.DATE_ORDER], settings.secrets()) == ("Заметки", "unknown", [])
    assert [line.strip() for line in file.read_text("utf-8").splitlines()] == ["# mine", 'Daily-Heading="Заметки"']


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("config.toml", r'folder = "C:\Users\me"', "Windows path in 'single quotes'"),
        ("config.toml", r'folder = "C:\notes"', "Windows path of folder in 'single quotes'"),
        (".env", r'BRAIN_FOLDER="C:\Users\tom"', "Windows path of folder in 'single quotes'"),
        ("config.toml", "# mine\nfolder = “Notes”\n", "line 2.*straight quotes"),
        ("config.toml", 'folder =\u00a0"Notes"', "no-break space"),
        ("config.toml", "read_only = True", "in lower case"),
        ("config.toml", "folder = Notes", 'key = "value"'),
        ("config.toml", "folder: Notes\n", 'key = "value"'),
        ("config.toml", "folder = " + "[" * 5000, "not valid TOML"),
        (".env", "TZ=UTC\n\nTODOIST_API_KEY: hush\n", "line 3: write it as NAME=value"),
        (".env", 'TODOIST_API_KEY="hush', "line 1: .* close any quotes"),
    ],
    ids=lambda text: text[:20],
)
def test_a_slip_in_the_settings_is_named(home, name, text, message):
    put(home, name, text.encode())
    with pytest.raises(ConfigError, match=message) as raised:
        [home.settings()[setting] for setting in all_settings().values()]
    assert "hush" not in str(raised.value)


def test_a_key_that_does_nothing_is_named(home):
    put(home, "config.toml", b"readonly = true\n[models]\nmodel = 'x'\n")
    assert "do nothing: models, readonly." in home.run("status").stderr
