"""Freeze a small vault with its state and settings as this release writes them. Later releases must open it.

python -m tests.release.make_fixture
"""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, timedelta
from importlib.metadata import version
from pathlib import Path

from secondbrain.bot.message import Message, Outgoing
from secondbrain.bot.store import Kept, Post, Store
from secondbrain.config.redacted_store import RedactedStore
from secondbrain.memory.reminder import resurface
from secondbrain.reports import delivery
from tests.memory.logs import DECISION, accepted, item, said, write_lines
from tests.release.console import isolated
from tests.release.fixture import FIXTURES, PLACE, PRIVATE_NAMES, databases
from tests.standins.ollama import Ollama
from tests.standins.todoist import Todoist
from tests.support import THOUGHT, Home


def live_in(home):
    home.brain().inbox.init()
    home.write("Paper.md", "# Paper\n\nCotton paper takes a deep impression without cracking.\n")
    home.write("Rollers.md", "---\ncreated: 2025-01-05\n---\nThe recast rollers spread black ink evenly.\n")
    home.write("Lease.md", "The lease of the garage ends in June.\n")
    _keep_notes(home)
    _use_services(home)
    _talk_to_the_bot(home)
    for key, value in (("date_order", "dmy"), ("exclude", "Archive"), ("encryption_password", "example-password")):
        home.settings().save(key, value)
    RedactedStore(home.settings()).keep("password", "example-secret")
    tokens = home.settings().tokens
    with tokens.locked():
        tokens.put("github", "example", {"github_token": "example-token"}, [])


def _keep_notes(home):
    brain = home.brain()
    brain.garden.repair()
    (home.vault / "Lease.md").rename(home.vault / "Garage.md")
    home.write("Studio.md", "# Studio\n\nSee the [[Lease]] and the [[Paper]].\n")
    brain.garden.repair(apply=True)
    brain.inbox.add(THOUGHT)
    brain.inbox.add("https://example.com/paper")  # fetching is off, so it is only listed
    brain.filing.process()
    old = brain.memory.write_entry("decision", "Database", "The shop uses MySQL.", ["storage"], source="cli")
    brain.memory.write_entry("decision", "Database", "The shop uses Postgres.", source="cli", supersedes=old.id)
    brain.history.undo(brain.tasks.add("A mistake").run)
    brain.conversation.say("What was my idea about beginners?")
    brain.conversation.say("Add a task to order ink on Monday")
    brain.conversation.say("Paid for the ink", "second")  # which leaves a question open
    brain.inbox.add("Need to oil the press. Out of twine.")  # of which the rules read only the first half
    filed = home.brain(local_models=True, local_models_folder=str(home.folder / "absent")).filing.process()
    brain.filing.correct(filed.items[0].number, "not a task")
    brain.reports.last()
    brain.garden.maps(apply=True)
    brain.reports.week()
    resurface(home.workspace(), "The rollers spread the ink badly today.")
    brain.memory.decay(write=True)
    brain.schedule.run("health")


def _use_services(home):
    plain = dict(home.env)
    logs = write_lines(home.folder / "logs" / "chat.jsonl", said(DECISION)).parent
    home.brain().dream.scan([logs])
    with Ollama(accepted(item())).serving(home):
        home.brain().dream.catchup()
    with Todoist() as todoist:
        home.env = plain | todoist.env
        home.brain().tasks.add("Insure the press", "friday")
    home.env = plain
    home.brain().sources.save_report("ideas", "What was my idea about beginners?", "off", ["note:Reports"])
    home.brain().sources.run_report("ideas")
    home.now += timedelta(hours=1)
    home.brain().inbox.add("Need to call the mill tomorrow.")  # left unfiled
    delivery.queue(home.workspace(), "greeting", "**Good morning**", ["note:Reports"], [[("Undo", "undo:1")]])


def _talk_to_the_bot(home):
    store, at = Store(home.workspace()), home.now.replace(tzinfo=UTC)
    first, _ = store.add([Message(f"42:{n}", 42, n, at, text=text) for n, text in enumerate(("Hello", "Buy ink"), 1)])
    store.finish(first, [Post(Outgoing(42, 1, "Saved."))], Kept("42:1", "Hello"))
    store.choose("timezone", "UTC")


def freeze(home, target):
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(home.vault, target / "vault")
    shutil.copytree(home.settings().config_dir, target / "config")
    for real, stored in PRIVATE_NAMES.items():
        (target / real).rename(target / stored)
    for name, file in databases(home).items():
        with closing(sqlite3.connect(file)) as db:
            text = "".join(f"{statement}\n" for statement in db.iterdump())
        (target / name).write_text(text.replace(str(home.folder), PLACE), encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        home = Home(Path(scratch).resolve())
        with isolated(home, loopback=True):
            live_in(home)
        freeze(home, FIXTURES / version("secondbrain"))
