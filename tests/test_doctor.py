import gc
import json
import os
import sqlite3
import sys
from contextlib import ExitStack, closing
from datetime import timedelta

import pytest

from secondbrain import plugins
from secondbrain.reports import delivery
from tests.clones import git, unreachable
from tests.standins import deepgram, telegram
from tests.standins.embeddings import Embeddings
from tests.standins.github import GitHub
from tests.standins.google_docs import GoogleDocs
from tests.standins.ollama import Ollama, capable
from tests.standins.server import Reply
from tests.standins.slack import Slack
from tests.standins.todoist import Todoist
from tests.standins.zendesk import Zendesk
from tests.support import THOUGHT

WRONG = "wrong-key-that-must-stay-unseen"
KEYS = {
    "telegram": "TELEGRAM_BOT_TOKEN",
    "deepgram": "DEEPGRAM_API_KEY",
    "todoist": "TODOIST_API_TOKEN",
    "github": "SB_GITHUB_ACCESSTOKEN",
    "slack": "SB_SLACK_ACCESSTOKEN",
    "zendesk": "SB_ZENDESK_ACCESSTOKEN",
    "google": "SB_GOOGLE_SERVICEACCOUNTJSON",
}


class Telegram(telegram.Telegram):
    def api_getChat(self, chat_id):
        if int(chat_id) not in self.chats:
            raise telegram.Refusal(400, "Bad Request: chat not found")
        return {"id": chat_id, "type": "private"}


@pytest.fixture
def services(standard):
    kinds = {"telegram": Telegram, "todoist": Todoist, "github": GitHub, "slack": Slack, "zendesk": Zendesk}
    with ExitStack() as stack:
        found = {name: stack.enter_context(kind()) for name, kind in (kinds | {"google": GoogleDocs}).items()}
        for service in found.values():
            standard.env |= service.env
        found["deepgram"] = stack.enter_context(deepgram.Deepgram().serving(standard))
        yield found


def every_file(home):
    return {path: path.is_file() and path.read_bytes() for path in home.folder.rglob("*")}


def examine(home, **settings):
    """Whatever the doctor finds, it changes nothing, shows no key and has advice."""
    if any(home.folder.rglob("*-wal")):
        gc.collect()  # the connection of an earlier step, which tidies its files as it closes
    before = every_file(home)
    checks = list(home.brain(**settings).doctor.examine())
    assert every_file(home) == before
    for secret in (WRONG, *(home.env[name] for name in KEYS.values() if name in home.env), "secondbrain-doctor-"):
        assert secret not in str(checks)
    assert all(bool(check.fix) == (check.status in ("warning", "problem")) for check in checks)
    return checks


def faults(home, **settings):
    """What is wrong, by check and status. The schedule has its own tests."""
    found = {}
    for check in examine(home, **settings):
        if check.fix and "No job has run" not in check.detail:
            key = f"{check.name} {check.status}"
            found[key] = f"{found.get(key, '')}{check.detail} → {check.fix}\n"
    return found


def only(home, key, **settings):
    found = faults(home, **settings)
    assert list(found) == [key], found
    return found[key]


def database(home, name):
    return next(home.folder.glob(f"home/*/*/{name}.db"))


def test_a_machine_with_nothing_set_up_is_well_and_stays_bare(home):
    del home.env["VAULT_PATH"]
    said = home.run("doctor").stdout
    assert "The first capture makes" in said
    assert "Not set up: vectors, models, " in said
    assert said.endswith("All is well.\n")
    assert not (home.folder / "home").exists()


def test_a_problem_is_a_failure_and_hides_what_depends_on_it(home):
    home.vault.rmdir()
    report = json.loads(home.run("doctor", "--json", code=1).stdout)
    checks = {check["name"]: check for check in report["checks"]}
    assert (report["ok"], checks["vault"]["status"], checks["index"]["status"]) == (False, "problem", "skipped")
    assert checks["vault"]["fix"].startswith("Check the path and that its disk is mounted")


def test_settings_that_cannot_be_read_are_a_finding_too(home):
    home.settings().save("read_only", "on")
    home.settings().config_file.write_text(f"todoist_token = {WRONG}")
    done = home.run("doctor", "--json", code=1)
    [check] = [check for check in json.loads(done.stdout)["checks"] if check["status"] == "problem"]
    assert ("not valid TOML" in check["detail"], WRONG in done.stdout + done.stderr) == (True, False)


def test_unknown_settings_are_named_but_no_stray_key_is(standard):
    settings = standard.settings()
    settings.config_dir.mkdir(parents=True)
    settings.config_file.write_text('time_zone = "Europe/Berlin"')
    settings.env_file.write_text(f"TELEGRAM_TOKEN={WRONG}\n{WRONG}\n{WRONG}x==\nOPENAI_API_KEY={WRONG}\n")
    settings.env_file.chmod(0o644)
    standard.env["BRAIN_MODLE"] = "x"
    said = only(standard, "settings warning")
    for expected in ("Did you mean timezone?", "TELEGRAM_TOKEN in", "Did you mean BRAIN_MODEL?", "chmod 600"):
        assert expected in said


@pytest.mark.parametrize(
    "wrong", [{"timezone": "Mars/Base"}, {"vectors": "maybe"}, {"deliver_to": "fax"}, {"todoist_token": [WRONG]}]
)
def test_a_wrong_value_is_reported_once(standard, wrong):
    assert only(standard, "settings problem", **wrong).count("→") == 1


def test_an_empty_vault_may_be_an_unmounted_disk(home):
    assert "mount its disk" in only(home, "vault warning")


def test_a_vault_that_cannot_be_written_matters_unless_it_is_read_only(standard, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, _: not str(path).startswith(str(standard.vault)))  # root may write
    assert "daily cannot be written" in only(standard, "vault problem")
    assert faults(standard, read_only=True) == {}


def test_notes_that_cannot_be_searched_are_named(standard):
    standard.write("Broken.md", b"\0\1\2\xff\0\0\0" * 50)
    standard.write("Templates/Day.md", "Left out on purpose.")
    assert "1 file cannot be searched, such as Broken.md" in only(standard, "index warning")


@pytest.mark.parametrize(("name", "key"), [("state", "state problem"), ("index", "index warning")])
@pytest.mark.parametrize("start", [0, 4096])
def test_a_damaged_database_is_named_and_left(standard, name, key, start):
    standard.run("search", "anything")
    file = database(standard, name)
    data = file.read_bytes()
    file.write_bytes(data[:start] + b"\xee" * (len(data) - start))
    assert f"{file} is damaged" in only(standard, key)


@pytest.mark.parametrize(
    ("change", "key", "expected"),
    [
        ("update schemas set version = 99", "state problem", "state.db was written by a newer secondbrain. → Upgrade"),
        ("update runs set status = 'planned'", "state warning", "Run 1 (init) was interrupted"),
    ],
)
def test_the_state_is_read(standard, change, key, expected):
    with closing(sqlite3.connect(database(standard, "state"))) as db, db:
        db.execute(change)
    assert expected in only(standard, key)


def test_every_service_is_asked_and_none_is_written_to(standard, services):
    checks = examine(standard)
    assert {check.name for check in checks if check.status == "ok"} >= services.keys()
    assert [check.name for check in checks if check.fix] == ["schedule"]
    posted = [request.path for one in services.values() for request in one.requests if request.method != "GET"]
    assert [path.rpartition("/")[2] for path in posted] == ["getMe", "getChat", "token"]


def test_a_service_with_no_key_is_not_contacted(standard, services):
    for name in (*KEYS.values(), "ALLOWED_USER_IDS", "SB_ZENDESK_URL"):
        del standard.env[name]
    assert {check.status for check in examine(standard) if check.name in services} == {"off"}
    assert not any(service.requests for service in services.values())


def test_each_wrong_key_says_how_to_replace_it(standard, services):
    standard.env |= dict.fromkeys(KEYS.values(), WRONG)
    found = faults(standard)
    assert found.keys() == {f"{name} problem" for name in services}
    for name, advice in {
        "telegram": "@BotFather",
        "deepgram": "→ Set another with `brain config set deepgram_api_key`",
        "todoist": "→ Copy it again",
        "github": "→ Set another with `brain config set github_token`",
        "slack": "→ Set another with `brain config set slack_token`",
        "zendesk": "→ Check zendesk_user",
        "google": "→ Set it with `brain config set google_service_account`",
    }.items():
        assert advice in found[f"{name} problem"]


@pytest.mark.parametrize(
    "reply", [None, Reply("<h1>Sign in to the wifi</h1>"), Reply([]), Reply({"error": WRONG, "message": WRONG}, 418)]
)
def test_a_service_that_hangs_up_or_talks_nonsense_is_its_own_problem(standard, services, reply):
    standard.env |= {name: WRONG for service, name in KEYS.items() if service != "google"}
    for service in services.values():
        service.handle = lambda _: reply
    found = faults(standard)
    assert found.keys() == {f"{name} problem" for name in services}
    assert "The check broke" not in str(found)


def test_what_a_good_key_cannot_do_is_named(standard, services):
    services["telegram"].chats.clear()
    services["slack"].scopes.clear()
    found = faults(standard, github_repository="acme/gadgets", todoist_project="Garden")
    assert "cannot write to user 4242" in found.pop("telegram problem")
    assert "lacks the scope channels:read" in found.pop("slack problem")
    assert "has no repository acme/gadgets" in found.pop("github problem")
    assert "no project “Garden”" in found.pop("todoist warning")
    assert found == {}


def test_a_connection_made_on_the_page_is_tried_but_not_renewed(standard):
    store = standard.settings().tokens
    with GitHub() as github, Slack() as slack, store.locked():
        standard.env |= {"GITHUB_API_URL": github.url, "SLACK_API_URL": slack.url}
        store.put("github", "ann", {"github_token": WRONG}, [])
        store.put("slack", "acme", {"slack_token": WRONG, "expires_at": "0"}, [])
        assert "refused the token" in only(standard, "github problem")
        assert slack.requests == []


def test_a_damaged_store_of_tokens_is_reported_once(standard):
    file = standard.settings().config_dir / "connections.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("{")
    assert "connections.json is damaged. → Remove it" in only(standard, "settings problem")


def test_reports_need_somewhere_to_go(standard):
    assert faults(standard, deliver_to="slack,telegram").keys() == {"slack problem", "telegram problem"}


def test_each_job_is_tried_and_a_model_that_is_not_there_is_asked_once(standard):
    with Ollama().serving(standard) as ollama:
        ollama.replies = [capable]
        assert "→ Get it with `ollama pull missing`" in only(standard, "models problem", filing_model="ollama:missing")
        assert [request.json["model"] for request in ollama.requests].count("missing") == 1
        ollama.replies = ["ready"]
        assert "not the JSON asked for" in only(standard, "models problem")
    assert "ollama serve" in only(standard, "models problem")


def test_vectors_that_lag_or_cannot_be_made(standard):
    with Embeddings() as server:
        on = {"vectors": True, "vectors_provider": "ollama", "vectors_url": server.url, "vectors_model": "tiny"}
        assert "5 notes have no vectors yet" in only(standard, "vectors warning", **on)
        assert server.texts == ["ready"]
        standard.env |= {f"BRAIN_{key.upper()}": str(value) for key, value in on.items()}
        standard.run("index")
        assert faults(standard) == {}
        assert "ollama pull missing" in only(standard, "vectors problem", vectors_model="missing")


def test_extras_and_programs_are_missed_only_when_a_setting_needs_them(standard, services, monkeypatch):
    monkeypatch.setattr(plugins, "has_extra", lambda _: False)
    monkeypatch.setenv("PATH", "")
    del standard.env["DEEPGRAM_API_KEY"]
    found = faults(standard, vectors=True, backup=True, ocr_languages="eng")
    for key in ("vectors problem", "google problem", "speech warning"):
        assert f"[{key.split()[0]}]" in found.pop(key)
    assert ("Install git" in found.pop("git problem"), "Install tesseract" in found.pop("programs problem")) == (1, 1)
    kept = ("BRAIN_HOME", "VAULT_PATH", "BRAIN_LOCAL_MODELS", "BRAIN_FETCH_LINKS")
    standard.env = {name: standard.env[name] for name in kept}
    assert found == faults(standard) == {}


def test_mcp_servers_are_read_and_not_started(standard):
    file = standard.folder / "mcp.json"
    marks = {"command": sys.executable, "args": ["-c", f"open({str(standard.folder / 'started')!r}, 'w')"]}
    servers = {"fine": marks, "absent": {"command": f"no-such-program --key {WRONG}"}, "blank": {}}
    file.write_text(json.dumps({"mcpServers": servers}))
    said = only(standard, "mcp problem", mcp_config=str(file))
    assert ("absent needs the program no-such-program." in said, "blank has no" in said, "fine" in said) == (1, 1, 0)
    file.write_text("{")
    assert "Cannot read" in only(standard, "mcp problem", mcp_config=str(file))


def test_the_backup(standard):
    assert "brain backup on" in only(standard, "git problem", backup=True)
    standard.brain().backup.turn_on()
    assert "on this disk alone" in only(standard, "git warning")
    remote = standard.folder / "remote.git"
    git(standard.folder, "init", "-q", "--bare", remote.name)
    standard.brain().backup.turn_on(str(remote))
    assert faults(standard) == {}
    with unreachable(remote):
        assert f"Cannot reach {remote}" in only(standard, "git problem")
    git(standard.vault, "commit", "-q", "--allow-empty", "-m", "Mine")
    assert "1 commit is not pushed" in only(standard, "git warning")
    git(standard.vault, "checkout", "-q", "--detach")
    assert "on no branch" in only(standard, "git problem")


def test_a_schedule_that_has_stopped_or_fails(standard):
    standard.brain().schedule.run()
    assert faults(standard) == {}
    assert "The job filing fails" in only(standard, "schedule problem", filing_schedule="whenever")
    standard.now += timedelta(days=1)
    said = only(standard, "schedule warning")
    assert ("last ran on 2026-03-11 at 09:30" in said, "filing" in said, "brain schedule install" in said) == (1, 1, 1)


def test_what_waits_is_counted(standard, services):
    standard.brain().inbox.add(THOUGHT)
    assert faults(standard) == {}
    standard.now += timedelta(days=3)
    assert "1 entry waits to be filed, the oldest since 2026-03-11" in only(standard, "queues warning")

    services["todoist"].refuse = lambda _: True
    standard.brain().filing.process()
    delivery.queue(standard.workspace(), "greeting", "Hello")
    services["deepgram"].fault = deepgram.refusal(402, "ASR_PAYMENT_REQUIRED", "No credit.")
    (standard.folder / "note.ogg").write_bytes(deepgram.recording("Call Ann."))
    standard.start("add", "--audio", str(standard.folder / "note.ogg")).wait()
    services["deepgram"].fault = None
    said = only(standard, "queues warning")
    for expected in ("1 recording waits", "to be delivered", "1 change waits to go to Todoist"):
        assert expected in said
