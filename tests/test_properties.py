"""The promises, on generated input. `--hypothesis-profile=thorough` tries thirty times as much."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondbrain.answers.entities import holds_entities
from secondbrain.backup.merge_notes import merge_note
from secondbrain.config import _files
from secondbrain.encoding import decode
from secondbrain.errors import BrainError
from secondbrain.index import passages, query
from secondbrain.language import due, periods, redaction, sentences, timetable
from secondbrain.memory import entry
from secondbrain.memory.logs.reader import read_turns
from secondbrain.memory.logs.turns import Tally, time_of
from secondbrain.tasks.recurrence import first_day, next_day
from secondbrain.understanding import rules
from secondbrain.vault import checkboxes, display, frontmatter, moment, templates
from secondbrain.vault.entries import Entry
from secondbrain.vault.links import Resolver
from secondbrain.vault.note import Note, read_date
from tests.support import THOUGHT, WEDNESDAY, Home

TODAY = WEDNESDAY.date()
DAY, CARD = "daily/2026-03-11.md", "business/crm/acme.md"
LINES = [
    *("", "", " ", "\t", "---", "===", "```", "%%", "<!--", "-->", "> quote", "| a | b |", "    code", "trailing  "),
    *("# Title", "## History", "## Key Decisions", "## 07:00 [text]", "<!-- processed -->", "a block ^mine"),
    *("- [ ] Water the fern 📅 2026-03-12", "- [x] done", "- item", "key: value # why", "tags: [a, b]", "  - nested"),
    *(
        "Café déjà vu",
        "Привет, груша",
        "[[Acme]] #pear",
        "apple\u2028lemon\x85\x0c",
        "aliases: pear",
        "date: 2026-01-05",
    ),
]


def share(fraction):
    """Of the usual number of examples, for a property that needs a vault on the disk."""
    return settings(max_examples=round(settings().max_examples * fraction))


def joined(pieces, separator=""):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=3), max_size=12).map(separator.join)


@st.composite
def saved_notes(draw):
    """In any encoding that holds all text, with mixed line ends, and in UTF-8 perhaps a damaged byte."""
    encoding, mark = draw(st.sampled_from([("utf-8", ""), *((f"utf-{n}", "\ufeff") for n in ("8", "16-le", "16-be"))]))
    choices = st.sampled_from(LINES + ["один \udcff"] * (encoding == "utf-8"))
    lines = draw(st.sampled_from([[], ["---", "zip: 01234 # kept", "---"]])) + draw(st.lists(choices, max_size=10))
    text = "".join(line + draw(st.sampled_from(["\n", "\r\n"])) for line in lines) + draw(st.sampled_from(["", "end"]))
    return (mark + text).encode(encoding, "surrogateescape")


def new_home(tmp_path_factory, files):
    home = Home(tmp_path_factory.mktemp("home"))
    for path, data in {"goals/2-monthly.md": "", "goals/3-weekly.md": "", **files}.items():
        home.write(path, data)
    return home


def assert_only_added_to(before, after):
    old, new = decode(before), decode(after)
    assert (old.encoding, old.bom) == (new.encoding, new.bom)
    # Filing gives another tool's entry an id, which stands at the end of its last line.
    lines = iter(re.findall(r".*\n|.+", re.sub(r" \^sb-\w+", "", new.original)))
    for line in re.findall(r".*\n|.+", old.original):
        assert any(other == line or other.rstrip("\r\n") == line for other in lines), line


@share(0.3)
@given(st.fixed_dictionaries(dict.fromkeys([DAY, CARD, "MEMORY.md", "Mine.md"], saved_notes())))
def test_capture_and_filing_keep_every_byte_of_the_users(tmp_path_factory, files):
    home = new_home(tmp_path_factory, files)
    brain = home.brain(tasks_file="Mine")
    brain.inbox.add(f"Acme asked for a call. We decided to use oak. {THOUGHT}")
    assert {CARD, "Mine.md"} <= {item.destination for item in brain.filing.process().items}
    for path, before in files.items():
        assert_only_added_to(before, (home.vault / path).read_bytes())


@given(saved_notes(), st.text() | st.lists(st.text(), max_size=2))
def test_setting_a_property_keeps_every_other_byte(data, value):
    file = decode(data)
    edited = frontmatter.update(file.text, {"new": value})
    assert_only_added_to(data, file.encode(edited))
    assert frontmatter.read(edited).values.items() >= frontmatter.read(file.text).values.items()


@share(0.4)
@given(saved_notes(), st.text() | joined(LINES, "\n"))
def test_any_text_is_read_back_from_any_daily_note(tmp_path_factory, daily, text):
    home = new_home(tmp_path_factory, {DAY: daily})
    text = f"a{text}" if not re.search(r"[^\s\x00-\x1f\x7f]", text) else text
    captured = home.brain().inbox.add(text)
    (found,) = (entry for entry in home.workspace().note(DAY).entries if entry.id == captured.id)
    without_controls = re.sub(r"[\x00-\x08\x0e-\x1f\x7f]", "", re.sub(r"\r\n?", "\n", text))
    assert (found.text, found.filed) == (without_controls.strip(), False)


CHANGES = {
    "add": lambda brain: brain.inbox.add(f"Acme signed the contract. We decided to use oak. {THOUGHT}"),
    "process": lambda brain: brain.filing.process(),
    "add a task": lambda brain: brain.tasks.add("Feed the cat", repeat="every week"),
    "tick a task": lambda brain: [brain.tasks.complete(task.id) for task in brain.tasks.list()[:1]],
    "write-entry": lambda brain: brain.memory.write_entry("decision", "Wood", "We use oak."),
    "decay": lambda brain: brain.memory.decay(write=True),
    "move": lambda brain: brain.garden.move("acme", "clients/Acme Ltd", apply=True),
    "maps": lambda brain: brain.garden.maps(),
}


@share(0.2)
@given(
    st.fixed_dictionaries(dict.fromkeys([DAY, CARD, "MEMORY.md"], saved_notes())),
    st.permutations(list(CHANGES)).map(lambda names: names[:5]),
)
def test_undoing_every_run_restores_the_vault_at_each_step(tmp_path_factory, files, names):
    home = new_home(tmp_path_factory, files)
    brain, before = home.brain(), {}
    for name in names:
        snapshot = home.snapshot()
        CHANGES[name](brain)
        for run in brain.history.log(1):
            before.setdefault(run.id, snapshot)
    assert before
    for run, snapshot in reversed(before.items()):
        assert brain.history.undo(run).kept == []
        assert home.snapshot() == snapshot


PATHS = st.sampled_from(["a.md", "b.md", "pear/a.md", "2026-03-02.md"])


@share(0.25)
@given(st.lists(st.tuples(PATHS, saved_notes() | PATHS | st.just(b"\0\0\0\1") | st.none()), min_size=2, max_size=8))
def test_an_updated_index_equals_a_rebuilt_one(tmp_path_factory, edits):
    """Each edit saves a file, renames it or deletes it."""

    def contents():
        notes = sorted(index.notes(), key=lambda note: note.path)
        found = [index.search(query.parse(words), 100) for words in ("apple lemon pear груши cafe", "tag:pear", "aple")]
        return index.refresh(), notes, index.outlines(), [results.hits for results in found]

    home = Home(tmp_path_factory.mktemp("index"))
    index = home.workspace().index
    for path, edit in edits:
        if isinstance(edit, bytes):
            home.write(path, edit)
        elif (file := home.vault / path).exists():
            data = file.read_bytes()
            file.unlink()
            if edit:
                home.write(edit, data)
        index.refresh()
    updated = contents()
    index.rebuild()
    assert contents() == updated


def read_note(text):
    note = Note("2026-03-11.md", text, "YYYY-MM-DD")
    boxes = [(box.description, box.day("due"), box.with_field("due", TODAY)) for box in checkboxes.find(note)]
    return note.title, note.tags, note.entries, boxes, passages.cut(note), display.visible_lines(note), entry.read(note)


MARKUP = [*LINES, *"\n\n\n[]()#|`*:>-!^\\", "[[", "]]", "- [ ] ", "📅 ", "2026-02-30", "## 25:61 [", "13:00 PM"]
YAML = [*"\n\n:-[]{},&*!|>'\"?%@\t ", "a: ", "&a ", "*a", "- ", "---", "<<: ", '"\\ud800"', "entities: ", "title: "]
SETTINGS = [*"\n=[].\"'\\#{ ", "vault", "version", "export ", "9" * 5000, "2026-02-30", '"""']
JSON = [
    *'\n[]{}:,"\\',
    '{"role":"user","content":',
    '"messages"',
    '"mapping"',
    "1e999",
    "9" * 5000,
    '"\\ud800"',
    "User: ",
]
WORDS = """need to call every last next in on at by ago from until since before the of 0 2 31 99 ² ٣ 1e9 99999999999
31st 0th February Friday days weeks months years hours tomorrow pm 25:61 9:30 30/02 1/2/3 0000 9999 0000-00-00
9999-12-31 Q5 * */0 - half hundred when done weekday надо через каждый назад февраля до лет""".split()
FORMATS = [
    *"[]/\\(",
    *"YYYY YY MM MMMM DD Do DDD ww WW gggg GGGG E e ddd Q X L".split(),
    "{{date:",
    "}}",
    "{{date+9",
    "<%",
    "<%*",
    "%>",
    "tp.date.now('",
    "', ",
    ")",
    "{",
]
QUERY = [*'-"[]:#*() ', "tag:", "path:", "kind:", "OR", "NEAR", "«"]
PARSERS = {
    "note": (read_note, joined(MARKUP)),
    "properties": (lambda text: read_note(frontmatter.update(f"---\n{text}\n---\n", {"a": "b"})), joined(YAML)),
    "entities": (lambda text: holds_entities("e.yaml", text.encode()), joined(YAML)),
    "link": (lambda text: Resolver(["a.md", "b/A.md", "b/a.md"]).resolve(text, "b/c.md"), joined([*"ab/.", "../"])),
    "merge": (lambda text: merge_note(text[::2], text, text[3:] + "x", TODAY), joined(MARKUP, "\n")),
    "sentences": (lambda text: (sentences.split(text), redaction.redact(text)), joined(MARKUP + WORDS, " ")),
    "due": (lambda text: (due.find_due(text, WEDNESDAY, "dmy"), due.read_day(text, WEDNESDAY)), joined(WORDS, " ")),
    "period": (lambda text: (periods.find_period(text, TODAY), periods.read_period(text, TODAY)), joined(WORDS, " ")),
    "date": (lambda text: (read_date(text), time_of(text)), joined(WORDS, " ")),
    "timetable": (timetable.read_timetable, joined(WORDS, " ")),
    "repeat": (lambda text: (next_day(f"every {text}", TODAY), first_day(f"every {text}", TODAY)), joined(WORDS, " ")),
    "thought": (
        lambda text: rules.read(Entry(DAY, 1, 2, WEDNESDAY, "voice", f"Need to call {text}", "id", True, False), "dmy"),
        joined(WORDS, " "),
    ),
    "date format": (
        lambda text: (
            moment.parse_moment(text, moment.format_moment(text, WEDNESDAY)),
            templates.fill(text, templates.Filling("", "", WEDNESDAY)),
        ),
        joined(FORMATS),
    ),
    "query": (query.parse, joined(QUERY)),
}
FILES = {
    "config.toml": (_files.read_toml, SETTINGS),
    ".env": (_files.read_env, SETTINGS),
    **dict.fromkeys(["a.json", "a.jsonl", "a.md", "a.zip", "a.db"], (lambda log: list(read_turns(log, Tally())), JSON)),
}


@pytest.mark.parametrize("name", PARSERS)
@share(0.6)
@given(st.data())
def test_any_text_is_parsed_or_refused_with_a_reason(name, data):
    parse, texts = PARSERS[name]
    with suppress(BrainError):
        parse(data.draw(texts))


@pytest.mark.parametrize("name", FILES)
@share(0.4)
@given(data=st.data())
def test_any_file_is_parsed_or_refused_with_a_reason(tmp_path, name, data):
    parse, pieces = FILES[name]
    (tmp_path / name).write_bytes(data.draw(joined(pieces).map(str.encode) | st.binary()))
    with suppress(BrainError):
        parse(tmp_path / name)
