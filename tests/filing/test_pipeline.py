from datetime import date, datetime

from tests.support import THOUGHT


def test_one_entry_becomes_a_dated_task_and_a_note_that_link_back(standard):
    brain = standard.brain()
    entry = brain.inbox.add(THOUGHT).id
    standard.now = datetime(2026, 6, 1)
    task, idea = brain.filing.process().items
    assert (task.title, task.due) == ("Send the contract to the printer", date(2026, 3, 13))
    assert f"- [ ] {task.title} [[2026-03-11#^{entry}|↗]] 📅 2026-03-13 ^sb-" in standard.read("Tasks.md")
    assert f"[[2026-03-11#^{entry}]]" in standard.read(idea.destination)
    assert len(brain.tasks.list()) == 1


def test_a_dry_run_and_a_second_run_change_no_byte(standard):
    brain = standard.brain()
    brain.inbox.add(THOUGHT)
    before = standard.snapshot()
    assert len(standard.brain(read_only=True).filing.process(dry_run=True).items) == 2
    assert standard.snapshot() == before
    brain.filing.process()
    after = standard.snapshot()
    assert brain.filing.process().run is None
    assert standard.snapshot() == after


def test_other_tools_entries_are_filed_from_yesterday_or_since(standard):
    for day in ("2026-03-01", "2026-03-10"):
        standard.write(f"daily/{day}.md", f"## 08:00 [text]\nNeed to pay invoice {day[-2:]}\n")
    report = standard.brain().filing.process()
    assert ([item.title for item in report.items], report.older) == (["Pay invoice 10"], 1)
    assert [item.title for item in standard.brain().filing.process("2026-03-01").items] == ["Pay invoice 01"]


def test_what_is_unclear_stays_and_is_counted(standard):
    standard.brain().inbox.add("The sky was an odd green")
    report = standard.brain().filing.process()
    assert (report.items, [unclear.quote for unclear in report.unclear]) == ([], ["The sky was an odd green"])


def test_any_note_can_be_filed_once_and_is_not_changed(standard):
    text = "# Meeting\n\nWe talked.\n\nTodo:\n- book the room\n- [ ] already a task\n"
    standard.write("Meeting.md", text)
    assert [item.title for item in standard.brain().filing.process(note="Meeting").items] == ["Book the room"]
    assert standard.brain().filing.process(note="Meeting.md").run is None
    assert standard.read("Meeting.md") == text


def test_in_someone_elses_vault_we_keep_to_one_folder(home):
    for path in ("Tasks.md", "MEMORY.md", "daily/2026-03-11.md", "secondbrain/Tasks.md"):
        home.write(path, "mine\n")
    before = home.snapshot()
    brain = home.brain()
    assert not brain.inbox.init().created
    brain.inbox.add(THOUGHT)
    assert brain.filing.process().items[0].destination == "secondbrain/Tasks-2.md"
    after = home.snapshot()
    assert before.items() <= after.items()
    assert all(path.startswith("secondbrain/") for path in after.keys() - before.keys())


def test_status_shows_today_and_what_waits(standard):
    brain = standard.brain()
    brain.inbox.add("Need to water the plants today", datetime(2026, 3, 1, 8))
    brain.inbox.add("Hello")
    status = brain.filing.status()
    assert ([entry.text for entry in status.entries], status.waiting) == (["Hello"], 2)
    brain.filing.process()
    status = brain.filing.status()
    assert (status.waiting, [task.title for task in status.tasks_due]) == (0, ["Water the plants"])
