"""The operations that faults are tried on. Each scene is a machine just before its operation."""

import copy
import hashlib
import os
import shutil
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import timedelta
from types import MappingProxyType
from unittest.mock import patch

import pytest

from secondbrain import telegram
from secondbrain.bot.message import Message
from secondbrain.bot.store import Store
from secondbrain.errors import NotFoundError, ServiceError
from secondbrain.frontends.telegram.lanes import Lanes
from secondbrain.local_models import download, supply
from secondbrain.local_models.files import LANGUAGE, MODELS
from secondbrain.sources import web
from secondbrain.workspace import Workspace
from tests.clones import Machine, git
from tests.documents import pdf
from tests.live import Site
from tests.memory.logs import accepted, item, said, write_lines
from tests.standins.embeddings import Embeddings
from tests.standins.hub import Hub
from tests.standins.ollama import Ollama
from tests.standins.server import Reply
from tests.standins.telegram import OWNER, Telegram
from tests.standins.todoist import Todoist
from tests.support import THOUGHT

MINE = "A line of my own."  # the notes that hold it are the ones edited in the middle of a run
DAY = "secondbrain/daily/2026-03-11.md"
LONG = "".join(f"Line {number} about paper and its weight.\n" for number in range(200))


class Scene(ExitStack):
    """Subclasses write `prepare` and `operation`, which raises what the user would be shown as a failure."""

    name = ""
    databases = ("state.db", "index.db")
    all_or_nothing = False  # after an error the user says it again, so none of it may have been saved
    todoist = None

    def __init__(self, folder):
        super().__init__()
        self.folder = folder / "now"
        self.home = Machine(self.folder / "machine")
        self.state = self.home.workspace().state.folder
        self.cache = self.home.workspace().cache_dir
        self.temporary = self.folder / "temporary"
        self.temporary.mkdir()
        self._saved = {}

    def prepare(self):
        self.home.write("plan.md", f"# Plan\n\n{MINE}\n\nA workshop needs a room.\n")
        self.home.write(DAY, f"# Wednesday\n\n{MINE}\n")
        self.brain().inbox.add(THOUGHT, key="first")

    def brain(self, **settings):
        return self.home.brain(**settings)

    def again(self):
        """What the user does once the fault is over."""
        self.operation()

    def recover(self):
        self.home.workspace().writer.recover()

    def seen(self):
        """All that must come out as it does with no fault."""
        found = dict(self.home.files())
        if self.todoist:
            names = {key: task["content"] for key, task in self.todoist.items.items()}
            found["Todoist"] = sorted(
                repr((task["content"], task["checked"], task["due"], names.get(task["parent_id"])))
                for task in self.todoist.items.values()
            )
        return found

    def is_right_without_history(self, seen):
        """Other ends may be right when `state.db` is lost."""
        return False

    def with_todoist(self):
        self.todoist = self.enter_context(Todoist())
        self.home.env |= self.todoist.env

    def save(self, name):
        place = self.folder.with_name(name)
        shutil.rmtree(place, ignore_errors=True)
        shutil.copytree(self.folder, place, symlinks=True)
        self._saved[name] = self.todoist and copy.deepcopy((self.todoist.items, self.todoist._uuids))

    def restore(self, name):
        shutil.rmtree(self.folder)
        shutil.copytree(self.folder.with_name(name), self.folder, symlinks=True)
        if self.todoist:
            self.todoist.items, self.todoist._uuids = copy.deepcopy(self._saved[name])
            self.todoist.requests.clear()


def _raise(problems):
    if problems := [problem for problem in problems if problem]:
        raise ServiceError(" ".join(problems))


class Capture(Scene):
    name, databases, all_or_nothing = "capture", ("state.db",), True
    days_later = 0

    def operation(self):
        self.brain().inbox.add("Order more ink.", self.home.now + timedelta(self.days_later), key="second")

    def again(self):
        """Another day's note comes first: only writing the same file again would hide what was left beside it."""
        self.brain().inbox.add("Another day.", self.home.now + timedelta(7), key="third")
        self.operation()


class CaptureOnNewDay(Capture):
    name, days_later = "capture, new day", 1


class FirstCapture(Capture):
    name, all_or_nothing = "capture, new vault", False

    def prepare(self):
        pass

    def seen(self):
        """The starter notes are nobody's words, and a vault works without them."""
        text = b"".join(self.home.files().values())
        return {words: text.count(words.encode()) for words in ("Order more ink.", "Another day.")}


class CaptureOfFile(Capture):
    name, all_or_nothing = "capture, file", False

    def operation(self):
        _raise(self.brain().inbox.upload("order.txt", b"Forty reams of paper.", key="second").problems)


class CaptureAsBullet(Capture):
    name = "capture, bullet"

    def prepare(self):
        self.home.env["BRAIN_ENTRY_FORM"] = "bullets"
        super().prepare()


class FilingOfBullets(Scene):
    name = "filing, bullets"

    def prepare(self):
        self.home.write(DAY, f"{MINE}\n\n- 08:10 Need to call Sam tomorrow.\n- 08:30 Idea: a class\n  on ink\n")
        self.brain().inbox.add("A grey morning.", key="first")  # only a vault that we have written to is missed

    def operation(self):
        _raise(self.brain().filing.process().problems)
        assert self.home.open_titles() == ["Call Sam"]


class Filing(Scene):
    name = "filing"

    def prepare(self):
        super().prepare()
        self.with_todoist()
        self.brain().inbox.add("Need to call Sam tomorrow. I learned that ink dries slowly.", key="second")

    def operation(self):
        _raise(self.brain().filing.process().problems)


class WithModel(Scene):
    """As a real model does, this one words and sorts things differently when it is asked again."""

    def prepare(self):
        super().prepare()
        self._is_again = self.folder / "again"  # a file, since the operation runs in another process
        self.enter_context(Ollama(lambda _: self.reply(self._is_again.exists())).serving(self.home))

    def again(self):
        self._is_again.touch()
        self.operation()


class FilingByModel(WithModel):
    name = "filing, by a model"

    def reply(self, is_again):
        task, idea = [
            ("send the contract to the printer", "a workshop for beginners"),
            ("Need to send the contract", "Idea: a workshop"),
        ][is_again]
        kinds = {"task": task, "reflection" if is_again else "idea": idea}
        return {"items": [{"entry": 1, "kind": kind, "quote": words, "title": words} for kind, words in kinds.items()]}

    def operation(self):
        self.brain().filing.process()

    def seen(self):
        files = self.home.files()
        counts = {
            "notes": sum("/thoughts/" in path for path in files),
            "tasks": b"".join(files.values()).count(b"- [ ]"),
        }
        return counts | {path: files.get(path) for path in ("plan.md", DAY)}


class FilingOfAffairs(WithModel):
    """One run adds to a card and makes another, adds to a list and ticks it, and notes what is awaited."""

    name = "filing, cards, lists and waiting"
    said = (
        ("Greta Lind is on 555 0142", "crm_update", "Greta Lind", {"details": ["phone: 555 0142"]}),
        ("New lead: Oakfield", "crm_update", "Oakfield", {"deal_status": "lead"}),
        ("Add eggs to the shopping list", "list_item", "shopping", {"subtasks": ["eggs"]}),
        ("Cross milk off the shopping list", "list_ticked", "shopping", {"subtasks": ["milk"]}),
        ("Jonas will send the logo by Friday", "awaited", "Jonas: send the logo", {}),
    )

    def prepare(self):
        super().prepare()
        self.home.write("people/Greta Lind.md", f"---\ntype: person\n---\n# Greta Lind\n\n{MINE}\n")
        self.home.write("shopping.md", f"---\nsecondbrain: list\n---\n{MINE}\n\n- [ ] milk\n")
        self.brain().inbox.add(" ".join(f"{words}." for words, *_ in self.said), key="second")

    def reply(self, is_again):
        items = ({"quote": words, "kind": kind, "title": title, **more} for words, kind, title, more in self.said)
        return {"items": [{"entry": 2, **item} for item in items]}

    def operation(self):
        self.brain().filing.process()

    def again(self):
        super().again()
        text = b"".join(self.home.files().values()).decode().lower()
        for line in ("phone: 555 0142", "# oakfield", "[ ] eggs", "[x] milk", "[ ] jonas: send the logo"):
            assert text.count(line) == 1, line


class Undo(Filing):
    name = "undo"

    def prepare(self):
        super().prepare()
        self.brain().tasks.add("An earlier run, which stays")
        self._unfiled = self.seen()
        self.brain().filing.process()
        self._filed = self.seen()

    def operation(self):
        self.brain().history.undo()

    def again(self):
        """A user who finds no finished undo in the log asks for it again. With no log, the entries are filed anew."""
        log = self.brain().history.log()
        if not any(run.kind == "process" for run in log):
            return super().operation()
        if not any(run.kind == "undo" and run.status == "done" for run in log):
            with suppress(NotFoundError):
                self.operation()
        _raise(self.brain().backup.sync().problems)

    def is_right_without_history(self, seen):
        """Still filed; or undone, but with tasks whose removal was not yet sent left in Todoist."""
        left = seen["Todoist"]
        is_between = set(self._unfiled["Todoist"]) <= set(left) <= set(self._filed["Todoist"])
        return seen == self._filed or (is_between and seen == self._unfiled | {"Todoist": sorted(set(left))})


class Dream(WithModel):
    name = "dream"
    facts = ("We decided to use SQLite for the ledger.", "We chose Hetzner for hosting.")

    def prepare(self):
        super().prepare()
        self._logs = write_lines(self.folder / "logs" / "chat.jsonl", *map(said, self.facts)).parent

    def reply(self, is_again):
        titles = ("The ledger", "Where we host") if is_again else ("Ledger storage", "Hosting")
        return accepted(*(item(fact, title=title) for fact, title in zip(self.facts, titles, strict=True)))

    def seen(self):
        files = self.home.files()
        entries = [files.pop(path) for path in list(files) if "/memory/" in path and path.endswith(".md")]
        return files | {fact: sum(fact.encode() in entry for entry in entries) for fact in self.facts}

    def operation(self):
        brain = self.brain()
        brain.dream.scan([self._logs])
        _raise(log.error for log in brain.dream.catchup().logs)


class Repair(Scene):
    name = "repair"

    def prepare(self):
        super().prepare()
        self.home.write("new/Paper mill.md", "# Paper mill\n")
        for name in "abc":
            self.home.write(f"{name}.md", f"{MINE}\n\nSee [[old/Paper mill]].\n")

    def operation(self):
        self.brain().garden.repair(apply=True)


class TodoistSync(Scene):
    """Every kind of command waits to be sent, and two changes wait to come in."""

    name = "sync, Todoist"

    def prepare(self):
        self.with_todoist()
        tasks = ["Rename", "Tick", "Water 🔁 every week 📅 2026-03-13", "Tick there"]
        self.home.write("list.md", f"{MINE}\n\n" + "".join(f"- [ ] {task} ^sb-{n}\n" for n, task in enumerate(tasks)))
        mistake = self.brain().tasks.add("Mistake").run
        offline = self.brain(task_list="markdown")
        offline.history.undo(mistake)
        offline.tasks.change("Rename", title="Renamed")
        offline.tasks.complete("Tick")
        offline.tasks.complete("Water")
        offline.tasks.add("Part", parent=offline.tasks.add("New").task.id)
        self.todoist.item_close(self.todoist.named("Tick there"))
        self.todoist.item_add({"content": "Made there"})

    def operation(self):
        _raise(self.home.sync().problems)

    def is_right_without_history(self, seen):
        """A change that was not yet sent gives way to Todoist's value. Each task is still there once on each side."""
        wanted = ["Made there", "New", "Part", "Rename", "Water"]
        here, there = self.home.open_titles(), [title for title in self.todoist.titles() if title != "Mistake"]
        ticked = self.todoist.titles(checked=True)
        return (
            here == there and [title.removesuffix("d") for title in here] == wanted and ticked == ["Tick", "Tick there"]
        )


class GitSync(Scene):
    """Both machines have captured, and the other has also changed, added and deleted a note."""

    name, databases = "sync, git", ("state.db",)

    def prepare(self):
        super().prepare()
        self.remote = self.folder / "remote.git"
        git(self.folder, "init", "-q", "--bare", "--template=", self.remote.name)
        git(self.home.vault, "init", "-q", "--template=", "--initial-branch=main")
        self.home.write("long.md", f"{MINE}\n\n{LONG}")
        self.home.write("old.md", "Soon gone.\n")
        self.brain().backup.turn_on(str(self.remote))
        other = Machine(self.folder.with_name("other"))
        other.brain().backup.turn_on(str(self.remote))
        other.edit("long.md", "Line 150 ", "Line 150, changed there, ")
        other.write("new.md", LONG.upper())
        (other.vault / "old.md").unlink()
        other.brain().inbox.add("Said there.", other.now + timedelta(hours=1), key="there")
        other.sync()
        self.brain().inbox.add("Said here.", self.home.now + timedelta(hours=2), key="here")

    def operation(self):
        _raise(self.home.sync().problems)

    def again(self):
        """A day later, which is when the lock of a git that was killed can be told from that of a live one."""
        for lock in (self.home.vault / ".git").rglob("*.lock"):
            os.utime(lock, (lock.stat().st_mtime - 86400,) * 2)
        self.operation()

    def seen(self):
        names = git(self.remote, "ls-tree", "-r", "--name-only", "main").splitlines()
        return super().seen() | {"remote": git(self.remote, "show", *(f"main:{name}" for name in names)).encode()}


class Indexing(Scene):
    name, databases = "index and vectors", ("index.db", "vectors.db")

    def prepare(self):
        super().prepare()
        self.home.env |= {
            "BRAIN_VECTORS_URL": self.enter_context(Embeddings()).url,
            "BRAIN_VECTORS": "on",
            "BRAIN_VECTORS_PROVIDER": "ollama",
            "BRAIN_VECTORS_MODEL": "tiny",
        }
        self.home.write("garage.md", "The automobile is in the garage.\n")
        self.brain().notes.index()
        self.home.write("clinic.md", "The physician is in on Mondays.\n")

    def operation(self):
        self.brain().notes.index()

    def again(self):
        """A search that meets damage says so, and goes by words alone until the vectors are made again."""
        self.operation()
        self.brain(vectors=False).notes.search("automobile physician room")
        if any("damaged" in notice for notice in self.home.notices):
            self.operation()
        found = [self.brain().notes.search(words).hits[0].path for words in ("sedan", "doctor", "room")]
        assert found == ["garage.md", "clinic.md", "plan.md"]


class ReadingDocuments(Scene):
    name, databases = "documents", ("index.db",)

    def prepare(self):
        super().prepare()
        self.home.write("old.txt", "The boiler was serviced.")
        self.operation()
        (self.home.vault / "old.txt").rename(self.home.vault / "moved.txt")
        self.home.write("lease.pdf", pdf("The deposit is returned in May."))

    def operation(self):
        self.brain().notes.index(documents_only=True)

    def again(self):
        self.operation()
        found = [[hit.path for hit in self.brain().notes.search(word).hits] for word in ("boiler", "deposit")]
        assert found == [["moved.txt"], ["lease.pdf"]]


class Calendar(Scene):
    """The copy is a day old, and the calendar has changed since."""

    name, databases = "calendar", ("index.db",)

    def prepare(self):
        super().prepare()
        site = self.enter_context(Site())
        self.home.env["BRAIN_CALENDARS"] = f"{site.url}/work.ics"
        for title in ("Old plan", "Dentist"):
            event = f"BEGIN:VEVENT\nUID:1\nDTSTART:20260311T160000\nSUMMARY:{title}\nEND:VEVENT"
            site.pages["/work.ics"] = Reply(f"BEGIN:VCALENDAR\nVERSION:2.0\n{event}\nEND:VCALENDAR\n")
            if title == "Old plan":
                self._titles()
        self._age_the_copy()

    def operation(self):
        """An outdated copy may be shown, but never in silence."""
        titles = self._titles()
        assert titles == ["Dentist"] or (titles == ["Old plan"] and "as it was on" in self.home.notices[-1])

    def again(self):
        self._age_the_copy()
        assert self._titles() == ["Dentist"]

    def _titles(self):
        return [event.title for event in self.brain().agenda.days().events]

    def _age_the_copy(self):
        for file in self.cache.glob("calendars/*"):
            os.utime(file, (file.stat().st_mtime - 86400,) * 2)


class SavedLink(Scene):
    name = "saved link"

    def prepare(self):
        super().prepare()
        site = self.enter_context(Site())
        site.pages["/rye"] = Reply("<title>Rye</title><p>It is sour.</p>", headers={"Content-Type": "text/html"})
        # Our own server goes by a public-looking name, which is never looked up, and no other process is started.
        self.enter_context(patch.object(web, "public_addresses", {"bread.example": ["127.0.0.1"]}.__getitem__))
        self.enter_context(patch.object(Workspace, "in_background", lambda *_: None))
        self.home.env["BRAIN_FETCH_LINKS"] = "on"
        self.brain().inbox.add(f"Read {site.url.replace('127.0.0.1', 'bread.example')}/rye", key="second")
        self._unfetched = self.seen()

    def operation(self, retry=False):
        _raise(link.reason for link in self.brain().links.fetch(retry))

    def again(self):
        self.operation(retry=True)
        assert self.seen() != self._unfetched or not self.brain().links.recent()

    def is_right_without_history(self, seen):
        """Which links wait is in `state.db`. The capture keeps the address."""
        return seen == self._unfetched


class BotQueue(Scene):
    """Two messages pass through the bot's lanes, one step at a time so that the steps can be counted."""

    name, databases = "bot's queue", ("bot/state.db", "state.db")
    said = ("The blue paper has a fine grain.", "The red ink dries slowly.")

    def prepare(self):
        super().prepare()
        self._telegram = self.enter_context(Telegram())
        self.home.env |= self._telegram.env
        self._confirmed = self.folder / "confirmed"
        self._messages = [Message(f"{OWNER}:{n}", OWNER, n, self.home.now, text=t) for n, t in enumerate(self.said, 1)]
        Store(self.home.workspace()).jobs()

    def save(self, name):
        super().save(name)
        self._saved[name] = dict(self._telegram.reactions)

    def restore(self, name):
        super().restore(name)
        self._telegram.reactions = dict(self._saved[name])
        self._telegram.requests.clear()

    def operation(self):
        workspace = self.home.workspace()
        workspace.require_vault()
        lanes = Lanes(workspace, Store(workspace), telegram.Telegram(workspace.settings))
        if not self._confirmed.exists():  # until then, Telegram delivers them again
            lanes.receive(self._messages)
            os.close(os.open(self._confirmed, os.O_CREAT))
        while job := next((job for job in lanes._jobs.values() if not job.failures), None):
            lanes._do(job)
        _raise(["Steps wait for another try."] * bool(lanes._jobs))

    def seen(self):
        text = self.home.read(DAY) if (self.home.vault / DAY).exists() else ""
        kept = [text.count(words) for words in self.said]
        return {"plan.md": self.home.files().get("plan.md"), "kept": kept, "ticked": self._ticked()}

    def is_right_without_history(self, seen):
        """With the queue goes a message that has no mark yet, and the user sends that again."""
        return all(count == 1 if n in seen["ticked"] else count <= 1 for n, count in enumerate(seen["kept"], 1))

    def _ticked(self):
        return sorted(self._telegram.reactions)


class ModelDownload(Scene):
    """An earlier download broke off, and one file that looks finished holds other bytes."""

    name, databases = "model download", ()
    contents = MappingProxyType({"tokenizer.json": b"{}" * 500, "model.safetensors": bytes(range(256)) * 400})

    def prepare(self):
        from huggingface_hub import constants

        hub = self.enter_context(Hub(dict(self.contents)))
        digests = {name: (len(data), hashlib.sha256(data).hexdigest()) for name, data in self.contents.items()}
        self._model = replace(LANGUAGE, files=digests)
        self.enter_context(patch.dict(MODELS, language=self._model))
        self.enter_context(patch.dict(os.environ, HF_HUB_CACHE=str(self.folder / "hub")))
        # The client has read its environment already.
        address = hub.url + "/{repo_id}/resolve/{revision}/{filename}"
        ours = {"ENDPOINT": hub.url, "HUGGINGFACE_CO_URL_TEMPLATE": address, "HF_HUB_OFFLINE": False}
        quiet = {"HF_HUB_DISABLE_TELEMETRY": True, "HF_HUB_DISABLE_XET": True, "HF_HUB_DISABLE_PROGRESS_BARS": True}
        self.enter_context(patch.multiple(constants, **ours, **quiet))
        self.enter_context(patch("time.sleep"))
        self._notes = self.home.settings().cache_dir / "local-models" / "language"
        self._notes.mkdir(parents=True)
        hub.cut_at = 5000
        with pytest.raises(ServiceError):
            self.operation()
        hub.cut_at = None
        next(self._model.repository.glob("snapshots/*/tokenizer.json")).write_bytes(b"[]" * 500)

    def operation(self):
        try:
            download.main("language", str(self._notes / "lock"), str(self._notes / "failure"))
        except OSError as error:  # a disk that stays full cannot take the note of the cause, so the user never sees it
            raise ServiceError(str(error)) from error
        if (found := supply.look(self.home.settings(local_models=True), self._model)).state != "ready":
            raise ServiceError(found.problem or found.notice)
        assert all((found.folder / name).read_bytes() == data for name, data in self.contents.items())


SCENES = [
    *(Capture, CaptureOnNewDay, FirstCapture, CaptureOfFile, Filing, FilingByModel),
    *(Undo, Dream, Repair, TodoistSync, GitSync, Indexing),
    *(CaptureAsBullet, FilingOfBullets, FilingOfAffairs, ReadingDocuments),
    *(Calendar, SavedLink, BotQueue, ModelDownload),
]
