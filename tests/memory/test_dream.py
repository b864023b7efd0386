import json
import os
import shutil
import sys
from datetime import datetime

import pytest

from secondbrain.errors import ConfigError, ServiceError
from secondbrain.memory.dream import scanner
from secondbrain.memory.dream.ledger import Ledger
from secondbrain.schedule.jobs.dream import jobs
from tests.memory.logs import DECISION, accepted, claude, codex, item, said, write_lines
from tests.real_ollama import real_ollama  # noqa: F401
from tests.standins.gemini import KEY, Gemini
from tests.standins.ollama import HANG, Ollama


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """No real log is ever read."""
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "HERMES_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    return tmp_path / "user"


def chat(home, *records, name="chat.jsonl", mode="w"):
    file = write_lines(home.folder / "logs" / name, *(said(r) if isinstance(r, str) else r for r in records), mode=mode)
    home.brain().dream.scan([file.parent])
    return file


def catchup(home, *replies, **settings):
    with Ollama(*replies).serving(home) as model:
        return home.brain(**settings).dream.catchup(), model.prompts


def entries(home):
    return home.brain().memory.export().entries


def test_pbrains_calls_work_with_nothing_set_up(home, monkeypatch):
    del home.env["VAULT_PATH"]
    monkeypatch.chdir(home.folder)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    write_lines(home.folder / "sessions" / "a.jsonl", said(DECISION))
    reply = json.dumps(accepted(item()))
    (home.folder / "distiller.py").write_text(f"import sys\nassert {DECISION!r} in sys.stdin.read()\nprint({reply!r})")
    home.run("health")
    home.run("write-entry", "--kind", "decision", "--title", "Keep it local", "--content", "The tool is CLI-first.")
    assert "keep-it-local" in home.run("search", "local CLI").stdout
    assert "1 conversation" in home.run("dream", "scan", "--sessions-dir", "sessions").stdout
    assert "2026-03-02" in home.run("dream", "due").stdout
    assert "a.jsonl" in home.run("dream", "catchup", "--dry-run").stdout
    assert (
        "exit code 1" in home.run("dream", "run", "--date", "2026-03-02", "--distiller-command", "false", code=1).stderr
    )
    home.run("dream", "run", "--date", "2026-03-02", "--distiller-command", f"{sys.executable} distiller.py")
    assert "0 due, 0 failed, 1 entry" in home.run("dream", "status").stdout
    assert DECISION in home.run("context", "--recent", "10").stdout
    assert DECISION in home.run("export").stdout


def test_an_entry_has_its_snippet_source_project_and_the_conversations_time(standard):
    chat(
        standard,
        claude("1", None, "user", "Hi. We decided to use\nSQLite for the ledger.", timestamp="2026-03-01T23:30Z"),
    )
    catchup(standard, accepted(item("The ledger uses SQLite.", DECISION)), timezone="Europe/Berlin")
    [entry] = entries(standard)
    assert (entry.path, entry.created) == ("memory/2026-03-02-ledger-storage.md", datetime(2026, 3, 2, 0, 30))
    assert (entry.source, entry.project) == ("claude-code:s1", "shop")
    assert entry.source_snippet == "We decided to use\nSQLite for the ledger."


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (accepted(item(), item("We like Rust.")), "Item 2 of 2 is not grounded: its source_snippet is not in"),
        (accepted(item(snippet=DECISION.lower())), "not in the conversation"),
        (accepted(item("We decided to use Postgres for the ledger.", DECISION)), "Postgres"),
        (accepted(item("We decided not to use SQLite for the ledger.", DECISION)), "departs"),
        (accepted(item("The limit is 50 rows.", "The limit is 500 rows.")), "50"),
        (accepted(item("The limit is 50", "The limit is 50")), "departs"),
        (accepted(item("Use Redis for sessions.", "use Redis for sessions")), "departs"),
        (accepted(item("The coffee tastes better cold.", "We decided")), "no word in common"),
        (accepted(item("SQLite")), "a single word"),
        (accepted(item() | {"source_snippet": " "}), "no source_snippet"),
        (accepted({"kind": "note", "title": "t", "content": DECISION}), "source_snippet"),
        ("Sorry.", "not the JSON"),
        (HANG, "seconds"),
    ],
)
def test_one_fault_writes_nothing_is_recorded_and_can_be_tried_again(standard, reply, reason):
    chat(standard, DECISION, "The limit is 500 rows. We will never use Redis for sessions.")
    before = standard.snapshot()
    done, _ = catchup(standard, reply, model_timeout=0.2 if reply is HANG else 60)
    assert (done.failed, standard.snapshot()) == (1, before)
    assert reason in standard.brain().dream.status().logs[0].error
    assert catchup(standard, accepted(item()))[0].entries == 1
    assert standard.brain().dream.status().failed == 0


def test_a_missing_distiller_is_recorded_and_the_vault_is_left_alone(home):
    chat(home, DECISION)
    with pytest.raises(ConfigError, match="No distiller"):
        home.brain().dream.catchup()
    assert "No distiller" in home.brain().dream.status().logs[0].error
    assert home.snapshot() == {}


def test_a_key_in_dot_env_is_all_that_gemini_needs(standard):
    chat(standard, DECISION)
    with Gemini(accepted(item())) as gemini:
        standard.env["GEMINI_API_URL"] = gemini.url
        write_lines(standard.settings().env_file, f"GEMINI_API_KEY={KEY}")
        assert standard.brain().dream.catchup().entries == 1


def test_a_title_brings_in_no_name_or_number_of_its_own(standard):
    facts = [DECISION, "The importer runs at night.", "Backups go to the attic after 30 days."]
    chat(standard, *facts)
    catchup(standard, accepted(*map(item, facts, facts, ["Good Ledger on SQLite", "Importer on Heroku", "Keep 3"])))
    assert {entry.title for entry in entries(standard)} == {"Good Ledger on SQLite", *facts[1:]}


def test_a_long_log_goes_in_parts_and_a_fault_in_the_last_voids_the_first(standard):
    lines = [f"Step {number} of the importer went well." for number in range(400)]
    chat(standard, DECISION, said(" ".join(lines), "assistant"))

    def reply(last):
        return lambda prompt: accepted(*[item()] * (DECISION in prompt), *last * (lines[-1] in prompt))

    done, prompts = catchup(standard, reply([item("We like Rust.")]), model_context=2048)
    assert (done.failed, entries(standard)) == (1, [])
    assert len(prompts) > 3
    assert all(sum(line in prompt for prompt in prompts) == 1 for line in lines)
    assert catchup(standard, reply([]), model_context=2048)[0].entries == 1


def test_a_grown_moved_or_copied_log_gives_only_its_new_turns(standard):
    file = chat(standard, DECISION)
    catchup(standard, accepted(item()))
    shutil.copy(file, file.with_name("fork.jsonl"))
    assert catchup(standard, accepted(item()))[1] == []
    chat(standard, said("Backups go to the attic.", at="2026-03-03T09:00"), mode="a")
    file.rename(file.with_name("moved.jsonl"))
    done, [prompt] = catchup(standard, accepted(item("Backups go to the attic.")))
    assert (done.entries, DECISION in prompt) == (1, False)


def test_a_day_is_distilled_alone(standard):
    chat(standard, DECISION, said("Backups go to the attic.", at="2026-03-10T09:00"))
    with Ollama(accepted()).serving(standard) as model:
        standard.brain().dream.run()
        assert standard.brain().dream.status().logs[0].waiting == {"2026-03-02": 1}
        standard.brain().dream.run("2026-03-02")
    assert [DECISION in prompt for prompt in model.prompts] == [False, True]
    assert standard.brain().dream.due().logs == []


def test_neither_undo_nor_a_lost_ledger_brings_an_entry_again(standard):
    chat(standard, DECISION)
    catchup(standard, accepted(item()))
    standard.brain().history.undo()
    assert (catchup(standard, accepted(item()))[1], entries(standard)) == ([], [])
    standard.brain().history.undo(standard.brain().history.log()[0].id)
    standard.workspace().state.path.unlink()
    chat(standard, DECISION)
    done, _ = catchup(standard, accepted(item("SQLite was chosen.", "use SQLite", "Another wording")))
    assert (done.entries, done.logs[0].known) == (0, 1)


def test_turns_are_not_distilled_again_after_a_kill_between_the_run_and_the_ledger(standard, monkeypatch):
    chat(standard, DECISION)
    with monkeypatch.context() as patched, pytest.raises(SystemExit):
        patched.setattr(Ledger, "mark", lambda *_: sys.exit())
        catchup(standard, accepted(item()))
    assert (catchup(standard, accepted(item()))[1], len(entries(standard))) == ([], 1)


def test_credentials_reach_no_distiller_and_no_transcript_is_stored(standard):
    token = "ghp_" + "a1" * 18
    chat(standard, f"My token is {token} for the xylophone repository.", DECISION)
    _, [prompt] = catchup(standard, accepted(item()))
    assert token not in prompt
    assert any("Redacted" in notice for notice in standard.notices)
    stored = [file for name in ("home", "vault") for file in (standard.folder / name).rglob("*") if file.is_file()]
    assert not any(b"xylophone" in file.read_bytes() for file in stored)


def test_an_agent_repeating_our_memory_is_no_news_but_a_changed_fact_is(standard):
    standard.brain().memory.write_entry("decision", "Invoices", "Invoices are sent by Marta within 14 days.")
    echo, change = (
        "As you noted, Marta sends the invoices within 14 days.",
        "Invoices are sent by Marta within 30 days.",
    )
    chat(standard, said(echo, "assistant"), change)
    done, _ = catchup(standard, accepted(item("Marta sends invoices within 14 days.", echo), item(change)))
    assert ([entry.content for entry in done.logs[0].entries], done.logs[0].known) == ([change], 1)


def test_the_usual_folders_are_found_and_not_read_twice(standard, user, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", str(user / "elsewhere"))
    write_lines(user / ".claude/projects/-shop/s1.jsonl", claude("1", None, "user", "One"))
    write_lines(user / ".claude/projects/-shop/memory/MEMORY.md", "Its own notes")
    write_lines(
        user / "elsewhere/sessions/2026/03/02/rollout-1.jsonl", codex("event_msg", type="user_message", message="Two")
    )
    write_lines(user / ".gemini/tmp/shop/chats/session-1.json", {"projectHash": "h", "messages": [said("Three")]})
    write_lines(user / ".hermes/sessions/session_1.json", {"session_start": "", "messages": [said("Four")]})
    dream = standard.brain().dream
    assert sorted(log.agent for log in dream.scan().logs) == ["claude-code", "codex", "gemini", "hermes"]
    monkeypatch.setattr(scanner, "read_turns", None)
    assert (dream.scan().read, dream.scan().due) == (0, 4)
    dream.scan(drop=[type(user)("usual")])
    assert dream.scan().files == 0


def test_naming_a_folder_does_not_bring_in_the_usual_ones(standard, user):
    write_lines(user / ".claude/projects/-shop/s1.jsonl", claude("1", None, "user", "One"))
    chat(standard, DECISION)
    assert [log.agent for log in standard.brain().dream.due().logs] == ["file"]


def test_an_unreadable_file_is_named_and_the_rest_are_read(standard):
    for name in ("a.zip", "b.db", "c.txt"):
        write_lines(standard.folder / "logs" / name, "\0\1\2" * 300)
    chat(standard, DECISION)
    status = standard.brain().dream.status()
    assert ([bool(file.problem) for file in status.flawed], status.turns) == ([True] * 3, 1)


def test_a_distiller_that_keeps_failing_is_not_asked_about_every_log(standard):
    for number in range(5):
        chat(standard, f"Fact {number}", name=f"{number}.jsonl")
    done = standard.brain().dream.catchup("false")
    assert (done.failed, done.left) == (3, 2)
    assert standard.brain().dream.due().logs[0].path.endswith("3.jsonl")


def test_the_schedule_dreams_only_when_asked_and_gives_up_on_a_log(standard):
    chat(standard, DECISION)
    assert jobs(standard.workspace())[0].when == "off"
    with Ollama(accepted(item("We like Rust."))).serving(standard):
        [job] = jobs(standard.workspace())
        for _ in range(3):
            with pytest.raises(ServiceError, match="not grounded"):
                job.run(None)
        assert job.run(None) == ""
    chat(standard, "We like Rust.", name="other.jsonl")
    with Ollama(accepted(item("We like Rust."))).serving(standard):
        standard.brain(dream_time="03:00").schedule.run("dream")
    assert len(entries(standard)) == 1


@pytest.mark.models
def test_a_real_small_model_writes_grounded_entries_or_nothing(standard, real_ollama):  # noqa: F811
    standard.env |= real_ollama.env
    facts = [DECISION, "I always want tests to be run with pytest."]
    for number, fact in enumerate(facts):
        chat(standard, fact, said("Understood.", "assistant"), name=f"{number}.jsonl")
    done = standard.brain(model_context=1536).dream.catchup()
    assert len(done.logs) == 2
    for fact, log in zip(facts, done.logs, strict=True):
        assert log.error is None or (not log.entries and ("not grounded" in log.error or "not the JSON" in log.error))
        assert all(entry.source_snippet in f"{fact} Understood." for entry in log.entries)
    assert len(entries(standard)) == done.entries


@pytest.mark.parametrize(
    "record",
    [
        lambda n, text: said(text),
        lambda n, text: claude(str(n), str(n - 1), "user", text),
        lambda n, text: codex("event_msg", type="user_message", message=text),
    ],
    ids=["plain", "claude", "codex"],
)
def test_a_damaged_line_is_named_and_a_half_written_last_one_is_read_later(standard, record):
    last = json.dumps(record(4, "Fourth")) + "\n"
    file = write_lines(chat(standard), record(1, DECISION), json.dumps(record(2, "Lost"))[:30], record(3, "Third"))
    with file.open("a") as out:
        out.write(last[:20])
    done, _ = catchup(standard, accepted(item()))
    assert [(flawed.damaged, flawed.lines) for flawed in done.flawed] == [(1, [2])]
    assert f"{file}: skipped 1 damaged record (line 2)." in standard.notices
    assert catchup(standard)[0].flawed == []  # nothing new
    with file.open("a") as out:
        out.write(last[20:])
    assert standard.brain().dream.due().turns == 1
    assert "skipped 1 damaged record (line 2)" in standard.run("dream", "status").stdout


def test_damage_is_named_even_when_it_leaves_nothing_to_distil(standard):
    file = chat(standard)
    write_lines(file, '{"role": "user", "content": "We chose')
    assert "chat.jsonl: skipped 1 damaged record (line 1)" in standard.run("dream", "catchup").stderr


@pytest.mark.parametrize("folder", ["", "Facts"])
def test_what_a_private_log_gives_stays_private(standard, folder):
    settings = {"private_folders": ["Diary"], "memory_folder": folder}
    standard.brain().dream.scan([write_lines(standard.vault / "Diary" / "chats" / "a.jsonl", said(DECISION)).parent])
    done, _ = catchup(standard, accepted(item()), **settings)
    assert done.logs[0].entries[0].path.startswith("Diary/")
    assert DECISION not in standard.brain(**settings).memory.context().text
