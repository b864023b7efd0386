import re

import pytest

from secondbrain.errors import ConfigError, NotFoundError

DAY = "daily/2026-03-11.md"
SECRET = "Kettle#91-x"


def name_in(text):
    return re.search(r"\[redacted password (\w+)\]", text)[1]


def in_any_file(home):
    return any(SECRET.encode() in file.read_bytes() for file in home.folder.rglob("*") if file.is_file())


@pytest.mark.parametrize("door", ["add", "chat", "task", "entry"])
def test_what_any_door_takes_out_is_in_no_file_and_can_be_shown(standard, door):
    brain, text = standard.brain(), f"Log in with password: {SECRET}"
    {
        "add": brain.inbox.add,
        "chat": brain.conversation.say,
        "task": brain.tasks.add,
        "entry": lambda text: brain.memory.write_entry("fact", "Bank", text),
    }[door](text)
    [kept] = brain.inbox.redacted()
    assert kept.notes
    assert f"`brain redacted {kept.name}` shows it." in standard.notices[0]
    assert not in_any_file(standard)
    assert standard.run("redacted", kept.name).stdout == f"{SECRET}\n"


def test_it_is_put_back_in_the_entry_and_its_task_as_one_run(standard):
    brain = standard.brain()
    brain.inbox.add(f"Need to give Ana the password {SECRET} on Friday.")
    brain.filing.process()
    before = standard.snapshot()
    done = brain.inbox.restore_redacted(f"[redacted password {name_in(standard.read(DAY))}]")
    assert [SECRET in standard.read(path) for path in (DAY, "Tasks.md")] == [True, True]
    assert brain.filing.status().entries[0].filed
    brain.history.undo(done.run)
    assert standard.snapshot() == before


def test_with_a_password_set_it_opens_with_that_alone(standard):
    standard.brain(encryption_password="ours").inbox.add(f"password: {SECRET}")
    name = name_in(standard.read(DAY))
    assert standard.brain(encryption_password="ours").inbox.show_redacted(name).value == SECRET
    with pytest.raises(ConfigError, match="SB_ENCRYPTION_PASSWORD is missing or has changed"):
        standard.brain().inbox.show_redacted(name)


def test_where_it_cannot_be_kept_it_is_not_taken_out(standard):
    folder = standard.settings().config_dir
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "redacted").touch()
    standard.brain().inbox.add(f"password: {SECRET}")
    assert SECRET in standard.read(DAY)
    assert "stays in the text" in standard.notices[0]


def test_erasing_and_purging_leave_nothing_to_show(standard):
    brain = standard.brain()
    brain.memory.write_entry("fact", "Bank", f"password: {SECRET}")
    brain.inbox.add("password: Other#4410")
    brain.memory.forget("Bank", purge=True)
    [kept] = brain.inbox.redacted()
    assert kept.notes == [DAY]
    brain.inbox.erase_redacted(kept.name)
    for name in (kept.name, "../connections", ""):
        with pytest.raises(NotFoundError):
            brain.inbox.show_redacted(name)
